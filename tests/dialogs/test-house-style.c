#include "chart/data/look-traits.h"
#include "study/edit.h"
#include "study/house-style.h"
#include "support.h"
#include "ui/app/settings.h"
#include "ui/dialogs/house-style-editor.h"
#include "ui/dialogs/look-editor.h"

static gpointer open_editor(PipWindow *window, const char *action, GType type) {
  gpointer editor = NULL;

  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
  WAIT_UNTIL((editor = find_widget(find_window(ADW_TYPE_WINDOW), type)) != NULL &&
             find_label(editor, "Theme") != NULL);
  return editor;
}

static AdwComboRow *find_choice(gpointer root, const char *title) {
  return find_labelled(root, ADW_TYPE_COMBO_ROW, title);
}

static void test_one_edit_reaches_every_chart(void) {
  PipWindow *window = open_formula("2d6");
  PipChart *other = pip_study_add_chart(pip_window_get_study(window), NULL);
  GtkWidget *editor = open_editor(window, "house-style", PIP_TYPE_HOUSE_STYLE_EDITOR);

  adw_combo_row_set_selected(find_choice(editor, "Theme"), PIP_THEME_BLACK_WHITE);
  type_into_row(editor, "Margin", "1,5");
  g_assert_cmpint(pip_chart_get_look(other)->theme, ==, PIP_THEME_BLACK_WHITE);
  g_assert_cmpfloat(pip_chart_get_look(other)->margin, ==, 1.5);
  g_assert_cmpuint(pip_study_count_own_styles(pip_window_get_study(window)), ==, 0);

  gtk_widget_activate_action(editor, "history.undo", NULL);
  gtk_widget_activate_action(editor, "history.undo", NULL);
  g_assert_cmpint(pip_chart_get_look(other)->theme, ==, PIP_THEME_COLOUR);
  g_assert_cmpuint(adw_combo_row_get_selected(find_choice(editor, "Theme")), ==, PIP_THEME_COLOUR);
  close_everything();
}

static void test_a_chart_departs_and_returns(void) {
  PipWindow *window = open_formula("2d6");
  PipChart *chart = pip_window_get_chart(window);

  g_object_set(chart, "style", PIP_CHART_BARS, NULL);
  g_object_set(pip_study_get_roll(pip_window_get_study(window), 0), "name", "<b>Axe & bow", NULL);
  pip_study_set_house_style(pip_window_get_study(window), &(PipLook){PIP_THEME_GREYSCALE});
  GtkWidget *editor = open_editor(window, "export", PIP_TYPE_LOOK_EDITOR);
  AdwComboRow *theme = find_choice(editor, "Theme");
  g_assert_null(find_widget(theme, GTK_TYPE_BUTTON));
  adw_combo_row_set_selected(theme, PIP_THEME_COLOUR);
  g_assert_true(pip_chart_has_own_key(chart, "theme"));
  g_signal_emit_by_name(find_widget(theme, GTK_TYPE_BUTTON), "clicked");
  g_assert_cmpuint(adw_combo_row_get_selected(theme), ==, PIP_THEME_GREYSCALE);
  g_assert_false(pip_chart_has_own_key(chart, NULL));

  g_assert_nonnull(find_labelled(editor, ADW_TYPE_EXPANDER_ROW, "<b>Axe & bow"));
  adw_expander_row_set_expanded(find_widget(editor, ADW_TYPE_EXPANDER_ROW), TRUE);
  WAIT_UNTIL(find_choice(editor, "Fill") != NULL);
  adw_combo_row_set_selected(find_choice(editor, "Fill"), PIP_FILL_DOTS - PIP_TRAIT_AUTO);
  g_assert_true(g_str_has_suffix(pip_chart_get_look(chart)->traits[PIP_TRAIT_FILL][0], "=dots"));
  close_everything();
}

static void test_taken_from_a_study_and_kept_for_new_ones(void) {
  g_autoptr(GFile) book = get_scratch_file("book.pipsmith");
  PipWindow *window = open_formula("2d6");
  PipHouseStyleEditor *editor = open_editor(window, "house-style", PIP_TYPE_HOUSE_STYLE_EDITOR);

  write_text(book, "[Study]\nversion=2\n");
  pip_house_style_editor_take(editor, book);
  answer("Could Not Take the House Style", "cancel");
  write_text(book, "[Study]\nversion=2\n[Style]\ntheme=parchment\nlines=dotted\n");
  pip_house_style_editor_take(editor, book);
  g_assert_cmpint(pip_chart_get_look(pip_window_get_chart(window))->theme, ==, PIP_THEME_PARCHMENT);
  click(editor, "Keep as Default for New Studies");
  close_everything();

  g_action_group_activate_action(G_ACTION_GROUP(get_application()), "new", NULL);
  window = find_window(PIP_TYPE_WINDOW);
  const PipLook *look = pip_chart_get_look(pip_window_get_chart(window));
  g_assert_cmpint(look->theme, ==, PIP_THEME_PARCHMENT);
  g_assert_cmpstr(look->traits[PIP_TRAIT_LINE][0], ==, "dotted");
  g_assert_false(pip_document_is_modified(pip_window_get_document(window)));
  g_settings_reset(pip_settings_get(), "house-style");
  close_everything();
}

int main(int argc, char **argv) {
  start_tests(&argc, &argv);
  g_test_add_func("/house-style/reaches-every-chart", test_one_edit_reaches_every_chart);
  g_test_add_func("/house-style/departs-and-returns", test_a_chart_departs_and_returns);
  g_test_add_func("/house-style/taken-and-kept", test_taken_from_a_study_and_kept_for_new_ones);
  return run_tests();
}
