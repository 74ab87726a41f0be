#pragma once

#include <glib.h>

/* Random steps that are small enough to play in every way. The same seed gives the same text. */
char *write_random_steps(guint32 seed);
