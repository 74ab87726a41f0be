#pragma once

#include "chart/export/export.h"
#include "cli/options.h"
#include "study/chart.h"

/* The options of `export`. Text that is NULL, and a number that is negative, was not given. */
typedef struct {
  PipOptions common;
  char *output;
  PipFormat format;
  gboolean all;
  gboolean as_table;
  gboolean as_chart;
  gboolean sheet;
  gint64 chart; /* counted from 1 */
  int measure;
  int style;
  gint64 playtest_rolls;
  gint64 playtest_seed;
  char *preset;
  char *width;
  char *height;
  char *dpi;
  char *theme;
  char *threshold;
  char *title;
  PipLook *house_style;
  GStrv looks; /* each KEY=VALUE */
  GStrv annotations;
  char *paper;
  char *columns;
  char *figures;
  GStrv layouts; /* each KEY=VALUE */
} PipExportOptions;

/* Checks every value, so that wrong usage is said before anything is computed. */
gboolean pip_export_options_parse(PipExportOptions *self, char **arguments, GError **error);
void pip_export_options_clear(PipExportOptions *self);
/* Whether they say what is drawn, and not only how. */
gboolean pip_export_options_ask_question(const PipExportOptions *self);
/* Puts what was given in place of the chart's own choices. */
gboolean pip_export_options_apply(const PipExportOptions *self, PipChart *chart, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipExportOptions, pip_export_options_clear)
