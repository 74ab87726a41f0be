#pragma once

#include "study/edit-roster.h"
#include "study/group.h"
#include "study/private.h"

/* edit-roster.c */

/* The rows' names, to change and hand back. */
GPtrArray *pip_roster_list_names(PipKnob *knob);
/* The row, from 0, that a new list's row comes from: that of its name, or else the one in its
 * place. */
guint pip_roster_find_origin(const GPtrArray *old_names, const char *name, guint row);
/* Gives the knob other rows and columns. The slider, the pins and the tables over it go by the
 * rows' names, and the uses of columns that are gone are fixed. */
void pip_roster_replace(PipKnob *knob, const PipRoster *roster, const GPtrArray *names);
/* Fixes the uses of the columns that another roster, which may be NULL, lacks. */
void pip_roster_fix_columns(PipKnob *knob, const PipRoster *kept);
char *pip_roster_invent_row_name(PipKnob *knob, const GPtrArray *names);
/* The name for a column of the knob, which may already have it. */
char *pip_roster_name_column(PipKnob *knob, const char *words, GError **error);
gboolean pip_roster_check_size(guint n_rows, guint n_columns, GError **error);
/* Against the names of all rows but that one. */
gboolean pip_roster_check_row_name(const GPtrArray *names, guint row, const char *name,
                                   GError **error);

/* vary.c. In every table over the roster, row i + 1 gets what the value origins[i] had. */
void pip_study_rearrange_tables(PipStudy *self, PipKnob *knob, const gint64 *origins, guint n_rows);

/* roster-file.c */
void pip_roster_read(const PipGroup *group, PipKnob *knob);
void pip_roster_write(GKeyFile *file, const char *group, PipKnob *knob);
