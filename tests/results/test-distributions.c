#include "support.h"

static void test_three_measures(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  add_formula(study, "2d6");
  g_autoptr(PipChartResult) exactly = evaluate(first_chart(study));
  g_object_set(first_chart(study), "measure", PIP_MEASURE_AT_LEAST, NULL);
  g_autoptr(PipChartResult) at_least = evaluate(first_chart(study));
  g_object_set(first_chart(study), "measure", PIP_MEASURE_AT_MOST, NULL);
  g_autoptr(PipChartResult) at_most = evaluate(first_chart(study));

  double below = 0;
  for (int total = 2; total <= 12; total++) {
    double chance = (6 - abs(total - 7)) / 36.0;
    assert_close(value_at(exactly, 0, "2d6", total), chance);
    assert_close(value_at(at_least, 0, "2d6", total), 1 - below);
    below += chance;
    assert_close(value_at(at_most, 0, "2d6", total), below);
  }
  g_assert_true(plot_of(exactly)->trim_tails);
  g_assert_null(pip_chart_result_get_obstacle(exactly));
}

static void test_series_share_their_x(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AT_LEAST);
  add_formula(study, "3d6");
  add_formula(study, "d20");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_cmpfloat(value_at(result, 0, "3d6", 1), ==, 1);
  g_assert_cmpfloat(value_at(result, 0, "3d6", 20), ==, 0);
  g_assert_cmpint(point_at(result, 0, "3d6", 20).flags & PIP_POINT_POSSIBLE, ==, 0);
}

static void test_gaps(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  add_formula(study, "d6!");
  g_autoptr(PipChartResult) exactly = evaluate(first_chart(study));
  g_assert_cmpfloat(value_at(exactly, 0, "d6!", 6), ==, 0);
  g_object_set(first_chart(study), "measure", PIP_MEASURE_AT_LEAST, NULL);
  g_autoptr(PipChartResult) at_least = evaluate(first_chart(study));
  assert_close(value_at(at_least, 0, "d6!", 6), 1 / 6.0);
  assert_close(value_at(at_least, 0, "d6!", 12), 1 / 36.0);

  g_autoptr(PipStudy) sparse = study_new(PIP_MEASURE_EXACTLY);
  add_formula(sparse, "d6*100 + d2");
  g_autoptr(PipChartResult) spikes = evaluate(first_chart(sparse));
  g_assert_cmpfloat(value_at(spikes, 0, "d6*100 + d2", 103), ==, 0);
  g_assert_cmpfloat(value_at(spikes, 0, "d6*100 + d2", 200), ==, 0);
  g_assert_false(has_value_at(spikes, "d6*100 + d2", 150));
}

static void test_wide_results_stay_small(void) {
  const char *formulas[] = {"2d6*1000000", "d{-9000000000000000000, 0, 1, 9000000000000000000}"};
  const gsize lengths[] = {11, 8};
  for (gsize i = 0; i < G_N_ELEMENTS(formulas); i++) {
    g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
    add_formula(study, formulas[i]);
    g_autoptr(PipChartResult) result = evaluate(first_chart(study));
    g_assert_cmpuint(pip_plot_get_trace(plot_of(result), 0, 0)->length, ==, lengths[i]);
  }
}

static void test_million_outcomes(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AT_MOST);
  add_formula(study, "d1000000");
  add_formula(study, "d6");
  add_formula(study, "d8");
  add_formula(study, "d10");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_close(value_at(result, 0, "d1000000", 250000), 0.25);
  g_assert_cmpuint(pip_plot_get_trace(plot_of(result), 0, 1)->length, ==, 6);
}

static void test_far_tails_stay_possible(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AT_LEAST);
  add_formula(study, "d6!");
  add_formula(study, "100d6");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_true(point_at(result, 0, "d6!", 600).flags & PIP_POINT_POSSIBLE);
  g_assert_true(point_at(result, 0, "100d6", 101).flags & PIP_POINT_UNCERTAIN);
  assert_close(value_at(result, 0, "100d6", 600) / pow(6, -100), 1);
}

static void test_difference_and_ratio(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AT_LEAST);
  add_formula(study, "d6");
  add_formula(study, "d8");
  g_object_set(first_chart(study), "compare", PIP_COMPARE_DIFFERENCE, NULL);
  g_autoptr(PipChartResult) difference = evaluate(first_chart(study));
  g_assert_cmpint(plot_of(difference)->y_kind, ==, PIP_Y_CHANCE_DIFFERENCE);
  g_assert_cmpuint(plot_of(difference)->series->len, ==, 1);
  assert_contains(plot_of(difference)->subtitle, "Compared with “d6”");
  assert_close(value_at(difference, 0, "d8", 2), 7 / 8.0 - 5 / 6.0);
  assert_close(value_at(difference, 0, "d8", 7), 0.25);

  g_object_set(first_chart(study), "compare", PIP_COMPARE_RATIO, NULL);
  g_autoptr(PipChartResult) ratio = evaluate(first_chart(study));
  assert_close(value_at(ratio, 0, "d8", 6), 2.25);
  g_assert_false(has_value_at(ratio, "d8", 7));
  g_assert_true(has_note(ratio, "no ratio"));
}

