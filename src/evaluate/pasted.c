#include "evaluate/pasted.h"

#include "evaluate/formula.h"
#include "steps/outcome-order.h"
#include "steps/syntax.h"

/* A few milliseconds. An offer that takes longer is taken to run. */
#define WORK_FOR_A_TRIAL ((gsize)5000000)
/* Later trials for the same text get ever less, since somebody is waiting. */
#define FULL_TRIALS 4

typedef struct {
  gsize *n_trials;
  const char *shared; /* the study's definitions, for steps */
} Court;

static PipDist *try_formula(const Court *court, const PipFormula *formula, gint64 knob_value,
                            gboolean *fails) {
  g_autoptr(PipBindings) knobs = pip_bindings_new();
  for (const char *const *name = pip_formula_get_knobs(formula); *name; name++)
    pip_bindings_set(knobs, *name, knob_value);
  g_autoptr(PipBudget) unlimited = pip_budget_new(NULL, 0);
  gsize rank = ++*court->n_trials;
  g_autoptr(PipBudget) budget =
      pip_budget_new_deeper(unlimited, 1, WORK_FOR_A_TRIAL / MAX(rank, FULL_TRIALS) * FULL_TRIALS);
  PipDist *dist = pip_formula_evaluate(formula, knobs, NULL, budget, NULL);
  *fails = !dist && pip_budget_check(budget, NULL);
  return dist;
}

static PipDist *find_odds(const char *text, gconstpointer court) {
  g_autoptr(PipFormula) formula = pip_formula_parse(text, NULL);
  gboolean fails = FALSE;
  return formula && !pip_formula_get_knobs(formula)[0] ? try_formula(court, formula, 0, &fails)
                                                       : NULL;
}

static gboolean steps_run(const char *text, gconstpointer court) {
  g_autoptr(PipSteps) steps = pip_steps_parse(text, ((const Court *)court)->shared, NULL);
  return steps != NULL;
}

static gboolean runs_with(const Court *court, const PipFormula *formula, gint64 knob_value) {
  gboolean fails = FALSE;
  g_autoptr(PipDist) dist = try_formula(court, formula, knob_value, &fails);
  return dist || !fails;
}

/* With knobs, it is enough that it runs for small values or for larger ones. */
static gboolean formula_runs(const char *text, gconstpointer court) {
  if (pip_offer_is_steps(text))
    return steps_run(text, court);
  g_autoptr(PipFormula) formula = pip_formula_parse(text, NULL);
  if (!formula || pip_formula_get_use(formula, 0))
    return formula != NULL;
  return runs_with(court, formula, 3) ||
         (pip_formula_get_knobs(formula)[0] && runs_with(court, formula, 20));
}

/* Lasts as long as the enclosing block. */
#define JUDGE(runs, shared) (&(PipJudge){runs, &(Court){&(gsize){0}, shared}, find_odds})

PipFormula *pip_formula_read(const char *text, GError **error) {
  return pip_dialect_read(text, JUDGE(formula_runs, NULL), error);
}

PipRemark *pip_formula_doubt_names(const PipFormula *self, const PipBindings *knobs) {
  return pip_dialect_doubt_names(self, knobs, JUDGE(formula_runs, NULL));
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
  return pip_dialect_list_notes(self, (int)strlen(self->text), JUDGE(formula_runs, NULL));
}

GPtrArray *pip_steps_list_notes(const PipSteps *self) {
  const char *shared = self->store->text + self->length;
  GPtrArray *notes = pip_dialect_list_notes(self->store, self->length,
                                            JUDGE(steps_run, *shared ? shared + 1 : NULL));
  pip_steps_note_hidden_outcomes(self, notes);
  return notes;
}
