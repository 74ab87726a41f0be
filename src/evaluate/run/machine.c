#include "evaluate/run/machine.h"

#include <glib/gi18n.h>

#include "evaluate/run/loop.h"
#include "evaluate/run/play.h"

/* Of a step that a message quotes. */
#define MAX_QUOTED_CHARACTERS 60

PipMachine *pip_machine_new(PipCode *code) {
  PipMachine *self = g_new0(PipMachine, 1);
  gsize n_registers = code->registers.length + 1;
  self->code = code;
  self->listed_passes = G_MAXINT64;
  self->registers = g_new(gint64, 3 * n_registers + code->results.length);
  self->initial = self->registers + n_registers;
  self->scratch = self->initial + n_registers;
  for (int reg = 0; reg < code->registers.length; reg++)
    self->initial[reg] = code->registers.items[reg].initial;
  for (PipInstruction *at = code->first; at; at = at->next)
    if (at->kind == PIP_DO_LOOP)
      pip_loop_make_operation(at, code);
  return self;
}

void pip_machine_free(PipMachine *self) {
  for (PipInstruction *at = self->code->first; at; at = at->next) {
    pip_rows_clear(&at->positions);
    g_clear_pointer(&at->graph, pip_graph_free);
    if (at->operation)
      pip_operation_forget_tables(at->operation);
  }
  pip_stock_clear(&self->stock);
  pip_code_free(self->code);
  g_free(self->registers);
  g_free(self->batch);
  g_clear_pointer(&self->batched, pip_joint_unref);
  g_free(self);
}

static gboolean has_hands(const PipCode *code) {
  for (int reg = 0; reg < code->registers.length; reg++)
    if (code->registers.items[reg].lens)
      return TRUE;
  return FALSE;
}

gboolean pip_machine_start(PipMachine *self, const PipEvaluator *evaluator, GError **error) {
  const PipCode *code = self->code;
  memcpy(self->initial, evaluator->reckoner.slots, code->formula->n_slots * sizeof(gint64));
  for (int i = 0; i < code->hands.length; i++)
    self->initial[code->hands.items[i]] = 0;
  memcpy(self->registers, self->initial, code->registers.length * sizeof(gint64));
  self->evaluator = *evaluator;
  self->evaluator.reckoner.slots = self->registers;
  self->outer = evaluator->host;
  self->budget = evaluator->budget;
  self->cut = FALSE;
  pip_stock_set_budget(&self->stock, self->budget);
  return self->stock.hands || !has_hands(code) || pip_stock_init(&self->stock, self->budget, error);
}

PipJoint *pip_machine_run(PipMachine *self, GError **error) {
  return self->code->has_choice ? pip_machine_play(self, error) : pip_machine_flow(self, error);
}

gboolean pip_machine_blame(PipMachine *self, const PipInstruction *at) {
  self->culprit = self->culprit ? self->culprit : at;
  return FALSE;
}

static const char *advise(const PipMachine *self) {
  const PipInstruction *at = self->culprit;
  if (at->kind == PIP_DO_LOOP || at->kind == PIP_DO_HEAD)
    return _(
        "Try smaller numbers, fewer numbers that change in the loop, or a further condition that ends it");
  if (self->code->has_choice)
    return _("Whoever chooses sees every piece and number, so try fewer dice or cards, or fewer "
             "options");
  if (at->operation && at->operation->hands.length)
    return _("Try fewer dice or cards, or only counting and adding them up, which is quicker than "
             "telling them all apart");
  return _("Try fewer or smaller dice, or fewer numbers that later steps need at once");
}

void pip_machine_explain(const PipMachine *self, GError **error) {
  const PipInstruction *at = self->culprit;
  if (!at || !error || !*error || (*error)->domain != PIP_ERROR)
    return;
  pip_error_locate(error, at->place);
  int code = (*error)->code;
  if (!at->step || (code != PIP_ERROR_SIZE_LIMIT && code != PIP_ERROR_MEMORY_LIMIT &&
                    code != PIP_ERROR_TIME_LIMIT))
    return;
  PipPlace place = at->step->place;
  g_autofree char *line =
      g_strndup(self->code->formula->text + place.start, place.end - place.start);
  gboolean is_long = g_utf8_strlen(line, -1) > MAX_QUOTED_CHARACTERS;
  g_autofree char *start = is_long ? g_utf8_substring(line, 0, MAX_QUOTED_CHARACTERS) : NULL;
  g_autofree char *quoted = is_long ? g_strconcat(start, "…", NULL) : g_strdup(line);
  g_autofree char *cause = (*error)->message;
  /* Translators: A limit that was passed, a step as the user wrote it, and advice. */
  (*error)->message =
      g_strdup_printf(_("%s. The possibilities multiply at “%s”. %s"), cause, quoted, advise(self));
}

static inline gboolean apply(PipOp op, gint64 a, gint64 b, gint64 *result, GError **error) {
  /* Bit 0 for less, 1 for equal and 2 for greater. */
  static const guint8 holds_if[] = {
      [PIP_OP_EQUAL] = 2,      [PIP_OP_NOT_EQUAL] = 5, [PIP_OP_LESS] = 1,
      [PIP_OP_LESS_EQUAL] = 3, [PIP_OP_GREATER] = 4,   [PIP_OP_GREATER_EQUAL] = 6,
  };
  /* The usual ones are spared a call. */
  if (holds_if[op]) {
    *result = holds_if[op] >> ((a >= b) + (a > b)) & 1;
    return TRUE;
  }
  if (op == PIP_OP_AND || op == PIP_OP_OR) {
    *result = op == PIP_OP_AND ? a && b : a || b;
    return TRUE;
  }
  return (op == PIP_OP_ADD && !__builtin_add_overflow(a, b, result)) ||
         (op == PIP_OP_SUBTRACT && !__builtin_sub_overflow(a, b, result)) ||
         pip_op_apply(op, a, b, result, error);
}

PipInstruction *pip_machine_advance(PipMachine *self, PipInstruction *at, GError **error) {
  gint64 *registers = self->registers;
  for (;;) {
    while (at->kind == PIP_DO_APPLY) {
      if (!apply(at->op, registers[at->a], registers[at->b], &registers[at->target], error)) {
        pip_machine_blame(self, at);
        return NULL;
      }
      at = at->next;
    }
    if (at->kind == PIP_DO_COPY) {
      registers[at->target] = registers[at->a];
      at = at->next;
    } else if (at->kind == PIP_DO_JUMP_UNLESS) {
      at = registers[at->a] ? at->next : at->other;
    } else if (at->kind == PIP_DO_JUMP) {
      at = at->other;
    } else if (at->kind == PIP_DO_LABEL || (at->kind == PIP_DO_GIVEN && registers[at->a])) {
      at = at->next;
    } else if (at->kind == PIP_DO_OPERATE && at->operation->is_quiet &&
               self->code->shortcuts & PIP_SHORTCUT_REMEMBER) {
      const PipJoint *table = pip_machine_peek_table(self, at, error);
      if (!table || table->length > 1)
        return table ? at : NULL;
      self->cut |= table->cut;
      at = pip_machine_take(self, at, table->values);
    } else {
      return at;
    }
  }
}
