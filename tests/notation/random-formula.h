#pragma once

#include <glib.h>

/* The rules, which may be NULL, are 128 patterns by letter that replace those of the grammar. */
char *random_formula(GRand *random, const char *const *rules, int depth);
