#pragma once

#include "engine/dist.h"

/* Walks through the sorted rolls of a pool of equal dice, for scripts that look at each one.
 * They come as 666, 665, 664, … 655, … or, lowest first, as 111, 112, 113, … 122, … */
typedef struct {
  gsize count;
  gint64 *dice;   /* the current roll */
  double weight;  /* its weight among the pool's rolls */
  gboolean exact; /* the weights are whole numbers; otherwise they are probabilities */
  /* Private. */
  gboolean lowest_first;
  PipDist *die;
  gsize *faces;
  double *partial;
} PipRolls;

/* Starts on the first roll. The die must not be empty. No dice make one empty roll. */
PipRolls *pip_rolls_new(const PipDist *die, gint64 count, gboolean lowest_first, PipBudget *budget,
                        GError **error);
void pip_rolls_free(PipRolls *self);
/* Moves on. After the last roll it returns FALSE and is on the first again. */
gboolean pip_rolls_next(PipRolls *self);
/* How many rolls a pool has, roughly once that is past 2^53. */
double pip_rolls_count(const PipDist *die, gint64 count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipRolls, pip_rolls_free)
