#include "evaluate/evaluator.h"
#include "evaluate/let-rows.h"

/* The body's results, gathered case by case. */
typedef struct {
  PipEvaluator *evaluator;
  const PipNode *body;
  PipMix *mix;
  PipDist *pending; /* neighbouring cases often share a result, which is then added once */
  double pending_weight;
} Gatherer;

static void gatherer_init(Gatherer *self, PipEvaluator *evaluator, const PipNode *let,
                          const PipDist *cases) {
  *self = (Gatherer){evaluator, let->children[1], pip_mix_new_over(cases, evaluator->budget)};
}

static void gatherer_clear(Gatherer *self) {
  g_clear_pointer(&self->mix, pip_mix_free);
  g_clear_pointer(&self->pending, pip_dist_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gatherer, gatherer_clear)

static gboolean flush(Gatherer *self, GError **error) {
  g_autoptr(PipDist) pending = g_steal_pointer(&self->pending);
  return !pending || pip_mix_add(self->mix, pending, self->pending_weight, error);
}

static gboolean gather(Gatherer *self, double weight, GError **error) {
  PipEvaluator *evaluator = self->evaluator;
  const PipNode *node = self->body;
  gint64 value = 0;
  if (!pip_budget_spend(evaluator->budget, 2 * (gsize)(node->place.end - node->place.start), error))
    return FALSE;
  while (node->kind == PIP_NODE_IF && !node->children[0]->has_dice) {
    if (!pip_evaluate_number(evaluator, node->children[0], &value, error))
      return FALSE;
    node = node->children[value ? 1 : 2];
  }
  if (!node->has_dice) {
    if (!pip_evaluate_number(evaluator, node, &value, error))
      return FALSE;
    return pip_mix_add_value(self->mix, value, weight, error);
  }

  g_autoptr(PipDist) result = pip_evaluate(evaluator, node, error);
  if (!result)
    return FALSE;
  /* Whole weights add up exactly. Others are left to the mix, which keeps what rounding drops. */
  if (result == self->pending && weight >= 1) {
    self->pending_weight += weight;
    return TRUE;
  }
  if (!flush(self, error))
    return FALSE;
  self->pending = g_steal_pointer(&result);
  self->pending_weight = weight;
  return TRUE;
}

static PipDist *let_total(PipEvaluator *evaluator, const PipNode *let, GError **error) {
  g_autoptr(PipDist) cases = pip_evaluate(evaluator, let->children[0], error);
  if (!cases)
    return NULL;
  if (!let->uses_total || pip_dist_is_constant(cases)) {
    evaluator->reckoner.slots[let->slot] = cases->values[0];
    return pip_evaluate(evaluator, let->children[1], error);
  }
  g_auto(Gatherer) self = {0};
  gatherer_init(&self, evaluator, let, cases);
  for (gsize i = 0; i < cases->length; i++) {
    evaluator->reckoner.slots[let->slot] = cases->values[i];
    if (!gather(&self, cases->weights[i], error))
      return NULL;
  }
  return flush(&self, error) ? pip_mix_finish(self.mix, error) : NULL;
}

static gboolean gather_rows(Gatherer *self, const PipNode *let, const PipLetRows *joint,
                            GError **error) {
  for (gsize row = 0; row < joint->rows->length; row++) {
    pip_let_rows_bind(joint, row, self->evaluator, let);
    if (!gather(self, joint->rows->weights[row], error))
      return FALSE;
  }
  return flush(self, error);
}

/* The body runs once for each combination of the readings that it takes, not for each roll. */
static PipDist *let_dice(PipEvaluator *evaluator, const PipNode *let, GError **error) {
  const PipLetRows *joint = pip_let_rows_get(evaluator, let, error);
  if (!joint)
    return NULL;
  g_auto(Gatherer) self = {0};
  gatherer_init(&self, evaluator, let, joint->rows);
  evaluator->n_listed += joint->lists_dice;
  gboolean ok = gather_rows(&self, let, joint, error);
  evaluator->n_listed -= joint->lists_dice;
  return ok ? pip_mix_finish(self.mix, error) : NULL;
}

PipDist *pip_evaluate_let(PipEvaluator *self, const PipNode *let, GError **error) {
  return let->reads ? let_dice(self, let, error) : let_total(self, let, error);
}
