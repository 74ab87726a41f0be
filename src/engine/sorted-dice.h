#pragma once

#include "engine/face-sweep.h"
#include "engine/pool.h"

/* Reads a fixed set of dice by the quickest way that suits the question. */

typedef struct {
  const PipReading *readings;
  gsize n_readings;
  PipTuples *tuples; /* NULL for a single reading, whose values are then the outcomes */
  PipBudget *budget;
} PipPoolQuestion;

/* How many dice join the pool. */
gint64 pip_groups_count(const PipDiceGroup *groups, gsize n_groups);
/* The kept ranks must lie within that count. */
PipDist *pip_sorted_dice_read(const PipSortedDice *sorted, const PipPoolQuestion *question,
                              GError **error);
/* TRUE for a single sum or score, to which each die adds on its own. */
gboolean pip_question_is_additive(const PipPoolQuestion *question);
