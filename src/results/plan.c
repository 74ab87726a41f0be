#include "results/plan.h"

#include <glib/gi18n.h>

#include "results/playtest.h"
#include "study/roster.h"

static PipAxis make_axis(PipChart *chart, PipSpread spread, guint most, gboolean *cut) {
  PipKnob *knob = pip_chart_get_spread(chart, spread);
  if (!knob)
    return (PipAxis){.length = 1};

  guint length = MIN(pip_knob_get_n_values(knob), most);
  guint current = pip_knob_find_value(knob, pip_knob_get_value(knob));
  *cut = length < pip_knob_get_n_values(knob);
  return (PipAxis){knob, length, MIN(current, length - 1)};
}

static void source_free(gpointer data) {
  PipSource *source = data;
  g_clear_error(&source->parse_error);
  g_free(source->name);
  g_free(source->csv_name);
  g_free(source);
}

static PipSource *add_source(PipPlan *self, PipRoll *roll, gboolean drawn) {
  PipSource *source = g_new0(PipSource, 1);
  source->roll = roll;
  source->drawn = drawn;
  source->seed = pip_playtest_seed(self->spec->playtest_seed, self->sources->len, 0);
  source->settings = pip_roll_get_settings(roll);
  pip_settings_check_program(source->settings, &source->parse_error);
  g_ptr_array_add(self->sources, source);
  return source;
}

static void add_sources(PipPlan *self) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(self->chart);
  PipRoll *baseline = pip_chart_get_baseline(self->chart);
  for (guint i = 0; i < rolls->len; i++) {
    const PipSource *source = add_source(self, rolls->pdata[i], TRUE);
    if (source->roll == baseline)
      self->baseline = source;
  }
  if (baseline && !self->baseline)
    self->baseline = add_source(self, baseline, FALSE);
  self->compare = baseline ? self->spec->compare : PIP_COMPARE_NONE;
}

static void name_sources(PipPlan *self) {
  self->words = pip_chart_name_rolls(self->chart);
  g_auto(GStrv) in_csv = pip_chart_name_rolls_in_csv(self->chart);
  for (guint i = 0; i < self->sources->len; i++) {
    PipSource *source = self->sources->pdata[i];
    source->name = g_strdup(self->words.names[i]);
    source->csv_name = g_strdup(in_csv[i]);
  }
}

static gboolean uses(const PipSource *source, PipKnob *knob) {
  return pip_knob_is_among(knob, pip_settings_get_knobs(source->settings));
}

gboolean pip_plan_threshold_uses(const PipPlan *self, PipKnob *knob) {
  return knob && self->threshold && pip_knob_is_among(knob, pip_number_get_knobs(self->threshold));
}

gboolean pip_plan_uses_knob(const PipPlan *self, PipKnob *knob) {
  for (guint i = 0; i < self->sources->len; i++)
    if (uses(self->sources->pdata[i], knob))
      return TRUE;
  return g_ptr_array_find(self->asked_knobs, knob, NULL);
}

gboolean pip_plan_has_rolls_on_x(const PipPlan *self) {
  return !self->x.knob && self->measure->uses & PIP_CHART_USES_X_KNOB;
}

gboolean pip_plan_rolls_pass_or_fail(const PipPlan *self) {
  for (guint i = 0; i < self->sources->len; i++)
    if (!pip_settings_pass_or_fail(((const PipSource *)self->sources->pdata[i])->settings))
      return FALSE;
  return self->sources->len > 0 && !self->subject.name;
}

/* With the rolls along X, each has a bar for every value of the series knob. */
static gboolean groups_by_series_knob(const PipPlan *self) {
  return self->series.knob && pip_plan_has_rolls_on_x(self) && !self->bands;
}

static gboolean follows_series_knob(const PipPlan *self, const PipSource *source) {
  PipKnob *knob = self->series.knob;
  return knob && (uses(source, knob) || groups_by_series_knob(self) ||
                  g_ptr_array_find(self->asked_knobs, knob, NULL) ||
                  (self->baseline && uses(self->baseline, knob)));
}

static void add_tracks(PipPlan *self) {
  guint room = self->max_lines;
  gboolean any_follows = FALSE;
  for (guint i = 0; i < self->sources->len; i++) {
    PipSource *source = self->sources->pdata[i];
    gboolean follows = follows_series_knob(self, source);
    any_follows |= follows;
    source->first_track = self->tracks->len;
    source->n_tracks = source->parse_error ? 0 : follows ? self->series.length : 1;

    if (source != self->baseline) {
      self->lines_cut |= source->n_tracks > room;
      source->n_tracks = MIN(source->n_tracks, room);
      room -= source->n_tracks;
    }
    for (guint index = 0; index < source->n_tracks; index++) {
      PipTrack track = {source, follows ? (int)index : -1};
      g_array_append_val(self->tracks, track);
    }
  }
  if (any_follows && self->series.length < pip_knob_get_n_values(self->series.knob))
    self->series_cut = TRUE;
}

gboolean pip_fail_too_many_points(GError **error) {
  return pip_error_set(
      error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
      _("This chart has more than the limit of %d points. Give its knobs fewer values, or hide some rolls."),
      PIP_MAX_CHART_POINTS);
}

static GArray *list_outcomes(const PipPlan *self) {
  const GPtrArray *labels = self->subject.labels;
  GArray *bands = pip_bands_new();
  for (guint i = 0; i < MIN(labels->len, self->max_series); i++)
    g_array_append_vals(bands, &(PipBand){.label = g_strdup(labels->pdata[i])}, 1);
  return bands;
}

