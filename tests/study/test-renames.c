/* What follows when a result, a knob or a roll gets another name. */

#include "study/history.h"
#include "support.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static PipRoll *add_steps(PipStudy *study, const char *text) {
  return pip_study_append(study, pip_roll_new_program(&pip_mechanic_steps, text));
}

/* Puts each of the names in turn for the tilde. */
static void type_names(PipRoll *roll, const char *pattern, const char *const *names) {
  for (; *names; names++) {
    g_autoptr(GString) text = g_string_new(pattern);
    g_string_replace(text, "~", *names, 0);
    pip_roll_set_program(roll, text->str);
  }
}

static void test_charts_follow_a_result_as_it_is_typed(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *roll = add_steps(study, "result hit = d6\nresult stress = d2");
  PipChart *chart = pip_study_add_chart(study, NULL);
  const PipChartSpec *spec = pip_chart_get_spec(chart);

  pip_study_add_knob(study, "need", "1..6", NULL);
  g_object_set(chart, "results", KEYS("stress", "hit"), "against", "hit", "given", "Hit > 1",
               "success", "hit >= need and stress == 1", NULL);
  g_autoptr(PipHistory) history = pip_history_new(study);
  type_names(roll, "result ~ = d6\nresult stress = d2",
             KEYS("hi", "h", "", "stress", "n", "nee", "need", "neede", "needed"));
  g_assert_cmpstrv(spec->results, KEYS("stress", "needed"));
  g_assert_cmpstr(spec->against, ==, "needed");
  g_assert_cmpstr(spec->given, ==, "needed > 1");
  g_assert_cmpstr(spec->success, ==, "needed >= need and stress == 1");

  pip_history_undo(history);
  g_assert_false(pip_history_can_undo(history));
  g_assert_cmpstr(spec->given, ==, "Hit > 1");
  pip_roll_set_program(roll, "result wound = d6\nresult stress = d2");
  g_assert_cmpstr(spec->given, ==, "wound > 1");
}

static void test_moving_or_removing_is_no_renaming(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *roll = add_steps(study, "result a = d6\nresult b = d2");
  PipChart *chart = pip_study_add_chart(study, NULL);

  g_object_set(chart, "given", "a > b", NULL);
  type_names(roll, "~",
             KEYS("result b = d2\nresult a = d6", "result a = d6", "result c = d4\nresult a = d6"));
  g_assert_cmpstr(pip_chart_get_spec(chart)->given, ==, "a > b");
}

static void test_a_shared_name_goes_with_the_last_roll(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *first = add_steps(study, "result hits = d6");
  PipRoll *second = add_steps(study, "result hits = d8");
  PipChart *chart = pip_study_add_chart(study, NULL);
  PipChart *other = pip_study_add_chart(study, NULL);
  const PipChartSpec *spec = pip_chart_get_spec(chart);

  g_object_set(chart, "results", KEYS("hits"), "given", "hits > 1", NULL);
  g_object_set(other, "given", "hits > 1", NULL);
  pip_chart_set_includes_roll(other, second, FALSE);
  type_names(first, "result ~ = d6", KEYS("w", "wounds"));
  g_assert_cmpstrv(spec->results, KEYS("hits", "wounds"));
  g_assert_cmpstr(spec->given, ==, "hits > 1");
  g_assert_cmpstr(pip_chart_get_spec(other)->given, ==, "wounds > 1");
  type_names(second, "result ~ = d8", KEYS("w", "wounds"));
  g_assert_cmpstrv(spec->results, KEYS("wounds"));
  g_assert_cmpstr(spec->given, ==, "wounds > 1");
}

