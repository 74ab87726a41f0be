#pragma once

#include "mechanics/outputs.h"

/* From settings to formulas. Where one of these fails, the culprit, which may be
 * NULL, is the field at fault or PIP_NO_SLOT. An error's place, if it has one, is in that field's
 * text. Its message does not name the field. */

/* What is wrong with one field at these knob values. Quick enough for every keystroke. */
gboolean pip_settings_check_slot(const PipSettings *self, PipSlot slot, const PipBindings *knobs,
                                 GError **error);

/* The formula at these knob values. Evaluate or sample it with the same knobs. */
PipFormula *pip_settings_build_formula(const PipSettings *self, const PipBindings *knobs,
                                       PipSlot *culprit, GError **error);

/* The text for Convert to Formula. Knobs stay by name, but for those that decide the formula's
 * shape: they are fixed at their values, and listed in fixed_knobs. */
char *pip_settings_convert(const PipSettings *self, const PipBindings *knobs, GStrv *fixed_knobs,
                           GError **error);
