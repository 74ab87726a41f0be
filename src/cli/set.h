#pragma once

#include "cli/sources.h"

/* Carries out one --set NAME=VALUE in every source, and says its own errors. */
PipExit pip_apply_setting(PipSources *self, const char *text);
