/* A chart's title, subtitle and axis titles. */

#include <glib/gi18n.h>

#include "results/knob-words.h"
#include "results/result-private.h"

static const char *name_y_axis(const PipPlot *plot, const PipPlan *plan, const char *measure,
                               const char *title) {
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
        g_str_equal(title, measure))
      return _("Chance");
    return pip_plan_asks_condition(plan) ? _("Chance of success") : measure;
  case PIP_Y_NUMBER:
    return g_str_equal(title, measure) ? plan->subject.words.name : measure;
  }
  g_assert_not_reached();
}

static char *name_x_axis(const PipPlan *plan) {
  PipResultWords words = plan->subject.words;
  if (pip_measure_is_distribution(plan->measure))
    return g_strdup(pip_plan_reads_as_target(plan) ? words.needed : words.name);
  return plan->x.knob ? pip_knob_make_heading(plan->x.knob) : NULL;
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

/* Only a script's are the designer's words; steps name their results on the axes. */
static gboolean has_named_output(const PipPlotInput *input) {
  if (input->lines->n_groups != 1)
    return FALSE;
  const PipLine *line = input->lines->drawn->pdata[0];
  PipOutput known =
      pip_sweep_get_output(input->sweep, input->plan->sources->pdata[0], line->output);
  return !known.is_joint && known.name && *known.name;
}

/* The name of the only roll, where neither legend, axis nor panel gives it. */
static const char *name_lone_roll(const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  if (plan->query.two_way)
    return plan->sources->len == 1 ? ((PipSource *)plan->sources->pdata[0])->name : NULL;
  if (plan->sources->len == 1 && input->lines->n_groups > 1 &&
      pip_sweep_get_output(input->sweep, plan->sources->pdata[0], 0).is_joint)
    return ((PipSource *)plan->sources->pdata[0])->name;
  if (pip_lines_are_values(input))
    return ((const PipLine *)input->lines->drawn->pdata[0])->group_name;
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
  if (pip_plan_asks_condition(plan))
    return !pip_inquiry_is_about_rolls(plan->inquiry);
  return plan->measure->is_number && plan->measure->title &&
         (plan->baseline || !g_str_equal(plot->title, measure));
}

char *pip_describe_question(const PipPlan *plan) {
  g_autoptr(GPtrArray) parts = pip_parts_new();
  if (plan->subject.name && !(plan->inquiry && pip_inquiry_is_about_rolls(plan->inquiry)))
    g_ptr_array_add(parts, g_strdup(plan->subject.words.name));
  if (pip_plan_asks_condition(plan))
    g_ptr_array_add(parts, pip_plan_describe_success(plan));
  if (plan->inquiry && plan->inquiry->given)
    g_ptr_array_add(parts, pip_plan_describe_given(plan));
  return pip_parts_join(parts);
}

/* Between spaces, so that only whole words match. */
static char *fold_words(const char *text) {
  g_autofree char *lower = g_utf8_casefold(text ? text : "", -1);
  return g_strdelimit(g_strconcat(" ", lower, " ", NULL), "_", ' ');
}

/* "Damage" adds nothing to "Average damage". */
static gboolean is_said_already(const PipPlot *plot, const char *measure, const char *name) {
  const char *const headings[] = {plot->title, plot->x_title, plot->y_title};
  g_autofree char *words = fold_words(name);
  g_autofree char *measured = fold_words(measure);

  for (gsize i = 0; i < G_N_ELEMENTS(headings); i++) {
    g_autofree char *heading = fold_words(headings[i]);
    if (g_str_equal(heading, words) || (g_str_equal(heading, measured) && strstr(heading, words)))
      return TRUE;
  }
  return FALSE;
}

static char *make_subtitle(const PipPlot *plot, const PipPlotInput *input, const char *measure) {
  const PipPlan *plan = input->plan;
  g_autoptr(GPtrArray) parts = pip_parts_new();
  const char *roll = name_lone_roll(input);
  const char *shared = plan->words.shared;
  const char *result = plan->subject.words.name;

  /* The whole description stands in for an automatic name, and can be empty. */
  if (roll && plan->words.whole && !has_named_output(input)) {
    shared = NULL;
    roll = *plan->words.whole ? plan->words.whole : NULL;
  }
  if (roll && !is_said_already(plot, measure, roll))
    g_ptr_array_add(parts, g_strdup(roll));
  if (plan->subject.name && leaves_result_unnamed(plot, plan, measure) &&
      !is_said_already(plot, measure, result) && g_strcmp0(roll, result) != 0)
    g_ptr_array_add(parts, g_strdup(result));
  if ((plan->baseline || pip_plan_asks_condition(plan)) && !g_str_equal(measure, plot->title) &&
      !g_str_equal(measure, plot->y_title))
    g_ptr_array_add(parts, g_strdup(measure));
  if (plan->baseline)
    g_ptr_array_add(parts, state_comparison(input));
  if (plan->inquiry && plan->inquiry->given)
    g_ptr_array_add(parts, pip_plan_describe_given(plan));
  if (shared)
    g_ptr_array_add(parts, g_strdup(shared));
  pip_state_knobs(parts, plan, FALSE);
  return pip_parts_join(parts);
}

static const char *choose_title(const PipPlan *plan, const char *measure,
                                gboolean takes_study_title) {
  const char *subject = pip_study_get_title(pip_part_get_study(plan->chart));
  return *plan->spec->name ? plan->spec->name : *subject && takes_study_title ? subject : measure;
}

char *pip_name_values_in_csv(const PipPlot *plot, const PipPlan *plan) {
  g_autofree char *measure = pip_plan_name_measure(plan);
  return g_strdup(name_y_axis(plot, plan, measure, choose_title(plan, measure, TRUE)));
}

void pip_write_titles(PipPlot *plot, const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  g_autofree char *measure = pip_plan_name_measure(plan);
  /* Over several charts, the study's title would not tell them apart. */
  gboolean is_only_chart = pip_study_get_n_charts(pip_part_get_study(plan->chart)) == 1;
  plot->title = g_strdup(choose_title(plan, measure, is_only_chart));
  plot->x_title = name_x_axis(plan);
  plot->y_title = g_strdup(name_y_axis(plot, plan, measure, plot->title));
  plot->subtitle = make_subtitle(plot, input, measure);
}
