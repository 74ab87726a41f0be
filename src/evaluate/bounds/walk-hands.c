#include "evaluate/bounds/walker.h"

#define FACES_TO_TRY 12

static const PipInterval zero = {0, 0}, one = {1, 1};

typedef struct {
  PipPiles *rolled;
  PipPile plain;
} Roller;

static PipPiles *change_hand(PipWalker *self, int slot) {
  pip_walker_note_change(self, slot, PIP_INTERVAL_ANY);
  return pip_scene_get_hand(self, self->scene, slot);
}

static PipInterval reckon_count(PipWalker *self, const PipNode *node) {
  return pip_interval_apply(PIP_OP_MAX, pip_walker_reckon(self, self->scene, node), zero);
}

static PipPile pile_of_kind(const PipWalker *self, int kind, PipInterval count) {
  const PipKindBounds *own = &self->kinds[kind];
  return (PipPile){{count, own->bounds.all},
                   own->bounds.all,
                   own->kind->is_deck ? PIP_INTERVAL_COUNTS : pip_interval_of(own->size),
                   kind,
                   own->faces ? PIP_ANY_SYMBOLS : 0};
}

/* Loaded dice all fall on one face, where one is known to be real. */
static PipPile throw_again(const PipWalker *self, PipPile dice, int place) {
  const PipKindBounds *own = dice.kind >= 0 ? &self->kinds[dice.kind] : NULL;
  const PipBounder *bounder = &self->bounder;
  gboolean is_numbered =
      dice.kind == PIP_PLAIN_DICE && pip_interval_is_number(dice.sides) && dice.sides.low > 0;
  dice.heap.faces = dice.fresh;
  dice.symbols = dice.kind == PIP_PLAIN_DICE || (own && !own->faces) ? 0 : PIP_ANY_SYMBOLS;
  if (!bounder->loading)
    return dice;
  if (is_numbered) {
    dice.heap.faces = pip_interval_of(1 + pip_bounder_load(bounder, place, dice.sides.low));
  } else if (own && !own->faces) {
    dice.heap.faces =
        pip_bounder_load(bounder, place, 2) ? own->bounds.highest : own->bounds.lowest;
  } else if (own && !own->kind->is_deck) {
    /* Symbols have no order, so each face gets its turn. */
    guint index = (bounder->loading + (guint)place) % own->faces->len;
    const PipFace *face = &g_array_index(own->faces, PipFaceCount, index).face;
    dice.heap.faces = pip_interval_of(face->number);
    dice.symbols = face->symbols;
  }
  return dice;
}

static void take_throw(const PipHandful *dice, PipInterval total, PipCases cases, gpointer data) {
  Roller *self = data;
  PipPiles thrown = {0};
  for (gsize i = 0; cases == PIP_CASES_ALL && i < dice->n_heaps; i++) {
    self->plain.heap = dice->heaps[i];
    pip_piles_add(dice->n_culls ? &thrown : self->rolled, self->plain);
  }
  if (!thrown.length)
    return;
  PipPile kept = pip_piles_merge(&thrown);
  kept.heap.count = pip_handful_count(dice);
  kept.heap.faces = pip_interval_meet(
      kept.heap.faces,
      (PipInterval){pip_handful_read(dice, PIP_READ_LOWEST, PIP_OP_EQUAL, one).low,
                    pip_handful_read(dice, PIP_READ_HIGHEST, PIP_OP_EQUAL, one).high});
  pip_piles_add(self->rolled, kept);
}

/* Only numbered dice get a single number of sides, which marks them for throw_again(). */
static void roll_term(PipWalker *self, const PipNode *node, PipPiles *rolled) {
  const PipDiceTerm *term = node->term;
  Roller roller = {rolled, {.fresh = PIP_INTERVAL_ANY, PIP_INTERVAL_COUNTS, PIP_PLAIN_DICE}};
  if (term->sides) {
    roller.plain.sides = pip_walker_reckon(self, self->scene, term->sides);
    roller.plain.fresh = (PipInterval){1, roller.plain.sides.high};
  } else if (term->faces) {
    roller.plain.fresh = pip_term_span_faces(term);
  }
  pip_bounder_throw(&self->bounder, node, take_throw, &roller);
}

