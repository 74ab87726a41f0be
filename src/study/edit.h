#pragma once

#include "study/study.h"

/* The edits that touch more than one property. Each is one undo step. Returned parts belong to the
 * study. Renaming or hiding a roll or a chart is only a property; reordering is pip_study_move().
 *
 * A chart argument is the chart that the user is looking at, which may be adjusted to show the
 * edit. It may be NULL. Functions that add return NULL at PIP_MAX_STUDY_PARTS. */

/* A new study with one roll and a chart of it. */
PipStudy *pip_study_new_starter(void);
/* Whether it is still just that. */
gboolean pip_study_is_starter(PipStudy *self);
/* A new study of one script or list of steps. The title may be NULL. */
PipStudy *pip_study_new_for_program(const PipMechanic *mechanic, const char *text,
                                    const char *title);

/* Rolls */

/* A roll that is added joins the given chart alone, and the others stay as they are. Without a
 * chart it joins all. */

/* Steps take the place of the starter's sample roll. Any other roll takes over the fields that all
 * others of its mechanic bind to a knob. */
PipRoll *pip_study_add_roll(PipStudy *self, PipChart *chart, const PipMechanic *mechanic);
/* With exactly these settings. The second is for no chart in particular. */
PipRoll *pip_study_add_roll_to(PipStudy *self, PipChart *chart, const PipSettings *settings);
PipRoll *pip_study_add_roll_with(PipStudy *self, const PipSettings *settings);
/* NULL gives a small program to start from. */
PipRoll *pip_study_add_script(PipStudy *self, const char *script);
/* The copy follows the original, with its own colour. */
PipRoll *pip_study_duplicate_roll(PipStudy *self, PipChart *chart, PipRoll *roll);
void pip_study_remove_roll(PipStudy *self, PipRoll *roll);

/* Takes what pip_settings_with() takes. Changes to one field in quick succession are one undo step.
 * Giving a Check a target switches a distribution chart to the chance of success. */
void pip_study_set_field(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                         const char *text);
void pip_study_set_field_constant(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                                  gint64 value);
/* The index of a choice, or 0 or 1 for a switch. */
void pip_study_set_field_choice(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                                int choice);

/* Keeps what means the same in the new mechanic; to Formula, the whole roll where it can. */
void pip_study_set_mechanic(PipStudy *self, PipChart *chart, PipRoll *roll,
                            const PipMechanic *mechanic);
/* The notice is NULL, or a sentence that says which knobs had to be fixed. */
gboolean pip_study_convert_to_formula(PipStudy *self, PipRoll *roll, char **notice, GError **error);
/* Makes a Script or Steps of a Formula roll, from its text or from what was offered for it. */
void pip_study_convert_to_program(PipStudy *self, PipRoll *roll, const PipMechanic *mechanic,
                                  const char *text);

/* A roll's attacks or stages. Nothing happens past the list's limit, or to the last entry. */

void pip_roll_add_entry(PipRoll *self);
void pip_roll_duplicate_entry(PipRoll *self, int entry);
void pip_roll_move_entry(PipRoll *self, int entry, int index);
void pip_roll_remove_entry(PipRoll *self, int entry);

/* Charts */

/* Shows a measure that the study has no chart of yet, of the same rolls as the given one, and
 * spread over those of its knobs that they use. */
PipChart *pip_study_add_chart(PipStudy *self, PipChart *chart);
/* Without any roll or knob. */
PipChart *pip_study_add_blank_chart(PipStudy *self);
PipChart *pip_study_duplicate_chart(PipStudy *self, PipChart *chart);
/* The last chart stays. */
void pip_study_remove_chart(PipStudy *self, PipChart *chart);
/* Unlike the bare property, this keeps the chart sensible: it picks a knob for X where one is free,
 * bars where X is the rolls, and first bands that suit the rolls. */
void pip_chart_switch_measure(PipChart *self, PipMeasure measure);
/* The same for someone who is looking: a chance of success starts where there is something to see.
 */
void pip_chart_choose_measure(PipChart *self, PipMeasure measure);
/* The same for the results that it shows, by their keys. */
void pip_chart_switch_results(PipChart *self, const char *const *keys);
/* Gives it first bands, bars for outcomes, or the best outcome as a success, where it lacks them.
 */
void pip_chart_suit_results(PipChart *self);

/* Knobs */

/* Without a name it gets a free one, and without values 0 to 10. */
PipKnob *pip_study_add_knob(PipStudy *self, const char *name, const char *values, GError **error);
/* Rewrites every use. Refuses a name that is taken, and a knob that sets a script's constant. */
gboolean pip_study_rename_knob(PipStudy *self, PipKnob *knob, const char *name, GError **error);
/* Every use is fixed at the slider's position. A script goes back to its own constant. */
void pip_study_remove_knob(PipStudy *self, PipKnob *knob);

/* The names in a roll that could be knobs but are not: unknown names in its fields, or a script's
 * constants. */
GStrv pip_study_list_knob_offers(PipStudy *self, PipRoll *roll);
/* Makes a knob of one of them, with a range around the constant or suited to the field. */
PipKnob *pip_study_accept_knob_offer(PipStudy *self, PipRoll *roll, const char *name);
