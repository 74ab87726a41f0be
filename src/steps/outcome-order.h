#pragma once

#include "steps/steps.h"

/* Adds a PipRemark for each outcome whose rolls an earlier one plainly takes, as “4 or more” takes
 * those of “8 or more”. */
void pip_steps_note_hidden_outcomes(const PipSteps *self, GPtrArray *notes);
