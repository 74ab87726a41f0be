/* Cancels a formula, or steps if the text has several lines, at moments in its first second. Prints
 * how often it was still running, and the longest time in ms until its thread had ended. */

#include <stdio.h>

#include "evaluate/steps.h"

typedef struct {
  PipFormula *formula;
  PipSteps *steps;
  GCancellable *cancellable;
  GError *error;
} Job;

static gpointer evaluate(gpointer data) {
  Job *job = data;
  g_autoptr(PipBudget) budget = pip_budget_new(job->cancellable, 0);
  g_autoptr(PipDist) dist =
      job->formula ? pip_formula_evaluate(job->formula, NULL, NULL, budget, &job->error) : NULL;
  g_autoptr(PipJoint) joint =
      job->steps ? pip_steps_evaluate(job->steps, NULL, NULL, budget, &job->error) : NULL;
  return NULL;
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  gboolean is_steps = strchr(argv[1], '\n') != NULL;
  g_autoptr(PipFormula) formula = is_steps ? NULL : pip_formula_parse(argv[1], &error);
  g_autoptr(PipSteps) steps = is_steps ? pip_steps_parse(argv[1], NULL, &error) : NULL;
  if (error)
    g_error("%s", error->message);

  gint64 longest = 0;
  int n_cancelled = 0;
  for (gulong delay = 10000; delay < G_USEC_PER_SEC; delay = delay * 3 / 2) {
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Job job = {formula, steps, cancellable};
    GThread *thread = g_thread_new("evaluation", evaluate, &job);
    g_usleep(delay);
    gint64 start = g_get_monotonic_time();
    g_cancellable_cancel(cancellable);
    g_thread_join(thread);
    gint64 taken = g_get_monotonic_time() - start;
    longest = MAX(longest, taken);
    n_cancelled += g_error_matches(job.error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_clear_error(&job.error);
  }
  printf("%d %.1f\n", n_cancelled, longest / 1000.0);
  return 0;
}
