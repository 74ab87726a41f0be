#include "evaluate/hands/reveal.h"

#include <glib/gi18n.h>

#include "engine/dist-private.h"
#include "engine/pace.h"
#include "evaluate/hands/stages.h"
#include "evaluate/run/machine.h"

/* Each different piece that is found takes a level of recursion. */
#define MAX_DIFFERENT_PIECES 2000
#define SHORT_ROW 32
/* After so many findings, all of them are counted. */
#define MANY_FINDINGS 4096

typedef struct {
  PipMachine *machine;
  const PipHand *hand;
  const PipGlance *glance;
  PipFindingFunc func;
  gpointer data;
  PipStages stages;
  gint64 enough;
  gint64 *remaining; /* in each group */
  double *unseen;    /* the weight of each group's entries that are still to come */
  gint64 *sorts;
  int *sources; /* plus one: of each stage, then of each group's rest at the end or at each stage */
  PipShares shares;
  PipFinding finding;
  gsize n_reported, n_findings; /* the second is 0 until they are counted */
  PipPace pace;
} Revealer;

static gboolean is_ordered(const Revealer *self) {
  return self->glance->order.direction != PIP_IN_NO_ORDER;
}

static gboolean sort_piece(int group, int piece, gpointer data, gint64 *sort, GError **error) {
  const Revealer *self = data;
  *sort = piece;
  if (self->glance->sort && !self->glance->sort(piece, self->glance->sort_data, sort, error))
    return FALSE;
  *sort = *sort && is_ordered(self) ? piece : *sort;
  return TRUE;
}

static int order_entries(const PipStageEntry *a, const PipStageEntry *b, gpointer data) {
  const Revealer *self = data;
  if (is_ordered(self) && a->piece != b->piece)
    return pip_pieces_compare(&self->machine->stock, a->piece, b->piece, self->glance->order);
  if (a->group != b->group)
    return a->group - b->group;
  return a->sort != b->sort ? (a->sort > b->sort) - (a->sort < b->sort) : a->piece - b->piece;
}

/* The source of a group's entries in a stretch, which is made only once. */
static int source_of(Revealer *self, int *known, int group, gsize first, gsize end,
                     GError **error) {
  if (*known)
    return *known - 1;
  const PipSupply *whole = pip_hand_source(self->hand, &self->machine->stock, group);
  if (whole->length == 1)
    return (int)self->hand->groups[group].source;
  for (const PipStageEntry *entry = self->stages.entries + first;
       entry < self->stages.entries + end; entry++)
    if (entry->group == group &&
        !pip_shares_add(&self->shares, entry->piece, entry->weight, self->machine->budget, error))
      return -1;
  *known = pip_source_intern(self->machine, &self->shares, whole->is_urn, whole->exact, error) + 1;
  return *known - 1;
}

/* Goes the way of walk(), many times as fast. */
static gboolean count_findings(Revealer *self, gint64 *remaining, gsize index, gint64 n_seen,
                               gint64 n_left, GError **error) {
  for (; n_left && n_seen < self->enough && index < self->stages.length; index++) {
    const PipStage *stage = &self->stages.items[index];
    gint64 before = remaining[stage->group], fewest = pip_stage_get_fewest(stage, before);
    gint64 most = pip_stage_get_most(stage, before), first = MAX(fewest, 1);
    /* These leave nothing more to look for. */
    gint64 first_final = MAX(first, MIN(self->enough - n_seen, n_left));
    self->n_findings += MAX(most - first_final + 1, 0);
    if (!pip_budget_spend(self->machine->budget, 10, error) ||
        (self->n_findings > PIP_MAX_OUTCOMES &&
         !pip_check_outcomes((double)self->n_findings, error)))
      return FALSE;
    for (gint64 k = MIN(most, first_final - 1); k >= first; k--) {
      remaining[stage->group] = before - k;
      if (!count_findings(self, remaining, index + 1, n_seen + k, n_left - k, error))
        return FALSE;
    }
    remaining[stage->group] = before;
    if (fewest)
      return TRUE;
  }
  self->n_findings++;
  return TRUE;
}

/* Refuses early what could not be listed. */
static gboolean foresee(Revealer *self, GError **error) {
  const PipHand *hand = self->hand;
  gboolean is_slow = pip_pace_end_stretch(&self->pace);
  if (!self->n_findings && (is_slow || self->n_reported >= MANY_FINDINGS)) {
    g_autofree gint64 *remaining = g_new(gint64, hand->length);
    for (gsize group = 0; group < hand->length; group++)
      remaining[group] = hand->groups[group].count;
    if (!count_findings(self, remaining, 0, 0, pip_hand_count(hand), error))
      return FALSE;
  }
  return !is_slow || pip_pace_check(&self->pace, (double)self->n_reported, (double)self->n_findings,
                                    self->machine->budget, error);
}

