#include "engine/sum.h"
#include "steps/play/game.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

GArray *pip_pieces_new(void) {
  return g_array_sized_new(FALSE, FALSE, sizeof(PipPiece), 8);
}

gboolean pip_game_add_piece(PipGame *self, GArray *pieces, const PipPiece *piece, GError **error) {
  g_array_append_vals(pieces, piece, 1);
  return pip_check_dice_count(pieces->len, error) &&
         pip_budget_spend(self->sampler.budget, 20, error);
}

gboolean pip_game_reserve(PipGame *self, gsize n_pieces, GError **error) {
  if (!pip_budget_reserve(self->sampler.budget, n_pieces * sizeof(PipPiece), error))
    return FALSE;
  self->n_reserved += n_pieces * sizeof(PipPiece);
  return TRUE;
}

int pip_piece_compare_looks(const PipPiece *a, const PipPiece *b) {
  if (a->face.has_number != b->face.has_number)
    return COMPARE(a->face.has_number, b->face.has_number);
  return a->face.has_number ? COMPARE(a->face.number, b->face.number)
                            : COMPARE(a->face.symbols, b->face.symbols);
}

int pip_piece_compare_ties(const PipPiece *a, const PipPiece *b, gboolean smaller_first) {
  if (a->sides != b->sides)
    return smaller_first ? COMPARE(a->sides, b->sides) : COMPARE(b->sides, a->sides);
  /* Without its sign, the -1 of a plain die comes last. */
  return a->kind != b->kind ? COMPARE((guint)a->kind, (guint)b->kind)
                            : COMPARE(a->listed, b->listed);
}

gboolean pip_game_fill_deck(PipGame *self, int kind, GError **error) {
  g_array_set_size(self->decks[kind], 0);
  for (guint i = 0; i < self->faces[kind]->len; i++) {
    const PipFaceCount *face = &g_array_index(self->faces[kind], PipFaceCount, i);
    PipPiece card = {kind, 0, face->face, face->face, .listed = i};
    for (gint64 copy = 0; copy < face->count; copy++)
      g_array_append_val(self->decks[kind], card);
  }
  return pip_budget_spend(self->sampler.budget, 10 * self->n_faces[kind], error);
}
