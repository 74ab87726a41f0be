#include "study/tables/table-chart.h"

#include <math.h>

#include "study/bands.h"
#include "study/chart-query.h"
#include "study/edit.h"
#include "study/house-style.h"
#include "study/private.h"
#include "study/roster.h"
#include "study/tables/private.h"

#define SECONDS_FOR_DICE 0.25

static PipDist *evaluate(PipChart *self, const PipSettings *settings, PipResultQuery query,
                         PipBudget *budget, GError **error) {
  g_autoptr(PipBindings) knobs = pip_chart_make_bindings(self);
  g_autoptr(PipOutputs) outputs = pip_outputs_evaluate(settings, knobs, NULL, budget, NULL, error);
  g_autoptr(PipInquiry) inquiry = outputs ? pip_inquiry_new(&query, error) : NULL;
  g_autoptr(PipOutputs) answers =
      inquiry ? pip_inquiry_answer(inquiry, outputs, knobs, budget, error) : NULL;
  const PipNamedDist *answer = answers ? pip_outputs_get(answers, 0) : NULL;

  if (answer && !answer->obstacle)
    return pip_dist_ref(answer->dist);
  if (answers)
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, "%s",
                  answer ? answer->obstacle : _("This output has no results."));
  return NULL;
}

PipDist *pip_chart_evaluate_dice(PipChart *self, const char *dice, GError **error) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, SECONDS_FOR_DICE);
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(self);
  g_autoptr(PipSettings) typed = dice ? pip_settings_new_formula(dice) : NULL;
  PipResultQuery query = pip_chart_get_query(self);

  query.otherwise = PIP_DEFAULT_FIRST;
  query.two_way = query.wants_chance = FALSE;
  query.success = NULL;
  if (typed)
    return evaluate(self, typed, (PipResultQuery){0}, budget, error);
  if (rolls->len > 0)
    return evaluate(self, pip_roll_get_settings(rolls->pdata[0]), query, budget, error);
  pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("Type the dice, such as 2d6."));
  return NULL;
}

char *pip_chart_write_random_table(PipChart *self) {
  const PipChartSpec *spec = pip_chart_get_spec(self);
  if (!spec->band_names[0])
    return NULL;

  g_autoptr(GArray) bands = pip_chart_list_bands(self);
  g_autoptr(PipDist) dist = pip_chart_evaluate_dice(self, NULL, NULL);
  g_autoptr(PipRandomTable) table = pip_random_table_new();
  for (guint i = 0; i < bands->len; i++) {
    const PipBand *band = &g_array_index(bands, PipBand, i);
    if (band->first > band->last || (band->start && pip_number_get_knobs(band->start)[0]))
      return NULL;
    PipInterval range = {band->first, band->last};
    if (dist && pip_chart_has_fixed_rolls(self) &&
        !pip_interval_is_empty(pip_dist_find_hull(dist, range)))
      range = pip_dist_find_hull(dist, range);
    g_array_append_vals(table->entries,
                        &(PipTableEntry){g_strdup(band->name), range.low, range.high}, 1);
  }
  return pip_random_table_write(table, NULL);
}

static gboolean are_alike(const PipDist *a, const PipDist *b) {
  gboolean alike = a->length == b->length && a->cut == b->cut;

  for (gsize i = 0; alike && i < a->length; i++)
    alike = a->values[i] == b->values[i] &&
            fabs(a->weights[i] / a->total - b->weights[i] / b->total) < 1e-15;
  return alike;
}

/* One that is this formula, or that has its odds whatever the knobs. */
static PipRoll *find_roll(PipChart *self, const PipSettings *typed) {
  PipStudy *study = pip_part_get_study(self);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, SECONDS_FOR_DICE);
  g_autoptr(PipDist) wanted = pip_settings_get_knobs(typed)[0]
                                  ? NULL
                                  : evaluate(self, typed, (PipResultQuery){0}, budget, NULL);

  for (guint i = 0; i < pip_study_get_n_rolls(study); i++) {
    PipRoll *roll = pip_study_get_roll(study, i);
    const PipSettings *own = pip_roll_get_settings(roll);
    gboolean is_plain = !pip_settings_get_knobs(own)[0] && !pip_settings_get_program(own);
    g_autoptr(PipDist) dist =
        wanted && is_plain ? evaluate(self, own, (PipResultQuery){0}, budget, NULL) : NULL;
    if (!pip_roll_get_hidden(roll) &&
        (pip_settings_equal(own, typed) || (dist && are_alike(dist, wanted))))
      return roll;
  }
  return NULL;
}

static void show_only(PipChart *self, PipRoll *roll) {
  PipStudy *study = pip_part_get_study(self);

  for (guint i = 0; i < pip_study_get_n_rolls(study); i++)
    pip_chart_set_includes_roll(self, pip_study_get_roll(study, i),
                                pip_study_get_roll(study, i) == roll);
  g_object_set(self, "results", NULL, "given", "", "compare", PIP_COMPARE_NONE, NULL);
  for (PipSpread spread = 0; spread < PIP_SPREAD_NONE; spread++) {
    PipKnob *knob = pip_chart_get_spread(self, spread);
    if (knob && !pip_roll_follows(roll, knob))
      pip_chart_set_spread(self, spread, NULL);
  }
}

static void take_bands(PipChart *self, const PipRandomTable *table) {
  g_autoptr(GArray) bands = pip_bands_new();

  for (guint i = 0; i < table->entries->len; i++) {
    const PipTableEntry *entry = pip_random_table_get(table, i);
    g_autofree char *start = g_strdup_printf("%lld", (long long)entry->first);
    PipBand band = {g_strdup(entry->name), .start = i > 0 ? pip_number_new(start) : NULL};
    g_array_append_val(bands, band);
  }
  pip_chart_set_bands(self, bands);
  if (table->title && !*pip_chart_get_spec(self)->name)
    g_object_set(self, "name", table->title, NULL);
}

PipChart *pip_chart_show_random_table(PipChart *self, const PipRandomTable *table,
                                      const char *dice) {
  PipStudy *study = pip_part_get_study(self);
  g_autoptr(PipSettings) typed = dice ? pip_settings_new_formula(dice) : NULL;
  PipRoll *roll = typed ? find_roll(self, typed) : NULL;
  if (typed && !roll && pip_study_get_n_rolls(study) >= PIP_MAX_STUDY_PARTS)
    return NULL;

  pip_study_begin_edit(study);
  gboolean shows_bands = pip_chart_get_spec(self)->measure == PIP_MEASURE_BANDS;
  PipChart *chart = shows_bands ? self : pip_study_duplicate_chart(study, self);
  if (chart && !shows_bands) {
    g_autoptr(PipLook) look = pip_look_new();
    g_object_set(chart, "name", "", "measure", PIP_MEASURE_BANDS, "style", PIP_CHART_BARS, NULL);
    pip_chart_set_look(chart, look);
    pip_chart_follow_house_style(chart, NULL);
  }
  if (chart && typed)
    show_only(chart, roll ? roll : pip_study_add_roll_to(study, chart, typed));
  if (chart)
    take_bands(chart, table);
  pip_study_end_edit(study);
  return chart;
}
