#pragma once

#include <glib/gi18n.h>

#include "study/property.h"
#include "study/study.h"

/* What the files of the study layer share, and nobody else needs. */

/* Called within an edit for each real change. */
void pip_study_note_change(PipStudy *self, gpointer part);
/* Only the outermost edit's cause counts. */
void pip_study_begin_edit_for(PipStudy *self, const char *cause);
/* During "changed": what was edited, the same for edits that may merge. Otherwise NULL. */
const char *pip_study_get_cause(PipStudy *self);

/* Takes over the reference. Only a part without an id gets a new one. */
void pip_study_insert(PipStudy *self, gpointer part, guint index);
/* Leaves it to the caller to mend what refers to the part. */
void pip_study_remove(PipStudy *self, gpointer part);
guint pip_study_find_free_colour(PipStudy *self);

void pip_rolls_refresh_names(GListModel *rolls);
/* Within an edit: names the rolls, and gives their settings what they take from the study. */
void pip_study_refresh_rolls(PipStudy *self);
/* Has the rolls that use a result of this one call it by another name. */
void pip_roll_rename_used_result(PipRoll *self, const char *name, const char *new_name);
/* Takes over settings that equal the roll's own but for what they take from the study. */
void pip_roll_take_linked(PipRoll *self, PipSettings *settings);

GType pip_look_get_type(void);
/* Gives the charts the house style's values, but for their own keys. */
void pip_study_refresh_looks(PipStudy *self);
/* The keys are in the order of pip_look_style_keys(). The look's other style keys are ignored. */
void pip_chart_store_look(PipChart *self, const PipLook *look, const char *const *own_keys);

/* Where "at least 1" would be all but certain, a chance of success asks for the middle result. */
void pip_chart_suggest_threshold(PipChart *self);

/* The values, of gint64, must be rising and at least one. */
void pip_knob_take_values(PipKnob *self, GArray *values, PipSpelling spelling);
GArray *pip_knob_parse_values(const char *text, PipSpelling *spelling, GError **error);
/* The wish, or that with a number, such that it sets no name that a roll already has. */
char *pip_study_find_free_name(PipStudy *self, const char *wish, guint *number);
gboolean pip_study_mentions_knob(PipStudy *self, const char *name);
gboolean pip_study_has_room_for_knob(PipStudy *self, GError **error);
/* For a knob or a roster's column. The owner, which may be NULL, may already have the name. */
gboolean pip_study_check_new_name(PipStudy *self, PipKnob *owner, const char *name, GError **error);
/* Whether every use of the knob can take the name. In these two, it need not be the study's. */
gboolean pip_study_check_renaming(PipStudy *self, PipKnob *knob, const char *new_name,
                                  GError **error);
/* Without a new name, the uses are fixed at the knob's value. */
void pip_study_replace_uses(PipStudy *self, PipKnob *knob, const char *new_name);
/* Lines suit a knob along X, and bars a roster or, for NULL, the rolls. */
PipChartStyle pip_choose_style_for_x(PipKnob *knob);
/* Lines or bars, as a change of the question asks for. A grid suits any, and stays. */
void pip_chart_suggest_style(PipChart *self, PipChartStyle style);
gboolean pip_study_check_shared_renaming(PipStudy *self, const char *name, const char *new_name,
                                         GError **error);
/* Before the knob is replaced in the rolls. */
void pip_study_replace_shared_knob(PipStudy *self, PipKnob *knob, const char *replacement);

/* A later roll was added to another chart. While it stays out of this one, it has no bearing on the
 * automatic names there. */
gboolean pip_chart_is_later_roll(PipChart *self, PipRoll *roll);
void pip_chart_note_later_roll(PipChart *self, PipRoll *roll);
/* Leaves it out as a later roll. */
void pip_chart_keep_out_roll(PipChart *self, PipRoll *roll);
void pip_chart_forget_roll(PipChart *self, PipRoll *roll);
/* In the spreads and pins; the threshold and the conditions are left to the caller. */
void pip_chart_rename_knob(PipChart *self, const char *name, const char *new_name);
/* Changes the measure where a roll's result has become something that it does not suit. The chart
 * may be NULL. */
void pip_chart_follow_roll(PipChart *self, PipRoll *roll, PipResultKind kind_before);
/* The bands that come with the chart's first roll. */
int pip_chart_get_ready_bands(PipChart *self, PipReadyBand *bands);
/* Keeps the arithmetic on starts clear of overflow. */
#define PIP_MAX_BAND_START (G_MAXINT64 / 2)
/* Whether it can be read, whatever the knobs. */
gboolean pip_check_band_start(const char *text, GError **error);
void pip_chart_set_band_starts(PipChart *self, const gint64 *starts, guint n_starts);

/* The knob whose bare name the field holds, or NULL. */
PipKnob *pip_study_find_bound_knob(PipStudy *self, PipRoll *roll, PipSlot slot);
char *pip_suggest_values_around(gint64 value);

PipStudy *pip_study_read_key_file(GKeyFile *file, GError **error);
GKeyFile *pip_study_write_key_file(PipStudy *self);
/* Sets a key to a text that has a line in the file for each of its own. */
void pip_key_file_set_lines(GKeyFile *file, const char *group, const char *key, const char *text);
/* The keys of a study's text. */
GKeyFile *pip_key_file_parse(const char *text, GError **error);
/* As pip_study_parse(), for text that is known to be clean UTF-8, and of any size. */
PipStudy *pip_study_parse_clean(const char *text, GError **error);
/* Before the name of an input or of a roster's column, in its key. */
#define PIP_INPUT_KEY_PREFIX "input-"
#define PIP_COLUMN_KEY_PREFIX "column-"
/* The field's key in the study file. */
char *pip_field_name_key(const PipField *self);
/* The group of a roll's own fields, or with an entry from 0 that of its listed ones. */
char *pip_roll_name_group(PipRoll *self, int entry);
/* NULL where the file is not there or has none. */
char *pip_file_query_etag(GFile *file);