static void test_conditions_follow_an_outcome(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *roll = add_steps(study, "outcome \"Hit\" if d2 > 1\noutcome \"Miss\"");
  PipChart *chart = pip_study_add_chart(study, NULL);

  g_object_set(chart, "success", "outcome == \"Hit\" or “Miss”", NULL);
  type_names(roll, "outcome \"~\" if d2 > 1\noutcome \"Miss\"", KEYS("H", "", "Strong hit"));
  g_assert_cmpstr(pip_chart_get_spec(chart)->success, ==, "outcome == \"Strong hit\" or “Miss”");
}

static void test_faulty_steps_follow_knobs_and_rolls(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipKnob *knob = pip_study_add_knob(study, "level", "3..5", NULL);
  PipRoll *used = add_steps(study, "result x = d6");
  g_object_set(used, "name", "Sword", NULL);
  PipRoll *roll =
      add_steps(study, "roll (Level)d6 as pool # level\nresult levels = roll(\"Sword\") + level +");
  PipRoll *own = add_steps(study, "input level = 1\nresult x = level +");

  g_assert_false(pip_study_rename_knob(study, knob, "pool", NULL));
  g_assert_true(pip_study_rename_knob(study, knob, "tier", NULL));
  g_object_set(used, "name", "", NULL);
  g_object_set(used, "name", "Axe", NULL);
  g_assert_cmpstr(program_of(roll), ==,
                  "roll (tier)d6 as pool # level\nresult levels = roll(\"Axe\") + tier +");
  g_assert_cmpstr(program_of(own), ==, "input level = 1\nresult x = level +");

  PipRoll *unclear = add_steps(study, "tier = tier + 1\nresult");
  g_autoptr(GError) error = NULL;
  g_assert_false(pip_study_rename_knob(study, knob, "rank", &error));
  g_assert_nonnull(strstr(error->message, "Correct them first"));
  pip_study_remove_roll(study, unclear);

  g_object_set(study, "shared", "deck bag: (tier) x win,", NULL);
  pip_study_remove_knob(study, knob);
  g_assert_true(g_str_has_suffix(program_of(roll), "+ 3 +"));
  g_assert_cmpstr(pip_study_get_shared(study), ==, "deck bag: (3) x win,");
}

static void test_faulty_fields_follow_knobs_and_rolls(void) {
  g_autoptr(PipStudy) study = parse_groups("[Knob keep]\nvalues=3..5\n"
                                           "[Roll 1]\nname=Sword\nmechanic=total\n"
                                           "[Roll 2]\nmechanic=total\n");
  PipKnob *knob = pip_study_get_knob(study, 0);
  PipRoll *roll = pip_study_get_roll(study, 1);

  pip_study_set_field(study, NULL, roll, slot_of(roll, "dice", 0), "keep + keeper +");
  pip_study_set_field(study, NULL, roll, slot_of(roll, "sides", 0), "by keep: 3=6, 4=");
  pip_study_set_field(study, NULL, roll, slot_of(roll, "modifier", 0), "roll(\"Sword\") *");
  g_assert_false(pip_study_rename_knob(study, knob, "keeper", NULL));
  g_assert_true(pip_study_rename_knob(study, knob, "tier", NULL));
  g_object_set(pip_study_get_roll(study, 0), "name", "Axe", NULL);
  g_assert_cmpstr(field_of(roll, "dice", 0), ==, "tier + keeper +");
  g_assert_cmpstr(field_of(roll, "sides", 0), ==, "by tier: 3=6, 4=");
  g_assert_cmpstr(field_of(roll, "modifier", 0), ==, "roll(\"Axe\") *");
  pip_study_remove_knob(study, knob);
  g_assert_cmpstr(field_of(roll, "dice", 0), ==, "3 + keeper +");
}

