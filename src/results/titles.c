/* A chart's own words: its titles, its subtitle and its notes. */

#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"
#include "results/knob-words.h"
#include "results/result-private.h"

gboolean pip_find_fixed_threshold(const PipPlan *plan, gint64 *threshold) {
  return plan->threshold && !pip_plan_threshold_uses(plan, plan->x.knob) &&
         !pip_plan_threshold_uses(plan, plan->series.knob) &&
         !pip_plan_threshold_uses(plan, plan->panels.knob) &&
         pip_number_evaluate(plan->threshold, plan->knobs, threshold, NULL);
}

/* As the condition that it amounts to. */
static char *name_threshold(const PipPlan *plan, gint64 threshold) {
  const PipSubject *subject = &plan->subject;
  g_autofree char *value =
      subject->same_labels && threshold >= 0 && threshold < subject->labels->len
          ? pip_label_quote(subject->labels->pdata[threshold])
          : g_strdup_printf("%lld", (long long)threshold);
  g_autofree char *text = g_strdup_printf("%s >= %s", subject->name, value);
  g_autoptr(PipInquiry) inquiry = pip_inquiry_new(&(PipResultQuery){.success = text}, NULL);
  return inquiry->success ? pip_inquiry_describe_success(inquiry)
                          : g_strdup(_("Chance of success"));
}

static char *name_chance(const PipPlan *plan) {
  gint64 threshold = 0;
  if (plan->inquiry && plan->inquiry->success)
    return pip_inquiry_describe_success(plan->inquiry);
  if (plan->subject.name && (plan->subject.kind == PIP_RESULT_NUMBER || plan->subject.labels) &&
      pip_find_fixed_threshold(plan, &threshold))
    return name_threshold(plan, threshold);
  if (!pip_find_fixed_threshold(plan, &threshold) ||
      (plan->subject.kind == PIP_RESULT_PASS && threshold == 1))
    return g_strdup(_("Chance of success"));
  if (plan->subject.kind == PIP_RESULT_CONTEST && (threshold == 0 || threshold == 1))
    return g_strdup(threshold == 1 ? _("Chance to win") : _("Chance to win or tie"));

  long long n = threshold;
  switch (plan->subject.kind) {
  case PIP_RESULT_TOTAL:
    return g_strdup_printf(_("Chance of a total of %lld or more"), n);
  case PIP_RESULT_SUCCESSES:
    return g_strdup_printf(
        ngettext("Chance of at least %lld success", "Chance of at least %lld successes", n), n);
  case PIP_RESULT_DAMAGE:
    return g_strdup_printf(_("Chance of at least %lld damage"), n);
  case PIP_RESULT_KILLS:
    return g_strdup_printf(
        ngettext("Chance to kill at least %lld foe", "Chance to kill at least %lld foes", n), n);
  case PIP_RESULT_SLAIN:
    return g_strdup_printf(
        ngettext("Chance to slay at least %lld model", "Chance to slay at least %lld models", n),
        n);
  case PIP_RESULT_ROUNDS:
    return g_strdup_printf(
        ngettext("Chance to need at least %lld round", "Chance to need at least %lld rounds", n),
        n);
  case PIP_RESULT_MARGIN:
    return g_strdup_printf(_("Chance of a margin of %lld or more"), n);
  case PIP_RESULT_NUMBER:
  case PIP_RESULT_PASS:
  case PIP_RESULT_CONTEST:
  case PIP_RESULT_OUTCOME:
    return g_strdup_printf(_("Chance of at least %lld"), n);
  }
  g_assert_not_reached();
}

/* Totals and successes are rolled against a target; damage and the like simply happen. */
static gboolean reads_as_target(const PipPlan *plan) {
  return plan->measure->counts_higher &&
         (plan->subject.kind == PIP_RESULT_TOTAL || plan->subject.kind == PIP_RESULT_SUCCESSES);
}

/* What is measured, in full. */
static char *name_measure(const PipPlan *plan) {
  PipResultWords words = plan->subject.words;
  if (plan->query.wants_chance)
    return name_chance(plan);
  if (reads_as_target(plan))
    return g_strdup(_("Chance of success"));
  return g_strdup(plan->measure->title
                      ? _(plan->measure->title)
                      : G_STRUCT_MEMBER(const char *, &words, plan->measure->word));
}

