#include "engine/sorted-dice.h"
#include "engine/sum.h"
#include "evaluate/hands/reveal.h"
#include "evaluate/operations.h"
#include "evaluate/run/machine.h"
#include "steps/faces.h"

/* New pieces: rolled, drawn, or joined to a hand. */

static gboolean emit_hand(PipMachine *machine, int column, PipHand *hand, PipWeight chance,
                          GError **error) {
  return pip_machine_put_hand(machine, column, hand, error) &&
         pip_machine_emit(machine, chance, error);
}

typedef struct {
  PipMachine *machine;
  const PipOperation *operation;
  PipHand hand; /* without the dice of a limited reroll */
  PipRows hands;
} Thrower;

static gint64 count_sides(const PipDiceTerm *term, const PipDist *die) {
  return term->faces ? pip_term_count_sides(term) : pip_dist_max(die);
}

static int get_place_for_ties(PipLens *lens, const PipNode *node) {
  pip_lens_finish(lens);
  return lens->everything ? node->place.start : 0;
}

/* Equal members are one die only where no other stands between them. */
static gboolean add_members(Thrower *self, const PipPool *pool, GError **error) {
  PipLens *lens = self->operation->lens;
  int place = 0;
  for (gsize i = 0; i < pool->n_dice; i++) {
    const PipNode *member = self->operation->node->children[i];
    if (!i || !pip_dist_equal(pool->dice[i - 1], pool->dice[i]))
      place = get_place_for_ties(lens, member);
    int die = pip_die_of_numbers(self->machine, pool->dice[i], 0, place, member, error);
    int source = die < 0 ? -1 : pip_source_of_die(self->machine, lens, die, error);
    if (source < 0)
      return FALSE;
    pip_hand_add(&self->hand, source, 1);
  }
  return TRUE;
}

static int source_of_group(Thrower *self, const PipPool *pool, const PipDiceGroup *group,
                           GError **error) {
  const PipNode *term = self->operation->node;
  const PipDist *plain = pool->dice[0];
  PipLens *lens = self->operation->lens;
  self->machine->call->cut |= group->die->cut;
  int die = pip_die_of_numbers(self->machine, plain, count_sides(term->term, plain),
                               term->term->faces ? get_place_for_ties(lens, term) : 0, term, error);
  if (die < 0)
    return -1;
  if (lens->is_symmetric)
    return (lens->die_source = pip_source_of_die(self->machine, lens, die, error) + 1) - 1;
  return group->die == plain ? pip_source_of_die(self->machine, lens, die, error)
                             : pip_source_of_numbers(self->machine, lens, die, group->die, error);
}

static gboolean add_hand(const PipFinding *finding, gpointer data, GError **error) {
  Thrower *self = data;
  g_auto(PipHand) hand = {self->hand.n_dropped_high, self->hand.n_dropped_low};
  gint64 id = 0;
  pip_hand_add_all(&hand, &self->hand);
  pip_hand_add_all(&hand, &finding->rest);
  return pip_hand_intern(&hand, self->machine, &id, error) &&
         pip_rows_add(&self->hands, &id, finding->chance, self->machine->budget, error);
}

/* The ids of the hands that the dice make. */
static PipDist *take_dice(const PipPool *pool, const PipSortedDice *dice, gpointer data,
                          GError **error) {
  Thrower *self = data;
  PipBudget *budget = self->machine->budget;
  g_auto(PipHand) rerolled = {0};
  PipGlance leaving = {.order = {PIP_HIGHEST_FIRST}};
  gboolean has_members = self->operation->node->term->n_members > 0;
  self->hand.length = 0;
  if (has_members && !add_members(self, pool, error))
    return NULL;
  for (const PipDiceGroup *group = dice->groups; group < dice->groups + dice->n_groups; group++) {
    if (has_members || group->first >= group->end)
      continue;
    int source = source_of_group(self, pool, group, error);
    if (source < 0)
      return NULL;
    gint64 n_leaving = group->count - (group->end - group->first);
    pip_hand_add(n_leaving ? &rerolled : &self->hand, source, group->count);
    if (n_leaving)
      leaving = (PipGlance){.order = {group->first ? PIP_HIGHEST_FIRST : PIP_LOWEST_FIRST},
                            .enough = n_leaving};
  }
  self->hand.n_dropped_high = dice->first;
  self->hand.n_dropped_low = pip_groups_count(dice->groups, dice->n_groups) - dice->end;
  pip_rows_remove_all(&self->hands);
  if (!pip_hand_reveal(&rerolled, self->machine, &leaving, add_hand, self, error))
    return NULL;
  g_autoptr(PipJoint) hands = pip_joint_new_from_rows(&self->hands, FALSE, budget, error);
  return hands ? pip_joint_marginal(hands, 0, budget, error) : NULL;
}

