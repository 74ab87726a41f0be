#pragma once

#include "engine/joint.h"
#include "steps/steps.h"

/* Adds what can be proved about the unlisted rows of the steps' results, which are not shared yet.
 * The slots are as pip_steps_bind() left them. */
gboolean pip_steps_bound_results(const PipSteps *self, const gint64 *slots, PipJoint *results,
                                 PipBudget *budget, GError **error);
