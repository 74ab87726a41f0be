#pragma once

#include "engine/arithmetic.h"

/* The comparisons, as they are written and as they are picked. */
typedef struct {
  PipOp op;
  const char *spelling;
  const char *label; /* to be translated; NULL after the last */
} PipComparison;

extern const PipComparison pip_comparisons[];

const PipComparison *pip_comparison_find(PipOp op);
