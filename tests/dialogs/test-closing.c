#include "support.h"
#include "ui/widgets/util.h"

static const char *const openers[] = {
    "win.export",       "win.house-style",   "win.export-all",
    "win.export-sheet", "win.find-settings", "win.random-table",
    "win.examples",     "win.reference",     "win.show-help-overlay",
    "app.about",        "win.close",
};

static GtkWindow *open_dialog(PipWindow *window, const char *action) {
  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), action, NULL));
  GtkWindow *dialog = find_window(GTK_TYPE_WINDOW);

  g_assert_true(dialog != GTK_WINDOW(window));
  WAIT_UNTIL(find_widget(dialog, GTK_TYPE_SPINNER) == NULL);
  return dialog;
}

/* Does what the widget's own shortcuts do for these keys. */
static gboolean press(GtkWidget *widget, const char *keys) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  g_autoptr(GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string(keys);

  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    guint n_shortcuts = GTK_IS_SHORTCUT_CONTROLLER(controller)
                            ? g_list_model_get_n_items(G_LIST_MODEL(controller))
                            : 0;

    for (guint j = 0; j < n_shortcuts; j++) {
      g_autoptr(GtkShortcut) shortcut = g_list_model_get_item(G_LIST_MODEL(controller), j);

      if (gtk_shortcut_trigger_equal(gtk_shortcut_get_trigger(shortcut), trigger) &&
          gtk_shortcut_action_activate(gtk_shortcut_get_action(shortcut), 0, widget, NULL))
        return TRUE;
    }
  }
  return FALSE;
}

/* A spinner asks for every frame, also where it is out of sight. */
static gboolean has_spinning(GtkWidget *widget) {
  gboolean found = GTK_IS_SPINNER(widget) && gtk_spinner_get_spinning(GTK_SPINNER(widget));

  PIP_FOR_EACH_CHILD(child, widget)
  found |= has_spinning(child);
  return found;
}

static void test_every_dialog_rests_and_closes(void) {
  PipWindow *window = open_formula("d6");

  g_object_set(pip_window_get_study(window), "title", "Unsaved", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(openers); i++) {
    g_autoptr(GtkWidget) dialog = g_object_ref(GTK_WIDGET(open_dialog(window, openers[i])));

    g_test_message("%s", openers[i]);
    g_assert_false(has_spinning(dialog));
    g_assert_true(press(dialog, "<Control>w"));
    WAIT_UNTIL(find_window(GTK_TYPE_WINDOW) == window);
  }
  close_everything();
}

int main(int argc, char **argv) {
  start_tests(&argc, &argv);
  g_test_add_func("/closing/every-dialog-rests-and-closes", test_every_dialog_rests_and_closes);
  return run_tests();
}
