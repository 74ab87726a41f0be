#include "evaluate/code/compile.h"
#include "evaluate/hands/lens.h"
#include "evaluate/operations.h"

static PipAskKind ask_for(PipReadingKind reading) {
  switch (reading) {
  case PIP_READ_SCORE:
    return PIP_ASK_COUNT;
  case PIP_READ_HIGHEST:
    return PIP_ASK_HIGHEST;
  case PIP_READ_LOWEST:
    return PIP_ASK_LOWEST;
  case PIP_READ_MATCHES:
    return PIP_ASK_MATCHES;
  case PIP_READ_RUN:
    return PIP_ASK_RUN;
  case PIP_READ_SUM:
    break;
  }
  return PIP_ASK_TOTAL;
}

gboolean pip_code_get_ask(const PipCode *code, const PipNode *node, PipAsk *ask) {
  if (node->kind == PIP_NODE_ASK)
    *ask = *node->ask;
  else if (node->kind == PIP_NODE_VARIABLE)
    *ask = (PipAsk){PIP_ASK_TOTAL, node->slot};
  else if (node->kind == PIP_NODE_READ && node->children[0]->kind == PIP_NODE_VARIABLE)
    *ask = (PipAsk){ask_for(node->reading), node->children[0]->slot, .comparison = node->comparison,
                    .argument = node->n_children > 1 ? node->children[1] : NULL};
  else
    return FALSE;
  ask->hand = code->registers.items[ask->hand].hand;
  ask->other_hand =
      ask->kind == PIP_ASK_PAIRS ? code->registers.items[ask->other_hand].hand : ask->hand;
  return ask->hand != PIP_NO_REGISTER;
}

int pip_code_find_tally(const PipCode *code, const PipNode *node) {
  for (int i = 0; node->kind == PIP_NODE_ASK && i < code->tallies.length; i++)
    if (code->tallies.items[i].ask == node)
      return code->tallies.items[i].reg;
  return PIP_NO_REGISTER;
}

gboolean pip_node_may_fail(const PipNode *self) {
  for (gsize i = 0; self && i < self->n_children; i++) {
    const PipNode *child = self->children[i];
    if ((self->kind == PIP_NODE_CHAIN && i && pip_op_divides(child->joined_by) &&
         (child->kind != PIP_NODE_NUMBER || !child->number)) ||
        pip_node_may_fail(child))
      return TRUE;
  }
  return FALSE;
}

gboolean pip_node_reads_slot(const PipNode *self, int slot) {
  for (gsize i = 0; self && i < self->n_inputs; i++)
    if (self->inputs[i] == slot)
      return TRUE;
  return FALSE;
}

gboolean pip_node_has_fixed_inputs(const PipNode *self, const PipCode *code) {
  for (gsize i = 0; i < self->n_inputs; i++)
    if (code->registers.items[self->inputs[i]].varies)
      return FALSE;
  return TRUE;
}

/* Whether the node has one value throughout an operation, which can be found before it. */
static gboolean is_known_beforehand(const PipCode *code, const PipNode *node, const PipNode *root) {
  for (gsize i = 0; i < node->n_inputs; i++)
    if (!pip_node_reads_slot(root, node->inputs[i]) ||
        pip_slot_is_of_piece(code->steps, node->inputs[i]))
      return FALSE;
  return !node->has_dice && !pip_node_may_fail(node);
}

static void settle(PipOperation *self, PipCode *code, const PipNode *node) {
  int reg = pip_compile_formula(code, node);
  /* The formula evaluator takes a let's total from its slot. */
  if (node->kind == PIP_NODE_VARIABLE) {
    pip_code_copy(code, node->slot, reg);
    reg = node->slot;
  } else {
    pip_list_append(code, self->settled, ((PipSettled){node, reg}));
  }
  pip_operation_read(self, code, reg);
}

