#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"
#include "chart/text/format.h"
#include "results/knob-words.h"
#include "results/result-private.h"

#define PERCENT_DECIMALS 3
#define NUMBER_DECIMALS 6
#define COMPARISON_DECIMALS 3

static void reading_free(gpointer data) {
  PipSeriesReading *self = data;
  g_free(self->name);
  g_free(self->value);
  g_free(self->interval);
  g_free(self->own);
  g_free(self->fraction);
  g_free(self->one_in);
  g_free(self->odds);
  g_free(self);
}

static PipValue find_value(const PipChartResult *self, int panel, int series, gint64 x) {
  const PipTraceDetails *details = pip_get_details(self, panel, series);
  if (details->cumulative) {
    PipTableRow row = pip_cumulative_row(details->cumulative, x + self->first_outcome);
    return pip_value_of_chance(*pip_row_get_measure(&row, self->measure));
  }
  const PipTrace *trace = pip_plot_get_trace(self->plot, panel, series);
  gsize index = pip_trace_search(trace, x);
  if (index == trace->length || trace->x[index] != x)
    return (PipValue){0};
  return g_array_index(details->values, PipValue, index);
}

static void read_chance(PipSeriesReading *reading, const PipChance *chance) {
  reading->value = pip_chance_format_percent(chance, PERCENT_DECIMALS);
  if (!chance->possible || chance->certain)
    return;
  reading->fraction = pip_chance_format_fraction(chance);
  reading->one_in = pip_chance_format_one_in(chance);
  reading->odds = pip_chance_format_odds(chance);
}

static void read_number(PipSeriesReading *reading, const PipValue *value) {
  reading->value = pip_format_decimal(value->number, NUMBER_DECIMALS);
  reading->fraction = pip_value_format_fraction(value);
  if (value->has_interval)
    /* Translators: a range of results. */
    reading->interval =
        g_strdup_printf(_("%lld to %lld"), (long long)value->low, (long long)value->high);
}

static PipSeriesReading *read_series(const PipChartResult *self, int panel, int series, gint64 x) {
  PipValue value = find_value(self, panel, series, x);
  if (!value.defined)
    return NULL;

  PipSeriesReading *reading = g_new0(PipSeriesReading, 1);
  reading->series = series;
  reading->name = g_strdup(pip_plot_get_series(self->plot, series)->name);
  value.has_interval &= self->compare == PIP_COMPARE_NONE;
  if (value.is_chance)
    read_chance(reading, &value.chance);
  else
    read_number(reading, &value);

  if (self->compare != PIP_COMPARE_NONE) {
    PipPoint point = {0};
    if (!pip_trace_find(pip_plot_get_trace(self->plot, panel, series), x, &point))
      point.value = NAN;
    reading->own = reading->value;
    reading->value = pip_format_value(self->plot->y_kind, point.value, 0, COMPARISON_DECIMALS);
  }
  return reading;
}

static char *name_x(const PipChartResult *self, gint64 x) {
  g_autofree char *text = pip_plot_format_x(self->plot, x);
  gboolean named = self->plot->categories->len > 0;
  const PipMeasureInfo *measure = self->measure;
  if (measure->point && (!named || measure->counts_lower || measure->counts_higher)) {
    GString *heading = g_string_new(_(measure->point));
    g_string_replace(heading, "%s", text, 1);
    return g_string_free(heading, FALSE);
  }
  return self->x_label ? pip_state_value(self->x_label, text) : g_steal_pointer(&text);
}

PipReadout *pip_chart_result_read(const PipChartResult *self, int panel, gint64 x) {
  PipReadout *readout = g_new(PipReadout, 1);
  g_autoptr(GPtrArray) parts = pip_parts_new();
  const char *panel_title = pip_plot_get_panel(self->plot, panel)->title;
  g_ptr_array_add(parts, name_x(self, x));
  if (panel_title)
    g_ptr_array_add(parts, g_strdup(panel_title));
  if (self->question)
    g_ptr_array_add(parts, g_strdup(self->question));
  readout->heading = pip_parts_join(parts);

  readout->readings = g_ptr_array_new_with_free_func(reading_free);
  for (guint series = 0; series < self->plot->series->len; series++) {
    PipSeriesReading *reading = read_series(self, panel, series, x);
    if (reading)
      g_ptr_array_add(readout->readings, reading);
  }
  return readout;
}

void pip_readout_free(PipReadout *self) {
  g_free(self->heading);
  g_ptr_array_unref(self->readings);
  g_free(self);
}

char *pip_series_reading_to_text(const PipSeriesReading *self) {
  const char *texts[] = {self->value,  self->own,  self->fraction,
                         self->one_in, self->odds, self->interval};
  g_autoptr(GPtrArray) parts = pip_parts_new();
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    if (texts[i])
      g_ptr_array_add(parts, g_strdup(texts[i]));
  return pip_parts_join(parts);
}
