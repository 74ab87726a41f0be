#include "engine/sorted-dice.h"

#include "engine/die.h"
#include "engine/dist-private.h"
#include "engine/kept-total.h"
#include "engine/readers.h"
#include "engine/sum.h"

/* With more kinds of dice than this, going from the top is what lets the sweep join them. */
#define MAX_GROUPS_TO_MIRROR 2

/* Sorted dice that can be exchanged for simpler ones. */
typedef struct {
  PipSortedDice sorted;
  PipDiceGroup *groups;
} Draft;

static void draft_init(Draft *self, const PipSortedDice *sorted) {
  self->groups = g_new(PipDiceGroup, sorted->n_groups + 1);
  self->sorted = (PipSortedDice){self->groups, 0, sorted->first, sorted->end};
  for (gsize i = 0; i < sorted->n_groups; i++) {
    if (sorted->groups[i].first < sorted->groups[i].end) {
      self->groups[self->sorted.n_groups++] = sorted->groups[i];
      pip_dist_ref(sorted->groups[i].die);
    }
  }
}

static void draft_clear(Draft *self) {
  for (gsize i = 0; i < self->sorted.n_groups; i++)
    pip_dist_unref((PipDist *)self->groups[i].die);
  g_free(self->groups);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

static gboolean exchange_die(PipDiceGroup *group, PipDist *die) {
  if (!die)
    return FALSE;
  pip_dist_unref((PipDist *)group->die);
  group->die = die;
  return TRUE;
}

gint64 pip_groups_count(const PipDiceGroup *groups, gsize n_groups) {
  gint64 count = 0;
  for (gsize i = 0; i < n_groups; i++)
    count += groups[i].end - groups[i].first;
  return count;
}

gboolean pip_reading_is_additive(const PipReading *reading) {
  return !reading->times && (reading->kind == PIP_READ_SUM || reading->kind == PIP_READ_SCORE);
}

/* The kept ranks whose faces go into a reading. */
static PipSortedDice ranks_read(const PipSortedDice *sorted, const PipReading *reading) {
  PipSortedDice part = *sorted;
  if (reading->kind != PIP_READ_HIGHEST && reading->kind != PIP_READ_LOWEST)
    return part;
  if (reading->rank < 1 || reading->rank > sorted->end - sorted->first) {
    part.end = part.first;
    return part;
  }
  part.first = reading->kind == PIP_READ_HIGHEST ? sorted->first + reading->rank - 1
                                                 : sorted->end - reading->rank;
  part.end = part.first + 1;
  return part;
}

/* The face that stands for all its neighbours which meet the same conditions. */
static gboolean stand_in(gint64 face, gconstpointer data, gint64 *result, GError **error) {
  const PipConditions *conditions = data;
  *result = G_MININT64;
  for (gsize i = 0; i < conditions->length; i++) {
    gint64 value = conditions->items[i].value;
    PipOp op = conditions->items[i].op;
    gint64 last = conditions->items[i].is_range ? conditions->items[i].last : value;
    if (face > last && op != PIP_OP_LESS && op != PIP_OP_GREATER_EQUAL)
      *result = MAX(*result, last + 1);
    else if (face >= value && op != PIP_OP_LESS_EQUAL && op != PIP_OP_GREATER)
      *result = MAX(*result, value);
  }
  return TRUE;
}

/* Where only scores are read, a d100 may have just two faces that matter. */
static gboolean merge_like_faces(Draft *draft, const PipReading *reading, PipBudget *budget,
                                 GError **error) {
  if (reading->kind != PIP_READ_SCORE)
    return TRUE;
  for (PipDiceGroup *group = draft->groups; group < draft->groups + draft->sorted.n_groups; group++)
    if (!exchange_die(group,
                      pip_dist_map(group->die, stand_in, &reading->conditions, budget, error)))
      return FALSE;
  return TRUE;
}

/* A sweep stops after the last kept die, so low dice are best kept upside down. */
static gboolean is_quicker_mirrored(const PipSortedDice *sorted, const PipReading *reading) {
  for (gsize i = 0; i < sorted->n_groups; i++)
    if (pip_dist_min(sorted->groups[i].die) == G_MININT64)
      return FALSE;
  gint64 from_bottom = pip_groups_count(sorted->groups, sorted->n_groups) - sorted->first;
  return reading->kind == PIP_READ_SUM && !reading->times && from_bottom < sorted->end &&
         (sorted->n_groups <= MAX_GROUPS_TO_MIRROR || from_bottom <= MAX_GROUPS_TO_MIRROR);
}

static PipDist *read_mirrored(Draft *draft, const PipReading *reading, PipBudget *budget,
                              GError **error) {
  PipSortedDice *sorted = &draft->sorted;
  gint64 count = pip_groups_count(sorted->groups, sorted->n_groups);
  *sorted =
      (PipSortedDice){sorted->groups, sorted->n_groups, count - sorted->end, count - sorted->first};
  for (PipDiceGroup *group = draft->groups; group < draft->groups + sorted->n_groups; group++) {
    *group = (PipDiceGroup){group->die, group->count, group->count - group->end,
                            group->count - group->first};
    if (!exchange_die(group, pip_dist_negate(group->die, budget, error)))
      return NULL;
  }
  g_autoptr(PipDist) negated = pip_read_total(sorted, reading, budget, error);
  return negated ? pip_dist_negate(negated, budget, error) : NULL;
}

static PipDist *read_by_sweep(const PipSortedDice *sorted, const PipReading *reading,
                              PipBudget *budget, GError **error) {
  static const PipReading sum = {PIP_READ_SUM};
  g_auto(Draft) draft = {0};
  draft_init(&draft, sorted);
  if (!merge_like_faces(&draft, reading, budget, error))
    return NULL;
  if (reading->kind == PIP_READ_MATCHES)
    return pip_read_matches(&draft.sorted, budget, error);
  if (reading->kind == PIP_READ_RUN)
    return pip_read_run(&draft.sorted, budget, error);
  if (reading->kind == PIP_READ_HIGHEST || reading->kind == PIP_READ_LOWEST) {
    draft.sorted = ranks_read(&draft.sorted, reading);
    reading = &sum;
  }
  if (pip_kept_total_suits(&draft.sorted, reading))
    return pip_kept_total(&draft.sorted, reading, budget, error);
  return is_quicker_mirrored(&draft.sorted, reading)
             ? read_mirrored(&draft, reading, budget, error)
             : pip_read_total(&draft.sorted, reading, budget, error);
}

static PipDist *total_of_group(const PipDiceGroup *group, const PipReading *reading,
                               PipBudget *budget, GError **error) {
  if (group->end - group->first < group->count) {
    PipDiceGroup all = {group->die, group->count, 0, group->count};
    return read_by_sweep(&(PipSortedDice){&all, 1, group->first, group->end}, reading, budget,
                         error);
  }
  g_autoptr(PipDist) worth = pip_die_worth(group->die, reading, budget, error);
  return worth ? pip_dist_repeat(worth, group->count, budget, error) : NULL;
}

PipDist *pip_sorted_dice_read(const PipSortedDice *sorted, const PipReading *reading,
                              PipBudget *budget, GError **error) {
  if (!pip_reading_is_additive(reading) ||
      sorted->end - sorted->first < pip_groups_count(sorted->groups, sorted->n_groups))
    return read_by_sweep(sorted, reading, budget, error);

  g_autoptr(PipDist) total = pip_dist_new_constant(0);
  for (gsize i = 0; i < sorted->n_groups; i++) {
    g_autoptr(PipDist) part = total_of_group(&sorted->groups[i], reading, budget, error);
    if (!part || !pip_dist_replace(&total, pip_dist_add(total, part, budget, error)))
      return NULL;
  }
  return g_steal_pointer(&total);
}

/* With more faces than this, the number of their sets may not fit a double. */
#define MAX_EVEN_FACES 1000

gboolean pip_sorted_dice_are_even(const PipSortedDice *sorted) {
  const PipDiceGroup *group = sorted->groups;
  return sorted->n_groups == 1 && sorted->end - sorted->first == group->count &&
         group->die->exact && group->die->total == (double)group->die->length &&
         group->die->length <= MAX_EVEN_FACES &&
         pip_power(group->die->total, group->count) >= PIP_EXACT_LIMIT;
}
