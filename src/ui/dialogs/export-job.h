#pragma once

#include "results/export-charts.h"

/* One export, with its own copy of the chart's look and page, so that it can run on a worker thread
 * while the chart changes. */
typedef struct {
  PipExport export;
  PipFormat format;
  PipExportReport report; /* filled in by the work */
} PipExportJob;

PipExportJob *pip_export_job_new(PipChart *chart, const PipPlot *plot, PipFormat format,
                                 gboolean as_table);
void pip_export_job_free(PipExportJob *self);
/* Takes the job, which becomes the task's data. */
void pip_export_job_run(PipExportJob *self, GTask *task, GTaskThreadFunc work);

/* The plot of an evaluation that is fit to leave the program, with a reference: see
 * pip_chart_result_check(). */
PipPlot *pip_export_finish_evaluation(GAsyncResult *result, PipStudy *study, GError **error);
