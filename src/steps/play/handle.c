#include <glib/gi18n.h>

#include "steps/play/game.h"

static gboolean add_all(PipGame *self, GArray *hand, const GArray *pieces, GError **error) {
  for (guint i = 0; i < pieces->len; i++) {
    pip_piece_at(pieces, i)->serial = ++self->last_serial;
    if (!pip_game_add_piece(self, hand, pip_piece_at(pieces, i), error))
      return FALSE;
  }
  return TRUE;
}

static gboolean draw(PipGame *self, const PipStep *step, GArray *drawn, GError **error) {
  GArray *deck = self->decks[step->piece_kind];
  gint64 count = 0;
  if (!pip_sample_node(&self->sampler, step->formula, &count, error))
    return FALSE;
  for (; count > 0 && deck->len; count--) {
    guint index = self->sampler.choose(self->sampler.data, deck->len);
    g_array_append_vals(drawn, pip_piece_at(deck, index), 1);
    g_array_remove_index_fast(deck, index);
  }
  return TRUE;
}

gboolean pip_game_deal(PipGame *self, const PipStep *step, GError **error) {
  g_autoptr(GArray) dealt = pip_pieces_new();
  if (step->kind == PIP_STEP_DRAW && !draw(self, step, dealt, error))
    return FALSE;
  for (guint i = 0; step->parts && i < step->parts->len; i++)
    if (!pip_game_roll(self, &g_array_index(step->parts, PipRollPart, i), dealt, error))
      return FALSE;
  if (!step->adds)
    g_array_set_size(self->hands[step->target], 0);
  return add_all(self, self->hands[step->target], dealt, error);
}

static int compare_for_taking(gconstpointer first, gconstpointer second, gpointer data) {
  const PipPiece *a = first, *b = second;
  const PipPieces *pieces = data;
  if (a->face.number == b->face.number)
    return pip_piece_compare_ties(a, b, pieces->smaller_first);
  return (a->face.number < b->face.number) == (pieces->pick == PIP_PICK_LOWEST) ? -1 : 1;
}

/* The hand may come out in another order. */
static gboolean pick(PipGame *self, const PipStep *step, gboolean *picked, GError **error) {
  const PipPieces *pieces = &step->pieces;
  GArray *hand = self->hands[pieces->hand];
  gboolean by_order = pieces->pick == PIP_PICK_HIGHEST || pieces->pick == PIP_PICK_LOWEST;
  gint64 count = 1;
  if (pieces->count && !pip_sample_node(&self->sampler, pieces->count, &count, error))
    return FALSE;
  if (by_order)
    g_array_sort_with_data(hand, compare_for_taking, (gpointer)pieces);
  for (guint i = 0; i < hand->len; i++) {
    gint64 holds = TRUE;
    if (pieces->where && !pip_game_reckon_for(self, pieces->where, hand, pip_piece_at(hand, i),
                                              FALSE, &holds, error))
      return FALSE;
    picked[i] = holds && (!by_order || count > 0);
    count -= picked[i] && by_order;
  }
  if (!pip_step_has_choice(step))
    return TRUE;
  g_autofree gboolean *eligible = g_memdup2(picked, (hand->len + 1) * sizeof *picked);
  memset(picked, 0, hand->len * sizeof *picked);
  PipSituation situation = pip_game_get_situation(self);
  return self->player->pick(self->player, step, &situation, count, eligible, picked, error);
}

static gboolean is_card(const PipGame *self, const PipPiece *piece) {
  return piece->kind >= 0 && self->decks[piece->kind];
}

static gboolean check_is_die(const PipGame *self, const PipPiece *piece, GError **error) {
  return !is_card(self, piece) ||
         pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("This step is for dice, but it can come to a card"));
}

/* Does the step to a copy of a picked piece, and says whether that stays in the hand. */
static gboolean handle(PipGame *self, const PipStep *step, PipPiece *piece, gboolean *stays,
                       GError **error) {
  PipStepKind kind = step->kind;
  *stays = kind != PIP_STEP_DISCARD && kind != PIP_STEP_MOVE && kind != PIP_STEP_RETURN;
  if (kind == PIP_STEP_REROLL)
    return check_is_die(self, piece, error) && pip_game_throw_again(self, piece, error);
  if (kind == PIP_STEP_TURN) {
    gboolean has = FALSE;
    return check_is_die(self, piece, error) &&
           pip_game_turn(self, piece, step->face, &has, error) &&
           (has || pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                                 _("This step can come to a die that has no such face")));
  }
  if (kind == PIP_STEP_CHANGE) {
    gint64 number = 0;
    if (!pip_game_reckon_for(self, step->formula, self->hands[step->pieces.hand], piece, FALSE,
                             &number, error))
      return FALSE;
    piece->face = (PipFace){TRUE, number, piece->face.symbols};
  }
  if (kind != PIP_STEP_RETURN)
    return kind != PIP_STEP_MOVE ||
           pip_game_add_piece(self, self->hands[step->target], piece, error);
  if (!is_card(self, piece))
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("This step is for cards, but it can come to a die"));
  piece->face = piece->printed;
  return pip_game_add_piece(self, self->decks[piece->kind], piece, error);
}

