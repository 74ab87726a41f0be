#include "engine/bounds.h"

#include "engine/dist-private.h"

void pip_bounds_witness(PipBounds *self, PipInterval witness) {
  if (pip_interval_is_empty(witness))
    return;
  const PipInterval lowest = self->lowest, highest = self->highest;
  if (witness.high < lowest.high || (witness.high == lowest.high && witness.low > lowest.low))
    self->lowest = witness;
  if (witness.low > highest.low || (witness.low == highest.low && witness.high < highest.high))
    self->highest = witness;
}

static PipBounds without_witnesses(PipInterval all, PipInterval unlisted) {
  return (PipBounds){all, unlisted, all, all};
}

/* Each pair of witnesses can come up together, because the rolls are independent. */
static void witness_pairs(PipBounds *self, PipOp op, const PipBounds *a, const PipBounds *b) {
  int n_left = 2 - pip_interval_equal(a->lowest, a->highest);
  int n_right = 2 - pip_interval_equal(b->lowest, b->highest);
  for (int i = 0; i < n_left; i++) {
    for (int j = 0; j < n_right; j++) {
      PipInterval right = j ? b->highest : b->lowest;
      if (!pip_op_divides(op) || !pip_interval_has(right, 0))
        pip_bounds_witness(self, pip_interval_apply(op, i ? a->highest : a->lowest, right));
    }
  }
}

PipBounds pip_bounds_apply(PipOp op, PipBounds a, PipBounds b) {
  PipBounds result =
      without_witnesses(pip_interval_apply(op, a.all, b.all),
                        pip_interval_join(pip_interval_apply(op, a.unlisted, b.all),
                                          pip_interval_apply(op, a.all, b.unlisted)));
  if (!pip_interval_equal(a.lowest, a.all) || !pip_interval_equal(a.highest, a.all) ||
      !pip_interval_equal(b.lowest, b.all) || !pip_interval_equal(b.highest, b.all))
    witness_pairs(&result, op, &a, &b);
  return result;
}

static PipInterval magnitudes(PipInterval range) {
  return pip_interval_meet(pip_interval_apply(PIP_OP_MAX, range, pip_interval_negate(range)),
                           PIP_INTERVAL_COUNTS);
}

PipBounds pip_bounds_abs(PipBounds self) {
  PipBounds result = without_witnesses(magnitudes(self.all), magnitudes(self.unlisted));
  pip_bounds_witness(&result, magnitudes(self.lowest));
  pip_bounds_witness(&result, magnitudes(self.highest));
  return result;
}

PipBounds pip_bounds_repeat(PipBounds once, PipBounds count) {
  count = pip_bounds_apply(PIP_OP_MAX, count, pip_bounds_of(pip_interval_of(0)));
  if (count.all.high == 0)
    return count;
  /* One roll past its cut is enough to leave the total unlisted. */
  PipInterval others =
      pip_interval_meet(pip_interval_add(count.all, pip_interval_of(-1)), PIP_INTERVAL_COUNTS);
  PipInterval by_one =
      pip_interval_add(once.unlisted, pip_interval_apply(PIP_OP_MULTIPLY, others, once.all));
  once.unlisted = PIP_INTERVAL_EMPTY;
  PipBounds total = pip_bounds_apply(PIP_OP_MULTIPLY, once, count);
  total.unlisted = pip_interval_join(total.unlisted, by_one);
  return total;
}

static PipInterval rounds_for(PipInterval hit_points, PipInterval damage) {
  PipInterval hurting = pip_interval_meet(damage, (PipInterval){1, PIP_EVER_LARGER});
  return pip_interval_join(pip_interval_apply(PIP_OP_DIVIDE_UP, hit_points, hurting),
                           damage.low <= 0 ? PIP_INTERVAL_RISING : PIP_INTERVAL_EMPTY);
}

PipBounds pip_bounds_rounds_to_kill(PipInterval hit_points, PipBounds damage) {
  PipInterval all = rounds_for(hit_points, damage.all);
  gboolean cut = damage.all.low <= 0 || !pip_interval_is_empty(damage.unlisted);
  PipBounds rounds = without_witnesses(all, cut ? all : PIP_INTERVAL_EMPTY);
  pip_bounds_witness(&rounds, rounds_for(hit_points, damage.lowest));
  pip_bounds_witness(&rounds, rounds_for(hit_points, damage.highest));
  return rounds;
}

PipBounds pip_dist_get_bounds(const PipDist *self) {
  PipInterval unlisted = pip_dist_get_unlisted(self);
  gint64 min = pip_dist_min(self), max = pip_dist_max(self);
  return (PipBounds){pip_interval_join(pip_interval_between(min, max), unlisted), unlisted,
                     self->unbounded_below ? PIP_INTERVAL_FALLING : pip_interval_of(min),
                     self->unbounded_above ? PIP_INTERVAL_RISING : pip_interval_of(max)};
}

/* A copy that lists the witnesses beyond its ends, as too unlikely for a double. */
static PipDist *copy_with_witnesses(const PipDist *self, gboolean below, gboolean above,
                                    const PipBounds *bounds, PipBudget *budget, GError **error) {
  PipDist *copy = pip_dist_alloc(self->length + below + above, budget, error);
  if (!copy)
    return NULL;
  gsize last = copy->length - 1;
  copy->values[0] = bounds->lowest.low;
  copy->values[last] = above ? bounds->highest.low : copy->values[0];
  copy->weights[0] = copy->weights[last] = PIP_TINY;
  memcpy(copy->values + below, self->values, self->length * sizeof *self->values);
  memcpy(copy->weights + below, self->weights, self->length * sizeof *self->weights);
  pip_dist_copy_traits(self, copy);
  copy->unlisted = self->unlisted;
  copy->unbounded_below = self->unbounded_below;
  copy->unbounded_above = self->unbounded_above;
  return copy;
}

PipDist *pip_dist_narrow(PipDist *taken, PipBounds bounds, PipBudget *budget, GError **error) {
  if (!taken || pip_interval_is_empty(pip_dist_get_unlisted(taken)))
    return taken;
  g_autoptr(PipDist) self = taken;
  gboolean below = pip_interval_is_number(bounds.lowest) && bounds.lowest.low < pip_dist_min(self);
  gboolean above =
      pip_interval_is_number(bounds.highest) && bounds.highest.low > pip_dist_max(self);
  if ((below || above || !g_atomic_ref_count_compare(&self->references, 1)) &&
      !pip_dist_replace(&self, copy_with_witnesses(self, below, above, &bounds, budget, error)))
    return NULL;
  self->unlisted =
      pip_interval_meet(self->unlisted, pip_interval_meet(bounds.unlisted, bounds.all));
  self->unbounded_below |= pip_interval_equal(bounds.lowest, PIP_INTERVAL_FALLING);
  self->unbounded_above |= pip_interval_equal(bounds.highest, PIP_INTERVAL_RISING);
  pip_dist_settle(self);
  return g_steal_pointer(&self);
}

PipDist *pip_dist_narrow_by_op(PipDist *taken, PipOp op, const PipDist *a, const PipDist *b,
                               PipBudget *budget, GError **error) {
  if (!a->cut && !b->cut)
    return taken;
  PipBounds bounds = pip_bounds_apply(op, pip_dist_get_bounds(a), pip_dist_get_bounds(b));
  return pip_dist_narrow(taken, bounds, budget, error);
}
