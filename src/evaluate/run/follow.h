#pragma once

#include "evaluate/run/machine.h"

/* From a position at an operation to where each of its outcomes waits next. Where only arithmetic
 * lies between, that is done for many outcomes at a time, an instruction after the other. */

#define PIP_BATCH_ROWS 128
#define PIP_BATCH_TALLIES 16

/* The positions lie one after another. The instruction is a GIVEN for outcomes that fail it. */
typedef gboolean (*PipArrivalFunc)(PipInstruction *at, const gint64 *positions,
                                   const double *weights, gsize n_positions, gpointer data,
                                   GError **error);

/* The positions, one after another, of so many rows of the table, and where they wait. NULL where
 * the rows must be followed one by one. */
const gint64 *pip_machine_advance_batch(PipMachine *self, PipInstruction *at, const PipJoint *table,
                                        gsize first, gsize n_rows, PipInstruction **station);

/* Lists the different numbers, with the sums of their weights, and returns how many they are. 0
 * unless all are from 0 to under PIP_BATCH_TALLIES. */
gsize pip_batch_tally(const gint64 *numbers, const double *weights, gsize n_rows, gint64 *found,
                      double *sums);

/* The position is an index among the instruction's. Inlined, so that the function is too. */
G_ALWAYS_INLINE static inline gboolean pip_machine_follow(PipMachine *self, PipInstruction *at,
                                                          gsize position, const PipJoint *table,
                                                          PipArrivalFunc func, gpointer data,
                                                          GError **error) {
  for (gsize first = 0; first < table->length; first += PIP_BATCH_ROWS) {
    gsize n_rows = MIN(table->length - first, PIP_BATCH_ROWS);
    PipInstruction *station = NULL;
    pip_machine_load(self, &at->columns, pip_rows_get(&at->positions, position));
    const gint64 *batch = pip_machine_advance_batch(self, at, table, first, n_rows, &station);
    /* Many outcomes often come to one small count. Options must stay apart. */
    const double *weights = table->weights + first;
    gint64 numbers[PIP_BATCH_TALLIES];
    double sums[PIP_BATCH_TALLIES];
    gsize n_sums = batch && station->columns.length == 1 && n_rows > PIP_BATCH_TALLIES &&
                           !at->operation->is_choice
                       ? pip_batch_tally(batch, weights, n_rows, numbers, sums)
                       : 0;
    if (batch && !func(station, n_sums ? numbers : batch, n_sums ? sums : weights,
                       n_sums ? n_sums : n_rows, data, error))
      return FALSE;
    for (gsize i = 0; !batch && i < n_rows; i++) {
      if (i)
        pip_machine_load(self, &at->columns, pip_rows_get(&at->positions, position));
      station = pip_machine_advance(
          self, pip_machine_take(self, at, pip_joint_row(table, first + i)), error);
      if (!station ||
          !func(station, pip_machine_gather(self, &station->columns), weights + i, 1, data, error))
        return FALSE;
    }
    if (!pip_budget_spend(self->budget, 50 * n_rows, error))
      return FALSE;
  }
  return TRUE;
}
