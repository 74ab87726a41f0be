#include "results/sweep.h"

#include <glib/gi18n.h>
#include <stdatomic.h>

#include "results/knob-words.h"
#include "results/playtest.h"

/* The first of something in the order of the cells, whichever thread comes upon it first. */
typedef struct {
  gsize error_cell;
  GError *error;
  PipSlot culprit;
  gsize warnings_cell;
  GPtrArray *warnings;
} Findings;

typedef struct {
  PipSweep *sweep;
  PipCache *cache;
  PipBudget *budget;
  atomic_size_t n_points;
  GMutex lock;        /* guards the findings, and the sweep but for its cells */
  Findings *findings; /* for each track */
  Findings threshold;
} Job;

static void note_error(Job *job, Findings *findings, gsize cell, PipSlot culprit, GError *error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
  if (findings->error && findings->error_cell < cell)
    return;
  g_clear_error(&findings->error);
  findings->error_cell = cell;
  findings->error = g_error_copy(error);
  findings->culprit = culprit;
}

static void note_outputs(Job *job, guint track, gsize cell, const PipOutputs *outputs) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
  Findings *findings = &job->findings[track];
  if (outputs->warnings->len && (!findings->warnings || cell < findings->warnings_cell)) {
    g_clear_pointer(&findings->warnings, g_ptr_array_unref);
    findings->warnings = g_ptr_array_ref(outputs->warnings);
    findings->warnings_cell = cell;
  }

  GPtrArray *names = job->sweep->output_names[track];
  guint n_outputs = job->sweep->cells[cell].n_outputs;
  job->sweep->outputs_cut |= n_outputs < outputs->dists->len;
  for (guint i = 0; i < n_outputs; i++) {
    const char *name = ((const PipNamedDist *)outputs->dists->pdata[i])->name;
    if (i == names->len)
      g_ptr_array_add(names, g_strdup(name));
    else if (g_strcmp0(names->pdata[i], name) != 0)
      g_clear_pointer(&names->pdata[i], g_free);
  }
}

static gboolean measure(const Job *job, const PipDist *whole, gint64 threshold, PipValue *values,
                        GError **error) {
  const PipPlan *plan = job->sweep->plan;
  g_autoptr(PipDist) dist = NULL;
  if (!pip_dist_take_measurable(whole, plan->spec->above_zero, &dist, NULL, job->budget, error))
    return FALSE;
  for (guint i = 0; dist && i < pip_plan_count_values(plan); i++) {
    const PipBand *band = plan->bands ? &g_array_index(plan->bands, PipBand, i) : NULL;
    values[i] = plan->measure->take(dist, (PipTaking){band ? band->first : threshold,
                                                      band ? band->last : G_MAXINT64,
                                                      plan->spec->interval});
  }
  return TRUE;
}

static gboolean measure_cell(Job *job, gsize number, const PipBindings *knobs, GError **error) {
  const PipPlan *plan = job->sweep->plan;
  PipCell *cell = &job->sweep->cells[number];
  if (atomic_fetch_add(&job->n_points, cell->n_outputs) + cell->n_outputs > PIP_MAX_CHART_POINTS)
    return pip_fail_too_many_points(error);

  gint64 threshold = 0;
  g_autoptr(GError) fault = NULL;
  if (plan->threshold && !pip_number_evaluate(plan->threshold, knobs, &threshold, &fault)) {
    note_error(job, &job->threshold, number, PIP_NO_SLOT, fault);
    return TRUE;
  }

  gsize stride = pip_plan_count_values(plan);
  cell->values = pip_budget_alloc(
      job->budget, (plan->spec->playtest_rolls > 0 ? 2 : 1) * stride * MAX(cell->n_outputs, 1),
      sizeof(PipValue), error);
  if (!cell->values)
    return FALSE;
  for (guint i = 0; i < cell->n_outputs; i++) {
    PipValue *values = cell->values + i * stride;
    if (!measure(job, pip_outputs_get(cell->outputs, i)->dist, threshold, values, error) ||
        (cell->sample && !measure(job, pip_outputs_get(cell->sample, i)->dist, threshold,
                                  values + cell->n_outputs * stride, error)))
      return FALSE;
  }
  return TRUE;
}

