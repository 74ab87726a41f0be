#pragma once

#include "evaluate/formula.h"
#include "evaluate/pasted.h"

/* From words such as "n=3 target=5". */
PipBindings *bindings_from(const char *words);
PipDist *try_formula(const char *text, const char *knobs, GError **error);
/* Asserts that there is a result. */
PipDist *result_of(const char *text);
double chance_of(const PipDist *dist, gint64 outcome);
