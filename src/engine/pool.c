#include "engine/pool.h"

#include <glib/gi18n.h>

#include "engine/binomial.h"
#include "engine/die.h"
#include "engine/dist-private.h"
#include "engine/sorted-dice.h"
#include "engine/sum.h"

/* A pool is a mixture of fixed sets of dice. Given how many dice matched a limited reroll, or how
 * many exploded, the dice are independent again: each is known only to have matched or not. */
typedef struct {
  const PipPool *pool;
  const PipReading *reading;
  PipDiceFunc take; /* in its place */
  gpointer data;
  PipBudget *budget;
  PipDist *die;   /* after rerolls, compounding and the clamp */
  PipSplit split; /* by the limited reroll or the explosion, after the clamp */
  gint64 n_dice;  /* first thrown, in the case being read */
} Throw;

typedef PipDist *(*ReadCase)(Throw *self, gint64 value, GError **error);

static void throw_clear(Throw *self) {
  g_clear_pointer(&self->die, pip_dist_unref);
  pip_split_clear(&self->split);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Throw, throw_clear)

static PipDiceGroup whole_group(const PipDist *die, gint64 count) {
  return (PipDiceGroup){die, count, 0, count};
}

static PipDist *read_groups(const Throw *self, const PipDiceGroup *groups, gsize n_groups,
                            GError **error) {
  PipSortedDice sorted = {groups, n_groups, 0, pip_groups_count(groups, n_groups)};
  for (gsize i = 0; i < self->pool->n_selections; i++) {
    const PipSelection *selection = &self->pool->selections[i];
    gint64 count = CLAMP(selection->count, 0, sorted.end - sorted.first);
    if (selection->kind == PIP_KEEP_HIGHEST)
      sorted.end = sorted.first + count;
    else if (selection->kind == PIP_KEEP_LOWEST)
      sorted.first = sorted.end - count;
    else if (selection->kind == PIP_DROP_HIGHEST)
      sorted.first += count;
    else
      sorted.end -= count;
  }
  return self->take ? self->take(self->pool, &sorted, self->data, error)
                    : pip_sorted_dice_read(&sorted, self->reading, self->budget, error);
}

static PipDist *mix_cases(Throw *self, const PipDist *cases, ReadCase read, GError **error) {
  if (pip_dist_is_constant(cases))
    return read(self, cases->values[0], error);
  g_autoptr(PipMix) mix = pip_mix_new_over(cases, self->budget);
  for (gsize i = 0; i < cases->length; i++) {
    g_autoptr(PipDist) answer = read(self, cases->values[i], error);
    if (!answer || !pip_mix_add(mix, answer, cases->weights[i], error))
      return NULL;
  }
  return pip_mix_finish(mix, error);
}

static PipDist *explosion_counts(const PipSplit *split, gint64 n_dice, gint64 min_depth,
                                 PipBudget *budget, GError **error) {
  double total = split->matching_weight + split->other_weight;
  return pip_explosion_counts(n_dice, split->matching_weight / total, split->other_weight / total,
                              min_depth, budget, error);
}

/* Each chain ends in one die that does not explode, and all the others do. */
static PipDist *total_of_chains(const PipSplit *split, const PipReading *reading, gint64 n_dice,
                                PipBudget *budget, GError **error) {
  g_autoptr(PipDist) extra = explosion_counts(split, n_dice, 0, budget, error);
  g_autoptr(PipDist) exploding = NULL;
  g_autoptr(PipDist) last = NULL;
  if (!extra || !(exploding = pip_die_worth(split->matching, reading, budget, error)) ||
      !(last = pip_die_worth(split->other, reading, budget, error)) ||
      !pip_dist_replace(&last, pip_dist_repeat(last, n_dice, budget, error)) ||
      !pip_dist_replace(&exploding, pip_dist_repeat_random(exploding, extra, budget, error)))
    return NULL;
  return pip_dist_add(exploding, last, budget, error);
}

static PipDist *read_with_extra_dice(Throw *self, gint64 n_extra, GError **error) {
  PipDiceGroup groups[] = {whole_group(self->split.other, self->n_dice),
                           whole_group(self->split.matching, n_extra)};
  return read_groups(self, groups, G_N_ELEMENTS(groups), error);
}

