#include <locale.h>

#include "support.h"

static void test_faulty_texts(void) {
  static const char *const texts[] = {
      "4d6ro2<=3!",
      "{d6, d8}ro1",
      "d{6..1}",
      "2d6 [fire",
      "let d6x = 1 in 2",
      "ceil(floor(d6 / 2))",
      "kills(d6, 1, d6)",
      "let x = d6 + 1 in highest(x)",
      "d6\xff",
      "d6ro5..2",
      "d6cs>=2..4",
      "d6cs2..",
      "d6cs1..(d6)",
      "d6kh1..2",
      "d6!o!",
      "d{1:}",
      "d{1:-2}",
      "d{1:0}",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(GError) error = NULL;
    g_test_message("%s", texts[i]);
    g_assert_null(pip_formula_parse(texts[i], &error));
    g_assert_error(error, PIP_ERROR, PIP_ERROR_SYNTAX);
  }
  g_autoptr(GError) error = NULL;
  g_assert_null(pip_formula_parse("d{1..2:500000001}", &error));
  g_assert_error(error, PIP_ERROR, PIP_ERROR_SIZE_LIMIT);
}

static void test_ranges_weights_and_single_explosions(void) {
  static const char *const pairs[][2] = {
      {"3d8ro2..5", "3d8ro2ro3ro4ro5"},
      {"4dFrr-1..0", "4"},
      {"6d6kh4cs2..4df=5…6", "6d6kh4cs2cs3cs4df5df6"},
      {"4d6ro2=1..3", "4d6ro2<=3"},
      {"let n = 5 in 3d6cs(n)..(n - 2)", "0"},
      {"3d6!o", "repeat(3, let r = d6 in r + (r == 6) * d6)"},
      {"2d4!o>=1", "4d4"},
      {"d6!o5..6kh1", "let r = d6 in if r >= 5 then max(r, d6) else r"},
      {"2d{1:3, 2..3:2, 9:0, 7}kh1", "2d{1,1,1,2,2,3,3,7}kh1"},
      {"d{1:2, 6, 8:0}!o", "d{1,1,6}!o6"},
      {"d{0:999999, 1}", "d1000000 == 1"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_autoptr(PipDist) dist = result_of(pairs[i][0]);
    g_autoptr(PipDist) expected = result_of(pairs[i][1]);
    g_assert_true(dist->exact);
    g_assert_cmpuint(dist->length, ==, expected->length);
    for (gsize j = 0; j < expected->length; j++)
      g_assert_cmpfloat_with_epsilon(chance_of(dist, expected->values[j]),
                                     pip_dist_probability(expected, j), 1e-15);
  }
}

static void test_pasted_text_reads_as_typed(void) {
  static const char *const pairs[][2] = {
      {"2D6\u00a0–\u202f1", "2d6-1"},    {"\ufeff3d6 ÷ 2\r\n", "3d6/2"},
      {"4d6CS≥5", "4d6cs>=5"},           {"4dFRO−1", "4d{-1,0,1}ro=-1"},
      {"MAX (d6,\td8)", "{d6,d8}k"},     {"d6 [d20 + (] + 1", "d6+1"},
      {"LET R = d6 IN r + R", "2 * d6"}, {"d6ro1==6", "(d6ro1) = 6"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_autoptr(PipDist) pasted = result_of(pairs[i][0]);
    g_autoptr(PipDist) typed = result_of(pairs[i][1]);
    g_assert_true(pip_dist_equal(pasted, typed));
  }
}

static char *repeated(const char *before, const char *middle, const char *after, int times) {
  GString *text = g_string_new(middle);
  for (int i = 0; i < times; i++)
    g_string_append(g_string_prepend(text, before), after);
  return g_string_free(text, FALSE);
}

static void assert_limit(const char *before, const char *middle, const char *after, int times,
                         const char *mention) {
  g_autofree char *within = repeated(before, middle, after, times);
  g_autofree char *past = repeated(before, middle, after, times + 1);
  g_autoptr(PipDist) dist = result_of(within);
  g_autoptr(PipFormula) formula = pip_formula_parse(within, NULL);
  g_free(pip_formula_describe(formula, NULL));
  g_autoptr(GError) error = NULL;
  g_assert_null(pip_formula_parse(past, &error));
  g_assert_error(error, PIP_ERROR, PIP_ERROR_SIZE_LIMIT);
  g_assert_nonnull(strstr(error->message, mention));
}

static void test_limits(void) {
  assert_limit("", "d6", "−1", (PIP_MAX_FORMULA_CHARACTERS - 2) / 2, "20000");
  assert_limit("(", "d6", ")", PIP_MAX_NESTING, "200");
  assert_limit("-", "d6", "", PIP_MAX_NESTING, "200");
  assert_limit("abs(", "d6", ")", PIP_MAX_NESTING, "200");
  assert_limit("{", "d6", ",1}k", PIP_MAX_NESTING, "200");
  assert_limit("let x = d2 in x + ", "0", "", PIP_MAX_NESTING, "200");
}

static void test_knobs(void) {
  g_autoptr(PipFormula) formula =
      pip_formula_parse("(N)d6cs>=(dc) + count + (let n = n in n) [n]", NULL);
  const char *expected[] = {"N", "dc", "count", NULL};
  g_assert_cmpstrv(pip_formula_get_knobs(formula), expected);
  g_autofree char *renamed = pip_formula_replace_knob(formula, "n", "size");
  g_assert_cmpstr(renamed, ==, "(size)d6cs>=(dc) + count + (let n = size in n) [n]");

  const char *good[] = {"dc", "dfoo", "Stärke", "力", "_x1", "dice", "infantry"};
  const char *bad[] = {"", "d6x", "dF", "in", "2x", "a b", "a-b"};
  for (gsize i = 0; i < G_N_ELEMENTS(good); i++) {
    g_assert_true(pip_formula_check_name(good[i], NULL));
    g_assert_false(pip_formula_check_name(bad[i], NULL));
  }
}

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/parse/faulty-texts", test_faulty_texts);
  g_test_add_func("/parse/ranges-weights-and-single-explosions",
                  test_ranges_weights_and_single_explosions);
  g_test_add_func("/parse/pasted-text-reads-as-typed", test_pasted_text_reads_as_typed);
  g_test_add_func("/parse/limits", test_limits);
  g_test_add_func("/parse/knobs", test_knobs);
  return g_test_run();
}
