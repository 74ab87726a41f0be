#include "evaluate/bounds/criterion.h"

#include "evaluate/bounds/bounder.h"

#define EFFORT 2000

PipInterval pip_row_test_bound(const PipRowTest *self, const PipInterval *box) {
  const PipFormula *formula = pip_row_test_get_formula(self);
  g_auto(PipBounder) bounder = {0};
  pip_bounder_init(&bounder, formula->n_slots, EFFORT);
  pip_row_test_feed_box(self, box, bounder.slots);
  return pip_interval_apply(PIP_OP_NOT_EQUAL, pip_bound(&bounder, formula->root).all,
                            pip_interval_of(0));
}
