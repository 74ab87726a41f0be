#include "results/effort.h"

#include <stdatomic.h>

/* Starting threads costs more than it saves on anything quicker. */
#define ALONE_MICROSECONDS 2000
#define MAX_HELPERS 7
/* Neighbouring steps share most, so a thread takes a run of them for its memo. */
#define RUNS_IN_ALL 64

struct _PipProgress {
  atomic_size_t done;
  atomic_size_t total;
};

PipProgress *pip_progress_new(void) {
  return g_atomic_rc_box_new0(PipProgress);
}

PipProgress *pip_progress_ref(PipProgress *self) {
  return g_atomic_rc_box_acquire(self);
}

void pip_progress_unref(PipProgress *self) {
  g_atomic_rc_box_release(self);
}

double pip_progress_get(const PipProgress *self) {
  gsize done = self->done;
  gsize total = self->total;
  return done == 0 || total == 0 ? -1 : MIN((double)done / total, 1);
}

void pip_progress_set(PipProgress *self, gsize done, gsize total) {
  self->done = done;
  self->total = total;
}

PipEffort pip_effort_copy(const PipEffort *self) {
  PipEffort copy = self ? *self : PIP_EFFORT_DEFAULT;
  copy.cache = copy.cache ? pip_cache_ref(copy.cache) : pip_cache_new();
  copy.progress = copy.progress ? pip_progress_ref(copy.progress) : pip_progress_new();
  return copy;
}

void pip_effort_clear(PipEffort *self) {
  g_clear_pointer(&self->cache, pip_cache_unref);
  g_clear_pointer(&self->progress, pip_progress_unref);
}

typedef struct {
  const PipEffort *effort;
  gsize n_steps;
  PipWorkFunc func;
  gpointer data;
  PipBudget *budget;
  atomic_size_t next;
  GError *error; /* the first; set atomically */
} Work;

static gboolean take_step(Work *work, gsize step, PipMemo *memo) {
  GError *error = NULL;
  if (pip_budget_check(work->budget, &error) && work->func(step, memo, work->data, &error)) {
    work->effort->progress->done++;
    return TRUE;
  }
  if (!g_atomic_pointer_compare_and_exchange(&work->error, NULL, error))
    g_error_free(error);
  return FALSE;
}

/* FALSE when there is nothing more to do. */
static gboolean take_run(Work *work, gsize length, PipMemo *memo) {
  gsize first = atomic_fetch_add(&work->next, length);
  for (gsize step = first; step < first + length; step++)
    if (step >= work->n_steps || g_atomic_pointer_get(&work->error) || !take_step(work, step, memo))
      return FALSE;
  return TRUE;
}

static gpointer finish_work(gpointer data) {
  Work *work = data;
  PipMemo *memo = pip_cache_borrow_memo(work->effort->cache);
  while (take_run(work, work->n_steps / RUNS_IN_ALL + 1, memo))
    continue;
  pip_cache_return_memo(work->effort->cache, memo);
  return NULL;
}

static void finish_with_helpers(Work *work) {
  GThread *helpers[MAX_HELPERS];
  gsize n_helpers = MIN(MIN(g_get_num_processors(), work->n_steps - work->next) - 1, MAX_HELPERS);
  for (gsize i = 0; i < n_helpers; i++)
    helpers[i] = g_thread_try_new("pip-sweep", finish_work, work, NULL);
  finish_work(work);
  for (gsize i = 0; i < n_helpers; i++)
    if (helpers[i])
      g_thread_join(helpers[i]);
}

gboolean pip_effort_run(const PipEffort *self, gsize n_steps, PipWorkFunc func, gpointer data,
                        PipBudget *budget, GError **error) {
  Work work = {self, n_steps, func, data, budget};
  pip_progress_set(self->progress, 0, n_steps);

  gint64 deadline = g_get_monotonic_time() + ALONE_MICROSECONDS;
  PipMemo *memo = pip_cache_borrow_memo(self->cache);
  while (take_run(&work, 1, memo) && g_get_monotonic_time() < deadline)
    continue;
  pip_cache_return_memo(self->cache, memo);

  if (!work.error && work.next < n_steps)
    finish_with_helpers(&work);
  if (work.error)
    g_propagate_error(error, work.error);
  return !work.error;
}
