#include "engine/joint.h"

#include "engine/bounds.h"
#include "engine/dist-private.h"
#include "engine/mix.h"
#include "engine/rows.h"
#include "engine/sum.h"

static gsize bytes_for(gsize n_columns, gsize length) {
  return sizeof(PipJoint) + n_columns * sizeof(PipBounds) +
         length * (n_columns * sizeof(gint64) + sizeof(double));
}

static PipJoint *lay_out(PipJoint *self, gsize n_columns) {
  self->n_columns = n_columns;
  self->values = (gint64 *)(self + 1);
  self->weights = (double *)(self->values + n_columns * self->length);
  self->bounds = (PipBounds *)(self->weights + self->length);
  for (gsize i = 0; i < n_columns; i++)
    self->bounds[i] = PIP_BOUNDS_UNKNOWN;
  return self;
}

PipJoint *pip_joint_alloc(gsize n_columns, gsize length, PipBudget *budget, GError **error) {
  PipJoint *self = pip_budget_resize(budget, NULL, 1, bytes_for(n_columns, length), error);
  if (!self)
    return NULL;
  *self = (PipJoint){.length = length};
  g_atomic_ref_count_init(&self->references);
  return lay_out(self, n_columns);
}

PipJoint *pip_joint_prepend(PipJoint *taken, const gint64 *numbers, gsize n_numbers,
                            PipBudget *budget, GError **error) {
  gsize old_width = taken->n_columns, width = old_width + n_numbers, length = taken->length;
  PipJoint *self = pip_budget_resize(budget, taken, 1, bytes_for(width, length), error);
  if (!self) {
    pip_joint_unref(taken);
    return NULL;
  }
  gint64 *values = (gint64 *)(self + 1);
  memmove(values + width * length, values + old_width * length, length * sizeof(double));
  for (gsize i = length; i-- > 0;) {
    for (gsize column = width; column-- > 0;)
      values[i * width + column] =
          column < n_numbers ? numbers[column] : values[i * old_width + column - n_numbers];
  }
  return lay_out(self, width);
}

PipJoint *pip_joint_ref(const PipJoint *self) {
  PipJoint *shared = (PipJoint *)self;
  g_atomic_ref_count_inc(&shared->references);
  return shared;
}

void pip_joint_unref(PipJoint *self) {
  if (g_atomic_ref_count_dec(&self->references))
    pip_budget_free(self);
}

gsize pip_joint_count_bytes(const PipJoint *self) {
  return bytes_for(self->n_columns, self->length);
}

PipJoint *pip_joint_new_from_dist(const PipDist *dist, PipBudget *budget, GError **error) {
  PipJoint *self = pip_joint_alloc(1, dist->length, budget, error);
  if (!self)
    return NULL;
  memcpy(self->values, dist->values, dist->length * sizeof *dist->values);
  memcpy(self->weights, dist->weights, dist->length * sizeof *dist->weights);
  self->total = dist->total;
  self->exact = dist->exact;
  self->cut = dist->cut;
  self->magnification = dist->magnification;
  if (dist->cut)
    self->bounds[0] = pip_dist_get_bounds(dist);
  return self;
}

PipJoint *pip_joint_new_constant(const gint64 *row, gsize n_columns, PipBudget *budget,
                                 GError **error) {
  PipJoint *self = pip_joint_alloc(n_columns, 1, budget, error);
  if (!self)
    return NULL;
  for (gsize i = 0; i < n_columns; i++)
    self->values[i] = row[i];
  self->weights[0] = self->total = 1;
  self->exact = TRUE;
  return self;
}

