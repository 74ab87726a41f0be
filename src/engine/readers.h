#pragma once

#include "engine/face-sweep.h"
#include "engine/reading.h"

/* The sweeps behind each reading. None of their results is marked as open. */

/* A sum or a score. */
PipDist *pip_read_total(const PipSortedDice *sorted, const PipReading *reading, PipBudget *budget,
                        GError **error);
PipDist *pip_read_matches(const PipSortedDice *sorted, PipBudget *budget, GError **error);
PipDist *pip_read_run(const PipSortedDice *sorted, PipBudget *budget, GError **error);
/* Any readings, with a state for each combination of their values. The outcomes are ids in the
 * tuples, or without tuples the first reading. */
PipDist *pip_read_jointly(const PipSortedDice *sorted, const PipReading *readings, gsize n_readings,
                          PipTuples *tuples, PipBudget *budget, GError **error);

/* How often the kept dice first…first + count - 1 count towards a sum. */
static inline gint64 pip_reading_times(const PipReading *reading, gint64 first, gint64 count) {
  if (!reading->times)
    return count;
  gint64 times = 0;
  for (gint64 i = first; i < first + count; i++)
    times += reading->times[i];
  return times;
}
