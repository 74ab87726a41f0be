#pragma once

#include "engine/error.h"

/* Ends the error's message with the name that the written one most likely stands for, if any is
 * close, and offers it for the place. Returns FALSE. */
gboolean pip_error_suggest(GError **error, PipPlace place, const char *written,
                           const GPtrArray *names);
