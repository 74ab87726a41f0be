#pragma once

#include "engine/dist.h"
#include "engine/numeric.h"

/* A weight under this may be no more than the sum of many PIP_TINY. */
#define PIP_FAINT 1e-296
/* The chance at which an endless roll is no longer followed, and the smallest chance that is then
 * still right to a few digits. */
#define PIP_CUT_RESIDUE 1e-21
#define PIP_CUT_FAINT 1e-18
/* A faint chance may be given as 0, so a rare condition cannot make a larger one faint. */
#define PIP_LARGEST_FAINT 1e-12

/* A distribution to be filled in and sealed. Its length may be lowered meanwhile. */
PipDist *pip_dist_alloc(gsize length, PipBudget *budget, GError **error);
/* Sets the total, and brings the weights to lowest terms or to probabilities. Returns self. */
PipDist *pip_dist_seal(PipDist *self, gboolean exact);
/* Takes listed outcomes off the ends of the unlisted range. If only one is left, it is certain. */
void pip_dist_settle(PipDist *self);
/* Turns weights with this total into probabilities. */
void pip_weights_normalize(double *weights, gsize length, double total);
/* Fails where a condition is too unlikely for what follows from it to be known. The magnification
 * is that of the conditions before it. */
gboolean pip_check_condition_chance(double chance, gboolean cut, double magnification,
                                    GError **error);
/* A copy with at least this magnification. */
PipDist *pip_dist_magnify(const PipDist *self, double magnification, PipBudget *budget,
                          GError **error);

static inline double pip_dist_faint_limit(const PipDist *self) {
  return self->cut ? CLAMP(PIP_CUT_FAINT * self->magnification, PIP_CUT_FAINT, PIP_LARGEST_FAINT)
                   : PIP_FAINT;
}

/* For a distribution that has the weights of another, instead of sealing it. Bounds are not copied.
 */
static inline void pip_dist_copy_traits(const PipDist *from, PipDist *to) {
  to->total = from->total;
  to->exact = from->exact;
  to->cut = from->cut;
  to->magnification = from->magnification;
}

/* Stores a new distribution in place of the one it was made from. FALSE if it is NULL. */
static inline gboolean pip_dist_replace(PipDist **location, PipDist *successor) {
  g_clear_pointer(location, pip_dist_unref);
  *location = successor;
  return successor != NULL;
}