static PipDist *read_exploding(Throw *self, GError **error) {
  /* Deep enough for every bounded reading to reach its bound, however unlikely that is. */
  gint64 depth = 2;
  for (gsize i = 0; i < self->pool->n_selections; i++)
    depth += CLAMP(self->pool->selections[i].count, 0, PIP_MAX_DICE);
  const PipReading *reading = self->reading;
  if (reading) {
    depth += CLAMP(reading->rank, 0, PIP_MAX_DICE);
    depth += reading->kind == PIP_READ_RUN ? (gint64)self->split.matching->length : 0;
    depth += reading->kind == PIP_READ_MATCHES ? self->n_dice * self->split.matching->length : 0;
  }
  g_autoptr(PipDist) extra =
      explosion_counts(&self->split, self->n_dice, depth, self->budget, error);
  return extra ? mix_cases(self, extra, read_with_extra_dice, error) : NULL;
}

static PipDist *read_with_matching_dice(Throw *self, gint64 n_matching, GError **error) {
  PipOp op = self->pool->reroll_if.items[0].op;
  gint64 n_rerolled = CLAMP(self->pool->reroll_limit, 0, n_matching);
  gint64 first_left = op == PIP_OP_GREATER || op == PIP_OP_GREATER_EQUAL ? n_rerolled : 0;
  PipDiceGroup groups[] = {
      whole_group(self->die, n_rerolled),
      {self->split.matching, n_matching, first_left, first_left + n_matching - n_rerolled},
      whole_group(self->split.other, self->n_dice - n_matching),
  };
  return read_groups(self, groups, self->split.other ? 3 : 2, error);
}

static PipDist *read_with_one_more_each(Throw *self, gint64 n_matching, GError **error) {
  PipDiceGroup groups[] = {
      whole_group(self->die, n_matching),
      whole_group(self->split.matching, n_matching),
      whole_group(self->split.other, self->n_dice - n_matching),
  };
  return read_groups(self, groups, self->split.other ? 3 : 2, error);
}

static PipDist *mix_by_matching_dice(Throw *self, ReadCase read, GError **error) {
  g_autoptr(PipMix) mix = pip_mix_new(TRUE, self->budget);
  g_autoptr(PipDist) matching = NULL;
  if (!pip_mix_add_value(mix, 1, self->split.matching_weight, error) ||
      (self->split.other && !pip_mix_add_value(mix, 0, self->split.other_weight, error)) ||
      !(matching = pip_mix_finish(mix, error)) ||
      !pip_dist_replace(&matching, pip_dist_repeat(matching, self->n_dice, self->budget, error)))
    return NULL;
  return mix_cases(self, matching, read, error);
}

/* A total needs no cases: each die is worth the same, with the one that it may bring. */
static PipDist *total_exploding_once(Throw *self, GError **error) {
  gint64 n_dice = self->n_dice;
  self->n_dice = 1;
  g_autoptr(PipDist) one = mix_by_matching_dice(self, read_with_one_more_each, error);
  return one ? pip_dist_repeat(one, n_dice, self->budget, error) : NULL;
}

static gboolean is_plain_total(const Throw *self) {
  return self->reading && pip_reading_is_additive(self->reading) && self->pool->n_selections == 0;
}

static PipDist *read_count(Throw *self, gint64 count, GError **error) {
  self->n_dice = MAX(count, 0);
  if (!self->split.matching) {
    PipDiceGroup group = whole_group(self->die, self->n_dice);
    return read_groups(self, &group, 1, error);
  }
  if (self->pool->reroll == PIP_REROLL_LIMITED)
    return mix_by_matching_dice(self, read_with_matching_dice, error);
  if (self->pool->explode == PIP_EXPLODE_ONCE)
    return is_plain_total(self) ? total_exploding_once(self, error)
                                : mix_by_matching_dice(self, read_with_one_more_each, error);
  if (is_plain_total(self))
    return total_of_chains(&self->split, self->reading, self->n_dice, self->budget, error);
  return read_exploding(self, error);
}

