#include "ui/charts/statistics-view.h"

#include <glib/gi18n.h>

#include "ui/widgets/text-grid.h"
#include "ui/widgets/util.h"

struct _PipStatisticsView {
  AdwBin parent_instance;
  PipChartUpdater *updater;
  PipTextGrid *sheet;
  PipReport *report;
  PipChartResult *source; /* what the report is of, or will be once the job is done */
  GCancellable *job;
  guint slow_timer;
};

G_DEFINE_FINAL_TYPE(PipStatisticsView, pip_statistics_view, ADW_TYPE_BIN)

static char *get_cell(gpointer data, gsize row, int column, char **note) {
  const PipReport *report = data;
  const PipReportCell *cell;

  if (column == 0)
    return g_strdup(row == 0 ? _("Statistic") : report->labels[row - 1]);
  if (row == 0)
    return g_strdup(report->columns[column - 1].name);
  cell = &report->columns[column - 1].cells[row - 1];
  if (cell->reason != NULL) {
    *note = g_strdup(cell->reason);
    /* Translators: in place of a statistic that does not exist; its tooltip says why. */
    return g_strdup(_("undefined"));
  }
  *note = g_strdup(cell->detail);
  return g_strdup(cell->text);
}

static void refresh(PipStatisticsView *self);

static void slow_cb(gpointer data) {
  PipStatisticsView *self = data;

  self->slow_timer = 0;
  refresh(self);
}

static void reported_cb(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(PipStatisticsView) self = data;
  g_autoptr(PipReport) report = pip_report_new_finish(result, NULL);

  if (self->sheet == NULL)
    return;
  g_clear_object(&self->job);
  g_clear_handle_id(&self->slow_timer, g_source_remove);
  g_clear_pointer(&self->report, pip_report_free);
  self->report = g_steal_pointer(&report);
  pip_text_grid_set_content(
      self->sheet, self->report == NULL ? (PipTextGridContent){0}
                                        : (PipTextGridContent){PIP_N_STATISTICS + 1,
                                                               (int)self->report->n_columns + 1, 1,
                                                               get_cell, self->report});
  refresh(self);
}

static void start_job(PipStatisticsView *self, PipChartResult *result) {
  PipReportOptions options = pip_chart_result_get_report_options(result);

  g_clear_pointer(&self->source, pip_chart_result_unref);
  self->source = pip_chart_result_ref(result);
  self->job = g_cancellable_new();
  self->slow_timer = g_timeout_add_once(PIP_NOTICEABLE_MS, slow_cb, self);
  pip_report_new_async(pip_chart_result_get_dists(result), &options, self->job, reported_cb,
                       g_object_ref(self));
}

static void refresh(PipStatisticsView *self) {
  PipChartResult *result = pip_chart_updater_get_result(self->updater);

  if (gtk_widget_get_mapped(GTK_WIDGET(self)) && result != self->source && self->job == NULL)
    start_job(self, result);
  pip_set_style_class(GTK_WIDGET(self), "stale",
                      pip_chart_updater_is_stale(self->updater) ||
                          (self->job != NULL && self->slow_timer == 0));
}

static void pip_statistics_view_dispose(GObject *object) {
  PipStatisticsView *self = PIP_STATISTICS_VIEW(object);

  self->sheet = NULL;
  g_cancellable_cancel(self->job);
  g_clear_object(&self->job);
  g_clear_handle_id(&self->slow_timer, g_source_remove);
  G_OBJECT_CLASS(pip_statistics_view_parent_class)->dispose(object);
  g_clear_pointer(&self->report, pip_report_free);
  g_clear_pointer(&self->source, pip_chart_result_unref);
}

static void pip_statistics_view_unrealize(GtkWidget *widget) {
  /* The job holds a reference, so dispose would come only after it. */
  g_cancellable_cancel(PIP_STATISTICS_VIEW(widget)->job);
  GTK_WIDGET_CLASS(pip_statistics_view_parent_class)->unrealize(widget);
}

static void pip_statistics_view_class_init(PipStatisticsViewClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = pip_statistics_view_dispose;
  GTK_WIDGET_CLASS(klass)->unrealize = pip_statistics_view_unrealize;
}

static void pip_statistics_view_init(PipStatisticsView *self) {
  self->sheet = pip_text_grid_add_to(ADW_BIN(self), _("Statistics"));
}

GtkWidget *pip_statistics_view_new(PipWorkspace *workspace) {
  PipStatisticsView *self = g_object_new(PIP_TYPE_STATISTICS_VIEW, NULL);

  self->updater = pip_workspace_get_updater(pip_workspace_attach(workspace, self, NULL));
  g_signal_connect_object(self->updater, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
  return GTK_WIDGET(self);
}
