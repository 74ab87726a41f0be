#pragma once

#include "evaluate/run/graph.h"

/* One pass of a loop, which carries the masses at its head to its head again and to its exit.
 * Positions are explored as chance first reaches them. */

typedef struct {
  guint32 position;
  PipWeight chance;
} PipStart;

/* Zeroed but for the first two. */
typedef struct {
  PipMachine *machine;
  PipGraph *graph;
  guint64 work, last_work; /* moves made in all passes, and in the latest */
  PipStart *starts;
  gsize starts_capacity;
  double *chances; /* of each position, in a crowded pass */
  gsize n_chances, chances_capacity;
} PipPasser;

void pip_passer_clear(PipPasser *self);
/* Adds to the mass of a position, which then waits at its station. */
gboolean pip_passer_add(PipPasser *self, guint32 id, PipWeight chance, GError **error);
gboolean pip_passer_run(PipPasser *self, GError **error);