static gboolean report(Revealer *self, gsize stage, double weight, gint64 n_seen, GError **error) {
  const PipStages *stages = &self->stages;
  PipFinding *finding = &self->finding;
  gsize n_groups = self->hand->length;
  gsize first = stage < stages->length ? stages->items[stage].first : stages->n_staged;
  int *rests = self->sources + stages->length + (is_ordered(self) ? stage * n_groups : 0);
  finding->rest.length = 0;
  for (gsize group = 0; group < n_groups; group++) {
    gint64 count = self->remaining[group];
    int source =
        count ? source_of(self, &rests[group], (int)group, first, stages->n_entries, error) : 0;
    if (source < 0)
      return FALSE;
    pip_hand_add(&finding->rest, source, count);
    weight *= pip_stages_weigh_rest(
        stages, pip_hand_source(self->hand, &self->machine->stock, group)->is_urn,
        self->unseen[group], count);
  }
  finding->chance = pip_stages_get_chance(stages, weight);
  if (n_seen > self->enough) {
    PipBunch *last = &finding->seen.groups[finding->seen.length - 1];
    last->count -= n_seen - self->enough;
    pip_hand_add(&finding->rest, last->source, n_seen - self->enough);
  }
  return pip_budget_spend(self->machine->budget, 50 + 10 * n_groups, error) &&
         self->func(finding, self->data, error) &&
         (!pip_pace_is_due(++self->n_reported) || foresee(self, error));
}

static gboolean walk(Revealer *self, gsize index, double weight, gint64 n_seen, gint64 n_left,
                     GError **error);

/* Goes through the ways in which the stage finds some pieces. The weight becomes that of finding
 * none, and 0 where that cannot be. */
static gboolean find_some(Revealer *self, gsize index, double *weight, gint64 n_seen, gint64 n_left,
                          GError **error) {
  const PipStage *stage = &self->stages.items[index];
  PipHand *seen = &self->finding.seen;
  gint64 remaining = self->remaining[stage->group];
  gint64 fewest = pip_stage_get_fewest(stage, remaining),
         most = pip_stage_get_most(stage, remaining);
  double short_row[SHORT_ROW];
  g_autofree double *long_row = most - fewest < SHORT_ROW ? NULL : g_new(double, most - fewest + 1);
  double *row = long_row ? long_row : short_row;
  int source =
      source_of(self, &self->sources[index], stage->group, stage->first, stage->end, error);
  if (source < 0)
    return FALSE;
  if (seen->length >= MAX_DIFFERENT_PIECES)
    return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                         _("A hand can hold more different pieces than the limit of %d"),
                         MAX_DIFFERENT_PIECES);
  pip_stages_weigh(&self->stages, stage, remaining, row);
  self->sorts[seen->length] = self->stages.entries[stage->first].sort;
  for (gint64 k = most; k >= MAX(fewest, 1); k--) {
    pip_hand_add(seen, source, k);
    self->remaining[stage->group] = remaining - k;
    if (!walk(self, index + 1, MAX(*weight * row[k - fewest], PIP_TINY), n_seen + k, n_left - k,
              error))
      return FALSE;
    seen->length--;
  }
  self->remaining[stage->group] = remaining;
  *weight = fewest ? 0 : MAX(*weight * row[0], PIP_TINY);
  return TRUE;
}

static gboolean walk(Revealer *self, gsize index, double weight, gint64 n_seen, gint64 n_left,
                     GError **error) {
  const PipStages *stages = &self->stages;
  gsize start = index;
  gboolean ok = TRUE;
  for (; ok && weight && n_left && n_seen < self->enough && index < stages->length; index++) {
    const PipStage *stage = &stages->items[index];
    self->unseen[stage->group] = stage->miss;
    if (self->remaining[stage->group])
      ok = find_some(self, index, &weight, n_seen, n_left, error);
  }
  ok = ok && pip_budget_spend(self->machine->budget, 4 * (index - start), error) &&
       (!weight || report(self, index, weight, n_seen, error));
  while (index-- > start)
    self->unseen[stages->items[index].group] = stages->items[index].hit + stages->items[index].miss;
  return ok;
}

static gboolean run(Revealer *self, GError **error) {
  const PipHand *hand = self->hand;
  if (!pip_stages_init(&self->stages, self->machine, hand, sort_piece, order_entries, self, error))
    return FALSE;
  gsize n_stages = self->stages.length, n_groups = hand->length;
  gsize n_sources = n_stages + n_groups * (is_ordered(self) ? n_stages + 1 : 1);
  pip_autofree gint64 *words = pip_budget_alloc(
      self->machine->budget, n_groups + n_stages + n_sources / 2 + 1, sizeof *words, error);
  if (!words)
    return FALSE;
  self->remaining = words;
  self->finding.sorts = self->sorts = words + n_groups;
  self->sources = (int *)(self->sorts + n_stages);
  self->unseen = self->stages.weights;
  for (gsize group = 0; group < n_groups; group++)
    self->remaining[group] = hand->groups[group].count;
  return walk(self, 0, 1, 0, pip_hand_count(hand), error);
}

gboolean pip_hand_reveal(const PipHand *self, PipMachine *machine, const PipGlance *glance,
                         PipFindingFunc func, gpointer data, GError **error) {
  Revealer revealer = {machine, self, glance, func, data};
  revealer.enough = is_ordered(&revealer) ? MAX(glance->enough, 0) : G_MAXINT64;
  gboolean ok = run(&revealer, error);
  pip_stages_clear(&revealer.stages);
  pip_shares_clear(&revealer.shares);
  pip_hand_clear(&revealer.finding.seen);
  pip_hand_clear(&revealer.finding.rest);
  return ok;
}
