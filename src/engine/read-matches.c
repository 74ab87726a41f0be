#include "engine/readers.h"

/* A state's numbers are its largest set so far. */
typedef struct {
  PipFaceReader reader;
  PipBudget *budget;
  double *weights; /* a copy of the state's, then their running sums */
  gsize capacity;
} MatchesReader;

static gboolean enter(PipFaceReader *reader, const PipFaceState *state, GError **error) {
  MatchesReader *self = (MatchesReader *)reader;
  gsize length = state->span.length;
  if (!pip_budget_grow(self->budget, &self->weights, &self->capacity, 2 * length,
                       sizeof *self->weights, error))
    return FALSE;
  double sum = 0;
  for (gsize i = 0; i < length; i++)
    self->weights[length + i] = sum += self->weights[i] = state->span.weights[i];
  return TRUE;
}

/* The new set takes over the weights of all sets that are no larger. */
static gboolean advance(PipFaceReader *reader, const PipFaceState *state, gint64 n_kept,
                        PipFaceSweep *sweep, GError **error) {
  const MatchesReader *self = (MatchesReader *)reader;
  PipSpan span = state->span;
  if (n_kept <= span.first)
    return pip_face_sweep_emit(sweep, NULL, 0, span, error);
  gsize at = MIN((gsize)(n_kept - span.first), span.length - 1);
  self->weights[at] = self->weights[span.length + at];
  gboolean ok = pip_face_sweep_emit(sweep, NULL, 0,
                                    (PipSpan){n_kept, span.length - at, self->weights + at}, error);
  self->weights[at] = span.weights[at];
  return ok;
}

static gboolean conclude(PipFaceReader *reader, const gint64 *memory, gsize memory_length,
                         gint64 number, gint64 *outcome, GError **error) {
  *outcome = number;
  return TRUE;
}

/* How often each face of even dice shows is a Poisson number of its own, given that they add up to
 * the number of dice. Cell n of row k is the chance that k faces show n times in all, none of them
 * more often than the largest set so far. */
typedef struct {
  gint64 n_faces, n_dice;
  double *shows;   /* by the number of times, for one face */
  double *scratch; /* one row */
  double *rows;
} EvenTable;

/* Chances are kept times this, so that none underflows which could still grow to matter. */
#define HEADROOM 0x1p1000
/* With more faces, they could grow by more than that. */
#define MAX_TABLE_FACES 600

static void fill_poisson(double mean, gint64 most, double *chances) {
  gint64 mode = (gint64)mean;
  double sum = chances[mode] = 1;
  for (gint64 i = mode + 1; i <= most; i++)
    sum += chances[i] = chances[i - 1] * mean / (double)i;
  for (gint64 i = mode; i > 0; i--)
    sum += chances[i - 1] = chances[i] * (double)i / mean;
  for (gint64 i = 0; i <= most; i++)
    chances[i] /= sum;
}

/* Adds the ways in which some more faces show exactly `size` times each. Returns the work. */
static gint64 add_sets(EvenTable *self, gint64 n_others, gint64 size) {
  gint64 width = self->n_dice + 1, length = MIN(n_others * (size - 1) + 1, width), work = 0;
  const double *from = self->rows + n_others * width;
  for (gint64 n = 1; n_others + n <= self->n_faces && n * size < width; n++) {
    double factor = self->shows[size] * (double)(n_others + n) / (double)n;
    double *restrict to = self->rows + (n_others + n) * width + n * size;
    length = MIN(length, width - n * size);
    for (gint64 i = 0; i < length; i++) {
      double chance = from[i] * factor;
      to[i] += self->scratch[i] = chance > PIP_TINY ? chance : 0;
    }
    from = self->scratch;
    work += length;
  }
  return work;
}

static PipDist *read_even_dice(const PipDiceGroup *group, PipBudget *budget, GError **error) {
  gint64 n_faces = (gint64)group->die->length, n_dice = group->count, width = n_dice + 1;
  pip_autofree double *cells =
      pip_budget_alloc(budget, (n_faces + 3) * width, sizeof *cells, error);
  if (!cells)
    return NULL;
  EvenTable table = {n_faces, n_dice, cells, cells + width, cells + 2 * width};
  fill_poisson((double)n_dice / (double)n_faces, n_dice, table.shows);
  table.rows[0] = HEADROOM;
  for (gint64 k = 1; k <= n_faces; k++)
    table.rows[k * width] = table.rows[(k - 1) * width] * table.shows[0];

  g_autoptr(PipMix) mix = pip_mix_new(FALSE, budget);
  double *whole_roll = table.rows + n_faces * width + n_dice;
  for (gint64 size = 1; size <= n_dice; size++) {
    *whole_roll = 0;
    for (gint64 n_others = n_faces - 1; n_others >= 0; n_others--)
      if (!pip_budget_spend(budget, 1 + add_sets(&table, n_others, size), error))
        return NULL;
    if (size * n_faces >= n_dice && !pip_mix_add_value(mix, size, *whole_roll / HEADROOM, error))
      return NULL;
  }
  return pip_mix_finish(mix, error);
}

PipDist *pip_read_matches(const PipSortedDice *sorted, PipBudget *budget, GError **error) {
  if (pip_sorted_dice_are_even(sorted) && sorted->groups->die->length <= MAX_TABLE_FACES)
    return read_even_dice(sorted->groups, budget, error);
  MatchesReader reader = {{0, enter, advance, conclude}, budget};
  PipDist *result = pip_face_sweep(sorted, &reader.reader, budget, error);
  pip_budget_free(reader.weights);
  return result;
}
