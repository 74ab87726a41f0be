#pragma once

#include "engine/joint.h"
#include "steps/situation.h"

/* Really plays the steps so many times, piece by piece, and tallies a column for each result. The
 * same seed gives the same rolls on every machine. The knobs may be NULL, and so may the player of
 * steps without a choice.
 *
 * Rolls that a “given” rules out do not count: a row came up its chance × n_counted times. The
 * place for that number may be NULL. */
PipJoint *pip_steps_sample(const PipSteps *self, const PipBindings *knobs, PipPlayer *player,
                           gint64 n_rolls, guint32 seed, gint64 *n_counted, PipBudget *budget,
                           GError **error);
