#include "results/sweep.h"

#include <glib/gi18n.h>
#include <stdatomic.h>

#include "results/knob-words.h"
#include "results/playtest.h"
#include "results/sweep-problems.h"

typedef struct {
  PipSweep *sweep;
  PipCache *cache;
  PipBudget *budget;
  atomic_size_t n_points;
  GMutex lock;           /* guards the findings, and the sweep but for its cells */
  PipFindings *findings; /* for each track */
  PipFindings question;
} Job;

static void note_error(Job *job, PipFindings *findings, gsize cell, PipSlot culprit,
                       GError *error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
  if (findings->error && findings->error_cell < cell)
    return;
  g_clear_error(&findings->error);
  findings->error_cell = cell;
  findings->error = g_error_copy(error);
  findings->culprit = culprit;
}

/* Takes the message. */
static void note_fault(Job *job, gsize cell, char *taken) {
  g_autofree char *message = taken;
  g_autoptr(GError) error = NULL;
  pip_error_set(&error, PIP_ERROR_INVALID, PIP_NOWHERE, "%s", message);
  note_error(job, &job->question, cell, PIP_NO_SLOT, error);
}

static void note_choice(Job *job, GArray *known, guint output, guint rank) {
  PipOutput *chosen = &g_array_index(known, PipOutput, output);
  *(job->sweep->plan->query.two_way && rank == 1 ? &chosen->against : &chosen->shown) = TRUE;
}

static void note_outputs(Job *job, guint track, gsize number, const PipOutputs *outputs) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
  PipFindings *findings = &job->findings[track];
  if (outputs->warnings->len && (!findings->warnings || number < findings->warnings_cell)) {
    g_clear_pointer(&findings->warnings, g_ptr_array_unref);
    findings->warnings = g_ptr_array_ref(outputs->warnings);
    findings->warnings_cell = number;
  }

  GArray *known = job->sweep->outputs[track];
  for (guint i = 0; i < outputs->dists->len; i++) {
    const char *name = pip_outputs_get(outputs, i)->name;
    if (i == known->len)
      g_array_append_vals(known, &(PipOutput){g_strdup(name), pip_outputs_are_joint(outputs)}, 1);
    else if (g_strcmp0(g_array_index(known, PipOutput, i).name, name) != 0)
      g_clear_pointer(&g_array_index(known, PipOutput, i).name, g_free);
  }

  const PipCell *cell = &job->sweep->cells[number];
  if (cell->answers) {
    job->sweep->outputs_cut |= cell->n_answers < cell->answers->dists->len;
    for (guint i = 0; i < cell->answers->dists->len; i++)
      note_choice(job, known, pip_outputs_get(cell->answers, i)->index, i);
    return;
  }
  g_autoptr(GArray) columns = pip_outputs_list_columns(outputs);
  g_autoptr(GArray) picked =
      pip_result_query_pick(&job->sweep->plan->query, columns, pip_outputs_are_joint(outputs));
  for (guint i = 0; i < picked->len; i++)
    note_choice(job, known, g_array_index(picked, guint, i), i);
}

/* An outcome that this roll does not have never comes up. */
static PipValue measure_band(const PipPlan *plan, const PipNamedDist *answer,
                             const PipInterval *ranges, guint index) {
  const char *label = g_array_index(plan->bands, PipBand, index).label;
  gint64 outcome = 0;
  while (!ranges && answer->labels[outcome] && !g_str_equal(answer->labels[outcome], label))
    outcome++;
  PipInterval range = ranges ? ranges[index] : pip_interval_of(outcome);
  return pip_interval_is_empty(range)
             ? pip_value_of_chance((PipChance){.complement = 1, .denominator = 1})
             : plan->measure->take(answer->dist, (PipTaking){range.low, range.high});
}

static void measure(const PipPlan *plan, const PipNamedDist *answer, gint64 threshold,
                    const PipInterval *ranges, PipValue *values) {
  const PipTaking how = {threshold, G_MAXINT64, plan->spec->interval};
  for (guint i = 0; !answer->obstacle && i < pip_plan_count_values(plan); i++)
    values[i] = plan->query.wants_chance && answer->has_success
                    ? pip_value_of_chance(answer->success)
                : plan->bands ? measure_band(plan, answer, ranges, i)
                              : plan->measure->take(answer->dist, how);
}