/* A condition in words is too long for an axis. */
static gboolean has_condition_for_title(const PipPlan *plan) {
  return plan->query.wants_chance && plan->inquiry && plan->inquiry->success;
}

static const char *name_y_axis(const PipPlot *plot, const PipPlan *plan, const char *measure) {
  switch (plot->y_kind) {
  case PIP_Y_CHANCE_DIFFERENCE:
    return _("Difference in percentage points");
  case PIP_Y_DIFFERENCE:
    return _("Difference");
  case PIP_Y_RATIO:
    return _("Ratio");
  case PIP_Y_CHANCE:
    if (!(plan->query.wants_chance || plan->measure->counts_lower ||
          plan->measure->counts_higher) ||
        g_str_equal(plot->title, measure))
      return _("Chance");
    return has_condition_for_title(plan) ? _("Chance of success") : measure;
  case PIP_Y_NUMBER:
    return g_str_equal(plot->title, measure) ? plan->subject.words.name : measure;
  }
  g_assert_not_reached();
}

static const char *name_x_axis(const PipPlan *plan) {
  PipResultWords words = plan->subject.words;
  if (pip_measure_is_distribution(plan->measure))
    return reads_as_target(plan) ? words.needed : words.name;
  return plan->x.knob ? pip_knob_get_title(plan->x.knob) : NULL;
}

void pip_state_knobs(GPtrArray *parts, const PipPlan *plan, gboolean at_sliders) {
  PipStudy *study = pip_part_get_study(plan->chart);
  for (guint i = 0; i < pip_study_get_n_knobs(study); i++) {
    PipKnob *knob = pip_study_get_knob(study, i);
    if (knob == plan->series.knob || !pip_plan_uses_knob(plan, knob))
      continue;
    const PipAxis *axis = knob == plan->x.knob ? &plan->x : &plan->panels;
    if (knob != axis->knob)
      g_ptr_array_add(parts, pip_knob_state_bound_value(knob, plan->knobs));
    else if (at_sliders)
      g_ptr_array_add(parts, pip_knob_state_value(knob, pip_axis_get_value(axis, axis->current)));
  }
}

static char *state_comparison(const PipPlotInput *input) {
  g_autofree char *baseline = pip_lines_name_baseline(input->sweep);
  /* Translators: %s is the name of a roll. */
  return g_strdup_printf(_("Compared with “%s”"), baseline);
}

/* The name of the only roll, where neither legend, axis nor panel gives it. */
static const char *name_lone_roll(const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  if (plan->query.two_way)
    return plan->sources->len == 1 ? ((PipSource *)plan->sources->pdata[0])->name : NULL;
  if (plan->sources->len == 1 && input->lines->n_groups > 1 &&
      pip_sweep_get_output(input->sweep, plan->sources->pdata[0], 0).is_joint)
    return ((PipSource *)plan->sources->pdata[0])->name;
  if (input->lines->n_groups != 1 || pip_plan_has_rolls_on_x(plan) || pip_lines_are_panels(input))
    return NULL;
  const PipLine *line = input->lines->drawn->pdata[0];
  if (plan->bands)
    return line->name;
  gboolean in_legend = line->has_sample && pip_plan_get_track(plan, line->track)->series_index < 0;
  return in_legend ? NULL : line->group_name;
}

/* Other measures name the result in a title or over the legend. */
static gboolean leaves_result_unnamed(const PipPlot *plot, const PipPlan *plan,
                                      const char *measure) {
  gint64 threshold = 0;
  if (plan->threshold)
    return !pip_find_fixed_threshold(plan, &threshold);
  if (has_condition_for_title(plan))
    return !pip_inquiry_is_about_rolls(plan->inquiry);
  return plan->measure->is_number && plan->measure->title &&
         (plan->baseline || !g_str_equal(plot->title, measure));
}

char *pip_describe_question(const PipPlan *plan) {
  g_autoptr(GPtrArray) parts = pip_parts_new();
  if (plan->subject.name && !(plan->inquiry && pip_inquiry_is_about_rolls(plan->inquiry)))
    g_ptr_array_add(parts, g_strdup(plan->subject.words.name));
  if (has_condition_for_title(plan))
    g_ptr_array_add(parts, pip_inquiry_describe_success(plan->inquiry));
  if (plan->inquiry && plan->inquiry->given)
    g_ptr_array_add(parts, pip_inquiry_describe_given(plan->inquiry));
  return pip_parts_join(parts);
}

