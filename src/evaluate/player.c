#include "evaluate/code/compile.h"
#include "evaluate/hands/quiz.h"
#include "evaluate/run/graph.h"
#include "steps/play/game.h"

/* Finds a real situation among the positions, and does what is best there. One that is too unlikely
 * to have been explored takes the first option. */

typedef struct {
  PipPlayer player;
  PipMemo *memo;
  PipMachine *machine;
  GHashTable *choices; /* PipStep → PipInstruction */
} BestPlayer;

static int find_plain_die(const PipStock *stock, const PipPiece *piece) {
  for (gsize i = 0; i < stock->n_dice; i++) {
    const PipDieType *die = &stock->dice[i];
    if (die->kind < 0 && die->sides == piece->sides &&
        pip_die_is_rolled_by(die, piece->member ? piece->member : piece->term))
      return (int)i;
  }
  return 0;
}

static int identify(PipMachine *machine, PipLens *lens, const PipPiece *piece, GError **error) {
  gboolean is_declared = piece->kind >= 0;
  int die = is_declared ? pip_die_of_kind(machine, piece->kind, error)
                        : find_plain_die(&machine->stock, piece);
  if (die < 0)
    return -1;
  int rank = machine->stock.dice[die].faces ? (int)piece->listed : 0;
  return pip_piece_intern(machine, lens, (PipPieceType){piece->face, die, rank}, error);
}

static gboolean set_hand(PipMachine *machine, int reg, const GArray *pieces, gint64 *id,
                         GError **error) {
  g_auto(PipHand) hand = {0};
  for (guint i = 0; pieces && i < pieces->len; i++) {
    int piece = identify(machine, machine->code->registers.items[reg].lens,
                         &g_array_index(pieces, PipPiece, i), error);
    int source = piece < 0 ? -1 : pip_source_of_piece(machine, piece, error);
    if (source < 0)
      return FALSE;
    pip_hand_add(&hand, source, 1);
  }
  return pip_hand_intern(&hand, machine, id, error);
}

static gboolean set_tally(PipMachine *machine, const PipTallied *tally,
                          const PipSituation *situation, GError **error) {
  const PipAsk *ask = tally->ask->ask;
  gint64 hand = 0, argument = 1;
  return set_hand(machine, ask->hand, situation->hands[ask->hand], &hand, error) &&
         (!ask->argument ||
          pip_evaluate_number(&machine->evaluator, ask->argument, &argument, error)) &&
         pip_read_known_hands(machine, &machine->evaluator.reckoner, ask, hand, hand, argument,
                              &machine->registers[tally->reg], error);
}

static gboolean set_register(PipMachine *machine, int reg, const PipSituation *situation,
                             gsize *n_repeats, GError **error) {
  const PipCode *code = machine->code;
  gint64 *value = &machine->registers[reg];
  if (reg < code->formula->n_slots && code->registers.items[reg].hand == reg)
    return set_hand(machine, reg, situation->hands[reg], value, error);
  if (reg < code->formula->n_slots)
    *value = situation->numbers[reg];
  for (int kind = 0; kind < code->decks.length; kind++)
    if (code->decks.items[kind] == reg)
      return set_hand(machine, reg, situation->decks[kind], value, error);
  for (int i = 0; i < code->tallies.length; i++)
    if (code->tallies.items[i].reg == reg)
      return set_tally(machine, &code->tallies.items[i], situation, error);
  /* The counts that are live are those of the loops around, and rise with their nesting. */
  for (int i = 0; i < code->repeats.length; i++)
    if (code->repeats.items[i] == reg)
      *value = situation->passes_left[(*n_repeats)++];
  return TRUE;
}

