#include "engine/statistics.h"
#include "study/chart-query.h"
#include "study/edit.h"
#include "study/private.h"
#include "study/roster.h"
#include "study/tables/table-chart.h"

static gboolean is_full(PipStudy *self) {
  return pip_study_get_n_charts(self) >= PIP_MAX_STUDY_PARTS;
}

static gboolean is_shown(PipStudy *self, PipMeasure measure) {
  for (guint i = 0; i < pip_study_get_n_charts(self); i++)
    if (pip_chart_get_spec(pip_study_get_chart(self, i))->measure == measure)
      return TRUE;
  return FALSE;
}

static PipMeasure choose_new_measure(PipStudy *self, gboolean has_x_knob) {
  static const PipMeasure over_knob[] = {PIP_MEASURE_AVERAGE, PIP_MEASURE_CHANCE,
                                         PIP_MEASURE_EXACTLY, PIP_MEASURE_AT_LEAST};
  static const PipMeasure otherwise[] = {PIP_MEASURE_EXACTLY, PIP_MEASURE_AT_LEAST,
                                         PIP_MEASURE_AVERAGE, PIP_MEASURE_AT_MOST};
  const PipMeasure *wishes = has_x_knob ? over_knob : otherwise;

  for (gsize i = 0; i < G_N_ELEMENTS(over_knob); i++)
    if (!is_shown(self, wishes[i]))
      return wishes[i];
  return wishes[0];
}

static gboolean rolls_use(PipChart *self, PipKnob *knob) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(self);

  for (guint i = 0; i < rolls->len; i++)
    if (pip_roll_follows(rolls->pdata[i], knob))
      return TRUE;
  return FALSE;
}

/* The name of the knob that is spread that way, if that changes the rolls; otherwise empty. */
static const char *name_telling_spread(PipChart *self, PipSpread spread) {
  PipKnob *knob = pip_chart_get_spread(self, spread);
  return knob && rolls_use(self, knob) ? pip_knob_get_name(knob) : "";
}

PipChart *pip_study_add_chart(PipStudy *self, PipChart *chart) {
  if (is_full(self))
    return NULL;

  PipChart *added = pip_chart_new();
  gboolean has_x_knob = chart && *name_telling_spread(chart, PIP_SPREAD_X);
  PipMeasure measure = choose_new_measure(self, has_x_knob);
  g_auto(PipSubject) subject = chart ? pip_chart_find_subject(chart) : (PipSubject){0};
  PipKnob *x_knob = has_x_knob ? pip_chart_get_spread(chart, PIP_SPREAD_X) : NULL;
  gboolean has_x = pip_measures[measure].uses & PIP_CHART_USES_X_KNOB;
  g_object_set(added, "measure", measure, "style",
               has_x ? pip_choose_style_for_x(x_knob) : PIP_CHART_LINES, NULL);
  /* Outcomes have no average and no “at least”, so the new chart turns to the first result. */
  if (chart) {
    const PipChartSpec *spec = pip_chart_get_spec(chart);
    g_object_set(added, "x-knob", name_telling_spread(chart, PIP_SPREAD_X), "series-knob",
                 name_telling_spread(chart, PIP_SPREAD_SERIES), "panel-knob",
                 name_telling_spread(chart, PIP_SPREAD_PANELS), "results",
                 subject.labels ? NULL : spec->results, "page", spec->page, NULL);
    g_auto(GStrv) later = NULL;
    g_object_get(chart, "later-rolls", &later, NULL);
    g_object_set(added, "omitted-rolls", spec->omitted_rolls, "later-rolls", later, NULL);
  }
  pip_study_begin_edit(self);
  pip_chart_suggest_threshold(pip_study_append(self, added));
  pip_study_end_edit(self);
  return added;
}

PipChart *pip_study_add_blank_chart(PipStudy *self) {
  if (is_full(self))
    return NULL;

  PipChart *added = pip_chart_new();
  g_object_set(added, "style", PIP_CHART_BARS, NULL);
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++)
    pip_chart_keep_out_roll(added, pip_study_get_roll(self, i));
  return pip_study_append(self, added);
}

PipChart *pip_study_duplicate_chart(PipStudy *self, PipChart *chart) {
  if (is_full(self))
    return NULL;

  PipChart *copy = pip_part_copy(chart);
  const char *name = pip_chart_get_spec(chart)->name;
  /* Translators: The name of a duplicated chart. */
  g_autofree char *new_name = *name ? g_strdup_printf(_("%s (copy)"), name) : NULL;
  g_object_set(copy, "name", new_name, NULL);
  pip_part_set_id(copy, 0);
  pip_study_insert(self, copy, pip_study_get_index(self, chart) + 1);
  return copy;
}