/* Steps that are the chart's only roll, and that no name of the designer's describes. */
static PipRoll *find_lone_steps(const PipPlan *plan) {
  const PipSource *source = plan->sources->len == 1 ? plan->sources->pdata[0] : NULL;
  return source && pip_settings_get_results(source->settings)[0] &&
                 !*pip_roll_get_name(source->roll)
             ? source->roll
             : NULL;
}

/* Those that hold no knob, and the switches that are on. */
static void state_inputs(GPtrArray *parts, const PipSettings *settings) {
  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    PipSlot slot = pip_settings_get_slot(settings, i);
    const PipNumber *number = pip_settings_get_number(settings, slot);
    if (!number && pip_settings_get_choice(settings, slot))
      g_ptr_array_add(parts, g_strdup(slot.field->label));
    if (!number || pip_number_get_kind(number) != PIP_NUMBER_CONSTANT)
      continue;
    g_autofree char *value = pip_format_whole(pip_number_get_constant(number));
    g_ptr_array_add(parts, pip_state_value(slot.field->label, value));
  }
}

static char *make_subtitle(const PipPlot *plot, const PipPlotInput *input, const char *measure) {
  const PipPlan *plan = input->plan;
  g_autoptr(GPtrArray) parts = pip_parts_new();
  const char *roll = name_lone_roll(input);
  PipRoll *steps = find_lone_steps(plan);
  /* The automatic name of steps lists their results, which the chart names anyway. */
  if (roll && !g_str_equal(roll, plot->title) && !steps)
    g_ptr_array_add(parts, g_strdup(roll));
  if (plan->subject.name && leaves_result_unnamed(plot, plan, measure))
    g_ptr_array_add(parts, g_strdup(plan->subject.words.name));
  if ((plan->baseline || has_condition_for_title(plan)) && !g_str_equal(measure, plot->title))
    g_ptr_array_add(parts, g_strdup(measure));
  if (plan->baseline)
    g_ptr_array_add(parts, state_comparison(input));
  if (plan->inquiry && plan->inquiry->given)
    g_ptr_array_add(parts, pip_inquiry_describe_given(plan->inquiry));
  pip_state_knobs(parts, plan, FALSE);
  if (steps)
    state_inputs(parts, pip_roll_get_settings(steps));
  return pip_parts_join(parts);
}

void pip_write_titles(PipPlot *plot, const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  g_autofree char *measure = name_measure(plan);
  const char *subject = pip_study_get_title(pip_part_get_study(plan->chart));
  plot->title = g_strdup(*plan->spec->name ? plan->spec->name : *subject ? subject : measure);
  plot->subtitle = make_subtitle(plot, input, measure);
  plot->x_title = g_strdup(name_x_axis(plan));
  plot->y_title = g_strdup(name_y_axis(plot, plan, measure));
}

static void take_note(PipPlot *plot, char *note) {
  pip_plot_add_note(plot, note);
  g_free(note);
}

typedef struct {
  gsize defined;
  gsize undefined;
  gsize with_interval;
} Tally;

static Tally tally_series(const PipPlot *plot, int series) {
  Tally tally = {0};
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    const PipTrace *trace = pip_plot_get_trace(plot, panel, series);
    for (gsize i = 0; i < trace->length; i++) {
      tally.undefined += isnan(trace->value[i]) != 0;
      tally.with_interval += trace->low && !isnan(trace->low[i]);
    }
    tally.defined += trace->length;
  }
  tally.defined -= tally.undefined;
  return tally;
}

static void note_interval(PipPlot *plot, const PipPlan *plan, Tally all) {
  g_autofree char *width = pip_format_share(plan->spec->interval);
  if (all.with_interval > 0)
    /* Translators: %s is a percentage. The ranges are shading, whiskers or numbers in a table. */
    take_note(plot, g_strdup_printf(_("Each range holds the middle %s of results."), width));
  if (all.with_interval < all.defined)
    /* xgettext:no-c-format */
    pip_plot_add_note(plot, _("A roll without a highest or lowest result has no 100% interval."));
}

void pip_note_missing(PipPlot *plot, const GPtrArray *names) {
  g_autofree char *list = pip_parts_join(names);
  if (list)
    /* Translators: %s is a list of series. */
    take_note(plot, g_strdup_printf(_("Nothing to draw for: %s"), list));
}

