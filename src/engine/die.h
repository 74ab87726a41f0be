#pragma once

#include "engine/reading.h"

/* What rules do to a single die. */

/* A die's faces, parted by a condition. A part without faces is NULL. */
typedef struct {
  PipDist *matching, *other;
  double matching_weight, other_weight;
} PipSplit;

gboolean pip_split_init(PipSplit *self, const PipDist *die, const PipConditions *conditions,
                        PipBudget *budget, GError **error);
void pip_split_clear(PipSplit *self);

PipDist *pip_die_reroll_once(const PipDist *die, const PipConditions *conditions, PipBudget *budget,
                             GError **error);
PipDist *pip_die_reroll_until(const PipDist *die, const PipConditions *conditions,
                              PipBudget *budget, GError **error);
PipDist *pip_die_clamp(const PipDist *die, gint64 at_least, gint64 at_most, PipBudget *budget,
                       GError **error);
/* What the die adds to a sum or a score. */
PipDist *pip_die_worth(const PipDist *die, const PipReading *reading, PipBudget *budget,
                       GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipSplit, pip_split_clear)
