#pragma once

#include "steps/steps.h"

/* The text, after the declarations of the shared dice and decks that it uses. */
char *pip_steps_print_standalone(const PipSteps *self);
