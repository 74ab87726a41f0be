#include "results/chart-result.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/text/format.h"
#include "results/job.h"
#include "results/knob-words.h"
#include "results/result-private.h"
#include "study/follow-results.h"

static gboolean can_playtest(PipChart *chart) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(chart);
  for (guint i = 0; i < rolls->len; i++)
    if (pip_roll_get_kind(rolls->pdata[i])->sample)
      return TRUE;
  return FALSE;
}

PipChartUses pip_chart_get_uses(PipChart *chart) {
  PipChartUses uses = pip_chart_get_measure(chart)->uses;
  if (can_playtest(chart))
    uses |= PIP_CHART_USES_PLAYTEST;
  if (pip_chart_get_spec(chart)->compare != PIP_COMPARE_NONE)
    uses &= ~(PIP_CHART_USES_INTERVAL | PIP_CHART_USES_DESIGN_RANGE);
  if (uses & PIP_CHART_USES_X_KNOB && !pip_chart_get_spread(chart, PIP_SPREAD_X))
    uses &= ~PIP_CHART_USES_CROSSOVERS;
  if (pip_chart_get_spec(chart)->style == PIP_CHART_GRID)
    uses &= ~(PIP_CHART_USES_CROSSOVERS | PIP_CHART_USES_DESIGN_RANGE);
  g_auto(PipSubject) subject = pip_chart_find_subject(chart);
  return subject.labels ? uses & ~PIP_CHART_USES_BANDS : uses;
}

gboolean pip_chart_has_styles(PipChart *chart) {
  PipChartUses uses = pip_chart_get_uses(chart);
  return !(uses & PIP_CHART_USES_AGAINST) &&
         !(uses & PIP_CHART_USES_BANDS &&
           g_strv_length(pip_chart_get_spec(chart)->band_starts) >= PIP_MAX_STACKED_BANDS);
}

gboolean pip_chart_is_always_table(PipChart *chart) {
  return pip_chart_get_spec(chart)->style == PIP_CHART_GRID || !pip_chart_has_styles(chart);
}

static PipYKind choose_y_kind(const PipPlan *plan) {
  gboolean chance = !plan->measure->is_number;
  if (plan->compare == PIP_COMPARE_RATIO)
    return PIP_Y_RATIO;
  if (plan->compare == PIP_COMPARE_DIFFERENCE)
    return chance ? PIP_Y_CHANCE_DIFFERENCE : PIP_Y_DIFFERENCE;
  return chance ? PIP_Y_CHANCE : PIP_Y_NUMBER;
}

/* An endless roll may have more pairs than were found, unless its bounds rule them out. */
static gboolean has_unproved_pair(const PipChartResult *self) {
  for (int panel = 0; self->details && panel < (int)self->plot->panels->len; panel++)
    for (int row = 0; row < (int)self->plot->series->len; row++) {
      const GArray *values = pip_get_details(self, panel, row)->values;
      for (guint column = 0; values && column < values->len; column++) {
        const PipChance *chance = &g_array_index(values, PipValue, column).chance;
        if (chance->possible && chance->value == 0)
          return TRUE;
      }
    }
  return FALSE;
}

static PipPlotStyle choose_style(const PipPlan *plan) {
  if (plan->is_grid || plan->query.two_way)
    return PIP_PLOT_GRID;
  return plan->spec->style == PIP_CHART_LINES ? PIP_PLOT_LINES : PIP_PLOT_BARS;
}

static gboolean draw(PipChartResult *self, const PipPlotInput *input, GError **error) {
  const PipPlan *plan = input->plan;
  const PipChartSpec *spec = plan->spec;
  PipChartUses uses = pip_chart_get_uses(plan->chart);
  PipPlot *plot = self->plot = pip_plot_new(choose_y_kind(plan), choose_style(plan));
  pip_lines_add_key_aliases(input->lines, plot);
  plot->listed = plan->lists_bands;
  plot->stacked = plan->bands && !pip_plot_is_table(plot) && plan->compare == PIP_COMPARE_NONE;
  plot->has_design_range = spec->design_range && uses & PIP_CHART_USES_DESIGN_RANGE;
  plot->design_low = MIN(spec->design_low, spec->design_high);
  plot->design_high = MAX(spec->design_low, spec->design_high);
  pip_write_titles(plot, input);

  if (plot->listed)
    pip_plot_band_list(self, input);
  else if (plan->measure->take)
    pip_plot_sweep(self, input);
  else if (!(plan->query.two_way ? pip_plot_two_way : pip_plot_distributions)(self, input, error))
    return FALSE;

  if (plan->is_grid)
    pip_arrange_grid(self, input);
  else if (!plan->query.two_way)
    self->omission = pip_describe_omission(input);
  pip_share_denominators(plot);
  if (self->omission)
    pip_plot_add_note(plot, self->omission);
  if (plot->has_totals && has_unproved_pair(self))
    pip_plot_add_note(
        plot, _("The roll has no end, so some pairs shown as very rare may be impossible."));
  pip_write_notes(self, input);
  if (spec->crossovers && uses & PIP_CHART_USES_CROSSOVERS)
    pip_mark_crossovers(plot, input);
  return TRUE;
}

