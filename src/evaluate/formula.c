#include "engine/fight.h"
#include "engine/sum.h"
#include "evaluate/evaluator.h"

static const PipNode *get_argument(const PipNode *reading) {
  return reading->ask              ? reading->ask->argument
         : reading->n_children > 1 ? reading->children[1]
                                   : NULL;
}

static gboolean read_hand(PipReckoner *reckoner, const PipNode *node, gint64 *value,
                          GError **error) {
  PipMachine *host = ((PipEvaluator *)reckoner)->host;
  gint64 argument = 1;
  return pip_machine_find_settled(host, node, value) ||
         ((!get_argument(node) || pip_reckon(reckoner, get_argument(node), &argument, error)) &&
          pip_machine_read_hand(host, reckoner, node, argument, value, error));
}

PipEvaluator pip_evaluator_make(const PipFormula *formula, const PipBindings *knobs, gint64 *slots,
                                PipMemo *memo, PipBudget *budget) {
  return (PipEvaluator){
      {slots, read_hand}, formula, .memo = memo, .budget = budget, .knobs = knobs};
}

static PipDist *evaluate_chain(PipEvaluator *self, const PipNode *node, GError **error) {
  g_autoptr(PipDist) result = pip_evaluate(self, node->children[0], error);
  for (gsize i = 1; result && i < node->n_children; i++) {
    const PipNode *child = node->children[i];
    g_autoptr(PipDist) left = g_steal_pointer(&result);
    g_autoptr(PipDist) right = pip_evaluate(self, child, error);
    if (right && !(result = pip_dist_apply(child->joined_by, left, right, self->budget, error)))
      pip_error_locate(error, child->place);
    self->n_doubts += result && pip_op_divides(child->joined_by) &&
                      pip_interval_has(pip_dist_get_unlisted(right), 0);
  }
  return g_steal_pointer(&result);
}

static PipDist *compare_with_zero(PipEvaluator *self, PipOp op, const PipDist *dist,
                                  GError **error) {
  g_autoptr(PipDist) zero = pip_dist_new_constant(0);
  return pip_dist_apply(op, dist, zero, self->budget, error);
}

static PipDist *evaluate_if(PipEvaluator *self, const PipNode *node, const PipDist *condition,
                            GError **error) {
  g_autoptr(PipDist) truth = compare_with_zero(self, PIP_OP_NOT_EQUAL, condition, error);
  if (!truth)
    return NULL;
  if (pip_dist_is_constant(truth))
    return pip_evaluate(self, node->children[truth->values[0] ? 1 : 2], error);
  g_autoptr(PipMix) mix = pip_mix_new_over(truth, self->budget);
  for (gsize i = truth->length; i-- > 0;) {
    g_autoptr(PipDist) branch = pip_evaluate(self, node->children[2 - truth->values[i]], error);
    if (!branch || !pip_mix_add(mix, branch, truth->weights[i], error))
      return NULL;
  }
  return pip_mix_finish(mix, error);
}

static PipDist *evaluate_repeat(PipEvaluator *self, const PipNode *node, const PipDist *count,
                                GError **error) {
  if (pip_dist_max(count) <= 0) {
    g_autoptr(PipMix) mix = pip_mix_new_over(count, self->budget);
    return pip_mix_add_value(mix, 0, 1, error) ? pip_mix_finish(mix, error) : NULL;
  }
  g_autoptr(PipDist) once = pip_evaluate(self, node->children[1], error);
  return once ? pip_dist_repeat_random(once, count, self->budget, error) : NULL;
}

static PipDist *evaluate_fight(PipEvaluator *self, const PipNode *node, gint64 hit_points,
                               GError **error) {
  gboolean counts_kills = node->kind == PIP_NODE_KILLS;
  gint64 rounds = 0;
  if (counts_kills && !pip_evaluate_number(self, node->children[1], &rounds, error))
    return NULL;
  g_autoptr(GPtrArray) attacks = g_ptr_array_new_with_free_func((GDestroyNotify)pip_dist_unref);
  for (gsize i = counts_kills ? 2 : 1; i < node->n_children; i++) {
    PipDist *attack = pip_evaluate(self, node->children[i], error);
    if (!attack)
      return NULL;
    g_ptr_array_add(attacks, attack);
  }
  PipFight fight = {hit_points, (const PipDist *const *)attacks->pdata, attacks->len};
  return counts_kills ? pip_fight_kills(&fight, rounds, self->budget, error)
                      : pip_fight_rounds_to_kill(&fight, self->budget, error);
}

static PipDist *read_with(PipEvaluator *self, const PipNode *node, gint64 argument,
                          GError **error) {
  if (node->ask || node->children[0]->kind == PIP_NODE_VARIABLE) {
    gint64 value = 0;
    return pip_machine_read_hand(self->host, &self->reckoner, node, argument, &value, error)
               ? pip_dist_new_constant(value)
               : NULL;
  }
  PipReading reading = {node->reading, .rank = argument};
  PipCondition condition = {node->comparison, argument, 1};
  if (node->reading == PIP_READ_SCORE)
    reading = (PipReading){PIP_READ_SCORE, {&condition, 1}};
  return pip_evaluate_term(self, node->children[0], &reading, error);
}

