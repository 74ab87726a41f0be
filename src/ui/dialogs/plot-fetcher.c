#include "ui/dialogs/plot-fetcher.h"

#include "ui/dialogs/export-job.h"

struct _PipPlotFetcher {
  GObject parent_instance;
  PipChartUpdater *updater;
  GHashTable *fetched; /* by the chart's id */
  GCancellable *cancellable;
  PipChart *chart; /* that is being computed */
};

/* The fetcher is alive while the cancellable is not cancelled. */
typedef struct {
  PipPlotFetcher *fetcher;
  GCancellable *cancellable;
} Request;

G_DEFINE_FINAL_TYPE(PipPlotFetcher, pip_plot_fetcher, G_TYPE_OBJECT)

static guint fetched_signal;

static void fetched_free(gpointer data) {
  PipFetchedPlot *self = data;

  pip_plot_unref(self->plot);
  g_clear_error(&self->error);
  g_free(self);
}

static void evaluated_cb(GObject *source, GAsyncResult *result, gpointer data) {
  g_autofree Request *request = data;
  g_autoptr(GCancellable) cancellable = request->cancellable;

  if (g_cancellable_is_cancelled(cancellable))
    return;
  PipPlotFetcher *self = request->fetcher;
  g_autoptr(PipChart) chart = g_steal_pointer(&self->chart);
  PipFetchedPlot *fetched = g_new0(PipFetchedPlot, 1);

  fetched->plot = pip_export_finish_evaluation(result, pip_part_get_study(chart), &fetched->error);
  g_hash_table_insert(self->fetched, GUINT_TO_POINTER(pip_part_get_id(chart)), fetched);
  g_signal_emit(self, fetched_signal, 0);
}

const PipFetchedPlot *pip_plot_fetcher_get(PipPlotFetcher *self, PipChart *chart) {
  const PipFetchedPlot *fetched =
      g_hash_table_lookup(self->fetched, GUINT_TO_POINTER(pip_part_get_id(chart)));

  if (fetched == NULL && self->chart == NULL) {
    Request request = {self, g_object_ref(self->cancellable)};

    self->chart = g_object_ref(chart);
    pip_chart_updater_fetch_async(self->updater, chart, self->cancellable, evaluated_cb,
                                  g_memdup2(&request, sizeof request));
  }
  return fetched;
}

static void pip_plot_fetcher_finalize(GObject *object) {
  PipPlotFetcher *self = PIP_PLOT_FETCHER(object);

  g_cancellable_cancel(self->cancellable);
  g_object_unref(self->cancellable);
  g_clear_object(&self->chart);
  g_hash_table_unref(self->fetched);
  g_object_unref(self->updater);
  G_OBJECT_CLASS(pip_plot_fetcher_parent_class)->finalize(object);
}

static void pip_plot_fetcher_class_init(PipPlotFetcherClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_plot_fetcher_finalize;
  fetched_signal = g_signal_new("fetched", PIP_TYPE_PLOT_FETCHER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void pip_plot_fetcher_init(PipPlotFetcher *self) {
  self->fetched = g_hash_table_new_full(NULL, NULL, NULL, fetched_free);
  self->cancellable = g_cancellable_new();
}

PipPlotFetcher *pip_plot_fetcher_new(PipChartUpdater *updater) {
  PipPlotFetcher *self = g_object_new(PIP_TYPE_PLOT_FETCHER, NULL);

  self->updater = g_object_ref(updater);
  return self;
}
