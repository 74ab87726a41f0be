#include "results/export-charts.h"

#include "results/job.h"
#include "results/result-private.h"

gboolean pip_chart_result_check(const PipChartResult *self, PipStudy *study, GError **error) {
  g_autofree char *message = NULL;
  for (guint i = 0; i < self->problems->len && !message; i++) {
    const PipProblem *problem = self->problems->pdata[i];
    if (!problem->is_warning)
      message = pip_problem_describe_in_study(problem, study);
  }
  const char *reason = message ? message : self->obstacle ? self->obstacle : self->fault;
  return !reason || pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, "%s", reason);
}

char *pip_chart_suggest_file_name(PipChart *chart, PipFormat format, gboolean as_table) {
  guint number = pip_study_get_index(pip_part_get_study(chart), chart) + 1;
  /* Not translated: a rulebook's build must find the file under one name in every locale. */
  g_autofree char *title =
      g_strconcat(as_table ? "table " : "", pip_chart_get_spec(chart)->name, NULL);
  return pip_export_suggest_name(number, *title ? title : "chart", format);
}

char *pip_chart_name_file_after_title(PipChart *chart, const PipPlot *plot, PipFormat format) {
  const char *own = pip_chart_get_look(chart)->title;
  const char *title = !plot ? NULL : own ? own : plot->title;
  if (!title || !*title)
    return pip_chart_suggest_file_name(
        chart, format, pip_chart_get_spec(chart)->as_table && format != PIP_FORMAT_CSV);
  return pip_export_suggest_name(pip_study_get_index(pip_part_get_study(chart), chart) + 1, title,
                                 format);
}

static void exported_chart_free(gpointer data) {
  PipExportedChart *self = data;
  g_free(self->chart_name);
  g_object_unref(self->file);
  g_clear_error(&self->error);
  g_strfreev(self->warnings);
  g_free(self);
}

static void add_script_warnings(GStrvBuilder *warnings, const PipChartResult *result,
                                PipStudy *study) {
  for (guint i = 0; i < result->problems->len; i++) {
    g_autofree char *message = pip_problem_describe_in_study(result->problems->pdata[i], study);
    g_strv_builder_add(warnings, message);
  }
}

static PipExportedChart *export_chart(PipChart *chart, GFile *folder, const PipFolderExport *how,
                                      const PipEffort *effort, GCancellable *cancellable) {
  PipStudy *study = pip_part_get_study(chart);
  PipExportedChart *self = g_new0(PipExportedChart, 1);
  g_autoptr(PipChartResult) result = pip_chart_evaluate(chart, effort, cancellable, &self->error);
  const PipPlot *plot =
      result && pip_chart_result_check(result, study, &self->error) ? result->plot : NULL;
  g_autofree char *name =
      pip_chart_name_file_after_title(chart, how->after_titles ? plot : NULL, how->format);
  self->chart_name = g_strdup(pip_chart_get_display_name(chart));
  self->file = g_file_get_child(folder, name);

  g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
  if (plot) {
    const PipExport export = {plot, pip_chart_get_look(chart), pip_chart_get_page(chart),
                              pip_chart_get_spec(chart)->as_table, .marks_csv = TRUE};
    g_auto(PipExportReport) report = {0};
    add_script_warnings(warnings, result, study);
    if (pip_export_to_file(&export, how->format, self->file, &report, &self->error))
      g_strv_builder_addv(warnings, (const char **)report.warnings);
  }
  self->warnings = g_strv_builder_end(warnings);
  return self;
}

GPtrArray *pip_study_export_charts(PipStudy *study, GFile *folder, const PipFolderExport *how,
                                   const PipEffort *effort, GCancellable *cancellable,
                                   GError **error) {
  g_auto(PipEffort) whole = pip_effort_copy(effort);
  const PipEffort each = {.cache = whole.cache, .time_limit = whole.time_limit};
  g_autoptr(GPtrArray) exported = g_ptr_array_new_with_free_func(exported_chart_free);
  guint n_charts = pip_study_get_n_charts(study);
  for (guint i = 0; i < n_charts; i++) {
    g_ptr_array_add(exported,
                    export_chart(pip_study_get_chart(study, i), folder, how, &each, cancellable));
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    pip_progress_set(whole.progress, i + 1, n_charts);
  }
  return g_steal_pointer(&exported);
}

typedef struct {
  GFile *folder;
  PipFolderExport how;
} Order;

static void order_free(gpointer data) {
  Order *order = data;
  g_object_unref(order->folder);
  g_free(order);
}

static gpointer work(const PipJob *job, GCancellable *cancellable, GError **error) {
  const Order *order = job->data;
  return pip_study_export_charts(job->study, order->folder, &order->how, &job->effort, cancellable,
                                 error);
}

void pip_study_export_charts_async(PipStudy *study, GFile *folder, const PipFolderExport *how,
                                   const PipEffort *effort, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer user_data) {
  Order order = {g_object_ref(folder), *how};
  PipJob job = {work, (GDestroyNotify)g_ptr_array_unref, study,
                .data = g_memdup2(&order, sizeof order), order_free};
  pip_job_start(job, effort, cancellable, callback, user_data);
}

GPtrArray *pip_study_export_charts_finish(GAsyncResult *result, GError **error) {
  return g_task_propagate_pointer(G_TASK(result), error);
}
