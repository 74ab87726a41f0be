#pragma once

#include "evaluate/evaluator.h"

/* The joint distribution of everything that the body of a let reads from its dice. */

typedef struct {
  int slot;
  PipCondition condition;
} PipLetRowsColumn;

typedef struct {
  PipDist *rows; /* its outcomes are ids in the tuples */
  PipTuples *tuples;
  gboolean lists_dice;
  gsize n_columns;
  PipLetRowsColumn *columns;
  PipReading *readings;
  GArray *depends_on; /* the values that it was worked out for */
} PipLetRows;

/* The evaluator keeps it, so that a let inside another's body throws its dice only once. */
const PipLetRows *pip_let_rows_get(PipEvaluator *evaluator, const PipNode *let, GError **error);
/* Takes NULL too. */
void pip_let_rows_free(PipLetRows *self);
/* Gives the let's slots the values of one row. */
void pip_let_rows_bind(const PipLetRows *self, gsize row, PipEvaluator *evaluator,
                       const PipNode *let);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipLetRows, pip_let_rows_free)
