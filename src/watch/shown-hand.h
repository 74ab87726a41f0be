#pragma once

#include "steps/situation.h"

/* Dice and cards as they lie on the table after a step, in words. */

#define PIP_MAX_SHOWN_PIECES 60

typedef enum {
  PIP_PIECE_PLAIN,
  PIP_PIECE_ADDED,
  PIP_PIECE_REROLLED,
  PIP_PIECE_CHANGED,
  PIP_PIECE_GONE,
} PipPieceFate;

typedef struct {
  char *kind; /* "d6", or the name of its die or deck; empty for a member of a group */
  char *face; /* "5", "2 hit + surge"; empty for a blank */
  char *was;  /* the face before it was rerolled or changed; otherwise NULL */
  gboolean is_card;
  PipPieceFate fate;
} PipShownPiece;

typedef struct {
  char *name;     /* NULL for dice that a formula threw */
  GArray *pieces; /* of PipShownPiece, in the order in which they came into play */
  gint64 n_more;  /* that are not listed */
} PipShownHand;

/* Tells how the PipPiece of a hand became those after the step. What came before is NULL for a hand
 * that is dealt afresh. `picked` has the serials of the pieces that the step took. */
PipShownHand *pip_shown_hand_new(const PipSteps *steps, const PipStep *step, int slot,
                                 const GArray *before, const GArray *after, GHashTable *picked);
PipShownHand *pip_shown_hand_new_thrown(void);
void pip_shown_hand_add_throw(PipShownHand *self, gint64 n_faces, gint64 number);
void pip_shown_hand_free(PipShownHand *self);

/* Its name, or a word for dice that have none. */
const char *pip_shown_hand_get_title(const PipShownHand *self);
/* What stands after the pieces, such as "and 3 more", or NULL. */
char *pip_shown_hand_describe_rest(const PipShownHand *self);
/* "5 (rerolled from 1)" */
char *pip_shown_piece_describe(const PipShownPiece *self);
/* "pool: [d6] 3, 5 (rerolled from 1)", for those who cannot see it. */
char *pip_shown_hand_describe(const PipShownHand *self);
