#include "evaluate/hands/stages.h"

#include "engine/binomial.h"
#include "evaluate/run/machine.h"

double pip_count_subsets(double n, gint64 k) {
  k = MIN(k, (gint64)n - k);
  double ways = 1;
  for (gint64 i = 1; i <= k && ways < G_MAXDOUBLE; i++) {
    double factor = n - (double)(k - i);
    if (ways * factor < PIP_EXACT_LIMIT) {
      ways = ways * factor / (double)i;
      continue;
    }
    double common = ways < PIP_EXACT_LIMIT ? (double)pip_gcd((guint64)ways, i) : 1;
    ways = ways / common * (factor / ((double)i / common));
  }
  return ways;
}

double pip_stages_weigh_rest(const PipStages *self, gboolean is_urn, double weight, gint64 count) {
  if (!self->ways)
    return 1;
  return is_urn ? pip_count_subsets(weight, count) : pip_power(weight, count);
}

/* Outwards from the likeliest, so that nothing overflows and the tails keep their digits. */
static void weigh_draws(const PipStage *stage, gint64 n, gint64 fewest, gint64 most, double *row) {
  double hit = stage->hit, miss = stage->miss, sum = 1;
  gint64 mode = CLAMP((gint64)((double)(n + 1) * (hit + 1) / (hit + miss + 2)), fewest, most);
  row[mode - fewest] = 1;
  for (gint64 k = mode; k < most; k++) {
    double ratio =
        (hit - (double)k) * (double)(n - k) / ((double)(k + 1) * (miss - (double)(n - k - 1)));
    sum += row[k + 1 - fewest] = MAX(row[k - fewest] * ratio, PIP_TINY);
  }
  for (gint64 k = mode; k > fewest; k--) {
    double ratio =
        (double)k * (miss - (double)(n - k)) / ((hit - (double)(k - 1)) * (double)(n - k + 1));
    sum += row[k - 1 - fewest] = MAX(row[k - fewest] * ratio, PIP_TINY);
  }
  for (gint64 k = fewest; k <= most; k++)
    row[k - fewest] = MAX(row[k - fewest] / sum, PIP_TINY);
}

void pip_stages_weigh(const PipStages *self, const PipStage *stage, gint64 remaining, double *row) {
  gint64 fewest = pip_stage_get_fewest(stage, remaining);
  gint64 most = pip_stage_get_most(stage, remaining);
  if (fewest == most || (stage->is_urn && self->ways))
    for (gint64 k = fewest; k <= most; k++)
      row[k - fewest] = pip_stages_weigh_rest(self, stage->is_urn, stage->hit, k);
  else if (stage->is_urn)
    weigh_draws(stage, remaining, fewest, most, row);
  else
    pip_binomial_row(remaining, stage->hit, stage->miss, self->ways > 0, row);
}

typedef struct {
  PipEntryOrder order;
  gpointer data;
} Sorting;

static int compare_entries(const void *a, const void *b, void *data) {
  const Sorting *sorting = data;
  return sorting->order(a, b, sorting->data);
}

static gboolean list_entries(PipStages *self, PipMachine *machine, const PipHand *hand,
                             PipSortFunc sort, gpointer data, GError **error) {
  gsize unseen = self->n_entries;
  for (gsize group = 0; group < hand->length; group++) {
    const PipSupply *source = pip_hand_source(hand, &machine->stock, group);
    for (gsize i = 0; i < source->length; i++) {
      PipStageEntry entry = {(int)group, source->shares[i].piece, 0, source->shares[i].weight};
      if (!pip_budget_step(machine->budget, i, error) ||
          (entry.piece != PIP_GONE && !sort(entry.group, entry.piece, data, &entry.sort, error)))
        return FALSE;
      self->entries[entry.sort ? self->n_staged++ : --unseen] = entry;
    }
  }
  return TRUE;
}

static void form_stages(PipStages *self, const PipStock *stock, const PipHand *hand) {
  for (gsize i = 0; i < self->n_staged; i++) {
    const PipStageEntry *entry = &self->entries[i];
    if (!i || entry->group != entry[-1].group || entry->sort != entry[-1].sort)
      self->items[self->length++] =
          (PipStage){entry->group, i, i, pip_hand_source(hand, stock, entry->group)->is_urn};
    self->items[self->length - 1].end++;
    self->items[self->length - 1].hit += entry->weight;
  }
  for (gsize i = self->n_staged; i < self->n_entries; i++)
    self->weights[self->entries[i].group] += self->entries[i].weight;
  for (gsize i = self->length; i-- > 0;) {
    PipStage *stage = &self->items[i];
    stage->miss = self->weights[stage->group];
    self->weights[stage->group] += stage->hit;
  }
}

/* Counts in lowest terms: to tell high from low, a d100 is a coin. */
static void count_ways(PipStages *self, const PipStock *stock, const PipHand *hand) {
  double *divisors = self->weights + hand->length;
  self->ways = 1;
  for (gsize group = 0; group < hand->length; group++) {
    const PipSupply *source = pip_hand_source(hand, stock, group);
    divisors[group] = source->exact && !source->is_urn ? source->total : 1;
    self->ways *= source->exact;
  }
  for (gsize i = 0; i < self->length; i++) {
    double *divisor = &divisors[self->items[i].group];
    *divisor = *divisor > 1 ? (double)pip_gcd((guint64)*divisor, (guint64)self->items[i].hit) : 1;
  }
  for (gsize i = 0; i < self->length; i++) {
    self->items[i].hit /= divisors[self->items[i].group];
    self->items[i].miss /= divisors[self->items[i].group];
  }
  for (gsize group = 0; group < hand->length; group++) {
    self->weights[group] /= divisors[group];
    double ways =
        self->ways * pip_stages_weigh_rest(self, pip_hand_source(hand, stock, group)->is_urn,
                                           self->weights[group], hand->groups[group].count);
    self->ways = ways < PIP_EXACT_LIMIT ? ways : 0;
  }
}

gboolean pip_stages_init(PipStages *self, PipMachine *machine, const PipHand *hand,
                         PipSortFunc sort, PipEntryOrder order, gpointer data, GError **error) {
  for (gsize group = 0; group < hand->length; group++)
    self->n_entries += pip_hand_source(hand, &machine->stock, group)->length;
  gsize n = self->n_entries, weight_bytes = 2 * hand->length * sizeof(double);
  self->weights =
      pip_budget_resize(machine->budget, NULL, 1,
                        weight_bytes + n * (sizeof(PipStageEntry) + sizeof(PipStage)), error);
  if (!self->weights)
    return FALSE;
  memset(self->weights, 0, weight_bytes);
  self->entries = (PipStageEntry *)(self->weights + 2 * hand->length);
  self->items = (PipStage *)(self->entries + n);
  if (!list_entries(self, machine, hand, sort, data, error) ||
      !pip_budget_spend(machine->budget, 100 * n, error))
    return FALSE;
  qsort_r(self->entries, self->n_staged, sizeof *self->entries, compare_entries,
          &(Sorting){order, data});
  form_stages(self, &machine->stock, hand);
  count_ways(self, &machine->stock, hand);
  return TRUE;
}

void pip_stages_clear(PipStages *self) {
  pip_budget_free(self->weights);
}
