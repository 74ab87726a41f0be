#include "ui/dialogs/message.h"

#include <glib/gi18n.h>

#include "ui/widgets/shown-text.h"

/* GTK 4.8 keeps a dangling pointer in a closed dialog that outlives its parent, as one does while
 * its work or its response is still running. */
static void detach_cb(GtkWindow *dialog) {
  gtk_window_set_transient_for(dialog, NULL);
}

static void add_close_shortcut(GtkWidget *dialog) {
  GtkEventController *controller = gtk_shortcut_controller_new();

  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(controller),
      gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_w, GDK_CONTROL_MASK),
                       gtk_named_action_new("window.close")));
  gtk_widget_add_controller(dialog, controller);
}

gpointer pip_dialog_attach(gpointer dialog, gpointer parent) {
  add_close_shortcut(dialog);
  g_object_set(dialog, "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  g_signal_connect_after(dialog, "unrealize", G_CALLBACK(detach_cb), NULL);
  return dialog;
}

static AdwMessageDialog *make_dialog(GtkWindow *parent, const char *heading, const char *body,
                                     const char *cancel_label) {
  AdwMessageDialog *dialog = pip_dialog_attach(
      adw_message_dialog_new(NULL, PIP_SHOWN_NAME(heading), PIP_SHOWN(body)), parent);

  gtk_window_set_title(GTK_WINDOW(dialog), PIP_SHOWN_NAME(heading));
  adw_message_dialog_add_response(dialog, "cancel", cancel_label);
  adw_message_dialog_set_close_response(dialog, "cancel");
  adw_message_dialog_set_default_response(dialog, "cancel");
  return dialog;
}

AdwMessageDialog *pip_question_new(GtkWindow *parent, const char *heading, const char *body) {
  return make_dialog(parent, heading, body, _("_Cancel"));
}

void pip_question_add_response(AdwMessageDialog *question, const char *id, const char *label,
                               AdwResponseAppearance appearance) {
  adw_message_dialog_add_response(question, id, label);
  adw_message_dialog_set_response_appearance(question, id, appearance);
  if (appearance == ADW_RESPONSE_SUGGESTED)
    adw_message_dialog_set_default_response(question, id);
}

AdwMessageDialog *pip_message_show(GtkWindow *parent, const char *heading, const char *body) {
  AdwMessageDialog *dialog = make_dialog(parent, heading, body, _("_Close"));

  gtk_window_present(GTK_WINDOW(dialog));
  return dialog;
}

char *pip_file_dup_display_name(GFile *file) {
  g_autofree char *name = g_file_get_basename(file);

  return g_filename_display_name(name);
}
