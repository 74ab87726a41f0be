#include "engine/statistics.h"
#include "support.h"

static PipRoll *add(PipStudy *study, const char *name, const char *text) {
  g_autoptr(PipSettings) settings = strstr(text, "result")
                                        ? pip_settings_new_program(&pip_mechanic_steps, text)
                                        : pip_settings_new_formula(text);
  PipRoll *roll = pip_roll_new(settings);

  g_object_set(roll, "name", name, NULL);
  return pip_study_append(study, roll);
}

static void test_each_use_is_a_throw_of_its_own(void) {
  g_autoptr(PipStudy) study = pip_study_new();

  g_object_set(add(study, "Sword attack", "result hit = d6\nresult stress = hit == 1"), "hidden",
               TRUE, NULL);
  assert_mean(add(study, "", "roll(\"Sword attack\") == ROLL( “sword attack” )"), 0, 1.0 / 6);
  assert_mean(add(study, "", "let x = roll(\"Sword attack\") in x == x"), 0, 1);
  assert_mean(add(study, "", "repeat(2, roll(\"Sword attack\", Stress)) == 2"), 0, 1.0 / 36);
  assert_mean(add(study, "", "(roll(\"Sword attack\"))d2"), 0, 5.25);
  assert_mean(
      add(study, "", "repeat until roll(\"Sword attack\", stress) counting n\nend\nresult n"), 0,
      5);
  assert_mean(
      add(study, "",
          "die sword = roll(\"Sword attack\")\nroll 2 sword as pool\nresult best = highest(pool)"),
      0, 161.0 / 36);
  assert_roll_fails(
      add(study, "", "roll 2d6 as p\nresult n = count(p where face > roll(\"Sword attack\"))"),
      "Dice cannot stand here");
}

static void test_a_dice_field_can_use_a_roll(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *total = pip_study_add_roll(study, NULL, &pip_mechanic_total);
  PipSlot culprit = PIP_NO_SLOT;

  pip_knob_set_value(pip_study_add_knob(study, "roll", "1..9", NULL), 4);
  set_field(NULL, total, "modifier", "roll(\"Bless\") + roll");
  g_assert_null(evaluate_roll(total, &culprit, NULL));
  g_assert_true(culprit.field == slot_of(total, "modifier", 0).field);
  add(study, "Bless", "d4");
  assert_mean(total, 0, 10.5 + 2.5 + 4);
}

static void test_an_endless_roll_stays_endless(void) {
  g_autoptr(PipStudy) study = pip_study_new();

  add(study, "Ace", "d6!");
  g_autoptr(PipOutputs) outputs =
      evaluate_roll(add(study, "", "let x = roll(\"Ace\") in x - 600 == 400"), NULL, NULL);
  PipChance chance = pip_dist_chance(pip_outputs_get(outputs, 0)->dist, 0, 0);
  g_assert_false(chance.certain);
}

static void test_a_memo_follows_the_other_roll(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  g_autoptr(PipMemo) memo = pip_memo_new();
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipBindings) knobs = pip_bindings_new();
  PipRoll *inner = add(study, "Inner", "d(n)");
  PipRoll *users[] = {add(study, "", "2 * roll(\"Inner\")"),
                      add(study, "", "result x = 2 * roll(\"Inner\")")};

  for (int i = 0; i < 12; i++) {
    PipRoll *user = users[i % 2];
    int n = 2 + i / 2 % 3;
    if (i == 6)
      set_field(NULL, inner, "formula", "d(n) + 1");
    pip_bindings_set(knobs, "n", n);
    g_autoptr(PipOutputs) outputs =
        pip_outputs_evaluate(pip_roll_get_settings(user), knobs, memo, budget, NULL, NULL);
    g_assert_true(pip_roll_uses_knob(user, "n"));
    g_assert_cmpfloat_with_epsilon(pip_dist_mean(pip_outputs_get(outputs, 0)->dist),
                                   n + (i < 6 ? 1 : 3), 1e-12);
  }
}

static void test_a_deep_web_is_computed_once(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *last = NULL;

  add(study, "R0", "d2");
  add(study, "R1", "d2");
  for (int i = 2; i < 60; i++) {
    g_autofree char *name = g_strdup_printf("R%d", i);
    g_autofree char *text = g_strdup_printf("1 + (roll(\"R%d\") == roll(\"R%d\"))", i - 1, i - 2);
    last = add(study, name, text);
  }
  assert_mean(last, 0, 1.5);
}

