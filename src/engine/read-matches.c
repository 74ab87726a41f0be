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

PipDist *pip_read_matches(const PipSortedDice *sorted, PipBudget *budget, GError **error) {
  MatchesReader reader = {{0, enter, advance, conclude}, budget};
  PipDist *result = pip_face_sweep(sorted, &reader.reader, budget, error);
  pip_budget_free(reader.weights);
  return result;
}
