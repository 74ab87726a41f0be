#include "engine/arithmetic.h"

#include <glib/gi18n.h>

#include "engine/bounds.h"
#include "engine/dist-private.h"
#include "engine/mix.h"
#include "engine/sum.h"

gboolean pip_op_is_comparison(PipOp op) {
  return op >= PIP_OP_EQUAL;
}

gboolean pip_op_divides(PipOp op) {
  return op >= PIP_OP_DIVIDE_DOWN && op <= PIP_OP_MODULO;
}

gboolean pip_op_holds(PipOp op, gint64 a, gint64 b) {
  gint64 holds = 0;
  return pip_op_apply(op, a, b, &holds, NULL) && holds;
}

static gboolean divide(PipOp op, gint64 a, gint64 b, gint64 *result, GError **error) {
  if (b == 0)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("This can divide by 0"));
  if (b == -1) {
    *result = 0;
    return op == PIP_OP_MODULO || pip_op_apply(PIP_OP_SUBTRACT, 0, a, result, error);
  }
  gint64 quotient = a / b, rest = a % b;
  if (rest != 0 && (rest < 0) != (b < 0)) {
    quotient--;
    rest += b;
  }
  if (op == PIP_OP_DIVIDE_UP)
    quotient += rest != 0;
  else if (op == PIP_OP_DIVIDE_NEAREST)
    quotient += 2 * pip_magnitude(rest) >= pip_magnitude(b);
  *result = op == PIP_OP_MODULO ? rest : quotient;
  return TRUE;
}

gboolean pip_op_apply(PipOp op, gint64 a, gint64 b, gint64 *result, GError **error) {
  switch (op) {
  case PIP_OP_ADD:
    return !__builtin_add_overflow(a, b, result) || pip_fail_overflow(error);
  case PIP_OP_SUBTRACT:
    return !__builtin_sub_overflow(a, b, result) || pip_fail_overflow(error);
  case PIP_OP_MULTIPLY:
    return !__builtin_mul_overflow(a, b, result) || pip_fail_overflow(error);
  case PIP_OP_DIVIDE_DOWN:
  case PIP_OP_DIVIDE_UP:
  case PIP_OP_DIVIDE_NEAREST:
  case PIP_OP_MODULO:
    return divide(op, a, b, result, error);
  case PIP_OP_MIN:
    *result = MIN(a, b);
    return TRUE;
  case PIP_OP_MAX:
    *result = MAX(a, b);
    return TRUE;
  case PIP_OP_AND:
    *result = a && b;
    return TRUE;
  case PIP_OP_OR:
    *result = a || b;
    return TRUE;
  case PIP_OP_EQUAL:
    *result = a == b;
    return TRUE;
  case PIP_OP_NOT_EQUAL:
    *result = a != b;
    return TRUE;
  case PIP_OP_LESS:
    *result = a < b;
    return TRUE;
  case PIP_OP_LESS_EQUAL:
    *result = a <= b;
    return TRUE;
  case PIP_OP_GREATER:
    *result = a > b;
    return TRUE;
  case PIP_OP_GREATER_EQUAL:
    *result = a >= b;
    return TRUE;
  }
  g_assert_not_reached();
}

static PipMix *mix_for(const PipDist *a, const PipDist *b, PipBudget *budget) {
  PipMix *mix = pip_mix_new_over(a, budget);
  pip_mix_rest_on(mix, b);
  return mix;
}

PipDist *pip_dist_map(const PipDist *self, PipUnaryFunc func, gconstpointer data, PipBudget *budget,
                      GError **error) {
  g_autoptr(PipMix) mix = pip_mix_new_over(self, budget);
  for (gsize i = 0; i < self->length; i++) {
    gint64 result = 0;
    if (!func(self->values[i], data, &result, error) ||
        !pip_mix_add_value(mix, result, self->weights[i], error))
      return NULL;
  }
  return pip_mix_finish(mix, error);
}

static gboolean absolute(gint64 value, gconstpointer data, gint64 *result, GError **error) {
  return pip_op_apply(value < 0 ? PIP_OP_SUBTRACT : PIP_OP_ADD, 0, value, result, error);
}

PipDist *pip_dist_abs(const PipDist *self, PipBudget *budget, GError **error) {
  PipDist *result = pip_dist_map(self, absolute, NULL, budget, error);
  return self->cut
             ? pip_dist_narrow(result, pip_bounds_abs(pip_dist_get_bounds(self)), budget, error)
             : result;
}

PipDist *pip_dist_negate(const PipDist *self, PipBudget *budget, GError **error) {
  if (self->length && pip_dist_min(self) == G_MININT64) {
    pip_fail_overflow(error);
    return NULL;
  }
  g_autoptr(PipDist) negated = pip_dist_alloc(self->length, budget, error);
  if (!negated)
    return NULL;
  for (gsize i = 0; i < self->length; i++) {
    if (!pip_budget_step(budget, i, error))
      return NULL;
    negated->values[i] = -self->values[self->length - 1 - i];
    negated->weights[i] = self->weights[self->length - 1 - i];
  }
  pip_dist_copy_traits(self, negated);
  negated->unlisted = pip_interval_negate(self->unlisted);
  negated->unbounded_below = self->unbounded_above;
  negated->unbounded_above = self->unbounded_below;
  return g_steal_pointer(&negated);
}

