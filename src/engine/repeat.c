#include "engine/sum.h"

#include <glib/gi18n.h>

#include "engine/binomial.h"
#include "engine/bounds.h"
#include "engine/convolve.h"
#include "engine/dist-private.h"
#include "engine/mix.h"
#include "engine/sum-private.h"

/* Sums of fewer rolls than this are kept and mixed directly. */
#define SMALL_COUNTS 16

typedef struct {
  const PipDist *die, *count;
  PipDist *small[SMALL_COUNTS];
  PipDist *doubled[32]; /* the sum of 2^i rolls */
  PipBudget *budget;
} RandomRepeat;

gboolean pip_check_dice_count(gint64 count, GError **error) {
  if (count <= PIP_MAX_DICE)
    return TRUE;
  return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                       _("This rolls more dice at once than the limit of %d"), PIP_MAX_DICE);
}

static gboolean check_size(const PipDist *die, gint64 count, GError **error) {
  gint64 bound = 0;
  if (!pip_check_dice_count(count, error) ||
      !pip_check_outcomes((double)count * (double)(die->length - 1) + 1, error))
    return FALSE;
  if (__builtin_mul_overflow(pip_dist_min(die), count, &bound) ||
      __builtin_mul_overflow(pip_dist_max(die), count, &bound))
    return pip_fail_overflow(error);
  return TRUE;
}

/* Whether adding count more dice one by one is less work than adding the sum to itself. */
static gboolean is_quicker_one_by_one(const PipDist *sum, const PipDist *die, gint64 count) {
  /* A huge plain die is added in linear time. The factor is where the two costs cross. */
  double crossing = (double)die->length / 200;
  if (count < crossing * crossing && pip_is_window(die->weights, die->length))
    return TRUE;
  /* Scattered sums multiply in number. */
  return sum->length > 4 * (gsize)count * die->length && !pip_sum_dense_stride(sum, sum);
}

/* From the sum of count rolls to that of twice as many. */
static gboolean double_sum(PipDist **sum, const PipDist *die, gint64 count, PipBudget *budget,
                           GError **error) {
  if (!is_quicker_one_by_one(*sum, die, count))
    return pip_dist_replace(sum, pip_dist_add(*sum, *sum, budget, error));
  for (gint64 i = 0; i < count; i++)
    if (!pip_dist_replace(sum, pip_dist_add(*sum, die, budget, error)))
      return FALSE;
  return TRUE;
}

/* The sum follows from how many of the coins show their higher side. */
static PipDist *repeat_coin(const PipDist *coin, gint64 count, PipBudget *budget, GError **error) {
  PipDist *sum =
      pip_budget_spend(budget, 20 * count, error) ? pip_dist_alloc(count + 1, budget, error) : NULL;
  if (!sum)
    return NULL;
  gboolean exact = coin->exact && pip_power(coin->total, count) < PIP_EXACT_LIMIT;
  pip_binomial_row(count, coin->weights[1], coin->weights[0], exact, sum->weights);
  double misses = 1;
  for (gint64 k = count; k >= 0; k--) {
    sum->values[k] = k * coin->values[1] + (count - k) * coin->values[0];
    sum->weights[k] *= misses;
    misses *= exact ? coin->weights[0] : 1;
  }
  return pip_dist_seal(sum, exact);
}

PipDist *pip_dist_repeat(const PipDist *self, gint64 count, PipBudget *budget, GError **error) {
  if (self->length == 0)
    return pip_dist_new_empty();
  if (count <= 0)
    return pip_dist_new_constant(0);
  if (!check_size(self, count, error))
    return NULL;
  if (self->length == 2 && count > 1 && !self->cut)
    return repeat_coin(self, count, budget, error);
  PipDist *sum = pip_dist_ref(self);
  for (int bit = (int)g_bit_storage(count) - 2; bit >= 0; bit--) {
    if (!double_sum(&sum, self, count >> (bit + 1), budget, error))
      return NULL;
    if ((count >> bit) % 2 && !pip_dist_replace(&sum, pip_dist_add(sum, self, budget, error)))
      return NULL;
  }
  return sum;
}

