#pragma once

#include "study/study.h"

/* A .steps file, whose first lines may say what it is called and how to chart it. That heading is
 * a study file in comments, which docs/shelf.md describes. */

#define PIP_STEPS_SUFFIX ".steps"

/* A study of one roll, without the heading, and its chart. The stem of the file’s name makes a
 * title where the heading has none. Faulty steps are no error, but stay whole, to be mended. */
PipStudy *pip_study_parse_steps_file(const char *text, const char *stem, GError **error);

gboolean pip_steps_file_has_chart(const char *text);

/* Fails for a roll that would not work outside its study. */
gboolean pip_roll_check_standalone(PipRoll *self, GError **error);
/* The file of a Steps roll, with the shared dice and the knobs that it needs, and with the chart if
 * that suits the roll alone. */
char *pip_roll_write_steps_file(PipRoll *self, PipChart *chart, const char *title,
                                const char *description, GError **error);
