#pragma once

#include "chart/data/look.h"
#include "chart/data/plot.h"
#include "engine/chance.h"
#include "results/effort.h"
#include "results/problem.h"
#include "results/report.h"
#include "study/study.h"

/* The numbers of one chart. Immutable, and independent of the study that it came from. */
typedef struct _PipChartResult PipChartResult;

/* The chart's study must not change meanwhile: on a worker thread, pass the chart of a copy. The
 * effort and the cancellable may be NULL.
 *
 * A roll that fails does not fail the chart; it becomes a problem, and the others are drawn. The
 * errors are cancellation and the limits on time, on memory and on the number of points. */
PipChartResult *pip_chart_evaluate(PipChart *chart, const PipEffort *effort,
                                   GCancellable *cancellable, GError **error);
/* Copies the chart's study now, and evaluates that on a worker thread. */
void pip_chart_evaluate_async(PipChart *chart, const PipEffort *effort, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
PipChartResult *pip_chart_evaluate_finish(GAsyncResult *result, GError **error);

PipChartResult *pip_chart_result_ref(PipChartResult *self);
void pip_chart_result_unref(PipChartResult *self);

/* Never NULL, and with at least one panel. Of the chart's look it depends only on the hidden
 * series, and on those only where the chart marks crossovers. */
const PipPlot *pip_chart_result_get_plot(const PipChartResult *self);
/* A sentence on why the plot is empty, or NULL where it is not. */
const char *pip_chart_result_get_obstacle(const PipChartResult *self);
/* The plot's note that it has only the first of the series or panels, or NULL. */
const char *pip_chart_result_get_omission(const PipChartResult *self);
/* PipProblem in the order of the rolls: for each at most one error, then its warnings. */
const GPtrArray *pip_chart_result_get_problems(const PipChartResult *self);
/* The chart in words, for screen readers. */
char *pip_chart_result_describe(const PipChartResult *self);

/* A result that the chart could show. */
typedef struct {
  char *key; /* for the chart's "results" and "against" */
  char *title;
  gboolean shown;
  gboolean against;
  gboolean is_joint; /* known together with an earlier one of its roll */
} PipResultOffer;

/* Of PipResultOffer; empty where there is nothing to choose. Do not change it. */
GArray *pip_chart_result_get_offers(const PipChartResult *self);

/* Statistics: pass these two to pip_report_new(). The array is of PipNamedDist, one for each roll,
 * output and value of the series knob, with the X and panel knobs at their sliders. */
GPtrArray *pip_chart_result_get_dists(const PipChartResult *self);
PipReportOptions pip_chart_result_get_report_options(const PipChartResult *self);
/* The result, the condition and the knob values that those are for, as in a subtitle; NULL without
 * any. */
const char *pip_chart_result_get_dists_caption(const PipChartResult *self);

/* One series at one X, for people. Only the name and the value are never NULL. */
typedef struct {
  int series; /* in the plot */
  char *name;
  char *value;    /* what is plotted: "38.89%", "6.4", "+5.56" */
  char *interval; /* "0 to 16" */
  char *own;      /* where the value is a difference or a ratio: the series' own chance or number */
  char *fraction; /* these three are of the series' own chance; an average may have a fraction */
  char *one_in;
  char *odds;
  char *percent; /* where the value is that chance in another form */
} PipSeriesReading;

typedef struct {
  char *heading;       /* "At least 12", "Level: 5 · Armour class: 15" */
  GPtrArray *readings; /* of PipSeriesReading, for the series that have a point there */
} PipReadout;

/* Its numbers are set as the look, which may be NULL, asks. */
PipReadout *pip_chart_result_read(const PipChartResult *self, const PipLook *look, int panel,
                                  gint64 x);
/* One cell of a grid, on one line: "Attack: 3 · Defence: 2 — 41.667% · 5/12 · …". */
char *pip_chart_result_read_cell(const PipChartResult *self, const PipLook *look, int panel,
                                 int series, gint64 x);
void pip_readout_free(PipReadout *self);
/* What follows the value, on one line; or NULL. */
char *pip_series_reading_join_details(const PipSeriesReading *self);
/* Everything but the name, on one line. */
char *pip_series_reading_to_text(const PipSeriesReading *self);

/* The choices that have an effect on a chart as it stands; the others can be hidden. */
PipChartUses pip_chart_get_uses(PipChart *chart);
/* FALSE for a two-way table and a long list of bands, which lines or bars cannot show. */
gboolean pip_chart_has_styles(PipChart *chart);
/* Those two, and a grid. */
gboolean pip_chart_is_always_table(PipChart *chart);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipChartResult, pip_chart_result_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipReadout, pip_readout_free)
