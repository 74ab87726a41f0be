#pragma once

#include "study/study.h"

/* The menu beside a number field. Each function that edits is one undo step.
 *
 * Fields are "alike" where they are the same slot of the same mechanic and hold the same value. The
 * to-hit bonus is alike across attacks too. */

typedef struct {
  gint64 first;
  gint64 last;
  gint64 step;
} PipRange;

/* A range worth looking at: around the field's value, within its limits, and short for series and
 * panels. For a field that is already a knob, that knob's first and last value. */
PipRange pip_study_suggest_range(PipStudy *self, PipRoll *roll, PipSlot slot, PipSpread spread);
/* The same as text, which can also be a list, such as the usual dice for a number of sides. */
char *pip_study_suggest_values(PipStudy *self, PipRoll *roll, PipSlot slot, PipSpread spread);
/* How many other rolls have a field alike, for the offer to opt out. */
guint pip_study_count_alike(PipStudy *self, PipRoll *roll, PipSlot slot);

/* Vary Along the X Axis, One Series Each, One Panel Each, and with PIP_SPREAD_NONE Make a Slider.
 * Makes a knob with these values ("1..5", "4, 6, 8"), or gives them to the knob that the field
 * already is; binds the field to it, and those alike if asked; and spreads it in the chart. Fails,
 * changing nothing, for values that cannot be read or that the field cannot take. */
PipKnob *pip_study_vary_field(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                              PipSpread spread, const char *values, gboolean with_alike,
                              GError **error);

/* Use Knob. A field that takes dice rolls a knob of dice. */
void pip_study_use_knob(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                        PipKnob *knob);

/* The field, and those alike if asked, follow a roster's column. */
void pip_study_use_column(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                          const char *column, gboolean with_alike);
/* The same with a new column, which starts with the field's value. For NULL it is in a new roster,
 * which goes along X where no knob is there. Returns the roster. */
PipKnob *pip_study_make_column(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                               PipKnob *roster, gboolean with_alike, GError **error);

/* Different for Each…: a table over the knob that starts with the field's present values. Read it
 * with pip_number_get_knob() and pip_number_look_up(). */
void pip_study_make_table(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                          PipKnob *knob);
/* Changes the entry for one of the knob's values, and no other. */
void pip_study_set_table_entry(PipStudy *self, PipRoll *roll, PipSlot slot, gint64 knob_value,
                               gint64 value);

/* Whether the field follows a knob, so that Stop Varying applies. */
gboolean pip_roll_field_varies(PipRoll *self, PipSlot slot);
/* Stop Varying: fixes the field, and those alike if asked, at the sliders' positions. A knob that
 * nothing uses any more is removed. */
void pip_study_stop_varying(PipStudy *self, PipRoll *roll, PipSlot slot, gboolean with_alike);
/* The field's value at the sliders' positions, or a usual one where it has none. */
gint64 pip_study_get_field_value(PipStudy *self, PipRoll *roll, PipSlot slot);
