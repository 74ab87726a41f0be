#include <math.h>

#include "engine/dist-private.h"
#include "engine/readers.h"

/* A state's numbers are the pairs of the longest run so far and the run in progress, laid out as a
 * triangle. All that matters about a face is whether it shows, so both futures are worked out once
 * for each state. */
typedef struct {
  PipFaceReader reader;
  PipBudget *budget;
  double *cells;
  gsize capacity;
  PipSpan if_absent, if_present;
} RunReader;

static gint64 number_of(gint64 longest, gint64 current) {
  return longest * (longest + 1) / 2 + current;
}

static gint64 longest_in(gint64 number) {
  return (gint64)((sqrt(8 * (double)number + 1) - 1) / 2);
}

static PipSpan without_end_zeros(const double *cells, gsize length) {
  gsize first = 0;
  while (cells[first] == 0)
    first++;
  while (cells[length - 1] == 0)
    length--;
  return (PipSpan){(gint64)first, length - first, cells + first};
}

static gboolean enter(PipFaceReader *reader, const PipFaceState *state, GError **error) {
  RunReader *self = (RunReader *)reader;
  PipSpan span = state->span;
  gsize length = number_of(longest_in(span.first + (gint64)span.length - 1) + 2, 0);
  if (!pip_budget_grow(self->budget, &self->cells, &self->capacity, 2 * length, sizeof(double),
                       error))
    return FALSE;
  double *absent = memset(self->cells, 0, 2 * length * sizeof(double)), *present = absent + length;

  gint64 longest = longest_in(span.first), current = span.first - number_of(longest, 0);
  for (gsize i = 0; i < span.length; i++) {
    gint64 extended = state->adjacent ? current + 1 : 1;
    absent[number_of(longest, 0)] += span.weights[i];
    present[number_of(MAX(longest, extended), extended)] += span.weights[i];
    if (current++ == longest) {
      longest++;
      current = 0;
    }
  }
  self->if_absent = without_end_zeros(absent, length);
  self->if_present = without_end_zeros(present, length);
  return TRUE;
}

static gboolean advance(PipFaceReader *reader, const PipFaceState *state, gint64 n_kept,
                        PipFaceSweep *sweep, GError **error) {
  const RunReader *self = (RunReader *)reader;
  return pip_face_sweep_emit(sweep, NULL, 0, n_kept ? self->if_present : self->if_absent, error);
}

static gboolean conclude(PipFaceReader *reader, const gint64 *memory, gsize memory_length,
                         gint64 number, gint64 *outcome, GError **error) {
  *outcome = longest_in(number);
  return TRUE;
}

/* Where the triangle for sets of so many faces starts, after those of the smaller sets. */
static gint64 start_of(gint64 size) {
  return size * (size + 1) * (size + 2) / 6;
}

/* Counts the sets of faces by their size, and then as a state does. */
static gboolean count_sets(const PipDist *die, gint64 largest, double *sets, PipBudget *budget,
                           GError **error) {
  sets[0] = 1;
  for (gint64 face = 0; face < (gint64)die->length; face++) {
    gboolean adjacent = face > 0 && die->values[face - 1] + 1 == die->values[face];
    for (gint64 size = MIN(face, largest); size >= 0; size--) {
      double *from = sets + start_of(size), *to = sets + start_of(size + 1);
      for (gint64 longest = 0; longest <= size; longest++, from += longest) {
        double without = 0;
        for (gint64 current = 0; current <= longest; current++) {
          gint64 extended = adjacent ? current + 1 : 1;
          to[number_of(MAX(longest, extended), extended)] += from[current];
          without += from[current];
          from[current] = 0;
        }
        from[0] = without;
      }
      if (!pip_budget_spend(budget, 2 * size * size, error))
        return FALSE;
    }
  }
  return TRUE;
}

/* Given how many different faces even dice show, every set of that size is as likely. */
static PipDist *read_even_dice(const PipDiceGroup *group, PipBudget *budget, GError **error) {
  gint64 n_faces = (gint64)group->die->length, largest = MIN(group->count, n_faces);
  pip_autofree double *sizes =
      pip_budget_alloc(budget, largest + 1 + start_of(largest + 2), sizeof *sizes, error);
  if (!sizes || !count_sets(group->die, largest, sizes + largest + 1, budget, error))
    return NULL;
  sizes[1] = 1;
  for (gint64 n_dice = 2; n_dice <= group->count; n_dice++) {
    for (gint64 size = MIN(n_dice, largest); size > 0; size--) {
      double ways = sizes[size] * (double)size + sizes[size - 1] * (double)(n_faces - size + 1);
      sizes[size] = ways > PIP_TINY * (double)n_faces ? ways / (double)n_faces : 0;
    }
    if (!pip_budget_spend(budget, 5 * largest, error))
      return NULL;
  }

  g_autoptr(PipMix) mix = pip_mix_new(FALSE, budget);
  for (gint64 size = 1; size <= largest; size++) {
    const double *sets = sizes + largest + 1 + start_of(size);
    double n_sets = 0;
    for (gint64 i = 0; i < number_of(size + 1, 0); i++)
      n_sets += sets[i];
    for (gint64 longest = 1; longest <= size; longest++) {
      double count = 0;
      for (gint64 current = 0; current <= longest; current++)
        count += sets[number_of(longest, current)];
      if (count > 0 && !pip_mix_add_value(mix, longest, count / n_sets * sizes[size], error))
        return NULL;
    }
  }
  return pip_mix_finish(mix, error);
}

PipDist *pip_read_run(const PipSortedDice *sorted, PipBudget *budget, GError **error) {
  if (pip_sorted_dice_are_even(sorted))
    return read_even_dice(sorted->groups, budget, error);
  RunReader reader = {{0, enter, advance, conclude}, budget};
  PipDist *result = pip_face_sweep(sorted, &reader.reader, budget, error);
  pip_budget_free(reader.cells);
  return result;
}