static PipInterval *cards_left(const PipWalker *self, int kind) {
  return &self->scene->numbers[self->steps->store->n_slots + kind];
}

void pip_walk_deal(PipWalker *self, const PipStep *step) {
  PipPiles dealt =
      step->adds ? *pip_scene_get_hand(self, self->scene, step->target) : (PipPiles){0};
  if (step->kind == PIP_STEP_DRAW) {
    PipInterval wanted = reckon_count(self, step->formula),
                *left = cards_left(self, step->piece_kind);
    *left = pip_interval_meet(*left, (PipInterval){0, self->kinds[step->piece_kind].size});
    pip_piles_add(&dealt, pile_of_kind(self, step->piece_kind,
                                       pip_interval_apply(PIP_OP_MIN, wanted, *left)));
    *left = pip_interval_apply(PIP_OP_MAX, pip_interval_subtract(*left, wanted), zero);
  }
  for (guint i = 0; step->kind == PIP_STEP_ROLL && i < step->parts->len; i++) {
    const PipRollPart *part = &g_array_index(step->parts, PipRollPart, i);
    if (part->term)
      roll_term(self, part->term, &dealt);
    else
      pip_piles_add(
          &dealt, throw_again(self, pile_of_kind(self, part->kind, reckon_count(self, part->count)),
                              step->place.start + (int)i));
  }
  *change_hand(self, step->target) = dealt;
}

/* Parts a pile into the pieces that a step takes and the rest. */
static void pick(PipWalker *self, const PipPieces *pieces, PipInterval wanted, const PipPile *pile,
                 PipPile *taken, PipPile *rest) {
  *taken = pip_pile_where(self, pile, pieces->where, TRUE);
  *rest = pip_pile_where(self, pile, pieces->where, FALSE);
  if (pieces->pick == PIP_PICK_ALL)
    return;
  if (pieces->pick == PIP_PICK_ANY || pieces->pick == PIP_PICK_UP_TO)
    wanted = (PipInterval){0, pieces->pick == PIP_PICK_ANY ? PIP_EVER_LARGER : wanted.high};
  PipInterval passed_over =
      pip_interval_apply(PIP_OP_MAX, pip_interval_subtract(taken->heap.count, wanted), zero);
  taken->heap.count = pip_interval_apply(PIP_OP_MIN, taken->heap.count, wanted);
  PipInterval left = pip_interval_meet(pip_interval_add(rest->heap.count, passed_over),
                                       pip_interval_subtract(pile->heap.count, taken->heap.count));
  if (passed_over.high > 0)
    *rest = *pile;
  rest->heap.count = left;
}

/* The pile after a step that gives the taken pieces new faces. */
static void alter(PipWalker *self, const PipStep *step, PipInterval count, PipPile taken,
                  PipPile rest, PipPiles *after) {
  PipPiles parts = {0};
  if (step->kind == PIP_STEP_REROLL) {
    taken = throw_again(self, taken, step->place.start);
  } else if (step->kind == PIP_STEP_TURN) {
    taken.heap.faces = pip_interval_of(step->face.number);
    taken.symbols = step->face.symbols;
  } else if (taken.heap.count.high > 0) {
    taken.heap.faces = pip_pile_reckon(self, &taken, step->formula);
  }
  pip_piles_add(&parts, taken);
  pip_piles_add(&parts, rest);
  if (pip_interval_is_number(taken.heap.count) && pip_interval_is_number(rest.heap.count)) {
    pip_piles_add(after, taken);
    pip_piles_add(after, rest);
    return;
  }
  PipPile both = pip_piles_merge(&parts);
  both.heap.count = count;
  pip_piles_add(after, both);
}

