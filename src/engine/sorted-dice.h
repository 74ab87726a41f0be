#pragma once

#include "engine/pool.h"

/* Reads a fixed set of dice by the quickest way that suits the question. */

/* How many dice join the pool. */
gint64 pip_groups_count(const PipDiceGroup *groups, gsize n_groups);
/* The kept ranks must lie within that count. */
PipDist *pip_sorted_dice_read(const PipSortedDice *sorted, const PipReading *reading,
                              PipBudget *budget, GError **error);
/* TRUE for a sum or score, to which each die adds on its own. */
gboolean pip_reading_is_additive(const PipReading *reading);
