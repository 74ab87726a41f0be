#include "evaluate/code/compile.h"
#include "evaluate/hands/lens.h"
#include "evaluate/operations.h"

/* What the whole text does with one hand or deck. */
typedef struct {
  int partner; /* pieces pass between partners, so they share a lens */
  gboolean grows_in_loop;
  gboolean needs_pieces;
  gboolean is_shuffled;
} Usage;

typedef struct {
  PipCode *code;
  Usage *usages; /* by register */
} Survey;

static PipLens *lens_of(const PipCode *code, int hand) {
  return code->registers.items[hand].lens;
}

static int find_partner(Usage *usages, int reg) {
  while (usages[reg].partner != reg)
    reg = usages[reg].partner = usages[usages[reg].partner].partner;
  return reg;
}

static gboolean is_same_for_any_hand(const PipCode *code, const PipNode *node) {
  return !node || (pip_node_has_fixed_inputs(node, code) && !node->has_dice &&
                   !pip_node_may_fail(node) && !pip_node_reads_copies(code->steps, node));
}

static gboolean is_tallied_alike(const PipCode *code, const PipNode *node) {
  const PipAsk *ask = node->ask;
  for (gsize i = 0; i < node->n_inputs; i++)
    if (node->inputs[i] != ask->hand && code->steps->slot_kinds[node->inputs[i]] != PIP_SLOT_NUMBER)
      return FALSE;
  return pip_ask_is_additive(ask) && is_same_for_any_hand(code, ask->where) &&
         is_same_for_any_hand(code, ask->argument);
}

static void survey_step(const PipStep *step, gboolean in_loop, gpointer data) {
  Survey *self = data;
  const PipCode *code = self->code;
  gboolean deals = step->kind == PIP_STEP_ROLL || step->kind == PIP_STEP_DRAW;
  gboolean moves = step->kind == PIP_STEP_MOVE;
  if (deals || moves)
    self->usages[step->target].grows_in_loop |= in_loop && (step->adds || moves);
  if (step->kind == PIP_STEP_DRAW || moves) {
    int source = moves ? step->pieces.hand : code->decks.items[step->piece_kind];
    self->usages[find_partner(self->usages, source)].partner =
        find_partner(self->usages, step->target);
  }
  if (step->kind == PIP_STEP_SHUFFLE)
    self->usages[code->decks.items[step->piece_kind]].is_shuffled = TRUE;
  if (step->kind == PIP_STEP_CANCEL)
    self->usages[step->target].needs_pieces = TRUE;
  if (step->kind >= PIP_STEP_REROLL && step->kind <= PIP_STEP_RETURN)
    self->usages[step->pieces.hand].needs_pieces = TRUE;
}

static void find_tallies(PipCode *code, Usage *usages) {
  const GPtrArray *nodes = code->formula->nodes;
  for (int kind = 0; kind < code->decks.length; kind++) {
    int deck = code->decks.items[kind];
    if (deck != PIP_NO_REGISTER && usages[deck].is_shuffled)
      usages[find_partner(usages, deck)].is_shuffled = TRUE;
  }
  for (guint i = 0; i < nodes->len; i++) {
    const PipNode *node = nodes->pdata[i];
    if (node->kind != PIP_NODE_ASK || is_tallied_alike(code, node))
      continue;
    usages[node->ask->hand].needs_pieces = TRUE;
    if (node->ask->kind == PIP_ASK_PAIRS)
      usages[node->ask->other_hand].needs_pieces = TRUE;
  }
  for (guint i = 0; i < nodes->len; i++) {
    const PipNode *node = nodes->pdata[i];
    const Usage *usage = node->kind == PIP_NODE_ASK ? &usages[node->ask->hand] : NULL;
    if (usage && usage->grows_in_loop && !usage->needs_pieces &&
        !usages[find_partner(usages, node->ask->hand)].is_shuffled) {
      PipTallied tally = {node, pip_code_add_register(code)};
      pip_list_append(code, code->tallies, tally);
    }
  }
}

static void fill_deck(PipCode *code, int kind, PipPlace place) {
  PipOperation *fill = pip_operation_new(code, pip_operate_fill_deck);
  fill->piece_kind = kind;
  fill->lens = lens_of(code, code->decks.items[kind]);
  fill->is_optional = fill->is_quiet = TRUE;
  pip_list_append(code, fill->outputs, code->decks.items[kind]);
  pip_code_operate(code, fill, place);
}

