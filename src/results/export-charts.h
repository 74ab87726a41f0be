#pragma once

#include "chart/export/export.h"
#include "results/chart-result.h"

/* Charts as files, each with its own look and page. */

/* Fails unless every roll of the result was computed and there is something to draw: a figure that
 * silently lacks a roll must not reach a rulebook. The study is the one that it came from. */
gboolean pip_chart_result_check(const PipChartResult *self, PipStudy *study, GError **error);

/* The chart's file name in a folder of all of them: "02-average-hits.svg". */
char *pip_chart_suggest_file_name(PipChart *chart, PipFormat format, gboolean as_table);

typedef struct {
  PipFormat format;
  gboolean as_table;
  const char *prefix; /* put before each file's name; may be NULL */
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