static PipDist *evaluate_read(PipEvaluator *self, const PipNode *node, GError **error) {
  if (!get_argument(node))
    return read_with(self, node, 1, error);
  g_autoptr(PipDist) arguments = pip_evaluate(self, get_argument(node), error);
  if (!arguments)
    return NULL;
  g_autoptr(PipMix) mix = pip_mix_new_over(arguments, self->budget);
  for (gsize i = 0; i < arguments->length; i++) {
    g_autoptr(PipDist) result = read_with(self, node, arguments->values[i], error);
    if (!result || !pip_mix_add(mix, result, arguments->weights[i], error))
      return NULL;
  }
  return pip_mix_finish(mix, error);
}

static PipDist *apply_to_first(PipEvaluator *self, const PipNode *node, GError **error) {
  g_autoptr(PipDist) first = pip_evaluate(self, node->children[0], error);
  if (!first)
    return NULL;
  switch (node->kind) {
  case PIP_NODE_NEGATE:
    return pip_dist_negate(first, self->budget, error);
  case PIP_NODE_NOT:
    return compare_with_zero(self, PIP_OP_EQUAL, first, error);
  case PIP_NODE_ABS:
    return pip_dist_abs(first, self->budget, error);
  case PIP_NODE_IF:
    return evaluate_if(self, node, first, error);
  case PIP_NODE_REPEAT:
    return evaluate_repeat(self, node, first, error);
  case PIP_NODE_KILLS:
  case PIP_NODE_ROUNDS:
    return evaluate_fight(self, node, first->values[0], error);
  case PIP_NODE_NUMBER:
  case PIP_NODE_KNOB:
  case PIP_NODE_VARIABLE:
  case PIP_NODE_CHAIN:
  case PIP_NODE_LET:
  case PIP_NODE_TERM:
  case PIP_NODE_READ:
  case PIP_NODE_ASK:
  case PIP_NODE_ROLL:
    break;
  }
  g_return_val_if_reached(NULL);
}

static PipDist *compute(PipEvaluator *self, const PipNode *node, GError **error) {
  switch (node->kind) {
  case PIP_NODE_CHAIN:
    return evaluate_chain(self, node, error);
  case PIP_NODE_LET:
    return pip_evaluate_let(self, node, error);
  case PIP_NODE_TERM:
    return pip_evaluate_term(self, node, NULL, error);
  case PIP_NODE_READ:
  case PIP_NODE_ASK:
    return evaluate_read(self, node, error);
  case PIP_NODE_ROLL:
    return pip_dist_ref(pip_node_find_supply(node, self->knobs)->dist);
  case PIP_NODE_NUMBER:
  case PIP_NODE_KNOB:
  case PIP_NODE_VARIABLE:
  case PIP_NODE_NEGATE:
  case PIP_NODE_NOT:
  case PIP_NODE_ABS:
  case PIP_NODE_IF:
  case PIP_NODE_REPEAT:
  case PIP_NODE_KILLS:
  case PIP_NODE_ROUNDS:
    return apply_to_first(self, node, error);
  }
  g_assert_not_reached();
}

PipDist *pip_evaluate(PipEvaluator *self, const PipNode *node, GError **error) {
  if (!pip_budget_spend(self->budget, 50 + 4 * (gsize)(node->place.end - node->place.start), error))
    return NULL;
  gint64 value = 0;
  if (!node->has_dice)
    return pip_machine_find_settled(self->host, node, &value) ||
                   pip_evaluate_number(self, node, &value, error)
               ? pip_dist_new_constant(value)
               : NULL;
  /* A host's hands are no part of a memo's key, and it proves its own bounds. */
  if (node->reads_variable && self->host) {
    if (pip_machine_find_settled(self->host, node, &value))
      return pip_dist_new_constant(value);
    PipDist *dist = compute(self, node, error);
    pip_error_locate(error, node->place);
    return dist;
  }
  const char *text = self->formula->text;
  const PipDist *known = pip_memo_lookup(self->memo, text, node, self->reckoner.slots);
  if (known)
    return pip_dist_ref(known);
  int n_doubts = self->n_doubts;
  PipDist *dist = pip_prove_bounds(self, node, compute(self, node, error), error);
  if (!dist)
    pip_error_locate(error, node->place);
  else if (self->n_doubts == n_doubts) /* a memo would forget the doubt */
    pip_memo_store(self->memo, text, node, self->reckoner.slots, dist);
  return dist;
}

static PipDist *evaluate_root(const PipFormula *formula, const PipBindings *knobs, gint64 *slots,
                              PipMemo *memo, PipBudget *budget, int *n_doubts, GError **error) {
  g_autoptr(PipMemo) own_memo = memo ? NULL : pip_memo_new();
  PipEvaluator evaluator =
      pip_evaluator_make(formula, knobs, slots, memo ? memo : own_memo, budget);
  PipDist *dist = pip_evaluate(&evaluator, formula->root, error);
  if (!n_doubts)
    return pip_settle_doubts(&evaluator, dist, error);
  *n_doubts = evaluator.n_doubts;
  return dist;
}

PipDist *pip_evaluate_afresh(const PipEvaluator *self, PipBudget *budget, int *n_doubts,
                             GError **error) {
  return evaluate_root(self->formula, self->knobs, self->reckoner.slots, NULL, budget, n_doubts,
                       error);
}

PipDist *pip_formula_evaluate(const PipFormula *self, const PipBindings *knobs, PipMemo *memo,
                              PipBudget *budget, GError **error) {
  g_autofree gint64 *slots = g_new0(gint64, self->n_slots + 1);
  if (!pip_budget_check(budget, error) || !pip_formula_bind_knobs(self, knobs, slots, error))
    return NULL;
  PipDist *dist = evaluate_root(self, knobs, slots, memo, budget, NULL, error);
  pip_formula_trace_error(self, error);
  return dist;
}
