#pragma once

#include "evaluate/hands/pieces.h"

/* A hand as far as it has been looked at: groups of pieces that are only known to come from some
 * source. Twenty d10 are one group until a step asks about them, and then fall apart only into the
 * groups that the answer needs. Known pieces are groups whose source has a single piece. */

#define PIP_FEW_GROUPS 8

typedef struct {
  gint64 source;
  gint64 count;
} PipBunch;

/* Start with {0}. It may point into itself, so it is never assigned. */
typedef struct {
  /* So many are to leave once their order is known. None of the pieces is then PIP_GONE. */
  gint64 n_dropped_high, n_dropped_low;
  gsize length, capacity;
  PipBunch *groups;
  PipBunch few[PIP_FEW_GROUPS];
} PipHand;

void pip_hand_clear(PipHand *self);
void pip_hand_add(PipHand *self, gint64 source, gint64 count);
void pip_hand_add_all(PipHand *self, const PipHand *other);
/* Into an empty hand. */
void pip_hand_load(PipHand *self, const PipStock *stock, gint64 id);
/* Brings it into its one form, whose id it sets. */
gboolean pip_hand_intern(PipHand *self, PipMachine *machine, gint64 *id, GError **error);

/* Dropped and gone pieces included. */
gint64 pip_hand_count(const PipHand *self);
gboolean pip_hand_is_known(const PipHand *self, const PipStock *stock);
/* For a known hand: how many of its pieces are like this face. */
gint64 pip_hand_count_alike(const PipHand *self, const PipStock *stock, const PipFace *face);
/* For a known hand: puts its groups in the order of taking. */
void pip_hand_sort(PipHand *self, const PipStock *stock, PipOrder order);
/* Whether some piece may be gone, or two different ones may be equal in order. */
gboolean pip_hand_may_have_gaps(const PipHand *self, const PipStock *stock);
gboolean pip_hand_may_have_ties(const PipHand *self, const PipStock *stock);
/* Works a formula out for one piece of the hand, or for a new one that would join it. NULL gives 1.
 */
gboolean pip_hand_reckon(const PipHand *self, const PipMachine *machine, PipReckoner *reckoner,
                         const PipNode *node, int piece, gboolean is_new, gint64 *value,
                         GError **error);

static inline gboolean pip_hand_drops(const PipHand *self) {
  return self->n_dropped_high || self->n_dropped_low;
}

static inline const PipSupply *pip_hand_source(const PipHand *self, const PipStock *stock,
                                               gsize group) {
  return stock->sources[self->groups[group].source];
}

/* Of a known group. */
static inline int pip_hand_piece(const PipHand *self, const PipStock *stock, gsize group) {
  return pip_hand_source(self, stock, group)->shares[0].piece;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipHand, pip_hand_clear)
