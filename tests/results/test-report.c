#include "support.h"

static PipReport *report_given(const char *formula, const char *given, PipReportOptions options) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  g_object_set(first_chart(study), "given", given, NULL);
  if (g_str_has_prefix(formula, "output"))
    add_script(study, formula);
  else
    add_formula(study, formula);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autoptr(GAsyncResult) done = NULL;
  g_autoptr(GCancellable) unused = g_cancellable_new();
  pip_report_new_async(pip_chart_result_get_dists(result), &options, unused, store_result, &done);
  wait_for(&done);
  PipReport *report = pip_report_new_finish(done, NULL);
  g_assert_cmpuint(report->n_columns, ==, 1);
  return report;
}

static PipReport *report_on(const char *formula, PipReportOptions options) {
  return report_given(formula, "", options);
}

static void test_every_statistic(void) {
  PipReportOptions options = {
      .interval = 0.6, .power_order = 3, .trim_share = 0.2, .target = 8, .game_rolls = 2};
  g_autoptr(PipReport) report = report_on("d{1, 2, 2, 4, 16}", options);
  const double expected[PIP_N_STATISTICS] = {
      [PIP_STATISTIC_MEAN] = 5,
      [PIP_STATISTIC_STANDARD_DEVIATION] = sqrt(156 / 5.0),
      [PIP_STATISTIC_MINIMUM] = 1,
      [PIP_STATISTIC_LOWER_QUARTILE] = 2,
      [PIP_STATISTIC_MEDIAN] = 2,
      [PIP_STATISTIC_UPPER_QUARTILE] = 4,
      [PIP_STATISTIC_MAXIMUM] = 16,
      [PIP_STATISTIC_MODE] = 2,
      [PIP_STATISTIC_INTERVAL_LOW] = 1,
      [PIP_STATISTIC_INTERVAL_HIGH] = 4,
      [PIP_STATISTIC_CHANCE_OF_ZERO] = 0,
      [PIP_STATISTIC_GEOMETRIC_MEAN] = pow(256, 0.2),
      [PIP_STATISTIC_HARMONIC_MEAN] = 80 / 37.0,
      [PIP_STATISTIC_POWER_MEAN] = cbrt(4177 / 5.0),
      [PIP_STATISTIC_TRIMMED_MEAN] = 8 / 3.0,
      [PIP_STATISTIC_WINSORIZED_MEAN] = 14 / 5.0,
      [PIP_STATISTIC_CHANCE_OF_SUCCESS] = 0.2,
      [PIP_STATISTIC_CHANCE_IN_GAME] = 0.36,
  };
  const PipReportCell *cells = report->columns[0].cells;
  for (PipStatistic statistic = 0; statistic < PIP_N_STATISTICS; statistic++)
    assert_close(cells[statistic].value, expected[statistic]);
  g_assert_cmpstr(cells[PIP_STATISTIC_TRIMMED_MEAN].text, ==, "2.666667");
  g_assert_cmpstr(cells[PIP_STATISTIC_CHANCE_IN_GAME].detail, ==, "9/25");
  g_assert_cmpstr(report->labels[PIP_STATISTIC_POWER_MEAN], ==, "Power mean, order 3");
}

static void test_a_bound_without_proof_is_blank(void) {
  g_autoptr(PipReport) report = report_on("d6! == 6000000", PIP_REPORT_OPTIONS_DEFAULT);
  const PipReportCell *cells = report->columns[0].cells;
  g_assert_cmpstr(cells[PIP_STATISTIC_MINIMUM].text, ==, "0");
  g_assert_true(isnan(cells[PIP_STATISTIC_MAXIMUM].value));
  g_assert_true(g_str_has_prefix(cells[PIP_STATISTIC_MAXIMUM].reason, "Not known"));
  g_assert_cmpstr(cells[PIP_STATISTIC_CHANCE_OF_SUCCESS].text, ==, "<0.001%");
}

static void test_unbounded_sides(void) {
  PipReportOptions options = PIP_REPORT_OPTIONS_DEFAULT;
  options.interval = 1;
  g_autoptr(PipReport) report = report_on("d6! - d6!", options);
  const PipReportCell *cells = report->columns[0].cells;
  g_assert_cmpstr(cells[PIP_STATISTIC_MEAN].text, ==, "0");
  g_assert_cmpstr(cells[PIP_STATISTIC_MAXIMUM].text, ==, "unbounded");
  g_assert_cmpfloat(cells[PIP_STATISTIC_MINIMUM].value, ==, -INFINITY);
  g_assert_cmpfloat(cells[PIP_STATISTIC_INTERVAL_HIGH].value, ==, INFINITY);
}

static void assert_blank(const char *formula, gboolean given_hit, PipStatistic statistic,
                         const char *reason) {
  g_autoptr(PipReport) report =
      report_given(formula, given_hit ? PIP_ABOVE_ZERO : "", PIP_REPORT_OPTIONS_DEFAULT);
  const PipReportCell *cell = &report->columns[0].cells[statistic];
  g_assert_true(isnan(cell->value));
  g_assert_cmpstr(cell->text, ==, "");
  assert_contains(cell->reason, reason);
}

static void test_blank_with_a_reason(void) {
  assert_blank("d6 - 1", FALSE, PIP_STATISTIC_GEOMETRIC_MEAN, "can be 0");
  assert_blank("d6 - 2", FALSE, PIP_STATISTIC_POWER_MEAN, "negative");
  assert_blank("output d{}", FALSE, PIP_STATISTIC_MEAN, "no results");
  assert_blank("1 - d6", TRUE, PIP_STATISTIC_MEDIAN, "never above zero");
  assert_blank("d6! - 900", TRUE, PIP_STATISTIC_MEAN, "too rare");
}

static void test_large_and_small_numbers(void) {
  g_autoptr(PipReport) large = report_on("9000000000000000001", PIP_REPORT_OPTIONS_DEFAULT);
  g_assert_cmpstr(large->columns[0].cells[PIP_STATISTIC_MEAN].text, ==, "9000000000000000001");
  g_autoptr(PipReport) small = report_on("20d6 == 120", PIP_REPORT_OPTIONS_DEFAULT);
  g_assert_cmpstr(small->columns[0].cells[PIP_STATISTIC_MEAN].text, ==, "2.7e-16");
  g_assert_cmpstr(small->columns[0].cells[PIP_STATISTIC_CHANCE_OF_ZERO].text, ==, ">99.999%");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/report/every-statistic", test_every_statistic);
  g_test_add_func("/report/a-bound-without-proof-is-blank", test_a_bound_without_proof_is_blank);
  g_test_add_func("/report/unbounded-sides", test_unbounded_sides);
  g_test_add_func("/report/blank-with-a-reason", test_blank_with_a_reason);
  g_test_add_func("/report/large-and-small-numbers", test_large_and_small_numbers);
  return g_test_run();
}
