#include <glib/gi18n.h>

#include "engine/sum.h"
#include "notation/sampler.h"

typedef struct {
  PipModifierKind kind;
  PipOp op;
  gint64 value, limit;
  gboolean is_range;
  gint64 last;
} Rule;

typedef struct {
  PipSampler *sampler;
  const PipFaceRange *faces;
  gsize n_ranges;
  guint64 n_faces;
  Rule *rules;
  gsize n_rules;
  GArray *dice;
} Hand;

static gint64 *dice_of(const Hand *self) {
  return &g_array_index(self->dice, gint64, 0);
}

gint64 pip_sample_toss(PipSampler *self, const PipFaceRange *faces, gint64 n_faces) {
  gint64 index = (gint64)self->choose(self->data, n_faces);
  const PipFaceRange *range = faces;
  for (; index / range->times > range->last - range->first; range++)
    index -= (range->last - range->first + 1) * range->times;
  index /= range->times;
  if (self->saw_toss)
    self->saw_toss(self->witness, n_faces, range->first + index);
  return range->first + index;
}

static gint64 toss(const Hand *self) {
  return pip_sample_toss(self->sampler, self->faces, (gint64)self->n_faces);
}

static gboolean applies(const Rule *rule, gint64 face) {
  return rule->is_range ? face >= rule->value && face <= rule->last
                        : pip_op_holds(rule->op, face, rule->value);
}

static gboolean matches(const Hand *self, PipModifierKind kind, gint64 face) {
  for (gsize i = 0; i < self->n_rules; i++)
    if (self->rules[i].kind == kind && applies(&self->rules[i], face))
      return TRUE;
  return FALSE;
}

static gboolean check_some_face_stands(const Hand *self, GError **error) {
  for (gsize i = 0; i < self->n_ranges; i++) {
    for (gint64 step = 0; step <= self->faces[i].last - self->faces[i].first; step++) {
      if (!matches(self, PIP_MODIFIER_REROLL_UNTIL, self->faces[i].first + step))
        return TRUE;
      if (!pip_budget_spend(self->sampler->budget, 5 * self->n_rules, error))
        return FALSE;
    }
  }
  return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("Every face is rerolled, so the rerolling would never stop"));
}

static gboolean throw_die(const Hand *self, gint64 *face, GError **error) {
  *face = toss(self);
  if (matches(self, PIP_MODIFIER_REROLL_ONCE, *face))
    *face = toss(self);
  for (guint64 tries = 0;; tries++) {
    if (!pip_budget_spend(self->sampler->budget, 20 + 5 * self->n_rules + self->n_ranges, error))
      return FALSE;
    if (!matches(self, PIP_MODIFIER_REROLL_UNTIL, *face))
      return TRUE;
    if (tries == self->n_faces && !check_some_face_stands(self, error))
      return FALSE;
    *face = toss(self);
  }
}

static gboolean throw_chain(const Hand *self, gint64 *n_extra, GError **error) {
  gint64 carried = 0;
  for (gboolean is_first = TRUE;; is_first = FALSE, ++*n_extra) {
    gint64 face = 0;
    if (!pip_check_dice_count(*n_extra, error) || !throw_die(self, &face, error) ||
        !pip_op_apply(PIP_OP_ADD, carried, face, &carried, error))
      return FALSE;
    if (matches(self, PIP_MODIFIER_COMPOUND, face))
      continue;
    g_array_append_val(self->dice, carried);
    carried = 0;
    if (!matches(self, PIP_MODIFIER_EXPLODE, face) &&
        !(is_first && matches(self, PIP_MODIFIER_EXPLODE_ONCE, face)))
      return TRUE;
  }
}

static int compare_dice(gconstpointer first, gconstpointer second) {
  gint64 a = *(const gint64 *)first, b = *(const gint64 *)second;
  return (a > b) - (a < b);
}

static void reroll_some(const Hand *self, const Rule *rule) {
  g_array_sort(self->dice, compare_dice);
  gboolean highest_first = rule->op == PIP_OP_GREATER || rule->op == PIP_OP_GREATER_EQUAL;
  gint64 left = rule->limit;
  for (guint i = 0; i < self->dice->len && left > 0; i++) {
    gint64 *die = dice_of(self) + (highest_first ? self->dice->len - 1 - i : i);
    if (applies(rule, *die)) {
      *die = toss(self);
      left--;
    }
  }
}

