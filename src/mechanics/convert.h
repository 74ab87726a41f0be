#pragma once

#include "mechanics/settings.h"

/* What a converted formula calls its result. */
#define PIP_FORMULA_RESULT "rolled"

/* Convert to Steps: the same roll as Steps, for any values of the knobs. Its inputs hold what the
 * fields held. The knobs give the values that its text declares for them. The result takes none of
 * the watched names, which may be NULL. Only for a roll without a program. Fails for a faulty
 * field. */
PipSettings *pip_settings_convert_to_steps(const PipSettings *self, const PipBindings *knobs,
                                           const char *const *watched, GError **error);
/* Whether its only result is named just as a mechanic's is called, as after converting. Charts
 * then have no need to name it. */
gboolean pip_settings_have_plain_result(const PipSettings *self);