static void random_repeat_clear(RandomRepeat *self) {
  for (gsize i = 0; i < G_N_ELEMENTS(self->small); i++)
    g_clear_pointer(&self->small[i], pip_dist_unref);
  for (gsize i = 0; i < G_N_ELEMENTS(self->doubled); i++)
    g_clear_pointer(&self->doubled[i], pip_dist_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RandomRepeat, random_repeat_clear)

static const PipDist *small_sum(RandomRepeat *self, gint64 count, GError **error) {
  if (!self->small[count]) {
    const PipDist *fewer = count ? small_sum(self, count - 1, error) : NULL;
    if (count == 0)
      self->small[count] = pip_dist_new_constant(0);
    else if (fewer)
      self->small[count] = pip_dist_add(fewer, self->die, self->budget, error);
  }
  return self->small[count];
}

static const PipDist *doubled_sum(RandomRepeat *self, guint bit, GError **error) {
  if (!self->doubled[bit]) {
    const PipDist *half = bit ? doubled_sum(self, bit - 1, error) : NULL;
    if (bit == 0)
      self->doubled[bit] = pip_dist_ref(self->die);
    else if (half) {
      self->doubled[bit] = pip_dist_ref(half);
      double_sum(&self->doubled[bit], self->die, (gint64)1 << (bit - 1), self->budget, error);
    }
  }
  return self->doubled[bit];
}

static double weight_of(const PipDist *dist, gsize start, gsize end) {
  PipAccumulator weight = {0};
  for (gsize i = start; i < end; i++)
    pip_accumulate(&weight, dist->weights[i]);
  return pip_accumulated(&weight);
}

/* The mixture for the counts at start…end - 1, each less `base`. The upper half of the counts
 * shares a large sum, which is added once instead of once for each. */
static PipDist *mix_counts(RandomRepeat *self, gsize start, gsize end, gint64 base,
                           GError **error) {
  const PipDist *count = self->count;
  gint64 most = MAX(count->values[end - 1], 0) - base;
  g_autoptr(PipMix) mix = pip_mix_new(count->exact, self->budget);
  /* Far from the likely counts, weights would underflow unless they are taken as shares. */
  double whole = count->exact ? 1 : weight_of(count, start, end);
  if (end - start == count->length)
    pip_mix_rest_on(mix, count);
  if (most < SMALL_COUNTS) {
    for (gsize i = start; i < end; i++) {
      const PipDist *sum = small_sum(self, MAX(count->values[i], 0) - base, error);
      if (!sum || !pip_mix_add(mix, sum, count->weights[i] / whole, error))
        return NULL;
    }
    return pip_mix_finish(mix, error);
  }

  guint bit = g_bit_storage(most) - 1;
  gint64 upper_base = base + ((gint64)1 << bit);
  gsize middle = MAX(start, pip_dist_search(count, upper_base));
  if (middle > start) {
    g_autoptr(PipDist) lower = mix_counts(self, start, middle, base, error);
    if (!lower || !pip_mix_add(mix, lower, weight_of(count, start, middle) / whole, error))
      return NULL;
  }
  const PipDist *shared = doubled_sum(self, bit, error);
  g_autoptr(PipDist) upper = shared ? mix_counts(self, middle, end, upper_base, error) : NULL;
  if (!upper || !pip_dist_replace(&upper, pip_dist_add(upper, shared, self->budget, error)) ||
      !pip_mix_add(mix, upper, weight_of(count, middle, end) / whole, error))
    return NULL;
  return pip_mix_finish(mix, error);
}

PipDist *pip_dist_repeat_random(const PipDist *self, const PipDist *count, PipBudget *budget,
                                GError **error) {
  if (self->length == 0 || count->length == 0)
    return pip_dist_new_empty();
  if (pip_dist_is_constant(count))
    return pip_dist_repeat(self, count->values[0], budget, error);
  if (!check_size(self, MAX(pip_dist_max(count), 0), error))
    return NULL;
  g_auto(RandomRepeat) repeat = {.die = self, .count = count, .budget = budget};
  PipDist *total = mix_counts(&repeat, 0, count->length, 0, error);
  if (!count->cut)
    return total;
  PipBounds bounds = pip_bounds_repeat(pip_dist_get_bounds(self), pip_dist_get_bounds(count));
  return pip_dist_narrow(total, bounds, budget, error);
}
