#include "support.h"

static PipRoll *add_steps(PipStudy *study, const char *text) {
  return pip_study_append(study, pip_roll_new_program(&pip_mechanic_steps, text));
}

static void test_format_2_opens_whole(void) {
  g_autoptr(PipStudy) study = load_steps_fixture();
  g_autofree char *text = pip_study_serialize(study);

  /* Three dice, of whose six faces four hit and one is critical; two of four chips win. */
  assert_mean(pip_study_find_roll(study, 1), 0, 2);
  assert_mean(pip_study_find_roll(study, 1), 1, 0.5);
  assert_mean(pip_study_find_roll(study, 2), 0, 0.5);
  assert_mean(pip_study_find_roll(study, 3), 0, 7.5);
  assert_mean(pip_study_find_roll(study, 4), 0, 2.5);
  assert_mean(pip_study_find_roll(study, 30), 0, 54);
  assert_mean(pip_study_find_roll(study, 21), 0, 1);
  assert_mean(pip_study_find_roll(study, 20), 0, 0.5);
  g_assert_nonnull(strstr(
      text,
      "\n|\n| roll (dice) red as pool  # one throw; a \\ is only a backslash\n| if keen\n|   reroll"));
  assert_survives_saving(study);
}

static void test_windows_line_ends_change_nothing(void) {
  g_autoptr(PipStudy) study = load_steps_fixture();
  g_autofree char *text = pip_study_serialize(study);
  g_autoptr(GString) other = g_string_new(text);

  g_string_replace(other, "\n", "\r\n", 0);
  g_autoptr(PipStudy) again = pip_study_parse(other->str, -1, NULL);
  g_assert_true(pip_study_equal(study, again));
}

static void test_results_have_sorts_and_a_joint(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *roll = add_steps(
      study,
      "result damage = d4\nresult twice = 2 * damage\noutcome \"High\" if damage > 3\noutcome \"Low\"");
  g_autoptr(PipOutputs) outputs = evaluate_roll(roll, NULL, NULL);

  g_assert_cmpuint(outputs->joint->n_columns, ==, 3);
  g_assert_cmpuint(outputs->joint->length, ==, 4);
  g_assert_cmpint(pip_outputs_get(outputs, 0)->kind, ==, PIP_RESULT_DAMAGE);
  g_assert_cmpint(pip_outputs_get(outputs, 1)->kind, ==, PIP_RESULT_NUMBER);
  g_assert_cmpstr(pip_named_dist_get_label(pip_outputs_get(outputs, 2), 1), ==, "High");
}

static void test_a_plain_value_is_written_into_the_text(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *roll =
      add_steps(study, "input n = 2 from 1..6 # dice\ninput on = no\nresult x = (n)d2 + on");
  PipSlot slot = slot_of(roll, "n", 0);
  PipSlot culprit = PIP_NO_SLOT;

  set_field(NULL, roll, "n", "4");
  set_field(NULL, roll, "on", "true");
  g_assert_cmpstr(program_of(roll), ==,
                  "input n = 4 from 1..6 # dice\ninput on = yes\nresult x = (n)d2 + on");
  g_assert_true(pip_settings_has_slot(pip_roll_get_settings(roll), slot));
  assert_mean(roll, 0, 7);

  set_field(NULL, roll, "n", "7");
  g_assert_null(evaluate_roll(roll, &culprit, NULL));
  g_assert_true(culprit.field == slot.field);

  set_field(NULL, roll, "n", "1");
  pip_roll_set_program(roll, "input n = 6\nresult x = n");
  assert_mean(roll, 0, 6);
}

static void test_editing_the_text_keeps_what_inputs_hold(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *roll = add_steps(study, "input n = 2\nresult x = n");

  pip_knob_set_value(pip_study_add_knob(study, "level", "1..9", NULL), 4);
  set_field(NULL, roll, "n", "level + 1");
  pip_roll_set_program(roll, "input m = 2\nresult x = m");
  assert_mean(roll, 0, 2);
  pip_roll_set_program(roll, "input m = 1\ninput N = 3\nresult x = n");
  assert_mean(roll, 0, 5);

  pip_roll_set_program(roll, "input n = 3\nresult x = n +");
  pip_study_add_chart(study, NULL);
  assert_survives_saving(study);
  g_autofree char *text = pip_study_serialize(study);
  g_autoptr(PipStudy) reopened = pip_study_parse(text, -1, NULL);
  roll = pip_study_get_roll(reopened, 0);
  pip_roll_set_program(roll, "input n = 3\nresult x = n + 1");
  assert_mean(roll, 0, 6);
}

static void test_a_knob_sets_an_input_only_through_its_field(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  PipRoll *varied = add_steps(study, "input n = 2\nresult x = n");
  PipRoll *alike = add_steps(study, "input m = 0\ninput n = 2\nresult x = n + m");
  PipRoll *fixed = add_steps(study, "input n = 3\nresult x = n");
  PipKnob *knob = pip_study_vary_field(study, NULL, varied, slot_of(varied, "n", 0),
                                       PIP_SPREAD_NONE, "1..9", TRUE, NULL);

  g_assert_cmpstr(pip_knob_get_name(knob), ==, "n");
  pip_knob_set_value(knob, 8);
  assert_mean(varied, 0, 8);
  assert_mean(alike, 0, 8);
  assert_mean(fixed, 0, 3);
  pip_study_remove_knob(study, knob);
  g_assert_cmpstr(program_of(varied), ==, "input n = 8\nresult x = n");
}

