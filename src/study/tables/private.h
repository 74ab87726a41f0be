#pragma once

#include <glib/gi18n.h>

#include "engine/error.h"
#include "study/tables/random-table.h"

/* What the readers of random tables share. */

PipRandomTable *pip_random_table_new(void);
GArray *pip_table_entries_new(void);

/* The pasted rows, with a tab between the cells that hold text, and without Markdown's marks. */
GStrv pip_table_split_lines(const char *text, GError **error);
/* Takes dice and a title from a line above the entries. FALSE where it names no dice. */
gboolean pip_random_table_read_heading(PipRandomTable *self, const char *line);
/* The cells as one name, without what parts it from a number. */
char *pip_table_tidy_name(const char *text);
/* Fails for fewer than two, or too many. The message is for where there are too few. */
gboolean pip_table_check_length(guint n_entries, const char *message, GError **error);
/* NULL where the text does not match, and otherwise the groups, of which the first is the whole.
 * There are ten of them, empty where they took no part. Letter case does not matter. */
GStrv pip_table_match(const char *pattern, const char *text);

typedef struct {
  gint64 first;
  gint64 last;
  gboolean is_bare;      /* one number, and then only a space */
  gboolean ends_in_dash; /* "6-", which is "6 or less" or only a separator */
  const char *rest;
} PipWrittenRange;

/* FALSE where the text does not start with one. */
gboolean pip_table_read_range(const char *text, PipWrittenRange *range);
