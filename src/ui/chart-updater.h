#pragma once

#include "results/chart-result.h"

/* Keeps the numbers of a chart up to date, on a worker thread.
 *
 * Signal: "changed", when the state, the result or its look is another. */
#define PIP_TYPE_CHART_UPDATER (pip_chart_updater_get_type())
G_DECLARE_FINAL_TYPE(PipChartUpdater, pip_chart_updater, PIP, CHART_UPDATER, GObject)

#define PIP_NOTICEABLE_MS 250

typedef enum {
  PIP_CHART_UPDATER_DONE, /* the result matches the inputs */
  PIP_CHART_UPDATER_BUSY, /* a newer result is on its way, too briefly to notice so far */
  PIP_CHART_UPDATER_SLOW,
  PIP_CHART_UPDATER_CANCELLED,
  PIP_CHART_UPDATER_TIMED_OUT,
  PIP_CHART_UPDATER_FAILED,
} PipChartUpdaterState;

PipChartUpdater *pip_chart_updater_new(void);

/* Call after every edit. Computes nothing where only the chart's look is different. */
void pip_chart_updater_request(PipChartUpdater *self, PipChart *chart);
void pip_chart_updater_cancel(PipChartUpdater *self);
/* Evaluates the last request again, for however long it takes. */
void pip_chart_updater_keep_going(PipChartUpdater *self);
/* As pip_chart_evaluate_async() without a time limit, but a result that is there is used again. */
void pip_chart_updater_fetch_async(PipChartUpdater *self, PipChart *chart,
                                   GCancellable *cancellable, GAsyncReadyCallback callback,
                                   gpointer data);
void pip_chart_updater_set_time_limit(PipChartUpdater *self, double seconds);

PipChartUpdaterState pip_chart_updater_get_state(PipChartUpdater *self);
/* TRUE where the result has been out of date for long enough to show it. */
gboolean pip_chart_updater_is_stale(PipChartUpdater *self);
/* Why it timed out or failed. */
const char *pip_chart_updater_get_message(PipChartUpdater *self);
/* As pip_progress_get(). */
double pip_chart_updater_get_progress(PipChartUpdater *self);
/* The latest there is, or NULL. */
PipChartResult *pip_chart_updater_get_result(PipChartUpdater *self);
/* How to draw that result. */
const PipLook *pip_chart_updater_get_look(PipChartUpdater *self);
/* Rises whenever the result or its look is another. 0 before the first result. */
guint pip_chart_updater_get_serial(PipChartUpdater *self);
PipCache *pip_chart_updater_get_cache(PipChartUpdater *self);
