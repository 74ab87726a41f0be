#pragma once

#include "anydice/machine.h"

/* AnyDice's operations on dice, in terms of the engine's. */

/* The distribution of a value's total: a pool and a sequence are summed. */
PipDist *pip_ad_total(PipAdMachine *machine, PipAdValue value);

/* `-` and `!`. */
PipAdValue pip_ad_dice_unary(PipAdMachine *machine, PipAdOp op, PipAdPool *pool);
/* The operators up to PIP_AD_POWER. */
PipAdValue pip_ad_dice_binary(PipAdMachine *machine, PipAdOp op, PipAdValue a, PipAdValue b);
/* `count d faces`. */
PipAdValue pip_ad_dice_roll(PipAdMachine *machine, PipAdValue count, PipAdValue faces);
/* `positions @ pool`, for a number or a sequence of positions. */
PipAdValue pip_ad_dice_pick(PipAdMachine *machine, PipAdValue positions, const PipAdPool *pool);
/* The total of some dice that are neighbours when sorted. Rank 0 is the highest. */
PipAdValue pip_ad_dice_keep(PipAdMachine *machine, const PipAdPool *pool, gint64 first_rank,
                            gint64 n_ranks);
/* The total of the highest or lowest dice of several pools together. An empty die adds none. */
PipAdValue pip_ad_dice_keep_mixed(PipAdMachine *machine, const PipAdValue *pools, gsize n_pools,
                                  gint64 n_kept, gboolean highest);
PipAdValue pip_ad_dice_explode(PipAdMachine *machine, PipAdPool *pool);