static gboolean apply_explosion(Throw *self, GError **error) {
  static const PipReading sum = {PIP_READ_SUM};
  const PipPool *pool = self->pool;
  if (!pip_split_init(&self->split, self->die, &(PipConditions){&pool->explode_if, 1}, self->budget,
                      error))
    return FALSE;
  if (pool->explode == PIP_EXPLODE_ONCE)
    return TRUE;
  if (!self->split.other)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("Every face explodes, so the rolling would never stop"));
  /* In a plain sum it makes no difference which die a chain is added to. */
  gboolean only_summed = is_plain_total(self) && self->reading->kind == PIP_READ_SUM &&
                         pool->at_least == G_MININT64 && pool->at_most == G_MAXINT64;
  if (pool->explode == PIP_EXPLODE_ADD || only_summed || !self->split.matching)
    return TRUE;
  pip_dist_replace(&self->die, total_of_chains(&self->split, &sum, 1, self->budget, error));
  pip_split_clear(&self->split);
  return self->die != NULL;
}

static gboolean clamp(const Throw *self, PipDist **die, GError **error) {
  return !*die || pip_dist_replace(die, pip_die_clamp(*die, self->pool->at_least,
                                                      self->pool->at_most, self->budget, error));
}

static gboolean prepare_die(Throw *self, GError **error) {
  const PipPool *pool = self->pool;
  const PipDist *die = pool->dice[0];
  gboolean limited =
      pool->reroll == PIP_REROLL_LIMITED && pool->reroll_limit < pip_dist_max(pool->count);
  limited |= pool->reroll == PIP_REROLL_LIMITED && !pip_dist_has_max(pool->count);
  if (pool->reroll == PIP_REROLL_NONE || limited)
    self->die = pip_dist_ref(die);
  else if (pool->reroll == PIP_REROLL_UNTIL)
    self->die = pip_die_reroll_until(die, &pool->reroll_if, self->budget, error);
  else
    self->die = pip_die_reroll_once(die, &pool->reroll_if, self->budget, error);
  return self->die &&
         (!limited || pip_split_init(&self->split, die, &pool->reroll_if, self->budget, error)) &&
         (pool->explode == PIP_EXPLODE_NONE || apply_explosion(self, error)) &&
         clamp(self, &self->die, error) && clamp(self, &self->split.matching, error) &&
         clamp(self, &self->split.other, error);
}

static PipDist *read_members(const Throw *self, GError **error) {
  g_autofree PipDiceGroup *groups = g_new(PipDiceGroup, self->pool->n_dice);
  gsize n_groups = 0;
  for (gsize i = 0; i < self->pool->n_dice; i++) {
    gsize same = 0;
    while (same < n_groups && !pip_dist_equal(groups[same].die, self->pool->dice[i]))
      same++;
    gint64 count = same < n_groups ? groups[same].count + 1 : 1;
    groups[same] = whole_group(self->pool->dice[i], count);
    n_groups = MAX(n_groups, same + 1);
  }
  return read_groups(self, groups, n_groups, error);
}

static PipDist *answer(Throw start, GError **error) {
  g_auto(Throw) self = start;
  const PipPool *pool = self.pool;
  if (pool->n_dice > 1)
    return read_members(&self, error);
  if (!pip_check_dice_count(pip_dist_max(pool->count), error) || !prepare_die(&self, error))
    return NULL;
  gboolean dice_interact = pool->reroll == PIP_REROLL_LIMITED && self.split.matching;
  if (pool->count->length > 1 && is_plain_total(&self) && !dice_interact) {
    g_autoptr(PipDist) one = read_count(&self, 1, error);
    return one ? pip_dist_repeat_random(one, pool->count, self.budget, error) : NULL;
  }
  return mix_cases(&self, pool->count, read_count, error);
}

PipDist *pip_pool_read(const PipPool *self, const PipReading *reading, PipBudget *budget,
                       GError **error) {
  return answer((Throw){self, reading, .budget = budget}, error);
}

PipDist *pip_pool_list(const PipPool *self, PipDiceFunc func, gpointer data, PipBudget *budget,
                       GError **error) {
  return answer((Throw){self, NULL, func, data, budget}, error);
}
