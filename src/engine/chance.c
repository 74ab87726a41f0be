#include "engine/chance.h"

#include <math.h>

#include "engine/dist-private.h"

struct _PipCumulative {
  PipDist *dist;
  double *before; /* before[i] is the weight of the outcomes under index i */
  double *from;   /* from[i] is that of index i and up, summed from the top for accuracy */
};

/* The chance of first…last, whose listed outcomes are at start…end - 1. */
static PipChance chance_of(const PipDist *dist, gint64 first, gint64 last, gsize start, gsize end,
                           double inside, double outside) {
  if (dist->length == 0 || first > last)
    return (PipChance){.complement = 1, .denominator = 1};
  PipInterval unlisted = pip_dist_get_unlisted(dist);
  PipInterval unlisted_inside = pip_interval_meet(unlisted, (PipInterval){first, last});
  PipChance chance = {
      .value = MIN(inside / dist->total, 1),
      .complement = MIN(outside / dist->total, 1),
      .possible = start < end || !pip_interval_is_empty(unlisted_inside),
      .certain = start == 0 && end == dist->length && pip_interval_equal(unlisted_inside, unlisted),
      .ways = dist->exact ? (guint64)dist->total : 0,
  };
  if (chance.certain || !chance.possible) {
    chance.value = chance.numerator = chance.certain;
    chance.complement = !chance.certain;
    chance.denominator = 1;
    return chance;
  }
  chance.faint = MIN(chance.value, chance.complement) < pip_dist_faint_limit(dist);
  chance.doubt = pip_dist_get_doubt(dist);
  /* Such a weight only stands for "possible". */
  if (chance.value < PIP_FAINT)
    chance.value = 0;
  if (chance.complement < PIP_FAINT)
    chance.complement = 0;
  return chance;
}

static PipChance with_fraction(PipChance chance, const PipDist *dist, double weight) {
  if (dist->exact && chance.denominator == 0) {
    guint64 common = pip_gcd((guint64)dist->total, (guint64)weight);
    chance.numerator = (guint64)weight / common;
    chance.denominator = (guint64)dist->total / common;
  }
  return chance;
}

PipChance pip_dist_chance(const PipDist *self, gint64 first, gint64 last) {
  gsize start = pip_dist_search(self, first);
  gsize end = last == G_MAXINT64 ? self->length : pip_dist_search(self, last + 1);
  PipAccumulator inside = {0}, outside = {0};
  for (gsize i = 0; i < self->length; i++)
    pip_accumulate(i >= start && i < end ? &inside : &outside, self->weights[i]);
  double weight = pip_accumulated(&inside);
  return with_fraction(chance_of(self, first, last, start, end, weight, pip_accumulated(&outside)),
                       self, weight);
}

PipCumulative *pip_cumulative_new(const PipDist *dist, PipBudget *budget, GError **error) {
  gsize length = dist->length;
  pip_autofree double *sums = pip_budget_alloc(budget, 2 * (length + 1), sizeof *sums, error);
  if (!sums)
    return NULL;
  PipAccumulator rising = {0}, falling = {0};
  for (gsize i = 0; i < length; i++) {
    if (!pip_budget_step(budget, i, error))
      return NULL;
    pip_accumulate(&rising, dist->weights[i]);
    pip_accumulate(&falling, dist->weights[length - 1 - i]);
    sums[i + 1] = pip_accumulated(&rising);
    sums[2 * length - i] = pip_accumulated(&falling);
  }
  PipCumulative *self = g_new(PipCumulative, 1);
  self->dist = pip_dist_ref(dist);
  self->from = sums + length + 1;
  self->before = g_steal_pointer(&sums);
  return self;
}

void pip_cumulative_free(PipCumulative *self) {
  pip_dist_unref(self->dist);
  pip_budget_free(self->before);
  g_free(self);
}

/* The outcome is at the index if end is index + 1, and is not listed if end is the index. */
static PipTableRow decimals_of(const PipCumulative *self, gint64 outcome, gsize index, gsize end) {
  const PipDist *dist = self->dist;
  return (PipTableRow){
      outcome,
      chance_of(dist, outcome, outcome, index, end, end > index ? dist->weights[index] : 0,
                self->before[index] + self->from[end]),
      chance_of(dist, outcome, G_MAXINT64, index, dist->length, self->from[index],
                self->before[index]),
      chance_of(dist, G_MININT64, outcome, 0, end, self->before[end], self->from[end]),
  };
}

static PipTableRow row_of(const PipCumulative *self, gint64 outcome, gsize index, gsize end) {
  const PipDist *dist = self->dist;
  PipTableRow row = decimals_of(self, outcome, index, end);
  row.exactly = with_fraction(row.exactly, dist, end > index ? dist->weights[index] : 0);
  row.at_least = with_fraction(row.at_least, dist, self->from[index]);
  row.at_most = with_fraction(row.at_most, dist, self->before[end]);
  return row;
}

PipTableRow pip_cumulative_row(const PipCumulative *self, gint64 outcome) {
  gsize index = pip_dist_search(self->dist, outcome);
  gboolean listed = index < self->dist->length && self->dist->values[index] == outcome;
  return row_of(self, outcome, index, index + listed);
}

PipTableRow pip_cumulative_row_at(const PipCumulative *self, gsize index) {
  return row_of(self, self->dist->values[index], index, index + 1);
}

PipTableRow pip_cumulative_decimals_at(const PipCumulative *self, gsize index) {
  return decimals_of(self, self->dist->values[index], index, index + 1);
}

PipChance pip_chance_at_least_once(const PipChance *self, gint64 tries) {
  if (tries <= 0)
    return (PipChance){.complement = 1, .denominator = 1};
  if (tries == 1 || self->certain || !self->possible)
    return *self;
  double log_miss = self->value < 0.5 ? log1p(-self->value) : log(self->complement);
  PipChance chance = {.possible = TRUE};
  chance.value = -expm1((double)tries * log_miss);
  chance.complement = exp((double)tries * log_miss);
  chance.faint = self->faint || chance.complement < PIP_FAINT;
  chance.doubt = self->doubt * (double)tries;
  double denominator = pip_power((double)self->denominator, tries);
  if (self->denominator && denominator < PIP_EXACT_LIMIT) {
    double misses = pip_power((double)(self->denominator - self->numerator), tries);
    chance.numerator = (guint64)(denominator - misses);
    chance.denominator = (guint64)denominator;
    chance.value = (denominator - misses) / denominator;
    chance.complement = misses / denominator;
  }
  return chance;
}
