#pragma once

#include <glib.h>

/* The seed for one roll of a playtest at one point of a sweep, both counted from 0. Each throws its
 * own dice, and the first uses the user's seed as it is. */
static inline guint32 pip_playtest_seed(guint32 seed, guint roll, gsize point) {
  return seed + roll * 0x9e3779b9U + (guint32)point * 0x85ebca6bU;
}
