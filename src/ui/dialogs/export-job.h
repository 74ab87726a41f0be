#pragma once

#include <gtk/gtk.h>

#include "chart/export/folio-export.h"
#include "results/export-charts.h"

/* One export, with its own copy of the chart's look and page, so that it can run on a worker thread
 * while the chart changes. */
typedef struct {
  PipExport export;
  PipFormat format;
  PipFolioExport *folio;  /* a whole sheet, in place of the export; or NULL */
  PipExportReport report; /* filled in by the work */
  GTaskThreadFunc work;
} PipExportJob;

PipExportJob *pip_export_job_new(PipChart *chart, const PipPlot *plot, PipFormat format,
                                 gboolean as_table);
/* Takes the sheet. */
PipExportJob *pip_export_job_new_for_folio(PipFolioExport *folio);
void pip_export_job_free(PipExportJob *self);
/* Takes the job, which becomes the task's data. The task must have a cancellable. */
void pip_export_job_run(PipExportJob *self, GTask *task, GTaskThreadFunc work);
/* After a task that wrote the file: says why it failed, or tells the window and closes the dialog.
 */
void pip_export_conclude(GtkWindow *dialog, GFile *file, GAsyncResult *result);

/* The plot of an evaluation that is fit to leave the program, with a reference: see
 * pip_chart_result_check(). */
PipPlot *pip_export_finish_evaluation(GAsyncResult *result, PipStudy *study, GError **error);
