#include "engine/sum.h"
#include "steps/play/game.h"

/* One of the inputs of a member's formula, as it was when its group was rolled. */
struct PipMemory {
  gint64 number;
  const PipPiece *pieces; /* of a hand, and then `number` counts them */
};

static void show_number(PipPiece *die, gint64 number) {
  die->face = die->printed = (PipFace){TRUE, number};
}

static gpointer keep_for_play(PipGame *self, gsize count, gsize size, GError **error) {
  gpointer block = pip_budget_alloc(self->sampler.budget, count, size, error);
  if (block)
    g_ptr_array_add(self->memories, block);
  return block;
}

static gboolean remember(PipGame *self, PipPiece *die, GError **error) {
  const PipNode *member = die->member;
  struct PipMemory *memory = NULL;
  if (member->n_inputs && !(memory = keep_for_play(self, member->n_inputs, sizeof *memory, error)))
    return FALSE;
  for (gsize i = 0; i < member->n_inputs; i++) {
    const GArray *hand = self->hands[member->inputs[i]];
    memory[i].number = hand ? hand->len : self->sampler.slots[member->inputs[i]];
    if (!hand || !hand->len)
      continue;
    PipPiece *pieces = keep_for_play(self, hand->len, sizeof(PipPiece), error);
    if (!pieces)
      return FALSE;
    memory[i].pieces = memcpy(pieces, hand->data, hand->len * sizeof(PipPiece));
  }
  die->memory = memory;
  return TRUE;
}

static gboolean throw_member(PipGame *self, const PipPiece *die, gint64 *number, GError **error) {
  const PipNode *member = die->member;
  g_autofree gint64 *numbers = g_new0(gint64, member->n_inputs);
  g_autofree GArray **hands = g_new0(GArray *, member->n_inputs);
  for (gsize i = 0; i < member->n_inputs; i++) {
    int slot = member->inputs[i];
    numbers[i] = self->sampler.slots[slot];
    hands[i] = self->hands[slot];
    if (hands[i])
      self->hands[slot] =
          g_array_append_vals(pip_pieces_new(), die->memory[i].pieces, die->memory[i].number);
    else
      self->sampler.slots[slot] = die->memory[i].number;
  }
  gboolean ok = pip_sample_node(&self->sampler, member, number, error);
  for (gsize i = 0; i < member->n_inputs; i++) {
    int slot = member->inputs[i];
    g_clear_pointer(&self->hands[slot], g_array_unref);
    self->hands[slot] = hands[i];
    self->sampler.slots[slot] = numbers[i];
  }
  return ok;
}

static gboolean throw_listed(PipGame *self, PipPiece *die, GError **error) {
  const PipFaceCount *faces = &g_array_index(self->faces[die->kind], PipFaceCount, 0);
  gint64 index = (gint64)self->sampler.choose(self->sampler.data, die->sides);
  for (die->listed = 0; index >= faces[die->listed].count; die->listed++)
    index -= faces[die->listed].count;
  die->face = die->printed = faces[die->listed].face;
  return pip_budget_spend(self->sampler.budget, 20 + die->listed, error);
}

gboolean pip_game_throw_again(PipGame *self, PipPiece *die, GError **error) {
  if (die->kind >= 0 && self->faces[die->kind])
    return throw_listed(self, die, error);
  gint64 number = 0;
  if (die->kind >= 0) {
    PipSampler at_start = self->sampler;
    at_start.slots = self->start;
    if (!pip_sample_node(&at_start,
                         g_array_index(self->steps->kinds, PipPieceKind, die->kind).formula,
                         &number, error))
      return FALSE;
  } else if (die->member) {
    if (!throw_member(self, die, &number, error))
      return FALSE;
  } else {
    g_assert(die->term);
    const GArray *faces = die->term->term->faces;
    PipFaceRange numbered = {1, die->sides, 1};
    number = pip_sample_toss(
        &self->sampler, faces ? &g_array_index(faces, PipFaceRange, 0) : &numbered, die->sides);
  }
  show_number(die, number);
  return TRUE;
}

