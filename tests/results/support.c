#include "support.h"

PipStudy *study_new(PipMeasure measure) {
  PipStudy *study = pip_study_new();
  g_object_set(pip_study_append(study, pip_chart_new()), "measure", measure, NULL);
  return study;
}

PipChart *first_chart(PipStudy *study) {
  return pip_study_get_chart(study, 0);
}

PipRoll *add_formula(PipStudy *study, const char *formula) {
  g_autoptr(PipSettings) settings = pip_settings_new_formula(formula);
  PipRoll *roll = pip_study_append(study, pip_roll_new(settings));
  g_object_set(roll, "name", formula, NULL);
  return roll;
}

PipRoll *add_script(PipStudy *study, const char *script) {
  return pip_study_append(study, pip_roll_new_program(&pip_mechanic_script, script));
}

PipKnob *add_knob(PipStudy *study, const char *name, const char *values, PipSpread spread) {
  g_autoptr(GError) error = NULL;
  PipKnob *knob = pip_study_add_knob(study, name, values, &error);
  g_assert_no_error(error);
  g_object_set(knob, "label", name, NULL);
  pip_knob_set_value(knob, pip_knob_get_nth_value(knob, 0));
  if (spread != PIP_SPREAD_NONE)
    pip_chart_set_spread(first_chart(study), spread, knob);
  return knob;
}

PipChartResult *evaluate(PipChart *chart) {
  g_autoptr(GError) error = NULL;
  PipChartResult *result = pip_chart_evaluate(chart, &(PipEffort){0}, NULL, &error);
  g_assert_no_error(error);
  return result;
}

const PipPlot *plot_of(const PipChartResult *result) {
  return pip_chart_result_get_plot(result);
}

int find_series(const PipChartResult *result, const char *name) {
  int series = pip_plot_find_series(plot_of(result), name);
  if (series < 0)
    g_error("There is no series “%s”", name);
  return series;
}

PipPoint point_at(const PipChartResult *result, int panel, const char *series, gint64 x) {
  PipPoint point = {0};
  if (!pip_trace_find(pip_plot_get_trace(plot_of(result), panel, find_series(result, series)), x,
                      &point))
    g_error("“%s” has no value at %lld", series, (long long)x);
  return point;
}

double value_at(const PipChartResult *result, int panel, const char *series, gint64 x) {
  return point_at(result, panel, series, x).value;
}

gboolean has_value_at(const PipChartResult *result, const char *series, gint64 x) {
  PipPoint point = {0};
  return pip_trace_find(pip_plot_get_trace(plot_of(result), 0, find_series(result, series)), x,
                        &point);
}

gboolean has_note(const PipChartResult *result, const char *part) {
  const GPtrArray *notes = plot_of(result)->notes;
  for (guint i = 0; i < notes->len; i++)
    if (strstr(notes->pdata[i], part))
      return TRUE;
  return FALSE;
}

void store_result(GObject *source, GAsyncResult *result, gpointer location) {
  *(GAsyncResult **)location = g_object_ref(result);
}

void wait_for(GAsyncResult **location) {
  while (!*location)
    g_main_context_iteration(NULL, TRUE);
}
