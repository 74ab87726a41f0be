#include "engine/pace.h"
#include "support.h"

static void test_memory_is_counted_and_returned(void) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(GError) error = NULL;
  g_assert_true(pip_budget_reserve(budget, PIP_MAX_MEMORY_BYTES - 4096, NULL));
  gpointer block = pip_budget_alloc(budget, 3000, 1, NULL);
  g_assert_nonnull(block);
  g_assert_null(pip_budget_alloc(budget, 3000, 1, &error));
  g_assert_error(error, PIP_ERROR, PIP_ERROR_MEMORY_LIMIT);
  g_assert_nonnull(strstr(error->message, "1 GiB"));
  g_assert_null(pip_budget_resize(budget, block, 5000, 1, NULL));
  pip_budget_free(block);
  g_assert_true(pip_budget_reserve(budget, 4096, NULL));
  g_assert_false(pip_budget_reserve(budget, 1, NULL));
}

static void test_overflowing_size_is_refused(void) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(GError) error = NULL;
  g_assert_null(pip_budget_alloc(budget, G_MAXSIZE / 4, 8, &error));
  g_assert_error(error, PIP_ERROR, PIP_ERROR_MEMORY_LIMIT);
}

static void test_cancelling_ends_a_sum(void) {
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(PipBudget) budget = pip_budget_new(cancellable, 0);
  g_autoptr(PipDist) die = dice(1, 100);
  g_autoptr(GError) error = NULL;
  g_cancellable_cancel(cancellable);
  g_assert_null(pip_dist_repeat(die, PIP_MAX_DICE, budget, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true(pip_error_is_interruption(error));
}

static void test_time_limit_ends_a_sum(void) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 1e-6);
  g_autoptr(PipDist) die = dice(1, 100);
  g_autoptr(GError) error = NULL;
  g_assert_null(pip_dist_repeat(die, PIP_MAX_DICE, budget, &error));
  g_assert_error(error, PIP_ERROR, PIP_ERROR_TIME_LIMIT);
}

static void test_a_hopeless_pace_is_refused(void) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 30);
  g_autoptr(PipBudget) unlimited = pip_budget_new(NULL, 0);
  g_autoptr(GError) error = NULL;
  /* Each of 16 tasks took an eighth of a second. */
  const PipPace steady = {.stretches = {1, 0.5}}, paused = {.stretches = {100, 0.5}};
  g_assert_true(pip_pace_check(&steady, 16, 900, budget, NULL));
  g_assert_true(pip_pace_check(&paused, 16, 900, budget, NULL));
  g_assert_true(pip_pace_check(&steady, 16, 1e9, unlimited, NULL));
  g_assert_false(pip_pace_check(&steady, 16, 1000, budget, &error));
  g_assert_error(error, PIP_ERROR, PIP_ERROR_TIME_LIMIT);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/budget/memory-is-counted-and-returned", test_memory_is_counted_and_returned);
  g_test_add_func("/budget/overflowing-size-is-refused", test_overflowing_size_is_refused);
  g_test_add_func("/budget/cancelling-ends-a-sum", test_cancelling_ends_a_sum);
  g_test_add_func("/budget/time-limit-ends-a-sum", test_time_limit_ends_a_sum);
  g_test_add_func("/budget/pace", test_a_hopeless_pace_is_refused);
  return g_test_run();
}
