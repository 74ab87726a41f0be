#include "evaluate/code/compile.h"
#include "evaluate/operations.h"

/* Two changes to the order of the instructions, which keep positions few whatever the order of
 * writing: numbers are rolled as late as can be, and a hand's last readings are taken at once. */

/* Both look ahead from every roll and reading, which only a huge text makes slow. */
#define MAX_LOOKS 4000000

typedef struct {
  PipCode *code;
  int looks_left;
  int mark;
  GPtrArray *pending, *readings;
} Arranger;

static gboolean is_choice(const PipInstruction *at) {
  return at->kind == PIP_DO_OPERATE && at->operation->is_choice;
}

static gboolean is_operation(const PipInstruction *at, PipOperationFunc func) {
  return at->kind == PIP_DO_OPERATE && at->operation->func == func;
}

/* Whether control may leave, or come from outside, the block of that depth here. */
static gboolean ends_block(const PipInstruction *at, int depth) {
  return at->kind == PIP_DO_END || at->depth < depth ||
         (at->depth == depth && at->other && at->kind != PIP_DO_LOOP &&
          (at->kind == PIP_DO_JUMP || at->other->depth < depth));
}

static gboolean begins_statement(const PipInstruction *at, int depth) {
  return at->depth == depth && at->kind != PIP_DO_LABEL && at->kind != PIP_DO_EXIT;
}

static void roll_late(Arranger *self, PipInstruction *roll) {
  int reg = roll->operation->outputs.items[0];
  PipInstruction *place = roll->next;
  for (PipInstruction *at = roll->next; at->depth >= roll->depth && self->looks_left-- > 0;
       at = at->next) {
    if (begins_statement(at, roll->depth))
      place = at;
    if (ends_block(at, roll->depth) || is_choice(at) || pip_instruction_reads(at, reg) ||
        pip_instruction_writes(at, reg))
      break;
  }
  pip_code_remove(self->code, roll);
  pip_code_insert(self->code, roll, place);
}

static void roll_numbers_late(Arranger *self) {
  for (PipInstruction *at = self->code->last, *previous = NULL; at; at = previous) {
    previous = at->previous;
    if (is_operation(at, pip_operate_formula) && pip_instruction_count_read(at) == 0)
      roll_late(self, at);
  }
}

static gboolean can_join(const PipOperation *first, const PipInstruction *at) {
  const PipOperation *later = at->operation;
  if (!is_operation(at, pip_operate_read) || later->cancels || later == first)
    return FALSE;
  for (int i = 0; i < later->hands.length; i++)
    if (pip_operation_find_hand(first, later->hands.items[i].reg) < 0 ||
        (first->cancels && later->hands.items[i].need == PIP_NEED_FACES))
      return FALSE;
  for (int i = 0; i < later->questions.length; i++) {
    const PipAsk *ask = &later->questions.items[i].ask;
    /* The reading might not have been reached, and must then not fail. */
    if (pip_node_may_fail(ask->where) || pip_node_may_fail(ask->argument))
      return FALSE;
  }
  return TRUE;
}

static void visit(Arranger *self, PipInstruction *at) {
  if (at && at->mark != self->mark) {
    at->mark = self->mark;
    g_ptr_array_add(self->pending, at);
  }
}

/* Adds whatever can still read the hand. FALSE where that is more than readings. */
static gboolean find_later_readings(Arranger *self, PipInstruction *first, int hand) {
  self->mark++;
  g_ptr_array_set_size(self->pending, 0);
  visit(self, first->next);
  while (self->pending->len) {
    PipInstruction *at = g_ptr_array_steal_index(self->pending, self->pending->len - 1);
    gboolean reads = pip_instruction_reads(at, hand);
    if (self->looks_left-- <= 0 ||
        (reads && (!can_join(first->operation, at) || at->serial < first->serial)))
      return FALSE;
    if (reads && !g_ptr_array_find(self->readings, at, NULL))
      g_ptr_array_add(self->readings, at);
    if (!reads && pip_instruction_writes(at, hand))
      continue;
    visit(self, at->other);
    if (at->kind != PIP_DO_JUMP)
      visit(self, at->next);
  }
  return TRUE;
}

