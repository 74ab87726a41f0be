#include <locale.h>
#include <math.h>

#include "chart/text/csv.h"
#include "chart/text/table.h"
#include "samples.h"

static char *make_csv(const PipPlot *plot, const PipLook *look) {
  g_autoptr(GBytes) bytes = pip_plot_to_csv(plot, look);
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static PipPlot *make_awkward(void) {
  PipPlot *plot = pip_plot_new(PIP_Y_NUMBER, PIP_PLOT_LINES);
  plot->x_title = g_strdup("a|b\tc");
  pip_plot_add_panel(plot, NULL);
  pip_plot_add_series(plot, "=1+1", 0);
  pip_plot_add_series(plot, "\"*x*\", <b>", 1);
  pip_trace_add(pip_plot_get_trace(plot, 0, 0), (PipPoint){-1, -0.5});
  pip_trace_add(pip_plot_get_trace(plot, 0, 0), (PipPoint){3, NAN});
  pip_trace_add(pip_plot_get_trace(plot, 0, 1), (PipPoint){2, 1 / 3.0, 0, 1, TRUE});
  return plot;
}

static void test_cells(void) {
  g_autoptr(PipPlot) plot = sample_rerolls(PIP_PLOT_LINES);
  g_autoptr(PipTable) table = pip_table_new(plot, NULL, PIP_TABLE_DEFAULT);
  g_assert_cmpuint(pip_table_count_rows(table), ==, 15);
  g_assert_cmpint(pip_table_count_columns(table), ==, 7);
  g_assert_cmpstr(pip_table_get_heading(table, 3), ==, "Reroll 1s");
  assert_taken(pip_table_get_cell(table, 8, 0), "Target 5+");
  assert_taken(pip_table_get_cell(table, 8, 1), "4");
  /* 1 − (11/18)⁴ */
  assert_taken(pip_table_get_cell(table, 8, 3), "86.05%");
}

static void test_follows_the_look(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  g_autoptr(PipLook) look =
      make_look("hidden-series", "Plain;Disadvantage", "x-min", "11", "x-max", "11", NULL);
  g_autoptr(PipTable) table = pip_table_new(plot, look, PIP_TABLE_DEFAULT);
  assert_taken(pip_table_to_tsv(table), "Target\tAdvantage\n11\t75.00%\n");
  assert_taken(make_csv(plot, look), "panel,series,x,value,low,high\r\n,Advantage,11,0.75,,\r\n");
}

static void test_keeps_tails_unless_asked(void) {
  g_autoptr(PipPlot) plot = sample_exploding(PIP_PLOT_BARS);
  g_autoptr(PipTable) whole = pip_table_new(plot, NULL, PIP_TABLE_DEFAULT);
  g_autoptr(PipTable) trimmed = pip_table_new(plot, NULL, PIP_TABLE_TRIMMED);
  g_assert_cmpuint(pip_table_count_rows(whole), ==, 95);
  assert_taken(pip_table_get_cell(whole, 94, 1), "<0.01%");
  g_assert_cmpuint(pip_table_count_rows(trimmed), <, 25);
}

static void test_text_stays_text(void) {
  g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
  g_autoptr(PipPlot) plot = make_awkward();
  g_autoptr(PipTable) table = pip_table_new(plot, NULL, PIP_TABLE_DEFAULT);
  assert_taken(pip_table_to_markdown(table), "| a\\|b c | =1+1 | \"\\*x\\*\", \\<b\\> |\n"
                                             "| --: | --: | --: |\n"
                                             "| −1 | −0,50 | – |\n"
                                             "| 2 | – | 0,33 (0 to 1) |\n"
                                             "| 3 | – | – |\n");
  assert_taken(pip_table_to_tsv(table), "a|b c\t'=1+1\t'\"*x*\", <b>\n"
                                        "-1\t-0,50\t–\n"
                                        "2\t–\t0,33 (0 to 1)\n"
                                        "3\t–\t–\n");
  assert_taken(make_csv(plot, NULL), "panel,series,x,value,low,high\r\n"
                                     ",'=1+1,-1,-0.5,,\r\n"
                                     ",'=1+1,3,,,\r\n"
                                     ",\"\"\"*x*\"\", <b>\",2,0.3333333333333333,0,1\r\n");
  g_assert_nonnull(setlocale(LC_NUMERIC, "C"));
}

static void test_formulas_are_recognised(void) {
  static const char *const formulas[] = {"=A1", "+1 sword", "-d6", "@x", " =1", "\tx", "-1+1"};
  static const char *const harmless[] = {"", "d6-1", "+1", "-12", "5+"};
  for (gsize i = 0; i < G_N_ELEMENTS(formulas); i++)
    g_assert_true(pip_csv_looks_like_formula(formulas[i]));
  for (gsize i = 0; i < G_N_ELEMENTS(harmless); i++)
    g_assert_false(pip_csv_looks_like_formula(harmless[i]));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/table/cells", test_cells);
  g_test_add_func("/chart/table/follows-the-look", test_follows_the_look);
  g_test_add_func("/chart/table/keeps-tails-unless-asked", test_keeps_tails_unless_asked);
  g_test_add_func("/chart/table/text-stays-text", test_text_stays_text);
  g_test_add_func("/chart/table/formulas-are-recognised", test_formulas_are_recognised);
  return g_test_run();
}
