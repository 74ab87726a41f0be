#include "evaluate/bounds/walker.h"

static gsize count_bytes(const PipWalker *walker) {
  return sizeof(PipScene) + walker->n_numbers * sizeof(PipInterval) +
         walker->n_hands * sizeof(PipPiles);
}

static PipScene *lay_out(const PipWalker *walker, PipScene *self) {
  self->numbers = (PipInterval *)(self + 1);
  self->hands = (PipPiles *)(self->numbers + walker->n_numbers);
  return self;
}

PipScene *pip_scene_new(const PipWalker *walker) {
  return lay_out(walker, g_malloc0(count_bytes(walker)));
}

PipScene *pip_scene_copy(PipWalker *walker, const PipScene *self) {
  walker->bounder.effort -= 1 + (gssize)count_bytes(walker) / 256;
  return self ? lay_out(walker, g_memdup2(self, count_bytes(walker))) : NULL;
}

gboolean pip_scene_join(const PipWalker *walker, PipScene **self, PipScene *other, gboolean widen) {
  if (!*self || !other) {
    *self = *self ? *self : other;
    return other != NULL;
  }
  gboolean grew = FALSE;
  for (int i = 0; i < walker->n_numbers; i++) {
    PipInterval *own = &(*self)->numbers[i], before = *own;
    *own = (widen ? pip_interval_widen : pip_interval_join)(before, other->numbers[i]);
    /* Other slots only serve while a formula is worked out. */
    if (i >= walker->steps->store->n_slots || walker->steps->slot_kinds[i] == PIP_SLOT_NUMBER)
      grew |= !pip_interval_equal(*own, before);
  }
  for (int i = 0; i < walker->n_hands; i++)
    grew |= pip_piles_join(&(*self)->hands[i], &other->hands[i], widen);
  g_free(other);
  return grew;
}

PipInterval pip_walker_reckon(PipWalker *self, PipScene *scene, const PipNode *node) {
  self->scene = scene;
  self->bounder.slots = scene->numbers;
  return node ? pip_bound(&self->bounder, node).all : pip_interval_of(1);
}

/* Takes the scene. */
static PipScene *assume(PipWalker *self, PipScene *scene, const PipNode *condition,
                        gboolean holds) {
  PipBounder *bounder = &self->bounder;
  gboolean is_possible = TRUE;
  bounder->slots = scene->numbers;
  pip_bounder_assume(bounder, condition, holds);
  for (gsize i = 0; is_possible && bounder->facts->len && i < condition->n_inputs; i++) {
    const PipNode name = {PIP_NODE_KNOB, .slot = condition->inputs[i]};
    PipInterval *number = &scene->numbers[name.slot];
    if (self->steps->slot_kinds[name.slot] != PIP_SLOT_NUMBER)
      continue;
    *number = pip_bounder_narrow(bounder, &name, NULL, *number, NULL);
    is_possible = !pip_interval_is_empty(*number);
  }
  g_array_set_size(bounder->facts, 0);
  if (!is_possible)
    g_clear_pointer(&scene, g_free);
  return scene;
}

PipScene *pip_walker_split(PipWalker *self, PipScene **scene, const PipNode *condition) {
  if (!*scene)
    return NULL;
  PipInterval truth = pip_interval_apply(
      PIP_OP_NOT_EQUAL, pip_walker_reckon(self, *scene, condition), pip_interval_of(0));
  if (pip_interval_is_number(truth))
    return truth.low ? g_steal_pointer(scene) : NULL;
  PipScene *meeting = assume(self, pip_scene_copy(self, *scene), condition, TRUE);
  *scene = assume(self, *scene, condition, FALSE);
  return meeting;
}

void pip_walker_note_change(PipWalker *self, int slot, PipInterval change) {
  self->clock++;
  for (int up = 0; up < 2; up++) {
    PipDrift *drift = &self->drifts[slot][up];
    if (up ? change.high > 0 : change.low < 0)
      drift->maybe = self->clock;
    if (up ? change.low > 0 : change.high < 0)
      *drift = (PipDrift){self->clock, self->clock, self->vagueness};
  }
}
