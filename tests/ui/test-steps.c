#include "step-driver.h"
#include "study/edit.h"
#include "ui/editors/program-editor.h"

#define STEPS "Text of the steps"
#define SHARED "Text of the shared dice and decks"

#define VOLLEY                                                                                     \
  "input shots \"Shots\" = 2 from 1..6\n"                                                          \
  "input aimed \"<b>Aimed</b>\" = no\n"                                                            \
  "roll (shots)d6 as pool\n"                                                                       \
  "result hits = count(pool >= 5 - aimed)\n"

static PipWindow *open_steps(const char *text) {
  PipWindow *window = driver_open_steps(text);

  driver_click(window, "Text");
  return window;
}

static const char *get_shown_text(PipWindow *window) {
  return pip_program_editor_get_text(driver_find(window, PIP_TYPE_PROGRAM_EDITOR, NULL));
}

static const PipProblem *get_problem(PipWindow *window) {
  const GPtrArray *problems =
      pip_chart_result_get_problems(pip_chart_updater_get_result(pip_window_get_updater(window)));

  return problems->len > 0 ? problems->pdata[0] : NULL;
}

static void test_new_roll_is_alive(void) {
  PipWindow *window = driver_open(pip_study_new_starter());
  GtkPaned *panes = GTK_PANED(
      gtk_widget_get_ancestor(driver_find(window, GTK_TYPE_SPIN_BUTTON, "Dice"), GTK_TYPE_PANED));
  int width = gtk_paned_get_position(panes);

  g_assert_null(driver_find(window, GTK_TYPE_EXPANDER, "Shared Dice and Decks"));
  driver_pop_up(window, "Add a Roll");
  driver_click(window, "Steps");
  g_assert_cmpuint(pip_study_get_n_rolls(pip_window_get_study(window)), ==, 1);
  g_assert_true(gtk_window_get_focus(GTK_WINDOW(window)) ==
                driver_find(window, GTK_TYPE_BUTTON, "Add Step"));
  driver_add_step(window, "Roll Dice");
  g_assert_null(get_problem(window));
  assert_plotted(window, 0, 3, 1.0 / 216);
  g_assert_nonnull(driver_find(window, GTK_TYPE_EXPANDER, "Shared Dice and Decks"));
  if (gtk_widget_get_width(GTK_WIDGET(window)) > 1100)
    g_assert_cmpint(gtk_paned_get_position(panes), >, width);
  driver_close(window);
}

static void test_inputs_are_fields(void) {
  PipWindow *window = open_steps(VOLLEY);

  assert_plotted(window, 0, 2, 1.0 / 9);
  driver_type(window, "Shots", "3");
  assert_plotted(window, 0, 3, 1.0 / 27);
  driver_toggle(window, "<b>Aimed</b>");
  assert_plotted(window, 0, 3, 1.0 / 8);
  driver_activate(window, "win.undo");
  driver_activate(window, "win.undo");
  assert_plotted(window, 0, 2, 1.0 / 9);
  g_assert_cmpstr(get_shown_text(window), ==, VOLLEY);

  driver_pick(window, "Vary “Shots”", "Vary Along the X Axis");
  driver_answer(window, "1..4");
  driver_choose(window, "Measure", "Average");
  for (int shots = 1; shots <= 4; shots++)
    assert_plotted(window, 0, shots, shots / 3.0);
  driver_close(window);
}

static void test_fields_follow_the_text(void) {
  PipWindow *window = open_steps(VOLLEY);

  driver_write(window, STEPS, VOLLEY "roll");
  g_assert_nonnull(driver_find(window, GTK_TYPE_SPIN_BUTTON, "Shots"));
  driver_write(window, STEPS, "input sides \"Faces\" = 4\nresult face = d(sides)");
  g_assert_null(driver_find(window, GTK_TYPE_SPIN_BUTTON, "Shots"));
  assert_plotted(window, 0, 1, 0.25);
  driver_type(window, "Faces", "5");
  assert_plotted(window, 0, 1, 0.2);
  driver_close(window);
}

static void test_folded_steps_leave_fields_and_faults(void) {
  PipWindow *window = open_steps("input sides \"Faces\" = 4\nresult share = 12 / (d(sides) - 5)");

  driver_fold(window, "Steps");
  g_assert_null(driver_find(window, GTK_TYPE_TEXT_VIEW, STEPS));
  assert_plotted(window, 0, -12, 0.25);
  driver_type(window, "Faces", "5");
  g_assert_true(driver_shows(window, get_problem(window)->remark->message));
  driver_fold(window, "Steps");
  g_assert_nonnull(driver_find(window, GTK_TYPE_BUTTON, "Go to Line 2"));
  driver_close(window);
}

