#include "engine/rows.h"

#include "engine/dist-private.h"

#define FIRST_CAPACITY 16

void pip_rows_clear(PipRows *self) {
  pip_budget_free(self->words);
  pip_budget_free(self->slots);
  *self = (PipRows){self->width, self->stride};
}

void pip_rows_remove_all(PipRows *self) {
  if (self->length)
    memset(self->slots, 0, 2 * self->capacity * sizeof *self->slots);
  self->length = 0;
}

static gboolean grow(PipRows *self, PipBudget *budget, GError **error) {
  if (!pip_check_outcomes((double)self->length, error))
    return FALSE;
  gsize capacity = MAX(FIRST_CAPACITY, 2 * self->capacity), mask = 2 * capacity - 1;
  gint64 *words =
      pip_budget_resize(budget, self->words, capacity * self->stride, sizeof *words, error);
  if (!words)
    return FALSE;
  self->words = words;
  pip_autofree PipRowSlot *slots = pip_budget_alloc(budget, 2 * capacity, sizeof *slots, error);
  if (!slots)
    return FALSE;
  for (gsize i = 0; i < 2 * self->capacity; i++) {
    if (!pip_budget_step(budget, i, error))
      return FALSE;
    if (!self->slots[i].index_plus_one)
      continue;
    gsize at = self->slots[i].hash & mask;
    while (slots[at].index_plus_one)
      at = (at + 1) & mask;
    slots[at] = self->slots[i];
  }
  pip_budget_free(self->slots);
  self->slots = g_steal_pointer(&slots);
  self->capacity = capacity;
  return TRUE;
}

G_ALWAYS_INLINE static inline PipRowSlot *probe_width(const PipRows *self, gsize width,
                                                      const gint64 *row, guint32 *hash) {
  guint64 mixed = 0;
  for (gsize i = 0; i < width; i++)
    mixed = (mixed ^ (mixed >> 29) ^ (guint64)row[i]) * 0x9e3779b97f4a7c15U;
  *hash = mixed >> 32;
  for (gsize at = *hash;; at++) {
    PipRowSlot *slot = &self->slots[at & (2 * self->capacity - 1)];
    if (!slot->index_plus_one)
      return slot;
    if (slot->hash != *hash)
      continue;
    const gint64 *other = pip_rows_get(self, slot->index_plus_one - 1);
    gsize same = 0;
    while (same < width && other[same] == row[same])
      same++;
    if (same == width)
      return slot;
  }
}

/* The slot that holds the row, or the free one where it belongs. Needs a capacity. Most rows are
 * short, and a known width spares the loops. */
static inline PipRowSlot *probe(const PipRows *self, const gint64 *row, guint32 *hash) {
  return self->width == 1   ? probe_width(self, 1, row, hash)
         : self->width == 2 ? probe_width(self, 2, row, hash)
                            : probe_width(self, self->width, row, hash);
}

gpointer pip_rows_find(const PipRows *self, const gint64 *row) {
  guint32 hash = 0;
  guint32 found = self->length ? probe(self, row, &hash)->index_plus_one : 0;
  return found ? pip_rows_get_note(self, found - 1) : NULL;
}

G_ALWAYS_INLINE static inline gpointer intern(PipRows *self, const gint64 *row, PipBudget *budget,
                                              GError **error) {
  if (G_UNLIKELY(self->length == self->capacity) && !grow(self, budget, error))
    return NULL;
  guint32 hash = 0;
  PipRowSlot *slot = probe(self, row, &hash);
  if (!slot->index_plus_one) {
    gint64 *words = self->words + self->length * self->stride;
    for (gsize i = 0; i < self->stride; i++)
      words[i] = i < self->width ? row[i] : 0;
    *slot = (PipRowSlot){hash, ++self->length};
  }
  return pip_rows_get_note(self, slot->index_plus_one - 1);
}

gpointer pip_rows_intern(PipRows *self, const gint64 *row, PipBudget *budget, GError **error) {
  return intern(self, row, budget, error);
}

gboolean pip_rows_add(PipRows *self, const gint64 *row, PipWeight weight, PipBudget *budget,
                      GError **error) {
  PipMass *mass = intern(self, row, budget, error);
  if (mass)
    pip_mass_add(mass, weight);
  return mass != NULL;
}
