#pragma once

#include "engine/limit.h"
#include "mechanics/whole.h"
#include "study/part.h"

/* A named whole number with at least one value to take, in rising order.
 *
 * Properties:
 *   name         text: as formulas write it. Change it with pip_study_rename_knob().
 *   label        text: as people read it; may be empty
 *   values       text: "1..5", "-1..+3", "d4, d6". Change it with pip_knob_set_values().
 *   value        gint64: the slider's position. It snaps to the nearest of the values.
 *   value-names  GStrv: by index; may be shorter than the values, and hold empty names */
#define PIP_TYPE_KNOB (pip_knob_get_type())
G_DECLARE_FINAL_TYPE(PipKnob, pip_knob, PIP, KNOB, PipPart)

#define PIP_MAX_KNOB_VALUES PIP_MAX_CHART_POINTS

/* With the values 0 to 10. The name must pass pip_formula_check_name(). */
PipKnob *pip_knob_new(const char *name);

const char *pip_knob_get_name(PipKnob *self);
/* The label, or the name where there is none. */
const char *pip_knob_get_title(PipKnob *self);

gint64 pip_knob_get_value(PipKnob *self);
void pip_knob_set_value(PipKnob *self, gint64 value);

const char *pip_knob_get_values_text(PipKnob *self);
guint pip_knob_get_n_values(PipKnob *self);
gint64 pip_knob_get_nth_value(PipKnob *self, guint index);
/* The index of the nearest of the values. */
guint pip_knob_find_value(PipKnob *self, gint64 value);
PipSpelling pip_knob_get_spelling(PipKnob *self);
/* Takes what pip_spelled_list_parse() reads. Values that stay keep their names. */
gboolean pip_knob_set_values(PipKnob *self, const char *text, GError **error);

gboolean pip_knob_has_value_names(PipKnob *self);
/* NULL where that value has no name. */
const char *pip_knob_get_value_name(PipKnob *self, gint64 value);
/* The value must be one of the knob's. */
void pip_knob_set_value_name(PipKnob *self, gint64 value, const char *name);
/* Its name, or else the number: "3", "+3" or "d3". */
char *pip_knob_format_value(PipKnob *self, gint64 value);
