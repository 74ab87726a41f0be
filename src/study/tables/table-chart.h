#pragma once

#include "study/chart.h"
#include "study/tables/random-table.h"

/* Random tables as the bands of a chart. Dice are a formula, or NULL for the chart's first roll. */

/* At the chart's sliders and pins. It gives up quickly, so that the window may wait for it. */
PipDist *pip_chart_evaluate_dice(PipChart *self, const char *dice, GError **error);
/* The chart's own bands as a table's text; NULL unless some have names, and none follows a knob. */
char *pip_chart_write_random_table(PipChart *self);
/* Shows a settled table of two or more entries: in this chart if it shows bands, and otherwise in a
 * new one. Dice that no roll of the study equals become a roll. Returns the chart, or NULL where
 * the study is full. */
PipChart *pip_chart_show_random_table(PipChart *self, const PipRandomTable *table,
                                      const char *dice);
