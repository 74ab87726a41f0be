#pragma once

#include "cli/sources.h"
#include "results/chart-result.h"

/* Studies on the command line: those read from files, and those made of formulas and scripts. */

/* Has the rolls remember their file, for messages, and says the notes on their formulas. */
void pip_adopt_operand(const PipOperand *operand);
/* Adds every formula and script among the sources as a roll, with the knobs that --set gave. */
gboolean pip_add_loose_operands(PipStudy *study, const PipSources *sources, GError **error);
/* The one study among the sources, or else a new one with a chart, with those added. */
PipStudy *pip_gather_study(const PipSources *sources, GError **error);
/* Whether the only source is steps whose heading describes a chart, and the study with that chart.
 */
gboolean pip_sources_describe_chart(const PipSources *sources);
PipStudy *pip_read_described_study(const PipSources *sources, GError **error);

/* Counted from 1. Where there is none, says so and gives NULL. */
PipChart *pip_find_numbered_chart(PipStudy *study, gint64 number);
/* Gives the chart those results and conditions that the options name. */
void pip_ask_of_chart(PipChart *chart, const PipOptions *options);
/* NULL unless the whole chart could be computed. The place, for messages, may be NULL. */
PipChartResult *pip_compute_chart(PipSources *sources, PipChart *chart, const PipEffort *effort,
                                  gboolean in_english, const char *place);

/* CSV is the same in every locale, names included. The first names the rolls in English, and keeps
 * to English until the second is given its result. */
char *pip_begin_english(PipStudy *study);
void pip_end_english(char *language);

gboolean pip_rolls_use_name(PipStudy *study, const char *name);
/* Makes a knob of that one value, where the rolls or the options' conditions use the name and the
 * study has no such knob. */
gboolean pip_supply_knob(PipStudy *study, const PipSources *sources, const char *name, gint64 value,
                         GError **error);

/* "rules.pipsmith: [Roll 2] sides", a script's file, or NULL for a formula that was an operand. */
char *pip_locate_in_roll(PipRoll *roll, PipSlot slot);
void pip_say_roll_error(PipRoll *roll, PipSlot culprit, const GError *error);
void pip_say_roll_remarks(PipMessageKind kind, PipRoll *roll, PipSlot slot,
                          const GPtrArray *remarks);
void pip_say_problem(PipStudy *study, const PipProblem *problem);