static void select_dice(const Hand *self, const Rule *rule) {
  g_array_sort(self->dice, compare_dice);
  guint length = self->dice->len, named = CLAMP(rule->value, 0, length);
  guint n_dropped = rule->kind <= PIP_MODIFIER_KEEP_LOWEST ? length - named : named;
  gboolean from_bottom =
      rule->kind == PIP_MODIFIER_KEEP_HIGHEST || rule->kind == PIP_MODIFIER_DROP_LOWEST;
  if (n_dropped)
    g_array_remove_range(self->dice, from_bottom ? 0 : length - n_dropped, n_dropped);
}

/* Returns what the rule adds to a count of successes. */
static gint64 apply_rule(const Hand *self, const Rule *rule) {
  if (rule->kind == PIP_MODIFIER_REROLL_LIMITED)
    reroll_some(self, rule);
  if (rule->kind >= PIP_MODIFIER_KEEP_HIGHEST && rule->kind <= PIP_MODIFIER_DROP_LOWEST)
    select_dice(self, rule);
  gint64 count = 0;
  for (guint i = 0; i < self->dice->len; i++) {
    gint64 *die = dice_of(self) + i;
    if (rule->kind == PIP_MODIFIER_MIN)
      *die = MAX(*die, rule->value);
    else if (rule->kind == PIP_MODIFIER_MAX)
      *die = MIN(*die, rule->value);
    else if (rule->kind >= PIP_MODIFIER_SUCCESS)
      count += applies(rule, *die);
  }
  return rule->kind == PIP_MODIFIER_FAILURE ? -count : count;
}

static gboolean read_rules(Hand *self, const PipDiceTerm *term, GError **error) {
  gint64 highest = G_MININT64;
  for (gsize i = 0; i < self->n_ranges; i++) {
    self->n_faces += (self->faces[i].last - self->faces[i].first + 1) * self->faces[i].times;
    highest = MAX(highest, self->faces[i].last);
  }
  for (gsize i = 0; i < self->n_rules; i++) {
    const PipModifier *modifier = pip_term_modifier(term, i);
    Rule *rule = &self->rules[i];
    *rule =
        (Rule){modifier->kind, modifier->op, modifier->kind <= PIP_MODIFIER_COMPOUND ? highest : 1};
    rule->is_range = modifier->last != NULL;
    if ((modifier->last && !pip_sample_node(self->sampler, modifier->last, &rule->last, error)) ||
        (modifier->value &&
         !pip_sample_node(self->sampler, modifier->value, &rule->value, error)) ||
        (modifier->limit && !pip_sample_node(self->sampler, modifier->limit, &rule->limit, error)))
      return FALSE;
  }
  return TRUE;
}

static gboolean throw_all(const Hand *self, const PipNode *node, gint64 count, GError **error) {
  for (gsize i = 0; i < node->term->n_members; i++) {
    gint64 member = 0;
    if (!pip_sample_node(self->sampler, node->children[i], &member, error))
      return FALSE;
    g_array_append_val(self->dice, member);
  }
  for (gint64 i = 0, n_extra = 0; self->n_ranges && i < count; i++)
    if (!throw_chain(self, &n_extra, error))
      return FALSE;
  return TRUE;
}

gboolean pip_sample_term(PipSampler *self, const PipNode *node, gboolean sorted, GArray *dice,
                         gint64 *value, GError **error) {
  const PipDiceTerm *term = node->term;
  gint64 count = 1;
  PipFaceRange numbered = {1, 1, 1};
  if ((term->count && !pip_sample_node(self, term->count, &count, error)) ||
      (term->sides && !pip_sample_node(self, term->sides, &numbered.last, error)) ||
      !pip_check_dice_count(count, error))
    return FALSE;
  if (numbered.last < 1)
    return pip_error_set(error, PIP_ERROR_INVALID, node->place, _("A die needs at least 1 side"));

  g_autofree Rule *rules = g_new(Rule, term->modifiers->len);
  Hand hand = {self, &numbered, term->sides != NULL, 0, rules, term->modifiers->len, dice};
  if (term->faces) {
    hand.faces = &g_array_index(term->faces, PipFaceRange, 0);
    hand.n_ranges = term->faces->len;
  }
  g_array_set_size(dice, 0);
  if (!read_rules(&hand, term, error) || !throw_all(&hand, node, count, error))
    return FALSE;
  self->n_faces = (gint64)hand.n_faces;
  *value = 0;
  for (gsize i = 0; i < hand.n_rules; i++) {
    *value += apply_rule(&hand, &rules[i]);
    if (!pip_budget_spend(self->budget, 50 * (gsize)dice->len, error))
      return FALSE;
  }
  if (sorted)
    g_array_sort(dice, compare_dice);
  for (guint i = 0; !pip_term_is_count(term) && i < dice->len; i++)
    if (!pip_op_apply(PIP_OP_ADD, *value, dice_of(&hand)[i], value, error))
      return FALSE;
  return TRUE;
}
