/* The engine cancels what it can, so one roll's chances come as 7/12 beside 35/36. They are put
 * over their least common denominator, where that is small and can be a number of ways to roll. */

#include <math.h>

#include "engine/numeric.h"
#include "results/result-private.h"

/* As many as a d100 has for different rolls, and two d20 for one roll. */
#define MOST_WAYS_OF_A_PLOT 100
#define MOST_WAYS_OF_A_ROLL 400

/* Of the series from first to before end, in all panels. A playtest counts its own rolls. */
static GPtrArray *list_traces(const PipPlot *plot, guint first, guint end) {
  GPtrArray *traces = g_ptr_array_new();
  for (guint panel = 0; panel < plot->panels->len; panel++)
    for (guint series = first; series < end; series++)
      if (pip_plot_get_series(plot, series)->sample_of < 0)
        g_ptr_array_add(traces, pip_plot_get_trace(plot, panel, series));
  return traces;
}

/* 0 where it is more than the most. */
static guint64 find_common(const GPtrArray *traces, guint64 most) {
  guint64 common = 1;
  for (guint i = 0; i < traces->len; i++) {
    const PipTrace *trace = traces->pdata[i];
    for (gsize point = 0; point < trace->length; point++) {
      guint64 out_of = MAX(trace->out_of[point], 1);
      common *= out_of / pip_gcd(out_of, common);
      if (common > most)
        return 0;
    }
  }
  return common;
}

static gboolean occurs(const PipPlot *plot, guint64 out_of) {
  g_autoptr(GPtrArray) traces = list_traces(plot, 0, plot->series->len);
  for (guint i = 0; i < traces->len; i++) {
    const PipTrace *trace = traces->pdata[i];
    for (gsize point = 0; point < trace->length; point++)
      if (trace->out_of[point] == out_of)
        return TRUE;
  }
  return FALSE;
}

/* Two or three like dice: 5/12 and 13/18 are both of 36, where 1/4 and 1/6 are not of 12. */
static gboolean is_square_or_cube(guint64 ways) {
  guint64 of_two = llround(sqrt((double)ways));
  guint64 of_three = llround(cbrt((double)ways));
  return of_two * of_two == ways || of_three * of_three * of_three == ways;
}

static gboolean share(const PipPlot *plot, guint first, guint end, guint64 most) {
  g_autoptr(GPtrArray) traces = list_traces(plot, first, end);
  guint64 common = find_common(traces, most);
  if (common == 0 || !(is_square_or_cube(common) || occurs(plot, common)))
    return FALSE;
  for (guint i = 0; i < traces->len; i++) {
    PipTrace *trace = traces->pdata[i];
    for (gsize point = 0; point < trace->length; point++)
      trace->out_of[point] = trace->out_of[point] ? (guint32)common : 0;
  }
  return TRUE;
}

void pip_share_denominators(PipPlot *plot) {
  guint n_series = plot->series->len;
  if (plot->y_kind != PIP_Y_CHANCE || share(plot, 0, n_series, MOST_WAYS_OF_A_PLOT))
    return;
  for (guint first = 0, end = 0; first < n_series; first = end) {
    const char *group = pip_plot_get_series(plot, first)->group;
    while (end < n_series && g_strcmp0(pip_plot_get_series(plot, end)->group, group) == 0)
      end++;
    gboolean shared = group && share(plot, first, end, MOST_WAYS_OF_A_ROLL);
    for (guint series = first; !shared && series < end; series++)
      share(plot, series, series + 1, MOST_WAYS_OF_A_ROLL);
  }
}
