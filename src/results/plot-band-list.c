/* More bands than a stack could tell apart: a row for each, and a column for each line at each
 * value of the knob along X. */

#include <glib/gi18n.h>

#include "results/band-words.h"
#include "results/knob-words.h"

typedef struct {
  const PipLine *line;
  guint x;
} ListColumn;

static ListColumn find_column(const PipPlotInput *input, guint index) {
  guint length = input->plan->x.length;
  return (ListColumn){input->lines->drawn->pdata[index / length], index % length};
}

static void add_column(PipPlot *plot, const PipPlotInput *input, guint index) {
  const PipAxis *axis = &input->plan->x;
  ListColumn column = find_column(input, index);
  g_autoptr(GPtrArray) parts = pip_parts_new();
  if (!axis->knob || input->lines->drawn->len > 1)
    g_ptr_array_add(parts, g_strdup(column.line->name));
  if (axis->knob)
    g_ptr_array_add(parts, pip_knob_mention_value(axis->knob, pip_axis_get_value(axis, column.x)));
  g_autofree char *name = pip_parts_join(parts);
  if (axis->knob)
    pip_add_keyed_series(plot, name, (int)index, "%s@%lld", column.line->key,
                         (long long)pip_axis_get_value(axis, column.x));
  else
    pip_add_keyed_series(plot, name, column.line->slot, "%s", column.line->key);
}

static void fill_trace(PipChartResult *result, const PipPlotInput *input, guint panel, int series) {
  int sampled = pip_plot_get_series(result->plot, series)->sample_of;
  ListColumn column = find_column(input, sampled >= 0 ? sampled : series);
  for (guint band = 0; band < input->plan->bands->len; band++)
    pip_add_line_point(result, input,
                       &(PipLinePoint){column.line, panel, column.x, band, sampled >= 0}, panel,
                       series, band);
}

void pip_plot_band_list(PipChartResult *result, const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  PipPlot *plot = result->plot;
  gsize wanted = (gsize)input->lines->drawn->len * plan->x.length;
  guint n_columns = MIN(wanted, PIP_MAX_SERIES);

  g_free(plot->x_title);
  plot->x_title = g_strdup(plan->subject.words.name);
  for (guint i = 0; i < plan->bands->len; i++) {
    g_autofree char *name = pip_name_band(plot, input, i);
    pip_plot_add_category(plot, name);
  }
  pip_add_knob_panels(plot, plan);
  for (guint i = 0; i < n_columns; i++)
    add_column(plot, input, i);
  for (guint i = 0; i < n_columns; i++)
    if (find_column(input, i).line->has_sample)
      pip_add_sample_series(plot, (int)i);
  pip_make_details(result);

  for (guint panel = 0; panel < plot->panels->len; panel++)
    for (guint series = 0; series < plot->series->len; series++)
      fill_trace(result, input, panel, (int)series);
}
