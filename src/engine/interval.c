#include "engine/bounds.h"

typedef PipInterval (*Corner)(PipOp op, gint64 a, gint64 b);

static gboolean is_endless(gint64 end) {
  return end == PIP_EVER_SMALLER || end == PIP_EVER_LARGER;
}

static PipInterval endless(gboolean rising) {
  return rising ? PIP_INTERVAL_RISING : PIP_INTERVAL_FALLING;
}

/* A number too large to hold is still a number. */
static PipInterval overflowed(gboolean positive) {
  return pip_interval_of(positive ? G_MAXINT64 : G_MININT64);
}

static PipInterval add_ends(gint64 a, gint64 b) {
  gint64 sum = 0;
  if (is_endless(a) && is_endless(b) && a != b)
    return PIP_INTERVAL_ANY;
  if (is_endless(a) || is_endless(b))
    return endless((is_endless(a) ? a : b) > 0);
  return __builtin_add_overflow(a, b, &sum) ? overflowed(a > 0) : pip_interval_of(sum);
}

PipInterval pip_interval_add(PipInterval a, PipInterval b) {
  if (pip_interval_is_empty(a) || pip_interval_is_empty(b))
    return PIP_INTERVAL_EMPTY;
  return (PipInterval){add_ends(a.low, b.low).low, add_ends(a.high, b.high).high};
}

static PipInterval negate_end(gint64 end) {
  return is_endless(end) ? endless(end < 0) : pip_interval_of(-end);
}

PipInterval pip_interval_negate(PipInterval self) {
  return (PipInterval){negate_end(self.high).low, negate_end(self.low).high};
}

static PipInterval multiply_ends(PipOp op, gint64 a, gint64 b) {
  gint64 product = 0;
  if (a && b && (is_endless(a) || is_endless(b)))
    return endless((a > 0) == (b > 0));
  return __builtin_mul_overflow(a, b, &product) ? overflowed((a > 0) == (b > 0))
                                                : pip_interval_of(product);
}

static PipInterval divide_ends(PipOp op, gint64 a, gint64 b) {
  gint64 quotient = 0;
  if (!is_endless(b) && is_endless(a))
    return endless((a > 0) == (b > 0));
  if (!is_endless(b)) {
    pip_op_apply(op, a, b, &quotient, NULL);
    return pip_interval_of(quotient);
  }
  /* Any small share rounds as a quarter does. */
  pip_op_apply(op, CLAMP(a, -1, 1), CLAMP(b, -4, 4), &quotient, NULL);
  return pip_interval_join(pip_interval_of(quotient),
                           is_endless(a) ? endless((a > 0) == (b > 0)) : PIP_INTERVAL_EMPTY);
}

static PipInterval by_corners(Corner corner, PipOp op, PipInterval a, PipInterval b) {
  if (pip_interval_is_empty(b))
    return PIP_INTERVAL_EMPTY;
  PipInterval range = pip_interval_join(corner(op, a.low, b.low), corner(op, a.high, b.high));
  if (a.low == a.high || b.low == b.high)
    return range;
  return pip_interval_join(range,
                           pip_interval_join(corner(op, a.low, b.high), corner(op, a.high, b.low)));
}

static PipInterval remainder_by_positive(PipInterval a, PipInterval b) {
  if (pip_interval_is_empty(b))
    return PIP_INTERVAL_EMPTY;
  PipInterval any = {0, add_ends(b.high, -1).high};
  if (a.low >= 0)
    any.high = MIN(any.high, a.high);
  PipInterval quotient = by_corners(divide_ends, PIP_OP_DIVIDE_DOWN, a, b);
  if (!pip_interval_is_number(quotient))
    return any;
  return pip_interval_meet(
      any, pip_interval_subtract(a, pip_interval_apply(PIP_OP_MULTIPLY, quotient, b)));
}

static PipInterval divide(PipOp op, PipInterval a, PipInterval b) {
  PipInterval positive = pip_interval_meet(b, (PipInterval){1, PIP_EVER_LARGER});
  PipInterval negative = pip_interval_meet(b, (PipInterval){PIP_EVER_SMALLER, -1});
  if (op != PIP_OP_MODULO)
    return pip_interval_join(by_corners(divide_ends, op, a, positive),
                             by_corners(divide_ends, op, a, negative));
  PipInterval mirrored =
      remainder_by_positive(pip_interval_negate(a), pip_interval_negate(negative));
  return pip_interval_join(remainder_by_positive(a, positive), pip_interval_negate(mirrored));
}

static PipInterval compare(PipOp op, PipInterval a, PipInterval b) {
  PipInterval difference = pip_interval_subtract(a, b), truth = PIP_INTERVAL_EMPTY;
  for (gint64 sign = CLAMP(difference.low, -1, 1); sign <= CLAMP(difference.high, -1, 1); sign++)
    truth = pip_interval_join(truth, pip_interval_of(pip_op_holds(op, sign, 0)));
  return truth;
}

PipInterval pip_interval_apply(PipOp op, PipInterval a, PipInterval b) {
  if (pip_interval_is_empty(a) || pip_interval_is_empty(b))
    return PIP_INTERVAL_EMPTY;
  switch (op) {
  case PIP_OP_ADD:
    return pip_interval_add(a, b);
  case PIP_OP_SUBTRACT:
    return pip_interval_subtract(a, b);
  case PIP_OP_MULTIPLY:
    return by_corners(multiply_ends, op, a, b);
  case PIP_OP_DIVIDE_DOWN:
  case PIP_OP_DIVIDE_UP:
  case PIP_OP_DIVIDE_NEAREST:
  case PIP_OP_MODULO:
    return divide(op, a, b);
  case PIP_OP_MIN:
    return (PipInterval){MIN(a.low, b.low), MIN(a.high, b.high)};
  case PIP_OP_MAX:
    return (PipInterval){MAX(a.low, b.low), MAX(a.high, b.high)};
  case PIP_OP_AND:
  case PIP_OP_OR:
    return pip_interval_apply(op == PIP_OP_AND ? PIP_OP_MIN : PIP_OP_MAX,
                              compare(PIP_OP_NOT_EQUAL, a, pip_interval_of(0)),
                              compare(PIP_OP_NOT_EQUAL, b, pip_interval_of(0)));
  case PIP_OP_EQUAL:
  case PIP_OP_NOT_EQUAL:
  case PIP_OP_LESS:
  case PIP_OP_LESS_EQUAL:
  case PIP_OP_GREATER:
  case PIP_OP_GREATER_EQUAL:
    return compare(op, a, b);
  }
  g_assert_not_reached();
}

PipInterval pip_interval_passing(PipOp op, PipInterval right) {
  PipInterval differences = {pip_op_holds(op, -1, 0) ? PIP_EVER_SMALLER : !pip_op_holds(op, 0, 0),
                             pip_op_holds(op, 1, 0) ? PIP_EVER_LARGER : -!pip_op_holds(op, 0, 0)};
  return pip_interval_add(right, differences);
}
