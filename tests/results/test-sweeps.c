#include "chart/text/csv.h"
#include "chart/text/format.h"
#include "study/bands.h"
#include "support.h"

static void test_three_spreads(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  add_formula(study, "(n)d(s) + p + bonus");
  add_knob(study, "n", "1..4", PIP_SPREAD_X);
  add_knob(study, "s", "4, 6", PIP_SPREAD_SERIES);
  add_knob(study, "p", "0, 100", PIP_SPREAD_PANELS);
  add_knob(study, "bonus", "0..9", PIP_SPREAD_NONE);
  add_knob(study, "unused", "0..9", PIP_SPREAD_NONE);
  pip_chart_pin(first_chart(study), "bonus", 7);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));

  const PipPlot *plot = plot_of(result);
  g_assert_cmpstr(plot->subtitle, ==, "NdS + p + bonus · bonus: 7");
  g_assert_cmpstr(plot->x_title, ==, "n");
  g_assert_cmpstr(plot->legend_title, ==, "s");
  g_assert_cmpstr(pip_plot_get_panel(plot, 1)->title, ==, "p: 100");
  for (int n = 1; n <= 4; n++) {
    assert_close(value_at(result, 0, "4", n), 2.5 * n + 7);
    assert_close(value_at(result, 1, "6", n), 3.5 * n + 107);
  }
  g_assert_cmpstr(pip_chart_result_get_dists_caption(result), ==, "n: 1 · p: 0 · bonus: 7");
  g_assert_cmpuint(pip_chart_result_get_dists(result)->len, ==, 2);
}

static void test_unaffected_roll_is_drawn_once(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AT_LEAST);
  add_formula(study, "(k)d20kh");
  PipRoll *plain = add_formula(study, "d20");
  add_knob(study, "k", "2..4", PIP_SPREAD_SERIES);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_cmpuint(plot_of(result)->series->len, ==, 4);
  assert_close(value_at(result, 0, "(k)d20kh (k: 3)", 11), 0.875);

  guint slots = 0;
  for (int i = 0; i < 4; i++)
    slots |= 1U << pip_plot_get_series(plot_of(result), i)->slot;
  g_assert_cmpuint(slots, ==, 0xf);
  g_assert_cmpint(pip_plot_get_series(plot_of(result), 3)->slot, ==, pip_roll_get_colour(plain));
}

static void test_baseline_follows_the_series_knob(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  PipRoll *baseline = add_formula(study, "(k)d6 + x");
  add_formula(study, "d20");
  add_knob(study, "x", "0..1", PIP_SPREAD_X);
  add_knob(study, "k", "1..3", PIP_SPREAD_SERIES);
  g_object_set(first_chart(study), "compare", PIP_COMPARE_DIFFERENCE, "baseline",
               pip_part_get_id(baseline), NULL);
  g_object_set(baseline, "hidden", TRUE, NULL);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_close(value_at(result, 0, "1", 1), 6);
  g_assert_cmpfloat(value_at(result, 0, "3", 0), ==, 0);
}

static void test_threshold_knob(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_CHANCE);
  add_formula(study, "d10");
  add_knob(study, "need", "1..11", PIP_SPREAD_X);
  g_object_set(first_chart(study), "threshold", "need", "design-range", TRUE, NULL);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  for (int need = 1; need <= 11; need++)
    assert_close(value_at(result, 0, "d10", need), (11 - need) / 10.0);
  g_assert_true(plot_of(result)->has_design_range);

  g_object_set(first_chart(study), "threshold", "nonsense", NULL);
  g_autoptr(PipChartResult) broken = evaluate(first_chart(study));
  assert_contains(pip_chart_result_get_obstacle(broken), "nonsense");
}

static double measure_of_roll(PipMeasure measure, int index) {
  g_autoptr(PipStudy) study = study_new(measure);
  add_formula(study, "d20");
  add_formula(study, "21d6");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_cmpstr(plot_of(result)->categories->pdata[1], ==, "21d6");
  return pip_plot_get_trace(plot_of(result), 0, 0)->value[index];
}

static void test_rolls_along_x(void) {
  assert_close(measure_of_roll(PIP_MEASURE_AVERAGE, 1), 73.5);
  assert_close(measure_of_roll(PIP_MEASURE_MEDIAN, 0), 10);
  assert_close(measure_of_roll(PIP_MEASURE_MEDIAN, 1), 73);
  assert_close(measure_of_roll(PIP_MEASURE_DEVIATION, 0), sqrt(399 / 12.0));
}