static void test_uses_follow_a_result_as_it_is_typed(void) {
  g_autoptr(PipStudy) study = parse_groups(
      "[Roll 1]\nname=A\nsteps=\n| result hit = d2\n| result stress = d6\n"
      "[Roll 2]\nname=B\nsteps=\n| result stress = d4\n"
      "[Roll 3]\nmechanic=formula\nformula=roll(\"A\", Stress) + roll(\"B\", stress)\n"
      "[Roll 4]\nsteps=\n| result stress = roll(“a” , \"stress\") + roll(\"A\", hit)\n");
  g_autoptr(PipStudy) before = pip_study_copy(study);
  g_autoptr(PipHistory) history = pip_history_new(study);

  type_names(pip_study_get_roll(study, 0), "result hit = d2\nresult ~ = d6",
             KEYS("s", "", "h", "hi", "hit", "hitch"));
  g_assert_cmpstr(field_of(pip_study_get_roll(study, 2), "formula", 0), ==,
                  "roll(\"A\", hitch) + roll(\"B\", stress)");
  g_assert_cmpstr(program_of(pip_study_get_roll(study, 3)), ==,
                  "result stress = roll(“a” , \"hitch\") + roll(\"A\", hit)");
  assert_mean(pip_study_get_roll(study, 2), 0, 6);
  pip_history_undo(history);
  g_assert_true(pip_study_equal(study, before));
}

static void test_shared_dice_keep_their_meaning_for_each_roll(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipKnob *knob = pip_study_add_knob(study, "wins", "1..9", NULL);

  g_object_set(study, "shared", "die coin: (wins) x 1, 0", NULL);
  PipRoll *by_knob = add_steps(study, "roll 1 coin as hand\nresult hand");
  PipRoll *by_input = add_steps(study, "input wins = 4\nroll 1 coin as hand\nresult hand");
  g_assert_true(pip_study_rename_knob(study, knob, "prizes", NULL));
  pip_knob_set_value(knob, 3);
  assert_mean(by_knob, 0, 0.75);
  assert_mean(by_input, 0, 0.8);
  pip_study_remove_knob(study, knob);
  assert_mean(by_knob, 0, 0.75);
  assert_mean(by_input, 0, 0.8);
}

static void test_an_input_elsewhere_does_not_hold_back_shared_dice(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipKnob *knob = pip_study_add_knob(study, "wins", "3..9", NULL);

  g_object_set(study, "shared", "die coin: (wins) x 1, 0", NULL);
  PipRoll *by_knob = add_steps(study, "roll 1 coin as hand\nresult hand");
  PipRoll *apart = add_steps(study, "input wins = 4\nresult x = wins");
  g_assert_true(pip_study_rename_knob(study, knob, "prizes", NULL));
  g_assert_cmpstr(pip_study_get_shared(study), ==, "die coin: (prizes) x 1, 0");
  assert_mean(by_knob, 0, 0.75);
  assert_mean(apart, 0, 4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/renames/charts-follow-a-result-as-it-is-typed",
                  test_charts_follow_a_result_as_it_is_typed);
  g_test_add_func("/renames/moving-or-removing-is-no-renaming",
                  test_moving_or_removing_is_no_renaming);
  g_test_add_func("/renames/a-shared-name-goes-with-the-last-roll",
                  test_a_shared_name_goes_with_the_last_roll);
  g_test_add_func("/renames/conditions-follow-an-outcome", test_conditions_follow_an_outcome);
  g_test_add_func("/renames/faulty-steps-follow-knobs-and-rolls",
                  test_faulty_steps_follow_knobs_and_rolls);
  g_test_add_func("/renames/faulty-fields-follow-knobs-and-rolls",
                  test_faulty_fields_follow_knobs_and_rolls);
  g_test_add_func("/renames/uses-follow-a-result-as-it-is-typed",
                  test_uses_follow_a_result_as_it_is_typed);
  g_test_add_func("/renames/shared-dice-keep-their-meaning-for-each-roll",
                  test_shared_dice_keep_their_meaning_for_each_roll);
  g_test_add_func("/renames/an-input-elsewhere-does-not-hold-back-shared-dice",
                  test_an_input_elsewhere_does_not_hold_back_shared_dice);
  return g_test_run();
}
