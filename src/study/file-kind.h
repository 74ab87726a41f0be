#pragma once

#include "study/study.h"

/* What a file holds. A browser or a mail program may have added .txt to its name. */

/* Whether the name is that of a study, of steps or of a script, with or without that ending. */
gboolean pip_is_source_file_name(const char *name);
gboolean pip_is_text_file_name(const char *name);
gboolean pip_file_begins_as_study(GFile *file);
/* The kind of program that is in it; NULL for a study. Plain .txt is read to find out. */
const PipMechanic *pip_file_query_language(GFile *file);
/* "duel" for rules/duel.pipsmith.txt. It is in the encoding of file names. */
char *pip_file_name_get_stem(const char *name);
