#include "engine/binomial.h"

#include "engine/dist-private.h"
#include "engine/sum.h"

static void whole_row(gint64 n, double hit, double *row) {
  guint64 ways = 1;
  double power = 1;
  for (gint64 k = 0; k <= n; k++) {
    row[k] = (double)ways * power;
    ways = ways * (n - k) / (k + 1);
    power *= hit;
  }
}

static double scaled(double weight, double ratio) {
  return weight <= PIP_TINY ? PIP_TINY : MAX(weight * ratio, PIP_TINY);
}

/* Outwards from the mode, so that nothing overflows and the tails keep their digits. */
static void probability_row(gint64 n, double hit, double miss, double *row) {
  gint64 mode = MIN((gint64)((double)(n + 1) * (hit / (hit + miss))), n);
  double odds = hit / miss, against = miss / hit, sum = row[mode] = 1;
  gint64 low = mode, high = mode;
  for (; high < n && row[high] > PIP_TINY; high++)
    sum += row[high + 1] = row[high] * (odds * ((double)(n - high) / (double)(high + 1)));
  for (; low > 0 && row[low] > PIP_TINY; low--)
    sum += row[low - 1] = row[low] * (against * ((double)low / (double)(n - low + 1)));
  double least = PIP_TINY * sum, scale = 1 / sum;
  while (row[low] <= least)
    low++;
  while (row[high] <= least)
    high--;
  for (gint64 k = 0; k < low; k++)
    row[k] = PIP_TINY;
  for (gint64 k = low; k <= high; k++)
    row[k] *= scale;
  for (gint64 k = high + 1; k <= n; k++)
    row[k] = PIP_TINY;
}

void pip_binomial_row(gint64 n, double hit, double miss, gboolean whole, double *row) {
  if (miss == 0) {
    memset(row, 0, n * sizeof *row);
    row[n] = whole ? pip_power(hit, n) : 1;
  } else if (whole) {
    whole_row(n, hit, row);
  } else {
    probability_row(n, hit, miss, row);
  }
}

void pip_binomial_fewer(gint64 n, gint64 limit, double hit, double miss, double *fewer) {
  double reached = 0, missed = 0;
  pip_binomial_row(n, hit, miss, FALSE, fewer);
  for (gint64 k = 0; k <= n; k++)
    *(k < limit ? &missed : &reached) += fewer[k];

  /* The chances that die number m is the one to reach the limit, in proportion, from their mode. */
  double misses = miss / (hit + miss), sum = 1;
  gint64 mode = (gint64)CLAMP((double)(limit - 1) / MAX(1 - misses, PIP_TINY) + 1, limit, n);
  fewer[mode] = 1;
  for (gint64 m = mode; m < n; m++)
    sum += fewer[m + 1] = scaled(fewer[m], misses * (double)m / (double)(m - limit + 1));
  for (gint64 m = mode; m > limit; m--)
    sum += fewer[m - 1] = scaled(fewer[m], (double)(m - limit) / (misses * (double)(m - 1)));

  double scale = reached / sum, least = PIP_TINY / MAX(scale, PIP_TINY);
  for (gint64 m = n; m >= limit; m--) {
    double share = fewer[m];
    fewer[m] = missed;
    missed += share > least ? share * scale : 0;
  }
}

/* The chance of count + 1 extra dice over that of count: a negative binomial. */
static double next_ratio(gint64 n_dice, double explodes, gint64 count) {
  return explodes * (double)(count + n_dice) / (double)(count + 1);
}

PipDist *pip_explosion_counts(gint64 n_dice, double explodes, double stops, gint64 min_depth,
                              PipBudget *budget, GError **error) {
  if (n_dice <= 0)
    return pip_dist_new_constant(0);
  gint64 mode = (gint64)MIN((double)(n_dice - 1) * explodes / stops, PIP_MAX_DICE + 1.0);
  gint64 depth = mode;
  for (double weight = 1; depth <= PIP_MAX_DICE; depth++) {
    double ratio = next_ratio(n_dice, explodes, depth);
    if (ratio < 1 && weight * ratio / (1 - ratio) < PIP_CUT_RESIDUE)
      break;
    weight *= ratio;
  }
  depth = MAX(MAX(depth, min_depth), MAX(pip_budget_get_depth(budget), 1));
  PipDist *counts =
      pip_check_dice_count(depth, error) ? pip_dist_new_range(0, depth, budget, error) : NULL;
  if (!counts)
    return NULL;
  for (gint64 k = mode; k < depth; k++)
    counts->weights[k + 1] = scaled(counts->weights[k], next_ratio(n_dice, explodes, k));
  for (gint64 k = mode; k > 0; k--)
    counts->weights[k - 1] = scaled(counts->weights[k], 1 / next_ratio(n_dice, explodes, k - 1));
  counts->cut = counts->unbounded_above = TRUE;
  counts->unlisted.low = depth + 1;
  return pip_dist_seal(counts, FALSE);
}
