/* Grids of two knobs, of rolls and of rosters, and the forms of their numbers. */

#include "chart/text/csv.h"
#include "chart/text/table.h"
#include "study/file.h"
#include "support.h"

static PipStudy *grid_new(PipMeasure measure, const char *formula) {
  PipStudy *study = study_new(measure);
  g_object_set(first_chart(study), "style", PIP_CHART_GRID, NULL);
  add_formula(study, formula);
  return study;
}

static PipLook *look_with(const char *key, const char *value) {
  PipLook *look = pip_look_new();
  g_assert_true(pip_look_set(look, key, value, NULL));
  return look;
}

static void assert_table(PipStudy *study, const char *chances, const char *expected) {
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autoptr(PipLook) look = look_with("chances", chances);
  g_autoptr(PipTable) table = pip_table_new(plot_of(result), look, PIP_TABLE_DEFAULT);
  g_autofree char *text = pip_table_to_tsv(table);
  g_assert_cmpstr(text, ==, expected);
}

static void test_two_knobs(void) {
  g_autoptr(PipStudy) study = grid_new(PIP_MEASURE_CHANCE, "2d6 + stat >= target");
  add_knob(study, "target", "7..9", PIP_SPREAD_X);
  add_knob(study, "stat", "0..1", PIP_SPREAD_SERIES);
  assert_table(study, "percent", "stat ↓ target →\t7\t8\t9\n0\t58%\t42%\t28%\n1\t72%\t58%\t42%\n");
  pip_chart_swap_spreads(first_chart(study));
  assert_table(study, "percent", "target ↓ stat →\t0\t1\n7\t58%\t72%\n8\t42%\t58%\n9\t28%\t42%\n");

  g_autoptr(PipChartResult) grid = evaluate(first_chart(study));
  g_object_set(first_chart(study), "style", PIP_CHART_LINES, NULL);
  g_autoptr(PipChartResult) lines = evaluate(first_chart(study));
  g_autoptr(GBytes) grid_csv = pip_plot_to_csv(plot_of(grid), NULL);
  g_autoptr(GBytes) lines_csv = pip_plot_to_csv(plot_of(lines), NULL);
  g_assert_true(g_bytes_equal(grid_csv, lines_csv));
}

static void test_a_grid_stays_one(void) {
  g_autoptr(PipStudy) study = grid_new(PIP_MEASURE_EXACTLY, "d6 + n");
  add_knob(study, "n", "1..3", PIP_SPREAD_X);
  for (PipMeasure measure = 0; measure < PIP_N_MEASURES; measure++) {
    pip_chart_switch_measure(first_chart(study), measure);
    g_autoptr(PipChartResult) result = evaluate(first_chart(study));
    g_assert_cmpint(plot_of(result)->style, ==, PIP_PLOT_GRID);
  }
  g_autofree char *text = pip_study_serialize(study);
  assert_contains(text, "style=grid\n");
}

static void test_rolls_group_their_rows(void) {
  g_autoptr(PipStudy) study = grid_new(PIP_MEASURE_AVERAGE, "a * b");
  add_formula(study, "a + b");
  add_formula(study, "a");
  add_knob(study, "a", "2..3", PIP_SPREAD_X);
  add_knob(study, "b", "4..5", PIP_SPREAD_SERIES);
  assert_table(study, "percent",
               "Roll\tb ↓ a →\t2\t3\n"
               "a × b\t4\t8\t12\na × b\t5\t10\t15\n"
               "a + b\t4\t6\t7\na + b\t5\t7\t8\n"
               "a\tAny\t2\t3\n");
}

