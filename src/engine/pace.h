#pragma once

#include "engine/budget.h"

/* Foresees, from the first of many like tasks, that all of them would take far longer than the time
 * limit. It goes by the quicker of the last two stretches, each of which doubled the number of
 * tasks done, so neither a slow start nor a pause of the computer misleads it. Start with {0}. */
typedef struct {
  gint64 last_look;
  double stretches[2]; /* in seconds, the latest first */
} PipPace;

/* Whether a stretch ends after so many tasks. */
static inline gboolean pip_pace_is_due(gsize n_done) {
  return G_UNLIKELY(!(n_done & (n_done - 1))) && n_done >= 2;
}

/* Ends a stretch. TRUE where it and the one before were long enough to judge by. */
gboolean pip_pace_end_stretch(PipPace *self);
/* Then sets a PIP_ERROR_TIME_LIMIT where there is no hope. */
gboolean pip_pace_check(const PipPace *self, double n_done, double n_tasks, const PipBudget *budget,
                        GError **error);
