#include "engine/kept-total.h"

#include "engine/binomial.h"
#include "engine/convolve.h"
#include "engine/die.h"
#include "engine/dist-private.h"
#include "engine/sum.h"

/* Each case fixes the face of the last die dropped at either end. The dice strictly between those
 * two faces are then all kept, and independent, so the case is a polynomial in their die, which is
 * worked out by Horner's rule. Nothing is subtracted, so the tails keep their digits. */

/* Chances are lifted by this, to stay clear of denormals. */
#define LIFT 0x1p510
#define NEGLIGIBLE (PIP_TINY * LIFT)
#define MARGIN ((gint64)PIP_CONVOLVE_MARGIN)
/* Where the two methods cost the same: kept dice for each face, or for each pair of faces. */
#define FACES_PER_KEPT_DIE 4
#define PAIRS_PER_KEPT_DIE 6

/* Weights for the worths first…end - 1, with a margin of zeros around them. */
typedef struct {
  double *cells;
  gint64 first, end;
} Strip;

/* One end of the kept dice. */
typedef struct {
  gint64 n_dropped;
  gint64 worth;  /* of its face */
  double weight; /* of that face and those beyond it; 0 if no die is dropped */
  double beyond;
  double
      *fits; /* fits[m]: the chance, given m such dice, that the last one dropped is on the face */
} Edge;

typedef struct {
  const PipDist *die;
  const PipReading *reading;
  gint64 n_dice, n_kept;
  gint64 least_worth, range; /* worths count from the least */
  Edge low, high;
  Strip inner, total, spare;
  double *counts, *row;
  PipMix *mix;
  PipBudget *budget;
} Work;

static void find_worths(const PipDist *die, const PipReading *reading, gint64 *least,
                        gint64 *most) {
  *least = G_MAXINT64;
  *most = G_MININT64;
  for (gsize i = 0; i < die->length; i++) {
    gint64 worth = pip_reading_worth(reading, die->values[i]);
    *least = MIN(*least, worth);
    *most = MAX(*most, worth);
  }
}

gboolean pip_kept_total_suits(const PipSortedDice *sorted, const PipReading *reading) {
  const PipDiceGroup *group = sorted->groups;
  if (sorted->n_groups != 1 || reading->times || group->end - group->first < group->count ||
      (group->die->exact && pip_power(group->die->total, group->count) < PIP_EXACT_LIMIT))
    return FALSE;
  double n_kept = (double)(sorted->end - sorted->first), n_faces = (double)group->die->length;
  if (n_kept == 0 || n_kept == (double)group->count)
    return FALSE;
  gboolean both_ends = sorted->first > 0 && sorted->end < group->count;
  if (both_ends ? n_faces * n_faces > PAIRS_PER_KEPT_DIE * n_kept
                : n_faces > FACES_PER_KEPT_DIE * n_kept)
    return FALSE;
  gint64 least = 0, most = 0;
  find_worths(group->die, reading, &least, &most);
  double range = (double)pip_distance(least, most);
  return range <= 8 * n_faces && range * n_kept < PIP_MAX_OUTCOMES &&
         (double)pip_magnitude(least) * n_kept < 1e18;
}

static void clear_cells(Strip *self, gint64 first, gint64 end) {
  memset(self->cells + first, 0, (end - first) * sizeof *self->cells);
}

/* Widens the strip to hold a cell, and returns that. */
static double *strip_reach(Strip *self, gint64 at) {
  if (self->first == self->end) {
    self->first = self->end = at;
    clear_cells(self, at - MARGIN, at + MARGIN);
  }
  if (at < self->first) {
    clear_cells(self, at - MARGIN, self->first - MARGIN);
    self->first = at;
  }
  if (at >= self->end) {
    clear_cells(self, self->end + MARGIN, at + 1 + MARGIN);
    self->end = at + 1;
  }
  return self->cells + at;
}

static PipDist *strip_to_dist(const Strip *self, gint64 shift, double *sum, PipBudget *budget,
                              GError **error) {
  PipDist *dist = pip_dist_alloc(self->end - self->first, budget, error);
  if (!dist)
    return NULL;
  PipAccumulator all = {0};
  dist->length = 0;
  for (gint64 i = self->first; i < self->end; i++) {
    if (self->cells[i] > 0) {
      dist->values[dist->length] = i + shift;
      pip_accumulate(&all, dist->weights[dist->length++] = self->cells[i]);
    }
  }
  *sum = pip_accumulated(&all);
  return pip_dist_seal(dist, FALSE);
}

