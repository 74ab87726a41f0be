#include "engine/rows.h"

#include "engine/dist-private.h"

#define FIRST_CAPACITY 16
/* Smaller tables grow fourfold. */
#define LARGE_CAPACITY 1024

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
  gsize capacity = MAX(FIRST_CAPACITY, (self->capacity < LARGE_CAPACITY ? 4 : 2) * self->capacity);
  gsize mask = 2 * capacity - 1;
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

/* The slot that holds the row, or the free one where it belongs. Needs a capacity. */
G_ALWAYS_INLINE static inline PipRowSlot *probe(const PipRows *self, gsize width, const gint64 *row,
                                                guint32 *hash) {
  guint64 mixed = 0;
  for (gsize i = 0; i < width; i++)
    mixed = ((mixed << 23 | mixed >> 41) + (guint64)row[i]) * 0x9e3779b97f4a7c15U;
  *hash = (guint32)(mixed >> 32) ^ (guint32)(mixed >> 49);
  for (gsize at = *hash;; at++) {
    PipRowSlot *slot = &self->slots[at & (2 * self->capacity - 1)];
    if (!slot->index_plus_one)
      return slot;
    if (slot->hash != *hash)
      continue;
    const gint64 *other = pip_rows_get(self, slot->index_plus_one - 1);
    gint64 difference = 0;
    for (gsize i = 0; i < width; i++)
      difference |= other[i] ^ row[i];
    if (!difference)
      return slot;
  }
}

gpointer pip_rows_find(const PipRows *self, const gint64 *row) {
  guint32 hash = 0;
  guint32 found = self->length ? probe(self, self->width, row, &hash)->index_plus_one : 0;
  return found ? pip_rows_get_note(self, found - 1) : NULL;
}

G_ALWAYS_INLINE static inline gpointer append(PipRows *self, gsize width, const gint64 *row,
                                              PipRowSlot *slot, guint32 hash) {
  gint64 *words = self->words + self->length * self->stride;
  gsize note_length = self->stride - width;
  for (gsize i = 0; i < width; i++)
    words[i] = row[i];
  /* A call would cost more than the few words of the usual notes. */
  if (note_length == 1)
    words[width] = 0;
  else if (note_length * sizeof *words == sizeof(PipMass))
    memset(words + width, 0, sizeof(PipMass));
  else
    memset(words + width, 0, note_length * sizeof *words);
  *slot = (PipRowSlot){hash, ++self->length};
  return words + width;
}

/* Needs room for one more. */
G_ALWAYS_INLINE static inline gpointer intern(PipRows *self, gsize width, const gint64 *row) {
  guint32 hash = 0;
  PipRowSlot *slot = probe(self, width, row, &hash);
  return slot->index_plus_one ? self->words + (slot->index_plus_one - 1) * self->stride + width
                              : append(self, width, row, slot, hash);
}

/* Most rows are short, and a known width spares the loops. */
#define RETURN_BY_WIDTH(func, self, ...)                                                           \
  switch ((self)->width) {                                                                         \
  case 1:                                                                                          \
    return func(self, 1, __VA_ARGS__);                                                             \
  case 2:                                                                                          \
    return func(self, 2, __VA_ARGS__);                                                             \
  case 3:                                                                                          \
    return func(self, 3, __VA_ARGS__);                                                             \
  case 4:                                                                                          \
    return func(self, 4, __VA_ARGS__);                                                             \
  case 5:                                                                                          \
    return func(self, 5, __VA_ARGS__);                                                             \
  case 6:                                                                                          \
    return func(self, 6, __VA_ARGS__);                                                             \
  case 7:                                                                                          \
    return func(self, 7, __VA_ARGS__);                                                             \
  case 8:                                                                                          \
    return func(self, 8, __VA_ARGS__);                                                             \
  default:                                                                                         \
    return func(self, (self)->width, __VA_ARGS__);                                                 \
  }

G_NO_INLINE static gpointer grow_and_intern(PipRows *self, const gint64 *row, PipBudget *budget,
                                            GError **error) {
  return grow(self, budget, error) ? pip_rows_intern(self, row, budget, error) : NULL;
}

gpointer pip_rows_intern(PipRows *self, const gint64 *row, PipBudget *budget, GError **error) {
  if (G_UNLIKELY(self->length == self->capacity))
    return grow_and_intern(self, row, budget, error);
  RETURN_BY_WIDTH(intern, self, row)
}

gboolean pip_rows_add(PipRows *self, const gint64 *row, PipWeight weight, PipBudget *budget,
                      GError **error) {
  PipMass *mass = pip_rows_intern(self, row, budget, error);
  if (mass)
    pip_mass_add(mass, weight);
  return mass != NULL;
}

G_ALWAYS_INLINE static inline gboolean add_shares(PipRows *self, gsize width, const gint64 *rows,
                                                  const double *n_shares, gsize n_rows,
                                                  PipWeight share, PipBudget *budget,
                                                  GError **error) {
  for (gsize i = 0; i < n_rows; i++) {
    if (G_UNLIKELY(self->length == self->capacity) && !grow(self, budget, error))
      return FALSE;
    pip_mass_add(intern(self, width, rows + i * width), pip_weight_of_shares(share, n_shares[i]));
  }
  return TRUE;
}

gboolean pip_rows_add_shares(PipRows *self, const gint64 *rows, const double *n_shares,
                             gsize n_rows, PipWeight share, PipBudget *budget, GError **error) {
  RETURN_BY_WIDTH(add_shares, self, rows, n_shares, n_rows, share, budget, error)
}