static void test_rows_are_not_cut_in_silence(void) {
  for (int n_rows = PIP_MAX_GRID_ROWS; n_rows <= PIP_MAX_GRID_ROWS + 1; n_rows++) {
    for (int rolls_across = 0; rolls_across < 2; rolls_across++) {
      g_autoptr(PipStudy) study = grid_new(PIP_MEASURE_AVERAGE, "a + b");
      g_autofree char *values = g_strdup_printf("1..%d", n_rows);
      add_knob(study, "a", "1..2", rolls_across ? PIP_SPREAD_NONE : PIP_SPREAD_X);
      add_knob(study, "b", values, PIP_SPREAD_SERIES);
      g_object_set(first_chart(study), "crossovers", TRUE, NULL);
      g_autoptr(PipChartResult) result = evaluate(first_chart(study));
      g_assert_cmpuint(plot_of(result)->series->len, ==, PIP_MAX_GRID_ROWS);
      assert_close(value_at(result, 0, "200", !rolls_across), 201);
      g_assert_cmpint(has_note(result, "200 rows"), ==, n_rows > PIP_MAX_GRID_ROWS);
    }
  }
}

static void test_fractions_as_books_print_them(void) {
  g_autoptr(PipStudy) study = grid_new(PIP_MEASURE_CHANCE, "2d6 >= target");
  add_knob(study, "target", "2, 3, 7, 8, 13", PIP_SPREAD_X);
  assert_table(study, "fraction",
               "target →\t2\t3\t7\t8\t13\n2d6 ≥ target\t36/36\t35/36\t21/36\t15/36\t0\n");
  assert_table(
      study, "one-in",
      "target →\t2\t3\t7\t8\t13\n2d6 ≥ target\talways\t1 in 1.03\t1 in 1.7\t1 in 2.4\tnever\n");

  g_autoptr(PipStudy) sums = grid_new(PIP_MEASURE_EXACTLY, "2d2");
  add_formula(sums, "d3 + 1");
  assert_table(sums, "fraction", "Result →\t2\t3\t4\n2d2\t1/4\t2/4\t1/4\nd3 + 1\t1/3\t1/3\t1/3\n");
}

/* No cell has all 36 ways for its denominator, and two different dice have no common ways. */
static void test_fractions_of_two_dice(void) {
  g_autoptr(PipStudy) study = grid_new(PIP_MEASURE_CHANCE, "2d6 >= target");
  add_knob(study, "target", "5..7", PIP_SPREAD_X);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  for (int target = 5; target <= 7; target++)
    g_assert_cmpuint(pip_plot_get_trace(plot_of(result), 0, 0)->out_of[target - 5], ==, 36);

  g_autoptr(PipStudy) dice = grid_new(PIP_MEASURE_CHANCE, "d(sides) == 1");
  add_knob(dice, "sides", "4, 6", PIP_SPREAD_X);
  g_autoptr(PipChartResult) apart = evaluate(first_chart(dice));
  g_assert_cmpuint(pip_plot_get_trace(plot_of(apart), 0, 0)->out_of[0], ==, 4);
}

static void test_a_playtest_lends_no_denominator(void) {
  g_autoptr(PipStudy) study = grid_new(PIP_MEASURE_EXACTLY, "d4");
  g_object_set(first_chart(study), "playtest-rolls", 100, NULL);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_cmpuint(pip_plot_get_trace(plot_of(result), 0, 0)->out_of[0], ==, 4);
  g_assert_cmpuint(pip_plot_get_trace(plot_of(result), 0, 1)->out_of[0], ==, 100);
}

/* Whatever denominator a cell is given, its fraction is that of counting the dice. */
static void test_fractions_match_a_count(void) {
  g_autoptr(PipStudy) study = grid_new(PIP_MEASURE_CHANCE, "(n)d6 >= target");
  add_knob(study, "target", "1..20", PIP_SPREAD_X);
  add_knob(study, "n", "1..8", PIP_SPREAD_SERIES);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autoptr(PipLook) look = look_with("chances", "fraction");
  g_autoptr(PipTable) table = pip_table_new(plot_of(result), look, PIP_TABLE_DEFAULT);
  gint64 below[21] = {0}; /* the ways to a total under each target */
  gint64 all = 1;
  for (int target = 1; target <= 20; target++)
    below[target] = 1;
  for (int row = 0; row < 8; row++) {
    all *= 6;
    for (int target = 20; target >= 1; target--) {
      below[target] = 0;
      for (int face = 1; face <= MIN(6, target); face++)
        below[target] += below[target - face];
      g_autofree char *cell = pip_table_get_cell(table, row, target);
      char *rest = NULL;
      gint64 ways = g_ascii_strtoll(cell, &rest, 10) + g_str_equal(cell, "always");
      gint64 out_of = *rest == '/' ? g_ascii_strtoll(rest + 1, NULL, 10) : 1;
      g_assert_cmpint(ways * all, ==, (all - below[target]) * out_of);
    }
  }
}