static gboolean condition_reads(const PipPlan *self, const PipCriterion *condition,
                                const char *name) {
  if (!condition || !pip_criterion_mentions(condition, name))
    return FALSE;

  /* A result of that name comes first, but only in the rolls that have it. */
  g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(self->chart);
  return !pip_name_equal(name, PIP_SHOWN_RESULT) &&
         (rolls->len > 1 || !pip_chart_names_result(self->chart, name));
}

static gboolean condition_uses(const PipPlan *self, const PipCriterion *condition, PipKnob *knob) {
  for (guint i = 0; pip_knob_get_given_name(knob, i); i++)
    if (condition_reads(self, condition, pip_knob_get_given_name(knob, i)))
      return TRUE;
  return FALSE;
}

static gboolean bands_use(const PipPlan *self, PipKnob *knob) {
  for (guint i = 0; self->bands && pip_knob_get_given_name(knob, i); i++)
    if (pip_bands_use_knob(self->bands, pip_knob_get_given_name(knob, i)))
      return TRUE;
  return FALSE;
}

static void add_question(PipPlan *self) {
  self->query = pip_chart_get_query(self->chart);
  self->inquiry = pip_inquiry_new(&self->query, &self->inquiry_error);
  self->subject = pip_chart_find_subject(self->chart);
  if (self->query.wants_chance && pip_criterion_is_blank(self->query.success))
    self->threshold = pip_number_new(self->spec->threshold);
  gboolean has_bands = self->measure->uses & PIP_CHART_USES_BANDS;
  if (has_bands && !self->subject.labels)
    self->bands = pip_chart_list_bands(self->chart);
  self->lists_bands = self->bands && self->bands->len > PIP_MAX_STACKED_BANDS;
  self->is_grid = self->spec->style == PIP_CHART_GRID && !self->query.two_way && !self->lists_bands;
  self->max_series = self->is_grid ? PIP_MAX_GRID_ROWS : PIP_MAX_SERIES;
  if (has_bands && self->subject.labels)
    self->bands = list_outcomes(self);
  self->series_cut =
      self->bands && self->subject.labels && self->subject.labels->len > self->max_series;

  PipStudy *study = pip_part_get_study(self->chart);
  self->asked_knobs = g_ptr_array_new();
  for (guint i = 0; self->inquiry && i < pip_study_get_n_knobs(study); i++) {
    PipKnob *knob = pip_study_get_knob(study, i);
    if (pip_plan_threshold_uses(self, knob) || bands_use(self, knob) ||
        condition_uses(self, self->inquiry->given, knob) ||
        (self->query.wants_chance && condition_uses(self, self->inquiry->success, knob)))
      g_ptr_array_add(self->asked_knobs, knob);
  }
}

PipPlan *pip_plan_new(PipChart *chart, GError **error) {
  g_autoptr(PipPlan) self = g_new0(PipPlan, 1);
  gboolean cut = FALSE;
  self->chart = chart;
  self->spec = pip_chart_get_spec(chart);
  self->measure = pip_chart_get_measure(chart);
  self->knobs = pip_chart_make_bindings(chart);
  add_question(self);
  self->x = make_axis(chart, PIP_SPREAD_X, G_MAXUINT, &cut);
  self->series = make_axis(chart, PIP_SPREAD_SERIES, self->max_series, &cut);
  self->panels = make_axis(chart, PIP_SPREAD_PANELS, PIP_MAX_PANELS, &self->panels_cut);
  self->sources = g_ptr_array_new_with_free_func(source_free);
  self->tracks = g_array_new(FALSE, FALSE, sizeof(PipTrack));
  self->max_groups =
      pip_plan_has_rolls_on_x(self) && !self->lists_bands ? PIP_MAX_PLACES : self->max_series;
  self->max_lines = self->max_groups * (groups_by_series_knob(self) ? self->series.length : 1);

  add_sources(self);
  name_sources(self);
  add_tracks(self);
  if (pip_plan_count_cells(self) > PIP_MAX_CHART_POINTS) {
    pip_fail_too_many_points(error);
    return NULL;
  }
  return g_steal_pointer(&self);
}

void pip_plan_free(PipPlan *self) {
  pip_bindings_free(self->knobs);
  g_clear_pointer(&self->inquiry, pip_inquiry_free);
  g_clear_error(&self->inquiry_error);
  pip_subject_clear(&self->subject);
  g_ptr_array_unref(self->asked_knobs);
  g_clear_pointer(&self->threshold, pip_number_unref);
  g_clear_pointer(&self->bands, g_array_unref);
  g_ptr_array_unref(self->sources);
  g_array_unref(self->tracks);
  pip_roll_names_clear(&self->words);
  g_free(self);
}

gsize pip_plan_count_cells(const PipPlan *self) {
  return (gsize)self->tracks->len * self->panels.length * self->x.length;
}

gsize pip_plan_number_cell(const PipPlan *self, PipCellIndex index) {
  return ((gsize)index.track * self->panels.length + index.panel) * self->x.length + index.x;
}

PipCellIndex pip_plan_locate_cell(const PipPlan *self, gsize number) {
  gsize row = number / self->x.length;
  return (PipCellIndex){row / self->panels.length, row % self->panels.length,
                        number % self->x.length};
}

static void bind(PipBindings *knobs, const PipAxis *axis, int index) {
  if (axis->knob && index >= 0)
    pip_knob_bind(axis->knob, pip_axis_get_value(axis, index), knobs);
}

PipBindings *pip_plan_bind(const PipPlan *self, PipCellIndex index) {
  PipBindings *knobs = pip_bindings_copy(self->knobs);
  bind(knobs, &self->series, pip_plan_get_track(self, index.track)->series_index);
  bind(knobs, &self->panels, index.panel);
  bind(knobs, &self->x, index.x);
  return knobs;
}
