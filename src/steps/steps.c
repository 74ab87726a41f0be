#include "steps/reader.h"

PipStep *pip_step_new(void) {
  PipStep *self = g_new(PipStep, 1);
  *self = (PipStep){.target = -1, .pieces.hand = -1, .piece_kind = -1};
  return self;
}

void pip_step_free(PipStep *self) {
  for (guint i = 0; self->blocks && i < self->blocks->len; i++) {
    g_ptr_array_unref(g_array_index(self->blocks, PipBlock, i).steps);
    g_free(g_array_index(self->blocks, PipBlock, i).line);
  }
  g_clear_pointer(&self->blocks, g_array_unref);
  g_clear_pointer(&self->parts, g_array_unref);
  g_free(self->label);
  g_free(self->line);
  g_free(self->end_line);
  g_free(self);
}

gboolean pip_step_has_choice(const PipStep *self) {
  PipPickKind pick = self->pieces.pick;
  return self->kind == PIP_STEP_CHOOSE_NUMBER || self->kind == PIP_STEP_CHOOSE_BLOCK ||
         pick == PIP_PICK_ANY || pick == PIP_PICK_ANY_N || pick == PIP_PICK_UP_TO;
}

void pip_piece_kind_clear(PipPieceKind *self) {
  g_free(self->name);
  g_clear_pointer(&self->faces, g_array_unref);
  *self = (PipPieceKind){0};
}

static void input_clear(PipStepsInput *self) {
  g_free(self->name);
  g_free(self->label);
}

PipSteps *pip_steps_new_empty(const char *text, const char *shared) {
  g_autofree char *both = g_strconcat(text, shared ? "\n" : NULL, shared, NULL);
  PipSteps *self = g_atomic_rc_box_new(PipSteps);
  *self = (PipSteps){
      .store = pip_formula_new_empty(both),
      .body = g_ptr_array_new(),
      .kinds = g_array_new(FALSE, FALSE, sizeof(PipPieceKind)),
      .symbol_sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
      .face_slot = -1,
      .sides_slot = -1,
      .copies_slot = -1,
      .slot_names = g_ptr_array_new_with_free_func(g_free),
      .length = (int)strlen(text),
      .all = g_ptr_array_new_with_free_func((GDestroyNotify)pip_step_free),
      .inputs = g_array_new(FALSE, FALSE, sizeof(PipStepsInput)),
      .input_slots = g_array_new(FALSE, FALSE, sizeof(int)),
      .guarded = g_ptr_array_new(),
      .beside_pieces = g_ptr_array_new(),
      .results = g_ptr_array_new_null_terminated(1, g_free, TRUE),
      .outcomes = g_ptr_array_new_null_terminated(1, NULL, TRUE),
  };
  g_array_set_clear_func(self->kinds, (GDestroyNotify)pip_piece_kind_clear);
  g_array_set_clear_func(self->inputs, (GDestroyNotify)input_clear);
  g_ptr_array_add(self->symbol_sets, g_array_new(FALSE, FALSE, sizeof(PipSymbolCount)));
  return self;
}

PipSteps *pip_steps_ref(const PipSteps *self) {
  return g_atomic_rc_box_acquire((PipSteps *)self);
}

static void steps_clear(gpointer data) {
  PipSteps *self = data;
  pip_formula_unref(self->store);
  g_ptr_array_unref(self->body);
  g_array_unref(self->kinds);
  g_ptr_array_unref(self->symbol_sets);
  g_free(self->slot_kinds);
  g_ptr_array_unref(self->slot_names);
  g_ptr_array_unref(self->all);
  g_array_unref(self->inputs);
  g_array_unref(self->input_slots);
  g_ptr_array_unref(self->guarded);
  g_ptr_array_unref(self->beside_pieces);
  g_ptr_array_unref(self->results);
  g_ptr_array_unref(self->outcomes);
}

void pip_steps_unref(PipSteps *self) {
  g_atomic_rc_box_release_full(self, steps_clear);
}

const PipStepsInput *pip_steps_get_inputs(const PipSteps *self, gsize *n_inputs) {
  *n_inputs = self->inputs->len;
  return (const PipStepsInput *)(gconstpointer)self->inputs->data;
}

const char *const *pip_steps_get_knobs(const PipSteps *self) {
  return pip_formula_get_knobs(self->store);
}

const PipRollUse *pip_steps_get_use(const PipSteps *self, guint index) {
  return pip_formula_get_use(self->store, index);
}

static const char *const *as_list(const GPtrArray *names) {
  static const char *const none[] = {NULL};
  return names->len ? (const char *const *)names->pdata : none;
}

const char *const *pip_steps_get_results(const PipSteps *self) {
  return as_list(self->results);
}

const char *const *pip_steps_get_outcomes(const PipSteps *self) {
  return as_list(self->outcomes);
}

gboolean pip_steps_has_choice(const PipSteps *self) {
  return self->has_choice;
}
