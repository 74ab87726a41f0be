#include <glib/gi18n.h>

#include "evaluate/hands/reveal.h"
#include "evaluate/operations.h"
#include "evaluate/run/machine.h"
#include "steps/faces.h"

/* The steps that take some of a hand's pieces and do something with them. */

typedef struct {
  PipMachine *machine;
  const PipOperation *operation;
  const PipStep *step;
  PipHand hand; /* as it was before the step */
  PipShares shares;
  PipShares throws; /* dice, in place of pieces, that are thrown again */
} Handler;

static void handler_clear(Handler *self) {
  pip_hand_clear(&self->hand);
  pip_shares_clear(&self->shares);
  pip_shares_clear(&self->throws);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Handler, handler_clear)

static gboolean reckon(const Handler *self, const PipNode *node, int piece, gint64 *value,
                       GError **error) {
  return pip_hand_reckon(&self->hand, self->machine, &self->machine->evaluator.reckoner, node,
                         piece, FALSE, value, error);
}

static gboolean is_eligible(int piece, gpointer data, gint64 *sort, GError **error) {
  const Handler *self = data;
  if (self->step->kind == PIP_STEP_SHUFFLE) {
    const PipStock *stock = &self->machine->stock;
    *sort = stock->dice[stock->pieces[piece].die].kind == self->operation->piece_kind;
    return TRUE;
  }
  if (!reckon(self, self->step->pieces.where, piece, sort, error))
    return FALSE;
  /* A deck must know which cards it gets back. */
  *sort = !*sort ? 0 : self->step->kind == PIP_STEP_RETURN ? piece : 1;
  return TRUE;
}

/* What a piece that was taken becomes, unless it is thrown again. */
static int transform(Handler *self, int piece, GError **error) {
  PipMachine *machine = self->machine;
  PipPieceType type = machine->stock.pieces[piece];
  if (self->step->kind == PIP_STEP_KEEP)
    return piece;
  if (self->step->kind == PIP_STEP_CHANGE) {
    type.face.has_number = TRUE;
    return reckon(self, self->step->formula, piece, &type.face.number, error)
               ? pip_piece_intern(machine, self->operation->lens, type, error)
               : -1;
  }
  if (self->step->kind != PIP_STEP_TURN)
    return PIP_GONE;
  int turned =
      pip_die_show_face(machine, self->operation->lens, type.die, &self->step->face, error);
  if (turned == PIP_GONE)
    pip_error_set(error, PIP_ERROR_INVALID, self->step->place,
                  _("This can turn a die to a face that it does not have"));
  return turned == PIP_GONE ? -1 : turned;
}

static gboolean take_share(Handler *self, PipShare share, GError **error) {
  PipMachine *machine = self->machine;
  PipStepKind kind = self->step->kind;
  int die = machine->stock.pieces[share.piece].die;
  if ((kind == PIP_STEP_REROLL || kind == PIP_STEP_TURN) && pip_die_is_deck(machine, die))
    return pip_error_set(error, PIP_ERROR_INVALID, self->step->place,
                         _("This step is for dice, but can meet a card"));
  if (kind == PIP_STEP_REROLL) {
    for (gsize i = 0; i < self->throws.length; i++) {
      if (self->throws.items[i].piece == die) {
        self->throws.items[i].weight += share.weight;
        return TRUE;
      }
    }
    return pip_shares_add(&self->throws, die, share.weight, machine->budget, error);
  }
  int piece = transform(self, share.piece, error);
  return piece >= 0 && pip_shares_add(&self->shares, piece, share.weight, machine->budget, error);
}

static gboolean add_throws(Handler *self, double total, gboolean *exact, GError **error) {
  PipMachine *machine = self->machine;
  double scale = 1;
  for (gsize i = 0; i < self->throws.length; i++) {
    int id = pip_source_of_die(machine, self->operation->lens, self->throws.items[i].piece, error);
    if (id < 0)
      return FALSE;
    const PipSupply *fresh = machine->stock.sources[id];
    *exact &= fresh->exact && total * scale * fresh->total < PIP_EXACT_LIMIT;
    double factor =
        *exact ? fresh->total / (double)pip_gcd((guint64)scale, (guint64)fresh->total) : 1;
    scale *= factor;
    for (gsize j = 0; j < self->shares.length; j++)
      self->shares.items[j].weight *= factor;
    double weight = self->throws.items[i].weight * (scale / fresh->total);
    for (gsize j = 0; j < fresh->length; j++)
      if (!pip_shares_add(&self->shares, fresh->shares[j].piece, weight * fresh->shares[j].weight,
                          machine->budget, error))
        return FALSE;
  }
  self->throws.length = 0;
  return TRUE;
}

