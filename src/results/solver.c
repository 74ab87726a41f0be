#include "results/solver.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"
#include "chart/text/format.h"
#include "results/combinations.h"
#include "results/job.h"
#include "study/inquiry.h"
#include "study/value.h"

/* Misses that agree to this share of the goal's size are equals. */
#define EQUAL 1e-11
#define DECIMALS 2

typedef struct {
  gsize number; /* of the combination */
  PipValue value;
  double miss; /* in steps of what counts as equal */
  PipComplexity complexity;
} Trial;

typedef struct {
  const PipSearch *search;
  const PipCombinations *combinations;
  const PipInquiry *inquiry;
  PipBudget *budget;
  Trial *trials;
  GError *first_fault; /* that of the first combination, which one thread alone tries */
  PipSlot first_culprit;
} Solver;

static gboolean check_result(const PipResultQuery *query, const PipOutputs *outputs,
                             GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < outputs->dists->len; i++)
    if (pip_outputs_get(outputs, i)->name)
      g_ptr_array_add(names, pip_outputs_get(outputs, i)->name);
  return pip_result_query_check_keys(query, names, outputs->dists->len, error);
}

/* The first of the answers is the one that counts. */
static PipOutputs *evaluate(const Solver *self, const PipCombination *combination, PipMemo *memo,
                            PipSlot *culprit, GError **error) {
  g_autoptr(PipOutputs) outputs = pip_outputs_evaluate(combination->settings, combination->knobs,
                                                       memo, self->budget, culprit, error);
  g_autoptr(PipOutputs) answers =
      outputs && check_result(&self->inquiry->query, outputs, error)
          ? pip_inquiry_answer(self->inquiry, outputs, combination->knobs, self->budget, error)
          : NULL;
  if (!answers)
    return NULL;
  const PipNamedDist *answer = pip_outputs_get(answers, 0);
  if (answer && !answer->obstacle)
    return g_steal_pointer(&answers);
  pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, "%s",
                answer ? answer->obstacle : _("The script has no output yet."));
  return NULL;
}

/* Whatever can happen misses a goal of 0%, however narrowly, and so with 100%. */
static double measure_miss(const PipValue *value, const PipGoal *goal) {
  double miss = round(fabs(value->number - goal->value) / (EQUAL * MAX(1, fabs(goal->value))));
  gboolean only_nearly = value->is_chance && ((goal->value == 0 && value->chance.possible) ||
                                              (goal->value == 1 && !value->chance.certain));
  return only_nearly ? MAX(miss, 0.5) : miss;
}

static gboolean try_combination(gsize number, PipMemo *memo, gpointer data, GError **error) {
  Solver *self = data;
  g_auto(PipCombination) combination = pip_combinations_get(self->combinations, number);
  if (combination.redundant)
    return TRUE;

  g_autoptr(GError) fault = NULL;
  g_autoptr(PipOutputs) answers =
      evaluate(self, &combination, memo, number == 0 ? &self->first_culprit : NULL, &fault);
  if (!answers) {
    gboolean fatal = pip_error_is_interruption(fault);
    if (fatal || number == 0)
      g_propagate_error(fatal ? error : &self->first_fault, g_steal_pointer(&fault));
    return !fatal;
  }

  const PipGoal *goal = &self->search->goal;
  const PipNamedDist *answer = pip_outputs_get(answers, 0);
  PipValue value =
      goal->kind == PIP_GOAL_AVERAGE
          ? pip_value_of_average(answer->dist, 0)
          : pip_value_of_chance(answer->has_success
                                    ? answer->success
                                    : pip_dist_chance(answer->dist, goal->at_least, G_MAXINT64));
  if (!value.defined && number == 0)
    pip_error_set(&self->first_fault, PIP_ERROR_INVALID, PIP_NOWHERE,
                  _("The average is unknown, because it rests on the rarest results"));
  self->trials[number] = (Trial){number, value, measure_miss(&value, goal), combination.complexity};
  return TRUE;
}

static int compare_numbers(double a, double b) {
  return (a > b) - (a < b);
}

static int compare_trials(gconstpointer first, gconstpointer second) {
  const Trial *a = *(const Trial *const *)first;
  const Trial *b = *(const Trial *const *)second;
  int order = compare_numbers(a->miss, b->miss);
  if (order == 0)
    order = compare_numbers(a->complexity.n_rules, b->complexity.n_rules);
  if (order == 0)
    order = compare_numbers(a->complexity.size, b->complexity.size);
  return order != 0 ? order : compare_numbers(a->number, b->number);
}

static char *describe_miss(const Trial *trial, const PipGoal *goal) {
  const PipValue *value = &trial->value;
  if (trial->miss == 0)
    /* Translators: these settings meet the goal exactly. */
    return g_strdup(C_("goal", "exact"));

  return pip_format_value(value->is_chance ? PIP_Y_CHANCE_DIFFERENCE : PIP_Y_DIFFERENCE,
                          value->number - goal->value, 0, DECIMALS);
}

