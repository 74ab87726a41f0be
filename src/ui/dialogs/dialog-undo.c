#include "ui/dialogs/dialog-undo.h"

#include <glib/gi18n.h>

#include "ui/widgets/util.h"

/* The dialog owns it. */
typedef struct {
  GSimpleActionGroup *actions;
  PipDocument *document;
  PipStudy *opening_state;
  int n_undone;
} Undoing;

static void enable(Undoing *self, const char *name, gboolean enabled) {
  g_simple_action_set_enabled(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name)), enabled);
}

static void set_undone(Undoing *self, int n_undone) {
  self->n_undone = n_undone;
  enable(self, "undo",
         !pip_study_equal(pip_document_get_study(self->document), self->opening_state));
  enable(self, "redo", n_undone > 0);
}

static void study_changed_cb(Undoing *self) {
  set_undone(self, 0);
}

static void travel_action(GSimpleAction *action, GVariant *target, gpointer data) {
  Undoing *self = data;
  gboolean back = g_str_equal(g_action_get_name(G_ACTION(action)), "undo");
  int n_undone = self->n_undone + (back ? 1 : -1);

  (back ? pip_history_undo : pip_history_redo)(pip_document_get_history(self->document));
  set_undone(self, n_undone);
}

static void undoing_free(gpointer data) {
  Undoing *self = data;

  g_signal_handlers_disconnect_by_data(pip_document_get_study(self->document), self);
  g_object_unref(self->actions);
  g_object_unref(self->opening_state);
  g_object_unref(self->document);
  g_free(self);
}

static void add_control(GtkWindow *dialog, AdwHeaderBar *bar, const char *action, const char *label,
                        const char *icon, const char *keys) {
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", label,
                                   "action-name", action, NULL);
  GtkEventController *controller = gtk_shortcut_controller_new();

  pip_set_accessible_name(button, label);
  adw_header_bar_pack_end(bar, button);
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(controller),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_named_action_new(action)));
  gtk_widget_add_controller(GTK_WIDGET(dialog), controller);
}

void pip_dialog_add_undo(GtkWindow *dialog, AdwHeaderBar *bar, PipDocument *document) {
  static const GActionEntry entries[] = {{"undo", travel_action}, {"redo", travel_action}};
  PipStudy *study = pip_document_get_study(document);
  Undoing *self = g_new(Undoing, 1);

  *self = (Undoing){g_simple_action_group_new(), g_object_ref(document), pip_study_copy(study)};
  g_object_set_data_full(G_OBJECT(dialog), "pip-undoing", self, undoing_free);
  pip_history_end_step(pip_document_get_history(document));
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                  self);
  set_undone(self, 0);
  g_signal_connect_swapped(study, "changed", G_CALLBACK(study_changed_cb), self);

  gtk_widget_insert_action_group(GTK_WIDGET(dialog), "history", G_ACTION_GROUP(self->actions));
  add_control(dialog, bar, "history.redo", _("Redo"), "edit-redo-symbolic",
              "<Control><Shift>z|<Control>y");
  add_control(dialog, bar, "history.undo", _("Undo"), "edit-undo-symbolic", "<Control>z");
}
