/* The ranges with the least sum of squared differences between their chances and the wanted shares.
 *
 * The best way to give the first results to the first entries is found entry by entry. A square is
 * convex, so where the last of them starts never moves back as its end moves on. That lets each
 * entry be solved by halving. */

#include <math.h>

#include "study/tables/private.h"

#define MAX_RESULTS 10000

typedef struct {
  const double *below;  /* by count of results: the chance of so many of the lowest */
  const double *before; /* likewise: the least cost of giving them to the earlier entries */
  double *cost;         /* the same with this entry too */
  int *starts;          /* and how many of them the earlier entries then have */
  double wanted;
} Fitter;

static void solve(const Fitter *self, int low, int high, int least_start, int most_start) {
  if (low > high)
    return;
  int end = (low + high) / 2;
  self->cost[end] = INFINITY;
  self->starts[end] = least_start;
  for (int start = least_start; start <= MIN(most_start, end - 1); start++) {
    double miss = self->below[end] - self->below[start] - self->wanted;
    if (self->before[start] + miss * miss < self->cost[end]) {
      self->cost[end] = self->before[start] + miss * miss;
      self->starts[end] = start;
    }
  }
  solve(self, low, end - 1, least_start, self->starts[end]);
  solve(self, end + 1, high, self->starts[end], most_start);
}

static gboolean check_size(const PipRandomTable *self, const PipDist *dist, GError **error) {
  if (dist->length < self->entries->len)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("There are %u rows, but fewer different results: %u. Use larger dice."),
                         self->entries->len, (guint)dist->length);
  return dist->length <= MAX_RESULTS ||
         pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                       _("The dice of a random table can have at most %d different results."),
                       MAX_RESULTS);
}

gboolean pip_random_table_fit(PipRandomTable *self, const PipDist *dist, GError **error) {
  if (!check_size(self, dist, error))
    return FALSE;
  int n_results = (int)dist->length, n_entries = (int)self->entries->len;
  gsize width = dist->length + 1;
  g_autofree double *below = g_new0(double, width);
  g_autofree double *costs = g_new0(double, 2 * width);
  g_autofree int *starts = g_new0(int, width *n_entries);

  for (int i = 0; i < n_results; i++)
    below[i + 1] = below[i] + dist->weights[i] / dist->total;
  for (int i = 0; i < n_entries; i++) {
    const Fitter fitter = {below, costs + i % 2 * width, costs + (i + 1) % 2 * width,
                           starts + i * width, pip_random_table_get(self, i)->wanted};
    solve(&fitter, i + 1, n_results, i, i == 0 ? 0 : n_results - 1);
  }
  for (int i = n_entries - 1, end = n_results; i >= 0; i--) {
    int start = starts[i * width + end];
    PipTableEntry *entry = pip_random_table_get(self, i);
    entry->first = start > 0 || pip_dist_has_min(dist) ? dist->values[start] : G_MININT64;
    entry->last = end < n_results || pip_dist_has_max(dist) ? dist->values[end - 1] : G_MAXINT64;
    /* An endless roll may have results between two that are listed. */
    if (dist->cut && end < n_results)
      entry->last = dist->values[end] - 1;
    end = start;
  }
  return TRUE;
}