static gboolean has_points(const PipPlot *plot) {
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    for (guint series = 0; series < plot->series->len; series++) {
      const PipTrace *trace = pip_plot_get_trace(plot, panel, series);
      for (gsize i = 0; i < trace->length; i++)
        if (!isnan(trace->value[i]))
          return TRUE;
    }
  }
  return FALSE;
}

static char *explain_emptiness(const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  PipStudy *study = pip_part_get_study(plan->chart);
  if (plan->sources->len == 0)
    return g_strdup(pip_study_get_n_rolls(study) == 0
                        ? _("Add a roll to see its odds.")
                        : _("This chart shows no roll. Add one, or pick some under Compare."));
  if (input->sweep->fault)
    return g_strdup(input->sweep->fault);

  for (guint i = 0; i < input->sweep->problems->len; i++) {
    const PipProblem *problem = input->sweep->problems->pdata[i];
    if (!problem->is_warning)
      return pip_problem_describe_in_study(problem, study);
  }
  if (input->lines->drawn->len == 0 && plan->query.two_way)
    return g_strdup(_("A two-way table needs two different results of one Steps roll."));
  if (input->lines->drawn->len == 0)
    return g_strdup(_("The script has no output yet."));
  if (g_str_equal(plan->spec->given, PIP_ABOVE_ZERO))
    return g_strdup(_("No roll has a result above zero to show."));
  if (plan->inquiry->given)
    return g_strdup(_("The “given” condition never holds, or too rarely to say more."));
  if (plan->compare == PIP_COMPARE_RATIO)
    return g_strdup(_("There is no ratio, because the baseline is zero throughout."));
  if (plan->spec->measure == PIP_MEASURE_AVERAGE || plan->spec->measure == PIP_MEASURE_DEVIATION)
    return g_strdup(_("There are no results, or this measure rests on the rarest of them."));
  return g_strdup(_("This output has no results."));
}

static PipReportOptions choose_report_options(const PipPlan *plan) {
  const PipChartSpec *spec = plan->spec;
  PipReportOptions options = PIP_REPORT_OPTIONS_DEFAULT;
  if (spec->interval > 0)
    options.interval = spec->interval;
  options.power_order = spec->mean_order;
  options.trim_share = spec->trim_share;
  options.game_rolls = MAX(spec->game_rolls, 1);

  g_autoptr(PipNumber) threshold = pip_number_new(spec->threshold);
  gint64 target = 0;
  if (pip_number_evaluate(threshold, plan->knobs, &target, NULL))
    options.target = target;
  return options;
}

static PipNamedDist *name_for_statistics(const PipPlan *plan, const PipLine *line,
                                         const PipNamedDist *answer) {
  gboolean unnamed = answer->name && !plan->subject.name &&
                     pip_inquiry_is_about_rolls(plan->inquiry) && !strstr(line->name, answer->name);
  g_autofree char *name =
      unnamed ? pip_state_value(line->name, answer->name) : g_strdup(line->name);
  return pip_named_dist_copy(answer, name);
}

static void keep_for_statistics(PipChartResult *self, const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  self->dists = pip_named_dists_new();
  for (guint i = 0; i < MIN(input->lines->all->len, plan->max_lines + plan->series.length); i++) {
    const PipLine *line = &g_array_index(input->lines->all, PipLine, i);
    PipCellIndex cell = {line->track, plan->panels.current, plan->x.current};
    const PipNamedDist *answer = pip_sweep_get_answer(input->sweep, cell, line->output, FALSE);
    if (answer)
      g_ptr_array_add(self->dists, name_for_statistics(plan, line, answer));
  }

  g_autoptr(GPtrArray) parts = pip_parts_new();
  if (plan->subject.name)
    g_ptr_array_add(parts, g_strdup(plan->subject.words.name));
  if (plan->inquiry && plan->inquiry->given)
    g_ptr_array_add(parts, pip_plan_describe_given(plan));
  pip_state_knobs(parts, plan, TRUE);
  self->dists_caption = pip_parts_join(parts);
  self->report_options = choose_report_options(plan);
  if (pip_criterion_is_blank(plan->spec->success))
    return;
  self->success_label = plan->inquiry && plan->inquiry->success ? pip_plan_describe_success(plan)
                                                                : g_strdup(_("Chance of success"));
  self->report_options.success_label = self->success_label;
}

