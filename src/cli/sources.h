#pragma once

#include "cli/messages.h"
#include "results/named-dist.h"
#include "results/problem.h"

/* The operands of a command, read and parsed. Every function here says its own errors and notes. */

/* One of the formula, the script and the study is set. */
typedef struct {
  const char *argument;
  PipFormula *formula;
  PipScript *script;
  PipStudy *study;
} PipOperand;

typedef struct {
  const PipOptions *options;
  GPtrArray *operands;
  PipBindings *knobs; /* from --set; a study's own knobs have been moved to them already */
  PipBudget *budget;
  gint64 microseconds; /* spent on parsing and evaluation so far */
} PipSources;

gboolean pip_is_source_file_name(const char *name);

/* Starts the time limit, and applies --set. The status is set only where it fails. */
PipSources *pip_sources_new(const PipOptions *options, PipExit *status);
void pip_sources_free(PipSources *self);

/* The PipNamedDist of all of them, in order. Then says the time, if --timing asks for it. */
GPtrArray *pip_sources_evaluate(PipSources *self);

/* A result with its plain words, which only text output has. */
PipNamedDist *pip_sources_name_formula(const PipSources *self, const PipOperand *operand,
                                       const PipDist *dist);
PipNamedDist *pip_sources_name_roll(const PipSources *self, PipRoll *roll, const PipBindings *knobs,
                                    const PipDist *dist);
/* Prints the heading, and below it the plain words if they add anything. */
void pip_print_heading(const char *heading, const PipNamedDist *series);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipSources, pip_sources_free)
