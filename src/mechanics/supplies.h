#pragma once

#include "mechanics/kind.h"

/* Calls the function, with the other rolls that the settings use supplied through the knobs. */
gboolean pip_run_supplied(PipRun *run, PipRunFunc func, PipOutputs *outputs, GError **error);
/* What the function makes of the run; in outputs.c. */
PipOutputs *pip_run(PipRun *run, PipRunFunc func, GError **error);
