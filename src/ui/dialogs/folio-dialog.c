#include "ui/dialogs/folio-dialog.h"

#include <glib/gi18n.h>

#include "ui/dialogs/dialog-undo.h"
#include "ui/dialogs/export-preview.h"
#include "ui/dialogs/file-chooser.h"
#include "ui/dialogs/folio-editor.h"
#include "ui/dialogs/message.h"
#include "ui/dialogs/plot-fetcher.h"

struct _PipFolioDialog {
  AdwWindow parent_instance;

  AdwHeaderBar *bar;
  PipExportPreview *preview;
  PipFolioEditor *editor;

  PipDocument *document;
  PipPlotFetcher *fetcher; /* NULL once the dialog has closed */
  gboolean complete;       /* every figure has its plot */
  gboolean writing;
  GCancellable *cancellable; /* cancelled as the dialog closes */
};

G_DEFINE_FINAL_TYPE(PipFolioDialog, pip_folio_dialog, ADW_TYPE_WINDOW)

/* NULL where a figure fails, and without an error while one is still being computed. */
static PipExportJob *make_job(PipFolioDialog *self, GError **error) {
  PipStudy *study = pip_document_get_study(self->document);
  PipFolio folio = pip_study_get_folio(study);
  g_autoptr(PipFolioExport) export = pip_folio_export_new(&folio, pip_study_get_title(study));

  for (guint i = 0; i < pip_study_get_n_charts(study); i++) {
    PipChart *chart = pip_study_get_chart(study, i);
    const PipChartSpec *spec = pip_chart_get_spec(chart);
    const char *name = pip_chart_get_display_name(chart);

    if (!spec->on_sheet)
      continue;
    const PipFetchedPlot *fetched = pip_plot_fetcher_get(self->fetcher, chart);
    if (fetched != NULL && fetched->error != NULL) {
      g_autofree char *message = pip_folio_name_message(name, fetched->error->message);

      g_set_error_literal(error, fetched->error->domain, fetched->error->code, message);
    }
    if (fetched == NULL || fetched->plot == NULL)
      return NULL;
    pip_folio_export_add(export, name, fetched->plot, pip_chart_get_look(chart), spec->as_table,
                         (int)spec->sheet_span);
  }
  return pip_export_job_new_for_folio(g_steal_pointer(&export));
}

static void update_actions_cb(PipFolioDialog *self) {
  gboolean ready;

  g_object_get(self->preview, "ready", &ready, NULL);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.choose-file",
                                ready && self->complete && !self->writing);
}

static void update_preview_cb(PipFolioDialog *self) {
  g_autoptr(GError) error = NULL;
  PipExportJob *job = make_job(self, &error);

  self->complete = job != NULL;
  if (job != NULL)
    pip_export_preview_show(self->preview, job);
  else if (error != NULL)
    pip_export_preview_show_error(self->preview, error->message);
  update_actions_cb(self);
}

