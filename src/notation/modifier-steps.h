#pragma once

#include "notation/node.h"

/* A modifier as steps say it. The text is that which the term was read from. */

/* Its condition, as it follows a “where”. */
char *pip_modifier_write_where(const PipModifier *self, const PipDiceTerm *term, const char *text);
/* The line that does the same to a hand. NULL where no one line does, as for counts and for
 * rerolls, several of which are one. */
char *pip_modifier_write_step(const PipModifier *self, const PipDiceTerm *term, const char *text,
                              const char *hand);
