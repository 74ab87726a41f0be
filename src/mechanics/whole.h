#pragma once

#include "engine/error.h"

/* Whole numbers as people type them, the same in every locale. */

/* Takes spaces around it, a plus sign and a typographic minus. */
gboolean pip_whole_parse(const char *text, gint64 *value);
/* Reads numbers and ranges, such as "0, 0, 1", "1..5", "1-5" and "10..30 step 5", into an array of
 * gint64, in the order written. Empty text gives an empty array. */
GArray *pip_whole_list_parse(const char *text, guint max_length, GError **error);
/* The shortest plain spelling: a range where three or more rise by 1, or six or more evenly. */
char *pip_whole_list_format(const gint64 *values, guint length);

/* What the numbers of a list stand for, which decides how they are written. */
typedef enum {
  PIP_SPELLING_PLAIN,
  PIP_SPELLING_SIGNED, /* modifiers: "-1, +0, +1" */
  PIP_SPELLING_DICE,   /* sides: "d4, d6, d8" */
} PipSpelling;

/* One die, such as "d8", "1D8", "W8" or "d%". */
gboolean pip_whole_parse_die(const char *text, gint64 *sides);
/* As pip_whole_list_parse(), but it also takes dice. One die or plus sign sets the spelling of all.
 * A range between two of the usual dice, such as "d4..d12", has only the usual ones. */
GArray *pip_spelled_list_parse(const char *text, guint max_length, PipSpelling *spelling,
                               GError **error);
char *pip_spelled_list_format(const gint64 *values, guint length, PipSpelling spelling);
/* One value for people, in their language. */
char *pip_spelled_format(gint64 value, PipSpelling spelling);