static gboolean add_inner_die(Work *self, GError **error) {
  Strip from = self->total, *to = &self->total;
  const Strip *inner = &self->inner;
  *to = (Strip){self->spare.cells, from.first + inner->first, from.end + inner->end - 1};
  self->spare = from;
  if (!pip_convolve(from.cells + from.first, from.end - from.first, inner->cells + inner->first,
                    inner->end - inner->first, to->cells + to->first, self->budget, error))
    return FALSE;
  while (to->end - to->first > 1 && to->cells[to->first] <= NEGLIGIBLE)
    to->first++;
  while (to->end - to->first > 1 && to->cells[to->end - 1] <= NEGLIGIBLE)
    to->end--;
  clear_cells(to, to->first - MARGIN, to->first);
  clear_cells(to, to->end, to->end + MARGIN);
  return TRUE;
}

/* Adds what the dice at the two edges are worth, for each way to share them out. */
static void add_outer_dice(Work *self, gint64 n_outer, double chance) {
  const Edge *low = &self->low, *high = &self->high;
  gint64 fewest = low->n_dropped ? high->n_dropped : n_outer;
  gint64 most = high->n_dropped ? n_outer - low->n_dropped : 0;
  double *shares = self->row, least = PIP_TINY / chance;
  if (low->n_dropped && high->n_dropped)
    pip_binomial_row(n_outer, high->weight, low->weight, FALSE, shares);
  else
    shares[fewest] = 1;
  while (fewest <= most && shares[fewest] <= least)
    fewest++;
  while (fewest <= most && shares[most] <= least)
    most--;
  if (fewest > most)
    return;

  gint64 step = high->worth - low->worth;
  gint64 start = (n_outer - low->n_dropped) * low->worth - high->n_dropped * high->worth;
  strip_reach(&self->total, start + fewest * step);
  strip_reach(&self->total, start + most * step);
  for (gint64 n_high = fewest; n_high <= most; n_high++) {
    double weight =
        LIFT * chance * shares[n_high] * high->fits[n_high] * low->fits[n_outer - n_high];
    self->total.cells[start + n_high * step] += weight > NEGLIGIBLE ? weight : 0;
  }
}

static gint64 worth_of(const Work *self, gsize face) {
  return pip_reading_worth(self->reading, self->die->values[face]) - self->least_worth;
}

static double weight_of(const Work *self, gsize first, gsize end) {
  PipAccumulator weight = {0};
  for (gsize face = first; face < end; face++)
    pip_accumulate(&weight, self->die->weights[face]);
  return pip_accumulated(&weight);
}

static void place_edge(const Work *self, Edge *edge, gsize face, double beyond) {
  if (!edge->n_dropped)
    return;
  edge->worth = worth_of(self, face);
  edge->beyond = beyond;
  edge->weight = beyond + self->die->weights[face];
  pip_binomial_fewer(self->n_dice, edge->n_dropped, beyond, self->die->weights[face], edge->fits);
}

/* Whether so few dice can lie beyond the edges that the case counts for anything. */
static gboolean case_matters(const Work *self) {
  double beyond = self->low.beyond + self->high.beyond;
  gint64 most = MAX(self->low.n_dropped - 1, 0) + MAX(self->high.n_dropped - 1, 0);
  if ((double)most >= (double)self->n_dice * beyond / self->die->total)
    return TRUE;
  pip_binomial_row(self->n_dice, beyond, MAX(self->die->total - beyond, 0), FALSE, self->row);
  return self->row[most] > PIP_TINY;
}

