#pragma once

#include "engine/dist.h"

/* Several random whole numbers that are known together. Immutable, so threads may share it.
 *
 * Each row is one way in which they can come out, and the rows are distinct and in no particular
 * order. The chance of row i is weights[i] / total, with the same promises as in a PipDist. */
typedef struct {
  gsize n_columns;
  gsize length;
  gint64 *values; /* row after row */
  double *weights;
  double total;
  gboolean exact;
  gboolean cut;
  double magnification;
  PipBounds *bounds; /* if it is cut: what is proved about each column, unlisted rows included */
  gatomicrefcount references;
} PipJoint;

/* Writes the new row for an old one. */
typedef gboolean (*PipRowFunc)(const gint64 *row, gpointer data, gint64 *result, GError **error);

/* An interval that holds a function's values for all rows within these intervals. */
typedef PipInterval (*PipBoxFunc)(const PipInterval *box, gpointer data);

static inline const gint64 *pip_joint_row(const PipJoint *self, gsize index) {
  return self->values + index * self->n_columns;
}

/* One column. */
PipJoint *pip_joint_new_from_dist(const PipDist *dist, PipBudget *budget, GError **error);
/* One certain row. */
PipJoint *pip_joint_new_constant(const gint64 *row, gsize n_columns, PipBudget *budget,
                                 GError **error);
PipJoint *pip_joint_ref(const PipJoint *self);
void pip_joint_unref(PipJoint *self);
gsize pip_joint_count_bytes(const PipJoint *self);

/* Of a joint that has rows. */
PipBounds pip_joint_get_bounds(const PipJoint *self, gsize column);
/* Adds what was proved about a column, to a joint that is not shared yet. */
void pip_joint_narrow(PipJoint *self, gsize column, PipBounds bounds);
/* What to narrow a column with that pip_joint_map() made by the same function. */
PipBounds pip_joint_bound_map(const PipJoint *self, PipBoxFunc func, gpointer data);
/* Narrows what pip_joint_given() left of the whole by the same condition, which gives 0 or 1. */
void pip_joint_narrow_given(PipJoint *self, const PipJoint *whole, PipBoxFunc condition,
                            gpointer data);

PipDist *pip_joint_marginal(const PipJoint *self, gsize column, PipBudget *budget, GError **error);
/* Nothing is known of what unlisted rows give, until the result is narrowed. */
PipJoint *pip_joint_map(const PipJoint *self, gsize n_columns, PipRowFunc func, gpointer data,
                        PipBudget *budget, GError **error);
/* The rows for which the function writes a number other than 0: without rows where there is none,
 * and an error where they are too unlikely to tell. */
PipJoint *pip_joint_given(const PipJoint *self, PipRowFunc condition, gpointer data,
                          PipBudget *budget, GError **error);
/* The sum, column by column, of two independent ones with as many columns. */
PipJoint *pip_joint_add(const PipJoint *a, const PipJoint *b, PipBudget *budget, GError **error);
/* The sum of so many independent throws; zeros for 0 or less. */
PipJoint *pip_joint_repeat(const PipJoint *self, gint64 count, PipBudget *budget, GError **error);

typedef struct {
  const PipJoint *joint; /* its rows may repeat, and one that is not cut needs no bounds */
  gint64 count;          /* at least 1 */
} PipJointTerm;

/* The sum of so many throws of each, by the quickest way. */
PipJoint *pip_joint_sum(const PipJointTerm *terms, gsize n_terms, PipBudget *budget,
                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipJoint, pip_joint_unref)
