#include "evaluate/bounds/walker.h"

static const PipInterval zero = {0, 0}, one = {1, 1};

PipInterval pip_piles_count(const PipPiles *self) {
  PipInterval count = zero;
  for (int i = 0; i < self->length; i++)
    count = pip_interval_add(count, self->items[i].heap.count);
  return count;
}

/* Everything but the count. */
static void blend(PipPile *self, const PipPile *other, gboolean widen) {
  PipInterval (*join)(PipInterval, PipInterval) = widen ? pip_interval_widen : pip_interval_join;
  if (pip_interval_is_empty(self->heap.faces)) {
    self->kind = other->kind;
    self->symbols = other->symbols;
  } else if (!pip_interval_is_empty(other->heap.faces)) {
    self->kind = self->kind == other->kind ? self->kind : PIP_MIXED_KINDS;
    self->symbols = self->symbols == other->symbols ? self->symbols : PIP_ANY_SYMBOLS;
  }
  self->heap.faces = join(self->heap.faces, other->heap.faces);
  self->fresh = join(self->fresh, other->fresh);
  self->sides = join(self->sides, other->sides);
}

PipPile pip_piles_merge(const PipPiles *self) {
  PipPile all = {
      {pip_piles_count(self), PIP_INTERVAL_EMPTY}, PIP_INTERVAL_EMPTY, PIP_INTERVAL_EMPTY};
  for (int i = 0; i < self->length; i++)
    blend(&all, &self->items[i], FALSE);
  return all;
}

void pip_piles_add(PipPiles *self, PipPile pile) {
  pile.heap.count = pip_interval_meet(pile.heap.count, PIP_INTERVAL_COUNTS);
  if (pile.heap.count.high <= 0 || pip_interval_is_empty(pile.heap.faces))
    return;
  if (self->length == PIP_MAX_PILES)
    *self = (PipPiles){{pip_piles_merge(self)}, 1};
  self->items[self->length++] = pile;
}

gboolean pip_piles_join(PipPiles *self, const PipPiles *other, gboolean widen) {
  PipPiles before = *self, added = *other;
  if (self->length != other->length) {
    *self = (PipPiles){{pip_piles_merge(self)}, 1};
    added = (PipPiles){{pip_piles_merge(other)}, 1};
  }
  for (int i = 0; i < self->length; i++) {
    PipInterval *count = &self->items[i].heap.count, more = added.items[i].heap.count;
    *count = widen ? pip_interval_meet(pip_interval_widen(*count, more), PIP_INTERVAL_COUNTS)
                   : pip_interval_join(*count, more);
    blend(&self->items[i], &added.items[i], widen);
  }
  return self->length != before.length ||
         memcmp(self->items, before.items, self->length * sizeof(PipPile)) != 0;
}

static PipInterval count_symbol(PipWalker *walker, const PipPile *self, int slot) {
  const PipSteps *steps = walker->steps;
  if (self->symbols != PIP_ANY_SYMBOLS)
    return pip_interval_of(
        pip_face_count_symbol(steps, &(PipFace){.symbols = self->symbols}, slot));
  const GArray *faces = self->kind >= 0 ? walker->kinds[self->kind].faces : NULL;
  guint length = faces ? faces->len : steps->symbol_sets->len;
  PipInterval count = PIP_INTERVAL_EMPTY;
  for (guint i = 0; i < length; i++) {
    PipFace face =
        faces ? g_array_index(faces, PipFaceCount, i).face : (PipFace){.symbols = (int)i};
    count = pip_interval_join(count, pip_interval_of(pip_face_count_symbol(steps, &face, slot)));
  }
  walker->bounder.effort -= length / 4;
  return count;
}

static PipInterval show(PipWalker *walker, const PipPile *self, int slot) {
  const PipSteps *steps = walker->steps;
  if (slot == steps->face_slot || slot == steps->sides_slot)
    return slot == steps->face_slot ? self->heap.faces : self->sides;
  if (slot == steps->copies_slot)
    return (PipInterval){1, PIP_EVER_LARGER};
  for (int kind = 0; kind < (int)steps->kinds->len; kind++)
    if (walker->kinds[kind].kind->slot == slot)
      return self->kind == PIP_MIXED_KINDS ? (PipInterval){0, 1}
                                           : pip_interval_of(self->kind == kind);
  return count_symbol(walker, self, slot);
}

/* Works on slots and facts of its own, because the formula may lie inside one about another piece.
 * If asked, it narrows the faces to those for which the formula holds or fails. */
