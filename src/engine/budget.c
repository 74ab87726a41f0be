#include "engine/budget.h"

#include <glib/gi18n.h>
#include <stdatomic.h>
#include <sys/mman.h>

#include "engine/pace.h"

/* Work between two looks at the clock: well under a millisecond. */
#define WORK_PER_CHECK 200000
/* What the rounds of a plain loop between two checks are taken to cost. */
#define WORK_PER_STEP 20000
/* In seconds: the shortest stretch that a pace is judged by. */
#define LEAST_STRETCH 0.15
/* Tasks differ, so they are given up only where they seem to need the time limit so many times. */
#define HOPELESS_FACTOR 4
#define SMALL_PAGE ((gsize)4 << 10)
#define HUGE_PAGE ((gsize)2 << 20)

struct _PipBudget {
  GCancellable *cancellable;
  double seconds;
  gint64 started;
  atomic_size_t bytes;
  gint64 depth;
  gint64 work_left; /* counts only with a depth */
};

/* Stands before each block. Two words keep malloc's alignment. */
typedef struct {
  PipBudget *budget;
  gsize bytes;
} Header;

static _Thread_local gsize unchecked_work;

PipBudget *pip_budget_new(GCancellable *cancellable, double seconds) {
  PipBudget *self = g_atomic_rc_box_new0(PipBudget);
  self->cancellable = cancellable ? g_object_ref(cancellable) : NULL;
  self->seconds = seconds;
  self->started = g_get_monotonic_time();
  return self;
}

PipBudget *pip_budget_new_deeper(const PipBudget *outer, gint64 depth, gsize work) {
  PipBudget *self = pip_budget_new(outer->cancellable, outer->seconds);
  self->started = outer->started;
  self->depth = depth;
  self->work_left = (gint64)work;
  unchecked_work = 0;
  return self;
}

gint64 pip_budget_get_depth(const PipBudget *self) {
  return self->depth;
}

PipBudget *pip_budget_ref(PipBudget *self) {
  return g_atomic_rc_box_acquire(self);
}

static void clear(gpointer data) {
  PipBudget *self = data;
  g_clear_object(&self->cancellable);
}

void pip_budget_unref(PipBudget *self) {
  g_atomic_rc_box_release_full(self, clear);
}

gboolean pip_budget_check(PipBudget *self, GError **error) {
  if (g_cancellable_set_error_if_cancelled(self->cancellable, error))
    return FALSE;
  if (self->seconds > 0 && g_get_monotonic_time() - self->started > self->seconds * G_USEC_PER_SEC)
    return pip_error_set(error, PIP_ERROR_TIME_LIMIT, PIP_NOWHERE,
                         _("This takes longer than the time limit of %g s"), self->seconds);
  if (self->depth && (self->work_left -= WORK_PER_STEP) < 0)
    return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE, "Out of work for a second look");
  return TRUE;
}

gboolean pip_budget_spend(PipBudget *self, gsize work, GError **error) {
  unchecked_work += work;
  if (G_LIKELY(unchecked_work < WORK_PER_CHECK))
    return TRUE;
  if (self->depth)
    self->work_left -= (gint64)unchecked_work;
  unchecked_work = 0;
  return pip_budget_check(self, error);
}

gboolean pip_pace_end_stretch(PipPace *self) {
  gint64 now = g_get_monotonic_time();
  self->stretches[1] = self->stretches[0];
  self->stretches[0] = self->last_look ? (double)(now - self->last_look) / G_USEC_PER_SEC : 0;
  self->last_look = now;
  return MIN(self->stretches[0], self->stretches[1]) >= LEAST_STRETCH;
}

gboolean pip_pace_check(const PipPace *self, double n_done, double n_tasks, const PipBudget *budget,
                        GError **error) {
  double each = MIN(2 * self->stretches[0], 4 * self->stretches[1]) / n_done;
  return budget->seconds <= 0 || each * (n_tasks - n_done) <= HOPELESS_FACTOR * budget->seconds ||
         pip_error_set(error, PIP_ERROR_TIME_LIMIT, PIP_NOWHERE,
                       _("This would take far longer than the time limit of %g s"),
                       budget->seconds);
}

