#pragma once

#include "engine/joint.h"
#include "steps/steps.h"

/* A case of cases.txt. */
typedef struct {
  char *name;
  char *text;
  PipBindings *knobs;
  GStrv expectations; /* the lines after “--” */
} StepsCase;

/* Adds a test under the path for each case. */
void add_case_tests(const char *path, void (*test)(const StepsCase *self));
/* What follows the word on the case's first line that starts with it, or NULL. */
const char *case_find(const StepsCase *self, const char *word);

PipSteps *parse_steps(const char *text, const char *shared);
/* “:LINE:COLUMN: message” */
char *describe_error(const GError *error, const char *text);
void assert_error_has(const GError *error, const char *text, const char *wanted);

/* Whether a share of so many rolls can be put down to luck. */
gboolean is_plausible(double share, double chance, gint64 n_rolls);
/* Compares each result with the case's: within 2e-12, or as a tally of so many rolls. */
void assert_case_results(const StepsCase *self, const PipSteps *steps, const PipJoint *joint,
                         gint64 n_rolls);
