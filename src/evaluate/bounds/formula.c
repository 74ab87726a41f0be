#include "evaluate/bounds/bounder.h"
#include "notation/reckon.h"

static const PipInterval zero = {0, 0}, one = {1, 1};

/* The bounds of a node, gathered over the cases of its roll. */
typedef struct {
  PipBounder *bounder;
  const PipNode *node;
  PipBounds argument; /* of a reading */
  PipBounds bounds;
} Gatherer;

void pip_bounder_init(PipBounder *self, int n_slots, gssize effort) {
  *self = (PipBounder){g_new(PipInterval, n_slots + 1), g_new0(const PipHandful *, n_slots + 1),
                       pip_facts_new(), effort};
  for (int i = 0; i < n_slots; i++)
    self->slots[i] = PIP_INTERVAL_ANY;
}

void pip_bounder_clear(PipBounder *self) {
  g_clear_pointer(&self->slots, g_free);
  g_clear_pointer(&self->pools, g_free);
  g_clear_pointer(&self->facts, g_array_unref);
}

static Gatherer gatherer_for(PipBounder *self, const PipNode *node) {
  return (Gatherer){self,
                    node,
                    pip_bounds_of(one),
                    {PIP_INTERVAL_EMPTY, PIP_INTERVAL_EMPTY, PIP_INTERVAL_ANY, PIP_INTERVAL_ANY}};
}

static void gather(PipBounds *sum, PipBounds part, PipCases cases) {
  if (cases == PIP_CASES_UNLISTED) {
    sum->unlisted = pip_interval_join(sum->unlisted, part.all);
    return;
  }
  if (cases == PIP_CASES_ALL) {
    sum->all = pip_interval_join(sum->all, part.all);
    sum->unlisted = pip_interval_join(sum->unlisted, part.unlisted);
  }
  pip_bounds_witness(sum, part.lowest);
  pip_bounds_witness(sum, part.highest);
}

static PipBounds bound_chain(PipBounder *self, const PipNode *node) {
  PipBounds result = pip_bound(self, node->children[0]);
  for (gsize i = 1; i < node->n_children; i++) {
    const PipNode *child = node->children[i];
    PipBounds next = pip_bound(self, child);
    gboolean nonzero = TRUE;
    if (pip_op_divides(child->joined_by))
      pip_bounder_narrow(self, child, NULL, next.all, &nonzero);
    self->may_divide_by_zero |= !nonzero;
    if (pip_op_is_comparison(child->joined_by) && !node->has_dice) {
      PipInterval difference = pip_interval_subtract(result.all, next.all);
      result = pip_bounds_of(pip_bounder_narrow(self, node->children[0], child, difference, NULL));
      next = pip_bounds_of(zero);
    }
    result = pip_bounds_apply(child->joined_by, result, next);
  }
  return result;
}

static PipBounds bound_if(PipBounder *self, const PipNode *node) {
  const PipNode *condition = node->children[0];
  PipBounds truth =
      pip_bounds_apply(PIP_OP_NOT_EQUAL, pip_bound(self, condition), pip_bounds_of(zero));
  PipBounds result = gatherer_for(self, node).bounds, either = pip_bounds_of(PIP_INTERVAL_EMPTY);
  guint n_facts = self->facts->len;
  for (gint64 holds = MAX(truth.all.low, 0); holds <= MIN(truth.all.high, 1); holds++) {
    pip_bounder_assume(self, condition, holds != 0);
    PipBounds branch = pip_bound(self, node->children[2 - holds]);
    g_array_set_size(self->facts, n_facts);
    either = (PipBounds){pip_interval_join(either.all, branch.all),
                         pip_interval_join(either.unlisted, branch.unlisted),
                         pip_interval_join(either.lowest, branch.lowest),
                         pip_interval_join(either.highest, branch.highest)};
    if (pip_interval_has(truth.unlisted, holds))
      gather(&result, branch, PIP_CASES_UNLISTED);
    if (pip_interval_equal(holds ? truth.highest : truth.lowest, pip_interval_of(holds)))
      gather(&result, branch, PIP_CASES_WITNESS);
  }
  gather(&result, either, PIP_CASES_ALL);
  return result;
}