static gboolean fail_memory(GError **error) {
  return pip_error_set(error, PIP_ERROR_MEMORY_LIMIT, PIP_NOWHERE,
                       _("This needs more than the memory limit of %d GiB"),
                       (int)(PIP_MAX_MEMORY_BYTES >> 30));
}

gboolean pip_budget_reserve(PipBudget *self, gsize bytes, GError **error) {
  if (bytes > PIP_MAX_MEMORY_BYTES)
    return fail_memory(error);
  if (atomic_fetch_add(&self->bytes, bytes) + bytes <= PIP_MAX_MEMORY_BYTES)
    return TRUE;
  pip_budget_release(self, bytes);
  return fail_memory(error);
}

void pip_budget_release(PipBudget *self, gsize bytes) {
  atomic_fetch_sub(&self->bytes, bytes);
}

/* Mapping and unmapping a large block page by page takes longer than computing with it, and cannot
 * be cancelled. */
static void prefer_huge_pages(gpointer block, gsize bytes) {
#ifdef MADV_HUGEPAGE
  gsize offset = (guintptr)block % SMALL_PAGE;
  if (bytes >= 2 * HUGE_PAGE)
    madvise((char *)block - offset, bytes + offset, MADV_HUGEPAGE);
#endif
}

static gpointer obtain(PipBudget *self, gpointer block, gsize count, gsize size, gboolean zeroed,
                       GError **error) {
  gsize bytes = 0;
  if (!g_size_checked_mul(&bytes, count, size) || bytes > PIP_MAX_MEMORY_BYTES) {
    fail_memory(error);
    return NULL;
  }
  bytes += sizeof(Header);
  Header *old = block ? (Header *)block - 1 : NULL;
  PipBudget *payer = old ? old->budget : self;
  gsize old_bytes = old ? old->bytes : 0;
  gsize growth = bytes > old_bytes ? bytes - old_bytes : 0;
  if (!pip_budget_spend(self, 50 + growth / 4, error) || !pip_budget_reserve(payer, growth, error))
    return NULL;

  /* calloc() passes over the allocator's cache of small blocks. */
  gboolean is_small = bytes < SMALL_PAGE;
  Header *header = old                   ? g_try_realloc(old, bytes)
                   : zeroed && !is_small ? g_try_malloc0(bytes)
                                         : g_try_malloc(bytes);
  if (!header) {
    pip_budget_release(payer, growth);
    pip_error_set(error, PIP_ERROR_MEMORY_LIMIT, PIP_NOWHERE,
                  _("This needs more memory than the computer can spare"));
    return NULL;
  }
  if (zeroed && is_small)
    memset(header, 0, bytes);
  prefer_huge_pages(header, bytes);
  if (bytes < old_bytes)
    pip_budget_release(payer, old_bytes - bytes);
  *header = (Header){old_bytes ? payer : pip_budget_ref(payer), bytes};
  return header + 1;
}

gpointer pip_budget_alloc(PipBudget *self, gsize count, gsize size, GError **error) {
  return obtain(self, NULL, count, size, TRUE, error);
}

gpointer pip_budget_resize(PipBudget *self, gpointer block, gsize count, gsize size,
                           GError **error) {
  return obtain(self, block, count, size, FALSE, error);
}

void pip_budget_free(gpointer block) {
  if (!block)
    return;
  Header *header = (Header *)block - 1;
  pip_budget_release(header->budget, header->bytes);
  pip_budget_unref(header->budget);
  g_free(header);
}

gboolean pip_budget_grow(PipBudget *self, gpointer location, gsize *capacity, gsize needed,
                         gsize size, GError **error) {
  if (G_LIKELY(needed <= *capacity))
    return TRUE;
  gsize count = MAX(MAX(needed, *capacity + *capacity / 2), 16);
  gpointer block = NULL;
  memcpy(&block, location, sizeof block);
  block = pip_budget_resize(self, block, count, size, error);
  if (!block)
    return FALSE;
  memcpy(location, &block, sizeof block);
  *capacity = count;
  return TRUE;
}
