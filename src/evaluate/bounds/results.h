#pragma once

#include "engine/joint.h"
#include "steps/steps.h"

/* Adds what can be proved about the unlisted rows of the steps' results, which are not shared yet.
 * The slots are as pip_steps_bind() left them. Every unlisted play is known to have so many passes
 * of a “repeat until”, which may be 0. */
gboolean pip_steps_bound_results(const PipSteps *self, const PipBindings *knobs,
                                 const gint64 *slots, gint64 listed_passes, PipJoint *results,
                                 PipBudget *budget, GError **error);
