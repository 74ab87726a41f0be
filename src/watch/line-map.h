#pragma once

#include "steps/forms.h"

/* What one line of the text is to the steps. Lines count from 0. */
typedef struct {
  const PipStep *step;
  const PipStepLine *text;
  int block; /* the index of the block that it opens, 0 in a step without any, -1 for “end” */
  int first, last; /* the lines of its step */
  int parent;      /* the first line of the step around it, or -1 */
} PipMappedLine;

/* A PipMappedLine for each line. It borrows the steps. */
GArray *pip_line_map_new(const PipSteps *steps);

static inline const PipMappedLine *pip_line_map_get(const GArray *self, int line) {
  return &g_array_index(self, PipMappedLine, line);
}

/* The first line of the innermost loop around the line's step, or -1. */
int pip_line_map_find_loop(const GArray *self, int line);
/* The line that opens a block of the step that has this first line. */
int pip_line_map_find_block(const GArray *self, int first, int block);