/* Sets the last column of the best option's row. */
static gboolean find_best(BestPlayer *self, const PipStep *step, const PipSituation *situation,
                          gint64 count, gint64 *value, GError **error) {
  PipMachine *machine = self->machine;
  const PipInstruction *at = g_hash_table_lookup(self->choices, step);
  gsize n_repeats = 0;
  if (step->pieces.count && machine->code->registers.items[at->operation->count].varies)
    machine->registers[at->operation->count] = count;
  for (int i = 0; i < at->columns.length; i++)
    if (!set_register(machine, at->columns.items[i], situation, &n_repeats, error))
      return FALSE;
  const guint32 *id_plus_one =
      pip_rows_find(&at->positions, pip_machine_gather(machine, &at->columns));
  gint32 chosen = id_plus_one ? machine->code->last->graph->positions[*id_plus_one - 1].chosen : 0;
  const PipJoint *options = pip_machine_peek_table(machine, at, error);
  if (options)
    *value = pip_joint_row(options, MAX(chosen, 0))[options->n_columns - 1];
  return options != NULL;
}

static gboolean choose(PipPlayer *player, const PipStep *step, const PipSituation *situation,
                       gint64 *choice, GError **error) {
  return find_best((BestPlayer *)player, step, situation, 0, choice, error);
}

static int compare_lowest_first(const void *first, const void *second, void *step) {
  const PipPiece *a = *(const PipPiece *const *)first, *b = *(const PipPiece *const *)second;
  if (a->face.number != b->face.number)
    return a->face.number < b->face.number ? -1 : 1;
  return pip_piece_compare_ties(a, b, ((const PipStep *)step)->pieces.smaller_first);
}

/* Of pieces that no step tells apart, it takes the lowest. */
static gboolean pick(PipPlayer *player, const PipStep *step, const PipSituation *situation,
                     gint64 count, const gboolean *eligible, gboolean *picked, GError **error) {
  PipMachine *machine = ((BestPlayer *)player)->machine;
  const GArray *pieces = situation->hands[step->pieces.hand];
  gint64 id = 0;
  if (!find_best((BestPlayer *)player, step, situation, count, &id, error))
    return FALSE;
  g_auto(PipHand) taken = {0};
  pip_hand_load(&taken, &machine->stock, id);
  g_autoptr(GPtrArray) sorted = g_ptr_array_new();
  for (guint i = 0; pieces && i < pieces->len; i++)
    g_ptr_array_add(sorted, &g_array_index(pieces, PipPiece, i));
  g_ptr_array_sort_with_data(sorted, compare_lowest_first, (gpointer)step);
  for (guint rank = 0; pieces && rank < sorted->len; rank++) {
    const PipPiece *real = sorted->pdata[rank];
    gsize i = real - &g_array_index(pieces, PipPiece, 0);
    int piece =
        identify(machine, machine->code->registers.items[step->pieces.hand].lens, real, error);
    if (piece < 0)
      return FALSE;
    picked[i] = FALSE;
    for (gsize group = 0; eligible[i] && group < taken.length; group++)
      if (pip_hand_piece(&taken, &machine->stock, group) == piece)
        picked[i] = taken.groups[group].count-- > 0;
  }
  return TRUE;
}

PipPlayer *pip_best_player_new(const PipSteps *steps, const PipBindings *knobs, PipBudget *budget,
                               GError **error) {
  BestPlayer *self = g_new(BestPlayer, 1);
  *self = (BestPlayer){{choose, pick}, pip_memo_new(), NULL, g_hash_table_new(NULL, NULL)};
  if (!steps->has_choice)
    return &self->player;
  self->machine =
      pip_machine_new_for_steps(steps, knobs, self->memo, PIP_SHORTCUTS_ALL, budget, error);
  if (!self->machine) {
    pip_steps_place_error(steps, error);
    pip_best_player_free(&self->player);
    return NULL;
  }
  for (PipInstruction *at = self->machine->code->first; at; at = at->next)
    if (at->operation && at->operation->is_choice)
      g_hash_table_insert(self->choices, (gpointer)at->step, at);
  return &self->player;
}

void pip_best_player_free(PipPlayer *self) {
  BestPlayer *best = (BestPlayer *)self;
  g_clear_pointer(&best->machine, pip_machine_free);
  g_hash_table_unref(best->choices);
  pip_memo_free(best->memo);
  g_free(best);
}
