#pragma once

#include "engine/face-sweep.h"
#include "engine/reading.h"

/* The sum or score of many equal dice, of which some are dropped. The sweep takes time cubic in
 * the number of kept dice, and this at most quadratic. It gives no fractions. */

/* Whether it can take these dice, would lose no fraction, and is quicker than the sweep. */
gboolean pip_kept_total_suits(const PipSortedDice *sorted, const PipReading *reading);
PipDist *pip_kept_total(const PipSortedDice *sorted, const PipReading *reading, PipBudget *budget,
                        GError **error);
