#pragma once

#include "engine/face-sweep.h"
#include "engine/reading.h"

/* The sweeps behind each reading. */

/* A sum or a score. */
PipDist *pip_read_total(const PipSortedDice *sorted, const PipReading *reading, PipBudget *budget,
                        GError **error);
PipDist *pip_read_matches(const PipSortedDice *sorted, PipBudget *budget, GError **error);
PipDist *pip_read_run(const PipSortedDice *sorted, PipBudget *budget, GError **error);
/* The same where the totals lie too far apart for an array. */
PipDist *pip_read_scattered_total(const PipSortedDice *sorted, const PipReading *reading,
                                  PipBudget *budget, GError **error);

/* Equal dice with equally likely faces, all kept, and too many of them for fractions. */
gboolean pip_sorted_dice_are_even(const PipSortedDice *sorted);

/* How often the kept dice first…first + count - 1 count towards a sum. */
static inline gint64 pip_reading_times(const PipReading *reading, gint64 first, gint64 count) {
  if (!reading->times)
    return count;
  gint64 times = 0;
  for (gint64 i = first; i < first + count; i++)
    times += reading->times[i];
  return times;
}
