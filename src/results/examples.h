#pragma once

#include "study/study.h"

/* The studies that ship with Pipsmith. They are part of the program, so they need no files. */

/* Their names, such as "rerolls", in the order of the gallery. NULL-terminated. */
const char *const *pip_examples_list(void);
/* A new copy in the user's language; its title and description are for the gallery, and its first
 * chart for the thumbnail. NULL for an unknown name. May be called on any thread. */
PipStudy *pip_example_open(const char *name);