static gboolean locate_bands(Job *job, gsize number, const PipBindings *knobs,
                             PipInterval *ranges) {
  const GArray *bands = job->sweep->plan->bands;
  g_autoptr(GError) fault = NULL;
  if (!pip_bands_locate(bands, knobs, ranges, &fault)) {
    /* Translators: %s is a message on what is wrong with it. */
    note_fault(job, number, g_strdup_printf(_("A band’s start has no value: %s"), fault->message));
    return FALSE;
  }
  for (guint i = 1; i + 1 < bands->len; i++)
    if (ranges[i].low > ranges[i + 1].low)
      g_atomic_int_set(&job->sweep->bands_cross, TRUE);
  return TRUE;
}

static gboolean measure_cell(Job *job, gsize number, const PipBindings *knobs, GError **error) {
  const PipPlan *plan = job->sweep->plan;
  PipCell *cell = &job->sweep->cells[number];
  if (atomic_fetch_add(&job->n_points, cell->n_answers) + cell->n_answers > PIP_MAX_CHART_POINTS)
    return pip_fail_too_many_points(error);

  gint64 threshold = 0;
  g_autoptr(GError) fault = NULL;
  if (plan->threshold && !pip_number_evaluate(plan->threshold, knobs, &threshold, &fault)) {
    /* Translators: %s is a message on what is wrong with the N in "chance of at least N". */
    note_fault(
        job, number,
        g_strdup_printf(_("The result needed for a success has no value: %s"), fault->message));
    return TRUE;
  }

  gsize stride = pip_plan_count_values(plan);
  g_autofree PipInterval *ranges =
      plan->bands && !plan->subject.labels ? g_new(PipInterval, stride) : NULL;
  if (ranges && !locate_bands(job, number, knobs, ranges))
    return TRUE;
  cell->values = pip_budget_alloc(
      job->budget, (plan->spec->playtest_rolls > 0 ? 2 : 1) * stride * MAX(cell->n_answers, 1),
      sizeof(PipValue), error);
  for (guint i = 0; cell->values && i < cell->n_answers; i++) {
    PipValue *values = cell->values + i * stride;
    measure(plan, pip_outputs_get(cell->answers, i), threshold, ranges, values);
    if (!pip_outputs_get(cell->answers, i)->obstacle && !values[0].defined)
      g_atomic_int_set(&job->sweep->any_unknown, TRUE);
    if (cell->sample)
      measure(plan, pip_outputs_get(cell->sample, i), threshold, ranges,
              values + cell->n_answers * stride);
  }
  return cell->values != NULL;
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

static void list_answered(PipCell *cell) {
  gboolean in_order = TRUE;
  for (guint i = 0; i < cell->n_answers; i++)
    in_order &= pip_outputs_get(cell->answers, i)->index == i;
  cell->outputs = in_order ? NULL : g_new(guint, cell->n_answers);
  for (guint i = 0; !in_order && i < cell->n_answers; i++)
    cell->outputs[i] = pip_outputs_get(cell->answers, i)->index;
}

static gboolean answer_cell(Job *job, gsize number, const PipSource *source,
                            const PipOutputs *outputs, const PipOutputs *sample,
                            const PipBindings *knobs, GError **error) {
  const PipPlan *plan = job->sweep->plan;
  PipCell *cell = &job->sweep->cells[number];
  g_autoptr(GError) fault = NULL;
  cell->answers = pip_inquiry_answer(plan->inquiry, outputs, knobs, job->budget, &fault);
  if (cell->answers && sample)
    cell->sample = pip_inquiry_answer(plan->inquiry, sample, knobs, job->budget, &fault);
  if (fault && ends_everything(fault)) {
    g_propagate_error(error, g_steal_pointer(&fault));
    return FALSE;
  }
  if (fault)
    note_fault(job, number,
               plan->sources->len > 1 ? pip_state_value(source->name, fault->message)
                                      : g_strdup(fault->message));

  if (!cell->answers)
    return TRUE;
  /* The baseline's own output is not drawn, so it leaves room for one more. */
  cell->n_answers = MIN(cell->answers->dists->len, plan->max_groups + (source == plan->baseline));
  list_answered(cell);
  return TRUE;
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
  g_autoptr(PipOutputs) outputs =
      pip_cache_evaluate(job->cache, source->settings, knobs, memo, job->budget, &culprit, &fault);
  g_autoptr(PipOutputs) sample = NULL;
  if (outputs && plan->spec->playtest_rolls > 0 && pip_settings_get_kind(source->settings)->sample)
    sample = play(job, source, number, knobs, &fault);
  if (fault && ends_everything(fault)) {
    g_propagate_error(error, g_steal_pointer(&fault));
    return FALSE;
  }
  if (fault)
    note_error(job, &job->findings[index.track], number, culprit, fault);
  if (!outputs)
    return TRUE;

  if (plan->inquiry && !answer_cell(job, number, source, outputs, sample, knobs, error))
    return FALSE;
  note_outputs(job, index.track, number, outputs);
  if (!plan->measure->take || !cell->answers)
    return TRUE;
  if (!measure_cell(job, number, knobs, error))
    return FALSE;

  g_clear_pointer(&cell->sample, pip_outputs_unref);
  if (index.x != plan->x.current || index.panel != plan->panels.current)
    g_clear_pointer(&cell->answers, pip_outputs_unref);
  return TRUE;
}

static void job_clear(Job *job) {
  for (guint i = 0; i < job->sweep->plan->tracks->len; i++) {
    g_clear_error(&job->findings[i].error);
    g_clear_pointer(&job->findings[i].warnings, g_ptr_array_unref);
  }
  g_free(job->findings);
  g_clear_error(&job->question.error);
  g_mutex_clear(&job->lock);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

static void output_clear(gpointer data) {
  g_free(((PipOutput *)data)->name);
}

PipSweep *pip_sweep_run(const PipPlan *plan, const PipEffort *effort, PipBudget *budget,
                        GError **error) {
  g_autoptr(PipSweep) self = g_new0(PipSweep, 1);
  self->plan = plan;
  self->cells = g_new0(PipCell, pip_plan_count_cells(plan));
  self->problems = g_ptr_array_new_with_free_func((GDestroyNotify)pip_problem_free);
  self->outputs = g_new(GArray *, plan->tracks->len);
  for (guint i = 0; i < plan->tracks->len; i++) {
    self->outputs[i] = g_array_new(FALSE, FALSE, sizeof(PipOutput));
    g_array_set_clear_func(self->outputs[i], output_clear);
  }

  g_auto(Job) job = {self, effort->cache, budget,
                     .findings = g_new0(PipFindings, plan->tracks->len)};
  g_mutex_init(&job.lock);
  if (!pip_effort_run(effort, pip_plan_count_cells(plan), compute_cell, &job, budget, error))
    return NULL;

  for (guint i = 0; i < plan->sources->len; i++)
    pip_sweep_list_problems(self, plan->sources->pdata[i], job.findings);
  const GError *fault = plan->inquiry_error ? plan->inquiry_error : job.question.error;
  self->fault = fault ? g_strdup(fault->message) : pip_sweep_find_unknown_key(self);
  return g_steal_pointer(&self);
}

void pip_sweep_free(PipSweep *self) {
  for (gsize i = 0; i < pip_plan_count_cells(self->plan); i++) {
    pip_budget_free(self->cells[i].values);
    g_free(self->cells[i].outputs);
    g_clear_pointer(&self->cells[i].answers, pip_outputs_unref);
    g_clear_pointer(&self->cells[i].sample, pip_outputs_unref);
  }
  for (guint i = 0; i < self->plan->tracks->len; i++)
    g_array_unref(self->outputs[i]);
  g_free(self->outputs);
  g_free(self->cells);
  g_ptr_array_unref(self->problems);
  g_free(self->fault);
  g_free(self);
}
