#pragma once

#include "anydice/script.h"

/* Parses an AnyDice program. Where the fault is a newcomer's slip, the error offers the lines as
 * they should be. */
PipScript *pip_script_read(const char *text, GError **error);

/* A term of the notation, such as 4d6kh3, in AnyDice's language. NULL where that takes more than a
 * call of a built-in function. */
char *pip_script_spell_dice(const char *notation);
