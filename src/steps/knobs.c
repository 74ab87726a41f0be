#include <glib/gi18n.h>

#include "steps/nearest.h"
#include "steps/reader.h"

/* Follows every path through the steps, to find the numbers that are read before they are set. */
typedef struct {
  PipSteps *steps;
  gboolean *is_set; /* by slot: on every path to here */
  gboolean *is_knob;
  guint *n_blocks; /* by slot: in how many blocks of one step it is set */
  GArray *trail;   /* the slots that is_set marks, in the order of their setting */
} Flow;

static void set(Flow *self, int slot) {
  if (slot >= 0 && !self->is_set[slot]) {
    self->is_set[slot] = TRUE;
    g_array_append_val(self->trail, slot);
  }
}

static void read_node(Flow *self, PipNode *node) {
  if (!node)
    return;
  if (node->kind == PIP_NODE_KNOB && !node->of_piece && !self->is_set[node->slot] &&
      !self->is_knob[node->slot]) {
    self->is_knob[node->slot] = TRUE;
    g_ptr_array_add(self->steps->store->knobs, node->name);
    g_ptr_array_add(self->steps->store->knob_nodes, node);
  }
  for (gsize i = 0; i < node->n_children; i++)
    read_node(self, node->children[i]);
}

static gboolean is_read_last(const PipStep *step) {
  return step->is_bare || step->kind == PIP_STEP_AIM || step->kind == PIP_STEP_OUTCOME;
}

static gboolean always_enters_a_block(const PipStep *step) {
  if (step->kind == PIP_STEP_IF)
    return !g_array_index(step->blocks, PipBlock, step->blocks->len - 1).condition;
  return step->kind == PIP_STEP_CHOOSE_BLOCK ||
         (step->kind == PIP_STEP_REPEAT_TIMES && step->formula->kind == PIP_NODE_NUMBER &&
          step->formula->number > 0);
}

static void follow(Flow *self, const GPtrArray *steps);

static void follow_blocks(Flow *self, const PipStep *step) {
  g_autoptr(GArray) set_inside = g_array_new(FALSE, FALSE, sizeof(int));
  guint before = self->trail->len;
  for (guint i = 0; i < step->blocks->len; i++) {
    const PipBlock *block = &g_array_index(step->blocks, PipBlock, i);
    read_node(self, block->condition);
    follow(self, block->steps);
    for (guint j = before; j < self->trail->len; j++) {
      int slot = g_array_index(self->trail, int, j);
      self->is_set[slot] = FALSE;
      g_array_append_val(set_inside, slot);
    }
    g_array_set_size(self->trail, before);
  }
  for (guint i = 0; i < set_inside->len; i++) {
    int slot = g_array_index(set_inside, int, i);
    if (++self->n_blocks[slot] == step->blocks->len && always_enters_a_block(step))
      set(self, slot);
  }
  for (guint i = 0; i < set_inside->len; i++)
    self->n_blocks[g_array_index(set_inside, int, i)] = 0;
}

static void follow(Flow *self, const GPtrArray *steps) {
  for (guint i = 0; i < steps->len; i++) {
    const PipStep *step = steps->pdata[i];
    if (is_read_last(step))
      continue;
    if (step->kind == PIP_STEP_REPEAT_UNTIL)
      set(self, step->target);
    for (guint j = 0; step->parts && j < step->parts->len; j++) {
      read_node(self, g_array_index(step->parts, PipRollPart, j).term);
      read_node(self, g_array_index(step->parts, PipRollPart, j).count);
    }
    read_node(self, step->pieces.count);
    read_node(self, step->pieces.where);
    read_node(self, step->formula);
    read_node(self, step->upper);
    set(self, step->target);
    if (step->blocks)
      follow_blocks(self, step);
  }
}

void pip_steps_find_knobs(PipSteps *self) {
  g_autofree gboolean *is_set = g_new0(gboolean, self->store->n_slots + 1);
  g_autofree gboolean *is_knob = g_new0(gboolean, self->store->n_slots + 1);
  g_autofree guint *n_blocks = g_new0(guint, self->store->n_slots + 1);
  g_autoptr(GArray) trail = g_array_new(FALSE, FALSE, sizeof(int));
  Flow flow = {self, is_set, is_knob, n_blocks, trail};
  for (guint i = 0; i < self->input_slots->len; i++)
    set(&flow, g_array_index(self->input_slots, int, i));
  for (guint i = 0; i < self->kinds->len; i++) {
    const PipPieceKind *kind = &g_array_index(self->kinds, PipPieceKind, i);
    read_node(&flow, kind->formula);
    for (guint j = 0; kind->faces && j < kind->faces->len; j++)
      read_node(&flow, g_array_index(kind->faces, PipFaceRun, j).count);
  }
  follow(&flow, self->body);
  for (guint i = 0; i < self->body->len; i++)
    if (is_read_last(self->body->pdata[i]))
      read_node(&flow, ((PipStep *)self->body->pdata[i])->formula);
}

gboolean pip_steps_sets_number(const PipSteps *self, int slot) {
  for (guint i = 0; i < self->all->len; i++) {
    const PipStep *step = self->all->pdata[i];
    if (step->target == slot && !step->is_bare)
      return TRUE;
  }
  return FALSE;
}

static gboolean fail_unbound(const PipSteps *self, const PipNode *knob, GError **error) {
  if (pip_steps_sets_number(self, knob->slot))
    return pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, knob->place,
                         _("“%s” can be read here before a step has set it, and there is no knob "
                           "of that name. Give it a value on an earlier line"),
                         knob->name);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < self->slot_names->len; i++)
    if (self->slot_names->pdata[i])
      g_ptr_array_add(names, self->slot_names->pdata[i]);
  g_ptr_array_add(names, (char *)"face");
  g_ptr_array_add(names, (char *)"sides");
  g_ptr_array_add(names, (char *)"copies");
  pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, knob->place, _("There is no knob named “%s”"),
                knob->name);
  return pip_error_suggest(error, knob->place, knob->name, names);
}

gboolean pip_steps_bind(const PipSteps *self, const PipBindings *knobs, gint64 *slots,
                        GError **error) {
  for (guint i = 0; i < self->inputs->len; i++) {
    const PipStepsInput *input = &g_array_index(self->inputs, PipStepsInput, i);
    gint64 *value = &slots[g_array_index(self->input_slots, int, i)];
    if (!pip_bindings_lookup(knobs, input->name, value))
      *value = input->value;
  }
  for (guint i = 0; i < self->store->knob_nodes->len; i++) {
    const PipNode *knob = self->store->knob_nodes->pdata[i];
    if (!pip_bindings_lookup(knobs, knob->name, &slots[knob->slot])) {
      fail_unbound(self, knob, error);
      pip_steps_place_error(self, error);
      return FALSE;
    }
  }
  return TRUE;
}