static void show_hand(PipOperation *self, PipCode *code, int hand) {
  pip_operation_use_hand(self, code, hand, PIP_NEED_FACES);
  pip_lens_see_everything(code->registers.items[hand].lens);
}

static void prepare(PipOperation *self, PipCode *code, const PipNode *node, const PipNode *root) {
  PipAsk ask = {0};
  gboolean asks = pip_code_get_ask(code, node, &ask);
  /* Nothing is worked out ahead of a choice, so that a playtest can find its position. */
  if (asks &&
      (pip_code_find_tally(code, node) != PIP_NO_REGISTER || node->kind == PIP_NODE_VARIABLE ||
       (!self->is_choice && is_known_beforehand(code, node, root)))) {
    settle(self, code, node);
    return;
  }
  if (asks) {
    show_hand(self, code, ask.hand);
    show_hand(self, code, ask.other_hand);
  } else if (node->kind == PIP_NODE_KNOB || node->kind == PIP_NODE_VARIABLE) {
    pip_operation_read(self, code, node->slot);
  }
  for (gsize i = asks && node->kind == PIP_NODE_READ; i < node->n_children; i++)
    prepare(self, code, node->children[i], root);
}

void pip_operation_prepare(PipOperation *self, PipCode *code, const PipNode *node) {
  if (node)
    prepare(self, code, node, node);
}

static gboolean reads_own_hand(const PipCode *code, const PipNode *node) {
  for (gsize i = 0; i < node->n_inputs; i++)
    if (code->registers.items[node->inputs[i]].hand != PIP_NO_REGISTER)
      return TRUE;
  return FALSE;
}

void pip_operation_prepare_parts(PipOperation *self, PipCode *code, const PipNode *node) {
  if (node->kind != PIP_NODE_TERM && node->kind != PIP_NODE_REPEAT) {
    pip_operation_prepare(self, code, node);
    return;
  }
  for (gsize i = 0; i < node->n_children; i++) {
    const PipNode *child = node->children[i];
    gboolean is_count = node->term ? child == node->term->count : i == 0;
    /* A count such as min(troops, 3) has fewer values than what it reads. */
    if (is_count && (child->has_dice ? reads_own_hand(code, child)
                                     : self->lens && child->n_children &&
                                           !pip_node_has_fixed_inputs(child, code)))
      settle(self, code, child);
    else
      pip_operation_prepare(self, code, child);
  }
}

void pip_operation_prepare_for_pieces(PipOperation *self, PipCode *code, const PipNode *node,
                                      int hand) {
  pip_operation_prepare(self, code, node);
  if (pip_node_reads_copies(code->steps, node))
    pip_operation_use_hand(self, code, hand, PIP_NEED_FACES);
}

PipOperation *pip_new_reading(PipCode *code) {
  PipOperation *reading = pip_operation_new(code, pip_operate_read);
  pip_operation_add_output(reading, code);
  return reading;
}

void pip_add_question(PipCode *code, PipOperation *reading, const PipAsk *ask, int sign) {
  PipPlannedAsk question = {*ask, PIP_NO_REGISTER, reading->outputs.length - 1, sign};
  question.ask.hand = pip_operation_use_hand(reading, code, ask->hand, PIP_NEED_NOTHING);
  question.ask.other_hand =
      pip_operation_use_hand(reading, code, ask->other_hand, PIP_NEED_NOTHING);
  if (ask->argument && ask->argument->has_dice) {
    question.argument = pip_compile_formula(code, ask->argument);
    pip_operation_read(reading, code, question.argument);
  } else {
    pip_operation_prepare(reading, code, ask->argument);
  }
  pip_operation_prepare_for_pieces(reading, code, ask->where, ask->hand);
  pip_lens_see_ask(code->registers.items[ask->hand].lens, ask);
  pip_lens_see_ask(code->registers.items[ask->other_hand].lens, ask);
  pip_list_append(code, reading->questions, question);
}
