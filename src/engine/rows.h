#pragma once

#include "engine/joint.h"
#include "engine/weight.h"

/* A table of distinct rows of numbers, all of one width, in order of arrival. Each row has a note,
 * which starts zeroed. Pointers into the table are valid until a row is added. */

typedef struct {
  guint32 hash;
  guint32 index_plus_one;
} PipRowSlot;

typedef struct {
  gsize width;
  gsize stride; /* words for a row and its note */
  gsize length, capacity;
  gint64 *words;
  PipRowSlot *slots; /* twice the capacity */
} PipRows;

#define PIP_ROWS_WITH(n_columns, Note)                                                             \
  ((PipRows){(n_columns), (n_columns) + (sizeof(Note) + sizeof(gint64) - 1) / sizeof(gint64)})
/* Rows whose notes are their weights. */
#define PIP_WEIGHED_ROWS(n_columns) PIP_ROWS_WITH(n_columns, PipMass)

/* Frees the memory, and leaves an empty table. */
void pip_rows_clear(PipRows *self);
void pip_rows_remove_all(PipRows *self);
/* For pip_rows_intern(). */
gboolean pip_rows_grow(PipRows *self, PipBudget *budget, GError **error);

static inline const gint64 *pip_rows_get(const PipRows *self, gsize index) {
  return self->words + index * self->stride;
}

static inline gpointer pip_rows_get_note(const PipRows *self, gsize index) {
  return self->words + index * self->stride + self->width;
}

static inline PipWeight pip_rows_get_weight(const PipRows *self, gsize index) {
  return pip_mass_get(pip_rows_get_note(self, index));
}

G_ALWAYS_INLINE static inline PipRowSlot *pip_rows_probe_width(const PipRows *self, gsize width,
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
static inline PipRowSlot *pip_rows_probe(const PipRows *self, const gint64 *row, guint32 *hash) {
  return self->width == 1   ? pip_rows_probe_width(self, 1, row, hash)
         : self->width == 2 ? pip_rows_probe_width(self, 2, row, hash)
                            : pip_rows_probe_width(self, self->width, row, hash);
}

/* The row's note, or NULL where the table does not have it. */
static inline gpointer pip_rows_find(const PipRows *self, const gint64 *row) {
  guint32 hash = 0;
  guint32 found = self->length ? pip_rows_probe(self, row, &hash)->index_plus_one : 0;
  return found ? pip_rows_get_note(self, found - 1) : NULL;
}

/* The row's note, after adding the row if it is new. NULL on failure. */
static inline gpointer pip_rows_intern(PipRows *self, const gint64 *row, PipBudget *budget,
                                       GError **error) {
  if (G_UNLIKELY(self->length == self->capacity) && !pip_rows_grow(self, budget, error))
    return NULL;
  guint32 hash = 0;
  PipRowSlot *slot = pip_rows_probe(self, row, &hash);
  if (!slot->index_plus_one) {
    gint64 *words = self->words + self->length * self->stride;
    for (gsize i = 0; i < self->stride; i++)
      words[i] = i < self->width ? row[i] : 0;
    *slot = (PipRowSlot){hash, ++self->length};
  }
  return pip_rows_get_note(self, slot->index_plus_one - 1);
}

static inline gboolean pip_rows_add(PipRows *self, const gint64 *row, PipWeight weight,
                                    PipBudget *budget, GError **error) {
  PipMass *mass = pip_rows_intern(self, row, budget, error);
  if (mass)
    pip_mass_add(mass, weight);
  return mass != NULL;
}

/* One whose rows, weights and total are still to be filled in. */
PipJoint *pip_joint_alloc(gsize n_columns, gsize length, PipBudget *budget, GError **error);
/* The distribution of weighed rows, in their order. The weights are relative to one another. */
PipJoint *pip_joint_new_from_rows(const PipRows *rows, gboolean cut, PipBudget *budget,
                                  GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipRows, pip_rows_clear)
