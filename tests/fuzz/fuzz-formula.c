#include <math.h>

#include "engine/chance.h"
#include "engine/statistics.h"
#include "evaluate/formula.h"
#include "evaluate/pasted.h"
#include "notation/sample.h"

#define SECONDS 0.02

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

static void check_remark(const PipRemark *remark, const char *text) {
  g_assert(remark->place.end <= (int)strlen(text));
  g_free(pip_place_underline(remark->place, text));
  for (guint i = 0; i < remark->fixes->len; i++)
    g_free(pip_fix_apply(remark->fixes->pdata[i], text));
}

static void check_error(const GError *error, const char *text) {
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);
  check_remark(remark, text);
}

static void check_dist(const PipDist *dist) {
  double total = 0;
  for (gsize i = 0; i < dist->length; i++) {
    g_assert(dist->weights[i] > 0 && (i == 0 || dist->values[i - 1] < dist->values[i]));
    total += pip_dist_probability(dist, i);
  }
  g_assert(fabs(total - 1) < 1e-9 && isfinite(pip_dist_standard_deviation(dist)));
}

/* Whatever is really rolled must be a result that the exact answer does not call next to
 * impossible. */
static void check_sample(const PipFormula *formula, const PipBindings *knobs, const PipDist *dist) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, SECONDS);
  g_autoptr(PipDist) sample = pip_formula_sample(formula, knobs, 4, 1, budget, NULL);
  for (gsize i = 0; sample && i < sample->length; i++)
    g_assert(pip_dist_chance(dist, sample->values[i], sample->values[i]).value > 1e-15);
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autofree char *text = g_strndup((const char *)data, size);
  g_autoptr(GError) error = NULL;
  g_autoptr(PipFormula) formula = text ? pip_formula_read(text, &error) : NULL;
  if (!formula) {
    if (error)
      check_error(error, text);
    return 0;
  }
  g_autoptr(GPtrArray) notes = pip_formula_list_notes(formula);
  for (guint i = 0; i < notes->len; i++)
    check_remark(notes->pdata[i], text);
  g_autoptr(PipBindings) knobs = pip_bindings_new();
  pip_bindings_set(knobs, "n", 3);
  g_free(pip_formula_describe(formula, knobs));
  g_free(pip_formula_replace_knob(formula, "n", "m"));

  g_autoptr(PipBudget) budget = pip_budget_new(NULL, SECONDS);
  g_autoptr(PipDist) dist = pip_formula_evaluate(formula, knobs, NULL, budget, &error);
  if (!dist) {
    check_error(error, text);
    return 0;
  }
  check_dist(dist);
  check_sample(formula, knobs, dist);
  return 0;
}