static int finish_source(Handler *self, const PipSupply *before, GError **error) {
  PipShares *shares = &self->shares, *throws = &self->throws;
  gboolean exact = before->exact;
  if (!shares->length && throws->length == 1)
    return pip_source_of_die(self->machine, self->operation->lens,
                             throws->items[--throws->length].piece, error);
  if (!throws->length && shares->length == 1)
    return pip_source_of_piece(self->machine, shares->items[--shares->length].piece, error);
  return add_throws(self, before->total, &exact, error)
             ? pip_source_intern(self->machine, shares, before->is_urn, exact, error)
             : -1;
}

/* Does the step to pieces without looking at them, by changing what they can be. */
static gboolean treat(Handler *self, const PipHand *pieces, gboolean all_taken, PipHand *result,
                      GError **error) {
  PipMachine *machine = self->machine;
  for (gsize group = 0; group < pieces->length; group++) {
    const PipSupply *source = pip_hand_source(pieces, &machine->stock, group);
    for (gsize i = 0; i < source->length; i++) {
      PipShare share = source->shares[i];
      gint64 is_taken = share.piece != PIP_GONE;
      if (is_taken && !all_taken && !is_eligible(share.piece, self, &is_taken, error))
        return FALSE;
      int untaken = self->step->kind == PIP_STEP_KEEP ? PIP_GONE : share.piece;
      if (is_taken ? !take_share(self, share, error)
                   : !pip_shares_add(&self->shares, untaken, share.weight, machine->budget, error))
        return FALSE;
    }
    int treated = finish_source(self, source, error);
    if (treated < 0)
      return FALSE;
    pip_hand_add(result, treated, pieces->groups[group].count);
  }
  return TRUE;
}

static gboolean return_to_deck(Handler *self, const PipHand *cards, int column, GError **error) {
  PipMachine *machine = self->machine;
  PipLens *lens = self->operation->lens;
  g_auto(PipHand) deck = {0};
  pip_machine_get_hand(machine, column, &deck);
  for (gsize i = 0; i < cards->length; i++) {
    int piece = pip_hand_piece(cards, &machine->stock, i);
    PipPieceType card = machine->stock.pieces[piece];
    const PipDieType *die = &machine->stock.dice[card.die];
    if (machine->code->decks.items[die->kind] != self->operation->hands.items[column].reg)
      continue;
    card.face = g_array_index(die->faces, PipFaceCount, card.rank).face;
    piece = lens->changes ? pip_piece_intern(machine, lens, card, error) : piece;
    int source = piece < 0 ? -1 : pip_source_of_piece(machine, piece, error);
    if (source < 0)
      return FALSE;
    pip_hand_add(&deck, source, cards->groups[i].count);
  }
  return pip_machine_put_hand(machine, column, &deck, error);
}

static gboolean return_cards(Handler *self, const PipHand *cards, GError **error) {
  const PipStock *stock = &self->machine->stock;
  for (gsize i = 0; i < cards->length; i++)
    if (!pip_die_is_deck(self->machine, stock->pieces[pip_hand_piece(cards, stock, i)].die))
      return pip_error_set(error, PIP_ERROR_INVALID, self->step->place,
                           _("This step is for cards, but can meet a die"));
  for (int column = 1; column < self->operation->hands.length; column++)
    if (!return_to_deck(self, cards, column, error))
      return FALSE;
  return TRUE;
}

static gboolean act_on(const PipFinding *finding, gpointer data, GError **error) {
  Handler *self = data;
  PipMachine *machine = self->machine;
  PipStepKind kind = self->step->kind;
  g_auto(PipHand) hand = {0};
  g_auto(PipHand) taken = {0};
  pip_hand_add_all(&taken, &finding->seen);
  pip_hand_add_all(&hand, kind == PIP_STEP_KEEP ? &finding->seen : &finding->rest);
  gboolean stays = kind == PIP_STEP_REROLL || kind == PIP_STEP_CHANGE || kind == PIP_STEP_TURN;
  return (!stays || treat(self, &taken, TRUE, &hand, error)) &&
         (kind != PIP_STEP_RETURN || return_cards(self, &taken, error)) &&
         pip_machine_put_hand(machine, 0, &hand, error) &&
         pip_machine_put_hand(machine, self->operation->hands.length, &taken, error) &&
         pip_machine_emit(machine, finding->chance, error);
}

typedef struct {
  Handler *handler;
  PipHand eligible, others;
  PipHand taken;
} Chooser;

static gboolean offer(Chooser *self, GError **error) {
  PipFinding option = {.chance = PIP_WEIGHT_ONE};
  pip_hand_add_all(&option.seen, &self->taken);
  pip_hand_add_all(&option.rest, &self->others);
  pip_hand_add_all(&option.rest, &self->eligible);
  gboolean ok = act_on(&option, self->handler, error);
  pip_hand_clear(&option.seen);
  pip_hand_clear(&option.rest);
  return ok;
}

