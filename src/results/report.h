#pragma once

#include "mechanics/named-dist.h"

/* The statistics of some distributions, as the window and the command line show them. */

typedef enum {
  PIP_STATISTIC_MEAN,
  PIP_STATISTIC_STANDARD_DEVIATION,
  PIP_STATISTIC_MINIMUM,
  PIP_STATISTIC_LOWER_QUARTILE,
  PIP_STATISTIC_MEDIAN,
  PIP_STATISTIC_UPPER_QUARTILE,
  PIP_STATISTIC_MAXIMUM,
  PIP_STATISTIC_MODE,
  PIP_STATISTIC_INTERVAL_LOW,
  PIP_STATISTIC_INTERVAL_HIGH,
  PIP_STATISTIC_CHANCE_OF_ZERO,
  PIP_STATISTIC_GEOMETRIC_MEAN,
  PIP_STATISTIC_HARMONIC_MEAN,
  PIP_STATISTIC_POWER_MEAN,
  PIP_STATISTIC_TRIMMED_MEAN,
  PIP_STATISTIC_WINSORIZED_MEAN,
  PIP_STATISTIC_CHANCE_OF_SUCCESS,
  PIP_STATISTIC_CHANCE_IN_GAME,
  PIP_N_STATISTICS,
} PipStatistic;

#define PIP_MAX_POWER_ORDER 1000

typedef struct {
  double interval;    /* the width of the central interval: above 0, up to 1 */
  double power_order; /* within PIP_MAX_POWER_ORDER of 0 */
  double trim_share;  /* at each end, for the trimmed and winsorized means: 0 to under 0.5 */
  gint64 target;      /* the result that counts as a success */
  gint64 game_rolls;  /* how often the roll is made in a game: 1 or more */
  /* Where a condition says what a success is, and not the target: the label of its chance. */
  const char *success_label;
} PipReportOptions;

#define PIP_REPORT_OPTIONS_DEFAULT                                                                 \
  ((PipReportOptions){                                                                             \
      .interval = 0.95, .power_order = 2, .trim_share = 0.1, .target = 1, .game_rolls = 10})

typedef struct {
  double value;      /* chances from 0 to 1; infinite without a bound; NAN where blank */
  gboolean is_whole; /* the value is a result of the roll, which `whole` holds without rounding */
  gint64 whole;
  char *text;   /* for people: "10.5", "38.889%", "unbounded"; empty where blank */
  char *detail; /* NULL, or an addition to the text: "21/2", "one of 2" */
  char *reason; /* a sentence on why it is blank; NULL otherwise */
} PipReportCell;

typedef struct {
  char *name;
  PipReportCell cells[PIP_N_STATISTICS];
} PipReportColumn;

typedef struct {
  char *labels[PIP_N_STATISTICS]; /* for people, with the options in them: "Power mean, order 2" */
  gsize n_columns;
  PipReportColumn *columns;
} PipReport;

/* A column for each PipNamedDist that an inquiry gave. Takes time in proportion to their outcomes,
 * and fails only when the budget does. */
PipReport *pip_report_new(const GPtrArray *dists, const PipReportOptions *options,
                          PipBudget *budget, GError **error);
void pip_report_free(PipReport *self);

/* The same on a worker thread. The array must not change meanwhile. */
void pip_report_new_async(GPtrArray *dists, const PipReportOptions *options,
                          GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data);
PipReport *pip_report_new_finish(GAsyncResult *result, GError **error);

/* Its column in CSV, such as "q1". */
const char *pip_statistic_get_key(PipStatistic statistic);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipReport, pip_report_free)