static void solution_free(gpointer data) {
  PipSolution *self = data;
  for (guint i = 0; i < self->n_parts; i++) {
    g_free(self->parts[i].knob);
    g_clear_pointer(&self->parts[i].roster, pip_roster_unref);
    g_free(self->parts[i].label);
    g_free(self->parts[i].text);
  }
  g_free(self->parts);
  g_free(self->value_text);
  g_free(self->miss_text);
  g_free(self->description);
  g_clear_pointer(&self->settings, pip_settings_unref);
  g_free(self);
}

static PipSolution *make_solution(const Solver *self, const Trial *trial) {
  PipSolution *solution = g_new0(PipSolution, 1);
  const PipValue *value = &trial->value;
  solution->value = value->number;
  solution->value_text = value->is_chance ? pip_chance_format_percent(&value->chance, DECIMALS)
                                          : pip_format_decimal(value->number, DECIMALS);
  solution->miss_text = describe_miss(trial, &self->search->goal);
  pip_combinations_describe(self->combinations, trial->number, solution);
  return solution;
}

static GPtrArray *pick_best(Solver *self, gsize n_trials, GError **error) {
  g_autoptr(GPtrArray) ranking = g_ptr_array_new();
  for (gsize i = 0; i < n_trials; i++)
    if (self->trials[i].value.defined)
      g_ptr_array_add(ranking, &self->trials[i]);
  if (ranking->len == 0) {
    g_propagate_error(error, g_error_copy(self->first_fault));
    return NULL;
  }

  g_ptr_array_sort(ranking, compare_trials);
  GPtrArray *solutions = g_ptr_array_new_with_free_func(solution_free);
  for (guint i = 0; i < MIN(ranking->len, MAX(self->search->max_solutions, 1)); i++)
    g_ptr_array_add(solutions, make_solution(self, ranking->pdata[i]));
  return solutions;
}

static gboolean check_count(guint64 count, GError **error) {
  if (count == 0)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("One of the ranges has no values to try."));
  if (count > PIP_MAX_COMBINATIONS)
    return pip_error_set(
        error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
        _("That is more than the limit of %d combinations. Vary fewer things, or narrow their ranges."),
        PIP_MAX_COMBINATIONS);
  return TRUE;
}

GPtrArray *pip_roll_solve(PipRoll *roll, PipChart *chart, const PipSearch *search,
                          const PipEffort *effort, GCancellable *cancellable, PipSlot *culprit,
                          GError **error) {
  guint64 count = pip_roll_count_combinations(roll, search->freedoms, search->n_freedoms);
  if (!check_count(count, error))
    return NULL;

  const char *keys[] = {search->result, NULL};
  gboolean for_chance = search->goal.kind == PIP_GOAL_CHANCE;
  g_autoptr(PipInquiry) inquiry =
      pip_inquiry_new(&(PipResultQuery){keys, PIP_DEFAULT_FIRST, .given = search->given,
                                        for_chance ? search->success : NULL, for_chance},
                      error);
  if (!inquiry)
    return NULL;

  g_auto(PipEffort) own_effort = pip_effort_copy(effort);
  g_autoptr(PipBudget) budget = pip_budget_new(cancellable, own_effort.time_limit);
  g_autofree Trial *trials = g_new0(Trial, count);
  g_autoptr(PipCombinations) combinations =
      pip_combinations_new(roll, chart, search->freedoms, search->n_freedoms);
  Solver self = {search, combinations, inquiry, budget, trials};

  gboolean finished = pip_effort_run(&own_effort, count, try_combination, &self, budget, error);
  GPtrArray *solutions = finished ? pick_best(&self, count, error) : NULL;
  if (finished && culprit)
    *culprit = self.first_culprit;
  g_clear_error(&self.first_fault);
  return solutions;
}

static PipSearch *search_copy(const PipSearch *search) {
  PipSearch *copy = g_memdup2(search, sizeof *search);
  PipFreedom *freedoms = g_memdup2(search->freedoms, search->n_freedoms * sizeof *freedoms);
  for (guint i = 0; i < search->n_freedoms; i++)
    freedoms[i].knob = g_strdup(freedoms[i].knob);
  copy->freedoms = freedoms;
  copy->result = g_strdup(search->result);
  copy->given = g_strdup(search->given);
  copy->success = g_strdup(search->success);
  return copy;
}

static void search_free(gpointer data) {
  PipSearch *search = data;
  for (guint i = 0; i < search->n_freedoms; i++)
    g_free((char *)search->freedoms[i].knob);
  g_free((PipFreedom *)search->freedoms);
  g_free((char *)search->result);
  g_free((char *)search->given);
  g_free((char *)search->success);
  g_free(search);
}

static gpointer work(const PipJob *job, GCancellable *cancellable, GError **error) {
  return pip_roll_solve(job->roll, job->chart, job->data, &job->effort, cancellable, NULL, error);
}

void pip_roll_solve_async(PipRoll *roll, PipChart *chart, const PipSearch *search,
                          const PipEffort *effort, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data) {
  PipJob job = {work,
                (GDestroyNotify)g_ptr_array_unref,
                pip_part_get_study(roll),
                chart,
                roll,
                search_copy(search),
                search_free};
  pip_job_start(job, effort, cancellable, callback, user_data);
}

GPtrArray *pip_roll_solve_finish(GAsyncResult *result, GError **error) {
  return g_task_propagate_pointer(G_TASK(result), error);
}
