#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"
#include "chart/text/format.h"
#include "chart/text/numerals.h"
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
  g_free(self->percent);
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

/* The chosen form leads, and the percentage takes its place among the details. */
static void follow_look(PipSeriesReading *reading, const PipNumerals *numerals,
                        const PipPoint *point) {
  PipChanceForm form = pip_numerals_get_form(numerals, point);
  if (form != PIP_CHANCES_PERCENT) {
    reading->percent = g_steal_pointer(&reading->value);
    reading->value = pip_numerals_format(numerals, point);
    char **same = form == PIP_CHANCES_ONE_IN ? &reading->one_in : &reading->fraction;
    if (form == PIP_CHANCES_ONE_IN || g_strcmp0(*same, reading->value) == 0)
      g_clear_pointer(same, g_free);
  } else if (numerals->decimals_chosen || numerals->bare) {
    g_free(reading->value);
    reading->value = pip_numerals_format(numerals, point);
  }
}

static PipSeriesReading *read_series(const PipChartResult *self, const PipLook *look, int panel,
                                     int series, gint64 x) {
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

  PipPoint point = {.value = NAN};
  gboolean plotted = pip_trace_find(pip_plot_get_trace(self->plot, panel, series), x, &point);
  if (self->compare != PIP_COMPARE_NONE) {
    reading->own = reading->value;
    reading->value = pip_format_value(self->plot->y_kind, point.value, 0, COMPARISON_DECIMALS);
  } else if (!plotted) {
    point = pip_value_to_point(&value, PIP_COMPARE_NONE, NULL, x);
  }
  PipNumerals numerals = pip_numerals_new(self->plot, look, PERCENT_DECIMALS);
  follow_look(reading, &numerals, &point);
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

/* Adds what all series share at one X to the parts, and joins them. */
static char *finish_heading(const PipChartResult *self, const PipLook *look, GPtrArray *parts,
                            int panel, gint64 x) {
  PipNumerals numerals = pip_numerals_new(self->plot, look, PERCENT_DECIMALS);
  const char *further[] = {pip_plot_get_panel(self->plot, panel)->title, self->question,
                           pip_numerals_state_unit(&numerals)};
  g_ptr_array_add(parts, name_x(self, x));
  for (gsize i = 0; i < G_N_ELEMENTS(further); i++)
    if (further[i])
      g_ptr_array_add(parts, g_strdup(further[i]));
  return pip_parts_join(parts);
}

char *pip_chart_result_read_cell(const PipChartResult *self, const PipLook *look, int panel,
                                 int series, gint64 x) {
  const PipSeries *row = pip_plot_get_series(self->plot, series);
  const char *name = row->member ? row->member : row->name;
  const char *title = self->plot->legend_title;
  g_autoptr(GPtrArray) parts = pip_parts_new();
  if (row->group)
    g_ptr_array_add(parts, g_strdup(row->group));
  g_ptr_array_add(parts, title ? pip_state_value(title, name) : g_strdup(name));
  g_autofree char *heading = finish_heading(self, look, parts, panel, x);

  PipSeriesReading *reading = read_series(self, look, panel, series, x);
  g_autofree char *text = reading ? pip_series_reading_to_text(reading) : g_strdup(_("No value"));
  g_clear_pointer(&reading, reading_free);
  return g_strconcat(heading, " — ", text, NULL);
}

PipReadout *pip_chart_result_read(const PipChartResult *self, const PipLook *look, int panel,
                                  gint64 x) {
  PipReadout *readout = g_new(PipReadout, 1);
  g_autoptr(GPtrArray) parts = pip_parts_new();
  readout->heading = finish_heading(self, look, parts, panel, x);
  readout->readings = g_ptr_array_new_with_free_func(reading_free);
  for (guint series = 0; series < self->plot->series->len; series++) {
    PipSeriesReading *reading = read_series(self, look, panel, series, x);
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

char *pip_series_reading_join_details(const PipSeriesReading *self) {
  const char *texts[] = {self->percent, self->own,  self->fraction,
                         self->one_in,  self->odds, self->interval};
  g_autoptr(GPtrArray) parts = pip_parts_new();
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    if (texts[i])
      g_ptr_array_add(parts, g_strdup(texts[i]));
  return pip_parts_join(parts);
}

char *pip_series_reading_to_text(const PipSeriesReading *self) {
  g_autofree char *details = pip_series_reading_join_details(self);
  return g_strjoin(" · ", self->value, details, NULL);
}
