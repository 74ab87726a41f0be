/* Lookup grids, and tables that must split. */

#include <math.h>

#include "chart/render/typeset.h"
#include "chart/text/format.h"
#include "chart/text/table.h"
#include "samples.h"

/* The chance that the best of so many d6, down, is at least a target, across; for targets past 6,
 * a half of the chance before. */
static PipPlot *make_grid(int n_rows, int n_columns) {
  PipPlot *plot = pip_plot_new(PIP_Y_CHANCE, PIP_PLOT_GRID);
  plot->title = g_strdup("Battle");
  plot->y_title = g_strdup("Chance");
  plot->legend_title = g_strdup("Attackers");
  plot->x_title = g_strdup("Defenders");
  pip_plot_add_panel(plot, NULL);
  for (int row = 0; row < n_rows; row++) {
    g_autofree char *name = g_strdup_printf("%d", row + 1);
    pip_plot_add_series(plot, name, row);
    for (int x = 1; x <= n_columns; x++) {
      double chance = (1 - pow((MIN(x, 6) - 1) / 6.0, row + 1)) * pow(0.5, MAX(x - 6, 0));
      pip_trace_add(pip_plot_get_trace(plot, 0, row), (PipPoint){x, chance});
    }
  }
  return plot;
}

static PipTypeset *set(const PipPlot *plot, const PipLook *look, double width, double height) {
  g_autoptr(GError) error = NULL;
  PipTypeset *typeset =
      pip_typeset_new(plot, look, &(PipCanvas){PIP_MEDIUM_PRINT, width * MM, height * MM}, &error);
  g_assert_no_error(error);
  return typeset;
}

static const PipTextBox *get_text(const PipTypeset *typeset, guint index) {
  return &g_array_index(typeset->sheet.labels, PipLabel, index).info;
}

static int count_texts(const PipTypeset *typeset, const char *text) {
  int count = 0;
  for (guint i = 0; i < typeset->sheet.labels->len; i++)
    count += g_str_equal(get_text(typeset, i)->text, text);
  return count;
}

static void assert_nothing_overlaps(const PipTypeset *typeset) {
  for (guint i = 0; i < typeset->sheet.labels->len; i++) {
    PipBox a = get_text(typeset, i)->box;
    g_assert_cmpfloat(get_text(typeset, i)->size, >=, PIP_MIN_TEXT_SIZE);
    for (guint j = 0; j < i; j++) {
      PipBox b = get_text(typeset, j)->box;
      g_assert_false(fmin(a.x + a.width, b.x + b.width) - fmax(a.x, b.x) > 1e-6 &&
                     fmin(a.y + a.height, b.y + b.height) - fmax(a.y, b.y) > 1e-6);
    }
  }
}

static void test_series_run_down(void) {
  g_autoptr(PipPlot) plot = make_grid(2, 3);
  g_autoptr(PipTable) table = pip_table_new(plot, NULL, PIP_TABLE_DEFAULT);
  assert_taken(pip_table_to_tsv(table), "Attackers ↓ Defenders →\t1\t2\t3\n"
                                        "1\t100%\t83%\t67%\n"
                                        "2\t100%\t97%\t89%\n");
  g_autoptr(PipLook) look = make_look("percent-sign", "false", "decimals", "1", "x-min", "3",
                                      "hidden-series", "1", "x-title", "Foes", NULL);
  g_autoptr(PipTable) narrowed = pip_table_new(plot, look, PIP_TABLE_DEFAULT);
  assert_taken(pip_table_to_markdown(narrowed),
               "| Attackers ↓ Foes → (%) | 3 |\n| :-- | --: |\n| 2 | 88.9 |\n");
  assert_taken(pip_plot_describe(plot),
               "Battle. Grid. Rows: Attackers. Columns: Defenders. Cells: Chance.");
}

static void test_a_heading_owns_up_to_the_missing_sign(void) {
  static const char *const cases[][3] = {{"caption", "", "Chance (%)"},
                                         {"y-title", "", "In percent"},
                                         {"subtitle", "", "In percent"},
                                         {"subtitle", "Mine", "In percent · Mine"},
                                         {"title", "Your chances", "In percent"}};
  g_autoptr(PipPlot) plot = make_grid(2, 3);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipLook) look = make_look("percent-sign", "false", cases[i][0], cases[i][1], NULL);
    g_autoptr(PipTypeset) typeset = set(plot, look, 85, 0);
    g_assert_cmpint(count_texts(typeset, cases[i][2]), ==, 1);
    g_assert_cmpint(count_texts(typeset, "83"), ==, 1);
  }
}

