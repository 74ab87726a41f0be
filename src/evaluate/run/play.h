#pragma once

#include "evaluate/run/graph.h"

/* Code with choices. All its positions are one graph, which its last instruction keeps. */

/* play.c */
/* Finds the positions, and the best move at every choice. The first position is the start. */
gboolean pip_machine_find_best_play(PipMachine *self, GError **error);
/* The results under best play. */
PipJoint *pip_machine_play(PipMachine *self, GError **error);

/* policy.c */
typedef struct {
  PipGraph *graph;
  PipBudget *budget;
  /* For each position. Those without moves are given, and the others found: NAN where a loop can
   * go on for ever whatever is chosen. The chooser wants them high. */
  double *values;
  gboolean has_opponent;
  double scale; /* differences are judged against this, or against the values if they are larger */
} PipContest;

/* Sets what is chosen at each choice in the components, which must follow every move. */
gboolean pip_contest_solve(const PipContest *self, const PipComponents *components, GError **error);
