#include <glib/gi18n.h>

#include "base/number-text.h"
#include "results/knob-words.h"
#include "results/result-private.h"

char *pip_name_axis_value(PipPlot *plot, const PipAxis *axis, guint index) {
  gint64 value = pip_axis_get_value(axis, index);
  char *name = pip_knob_format_value(axis->knob, value);
  if (pip_knob_get_spelling(axis->knob) != PIP_SPELLING_PLAIN &&
      !pip_knob_get_value_name(axis->knob, value)) {
    g_autofree char *number = pip_format_whole(value);
    pip_plot_set_csv_name(plot, name, number);
  }
  return name;
}

void pip_add_knob_panels(PipPlot *plot, const PipPlan *plan) {
  for (guint i = 0; i < plan->panels.length; i++) {
    g_autofree char *title =
        plan->panels.knob
            ? pip_knob_mention_value(plan->panels.knob, pip_axis_get_value(&plan->panels, i))
            : NULL;
    g_autofree char *key =
        plan->panels.knob ? g_strdup_printf("%lld", (long long)pip_axis_get_value(&plan->panels, i))
                          : NULL;
    pip_plot_set_panel_key(plot, pip_plot_add_panel(plot, title), key);
  }
}

int pip_add_keyed_series(PipPlot *plot, const char *name, int slot, const char *key, ...) {
  va_list arguments;
  va_start(arguments, key);
  g_autofree char *text = g_strdup_vprintf(key, arguments);
  va_end(arguments);
  int series = pip_plot_add_series(plot, name, slot);
  pip_plot_set_series_key(plot, series, text);
  return series;
}

void pip_add_line_series(PipPlot *plot, const PipPlotInput *input) {
  const PipAxis *axis = &input->plan->series;
  for (guint i = 0; i < input->lines->drawn->len; i++) {
    const PipLine *line = input->lines->drawn->pdata[i];
    int index = pip_plan_get_track(input->plan, line->track)->series_index;
    if (input->lines->n_groups > 1 || index < 0) {
      pip_add_keyed_series(plot, line->name, line->slot, "%s", line->key);
      continue;
    }
    /* The subtitle names the one roll, so the legend needs only the values. */
    g_autofree char *name = pip_name_axis_value(plot, axis, index);
    pip_add_keyed_series(plot, name, line->slot, "%s", line->key);
    if (!plot->legend_title)
      plot->legend_title = g_strdup(pip_knob_get_title(axis->knob));
  }
}

int pip_add_sample_series(PipPlot *plot, int series) {
  const char *sampled = pip_plot_get_series(plot, series)->name;
  /* Translators: %s is the name of a series; this is its sample of real rolls. */
  g_autofree char *name = g_strdup_printf(_("%s, playtest"), sampled);
  g_autofree char *bare = g_strdup_printf(_("%s, playtest"), pip_plot_get_csv_name(plot, sampled));
  pip_plot_set_csv_name(plot, name, bare);
  return pip_plot_add_sample(plot, name, series);
}

void pip_make_details(PipChartResult *result) {
  result->details =
      g_new0(PipTraceDetails, (gsize)result->plot->panels->len * result->plot->series->len);
}

PipTraceDetails *pip_get_details(const PipChartResult *result, int panel, int series) {
  return &result->details[(gsize)panel * result->plot->series->len + series];
}

void pip_add_line_point(PipChartResult *result, const PipPlotInput *input,
                        const PipLinePoint *point, int panel, int series, gint64 x) {
  const PipLine *line = point->line;
  PipCellIndex cell = {line->track, point->panel, point->x};
  PipValue value =
      pip_sweep_get_value(input->sweep, cell, line->output, point->band, point->of_sample);
  PipValue baseline = {0};
  if (line->baseline_track >= 0) {
    cell.track = line->baseline_track;
    baseline = pip_sweep_get_value(input->sweep, cell, line->baseline_output, point->band, FALSE);
  }
  /* The exact interval already shows the spread; a second one would only hide it. */
  value.has_interval &= !point->of_sample;
  pip_trace_add(pip_plot_get_trace(result->plot, panel, series),
                pip_value_to_point(&value, input->plan->compare, &baseline, x));

  PipTraceDetails *details = pip_get_details(result, panel, series);
  if (!details->values)
    details->values = g_array_new(FALSE, FALSE, sizeof(PipValue));
  g_array_append_val(details->values, value);
}

const PipChance *pip_row_get_measure(const PipTableRow *row, const PipMeasureInfo *measure) {
  return measure->counts_higher  ? &row->at_least
         : measure->counts_lower ? &row->at_most
                                 : &row->exactly;
}
