#pragma once

#include "steps/syntax.h"

/* One moment of really playing the steps, and how a player is asked to choose in it. */

typedef struct {
  int kind;        /* an index into the steps' kinds, or -1 for a plain die */
  gint64 sides;    /* as `sides` reads it */
  PipFace face;    /* as it shows now */
  PipFace printed; /* as it was rolled, turned or drawn */
  /* Of a plain die: the term that rolled it, whose `faces` it has, or else the numbers 1…sides. */
  const PipNode *term;
  /* Of a member of a group, which is the term: its formula, and what that read when it was rolled.
   */
  const PipNode *member;
  const struct PipMemory *memory;
  guint listed; /* the place of `printed` among the faces of its kind, or of the member */
  guint serial; /* rises with each piece that is rolled or drawn into a hand */
} PipPiece;

typedef struct {
  const gint64 *numbers; /* by slot */
  GArray *const *hands;  /* by slot: of PipPiece; NULL for a number or an empty hand */
  GArray *const *decks;  /* by kind: the PipPiece still in it; NULL for a die */
  /* For each enclosing "repeat … times", outermost first: the passes that have not yet begun. */
  const gint64 *passes_left;
  gsize n_repeats;
} PipSituation;

typedef struct _PipPlayer PipPlayer;

struct _PipPlayer {
  /* For choose: the number, or the index of the block. */
  gboolean (*choose)(PipPlayer *self, const PipStep *step, const PipSituation *situation,
                     gint64 *choice, GError **error);
  /* For a choice of pieces, with the step's N already worked out: sets picked[i] for those of the
   * step's hand that are taken, which must be among the eligible. */
  gboolean (*pick)(PipPlayer *self, const PipStep *step, const PipSituation *situation,
                   gint64 count, const gboolean *eligible, gboolean *picked, GError **error);
};
