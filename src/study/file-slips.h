#pragma once

#include "study/file-lines.h"
#include "study/study.h"

/* Habits from other formats, in a study that was written by hand: quotes around a value, a comment
 * after it, or one that starts with another sign. They are found in the text, whatever its keys. */

/* Fails for the first line that is no part of the syntax. */
gboolean pip_slips_check_lines(const GArray *lines, GError **error);
/* Adds the cause to an error about a key, where that key's line has a slip. */
void pip_slips_explain(const char *text, GError *error);
/* For slips that did not stop the reading. The study is the one that the text gave. */
GStrv pip_slips_list_notes(const char *text, PipStudy *study);
/* The same study, with no value that looks as if a comment followed it. */
char *pip_slips_escape(const char *text);
