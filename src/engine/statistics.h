#pragma once

#include "engine/dist.h"

/* All of these need a distribution that is not empty. */

double pip_dist_mean(const PipDist *self);
/* The mean in lowest terms, where it is known exactly. */
gboolean pip_dist_mean_fraction(const PipDist *self, gint64 *numerator, gint64 *denominator);
double pip_dist_standard_deviation(const PipDist *self);
/* FALSE where an endless roll grows so fast that the part that was cut off would change these. */
gboolean pip_dist_knows_mean(const PipDist *self);
gboolean pip_dist_knows_standard_deviation(const PipDist *self);
/* The smallest result whose CDF reaches q, within 1e-12. */
gint64 pip_dist_quantile(const PipDist *self, double q);
/* The quantiles that leave (1 - width) / 2 on each side. A width of 1 gives the minimum and the
 * maximum of the list. */
void pip_dist_central_interval(const PipDist *self, double width, gint64 *low, gint64 *high);
/* The smallest of the most likely results; n_modes, which may be NULL, says how many there are. */
gint64 pip_dist_mode(const PipDist *self, gsize *n_modes);

/* Order 0 is the geometric mean and -1 the harmonic. Where it is undefined, the error says why. */
gboolean pip_dist_power_mean(const PipDist *self, double order, double *mean, GError **error);
/* The share, from 0 to under 0.5, is cut from each end. */
double pip_dist_trimmed_mean(const PipDist *self, double share);
/* The share at each end is moved to the nearest result that trimming would keep. */
double pip_dist_winsorized_mean(const PipDist *self, double share);