static void test_eleven_by_eleven_fits_a_column(void) {
  g_autoptr(PipPlot) plot = make_grid(11, 11);
  static const char *const fonts[] = {"sans-serif", "serif", "DejaVu Sans"};
  for (gsize i = 0; i < G_N_ELEMENTS(fonts); i++) {
    g_autoptr(PipLook) look = make_look("font", fonts[i], NULL);
    g_autoptr(PipTypeset) typeset = set(plot, look, 85, 0);
    g_assert_false(typeset->sheet.warnings & PIP_WARN_CONTINUED);
    g_assert_cmpint(count_texts(typeset, "Attackers"), ==, 1);
    g_assert_cmpint(count_texts(typeset, "Defenders"), ==, 1);
    g_assert_cmpfloat(typeset->sheet.bounds.height, <=, 61.5 * MM);
    /* The sign is in each cell or in the heading. */
    g_assert_cmpint(count_texts(typeset, "83%"), !=, count_texts(typeset, "Chance (%)"));
    assert_nothing_overlaps(typeset);
  }
  g_autoptr(PipTypeset) wide = set(plot, NULL, 170, 0);
  g_assert_cmpint(count_texts(wide, "100%"), ==, 11);
  g_assert_cmpint(wide->sheet.warnings, ==, 0);
}

static void test_splits_are_even_and_said(void) {
  for (int n_columns = 16; n_columns <= 31; n_columns += 3) {
    g_autoptr(PipPlot) plot = make_grid(2, n_columns);
    g_autoptr(PipLook) look = make_look("decimals", "2", NULL);
    g_autoptr(PipTypeset) typeset = set(plot, look, 85, 0);
    int n_blocks = 0;
    int sizes[31] = {0};
    for (guint i = 0; i < typeset->sheet.labels->len; i++) {
      const PipTextBox *text = get_text(typeset, i);
      n_blocks += text->role == PIP_TEXT_LEGEND_TITLE;
      if (text->role == PIP_TEXT_X_TICK && g_ascii_isdigit(text->text[0]))
        sizes[n_blocks - 1]++;
    }
    g_assert_cmpint(n_blocks, >, 1);
    for (int block = 0; block < n_blocks; block++)
      g_assert_cmpint(sizes[block], ==, n_columns / n_blocks + (block < n_columns % n_blocks));
    g_assert_cmpint(count_texts(typeset, "Defenders (continued)"), ==, n_blocks - 1);
    g_assert_true(typeset->sheet.warnings & PIP_WARN_CONTINUED);
  }
}

static void test_a_table_names_its_columns(void) {
  g_autoptr(PipPlot) plot = make_grid(2, 3);
  plot->style = PIP_PLOT_LINES;
  g_autoptr(PipTypeset) typeset = set(plot, NULL, 85, 0);
  g_assert_cmpint(count_texts(typeset, "Attackers"), ==, 1);
  g_autoptr(PipLook) look = make_look("percent-sign", "false", "x-max", "1", NULL);
  g_autoptr(PipTable) table = pip_table_new(plot, look, PIP_TABLE_DEFAULT);
  assert_taken(pip_table_to_tsv(table),
               "Defenders\tAttackers: 1 (%)\tAttackers: 2 (%)\n1\t100.00\t100.00\n");
}

static void test_a_spreadsheet_gets_percentages(void) {
  g_autoptr(PipPlot) plot = make_grid(1, 2);
  g_autoptr(PipLook) look = make_look("chances", "one-in", NULL);
  g_autoptr(PipTable) table = pip_table_new(plot, look, PIP_TABLE_IN_PERCENT);
  assert_taken(pip_table_get_cell(table, 0, 2), "83%");
}

static void test_an_average_is_never_minus_zero(void) {
  assert_taken(pip_format_value(PIP_Y_NUMBER, -0.49, 0, 0), "0");
  assert_taken(pip_format_value(PIP_Y_NUMBER, -0.5, 0, 0), "−1");
  assert_taken(pip_format_value(PIP_Y_NUMBER, -0.049, 0, 1), "0.0");
  assert_taken(pip_format_value(PIP_Y_NUMBER, -0.05, 0, 1), "−0.1");
}

