#pragma once

#include "study/study.h"

/* Convert to Steps, for a roll without a program. One undo step, after which the roll has the
 * name and every chart shows the numbers that it did. Fails, changing nothing, for a faulty field.
 */
gboolean pip_study_convert_to_steps(PipStudy *self, PipRoll *roll, GError **error);