static void write_in_thread(GTask *task, gpointer file, gpointer data, GCancellable *cancellable) {
  const PipExportJob *job = data;
  GError *error = NULL;

  if (pip_folio_export_to_file(job->folio, file, NULL, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void written_cb(GObject *file, GAsyncResult *result, gpointer data) {
  g_autoptr(PipFolioDialog) self = data;

  self->writing = FALSE;
  if (self->fetcher == NULL)
    return;
  update_actions_cb(self);
  pip_export_conclude(GTK_WINDOW(self), G_FILE(file), result);
}

void pip_folio_dialog_write(PipFolioDialog *self, GFile *file) {
  g_return_if_fail(self->complete);
  g_autoptr(GTask) task = g_task_new(file, self->cancellable, written_cb, g_object_ref(self));

  self->writing = TRUE;
  update_actions_cb(self);
  pip_export_job_run(make_job(self, NULL), task, write_in_thread);
}

static void file_chosen_cb(GtkWindow *dialog, GFile *file) {
  if (file != NULL)
    pip_folio_dialog_write(PIP_FOLIO_DIALOG(dialog), file);
}

static void choose_file_action(GtkWidget *widget, const char *action, GVariant *target) {
  PipDocument *document = PIP_FOLIO_DIALOG(widget)->document;
  g_autofree char *numbered = pip_export_suggest_name(
      1, pip_study_get_title(pip_document_get_study(document)), PIP_FORMAT_PDF);
  const char *dash = strchr(numbered, '-');
  GtkFileChooser *chooser =
      pip_file_chooser_new(GTK_WINDOW(widget), _("Export As"), GTK_FILE_CHOOSER_ACTION_SAVE,
                           _("_Export"), pip_document_get_file(document));

  pip_file_chooser_add_filter(chooser, "PDF", (const char *[]){"pdf", NULL});
  /* Translators: the name of a file for a page of charts. */
  gtk_file_chooser_set_current_name(chooser, dash != NULL ? dash + 1 : _("sheet.pdf"));
  pip_file_chooser_run(chooser, file_chosen_cb);
}

static gboolean pip_folio_dialog_close_request(GtkWindow *window) {
  /* Stay while writing, so that a failure is never missed. */
  return PIP_FOLIO_DIALOG(window)->writing;
}

static void pip_folio_dialog_unrealize(GtkWidget *widget) {
  PipFolioDialog *self = PIP_FOLIO_DIALOG(widget);

  g_cancellable_cancel(self->cancellable);
  g_clear_object(&self->fetcher);
  g_signal_handlers_disconnect_by_data(pip_document_get_study(self->document), self);
  GTK_WIDGET_CLASS(pip_folio_dialog_parent_class)->unrealize(widget);
}

static void pip_folio_dialog_finalize(GObject *object) {
  g_clear_object(&PIP_FOLIO_DIALOG(object)->fetcher);
  g_object_unref(PIP_FOLIO_DIALOG(object)->cancellable);
  g_object_unref(PIP_FOLIO_DIALOG(object)->document);
  G_OBJECT_CLASS(pip_folio_dialog_parent_class)->finalize(object);
}

static void pip_folio_dialog_class_init(PipFolioDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_folio_dialog_finalize;
  widget_class->unrealize = pip_folio_dialog_unrealize;
  GTK_WINDOW_CLASS(klass)->close_request = pip_folio_dialog_close_request;

  g_type_ensure(PIP_TYPE_EXPORT_PREVIEW);
  g_type_ensure(PIP_TYPE_FOLIO_EDITOR);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/pipsmith/Pipsmith/dialogs/folio-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, PipFolioDialog, bar);
  gtk_widget_class_bind_template_child(widget_class, PipFolioDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, PipFolioDialog, editor);
  gtk_widget_class_bind_template_callback(widget_class, update_actions_cb);
  gtk_widget_class_install_action(widget_class, "export.choose-file", NULL, choose_file_action);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void pip_folio_dialog_init(PipFolioDialog *self) {
  self->cancellable = g_cancellable_new();
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWindow *pip_folio_dialog_new(PipWindow *window) {
  PipFolioDialog *self = pip_dialog_attach(g_object_new(PIP_TYPE_FOLIO_DIALOG, NULL), window);
  PipStudy *study = pip_window_get_study(window);

  self->document = g_object_ref(pip_window_get_document(window));
  self->fetcher = pip_plot_fetcher_new(pip_window_get_updater(window));
  pip_dialog_add_undo(GTK_WINDOW(self), self->bar, self->document);
  pip_folio_editor_set_study(self->editor, study);
  g_signal_connect_object(study, "changed", G_CALLBACK(update_preview_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->fetcher, "fetched", G_CALLBACK(update_preview_cb), self,
                          G_CONNECT_SWAPPED);
  update_preview_cb(self);
  gtk_widget_child_focus(GTK_WIDGET(self->editor), GTK_DIR_TAB_FORWARD);
  return GTK_WINDOW(self);
}
