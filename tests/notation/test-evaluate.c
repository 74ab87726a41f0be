#include <locale.h>
#include <math.h>

#include "engine/chance.h"
#include "engine/statistics.h"
#include "support.h"

static void test_means_of_large_pools(void) {
  static const struct {
    const char *formula;
    double mean;
  } cases[] = {
      {"300d10!cs>=8", 300 * 0.3 / 0.9},
      {"2000d6!", 2000 * 4.2},
      {"let p = 300d6 in count(p >= 5) - count(p == 1)", 50},
      {"40d12dh10dl10", 20 * 6.5},
      {"200d6ro200<=2", 200 * 25.0 / 6},
      {"100d6ro1=1", 350 + 2.5 - 2.5 * 1.2074673472413667e-8},
      {"repeat((300d6cs>=3)d6cs>=4, d3)", 200},
      {"kills(1, 5000, d4 - 1)", 3750},
      {"rounds_to_kill(3, d20 == 20)", 60},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipDist) dist = result_of(cases[i].formula);
    g_assert_cmpfloat_with_epsilon(pip_dist_mean(dist), cases[i].mean, 1e-12 * cases[i].mean);
  }
}

static void test_a_large_mixed_pool(void) {
  g_autoptr(GString) text = g_string_new("{d4");
  double all_ones = 1.0 / 4;
  for (int sides = 5; sides <= 40; sides++) {
    g_string_append_printf(text, ", d%d", sides);
    all_ones /= sides;
  }
  g_autoptr(PipDist) dist = result_of(g_string_append(text, "}kh18")->str);
  g_assert_cmpfloat_with_epsilon(chance_of(dist, 18) / all_ones, 1, 1e-12);
  g_assert_cmpint(pip_dist_max(dist), ==, (23 + 40) * 18 / 2);
}

static void test_explosions_are_followed_far_enough(void) {
  g_autoptr(PipDist) dist = result_of("d6!");
  double shown = 0;
  for (gsize i = 0; i < dist->length && !pip_dist_is_faint(dist, i); i++) {
    shown = pow(6, -ceil((double)dist->values[i] / 6));
    g_assert_cmpfloat_with_epsilon(pip_dist_probability(dist, i) / shown, 1, 1e-12);
  }
  g_assert_cmpfloat(shown, <, 1e-16);
  PipChance far = pip_dist_chance(dist, 1000, G_MAXINT64);
  g_assert_true(far.possible && far.faint);
}

static void test_errors(void) {
  static const struct {
    const char *formula;
    PipErrorCode code;
    const char *marked;
  } cases[] = {
      {"d6 + 9223372036854775802", PIP_ERROR_INVALID, "9223372036854775802"},
      {"1 + 3d{4611686018427387904, 1}kh2", PIP_ERROR_INVALID, "3d{4611686018427387904, 1}kh2"},
      {"-(-9223372036854775807 - 1)", PIP_ERROR_INVALID, "-(-9223372036854775807 - 1)"},
      {"6 / (1000d6 - 6000)", PIP_ERROR_INVALID, "1000d6 - 6000"},
      {"2d(d2 - 1)", PIP_ERROR_INVALID, "d2 - 1"},
      {"kills(0, 1, d6)", PIP_ERROR_INVALID, "kills(0, 1, d6)"},
      {"let p = 3d6 in count(p > 6 / 0)", PIP_ERROR_INVALID, "0"},
      {"kills(7, 100001, d6)", PIP_ERROR_SIZE_LIMIT, "kills(7, 100001, d6)"},
      {"2 + 100001d2", PIP_ERROR_SIZE_LIMIT, "100001d2"},
      {"100000d102", PIP_ERROR_SIZE_LIMIT, "100000d102"},
      {"d10000001", PIP_ERROR_SIZE_LIMIT, "d10000001"},
      {"d10000 * 10000 + d10000", PIP_ERROR_SIZE_LIMIT, "d10000"},
      {"d20 + Bonus", PIP_ERROR_UNKNOWN_NAME, "Bonus"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(try_formula(cases[i].formula, "", &error));
    g_assert_error(error, PIP_ERROR, (int)cases[i].code);
    g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);
    g_autofree char *marked =
        g_strndup(cases[i].formula + remark->place.start, remark->place.end - remark->place.start);
    g_assert_cmpstr(marked, ==, cases[i].marked);
  }
}

static void test_only_the_branch_taken_can_fail(void) {
  const char *formulas[] = {"if d6 > 6 then 1 / 0 else 4", "4 + repeat(0, d0)",
                            "let p = 3d6 in if highest(p) > 6 then count(p > 6 / 0) else 4"};
  for (gsize i = 0; i < G_N_ELEMENTS(formulas); i++) {
    g_autoptr(PipDist) dist = result_of(formulas[i]);
    g_assert_cmpfloat(chance_of(dist, 4), ==, 1);
  }
}

static void test_a_memo_tells_knob_values_apart(void) {
  g_autoptr(PipFormula) formula =
      pip_formula_parse("let p = (n)d6 in count(p >= target) + d2 - d2", NULL);
  g_autoptr(PipMemo) memo = pip_memo_new();
  g_autoptr(PipBindings) knobs = pip_bindings_new();
  for (int point = 0; point < 72; point++) {
    g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
    int n = point % 6, target = point / 6 % 6 + 1;
    pip_bindings_set(knobs, "n", n);
    pip_bindings_set(knobs, "target", target);
    g_autoptr(PipDist) dist = pip_formula_evaluate(formula, knobs, memo, budget, NULL);
    g_assert_cmpfloat_with_epsilon(pip_dist_mean(dist), n * (7 - target) / 6.0, 1e-14);
  }
}

static void test_formulas_of_knobs(void) {
  g_autoptr(PipFormula) formula = pip_formula_parse("2 + (level-1)/4", NULL);
  g_autoptr(PipFormula) with_dice = pip_formula_parse("level + d4", NULL);
  g_autoptr(PipBindings) knobs = bindings_from("LEVEL=9");
  gint64 value = 0;
  g_assert_true(pip_formula_evaluate_number(formula, knobs, &value, NULL));
  g_assert_cmpint(value, ==, 4);
  g_assert_false(pip_formula_evaluate_number(with_dice, knobs, &value, NULL));
}

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/evaluate/means-of-large-pools", test_means_of_large_pools);
  g_test_add_func("/evaluate/a-large-mixed-pool", test_a_large_mixed_pool);
  g_test_add_func("/evaluate/explosions-go-far-enough", test_explosions_are_followed_far_enough);
  g_test_add_func("/evaluate/errors", test_errors);
  g_test_add_func("/evaluate/only-the-branch-taken-can-fail", test_only_the_branch_taken_can_fail);
  g_test_add_func("/evaluate/a-memo-tells-knob-values-apart", test_a_memo_tells_knob_values_apart);
  g_test_add_func("/evaluate/formulas-of-knobs", test_formulas_of_knobs);
  return g_test_run();
}