/* Whole weights over the denominator of their sum, in lowest terms. FALSE where there are none. */
static gboolean weigh_exactly(PipJoint *self, const PipRows *rows) {
  guint64 common = 1, divisor = 0;
  for (gsize i = 0; i < rows->length; i++) {
    PipWeight weight = pip_rows_get_weight(rows, i);
    if (!weight.of)
      return FALSE;
    guint64 of = (guint64)weight.of;
    if (of == common || common % of == 0)
      continue;
    guint64 factor = of / pip_gcd(of, common);
    if ((double)common * (double)factor >= PIP_EXACT_LIMIT) {
      of /= pip_gcd(of, (guint64)weight.count);
      factor = of / pip_gcd(of, common);
    }
    if ((double)common * (double)factor >= PIP_EXACT_LIMIT)
      return FALSE;
    common *= factor;
  }
  self->total = 0;
  for (gsize i = 0; i < rows->length; i++) {
    PipWeight weight = pip_rows_get_weight(rows, i);
    if (weight.of != (double)common)
      weight = pip_weight_times_reduced(weight, (PipWeight){(double)common, 1});
    self->total += self->weights[i] = weight.count;
    if (!weight.of || self->total >= PIP_EXACT_LIMIT)
      return FALSE;
    divisor = divisor == 1 ? 1 : pip_gcd((guint64)weight.count, divisor);
  }
  for (gsize i = 0; divisor > 1 && i < rows->length; i++)
    self->weights[i] /= (double)divisor;
  self->total /= (double)MAX(divisor, 1);
  return TRUE;
}

static void weigh_as_probabilities(PipJoint *self, const PipRows *rows) {
  PipAccumulator sum = {0};
  for (gsize i = 0; i < rows->length; i++) {
    self->weights[i] = pip_weight_value(pip_rows_get_weight(rows, i));
    pip_accumulate(&sum, self->weights[i]);
  }
  pip_weights_normalize(self->weights, self->length, pip_accumulated(&sum));
  self->total = 1;
}

PipJoint *pip_joint_new_from_rows(const PipRows *rows, gboolean cut, PipBudget *budget,
                                  GError **error) {
  if (rows->length == 1 && !cut)
    return pip_joint_new_constant(pip_rows_get(rows, 0), rows->width, budget, error);
  g_autoptr(PipJoint) self = pip_joint_alloc(rows->width, rows->length, budget, error);
  if (!self)
    return NULL;
  for (gsize i = 0; i < rows->length; i++) {
    if (!pip_budget_step(budget, i, error))
      return NULL;
    for (gsize column = 0; column < rows->width; column++)
      self->values[i * rows->width + column] = pip_rows_get(rows, i)[column];
  }
  self->cut = cut;
  self->exact = !cut && weigh_exactly(self, rows);
  if (!self->exact)
    weigh_as_probabilities(self, rows);
  return g_steal_pointer(&self);
}

static PipWeight weight_at(const PipJoint *self, gsize index) {
  return pip_weight_new(self->weights[index], self->total, self->exact);
}

PipDist *pip_joint_marginal(const PipJoint *self, gsize column, PipBudget *budget, GError **error) {
  g_autoptr(PipMix) mix = pip_mix_new(self->exact, budget);
  if (self->cut)
    pip_mix_mark_cut(mix, PIP_INTERVAL_ANY);
  for (gsize i = 0; i < self->length; i++)
    if (!pip_mix_add_value(mix, pip_joint_row(self, i)[column], self->weights[i], error))
      return NULL;
  PipDist *dist = pip_mix_finish(mix, error);
  if (dist && self->cut)
    dist->magnification = self->magnification;
  return pip_dist_narrow(dist, self->cut ? self->bounds[column] : PIP_BOUNDS_UNKNOWN, budget,
                         error);
}

PipJoint *pip_joint_map(const PipJoint *self, gsize n_columns, PipRowFunc func, gpointer data,
                        PipBudget *budget, GError **error) {
  g_auto(PipRows) rows = PIP_WEIGHED_ROWS(n_columns);
  g_autofree gint64 *row = g_new0(gint64, n_columns + 1);
  for (gsize i = 0; i < self->length; i++)
    if (!pip_budget_step(budget, i, error) || !func(pip_joint_row(self, i), data, row, error) ||
        !pip_rows_add(&rows, row, weight_at(self, i), budget, error))
      return NULL;
  PipJoint *mapped = pip_joint_new_from_rows(&rows, self->cut, budget, error);
  if (mapped)
    mapped->magnification = self->magnification;
  return mapped;
}

