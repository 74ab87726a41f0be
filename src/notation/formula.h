#pragma once

#include "engine/bindings.h"
#include "engine/error.h"

/* A parsed formula. Immutable, so threads may share it. */
typedef struct _PipFormula PipFormula;

/* The notation and nothing else; what users type goes to pip_formula_read(). Errors carry their
 * place. */
PipFormula *pip_formula_parse(const char *text, GError **error);
PipFormula *pip_formula_ref(const PipFormula *self);
void pip_formula_unref(PipFormula *self);

/* As it was written. The places of its errors and uses are in this text. */
const char *pip_formula_get_text(const PipFormula *self);
/* The same in the notation, for use within a longer formula or steps. */
const char *pip_formula_get_notation(const PipFormula *self);
/* The names that no let binds, each once, as first written. NULL-terminated. */
const char *const *pip_formula_get_knobs(const PipFormula *self);
gboolean pip_formula_has_dice(const PipFormula *self);
/* The value of a formula of knobs. Dice in it are an error. */
gboolean pip_formula_evaluate_number(const PipFormula *self, const PipBindings *knobs,
                                     gint64 *value, GError **error);
/* The text with every use of a knob replaced: by another name, a number or a bracketed formula. */
char *pip_formula_replace_knob(const PipFormula *self, const char *name, const char *replacement);

/* A throw of another roll of the study, as in roll("Sword attack", stress). */
typedef struct {
  char *roll;
  char *result;   /* NULL for its first */
  PipPlace place; /* of the roll's name, within its quotes */
} PipRollUse;

/* NULL past the last. */
const PipRollUse *pip_formula_get_use(const PipFormula *self, guint index);
/* A roll's name as a formula writes it: without quotation marks, line breaks and outer spaces. */
char *pip_roll_name_tidy(const char *name);

/* The formula in plain words. Knobs with a value in the bindings, which may be NULL, read as that
 * value, and the others by name. */
char *pip_formula_describe(const PipFormula *self, const PipBindings *knobs);

/* Whether a knob may have this name. The error says why not. */
gboolean pip_formula_check_name(const char *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipFormula, pip_formula_unref)
