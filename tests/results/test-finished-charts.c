#include "study/file.h"
#include "study/history.h"
#include "support.h"

/* The first chart names no rolls, so it has them all. */
#define STUDY                                                                                      \
  "[Study]\nversion=2\n"                                                                           \
  "[Knob n]\nvalues=1..3\n[Knob idle]\nvalues=1..2\n"                                              \
  "[Roll 1]\nmechanic=pool\ndice=4\n"                                                              \
  "[Roll 2]\nsteps=\n| result total = (n)d6\n"                                                     \
  "[Chart 1]\nmeasure=average\nx-knob=n\npanel-knob=idle\n"                                        \
  "[Chart 2]\nmeasure=exactly\nrolls=1\n"                                                          \
  "[Chart 3]\nmeasure=average\nx-knob=n\nseries-knob=idle\nrolls=1\n"

static PipStudy *parse(const char *text) {
  g_autoptr(GError) error = NULL;
  PipStudy *study = pip_study_parse(text, -1, &error);
  g_assert_no_error(error);
  return study;
}

static PipStudy *save_and_open(PipStudy *study) {
  g_autofree char *text = pip_study_serialize(study);
  PipStudy *opened = parse(text);
  g_assert_true(pip_study_equal(opened, study));
  return opened;
}

static guint count_rolls(PipChart *chart) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(chart);
  return rolls->len;
}

/* Its title and the names of its series. */
static char *read_words(PipStudy *study, guint chart) {
  g_autoptr(PipChartResult) result = evaluate(pip_study_get_chart(study, chart));
  const PipPlot *plot = plot_of(result);
  GString *words = g_string_new(plot->title);
  for (guint i = 0; i < plot->series->len; i++)
    g_string_append_printf(words, "\n%s", pip_plot_get_series(plot, i)->name);
  return g_string_free(words, FALSE);
}

static void assert_words(PipStudy *study, guint chart, const char *expected) {
  g_autofree char *words = read_words(study, chart);
  g_assert_cmpstr(words, ==, expected);
}

static void test_new_roll_joins_one_chart(gconstpointer duplicates) {
  g_autoptr(PipStudy) study = parse(STUDY);
  g_autoptr(PipStudy) before = pip_study_copy(study);
  g_autoptr(PipHistory) history = pip_history_new(study);
  PipChart *current = pip_study_get_chart(study, 2);
  PipRoll *first = pip_study_get_roll(study, 0);
  g_autofree char *all = read_words(study, 0), *picked = read_words(study, 1);
  g_assert_cmpuint(count_rolls(first_chart(study)), ==, 2);

  PipRoll *roll = duplicates ? pip_study_duplicate_roll(study, current, first)
                             : pip_study_add_roll(study, current, &pip_mechanic_pool);
  g_assert_true(pip_chart_includes_roll(current, roll));
  pip_history_undo(history);
  g_assert_true(pip_study_equal(study, before));
  pip_history_redo(history);

  /* Set apart from its new neighbour, the first roll gets another automatic name. */
  g_autoptr(PipStudy) opened = save_and_open(study);
  roll = pip_study_get_roll(opened, duplicates ? 1 : 2);
  pip_study_set_field(opened, NULL, roll,
                      pip_settings_find_slot(pip_roll_get_settings(roll), "sides", 0), "10");
  g_assert_cmpstr(pip_roll_get_display_name(pip_study_get_roll(opened, 0)), !=,
                  pip_roll_get_display_name(pip_study_get_roll(before, 0)));
  g_assert_cmpuint(count_rolls(first_chart(opened)), ==, 2);
  assert_words(opened, 0, all);
  assert_words(opened, 1, picked);

  pip_chart_set_includes_roll(pip_study_get_chart(opened, 1), roll, TRUE);
  g_autofree char *both = read_words(opened, 1);
  assert_contains(both, pip_roll_get_display_name(pip_study_get_roll(opened, 0)));
  assert_contains(both, pip_roll_get_display_name(roll));

  pip_study_remove_roll(opened, roll);
  g_assert_true(pip_study_equal(opened, before));
}

static void test_new_chart_inherits_what_its_rolls_use(void) {
  g_autoptr(PipStudy) study = parse(STUDY);
  PipChart *of_all = pip_study_add_chart(study, first_chart(study));
  g_assert_cmpuint(count_rolls(of_all), ==, 2);
  g_assert_cmpstr(pip_chart_get_spec(of_all)->x_knob, ==, "n");
  g_assert_cmpstr(pip_chart_get_spec(of_all)->panel_knob, ==, "");

  PipChart *of_pool = pip_study_add_chart(study, pip_study_get_chart(study, 2));
  g_assert_cmpuint(count_rolls(of_pool), ==, 1);
  g_assert_cmpstr(pip_chart_get_spec(of_pool)->x_knob, ==, "");
  g_assert_cmpstr(pip_chart_get_spec(of_pool)->series_knob, ==, "");
}

static void test_blank_chart(void) {
  g_autoptr(PipStudy) study = parse(STUDY);
  g_autoptr(PipStudy) before = pip_study_copy(study);
  g_autoptr(PipHistory) history = pip_history_new(study);
  g_assert_cmpuint(count_rolls(pip_study_add_blank_chart(study)), ==, 0);
  g_autoptr(PipStudy) opened = save_and_open(study);
  pip_history_undo(history);
  g_assert_true(pip_study_equal(study, before));

  PipChart *blank = pip_study_get_chart(opened, 3);
  g_autoptr(PipSettings) settings = pip_settings_new_formula("2d6");
  g_assert_cmpuint(count_rolls(blank), ==, 0);
  pip_study_add_roll_to(opened, blank, settings);
  g_autoptr(PipChartResult) result = evaluate(blank);
  g_assert_cmpuint(plot_of(result)->series->len, ==, 1);
  assert_close(value_at(result, 0, "2d6", 7), 1.0 / 6);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/finished-charts/new-roll", NULL, test_new_roll_joins_one_chart);
  g_test_add_data_func("/finished-charts/duplicate", "", test_new_roll_joins_one_chart);
  g_test_add_func("/finished-charts/new-chart", test_new_chart_inherits_what_its_rolls_use);
  g_test_add_func("/finished-charts/blank-chart", test_blank_chart);
  return g_test_run();
}
