#pragma once

#include "sentences/revision.h"
#include "study/study.h"

/* Editing steps within their study. A roll of NULL stands for the shared dice and decks. */

const char *pip_study_get_steps(PipStudy *self, PipRoll *roll);
void pip_study_set_steps(PipStudy *self, PipRoll *roll, const char *text);
/* NULL where the text is too long for one. */
PipOutline *pip_study_outline_steps(PipStudy *self, PipRoll *roll);
/* Whether the outline is still that of the steps and what is around them. */
gboolean pip_study_has_outline(PipStudy *self, PipRoll *roll, const PipOutline *outline);
/* One undo step. What is renamed among the shared dice is renamed in the rolls too. The chart,
 * which may be NULL, turns to a new result if it shows that roll alone. */
PipRevised pip_study_revise_steps(PipStudy *self, PipChart *chart, PipRoll *roll,
                                  const PipRevision *revision);
/* For a count of faces: declares an input, or for shared dice a knob. Returns its name, or NULL. */
char *pip_study_add_steps_input(PipStudy *self, PipRoll *roll, const char *label, gint64 value);
/* After its declaration was changed. The steps keep a symbol that other dice still have. */
void pip_study_rename_symbol(PipStudy *self, PipRoll *roll, const char *name, const char *new_name);
