#pragma once

#include "results/sweep.h"

/* What went wrong in a sweep. Private to this folder. */

/* The first of something in the order of the cells, whichever thread comes upon it first. */
typedef struct {
  gsize error_cell;
  GError *error;
  PipSlot culprit;
  gsize warnings_cell;
  GPtrArray *warnings;
} PipFindings;

/* Adds those of one roll, from the findings of every track. */
void pip_sweep_list_problems(PipSweep *self, const PipSource *source, const PipFindings *findings);
/* A message where the chart asks for a result that no roll has; otherwise NULL. */
char *pip_sweep_find_unknown_key(const PipSweep *self);
