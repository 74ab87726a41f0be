#pragma once

#include "study/study.h"

/* Adds the first roll of another study, with that study's knobs and its first chart, as one edit.
 * A knob whose name is taken gets another, unless the two are alike.
 *
 * The new chart takes the place of the one on view if that shows no roll, and the untouched start
 * gives way altogether. No other chart changes. Afterwards *chart is the one that shows the roll.
 * NULL, with nothing changed, where the study has no room. */
PipRoll *pip_study_merge(PipStudy *self, PipStudy *other, PipChart **chart);