static PipBounds read_dice(const PipNode *node, const PipHandful *dice, PipBounds argument) {
  PipReadingKind kind = node->reading;
  PipBounds result = pip_bounds_of(pip_handful_read(dice, kind, node->comparison, argument.all));
  if (node->n_children == 1 || !node->children[1]->has_dice)
    return result;
  result.unlisted = pip_handful_read(dice, kind, node->comparison, argument.unlisted);
  pip_bounds_witness(&result, pip_handful_read(dice, kind, node->comparison, argument.lowest));
  pip_bounds_witness(&result, pip_handful_read(dice, kind, node->comparison, argument.highest));
  return result;
}

static void read_throw(const PipHandful *dice, PipInterval total, PipCases cases, gpointer data) {
  Gatherer *self = data;
  gboolean reads = self->node->kind == PIP_NODE_READ;
  gather(&self->bounds, reads ? read_dice(self->node, dice, self->argument) : pip_bounds_of(total),
         cases);
}

static PipBounds bound_argument(PipBounder *self, const PipNode *read) {
  return read->n_children > 1 ? pip_bound(self, read->children[1]) : pip_bounds_of(one);
}

static PipBounds bound_term(PipBounder *self, const PipNode *node) {
  Gatherer gatherer = gatherer_for(self, node);
  const PipNode *term = node;
  if (node->kind == PIP_NODE_READ) {
    term = node->children[0];
    gatherer.argument = bound_argument(self, node);
  }
  if (term->kind == PIP_NODE_TERM) {
    pip_bounder_throw(self, term, read_throw, &gatherer);
    return gatherer.bounds;
  }
  if (self->pools[term->slot])
    return read_dice(node, self->pools[term->slot], gatherer.argument);
  return PIP_BOUNDS_UNKNOWN;
}

static gboolean is_extreme(const PipNode *read, PipReadingKind kind) {
  return read->reading == kind && read->n_children == 1;
}

/* Readings that a let takes in advance have slots, so that facts can speak of them. */
static void bind_readings(PipBounder *self, const GPtrArray *reads, const PipHandful *dice) {
  const PipNode *highest = NULL, *lowest = NULL;
  gboolean doubt = self->may_divide_by_zero;
  for (guint i = 0; i < reads->len; i++) {
    const PipNode *read = reads->pdata[i];
    self->slots[read->slot] = read_dice(read, dice, bound_argument(self, read)).all;
    highest = is_extreme(read, PIP_READ_HIGHEST) ? read : highest;
    lowest = is_extreme(read, PIP_READ_LOWEST) ? read : lowest;
  }
  self->may_divide_by_zero = doubt;
  if (highest && lowest)
    pip_bounder_assume_order(self, highest, PIP_OP_GREATER_EQUAL, lowest);
}

static void bound_body(const PipHandful *dice, PipInterval total, PipCases cases, gpointer data) {
  Gatherer *gatherer = data;
  PipBounder *self = gatherer->bounder;
  const PipNode *let = gatherer->node;
  if (pip_interval_is_empty(total))
    return;
  if (cases != PIP_CASES_ALL && self->effort <= 0) {
    if (cases == PIP_CASES_UNLISTED)
      gatherer->bounds.unlisted = PIP_INTERVAL_ANY;
    return;
  }
  guint n_facts = self->facts->len;
  self->slots[let->slot] = total;
  self->pools[let->slot] = dice;
  if (dice)
    bind_readings(self, let->reads, dice);
  gather(&gatherer->bounds, pip_bound(self, let->children[1]), cases);
  self->pools[let->slot] = NULL;
  g_array_set_size(self->facts, n_facts);
}