gboolean pip_game_handle_pieces(PipGame *self, const PipStep *step, GError **error) {
  const GArray *hand = self->hands[step->pieces.hand];
  g_autofree gboolean *picked = g_new0(gboolean, hand->len + 1);
  if (!pip_budget_spend(self->sampler.budget, 100 * (gsize)hand->len, error) ||
      !pick(self, step, picked, error))
    return FALSE;
  g_autoptr(GArray) after = pip_pieces_new();
  for (guint i = 0; i < hand->len; i++) {
    PipPiece piece = *pip_piece_at(hand, i);
    gboolean stays = step->kind != PIP_STEP_KEEP;
    if (picked[i])
      pip_game_tell(self, PIP_PLAY_PICKS, step, piece.serial);
    if (picked[i] && !handle(self, step, &piece, &stays, error))
      return FALSE;
    if (stays)
      g_array_append_val(after, piece);
  }
  g_array_unref(self->hands[step->pieces.hand]);
  self->hands[step->pieces.hand] = g_steal_pointer(&after);
  return TRUE;
}

gboolean pip_game_explode(PipGame *self, const PipStep *step, GError **error) {
  GArray *hand = self->hands[step->pieces.hand];
  g_autoptr(GArray) extra = pip_pieces_new();
  for (guint i = 0; i < hand->len + extra->len; i++) {
    gboolean is_new = i >= hand->len;
    PipPiece die = is_new ? *pip_piece_at(extra, i - hand->len) : *pip_piece_at(hand, i);
    gint64 holds = FALSE;
    if (!pip_game_reckon_for(self, step->pieces.where, hand, &die, is_new, &holds, error))
      return FALSE;
    if (holds && extra->len == PIP_MAX_DICE)
      return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                           _("This explosion has not ended after the limit of %d dice"),
                           PIP_MAX_DICE);
    if (holds && (!check_is_die(self, &die, error) || !pip_game_throw_again(self, &die, error) ||
                  !pip_game_add_piece(self, extra, &die, error)))
      return FALSE;
  }
  return add_all(self, hand, extra, error);
}

static int compare_for_cancelling(gconstpointer a, gconstpointer b) {
  int order = pip_piece_compare_looks(a, b);
  return order ? order : pip_piece_compare_ties(a, b, FALSE);
}

gboolean pip_game_cancel(PipGame *self, const PipStep *step, GError **error) {
  GArray *ours = self->hands[step->pieces.hand], *theirs = self->hands[step->target];
  g_array_sort(ours, compare_for_cancelling);
  g_array_sort(theirs, compare_for_cancelling);
  guint i = 0, j = 0, n_ours = 0, n_theirs = 0;
  while (i < ours->len || j < theirs->len) {
    int order = i == ours->len ? 1
                : j == theirs->len
                    ? -1
                    : pip_piece_compare_looks(pip_piece_at(ours, i), pip_piece_at(theirs, j));
    if (order < 0)
      *pip_piece_at(ours, n_ours++) = *pip_piece_at(ours, i);
    if (order > 0)
      *pip_piece_at(theirs, n_theirs++) = *pip_piece_at(theirs, j);
    i += order <= 0;
    j += order >= 0;
  }
  g_array_set_size(ours, n_ours);
  g_array_set_size(theirs, n_theirs);
  return pip_budget_spend(self->sampler.budget, 100 * ((gsize)i + j), error);
}

gboolean pip_game_shuffle(PipGame *self, const PipStep *step, GError **error) {
  for (int slot = 0; slot < self->steps->store->n_slots; slot++) {
    GArray *hand = self->hands[slot];
    if (!hand)
      continue;
    guint n_kept = 0;
    for (guint i = 0; i < hand->len; i++)
      if (pip_piece_at(hand, i)->kind != step->piece_kind)
        *pip_piece_at(hand, n_kept++) = *pip_piece_at(hand, i);
    g_array_set_size(hand, n_kept);
    if (!pip_budget_spend(self->sampler.budget, 10 + 5 * (gsize)n_kept, error))
      return FALSE;
  }
  return pip_game_fill_deck(self, step->piece_kind, error);
}
