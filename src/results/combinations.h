#pragma once

#include "results/solver.h"

/* The settings that a search tries, numbered from 0. Private to this folder. */

typedef struct _PipCombinations PipCombinations;

typedef struct {
  guint n_rules; /* the choices and switches that differ from a plain roll */
  double size;   /* the numbers, added up without their signs */
} PipComplexity;

typedef struct {
  PipSettings *settings; /* NULL for a script */
  PipBindings *knobs;
  PipComplexity complexity;
  /* It differs from an earlier one only in a field that has no effect here. Never the first. */
  gboolean redundant;
} PipCombination;

/* It borrows the roll and the freedoms, none of which may be without values. Other knobs stay as
 * the chart has them, or at their sliders where it is NULL. */
PipCombinations *pip_combinations_new(PipRoll *roll, PipChart *chart, const PipFreedom *freedoms,
                                      guint n_freedoms);
void pip_combinations_free(PipCombinations *self);

/* Several threads may call this at once. */
PipCombination pip_combinations_get(const PipCombinations *self, gsize number);
void pip_combination_clear(PipCombination *self);
/* Fills in the solution's settings, parts and description. */
void pip_combinations_describe(const PipCombinations *self, gsize number, PipSolution *solution);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipCombinations, pip_combinations_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipCombination, pip_combination_clear)
