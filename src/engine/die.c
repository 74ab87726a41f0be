#include "engine/die.h"

#include <glib/gi18n.h>

#include "engine/dist-private.h"
#include "engine/mix.h"

static gboolean take_part(const PipDist *die, const PipConditions *conditions, gboolean matching,
                          PipDist **part, double *weight, PipBudget *budget, GError **error) {
  g_autoptr(PipMix) mix = pip_mix_new(die->exact, budget);
  PipAccumulator sum = {0};
  for (gsize i = 0; i < die->length; i++) {
    if (!pip_budget_spend(budget, 2 * conditions->length, error))
      return FALSE;
    if (pip_conditions_match(conditions, die->values[i]) != matching)
      continue;
    pip_accumulate(&sum, die->weights[i]);
    if (!pip_mix_add_value(mix, die->values[i], die->weights[i], error))
      return FALSE;
  }
  *weight = pip_accumulated(&sum);
  return *weight == 0 || (*part = pip_mix_finish(mix, error)) != NULL;
}

gboolean pip_split_init(PipSplit *self, const PipDist *die, const PipConditions *conditions,
                        PipBudget *budget, GError **error) {
  return take_part(die, conditions, TRUE, &self->matching, &self->matching_weight, budget, error) &&
         take_part(die, conditions, FALSE, &self->other, &self->other_weight, budget, error);
}

void pip_split_clear(PipSplit *self) {
  g_clear_pointer(&self->matching, pip_dist_unref);
  g_clear_pointer(&self->other, pip_dist_unref);
}

PipDist *pip_die_reroll_once(const PipDist *die, const PipConditions *conditions, PipBudget *budget,
                             GError **error) {
  g_auto(PipSplit) split = {0};
  g_autoptr(PipMix) mix = pip_mix_new(die->exact, budget);
  if (!pip_split_init(&split, die, conditions, budget, error) ||
      (split.other && !pip_mix_add(mix, split.other, split.other_weight, error)) ||
      (split.matching && !pip_mix_add(mix, die, split.matching_weight, error)))
    return NULL;
  return pip_mix_finish(mix, error);
}

PipDist *pip_die_reroll_until(const PipDist *die, const PipConditions *conditions,
                              PipBudget *budget, GError **error) {
  g_auto(PipSplit) split = {0};
  if (pip_split_init(&split, die, conditions, budget, error) && !split.other)
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                  _("Every face is rerolled, so the rerolling would never stop"));
  return g_steal_pointer(&split.other);
}

PipDist *pip_die_clamp(const PipDist *die, gint64 at_least, gint64 at_most, PipBudget *budget,
                       GError **error) {
  PipDist *clamped = pip_dist_ref(die);
  if (at_least != G_MININT64) {
    g_autoptr(PipDist) floor = pip_dist_new_constant(at_least);
    if (!pip_dist_replace(&clamped, pip_dist_apply(PIP_OP_MAX, clamped, floor, budget, error)))
      return NULL;
  }
  if (at_most != G_MAXINT64) {
    g_autoptr(PipDist) ceiling = pip_dist_new_constant(at_most);
    pip_dist_replace(&clamped, pip_dist_apply(PIP_OP_MIN, clamped, ceiling, budget, error));
  }
  return clamped;
}

static gboolean worth_of(gint64 face, gconstpointer reading, gint64 *worth, GError **error) {
  *worth = pip_reading_worth(reading, face);
  return TRUE;
}

PipDist *pip_die_worth(const PipDist *die, const PipReading *reading, PipBudget *budget,
                       GError **error) {
  return reading->kind == PIP_READ_SCORE ? pip_dist_map(die, worth_of, reading, budget, error)
                                         : pip_dist_ref(die);
}
