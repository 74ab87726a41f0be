#pragma once

#include <glib.h>

/* Pasted faces or cards as the rows of pip_split_pasted_rows(), without the lines that only frame
 * them. Other ways of saying how many there are become "3 x hit". */
GPtrArray *pip_face_list_split(const char *text, gboolean is_deck);