void pip_walk_pieces(PipWalker *self, const PipStep *step) {
  const PipPieces *pieces = &step->pieces;
  PipPiles before = *pip_scene_get_hand(self, self->scene, pieces->hand), after = {0}, moved = {0};
  PipInterval wanted = reckon_count(self, pieces->count);
  if (pieces->pick != PIP_PICK_ALL && before.length > 1)
    before = (PipPiles){{pip_piles_merge(&before)}, 1};
  for (const PipPile *pile = before.items; pile < before.items + before.length; pile++) {
    PipPile taken, rest;
    pick(self, pieces, wanted, pile, &taken, &rest);
    pip_piles_add(&moved, taken);
    if (step->kind == PIP_STEP_REROLL || step->kind == PIP_STEP_CHANGE ||
        step->kind == PIP_STEP_TURN)
      alter(self, step, pile->heap.count, taken, rest, &after);
    else
      pip_piles_add(&after, step->kind == PIP_STEP_KEEP ? taken : rest);
  }
  *change_hand(self, pieces->hand) = after;
  for (int i = 0; step->kind == PIP_STEP_MOVE && i < moved.length; i++)
    pip_piles_add(change_hand(self, step->target), moved.items[i]);
  for (int kind = 0; step->kind == PIP_STEP_RETURN && kind < (int)self->steps->kinds->len; kind++)
    cards_left(self, kind)->high = self->kinds[kind].size;
}

/* The dice on a real face that surely explodes, if one is found. */
static gboolean load_to_explode(PipWalker *self, const PipStep *step, PipPile *dice) {
  for (int attempt = 0; self->bounder.loading && attempt < FACES_TO_TRY; attempt++) {
    PipPile loaded = throw_again(self, *dice, step->place.start + attempt);
    if (pip_pile_where(self, &loaded, step->pieces.where, TRUE).heap.count.low > 0) {
      *dice = loaded;
      return TRUE;
    }
  }
  return FALSE;
}

/* Each exploding die brings any number that explode too, and then one that does not. */
void pip_walk_explode(PipWalker *self, const PipStep *step) {
  const PipNode *where = step->pieces.where;
  PipPiles *hand = pip_scene_get_hand(self, self->scene, step->pieces.hand), after = *hand;
  guint32 loading = self->bounder.loading;
  for (const PipPile *pile = hand->items; pile < hand->items + hand->length; pile++) {
    PipPile dice = pip_pile_where(self, pile, where, TRUE);
    if (dice.heap.count.high <= 0)
      continue;
    self->bounder.loading = 0;
    dice = throw_again(self, dice, 0);
    self->bounder.loading = loading;
    PipPile exploding = pip_pile_where(self, &dice, where, TRUE);
    PipPile last = pip_pile_where(self, &dice, where, FALSE);
    exploding.heap.count = PIP_INTERVAL_COUNTS;
    last.heap.count = dice.heap.count;
    if (load_to_explode(self, step, &dice)) {
      exploding = dice;
      exploding.heap.count = PIP_INTERVAL_RISING;
    }
    pip_piles_add(&after, exploding);
    pip_piles_add(&after, last);
  }
  *change_hand(self, step->pieces.hand) = after;
}

static void lose(PipWalker *self, int slot, gint64 most, int kind) {
  PipPiles *hand = change_hand(self, slot);
  for (PipPile *pile = hand->items; pile < hand->items + hand->length; pile++)
    if (kind == PIP_MIXED_KINDS || pile->kind == kind || pile->kind == PIP_MIXED_KINDS)
      pile->heap.count = pip_interval_apply(
          PIP_OP_MAX, pip_interval_subtract(pile->heap.count, (PipInterval){0, most}), zero);
}

void pip_walk_losses(PipWalker *self, const PipStep *step) {
  if (step->kind == PIP_STEP_CANCEL) {
    gint64 most = MIN(pip_piles_count(change_hand(self, step->target)).high,
                      pip_piles_count(change_hand(self, step->pieces.hand)).high);
    lose(self, step->target, most, PIP_MIXED_KINDS);
    lose(self, step->pieces.hand, most, PIP_MIXED_KINDS);
    return;
  }
  *cards_left(self, step->piece_kind) = pip_interval_of(self->kinds[step->piece_kind].size);
  for (int slot = 0; slot < self->steps->store->n_slots; slot++)
    if (self->steps->slot_kinds[slot] == PIP_SLOT_HAND)
      lose(self, slot, PIP_EVER_LARGER, step->piece_kind);
}