void pip_compile_table_setting(PipCode *code) {
  const PipSteps *steps = code->steps;
  for (int slot = 0; slot < code->formula->n_slots; slot++)
    if (steps->slot_kinds[slot] == PIP_SLOT_HAND)
      code->registers.items[slot] = (PipRegister){.varies = TRUE, .hand = slot};
  for (guint kind = 0; kind < steps->kinds->len; kind++) {
    gboolean is_deck = g_array_index(steps->kinds, PipPieceKind, kind).is_deck;
    int deck = is_deck ? pip_code_add_register(code) : PIP_NO_REGISTER;
    pip_list_append(code, code->decks, deck);
    if (is_deck)
      code->registers.items[deck].hand = deck;
  }

  int n_registers = code->registers.length;
  g_autofree Usage *usages = g_new0(Usage, n_registers + 1);
  for (int reg = 0; reg < n_registers; reg++)
    usages[reg].partner = reg;
  pip_steps_walk(steps->body, FALSE, survey_step, &(Survey){code, usages});
  for (int reg = 0; reg < n_registers; reg++) {
    if (code->registers.items[reg].hand != reg)
      continue;
    PipRegister *partner = &code->registers.items[find_partner(usages, reg)];
    partner->lens = partner->lens ? partner->lens : pip_lens_new(code);
    code->registers.items[reg].lens = partner->lens;
    pip_list_append(code, code->hands, reg);
  }
  if (code->shortcuts & PIP_SHORTCUT_TALLIES)
    find_tallies(code, usages);
  for (int kind = 0; kind < code->decks.length; kind++)
    if (code->decks.items[kind] != PIP_NO_REGISTER)
      fill_deck(code, kind, PIP_NOWHERE);
}

void pip_compile_showing_hands(PipCode *code) {
  for (int i = 0; i < code->hands.length; i++) {
    PipOperation *show = pip_operation_new(code, pip_operate_nothing);
    show->is_optional = TRUE;
    pip_operation_use_hand(show, code, code->hands.items[i], PIP_NEED_FACES);
    pip_code_operate(code, show, code->step->place);
  }
}

static int new_hand(PipCode *code, PipLens *lens) {
  int reg = pip_code_add_register(code);
  code->registers.items[reg].lens = lens;
  return reg;
}

static gboolean is_tallied(const PipCode *code, int hand) {
  for (int i = 0; i < code->tallies.length; i++)
    if (code->tallies.items[i].ask->ask->hand == hand)
      return TRUE;
  return FALSE;
}

static void add_to_tallies(PipCode *code, int hand, int added, gboolean adds) {
  for (int i = 0; i < code->tallies.length; i++) {
    const PipTallied *tally = &code->tallies.items[i];
    PipAsk ask = *tally->ask->ask;
    if (ask.hand != hand)
      continue;
    ask.hand = ask.other_hand = added;
    PipOperation *reading = pip_new_reading(code);
    pip_add_question(code, reading, &ask, 1);
    pip_code_operate(code, reading, code->step->place);
    int before = adds ? tally->reg : pip_code_add_constant(code, 0);
    pip_code_apply(code, PIP_OP_ADD, before, reading->outputs.items[0], tally->ask->place);
    code->last->target = tally->reg;
  }
}

static void put_into(PipCode *code, int hand, int added, gboolean adds) {
  if (is_tallied(code, hand)) {
    add_to_tallies(code, hand, added, adds);
  } else if (!adds) {
    pip_code_copy(code, hand, added);
  } else {
    PipOperation *join = pip_operation_new(code, pip_operate_join);
    join->lens = lens_of(code, hand);
    join->is_optional = join->is_quiet = TRUE;
    pip_operation_use_hand(join, code, hand, PIP_NEED_MEMBERS);
    pip_operation_use_hand(join, code, added, PIP_NEED_MEMBERS);
    pip_code_operate(code, join, code->step->place);
  }
}

static void compile_roll(PipCode *code, const PipStep *step) {
  PipLens *lens = lens_of(code, step->target);
  int rolled = PIP_NO_REGISTER;
  for (guint i = 0; i < step->parts->len; i++) {
    const PipRollPart *part = &g_array_index(step->parts, PipRollPart, i);
    int hand = new_hand(code, lens);
    if (part->term) {
      pip_compile_dice(code, part->term, hand, lens);
    } else {
      PipOperation *roll = pip_operation_new(code, pip_operate_roll_kind);
      roll->count =
          part->count ? pip_compile_formula(code, part->count) : pip_code_add_constant(code, 1);
      roll->piece_kind = part->kind;
      roll->lens = lens;
      lens->is_symmetric = FALSE;
      roll->is_quiet = TRUE;
      pip_operation_read(roll, code, roll->count);
      pip_list_append(code, roll->outputs, hand);
      pip_code_operate(code, roll, step->place);
    }
    if (i)
      put_into(code, rolled, hand, TRUE);
    else
      rolled = hand;
  }
  put_into(code, step->target, rolled, step->adds);
}

