#include "ui/dialogs/export-dialog.h"

#include <glib/gi18n.h>

#include "ui/dialogs/dialog-undo.h"
#include "ui/dialogs/export-preview.h"
#include "ui/dialogs/file-chooser.h"
#include "ui/dialogs/format-picker.h"
#include "ui/dialogs/house-style-editor.h"
#include "ui/dialogs/look-editor.h"
#include "ui/dialogs/message.h"
#include "ui/dialogs/page-editor.h"
#include "ui/widgets/shown-text.h"

struct _PipExportDialog {
  AdwWindow parent_instance;

  AdwHeaderBar *bar;
  AdwWindowTitle *heading;
  PipExportPreview *preview;
  PipFormatPicker *picker;
  PipPageEditor *page_editor;
  PipLookEditor *look_editor;
  GtkStack *scope;
  PipHouseStyleEditor *house_editor;

  PipDocument *document;
  PipChart *chart;
  PipPlot *plot;             /* NULL until it is computed */
  GCancellable *cancellable; /* cancelled as the dialog closes */
  GFile *file;               /* while it is being written */
};

G_DEFINE_FINAL_TYPE(PipExportDialog, pip_export_dialog, ADW_TYPE_WINDOW)

static void update_actions_cb(PipExportDialog *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  gboolean ready;

  g_object_get(self->preview, "ready", &ready, NULL);
  gtk_widget_action_set_enabled(widget, "export.choose-file", ready && self->file == NULL);
  gtk_widget_action_set_enabled(widget, "export.sheet", self->file == NULL);
}

static PipExportJob *make_job(PipExportDialog *self, PipFormat format) {
  return pip_export_job_new(self->chart, self->plot, format,
                            pip_format_picker_get_as_table(self->picker));
}

static void update_preview_cb(PipExportDialog *self) {
  PipFormat format = pip_format_picker_get_format(self->picker);

  gtk_widget_set_sensitive(GTK_WIDGET(self->page_editor), format != PIP_FORMAT_CSV);
  gtk_widget_set_sensitive(GTK_WIDGET(self->look_editor), format != PIP_FORMAT_CSV);
  pip_page_editor_set_for_drawing(self->page_editor, format != PIP_FORMAT_PNG);
  pip_look_editor_set_for_table(self->look_editor, pip_format_picker_get_as_table(self->picker) ||
                                                       pip_chart_is_always_table(self->chart));
  if (self->plot != NULL)
    pip_export_preview_show(self->preview, make_job(self, format));
}

/* The house style's rows are made when they are first shown. */
static void house_editor_mapped_cb(PipExportDialog *self) {
  if (gtk_widget_get_first_child(GTK_WIDGET(self->house_editor)) == NULL) {
    pip_house_style_editor_set_chart(self->house_editor, self->chart,
                                     pip_document_get_file(self->document));
  }
}

void pip_export_dialog_show_house_style(PipExportDialog *self) {
  gtk_stack_set_visible_child(self->scope, GTK_WIDGET(self->house_editor));
}

static void sheet_action(GtkWidget *widget, const char *action, GVariant *target) {
  GtkWindow *window = gtk_window_get_transient_for(GTK_WINDOW(widget));

  gtk_window_close(GTK_WINDOW(widget));
  g_action_group_activate_action(G_ACTION_GROUP(window), "export-sheet", NULL);
}

static void evaluated_cb(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(PipExportDialog) self = data;
  g_autoptr(GError) error = NULL;

  self->plot = pip_export_finish_evaluation(result, pip_document_get_study(self->document), &error);
  if (g_cancellable_is_cancelled(self->cancellable))
    return;
  if (self->plot == NULL) {
    pip_export_preview_show_error(self->preview, error->message);
    return;
  }
  pip_look_editor_set_chart(self->look_editor, self->chart, self->plot);
  update_preview_cb(self);
}

