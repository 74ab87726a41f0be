#pragma once

#include "evaluate/run/graph.h"

/* Code with choices. All its positions are one graph, which its last instruction keeps. */

/* play.c */
/* Finds the positions, and the best move at every choice. The first position is the start. */
gboolean pip_machine_find_best_play(PipMachine *self, GError **error);
/* Whether that play meets a tie which only an order that the lenses hide can settle. */
gboolean pip_machine_find_hidden_tie(PipMachine *self, gboolean *found, GError **error);
/* The results under that play. */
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

/* The least worth that is as good as the best at a choice; NAN where no option has one. */
double pip_contest_find_good_enough(const PipContest *game, guint32 id);
/* What an option is worth to whoever chooses. */
double pip_contest_get_worth(const PipContest *game, guint32 id, guint32 move);
/* Sets what is chosen at each choice in the components, which must follow every move. */
gboolean pip_contest_solve(const PipContest *self, const PipComponents *components, GError **error);
