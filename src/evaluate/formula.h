#pragma once

#include "engine/dist.h"
#include "notation/formula.h"

/* Remembers the distributions of parts of formulas, by their text and the values of the names in
 * them, so that the points of a sweep share their work. Bounded in size. For one thread at a time.
 */
typedef struct _PipMemo PipMemo;

PipMemo *pip_memo_new(void);
void pip_memo_free(PipMemo *self);

/* The knobs and the memo may be NULL. Errors carry their place. */
PipDist *pip_formula_evaluate(const PipFormula *self, const PipBindings *knobs, PipMemo *memo,
                              PipBudget *budget, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipMemo, pip_memo_free)
