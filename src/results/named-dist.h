#pragma once

#include "engine/dist.h"

/* What a roll comes to, past the evaluator: one of these for a mechanic, any number for a script.
 */
typedef struct {
  char *name;
  PipDist *dist; /* may be empty, never NULL */
  char *words;   /* how the roll was understood, where a caller wants to say so; or NULL */
} PipNamedDist;

PipNamedDist *pip_named_dist_new(const char *name, const PipDist *dist);
void pip_named_dist_free(PipNamedDist *self);
/* An empty array that owns the PipNamedDist put into it. */
GPtrArray *pip_named_dists_new(void);
