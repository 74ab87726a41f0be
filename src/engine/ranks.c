#include "engine/ranks.h"

#include "engine/sorted-dice.h"
#include "engine/sum.h"

static PipDist *sum_ranks(const PipDist *die, gint64 count, gint64 first, gint64 end,
                          const int *times, PipBudget *budget, GError **error) {
  if (die->length == 0)
    return pip_dist_new_empty();
  if (first >= end)
    return pip_dist_new_constant(0);
  if (!pip_check_dice_count(count, error))
    return NULL;
  PipDiceGroup group = {die, count, 0, count};
  PipReading reading = {PIP_READ_SUM, .times = times};
  return pip_sorted_dice_read(&(PipSortedDice){&group, 1, first, end}, &reading, budget, error);
}

PipDist *pip_dist_sum_rank_range(const PipDist *die, gint64 count, gint64 first, gint64 n_ranks,
                                 PipBudget *budget, GError **error) {
  gint64 end = 0;
  if (__builtin_add_overflow(first, MAX(n_ranks, 0), &end))
    end = count;
  return sum_ranks(die, count, MAX(first, 0), MIN(end, count), NULL, budget, error);
}

PipDist *pip_dist_sum_ranks(const PipDist *die, gint64 count, const int *times, PipBudget *budget,
                            GError **error) {
  gint64 first = 0, end = count;
  while (first < end && times[first] == 0)
    first++;
  while (first < end && times[end - 1] == 0)
    end--;
  gboolean each_once = TRUE;
  for (gint64 i = first; i < end; i++)
    each_once &= times[i] == 1;
  return sum_ranks(die, count, first, end, each_once ? NULL : times + first, budget, error);
}