static void test_whole_numbers_do_not_mislead(void) {
  g_autoptr(PipLook) look = make_look("decimals", "0", "chances", "one-in", NULL);
  PipNumerals chances = pip_numerals_new(&(PipPlot){.y_kind = PIP_Y_CHANCE}, look, 2);
  assert_taken(pip_numerals_format(&chances, &(PipPoint){.value = 0.6}), "1 in 1.7");
  assert_taken(pip_numerals_format(&chances, &(PipPoint){.value = 0.5}), "1 in 2");
  assert_taken(pip_numerals_format(&chances, &(PipPoint){.value = 5 / 36.0}), "1 in 7");
  PipNumerals ratios = pip_numerals_new(&(PipPlot){.y_kind = PIP_Y_RATIO}, look, 2);
  assert_taken(pip_numerals_format(&ratios, &(PipPoint){.value = 1.4}), "1.4×");
}

static void test_shading(void) {
  g_autoptr(PipPlot) plot = make_grid(1, 6);
  g_autoptr(PipLook) look = make_look("shading", "true", NULL);
  g_autoptr(PipTypeset) tinted = set(plot, look, 85, 0);
  g_assert_cmpuint(tinted->shades->len, ==, 6);
  for (guint i = 0; i < 6; i++)
    g_assert_cmpfloat_with_epsilon(g_array_index(tinted->shades, PipTypesetShade, i).strength,
                                   (6 - i) / 6.0, 1e-12);

  look->theme = PIP_THEME_BLACK_WHITE;
  g_autoptr(PipTypeset) outlined = set(plot, look, 85, 0);
  g_assert_cmpuint(outlined->shades->len, ==, 0);
  /* Above and below four cells, and at both ends. */
  g_assert_cmpuint(outlined->edges->len, ==, 2 * 4 + 2);
  g_assert_cmpint(count_texts(outlined, "Outlined: 50% or more."), ==, 1);
}

static void test_stripes(void) {
  static const char *const cases[][2] = {
      {"theme", "greyscale"}, {"stripes", "false"}, {"theme", "black-white"}, {"shading", "true"}};
  g_autoptr(PipPlot) plot = make_grid(4, 3);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipLook) look = make_look(cases[i][0], cases[i][1], NULL);
    g_autoptr(PipTypeset) typeset = set(plot, look, 85, 0);
    g_assert_cmpuint(typeset->stripes->len, ==, i == 0 ? 2 : 0);
  }
}

static void test_any_grid_is_set_or_refused(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(7);
  int n_set = 0;
  for (int i = 0; i < 40; i++) {
    g_autoptr(PipPlot) plot = sample_random_plot(rand);
    g_autoptr(PipLook) look = sample_random_look(rand);
    plot->style = PIP_PLOT_GRID;
    look->shading = i % 2;
    look->chances = i % PIP_N_CHANCE_FORMS;
    g_autoptr(GError) error = NULL;
    g_autoptr(PipTypeset) typeset = pip_typeset_new(
        plot, look, &(PipCanvas){PIP_MEDIUM_PRINT, g_rand_int_range(rand, 50, 200) * MM}, &error);
    g_assert_true(!typeset != !error);
    if (typeset && typeset->sheet.labels->len < 1500) {
      assert_nothing_overlaps(typeset);
      n_set++;
    }
  }
  g_assert_cmpint(n_set, >, 15);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/grid/series-run-down", test_series_run_down);
  g_test_add_func("/chart/grid/a-heading-owns-up-to-the-missing-sign",
                  test_a_heading_owns_up_to_the_missing_sign);
  g_test_add_func("/chart/grid/eleven-by-eleven-fits-a-column",
                  test_eleven_by_eleven_fits_a_column);
  g_test_add_func("/chart/grid/splits-are-even-and-said", test_splits_are_even_and_said);
  g_test_add_func("/chart/grid/a-table-names-its-columns", test_a_table_names_its_columns);
  g_test_add_func("/chart/grid/a-spreadsheet-gets-percentages",
                  test_a_spreadsheet_gets_percentages);
  g_test_add_func("/chart/grid/an-average-is-never-minus-zero",
                  test_an_average_is_never_minus_zero);
  g_test_add_func("/chart/grid/whole-numbers-do-not-mislead", test_whole_numbers_do_not_mislead);
  g_test_add_func("/chart/grid/shading", test_shading);
  g_test_add_func("/chart/grid/stripes", test_stripes);
  g_test_add_func("/chart/grid/any-grid-is-set-or-refused", test_any_grid_is_set_or_refused);
  return g_test_run();
}