/* Both are a half to many digits, and neither is one. */
static void test_fractions_are_never_guessed(void) {
  static const char *const formulas[] = {"d2 == 1 or 30d6 == 30", "d2 == 1 or 12d6 == 12"};
  for (gsize i = 0; i < G_N_ELEMENTS(formulas); i++) {
    g_autoptr(PipStudy) study = grid_new(PIP_MEASURE_CHANCE, formulas[i]);
    g_autoptr(PipChartResult) result = evaluate(first_chart(study));
    g_autoptr(PipLook) look = look_with("chances", "fraction");
    look->no_percent_sign = TRUE;
    g_autoptr(PipTable) table = pip_table_new(plot_of(result), look, PIP_TABLE_DEFAULT);
    g_autofree char *cell = pip_table_get_cell(table, 0, 1);
    g_assert_cmpstr(cell, ==, "50%");
    g_autoptr(GPtrArray) notes = pip_table_list_notes(table);
    assert_contains(notes->pdata[0], "exact");
  }
}

static void test_readout_follows_the_look(void) {
  static const char *const cases[][3] = {
      {"decimals", "auto", "stat: 1 · target: 9 — 41.667% · 5/12 · 1 in 2.4 · 7 to 5 against"},
      {"decimals", "0", "stat: 1 · target: 9 — 42% · 5/12 · 1 in 2.4 · 7 to 5 against"},
      {"percent-sign", "false",
       "stat: 1 · target: 9 · In percent — 41.667 · 5/12 · 1 in 2.4 · 7 to 5 against"},
      {"chances", "one-in", "stat: 1 · target: 9 — 1 in 2.4 · 41.667% · 5/12 · 7 to 5 against"},
      {"chances", "fraction",
       "stat: 1 · target: 9 — 15/36 · 41.667% · 5/12 · 1 in 2.4 · 7 to 5 against"},
  };
  g_autoptr(PipStudy) study = grid_new(PIP_MEASURE_CHANCE, "2d6 + stat >= target");
  add_knob(study, "target", "3..9", PIP_SPREAD_X);
  add_knob(study, "stat", "0..1", PIP_SPREAD_SERIES);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipLook) look = look_with(cases[i][0], cases[i][1]);
    g_autofree char *text = pip_chart_result_read_cell(result, look, 0, 1, 9);
    g_assert_cmpstr(text, ==, cases[i][2]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/grids/two-knobs", test_two_knobs);
  g_test_add_func("/grids/a-grid-stays-one", test_a_grid_stays_one);
  g_test_add_func("/grids/rolls-group-their-rows", test_rolls_group_their_rows);
  g_test_add_func("/grids/rows-are-not-cut-in-silence", test_rows_are_not_cut_in_silence);
  g_test_add_func("/grids/fractions-as-books-print-them", test_fractions_as_books_print_them);
  g_test_add_func("/grids/fractions-match-a-count", test_fractions_match_a_count);
  g_test_add_func("/grids/fractions-are-never-guessed", test_fractions_are_never_guessed);
  g_test_add_func("/grids/readout-follows-the-look", test_readout_follows_the_look);
  g_test_add_func("/grids/fractions-of-two-dice", test_fractions_of_two_dice);
  g_test_add_func("/grids/a-playtest-lends-no-denominator", test_a_playtest_lends_no_denominator);
  return g_test_run();
}
