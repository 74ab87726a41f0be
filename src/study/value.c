#include "study/value.h"

#include <math.h>

#include "base/number-text.h"
#include "engine/statistics.h"

/* Two computations of one number agree to this share of its size. */
#define ROUNDING 1e-13
/* Books count the ways that a few dice fall, as in 15/36. Past six dice, lowest terms read better.
 */
#define MOST_COUNTED_WAYS 50000

static gboolean is_too_small_to_know(const PipChance *chance) {
  return chance->faint && chance->value < 0.5;
}

/* Where both signs cancel, only rounding is left of the mean. */
static double mean_without_noise(const PipDist *dist) {
  double mean = pip_dist_mean(dist);
  if (pip_dist_min(dist) >= 0 || pip_dist_max(dist) <= 0)
    return mean;

  double size = 0;
  for (gsize i = 0; i < dist->length; i++)
    size += fabs((double)dist->values[i]) * dist->weights[i];
  return fabs(mean) <= ROUNDING * size / dist->total ? 0 : mean;
}

PipValue pip_value_of_chance(PipChance chance) {
  return (PipValue){.defined = TRUE,
                    .is_chance = TRUE,
                    .chance = chance,
                    .number = is_too_small_to_know(&chance) ? 0 : chance.value};
}

PipValue pip_value_of_number(double number) {
  return (PipValue){.defined = TRUE, .number = number};
}

PipValue pip_value_of_average(const PipDist *dist, double interval) {
  if (!pip_dist_knows_mean(dist))
    return (PipValue){0};
  PipValue value = pip_value_of_number(0);
  if (pip_dist_mean_fraction(dist, &value.numerator, &value.denominator)) {
    value.number = (double)value.numerator / value.denominator;
  } else {
    value.number = mean_without_noise(dist);
    value.denominator = 0;
  }

  value.has_interval =
      interval > 0 && (interval < 1 || (pip_dist_has_min(dist) && pip_dist_has_max(dist)));
  if (value.has_interval)
    pip_dist_central_interval(dist, interval, &value.low, &value.high);
  return value;
}

char *pip_value_format_fraction(const PipValue *self) {
  return self->denominator > 1 ? pip_format_fraction(self->numerator, self->denominator) : NULL;
}

static double subtract_without_noise(double a, double b) {
  return fabs(a - b) <= ROUNDING * MAX(fabs(a), fabs(b)) ? 0 : a - b;
}

static double difference(const PipValue *a, const PipValue *b) {
  /* Near certainty, the digits that differ are those of the complements. */
  if (a->is_chance && a->number > 0.5 && b->number > 0.5 && !a->chance.faint && !b->chance.faint)
    return subtract_without_noise(b->chance.complement, a->chance.complement);
  return subtract_without_noise(a->number, b->number);
}

static double ratio(const PipValue *a, const PipValue *b) {
  if (b->number == 0 || (a->is_chance && is_too_small_to_know(&a->chance)))
    return NAN;
  return subtract_without_noise(a->number, b->number) == 0 ? 1 : a->number / b->number + 0.0;
}

static guint32 choose_out_of(const PipChance *chance) {
  gboolean counted =
      chance->ways > 0 && (chance->ways <= MOST_COUNTED_WAYS || !chance->denominator);
  guint64 out_of = counted ? chance->ways : chance->denominator;
  return out_of <= PIP_MAX_OUT_OF ? (guint32)out_of : 0;
}

PipPoint pip_value_to_point(const PipValue *self, PipCompare compare, const PipValue *baseline,
                            gint64 x) {
  if (!self->defined || (compare != PIP_COMPARE_NONE && !baseline->defined))
    return (PipPoint){.x = x, .value = NAN};
  if (compare == PIP_COMPARE_DIFFERENCE)
    return (PipPoint){.x = x, .value = difference(self, baseline)};
  if (compare == PIP_COMPARE_RATIO)
    return (PipPoint){.x = x, .value = ratio(self, baseline)};

  PipPoint point = {x, self->number, self->low, self->high, self->has_interval};
  if (self->is_chance) {
    point.flags = (self->chance.possible ? PIP_POINT_POSSIBLE : 0) |
                  (self->chance.certain ? 0 : PIP_POINT_UNCERTAIN);
    point.out_of = choose_out_of(&self->chance);
  }
  return point;
}
