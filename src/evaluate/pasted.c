#include "evaluate/pasted.h"

#include "evaluate/formula.h"
#include "steps/outcome-order.h"
#include "steps/syntax.h"

/* A few milliseconds. An offer that takes longer is taken to run. */
#define WORK_FOR_A_TRIAL 5000000

static PipDist *try_formula(const PipFormula *formula, gint64 knob_value, gboolean *fails) {
  g_autoptr(PipBindings) knobs = pip_bindings_new();
  for (const char *const *name = pip_formula_get_knobs(formula); *name; name++)
    pip_bindings_set(knobs, *name, knob_value);
  g_autoptr(PipBudget) unlimited = pip_budget_new(NULL, 0);
  g_autoptr(PipBudget) budget = pip_budget_new_deeper(unlimited, 1, WORK_FOR_A_TRIAL);
  PipDist *dist = pip_formula_evaluate(formula, knobs, NULL, budget, NULL);
  *fails = !dist && pip_budget_check(budget, NULL);
  return dist;
}

static PipDist *find_odds(const char *text) {
  g_autoptr(PipFormula) formula = pip_formula_parse(text, NULL);
  gboolean fails = FALSE;
  return formula && !pip_formula_get_knobs(formula)[0] ? try_formula(formula, 0, &fails) : NULL;
}

static gboolean steps_run(const char *text, gconstpointer shared) {
  g_autoptr(PipSteps) steps = pip_steps_parse(text, shared, NULL);
  return steps != NULL;
}

static gboolean runs_with(const PipFormula *formula, gint64 knob_value) {
  gboolean fails = FALSE;
  g_autoptr(PipDist) dist = try_formula(formula, knob_value, &fails);
  return dist || !fails;
}

/* With knobs, it is enough that it runs for small values or for larger ones. */
static gboolean formula_runs(const char *text, gconstpointer data) {
  if (pip_offer_is_steps(text))
    return steps_run(text, NULL);
  g_autoptr(PipFormula) formula = pip_formula_parse(text, NULL);
  if (!formula || pip_formula_get_use(formula, 0))
    return formula != NULL;
  return runs_with(formula, 3) || (pip_formula_get_knobs(formula)[0] && runs_with(formula, 20));
}

static const PipJudge formula_judge = {formula_runs, NULL, find_odds};

PipFormula *pip_formula_read(const char *text, GError **error) {
  return pip_dialect_read(text, &formula_judge, error);
}

PipRemark *pip_formula_doubt_names(const PipFormula *self, const PipBindings *knobs) {
  return pip_dialect_doubt_names(self, knobs, &formula_judge);
}

void pip_formula_explain_names(const PipFormula *self, const PipBindings *knobs, GError **error) {
  g_autoptr(PipRemark) doubt = error && g_error_matches(*error, PIP_ERROR, PIP_ERROR_UNKNOWN_NAME)
                                   ? pip_formula_doubt_names(self, knobs)
                                   : NULL;
  if (!doubt)
    return;
  g_autofree char *message = (*error)->message;
  (*error)->message =
      g_strconcat(message, g_str_has_suffix(message, ".") ? " " : ". ", doubt->message, NULL);
  for (guint i = 0; i < doubt->fixes->len; i++) {
    const PipFix *fix = doubt->fixes->pdata[i];
    pip_error_add_fix(error, fix->place, fix->spelling);
  }
}

GPtrArray *pip_formula_list_notes(const PipFormula *self) {
  return pip_dialect_list_notes(self, (int)strlen(self->text), &formula_judge);
}

GPtrArray *pip_steps_list_notes(const PipSteps *self) {
  const char *shared = self->store->text + self->length;
  GPtrArray *notes = pip_dialect_list_notes(
      self->store, self->length, &(PipJudge){steps_run, *shared ? shared + 1 : NULL, find_odds});
  pip_steps_note_hidden_outcomes(self, notes);
  return notes;
}
