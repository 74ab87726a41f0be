#pragma once

#include <glib.h>

/* Edits of steps that cannot be read just now. They go word by word, and return the whole text. */

/* Like pip_steps_replace_knob(). An input of that name is no knob. NULL where the text gives the
 * name another meaning too, or has the replacement already. */
char *pip_faulty_steps_replace_knob(const char *text, const char *name, const char *replacement);
char *pip_faulty_steps_rename_roll(const char *text, const char *name, const char *new_name);
