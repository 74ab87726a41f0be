#include "engine/statistics.h"

#include <glib/gi18n.h>
#include <math.h>

#include "engine/dist-private.h"

#define TOLERANCE 1e-12
/* The share of a mean that may rest on outcomes whose chance is not known. */
#define MAX_FAINT_SHARE 1e-9

__extension__ typedef __int128 Wide;

/* A weight that only stands for "possible" must not move an average off 0. */
static long double weight_at(const PipDist *self, gsize index) {
  return self->weights[index] < PIP_FAINT ? 0 : self->weights[index];
}

/* A long double holds every 64-bit result. Going inwards from both ends makes the mean of a
 * symmetric roll come out exactly. */
static long double mean_of(const PipDist *self) {
  long double sum = 0, total = 0;
  for (gsize low = 0, high = self->length - 1; low <= high && high < self->length; low++, high--) {
    long double one = weight_at(self, low), other = low < high ? weight_at(self, high) : 0;
    sum += one * self->values[low] + other * self->values[high];
    total += one + other;
  }
  return sum / total;
}

double pip_dist_mean(const PipDist *self) {
  return (double)mean_of(self);
}

gboolean pip_dist_mean_fraction(const PipDist *self, gint64 *numerator, gint64 *denominator) {
  if (!self->exact)
    return FALSE;
  Wide sum = 0;
  for (gsize i = 0; i < self->length; i++)
    sum += (Wide)self->values[i] * (gint64)self->weights[i];
  gint64 total = (gint64)self->total;
  gint64 common = (gint64)pip_gcd(total, pip_magnitude((gint64)(sum % total)));
  sum /= common;
  *numerator = (gint64)sum;
  *denominator = total / common;
  return sum == *numerator;
}

double pip_dist_standard_deviation(const PipDist *self) {
  long double mean = mean_of(self), sum = 0;
  for (gsize i = 0; i < self->length; i++)
    sum += weight_at(self, i) * (self->values[i] - mean) * (self->values[i] - mean);
  return (double)sqrtl(sum / self->total);
}

/* Such outcomes are the last before the cut, and stand for those beyond it. */
static gboolean is_unsure(const PipDist *self, gsize index) {
  return self->weights[index] < MAX(pip_dist_get_doubt(self), PIP_FAINT);
}

static gboolean knows_moment(const PipDist *self, long double centre, gboolean is_squared) {
  long double sum = 0, unsure = 0;
  for (gsize i = 0; i < self->length; i++) {
    long double distance = fabsl(self->values[i] - centre);
    long double term = weight_at(self, i) * distance * (is_squared ? distance : 1);
    sum += term;
    unsure += is_unsure(self, i) ? term : 0;
  }
  return unsure <= MAX_FAINT_SHARE * MAX(sum, self->total);
}

gboolean pip_dist_knows_mean(const PipDist *self) {
  return !self->cut || knows_moment(self, 0, FALSE);
}

gboolean pip_dist_knows_standard_deviation(const PipDist *self) {
  return !self->cut || knows_moment(self, mean_of(self), TRUE);
}

gint64 pip_dist_quantile(const PipDist *self, double q) {
  PipAccumulator below = {0};
  for (gsize i = 0; i < self->length; i++) {
    pip_accumulate(&below, self->weights[i]);
    if (pip_accumulated(&below) >= (q - TOLERANCE) * self->total)
      return self->values[i];
  }
  return pip_dist_max(self);
}

void pip_dist_central_interval(const PipDist *self, double width, gint64 *low, gint64 *high) {
  *low = pip_dist_quantile(self, (1 - width) / 2);
  *high = width >= 1 ? pip_dist_max(self) : pip_dist_quantile(self, (1 + width) / 2);
}

gint64 pip_dist_mode(const PipDist *self, gsize *n_modes) {
  double peak = 0;
  for (gsize i = 0; i < self->length; i++)
    peak = MAX(peak, self->weights[i]);
  double least = self->exact ? peak : peak * (1 - TOLERANCE);
  gsize count = 0, first = 0;
  for (gsize i = self->length; i-- > 0;) {
    if (self->weights[i] >= least) {
      first = i;
      count++;
    }
  }
  if (n_modes)
    *n_modes = count;
  return self->values[first];
}

static gboolean fail_undefined(const char *reason, GError **error) {
  return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, "%s", reason);
}

static gboolean fail_faint(GError **error) {
  return fail_undefined(_("Unknown, because at this order it rests on the rarest results"), error);
}

gboolean pip_dist_power_mean(const PipDist *self, double order, double *mean, GError **error) {
  *mean = pip_dist_mean(self);
  if (order == 1)
    return pip_dist_knows_mean(self) || fail_faint(error);
  if (pip_dist_min(self) < 0 || self->unbounded_below)
    return fail_undefined(_("Undefined, because the result can be negative"), error);
  if (pip_dist_min(self) == 0 && order <= 0)
    return fail_undefined(_("Undefined, because the result can be 0"), error);
  if (pip_dist_get_unlisted(self).low < (order <= 0))
    return fail_undefined(_("Unknown, because a result of 0 or less could not be ruled out"),
                          error);
  if (self->length == 1)
    return TRUE;

  /* Measured against the result with the largest power, no power overflows. */
  double pivot = (double)(order > 0 ? pip_dist_max(self) : pip_dist_min(self));
  double logs = 0, powers = 0, powers_less_one = 0, unsure = 0;
  for (gsize i = 0; i < self->length; i++) {
    double chance = pip_dist_probability(self, i);
    double log_ratio = log((double)self->values[i] / pivot);
    if (order == 0) {
      logs += chance * log_ratio;
      continue;
    }
    double term = chance * exp(order * log_ratio);
    powers += term;
    powers_less_one += chance * expm1(order * log_ratio);
    unsure += is_unsure(self, i) ? term : 0;
  }
  if (unsure > MAX_FAINT_SHARE * powers)
    return fail_faint(error);
  if (order != 0)
    logs = (powers > 0.5 ? log1p(powers_less_one) : log(powers)) / order;
  *mean = pivot * exp(logs);
  return TRUE;
}

/* The integral of the quantile function from share to 1 - share, and the results at its ends. */
static long double middle_sum(const PipDist *self, double share, gint64 *low, gint64 *high) {
  long double below = 0, sum = 0;
  *low = *high = pip_dist_quantile(self, 0.5);
  for (gsize i = 0; i < self->length; i++) {
    long double above = below + weight_at(self, i) / self->total;
    long double kept = MIN(above, 1.0L - share) - MAX(below, share);
    if (kept > 0)
      sum += kept * self->values[i];
    if (kept > TOLERANCE) {
      *low = MIN(*low, self->values[i]);
      *high = MAX(*high, self->values[i]);
    }
    below = above;
  }
  return sum;
}

/* Rounding leaves a trace where the true mean is 0. */
static double without_trace(long double mean, gint64 low, gint64 high) {
  return fabsl(mean) < 1e-14L * MAX(pip_magnitude(low), pip_magnitude(high)) && low < 0 && high > 0
             ? 0
             : (double)mean;
}

double pip_dist_trimmed_mean(const PipDist *self, double share) {
  gint64 low = 0, high = 0;
  long double sum = middle_sum(self, share, &low, &high);
  return without_trace(sum / (1 - 2.0L * share), low, high);
}

double pip_dist_winsorized_mean(const PipDist *self, double share) {
  gint64 low = 0, high = 0;
  long double sum = middle_sum(self, share, &low, &high);
  return without_trace(sum + share * ((long double)low + high), low, high);
}
