#include "evaluate/bounds/walker.h"

static gboolean reads(const PipNode *node, int slot) {
  for (gsize i = 0; i < node->n_inputs; i++)
    if (node->inputs[i] == slot)
      return TRUE;
  return FALSE;
}

/* Whether the formula is the number with that slot, plus or minus others. */
static gboolean adds_to(const PipNode *formula, int slot) {
  int n_uses = 0;
  for (gsize i = 0; formula->kind == PIP_NODE_CHAIN && i < formula->n_children; i++) {
    const PipNode *part = formula->children[i];
    PipOp op = i ? part->joined_by : PIP_OP_ADD;
    if (op != PIP_OP_ADD && op != PIP_OP_SUBTRACT)
      return FALSE;
    if (reads(part, slot))
      n_uses += part->kind == PIP_NODE_KNOB && op == PIP_OP_ADD ? 1 : 2;
  }
  return n_uses == 1;
}

static PipScene *set_number(PipWalker *self, PipScene *scene, const PipStep *step) {
  PipInterval *number = &scene->numbers[step->target], change = PIP_INTERVAL_ANY;
  PipInterval value = pip_walker_reckon(self, scene, step->formula);
  if (step->kind == PIP_STEP_CHOOSE_NUMBER) {
    value.high = pip_walker_reckon(self, scene, step->upper).high;
  } else if (self->seeks_witness && adds_to(step->formula, step->target)) {
    *number = pip_interval_of(0);
    change = pip_walker_reckon(self, scene, step->formula);
  }
  *number = value;
  pip_walker_note_change(self, step->target, change);
  if (pip_interval_is_empty(value))
    g_clear_pointer(&scene, g_free);
  return scene;
}

static PipScene *walk_blocks(PipWalker *self, PipScene *rest, const PipStep *step) {
  PipScene *after = NULL;
  int vagueness = self->vagueness;
  for (guint i = 0; rest && i < step->blocks->len; i++) {
    const PipBlock *block = &g_array_index(step->blocks, PipBlock, i);
    PipScene *taken = NULL;
    if (block->condition)
      taken = pip_walker_split(self, &rest, block->condition);
    else
      taken = i + 1 < step->blocks->len ? pip_scene_copy(self, rest) : g_steal_pointer(&rest);
    if (taken && rest)
      self->vagueness = vagueness + 1;
    pip_scene_join(self, &after, pip_walk(self, taken, block->steps), FALSE);
  }
  self->vagueness = vagueness;
  pip_scene_join(self, &after, rest, FALSE);
  return after;
}

/* A witness is none unless it surely counts. */
static PipScene *walk_given(PipWalker *self, PipScene *scene, const PipStep *step) {
  PipScene *counted = pip_walker_split(self, &scene, step->formula);
  if (scene && self->seeks_witness)
    g_clear_pointer(&counted, g_free);
  g_free(scene);
  return counted;
}

static PipScene *walk_step(PipWalker *self, PipScene *scene, const PipStep *step) {
  self->scene = scene;
  self->bounder.slots = scene->numbers;
  switch (step->kind) {
  case PIP_STEP_REMARK:
  case PIP_STEP_INPUT:
  case PIP_STEP_DIE:
  case PIP_STEP_DECK:
  case PIP_STEP_AIM:
  case PIP_STEP_OUTCOME:
    break;
  case PIP_STEP_SET:
  case PIP_STEP_RESULT:
  case PIP_STEP_CHOOSE_NUMBER:
    return step->is_bare ? scene : set_number(self, scene, step);
  case PIP_STEP_GIVEN:
    return walk_given(self, scene, step);
  case PIP_STEP_IF:
  case PIP_STEP_CHOOSE_BLOCK:
    return walk_blocks(self, scene, step);
  case PIP_STEP_REPEAT_TIMES:
  case PIP_STEP_REPEAT_UNTIL:
    return pip_walk_loop(self, scene, step);
  case PIP_STEP_ROLL:
  case PIP_STEP_DRAW:
    pip_walk_deal(self, step);
    break;
  case PIP_STEP_REROLL:
  case PIP_STEP_KEEP:
  case PIP_STEP_DISCARD:
  case PIP_STEP_MOVE:
  case PIP_STEP_CHANGE:
  case PIP_STEP_TURN:
  case PIP_STEP_RETURN:
    pip_walk_pieces(self, step);
    break;
  case PIP_STEP_EXPLODE:
    pip_walk_explode(self, step);
    break;
  case PIP_STEP_CANCEL:
  case PIP_STEP_SHUFFLE:
    pip_walk_losses(self, step);
    break;
  }
  return scene;
}

PipScene *pip_walk(PipWalker *self, PipScene *scene, const GPtrArray *steps) {
  for (guint i = 0; scene && i < steps->len; i++) {
    if (--self->bounder.effort <= 0)
      g_clear_pointer(&scene, g_free);
    else
      scene = walk_step(self, scene, steps->pdata[i]);
  }
  return scene;
}
