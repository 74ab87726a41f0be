#pragma once

#include <glib.h>

/* Edits that work on a text that cannot be read just now. They go word by word, and return the
 * whole text. */

/* Like pip_steps_replace_knob(). An input of that name is no knob. NULL where the text gives the
 * name another meaning too, or has the replacement already. */
char *pip_faulty_steps_replace_knob(const char *text, const char *name, const char *replacement);
/* The same for a formula, which in that case stays as it is. */
char *pip_faulty_formula_replace_knob(const char *text, const char *name, const char *replacement);
/* In each roll("…") of steps or a formula, renames the roll, or else its result if one is given. */
char *pip_text_rename_use(const char *text, const char *roll, const char *result,
                          const char *new_name);