void pip_study_remove_chart(PipStudy *self, PipChart *chart) {
  g_return_if_fail(pip_part_get_study(chart) == self);

  if (pip_study_get_n_charts(self) > 1)
    pip_study_remove(self, chart);
}

static PipKnob *find_free_knob(PipChart *self) {
  PipStudy *study = pip_part_get_study(self);

  for (guint i = 0; study && i < pip_study_get_n_knobs(study); i++) {
    PipKnob *knob = pip_study_get_knob(study, i);
    if (!pip_chart_overrides_knob(self, knob) && pip_knob_get_n_values(knob) > 1 &&
        rolls_use(self, knob))
      return knob;
  }
  return NULL;
}

static gboolean has_bands(PipChart *self) {
  PipReadyBand ready[PIP_MAX_READY_BANDS];
  g_auto(PipSubject) subject = pip_chart_find_subject(self);

  return subject.labels || pip_chart_get_spec(self)->band_starts[0] ||
         pip_chart_get_ready_bands(self, ready) > 0;
}

/* Cuts the first roll roughly into thirds. */
static void choose_first_bands(PipChart *self) {
  g_autoptr(PipDist) dist = pip_chart_evaluate_dice(self, NULL, NULL);
  if (!dist || pip_dist_min(dist) < G_MININT32 || pip_dist_max(dist) > G_MAXINT32)
    return;

  gint64 starts[] = {pip_dist_quantile(dist, 1.0 / 3), pip_dist_quantile(dist, 2.0 / 3) + 1};
  starts[0] = MAX(starts[0], pip_dist_min(dist) + 1);
  starts[1] = MAX(starts[1], starts[0] + 1);
  pip_chart_set_band_starts(self, starts, starts[1] <= pip_dist_max(dist) ? 2 : 1);
}

/* A zoom or an axis title belongs to what the axis showed before. */
static void reset_axes(PipChart *self, gboolean x_changed) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(self));

  look->has_y_min = look->has_y_max = FALSE;
  g_clear_pointer(&look->y_title, g_free);
  if (x_changed) {
    look->has_x_min = look->has_x_max = FALSE;
    g_clear_pointer(&look->x_title, g_free);
  }
  pip_chart_set_look(self, look);
}

void pip_chart_suit_results(PipChart *self) {
  const PipMeasureInfo *measure = pip_chart_get_measure(self);
  g_auto(PipSubject) subject = pip_chart_find_subject(self);

  if (measure->uses & PIP_CHART_USES_BANDS && !has_bands(self))
    choose_first_bands(self);
  if (!subject.same_labels)
    return;
  /* A line would suggest that there is something between two outcomes. */
  if (pip_measure_is_distribution(measure))
    pip_chart_suggest_style(self, PIP_CHART_BARS);
  if (measure->uses & PIP_CHART_USES_THRESHOLD &&
      pip_criterion_is_blank(pip_chart_get_spec(self)->success)) {
    g_autofree char *best = pip_label_quote(subject.labels->pdata[subject.labels->len - 1]);
    g_autofree char *success = g_strdup_printf("%s == %s", subject.name, best);
    g_object_set(self, "success", success, NULL);
  }
}

void pip_chart_switch_results(PipChart *self, const char *const *keys) {
  pip_part_begin_edit(self, NULL);
  g_object_set(self, "results", keys, NULL);
  reset_axes(self, pip_measure_is_distribution(pip_chart_get_measure(self)));
  pip_chart_suit_results(self);
  pip_part_end_edit(self);
}

void pip_chart_switch_measure(PipChart *self, PipMeasure measure) {
  PipChartUses uses = pip_measures[measure].uses;
  gboolean x_changes = ((pip_chart_get_measure(self)->uses ^ uses) &
                        (PIP_CHART_USES_X_KNOB | PIP_CHART_USES_AGAINST)) != 0;
  if (measure == pip_chart_get_spec(self)->measure)
    return;

  pip_part_begin_edit(self, NULL);
  g_object_freeze_notify(G_OBJECT(self));
  g_object_set(self, "measure", measure, NULL);
  reset_axes(self, x_changes);
  if (x_changes && uses & PIP_CHART_USES_X_KNOB) {
    if (!pip_chart_get_spread(self, PIP_SPREAD_X))
      pip_chart_set_spread(self, PIP_SPREAD_X, find_free_knob(self));
    pip_chart_suggest_style(self, pip_choose_style_for_x(pip_chart_get_spread(self, PIP_SPREAD_X)));
  }
  if (uses & PIP_CHART_USES_BANDS)
    pip_chart_suggest_style(self, PIP_CHART_BARS);
  pip_chart_suit_results(self);
  g_object_thaw_notify(G_OBJECT(self));
  pip_part_end_edit(self);
}

