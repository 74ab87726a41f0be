#include "ui/editors/program-window.h"

#include <adwaita.h>

#include "ui/widgets/shown-text.h"

static void add_shortcuts(GtkWidget *window) {
  static const char *const shortcuts[][2] = {
      {"<Control>z", "win.undo"},
      {"<Control><Shift>z", "win.redo"},
      {"<Control>s", "win.save"},
      {"<Control>w|Escape", "window.close"},
  };
  GtkEventController *controller = gtk_shortcut_controller_new();

  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(shortcuts[i][0]),
                         gtk_named_action_new(shortcuts[i][1])));
  }
  gtk_widget_add_controller(window, controller);
}

GtkWindow *pip_program_window_new(GtkWidget *owner, GtkWidget *editor, const char *title) {
  GtkRoot *parent = gtk_widget_get_root(owner);
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *window =
      g_object_new(ADW_TYPE_WINDOW, "title", PIP_SHOWN_NAME(title), "transient-for", parent,
                   "default-width", 640, "default-height", 560, "content", content, NULL);

  g_object_set(editor, "vexpand", TRUE, "margin-start", 12, "margin-end", 12, "margin-top", 12,
               "margin-bottom", 12, NULL);
  gtk_box_append(GTK_BOX(content), adw_header_bar_new());
  /* So that a long message never forces the window to grow. */
  gtk_box_append(GTK_BOX(content), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                GTK_POLICY_NEVER, "child", editor, NULL));
  if (G_IS_ACTION_GROUP(parent))
    gtk_widget_insert_action_group(window, "win", G_ACTION_GROUP(parent));
  add_shortcuts(window);
  gtk_widget_grab_focus(editor);
  return GTK_WINDOW(window);
}
