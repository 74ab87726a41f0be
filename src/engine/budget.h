#pragma once

#include <gio/gio.h>

#include "engine/error.h"
#include "engine/limit.h"

/* What one evaluation may use: time, memory and the user's patience. Threads may share it. */
typedef struct _PipBudget PipBudget;

/* The clock starts now; 0 seconds is no time limit. The cancellable may be NULL. */
PipBudget *pip_budget_new(GCancellable *cancellable, double seconds);
/* For a second look within the time of another: endless rolls are followed for at least so many
 * explosions or rounds, and so much work ends it with a PIP_ERROR_SIZE_LIMIT. Work is counted, not
 * timed, so it ends alike on every computer. For one thread. */
PipBudget *pip_budget_new_deeper(const PipBudget *outer, gint64 depth, gsize work);
/* 0 but in a second look. */
gint64 pip_budget_get_depth(const PipBudget *self);
PipBudget *pip_budget_ref(PipBudget *self);
void pip_budget_unref(PipBudget *self);

/* Call from every loop whose length the user decides, with the work done since the last call in
 * rough nanoseconds. Cheap: it looks at the clock only now and then. */
gboolean pip_budget_spend(PipBudget *self, gsize work, GError **error);
/* Looks at the clock and the cancellable now. */
gboolean pip_budget_check(PipBudget *self, GError **error);

/* Zeroed memory that counts against the limit until pip_budget_free(). */
gpointer pip_budget_alloc(PipBudget *self, gsize count, gsize size, GError **error);
/* Grows or shrinks such a block, or makes one from NULL. New bytes are not zeroed. On failure the
 * old block stays valid. */
gpointer pip_budget_resize(PipBudget *self, gpointer block, gsize count, gsize size,
                           GError **error);
void pip_budget_free(gpointer block);
/* Makes room for so many items in the array that the pointer at the location holds. */
gboolean pip_budget_grow(PipBudget *self, gpointer location, gsize *capacity, gsize needed,
                         gsize size, GError **error);
/* For long plain loops: checks on every 4096th round. */
static inline gboolean pip_budget_step(PipBudget *self, gsize round, GError **error) {
  return G_LIKELY(round % 4096 != 4095) || pip_budget_check(self, error);
}

/* Counts memory that was allocated some other way. */
gboolean pip_budget_reserve(PipBudget *self, gsize bytes, GError **error);
void pip_budget_release(PipBudget *self, gsize bytes);

static inline void pip_budget_free_indirect(void *location) {
  pip_budget_free(*(void **)location);
}

/* Like g_autofree, for memory from a budget. */
#define pip_autofree __attribute__((cleanup(pip_budget_free_indirect)))

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipBudget, pip_budget_unref)
