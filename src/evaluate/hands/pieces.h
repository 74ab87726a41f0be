#pragma once

#include "engine/tuples.h"
#include "evaluate/hands/lens.h"
#include "notation/reckon.h"

/* Dice, the pieces that they can be, and the chances with which an unseen piece is each of those.
 * All go by ids in the stock of one machine. */

/* Stands where a piece has left its hand, so that discarding need not look at the dice. */
#define PIP_GONE 0

/* Or a deck. */
typedef struct {
  int kind; /* among the declared ones, or -1 */
  gint64 sides;
  GArray *faces;    /* of PipFaceCount, or NULL for a die with only numbers */
  PipDist *numbers; /* of such a die */
  int place;        /* in the text, where that settles ties between plain dice; else 0 */
  PIP_LIST(const PipNode *) terms; /* or members of groups, that roll a plain die */
} PipDieType;

typedef struct {
  PipFace face;
  int die;
  int rank;            /* of the printed face, where the die lists its faces */
  int source_plus_one; /* of this piece alone, once that is made */
} PipPieceType;

typedef struct {
  int piece;
  double weight;
} PipShare;

/* What some unseen pieces can be. Immutable. */
typedef struct {
  gboolean is_urn; /* they are drawn from it together, and the weights count its cards */
  gboolean exact;
  double total;
  PipDist *numbers; /* NULL until the engine's readers need it */
  gsize length;
  PipShare shares[]; /* by rising piece */
} PipSupply;

typedef struct {
  PipDieType *dice;
  gsize n_dice, dice_capacity;
  PipPieceType *pieces;
  gsize pieces_capacity;
  PipSupply **sources;
  gsize n_sources, sources_capacity;
  PipTuples *piece_keys, *source_keys, *hands;
  PipRows throws; /* the source of a die through a lens */
  gint64 *key;
  gsize key_capacity;
  gsize bytes; /* roughly */
} PipStock;

typedef enum {
  PIP_IN_NO_ORDER,
  PIP_HIGHEST_FIRST,
  PIP_LOWEST_FIRST,
} PipDirection;

typedef struct {
  PipDirection direction;
  gboolean smaller_first;
  gboolean later_first; /* among the members of a group, which tie in all else */
} PipOrder;

/* Shares in the making. A zeroed struct is empty. */
typedef struct {
  PipShare *items;
  gsize length, capacity;
} PipShares;

/* pieces.c. The functions that give an id give -1 on failure. */
gboolean pip_stock_init(PipStock *self, PipBudget *budget, GError **error);
void pip_stock_set_budget(PipStock *self, PipBudget *budget);
void pip_stock_clear(PipStock *self);

int pip_die_of_kind(PipMachine *machine, int kind, GError **error);
int pip_die_of_numbers(PipMachine *machine, const PipDist *numbers, gint64 sides, int place,
                       const PipNode *term, GError **error);
/* The piece that shows a printed face; PIP_GONE where the die lacks it. */
int pip_die_show_face(PipMachine *machine, PipLens *lens, int die, const PipFace *face,
                      GError **error);
gboolean pip_die_is_rolled_by(const PipDieType *self, const PipNode *term);
gboolean pip_die_is_deck(const PipMachine *machine, int die);
int pip_piece_intern(PipMachine *machine, PipLens *lens, PipPieceType piece, GError **error);
/* Below 0 where the first is taken first. */
int pip_pieces_compare(const PipStock *stock, int a, int b, PipOrder order);
gboolean pip_faces_are_alike(const PipFace *a, const PipFace *b);
/* Works a formula out for one piece, of which its hand has so many copies. */
gboolean pip_piece_reckon(const PipMachine *machine, PipReckoner *reckoner, const PipNode *node,
                          const PipPieceType *piece, gint64 copies, gint64 *value, GError **error);

/* sources.c */
gboolean pip_shares_add(PipShares *self, int piece, double weight, PipBudget *budget,
                        GError **error);
void pip_shares_clear(PipShares *self);
/* Empties the shares, of which there must be some. */
int pip_source_intern(PipMachine *machine, PipShares *shares, gboolean is_urn, gboolean exact,
                      GError **error);
int pip_source_of_piece(PipMachine *machine, int piece, GError **error);
/* One throw of a die, or all the cards of a deck that has some. */
int pip_source_of_die(PipMachine *machine, PipLens *lens, int die, GError **error);
/* A throw of the die that shows numbers with these chances. */
int pip_source_of_numbers(PipMachine *machine, PipLens *lens, int die, const PipDist *numbers,
                          GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipShares, pip_shares_clear)