static gboolean add_pairs(PipMix *mix, const PipDist *a, const PipDist *b, PipBinaryFunc func,
                          gconstpointer data, GError **error) {
  for (gsize i = 0; i < a->length; i++) {
    for (gsize j = 0; j < b->length; j++) {
      gint64 result = 0;
      if (!func(a->values[i], b->values[j], data, &result, error) ||
          !pip_mix_add_value(mix, result, a->weights[i] * b->weights[j], error))
        return FALSE;
    }
  }
  return TRUE;
}

PipDist *pip_dist_combine(const PipDist *a, const PipDist *b, PipBinaryFunc func,
                          gconstpointer data, PipBudget *budget, GError **error) {
  g_autoptr(PipMix) mix = mix_for(a, b, budget);
  return add_pairs(mix, a, b, func, data, error) ? pip_mix_finish(mix, error) : NULL;
}

static gboolean apply_op(gint64 a, gint64 b, gconstpointer data, gint64 *result, GError **error) {
  return pip_op_apply(*(const PipOp *)data, a, b, result, error);
}

/* Adds the pairs in which `winner` is the larger (direction 1) or the smaller (direction -1), and
 * those in which they tie if asked. Such a pair gives `fixed`, or without one the winning value. */
static gboolean add_wins(PipMix *mix, const PipDist *winner, const PipDist *loser, int direction,
                         gboolean with_ties, const gint64 *fixed, GError **error) {
  PipOp beats = direction > 0 ? PIP_OP_GREATER : PIP_OP_LESS;
  PipAccumulator beaten = {0};
  for (gsize step = 0, n_beaten = 0; step < winner->length; step++) {
    gsize i = direction > 0 ? step : winner->length - 1 - step;
    for (; n_beaten < loser->length; n_beaten++) {
      gsize j = direction > 0 ? n_beaten : loser->length - 1 - n_beaten;
      if (!pip_op_holds(beats, winner->values[i], loser->values[j]) &&
          !(with_ties && winner->values[i] == loser->values[j]))
        break;
      pip_accumulate(&beaten, loser->weights[j]);
    }
    if (n_beaten && !pip_mix_add_value(mix, fixed ? *fixed : winner->values[i],
                                       winner->weights[i] * pip_accumulated(&beaten), error))
      return FALSE;
  }
  return TRUE;
}

static gboolean add_comparisons(PipMix *mix, PipOp op, const PipDist *a, const PipDist *b,
                                GError **error) {
  gint64 if_greater = pip_op_holds(op, 1, 0), if_less = pip_op_holds(op, 0, 1);
  for (gsize i = 0, j = 0; i < a->length; i++) {
    while (j < b->length && b->values[j] < a->values[i])
      j++;
    if (j < b->length && b->values[j] == a->values[i] &&
        !pip_mix_add_value(mix, pip_op_holds(op, 0, 0), a->weights[i] * b->weights[j], error))
      return FALSE;
  }
  return add_wins(mix, a, b, 1, FALSE, &if_greater, error) &&
         add_wins(mix, a, b, -1, FALSE, &if_less, error);
}

/* The operand as the operator needs it: for some, only its truth. */
static PipDist *prepare(PipOp op, const PipDist *self, PipBudget *budget, GError **error) {
  if (op != PIP_OP_AND && op != PIP_OP_OR)
    return pip_dist_ref(self);
  g_autoptr(PipDist) zero = pip_dist_new_constant(0);
  return pip_dist_apply(PIP_OP_NOT_EQUAL, self, zero, budget, error);
}

PipDist *pip_dist_apply(PipOp op, const PipDist *a, const PipDist *b, PipBudget *budget,
                        GError **error) {
  if (op == PIP_OP_ADD || a->length == 0 || b->length == 0)
    return pip_dist_add(a, b, budget, error);
  if (op == PIP_OP_SUBTRACT) {
    g_autoptr(PipDist) negated = pip_dist_negate(b, budget, error);
    return negated ? pip_dist_add(a, negated, budget, error) : NULL;
  }
  /* Products are at least as many as sums would be, give or take signs and zeros. */
  if (op == PIP_OP_MULTIPLY && MIN(a->length, b->length) > 3 &&
      !pip_check_outcomes((double)a->length + (double)b->length - 3, error))
    return NULL;
  g_autoptr(PipDist) left = prepare(op, a, budget, error);
  g_autoptr(PipDist) right = left ? prepare(op, b, budget, error) : NULL;
  if (!right)
    return NULL;

  g_autoptr(PipMix) mix = mix_for(left, right, budget);
  gboolean added = FALSE;
  if (pip_op_is_comparison(op)) {
    added = add_comparisons(mix, op, left, right, error);
  } else if (op == PIP_OP_MIN || op == PIP_OP_MAX) {
    int direction = op == PIP_OP_MAX ? 1 : -1;
    added = add_wins(mix, left, right, direction, TRUE, NULL, error) &&
            add_wins(mix, right, left, direction, FALSE, NULL, error);
  } else {
    added = add_pairs(mix, left, right, apply_op, &op, error);
  }
  return added ? pip_dist_narrow_by_op(pip_mix_finish(mix, error), op, left, right, budget, error)
               : NULL;
}
