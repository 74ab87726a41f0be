#pragma once

#include <glib.h>

/* Splits text from a spreadsheet or a document into rows, each a GStrv of at least one cell.
 *
 * Tabs part the cells. In a text without any, the first of the other separators, such as ";,", that
 * every row holds does; without one, a row is one cell. With "|", a table may be Markdown's. A cell
 * may be in double quotes. Cells come as valid UTF-8 with plain single spaces, and none around
 * them. Rows without text are left out, and the others may differ in length. */
GPtrArray *pip_split_pasted_rows(const char *text, const char *other_separators);

/* Empty beyond the end of the row. */
const char *pip_pasted_cell(const GPtrArray *rows, guint row, guint column);
/* The length of the longest row, without the empty cells at its end. */
guint pip_pasted_width(const GPtrArray *rows);
/* Says in an error which row, counted from 0, it is about. */
void pip_blame_pasted_row(GError **error, guint row);
