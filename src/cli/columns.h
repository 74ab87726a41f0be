#pragma once

#include <glib.h>

/* Text in aligned columns on standard output. */
typedef struct _PipColumns PipColumns;

/* A letter for each column: l to align it on the left, r on the right. */
PipColumns *pip_columns_new(const char *alignments);
void pip_columns_free(PipColumns *self);

/* Cells fill the rows in reading order. NULL is an empty cell. */
void pip_columns_add(PipColumns *self, const char *cell);
void pip_columns_take(PipColumns *self, char *cell);
void pip_columns_print(const PipColumns *self);

/* For a table that can have millions of rows. One that is too long to keep is filled twice: to
 * measure it, and then to print each row as it comes. */
typedef void (*PipFillColumns)(PipColumns *columns, gconstpointer data);
void pip_columns_print_long(const char *alignments, PipFillColumns fill, gconstpointer data);

/* Users' text on one line, without the control characters that a terminal would obey. */
char *pip_text_for_terminal(const char *text);
/* Prints it so, with a line end. */
void pip_print_line(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipColumns, pip_columns_free)
