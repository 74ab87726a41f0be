#include "engine/rolls.h"

#include <math.h>

#include "engine/dist-private.h"

/* partial[i] is the weight of the first i dice as a roll of their own, or its logarithm where the
 * weights are not whole: a large pool's would overflow or underflow on the way. */
static void refresh_from(PipRolls *self, gsize start) {
  gsize equal = 0;
  while (equal < start && self->faces[start - equal - 1] == self->faces[start])
    equal++;
  for (gsize i = start; i < self->count; i++) {
    equal = i == start || self->faces[i] == self->faces[i - 1] ? equal + 1 : 1;
    gsize face = self->lowest_first ? self->faces[i] : self->die->length - 1 - self->faces[i];
    self->dice[i] = self->die->values[face];
    if (self->exact) {
      guint64 orders = (guint64)self->partial[i] * (i + 1) / equal;
      self->partial[i + 1] = (double)orders * self->die->weights[face];
    } else {
      double factor = pip_dist_probability(self->die, face) * (double)(i + 1) / (double)equal;
      self->partial[i + 1] = self->partial[i] + log(factor);
    }
  }
  double last = self->partial[self->count];
  self->weight = self->exact ? last : MAX(exp(last), PIP_TINY);
}

PipRolls *pip_rolls_new(const PipDist *die, gint64 count, gboolean lowest_first, PipBudget *budget,
                        GError **error) {
  gsize n = MAX(count, 0);
  gsize per_die = sizeof(gint64) + sizeof(gsize) + sizeof(double);
  gpointer block = pip_budget_alloc(budget, n + 1, per_die, error);
  if (!block)
    return NULL;
  PipRolls *self = g_new0(PipRolls, 1);
  self->count = n;
  self->lowest_first = lowest_first;
  self->dice = block;
  self->faces = (gsize *)(self->dice + n + 1);
  self->partial = (double *)(self->faces + n + 1);
  self->die = pip_dist_ref(die);
  self->exact = die->exact && pip_power(die->total, count) < PIP_EXACT_LIMIT;
  self->partial[0] = self->exact ? 1 : 0;
  refresh_from(self, 0);
  return self;
}

void pip_rolls_free(PipRolls *self) {
  pip_budget_free(self->dice);
  pip_dist_unref(self->die);
  g_free(self);
}

gboolean pip_rolls_next(PipRolls *self) {
  gsize end = self->count;
  while (end > 0 && self->faces[end - 1] == self->die->length - 1)
    end--;
  gsize start = end ? end - 1 : 0, face = end ? self->faces[start] + 1 : 0;
  for (gsize i = start; i < self->count; i++)
    self->faces[i] = face;
  refresh_from(self, start);
  return end > 0;
}

double pip_rolls_count(const PipDist *die, gint64 count) {
  double others = (double)die->length - 1, dice = (double)MAX(count, 0);
  double rolls = 1;
  for (gint64 i = 1; i <= (gint64)MIN(others, dice) && isfinite(rolls); i++)
    rolls = rolls * (MAX(others, dice) + (double)i) / (double)i;
  return rolls;
}
