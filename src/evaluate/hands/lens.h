#pragma once

#include "evaluate/code/code.h"

/* What the steps can tell about the pieces of some hands. Pieces that look the same through the
 * lens are one piece: a d10 that is only read for 1, 6+ and 10 has four faces. */

typedef struct {
  const PipNode *node; /* a condition on the piece, or else a value to compare its number with */
  gboolean compares;
  PipOp comparison;
} PipTest;

struct _PipLens {
  PipCode *code;
  gboolean everything;
  gboolean number, die, likeness;
  PipRegisters symbols;
  PIP_LIST(PipTest) tests;

  gboolean orders, changes, returns, is_chosen_from;
  gboolean hides_order; /* of the pieces that are chosen from, which would settle ties */
  gboolean mixes_dice;  /* its plain dice may differ */
  /* Only likeness is read, in a single hand of equal plain dice, so it does not matter which faces
   * its sets show. */
  gboolean is_symmetric;
  const PipNode *term; /* the first that rolls such dice */
  int die_source;      /* of one of them, plus one */
  gint64 most_copies;  /* of one piece that a reading can tell from more; G_MAXINT64 for all */
  gboolean is_finished;
};

PipLens *pip_lens_new(PipCode *code);
void pip_lens_see_everything(PipLens *self);
void pip_lens_see_term(PipLens *self, const PipNode *term);
void pip_lens_see_ask(PipLens *self, const PipAsk *ask);
void pip_lens_see_step(PipLens *self, const PipStep *step);
/* Draws the conclusions, once it has seen all the steps. */
void pip_lens_finish(PipLens *self);

/* The steps may be NULL, and so may the node. */
gboolean pip_slot_is_of_piece(const PipSteps *steps, int slot);
gboolean pip_node_reads_copies(const PipSteps *steps, const PipNode *node);

/* TRUE where each piece adds to the answer on its own. */
static inline gboolean pip_ask_is_additive(const PipAsk *self) {
  return self->kind == PIP_ASK_TOTAL || self->kind == PIP_ASK_COUNT || self->kind == PIP_ASK_SYMBOL;
}

static inline gboolean pip_ask_is_of_rank(const PipAsk *self) {
  return self->kind == PIP_ASK_HIGHEST || self->kind == PIP_ASK_LOWEST;
}