PipJoint *pip_joint_given(const PipJoint *self, PipRowFunc condition, gpointer data,
                          PipBudget *budget, GError **error) {
  g_auto(PipRows) rows = PIP_WEIGHED_ROWS(self->n_columns);
  double chance = 0;
  for (gsize i = 0; i < self->length; i++) {
    gint64 holds = 0;
    const gint64 *row = pip_joint_row(self, i);
    if (!pip_budget_step(budget, i, error) || !condition(row, data, &holds, error) ||
        (holds && !pip_rows_add(&rows, row, weight_at(self, i), budget, error)))
      return NULL;
    chance += holds ? self->weights[i] / self->total : 0;
  }
  if ((rows.length || self->cut) &&
      !pip_check_condition_chance(chance, self->cut, self->magnification, error))
    return NULL;
  PipJoint *part = pip_joint_new_from_rows(&rows, self->cut, budget, error);
  if (part && self->cut)
    part->magnification = MAX(self->magnification, 1) / chance;
  /* The witnesses may be rows that fail the condition. */
  for (gsize c = 0; part && c < self->n_columns; c++)
    part->bounds[c].unlisted = self->bounds[c].unlisted;
  return part;
}

static PipJoint *take_dist(PipDist *taken, PipBudget *budget, GError **error) {
  g_autoptr(PipDist) dist = taken;
  return dist ? pip_joint_new_from_dist(dist, budget, error) : NULL;
}

/* Convolution is far quicker than going pair by pair. */
static PipJoint *add_single_columns(const PipJoint *a, const PipJoint *b, PipBudget *budget,
                                    GError **error) {
  g_autoptr(PipDist) left = pip_joint_marginal(a, 0, budget, error);
  g_autoptr(PipDist) right = left ? pip_joint_marginal(b, 0, budget, error) : NULL;
  return right ? take_dist(pip_dist_add(left, right, budget, error), budget, error) : NULL;
}

PipJoint *pip_joint_add(const PipJoint *a, const PipJoint *b, PipBudget *budget, GError **error) {
  g_assert(a->n_columns == b->n_columns);
  if (a->n_columns == 1)
    return add_single_columns(a, b, budget, error);
  g_auto(PipRows) rows = PIP_WEIGHED_ROWS(a->n_columns);
  g_autofree gint64 *sum = g_new0(gint64, a->n_columns + 1);
  gboolean exact = a->exact && b->exact && a->total * b->total < PIP_EXACT_LIMIT;
  for (gsize i = 0; i < a->length; i++) {
    PipWeight share = pip_weight_new(a->weights[i], a->total * b->total, exact);
    for (gsize j = 0; j < b->length; j++) {
      gboolean overflows = FALSE;
      for (gsize c = 0; c < a->n_columns; c++)
        overflows |=
            __builtin_add_overflow(pip_joint_row(a, i)[c], pip_joint_row(b, j)[c], &sum[c]);
      if ((overflows && !pip_fail_overflow(error)) || !pip_budget_step(budget, j, error) ||
          !pip_rows_add(&rows, sum, pip_weight_of_shares(share, b->weights[j]), budget, error))
        return NULL;
    }
    if (!pip_budget_spend(budget, 20 * b->length, error))
      return NULL;
  }
  PipJoint *total = pip_joint_new_from_rows(&rows, a->cut || b->cut, budget, error);
  for (gsize c = 0; total && total->cut && total->length && c < a->n_columns; c++)
    pip_joint_narrow(
        total, c,
        pip_bounds_apply(PIP_OP_ADD, pip_joint_get_bounds(a, c), pip_joint_get_bounds(b, c)));
  return total;
}

PipJoint *pip_joint_repeat(const PipJoint *self, gint64 count, PipBudget *budget, GError **error) {
  if (self->n_columns == 1) {
    g_autoptr(PipDist) once = pip_joint_marginal(self, 0, budget, error);
    return once ? take_dist(pip_dist_repeat(once, count, budget, error), budget, error) : NULL;
  }
  if (!pip_check_dice_count(count, error))
    return NULL;
  g_autofree gint64 *zeros = g_new0(gint64, self->n_columns + 1);
  PipJoint *total = pip_joint_new_constant(zeros, self->n_columns, budget, error);
  /* One at a time: with several columns, squaring pairs far more rows than it saves. */
  for (gint64 i = 0; total && i < count; i++) {
    g_autoptr(PipJoint) before = total;
    total = pip_joint_add(before, self, budget, error);
  }
  return total;
}
