#pragma once

#include "mechanics/names.h"
#include "study/study.h"

/* The names of rolls among other rolls. */

/* For a PipWording. */
GHashTable *pip_study_list_knob_labels(PipStudy *self);
/* As if they were the only rolls. Without a wording, for CSV. */
PipRollNames pip_rolls_make_names(PipRoll *const *rolls, guint n_rolls, const PipWording *wording);

/* These two are for pip_chart_list_measured_rolls(). What rolls share is left unsaid where the
 * designer has described them all by their names. */
PipRollNames pip_chart_name_rolls(PipChart *self);
GStrv pip_chart_name_rolls_in_csv(PipChart *self);
