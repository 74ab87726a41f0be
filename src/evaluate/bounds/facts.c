#include "evaluate/bounds/bounder.h"

/* Ranges alone cannot tell that x - x is 0, or that a - b is positive where a > b. Sums of names
 * can. */

#define MAX_TERMS 4
#define MAX_FACTOR ((gint64)1 << 30)
#define MAX_FACTS 32

typedef struct {
  int slot;
  gint64 factor;
} Term;

typedef struct {
  Term terms[MAX_TERMS];
  int n_terms;
  PipInterval constant;
} Sum;

/* The sum compares so with 0. */
typedef struct {
  Sum sum;
  PipOp op;
} Fact;

GArray *pip_facts_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(Fact));
}

static gboolean is_small(gint64 factor) {
  return factor > -MAX_FACTOR && factor < MAX_FACTOR;
}

static gboolean add_term(Sum *self, int slot, gint64 factor) {
  int i = 0;
  while (i < self->n_terms && self->terms[i].slot != slot)
    i++;
  if (i == MAX_TERMS)
    return FALSE;
  if (i == self->n_terms)
    self->terms[self->n_terms++] = (Term){slot, 0};
  factor = self->terms[i].factor += factor;
  if (factor == 0)
    self->terms[i] = self->terms[--self->n_terms];
  return is_small(factor);
}

static PipInterval times(PipInterval range, gint64 factor) {
  return factor == 1 ? range : pip_interval_apply(PIP_OP_MULTIPLY, range, pip_interval_of(factor));
}

static gboolean add_sum(Sum *self, const Sum *other, gint64 factor) {
  if (!is_small(factor))
    return FALSE;
  self->constant = pip_interval_add(self->constant, times(other->constant, factor));
  for (int i = 0; i < other->n_terms; i++)
    if (!add_term(self, other->terms[i].slot, other->terms[i].factor * factor))
      return FALSE;
  return TRUE;
}

static gboolean join_sums(Sum *self, PipOp op, Sum next) {
  if (op == PIP_OP_ADD || op == PIP_OP_SUBTRACT)
    return add_sum(self, &next, op == PIP_OP_ADD ? 1 : -1);
  Sum scaled = next.n_terms ? next : *self, by = next.n_terms ? *self : next;
  *self = (Sum){0};
  return op == PIP_OP_MULTIPLY && !by.n_terms && pip_interval_is_number(by.constant) &&
         add_sum(self, &scaled, by.constant.low);
}

static gboolean take_sum(const PipBounder *self, const PipNode *node, Sum *sum) {
  Sum next = *sum = (Sum){0};
  gboolean is_reading = node->kind == PIP_NODE_READ && !node->has_dice && node->slot >= 0 &&
                        self->pools[node->children[0]->slot];
  if (node->kind == PIP_NODE_NUMBER) {
    sum->constant = pip_interval_of(node->number);
  } else if (node->kind == PIP_NODE_KNOB || node->kind == PIP_NODE_VARIABLE || is_reading) {
    if (!pip_interval_is_number(self->slots[node->slot]))
      return add_term(sum, node->slot, 1);
    sum->constant = self->slots[node->slot];
  } else if (node->kind == PIP_NODE_NEGATE) {
    return take_sum(self, node->children[0], &next) && add_sum(sum, &next, -1);
  } else if (node->kind != PIP_NODE_CHAIN || node->has_dice ||
             !take_sum(self, node->children[0], sum)) {
    return FALSE;
  }
  for (gsize i = 1; node->kind == PIP_NODE_CHAIN && i < node->n_children; i++)
    if (!take_sum(self, node->children[i], &next) ||
        !join_sums(sum, node->children[i]->joined_by, next))
      return FALSE;
  return TRUE;
}

static gboolean take_difference(const PipBounder *self, const PipNode *left, const PipNode *right,
                                Sum *sum) {
  Sum other = {0};
  return self->effort > 0 && take_sum(self, left, sum) &&
         (!right || (take_sum(self, right, &other) && add_sum(sum, &other, -1)));
}

static PipInterval range_of(const PipBounder *self, const Sum *sum) {
  PipInterval range = sum->constant;
  for (int i = 0; i < sum->n_terms; i++)
    range = pip_interval_add(range, times(self->slots[sum->terms[i].slot], sum->terms[i].factor));
  return range;
}

PipInterval pip_bounder_narrow(const PipBounder *self, const PipNode *left, const PipNode *right,
                               PipInterval range, gboolean *nonzero) {
  Sum sum = {0};
  gboolean differs = FALSE, is_sum = take_difference(self, left, right, &sum);
  if (is_sum)
    range = pip_interval_meet(range, range_of(self, &sum));
  for (guint i = 0; is_sum && sum.n_terms && i < 2 * self->facts->len; i++) {
    const Fact *fact = &g_array_index(self->facts, Fact, i / 2);
    gint64 sign = i % 2 ? -1 : 1;
    Sum remainder = sum;
    if (!add_sum(&remainder, &fact->sum, -sign))
      continue;
    PipInterval rest = range_of(self, &remainder);
    PipInterval known = times(pip_interval_passing(fact->op, pip_interval_of(0)), sign);
    range = pip_interval_meet(range, pip_interval_add(rest, known));
    if (fact->op == PIP_OP_NOT_EQUAL && pip_interval_is_number(rest)) {
      differs |= rest.low == 0;
      range = pip_interval_meet(range, (PipInterval){range.low + (range.low == rest.low),
                                                     range.high - (range.high == rest.low)});
    }
  }
  if (nonzero)
    *nonzero = differs || !pip_interval_has(range, 0);
  return range;
}

void pip_bounder_assume_order(PipBounder *self, const PipNode *left, PipOp op,
                              const PipNode *right) {
  Fact fact = {.op = op};
  if (self->facts->len < MAX_FACTS && take_difference(self, left, right, &fact.sum) &&
      fact.sum.n_terms)
    g_array_append_val(self->facts, fact);
}

static PipOp opposite(PipOp op) {
  PipOp other = PIP_OP_EQUAL;
  while (pip_op_holds(other, 0, 0) == pip_op_holds(op, 0, 0) ||
         pip_op_holds(other, 0, 1) == pip_op_holds(op, 0, 1) ||
         pip_op_holds(other, 1, 0) == pip_op_holds(op, 1, 0))
    other++;
  return other;
}

void pip_bounder_assume(PipBounder *self, const PipNode *condition, gboolean holds) {
  PipNode *const *parts = condition->children;
  gboolean is_chain = condition->kind == PIP_NODE_CHAIN && condition->n_children > 1;
  PipOp op = is_chain ? parts[1]->joined_by : PIP_OP_ADD;
  if (condition->kind == PIP_NODE_NOT)
    pip_bounder_assume(self, parts[0], !holds);
  else if (pip_op_is_comparison(op))
    pip_bounder_assume_order(self, parts[0], holds ? op : opposite(op), parts[1]);
  else if (op == (holds ? PIP_OP_AND : PIP_OP_OR))
    for (gsize i = 0; i < condition->n_children; i++)
      pip_bounder_assume(self, parts[i], holds);
  else
    pip_bounder_assume_order(self, condition, holds ? PIP_OP_NOT_EQUAL : PIP_OP_EQUAL, NULL);
}
