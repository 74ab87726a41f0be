#include "ui/dialogs/copying.h"

#include <glib/gi18n.h>

#include "chart/text/table.h"
#include "ui/dialogs/export-job.h"
#include "ui/dialogs/message.h"

#define COPYING_KEY "pip-copying"

/* The window keeps its latest. Dropping it stops the work, so an earlier copy never lands on top of
 * a later one. */
typedef struct {
  PipWindow *window;
  PipCopyKind kind;
  guint chart_id;
  GSignalGroup *wait; /* on the updater, until the chart is drawn */
  GCancellable *cancellable;
  AdwToast *promise; /* while it is shown */
} Copying;

static void promise_dismissed_cb(Copying *self) {
  g_signal_handlers_disconnect_by_data(self->promise, self);
  g_clear_object(&self->promise);
}

static void show_promise(Copying *self) {
  self->promise = adw_toast_new(_("It will be copied once it is computed."));
  g_signal_connect_swapped(self->promise, "dismissed", G_CALLBACK(promise_dismissed_cb), self);
  pip_window_add_toast(self->window, g_object_ref(self->promise));
}

static void copying_free(gpointer data) {
  Copying *self = data;
  g_autoptr(AdwToast) promise = self->promise;

  if (promise != NULL) {
    g_signal_handlers_disconnect_by_data(promise, self);
    adw_toast_dismiss(promise);
  }
  g_signal_group_set_target(self->wait, NULL);
  g_object_unref(self->wait);
  g_cancellable_cancel(self->cancellable);
  g_object_unref(self->cancellable);
  g_free(self);
}

static void stop_copying(PipWindow *window) {
  g_signal_handlers_disconnect_by_func(window, stop_copying, NULL);
  g_object_set_data(G_OBJECT(window), COPYING_KEY, NULL);
}

static void fail(Copying *self, const char *reason) {
  pip_message_show(GTK_WINDOW(self->window), _("Could Not Copy"), reason);
  stop_copying(self->window);
}

static void finish(Copying *self, const char *news) {
  pip_window_tell(self->window, news);
  stop_copying(self->window);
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

static void made_cb(GObject *source, GAsyncResult *result, gpointer data) {
  Copying *self = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkContentProvider) content = g_task_propagate_pointer(G_TASK(result), &error);

  if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
    return;
  if (content == NULL) {
    fail(self, error->message);
    return;
  }
  gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(self->window)), content);
  finish(self, self->kind == PIP_COPY_IMAGE ? _("Chart copied") : _("Table copied"));
}

static void copy_result(Copying *self, PipChart *chart, PipChartResult *result) {
  static const GTaskThreadFunc makers[] = {
      [PIP_COPY_IMAGE] = copy_image_in_thread,
      [PIP_COPY_MARKDOWN] = copy_markdown_in_thread,
      [PIP_COPY_TEXT] = copy_text_in_thread,
  };
  g_autoptr(GError) error = NULL;

  g_signal_group_set_target(self->wait, NULL);
  if (!pip_chart_result_check(result, pip_part_get_study(chart), &error)) {
    fail(self, error->message);
    return;
  }
  g_autoptr(GTask) task = g_task_new(NULL, self->cancellable, made_cb, self);
  pip_export_job_run(
      pip_export_job_new(chart, pip_chart_result_get_plot(result), PIP_FORMAT_PNG, FALSE), task,
      makers[self->kind]);
}

/* Nothing is computed for a copy. A chart that is still to come has its progress and its Cancel. */
static void copy_once_drawn(Copying *self) {
  PipChartUpdater *updater = pip_window_get_updater(self->window);
  PipChartUpdaterState state = pip_chart_updater_get_state(updater);
  PipChart *chart = pip_window_get_chart(self->window);

  if (pip_part_get_id(chart) != self->chart_id || state == PIP_CHART_UPDATER_CANCELLED)
    finish(self, _("Nothing was copied, as the chart was not computed."));
  else if (state == PIP_CHART_UPDATER_DONE)
    copy_result(self, chart, pip_chart_updater_get_result(updater));
  else if (state == PIP_CHART_UPDATER_TIMED_OUT || state == PIP_CHART_UPDATER_FAILED)
    fail(self, pip_chart_updater_get_message(updater));
}

void pip_window_copy_chart(PipWindow *window, PipCopyKind kind) {
  PipChartUpdater *updater = pip_window_get_updater(window);
  PipChart *chart = pip_window_get_chart(window);
  Copying *self = g_new(Copying, 1);

  stop_copying(window);
  /* The updater may not have heard of the last edit yet. */
  pip_chart_updater_request(updater, chart);

  *self = (Copying){window, kind, pip_part_get_id(chart),
                    g_signal_group_new(PIP_TYPE_CHART_UPDATER), g_cancellable_new()};
  g_object_set_data_full(G_OBJECT(window), COPYING_KEY, self, copying_free);
  if (pip_chart_updater_get_state(updater) == PIP_CHART_UPDATER_SLOW)
    show_promise(self);
  g_signal_connect(window, "unrealize", G_CALLBACK(stop_copying), NULL);
  g_signal_connect(window, "notify::document", G_CALLBACK(stop_copying), NULL);
  g_signal_group_connect_swapped(self->wait, "changed", G_CALLBACK(copy_once_drawn), self);
  g_signal_group_set_target(self->wait, updater);
  copy_once_drawn(self);
}
