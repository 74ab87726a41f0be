#include <locale.h>
#include <math.h>

#include "chart/text/format.h"
#include "chart/text/numerals.h"
#include "samples.h"

static void test_chances_claim_no_more_than_is_true(void) {
  assert_taken(pip_format_value(PIP_Y_CHANCE, 7.0 / 18, 0, 2), "38.89%");
  assert_taken(pip_format_value(PIP_Y_CHANCE, 0, 0, 1), "0.0%");
  assert_taken(pip_format_value(PIP_Y_CHANCE, 1, 0, 0), "100%");
  assert_taken(pip_format_value(PIP_Y_CHANCE, 1e-200, 0, 2), "<0.01%");
  assert_taken(pip_format_value(PIP_Y_CHANCE, 0, PIP_POINT_POSSIBLE, 0), "<1%");
  assert_taken(pip_format_value(PIP_Y_CHANCE, 0.995, 0, 0), ">99%");
  assert_taken(pip_format_value(PIP_Y_CHANCE, 1, PIP_POINT_UNCERTAIN, 1), ">99.9%");
  for (int i = 1; i < 10000; i++) {
    g_autofree char *text = pip_format_value(PIP_Y_CHANCE, i / 10000.0, 0, 1);
    g_assert_cmpstr(text, !=, "0.0%");
    g_assert_cmpstr(text, !=, "100.0%");
  }
}

static char *write_chance(const char *key, const char *text, const char *decimals, PipPoint point) {
  g_autoptr(PipPlot) plot = pip_plot_new(PIP_Y_CHANCE, PIP_PLOT_GRID);
  g_autoptr(PipLook) look = make_look(key, text, "decimals", decimals, NULL);
  PipNumerals numerals = pip_numerals_new(plot, look, 1);
  return pip_numerals_format(&numerals, &point);
}

static void test_no_form_claims_more_than_is_true(void) {
  const PipPoint faint = {.value = 0, .flags = PIP_POINT_POSSIBLE | PIP_POINT_UNCERTAIN};
  const PipPoint nearly = {.value = 1, .flags = PIP_POINT_POSSIBLE | PIP_POINT_UNCERTAIN};
  assert_taken(write_chance("percent-sign", "false", "0", faint), "<1");
  assert_taken(write_chance("percent-sign", "false", "0", nearly), ">99");
  assert_taken(write_chance("chances", "fraction", "0", faint), "<1%");
  assert_taken(write_chance("chances", "fraction", "0", nearly), ">99%");
  assert_taken(write_chance("chances", "fraction", "auto", (PipPoint){0, 0.5}), "50.0%");
  assert_taken(write_chance("chances", "fraction", "0", (PipPoint){0, 1, .out_of = 1}), "always");
  assert_taken(write_chance("chances", "one-in", "0", faint), "<1%");
  assert_taken(write_chance("chances", "one-in", "0", nearly), "1 in <1.01");
  assert_taken(write_chance("chances", "one-in", "0", (PipPoint){0, 0.9}), "1 in 1.1");
  assert_taken(write_chance("chances", "one-in", "0", (PipPoint){0, 0.3}), "1 in 3");
  assert_taken(write_chance("chances", "one-in", "2", (PipPoint){0, 0.3}), "1 in 3.33");
  assert_taken(write_chance("chances", "one-in", "auto", (PipPoint){0, 1 / 6.0}), "1 in 6");
  assert_taken(write_chance("chances", "one-in", "auto", (PipPoint){0, NAN}), "–");
}

static void test_value_labels_follow_the_look(void) {
  g_autoptr(PipPlot) plot = sample_values(PIP_Y_CHANCE, PIP_PLOT_BARS, (double[]){0.25, 0.4}, 2);
  g_autoptr(PipLook) look = make_look("value-labels", "true", "decimals", "1", NULL);
  g_autoptr(PipLayout) decimals = lay_out_print(plot, look, 85, 0);
  assert_texts(decimals, PIP_TEXT_VALUE, "25.0%|40.0%");
  look->chances = PIP_CHANCES_ONE_IN;
  g_autoptr(PipLayout) one_in = lay_out_print(plot, look, 85, 0);
  assert_texts(one_in, PIP_TEXT_VALUE, "1 in 4|1 in 2.5");
}

