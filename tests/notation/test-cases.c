#include <locale.h>
#include <math.h>

#include "notation/sample.h"
#include "support.h"

#define N_CASES 158
#define TOLERANCE 2e-12
#define N_ROLLS 10000

typedef enum {
  FORMULA,
  KNOBS,
  KIND,
  EXPECTED,
} Column;

static void assert_distribution(const PipDist *dist, const char *expected) {
  g_auto(GStrv) parts = g_strsplit_set(expected, " :", -1);
  double covered = 0;
  for (gsize i = 0; parts[i]; i += 2) {
    double chance = chance_of(dist, g_ascii_strtoll(parts[i], NULL, 10));
    g_assert_cmpfloat_with_epsilon(chance, g_ascii_strtod(parts[i + 1], NULL), TOLERANCE);
    covered += chance;
  }
  g_assert_cmpfloat_with_epsilon(covered, 1, 1e-11);
}

/* By the Dvoretzky–Kiefer–Wolfowitz inequality, a sound sampler strays this far from the exact CDF
 * less than once in 100,000 seeds. */
static void assert_sample_fits(const PipFormula *formula, const char *knobs, const PipDist *exact) {
  g_autoptr(PipBindings) bindings = bindings_from(knobs);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipDist) sample = pip_formula_sample(formula, bindings, N_ROLLS, 7, budget, NULL);
  for (gsize i = 0; i < sample->length; i++)
    g_assert_cmpfloat(chance_of(exact, sample->values[i]), >, 0);
  double gap = 0;
  for (gsize i = 0; i < exact->length; i++) {
    gap += pip_dist_probability(exact, i) - chance_of(sample, exact->values[i]);
    g_assert_cmpfloat(fabs(gap), <, 2.5 / sqrt(N_ROLLS));
  }
}

static void check_case(char **columns) {
  g_test_message("%s", columns[FORMULA]);
  g_autoptr(GError) error = NULL;
  g_autoptr(PipDist) dist = try_formula(columns[FORMULA], columns[KNOBS], &error);
  if (g_str_equal(columns[KIND], "error")) {
    g_assert_nonnull(error);
    g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);
    g_assert_cmpint(remark->place.start, >=, 0);
    gboolean is_mentioned =
        g_str_equal(columns[EXPECTED], "-") || strstr(error->message, columns[EXPECTED]);
    for (guint i = 0; i < remark->fixes->len; i++)
      is_mentioned |=
          strstr(((PipFix *)remark->fixes->pdata[i])->spelling, columns[EXPECTED]) != NULL;
    g_assert_true(is_mentioned);
    return;
  }
  g_assert_no_error(error);
  assert_distribution(dist, columns[EXPECTED]);
  g_assert_true(dist->exact || !g_str_equal(columns[KIND], "fractions"));
  g_autoptr(PipFormula) formula = pip_formula_parse(columns[FORMULA], NULL);
  g_autoptr(GPtrArray) notes = pip_formula_list_notes(formula);
  g_assert_cmpint(notes->len > 0, ==, g_str_equal(columns[KIND], "note"));
  assert_sample_fits(formula, columns[KNOBS], dist);
}

static void test_cases(void) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "notation", "cases.tsv", NULL);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  int n_cases = 0;
  for (gsize i = 0; lines[i]; i++) {
    if (lines[i][0] == '#' || !lines[i][0])
      continue;
    g_auto(GStrv) columns = g_strsplit(lines[i], "\t", -1);
    check_case(columns);
    n_cases++;
  }
  g_assert_cmpint(n_cases, ==, N_CASES);
}

static void test_a_seed_repeats_its_rolls(void) {
  g_autoptr(PipFormula) formula = pip_formula_parse("4d6!kh3", NULL);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipDist) first = pip_formula_sample(formula, NULL, 200, 1, budget, NULL);
  g_autoptr(PipDist) again = pip_formula_sample(formula, NULL, 200, 1, budget, NULL);
  g_autoptr(PipDist) other = pip_formula_sample(formula, NULL, 200, 2, budget, NULL);
  g_assert_true(pip_dist_equal(first, again));
  g_assert_false(pip_dist_equal(first, other));
}

static void test_endless_rolling_is_an_error(void) {
  const char *endless[] = {"d6rr<=6", "d1!", "d1!!"};
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(endless); i++) {
    g_autoptr(PipFormula) formula = pip_formula_parse(endless[i], NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(pip_formula_sample(formula, NULL, 1, 1, budget, &error));
    g_assert_true(error->domain == PIP_ERROR);
  }
}

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cases/exact-and-sampled", test_cases);
  g_test_add_func("/sample/a-seed-repeats-its-rolls", test_a_seed_repeats_its_rolls);
  g_test_add_func("/sample/endless-rolling-is-an-error", test_endless_rolling_is_an_error);
  return g_test_run();
}
