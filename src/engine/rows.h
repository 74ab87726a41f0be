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

static inline const gint64 *pip_rows_get(const PipRows *self, gsize index) {
  return self->words + index * self->stride;
}

static inline gpointer pip_rows_get_note(const PipRows *self, gsize index) {
  return self->words + index * self->stride + self->width;
}

static inline PipWeight pip_rows_get_weight(const PipRows *self, gsize index) {
  return pip_mass_get(pip_rows_get_note(self, index));
}

/* The row's note, or NULL where the table does not have it. */
gpointer pip_rows_find(const PipRows *self, const gint64 *row);
/* The row's note, after adding the row if it is new. NULL on failure. */
gpointer pip_rows_intern(PipRows *self, const gint64 *row, PipBudget *budget, GError **error);
gboolean pip_rows_add(PipRows *self, const gint64 *row, PipWeight weight, PipBudget *budget,
                      GError **error);
/* Adds rows that lie one after another, each with so many shares of a weight. */
gboolean pip_rows_add_shares(PipRows *self, const gint64 *rows, const double *n_shares,
                             gsize n_rows, PipWeight share, PipBudget *budget, GError **error);

/* One whose rows, weights and total are still to be filled in. */
PipJoint *pip_joint_alloc(gsize n_columns, gsize length, PipBudget *budget, GError **error);
/* Takes over one that is neither shared nor cut, and puts the same numbers before each row. */
PipJoint *pip_joint_prepend(PipJoint *taken, const gint64 *numbers, gsize n_numbers,
                            PipBudget *budget, GError **error);
/* The distribution of weighed rows, in their order. The weights are relative to one another. */
PipJoint *pip_joint_new_from_rows(const PipRows *rows, gboolean cut, PipBudget *budget,
                                  GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipRows, pip_rows_clear)