static void test_no_ratio_of_unknown_chances(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AT_LEAST);
  add_formula(study, "d1000");
  add_formula(study, "d6!");
  g_object_set(first_chart(study), "compare", PIP_COMPARE_RATIO, NULL);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_close(value_at(result, 0, "d6!", 7), 1 / 6.0 / 0.994);
  g_assert_false(has_value_at(result, "d6!", 900));
}

static void test_given_a_hit(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  add_formula(study, "d6 - 4");
  add_formula(study, "-d6");
  add_formula(study, "d6! - 900");
  g_object_set(first_chart(study), "given", PIP_ABOVE_ZERO, NULL);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_close(value_at(result, 0, "d6 - 4", 2), 0.5);
  assert_contains(plot_of(result)->subtitle, "above zero");
  g_assert_true(has_note(result, "−d6 · d6! − 900"));
}

static void test_named_outcomes(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  g_autoptr(PipSettings) settings = pip_settings_new_blank(&pip_mechanic_opposed, 0);
  g_object_set(pip_study_append(study, pip_roll_new(settings)), "name", "Duel", NULL);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_cmpuint(plot_of(result)->categories->len, ==, 3);
  g_assert_cmpstr(plot_of(result)->categories->pdata[1], ==, "Tie");
  assert_close(value_at(result, 0, "Duel", 1), 1 / 6.0);

  g_autoptr(PipReadout) readout = pip_chart_result_read(result, NULL, 0, 2);
  g_assert_cmpstr(readout->heading, ==, "Win");
  g_assert_cmpstr(((PipSeriesReading *)readout->readings->pdata[0])->fraction, ==, "5/12");
}

static void test_readout(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AT_LEAST);
  add_formula(study, "d6ro1");
  add_formula(study, "d4");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autoptr(PipReadout) readout = pip_chart_result_read(result, NULL, 0, 5);
  g_assert_cmpstr(readout->heading, ==, "At least 5");
  g_assert_cmpuint(readout->readings->len, ==, 2);
  g_autofree char *first = pip_series_reading_to_text(readout->readings->pdata[0]);
  g_assert_cmpstr(first, ==, "38.889% · 7/18 · 1 in 2.57 · 11 to 7 against");
  g_autofree char *second = pip_series_reading_to_text(readout->readings->pdata[1]);
  g_assert_cmpstr(second, ==, "0%");

  g_autofree char *description = pip_chart_result_describe(result);
  assert_contains(description, "d6ro1");
}

static void test_playtest(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  add_formula(study, "2d6");
  add_formula(study, "d6 + d6");
  add_script(study, "output d6 named \"script\"");
  g_object_set(first_chart(study), "playtest-rolls", 30, "playtest-seed", 7, NULL);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autoptr(PipChartResult) again = evaluate(first_chart(study));
  g_assert_cmpuint(plot_of(result)->series->len, ==, 5);
  g_assert_true(has_note(result, "30 rolls"));

  double n_rolls = 0;
  gboolean own_dice = FALSE;
  for (int total = 2; total <= 12; total++) {
    double share = value_at(result, 0, "2d6, playtest", total);
    assert_close(share * 30, round(share * 30));
    g_assert_cmpfloat(value_at(again, 0, "2d6, playtest", total), ==, share);
    own_dice |= share != value_at(result, 0, "d6 + d6, playtest", total);
    n_rolls += share * 30;
  }
  assert_close(n_rolls, 30);
  g_assert_true(own_dice);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/distributions/three-measures", test_three_measures);
  g_test_add_func("/distributions/series-share-their-x", test_series_share_their_x);
  g_test_add_func("/distributions/gaps-are-plotted", test_gaps);
  g_test_add_func("/distributions/wide-results-stay-small", test_wide_results_stay_small);
  g_test_add_func("/distributions/million-outcomes", test_million_outcomes);
  g_test_add_func("/distributions/far-tails-stay-possible", test_far_tails_stay_possible);
  g_test_add_func("/distributions/difference-and-ratio", test_difference_and_ratio);
  g_test_add_func("/distributions/no-ratio-of-unknown-chances", test_no_ratio_of_unknown_chances);
  g_test_add_func("/distributions/given-a-hit", test_given_a_hit);
  g_test_add_func("/distributions/named-outcomes", test_named_outcomes);
  g_test_add_func("/distributions/readout", test_readout);
  g_test_add_func("/distributions/playtest", test_playtest);
  return g_test_run();
}
