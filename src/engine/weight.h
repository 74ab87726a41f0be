#pragma once

#include "engine/dist.h"
#include "engine/numeric.h"

/* A chance that stays a fraction for as long as that fits. */
typedef struct {
  double count;
  double of; /* 0 where the count is the chance itself, rounded */
} PipWeight;

/* A running sum of weights. A zeroed struct is empty. */
typedef struct {
  PipAccumulator count;
  double of;
} PipMass;

#define PIP_WEIGHT_ONE ((PipWeight){1, 1})

static inline PipWeight pip_weight_new(double count, double total, gboolean exact) {
  return exact ? (PipWeight){count, total} : (PipWeight){count / total, 0};
}

static inline double pip_weight_value(PipWeight self) {
  return self.of ? self.count / self.of : self.count;
}

/* For the functions below. */
PipWeight pip_weight_times_reduced(PipWeight a, PipWeight b);
PipWeight pip_weight_share_reduced(PipWeight self, double total);
void pip_mass_add_unlike(PipMass *self, PipWeight weight);

/* What underflows stays possible. */
static inline PipWeight pip_weight_times(PipWeight a, PipWeight b) {
  PipWeight product = {a.count * b.count, a.of * b.of};
  if (!product.of) {
    product.count = pip_weight_value(a) * pip_weight_value(b);
    return (PipWeight){MAX(product.count, PIP_TINY), 0};
  }
  return MAX(product.count, product.of) < PIP_EXACT_LIMIT ? product
                                                          : pip_weight_times_reduced(a, b);
}

static inline PipWeight pip_weight_invert(PipWeight self) {
  return self.of ? (PipWeight){self.of, self.count} : (PipWeight){1 / self.count, 0};
}

/* What one of `total` equal parts of a chance weighs. */
static inline PipWeight pip_weight_share(PipWeight self, double total, gboolean exact) {
  if (!self.of || !exact)
    return (PipWeight){pip_weight_value(self) / total, 0};
  return self.of * total < PIP_EXACT_LIMIT ? (PipWeight){self.count, self.of * total}
                                           : pip_weight_share_reduced(self, total);
}

/* So many of those parts, which are not more than the total. */
static inline PipWeight pip_weight_of_shares(PipWeight share, double n_shares) {
  double count = share.count * n_shares;
  return (PipWeight){MAX(count, PIP_TINY), share.of};
}

static inline gboolean pip_mass_is_empty(const PipMass *self) {
  return self->count.sum == 0;
}

static inline PipWeight pip_mass_get(const PipMass *self) {
  return (PipWeight){pip_accumulated(&self->count), self->of};
}

static inline void pip_mass_add(PipMass *self, PipWeight weight) {
  if (pip_mass_is_empty(self))
    *self = (PipMass){{weight.count, 0}, weight.of};
  else if (self->of == weight.of && self->count.sum + weight.count < PIP_EXACT_LIMIT)
    pip_accumulate(&self->count, weight.count);
  else
    pip_mass_add_unlike(self, weight);
}
