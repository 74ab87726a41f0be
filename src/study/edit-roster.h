#pragma once

#include "study/roster.h"
#include "study/study.h"

/* Each edit is one undo step, and one that fails has changed nothing. Rows and columns count from
 * 0. Names of columns are taken as people type them: “Invulnerable save”. */

/* edit-roster.c */

/* With two rows and no columns. */
PipKnob *pip_study_add_roster(PipStudy *self, GError **error);
/* Sets the label, and gives the knob a name to match where that is free. */
void pip_roster_set_title(PipKnob *knob, const char *title);

/* The row after the last is added, with the numbers of the one above. */
gboolean pip_roster_name_row(PipKnob *knob, guint row, const char *name, GError **error);
gboolean pip_roster_add_row(PipKnob *knob, GError **error);
/* The slider and the charts' pins stay with their rows. */
gboolean pip_roster_remove_row(PipKnob *knob, guint row, GError **error);
void pip_roster_swap_rows(PipKnob *knob, guint upper);

/* With the same number in every row. */
gboolean pip_roster_add_column(PipKnob *knob, const char *words, gint64 number, GError **error);
/* Rewrites every use. */
gboolean pip_roster_rename_column(PipKnob *knob, guint column, const char *words, GError **error);
/* Every use is fixed at the number in the slider's row. */
void pip_roster_remove_column(PipKnob *knob, guint column);

void pip_roster_set_number(PipKnob *knob, guint row, guint column, gint64 number);

/* roster-paste.c */

/* A number as a rulebook prints it: 3, +1, −2, 4+ or 6". */
gboolean pip_roster_parse_number(const char *text, gint64 *number, GError **error);
/* Rows from a spreadsheet, which follow the old ones or replace them. The notice is NULL, or says
 * what was left out. */
gboolean pip_roster_paste(PipKnob *knob, const char *text, gboolean append, char **notice,
                          GError **error);
