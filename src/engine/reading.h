#pragma once

#include "engine/arithmetic.h"

/* What can be asked about the dice that a pool keeps. */

typedef struct {
  PipOp op; /* a comparison */
  gint64 value;
  int score; /* what a matching die adds to a PIP_READ_SCORE */
  gboolean
      is_range; /* then the comparison is “equal”, and any face from the value to the last is */
  gint64 last;
} PipCondition;

typedef struct {
  const PipCondition *items;
  gsize length;
} PipConditions;

typedef enum {
  PIP_READ_SUM,
  PIP_READ_SCORE,
  PIP_READ_HIGHEST,
  PIP_READ_LOWEST,
  PIP_READ_MATCHES,
  PIP_READ_RUN,
} PipReadingKind;

typedef struct {
  PipReadingKind kind;
  PipConditions conditions; /* for a score */
  gint64 rank;              /* for the highest and lowest, from 1 */
  const int *times;         /* for a sum: how often each kept die counts, highest first, or NULL */
} PipReading;

gboolean pip_conditions_match(const PipConditions *self, gint64 face);
gint64 pip_conditions_score(const PipConditions *self, gint64 face);
/* What one die adds to a sum or a score. */
gint64 pip_reading_worth(const PipReading *self, gint64 face);
