#include "steps/play/game.h"

static gint64 count_copies(const GArray *hand, const PipPiece *piece) {
  gint64 count = 0;
  for (guint i = 0; i < hand->len; i++)
    count += pip_piece_compare_looks(pip_piece_at(hand, i), piece) == 0;
  return count;
}

static gint64 look_at_piece(const PipSteps *steps, const PipPiece *piece, int slot) {
  if (slot == steps->face_slot)
    return piece->face.number;
  if (slot == steps->sides_slot)
    return piece->sides;
  if (piece->kind >= 0 && slot == g_array_index(steps->kinds, PipPieceKind, piece->kind).slot)
    return 1;
  return pip_face_count_symbol(steps, &piece->face, slot);
}

gboolean pip_game_reckon_for(PipGame *self, const PipNode *node, const GArray *hand,
                             const PipPiece *piece, gboolean is_new, gint64 *value,
                             GError **error) {
  const PipSteps *steps = self->steps;
  gint64 *slots = self->sampler.slots;
  /* The formula may stand inside one for another piece. */
  g_autofree gint64 *outer = g_new0(gint64, node->n_inputs);
  gsize work = 30;
  for (gsize i = 0; i < node->n_inputs; i++) {
    int slot = node->inputs[i];
    outer[i] = slots[slot];
    work += slot == steps->copies_slot ? 3 * hand->len : 5;
    if (slot == steps->copies_slot)
      slots[slot] = count_copies(hand, piece) + is_new;
    else if (steps->slot_kinds[slot] == PIP_SLOT_PIECE)
      slots[slot] = look_at_piece(steps, piece, slot);
  }
  gboolean ok = pip_budget_spend(self->sampler.budget, work, error) &&
                pip_sample_node(&self->sampler, node, value, error);
  for (gsize i = 0; i < node->n_inputs; i++)
    slots[node->inputs[i]] = outer[i];
  return ok;
}

static int compare_numbers(gconstpointer first, gconstpointer second) {
  gint64 a = *(const gint64 *)first, b = *(const gint64 *)second;
  return (a > b) - (a < b);
}

/* In rising order. */
static GArray *list_numbers(const GArray *pieces, gboolean only_numbered) {
  GArray *numbers = g_array_sized_new(FALSE, FALSE, sizeof(gint64), pieces->len + 1);
  for (guint i = 0; i < pieces->len; i++)
    if (!only_numbered || pip_piece_at(pieces, i)->face.has_number)
      g_array_append_val(numbers, pip_piece_at(pieces, i)->face.number);
  g_array_sort(numbers, compare_numbers);
  return numbers;
}

static gint64 count_pairs(const GArray *ours, PipOp comparison, const GArray *theirs) {
  g_autoptr(GArray) a = list_numbers(ours, FALSE);
  g_autoptr(GArray) b = list_numbers(theirs, FALSE);
  gint64 count = 0;
  for (guint i = 1; i <= MIN(a->len, b->len); i++)
    count += pip_op_holds(comparison, g_array_index(a, gint64, a->len - i),
                          g_array_index(b, gint64, b->len - i));
  return count;
}

static gint64 look_at_order(PipAskKind kind, const GArray *pieces, gint64 rank) {
  g_autoptr(GArray) numbers = list_numbers(pieces, kind == PIP_ASK_RUN);
  if (kind == PIP_ASK_RUN)
    return pip_longest_stretch(&g_array_index(numbers, gint64, 0), numbers->len, 1);
  if (rank < 1 || rank > numbers->len)
    return 0;
  return g_array_index(numbers, gint64, kind == PIP_ASK_LOWEST ? rank - 1 : numbers->len - rank);
}

static gint64 look_at_sets(PipAskKind kind, GArray *pieces, gint64 least) {
  g_array_sort(pieces, (GCompareFunc)pip_piece_compare_looks);
  gint64 largest = 0, n_sets = 0;
  for (guint first = 0, end = 0; first < pieces->len; first = end) {
    while (end < pieces->len &&
           !pip_piece_compare_looks(pip_piece_at(pieces, first), pip_piece_at(pieces, end)))
      end++;
    largest = MAX(largest, end - first);
    n_sets += end - first >= least;
  }
  return kind == PIP_ASK_MATCHES ? largest : n_sets;
}

static gboolean add_up(const PipGame *self, const PipAsk *ask, const GArray *pieces,
                       gint64 argument, gint64 *value, GError **error) {
  *value = 0;
  for (guint i = 0; i < pieces->len; i++) {
    const PipFace *face = &pip_piece_at(pieces, i)->face;
    gint64 share = face->number;
    if (ask->kind == PIP_ASK_SYMBOL)
      share = pip_face_count_symbol(self->steps, face, ask->symbol);
    else if (ask->kind == PIP_ASK_COUNT)
      share = !ask->argument || pip_op_holds(ask->comparison, face->number, argument);
    if (!pip_op_apply(PIP_OP_ADD, *value, share, value, error))
      return FALSE;
  }
  return TRUE;
}

gboolean pip_game_ask(PipSampler *sampler, const PipNode *node, gint64 *value, GError **error) {
  PipGame *self = (PipGame *)sampler;
  const PipAsk *ask = node->ask;
  const GArray *hand = self->hands[ask->hand];
  gint64 argument = 1;
  if ((ask->argument && !pip_sample_node(sampler, ask->argument, &argument, error)) ||
      !pip_budget_spend(sampler->budget, 50 * (gsize)hand->len, error))
    return FALSE;
  g_autoptr(GArray) pieces = pip_pieces_new();
  for (guint i = 0; i < hand->len; i++) {
    gint64 holds = TRUE;
    if (ask->where &&
        !pip_game_reckon_for(self, ask->where, hand, pip_piece_at(hand, i), FALSE, &holds, error))
      return FALSE;
    if (holds)
      g_array_append_vals(pieces, pip_piece_at(hand, i), 1);
  }
  switch (ask->kind) {
  case PIP_ASK_TOTAL:
  case PIP_ASK_COUNT:
  case PIP_ASK_SYMBOL:
    return add_up(self, ask, pieces, argument, value, error);
  case PIP_ASK_HIGHEST:
  case PIP_ASK_LOWEST:
  case PIP_ASK_RUN:
    *value = look_at_order(ask->kind, pieces, argument);
    break;
  case PIP_ASK_MATCHES:
  case PIP_ASK_SETS:
    *value = look_at_sets(ask->kind, pieces, argument);
    break;
  case PIP_ASK_PAIRS:
    *value = count_pairs(pieces, ask->comparison, self->hands[ask->other_hand]);
    break;
  }
  return TRUE;
}
