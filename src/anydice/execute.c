#include "anydice/machine.h"

#include <glib/gi18n.h>

#include "anydice/lexer.h"

/* Longer source is not quoted in a message. */
#define MAX_QUOTED_BYTES 80

static PipAdFlow fail_at(PipAdMachine *self, const PipAdExpr *expr, const char *message) {
  pip_error_set(&self->error, PIP_ERROR_INVALID, expr->place, "%s", message);
  return PIP_AD_FAILED;
}

static gboolean is_plain_number(const PipAdMachine *self, const PipAdExpr *expr) {
  return expr->kind == PIP_AD_EXPR_NUMBER ||
         (expr->kind == PIP_AD_EXPR_VARIABLE &&
          self->variables[expr->variable].kind == PIP_AD_NUMBER);
}

/* The user's own condition in the form that works: `d20 >= 15` becomes a function that tests
 * `ROLL >= 15`, called with d20. */
static char *suggest_function(const PipAdMachine *self, const PipAdExpr *condition) {
  const char *text = self->script->text;
  PipPlace dice = condition->place;
  g_autofree char *test = g_strdup("");
  if (condition->kind == PIP_AD_EXPR_CHAIN && condition->chain.first->place.start == dice.start) {
    const PipAdLink *last = condition->chain.links;
    int split = condition->chain.first->place.end;
    for (; last->next != NULL; last = last->next)
      split = last->operand->place.end;
    if (pip_ad_op_is_comparison(last->op) && is_plain_number(self, last->operand)) {
      g_free(test);
      test = pip_ad_plain_spaces(text + split, text + dice.end);
      dice.end = split;
    }
  }
  g_autofree char *argument = pip_ad_plain_spaces(text + dice.start, text + dice.end);
  gboolean quotable = condition->place.end - condition->place.start <= MAX_QUOTED_BYTES;
  return g_strdup_printf("function: test FACE:n { if FACE%s { result: 1 } else { result: 0 } }\n"
                         "output [test %s]",
                         quotable ? test : " >= 15", quotable ? argument : "d20");
}

static PipAdFlow fail_condition(PipAdMachine *self, const PipAdExpr *condition, PipAdKind kind) {
  if (kind == PIP_AD_SEQUENCE)
    return fail_at(
        self, condition,
        _("An “if” needs a number, but this is a sequence. Compare it with something, or count its elements with “#”."));
  g_autofree char *example = suggest_function(self, condition);
  g_autofree char *message = g_strdup_printf(
      /* Translators: %s is two lines of program. */
      _("An “if” needs a number, but this is a roll of dice. Pass the dice to a function with a number parameter (“:n”), which runs once for each result:\n%s"),
      example);
  return fail_at(self, condition, message);
}

static PipAdFlow execute_if(PipAdMachine *self, const PipAdBranch *branch, PipAdValue *result) {
  for (; branch != NULL && branch->condition != NULL; branch = branch->next) {
    PipAdValue condition = pip_ad_evaluate(self, branch->condition);
    if (condition.kind == PIP_AD_NONE)
      return PIP_AD_FAILED;
    if (condition.kind != PIP_AD_NUMBER) {
      pip_ad_value_unref(condition);
      return fail_condition(self, branch->condition, condition.kind);
    }
    if (condition.number != 0)
      break;
    self->work += 3;
  }
  return branch != NULL ? pip_ad_execute(self, branch->body, result) : PIP_AD_FINISHED;
}

static PipAdFlow execute_loop(PipAdMachine *self, const PipAdStatement *loop, PipAdValue *result) {
  g_auto(PipAdValue) over = pip_ad_evaluate(self, loop->value);
  if (over.kind == PIP_AD_NONE)
    return PIP_AD_FAILED;
  if (over.kind != PIP_AD_SEQUENCE)
    return fail_at(
        self, loop->value,
        _("A loop needs a sequence, such as {1..6}. Put braces around dice to loop over their results."));
  PipAdFlow flow = PIP_AD_FINISHED;
  for (gsize i = 0; i < over.sequence->length && flow == PIP_AD_FINISHED; i++) {
    pip_ad_value_replace(&self->variables[loop->variable], pip_ad_number(over.sequence->items[i]));
    flow = pip_ad_spend(self, 3) ? pip_ad_execute(self, loop->body, result) : PIP_AD_FAILED;
  }
  return flow;
}

static PipAdFlow execute_assignment(PipAdMachine *self, const PipAdStatement *statement) {
  PipAdValue value = pip_ad_evaluate(self, statement->value);
  if (value.kind == PIP_AD_NONE)
    return PIP_AD_FAILED;
  gint64 bound;
  if (statement->is_constant &&
      pip_bindings_lookup(self->bindings,
                          g_ptr_array_index(self->script->variables, statement->variable), &bound))
    value = pip_ad_number(bound);
  pip_ad_value_replace(&self->variables[statement->variable], value);
  return PIP_AD_FINISHED;
}

static PipAdFlow execute_set(PipAdMachine *self, const PipAdStatement *statement) {
  g_auto(PipAdValue) value = pip_ad_evaluate(self, statement->value);
  if (value.kind == PIP_AD_NONE)
    return PIP_AD_FAILED;
  PipAdSetting setting = statement->setting;
  if (setting != PIP_AD_POSITION_ORDER && (value.kind != PIP_AD_NUMBER || value.number < 1))
    return fail_at(self, statement->value, _("A depth must be a number of at least 1."));
  /* Remembered calls know how much depth they need. */
  if (self->settings[setting] != value.number && setting != PIP_AD_FUNCTION_DEPTH)
    pip_ad_forget(self);
  self->settings[setting] = value.number;
  return PIP_AD_FINISHED;
}

static PipAdFlow define(PipAdMachine *self, const PipAdFunction *function) {
  /* A definition in a loop comes by again. */
  if (self->callees[function->signature].function == function)
    return PIP_AD_FINISHED;
  self->callees[function->signature].function = function;
  self->epoch++;
  pip_store_clear(self->calls);
  return PIP_AD_FINISHED;
}

static PipAdFlow execute_statement(PipAdMachine *self, const PipAdStatement *statement,
                                   PipAdValue *result) {
  switch (statement->kind) {
  case PIP_AD_ASSIGN:
    return execute_assignment(self, statement);
  case PIP_AD_OUTPUT:
    return pip_ad_output(self, statement) ? PIP_AD_FINISHED : PIP_AD_FAILED;
  case PIP_AD_RESULT:
    *result = pip_ad_evaluate(self, statement->value);
    return result->kind != PIP_AD_NONE ? PIP_AD_RETURNED : PIP_AD_FAILED;
  case PIP_AD_IF:
    return execute_if(self, statement->branches, result);
  case PIP_AD_LOOP:
    return execute_loop(self, statement, result);
  case PIP_AD_DEFINE:
    return define(self, statement->function);
  case PIP_AD_SET:
    return execute_set(self, statement);
  }
  g_assert_not_reached();
}

PipAdFlow pip_ad_execute(PipAdMachine *self, const PipAdStatement *block, PipAdValue *result) {
  for (const PipAdStatement *statement = block; statement != NULL; statement = statement->next) {
    PipAdFlow flow =
        pip_ad_spend(self, 5) ? execute_statement(self, statement, result) : PIP_AD_FAILED;
    if (flow == PIP_AD_FAILED)
      pip_error_locate(&self->error, statement->place);
    if (flow != PIP_AD_FINISHED)
      return flow;
  }
  return PIP_AD_FINISHED;
}
