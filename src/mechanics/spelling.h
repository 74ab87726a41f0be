#pragma once

#include "mechanics/settings.h"
#include "mechanics/whole.h"

/* Which of a roll's numbers are sizes of dice or modifiers. */

/* For the values of a number field. */
PipSpelling pip_settings_get_spelling(const PipSettings *self, PipSlot slot);
/* Whether a knob or an input is, by itself, the size of some die. */
gboolean pip_settings_use_as_sides(const PipSettings *self, const char *name);
/* Whether a knob stands where dice could, and is the size of none: "d20 + skill". */
gboolean pip_settings_use_in_place_of_dice(const PipSettings *self, const char *name);