static PipInterval reckon(PipWalker *walker, const PipPile *self, const PipNode *node,
                          gboolean holds, PipInterval *faces) {
  PipBounder *bounder = &walker->bounder, outer = *bounder;
  g_autofree PipInterval *slots = g_memdup2(outer.slots, walker->n_numbers * sizeof *slots);
  g_autoptr(GArray) facts = pip_facts_new();
  bounder->slots = slots;
  bounder->facts = facts;
  bounder->effort -= 2 + walker->n_numbers / 16;
  for (gsize i = 0; i < node->n_inputs; i++)
    if (walker->steps->slot_kinds[node->inputs[i]] == PIP_SLOT_PIECE)
      slots[node->inputs[i]] = show(walker, self, node->inputs[i]);
  PipInterval value = bounder->effort > 0 ? pip_bound(bounder, node).all : PIP_INTERVAL_ANY;
  if (faces && walker->steps->face_slot >= 0) {
    const PipNode face = {PIP_NODE_KNOB, .slot = walker->steps->face_slot};
    slots[face.slot] = *faces;
    pip_bounder_assume(bounder, node, holds);
    *faces = pip_bounder_narrow(bounder, &face, NULL, *faces, NULL);
  }
  bounder->slots = outer.slots;
  bounder->facts = outer.facts;
  return value;
}

PipInterval pip_pile_reckon(PipWalker *walker, const PipPile *self, const PipNode *node) {
  return reckon(walker, self, node, TRUE, NULL);
}

PipPile pip_pile_where(PipWalker *walker, const PipPile *self, const PipNode *where,
                       gboolean holds) {
  PipPile part = *self;
  PipInterval value = where ? reckon(walker, self, where, holds, &part.heap.faces) : one;
  PipInterval passes = pip_interval_apply(holds ? PIP_OP_NOT_EQUAL : PIP_OP_EQUAL, value, zero);
  if (passes.high <= 0 || pip_interval_is_empty(part.heap.faces))
    part.heap = (PipHeap){zero, PIP_INTERVAL_EMPTY};
  else if (!passes.low)
    part.heap.count.low = 0;
  return part;
}

static PipInterval count_pairs(const PipPiles *ours, PipOp op, const PipPiles *theirs) {
  PipHeap a = pip_piles_merge(ours).heap, b = pip_piles_merge(theirs).heap;
  if (!a.count.high || !b.count.high)
    return zero;
  return pip_interval_apply(PIP_OP_MULTIPLY, pip_interval_apply(PIP_OP_MIN, a.count, b.count),
                            pip_interval_apply(op, a.faces, b.faces));
}

PipInterval pip_walker_ask(PipBounder *bounder, const PipNode *node) {
  PipWalker *self = (PipWalker *)bounder;
  const PipAsk *ask = node->ask;
  const PipPiles *hand = pip_scene_get_hand(self, self->scene, ask->hand);
  PipInterval argument = ask->argument ? pip_bound(bounder, ask->argument).all : one;
  PipPiles piles = {0};
  PipHeap heaps[PIP_MAX_PILES];
  gboolean is_plain = TRUE;
  for (int i = 0; i < hand->length; i++)
    pip_piles_add(&piles, pip_pile_where(self, &hand->items[i], ask->where, TRUE));
  for (int i = 0; i < piles.length; i++) {
    heaps[i] = piles.items[i].heap;
    if (ask->kind == PIP_ASK_SYMBOL)
      heaps[i].faces = count_symbol(self, &piles.items[i], ask->symbol);
    is_plain &= piles.items[i].kind == PIP_PLAIN_DICE;
  }
  PipHandful dice = {heaps, piles.length};
  PipInterval count = pip_piles_count(&piles), up_to_all = {0, count.high};
  switch (ask->kind) {
  case PIP_ASK_TOTAL:
  case PIP_ASK_SYMBOL:
    return pip_handful_read(&dice, PIP_READ_SUM, PIP_OP_EQUAL, one);
  case PIP_ASK_COUNT:
    return ask->argument ? pip_handful_read(&dice, PIP_READ_SCORE, ask->comparison, argument)
                         : count;
  case PIP_ASK_HIGHEST:
    return pip_handful_read(&dice, PIP_READ_HIGHEST, PIP_OP_EQUAL, argument);
  case PIP_ASK_LOWEST:
    return pip_handful_read(&dice, PIP_READ_LOWEST, PIP_OP_EQUAL, argument);
  case PIP_ASK_MATCHES:
    return is_plain ? pip_handful_read(&dice, PIP_READ_MATCHES, PIP_OP_EQUAL, one)
                    : (PipInterval){MIN(count.low, 1), count.high};
  case PIP_ASK_RUN:
    return is_plain ? pip_handful_read(&dice, PIP_READ_RUN, PIP_OP_EQUAL, one) : up_to_all;
  case PIP_ASK_SETS:
    return pip_interval_apply(PIP_OP_DIVIDE_DOWN, up_to_all,
                              pip_interval_apply(PIP_OP_MAX, argument, one));
  case PIP_ASK_PAIRS:
    return count_pairs(&piles, ask->comparison,
                       pip_scene_get_hand(self, self->scene, ask->other_hand));
  }
  g_assert_not_reached();
}
