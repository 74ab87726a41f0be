#include "results/solver.h"
#include "study/edit-roster.h"
#include "study/file.h"
#include "support.h"

static const char *const foes[] = {"Rat", "Guard", "Ogre", "Tank"};
static const int toughness[] = {2, 3, 5, 6}, save[] = {7, 5, 4, 2};

static PipKnob *add_foes(PipStudy *study, PipSpread spread) {
  PipKnob *knob = pip_study_add_roster(study, NULL);
  g_autofree char *notice = NULL;

  g_assert_true(pip_roster_paste(
      knob, "Foe\tToughness\tSave\nRat\t2\t7\nGuard\t3\t5+\nOgre\t5\t4+\nTank\t6\t2+", FALSE,
      &notice, NULL));
  pip_chart_set_spread(first_chart(study), spread, knob);
  return knob;
}

static void test_three_weapons_against_four_targets(void) {
  static const char *const weapons[] = {"(d6 >= toughness) * (d6 < save)",
                                        "2 * (d6 >= toughness) * (d6 < save)",
                                        "3 * (d6 >= toughness) * (d6 < save)"};
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  for (gsize w = 0; w < G_N_ELEMENTS(weapons); w++)
    add_formula(study, weapons[w]);
  PipKnob *knob = add_foes(study, PIP_SPREAD_X);
  g_autoptr(PipChartResult) along_x = evaluate(first_chart(study));
  pip_chart_set_spread(first_chart(study), PIP_SPREAD_SERIES, knob);
  g_autoptr(PipChartResult) as_series = evaluate(first_chart(study));
  pip_chart_set_spread(first_chart(study), PIP_SPREAD_PANELS, knob);
  g_autoptr(PipChartResult) as_panels = evaluate(first_chart(study));

  for (int f = 0; f < 4; f++) {
    g_assert_cmpstr(plot_of(along_x)->categories->pdata[f], ==, foes[f]);
    g_assert_cmpuint(plot_of(as_panels)->panels->len, ==, 4);
    for (int w = 0; w < 3; w++) {
      double expected = (w + 1) * (7 - toughness[f]) * (save[f] - 1) / 36.0;
      assert_close(value_at(along_x, 0, weapons[w], f), expected);
      assert_close(value_at(as_series, 0, foes[f], w), expected);
    }
  }
}

static void test_questions_follow_columns(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_CHANCE);
  add_formula(study, "d6");
  add_foes(study, PIP_SPREAD_X);
  g_object_set(first_chart(study), "threshold", "toughness", NULL);
  g_autoptr(PipChartResult) by_threshold = evaluate(first_chart(study));
  g_object_set(first_chart(study), "success", "result < save", NULL);
  g_autoptr(PipChartResult) by_condition = evaluate(first_chart(study));

  for (int f = 0; f < 4; f++) {
    assert_close(value_at(by_threshold, 0, "d6", f), (7 - toughness[f]) / 6.0);
    assert_close(value_at(by_condition, 0, "d6", f), (save[f] - 1) / 6.0);
  }
}

static void test_bands_follow_columns(void) {
  g_autoptr(PipStudy) study = pip_study_parse(
      "[Study]\nversion=2\n"
      "[Knob foe]\nvalues=1..2\nvalue-names=Rat;Ogre\nroster=true\ncolumn-toughness=2, 5\n"
      "[Roll 1]\nmechanic=formula\nformula=d6\n"
      "[Chart 1]\nmeasure=bands\nseries-knob=foe\nband-starts=toughness\nband-names=Miss;Hit\n",
      -1, NULL);
  g_assert_true(pip_roster_rename_column(pip_study_get_knob(study, 0), 0, "T", NULL));
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));

  for (int f = 0; f < 2; f++) {
    PipPoint hit;
    g_assert_true(pip_trace_find(pip_plot_get_trace(plot_of(result), 0, 1), f, &hit));
    assert_close(hit.value, (f ? 2 : 5) / 6.0);
  }
}

static void test_one_row_is_named(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  add_formula(study, "d(toughness)");
  pip_knob_set_value(add_foes(study, PIP_SPREAD_NONE), 3);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));

  assert_contains(plot_of(result)->subtitle, "Foe: Ogre");
}

static void test_find_settings_tries_the_rows(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  PipRoll *roll = add_formula(study, "10 * toughness + save");
  add_foes(study, PIP_SPREAD_NONE);
  g_autoptr(GArray) offers = pip_roll_offer_freedoms(roll);
  const PipSearch search = {{PIP_GOAL_AVERAGE, 55},
                            &g_array_index(offers, PipFreedomOffer, 0).freedom,
                            1,
                            .max_solutions = 10};
  g_autoptr(GAsyncResult) done = NULL;
  g_autoptr(GCancellable) unused = g_cancellable_new();
  pip_roll_solve_async(roll, NULL, &search, &(PipEffort){0}, unused, store_result, &done);
  wait_for(&done);
  g_autoptr(GPtrArray) solutions = pip_roll_solve_finish(done, NULL);
  const PipSolution *best = solutions->pdata[0];

  g_assert_cmpstr(best->description, ==, "Foe: Ogre");
  const PipSettings *added = pip_roll_get_settings(pip_solution_add_roll(best, first_chart(study)));
  g_assert_cmpstr(pip_settings_get_text(added, pip_settings_get_slot(added, 0)), ==, "54");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/roster/three-weapons-against-four-targets",
                  test_three_weapons_against_four_targets);
  g_test_add_func("/roster/questions-follow-columns", test_questions_follow_columns);
  g_test_add_func("/roster/bands-follow-columns", test_bands_follow_columns);
  g_test_add_func("/roster/one-row-is-named", test_one_row_is_named);
  g_test_add_func("/roster/find-settings-tries-the-rows", test_find_settings_tries_the_rows);
  return g_test_run();
}
