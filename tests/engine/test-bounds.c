#include "engine/binomial.h"
#include "engine/bounds.h"
#include "engine/chance.h"
#include "engine/joint.h"

static const gint64 ends[] = {PIP_EVER_SMALLER, -G_MAXINT64,    -7, -2, -1, 0, 1, 3, 8,
                              G_MAXINT64 - 1,   PIP_EVER_LARGER};
static const gint64 numbers[] = {G_MININT64, -G_MAXINT64, -1000, -7, -5, -2,   -1,
                                 0,          1,           2,     3,  8,  1000, G_MAXINT64 - 1,
                                 G_MAXINT64};

static void check_operator(PipOp op, PipInterval a, PipInterval b) {
  PipInterval result = pip_interval_apply(op, a, b);
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
    for (gsize j = 0; pip_interval_has(a, numbers[i]) && j < G_N_ELEMENTS(numbers); j++) {
      gint64 value = 0;
      if (pip_interval_has(b, numbers[j]) && pip_op_apply(op, numbers[i], numbers[j], &value, NULL))
        g_assert_true(pip_interval_has(result, value));
    }
  }
}

static void test_intervals_hold_every_result(void) {
  g_autoptr(GArray) intervals = g_array_new(FALSE, FALSE, sizeof(PipInterval));
  for (gsize low = 0; low < G_N_ELEMENTS(ends); low++)
    for (gsize high = low; high < G_N_ELEMENTS(ends); high++)
      g_array_append_vals(intervals, (PipInterval[]){pip_interval_between(ends[low], ends[high])},
                          1);
  const PipInterval *all = &g_array_index(intervals, PipInterval, 0);
  for (PipOp op = PIP_OP_ADD; op <= PIP_OP_GREATER_EQUAL; op++)
    for (guint i = 0; i < intervals->len * intervals->len; i++)
      check_operator(op, all[i / intervals->len], all[i % intervals->len]);
}

static void test_ever_larger_is_a_value(void) {
  const PipInterval rising = PIP_INTERVAL_RISING;
  const struct {
    PipOp op;
    PipInterval a, b, result;
  } cases[] = {
      {PIP_OP_ADD, rising, {-9, 9}, rising},
      {PIP_OP_SUBTRACT, rising, rising, PIP_INTERVAL_ANY},
      {PIP_OP_MULTIPLY, rising, {0, 1}, PIP_INTERVAL_COUNTS},
      {PIP_OP_MULTIPLY, rising, {-2, -1}, PIP_INTERVAL_FALLING},
      {PIP_OP_DIVIDE_DOWN, {-5, -5}, rising, {-1, -1}},
      {PIP_OP_DIVIDE_UP, rising, {1000, 1000}, rising},
      {PIP_OP_MODULO, rising, {6, 6}, {0, 5}},
      {PIP_OP_MIN, rising, {1000, 1000}, {1000, 1000}},
      {PIP_OP_GREATER, rising, {1000, 1000}, {1, 1}},
      {PIP_OP_EQUAL, rising, rising, {0, 1}},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    g_assert_true(pip_interval_equal(pip_interval_apply(cases[i].op, cases[i].a, cases[i].b),
                                     cases[i].result));
}

typedef struct {
  PipOp op;
  gint64 value;
} Test;

static gboolean test_row(const gint64 *row, gpointer data, gint64 *holds, GError **error) {
  const Test *test = data;
  return pip_op_apply(test->op, row[0], test->value, holds, error);
}

static PipInterval test_box(const PipInterval *box, gpointer data) {
  const Test *test = data;
  return pip_interval_apply(test->op, box[0], pip_interval_of(test->value));
}

static gboolean with_negative(const gint64 *row, gpointer data, gint64 *pair, GError **error) {
  pair[0] = row[0];
  pair[1] = -row[0];
  return TRUE;
}

static PipInterval take_box(const PipInterval *box, gpointer negates) {
  return negates ? pip_interval_negate(box[0]) : box[0];
}

/* The explosions of two dice, and their negative. */
static PipJoint *endless_pair(PipBudget *budget) {
  g_autoptr(PipDist) count = pip_explosion_counts(1, 1 / 6.0, 5 / 6.0, 0, budget, NULL);
  g_autoptr(PipJoint) single = pip_joint_new_from_dist(count, budget, NULL);
  g_autoptr(PipJoint) pair = pip_joint_map(single, 2, with_negative, NULL, budget, NULL);
  g_autoptr(PipDist) unproved = pip_joint_marginal(pair, 0, budget, NULL);
  g_assert_false(pip_dist_has_min(unproved) || pip_dist_has_max(unproved) ||
                 unproved->unbounded_above);
  for (int c = 0; c < 2; c++)
    pip_joint_narrow(pair, c, pip_joint_bound_map(single, take_box, GINT_TO_POINTER(c)));
  return pip_joint_add(pair, pair, budget, NULL);
}

static PipChance chance_that(const PipJoint *joint, Test test, PipBudget *budget) {
  g_autoptr(PipJoint) verdicts = pip_joint_map(joint, 1, test_row, &test, budget, NULL);
  pip_joint_narrow(verdicts, 0, pip_joint_bound_map(joint, test_box, &test));
  g_autoptr(PipDist) dist = pip_joint_marginal(verdicts, 0, budget, NULL);
  return pip_dist_chance(dist, 1, 1);
}

static PipDist *first_given(const PipJoint *joint, Test test, PipBudget *budget) {
  g_autoptr(PipJoint) part = pip_joint_given(joint, test_row, &test, budget, NULL);
  pip_joint_narrow_given(part, joint, test_box, &test);
  return pip_joint_marginal(part, 0, budget, NULL);
}

static void test_joints_carry_bounds(void) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipJoint) joint = endless_pair(budget);
  g_autoptr(PipDist) negative = pip_joint_marginal(joint, 1, budget, NULL);
  g_assert_true(negative->unbounded_below && pip_dist_has_max(negative));
  g_assert_cmpint(pip_dist_max(negative), ==, 0);

  g_assert_true(chance_that(joint, (Test){PIP_OP_GREATER_EQUAL, 500}, budget).possible);
  g_assert_true(chance_that(joint, (Test){PIP_OP_EQUAL, 500}, budget).possible);
  g_assert_false(chance_that(joint, (Test){PIP_OP_LESS, 500}, budget).certain);
  g_assert_false(chance_that(joint, (Test){PIP_OP_LESS, 0}, budget).possible);

  g_autoptr(PipDist) many = first_given(joint, (Test){PIP_OP_GREATER, 2}, budget);
  g_autoptr(PipDist) few = first_given(joint, (Test){PIP_OP_LESS, 5}, budget);
  g_autoptr(PipDist) far = first_given(joint, (Test){PIP_OP_LESS, 500}, budget);
  g_assert_true(many->unbounded_above && pip_dist_has_min(many) && pip_dist_min(many) == 3);
  g_assert_true(pip_dist_has_max(few) && pip_dist_max(few) == 4);
  g_assert_false(pip_dist_has_max(far) || far->unbounded_above);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bounds/intervals-hold-every-result", test_intervals_hold_every_result);
  g_test_add_func("/bounds/ever-larger-is-a-value", test_ever_larger_is_a_value);
  g_test_add_func("/bounds/joints-carry-bounds", test_joints_carry_bounds);
  return g_test_run();
}
