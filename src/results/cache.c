#include "results/cache.h"

#include <string.h>

#include "engine/store.h"

#define GENERATION_BYTES ((gsize)16 << 20)
#define BYTES_BESIDE_OUTCOMES 512
#define SYNTAX_BYTES_PER_CHARACTER 32

typedef struct {
  PipSettings *settings; /* the key begins with their address, which this keeps from being reused */
  GBytes *key;
  PipOutputs *outputs;
} Entry;

struct _PipCache {
  GMutex lock;
  PipStore *entries;
  gconstpointer last_program; /* only compared */
  GPtrArray *memos;
};

static guint entry_hash(gconstpointer entry) {
  return g_bytes_hash(((const Entry *)entry)->key);
}

static gboolean entry_equal(gconstpointer a, gconstpointer b) {
  return g_bytes_equal(((const Entry *)a)->key, ((const Entry *)b)->key);
}

static void entry_free(gpointer data) {
  Entry *entry = data;
  pip_settings_unref(entry->settings);
  g_bytes_unref(entry->key);
  pip_outputs_unref(entry->outputs);
  g_free(entry);
}

PipCache *pip_cache_new(void) {
  PipCache *self = g_atomic_rc_box_new0(PipCache);
  g_mutex_init(&self->lock);
  self->entries = pip_store_new(entry_hash, entry_equal, entry_free, GENERATION_BYTES, G_MAXUINT);
  self->memos = g_ptr_array_new_with_free_func((GDestroyNotify)pip_memo_free);
  return self;
}

PipCache *pip_cache_ref(PipCache *self) {
  return g_atomic_rc_box_acquire(self);
}

static void cache_clear(gpointer data) {
  PipCache *self = data;
  g_mutex_clear(&self->lock);
  pip_store_free(self->entries);
  g_ptr_array_unref(self->memos);
}

void pip_cache_unref(PipCache *self) {
  g_atomic_rc_box_release_full(self, cache_clear);
}

PipMemo *pip_cache_borrow_memo(PipCache *self) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  return self->memos->len ? g_ptr_array_steal_index(self->memos, self->memos->len - 1)
                          : pip_memo_new();
}

void pip_cache_return_memo(PipCache *self, PipMemo *memo) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_ptr_array_add(self->memos, memo);
}

static PipOutputs *find(PipCache *self, GBytes *key) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  const Entry *entry = pip_store_lookup(self->entries, &(Entry){.key = key});
  return entry ? pip_outputs_ref(entry->outputs) : NULL;
}

static void keep(PipCache *self, const PipSettings *settings, GBytes *key, PipOutputs *outputs) {
  gsize bytes =
      BYTES_BESIDE_OUTCOMES + (outputs->joint ? pip_joint_count_bytes(outputs->joint) : 0);
  for (guint i = 0; i < outputs->dists->len; i++) {
    const PipDist *dist = pip_outputs_get(outputs, i)->dist;
    bytes += BYTES_BESIDE_OUTCOMES + dist->length * (sizeof *dist->values + sizeof *dist->weights);
  }
  if (bytes > 4 * GENERATION_BYTES)
    return;

  /* An entry also keeps its program alive. A run of entries of one program counts that once. */
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  const char *program = pip_settings_get_program(settings);
  if (program && program != self->last_program) {
    bytes += MIN(strlen(program) * SYNTAX_BYTES_PER_CHARACTER, GENERATION_BYTES / 4);
    self->last_program = program;
  }
  Entry entry = {pip_settings_ref(settings), g_bytes_ref(key), pip_outputs_ref(outputs)};
  pip_store_add(self->entries, g_memdup2(&entry, sizeof entry), bytes);
}

PipOutputs *pip_cache_evaluate(PipCache *self, const PipSettings *settings,
                               const PipBindings *knobs, PipMemo *memo, PipBudget *budget,
                               PipSlot *culprit, GError **error) {
  g_autoptr(GBytes) key = pip_settings_make_key(settings, knobs);
  PipOutputs *outputs = find(self, key);
  if (outputs)
    return outputs;

  outputs = pip_outputs_evaluate(settings, knobs, memo, budget, culprit, error);
  if (outputs)
    keep(self, settings, key, outputs);
  return outputs;
}
