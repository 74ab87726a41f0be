#pragma once

#include "engine/chance.h"
#include "mechanics/words.h"

/* One result of a roll. */
typedef struct {
  char *name;    /* NULL for the only result of a mechanic */
  PipDist *dist; /* may be empty, never NULL */
  PipResultKind kind;
  GStrv labels; /* what the roll itself calls the outcomes 0, 1, …; or NULL */
  char *words;  /* how the roll was understood, where a caller wants to say so; or NULL */

  /* In the answer to an inquiry. */
  guint index;          /* among the roll's results */
  const char *obstacle; /* a sentence on why it is empty */
  gboolean has_success;
  PipChance success; /* that the condition for success holds */
} PipNamedDist;

PipNamedDist *pip_named_dist_new(const char *name, const PipDist *dist);
/* The same result under another name. */
PipNamedDist *pip_named_dist_copy(const PipNamedDist *self, const char *name);
/* NULL where the roll has no label of its own for it. */
const char *pip_named_dist_get_label(const PipNamedDist *self, gint64 outcome);
void pip_named_dist_free(PipNamedDist *self);
/* An empty array that owns the PipNamedDist put into it. */
GPtrArray *pip_named_dists_new(void);
