#include "study/convert.h"

#include "mechanics/convert.h"
#include "study/bands.h"
#include "study/chart-query.h"
#include "study/private.h"
#include "study/roster.h"

static gboolean is_in_a_condition(PipStudy *self, const char *name) {
  for (guint i = 0; i < pip_study_get_n_charts(self); i++) {
    PipChart *chart = pip_study_get_chart(self, i);
    const PipChartSpec *spec = pip_chart_get_spec(chart);
    if (pip_chart_condition_uses_knob(chart, spec->given, name) ||
        pip_chart_condition_uses_knob(chart, spec->success, name))
      return TRUE;
  }
  return FALSE;
}

/* In a condition, a result would hide the knob of its name. */
static GStrv list_knobs_in_conditions(PipStudy *self) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  for (guint k = 0; k < pip_study_get_n_knobs(self); k++) {
    PipKnob *knob = pip_study_get_knob(self, k);
    for (guint i = 0; pip_knob_get_given_name(knob, i); i++)
      if (is_in_a_condition(self, pip_knob_get_given_name(knob, i)))
        g_strv_builder_add(names, pip_knob_get_given_name(knob, i));
  }
  return g_strv_builder_end(names);
}

/* A result without a name was shown whichever results the chart had picked. */
static void keep_showing(PipChart *chart, const PipSettings *steps) {
  PipResultQuery query = pip_chart_get_query(chart);
  g_autoptr(GArray) columns = pip_settings_list_columns(steps);
  g_autoptr(GArray) picked = pip_result_query_pick(&query, columns, TRUE);
  if (picked->len > 0 || query.two_way)
    return;

  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)query.results);
  g_strv_builder_add(builder, pip_settings_get_results(steps)[0]);
  g_auto(GStrv) keys = g_strv_builder_end(builder);
  g_object_set(chart, "results", keys, NULL);
}

static void prepare_charts(PipStudy *self, PipRoll *roll, const PipSettings *steps) {
  PipReadyBand ready[PIP_MAX_READY_BANDS];
  gboolean loses_bands = pip_settings_get_ready_bands(pip_roll_get_settings(roll), ready) >
                         pip_settings_get_ready_bands(steps, ready);

  for (guint i = 0; i < pip_study_get_n_charts(self); i++) {
    PipChart *chart = pip_study_get_chart(self, i);
    g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(chart);
    if (loses_bands && g_ptr_array_find(rolls, roll, NULL) &&
        pip_chart_get_measure(chart)->uses & PIP_CHART_USES_BANDS)
      pip_chart_adopt_bands(chart);
    if (pip_chart_includes_roll(chart, roll) || g_ptr_array_find(rolls, roll, NULL))
      keep_showing(chart, steps);
  }
}

gboolean pip_study_convert_to_steps(PipStudy *self, PipRoll *roll, GError **error) {
  g_autoptr(PipBindings) knobs = pip_study_make_bindings(self);
  g_auto(GStrv) watched = list_knobs_in_conditions(self);
  g_autoptr(PipSettings) steps = pip_settings_convert_to_steps(pip_roll_get_settings(roll), knobs,
                                                               (const char *const *)watched, error);
  if (!steps)
    return FALSE;

  g_autofree char *name = g_strdup(pip_roll_get_display_name(roll));
  pip_study_begin_edit(self);
  prepare_charts(self, roll, steps);
  g_object_set(roll, "name", name, NULL);
  pip_roll_set_settings(roll, steps);
  pip_study_end_edit(self);
  return TRUE;
}
