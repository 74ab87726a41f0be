#pragma once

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
