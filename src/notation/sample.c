#include "notation/sample.h"

#include <glib/gi18n.h>

#include "engine/mix.h"
#include "engine/sum.h"
#include "notation/reckon.h"
#include "notation/sampler.h"

static GArray *new_dice(void) {
  return g_array_sized_new(FALSE, FALSE, sizeof(gint64), 8);
}

static gboolean sample_chain(PipSampler *self, const PipNode *node, gint64 *value, GError **error) {
  if (!pip_sample_node(self, node->children[0], value, error))
    return FALSE;
  for (gsize i = 1; i < node->n_children; i++) {
    gint64 next = 0;
    if (!pip_sample_node(self, node->children[i], &next, error) ||
        !pip_op_apply(node->children[i]->joined_by, *value, next, value, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean sample_let(PipSampler *self, const PipNode *let, gint64 *value, GError **error) {
  g_autoptr(GArray) dice = let->reads ? new_dice() : NULL;
  gint64 *bound = &self->slots[let->slot];
  self->bound_dice[let->slot] = dice;
  return (dice ? pip_sample_term(self, let->children[0], TRUE, dice, bound, error)
               : pip_sample_node(self, let->children[0], bound, error)) &&
         pip_sample_node(self, let->children[1], value, error);
}

static gboolean sample_repeat(PipSampler *self, const PipNode *node, gint64 count, gint64 *value,
                              GError **error) {
  *value = 0;
  for (gint64 i = 0; i < count; i++) {
    gint64 once = 0;
    if (!pip_sample_node(self, node->children[1], &once, error) ||
        !pip_op_apply(PIP_OP_ADD, *value, once, value, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean sample_fight(PipSampler *self, const PipNode *node, gint64 hit_points,
                             gint64 *value, GError **error) {
  gboolean counts_kills = node->kind == PIP_NODE_KILLS;
  gint64 rounds = PIP_MAX_OUTCOMES, left = hit_points;
  if (hit_points < 1)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("A foe needs at least 1 hit point"));
  if (counts_kills && !pip_sample_node(self, node->children[1], &rounds, error))
    return FALSE;
  *value = 0;
  for (gint64 round = 1; round <= rounds; round++) {
    for (gsize i = counts_kills ? 2 : 1; i < node->n_children; i++) {
      gint64 damage = 0;
      if (!pip_sample_node(self, node->children[i], &damage, error))
        return FALSE;
      left -= MAX(damage, 0);
      if (left > 0)
        continue;
      left = hit_points;
      *value = counts_kills ? *value + 1 : round;
      if (!counts_kills)
        return TRUE;
    }
  }
  return counts_kills || pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                                       _("The foe still stands after %d million rounds"),
                                       PIP_MAX_OUTCOMES / 1000000);
}

gint64 pip_longest_stretch(const gint64 *dice, gint64 n_dice, guint64 step) {
  gint64 longest = 0, current = 0;
  for (gint64 i = 0; i < n_dice; i++) {
    guint64 gap = i ? (guint64)dice[i] - (guint64)dice[i - 1] : G_MAXUINT64;
    if (gap == step)
      current++;
    else if (gap != 0)
      current = 1;
    longest = MAX(longest, current);
  }
  return longest;
}

static gint64 look_at(const PipNode *node, const gint64 *dice, gint64 n_dice, gint64 argument) {
  if (node->reading == PIP_READ_MATCHES || node->reading == PIP_READ_RUN)
    return pip_longest_stretch(dice, n_dice, node->reading == PIP_READ_RUN);
  if (node->reading == PIP_READ_SCORE) {
    gint64 count = 0;
    for (gint64 i = 0; i < n_dice; i++)
      count += pip_op_holds(node->comparison, dice[i], argument);
    return count;
  }
  if (argument < 1 || argument > n_dice)
    return 0;
  return dice[node->reading == PIP_READ_LOWEST ? argument - 1 : n_dice - argument];
}

static gboolean sample_read(PipSampler *self, const PipNode *node, gint64 *value, GError **error) {
  const PipNode *pool = node->children[0];
  g_autoptr(GArray) dice = pool->term ? new_dice() : g_array_ref(self->bound_dice[pool->slot]);
  gint64 argument = 1;
  if ((pool->term && !pip_sample_term(self, pool, TRUE, dice, value, error)) ||
      (node->n_children > 1 && !pip_sample_node(self, node->children[1], &argument, error)))
    return FALSE;
  *value = look_at(node, &g_array_index(dice, gint64, 0), dice->len, argument);
  return pip_budget_spend(self->budget, dice->len, error);
}

static gboolean apply_to_first(PipSampler *self, const PipNode *node, gint64 *value,
                               GError **error) {
  gint64 first = 0;
  if (!pip_sample_node(self, node->children[0], &first, error))
    return FALSE;
  switch (node->kind) {
  case PIP_NODE_NEGATE:
    return pip_op_apply(PIP_OP_MULTIPLY, first, -1, value, error);
  case PIP_NODE_ABS:
    return pip_op_apply(PIP_OP_MULTIPLY, first, first < 0 ? -1 : 1, value, error);
  case PIP_NODE_NOT:
    return pip_op_apply(PIP_OP_EQUAL, first, 0, value, error);
  case PIP_NODE_IF:
    return pip_sample_node(self, node->children[first ? 1 : 2], value, error);
  case PIP_NODE_REPEAT:
    return sample_repeat(self, node, first, value, error);
  case PIP_NODE_KILLS:
  case PIP_NODE_ROUNDS:
    return sample_fight(self, node, first, value, error);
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
  g_assert_not_reached();
}

static gboolean dispatch(PipSampler *self, const PipNode *node, gint64 *value, GError **error) {
  switch (node->kind) {
  case PIP_NODE_NUMBER:
    *value = node->number;
    return TRUE;
  case PIP_NODE_KNOB:
  case PIP_NODE_VARIABLE:
    *value = self->slots[node->slot];
    return TRUE;
  case PIP_NODE_CHAIN:
    return sample_chain(self, node, value, error);
  case PIP_NODE_LET:
    return sample_let(self, node, value, error);
  case PIP_NODE_READ:
    return sample_read(self, node, value, error);
  case PIP_NODE_TERM: {
    g_autoptr(GArray) dice = new_dice();
    return pip_sample_term(self, node, FALSE, dice, value, error);
  }
  case PIP_NODE_NEGATE:
  case PIP_NODE_NOT:
  case PIP_NODE_ABS:
  case PIP_NODE_IF:
  case PIP_NODE_REPEAT:
  case PIP_NODE_KILLS:
  case PIP_NODE_ROUNDS:
    return apply_to_first(self, node, value, error);
  case PIP_NODE_ASK:
    g_assert(self->ask);
    return self->ask(self, node, value, error);
  case PIP_NODE_ROLL: {
    PipUsedRoll *other = pip_node_find_supply(node, self->knobs);
    return other->play(other, self->choose, self->data, value, error);
  }
  }
  g_assert_not_reached();
}

gboolean pip_sample_node(PipSampler *self, const PipNode *node, gint64 *value, GError **error) {
  if (pip_budget_spend(self->budget, 20, error) && dispatch(self, node, value, error))
    return TRUE;
  pip_error_locate(error, node->place);
  return FALSE;
}

guint64 pip_random_below(gpointer random, guint64 bound) {
  if (bound <= G_MAXINT32)
    return g_rand_int_range(random, 0, (gint32)bound);
  for (;;) {
    guint64 high = g_rand_int(random);
    guint64 bits = high << 32 | g_rand_int(random);
    if (bits < G_MAXUINT64 - G_MAXUINT64 % bound)
      return bits % bound;
  }
}

gboolean pip_check_roll_count(gint64 n_rolls, GError **error) {
  return (n_rolls >= 1 && n_rolls <= PIP_MAX_SAMPLE_ROLLS) ||
         pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                       _("A playtest has at least 1 roll, and at most the limit of %d million"),
                       PIP_MAX_SAMPLE_ROLLS / 1000000);
}

PipDist *pip_formula_sample(const PipFormula *self, const PipBindings *knobs, gint64 n_rolls,
                            guint32 seed, PipBudget *budget, GError **error) {
  if (!pip_check_roll_count(n_rolls, error))
    return NULL;
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autofree gint64 *slots = g_new0(gint64, self->n_slots + 1);
  g_autofree GArray **bound_dice = g_new0(GArray *, self->n_slots + 1);
  if (!pip_formula_bind_knobs(self, knobs, slots, error))
    return NULL;
  PipSampler sampler = {pip_random_below, random, slots, bound_dice, budget, .knobs = knobs};
  g_autoptr(PipMix) tally = pip_mix_new(TRUE, budget);
  for (gint64 i = 0; i < n_rolls; i++) {
    gint64 value = 0;
    if (!pip_sample_node(&sampler, self->root, &value, error) ||
        !pip_mix_add_value(tally, value, 1, error)) {
      pip_formula_trace_error(self, error);
      return NULL;
    }
  }
  return pip_mix_finish(tally, error);
}
