#pragma once

#include "notation/dialect/dialect.h"
#include "steps/steps.h"

/* Formulas as people type and paste them. Whatever is offered has been tried first. */

/* As pip_formula_parse(), but it also reads other spellings that have one meaning, and its errors
 * offer the likely ones of the rest. */
PipFormula *pip_formula_read(const char *text, GError **error);
/* What else its names without a value may be, as L in 5d6-L. NULL where nothing comes to mind. */
PipRemark *pip_formula_doubt_names(const PipFormula *self, const PipBindings *knobs);
/* Adds that to the error about such a name. Any other error is left alone. */
void pip_formula_explain_names(const PipFormula *self, const PipBindings *knobs, GError **error);

/* A PipRemark for each part that its author may have meant otherwise. */
GPtrArray *pip_formula_list_notes(const PipFormula *self);
GPtrArray *pip_steps_list_notes(const PipSteps *self);