static void test_rolls_along_x_by_knob(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  add_formula(study, "(n)d6");
  add_formula(study, "d4");
  add_knob(study, "n", "1..20", PIP_SPREAD_SERIES);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_cmpuint(plot_of(result)->series->len, ==, 20);
  g_assert_cmpuint(plot_of(result)->categories->len, ==, 2);
  assert_close(value_at(result, 0, "20", 0), 70);
  assert_close(value_at(result, 0, "20", 1), 2.5);
  g_assert_null(pip_chart_result_get_omission(result));
}

static void test_named_values(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  add_formula(study, "d6 + foe");
  PipKnob *foe = add_knob(study, "foe", "7, 27", PIP_SPREAD_X);
  pip_knob_set_value_name(foe, 7, "Goblin");
  pip_knob_set_value_name(foe, 27, "Bugbear");
  g_autoptr(PipChartResult) along_x = evaluate(first_chart(study));
  g_assert_cmpstr(plot_of(along_x)->categories->pdata[1], ==, "Bugbear");
  assert_close(value_at(along_x, 0, "d6 + foe", 1), 30.5);
  g_autoptr(PipReadout) readout = pip_chart_result_read(along_x, NULL, 0, 1);
  g_assert_cmpstr(readout->heading, ==, "foe: Bugbear");
  g_assert_cmpstr(((PipSeriesReading *)readout->readings->pdata[0])->fraction, ==, "61/2");

  pip_chart_set_spread(first_chart(study), PIP_SPREAD_PANELS, foe);
  g_autoptr(PipChartResult) in_panels = evaluate(first_chart(study));
  g_assert_cmpstr(pip_plot_get_panel(plot_of(in_panels), 0)->title, ==, "Goblin");
}

static void test_interval(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  add_formula(study, "d100 + n");
  add_formula(study, "d6!");
  add_knob(study, "n", "0..1", PIP_SPREAD_X);
  g_object_set(first_chart(study), "interval", 0.9, NULL);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_cmpfloat(point_at(result, 0, "d100 + n", 1).low, ==, 6);
  g_assert_cmpfloat(point_at(result, 0, "d100 + n", 1).high, ==, 96);
  g_assert_true(has_note(result, "90%"));

  g_object_set(first_chart(study), "interval", 1.0, NULL);
  g_autoptr(PipChartResult) whole = evaluate(first_chart(study));
  g_assert_cmpfloat(point_at(whole, 0, "d100 + n", 0).high, ==, 100);
  g_assert_false(point_at(whole, 0, "d6!", 0).has_interval);
  g_assert_true(has_note(whole, "no 100% interval"));
}

static void test_bands(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_BANDS);
  PipChart *chart = first_chart(study);
  add_formula(study, "d10 + n");
  add_formula(study, "d20");
  pip_chart_set_band_start(chart, 1, 7);
  pip_chart_rename_band(chart, 0, "Miss");
  pip_chart_rename_band(chart, 1, "Hit");
  PipKnob *n = add_knob(study, "n", "0..2", PIP_SPREAD_NONE);
  g_autoptr(PipChartResult) by_roll = evaluate(chart);
  g_assert_true(plot_of(by_roll)->stacked);
  assert_close(value_at(by_roll, 0, "Miss (6 or less)", 0), 0.6);
  assert_close(value_at(by_roll, 0, "Hit (7+)", 1), 0.7);

  pip_chart_set_spread(chart, PIP_SPREAD_X, n);
  g_autoptr(PipChartResult) by_knob = evaluate(chart);
  g_assert_cmpstr(pip_plot_get_panel(plot_of(by_knob), 1)->title, ==, "d20");
  assert_close(value_at(by_knob, 0, "Hit (7+)", 2), 0.6);

  g_object_set(chart, "compare", PIP_COMPARE_DIFFERENCE, NULL);
  g_autoptr(PipChartResult) compared = evaluate(chart);
  g_assert_false(plot_of(compared)->stacked);
  assert_close(value_at(compared, 0, "Miss (6 or less)", 2), -0.1);
}

static void assert_only_mark(PipChart *chart, gint64 x, const char *label) {
  g_autoptr(PipChartResult) result = evaluate(chart);
  const GArray *marks = pip_plot_get_panel(plot_of(result), 0)->marks;
  g_assert_cmpuint(marks->len, ==, 1);
  g_assert_cmpint(g_array_index(marks, PipMark, 0).x, ==, x);
  g_assert_cmpstr(g_array_index(marks, PipMark, 0).label, ==, label);
}

static void test_crossovers_below_zero(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  add_formula(study, "-3");
  add_formula(study, "n-6");
  add_knob(study, "n", "1..5", PIP_SPREAD_X);
  g_object_set(first_chart(study), "crossovers", TRUE, "compare", PIP_COMPARE_RATIO, NULL);
  assert_only_mark(first_chart(study), 4, "Best: n−6");
}

