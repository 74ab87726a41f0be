#include "engine/mix.h"

#include "engine/dist-private.h"
#include "engine/tally.h"

/* Values go into an array while it is short or would be at least this full, else into a tally. */
#define SHORT_SPAN 2048
#define CELLS_PER_VALUE 6
#define FIRST_CELLS 48

struct _PipMix {
  PipBudget *budget;
  gboolean exact, cut, unbounded_below, unbounded_above;
  PipInterval unlisted;
  double denominator; /* what a weight of 1 is stored as: the common multiple of the totals */
  double weight;      /* of all that was added */
  gsize n_added;
  gint64 lowest, highest;

  gint64 base; /* the value of cells[0] */
  gsize n_cells;
  PipAccumulator *cells;
  gboolean sparse;
  PipTally tally;
  PipAccumulator first_cells[FIRST_CELLS]; /* most mixes are tiny, and need no allocation */
};

PipMix *pip_mix_new(gboolean exact, PipBudget *budget) {
  PipMix *self = g_new(PipMix, 1);
  *self =
      (PipMix){.budget = budget, .exact = exact, .unlisted = PIP_INTERVAL_EMPTY, .denominator = 1};
  self->lowest = G_MAXINT64;
  self->highest = G_MININT64;
  return self;
}

PipMix *pip_mix_new_over(const PipDist *cases, PipBudget *budget) {
  PipMix *self = pip_mix_new(TRUE, budget);
  pip_mix_rest_on(self, cases);
  return self;
}

static void drop_cells(PipMix *self) {
  if (self->cells != self->first_cells)
    pip_budget_free(self->cells);
  self->cells = NULL;
  self->n_cells = 0;
}

void pip_mix_free(PipMix *self) {
  drop_cells(self);
  pip_tally_clear(&self->tally);
  g_free(self);
}

void pip_mix_mark_cut(PipMix *self, PipInterval unlisted) {
  self->cut = TRUE;
  self->exact = FALSE;
  self->unlisted = pip_interval_join(self->unlisted, unlisted);
}

void pip_mix_rest_on(PipMix *self, const PipDist *cases) {
  self->exact &= cases->exact;
  if (cases->cut)
    pip_mix_mark_cut(self, pip_interval_is_empty(cases->unlisted) ? PIP_INTERVAL_EMPTY
                                                                  : PIP_INTERVAL_ANY);
}

static gboolean go_sparse(PipMix *self, GError **error) {
  for (gsize i = 0; i < self->n_cells; i++) {
    if (!pip_budget_step(self->budget, i, error))
      return FALSE;
    double weight = pip_accumulated(&self->cells[i]);
    if (weight > 0 &&
        !pip_tally_add(&self->tally, self->base + (gint64)i, weight, self->budget, error))
      return FALSE;
  }
  drop_cells(self);
  self->sparse = TRUE;
  return TRUE;
}

static gboolean move_cells(PipMix *self, gint64 low, gint64 high, GError **error) {
  gsize span = pip_distance(low, high) + 1;
  gboolean fits_first = !self->cells && span <= FIRST_CELLS;
  gsize n_cells = fits_first ? FIRST_CELLS : self->cells ? 2 * span : span;
  PipAccumulator *cells = fits_first
                              ? self->first_cells
                              : pip_budget_alloc(self->budget, n_cells, sizeof *cells, error);
  if (!cells)
    return FALSE;
  gint64 base = low - (gint64)(n_cells - span) / 3;
  for (gint64 value = self->lowest; self->cells && value <= self->highest; value++) {
    if (!pip_budget_step(self->budget, value - self->lowest, error)) {
      pip_budget_free(cells);
      return FALSE;
    }
    cells[value - base] = self->cells[value - self->base];
  }
  drop_cells(self);
  self->cells = cells;
  self->n_cells = n_cells;
  self->base = base;
  return TRUE;
}

static gsize count_used_cells(const PipMix *self) {
  gsize used = 0;
  for (gsize i = 0; i < self->n_cells; i++)
    used += self->cells[i].sum > 0;
  return used;
}

static gboolean make_room(PipMix *self, gint64 low, gint64 high, gsize n_values, GError **error) {
  if (self->sparse)
    return TRUE;
  low = MIN(low, self->lowest);
  high = MAX(high, self->highest);
  if (!self->n_cells || low < self->base || pip_distance(self->base, high) >= self->n_cells) {
    gsize n_used = count_used_cells(self) + n_values;
    guint64 limit = MIN(SHORT_SPAN + CELLS_PER_VALUE * n_used, PIP_MAX_OUTCOMES);
    /* Near the ends of the 64-bit range there is no room for an array's spare cells. */
    if (pip_distance(low, high) >= limit || low < G_MININT64 / 2 || high > G_MAXINT64 / 2)
      return go_sparse(self, error);
    if (!move_cells(self, low, high, error))
      return FALSE;
  }
  self->lowest = low;
  self->highest = high;
  return TRUE;
}

