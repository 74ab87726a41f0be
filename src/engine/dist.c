#include "engine/dist-private.h"

#include <glib/gi18n.h>

#include "engine/mix.h"

/* Conditioning divides by a chance, and with it the uncertainty of the far tails. */
#define GIVEN_MARGIN 1e10

static PipDist *lay_out(gpointer block, gsize length) {
  PipDist *self = block;
  *self = (PipDist){.length = length, .values = (gint64 *)(self + 1), .exact = TRUE};
  self->weights = (double *)(self->values + length);
  self->unlisted = PIP_INTERVAL_ANY;
  g_atomic_ref_count_init(&self->references);
  return self;
}

static gsize bytes_for(gsize length) {
  return sizeof(PipDist) + length * (sizeof(gint64) + sizeof(double));
}

gboolean pip_check_outcomes(double count, GError **error) {
  if (count <= PIP_MAX_OUTCOMES)
    return TRUE;
  return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                       _("This has more possible results than the limit of %d million"),
                       PIP_MAX_OUTCOMES / 1000000);
}

PipDist *pip_dist_alloc(gsize length, PipBudget *budget, GError **error) {
  if (!pip_check_outcomes(length, error))
    return NULL;
  gpointer block = pip_budget_resize(budget, NULL, 1, bytes_for(length), error);
  if (!block)
    return NULL;
  PipDist *self = lay_out(block, length);
  self->budgeted = TRUE;
  return self;
}

static void reduce_to_lowest_terms(PipDist *self) {
  guint64 divisor = (guint64)self->total;
  for (gsize i = 0; i < self->length && divisor > 1; i++)
    divisor = pip_gcd(divisor, (guint64)self->weights[i]);
  if (divisor <= 1)
    return;
  for (gsize i = 0; i < self->length; i++)
    self->weights[i] /= (double)divisor;
  self->total /= (double)divisor;
}

void pip_weights_normalize(double *weights, gsize length, double total) {
  /* Dividing by a small total must not make a likely outcome of one that underflowed. */
  double unknown = total < 1e-3 ? PIP_FAINT : 0;
  double least = MAX(MAX(unknown, PIP_TINY * total), PIP_TINY);
  for (gsize i = 0; i < length; i++)
    weights[i] = weights[i] <= least ? PIP_TINY : weights[i] / total;
}

gboolean pip_check_condition_chance(double chance, gboolean cut, double magnification,
                                    GError **error) {
  return chance >= (cut ? PIP_CUT_FAINT * MAX(magnification, 1) : PIP_FAINT) * GIVEN_MARGIN ||
         pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("Such a result is too unlikely to say what it would be"));
}

void pip_dist_settle(PipDist *self) {
  PipInterval *rest = &self->unlisted;
  if (self->cut) {
    gsize i = pip_dist_search(self, rest->low);
    while (i < self->length && self->values[i++] == rest->low && rest->low < PIP_EVER_LARGER)
      rest->low++;
    i = pip_dist_search(self, rest->high);
    while (i < self->length && self->values[i--] == rest->high && rest->high > PIP_EVER_SMALLER)
      rest->high--;
    *rest = pip_interval_is_empty(*rest) ? PIP_INTERVAL_EMPTY : *rest;
  }
  if (self->length == 1 && pip_interval_is_empty(pip_dist_get_unlisted(self))) {
    self->weights[0] = self->total = 1;
    self->exact = TRUE;
    self->cut = FALSE;
  }
}

PipDist *pip_dist_seal(PipDist *self, gboolean exact) {
  PipAccumulator total = {0};
  for (gsize i = 0; i < self->length; i++)
    pip_accumulate(&total, self->weights[i]);
  self->total = pip_accumulated(&total);
  self->exact = exact && !self->cut && self->total < PIP_EXACT_LIMIT;
  if (self->exact) {
    reduce_to_lowest_terms(self);
  } else if (self->length) {
    pip_weights_normalize(self->weights, self->length, self->total);
    self->total = 1;
  }
  pip_dist_settle(self);
  return self;
}

PipDist *pip_dist_new_empty(void) {
  return lay_out(g_malloc(bytes_for(0)), 0);
}

PipDist *pip_dist_new_constant(gint64 value) {
  PipDist *self = lay_out(g_malloc(bytes_for(1)), 1);
  self->values[0] = value;
  self->weights[0] = self->total = 1;
  return self;
}

