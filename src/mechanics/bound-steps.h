#pragma once

#include "mechanics/kind.h"

/* The bindings hold the knobs, the inputs at the values of their fields, and the other rolls that
 * the steps use. They last for the call. */
typedef gboolean (*PipBoundFunc)(const PipSteps *steps, const PipBindings *bindings, gpointer data,
                                 GError **error);

/* For a Steps roll: calls the function with all that a run of it needs. In steps.c. */
gboolean pip_settings_bind_steps(const PipSettings *self, const PipBindings *knobs,
                                 PipBudget *budget, PipBoundFunc func, gpointer data,
                                 GError **error);
