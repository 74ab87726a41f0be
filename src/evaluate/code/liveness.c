#include "evaluate/bit-set.h"
#include "evaluate/code/compile.h"

/* A register is live where a later instruction may read its present value. The code is walked
 * backwards until the sets at the heads of its loops stop growing. */

typedef struct {
  PipCode *code;
  PipBudget *budget;
  gsize n_words;
  guint64 *live;
  GPtrArray *regions; /* for each loop being walked: the set of registers that it touches */
  gboolean grew;
  gboolean is_last_walk;
} Walk;

static void include(const Walk *self, guint64 *set, int reg) {
  if (reg != PIP_NO_REGISTER && self->code->registers.items[reg].varies)
    pip_bits_add(set, reg);
}

static void exclude(guint64 *set, int reg) {
  if (reg != PIP_NO_REGISTER)
    pip_bits_remove(set, reg);
}

static void unite(const Walk *self, const guint64 *other) {
  for (gsize i = 0; other && i < self->n_words; i++)
    self->live[i] |= other[i];
}

static gboolean remember(Walk *self, PipInstruction *at, GError **error) {
  gsize bytes = self->n_words * sizeof *self->live;
  if (!at->live && !(at->live = pip_budget_alloc(self->budget, 1, bytes, error)))
    return FALSE;
  self->grew |= at->kind == PIP_DO_HEAD && memcmp(at->live, self->live, bytes) != 0;
  memcpy(at->live, self->live, bytes);
  return TRUE;
}

static gboolean list_columns(Walk *self, PipInstruction *at, GError **error) {
  const guint64 *touched = self->regions->len ? self->regions->pdata[self->regions->len - 1] : NULL;
  at->columns.length = 0;
  for (gsize i = 0; i < self->n_words; i++)
    for (guint64 word = self->live[i] & (touched ? touched[i] : G_MAXUINT64); word;)
      pip_list_append(self->code, at->columns, (int)pip_bits_take_lowest(&word, i));
  /* Only to refuse what would not fit. */
  gboolean fits = pip_budget_reserve(self->budget, self->code->bytes, error);
  if (fits)
    pip_budget_release(self->budget, self->code->bytes);
  return fits;
}

static gboolean enter_region(Walk *self, const PipInstruction *exit, GError **error) {
  guint64 *touched = pip_budget_alloc(self->budget, self->n_words, sizeof *touched, error);
  if (!touched)
    return FALSE;
  g_ptr_array_add(self->regions, touched);
  for (const PipInstruction *at = exit->previous; at->kind != PIP_DO_LOOP || at->other != exit;
       at = at->previous) {
    for (int i = 0; i < pip_instruction_count_read(at); i++)
      include(self, touched, pip_instruction_get_read(at, i));
    for (int i = 0; i < pip_instruction_count_written(at); i++)
      include(self, touched, pip_instruction_get_written(at, i));
  }
  return TRUE;
}

/* FALSE where the operation can be left out. */
static gboolean note_wanted(Walk *self, PipOperation *operation) {
  gboolean any = FALSE;
  if (self->is_last_walk)
    operation->wanted =
        pip_code_alloc(self->code, pip_operation_get_width(operation) * sizeof(gboolean));
  for (int i = 0; i < pip_operation_get_width(operation); i++) {
    gboolean wanted = pip_bits_have(self->live, pip_operation_get_written(operation, i));
    any |= wanted;
    if (self->is_last_walk)
      operation->wanted[i] = wanted;
  }
  return any || !operation->is_optional;
}

static void start_at_end(Walk *self) {
  const PipCode *code = self->code;
  memset(self->live, 0, self->n_words * sizeof *self->live);
  for (int i = 0; i < code->results.length; i++)
    include(self, self->live, code->results.items[i]);
  if (code->steps && !(code->shortcuts & PIP_SHORTCUT_FORGET))
    for (int slot = 0; slot < code->formula->n_slots; slot++)
      if (code->steps->slot_kinds[slot] != PIP_SLOT_LET)
        include(self, self->live, slot);
}

static gboolean step_back(Walk *self, PipInstruction *at, GError **error) {
  gboolean lists = self->is_last_walk;
  if (at->kind == PIP_DO_OPERATE ? !note_wanted(self, at->operation)
                                 : at->is_optional && !pip_bits_have(self->live, at->target)) {
    if (self->is_last_walk)
      pip_code_remove(self->code, at);
    return TRUE;
  }
  if (at->kind == PIP_DO_EXIT)
    at->counts = at->target != PIP_NO_REGISTER && pip_bits_have(self->live, at->target);
  if (at->kind == PIP_DO_JUMP)
    memset(self->live, 0, self->n_words * sizeof *self->live);
  /* Only a loop with a count leaves from its head. */
  if (at->other && (at->kind != PIP_DO_HEAD || at->previous->a != PIP_NO_REGISTER) &&
      at->kind != PIP_DO_LOOP)
    unite(self, at->other->live);
  for (int i = 0; i < pip_instruction_count_written(at); i++)
    exclude(self->live, pip_instruction_get_written(at, i));
  for (int i = 0; i < pip_instruction_count_read(at); i++)
    include(self, self->live, pip_instruction_get_read(at, i));

  switch (at->kind) {
  case PIP_DO_LABEL:
    return remember(self, at, error);
  case PIP_DO_EXIT:
    return remember(self, at, error) &&
           (!lists || (enter_region(self, at, error) && list_columns(self, at, error)));
  case PIP_DO_HEAD:
    return remember(self, at, error) && (!lists || list_columns(self, at, error));
  case PIP_DO_LOOP:
    if (lists)
      g_ptr_array_remove_index(self->regions, self->regions->len - 1);
    return !lists || list_columns(self, at, error);
  case PIP_DO_OPERATE:
    return !lists || list_columns(self, at, error);
  case PIP_DO_COPY:
  case PIP_DO_APPLY:
  case PIP_DO_JUMP:
  case PIP_DO_JUMP_UNLESS:
  case PIP_DO_GIVEN:
  case PIP_DO_END:
    break;
  }
  return TRUE;
}

static gboolean walk(Walk *self, GError **error) {
  self->grew = FALSE;
  start_at_end(self);
  for (PipInstruction *at = self->code->last; at; at = at->previous)
    if (!pip_budget_spend(self->budget, 30 + self->n_words, error) || !step_back(self, at, error))
      return FALSE;
  return TRUE;
}

static gboolean has_loop(const PipCode *code) {
  const PipInstruction *at = code->first;
  while (at && at->kind != PIP_DO_HEAD)
    at = at->next;
  return at != NULL;
}

gboolean pip_code_find_live_registers(PipCode *self, PipBudget *budget, GError **error) {
  gsize n_words = pip_bits_count_words(self->registers.length);
  g_autofree guint64 *live = g_new(guint64, n_words);
  g_autoptr(GPtrArray) regions = g_ptr_array_new_with_free_func(pip_budget_free);
  Walk state = {self, budget, n_words, live, regions, has_loop(self)};
  gboolean ok = TRUE;
  while (ok && state.grew)
    ok = walk(&state, error);
  state.is_last_walk = TRUE;
  ok = ok && walk(&state, error);
  for (PipInstruction *at = self->first; at; at = at->next)
    g_clear_pointer(&at->live, pip_budget_free);
  return ok;
}
