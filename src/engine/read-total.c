#include "engine/dist-private.h"
#include "engine/readers.h"

/* Totals go into arrays while those are short or the faces not much further apart than this. */
#define SHORT_TOTALS 20000
#define MAX_AVERAGE_GAP 32

/* A state's numbers are its total over the lowest worth, in strides. */
typedef struct {
  PipFaceReader reader;
  const PipReading *reading;
  gint64 lowest, stride, times;
  gint64 face, steps; /* the last face seen, and its worth in those terms */
} TotalReader;

static gboolean enter(PipFaceReader *reader, const PipFaceState *state, GError **error) {
  TotalReader *self = (TotalReader *)reader;
  if (self->steps < 0 || self->face != state->face) {
    self->face = state->face;
    self->steps = (pip_reading_worth(self->reading, state->face) - self->lowest) / self->stride;
  }
  return TRUE;
}

static gboolean advance(PipFaceReader *reader, const PipFaceState *state, gint64 n_kept,
                        PipFaceSweep *sweep, GError **error) {
  const TotalReader *self = (TotalReader *)reader;
  PipSpan span = state->span;
  span.first += self->steps * pip_reading_times(self->reading, state->n_seen, n_kept);
  return pip_face_sweep_emit(sweep, NULL, 0, span, error);
}

static gboolean conclude(PipFaceReader *reader, const gint64 *memory, gsize memory_length,
                         gint64 number, gint64 *outcome, GError **error) {
  const TotalReader *self = (TotalReader *)reader;
  *outcome = self->lowest * self->times + number * self->stride;
  return TRUE;
}

PipDist *pip_read_total(const PipSortedDice *sorted, const PipReading *reading, PipBudget *budget,
                        GError **error) {
  gint64 lowest = G_MAXINT64, highest = G_MININT64;
  guint64 stride = 0;
  gsize n_faces = 1;
  for (gsize i = 0; i < sorted->n_groups; i++) {
    const PipDist *die = sorted->groups[i].die;
    n_faces = MAX(n_faces, die->length);
    for (gsize face = 0; face < die->length; face++) {
      gint64 worth = pip_reading_worth(reading, die->values[face]);
      if (lowest <= highest && stride != 1)
        stride = pip_gcd(pip_distance(MIN(worth, lowest), MAX(worth, lowest)), stride);
      lowest = MIN(lowest, worth);
      highest = MAX(highest, worth);
    }
  }
  gint64 times = pip_reading_times(reading, 0, sorted->end - sorted->first);
  if (times == 0)
    return pip_dist_new_constant(0);
  if (reading->kind == PIP_READ_SUM && !reading->times && sorted->n_groups == 1 &&
      !pip_check_outcomes((double)times * (double)(n_faces - 1) + 1, error))
    return NULL;

  stride = MAX(stride, 1);
  double steps = (double)pip_distance(lowest, highest) / (double)stride;
  gboolean scattered = steps * (double)times > SHORT_TOTALS && steps > MAX_AVERAGE_GAP * n_faces;
  gboolean may_overflow = (double)MAX(pip_magnitude(lowest), pip_magnitude(highest)) * times > 1e18;
  if (scattered || may_overflow)
    return pip_read_scattered_total(sorted, reading, budget, error);
  TotalReader reader = {
      {0, enter, advance, conclude}, reading, lowest, (gint64)stride, times, .steps = -1};
  return pip_face_sweep(sorted, &reader.reader, budget, error);
}