/* Of equal members the earlier stays, so a drop names the later. */
static int compare_members(gconstpointer first, gconstpointer second, gpointer data) {
  const PipPiece *a = first, *b = second;
  PipModifierKind kind = *(const PipModifierKind *)data;
  gboolean keeps = kind == PIP_MODIFIER_KEEP_HIGHEST || kind == PIP_MODIFIER_KEEP_LOWEST;
  int order = kind == PIP_MODIFIER_KEEP_HIGHEST || kind == PIP_MODIFIER_DROP_HIGHEST
                  ? pip_piece_compare_looks(b, a)
                  : pip_piece_compare_looks(a, b);
  return order ? order : pip_piece_compare_ties(keeps ? a : b, keeps ? b : a, FALSE);
}

static gboolean select_members(PipGame *self, const PipModifier *modifier, GArray *members,
                               GError **error) {
  gint64 count = 1;
  if (modifier->value && !pip_sample_node(&self->sampler, modifier->value, &count, error))
    return FALSE;
  PipModifierKind kind = modifier->kind;
  g_array_sort_with_data(members, compare_members, &kind);
  guint named = CLAMP(count, 0, members->len);
  if (kind == PIP_MODIFIER_KEEP_HIGHEST || kind == PIP_MODIFIER_KEEP_LOWEST)
    g_array_set_size(members, named);
  else if (named)
    g_array_remove_range(members, 0, named);
  return pip_budget_spend(self->sampler.budget, 100 * (gsize)members->len, error);
}

static gboolean roll_group(PipGame *self, const PipNode *group, GArray *rolled, GError **error) {
  g_autoptr(GArray) members = pip_pieces_new();
  for (guint i = 0; i < group->term->n_members; i++) {
    const PipNode *member = group->children[i];
    PipPiece die = {-1, .term = group, .member = member, .listed = member->place.start};
    if (!remember(self, &die, error) || !pip_game_throw_again(self, &die, error))
      return FALSE;
    g_array_append_val(members, die);
  }
  for (guint i = 0; i < group->term->modifiers->len; i++)
    if (!select_members(self, pip_term_modifier(group->term, i), members, error))
      return FALSE;
  for (guint i = 0; i < members->len; i++)
    if (!pip_game_add_piece(self, rolled, pip_piece_at(members, i), error))
      return FALSE;
  return TRUE;
}

/* Among plain dice with equally many faces, those that list them come last, as in the text. */
static gboolean roll_term(PipGame *self, const PipNode *term, GArray *rolled, GError **error) {
  g_autoptr(GArray) dice = g_array_sized_new(FALSE, FALSE, sizeof(gint64), 8);
  gint64 total = 0;
  if (!pip_sample_term(&self->sampler, term, FALSE, dice, &total, error))
    return FALSE;
  PipPiece die = {-1, self->sampler.n_faces, .term = term,
                  .listed = term->term->faces ? term->place.start : 0};
  for (guint i = 0; i < dice->len; i++) {
    show_number(&die, g_array_index(dice, gint64, i));
    if (!pip_game_add_piece(self, rolled, &die, error))
      return FALSE;
  }
  return TRUE;
}

gboolean pip_game_roll(PipGame *self, const PipRollPart *part, GArray *rolled, GError **error) {
  if (part->term)
    return (part->term->term->n_members ? roll_group : roll_term)(self, part->term, rolled, error);
  gint64 count = 1;
  if ((part->count && !pip_sample_node(&self->sampler, part->count, &count, error)) ||
      !pip_check_dice_count(count, error))
    return FALSE;
  PipPiece die = {part->kind, self->n_faces[part->kind]};
  for (gint64 i = 0; i < count; i++)
    if (!pip_game_throw_again(self, &die, error) || !pip_game_add_piece(self, rolled, &die, error))
      return FALSE;
  return TRUE;
}