/* The options with so many more pieces, from among so many, the lowest pieces first. */
static gboolean offer_all(Chooser *self, gsize first, gint64 wanted, gint64 available,
                          GError **error) {
  if (!wanted)
    return offer(self, error);
  for (gsize i = first; available >= wanted; i++) {
    PipBunch *group = &self->eligible.groups[i];
    gint64 count = group->count;
    available -= count;
    for (gint64 k = MIN(count, wanted); k >= MAX(1, wanted - available); k--) {
      pip_hand_add(&self->taken, group->source, k);
      group->count = count - k;
      if (!offer_all(self, i + 1, wanted - k, available, error))
        return FALSE;
      self->taken.length--;
    }
    group->count = count;
  }
  return TRUE;
}

static gboolean offer_choices(Handler *handler, gint64 count, GError **error) {
  const PipStock *stock = &handler->machine->stock;
  const PipPieces *pieces = &handler->step->pieces;
  Chooser self = {handler};
  gboolean ok = TRUE;
  for (gsize i = 0; ok && i < handler->hand.length; i++) {
    const PipBunch *group = &handler->hand.groups[i];
    gint64 sort = 0;
    ok = is_eligible(pip_hand_piece(&handler->hand, stock, i), handler, &sort, error);
    pip_hand_add(sort ? &self.eligible : &self.others, group->source, group->count);
  }
  pip_hand_sort(&self.eligible, stock, (PipOrder){PIP_LOWEST_FIRST, pieces->smaller_first});
  gint64 available = pip_hand_count(&self.eligible);
  gint64 most = pieces->pick == PIP_PICK_ANY ? available : MIN(count, available);
  for (gint64 size = pieces->pick == PIP_PICK_ANY_N ? most : 0; ok && size <= most; size++)
    ok = offer_all(&self, 0, size, available, error);
  pip_hand_clear(&self.eligible);
  pip_hand_clear(&self.others);
  pip_hand_clear(&self.taken);
  return ok;
}

gboolean pip_step_only_drops(const PipStep *self) {
  return (self->kind == PIP_STEP_KEEP || self->kind == PIP_STEP_DISCARD) && !self->pieces.where &&
         (self->pieces.pick == PIP_PICK_HIGHEST || self->pieces.pick == PIP_PICK_LOWEST);
}

static gboolean can_drop_later(const Handler *self) {
  const PipStock *stock = &self->machine->stock;
  return pip_step_only_drops(self->step) && !pip_hand_is_known(&self->hand, stock) &&
         !pip_hand_may_have_gaps(&self->hand, stock) &&
         (!self->operation->lens->everything || !pip_hand_may_have_ties(&self->hand, stock));
}

static gboolean drop_later(Handler *self, gint64 count, GError **error) {
  PipHand *hand = &self->hand;
  gint64 size = pip_hand_count(hand) - hand->n_dropped_high - hand->n_dropped_low;
  gboolean keeps = self->step->kind == PIP_STEP_KEEP;
  gboolean drops_high = keeps != (self->step->pieces.pick == PIP_PICK_HIGHEST);
  count = MIN(count, size);
  *(drops_high ? &hand->n_dropped_high : &hand->n_dropped_low) += keeps ? size - count : count;
  return pip_machine_put_hand(self->machine, 0, hand, error) &&
         pip_machine_emit(self->machine, PIP_WEIGHT_ONE, error);
}

static gboolean treat_whole_hand(Handler *self, GError **error) {
  g_auto(PipHand) hand = {0};
  return treat(self, &self->hand, FALSE, &hand, error) &&
         pip_machine_put_hand(self->machine, 0, &hand, error) &&
         pip_machine_emit(self->machine, PIP_WEIGHT_ONE, error);
}

gboolean pip_operate_pieces(PipMachine *machine, const PipOperation *self, GError **error) {
  const PipPieces *pieces = &self->step->pieces;
  gint64 count = MAX(machine->registers[self->count], 0);
  g_auto(Handler) handler = {machine, self, self->step};
  pip_machine_get_hand(machine, 0, &handler.hand);
  if (self->is_choice)
    return offer_choices(&handler, count, error);
  if (can_drop_later(&handler))
    return drop_later(&handler, count, error);
  if (pip_hand_drops(&handler.hand))
    return pip_machine_look_closer(machine, 0, error);
  if (self->is_quiet)
    return treat_whole_hand(&handler, error);
  PipDirection direction = pieces->pick == PIP_PICK_ALL       ? PIP_IN_NO_ORDER
                           : pieces->pick == PIP_PICK_HIGHEST ? PIP_HIGHEST_FIRST
                                                              : PIP_LOWEST_FIRST;
  PipGlance glance = {is_eligible, &handler, {direction, pieces->smaller_first}, count};
  return pip_hand_reveal(&handler.hand, machine, &glance, act_on, &handler, error);
}

gboolean pip_operate_recall(PipMachine *machine, const PipOperation *self, GError **error) {
  g_auto(Handler) handler = {machine, self, self->step};
  pip_machine_get_hand(machine, 0, &handler.hand);
  return treat_whole_hand(&handler, error);
}
