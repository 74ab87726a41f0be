#include "ui/dialogs/copying.h"

#include <glib/gi18n.h>

#include "chart/text/table.h"
#include "ui/dialogs/export-job.h"
#include "ui/dialogs/message.h"

typedef struct {
  PipWindow *window;
  PipCopyKind kind;
  PipStudy *study; /* as it was when the user asked */
  PipChart *chart; /* of that copy */
} Copying;

static void finish(Copying *self, GdkContentProvider *content, const GError *error) {
  GtkWidget *window = GTK_WIDGET(self->window);

  if (gtk_widget_get_visible(window) && content != NULL) {
    gdk_clipboard_set_content(gtk_widget_get_clipboard(window), content);
    pip_window_tell(self->window,
                    self->kind == PIP_COPY_IMAGE ? _("Chart copied") : _("Table copied"));
  } else if (gtk_widget_get_visible(window)) {
    pip_message_show(GTK_WINDOW(window), _("Could Not Copy"), error->message);
  }
  g_object_unref(self->study);
  g_object_unref(self->window);
  g_free(self);
}

static void copy_image_in_thread(GTask *task, gpointer source, gpointer data,
                                 GCancellable *cancellable) {
  const PipExportJob *job = data;
  GError *error = NULL;
  g_autoptr(GBytes) png = pip_export_to_bytes(&job->export, PIP_FORMAT_PNG, NULL, &error);

  /* The file's bytes rather than pixels, so that its resolution is pasted too. */
  if (png != NULL)
    g_task_return_pointer(task, gdk_content_provider_new_for_bytes("image/png", png),
                          g_object_unref);
  else
    g_task_return_error(task, error);
}

static void return_table(GTask *task, const PipExportJob *job, PipTableFlags flags,
                         char *(*write)(const PipTable *)) {
  g_autoptr(PipTable) table = pip_table_new(job->export.plot, job->export.look, flags);
  g_autofree char *text = write(table);

  g_task_return_pointer(task, gdk_content_provider_new_typed(G_TYPE_STRING, text), g_object_unref);
}

static void copy_markdown_in_thread(GTask *task, gpointer source, gpointer job,
                                    GCancellable *cancellable) {
  return_table(task, job, PIP_TABLE_DEFAULT, pip_table_to_markdown);
}

static void copy_text_in_thread(GTask *task, gpointer source, gpointer job,
                                GCancellable *cancellable) {
  return_table(task, job, PIP_TABLE_IN_PERCENT, pip_table_to_tsv);
}

static void made_cb(GObject *source, GAsyncResult *result, gpointer self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkContentProvider) content = g_task_propagate_pointer(G_TASK(result), &error);

  finish(self, content, error);
}

static void evaluated_cb(GObject *source, GAsyncResult *result, gpointer data) {
  static const GTaskThreadFunc makers[] = {
      [PIP_COPY_IMAGE] = copy_image_in_thread,
      [PIP_COPY_MARKDOWN] = copy_markdown_in_thread,
      [PIP_COPY_TEXT] = copy_text_in_thread,
  };
  Copying *self = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(PipPlot) plot = pip_export_finish_evaluation(result, self->study, &error);

  if (plot == NULL) {
    finish(self, NULL, error);
    return;
  }
  g_autoptr(GTask) task = g_task_new(NULL, NULL, made_cb, self);
  pip_export_job_run(pip_export_job_new(self->chart, plot, PIP_FORMAT_PNG, FALSE), task,
                     makers[self->kind]);
}

void pip_window_copy_chart(PipWindow *window, PipCopyKind kind) {
  Copying *self = g_new0(Copying, 1);

  self->window = g_object_ref(window);
  self->kind = kind;
  self->study = pip_study_copy(pip_window_get_study(window));
  self->chart = pip_study_find_chart(self->study, pip_part_get_id(pip_window_get_chart(window)));
  PipEffort effort = PIP_EFFORT_DEFAULT;
  effort.cache = pip_window_get_cache(window);
  pip_chart_evaluate_async(self->chart, &effort, NULL, evaluated_cb, self);
}
