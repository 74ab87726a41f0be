/* Faulty rolls, scripts, limits and cancellation. */

#include "results/export-charts.h"
#include "support.h"

static const PipProblem *only_problem(const PipChartResult *result) {
  g_assert_cmpuint(pip_chart_result_get_problems(result)->len, ==, 1);
  return pip_chart_result_get_problems(result)->pdata[0];
}

static void test_bad_roll_leaves_the_others(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  PipRoll *bad = add_formula(study, "2d6 + oops");
  add_formula(study, "d4");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_close(value_at(result, 0, "d4", 1), 0.25);
  g_assert_null(pip_chart_result_get_obstacle(result));

  const PipProblem *problem = only_problem(result);
  g_assert_cmpuint(problem->roll, ==, pip_part_get_id(bad));
  g_assert_cmpstr(problem->culprit.field->key, ==, "formula");
  g_assert_cmpint(problem->remark->place.start, ==, 6);

  g_autoptr(GError) error = NULL;
  g_assert_false(pip_chart_result_check(result, study, &error));
  assert_contains(error->message, "2d6 + oops");
}

static void test_a_die_that_is_not_rolled_is_pointed_out(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  PipRoll *added = add_formula(study, "d20 + skill");
  add_formula(study, "d(skill) + skill / 2");
  add_knob(study, "skill", "d4, d6", PIP_SPREAD_X);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));

  const PipProblem *problem = only_problem(result);
  g_assert_true(problem->is_warning);
  g_assert_cmpuint(problem->roll, ==, pip_part_get_id(added));
  assert_contains(problem->remark->message, "write d(skill)");
}

static void test_bad_point_leaves_a_gap(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  add_formula(study, "d(sides)");
  add_knob(study, "sides", "-1..3", PIP_SPREAD_X);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_false(has_value_at(result, "d(sides)", 0));
  assert_close(value_at(result, 0, "d(sides)", 3), 2);
  g_assert_cmpstr(only_problem(result)->where, ==, "sides: −1");
}

static void assert_obstacle(PipStudy *study, const char *part) {
  for (PipMeasure measure = 0; measure <= PIP_MEASURE_BANDS; measure++) {
    g_object_set(first_chart(study), "measure", measure, NULL);
    g_autoptr(PipChartResult) result = evaluate(first_chart(study));
    g_assert_cmpuint(plot_of(result)->panels->len, >, 0);
    assert_contains(pip_chart_result_get_obstacle(result), part);
    g_autoptr(PipReadout) readout = pip_chart_result_read(result, NULL, 0, 0);
    g_assert_nonnull(readout->heading);
  }
}

static void test_nothing_to_draw(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  assert_obstacle(study, "Add a roll");
  PipRoll *roll = add_script(study, "X: 1");
  assert_obstacle(study, "no output");
  pip_roll_set_program(roll, "output d{}");
  assert_obstacle(study, "no results");
  g_object_set(roll, "name", "Broken", NULL);
  pip_roll_set_program(roll, "output (");
  assert_obstacle(study, "Broken");
  add_formula(study, "d6");
  g_object_set(first_chart(study), "compare", PIP_COMPARE_DIFFERENCE, NULL);
  assert_obstacle(study, "Broken");
}

static void test_script_outputs(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  add_script(study, "N: 2\n output Nd6 named \"dice\"\n output d{} named \"none\"\n"
                    "output Nd4 named \"[N] small\"\n output 1 named \"dice\"\n"
                    "if N > 2 { output N named \"late\" }");
  add_knob(study, "n", "1..3", PIP_SPREAD_X);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_close(value_at(result, 0, "dice", 3), 10.5);
  assert_close(value_at(result, 0, "dice (2)", 3), 1);
  /* "1 small" would be untrue of all but one point. */
  assert_close(value_at(result, 0, "Output 3", 2), 5);
  g_assert_false(has_value_at(result, "late", 2));
  assert_close(value_at(result, 0, "late", 3), 3);
  g_assert_true(has_note(result, "none"));
}

static void test_script_warning(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  add_script(study, "function: deep N:n { result: 1 + [deep N] }\n output [deep 1]");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_true(only_problem(result)->is_warning);
  g_assert_true(pip_chart_result_check(result, study, NULL));
}

static void test_series_limit(void) {
  for (int count = PIP_MAX_SERIES; count <= PIP_MAX_SERIES + 1; count++) {
    g_autofree char *values = g_strdup_printf("1..%d", count);
    g_autofree char *script = g_strdup_printf("loop N over {%s} { output dN }", values);
    g_autoptr(PipStudy) by_knob = study_new(PIP_MEASURE_EXACTLY);
    add_formula(by_knob, "d(n)");
    add_knob(by_knob, "n", values, PIP_SPREAD_SERIES);
    g_autoptr(PipStudy) by_script = study_new(PIP_MEASURE_EXACTLY);
    add_script(by_script, script);
    g_autoptr(PipStudy) by_rolls = study_new(PIP_MEASURE_EXACTLY);
    for (int i = 0; i < count; i++)
      add_formula(by_rolls, "d6");

    PipStudy *studies[] = {by_knob, by_script, by_rolls};
    for (gsize i = 0; i < G_N_ELEMENTS(studies); i++) {
      g_autoptr(PipChartResult) result = evaluate(first_chart(studies[i]));
      g_assert_cmpuint(plot_of(result)->series->len, ==, PIP_MAX_SERIES);
      g_assert_cmpint(has_note(result, "first 30 series"), ==, count > PIP_MAX_SERIES);
    }
  }
}

