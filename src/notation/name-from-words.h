#pragma once

#include <glib.h>

/* A name as formulas write it, for words as people do: “Critical hit” gives Critical_hit. Fails,
 * saying why, where no name comes of them. */
char *pip_name_from_words(const char *words, GError **error);