static inline gboolean store(PipMix *self, gint64 value, double weight, GError **error) {
  if (self->sparse)
    return pip_tally_add(&self->tally, value, weight, self->budget, error);
  g_assert(self->cells);
  pip_accumulate(&self->cells[value - self->base], weight);
  return TRUE;
}

gboolean pip_mix_add_value(PipMix *self, gint64 value, double weight, GError **error) {
  self->weight += weight;
  gboolean has_room = self->lowest <= value && value <= self->highest;
  return pip_budget_step(self->budget, self->n_added++, error) &&
         (has_room || make_room(self, value, value, 1, error)) &&
         store(self, value, MAX(weight * self->denominator, PIP_TINY), error);
}

/* Makes the denominator a multiple of the total, or gives up exactness. */
static void admit_total(PipMix *self, double total) {
  guint64 common = pip_gcd((guint64)self->denominator, (guint64)total);
  double factor = total / (double)common;
  if (self->weight * self->denominator * factor >= PIP_EXACT_LIMIT) {
    self->exact = FALSE;
    return;
  }
  if (factor == 1)
    return;
  self->denominator *= factor;
  for (gsize i = 0; i < self->n_cells; i++)
    self->cells[i].sum *= factor;
  pip_tally_scale(&self->tally, factor);
}

gboolean pip_mix_add(PipMix *self, const PipDist *dist, double weight, GError **error) {
  if (dist->length == 0)
    return TRUE;
  if (dist->cut)
    pip_mix_mark_cut(self, dist->unlisted);
  self->unbounded_below |= dist->unbounded_below;
  self->unbounded_above |= dist->unbounded_above;
  self->weight += weight;
  self->n_added += dist->length;
  self->exact &= dist->exact && weight >= 1;
  if (self->exact)
    admit_total(self, dist->total);
  if (!pip_budget_spend(self->budget, 30 + 4 * dist->length, error) ||
      !make_room(self, pip_dist_min(dist), pip_dist_max(dist), dist->length, error))
    return FALSE;

  double factor = MAX(weight * (self->denominator / dist->total), PIP_TINY);
  double least = factor < 1 ? PIP_TINY / factor : 0;
  for (gsize i = 0; i < dist->length; i++)
    if (!pip_budget_step(self->budget, i, error) ||
        !store(self, dist->values[i], factor * MAX(dist->weights[i], least), error))
      return FALSE;
  return TRUE;
}

static PipDist *collect_tally(PipMix *self, GError **error) {
  if (!pip_tally_sort(&self->tally, self->budget, error))
    return NULL;
  g_autoptr(PipDist) dist = pip_dist_alloc(self->tally.length, self->budget, error);
  for (gsize i = 0; dist && i < dist->length; i++) {
    if (!pip_budget_step(self->budget, i, error))
      return NULL;
    dist->values[i] = self->tally.entries[i].value;
    dist->weights[i] = pip_accumulated(&self->tally.entries[i].weight);
  }
  return g_steal_pointer(&dist);
}

static PipDist *collect_cells(PipMix *self, GError **error) {
  const PipAccumulator *cells = self->cells + (self->lowest - self->base);
  gsize span = pip_distance(self->lowest, self->highest) + 1;
  g_autoptr(PipDist) dist = pip_dist_alloc(count_used_cells(self), self->budget, error);
  for (gsize i = 0, filled = 0; dist && i < span; i++) {
    if (!pip_budget_step(self->budget, i, error))
      return NULL;
    if (cells[i].sum > 0) {
      dist->values[filled] = self->lowest + (gint64)i;
      dist->weights[filled++] = pip_accumulated(&cells[i]);
    }
  }
  return g_steal_pointer(&dist);
}

PipDist *pip_mix_finish(PipMix *self, GError **error) {
  if (self->n_added == 0)
    return pip_dist_new_empty();
  PipDist *dist = self->sparse ? collect_tally(self, error) : collect_cells(self, error);
  if (!dist)
    return NULL;
  dist->cut = self->cut;
  dist->unlisted = self->unlisted;
  dist->unbounded_below = self->unbounded_below;
  dist->unbounded_above = self->unbounded_above;
  return pip_dist_seal(dist, self->exact);
}
