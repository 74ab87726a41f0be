#include "ui/dialogs/shelf-dialogs.h"

#include <glib/gi18n.h>

#include "study/steps-file.h"
#include "ui/dialogs/message.h"
#include "ui/widgets/util.h"

typedef struct {
  AdwMessageDialog *dialog;
  GtkWindow *parent;
  PipWorkspace *workspace;
  PipRoll *roll;
  GtkEditable *name;
  GtkEditable *sentence;
} ShelfSaving;

static void saving_free(gpointer data) {
  ShelfSaving *self = data;

  g_object_unref(self->workspace);
  g_object_unref(self->roll);
  g_free(self);
}

static void name_changed_cb(ShelfSaving *self) {
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name)));
  g_autoptr(GFile) taken = pip_shelf_find_own(name);

  adw_message_dialog_set_response_enabled(self->dialog, "save", *name != '\0');
  adw_message_dialog_set_response_label(self->dialog, "save",
                                        taken != NULL ? _("_Replace") : _("_Save"));
  adw_message_dialog_set_response_appearance(
      self->dialog, "save", taken != NULL ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
}

static void save_cb(ShelfSaving *self) {
  const char *name = gtk_editable_get_text(self->name);
  g_autoptr(GError) error = NULL;
  g_autofree char *notice = g_strdup_printf(_("“%s” is on the shelf, under Add"), name);

  if (pip_shelf_save(self->roll, pip_workspace_get_chart(self->workspace), name,
                     gtk_editable_get_text(self->sentence), &error))
    pip_workspace_tell(self->workspace, notice);
  else
    pip_message_show(self->parent, _("Could Not Save to the Shelf"), error->message);
}

static GtkEditable *add_entry(GtkBox *box, const char *title) {
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, "max-length", 300,
                                  "width-chars", 34, NULL);

  gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0F, NULL));
  gtk_box_append(box, entry);
  pip_set_accessible_name(entry, title);
  return GTK_EDITABLE(entry);
}

void pip_shelf_ask_to_save(GtkWindow *parent, PipWorkspace *workspace, PipRoll *roll) {
  g_autoptr(GError) error = NULL;

  if (!pip_roll_check_standalone(roll, &error)) {
    pip_message_show(parent, _("Could Not Save to the Shelf"), error->message);
    return;
  }
  GtkBox *fields = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  ShelfSaving *self = g_new(ShelfSaving, 1);
  self->dialog = pip_question_new(parent, _("Save to the Shelf"),
                                  _("Add will offer this roll in every study, with its chart."));
  self->parent = parent;
  self->workspace = g_object_ref(workspace);
  self->roll = g_object_ref(roll);
  self->name = add_entry(fields, _("Name"));
  self->sentence = add_entry(fields, _("What it does, in a sentence"));
  g_object_set_data_full(G_OBJECT(self->dialog), "pip-saving", self, saving_free);

  adw_message_dialog_set_extra_child(self->dialog, GTK_WIDGET(fields));
  pip_question_add_response(self->dialog, "save", _("_Save"), ADW_RESPONSE_SUGGESTED);
  gtk_editable_set_text(self->name, pip_roll_get_name(roll));
  name_changed_cb(self);
  g_signal_connect_swapped(self->name, "changed", G_CALLBACK(name_changed_cb), self);
  g_signal_connect_swapped(self->dialog, "response::save", G_CALLBACK(save_cb), self);
  gtk_window_present(GTK_WINDOW(self->dialog));
  gtk_widget_grab_focus(GTK_WIDGET(self->name));
}

static void remove_cb(GObject *question, const char *response, GtkWindow *parent) {
  g_autoptr(GError) error = NULL;

  if (!g_file_delete(g_object_get_data(question, "pip-file"), NULL, &error))
    pip_message_show(parent, _("Could Not Remove It"), error->message);
}

void pip_shelf_ask_to_remove(GtkWindow *parent, const PipShelfItem *item) {
  g_autofree char *body = g_strdup_printf(
      _("“%s” will be deleted. Studies that have it keep their copy."), item->title);
  AdwMessageDialog *question = pip_question_new(parent, _("Remove from the Shelf?"), body);

  pip_question_add_response(question, "remove", _("_Remove"), ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full(G_OBJECT(question), "pip-file", g_object_ref(item->file), g_object_unref);
  g_signal_connect(question, "response::remove", G_CALLBACK(remove_cb), parent);
  gtk_window_present(GTK_WINDOW(question));
}
