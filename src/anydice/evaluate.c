#include "anydice/machine.h"

#include <glib/gi18n.h>

#include "anydice/numbers.h"
#include "anydice/operators.h"
#include "anydice/sequence.h"

#define FIRST_CAPACITY 8
/* Longer literal sequences are built each time, rather than held for the whole run. */
#define MAX_KEPT_LITERAL 100

static PipAdValue fail_unset(PipAdMachine *self, const PipAdExpr *expr) {
  const char *name = g_ptr_array_index(self->script->variables, expr->variable);
  pip_error_set(&self->error, PIP_ERROR_INVALID, expr->place,
                /* Translators: both %s are the name of a variable. */
                _("%s has no value here. Give it one first, as in %s: 5."), name, name);
  return PIP_AD_NOTHING;
}

static PipAdValue evaluate_unary(PipAdMachine *self, const PipAdExpr *expr) {
  g_auto(PipAdValue) operand = pip_ad_evaluate(self, expr->unary.operand);
  if (operand.kind == PIP_AD_NONE || !pip_ad_spend(self, 5))
    return PIP_AD_NOTHING;
  return pip_ad_unary(self, expr->unary.op, operand);
}

/* Takes over both operands. */
static PipAdValue apply(PipAdMachine *self, PipAdOp op, PipAdValue a, PipAdValue b) {
  PipAdValue result = PIP_AD_NOTHING;
  if (b.kind != PIP_AD_NONE && pip_ad_spend(self, 5))
    result = pip_ad_binary(self, op, a, b);
  pip_ad_value_unref(a);
  pip_ad_value_unref(b);
  return result;
}

PipAdValue pip_ad_evaluate_chain(PipAdMachine *self, const PipAdExpr *expr) {
  PipAdValue value = pip_ad_evaluate(self, expr->chain.first);
  for (const PipAdLink *link = expr->chain.links; link != NULL && value.kind != PIP_AD_NONE;
       link = link->next) {
    PipAdValue operand = pip_ad_evaluate(self, link->operand);
    gint64 number;
    self->work += 3;
    if (value.kind == PIP_AD_NUMBER && operand.kind == PIP_AD_NUMBER && link->op <= PIP_AD_POWER &&
        pip_ad_compute(link->op, value.number, operand.number, &number)) {
      value.number = number;
      continue;
    }
    if (link->op == PIP_AD_AT && value.kind == PIP_AD_NUMBER && operand.kind == PIP_AD_SEQUENCE) {
      value.number = pip_ad_sequence_at(operand.sequence, value.number);
      pip_ad_value_unref(operand);
      continue;
    }
    value = apply(self, link->op, value, operand);
    if (value.kind == PIP_AD_NONE)
      pip_error_locate(&self->error,
                       (PipPlace){expr->chain.first->place.start, link->operand->place.end});
  }
  return value;
}

/* For the ends of a range and for a count of repeats. */
static gboolean evaluate_bound(PipAdMachine *self, const PipAdExpr *expr, gint64 *bound) {
  g_auto(PipAdValue) value = pip_ad_evaluate(self, expr);
  if (value.kind == PIP_AD_POOL)
    return pip_error_set(
        &self->error, PIP_ERROR_INVALID, expr->place,
        _("Ranges and repeats in a sequence need numbers, not dice. Pass the dice to a function with a number parameter, such as N:n."));
  PipAdValue number = pip_ad_to_number(self, value);
  *bound = number.number;
  return number.kind != PIP_AD_NONE;
}

static gboolean append_once(PipAdMachine *self, PipAdSequence **sequence, const PipAdPart *part) {
  if (part->last == NULL) {
    g_auto(PipAdValue) value = pip_ad_evaluate(self, part->first);
    return value.kind != PIP_AD_NONE && pip_ad_sequence_append(self, sequence, value);
  }
  gint64 first = 0;
  gint64 last = 0;
  return evaluate_bound(self, part->first, &first) && evaluate_bound(self, part->last, &last) &&
         pip_ad_sequence_append_range(self, sequence, first, last);
}

static gboolean append_part(PipAdMachine *self, PipAdSequence **sequence, const PipAdPart *part) {
  gsize start = (*sequence)->length;
  gint64 times = 0;
  if (!append_once(self, sequence, part) || !pip_ad_spend(self, 5))
    return FALSE;
  return part->repeats == NULL || (evaluate_bound(self, part->repeats, &times) &&
                                   pip_ad_sequence_repeat(self, sequence, start, times));
}

static PipAdValue evaluate_sequence(PipAdMachine *self, const PipAdExpr *expr) {
  int literal = expr->sequence.literal;
  if (literal >= 0 && self->literals[literal].kind != PIP_AD_NONE)
    return pip_ad_value_ref(self->literals[literal]);

  g_auto(PipAdValue) value = pip_ad_sequence_new(self, FIRST_CAPACITY);
  if (value.kind == PIP_AD_NONE)
    return PIP_AD_NOTHING;
  for (const PipAdPart *part = expr->sequence.parts; part != NULL; part = part->next)
    if (!append_part(self, &value.sequence, part))
      return PIP_AD_NOTHING;
  if (literal >= 0 && value.sequence->capacity <= MAX_KEPT_LITERAL)
    self->literals[literal] = pip_ad_value_ref(value);
  return pip_ad_value_steal(&value);
}

PipAdValue pip_ad_evaluate_other(PipAdMachine *self, const PipAdExpr *expr) {
  PipAdValue value;
  switch (expr->kind) {
  case PIP_AD_EXPR_UNARY:
    value = evaluate_unary(self, expr);
    break;
  case PIP_AD_EXPR_SEQUENCE:
    value = evaluate_sequence(self, expr);
    break;
  case PIP_AD_EXPR_CALL:
    value = pip_ad_call(self, expr);
    break;
  case PIP_AD_EXPR_NUMBER:
  case PIP_AD_EXPR_VARIABLE:
  case PIP_AD_EXPR_CHAIN:
    /* pip_ad_evaluate() has dealt with numbers, chains, and variables that have a value. */
    return fail_unset(self, expr);
  }
  if (value.kind == PIP_AD_NONE)
    pip_error_locate(&self->error, expr->place);
  return value;
}
