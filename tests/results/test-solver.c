#include "results/solver.h"
#include "support.h"

static PipRoll *add_mechanic(PipStudy *study, const PipMechanic *mechanic) {
  g_autoptr(PipSettings) settings = pip_settings_new_blank(mechanic, 0);
  return pip_study_append(study, pip_roll_new(settings));
}

static PipFreedom field(PipRoll *roll, const char *key, gint64 first, gint64 last) {
  return (PipFreedom){pip_settings_find_slot(pip_roll_get_settings(roll), key, 0), NULL, first,
                      last};
}

static GPtrArray *solve(PipRoll *roll, PipGoal goal, const PipFreedom *freedoms, guint n_freedoms,
                        GError **error) {
  const PipSearch search = {goal, freedoms, n_freedoms, .max_solutions = 1000};
  g_autoptr(GAsyncResult) done = NULL;
  g_autoptr(GCancellable) unused = g_cancellable_new();
  pip_roll_solve_async(roll, NULL, &search, &(PipEffort){0}, unused, store_result, &done);
  wait_for(&done);
  return pip_roll_solve_finish(done, error);
}

static const PipSolution *nth(const GPtrArray *solutions, guint index) {
  g_assert_cmpuint(index, <, solutions->len);
  return solutions->pdata[index];
}

static void test_closest_first(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_CHANCE);
  PipRoll *roll = add_mechanic(study, &pip_mechanic_pool);
  pip_study_set_field_constant(study, NULL, roll, field(roll, "sides", 0, 0).slot, 10);
  const PipFreedom freedoms[] = {field(roll, "dice", 1, 8), field(roll, "target", 2, 10)};
  g_autoptr(GPtrArray) solutions =
      solve(roll, (PipGoal){PIP_GOAL_CHANCE, 0.7, 1}, freedoms, 2, NULL);

  g_assert_cmpuint(solutions->len, ==, 72);
  g_assert_cmpstr(nth(solutions, 0)->description, ==, "Dice: 1 · Target: 4");
  g_assert_cmpstr(nth(solutions, 0)->miss_text, ==, "exact");
  double last_miss = 0;
  for (guint i = 0; i < solutions->len; i++) {
    const PipSolution *solution = nth(solutions, i);
    assert_close(solution->value,
                 1 - pow((solution->parts[1].value - 1) / 10.0, solution->parts[0].value));
    g_assert_cmpfloat(fabs(solution->value - 0.7), >=, last_miss - 1e-11);
    last_miss = fabs(solution->value - 0.7);
  }
}

static void test_certain_beats_nearly_certain(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_CHANCE);
  PipRoll *roll = add_mechanic(study, &pip_mechanic_total);
  const PipFreedom dice = field(roll, "dice", 20, 31);
  g_autoptr(GPtrArray) solutions = solve(roll, (PipGoal){PIP_GOAL_CHANCE, 1, 30}, &dice, 1, NULL);

  g_assert_cmpint(nth(solutions, 0)->parts[0].value, ==, 30);
  g_assert_cmpstr(nth(solutions, 1)->miss_text, ==, "exact");
  g_assert_cmpstr(nth(solutions, 2)->miss_text, !=, "exact");
}

static void test_simplest_among_equals(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  PipRoll *roll = add_mechanic(study, &pip_mechanic_total);
  const PipFreedom freedoms[] = {field(roll, "keep", 0, 0), field(roll, "kept", 1, 3),
                                 field(roll, "modifier", -7, 7), field(roll, "dice", 1, 4)};
  g_autoptr(GPtrArray) solutions = solve(roll, (PipGoal){PIP_GOAL_AVERAGE, 7}, freedoms, 4, NULL);
  /* How many are kept means nothing where all are, so it is neither said nor tried again. */
  g_assert_cmpstr(nth(solutions, 0)->description, ==, "Keep: All · Modifier: 0 · Dice: 2");
  g_assert_cmpstr(nth(solutions, 1)->description, ==, "Keep: All · Modifier: -7 · Dice: 4");
  g_assert_true(g_str_has_prefix(nth(solutions, 2)->description, "Keep: Highest"));
}

