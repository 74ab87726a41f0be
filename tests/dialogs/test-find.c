#include "study/edit.h"
#include "support.h"
#include "ui/dialogs/find-dialog.h"

/* d20 + bonus >= 15 succeeds with a chance of (6 + bonus) / 20. */
static PipWindow *open_check(void) {
  PipWindow *window = open_formula("d20 + bonus >= 15");

  pip_study_add_knob(pip_window_get_study(window), "bonus", "0..10", NULL);
  g_object_set(pip_window_get_chart(window), "measure", PIP_MEASURE_CHANCE, NULL);
  return window;
}

static PipFindDialog *open_dialog(PipWindow *window) {
  g_action_group_activate_action(G_ACTION_GROUP(window), "find-settings", NULL);
  return find_window(PIP_TYPE_FIND_DIALOG);
}

static AdwPreferencesRow *wait_for_best(PipFindDialog *dialog) {
  AdwPreferencesRow *row = NULL;

  WAIT_UNTIL((row = find_labelled(dialog, ADW_TYPE_PREFERENCES_ROW, "Apply")) != NULL &&
             gtk_widget_is_sensitive(GTK_WIDGET(row)));
  return row;
}

static void test_apply_is_one_step(void) {
  PipWindow *window = open_check();
  PipKnob *bonus = pip_study_find_knob(pip_window_get_study(window), "bonus");
  gint64 before = pip_knob_get_value(bonus);
  PipFindDialog *dialog = open_dialog(window);

  type_into_row(dialog, "Chance", "69,5 %");
  AdwPreferencesRow *best = wait_for_best(dialog);
  g_assert_nonnull(find_label(best, "70"));
  g_assert_nonnull(find_label(dialog, "Out of 11 combinations"));
  click(best, "Apply");
  g_assert_null(find_window(PIP_TYPE_FIND_DIALOG));
  g_assert_cmpint(pip_knob_get_value(bonus), ==, 8);
  WAIT_UNTIL(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "undo"));
  g_action_group_activate_action(G_ACTION_GROUP(window), "undo", NULL);
  g_assert_cmpint(pip_knob_get_value(bonus), ==, before);
  close_everything();
}

/* At least one six in so many dice: 51.8% for four, 59.8% for five. */
static void test_input_of_steps_is_found(void) {
  PipWindow *window = open_formula("d6");
  PipRoll *roll = pip_window_get_roll(window);
  g_autoptr(PipSettings) steps = pip_settings_new_program(
      &pip_mechanic_steps, "input n = 2 from 1..9\nresult sixes = (n)d6cs6");

  pip_roll_set_settings(roll, steps);
  g_object_set(pip_window_get_chart(window), "measure", PIP_MEASURE_CHANCE, NULL);
  PipFindDialog *dialog = open_dialog(window);
  type_into_row(dialog, "Chance", "60");
  click(wait_for_best(dialog), "Apply");
  g_assert_true(
      g_str_has_prefix(pip_settings_get_program(pip_roll_get_settings(roll)), "input n = 5 "));
  close_everything();
}

static void test_average_is_added_as_a_roll(void) {
  PipWindow *window = open_formula("d6");
  PipStudy *study = pip_window_get_study(window);
  g_autoptr(PipSettings) total = pip_settings_new(&pip_mechanic_total);

  pip_roll_set_settings(pip_study_get_roll(study, 0), total);
  PipFindDialog *dialog = open_dialog(window);
  type_into_row(dialog, "Average total", "14");
  g_assert_nonnull(find_label(wait_for_best(dialog), "14"));
  gtk_widget_activate_action(GTK_WIDGET(dialog), "find.add", "u", 0);
  g_assert_cmpuint(pip_study_get_n_rolls(study), ==, 2);
  g_assert_true(pip_settings_equal(pip_roll_get_settings(pip_study_get_roll(study, 0)), total));
  g_assert_false(pip_settings_equal(pip_roll_get_settings(pip_study_get_roll(study, 1)), total));
  close_everything();
}

static void test_incomplete_question_is_explained(void) {
  PipFindDialog *dialog = open_dialog(open_check());

  type_into_row(dialog, "Chance", "170");
  g_assert_nonnull(find_label(dialog, "Enter a number from 0 to 100."));
  g_assert_null(find_label(dialog, "Apply"));
  type_into_row(dialog, "Chance", "70");
  wait_for_best(dialog);
  gtk_check_button_set_active(find_widget(dialog, GTK_TYPE_CHECK_BUTTON), FALSE);
  g_assert_nonnull(find_label(dialog, "Tick at least one"));
  close_everything();

  g_assert_nonnull(find_label(open_dialog(open_formula("d6")), "Nothing in this roll can vary."));
  close_everything();
}

static void test_slow_search_can_be_cancelled(void) {
  PipWindow *window = open_formula("(n)d100kh(n / 2)");
  PipKnob *knob = pip_study_add_knob(pip_window_get_study(window), "n", "1..90000", NULL);

  pip_knob_set_value(knob, 1);
  PipFindDialog *dialog = open_dialog(window);
  click(dialog, "Cancel");
  g_assert_nonnull(find_label(dialog, "The search was cancelled."));
  click(dialog, "Search Again");
  WAIT_UNTIL(find_widget(dialog, GTK_TYPE_PROGRESS_BAR) != NULL);

  /* The search holds the dialog, which goes only once that has really ended. */
  g_object_add_weak_pointer(G_OBJECT(dialog), (gpointer *)&dialog);
  close_everything();
  WAIT_UNTIL(dialog == NULL);
}

int main(int argc, char **argv) {
  start_tests(&argc, &argv);
  g_test_add_func("/find/apply-is-one-step", test_apply_is_one_step);
  g_test_add_func("/find/average-is-added-as-a-roll", test_average_is_added_as_a_roll);
  g_test_add_func("/find/incomplete-question", test_incomplete_question_is_explained);
  g_test_add_func("/find/slow-search-can-be-cancelled", test_slow_search_can_be_cancelled);
  g_test_add_func("/find/input-of-steps-is-found", test_input_of_steps_is_found);
  return run_tests();
}
