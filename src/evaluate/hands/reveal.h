#pragma once

#include "evaluate/hands/hand.h"

/* Looks at a hand, and goes through what may be found. The hand must not drop pieces. */

/* The sort of a piece; those of sort 0 stay unseen. */
typedef gboolean (*PipPieceFunc)(int piece, gpointer data, gint64 *sort, GError **error);

typedef struct {
  PipHand seen;        /* in order, if there is one */
  const gint64 *sorts; /* of each seen group */
  PipHand rest;
  PipWeight chance;
} PipFinding;

typedef gboolean (*PipFindingFunc)(const PipFinding *finding, gpointer data, GError **error);

typedef struct {
  PipPieceFunc sort; /* NULL tells every piece apart */
  gpointer sort_data;
  /* In an order, exactly the first so many pieces are seen, or all if there are fewer. */
  PipOrder order;
  gint64 enough;
} PipGlance;

gboolean pip_hand_reveal(const PipHand *self, PipMachine *machine, const PipGlance *glance,
                         PipFindingFunc func, gpointer data, GError **error);
