#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"
#include "results/knob-words.h"
#include "results/result-private.h"

static char *name_value_in_csv(PipKnob *knob, gint64 value) {
  return pip_knob_get_value_name(knob, value) ? pip_knob_format_value(knob, value)
                                              : pip_format_whole(value);
}

char *pip_name_axis_value(PipPlot *plot, const PipAxis *axis, guint index) {
  gint64 value = pip_axis_get_value(axis, index);
  char *name = pip_knob_format_value(axis->knob, value);
  g_autofree char *csv_name = name_value_in_csv(axis->knob, value);
  if (!g_str_equal(name, csv_name))
    pip_plot_set_csv_name(plot, name, csv_name);
  return name;
}

void pip_add_knob_panels(PipPlot *plot, const PipPlan *plan) {
  if (!plan->panels.knob)
    pip_plot_add_panel(plot, NULL);
  for (guint i = 0; plan->panels.knob && i < plan->panels.length; i++) {
    gint64 value = pip_axis_get_value(&plan->panels, i);
    g_autofree char *title = pip_knob_mention_value(plan->panels.knob, value);
    g_autofree char *csv_title = pip_knob_mention_value_in_csv(plan->panels.knob, value);
    g_autofree char *key = g_strdup_printf("%lld", (long long)value);
    int panel = pip_plot_add_panel(plot, title);
    pip_plot_set_panel_key(plot, panel, key);
    pip_plot_set_panel_csv_title(plot, panel, csv_title);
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

void pip_add_value_series(PipPlot *plot, const PipAxis *axis, guint index, int slot,
                          const char *key) {
  gint64 value = pip_axis_get_value(axis, index);
  g_autofree char *name = pip_knob_format_value(axis->knob, value);
  g_autofree char *csv_name = name_value_in_csv(axis->knob, value);
  pip_plot_set_series_csv_name(plot, pip_add_keyed_series(plot, name, slot, "%s", key), csv_name);
  if (!plot->legend_title)
    plot->legend_title = pip_knob_make_heading(axis->knob);
}

/* A name that the headings had no use for would come back as a legend of one entry. */
static const char *name_series(const PipPlot *plot, const PipPlotInput *input,
                               const PipLine *line) {
  gboolean needs_name = input->lines->drawn->len > 1 || line->has_sample ||
                        strstr(plot->title, line->name) ||
                        (plot->subtitle && strstr(plot->subtitle, line->name));
  return needs_name ? line->name : plot->y_title;
}

void pip_add_line_series(PipPlot *plot, const PipPlotInput *input) {
  for (guint i = 0; i < input->lines->drawn->len; i++) {
    const PipLine *line = input->lines->drawn->pdata[i];
    int index = pip_plan_get_track(input->plan, line->track)->series_index;
    /* The subtitle names the one roll, so the legend needs only the values. */
    if (input->lines->n_groups == 1 && index >= 0) {
      pip_add_value_series(plot, &input->plan->series, index, line->slot, line->key);
      continue;
    }
    int series =
        pip_add_keyed_series(plot, name_series(plot, input, line), line->slot, "%s", line->key);
    pip_plot_set_series_csv_name(plot, series, line->csv_name);
  }
}

int pip_add_sample_series(PipPlot *plot, int series) {
  /* Translators: %s is the name of a series; this is its sample of real rolls. */
  g_autofree char *name =
      g_strdup_printf(_("%s, playtest"), pip_plot_get_series(plot, series)->name);
  g_autofree char *bare =
      g_strdup_printf(_("%s, playtest"), pip_plot_get_series_csv_name(plot, series));
  int sample = pip_plot_add_sample(plot, name, series);
  pip_plot_set_series_csv_name(plot, sample, bare);
  return sample;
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
  PipPoint drawn = pip_value_to_point(&value, input->plan->compare, &baseline, x);
  pip_trace_add(pip_plot_get_trace(result->plot, panel, series), drawn);
  result->any_imprecise |= input->plan->compare == PIP_COMPARE_DIFFERENCE && value.defined &&
                           baseline.defined && isnan(drawn.value);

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