static void test_crossovers(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  PipChart *chart = first_chart(study);
  add_formula(study, "7");
  add_formula(study, "(n)d6");
  add_formula(study, "2*n");
  add_knob(study, "n", "1..6", PIP_SPREAD_X);
  g_object_set(chart, "crossovers", TRUE, NULL);
  /* Two dice only tie with 7. */
  assert_only_mark(chart, 3, "Best: Nd6");

  g_object_set(chart, "compare", PIP_COMPARE_RATIO, NULL);
  assert_only_mark(chart, 3, "Best: Nd6");

  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));
  pip_look_set_hidden(look, "(n)d6", TRUE);
  pip_chart_set_look(chart, look);
  assert_only_mark(chart, 4, "Best: 2×n");
}

static void test_cache_follows_knobs_and_edits(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  PipRoll *roll = add_formula(study, "d6 + n");
  add_formula(study, "100d6");
  PipKnob *n = add_knob(study, "n", "0..50", PIP_SPREAD_NONE);
  g_autoptr(PipCache) cache = pip_cache_new();
  const PipEffort effort = {cache};
  g_autoptr(PipChartResult) first = pip_chart_evaluate(first_chart(study), &effort, NULL, NULL);

  for (int step = 1; step <= 50; step++) {
    g_autofree char *formula = g_strdup_printf("d%d + n", step / 2 + 1);
    g_autoptr(PipSettings) settings = pip_settings_new_formula(formula);
    if (step % 2 == 0 || step == 1)
      pip_roll_set_settings(roll, settings);
    pip_knob_set_value(n, step);
    g_autoptr(PipStudy) copy = pip_study_copy(study);
    g_autoptr(PipChartResult) result = pip_chart_evaluate(first_chart(copy), &effort, NULL, NULL);

    const PipNamedDist *changed = pip_chart_result_get_dists(result)->pdata[0];
    const PipNamedDist *same = pip_chart_result_get_dists(result)->pdata[1];
    g_assert_cmpint(pip_dist_max(changed->dist), ==, step / 2 + 1 + step);
    g_assert_true(same->dist ==
                  ((PipNamedDist *)pip_chart_result_get_dists(first)->pdata[1])->dist);
  }
}

static GBytes *export_csv(PipChart *chart) {
  g_autoptr(PipChartResult) result = evaluate(chart);
  return pip_plot_to_csv(plot_of(result), pip_chart_get_look(chart));
}

static void test_dice_and_modifiers(void) {
  for (int dice_on_x = 0; dice_on_x < 2; dice_on_x++) {
    g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
    add_formula(study, "d(die) + bonus");
    PipKnob *die =
        add_knob(study, "die", "d4, d6, d20", dice_on_x ? PIP_SPREAD_X : PIP_SPREAD_SERIES);
    PipKnob *bonus =
        add_knob(study, "bonus", "-1..+2", dice_on_x ? PIP_SPREAD_SERIES : PIP_SPREAD_X);
    g_autoptr(PipChartResult) result = evaluate(first_chart(study));
    g_autofree char *x = pip_plot_format_x(plot_of(result), 2);

    g_assert_cmpstr(x, ==, dice_on_x ? "d20" : "+2");
    assert_close(value_at(result, 0, dice_on_x ? "+2" : "d20", 2), 12.5);
    g_autoptr(GBytes) spelled = export_csv(first_chart(study));
    pip_knob_set_values(die, "4, 6, 20", NULL);
    pip_knob_set_values(bonus, "-1..2", NULL);
    g_autoptr(GBytes) plain = export_csv(first_chart(study));
    g_assert_true(g_bytes_equal(spelled, plain));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sweeps/x-series-panels-and-pins", test_three_spreads);
  g_test_add_func("/sweeps/unaffected-roll-is-drawn-once", test_unaffected_roll_is_drawn_once);
  g_test_add_func("/sweeps/baseline-follows-the-series-knob",
                  test_baseline_follows_the_series_knob);
  g_test_add_func("/sweeps/threshold-knob", test_threshold_knob);
  g_test_add_func("/sweeps/rolls-along-x", test_rolls_along_x);
  g_test_add_func("/sweeps/rolls-along-x-by-knob", test_rolls_along_x_by_knob);
  g_test_add_func("/sweeps/named-values", test_named_values);
  g_test_add_func("/sweeps/interval", test_interval);
  g_test_add_func("/sweeps/bands", test_bands);
  g_test_add_func("/sweeps/crossovers", test_crossovers);
  g_test_add_func("/sweeps/crossovers-below-zero", test_crossovers_below_zero);
  g_test_add_func("/sweeps/cache-follows-knobs-and-edits", test_cache_follows_knobs_and_edits);
  g_test_add_func("/sweeps/dice-and-modifiers", test_dice_and_modifiers);
  return g_test_run();
}