static void test_point_limit(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  add_formula(study, "x");
  PipKnob *x = add_knob(study, "x", "1..100000", PIP_SPREAD_X);
  g_autoptr(PipProgress) progress = pip_progress_new();
  g_assert_cmpfloat(pip_progress_get(progress), <, 0);
  g_autoptr(PipChartResult) result =
      pip_chart_evaluate(first_chart(study), &(PipEffort){.progress = progress}, NULL, NULL);
  g_assert_cmpfloat(pip_progress_get(progress), ==, 1);
  const PipTrace *trace = pip_plot_get_trace(plot_of(result), 0, 0);
  g_assert_cmpuint(trace->length, ==, PIP_MAX_CHART_POINTS);
  for (gsize i = 0; i < trace->length; i++)
    g_assert_cmpfloat(trace->value[i], ==, i + 1);

  /* 11 × 9091 = 100,001 */
  pip_knob_set_values(x, "1..9091", NULL);
  add_knob(study, "panel", "1..11", PIP_SPREAD_PANELS);
  g_autoptr(GError) error = NULL;
  g_assert_null(pip_chart_evaluate(first_chart(study), NULL, NULL, &error));
  g_assert_error(error, PIP_ERROR, PIP_ERROR_SIZE_LIMIT);
}

static PipStudy *make_slow_study(void) {
  PipStudy *study = study_new(PIP_MEASURE_AVERAGE);
  add_formula(study, "(n)d100kh100");
  add_knob(study, "n", "1000..50000", PIP_SPREAD_X);
  return study;
}

static void test_time_limit(void) {
  g_autoptr(PipStudy) study = make_slow_study();
  g_autoptr(GError) error = NULL;
  g_assert_null(
      pip_chart_evaluate(first_chart(study), &(PipEffort){.time_limit = 0.05}, NULL, &error));
  g_assert_error(error, PIP_ERROR, PIP_ERROR_TIME_LIMIT);
}

static void test_cancel(void) {
  g_autoptr(PipStudy) study = make_slow_study();
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GAsyncResult) done = NULL;
  pip_chart_evaluate_async(first_chart(study), &(PipEffort){0}, cancellable, store_result, &done);
  g_usleep(20000);
  g_cancellable_cancel(cancellable);
  wait_for(&done);
  g_autoptr(GError) error = NULL;
  g_assert_null(pip_chart_evaluate_finish(done, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_worker_has_a_copy(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  PipRoll *roll = add_formula(study, "d4");
  g_autoptr(GAsyncResult) done = NULL;
  g_autoptr(GCancellable) unused = g_cancellable_new();
  pip_chart_evaluate_async(first_chart(study), NULL, unused, store_result, &done);
  pip_study_remove_roll(study, roll);
  wait_for(&done);
  g_autoptr(PipChartResult) result = pip_chart_evaluate_finish(done, NULL);
  assert_close(value_at(result, 0, "d4", 4), 0.25);
}

static void test_export_all(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  add_formula(study, "d4");
  PipChart *broken = pip_study_duplicate_chart(study, first_chart(study));
  PipChart *last = pip_study_duplicate_chart(study, broken);
  g_object_set(first_chart(study), "name", "../../Größe: <b>", NULL);
  g_object_set(broken, "measure", PIP_MEASURE_CHANCE, "threshold", "oops", NULL);
  g_object_set(last, "name", "", NULL);

  g_autofree char *path = g_dir_make_tmp("pipsmith-export-XXXXXX", NULL);
  g_autoptr(GFile) folder = g_file_new_for_path(path);
  g_autoptr(GAsyncResult) done = NULL;
  g_autoptr(GCancellable) unused = g_cancellable_new();
  pip_study_export_charts_async(study, folder, &(PipFolderExport){PIP_FORMAT_CSV}, NULL, unused,
                                store_result, &done);
  wait_for(&done);
  g_autoptr(GPtrArray) exported = pip_study_export_charts_finish(done, NULL);

  const char *names[] = {"01-größe-b.csv", NULL, "03-chart.csv"};
  g_assert_cmpuint(exported->len, ==, G_N_ELEMENTS(names));
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    const PipExportedChart *chart = exported->pdata[i];
    g_autofree char *name = g_file_get_relative_path(folder, chart->file);
    g_assert_cmpint(chart->error == NULL, ==, names[i] != NULL);
    g_assert_cmpstr(g_file_query_exists(chart->file, NULL) ? name : NULL, ==, names[i]);
    g_file_delete(chart->file, NULL, NULL);
  }
  /* This also shows that nothing else was left in the folder. */
  g_assert_true(g_file_delete(folder, NULL, NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/problems/bad-roll-leaves-the-others", test_bad_roll_leaves_the_others);
  g_test_add_func("/problems/bad-point-leaves-a-gap", test_bad_point_leaves_a_gap);
  g_test_add_func("/problems/nothing-to-draw", test_nothing_to_draw);
  g_test_add_func("/scripts/outputs", test_script_outputs);
  g_test_add_func("/scripts/warning", test_script_warning);
  g_test_add_func("/limits/series", test_series_limit);
  g_test_add_func("/limits/points", test_point_limit);
  g_test_add_func("/limits/time", test_time_limit);
  g_test_add_func("/worker/cancel", test_cancel);
  g_test_add_func("/worker/has-a-copy", test_worker_has_a_copy);
  g_test_add_func("/worker/export-all", test_export_all);
  g_test_add_func("/problems/a-die-that-is-not-rolled-is-pointed-out",
                  test_a_die_that_is_not_rolled_is_pointed_out);
  return g_test_run();
}
