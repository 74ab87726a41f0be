#include "driver.h"
#include "results/shelf.h"
#include "study/edit.h"
#include "ui/dialogs/thumbnail.h"
#include "ui/editors/formula-entry.h"

static guint count_rolls(PipWindow *window) {
  return pip_study_get_n_rolls(pip_window_get_study(window));
}

static void enter_formula(PipWindow *window, const char *text) {
  gpointer popover = driver_find(window, GTK_TYPE_POPOVER, NULL);
  PipFormulaEntry *entry = driver_find(popover, PIP_TYPE_FORMULA_ENTRY, NULL);

  g_assert_true(
      gtk_widget_is_ancestor(gtk_window_get_focus(GTK_WINDOW(window)), GTK_WIDGET(entry)));
  pip_formula_entry_set_text(entry, text);
  g_signal_emit_by_name(entry, "activate");
  driver_settle(window);
}

static void test_formula_box(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_pop_up(window, "Add a Roll");
  enter_formula(window, "4d6d1");
  g_assert_cmpuint(count_rolls(window), ==, 1);
  g_assert_nonnull(driver_find(window, GTK_TYPE_BUTTON, "Use “4d6dl1”"));
  enter_formula(window, "4d6kh3");
  g_assert_null(driver_find(window, GTK_TYPE_POPOVER, NULL));
  assert_plotted(window, 1, 18, 21 / 1296.0);
  driver_close(window);
}

static void test_words_in_the_box_search_the_shelf(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_pop_up(window, "Add a Roll");
  enter_formula(window, "Risk");
  g_assert_cmpuint(count_rolls(window), ==, 1);
  g_assert_true(gtk_window_get_focus(GTK_WINDOW(window)) ==
                driver_find(window, GTK_TYPE_BUTTON, "A battle of paired dice"));
  driver_close(window);
}

static void test_tab_passes_the_messages(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_pop_up(window, "Add a Roll");
  gtk_widget_child_focus(driver_find(window, GTK_TYPE_POPOVER, NULL), GTK_DIR_TAB_FORWARD);
  g_assert_true(gtk_window_get_focus(GTK_WINDOW(window)) ==
                driver_find(window, GTK_TYPE_BUTTON, "Steps"));
  driver_close(window);
}

static gboolean is_computed(PipWindow *window, const char *title) {
  gpointer button = driver_find(window, GTK_TYPE_BUTTON, title);

  return pip_thumbnail_get_plot(driver_find(button, PIP_TYPE_THUMBNAIL, NULL)) != NULL;
}

static void test_search_and_add(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_pop_up(window, "Add a Roll");
  g_assert_false(is_computed(window, "Two cards together"));
  driver_type(window, "Search the Shelf", "farkle");
  g_assert_null(driver_find(window, GTK_TYPE_BUTTON, "Two cards together"));
  while (!is_computed(window, "Score something or go bust"))
    g_main_context_iteration(NULL, TRUE);
  driver_click(window, "Score something or go bust");
  /* One die goes bust unless it is a 1 or a 5. */
  assert_plotted(window, 0, 1, 4 / 6.0);
  g_assert_nonnull(driver_find(window, GTK_TYPE_SWITCH, "Three pairs score"));
  driver_activate(window, "win.undo");
  assert_plotted(window, 0, 3, 1 / 27.0);
  driver_close(window);
}

static AdwMessageDialog *find_question(void) {
  GListModel *windows = gtk_window_get_toplevels();

  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GObject) window = g_list_model_get_item(windows, i);

    if (ADW_IS_MESSAGE_DIALOG(window))
      return ADW_MESSAGE_DIALOG(window);
  }
  g_assert_not_reached();
}

static void respond(PipWindow *window, const char *label) {
  g_signal_emit_by_name(driver_find(find_question(), GTK_TYPE_BUTTON, label), "clicked");
  driver_settle(window);
}

static void test_save_and_remove(void) {
  static const char name[] = "<b>Mine</b> & ../yours";
  PipWindow *window =
      driver_open(pip_study_new_for_program(&pip_mechanic_steps, "result luck = d8\n", NULL));

  driver_pick(window, "Roll Menu", "Save to the Shelf…");
  g_assert_false(adw_message_dialog_get_response_enabled(find_question(), "save"));
  gtk_editable_set_text(driver_find(find_question(), GTK_TYPE_ENTRY, "Name"), name);
  respond(window, "Save");
  driver_close(window);

  window = driver_open(pip_study_new_starter());
  driver_pop_up(window, "Add a Roll");
  driver_click(window, name);
  assert_plotted(window, 0, 8, 1 / 8.0);
  driver_pop_up(window, "Add a Roll");
  driver_click(window, "Remove “<b>Mine</b> & ../yours” from the Shelf");
  respond(window, "Remove");
  g_assert_null(pip_shelf_find_own(name));
  driver_close(window);
}

static void test_fits_a_small_screen(void) {
  PipWindow *window = driver_open(pip_study_new_starter());
  GtkRequisition size;

  driver_pop_up(window, "Add a Roll");
  enter_formula(window, "repeat until a very long text is no formula at all");
  gtk_widget_get_preferred_size(gtk_popover_get_child(driver_find(window, GTK_TYPE_POPOVER, NULL)),
                                NULL, &size);
  g_assert_cmpint(size.width, <=, 760);
  g_assert_cmpint(size.height, <=, 470);
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/add-roll/formula-box", test_formula_box);
  g_test_add_func("/add-roll/words-search-the-shelf", test_words_in_the_box_search_the_shelf);
  g_test_add_func("/add-roll/tab-passes-the-messages", test_tab_passes_the_messages);
  g_test_add_func("/add-roll/search-and-add", test_search_and_add);
  g_test_add_func("/add-roll/save-and-remove", test_save_and_remove);
  g_test_add_func("/add-roll/fits-a-small-screen", test_fits_a_small_screen);
  return g_test_run();
}