/* FALSE where the value cannot be listed, or has too many cases. */
static gboolean bound_case_by_case(Gatherer *gatherer, PipBounds value) {
  PipBounder *self = gatherer->bounder;
  const PipNode *let = gatherer->node, *body = let->children[1];
  g_autoptr(PipDist) cases =
      self->list && self->effort > 0 ? self->list(self, let->children[0]) : NULL;
  if (!cases || (gssize)cases->length * (body->place.end - body->place.start) / 2 > self->effort)
    return FALSE;
  PipBounds *bounds = &gatherer->bounds;
  for (gsize i = 0; i < cases->length; i++) {
    self->slots[let->slot] = pip_interval_of(cases->values[i]);
    PipBounds part = pip_bound(self, body);
    gather(bounds, part, PIP_CASES_ALL);
    if (pip_interval_has(value.unlisted, cases->values[i]))
      gather(bounds, part, PIP_CASES_UNLISTED);
  }
  bound_body(NULL, pip_dist_get_unlisted(cases), PIP_CASES_UNLISTED, gatherer);
  bounds->all = pip_interval_join(bounds->all, bounds->unlisted);
  return TRUE;
}

/* A roll of its own that grows for ever can do so slower or faster than an earlier one. */
static void race_earlier_rolls(Gatherer *gatherer) {
  PipBounder *self = gatherer->bounder;
  const PipNode *let = gatherer->node, *value = let->children[0];
  const PipNode own = {PIP_NODE_VARIABLE, .slot = let->slot};
  for (gsize i = 0; i < value->n_inputs; i++)
    if (!pip_interval_is_number(self->slots[value->inputs[i]]))
      return;
  guint n_facts = self->facts->len;
  for (gsize i = 0; !value->reads_variable && i < 2 * let->n_inputs; i++) {
    const PipNode earlier = {PIP_NODE_VARIABLE, .slot = let->inputs[i / 2]};
    if (!pip_interval_equal(self->slots[earlier.slot], PIP_INTERVAL_RISING))
      continue;
    self->slots[let->slot] = PIP_INTERVAL_RISING;
    pip_bounder_assume_order(self, &own, i % 2 ? PIP_OP_GREATER : PIP_OP_LESS, &earlier);
    bound_body(NULL, PIP_INTERVAL_RISING, PIP_CASES_WITNESS, gatherer);
    g_array_set_size(self->facts, n_facts);
  }
}

static PipBounds bound_let(PipBounder *self, const PipNode *let) {
  Gatherer gatherer = gatherer_for(self, let);
  if (let->reads) {
    pip_bounder_throw(self, let->children[0], bound_body, &gatherer);
    return gatherer.bounds;
  }
  PipBounds value = pip_bound(self, let->children[0]);
  if (!let->children[0]->has_dice || !bound_case_by_case(&gatherer, value)) {
    bound_body(NULL, value.all, PIP_CASES_ALL, &gatherer);
    bound_body(NULL, value.unlisted, PIP_CASES_UNLISTED, &gatherer);
  }
  if (!pip_interval_equal(value.lowest, value.all))
    bound_body(NULL, value.lowest, PIP_CASES_WITNESS, &gatherer);
  if (!pip_interval_equal(value.highest, value.all))
    bound_body(NULL, value.highest, PIP_CASES_WITNESS, &gatherer);
  if (pip_interval_equal(value.highest, PIP_INTERVAL_RISING))
    race_earlier_rolls(&gatherer);
  return gatherer.bounds;
}

static PipBounds bound_repeat(PipBounder *self, const PipNode *node) {
  PipBounds count = pip_bound(self, node->children[0]);
  return count.all.high <= 0 ? pip_bounds_of(zero)
                             : pip_bounds_repeat(pip_bound(self, node->children[1]), count);
}

static PipInterval kills_by(PipInterval blows, PipInterval hit_points, PipInterval damage) {
  PipInterval needed = pip_bounds_rounds_to_kill(hit_points, pip_bounds_of(damage)).all;
  return pip_interval_apply(PIP_OP_DIVIDE_DOWN, blows, needed);
}

