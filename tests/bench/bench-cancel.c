/* Prints, for each formula, the longest time in ms from cancelling it to its thread's end. */

#include <stdio.h>

#include "evaluate/formula.h"

typedef struct {
  PipFormula *formula;
  GCancellable *cancellable;
} Job;

static gpointer evaluate(gpointer data) {
  Job *job = data;
  g_autoptr(PipBudget) budget = pip_budget_new(job->cancellable, 0);
  g_autoptr(PipDist) dist = pip_formula_evaluate(job->formula, NULL, NULL, budget, NULL);
  return NULL;
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    g_autoptr(PipFormula) formula = pip_formula_parse(argv[i], NULL);
    gint64 longest = 0;
    for (gulong delay = 10000; delay < G_USEC_PER_SEC; delay = delay * 3 / 2) {
      g_autoptr(GCancellable) cancellable = g_cancellable_new();
      Job job = {formula, cancellable};
      GThread *thread = g_thread_new("evaluation", evaluate, &job);
      g_usleep(delay);
      gint64 start = g_get_monotonic_time();
      g_cancellable_cancel(cancellable);
      g_thread_join(thread);
      gint64 taken = g_get_monotonic_time() - start;
      longest = MAX(longest, taken);
    }
    printf("%.1f\n", longest / 1000.0);
  }
  return 0;
}
