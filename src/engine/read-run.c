#include <math.h>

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

PipDist *pip_read_run(const PipSortedDice *sorted, PipBudget *budget, GError **error) {
  RunReader reader = {{0, enter, advance, conclude}, budget};
  PipDist *result = pip_face_sweep(sorted, &reader.reader, budget, error);
  pip_budget_free(reader.cells);
  return result;
}
