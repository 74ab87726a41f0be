#include <locale.h>
#include <math.h>

#include "base/number-text.h"

static void assert_text(char *text, const char *expected) {
  g_assert_cmpstr(text, ==, expected);
  g_free(text);
}

static void test_whole_numbers_and_fractions(void) {
  assert_text(pip_format_whole(0), "0");
  assert_text(pip_format_whole(G_MININT64), "−9223372036854775808");
  assert_text(pip_format_fraction(-7, 18), "-7/18");
  assert_text(pip_format_fraction(3, 1), "3");
  assert_text(pip_format_fraction(3, 0), NULL);
}

static void test_chances_keep_off_the_ends(void) {
  assert_text(pip_format_chance(1 / 32.0, 31 / 32.0, 2, 1), "3.13%");
  assert_text(pip_format_chance(0, 1, 1, 1), "0.0%");
  assert_text(pip_format_chance(1, 0, 0, 1), "100%");
  assert_text(pip_format_chance(1, 1e-200, 2, 1), ">99.99%");
  assert_text(pip_format_chance(7e-5, 1 - 7e-5, 2, 1), "<0.01%");
  assert_text(pip_format_chance(7e-5, 1 - 7e-5, 2, 0.5), "0.01%");
}

static void test_text_for_programs(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int i = 0; i < 2000; i++) {
    double number = pow(g_rand_double(rand), i % 100);
    g_autofree char *text = pip_format_exact(number);
    g_assert_cmpfloat(g_ascii_strtod(text, NULL), ==, number);
  }
  assert_text(pip_format_exact(NAN), "");
  assert_text(pip_format_exact(-0.0), "0");
  assert_text(pip_plain_minus("−5\u00a0pp –"), "-5\u00a0pp –");
  assert_text(pip_tidy_number("\u00a0–5\u202f% "), "-5 %");
}

static void test_german(void) {
  g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
  assert_text(pip_format_whole(-20000), "−20000");
  assert_text(pip_format_grouped(-20000), "−20.000");
  assert_text(pip_format_grouped(9999), "9999");
  assert_text(pip_format_share(0.025), "2,5%");
  assert_text(pip_format_decimal(2.5, 3), "2,5");
  assert_text(pip_format_exact(0.1), "0.1");
  g_assert_nonnull(setlocale(LC_NUMERIC, "C"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/number-text/whole-numbers-and-fractions", test_whole_numbers_and_fractions);
  g_test_add_func("/number-text/chances-keep-off-the-ends", test_chances_keep_off_the_ends);
  g_test_add_func("/number-text/text-for-programs", test_text_for_programs);
  g_test_add_func("/number-text/german", test_german);
  return g_test_run();
}