static void test_misspelling_is_mended(void) {
  PipWindow *window = open_steps("roll 2d6 as pool\nkeep highest 1 of poll\nresult best = pool");

  driver_click(window, "Use “pool”");
  assert_plotted(window, 0, 6, 11.0 / 36);
  driver_close(window);
}

static void test_unknown_name_becomes_a_knob(void) {
  PipWindow *window = open_steps("result total = d4 + bonus");

  driver_click(window, "bonus");
  pip_knob_set_value(pip_study_find_knob(pip_window_get_study(window), "bonus"), 3);
  driver_settle(window);
  assert_plotted(window, 0, 7, 0.25);
  g_assert_null(driver_find(window, GTK_TYPE_BUTTON, "Go to Line 1"));
  driver_close(window);
}

static void test_pasted_steps_are_offered_a_roll(void) {
  PipWindow *window = driver_open_formula(VOLLEY);

  driver_click(window, "Make It a Steps Roll");
  driver_click(window, "Text");
  g_assert_cmpstr(get_shown_text(window), ==, VOLLEY);
  assert_plotted(window, 0, 2, 1.0 / 9);
  driver_activate(window, "win.undo");
  g_assert_nonnull(driver_find(window, GTK_TYPE_BUTTON, "Make It a Steps Roll"));
  driver_close(window);
}

static void test_shared_dice_reach_the_rolls(void) {
  PipWindow *window = open_steps("roll 2 red as pool\nresult hits = pool.hit");

  g_assert_nonnull(driver_find(window, GTK_TYPE_BUTTON, "Go to Line 1"));
  driver_fold(window, "Shared Dice and Decks");
  driver_click(window, "Text");
  driver_write(window, SHARED, "die red: hit, 3 x blank");
  assert_plotted(window, 0, 2, 1.0 / 16);
  g_assert_null(driver_find(window, GTK_TYPE_BUTTON, "Go to Line 1"));

  pip_history_end_step(pip_document_get_history(pip_window_get_document(window)));
  driver_write(window, SHARED, "die red: hit, blank\n\ndeck bag:");
  g_assert_nonnull(driver_find(window, GTK_TYPE_BUTTON, "Go to Line 3"));
  driver_activate(window, "win.undo");
  g_assert_cmpstr(get_shown_text(window), ==, "die red: hit, 3 x blank");
  assert_plotted(window, 0, 2, 1.0 / 16);
  driver_close(window);
}

static void test_statistics_and_playtest(void) {
  PipWindow *window = open_steps("roll 2d4 as pool\nkeep highest 1 of pool\nresult best = pool");
  double sum = 0;

  driver_click(window, "Statistics");
  for (int i = 0; i < 1000 && !driver_shows(window, "3.125"); i++)
    driver_wait_for_frame(window);
  g_assert_true(driver_shows(window, "3.125")); /* the mean, 50/16 */
  driver_pop_up(window, "Extras");
  driver_toggle(window, "Playtest");
  g_assert_cmpint(pip_plot_get_series(driver_get_plot(window), 1)->sample_of, ==, 0);
  const PipTrace *sample = pip_plot_get_trace(driver_get_plot(window), 0, 1);
  for (gsize i = 0; i < sample->length; i++)
    sum += sample->value[i];
  g_assert_cmpfloat_with_epsilon(sum, 1, 1e-12);
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/steps/new-roll-is-alive", test_new_roll_is_alive);
  g_test_add_func("/steps/inputs-are-fields", test_inputs_are_fields);
  g_test_add_func("/steps/fields-follow-the-text", test_fields_follow_the_text);
  g_test_add_func("/steps/folded-steps-leave-fields-and-faults",
                  test_folded_steps_leave_fields_and_faults);
  g_test_add_func("/steps/misspelling-is-mended", test_misspelling_is_mended);
  g_test_add_func("/steps/unknown-name-becomes-a-knob", test_unknown_name_becomes_a_knob);
  g_test_add_func("/steps/pasted-steps-are-offered-a-roll", test_pasted_steps_are_offered_a_roll);
  g_test_add_func("/steps/shared-dice-reach-the-rolls", test_shared_dice_reach_the_rolls);
  g_test_add_func("/steps/statistics-and-playtest", test_statistics_and_playtest);
  return g_test_run();
}
