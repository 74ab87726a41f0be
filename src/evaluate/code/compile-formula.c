#include "evaluate/code/compile.h"
#include "evaluate/hands/lens.h"
#include "evaluate/operations.h"

/* Leaves the node to the formula evaluator. */
static int compile_whole(PipCode *code, const PipNode *node) {
  PipOperation *operation = pip_operation_new(code, pip_operate_formula);
  operation->node = node;
  pip_operation_prepare_parts(operation, code, node);
  int reg = pip_operation_add_output(operation, code);
  pip_code_operate(code, operation, node->place);
  return reg;
}

static int compile_reading(PipCode *code, const PipNode *node) {
  PipAsk ask = {0};
  int tally = pip_code_find_tally(code, node);
  if (tally != PIP_NO_REGISTER)
    return tally;
  if (!pip_code_get_ask(code, node, &ask))
    return node->kind == PIP_NODE_VARIABLE ? node->slot : compile_whole(code, node);
  PipOperation *reading = pip_new_reading(code);
  pip_add_question(code, reading, &ask, 1);
  pip_code_operate(code, reading, node->place);
  return reading->outputs.items[0];
}

static gboolean is_summand(const PipCode *code, const PipNode *chain, gsize index, PipAsk *ask) {
  const PipNode *node = chain->children[index];
  PipOp op = chain->children[1]->joined_by;
  return (op == PIP_OP_ADD || op == PIP_OP_SUBTRACT) && !node->has_dice &&
         pip_code_find_tally(code, node) == PIP_NO_REGISTER && pip_code_get_ask(code, node, ask) &&
         ask->kind != PIP_ASK_PAIRS;
}

static int sign_in_sum(const PipNode *chain, gsize index) {
  return index && chain->children[index]->joined_by == PIP_OP_SUBTRACT ? -1 : 1;
}

/* Readings of one hand that are only added up become one number, which has far fewer values than
 * they have together. */
static int compile_summands(PipCode *code, const PipNode *chain, gsize first, int hand,
                            gboolean *taken) {
  PipOperation *reading = pip_new_reading(code);
  for (gsize i = first; i < chain->n_children; i++) {
    PipAsk ask = {0};
    if (!is_summand(code, chain, i, &ask) || ask.hand != hand)
      continue;
    pip_add_question(code, reading, &ask, sign_in_sum(chain, first) * sign_in_sum(chain, i));
    taken[i] = TRUE;
  }
  pip_code_operate(code, reading, chain->children[first]->place);
  return reading->outputs.items[0];
}

static int compile_chain(PipCode *code, const PipNode *chain) {
  gboolean *taken = pip_code_alloc(code, chain->n_children * sizeof *taken);
  int result = PIP_NO_REGISTER;
  for (gsize i = 0; i < chain->n_children; i++) {
    const PipNode *child = chain->children[i];
    PipAsk ask = {0};
    if (taken[i])
      continue;
    int operand = chain->n_children > 1 && is_summand(code, chain, i, &ask)
                      ? compile_summands(code, chain, i, ask.hand, taken)
                      : pip_compile_formula(code, child);
    result = i ? pip_code_apply(code, child->joined_by, result, operand, child->place) : operand;
  }
  return result;
}

/* Several rolls are best combined by the formula evaluator, which convolves them. */
static gboolean joins_rolls(const PipNode *chain) {
  int n_rolls = 0;
  for (gsize i = 0; i < chain->n_children; i++)
    n_rolls += chain->children[i]->has_dice;
  return n_rolls > 1 && !chain->reads_variable;
}

static int compile_if(PipCode *code, const PipNode *node) {
  int result = pip_code_add_register(code);
  PipInstruction *otherwise = pip_code_new_instruction(code, PIP_DO_LABEL, PIP_NOWHERE);
  PipInstruction *end = pip_code_new_instruction(code, PIP_DO_LABEL, PIP_NOWHERE);
  pip_code_jump_unless(code, pip_compile_formula(code, node->children[0]), otherwise);
  code->depth++;
  pip_compile_assignment(code, result, node->children[1]);
  pip_code_jump_unless(code, PIP_NO_REGISTER, end);
  pip_code_append(code, otherwise);
  pip_compile_assignment(code, result, node->children[2]);
  code->depth--;
  pip_code_append(code, end);
  return result;
}

static int compile_unary(PipCode *code, const PipNode *node) {
  int operand = pip_compile_formula(code, node->children[0]);
  PipOp op = node->kind == PIP_NODE_NOT ? PIP_OP_EQUAL : PIP_OP_SUBTRACT;
  int result = pip_code_apply(code, op, pip_code_add_constant(code, 0), operand, node->place);
  return node->kind == PIP_NODE_ABS ? pip_code_apply(code, PIP_OP_MAX, result, operand, node->place)
                                    : result;
}

void pip_compile_dice(PipCode *code, const PipNode *term, int hand, PipLens *lens) {
  PipOperation *operation = pip_operation_new(code, pip_operate_roll_term);
  operation->node = term;
  operation->lens = lens;
  pip_lens_see_term(lens, term);
  pip_operation_prepare_parts(operation, code, term);
  pip_list_append(code, operation->outputs, hand);
  operation->is_quiet = TRUE;
  pip_code_operate(code, operation, term->place);
}

int pip_compile_let(PipCode *code, const PipNode *let) {
  if (let->reads) {
    int hand = pip_code_add_register(code);
    PipLens *lens = code->registers.items[hand].lens = pip_lens_new(code);
    pip_compile_dice(code, let->children[0], hand, lens);
    code->registers.items[let->slot].hand = hand;
  } else {
    pip_compile_assignment(code, let->slot, let->children[0]);
  }
  code->registers.items[let->slot].varies = TRUE;
  return pip_compile_formula(code, let->children[1]);
}

int pip_compile_formula(PipCode *code, const PipNode *node) {
  if (node->has_dice && pip_node_has_fixed_inputs(node, code))
    return compile_whole(code, node);
  switch (node->kind) {
  case PIP_NODE_NUMBER:
    return pip_code_add_constant(code, node->number);
  case PIP_NODE_KNOB:
    return node->slot;
  case PIP_NODE_VARIABLE:
  case PIP_NODE_READ:
  case PIP_NODE_ASK:
    return compile_reading(code, node);
  case PIP_NODE_NEGATE:
  case PIP_NODE_NOT:
  case PIP_NODE_ABS:
    return compile_unary(code, node);
  case PIP_NODE_CHAIN:
    return joins_rolls(node) ? compile_whole(code, node) : compile_chain(code, node);
  case PIP_NODE_IF:
    return compile_if(code, node);
  case PIP_NODE_LET:
    return pip_compile_let(code, node);
  case PIP_NODE_REPEAT:
  case PIP_NODE_KILLS:
  case PIP_NODE_ROUNDS:
  case PIP_NODE_ROLL:
  case PIP_NODE_TERM:
    break;
  }
  return compile_whole(code, node);
}

void pip_compile_assignment(PipCode *code, int target, const PipNode *node) {
  int n_registers = code->registers.length;
  int result = pip_compile_formula(code, node);
  PipInstruction *last = result >= n_registers ? code->last : NULL;
  if (last && last->kind == PIP_DO_APPLY && last->target == result)
    last->target = target;
  else if (last && last->kind == PIP_DO_OPERATE && last->operation->func == pip_operate_formula &&
           last->operation->outputs.items[0] == result)
    last->operation->outputs.items[0] = target;
  else
    pip_code_copy(code, target, result);
}
