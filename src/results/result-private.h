#pragma once

#include "results/chart-result.h"
#include "results/lines.h"
#include "results/measure-words.h"

/* What the parts that build a PipChartResult share. Private to this folder. */

/* Where the read-out finds the details behind one trace's points. One of the two is set. */
typedef struct {
  GArray *values; /* a PipValue for each point */
  PipCumulative *cumulative;
} PipTraceDetails;

struct _PipChartResult {
  PipPlot *plot;
  const PipMeasureInfo *measure;
  PipCompare compare;
  gint64 first_outcome; /* at X = 0, where a distribution's outcomes are categories */
  char *x_label;        /* the title of the knob along X; or NULL */
  char *question;       /* the result and the conditions, where the read-out must name them */
  GArray *offers;
  PipTraceDetails *details; /* for each panel, for each series */
  char *obstacle;
  char *omission;
  char *fault;            /* an obstacle to only some of the points; or NULL */
  gboolean any_imprecise; /* a difference along a knob or the rolls is left out for that */
  GPtrArray *problems;
  GPtrArray *dists;
  char *dists_caption;
  PipReportOptions report_options;
  char *success_label;
};

/* What a plot is made from. */
typedef struct {
  const PipPlan *plan;
  const PipSweep *sweep;
  const PipLines *lines;
  PipBudget *budget;
} PipPlotInput;

/* Each adds the plot's series, panels and points, and the details. */
gboolean pip_plot_distributions(PipChartResult *result, const PipPlotInput *input, GError **error);
gboolean pip_plot_two_way(PipChartResult *result, const PipPlotInput *input, GError **error);
void pip_plot_sweep(PipChartResult *result, const PipPlotInput *input);
void pip_plot_band_list(PipChartResult *result, const PipPlotInput *input);
/* Readies the plot of any measure to be read as a grid, and says what it leaves out. */
void pip_arrange_grid(PipChartResult *result, const PipPlotInput *input);
/* Puts chances over one denominator where a book would: 21/36 beside 35/36, and not 7/12. */
void pip_share_denominators(PipPlot *plot);
/* Bands along a knob take a panel for each line, where there are several. */
gboolean pip_lines_are_panels(const PipPlotInput *input);
/* TRUE for the bands of one roll at each value of the series knob, which then alone tells the bars
 * or the panels apart. */
gboolean pip_lines_are_values(const PipPlotInput *input);

/* Their shared steps. */
/* For a category or a series. CSV keeps the plain number. */
char *pip_name_axis_value(PipPlot *plot, const PipAxis *axis, guint index);
void pip_add_knob_panels(PipPlot *plot, const PipPlan *plan);
/* The key is a format. Returns the new index. */
int pip_add_keyed_series(PipPlot *plot, const char *name, int slot, const char *key, ...)
    G_GNUC_PRINTF(4, 5);
/* One for a value of the series knob, which heads the legend. */
void pip_add_value_series(PipPlot *plot, const PipAxis *axis, guint index, int slot,
                          const char *key);
/* The index of a series is that of its line. */
void pip_add_line_series(PipPlot *plot, const PipPlotInput *input);
/* Adds a sample after them, and returns its index. */
int pip_add_sample_series(PipPlot *plot, int series);
/* Call once the plot has all its series and panels. */
void pip_make_details(PipChartResult *result);
PipTraceDetails *pip_get_details(const PipChartResult *result, int panel, int series);

/* One value of a line. */
typedef struct {
  const PipLine *line;
  guint panel;
  guint x;
  guint band;
  gboolean of_sample;
} PipLinePoint;

/* Adds it, with its details, to a trace of the plot. */
void pip_add_line_point(PipChartResult *result, const PipPlotInput *input,
                        const PipLinePoint *point, int panel, int series, gint64 x);

/* What a distribution chart shows of a row. */
const PipChance *pip_row_get_measure(const PipTableRow *row, const PipMeasureInfo *measure);

void pip_write_titles(PipPlot *plot, const PipPlotInput *input);
/* For the one series of a chart with the rolls along X. */
char *pip_name_values_in_csv(const PipPlot *plot, const PipPlan *plan);
/* NULL where the read-out needs no such words. */
char *pip_describe_question(const PipPlan *plan);
/* Says that the chart has nothing for these names, if there are any. */
void pip_note_missing(PipPlot *plot, const GPtrArray *names);
GArray *pip_list_offers(const PipSweep *sweep);
/* NULL where no series or panel is left out. */
char *pip_describe_omission(const PipPlotInput *input);
/* These two are for a plot that has its points. */
void pip_write_notes(const PipChartResult *result, const PipPlotInput *input);
void pip_mark_crossovers(PipPlot *plot, const PipPlotInput *input);
/* Adds the values of the knobs that matter to the chart and that it does not spread; or, with
 * at_sliders, of all that matter but the series knob. */
void pip_state_knobs(GPtrArray *parts, const PipPlan *plan, gboolean at_sliders);