static void compile_draw(PipCode *code, const PipStep *step) {
  PipOperation *draw = pip_operation_new(code, pip_operate_draw);
  int drawn = new_hand(code, lens_of(code, step->target));
  lens_of(code, step->target)->is_symmetric = FALSE;
  draw->count = pip_compile_formula(code, step->formula);
  pip_operation_read(draw, code, draw->count);
  pip_operation_use_hand(draw, code, code->decks.items[step->piece_kind], PIP_NEED_NOTHING);
  pip_list_append(code, draw->outputs, drawn);
  pip_code_operate(code, draw, step->place);
  put_into(code, step->target, drawn, step->adds);
}

static void compile_shuffle(PipCode *code, const PipStep *step) {
  PipLens *lens = lens_of(code, code->decks.items[step->piece_kind]);
  pip_lens_see_step(lens, step);
  for (int i = 0; i < code->hands.length; i++) {
    int hand = code->hands.items[i];
    if (hand >= code->formula->n_slots || lens_of(code, hand) != lens)
      continue;
    PipOperation *recall = pip_operation_new(code, pip_operate_recall);
    recall->piece_kind = step->piece_kind;
    recall->is_optional = recall->is_quiet = TRUE;
    pip_operation_use_hand(recall, code, hand, PIP_NEED_MEMBERS);
    pip_code_operate(code, recall, step->place);
  }
  fill_deck(code, step->piece_kind, step->place);
}

static void compile_cancel(PipCode *code, const PipStep *step) {
  if (step->target == step->pieces.hand) {
    pip_code_copy(code, step->target, pip_code_add_constant(code, 0));
    return;
  }
  PipOperation *cancel = pip_operation_new(code, pip_operate_read);
  cancel->cancels = TRUE;
  pip_operation_use_hand(cancel, code, step->pieces.hand, PIP_NEED_MEMBERS);
  pip_operation_use_hand(cancel, code, step->target, PIP_NEED_MEMBERS);
  pip_lens_see_step(lens_of(code, step->pieces.hand), step);
  pip_lens_see_step(lens_of(code, step->target), step);
  pip_code_operate(code, cancel, step->place);
}

/* The hand is the operation's first. Its one output is the pieces that were taken. */
static void compile_pieces(PipCode *code, const PipStep *step) {
  const PipPieces *pieces = &step->pieces;
  gboolean explodes = step->kind == PIP_STEP_EXPLODE;
  PipOperation *act = pip_operation_new(code, explodes ? pip_operate_explode : pip_operate_pieces);
  act->lens = lens_of(code, pieces->hand);
  act->is_choice = pip_step_has_choice(step);
  act->is_quiet = pieces->pick == PIP_PICK_ALL && !explodes && step->kind != PIP_STEP_MOVE &&
                  step->kind != PIP_STEP_RETURN;
  pip_lens_see_step(act->lens, step);
  pip_operation_use_hand(act, code, pieces->hand,
                         act->is_choice              ? PIP_NEED_FACES
                         : pip_step_only_drops(step) ? PIP_NEED_NOTHING
                                                     : PIP_NEED_MEMBERS);
  act->count =
      pieces->count ? pip_compile_formula(code, pieces->count) : pip_code_add_constant(code, 1);
  pip_operation_read(act, code, act->count);
  pip_operation_prepare_for_pieces(act, code, pieces->where, pieces->hand);
  pip_operation_prepare_for_pieces(act, code, step->formula, pieces->hand);
  for (int kind = 0; step->kind == PIP_STEP_RETURN && kind < code->decks.length; kind++) {
    int deck = code->decks.items[kind];
    if (deck != PIP_NO_REGISTER && lens_of(code, deck) == act->lens)
      pip_operation_use_hand(act, code, deck, PIP_NEED_NOTHING);
  }
  int taken = new_hand(code, act->lens);
  pip_list_append(code, act->outputs, taken);
  if (act->is_choice)
    pip_compile_showing_hands(code);
  pip_code_operate(code, act, step->place);
  if (step->kind == PIP_STEP_MOVE)
    put_into(code, step->target, taken, TRUE);
}

void pip_compile_hand_step(PipCode *code, const PipStep *step) {
  if (step->kind == PIP_STEP_ROLL)
    compile_roll(code, step);
  else if (step->kind == PIP_STEP_DRAW)
    compile_draw(code, step);
  else if (step->kind == PIP_STEP_SHUFFLE)
    compile_shuffle(code, step);
  else if (step->kind == PIP_STEP_CANCEL)
    compile_cancel(code, step);
  else
    compile_pieces(code, step);
}
