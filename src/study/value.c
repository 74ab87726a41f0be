#include "study/value.h"

#include <math.h>

#include "base/number-text.h"
#include "engine/statistics.h"

/* Two computations of one number agree to this share of its size. */
#define ROUNDING 1e-13
/* Books count the ways that a few dice fall, as in 15/36. Past six dice, lowest terms read better.
 */
#define MOST_COUNTED_WAYS 50000
/* A comparison is given only where it is right to this share of its size. */
#define PRECISION 1e-9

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
                    .doubt = chance.doubt,
                    .number = is_too_small_to_know(&chance) ? 0 : chance.value};
}

PipValue pip_value_of_number(double number) {
  return (PipValue){.defined = TRUE, .number = number};
}

/* The results beyond a cut are taken to be about as far out as the last ones before it. Where those
 * are so far out that they matter, the mean or the deviation is not known at all. */
static double find_moment_doubt(const PipDist *dist, double centre, int power) {
  double doubt = pip_dist_get_doubt(dist), most = 0;
  for (gsize i = 0; doubt > 0 && i < dist->length; i++)
    most = MAX(most, MIN(doubt, pip_dist_probability(dist, i)) *
                         pow(fabs((double)dist->values[i] - centre), power));
  return MAX(most, doubt);
}

PipValue pip_value_of_deviation(const PipDist *dist) {
  if (!pip_dist_knows_standard_deviation(dist))
    return (PipValue){0};
  PipValue value = pip_value_of_number(pip_dist_standard_deviation(dist));
  if (dist->cut) {
    double of_variance = find_moment_doubt(dist, pip_dist_mean(dist), 2);
    value.doubt = of_variance / (value.number + sqrt(of_variance));
  }
  return value;
}

PipValue pip_value_of_average(const PipDist *dist, double interval) {
  if (!pip_dist_knows_mean(dist))
    return (PipValue){0};
  PipValue value = pip_value_of_number(0);
  value.doubt = find_moment_doubt(dist, 0, 1);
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

static double subtract(const PipValue *a, const PipValue *b) {
  /* Near certainty, the digits that differ are those of the complements. */
  if (a->is_chance && a->number > 0.5 && b->number > 0.5 && !a->chance.faint && !b->chance.faint)
    return subtract_without_noise(b->chance.complement, a->chance.complement);
  return subtract_without_noise(a->number, b->number);
}

static gboolean is_precise(double number, double doubt) {
  return doubt <= PRECISION * fabs(number);
}

/* Two values that are each well known, and agree as far as they are, count as equal. So do two
 * averages, which cancel to 0 in a fair roll. */
static double difference(const PipValue *a, const PipValue *b) {
  double gap = subtract(a, b), doubt = a->doubt + b->doubt;
  if (is_precise(gap, doubt))
    return gap;
  gboolean both_known = is_precise(a->number, a->doubt) && is_precise(b->number, b->doubt);
  return fabs(gap) <= doubt && (both_known || !a->is_chance) ? 0 : NAN;
}

static double ratio(const PipValue *a, const PipValue *b) {
  if (b->number == 0 || (a->is_chance && is_too_small_to_know(&a->chance)))
    return NAN;
  double quotient = a->number / b->number + 0.0;
  double doubt = a->doubt + fabs(quotient) * b->doubt;
  if (!is_precise(a->number, doubt))
    return !a->is_chance && a->number == 0 && is_precise(b->number, b->doubt) ? 0 : NAN;
  return fabs(subtract_without_noise(a->number, b->number)) <= doubt ? 1 : quotient;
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
