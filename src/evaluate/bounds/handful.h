#pragma once

#include "engine/bounds.h"
#include "engine/pool.h"

/* Dice of which only ranges are known, and the ranges of what can be read from them. */

typedef struct {
  PipInterval count, faces;
} PipHeap;

typedef struct {
  PipSelectionKind kind;
  PipInterval count;
} PipCull;

typedef struct {
  const PipHeap *heaps;
  gsize n_heaps;
  const PipCull *culls;
  gsize n_culls;
} PipHandful;

PipInterval pip_handful_count(const PipHandful *self);
/* The comparison is that of a score, and the argument its value or a rank. */
PipInterval pip_handful_read(const PipHandful *self, PipReadingKind kind, PipOp comparison,
                             PipInterval argument);
