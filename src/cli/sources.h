#pragma once

#include "cli/messages.h"
#include "results/problem.h"
#include "study/inquiry.h"

/* The operands of a command, read and parsed. Every function here says its own errors and notes. */

/* A study, or else one loose roll. */
typedef struct {
  const char *argument;
  PipStudy *study;
  PipRoll *roll;
} PipOperand;

typedef struct {
  const PipOptions *options;
  GPtrArray *operands;
  PipBindings *knobs;      /* from --set; a study's own knobs have been moved to them already */
  PipInquiry *inquiry;     /* from the options */
  GPtrArray *result_names; /* of the rolls evaluated so far */
  guint most_results;
  PipBudget *budget;
  gint64 microseconds; /* spent on parsing and evaluation so far */
} PipSources;

/* Starts the time limit, and applies --set. The status is set only where it fails. */
PipSources *pip_sources_new(const PipOptions *options, PipExit *status);
void pip_sources_free(PipSources *self);

/* The PipNamedDist of all of them, in order. Then says the time, if --timing asks for it. */
GPtrArray *pip_sources_evaluate(PipSources *self);

/* The rolls that are not hidden, in order, and the knobs of one of them. */
GPtrArray *pip_sources_list_rolls(const PipSources *self);
PipBindings *pip_sources_bind(const PipSources *self, PipRoll *roll);
/* Adds the PipNamedDist of one of those, with their plain words where the output is text. */
gboolean pip_sources_evaluate_roll(PipSources *self, PipRoll *roll, GPtrArray *dists);

/* Its number, after its label if it has one. */
char *pip_format_outcome(const PipNamedDist *series, gint64 outcome);
/* Call after the last of them. Fails for a --result that none has. */
gboolean pip_sources_check_results(const PipSources *self);
/* Whether a condition among the options has the name in it. */
gboolean pip_sources_ask_about(const PipSources *self, const char *name);

/* Prints its name with the condition, and below it the plain words if they add anything. */
void pip_print_heading(const PipSources *self, const PipNamedDist *series);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipSources, pip_sources_free)