PipDist *pip_dist_new_range(gint64 first, gint64 last, PipBudget *budget, GError **error) {
  g_assert(first <= last);
  gsize length = MIN(pip_distance(first, last), PIP_MAX_OUTCOMES) + 1;
  g_autoptr(PipDist) self = pip_dist_alloc(length, budget, error);
  if (!self)
    return NULL;
  for (gsize i = 0; i < length; i++) {
    if (!pip_budget_step(budget, i, error))
      return NULL;
    self->values[i] = first + (gint64)i;
    self->weights[i] = 1;
  }
  self->total = length;
  return g_steal_pointer(&self);
}

PipDist *pip_dist_new_faces(const gint64 *faces, gsize n_faces, PipBudget *budget, GError **error) {
  g_autoptr(PipMix) mix = pip_mix_new(TRUE, budget);
  for (gsize i = 0; i < n_faces; i++)
    if (!pip_mix_add_value(mix, faces[i], 1, error))
      return NULL;
  return pip_mix_finish(mix, error);
}

PipDist *pip_dist_ref(const PipDist *self) {
  PipDist *shared = (PipDist *)self;
  g_atomic_ref_count_inc(&shared->references);
  return shared;
}

void pip_dist_unref(PipDist *self) {
  if (!g_atomic_ref_count_dec(&self->references))
    return;
  if (self->budgeted)
    pip_budget_free(self);
  else
    g_free(self);
}

/* The faint limit leaves room for a thousand endless parts, and a rare condition for ten. */
double pip_dist_get_doubt(const PipDist *self) {
  return self->cut ? MAX(PIP_CUT_FAINT, 10 * PIP_CUT_RESIDUE * self->magnification) : 0;
}

PipDist *pip_dist_magnify(const PipDist *self, double magnification, PipBudget *budget,
                          GError **error) {
  PipDist *copy = pip_dist_alloc(self->length, budget, error);
  if (!copy)
    return NULL;
  memcpy(copy->values, self->values, self->length * sizeof *self->values);
  memcpy(copy->weights, self->weights, self->length * sizeof *self->weights);
  pip_dist_copy_traits(self, copy);
  copy->unlisted = self->unlisted;
  copy->unbounded_below = self->unbounded_below;
  copy->unbounded_above = self->unbounded_above;
  copy->magnification = MAX(self->magnification, magnification);
  return copy;
}

gboolean pip_dist_is_faint(const PipDist *self, gsize index) {
  return self->weights[index] < pip_dist_faint_limit(self);
}

gsize pip_dist_search(const PipDist *self, gint64 value) {
  gsize low = 0, high = self->length;
  while (low < high) {
    gsize middle = low + (high - low) / 2;
    if (self->values[middle] < value)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

gboolean pip_dist_equal(const PipDist *a, const PipDist *b) {
  if (a == b)
    return TRUE;
  if (a->length != b->length || a->exact != b->exact || a->cut != b->cut ||
      !pip_interval_equal(pip_dist_get_unlisted(a), pip_dist_get_unlisted(b)) ||
      a->unbounded_below != b->unbounded_below || a->unbounded_above != b->unbounded_above)
    return FALSE;
  for (gsize i = 0; i < a->length; i++)
    if (a->values[i] != b->values[i] || a->weights[i] != b->weights[i])
      return FALSE;
  return TRUE;
}

PipDist *pip_dist_given(const PipDist *self, gint64 first, gint64 last, PipBudget *budget,
                        GError **error) {
  gsize start = pip_dist_search(self, first);
  gsize end = last == G_MAXINT64 ? self->length : pip_dist_search(self, last + 1);
  PipInterval unlisted = pip_interval_meet(pip_dist_get_unlisted(self), (PipInterval){first, last});
  if (start == 0 && end == self->length &&
      pip_interval_equal(unlisted, pip_dist_get_unlisted(self)))
    return pip_dist_ref(self);
  if (first > last || (start >= end && pip_interval_is_empty(unlisted)))
    return pip_dist_new_empty();

  g_autoptr(PipDist) part = pip_dist_alloc(end - start, budget, error);
  if (!part)
    return NULL;
  double chance = 0;
  for (gsize i = start; i < end; i++) {
    part->values[i - start] = self->values[i];
    part->weights[i - start] = self->weights[i];
    chance += pip_dist_probability(self, i);
  }
  part->cut = self->cut;
  part->unlisted = unlisted;
  part->unbounded_below = self->unbounded_below && first == G_MININT64;
  part->unbounded_above = self->unbounded_above && last == G_MAXINT64;
  if (!pip_check_condition_chance(chance, self->cut, self->magnification, error))
    return NULL;
  part->magnification = MAX(self->magnification, 1) / chance;
  return pip_dist_seal(g_steal_pointer(&part), self->exact);
}