static PipOutputs *play(const Job *job, const PipSource *source, gsize number,
                        const PipBindings *knobs, GError **error) {
  const PipPlan *plan = job->sweep->plan;
  gsize point = number - pip_plan_number_cell(plan, (PipCellIndex){.track = source->first_track});
  return pip_outputs_sample(source->settings, knobs, plan->spec->playtest_rolls,
                            pip_playtest_seed(source->seed, 0, point), job->budget, NULL, error);
}

/* One roll that is too large does not keep the others from being drawn; running out of time does.
 */
static gboolean ends_everything(const GError *error) {
  return pip_error_is_interruption(error) &&
         !g_error_matches(error, PIP_ERROR, PIP_ERROR_MEMORY_LIMIT);
}

static gboolean compute_cell(gsize number, PipMemo *memo, gpointer data, GError **error) {
  Job *job = data;
  const PipPlan *plan = job->sweep->plan;
  PipCell *cell = &job->sweep->cells[number];
  PipCellIndex index = pip_plan_locate_cell(plan, number);
  const PipSource *source = pip_plan_get_track(plan, index.track)->source;
  g_autoptr(PipBindings) knobs = pip_plan_bind(plan, index);

  g_autoptr(GError) fault = NULL;
  PipSlot culprit = PIP_NO_SLOT;
  cell->outputs =
      pip_cache_evaluate(job->cache, source->settings, knobs, memo, job->budget, &culprit, &fault);
  if (cell->outputs && plan->spec->playtest_rolls > 0 &&
      pip_settings_get_kind(source->settings)->sample)
    cell->sample = play(job, source, number, knobs, &fault);
  if (fault && ends_everything(fault)) {
    g_propagate_error(error, g_steal_pointer(&fault));
    return FALSE;
  }
  if (fault)
    note_error(job, &job->findings[index.track], number, culprit, fault);
  if (!cell->outputs)
    return TRUE;

  /* The baseline's own output is not drawn, so it leaves room for one more. */
  cell->n_outputs = MIN(cell->outputs->dists->len, PIP_MAX_SERIES + (source == plan->baseline));
  note_outputs(job, index.track, number, cell->outputs);
  if (pip_measure_is_distribution(plan->measure))
    return TRUE;
  if (!measure_cell(job, number, knobs, error))
    return FALSE;

  g_clear_pointer(&cell->sample, pip_outputs_unref);
  if (index.x != plan->x.current || index.panel != plan->panels.current)
    g_clear_pointer(&cell->outputs, pip_outputs_unref);
  return TRUE;
}

/* The values of those swept knobs that matter to the cell's roll. */
static char *describe_cell(const PipPlan *plan, gsize number) {
  PipCellIndex index = pip_plan_locate_cell(plan, number);
  PipRoll *roll = pip_plan_get_track(plan, index.track)->source->roll;
  g_autoptr(PipBindings) knobs = pip_plan_bind(plan, index);
  PipKnob *swept[] = {plan->x.knob, plan->series.knob, plan->panels.knob};

  g_autoptr(GPtrArray) parts = pip_parts_new();
  for (gsize i = 0; i < G_N_ELEMENTS(swept); i++)
    if (swept[i] && pip_roll_uses_knob(roll, pip_knob_get_name(swept[i])))
      g_ptr_array_add(parts, pip_knob_state_bound_value(swept[i], knobs));
  return pip_parts_join(parts);
}

static void add_problem(PipSweep *self, const PipSource *source, PipProblem problem) {
  problem.roll = pip_part_get_id(source->roll);
  g_ptr_array_add(self->problems, g_memdup2(&problem, sizeof problem));
}

