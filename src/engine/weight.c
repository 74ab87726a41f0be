#include "engine/weight.h"

static void cancel(double *a, double *b) {
  double common = (double)pip_gcd((guint64)*a, (guint64)*b);
  *a /= common;
  *b /= common;
}

PipWeight pip_weight_times_reduced(PipWeight a, PipWeight b) {
  cancel(&a.count, &a.of);
  cancel(&b.count, &b.of);
  cancel(&a.count, &b.of);
  cancel(&b.count, &a.of);
  PipWeight product = {a.count * b.count, a.of * b.of};
  return pip_weight_new(product.count, product.of,
                        MAX(product.count, product.of) < PIP_EXACT_LIMIT);
}

PipWeight pip_weight_share_reduced(PipWeight self, double total) {
  cancel(&self.count, &total);
  if (self.of * total >= PIP_EXACT_LIMIT)
    cancel(&self.count, &self.of);
  return pip_weight_new(self.count, self.of * total, self.of * total < PIP_EXACT_LIMIT);
}

static gboolean add_fractions(PipMass *self, PipWeight weight) {
  double common = (double)pip_gcd((guint64)self->of, (guint64)weight.of);
  double count = self->count.sum * (weight.of / common) + weight.count * (self->of / common);
  double of = self->of * (weight.of / common);
  if (MAX(count, of) >= PIP_EXACT_LIMIT)
    return FALSE;
  *self = (PipMass){{count, 0}, of};
  return TRUE;
}

void pip_mass_add_unlike(PipMass *self, PipWeight weight) {
  if (self->of && weight.of) {
    /* The sum's denominator soon holds all others. */
    double factor = (double)(gint64)(self->of / weight.of),
           count = self->count.sum + weight.count * factor;
    if (factor * weight.of == self->of && count < PIP_EXACT_LIMIT) {
      self->count.sum = count;
      return;
    }
    if (add_fractions(self, weight))
      return;
    cancel(&self->count.sum, &self->of);
    cancel(&weight.count, &weight.of);
    if (add_fractions(self, weight))
      return;
  }
  if (self->of)
    *self = (PipMass){{self->count.sum / self->of, 0}, 0};
  pip_accumulate(&self->count, pip_weight_value(weight));
}
