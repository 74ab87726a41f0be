#include "engine/readers.h"

/* The memory is the total so far. */
typedef struct {
  PipFaceReader reader;
  const PipReading *reading;
} ScatteredReader;

static gboolean advance(PipFaceReader *reader, const PipFaceState *state, gint64 n_kept,
                        PipFaceSweep *sweep, GError **error) {
  const PipReading *reading = ((ScatteredReader *)reader)->reading;
  gint64 worth = 0, total = 0;
  return pip_op_apply(PIP_OP_MULTIPLY, pip_reading_worth(reading, state->face),
                      pip_reading_times(reading, state->n_seen, n_kept), &worth, error) &&
         pip_op_apply(PIP_OP_ADD, state->memory[0], worth, &total, error) &&
         pip_face_sweep_emit(sweep, &total, 1, state->span, error);
}

static gboolean conclude(PipFaceReader *reader, const gint64 *memory, gsize memory_length,
                         gint64 number, gint64 *outcome, GError **error) {
  *outcome = memory[0];
  return TRUE;
}

PipDist *pip_read_scattered_total(const PipSortedDice *sorted, const PipReading *reading,
                                  PipBudget *budget, GError **error) {
  ScatteredReader reader = {{1, NULL, advance, conclude}, reading};
  return pip_face_sweep(sorted, &reader.reader, budget, error);
}
