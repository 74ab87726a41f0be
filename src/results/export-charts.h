#pragma once

#include "chart/export/export.h"
#include "results/chart-result.h"

/* Charts as files, each with its own look and page. */

/* Fails unless every roll of the result was computed and there is something to draw: a figure that
 * silently lacks a roll must not reach a rulebook. The study is the one that it came from. */
gboolean pip_chart_result_check(const PipChartResult *self, PipStudy *study, GError **error);

/* The chart's file name in a folder of all of them: "02-average-hits.svg". */
char *pip_chart_suggest_file_name(PipChart *chart, PipFormat format, gboolean as_table);
/* The same after the title that it prints. Without one, or without a plot, it is the name above,
 * which says whether the chart is set as a table. */
char *pip_chart_name_file_after_title(PipChart *chart, const PipPlot *plot, PipFormat format);

/* Each chart is a chart or a table, as it says itself. */
typedef struct {
  PipFormat format;
  gboolean after_titles; /* the files' names */
} PipFolderExport;

/* What became of one chart. */
typedef struct {
  char *chart_name;
  GFile *file;
  GError *error;  /* NULL where it was written */
  GStrv warnings; /* never NULL */
} PipExportedChart;

/* A PipExportedChart for every chart; one that fails does not stop the others. Only cancellation is
 * an error. The time limit holds for each chart, and the progress counts charts. The study must not
 * change meanwhile. */
GPtrArray *pip_study_export_charts(PipStudy *study, GFile *folder, const PipFolderExport *how,
                                   const PipEffort *effort, GCancellable *cancellable,
                                   GError **error);
/* Copies the study now, and exports on a worker thread. */
void pip_study_export_charts_async(PipStudy *study, GFile *folder, const PipFolderExport *how,
                                   const PipEffort *effort, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *pip_study_export_charts_finish(GAsyncResult *result, GError **error);
