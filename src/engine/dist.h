#pragma once

#include "engine/budget.h"
#include "engine/interval.h"

/* Whole weights are exact in a double while their total stays under this. */
#define PIP_EXACT_LIMIT 0x1p53
/* The weight of an outcome that is possible, but too unlikely for a double. */
#define PIP_TINY 0x1p-1020

/* The distribution of one random whole number. Immutable, so threads may share it.
 *
 * Every listed outcome is possible, and has a weight of at least PIP_TINY. All are listed unless an
 * endless roll was cut short. The chance of values[i] is weights[i] / total. An empty distribution,
 * which only AnyDice scripts give, has length 0. */
typedef struct {
  gsize length;
  gint64 *values; /* rising */
  double *weights;
  double total;
  gboolean exact;       /* the weights are whole, in lowest terms, and the total is exact */
  gboolean cut;         /* an endless roll went into it, so the very smallest chances are unsure */
  PipInterval unlisted; /* if it is cut: proved to hold every other outcome */
  double magnification; /* how much conditions have enlarged what the cut lost; 0 without any */
  gboolean unbounded_below; /* it is proved that there is no smallest outcome */
  gboolean unbounded_above;
  gboolean budgeted;
  gatomicrefcount references;
} PipDist;

PipDist *pip_dist_new_empty(void);
PipDist *pip_dist_new_constant(gint64 value);
/* Each of first…last as likely; first <= last. */
PipDist *pip_dist_new_range(gint64 first, gint64 last, PipBudget *budget, GError **error);
/* Each face as likely, in any order, repeats allowed. */
PipDist *pip_dist_new_faces(const gint64 *faces, gsize n_faces, PipBudget *budget, GError **error);
PipDist *pip_dist_ref(const PipDist *self);
void pip_dist_unref(PipDist *self);

/* The ends of the list, in a distribution that is not empty. */
static inline gint64 pip_dist_min(const PipDist *self) {
  return self->values[0];
}

static inline gint64 pip_dist_max(const PipDist *self) {
  return self->values[self->length - 1];
}

static inline PipInterval pip_dist_get_unlisted(const PipDist *self) {
  return self->cut ? self->unlisted : PIP_INTERVAL_EMPTY;
}

/* Whether that end of the list is proved to be the true bound. */
static inline gboolean pip_dist_has_min(const PipDist *self) {
  return pip_dist_get_unlisted(self).low >= pip_dist_min(self);
}

static inline gboolean pip_dist_has_max(const PipDist *self) {
  return pip_dist_get_unlisted(self).high <= pip_dist_max(self);
}

/* TRUE where the one listed outcome is proved to be the only one. */
static inline gboolean pip_dist_is_constant(const PipDist *self) {
  return self->length == 1 && self->exact;
}

static inline double pip_dist_probability(const PipDist *self, gsize index) {
  return self->weights[index] / self->total;
}

/* TRUE where an outcome is so unlikely that its chance is not known to a few digits. Tables leave
 * such outcomes out. */
gboolean pip_dist_is_faint(const PipDist *self, gsize index);
/* The most by which the cut of an endless roll can make a chance wrong; 0 without a cut. */
double pip_dist_get_doubt(const PipDist *self);
/* The index of the first outcome that is at least the value, or the length. */
gsize pip_dist_search(const PipDist *self, gint64 value);
gboolean pip_dist_equal(const PipDist *a, const PipDist *b);
/* The distribution given a result in first…last: empty where there is none, and an error where it
 * is too unlikely to tell. G_MININT64 and G_MAXINT64 stand for no bound. */
PipDist *pip_dist_given(const PipDist *self, gint64 first, gint64 last, PipBudget *budget,
                        GError **error);
/* Fails with the message for more than PIP_MAX_OUTCOMES. */
gboolean pip_check_outcomes(double count, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipDist, pip_dist_unref)
