#pragma once

#include "engine/arithmetic.h"

/* Operations on ranges (interval.c). The result holds whatever numbers from the operands can give,
 * leaving out a division by 0. An empty operand gives an empty result. */

PipInterval pip_interval_apply(PipOp op, PipInterval a, PipInterval b);
PipInterval pip_interval_add(PipInterval a, PipInterval b);
PipInterval pip_interval_negate(PipInterval self);
/* The numbers that can stand on the left of a comparison which holds. */
PipInterval pip_interval_passing(PipOp op, PipInterval right);

static inline PipInterval pip_interval_subtract(PipInterval a, PipInterval b) {
  return pip_interval_add(a, pip_interval_negate(b));
}

/* The same for the bounds of independent rolls (bounds.c). */

/* A number of which only the range is known. */
static inline PipBounds pip_bounds_of(PipInterval range) {
  return (PipBounds){range, PIP_INTERVAL_EMPTY, range, range};
}

/* Keeps a witness if it shows more than those so far. */
void pip_bounds_witness(PipBounds *self, PipInterval witness);
PipBounds pip_bounds_apply(PipOp op, PipBounds a, PipBounds b);
PipBounds pip_bounds_abs(PipBounds self);
/* The total of so many rolls. */
PipBounds pip_bounds_repeat(PipBounds once, PipBounds count);
/* The round in which a foe falls, given that it can. */
PipBounds pip_bounds_rounds_to_kill(PipInterval hit_points, PipBounds damage);

/* Of a distribution that is not empty. */
PipBounds pip_dist_get_bounds(const PipDist *self);
/* Takes a distribution, or NULL, and gives it what was proved about the same roll. */
PipDist *pip_dist_narrow(PipDist *taken, PipBounds bounds, PipBudget *budget, GError **error);
/* The same for the result of an operator on these rolls. */
PipDist *pip_dist_narrow_by_op(PipDist *taken, PipOp op, const PipDist *a, const PipDist *b,
                               PipBudget *budget, GError **error);