static void add_unchosen_rolls(GPtrArray *names, const PipSweep *sweep) {
  for (guint i = 0; i < sweep->plan->sources->len; i++) {
    const PipSource *source = sweep->plan->sources->pdata[i];
    guint n_outputs = pip_sweep_count_outputs(sweep, source);
    guint output = 0;
    while (output < n_outputs && !pip_sweep_get_output(sweep, source, output).shown)
      output++;
    if (output > 0 && output == n_outputs)
      g_ptr_array_add(names, g_strdup(source->name));
  }
}

/* Where outcomes stand as their numbers. */
static void note_numbering(PipPlot *plot, const PipPlan *plan) {
  const PipSubject *subject = &plan->subject;
  if (!subject->any_labels || plan->query.two_way || has_condition_for_title(plan) ||
      (plan->bands && subject->labels))
    return;
  if (!subject->labels || !subject->same_labels)
    pip_plot_add_note(plot, _("Outcomes are numbered from 0, for the last one that a roll lists."));
  else if (plan->measure->is_number)
    take_note(plot, g_strdup_printf(_("Outcomes are numbered from 0 for “%s” to %u for “%s”."),
                                    (char *)subject->labels->pdata[0], subject->labels->len - 1,
                                    (char *)subject->labels->pdata[subject->labels->len - 1]));
}

static void note_gaps(PipPlot *plot, const PipSweep *sweep) {
  const PipPlan *plan = sweep->plan;
  Tally all = {0};
  g_autoptr(GPtrArray) empty = pip_parts_new();
  for (guint i = 0; i < plot->series->len; i++) {
    if (pip_plot_get_series(plot, i)->sample_of >= 0)
      continue;
    Tally tally = tally_series(plot, i);
    if (tally.defined == 0)
      g_ptr_array_add(empty, g_strdup(pip_plot_get_series(plot, i)->name));
    all.defined += tally.defined;
    all.undefined += tally.undefined;
    all.with_interval += tally.with_interval;
  }

  add_unchosen_rolls(empty, sweep);
  if (all.defined > 0)
    pip_note_missing(plot, empty);
  if (all.defined > 0 && sweep->any_unknown)
    pip_plot_add_note(
        plot,
        _("Values that rest on the rarest results of an endless roll are not known, and are left out."));
  if (plan->compare == PIP_COMPARE_RATIO && all.undefined > 0)
    pip_plot_add_note(
        plot,
        _("There is no ratio where the baseline is zero, or a chance is too small to be known."));
  if (pip_chart_get_uses(plan->chart) & PIP_CHART_USES_INTERVAL && plan->spec->interval > 0 &&
      plan->compare == PIP_COMPARE_NONE)
    note_interval(plot, plan, all);
}

char *pip_describe_omission(const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  guint n_panels =
      plan->panels.length * (pip_lines_are_panels(input) ? input->lines->drawn->len : 1);
  gboolean panels_cut = plan->panels_cut || n_panels > PIP_MAX_PANELS;
  gboolean series_cut =
      input->lines->cut ||
      (plan->lists_bands && (gsize)input->lines->drawn->len * plan->x.length > PIP_MAX_SERIES);
  if (series_cut && panels_cut)
    return g_strdup_printf(_("Only the first %d series and %d panels are shown."), PIP_MAX_SERIES,
                           PIP_MAX_PANELS);
  if (series_cut)
    return g_strdup_printf(_("Only the first %d series are shown."), PIP_MAX_SERIES);
  return panels_cut ? g_strdup_printf(_("Only the first %d panels are shown."), PIP_MAX_PANELS)
                    : NULL;
}

void pip_write_notes(PipPlot *plot, const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  if (!plan->query.two_way)
    note_gaps(plot, input->sweep);
  note_numbering(plot, plan);
  if (input->sweep->bands_cross)
    pip_plot_add_note(
        plot, _("Where limits cross, a result goes to the highest band whose start it reaches."));

  guint n_rolls = plan->spec->playtest_rolls;
  if (plot->series->len > 0 &&
      (plan->query.two_way ? n_rolls > 0
                           : pip_plot_get_series(plot, plot->series->len - 1)->sample_of >= 0))
    take_note(plot, g_strdup_printf(ngettext("The playtest is a sample of %u roll.",
                                             "The playtest is a sample of %u rolls.", n_rolls),
                                    n_rolls));
}