static void list_problems(PipSweep *self, const PipSource *source, const Findings *findings) {
  const Findings *failed = NULL;
  const Findings *warned = NULL;
  for (guint i = source->n_tracks; i-- > 0;) {
    const Findings *track = &findings[source->first_track + i];
    failed = track->error ? track : failed;
    warned = track->warnings ? track : warned;
  }

  if (source->parse_error)
    add_problem(self, source,
                (PipProblem){.remark = pip_remark_new_from_error(source->parse_error)});
  if (failed)
    add_problem(self, source,
                (PipProblem){.culprit = failed->culprit,
                             .remark = pip_remark_new_from_error(failed->error),
                             .where = describe_cell(self->plan, failed->error_cell)});
  for (guint i = 0; warned && i < warned->warnings->len; i++)
    add_problem(self, source,
                (PipProblem){.is_warning = TRUE,
                             .remark = pip_remark_copy(warned->warnings->pdata[i]),
                             .where = describe_cell(self->plan, warned->warnings_cell)});
}

static void job_clear(Job *job) {
  for (guint i = 0; i < job->sweep->plan->tracks->len; i++) {
    g_clear_error(&job->findings[i].error);
    g_clear_pointer(&job->findings[i].warnings, g_ptr_array_unref);
  }
  g_free(job->findings);
  g_clear_error(&job->threshold.error);
  g_mutex_clear(&job->lock);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

PipSweep *pip_sweep_run(const PipPlan *plan, const PipEffort *effort, PipBudget *budget,
                        GError **error) {
  g_autoptr(PipSweep) self = g_new0(PipSweep, 1);
  self->plan = plan;
  self->cells = g_new0(PipCell, pip_plan_count_cells(plan));
  self->problems = g_ptr_array_new_with_free_func((GDestroyNotify)pip_problem_free);
  self->output_names = g_new(GPtrArray *, plan->tracks->len);
  for (guint i = 0; i < plan->tracks->len; i++)
    self->output_names[i] = g_ptr_array_new_with_free_func(g_free);

  g_auto(Job) job = {self, effort->cache, budget, .findings = g_new0(Findings, plan->tracks->len)};
  g_mutex_init(&job.lock);
  if (!pip_effort_run(effort, pip_plan_count_cells(plan), compute_cell, &job, budget, error))
    return NULL;

  for (guint i = 0; i < plan->sources->len; i++)
    list_problems(self, plan->sources->pdata[i], job.findings);
  if (job.threshold.error)
    /* Translators: %s is a message on what is wrong with the N in "chance of at least N". */
    self->threshold_fault = g_strdup_printf(_("The result needed for a success has no value: %s"),
                                            job.threshold.error->message);
  return g_steal_pointer(&self);
}

void pip_sweep_free(PipSweep *self) {
  for (gsize i = 0; i < pip_plan_count_cells(self->plan); i++) {
    pip_budget_free(self->cells[i].values);
    g_clear_pointer(&self->cells[i].outputs, pip_outputs_unref);
    g_clear_pointer(&self->cells[i].sample, pip_outputs_unref);
  }
  for (guint i = 0; i < self->plan->tracks->len; i++)
    g_ptr_array_unref(self->output_names[i]);
  g_free(self->output_names);
  g_free(self->cells);
  g_ptr_array_unref(self->problems);
  g_free(self->threshold_fault);
  g_free(self);
}

PipValue pip_sweep_get_value(const PipSweep *self, PipCellIndex index, guint output, guint band,
                             gboolean of_sample) {
  const PipCell *cell = pip_sweep_get_cell(self, index);
  if (!cell->values || output >= cell->n_outputs)
    return (PipValue){0};
  return cell
      ->values[((of_sample ? cell->n_outputs : 0) + output) * pip_plan_count_values(self->plan) +
               band];
}

const PipDist *pip_sweep_get_dist(const PipSweep *self, PipCellIndex index, guint output) {
  const PipCell *cell = pip_sweep_get_cell(self, index);
  if (!cell->outputs || output >= cell->n_outputs)
    return NULL;
  return ((const PipNamedDist *)cell->outputs->dists->pdata[output])->dist;
}

const PipDist *pip_sweep_get_sample(const PipSweep *self, PipCellIndex index, guint output) {
  const PipCell *cell = pip_sweep_get_cell(self, index);
  return cell->sample && output < cell->n_outputs ? pip_outputs_get(cell->sample, output)->dist
                                                  : NULL;
}
