#pragma once

#include "study/chart.h"

/* One document's knobs, rolls and charts.
 *
 * Properties: title, description and shared, all text. The last declares, in the language of steps,
 * the dice and decks that all its rolls can use.
 * Signal: "changed" (PipStudy *, gpointer data), once after each edit of anything in the study,
 * undo and redo included, when the study is consistent again. */
#define PIP_TYPE_STUDY (pip_study_get_type())
G_DECLARE_FINAL_TYPE(PipStudy, pip_study, PIP, STUDY, PipPart)

#define PIP_MAX_STUDY_PARTS 200 /* of each kind */

/* Without knobs, rolls or charts. See also pip_study_new_starter(). */
PipStudy *pip_study_new(void);
/* Shares nothing that can change, so a worker thread may own it. The parts keep their ids. */
PipStudy *pip_study_copy(PipStudy *self);
/* Edits do this by themselves; it is for a change of language. */
void pip_study_refresh_roll_names(PipStudy *self);
gboolean pip_study_equal(PipStudy *a, PipStudy *b);
/* Becomes equal to the other as one edit. Parts whose id is in both stay the same objects, and only
 * what differs is notified. */
void pip_study_assign(PipStudy *self, PipStudy *other);

const char *pip_study_get_title(PipStudy *self);
const char *pip_study_get_description(PipStudy *self);
const char *pip_study_get_shared(PipStudy *self);
/* The sheet that holds its figures. It is also the property "folio". */
PipFolio pip_study_get_folio(PipStudy *self);
void pip_study_set_folio(PipStudy *self, const PipFolio *folio);

/* None of the getters gives a reference. */
GListModel *pip_study_get_knobs(PipStudy *self);
GListModel *pip_study_get_rolls(PipStudy *self);
GListModel *pip_study_get_charts(PipStudy *self);
guint pip_study_get_n_knobs(PipStudy *self);
guint pip_study_get_n_rolls(PipStudy *self);
guint pip_study_get_n_charts(PipStudy *self);
PipKnob *pip_study_get_knob(PipStudy *self, guint index);
PipRoll *pip_study_get_roll(PipStudy *self, guint index);
PipChart *pip_study_get_chart(PipStudy *self, guint index);
/* NULL where there is none. */
PipKnob *pip_study_find_knob(PipStudy *self, const char *name);
PipRoll *pip_study_find_roll(PipStudy *self, guint id);
PipChart *pip_study_find_chart(PipStudy *self, guint id);
/* The position of one of its knobs, rolls or charts in its list. */
guint pip_study_get_index(PipStudy *self, gpointer part);

/* Every knob at its slider's position. */
PipBindings *pip_study_make_bindings(PipStudy *self);

/* Adds a new knob, roll or chart at the end of its list, and takes over the caller's reference. A
 * roll gets a free colour; a knob's name must be free. Returns the part. */
gpointer pip_study_append(PipStudy *self, gpointer part);
/* Moves a knob, roll or chart within its list. An index past the end means the end. */
void pip_study_move(PipStudy *self, gpointer part, guint index);

/* What happens between these is one edit: one "changed" and one undo step. They nest. */
void pip_study_begin_edit(PipStudy *self);
void pip_study_end_edit(PipStudy *self);

/* Passes every display text through gettext. For the examples. */
void pip_study_translate(PipStudy *self);