static void test_apply_and_add(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  PipRoll *roll = add_formula(study, "d(sides)");
  PipKnob *sides = add_knob(study, "sides", "0, 4, 6, 8, 12, 20", PIP_SPREAD_NONE);
  const PipFreedom freedom = {PIP_NO_SLOT, "sides", -1, 13};
  g_assert_cmpuint(pip_roll_count_combinations(roll, &freedom, 1), ==, 5);
  g_autoptr(GPtrArray) solutions = solve(roll, (PipGoal){PIP_GOAL_AVERAGE, 10}, &freedom, 1, NULL);
  g_assert_cmpuint(solutions->len, ==, 4);
  g_assert_cmpstr(nth(solutions, 0)->value_text, ==, "6.5");

  pip_solution_apply(nth(solutions, 1), roll, first_chart(study));
  g_assert_cmpint(pip_knob_get_value(sides), ==, 8);
  g_assert_nonnull(pip_solution_add_roll(nth(solutions, 0), first_chart(study)));
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_close(pip_plot_get_trace(plot_of(result), 0, 0)->value[0], 4.5);
  assert_close(pip_plot_get_trace(plot_of(result), 0, 0)->value[1], 6.5);
}

static void test_script(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_CHANCE);
  PipRoll *roll = add_script(study, "AC: 15\noutput d20 >= AC");
  add_knob(study, "AC", "1..20", PIP_SPREAD_NONE);
  g_autoptr(GArray) offers = pip_roll_offer_freedoms(roll);
  g_assert_cmpuint(offers->len, ==, 1);
  g_autoptr(GPtrArray) solutions =
      solve(roll, (PipGoal){PIP_GOAL_CHANCE, 0.65, 1},
            &g_array_index(offers, PipFreedomOffer, 0).freedom, 1, NULL);
  g_assert_cmpint(nth(solutions, 0)->parts[0].value, ==, 8);
  g_assert_null(pip_solution_add_roll(nth(solutions, 0), first_chart(study)));
}

static void test_offers_can_be_solved(void) {
  for (const PipMechanic *const *mechanic = pip_mechanic_get_all(); *mechanic; mechanic++) {
    g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
    PipRoll *roll = pip_study_add_roll(study, NULL, *mechanic);
    g_autoptr(GArray) offers = pip_roll_offer_freedoms(roll);
    gboolean any_suggested = FALSE;
    for (guint i = 0; i < offers->len; i++) {
      const PipFreedomOffer *offer = &g_array_index(offers, PipFreedomOffer, i);
      g_autoptr(GPtrArray) solutions =
          solve(roll, (PipGoal){PIP_GOAL_AVERAGE, 3}, &offer->freedom, 1, NULL);
      assert_contains(nth(solutions, 0)->description, offer->label);
      any_suggested |= offer->suggested;
    }
    g_assert_cmpint(any_suggested, ==, *mechanic != &pip_mechanic_formula);
  }
}

static void assert_refused(PipRoll *roll, const PipFreedom *freedoms, guint n_freedoms, int code) {
  g_autoptr(GError) error = NULL;
  g_assert_null(solve(roll, (PipGoal){PIP_GOAL_AVERAGE, 1}, freedoms, n_freedoms, &error));
  g_assert_error(error, PIP_ERROR, code);
}

static void test_limits(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  PipRoll *roll = add_formula(study, "a + b");
  add_knob(study, "a", "1..10000", PIP_SPREAD_NONE);
  PipFreedom freedoms[] = {{PIP_NO_SLOT, "a", 1, 10000}, {PIP_NO_SLOT, "b", 1, 10}};
  assert_refused(roll, &(PipFreedom){PIP_NO_SLOT, "a", 1, 3}, 1, PIP_ERROR_UNKNOWN_NAME);
  assert_refused(roll, &(PipFreedom){PIP_NO_SLOT, "a", 5, 3}, 1, PIP_ERROR_INVALID);

  add_knob(study, "b", "1..11", PIP_SPREAD_NONE);
  g_autoptr(GPtrArray) solutions = solve(roll, (PipGoal){PIP_GOAL_AVERAGE, 1e6}, freedoms, 2, NULL);
  assert_close(nth(solutions, 0)->value, 10010);
  for (guint i = 0; i < solutions->len; i++)
    assert_close(nth(solutions, i)->value,
                 nth(solutions, i)->parts[0].value + nth(solutions, i)->parts[1].value);

  /* 9091 × 11 = 100,001 */
  freedoms[0].last = 9091;
  freedoms[1].last = 11;
  assert_refused(roll, freedoms, 2, PIP_ERROR_SIZE_LIMIT);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/solver/closest-first", test_closest_first);
  g_test_add_func("/solver/certain-beats-nearly-certain", test_certain_beats_nearly_certain);
  g_test_add_func("/solver/simplest-among-equals", test_simplest_among_equals);
  g_test_add_func("/solver/apply-and-add", test_apply_and_add);
  g_test_add_func("/solver/script", test_script);
  g_test_add_func("/solver/offers-can-be-solved", test_offers_can_be_solved);
  g_test_add_func("/solver/limits", test_limits);
  return g_test_run();
}
