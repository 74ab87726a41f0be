#include "chart/text/view.h"
#include "study/file.h"
#include "support.h"

static void assert_keys(PipStudy *study, const char *expected) {
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autoptr(GString) keys = g_string_new(NULL);
  for (guint i = 0; i < plot_of(result)->series->len; i++)
    g_string_append_printf(keys, "%s;", pip_plot_get_series(plot_of(result), i)->key);
  g_assert_cmpstr(keys->str, ==, expected);
}

static void test_keys(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  add_knob(study, "n", "2, 5", PIP_SPREAD_SERIES);
  add_formula(study, "d6");
  add_formula(study, "d6 + n");
  add_script(study, "output d4 named \"a\" output d6 named \"a\"");
  assert_keys(study, "roll-1;roll-2@2;roll-2@5;roll-3/1;roll-3/2;");
  pip_study_remove_roll(study, pip_study_get_roll(study, 0));
  assert_keys(study, "roll-2@2;roll-2@5;roll-3/1;roll-3/2;");
  g_object_set(first_chart(study), "measure", PIP_MEASURE_AVERAGE, NULL);
  assert_keys(study, "rolls@2;rolls@5;");
}

static void test_hidden_through_rename(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  add_formula(study, "d6");
  PipRoll *roll = add_formula(study, "d8");
  g_autoptr(PipChartResult) before = evaluate(first_chart(study));
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(first_chart(study)));
  pip_look_hide_series(look, plot_of(before), 1, TRUE);

  g_object_set(roll, "name", "Sword", NULL);
  g_autoptr(PipChartResult) after = evaluate(first_chart(study));
  g_assert_false(pip_look_hides_series(look, plot_of(after), 0));
  g_assert_true(pip_look_hides_series(look, plot_of(after), 1));
}

static void test_hidden_by_name(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_EXACTLY);
  add_formula(study, "d6");
  add_formula(study, "d8");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(first_chart(study)));
  pip_look_set_hidden(look, "d8", TRUE);
  g_assert_true(pip_look_hides_series(look, plot_of(result), 1));
  pip_look_hide_series(look, plot_of(result), 1, FALSE);
  g_assert_false(pip_look_hides_series(look, plot_of(result), 1));
}

static void test_saved_name_through_rename(void) {
  g_autoptr(PipStudy) study = pip_study_parse(
      "[Study]\nversion=1\n[Roll 1]\nmechanic=pool\n[Roll 2]\nmechanic=pool\nreroll=ones\n"
      "[Chart 1]\nhidden-series=Plain roll;\n",
      -1, NULL);
  g_autoptr(PipChartResult) before = evaluate(first_chart(study));
  g_assert_cmpstr(pip_plot_get_series(plot_of(before), 0)->name, ==, "No reroll");
  g_assert_true(pip_look_hides_series(pip_chart_get_look(first_chart(study)), plot_of(before), 0));

  g_object_set(pip_study_get_roll(study, 0), "name", "Novice", NULL);
  g_autoptr(PipChartResult) after = evaluate(first_chart(study));
  g_assert_true(pip_look_hides_series(pip_chart_get_look(first_chart(study)), plot_of(after), 0));
  g_assert_false(pip_look_hides_series(pip_chart_get_look(first_chart(study)), plot_of(after), 1));
}

static void test_removed_roll_leaves_no_key(void) {
  g_autoptr(PipStudy) study =
      pip_study_parse("[Study]\nversion=2\n[Roll 1]\nmechanic=pool\n[Roll 12]\nmechanic=pool\n"
                      "[Chart 1]\nhidden-series=roll-1;roll-12;roll-1@3;roll-1/damage;\n",
                      -1, NULL);
  pip_study_remove_roll(study, pip_study_get_roll(study, 0));
  g_autofree char *hidden = pip_look_get(pip_chart_get_look(first_chart(study)), "hidden-series");
  g_assert_cmpstr(hidden, ==, "roll-12;");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/results/series-keys/of-each-kind", test_keys);
  g_test_add_func("/results/series-keys/hidden-through-a-rename", test_hidden_through_rename);
  g_test_add_func("/results/series-keys/hidden-by-name", test_hidden_by_name);
  g_test_add_func("/results/series-keys/saved-name-through-a-rename",
                  test_saved_name_through_rename);
  g_test_add_func("/results/series-keys/a-removed-roll-leaves-none",
                  test_removed_roll_leaves_no_key);
  return g_test_run();
}