/* The case in which the faces first…end - 1 lie between the edges. */
static gboolean add_case(Work *self, gsize first, gsize end, GError **error) {
  double inner_weight = weight_of(self, first, end), chance = 0, unused = 0;
  self->inner.end = self->inner.first;
  self->total.end = self->total.first;
  for (gsize face = first; face < end; face++)
    *strip_reach(&self->inner, worth_of(self, face)) += self->die->weights[face] / inner_weight;
  pip_binomial_row(self->n_dice, inner_weight, self->low.weight + self->high.weight, FALSE,
                   self->counts);
  gint64 fewest = 0;
  while (self->counts[fewest] <= PIP_TINY)
    fewest++;
  for (gint64 n_inner = self->n_kept; n_inner >= fewest; n_inner--) {
    if (self->total.first < self->total.end && !add_inner_die(self, error))
      return FALSE;
    if (self->counts[n_inner] <= PIP_TINY)
      continue;
    add_outer_dice(self, self->n_dice - n_inner, self->counts[n_inner]);
    if (!pip_budget_spend(self->budget, 10 * (self->n_dice - n_inner), error))
      return FALSE;
  }
  if (self->total.first == self->total.end)
    return TRUE;

  g_autoptr(PipDist) total =
      strip_to_dist(&self->total, self->n_kept * self->least_worth, &chance, self->budget, error);
  if (total && fewest > 0) {
    g_autoptr(PipDist) rest = strip_to_dist(&self->inner, 0, &unused, self->budget, error);
    if (!rest || !pip_dist_replace(&rest, pip_dist_repeat(rest, fewest, self->budget, error)))
      return FALSE;
    pip_dist_replace(&total, pip_dist_add(total, rest, self->budget, error));
  }
  return total && pip_mix_add(self->mix, total, chance / LIFT, error);
}

/* The case in which both edges are on one face, and so is every kept die. */
static gboolean add_level_case(Work *self, GError **error) {
  double chance = 0;
  pip_binomial_row(self->n_dice, self->high.beyond, self->low.weight, FALSE, self->row);
  for (gint64 n_above = 0; n_above < self->high.n_dropped; n_above++)
    chance += self->row[n_above] * self->low.fits[self->n_dice - n_above];
  return pip_mix_add_value(self->mix, self->n_kept * (self->low.worth + self->least_worth), chance,
                           error);
}

static gboolean add_cases(Work *self, GError **error) {
  gsize n_faces = self->die->length;
  gboolean drops_low = self->low.n_dropped > 0, drops_high = self->high.n_dropped > 0;
  for (gsize low = 0; low < (drops_low ? n_faces : 1); low++) {
    place_edge(self, &self->low, low, weight_of(self, 0, low));
    for (gsize high = drops_high ? low : n_faces - 1; high < n_faces; high++) {
      place_edge(self, &self->high, high, weight_of(self, high + 1, n_faces));
      if (!pip_budget_spend(self->budget, 30 * (self->n_dice + n_faces), error))
        return FALSE;
      if (case_matters(self) && !(drops_low && drops_high && low == high
                                      ? add_level_case(self, error)
                                      : add_case(self, low + drops_low, high + !drops_high, error)))
        return FALSE;
    }
  }
  return TRUE;
}

PipDist *pip_kept_total(const PipSortedDice *sorted, const PipReading *reading, PipBudget *budget,
                        GError **error) {
  g_autoptr(PipMix) mix = pip_mix_new(FALSE, budget);
  Work self = {sorted->groups->die,
               reading,
               sorted->groups->count,
               sorted->end - sorted->first,
               .low.n_dropped = sorted->groups->count - sorted->end,
               .high.n_dropped = sorted->first,
               .mix = mix,
               .budget = budget};
  find_worths(self.die, reading, &self.least_worth, &self.range);
  self.range -= self.least_worth;

  gsize row = self.n_dice + 1, strip = self.n_kept * self.range + 1 + 2 * MARGIN;
  pip_autofree double *block = pip_budget_alloc(
      budget, 4 * row + 2 * strip + self.range + 1 + 2 * MARGIN, sizeof *block, error);
  if (!block)
    return NULL;
  self.counts = block;
  self.row = block + row;
  self.low.fits = block + 2 * row;
  self.high.fits = block + 3 * row;
  self.low.fits[0] = self.high.fits[0] = 1;
  self.total.cells = block + 4 * row + MARGIN;
  self.spare.cells = self.total.cells + strip;
  self.inner.cells = self.spare.cells + strip;

  /* The cases leave out what is too unlikely, but any total of the kept dice alone is possible. */
  g_autoptr(PipDist) possible = pip_die_worth(self.die, reading, budget, error);
  if (!possible ||
      !pip_dist_replace(&possible, pip_dist_repeat(possible, self.n_kept, budget, error)) ||
      !pip_mix_add(mix, possible, 0, error) || !add_cases(&self, error))
    return NULL;
  return pip_mix_finish(mix, error);
}
