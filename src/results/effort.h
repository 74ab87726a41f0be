#pragma once

#include "results/cache.h"

/* How far a computation has come. One thread may look while others advance it. */
typedef struct _PipProgress PipProgress;

PipProgress *pip_progress_new(void);
PipProgress *pip_progress_ref(PipProgress *self);
void pip_progress_unref(PipProgress *self);
/* From 0 to 1; negative until a first step is done, when a progress bar should pulse. */
double pip_progress_get(const PipProgress *self);
void pip_progress_set(PipProgress *self, gsize done, gsize total);

/* What a computation may use. It takes its own references. */
typedef struct {
  PipCache *cache;       /* or NULL; keep one for as long as a study is being edited */
  PipProgress *progress; /* or NULL */
  double time_limit;     /* in seconds; 0 for none */
} PipEffort;

#define PIP_EFFORT_DEFAULT ((PipEffort){.time_limit = PIP_DEFAULT_TIME_LIMIT_SECONDS})

/* A copy with its own references, and a cache where it had none. NULL stands for the default. */
PipEffort pip_effort_copy(const PipEffort *self);
void pip_effort_clear(PipEffort *self);

/* One of many independent steps. It may run on any thread. Failure ends them all. */
typedef gboolean (*PipWorkFunc)(gsize step, PipMemo *memo, gpointer data, GError **error);

/* Runs the steps, on all processors once they prove slow enough to be worth it. Needs a cache. */
gboolean pip_effort_run(const PipEffort *self, gsize n_steps, PipWorkFunc func, gpointer data,
                        PipBudget *budget, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipProgress, pip_progress_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipEffort, pip_effort_clear)
