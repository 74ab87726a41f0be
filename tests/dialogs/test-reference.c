#include "evaluate/pasted.h"
#include "steps/steps.h"
#include "study/edit.h"
#include "support.h"
#include "ui/dialogs/reference-dialog.h"
#include "ui/dialogs/reference-topics.h"

/* Beside a roll called Attack, which one of them uses. */
static void test_every_example_is_a_clean_roll(void) {
  gsize n_topics;
  const PipReferenceTopic *topics = pip_reference_get_topics(&n_topics);

  g_assert_cmpuint(n_topics, >, 50);
  for (gsize i = 0; i < n_topics; i++) {
    const char *example = topics[i].example;
    gboolean is_steps = pip_reference_topic_has_steps(&topics[i]);
    g_autoptr(PipStudy) study = pip_study_new_starter();
    g_autoptr(PipSettings) settings = is_steps
                                          ? pip_settings_new_program(&pip_mechanic_steps, example)
                                          : pip_settings_new_formula(example);
    g_autoptr(PipFormula) formula = pip_formula_parse(example, NULL);
    g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
    g_autoptr(GError) error = NULL;

    g_test_message("%s", example);
    g_assert_cmpint(pip_steps_recognize(example), ==, is_steps);
    g_autoptr(GPtrArray) notes = is_steps ? NULL : pip_formula_list_notes(formula);
    g_assert_true(is_steps || notes->len == 0);
    g_object_set(pip_study_get_roll(study, 0), "name", "Attack", NULL);
    PipRoll *roll = pip_study_add_roll_with(study, settings);
    g_autoptr(PipOutputs) outputs =
        pip_outputs_evaluate(pip_roll_get_settings(roll), NULL, NULL, budget, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(outputs->warnings->len, ==, 0);
    g_assert_cmpuint(pip_outputs_get(outputs, 0)->dist->length, >, 1);
  }
}

static void test_search_narrows_the_list(void) {
  GtkWindow *dialog = pip_reference_dialog_new(NULL, PIP_REFERENCE_FORMULAS_FIRST, "");

  gtk_window_present(dialog);
  GtkEditable *search = find_widget(dialog, GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text(search, "ONCE reroll");
  g_assert_nonnull(find_label(dialog, "2d6ro<=2"));
  g_assert_null(find_label(dialog, "4dF"));
  g_assert_null(find_label(dialog, "Combat"));

  gtk_editable_set_text(search, "kh3");
  g_assert_nonnull(find_label(dialog, "Keep several"));
  gtk_editable_set_text(search, "<b>tarot");
  g_assert_nonnull(find_label(dialog, "No Results Found"));
  close_everything();
}

static void test_an_example_becomes_a_roll(void) {
  PipWindow *window = open_formula("d6");

  g_action_group_activate_action(G_ACTION_GROUP(window), "reference", NULL);
  GtkEditable *search = find_widget(find_window(PIP_TYPE_REFERENCE_DIALOG), GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text(search, "fudge");
  g_signal_emit_by_name(search, "activate");

  g_autoptr(PipSettings) expected = pip_settings_new_formula("4dF");
  PipStudy *study = pip_window_get_study(window);
  g_assert_cmpuint(pip_study_get_n_rolls(study), ==, 2);
  g_assert_true(pip_settings_equal(pip_roll_get_settings(pip_study_get_roll(study, 1)), expected));

  g_action_group_activate_action(G_ACTION_GROUP(window), "reference", NULL);
  gtk_widget_activate(
      find_labelled(find_window(PIP_TYPE_REFERENCE_DIALOG), ADW_TYPE_ACTION_ROW, "Best play"));
  g_assert_cmpstr(pip_roll_get_kind(pip_study_get_roll(study, 2))->language, ==, "steps");
  close_everything();
}

int main(int argc, char **argv) {
  start_tests(&argc, &argv);
  g_test_add_func("/reference/every-example-is-a-clean-roll", test_every_example_is_a_clean_roll);
  g_test_add_func("/reference/search-narrows-the-list", test_search_narrows_the_list);
  g_test_add_func("/reference/an-example-becomes-a-roll", test_an_example_becomes_a_roll);
  return run_tests();
}