static gboolean disturbs(const PipInstruction *at, const PipInstruction *reading) {
  for (int i = 0; i < pip_instruction_count_read(reading); i++)
    if (pip_instruction_writes(at, pip_instruction_get_read(reading, i)))
      return TRUE;
  return is_choice(at);
}

/* Whether every way to the reading passes the first, and then changes nothing that it reads. */
static gboolean follows_undisturbed(Arranger *self, const PipInstruction *first,
                                    const PipInstruction *reading) {
  for (const PipInstruction *at = first->next;
       at->serial <= reading->serial || at->depth > first->depth; at = at->next) {
    gboolean joins = at->kind == PIP_DO_OPERATE && g_ptr_array_find(self->readings, at, NULL);
    if (self->looks_left-- <= 0 || (ends_block(at, first->depth) && at->serial < reading->serial))
      return FALSE;
    if (!joins && disturbs(at, reading))
      return FALSE;
    for (int i = 0; joins && i < at->operation->outputs.length; i++)
      if (pip_instruction_reads(reading, at->operation->outputs.items[i]))
        return FALSE;
  }
  for (int i = 0; i < first->operation->outputs.length; i++)
    if (pip_instruction_reads(reading, first->operation->outputs.items[i]))
      return FALSE;
  return TRUE;
}

static void absorb(PipCode *code, PipOperation *first, const PipOperation *later) {
  for (int i = 0; i < later->questions.length; i++) {
    PipPlannedAsk question = later->questions.items[i];
    PipAsk *ask = &question.ask;
    ask->hand = pip_operation_find_hand(first, later->hands.items[ask->hand].reg);
    ask->other_hand = pip_operation_find_hand(first, later->hands.items[ask->other_hand].reg);
    question.column += first->outputs.length;
    pip_list_append(code, first->questions, question);
  }
  for (int i = 0; i < later->hands.length; i++)
    pip_operation_use_hand(first, code, later->hands.items[i].reg, later->hands.items[i].need);
  for (int i = 0; i < later->inputs.length; i++)
    pip_operation_read(first, code, later->inputs.items[i]);
  for (int i = 0; i < later->settled.length; i++)
    pip_list_append(code, first->settled, later->settled.items[i]);
  for (int i = 0; i < later->outputs.length; i++)
    pip_list_append(code, first->outputs, later->outputs.items[i]);
}

static void read_at_once(Arranger *self, PipInstruction *first) {
  PipOperation *operation = first->operation;
  g_ptr_array_set_size(self->readings, 0);
  for (int i = 0; i < operation->hands.length; i++)
    if (operation->wanted[i] && !find_later_readings(self, first, operation->hands.items[i].reg))
      return;
  for (guint i = 0; i < self->readings->len; i++)
    if (!follows_undisturbed(self, first, self->readings->pdata[i]))
      return;
  for (guint i = 0; i < self->readings->len; i++) {
    PipInstruction *later = self->readings->pdata[i];
    absorb(self->code, operation, later->operation);
    pip_code_remove(self->code, later);
  }
}

static gboolean join_last_readings(Arranger *self, PipBudget *budget, GError **error) {
  int serial = 0, n_readings = 0;
  for (PipInstruction *at = self->code->first; at; at = at->next) {
    at->serial = serial++;
    n_readings += is_operation(at, pip_operate_read);
  }
  if (n_readings < 2)
    return TRUE;
  if (!pip_code_find_live_registers(self->code, budget, error))
    return FALSE;
  g_autoptr(GPtrArray) pending = self->pending = g_ptr_array_new();
  g_autoptr(GPtrArray) readings = self->readings = g_ptr_array_new();
  for (PipInstruction *at = self->code->first; at; at = at->next)
    if (is_operation(at, pip_operate_read))
      read_at_once(self, at);
  return TRUE;
}

gboolean pip_code_finish(PipCode *self, PipBudget *budget, GError **error) {
  Arranger arranger = {self, MAX_LOOKS};
  self->step = NULL;
  pip_code_add(self, PIP_DO_END, PIP_NOWHERE)->columns = self->results;
  /* Readings first: a roll that waits for its use would stand between them. */
  if (self->shortcuts & PIP_SHORTCUT_LAST_READING && !join_last_readings(&arranger, budget, error))
    return FALSE;
  if (self->shortcuts & PIP_SHORTCUT_ROLL_LATE)
    roll_numbers_late(&arranger);
  return pip_code_find_live_registers(self, budget, error);
}