static void write_in_thread(GTask *task, gpointer file, gpointer data, GCancellable *cancellable) {
  PipExportJob *job = data;
  GError *error = NULL;

  if (pip_export_to_file(&job->export, job->format, file, NULL, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void written_cb(GObject *file, GAsyncResult *result, gpointer data) {
  g_autoptr(PipExportDialog) self = data;

  g_clear_object(&self->file);
  if (gtk_window_get_transient_for(GTK_WINDOW(self)) == NULL)
    return;
  update_actions_cb(self);
  pip_export_conclude(GTK_WINDOW(self), G_FILE(file), result);
}

void pip_export_dialog_write(PipExportDialog *self, GFile *file) {
  g_autofree char *name = g_file_get_basename(file);
  g_autoptr(GTask) task = g_task_new(file, self->cancellable, written_cb, g_object_ref(self));
  PipFormat format;

  if (!pip_format_from_file_name(name, &format, NULL))
    format = pip_format_picker_get_format(self->picker);
  g_set_object(&self->file, file);
  update_actions_cb(self);
  pip_export_job_run(make_job(self, format), task, write_in_thread);
}

static void file_chosen_cb(GtkWindow *dialog, GFile *file) {
  if (file != NULL)
    pip_export_dialog_write(PIP_EXPORT_DIALOG(dialog), file);
}

/* After the title, and without the number that orders a whole folder of charts. */
static char *suggest_name(PipExportDialog *self, PipFormat format) {
  const char *own_title = pip_chart_get_look(self->chart)->title;
  g_autofree char *name = pip_export_suggest_name(
      1, own_title != NULL && *own_title != '\0' ? own_title : self->plot->title, format);
  const char *dash = strchr(name, '-');

  return g_strdup(dash != NULL ? dash + 1 : name);
}

static void choose_file_action(GtkWidget *widget, const char *action, GVariant *target) {
  PipExportDialog *self = PIP_EXPORT_DIALOG(widget);
  PipFormat format = pip_format_picker_get_format(self->picker);
  g_autofree char *label = g_ascii_strup(pip_format_get_nick(format), -1);
  g_autofree char *name = suggest_name(self, format);
  GtkFileChooser *chooser =
      pip_file_chooser_new(GTK_WINDOW(self), _("Export As"), GTK_FILE_CHOOSER_ACTION_SAVE,
                           _("_Export"), pip_document_get_file(self->document));

  pip_file_chooser_add_filter(chooser, label, (const char *[]){pip_format_get_nick(format), NULL});
  gtk_file_chooser_set_current_name(chooser, name);
  pip_file_chooser_run(chooser, file_chosen_cb);
}

static gboolean pip_export_dialog_close_request(GtkWindow *window) {
  /* Stay while writing, so that a failure is never missed. */
  return PIP_EXPORT_DIALOG(window)->file != NULL;
}

static void pip_export_dialog_unrealize(GtkWidget *widget) {
  PipExportDialog *self = PIP_EXPORT_DIALOG(widget);

  g_cancellable_cancel(self->cancellable);
  g_signal_handlers_disconnect_by_data(pip_document_get_study(self->document), self);
  GTK_WIDGET_CLASS(pip_export_dialog_parent_class)->unrealize(widget);
}

static void pip_export_dialog_finalize(GObject *object) {
  PipExportDialog *self = PIP_EXPORT_DIALOG(object);

  g_clear_pointer(&self->plot, pip_plot_unref);
  g_object_unref(self->cancellable);
  g_object_unref(self->chart);
  g_object_unref(self->document);
  G_OBJECT_CLASS(pip_export_dialog_parent_class)->finalize(object);
}

static void pip_export_dialog_class_init(PipExportDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_export_dialog_finalize;
  widget_class->unrealize = pip_export_dialog_unrealize;
  GTK_WINDOW_CLASS(klass)->close_request = pip_export_dialog_close_request;

  g_type_ensure(PIP_TYPE_EXPORT_PREVIEW);
  g_type_ensure(PIP_TYPE_FORMAT_PICKER);
  g_type_ensure(PIP_TYPE_HOUSE_STYLE_EDITOR);
  g_type_ensure(PIP_TYPE_LOOK_EDITOR);
  g_type_ensure(PIP_TYPE_PAGE_EDITOR);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/pipsmith/Pipsmith/dialogs/export-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, PipExportDialog, bar);
  gtk_widget_class_bind_template_child(widget_class, PipExportDialog, heading);
  gtk_widget_class_bind_template_child(widget_class, PipExportDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, PipExportDialog, picker);
  gtk_widget_class_bind_template_child(widget_class, PipExportDialog, page_editor);
  gtk_widget_class_bind_template_child(widget_class, PipExportDialog, look_editor);
  gtk_widget_class_bind_template_child(widget_class, PipExportDialog, scope);
  gtk_widget_class_bind_template_child(widget_class, PipExportDialog, house_editor);
  gtk_widget_class_bind_template_callback(widget_class, update_actions_cb);
  gtk_widget_class_bind_template_callback(widget_class, update_preview_cb);
  gtk_widget_class_install_action(widget_class, "export.choose-file", NULL, choose_file_action);
  gtk_widget_class_install_action(widget_class, "export.sheet", NULL, sheet_action);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void pip_export_dialog_init(PipExportDialog *self) {
  self->cancellable = g_cancellable_new();
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWindow *pip_export_dialog_new(PipWindow *window) {
  PipExportDialog *self = pip_dialog_attach(g_object_new(PIP_TYPE_EXPORT_DIALOG, NULL), window);

  self->document = g_object_ref(pip_window_get_document(window));
  self->chart = g_object_ref(pip_window_get_chart(window));
  pip_dialog_add_undo(GTK_WINDOW(self), self->bar, self->document);
  adw_window_title_set_subtitle(self->heading,
                                PIP_SHOWN_NAME(pip_chart_get_display_name(self->chart)));
  pip_page_editor_set_chart(self->page_editor, self->chart);
  pip_format_picker_set_chart(self->picker, self->chart);
  g_signal_connect_object(pip_window_get_study(window), "changed", G_CALLBACK(update_preview_cb),
                          self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped(self->house_editor, "map", G_CALLBACK(house_editor_mapped_cb), self);
  update_actions_cb(self);
  update_preview_cb(self);
  gtk_widget_grab_focus(GTK_WIDGET(self->picker));

  /* Without a time limit, since closing the dialog cancels. */
  pip_chart_updater_fetch_async(pip_window_get_updater(window), self->chart, self->cancellable,
                                evaluated_cb, g_object_ref(self));
  return GTK_WINDOW(self);
}
