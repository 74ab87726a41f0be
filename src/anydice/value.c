#include "anydice/value.h"

#include "engine/sum.h"

/* What the allocator and the budget add to a block. */
#define BLOCK_OVERHEAD ((gsize)48)
/* A hash looks at no more than so many elements, evenly spread. */
#define HASH_SAMPLES 64

void pip_ad_pool_free(PipAdPool *self) {
  pip_dist_unref(self->die);
  g_clear_pointer(&self->sum, pip_dist_unref);
  pip_budget_free(self);
}

PipAdValue pip_ad_pool_new(PipDist *die, gint64 count, PipBudget *budget, GError **error) {
  if (die == NULL)
    return PIP_AD_NOTHING;
  PipAdPool *pool = pip_budget_alloc(budget, 1, sizeof *pool, error);
  if (pool == NULL) {
    pip_dist_unref(die);
    return PIP_AD_NOTHING;
  }
  *pool = (PipAdPool){.references = 1, .count = die->length == 0 ? 1 : count, .die = die};
  return (PipAdValue){.kind = PIP_AD_POOL, .pool = pool};
}

const PipDist *pip_ad_pool_get_sum(PipAdPool *self, PipBudget *budget, GError **error) {
  if (self->count == 1)
    return self->die;
  if (self->sum == NULL)
    self->sum = pip_dist_repeat(self->die, self->count, budget, error);
  return self->sum;
}

static guint stir(guint hash, guint64 bits) {
  return (guint)(((bits ^ (bits >> 32)) + hash) * 0x9E3779B97F4A7C15U >> 32);
}

static guint hash_sequence(const PipAdSequence *sequence) {
  guint hash = stir(0, sequence->length);
  for (gsize i = 0; i < sequence->length; i += sequence->length / HASH_SAMPLES + 1)
    hash = stir(hash, sequence->items[i]);
  return hash;
}

static guint hash_pool(const PipAdPool *pool) {
  const PipDist *die = pool->die;
  guint hash = stir(die->length, pool->count);
  for (gsize i = 0; i < die->length; i += die->length / HASH_SAMPLES + 1) {
    guint64 weight;
    memcpy(&weight, &die->weights[i], sizeof weight);
    hash = stir(stir(hash, die->values[i]), weight);
  }
  return hash;
}

guint pip_ad_value_hash(PipAdValue value) {
  switch (value.kind) {
  case PIP_AD_NUMBER:
    return stir(1, value.number);
  case PIP_AD_SEQUENCE:
    if (value.sequence->hash == 0)
      value.sequence->hash = hash_sequence(value.sequence);
    return value.sequence->hash;
  case PIP_AD_POOL:
    if (value.pool->hash == 0)
      value.pool->hash = hash_pool(value.pool);
    return value.pool->hash;
  case PIP_AD_NONE:
    return 0;
  }
  g_assert_not_reached();
}

static gboolean sequences_equal(const PipAdSequence *a, const PipAdSequence *b) {
  return a == b ||
         (a->length == b->length && memcmp(a->items, b->items, a->length * sizeof(gint64)) == 0);
}

/* To the last bit, so that a remembered result is the very one that would be computed. */
static gboolean dice_equal(const PipDist *a, const PipDist *b) {
  if (a == b || (a->length == 0 && b->length == 0))
    return TRUE;
  return a->length == b->length && a->exact == b->exact && a->total == b->total &&
         memcmp(a->values, b->values, a->length * sizeof(gint64)) == 0 &&
         memcmp((const void *)a->weights, (const void *)b->weights, a->length * sizeof(double)) ==
             0;
}

gboolean pip_ad_value_equal(PipAdValue a, PipAdValue b) {
  if (a.kind != b.kind)
    return FALSE;
  switch (a.kind) {
  case PIP_AD_NUMBER:
    return a.number == b.number;
  case PIP_AD_SEQUENCE:
    return sequences_equal(a.sequence, b.sequence);
  case PIP_AD_POOL:
    return a.pool->count == b.pool->count && dice_equal(a.pool->die, b.pool->die);
  case PIP_AD_NONE:
    return TRUE;
  }
  g_assert_not_reached();
}

gsize pip_ad_value_size(PipAdValue value) {
  if (value.kind == PIP_AD_SEQUENCE)
    return BLOCK_OVERHEAD + sizeof(PipAdSequence) + value.sequence->capacity * sizeof(gint64);
  if (value.kind != PIP_AD_POOL)
    return 0;
  /* The sum may come later, so allow for it now. */
  const PipAdPool *pool = value.pool;
  gsize outcomes = pool->die->length * (pool->count == 1 ? 1 : pool->count + 1);
  return 3 * BLOCK_OVERHEAD + sizeof(PipAdPool) + sizeof(PipDist) +
         outcomes * (sizeof(gint64) + sizeof(double));
}
