#include "ui/dialogs/export-job.h"

#include <glib/gi18n.h>

#include "ui/dialogs/message.h"
#include "ui/window.h"

PipExportJob *pip_export_job_new(PipChart *chart, const PipPlot *plot, PipFormat format,
                                 gboolean as_table) {
  PipExportJob *self = g_new0(PipExportJob, 1);

  self->export = (PipExport){pip_plot_ref(plot), pip_look_copy(pip_chart_get_look(chart)),
                             pip_chart_get_page(chart), as_table};
  self->export.marks_csv = TRUE;
  self->format = format;
  return self;
}

PipExportJob *pip_export_job_new_for_folio(PipFolioExport *folio) {
  PipExportJob *self = g_new0(PipExportJob, 1);

  self->format = PIP_FORMAT_PDF;
  self->folio = folio;
  return self;
}

void pip_export_job_free(PipExportJob *self) {
  pip_folio_export_free(self->folio);
  pip_plot_unref((PipPlot *)self->export.plot);
  pip_look_free((PipLook *)self->export.look);
  pip_export_report_clear(&self->report);
  g_free(self);
}

static void work_unless_cancelled(GTask *task, gpointer source, gpointer data,
                                  GCancellable *cancellable) {
  const PipExportJob *self = data;

  if (!g_task_return_error_if_cancelled(task))
    self->work(task, source, data, cancellable);
}

void pip_export_job_run(PipExportJob *self, GTask *task, GTaskThreadFunc work) {
  g_warn_if_fail(g_task_get_cancellable(task) != NULL);
  self->work = work;
  g_task_set_task_data(task, self, (GDestroyNotify)pip_export_job_free);
  g_task_run_in_thread(task, work_unless_cancelled);
}

void pip_export_conclude(GtkWindow *dialog, GFile *file, GAsyncResult *result) {
  g_autoptr(GError) error = NULL;
  g_autofree char *name = pip_file_dup_display_name(file);

  if (!g_task_propagate_boolean(G_TASK(result), &error)) {
    pip_message_show(dialog, _("Could Not Export"), error->message);
    return;
  }
  g_autofree char *message = g_strdup_printf(_("Exported “%s”"), name);
  pip_window_tell(PIP_WINDOW(gtk_window_get_transient_for(dialog)), message);
  gtk_window_close(dialog);
}

PipPlot *pip_export_finish_evaluation(GAsyncResult *result, PipStudy *study, GError **error) {
  g_autoptr(PipChartResult) numbers = pip_chart_evaluate_finish(result, error);

  if (numbers == NULL || !pip_chart_result_check(numbers, study, error))
    return NULL;
  return pip_plot_ref(pip_chart_result_get_plot(numbers));
}