static void test_a_playtest_plays_the_other_roll(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);

  add(study, "High", "result x = d6\ngiven x > 4");
  PipRoll *user = add(study, "", "roll(\"High\") + roll(\"High\")");
  g_autoptr(PipOutputs) tally =
      pip_outputs_sample(pip_roll_get_settings(user), NULL, 10000, 1, budget, NULL, NULL);
  const PipDist *dist = pip_outputs_get(tally, 0)->dist;
  g_assert_cmpuint(dist->length, ==, 3);
  /* Five standard errors. */
  g_assert_cmpfloat_with_epsilon(pip_dist_chance(dist, 11, 11).value, 0.5, 0.025);
  g_assert_cmpfloat_with_epsilon(pip_dist_mean(dist), 11, 0.036);
}

static void test_faults_are_named(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *a = add(study, "Axe", "roll(\"Bow\")");
  PipRoll *b = add(study, "Bow", "result x = roll(\"Axe\")");

  assert_roll_fails(a, "Axe → Bow → Axe");
  assert_roll_fails(b, "Bow → Axe → Bow");
  assert_roll_fails(add(study, "", "roll(\"Axe\")"), "In the roll “Axe”: A roll cannot use itself");
  pip_roll_set_program(b, "result stress = d6");
  assert_mean(a, 0, 3.5);
  assert_roll_fails(add(study, "", "roll(\"Bwo\")"), "Did you mean “Bow”?");
  assert_roll_fails(add(study, "", "roll(\"Bow\", stres)"), "Did you mean “stress”?");
  assert_roll_fails(add(study, "", "roll(Bow)"), "is used like this");
  PipRoll *twin = add(study, "bow", "1");
  assert_roll_fails(a, "Several rolls are named “Bow”");
  pip_study_remove_roll(study, twin);
  pip_study_remove_roll(study, b);
  assert_roll_fails(a, "There is no roll named “Bow”");
}

static void test_renaming_rewrites_the_uses(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *used = add(study, "Old", "d4");
  PipRoll *formula = add(study, "", "roll(\"old\") + 1");
  PipRoll *steps = add(study, "", "result x = roll(“Old”) # Old");
  PipRoll *early = add(study, "", "roll(\"New one\")");
  g_autoptr(PipHistory) history = pip_history_new(study);

  g_object_set(used, "name", "New \"one\"", NULL);
  g_assert_cmpstr(field_of(formula, "formula", 0), ==, "roll(\"New one\") + 1");
  g_assert_cmpstr(program_of(steps), ==, "result x = roll(“New one”) # Old");
  assert_mean(early, 0, 2.5);
  pip_history_undo(history);
  g_assert_false(pip_history_can_undo(history));
  g_assert_cmpstr(field_of(early, "formula", 0), ==, "roll(\"New one\")");
  assert_mean(formula, 0, 3.5);
}

static void test_a_roll_that_is_used_keeps_its_name(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *used = add(study, "", "d4");
  PipRoll *user = add(study, "", "roll(\"d4\")");

  set_field(NULL, used, "formula", "d8");
  add(study, "", "d4");
  pip_study_duplicate_roll(study, NULL, used);
  assert_mean(user, 0, 4.5);
  pip_study_add_chart(study, NULL);
  assert_survives_saving(study);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/uses/each-use-is-a-throw-of-its-own", test_each_use_is_a_throw_of_its_own);
  g_test_add_func("/uses/a-dice-field-can-use-a-roll", test_a_dice_field_can_use_a_roll);
  g_test_add_func("/uses/an-endless-roll-stays-endless", test_an_endless_roll_stays_endless);
  g_test_add_func("/uses/a-memo-follows-the-other-roll", test_a_memo_follows_the_other_roll);
  g_test_add_func("/uses/a-deep-web-is-computed-once", test_a_deep_web_is_computed_once);
  g_test_add_func("/uses/a-playtest-plays-the-other-roll", test_a_playtest_plays_the_other_roll);
  g_test_add_func("/uses/faults-are-named", test_faults_are_named);
  g_test_add_func("/uses/renaming-rewrites-the-uses", test_renaming_rewrites_the_uses);
  g_test_add_func("/uses/a-roll-that-is-used-keeps-its-name",
                  test_a_roll_that_is_used_keeps_its_name);
  return g_test_run();
}