/* The fault, if there is one, is of what was left out of this chart's question. */
static PipChartResult *evaluate(PipChart *chart, const char *fault, const PipEffort *effort,
                                PipBudget *budget, GError **error) {
  g_autoptr(PipPlan) plan = pip_plan_new(chart, error);
  g_autoptr(PipSweep) sweep = plan ? pip_sweep_run(plan, effort, budget, error) : NULL;
  if (!sweep)
    return NULL;

  g_auto(PipLines) lines = pip_lines_list(sweep);
  const PipPlotInput input = {plan, sweep, &lines, budget};
  g_autoptr(PipChartResult) self = g_atomic_rc_box_new0(PipChartResult);
  self->measure = plan->measure;
  self->compare = plan->compare;
  self->x_label = plan->x.knob ? pip_knob_make_heading(plan->x.knob) : NULL;
  self->question = pip_describe_question(plan);
  self->offers = pip_list_offers(sweep);
  self->problems = g_ptr_array_ref(sweep->problems);
  self->fault = g_strdup(fault ? fault : sweep->fault);
  if (!draw(self, &input, error))
    return NULL;

  if (!has_points(self->plot))
    self->obstacle = explain_emptiness(&input);
  else if (self->fault)
    pip_plot_add_note(self->plot, self->fault);
  if (fault)
    pip_plot_add_note(self->plot, _("The chart is drawn without that choice."));
  keep_for_statistics(self, &input);
  return g_steal_pointer(&self);
}

PipChartResult *pip_chart_evaluate(PipChart *chart, const PipEffort *effort,
                                   GCancellable *cancellable, GError **error) {
  g_auto(PipEffort) own_effort = pip_effort_copy(effort);
  g_autoptr(PipBudget) budget = pip_budget_new(cancellable, own_effort.time_limit);
  g_autoptr(PipChartResult) self = evaluate(chart, NULL, &own_effort, budget, error);
  if (!self || !self->obstacle || !self->fault)
    return g_steal_pointer(&self);

  /* The chart keeps its choices, since a result that was taken out may well come back. */
  g_autoptr(PipStudy) copy = pip_study_copy(pip_part_get_study(chart));
  PipChart *rest = pip_study_find_chart(copy, pip_part_get_id(chart));
  if (!pip_chart_drop_lost_results(rest))
    return g_steal_pointer(&self);
  g_autoptr(PipChartResult) alive = evaluate(rest, self->fault, &own_effort, budget, error);
  return alive && alive->obstacle ? g_steal_pointer(&self) : g_steal_pointer(&alive);
}

static gpointer work(const PipJob *job, GCancellable *cancellable, GError **error) {
  return pip_chart_evaluate(job->chart, &job->effort, cancellable, error);
}

void pip_chart_evaluate_async(PipChart *chart, const PipEffort *effort, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data) {
  PipJob job = {work, (GDestroyNotify)pip_chart_result_unref, pip_part_get_study(chart), chart};
  pip_job_start(job, effort, cancellable, callback, user_data);
}

PipChartResult *pip_chart_evaluate_finish(GAsyncResult *result, GError **error) {
  return g_task_propagate_pointer(G_TASK(result), error);
}

PipChartResult *pip_chart_result_ref(PipChartResult *self) {
  return g_atomic_rc_box_acquire(self);
}

static void result_clear(gpointer data) {
  PipChartResult *self = data;
  gsize n_traces = self->details ? (gsize)self->plot->panels->len * self->plot->series->len : 0;
  for (gsize i = 0; i < n_traces; i++) {
    g_clear_pointer(&self->details[i].values, g_array_unref);
    g_clear_pointer(&self->details[i].cumulative, pip_cumulative_free);
  }
  g_free(self->details);
  g_clear_pointer(&self->plot, pip_plot_unref);
  g_clear_pointer(&self->problems, g_ptr_array_unref);
  g_clear_pointer(&self->dists, g_ptr_array_unref);
  g_clear_pointer(&self->offers, g_array_unref);
  g_free(self->x_label);
  g_free(self->question);
  g_free(self->success_label);
  g_free(self->obstacle);
  g_free(self->omission);
  g_free(self->fault);
  g_free(self->dists_caption);
}

void pip_chart_result_unref(PipChartResult *self) {
  g_atomic_rc_box_release_full(self, result_clear);
}

const PipPlot *pip_chart_result_get_plot(const PipChartResult *self) {
  return self->plot;
}

const char *pip_chart_result_get_obstacle(const PipChartResult *self) {
  return self->obstacle;
}

const char *pip_chart_result_get_omission(const PipChartResult *self) {
  return self->omission;
}

const GPtrArray *pip_chart_result_get_problems(const PipChartResult *self) {
  return self->problems;
}

char *pip_chart_result_describe(const PipChartResult *self) {
  return self->obstacle ? g_strdup(self->obstacle) : pip_plot_describe(self->plot);
}

GArray *pip_chart_result_get_offers(const PipChartResult *self) {
  return self->offers;
}

GPtrArray *pip_chart_result_get_dists(const PipChartResult *self) {
  return self->dists;
}

PipReportOptions pip_chart_result_get_report_options(const PipChartResult *self) {
  return self->report_options;
}

const char *pip_chart_result_get_dists_caption(const PipChartResult *self) {
  return self->dists_caption;
}
