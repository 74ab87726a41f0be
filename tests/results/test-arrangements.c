/* Seeded random charts: whatever is spread where, each point is the number that its place says. */

#include "study/bands.h"
#include "support.h"

#define N_CHARTS 400

/* Each roll is a d4 plus a different sum of knobs, and the first is the baseline. */
static const struct {
  const char *name;
  const char *text;
  int times[3];
} rolls[] = {
    {"First", "d4 + a", {1, 0, 0}},
    {"Second", "d4 + a + 2*b + 3*c", {1, 2, 3}},
    {"Third", "C: 0 output d4 + C", {0, 0, 1}},
};
static const char *const knob_names[] = {"a", "b", "c"};

typedef struct {
  PipStudy *study;
  const PipChartSpec *spec;
} Case;

static Case make_case(GRand *rand) {
  Case self = {study_new(PIP_MEASURE_EXACTLY)};
  PipChart *chart = first_chart(self.study);
  for (gsize i = 0; i < G_N_ELEMENTS(rolls); i++)
    g_object_set((i == 2 ? add_script : add_formula)(self.study, rolls[i].text), "name",
                 rolls[i].name, NULL);

  int turn = g_rand_int_range(rand, 0, 3);
  for (PipSpread spread = 0; spread < PIP_SPREAD_NONE; spread++) {
    int knob = (turn + spread) % 3;
    add_knob(self.study, knob_names[knob], "0..2", g_rand_boolean(rand) ? PIP_SPREAD_NONE : spread);
  }
  g_object_set(chart, "measure", g_rand_int_range(rand, 0, PIP_MEASURE_BANDS + 1), "style",
               g_rand_int_range(rand, 0, 2), "compare", g_rand_int_range(rand, 0, 3), "threshold",
               "4", "playtest-rolls", g_rand_int_range(rand, 0, 2) * 5, "crossovers", TRUE,
               "interval", 0.5, NULL);
  pip_chart_set_band_start(chart, 1, 4);
  self.spec = pip_chart_get_spec(chart);
  return self;
}

static double at_least(gint64 target, int bonus) {
  return CLAMP(5 + bonus - target, 0, 4) / 4.0;
}

static double measure(PipMeasure kind, int bonus, gint64 x, gboolean low_band) {
  switch (kind) {
  case PIP_MEASURE_EXACTLY:
    return at_least(x, bonus) - at_least(x + 1, bonus);
  case PIP_MEASURE_AT_LEAST:
    return at_least(x, bonus);
  case PIP_MEASURE_AT_MOST:
    return 1 - at_least(x + 1, bonus);
  case PIP_MEASURE_AVERAGE:
    return 2.5 + bonus;
  case PIP_MEASURE_MEDIAN:
    return 2 + bonus;
  case PIP_MEASURE_DEVIATION:
    return sqrt(1.25);
  case PIP_MEASURE_CHANCE:
  case PIP_MEASURE_BANDS:
    return low_band ? 1 - at_least(4, bonus) : at_least(4, bonus);
  case PIP_MEASURE_TWO_WAY:
  case PIP_N_MEASURES:
    break;
  }
  g_assert_not_reached();
}

/* All that the chart says about one point, as a reader would gather it. */
static char *gather_words(const PipChartResult *result, int panel, int series, gint64 x) {
  const PipPlot *plot = plot_of(result);
  g_autoptr(PipReadout) readout = pip_chart_result_read(result, NULL, panel, x);
  const char *name = pip_plot_get_series(plot, series)->name;
  return g_strdup_printf("%s | %s: %s", readout->heading,
                         plot->legend_title ? plot->legend_title : "", name);
}

static double expect(const Case *self, const char *words, gint64 x) {
  int roll = strstr(words, "Second") ? 1 : strstr(words, "Third") ? 2 : 0;
  int bonus = 0;
  int baseline_bonus = 0;
  for (int i = 0; i < 3; i++) {
    g_autofree char *label = g_strconcat(knob_names[i], ": ", NULL);
    const char *stated = strstr(words, label);
    int value = stated ? stated[strlen(label)] - '0' : 0;
    bonus += rolls[roll].times[i] * value;
    baseline_bonus += rolls[0].times[i] * value;
  }

  gboolean low_band = strstr(words, "3 or less") != NULL;
  double own = measure(self->spec->measure, bonus, x, low_band);
  double baseline = measure(self->spec->measure, baseline_bonus, x, low_band);
  if (self->spec->compare == PIP_COMPARE_RATIO)
    return baseline == 0 ? NAN : own / baseline;
  return self->spec->compare == PIP_COMPARE_DIFFERENCE ? own - baseline : own;
}

static void check_trace(const Case *self, const PipChartResult *result, int panel, int series) {
  const PipTrace *trace = pip_plot_get_trace(plot_of(result), panel, series);
  g_assert_cmpuint(trace->length, >, 0);
  for (gsize i = 0; i < trace->length; i++) {
    g_autofree char *words = gather_words(result, panel, series, trace->x[i]);
    double expected = expect(self, words, trace->x[i]);
    if (isnan(expected) ? !isnan(trace->value[i]) : !(fabs(trace->value[i] - expected) < 1e-12))
      g_error("%s: %g, not %g", words, trace->value[i], expected);
  }
}

static void test_points_match_their_labels(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int i = 0; i < N_CHARTS; i++) {
    Case self = make_case(rand);
    g_autoptr(PipChartResult) result = evaluate(first_chart(self.study));
    const PipPlot *plot = plot_of(result);
    g_assert_cmpuint(pip_chart_result_get_problems(result)->len, ==, 0);
    g_assert_cmpuint(plot->series->len, >, 0);
    for (guint panel = 0; panel < plot->panels->len; panel++)
      for (guint series = 0; series < plot->series->len; series++)
        if (pip_plot_get_series(plot, series)->sample_of < 0)
          check_trace(&self, result, panel, series);
    g_object_unref(self.study);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/arrangements/points-match-their-labels", test_points_match_their_labels);
  return g_test_run();
}
