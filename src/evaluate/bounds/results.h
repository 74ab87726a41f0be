#pragma once

#include "engine/joint.h"
#include "notation/formula.h"
#include "steps/steps.h"

/* These add what can be proved about the unlisted rows of a joint that is cut, and not shared yet. */

/* For the results of the steps. The slots are as pip_steps_bind() left them. */
gboolean pip_steps_bound_results(const PipSteps *self, const gint64 *slots, PipJoint *results,
                                 PipBudget *budget, GError **error);
