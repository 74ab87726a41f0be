#pragma once

#include "engine/face-sweep.h"
#include "engine/reading.h"

/* A handful of dice with the rules for throwing them, applied in the order of the fields. */

typedef enum {
  PIP_REROLL_NONE,
  PIP_REROLL_ONCE,
  PIP_REROLL_UNTIL,
  PIP_REROLL_LIMITED, /* has one condition, and does not go with an explosion */
} PipRerollKind;

typedef enum {
  PIP_EXPLODE_NONE,
  PIP_EXPLODE_ADD,
  PIP_EXPLODE_ONCE, /* the added die does not explode */
  PIP_EXPLODE_COMPOUND,
} PipExplodeKind;

typedef enum {
  PIP_KEEP_HIGHEST,
  PIP_KEEP_LOWEST,
  PIP_DROP_HIGHEST,
  PIP_DROP_LOWEST,
} PipSelectionKind;

typedef struct {
  PipSelectionKind kind;
  gint64 count; /* below 0 counts as 0 */
} PipSelection;

typedef struct {
  /* Either one die, or the members of a group, which is neither rerolled nor exploded. */
  const PipDist *const *dice;
  gsize n_dice;
  const PipDist *count; /* of each; a constant 1 for a group */

  PipRerollKind reroll;
  PipConditions reroll_if;
  gint64 reroll_limit;
  PipExplodeKind explode;
  PipCondition explode_if;
  gint64 at_least, at_most; /* G_MININT64 and G_MAXINT64 for none */
  const PipSelection *selections;
  gsize n_selections;
} PipPool;

/* Where dice are sorted, little is known here of what an endless throw leaves unlisted. */
PipDist *pip_pool_read(const PipPool *self, const PipReading *reading, PipBudget *budget,
                       GError **error);

/* What a fixed set of dice comes to. */
typedef PipDist *(*PipDiceFunc)(const PipPool *pool, const PipSortedDice *dice, gpointer data,
                                GError **error);

/* Mixes what the function makes of each set of dice that the pool can turn out to be. */
PipDist *pip_pool_list(const PipPool *self, PipDiceFunc func, gpointer data, PipBudget *budget,
                       GError **error);
