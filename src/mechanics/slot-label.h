#pragma once

#include "mechanics/settings.h"

/* A field's label, after that of its attack, stage or side where the roll has several. */
char *pip_label_slot(const PipSettings *settings, PipSlot slot);
