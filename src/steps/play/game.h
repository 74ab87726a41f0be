#pragma once

#include "notation/sampler.h"
#include "steps/faces.h"
#include "steps/situation.h"

/* Plays steps the way people would at a table. It shares only the parsed steps and whole-number
 * arithmetic with the exact evaluator, so each is a check on the other. */

/* A playtest gives up on a loop after so many passes. */
#define PIP_MAX_PLAYED_PASSES 1000000

typedef struct _PipGame PipGame;

/* What an observer is told, for each step that does something and each outcome that is tested. */
typedef enum {
  PIP_PLAY_BEGINS,
  PIP_PLAY_TESTS,  /* the condition of the block with that index is about to be worked out */
  PIP_PLAY_ENTERS, /* the block with that index; in a loop, a pass */
  PIP_PLAY_PICKS,  /* the piece with that serial */
  PIP_PLAY_ENDS,   /* for a step with blocks, after the steps inside it */
} PipPlayEvent;

struct _PipGame {
  PipSampler sampler; /* first, so that its `ask` finds the game; its slots are the numbers */
  const PipSteps *steps;
  PipPlayer *player; /* needed where the steps have a choice */
  /* May be NULL. */
  void (*observe)(gpointer observer, const PipGame *game, PipPlayEvent event, const PipStep *step,
                  guint index);
  gpointer observer;

  const PipStep *ruled_out_by; /* the “given” that ended the last play, or NULL */

  gint64 *start;   /* by slot: the inputs and knobs */
  GArray **faces;  /* by kind: PipFaceCount, or NULL for a die with a formula */
  gint64 *n_faces; /* by kind */
  GArray **hands;  /* as in PipSituation */
  GArray **decks;  /* likewise */
  GArray *passes_left;
  GArray *allowed;     /* turn.c: the numbers that formulas are known to give, or NULL */
  GPtrArray *memories; /* of this play */
  gsize n_reserved;    /* bytes of the budget, for the decks and the largest size of each hand */
  guint *largest;      /* by slot: that size */
  guint last_serial;
};

/* game.c. It borrows the steps, the knobs and the budget. `choose` and its data are a PipSampler's.
 */
PipGame *pip_game_new(const PipSteps *steps, const PipBindings *knobs,
                      guint64 (*choose)(gpointer data, guint64 bound), gpointer data,
                      PipBudget *budget, GError **error);
void pip_game_free(PipGame *self);
/* Puts the numbers, hands and decks as they are before the first step. */
gboolean pip_game_set_table(PipGame *self, GError **error);
PipSituation pip_game_get_situation(const PipGame *self);

/* play.c. Plays once from the start, and writes a number for each result unless the roll is ruled
 * out. The hands and numbers stay as they ended. */
gboolean pip_game_play(PipGame *self, gint64 *results, GError **error);

/* pieces.c */
GArray *pip_pieces_new(void);
/* Within the limit on a hand's size. */
gboolean pip_game_add_piece(PipGame *self, GArray *pieces, const PipPiece *piece, GError **error);
/* Counts the memory of so many more pieces, until the game is freed. */
gboolean pip_game_reserve(PipGame *self, gsize n_pieces, GError **error);
/* Orders by what makes pieces alike, so it is 0 for those. */
int pip_piece_compare_looks(const PipPiece *a, const PipPiece *b);
/* Among equal numbers: negative where the first is taken first. */
int pip_piece_compare_ties(const PipPiece *a, const PipPiece *b, gboolean smaller_first);
/* Replaces the deck's cards by all that it has. */
gboolean pip_game_fill_deck(PipGame *self, int kind, GError **error);

/* throw.c */
gboolean pip_game_roll(PipGame *self, const PipRollPart *part, GArray *rolled, GError **error);
gboolean pip_game_throw_again(PipGame *self, PipPiece *die, GError **error);

/* turn.c. Also says whether the die has that face. */
gboolean pip_game_turn(PipGame *self, PipPiece *die, PipFace face, gboolean *has, GError **error);

/* look.c */
gboolean pip_game_ask(PipSampler *sampler, const PipNode *node, gint64 *value, GError **error);
/* A formula's value for a piece. A new piece is not yet in the hand, but counts among its copies.
 */
gboolean pip_game_reckon_for(PipGame *self, const PipNode *node, const GArray *hand,
                             const PipPiece *piece, gboolean is_new, gint64 *value, GError **error);

/* handle.c: the steps from roll to shuffle. */
gboolean pip_game_deal(PipGame *self, const PipStep *step, GError **error);
gboolean pip_game_handle_pieces(PipGame *self, const PipStep *step, GError **error);
gboolean pip_game_explode(PipGame *self, const PipStep *step, GError **error);
gboolean pip_game_cancel(PipGame *self, const PipStep *step, GError **error);
gboolean pip_game_shuffle(PipGame *self, const PipStep *step, GError **error);

static inline void pip_game_tell(const PipGame *self, PipPlayEvent event, const PipStep *step,
                                 guint index) {
  if (self->observe)
    self->observe(self->observer, self, event, step, index);
}

static inline PipPiece *pip_piece_at(const GArray *pieces, guint index) {
  return &g_array_index(pieces, PipPiece, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipGame, pip_game_free)
