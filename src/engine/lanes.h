#pragma once

#include "engine/arithmetic.h"

/* Arithmetic on many numbers at a time. */

/* The numbers come in blocks of so many. */
#define PIP_BLOCK_NUMBERS 4

/* With a stride of 0 its one block stands for all. */
typedef struct {
  const gint64 *numbers;
  gsize stride; /* 0 or PIP_BLOCK_NUMBERS */
} PipLane;

/* FALSE where that fails for any pair. */
gboolean pip_lanes_apply(PipOp op, PipLane a, PipLane b, gsize n_blocks, gint64 *results);
/* The first where the condition is 1, and the second where it is 0. */
void pip_lanes_select(PipLane condition, PipLane a, PipLane b, gsize n_blocks, gint64 *results);
