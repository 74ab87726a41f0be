#pragma once

#include "engine/dist.h"

/* Fills row[0…n] with the weight that k of n dice land on faces of weight `hit`, and the others on
 * faces of weight `miss`. As probabilities, that is all. As whole numbers, the factor miss^(n - k)
 * is left to whoever places those dice. */
void pip_binomial_row(gint64 n, double hit, double miss, gboolean whole, double *row);
/* Fills fewer[limit…n] with the chance that, of so many dice, fewer than `limit` land on `hit`.
 * The limit is from 1 to n, and the cells below it are scratch. */
void pip_binomial_fewer(gint64 n, gint64 limit, double hit, double miss, double *fewer);

/* How many extra dice the explosions of so many dice add, followed at least to min_depth. The two
 * chances add up to 1. */
PipDist *pip_explosion_counts(gint64 n_dice, double explodes, double stops, gint64 min_depth,
                              PipBudget *budget, GError **error);
