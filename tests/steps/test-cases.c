/* The worked results, computed and played. */

#include "evaluate/steps.h"
#include "steps/sample.h"
#include "support.h"

#define N_ROLLS 5000

static void test_computed(const StepsCase *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipSteps) steps = pip_steps_parse(self->text, NULL, &error);
  if (case_find(self, "refused")) {
    assert_error_has(error, self->text, case_find(self, "refused"));
    return;
  }
  g_assert_no_error(error);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipJoint) joint = pip_steps_evaluate(steps, self->knobs, NULL, budget, &error);
  if (case_find(self, "fails")) {
    assert_error_has(error, self->text, case_find(self, "fails"));
    return;
  }
  g_assert_no_error(error);
  assert_case_results(self, steps, joint, 0);
  g_assert_true(joint->exact || !case_find(self, "fractions"));
}

static void test_played(const StepsCase *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipSteps) steps = pip_steps_parse(self->text, NULL, &error);
  if (!steps) {
    g_assert_nonnull(case_find(self, "refused"));
    return;
  }
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  gboolean has_choice = pip_steps_has_choice(steps);
  PipPlayer *player = has_choice ? pip_best_player_new(steps, self->knobs, budget, &error) : NULL;
  gint64 n_counted = 0;
  g_autoptr(PipJoint) tally =
      error ? NULL
            : pip_steps_sample(steps, self->knobs, player, N_ROLLS, 7, &n_counted, budget, &error);
  g_clear_pointer(&player, pip_best_player_free);
  if (case_find(self, "fails")) {
    assert_error_has(error, self->text, case_find(self, "fails"));
    return;
  }
  g_assert_no_error(error);
  assert_case_results(self, steps, tally, n_counted);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_case_tests("/steps/computed", test_computed);
  add_case_tests("/steps/played", test_played);
  return g_test_run();
}
