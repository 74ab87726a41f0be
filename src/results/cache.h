#pragma once

#include "mechanics/outputs.h"

/* Remembers what rolls came to, so that the points of a sweep and successive moves of a slider
 * share their work. Bounded in size. Threads may share it. */
typedef struct _PipCache PipCache;

PipCache *pip_cache_new(void);
PipCache *pip_cache_ref(PipCache *self);
void pip_cache_unref(PipCache *self);

/* A memo for the calling thread alone, until it is given back. */
PipMemo *pip_cache_borrow_memo(PipCache *self);
void pip_cache_return_memo(PipCache *self, PipMemo *memo);

/* pip_outputs_evaluate(), unless the outputs are known. */
PipOutputs *pip_cache_evaluate(PipCache *self, const PipSettings *settings,
                               const PipBindings *knobs, PipMemo *memo, PipBudget *budget,
                               PipSlot *culprit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipCache, pip_cache_unref)
