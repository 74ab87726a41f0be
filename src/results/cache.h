#pragma once

#include "anydice/script.h"
#include "mechanics/compute.h"

/* Remembers what rolls came to, so that the points of a sweep and successive moves of a slider
 * share their work. Bounded in size. Threads may share it. */
typedef struct _PipCache PipCache;

PipCache *pip_cache_new(void);
PipCache *pip_cache_ref(PipCache *self);
void pip_cache_unref(PipCache *self);

/* A memo for the calling thread alone, until it is given back. */
PipMemo *pip_cache_borrow_memo(PipCache *self);
void pip_cache_return_memo(PipCache *self, PipMemo *memo);

/* How to compute a roll, in a form that threads may share. It holds no references. */
typedef struct {
  const PipSettings *settings; /* NULL for a script */
  const PipScript *script;
  const char *const *names; /* all that can change the result */
} PipRecipe;

/* What a recipe came to. Immutable. */
typedef struct {
  GPtrArray *dists;    /* of PipNamedDist; a mechanic's only one has no name */
  GPtrArray *warnings; /* of PipRemark */
} PipOutputs;

/* The culprit is as for pip_settings_evaluate(). */
PipOutputs *pip_cache_evaluate(PipCache *self, const PipRecipe *recipe, const PipBindings *knobs,
                               PipMemo *memo, PipBudget *budget, PipSlot *culprit, GError **error);
void pip_outputs_unref(PipOutputs *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipCache, pip_cache_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipOutputs, pip_outputs_unref)