static void test_knobs_are_renamed_and_fixed(void) {
  g_autoptr(PipStudy) study = load_steps_fixture();
  PipRoll *roll = add_steps(study, "roll (level)d2 as pool\nresult pool");
  PipKnob *level = pip_study_find_knob(study, "level");
  PipKnob *wins = pip_study_find_knob(study, "wins");

  g_assert_false(pip_study_rename_knob(study, level, "pool", NULL));
  g_assert_false(pip_study_rename_knob(study, wins, "hand", NULL));
  g_assert_true(pip_study_rename_knob(study, level, "tier", NULL));
  g_assert_true(pip_study_rename_knob(study, wins, "prizes", NULL));
  g_assert_cmpstr(program_of(roll), ==, "roll (tier)d2 as pool\nresult pool");
  pip_knob_set_value(wins, 3);
  assert_mean(pip_study_find_roll(study, 2), 0, 0.6);

  pip_study_remove_knob(study, level);
  pip_study_remove_knob(study, wins);
  assert_mean(roll, 0, 3);
  assert_mean(pip_study_find_roll(study, 2), 0, 0.6);
}

static void test_shared_dice_reach_every_roll(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  g_autoptr(PipHistory) history = pip_history_new(study);
  PipRoll *roll = add_steps(study, "input n = 2\nroll (n) coin as pool\nresult pool");

  assert_roll_fails(roll, "coin");
  g_object_set(study, "shared", "die coin: 0, 1", NULL);
  assert_mean(roll, 0, 1);
  pip_history_end_step(history);
  g_object_set(study, "shared", "die coin: 0, 5", NULL);
  assert_mean(roll, 0, 5);
  pip_history_undo(history);
  assert_mean(roll, 0, 1);
}

static void test_an_unknown_input_stops_the_reading(void) {
  g_autoptr(GError) error = NULL;

  g_assert_null(pip_study_parse("[Study]\nversion=2\n[Roll 1]\ninput-n=2\nsteps=\n| result x = 1",
                                -1, &error));
  g_assert_true(g_str_has_prefix(error->message, "[Roll 1] input-n: "));
}

static void test_ranges_take_any_mark(void) {
  static const char *const marks[] = {"..", "…", "...", "–", "-", " – "};
  g_autoptr(PipStudy) study = pip_study_new();

  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
    g_autoptr(GString) text =
        g_string_new("input n = 2 from 1~6\ndie odd: 1~4\nroll 1 odd as pool\n"
                     "choose x from 1~n\naim for highest x\n"
                     "result sum = x + pool + d{1~6}");
    g_string_replace(text, "~", marks[i], 0);
    assert_mean(add_steps(study, text->str), 0, 2 + 2.5 + 3.5);
  }
  assert_mean(add_steps(study, "choose x from 5-2…9\naim for lowest x\nresult x"), 0, 3);
  g_assert_false(pip_settings_check_program(
      pip_roll_get_settings(add_steps(study, "result x = d{-3 -1}")), NULL));
}

static void test_a_mechanic_makes_no_joint(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  g_autoptr(PipOutputs) outputs = evaluate_roll(pip_study_get_roll(study, 0), NULL, NULL);

  g_assert_null(outputs->joint);
  g_assert_true(pip_outputs_are_joint(outputs));
}

static void test_a_file_opens(void) {
  g_autoptr(GFile) file = g_file_new_build_filename(get_scratch(), "Push.STEPS", NULL);

  g_assert_true(
      g_file_set_contents(g_file_peek_path(file), "\xEF\xBB\xBFresult x = d6\r\n", -1, NULL));
  g_autoptr(PipDocument) document = pip_document_open(file, NULL);
  g_assert_null(pip_document_get_file(document));
  assert_mean(pip_study_get_roll(pip_document_get_study(document), 0), 0, 3.5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/steps/format-2-opens-whole", test_format_2_opens_whole);
  g_test_add_func("/steps/windows-line-ends-change-nothing", test_windows_line_ends_change_nothing);
  g_test_add_func("/steps/results-have-sorts-and-a-joint", test_results_have_sorts_and_a_joint);
  g_test_add_func("/steps/a-plain-value-is-written-into-the-text",
                  test_a_plain_value_is_written_into_the_text);
  g_test_add_func("/steps/editing-the-text-keeps-what-inputs-hold",
                  test_editing_the_text_keeps_what_inputs_hold);
  g_test_add_func("/steps/a-knob-sets-an-input-only-through-its-field",
                  test_a_knob_sets_an_input_only_through_its_field);
  g_test_add_func("/steps/knobs-are-renamed-and-fixed", test_knobs_are_renamed_and_fixed);
  g_test_add_func("/steps/shared-dice-reach-every-roll", test_shared_dice_reach_every_roll);
  g_test_add_func("/steps/an-unknown-input-stops-the-reading",
                  test_an_unknown_input_stops_the_reading);
  g_test_add_func("/steps/ranges-take-any-mark", test_ranges_take_any_mark);
  g_test_add_func("/steps/a-mechanic-makes-no-joint", test_a_mechanic_makes_no_joint);
  add_test_with_scratch("/steps/a-file-opens-as-a-new-study", test_a_file_opens);
  return g_test_run();
}
