#include "support.h"

PipBindings *bindings_from(const char *words) {
  PipBindings *bindings = pip_bindings_new();
  g_auto(GStrv) parts = g_strsplit_set(words, " =", -1);
  for (gsize i = 0; parts[i]; i += 2)
    pip_bindings_set(bindings, parts[i], g_ascii_strtoll(parts[i + 1], NULL, 10));
  return bindings;
}

PipDist *try_formula(const char *text, const char *knobs, GError **error) {
  g_autoptr(PipFormula) formula = pip_formula_read(text, error);
  g_autoptr(PipBindings) bindings = bindings_from(knobs);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  return formula ? pip_formula_evaluate(formula, bindings, NULL, budget, error) : NULL;
}

PipDist *result_of(const char *text) {
  g_autoptr(GError) error = NULL;
  g_test_message("%.200s", text);
  PipDist *dist = try_formula(text, "", &error);
  g_assert_no_error(error);
  return dist;
}

double chance_of(const PipDist *dist, gint64 outcome) {
  gsize index = pip_dist_search(dist, outcome);
  return index < dist->length && dist->values[index] == outcome ? pip_dist_probability(dist, index)
                                                                : 0;
}
