#pragma once

#include "cli/sources.h"

/* Carries out one --set NAME=VALUE in every source, and says its own errors. */
PipExit pip_apply_setting(PipSources *self, const char *text);
/* Carries them all out again, in the study that the heading of the only source describes. A knob
 * that is set becomes that number, which need not be one of its values. */
gboolean pip_repeat_settings(const PipSources *self, PipStudy *study, GError **error);