void pip_chart_swap_spreads(PipChart *self) {
  PipKnob *across = pip_chart_get_spread(self, PIP_SPREAD_X);
  PipKnob *down = pip_chart_get_spread(self, PIP_SPREAD_SERIES);

  pip_part_begin_edit(self, NULL);
  g_object_freeze_notify(G_OBJECT(self));
  pip_chart_set_spread(self, PIP_SPREAD_X, down);
  pip_chart_set_spread(self, PIP_SPREAD_SERIES, across);
  reset_axes(self, TRUE);
  g_object_thaw_notify(G_OBJECT(self));
  pip_part_end_edit(self);
}

void pip_chart_choose_measure(PipChart *self, PipMeasure measure) {
  if (measure == pip_chart_get_spec(self)->measure)
    return;
  pip_part_begin_edit(self, NULL);
  pip_chart_switch_measure(self, measure);
  pip_chart_suggest_threshold(self);
  pip_part_end_edit(self);
}

static gboolean draws_kind(PipChart *self, PipResultKind kind) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(self);

  for (guint i = 0; i < rolls->len; i++)
    if (pip_roll_get_result_kind(rolls->pdata[i]) == kind)
      return TRUE;
  return FALSE;
}

/* Whether the chart still shows what was chosen for a kind of result that is now gone. */
static gboolean is_left_over(PipChart *self, PipResultKind gone, PipResultKind now) {
  PipChartUses uses = pip_chart_get_measure(self)->uses;

  if (draws_kind(self, gone))
    return FALSE;
  if (gone == PIP_RESULT_PASS && now == PIP_RESULT_TOTAL)
    return uses & PIP_CHART_USES_THRESHOLD && g_str_equal(pip_chart_get_spec(self)->threshold, "1");
  return uses & PIP_CHART_USES_BANDS && !has_bands(self);
}

/* A total of 10 is out of reach once the roll counts successes, or only passes or fails. */
static gboolean asks_for_gone_total(PipChart *self, PipResultKind gone) {
  g_autoptr(PipNumber) threshold = pip_number_new(pip_chart_get_spec(self)->threshold);
  PipResultKind now = pip_chart_get_result_kind(self);

  return gone == PIP_RESULT_TOTAL && pip_chart_get_measure(self)->uses & PIP_CHART_USES_THRESHOLD &&
         (now == PIP_RESULT_PASS || now == PIP_RESULT_SUCCESSES || now == PIP_RESULT_CONTEST) &&
         pip_number_get_kind(threshold) == PIP_NUMBER_CONSTANT;
}

void pip_chart_follow_roll(PipChart *self, PipRoll *roll, PipResultKind kind_before) {
  PipResultKind kind = pip_roll_get_result_kind(roll);
  if (!self || kind == kind_before || pip_roll_get_hidden(roll) ||
      !pip_chart_includes_roll(self, roll))
    return;

  gboolean is_distribution = pip_measure_is_distribution(pip_chart_get_measure(self));
  if (kind == PIP_RESULT_PASS && is_distribution) {
    pip_chart_switch_measure(self, PIP_MEASURE_CHANCE);
    g_object_set(self, "threshold", "1", NULL);
  } else if (is_distribution && pip_chart_get_result_kind(self) == PIP_RESULT_CONTEST) {
    g_object_set(self, "band-starts", NULL, "band-names", NULL, NULL);
    pip_chart_switch_measure(self, PIP_MEASURE_BANDS);
  } else if (asks_for_gone_total(self, kind_before)) {
    g_object_set(self, "threshold", "1", NULL);
    pip_chart_suggest_threshold(self);
  } else if (is_left_over(self, kind_before, kind)) {
    gboolean has_x_knob = pip_chart_get_spread(self, PIP_SPREAD_X) != NULL;
    pip_chart_switch_measure(self, has_x_knob ? PIP_MEASURE_AVERAGE : PIP_MEASURE_EXACTLY);
  } else if (kind == PIP_RESULT_TOTAL) {
    pip_chart_suggest_threshold(self);
  }
}
