#pragma once

#include "mechanics/slot-label.h"
#include "study/knob.h"

/* Values of knobs and fields in subtitles, legends and messages. */

/* Its label, or else its name as a heading. NULL for a roster that is still called "Case", which
 * says nothing. */
char *pip_knob_make_heading(PipKnob *knob);

/* "Armour class: 15" */
char *pip_state_value(const char *label, const char *value);
char *pip_knob_state_value(PipKnob *knob, gint64 value);
char *pip_knob_state_bound_value(PipKnob *knob, const PipBindings *knobs);
/* The same, but a value whose name is a word stands alone: "Goblin", yet "Target: 4+". */
char *pip_knob_mention_value(PipKnob *knob, gint64 value);
/* For CSV, which has a knob's name as it is. */
char *pip_knob_mention_value_in_csv(PipKnob *knob, gint64 value);

/* Strings to be joined into one line. The array owns them. */
GPtrArray *pip_parts_new(void);
/* NULL where there are none. */
char *pip_parts_join(const GPtrArray *parts);