gboolean pip_operate_roll_term(PipMachine *machine, const PipOperation *self, GError **error) {
  Thrower thrower = {machine, self, .hands = PIP_WEIGHED_ROWS(1)};
  g_autoptr(PipDist) hands =
      pip_evaluate_term_dice(&machine->evaluator, self->node, take_dice, &thrower, error);
  pip_hand_clear(&thrower.hand);
  pip_rows_clear(&thrower.hands);
  return hands && pip_machine_emit_dist(machine, hands, error);
}

gboolean pip_operate_roll_kind(PipMachine *machine, const PipOperation *self, GError **error) {
  gint64 count = machine->registers[self->count];
  g_auto(PipHand) hand = {0};
  int die =
      pip_check_dice_count(count, error) ? pip_die_of_kind(machine, self->piece_kind, error) : -1;
  int source = die < 0 ? -1 : count > 0 ? pip_source_of_die(machine, self->lens, die, error) : 0;
  if (source < 0)
    return FALSE;
  pip_hand_add(&hand, source, count);
  return emit_hand(machine, 0, &hand, PIP_WEIGHT_ONE, error);
}

gboolean pip_operate_fill_deck(PipMachine *machine, const PipOperation *self, GError **error) {
  int die = pip_die_of_kind(machine, self->piece_kind, error);
  if (die < 0)
    return FALSE;
  const GArray *faces = machine->stock.dice[die].faces;
  gint64 count = 0;
  for (guint i = 0; i < faces->len; i++)
    count += g_array_index(faces, PipFaceCount, i).count;
  int source = count ? pip_source_of_die(machine, self->lens, die, error) : 0;
  if (source < 0)
    return FALSE;
  g_auto(PipHand) deck = {0};
  pip_hand_add(&deck, source, count);
  return emit_hand(machine, 0, &deck, PIP_WEIGHT_ONE, error);
}

static gboolean emit_draw(const PipFinding *finding, gpointer data, GError **error) {
  PipMachine *machine = data;
  g_auto(PipHand) deck = {0};
  g_auto(PipHand) drawn = {0};
  pip_machine_get_hand(machine, 0, &deck);
  pip_hand_add_all(&drawn, &finding->seen);
  for (gsize i = 0; i < drawn.length; i++)
    for (gsize j = 0; j < deck.length; j++)
      if (deck.groups[j].source == drawn.groups[i].source)
        deck.groups[j].count -= drawn.groups[i].count;
  g_auto(PipHand) left = {0};
  pip_hand_add_all(&left, &deck);
  return pip_machine_put_hand(machine, 0, &left, error) &&
         emit_hand(machine, 1, &drawn, finding->chance, error);
}

gboolean pip_operate_draw(PipMachine *machine, const PipOperation *self, GError **error) {
  g_auto(PipHand) deck = {0};
  g_auto(PipHand) drawn = {0};
  g_auto(PipShares) cards = {0};
  pip_machine_get_hand(machine, 0, &deck);
  gint64 count = CLAMP(machine->registers[self->count], 0, pip_hand_count(&deck));
  if (!pip_check_dice_count(count, error))
    return FALSE;
  for (gsize i = 0; count && i < deck.length; i++)
    if (!pip_shares_add(&cards, pip_hand_piece(&deck, &machine->stock, i),
                        (double)deck.groups[i].count, machine->budget, error))
      return FALSE;
  int urn = count ? pip_source_intern(machine, &cards, TRUE, TRUE, error) : 0;
  if (urn < 0)
    return FALSE;
  pip_hand_add(&drawn, urn, count);
  /* The cards can stay face down unless what is left in the deck matters. */
  return self->wanted[0]
             ? pip_hand_reveal(&drawn, machine, &(PipGlance){0}, emit_draw, machine, error)
             : emit_hand(machine, 1, &drawn, PIP_WEIGHT_ONE, error);
}

gboolean pip_operate_join(PipMachine *machine, const PipOperation *self, GError **error) {
  g_auto(PipHand) hand = {0};
  g_auto(PipHand) added = {0};
  pip_machine_get_hand(machine, 0, &hand);
  pip_machine_get_hand(machine, 1, &added);
  /* This leaves a hand that is collected in a loop only so many ways to be. */
  for (gsize i = 0; !self->lens->everything && i < hand.length; i++)
    if (pip_hand_source(&hand, &machine->stock, i)->length == 1)
      hand.groups[i].count = MIN(hand.groups[i].count, self->lens->most_copies);
  pip_hand_add_all(&hand, &added);
  return pip_check_dice_count(pip_hand_count(&hand), error) &&
         emit_hand(machine, 0, &hand, PIP_WEIGHT_ONE, error);
}
