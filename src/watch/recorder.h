#pragma once

#include "steps/play/game.h"
#include "watch/line-map.h"
#include "watch/replay.h"

/* Watches a game, and notes a PipMoment for each line that it comes to. */

/* Owns a PipMoment for each of some lines. */
GHashTable *pip_moments_new(void);
/* Replaces any that the line has. */
PipMoment *pip_moments_add(GHashTable *self, int line);

/* As pip_game_play(). What stands outside every loop goes into the moments, even after a fault. */
gboolean pip_record_play(PipGame *game, const GArray *lines, GHashTable *moments, gint64 *results,
                         GError **error);
