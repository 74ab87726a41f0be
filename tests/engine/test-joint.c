#include <math.h>

#include "engine/rows.h"

static gboolean six_and_one(const gint64 *row, gpointer data, gint64 *result, GError **error) {
  result[0] = row[0] == 6;
  result[1] = row[0] == 1;
  return TRUE;
}

static gboolean has_no_ones(const gint64 *row, gpointer data, gint64 *result, GError **error) {
  *result = row[1] == 0;
  return TRUE;
}

static gboolean is_negative(const gint64 *row, gpointer data, gint64 *result, GError **error) {
  *result = row[0] < 0;
  return TRUE;
}

static PipJoint *count_sixes_and_ones(gint64 n_dice, PipBudget *budget) {
  g_autoptr(PipDist) die = pip_dist_new_range(1, 6, budget, NULL);
  g_autoptr(PipJoint) faces = pip_joint_new_from_dist(die, budget, NULL);
  g_autoptr(PipJoint) once = pip_joint_map(faces, 2, six_and_one, NULL, budget, NULL);
  return pip_joint_repeat(once, n_dice, budget, NULL);
}

static double multinomial(gint64 n, gint64 sixes, gint64 ones) {
  double others = (double)(n - sixes - ones);
  return exp(lgamma((double)n + 1) - lgamma((double)sixes + 1) - lgamma((double)ones + 1) -
             lgamma(others + 1) + others * log(4) - (double)n * log(6));
}

static void test_sums_are_multinomial(void) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  for (gint64 n = 0; n <= 30; n += 10) {
    g_autoptr(PipJoint) joint = count_sixes_and_ones(n, budget);
    g_assert_cmpuint(joint->length, ==, (n + 1) * (n + 2) / 2);
    g_assert_cmpint(joint->exact, ==, n <= 20);
    for (gsize i = 0; i < joint->length; i++) {
      double expected = multinomial(n, pip_joint_row(joint, i)[0], pip_joint_row(joint, i)[1]);
      g_assert_cmpfloat_with_epsilon(joint->weights[i] / joint->total / expected, 1, 1e-12);
    }
  }
}

static void test_a_condition_rescales_the_marginals(void) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipJoint) joint = count_sixes_and_ones(3, budget);
  g_autoptr(PipJoint) given = pip_joint_given(joint, has_no_ones, NULL, budget, NULL);
  g_autoptr(PipDist) sixes = pip_joint_marginal(given, 0, budget, NULL);
  g_assert_true(sixes->exact);
  g_assert_cmpfloat(sixes->total, ==, 125);
  g_assert_cmpmem(sixes->weights, sixes->length * sizeof(double), ((double[]){64, 48, 12, 1}),
                  4 * sizeof(double));

  g_autoptr(PipJoint) none = pip_joint_given(joint, is_negative, NULL, budget, NULL);
  g_assert_cmpuint(none->length, ==, 0);
}

static void test_unlike_fractions_stay_exact(void) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_auto(PipRows) rows = PIP_WEIGHED_ROWS(1);
  pip_rows_add(&rows, (gint64[]){0}, (PipWeight){1, 3}, budget, NULL);
  pip_rows_add(&rows, (gint64[]){0}, (PipWeight){0x1p50, 0x1p52}, budget, NULL);
  pip_rows_add(&rows, (gint64[]){1}, (PipWeight){25, 60}, budget, NULL);
  g_autoptr(PipJoint) joint = pip_joint_new_from_rows(&rows, FALSE, budget, NULL);
  g_assert_true(joint->exact);
  g_assert_cmpfloat(joint->weights[0], ==, 7);
  g_assert_cmpfloat(joint->total, ==, 12);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/joint/sums-are-multinomial", test_sums_are_multinomial);
  g_test_add_func("/joint/condition", test_a_condition_rescales_the_marginals);
  g_test_add_func("/joint/unlike-fractions", test_unlike_fractions_stay_exact);
  return g_test_run();
}