static void test_other_kinds(void) {
  assert_taken(pip_format_value(PIP_Y_CHANCE_DIFFERENCE, 0.25, 0, 0), "+25\u00a0pp");
  assert_taken(pip_format_value(PIP_Y_DIFFERENCE, -1.25, 0, 2), "−1.25");
  assert_taken(pip_format_value(PIP_Y_DIFFERENCE, -1e-16, 0, 1), "0.0");
  assert_taken(pip_format_value(PIP_Y_RATIO, 1.5, 0, 2), "1.50×");
  assert_taken(pip_format_value(PIP_Y_NUMBER, 0.125, 0, 2), "0.13");
  assert_taken(pip_format_value(PIP_Y_NUMBER, NAN, 0, 2), "–");
  assert_taken(pip_format_point(PIP_Y_NUMBER, &(PipPoint){0, 6.4, 0, 16, TRUE}, 1),
               "6.4 (0 to 16)");
}

static void test_ticks(void) {
  assert_taken(pip_format_tick(PIP_Y_CHANCE, 3 * 0.1), "30%");
  assert_taken(pip_format_tick(PIP_Y_CHANCE, 1e-5), "0.001%");
  assert_taken(pip_format_tick(PIP_Y_CHANCE, 1e-80), "10⁻⁷⁸%");
  assert_taken(pip_format_tick(PIP_Y_CHANCE, 2.5e-9), "2.5×10⁻⁷%");
  assert_taken(pip_format_tick(PIP_Y_CHANCE_DIFFERENCE, 0), "0");
  assert_taken(pip_format_tick(PIP_Y_NUMBER, -2.5), "−2.5");
}

static void test_decimals_suit_the_values(void) {
  const struct {
    double values[2];
    int decimals;
  } cases[] = {{{0.55, 0.05}, 0}, {{0.125, 0.5}, 1}, {{1 / 3.0, 0.5}, 2}, {{1 / 3e6, 0}, 6}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipPlot) plot = sample_values(PIP_Y_CHANCE, PIP_PLOT_LINES, cases[i].values, 2);
    g_assert_cmpint(pip_plot_choose_decimals(plot, 2), ==, cases[i].decimals);
  }
}

static void test_german(void) {
  g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
  assert_taken(pip_format_value(PIP_Y_CHANCE, 7.0 / 18, 0, 2), "38,89%");
  g_autoptr(PipPlot) plot = sample_values(PIP_Y_NUMBER, PIP_PLOT_BARS, (double[]){0.5, 2.4}, 2);
  assert_taken(pip_plot_format_x(plot, -2000000), "−2.000.000");
  assert_taken(pip_plot_format_x(plot, 2000), "2000");
  g_autoptr(PipLayout) layout = lay_out_print(plot, NULL, 85, 0);
  assert_texts(layout, PIP_TEXT_Y_TICK, "0|0,5|1|1,5|2|2,5");
  g_assert_nonnull(setlocale(LC_NUMERIC, "C"));
}

static void test_description(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  assert_taken(pip_plot_describe(plot),
               "Chance of success. Two d20, keeping one. Line chart. Chance against Target. "
               "Plain: lowest 5.0% at 20, highest 100.0% at 1. "
               "Advantage: lowest 9.8% at 20, highest 100.0% at 1. "
               "Disadvantage: lowest 0.3% at 20, highest 100.0% at 1.");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/format/chances-claim-no-more-than-is-true",
                  test_chances_claim_no_more_than_is_true);
  g_test_add_func("/chart/format/no-form-claims-more-than-is-true",
                  test_no_form_claims_more_than_is_true);
  g_test_add_func("/chart/format/value-labels-follow-the-look", test_value_labels_follow_the_look);
  g_test_add_func("/chart/format/other-kinds", test_other_kinds);
  g_test_add_func("/chart/format/ticks", test_ticks);
  g_test_add_func("/chart/format/decimals-suit-the-values", test_decimals_suit_the_values);
  g_test_add_func("/chart/format/german", test_german);
  g_test_add_func("/chart/format/description", test_description);
  return g_test_run();
}
