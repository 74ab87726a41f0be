#include "evaluate/evaluator.h"
#include "evaluate/let-rows.h"
#include "evaluate/trend.h"

/* Far beyond any cut, and large enough that using it as a number of dice or sides fails at once. */
#define FAR ((gint64)1 << 30)
#define FARTHEST ((gint64)1 << 56)

/* The body's results, gathered case by case. */
typedef struct {
  PipEvaluator *evaluator;
  const PipNode *body;
  PipMix *mix;
  PipTrend trend;
  PipDist *pending; /* neighbouring cases often share a result, which is then added once */
  double pending_weight;
} Gatherer;

static void gatherer_init(Gatherer *self, PipEvaluator *evaluator, const PipNode *let,
                          const PipDist *cases) {
  *self = (Gatherer){evaluator, let->children[1], pip_mix_new(cases->exact, evaluator->budget)};
  pip_trend_init(&self->trend);
  if (cases->cut)
    pip_mix_mark_cut(self->mix, FALSE, FALSE);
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

static gboolean gather(Gatherer *self, double weight, double position, GError **error) {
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
    pip_trend_add(&self->trend, position, value, value);
    return pip_mix_add_value(self->mix, value, weight, error);
  }

  g_autoptr(PipDist) result = pip_evaluate(evaluator, node, error);
  if (!result)
    return FALSE;
  pip_trend_add(&self->trend, position, pip_dist_min(result), pip_dist_max(result));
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

static void mark_open_by_trend(Gatherer *self) {
  PipOpenSides open = pip_trend_get_open_sides(&self->trend);
  if (open.below || open.above)
    pip_mix_mark_cut(self->mix, open.below, open.above);
}

/* NULL where the body has no result that far out. */
static PipDist *probe(PipEvaluator *evaluator, const PipNode *let, gint64 value) {
  gint64 outer = evaluator->probe;
  evaluator->probe = ABS(value);
  evaluator->reckoner.slots[let->slot] = value;
  PipDist *result = pip_evaluate(evaluator, let->children[1], NULL);
  evaluator->probe = outer;
  return result;
}

/* A bounded body changes its ways at the numbers in it, such as the 1000 of `x == 1000`. Those that
 * lie beyond the cut are tried, with their neighbours. */
static gboolean probe_numbers(Gatherer *self, const PipNode *let, const PipNode *node, gint64 cut,
                              int direction, GError **error) {
  for (gsize i = 0; i < node->n_children; i++)
    if (!probe_numbers(self, let, node->children[i], cut, direction, error))
      return FALSE;
  if (node->kind != PIP_NODE_NUMBER && node->kind != PIP_NODE_KNOB)
    return TRUE;
  gint64 number =
      node->kind == PIP_NODE_KNOB ? self->evaluator->reckoner.slots[node->slot] : node->number;
  for (int step = -1; step <= 1 && number > -FARTHEST && number < FARTHEST; step++) {
    gint64 value = direction * (ABS(number) + step);
    if (direction > 0 ? value <= cut : value >= cut)
      continue;
    g_autoptr(PipDist) result = probe(self->evaluator, let, value);
    if (result && !pip_mix_add(self->mix, result, 0, error))
      return FALSE;
  }
  return pip_budget_check(self->evaluator->budget, error);
}

/* Tries the body far beyond the cut. If its result still moves there, it has no bound. If not, that
 * result is possible, however unlikely. */
static gboolean probe_side(Gatherer *self, const PipNode *let, gint64 cut, int direction,
                           GError **error) {
  PipEvaluator *evaluator = self->evaluator;
  gint64 outer = evaluator->probe, far = outer ? MIN(2 * outer, FARTHEST) : FAR;
  g_autoptr(PipDist) near = probe(evaluator, let, direction * far);
  g_autoptr(PipDist) beyond = near ? probe(evaluator, let, direction * far * 4) : NULL;
  if (!beyond) {
    mark_open_by_trend(self);
    return pip_budget_check(evaluator->budget, error);
  }
  gboolean falls = pip_dist_min(beyond) < MIN(pip_dist_min(near), pip_trend_get_low(&self->trend));
  gboolean rises = pip_dist_max(beyond) > MAX(pip_dist_max(near), pip_trend_get_high(&self->trend));
  pip_mix_mark_cut(self->mix, falls, rises);
  if (!falls && !rises &&
      (!pip_mix_add(self->mix, beyond, 0, error) ||
       !probe_numbers(self, let, self->body, cut, direction, error)))
    return FALSE;
  /* An enclosing probe must see the cases that stop just short of it. */
  g_autoptr(PipDist) short_of = outer ? probe(evaluator, let, direction * (outer - 1)) : NULL;
  return !short_of || pip_mix_add(self->mix, short_of, 0, error);
}

static PipDist *let_total(PipEvaluator *evaluator, const PipNode *let, GError **error) {
  g_autoptr(PipDist) cases = pip_evaluate(evaluator, let->children[0], error);
  if (!cases)
    return NULL;
  if (!let->uses_total || (cases->length == 1 && cases->exact)) {
    evaluator->reckoner.slots[let->slot] = cases->values[0];
    return pip_evaluate(evaluator, let->children[1], error);
  }
  g_auto(Gatherer) self = {0};
  gatherer_init(&self, evaluator, let, cases);
  PipOpenSides open = {cases->open_below, cases->open_above};
  for (gsize i = 0; i < cases->length; i++) {
    evaluator->reckoner.slots[let->slot] = cases->values[i];
    double position =
        pip_trend_position(cases->values[i], pip_dist_min(cases), pip_dist_max(cases), open);
    if (!gather(&self, cases->weights[i], position, error))
      return NULL;
  }
  if (!flush(&self, error) ||
      (open.above && !probe_side(&self, let, pip_dist_max(cases), 1, error)) ||
      (open.below && !probe_side(&self, let, pip_dist_min(cases), -1, error)))
    return NULL;
  return pip_mix_finish(self.mix, error);
}

static gboolean gather_rows(Gatherer *self, const PipNode *let, const PipLetRows *joint,
                            GError **error) {
  for (gsize row = 0; row < joint->rows->length; row++) {
    double position = pip_let_rows_bind(joint, row, self->evaluator, let);
    if (!gather(self, joint->rows->weights[row], position, error))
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
  if (!ok)
    return NULL;
  mark_open_by_trend(&self);
  return pip_mix_finish(self.mix, error);
}

PipDist *pip_evaluate_let(PipEvaluator *self, const PipNode *let, GError **error) {
  return let->reads ? let_dice(self, let, error) : let_total(self, let, error);
}
