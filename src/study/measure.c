#include "study/measure.h"

#include <glib/gi18n.h>

#include "engine/statistics.h"

static PipValue take_chance(const PipDist *dist, PipTaking how) {
  return pip_value_of_chance(pip_dist_chance(dist, how.first, how.last));
}

static PipValue take_average(const PipDist *dist, PipTaking how) {
  return pip_value_of_average(dist, how.interval);
}

static PipValue take_median(const PipDist *dist, PipTaking how) {
  return pip_value_of_number(pip_dist_quantile(dist, 0.5));
}

static PipValue take_deviation(const PipDist *dist, PipTaking how) {
  return pip_value_of_deviation(dist);
}

#define USES(choice) PIP_CHART_USES_##choice
#define WORD(member) offsetof(PipResultWords, member)

/* clang-format off */
const PipMeasureInfo pip_measures[] = {
    [PIP_MEASURE_EXACTLY] = {{"exactly", N_("Exactly (PMF)")}, N_("Chance of each result"),
        .point = N_("Exactly %s")},
    [PIP_MEASURE_AT_LEAST] = {{"at-least", N_("At least")}, N_("Chance of each result or more"),
        USES(DESIGN_RANGE) | USES(CROSSOVERS), .point = N_("At least %s"), .counts_higher = TRUE},
    [PIP_MEASURE_AT_MOST] = {{"at-most", N_("At most (CDF)")}, N_("Chance of each result or less"),
        USES(DESIGN_RANGE) | USES(CROSSOVERS), .point = N_("At most %s"), .counts_lower = TRUE},
    [PIP_MEASURE_CHANCE] = {{"chance", N_("Chance of success")}, N_("Chance of success"),
        USES(X_KNOB) | USES(THRESHOLD) | USES(DESIGN_RANGE) | USES(CROSSOVERS), take_chance},
    [PIP_MEASURE_AVERAGE] = {{"average", N_("Average")}, NULL,
        USES(X_KNOB) | USES(INTERVAL) | USES(CROSSOVERS), take_average, TRUE, WORD(average)},
    [PIP_MEASURE_MEDIAN] = {{"median", N_("Median")}, NULL,
        USES(X_KNOB) | USES(CROSSOVERS), take_median, TRUE, WORD(median)},
    [PIP_MEASURE_DEVIATION] = {{"standard-deviation", N_("Standard deviation")},
        N_("Standard deviation"), USES(X_KNOB), take_deviation, TRUE},
    /* Translators: Named ranges of the result, such as "Miss" and "Strong hit". */
    [PIP_MEASURE_BANDS] = {{"bands", N_("Bands")}, N_("Chance of each outcome"),
        USES(X_KNOB) | USES(BANDS), take_chance},
    [PIP_MEASURE_TWO_WAY] = {{"two-way", N_("Two-way table")}, N_("Chance of each pair of results"),
        USES(AGAINST)},
};
