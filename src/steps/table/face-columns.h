#pragma once

#include <glib.h>

/* What the columns of pasted faces mean. */

typedef enum {
  PIP_FACE_COLUMN_IGNORED, /* empty, a running number, or a card's name beside its symbols */
  PIP_FACE_COLUMN_COUNT,
  PIP_FACE_COLUMN_WORDS,  /* “2 swords + shield”, or a number */
  PIP_FACE_COLUMN_SYMBOL, /* how many of the one that its heading names */
} PipFaceColumn;

/* The rows are as pip_split_pasted_rows() gives them, and there is a role for each of so many
 * columns. Returns whether the first row is a heading. Without one, numbers that may be counts of
 * symbols are PIP_FACE_COLUMN_SYMBOL. */
gboolean pip_face_columns_guess(const GPtrArray *rows, guint width, PipFaceColumn *roles);
