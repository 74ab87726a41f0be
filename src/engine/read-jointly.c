#include "engine/readers.h"

/* The memory is the run in progress, a number for each reading, and then any listed dice. */
typedef struct {
  PipReader reader;
  const PipReading *readings;
  gsize n_readings;
  gint64 n_kept; /* of all the groups */
  PipTuples *tuples;
  PipBudget *budget;
  gint64 *memory;
  gsize capacity;
} JointReader;

static gboolean add_dice(const PipReading *reading, const PipFaceState *state, gint64 n_kept,
                         gint64 *total, GError **error) {
  gint64 worth = 0;
  return pip_op_apply(PIP_OP_MULTIPLY, pip_reading_worth(reading, state->face),
                      pip_reading_times(reading, state->n_seen, n_kept), &worth, error) &&
         pip_op_apply(PIP_OP_ADD, *total, worth, total, error);
}

static gboolean has_rank(const JointReader *self, const PipReading *reading,
                         const PipFaceState *state, gint64 n_kept) {
  if (reading->rank < 1)
    return FALSE;
  gint64 rank =
      reading->kind == PIP_READ_HIGHEST ? reading->rank - 1 : self->n_kept - reading->rank;
  return rank >= state->n_seen && rank < state->n_seen + n_kept;
}

static gboolean advance(PipReader *reader, const PipFaceState *state, gint64 n_kept,
                        PipFaceSweep *sweep, GError **error) {
  JointReader *self = (JointReader *)reader;
  gsize length = state->memory_length;
  if (!pip_budget_grow(self->budget, &self->memory, &self->capacity, length + 2, sizeof(gint64),
                       error))
    return FALSE;
  gint64 *memory = memcpy(self->memory, state->memory, length * sizeof *memory);
  memory[0] = 0;
  for (gsize i = 0; n_kept && i < self->n_readings; i++) {
    const PipReading *reading = &self->readings[i];
    gint64 *value = &memory[1 + i];
    switch (reading->kind) {
    case PIP_READ_SUM:
    case PIP_READ_SCORE:
      if (!add_dice(reading, state, n_kept, value, error))
        return FALSE;
      break;
    case PIP_READ_HIGHEST:
    case PIP_READ_LOWEST:
      if (has_rank(self, reading, state, n_kept))
        *value = state->face;
      break;
    case PIP_READ_MATCHES:
      *value = MAX(*value, n_kept);
      break;
    case PIP_READ_RUN:
      memory[0] = state->adjacent ? state->memory[0] + 1 : 1;
      *value = MAX(*value, memory[0]);
      break;
    case PIP_READ_DICE:
      memory[length++] = state->face;
      memory[length++] = n_kept;
      break;
    }
  }
  return pip_face_sweep_emit(sweep, memory, length, state->span, error);
}

static gboolean conclude(PipReader *reader, const gint64 *memory, gsize memory_length,
                         gint64 number, gint64 *outcome, GError **error) {
  const JointReader *self = (JointReader *)reader;
  if (!self->tuples) {
    *outcome = memory[1];
    return TRUE;
  }
  *outcome = pip_tuples_intern(self->tuples, memory + 1, memory_length - 1, error);
  return *outcome >= 0;
}

PipDist *pip_read_jointly(const PipSortedDice *sorted, const PipReading *readings, gsize n_readings,
                          PipTuples *tuples, PipBudget *budget, GError **error) {
  gboolean lists_dice = readings[n_readings - 1].kind == PIP_READ_DICE;
  JointReader reader = {{1 + n_readings - lists_dice, NULL, advance, conclude},
                        readings,
                        n_readings,
                        sorted->end - sorted->first,
                        tuples,
                        budget};
  PipDist *result = pip_face_sweep(sorted, &reader.reader, budget, error);
  pip_budget_free(reader.memory);
  return result;
}
