#include "engine/dist-private.h"
#include "evaluate/bounds/bounder.h"
#include "evaluate/evaluator.h"

/* Nodes that the bounder may visit: for a part of a formula, and for a whole one in doubt. */
#define QUICK_EFFORT 2000
#define THOROUGH_EFFORT 40000
#define WORK_PER_NODE 100
/* The work, in rough nanoseconds, of each second look at a doubtful bound or divisor. */
#define WORK_FOR_BOUND 3000000
#define WORK_FOR_DIVISOR 40000000
#define FIRST_DEPTH 200

typedef struct {
  PipBounder bounder;
  PipEvaluator *evaluator;
} Prover;

/* A value that hangs on another let may be far larger here than in any listed case. */
static PipDist *list_value(PipBounder *bounder, const PipNode *node) {
  PipEvaluator *evaluator = ((Prover *)bounder)->evaluator;
  for (gsize i = 0; i < node->n_inputs; i++)
    if (!pip_interval_equal(bounder->slots[node->inputs[i]],
                            pip_interval_of(evaluator->reckoner.slots[node->inputs[i]])))
      return NULL;
  return node->reads_variable ? NULL : pip_evaluate(evaluator, node, NULL);
}

static PipDist *prove(PipEvaluator *evaluator, const PipNode *node, PipDist *taken, gssize effort,
                      GError **error) {
  g_autoptr(PipDist) dist = taken;
  Prover self = {.evaluator = evaluator};
  PipBounder *bounder = &self.bounder;
  pip_bounder_init(bounder, evaluator->formula->n_slots, effort);
  bounder->knobs = evaluator->knobs;
  bounder->list = effort == THOROUGH_EFFORT ? list_value : NULL;
  for (gsize i = 0; i < node->n_inputs; i++)
    bounder->slots[node->inputs[i]] = pip_interval_of(evaluator->reckoner.slots[node->inputs[i]]);
  PipBounds bounds = pip_bound(bounder, node);
  evaluator->n_doubts += bounder->may_divide_by_zero;
  gsize work = (gsize)(effort - bounder->effort) * WORK_PER_NODE;
  pip_bounder_clear(bounder);
  if (!pip_budget_spend(evaluator->budget, work, error))
    return NULL;
  return pip_dist_narrow(g_steal_pointer(&dist), bounds, evaluator->budget, error);
}

static int count_unknown_ends(const PipDist *dist) {
  return (!pip_dist_has_min(dist) && !dist->unbounded_below) +
         (!pip_dist_has_max(dist) && !dist->unbounded_above);
}

PipDist *pip_prove_bounds(PipEvaluator *self, const PipNode *node, PipDist *taken, GError **error) {
  /* The engine bounds its own arithmetic as tightly. */
  if (!taken || !taken->cut || node->kind <= PIP_NODE_CHAIN ||
      (!count_unknown_ends(taken) && !pip_interval_equal(taken->unlisted, PIP_INTERVAL_ANY)))
    return taken;
  return prove(self, node, taken, QUICK_EFFORT, error);
}

/* No list can show that a side has no bound. */
static gboolean may_reach_an_end(const PipDist *dist) {
  return (!pip_dist_has_min(dist) && dist->unlisted.low != PIP_EVER_SMALLER) ||
         (!pip_dist_has_max(dist) && dist->unlisted.high != PIP_EVER_LARGER);
}

static gboolean is_division_by_zero(const GError *error) {
  g_autoptr(GError) model = NULL;
  gint64 quotient = 0;
  pip_op_apply(PIP_OP_DIVIDE_DOWN, 1, 0, &quotient, &model);
  return g_str_equal(error->message, model->message);
}

/* Only a division by 0 counts against the formula: far enough out, most results overflow. */
static PipDist *look_deeper(PipEvaluator *self, PipDist *taken, GError **error) {
  g_autoptr(PipDist) best = taken;
  int n_doubts = self->n_doubts;
  for (gint64 depth = FIRST_DEPTH; n_doubts || may_reach_an_end(best); depth *= 4) {
    g_autoptr(PipBudget) budget =
        pip_budget_new_deeper(self->budget, depth, n_doubts ? WORK_FOR_DIVISOR : WORK_FOR_BOUND);
    g_autoptr(GError) fault = NULL;
    PipBounds known = pip_dist_get_bounds(best);
    known.unlisted = known.all;
    g_autoptr(PipDist) deeper = pip_dist_narrow(
        pip_evaluate_afresh(self, budget, &n_doubts, &fault), known, budget, &fault);
    if (fault && is_division_by_zero(fault)) {
      g_propagate_error(error, g_steal_pointer(&fault));
      return NULL;
    }
    if (deeper && count_unknown_ends(deeper) < count_unknown_ends(best))
      pip_dist_replace(&best, g_steal_pointer(&deeper));
    if (fault || depth > PIP_MAX_DICE / 4)
      break;
  }
  return pip_budget_check(self->budget, error) ? g_steal_pointer(&best) : NULL;
}

PipDist *pip_settle_doubts(PipEvaluator *self, PipDist *taken, GError **error) {
  if (!taken || (!self->n_doubts && !count_unknown_ends(taken)))
    return taken;
  int n_doubts = self->n_doubts;
  if (count_unknown_ends(taken))
    taken = prove(self, self->formula->root, taken, THOROUGH_EFFORT, error);
  self->n_doubts = n_doubts;
  return taken ? look_deeper(self, taken, error) : NULL;
}