static PipBounds bound_fight(PipBounder *self, const PipNode *node) {
  gsize first = node->kind == PIP_NODE_KILLS ? 2 : 1;
  PipInterval hit_points =
      pip_interval_meet(pip_bound(self, node->children[0]).all, (PipInterval){1, PIP_EVER_LARGER});
  PipBounds round = pip_bounds_of(zero), blow = pip_bounds_of(PIP_INTERVAL_EMPTY);
  for (gsize i = first; i < node->n_children; i++) {
    PipBounds attack =
        pip_bounds_apply(PIP_OP_MAX, pip_bound(self, node->children[i]), pip_bounds_of(zero));
    round = pip_bounds_apply(PIP_OP_ADD, round, attack);
    blow.all = pip_interval_join(blow.all, attack.all);
    blow.lowest = pip_interval_join(blow.lowest, attack.lowest);
    blow.highest = pip_interval_join(blow.highest, attack.highest);
  }
  if (node->kind == PIP_NODE_ROUNDS)
    return pip_bounds_rounds_to_kill(hit_points, round);
  PipInterval rounds = pip_interval_apply(PIP_OP_MAX, pip_bound(self, node->children[1]).all, zero);
  PipInterval blows = pip_interval_apply(PIP_OP_MULTIPLY, rounds,
                                         pip_interval_of((gint64)(node->n_children - first)));
  PipBounds kills = pip_bounds_of(kills_by(blows, hit_points, blow.all));
  kills.unlisted = pip_interval_is_empty(round.unlisted) ? PIP_INTERVAL_EMPTY : kills.all;
  pip_bounds_witness(&kills, kills_by(blows, hit_points, blow.lowest));
  pip_bounds_witness(&kills, kills_by(blows, hit_points, blow.highest));
  return kills;
}

static PipBounds bound_by_kind(PipBounder *self, const PipNode *node) {
  switch (node->kind) {
  case PIP_NODE_NUMBER:
    return pip_bounds_of(pip_interval_of(node->number));
  case PIP_NODE_KNOB:
  case PIP_NODE_VARIABLE:
    return pip_bounds_of(self->slots[node->slot]);
  case PIP_NODE_NEGATE:
  case PIP_NODE_NOT:
    return pip_bounds_apply(node->kind == PIP_NODE_NOT ? PIP_OP_EQUAL : PIP_OP_SUBTRACT,
                            pip_bounds_of(zero), pip_bound(self, node->children[0]));
  case PIP_NODE_ABS:
    return pip_bounds_abs(pip_bound(self, node->children[0]));
  case PIP_NODE_CHAIN:
    return bound_chain(self, node);
  case PIP_NODE_IF:
    return bound_if(self, node);
  case PIP_NODE_LET:
    return bound_let(self, node);
  case PIP_NODE_REPEAT:
    return bound_repeat(self, node);
  case PIP_NODE_KILLS:
  case PIP_NODE_ROUNDS:
    return bound_fight(self, node);
  case PIP_NODE_TERM:
  case PIP_NODE_READ:
    return bound_term(self, node);
  case PIP_NODE_ROLL:
    return pip_dist_get_bounds(pip_node_find_supply(node, self->knobs)->dist);
  case PIP_NODE_ASK:
    return pip_bounds_of(self->read(self, node));
  }
  g_assert_not_reached();
}

PipBounds pip_bound(PipBounder *self, const PipNode *node) {
  self->effort--;
  PipBounds bounds = bound_by_kind(self, node);
  if (!node->has_dice && pip_interval_is_number(bounds.all))
    return pip_bounds_of(bounds.all);
  if (!node->has_dice)
    return pip_bounds_of(pip_bounder_narrow(self, node, NULL, bounds.all, NULL));
  bounds.unlisted = pip_interval_meet(bounds.unlisted, bounds.all);
  pip_bounds_witness(&bounds, bounds.all);
  bounds.lowest = pip_interval_meet(bounds.lowest, bounds.all);
  bounds.highest = pip_interval_meet(bounds.highest, bounds.all);
  return bounds;
}
