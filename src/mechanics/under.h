#pragma once

#include "mechanics/settings.h"

/* A roll under its target makes low faces good, which turns the words of some fields round. */

gboolean pip_settings_roll_under(const PipSettings *self);
/* The slot's field, or a stand-in that has only its label, hint and choices for this roll. */
const PipField *pip_settings_word_field(const PipSettings *self, PipSlot slot);
/* As pip_settings_with(), but where the switch is thrown, advantage stays advantage. */
PipSettings *pip_settings_with_edit(const PipSettings *self, PipSlot slot, const char *text);
