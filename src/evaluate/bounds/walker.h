#pragma once

#include "evaluate/bounds/bounder.h"
#include "steps/faces.h"

/* Walks through steps with intervals for numbers. With fair dice, where it ends holds every way to
 * play them. With loaded dice it holds at least one, whatever is chosen, and so is a witness. */

#define PIP_MAX_PILES 4
#define PIP_PLAIN_DICE (-1)
#define PIP_MIXED_KINDS (-2)
#define PIP_ANY_SYMBOLS (-1)

/* Pieces that are not told apart. */
typedef struct {
  PipHeap heap;
  PipInterval fresh; /* the numbers that one can show when it is thrown again */
  PipInterval sides;
  int kind;    /* an index into the steps' kinds, or one of the two above */
  int symbols; /* an index into the steps' symbol sets, or any */
} PipPile;

typedef struct {
  PipPile items[PIP_MAX_PILES];
  int length;
} PipPiles;

/* All the situations at one point of the steps. NULL stands for none. */
typedef struct {
  PipInterval *numbers; /* by slot, then for each kind the cards that are left in its deck */
  PipPiles *hands;
} PipScene;

/* When a number or hand last moved in one direction, by the walker's clock. */
typedef struct {
  guint64 maybe, surely;
  int vagueness; /* at the latter */
} PipDrift;

typedef struct {
  const PipPieceKind *kind;
  GArray *faces;    /* of PipFaceCount, or NULL for a die with a formula */
  PipBounds bounds; /* of its numbers */
  gint64 size;
} PipKindBounds;

typedef struct {
  PipBounder bounder;
  const PipSteps *steps;
  PipScene *scene; /* that formulas read */
  PipKindBounds *kinds;
  int *hand_of; /* by slot: an index into a scene's hands */
  int n_numbers, n_hands;
  int patience;         /* passes of a loop that are taken one by one after it may have ended */
  gint64 fewest_passes; /* leaves out the plays in which a “repeat until” has fewer */
  gboolean seeks_witness;
  guint64 clock;
  int vagueness;         /* blocks around the present step that may not run */
  PipDrift (*drifts)[2]; /* by slot: downwards, upwards */
} PipWalker;

/* scene.c. A scene is freed with g_free(). */
PipScene *pip_scene_new(const PipWalker *walker);
PipScene *pip_scene_copy(PipWalker *walker, const PipScene *self);
/* Takes the other. Returns whether the scene grew. If it widens, an end that gives way is lost. */
gboolean pip_scene_join(const PipWalker *walker, PipScene **self, PipScene *other, gboolean widen);
PipInterval pip_walker_reckon(PipWalker *self, PipScene *scene, const PipNode *node);
/* Leaves in the scene the situations that fail the condition, and returns those that meet it. */
PipScene *pip_walker_split(PipWalker *self, PipScene **scene, const PipNode *condition);
/* The change is the new value less the old. */
void pip_walker_note_change(PipWalker *self, int slot, PipInterval change);

static inline PipPiles *pip_scene_get_hand(const PipWalker *walker, PipScene *self, int slot) {
  return &self->hands[walker->hand_of[slot]];
}

/* piles.c */
PipInterval pip_piles_count(const PipPiles *self);
void pip_piles_add(PipPiles *self, PipPile pile);
/* All in one pile. */
PipPile pip_piles_merge(const PipPiles *self);
gboolean pip_piles_join(PipPiles *self, const PipPiles *other, gboolean widen);
/* A formula's values for the pieces of a pile. */
PipInterval pip_pile_reckon(PipWalker *walker, const PipPile *self, const PipNode *node);
/* The pieces for which a condition, which may be NULL, holds or fails. */
PipPile pip_pile_where(PipWalker *walker, const PipPile *self, const PipNode *where,
                       gboolean holds);
PipInterval pip_walker_ask(PipBounder *bounder, const PipNode *node);

/* walk.c. These take a scene, and return the one that follows. */
PipScene *pip_walk(PipWalker *self, PipScene *scene, const GPtrArray *steps);
/* loops.c */
PipScene *pip_walk_loop(PipWalker *self, PipScene *scene, const PipStep *step);
/* walk-hands.c: the steps from roll to shuffle. */
void pip_walk_deal(PipWalker *self, const PipStep *step);
void pip_walk_pieces(PipWalker *self, const PipStep *step);
void pip_walk_explode(PipWalker *self, const PipStep *step);
void pip_walk_losses(PipWalker *self, const PipStep *step);

static inline PipInterval pip_interval_widen(PipInterval self, PipInterval other) {
  if (pip_interval_is_empty(self))
    return other;
  return (PipInterval){other.low < self.low ? PIP_EVER_SMALLER : self.low,
                       other.high > self.high ? PIP_EVER_LARGER : self.high};
}
