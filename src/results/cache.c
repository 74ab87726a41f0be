#include "results/cache.h"

#include <string.h>

#include "results/named-dist.h"

/* Entries live in two generations. When the young one is full it replaces the old one, so what is
 * still in use survives, and nothing needs to be ordered by age. */
#define GENERATION_BYTES ((gsize)16 << 20)
#define BYTES_BESIDE_OUTCOMES 512
#define SYNTAX_BYTES_PER_CHARACTER 32

typedef struct {
  PipOutputs outputs; /* first, so that callers can hold the entry by it */
  /* The key begins with the address of one of these, which this reference keeps from being reused.
   */
  PipSettings *settings;
  PipScript *script;
  GBytes *key;
  gsize bytes;
} Entry;

struct _PipCache {
  GMutex lock;
  GHashTable *young; /* Entry by its key */
  GHashTable *old;
  gsize young_bytes;
  gconstpointer last_source; /* only compared */
  GPtrArray *memos;
};

static void entry_clear(gpointer data) {
  Entry *entry = data;
  g_ptr_array_unref(entry->outputs.dists);
  g_ptr_array_unref(entry->outputs.warnings);
  g_clear_pointer(&entry->settings, pip_settings_unref);
  g_clear_pointer(&entry->script, pip_script_unref);
  g_clear_pointer(&entry->key, g_bytes_unref);
}

void pip_outputs_unref(PipOutputs *self) {
  g_atomic_rc_box_release_full(self, entry_clear);
}

static GHashTable *generation_new(void) {
  return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, NULL,
                               (GDestroyNotify)pip_outputs_unref);
}

PipCache *pip_cache_new(void) {
  PipCache *self = g_atomic_rc_box_new0(PipCache);
  g_mutex_init(&self->lock);
  self->young = generation_new();
  self->old = generation_new();
  self->memos = g_ptr_array_new_with_free_func((GDestroyNotify)pip_memo_free);
  return self;
}

PipCache *pip_cache_ref(PipCache *self) {
  return g_atomic_rc_box_acquire(self);
}

static void cache_clear(gpointer data) {
  PipCache *self = data;
  g_mutex_clear(&self->lock);
  g_hash_table_unref(self->young);
  g_hash_table_unref(self->old);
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

/* An entry also keeps its source alive. A run of entries of one source counts that once. */
static gsize count_source_bytes(PipCache *self, const Entry *entry) {
  if (!entry->script || self->last_source == entry->script)
    return 0;
  self->last_source = entry->script;
  return MIN(strlen(pip_script_get_text(entry->script)) * SYNTAX_BYTES_PER_CHARACTER,
             GENERATION_BYTES / 4);
}

static void keep_locked(PipCache *self, Entry *entry) {
  gsize bytes = entry->bytes + count_source_bytes(self, entry);
  if (self->young_bytes + bytes > GENERATION_BYTES) {
    g_hash_table_unref(self->old);
    self->old = self->young;
    self->young = generation_new();
    self->young_bytes = 0;
  }
  self->young_bytes += bytes;
  g_hash_table_replace(self->young, entry->key, g_atomic_rc_box_acquire(entry));
}

static Entry *find(PipCache *self, GBytes *key) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  Entry *entry = g_hash_table_lookup(self->young, key);
  if (entry)
    return g_atomic_rc_box_acquire(entry);

  entry = g_hash_table_lookup(self->old, key);
  if (entry)
    keep_locked(self, g_atomic_rc_box_acquire(entry));
  return entry;
}

static void keep(PipCache *self, Entry *entry) {
  for (guint i = 0; i < entry->outputs.dists->len; i++) {
    const PipDist *dist = ((const PipNamedDist *)entry->outputs.dists->pdata[i])->dist;
    entry->bytes +=
        BYTES_BESIDE_OUTCOMES + dist->length * (sizeof *dist->values + sizeof *dist->weights);
  }
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  if (entry->bytes <= 4 * GENERATION_BYTES)
    keep_locked(self, entry);
}

static GBytes *make_key(const PipRecipe *recipe, const PipBindings *knobs) {
  gsize n_names = g_strv_length((char **)recipe->names);
  gsize length = 1 + 2 * n_names;
  gint64 *words = g_new0(gint64, length);
  words[0] = recipe->settings ? (gintptr)recipe->settings : (gintptr)recipe->script;
  for (gsize i = 0; i < n_names; i++)
    words[1 + 2 * i] = pip_bindings_lookup(knobs, recipe->names[i], &words[2 + 2 * i]);
  return g_bytes_new_take(words, length * sizeof *words);
}

static Entry *entry_new(GPtrArray *warnings) {
  Entry *entry = g_atomic_rc_box_new0(Entry);
  entry->outputs = (PipOutputs){pip_named_dists_new(), warnings};
  entry->bytes = BYTES_BESIDE_OUTCOMES;
  return entry;
}

static Entry *evaluate_settings(const PipSettings *settings, const PipBindings *knobs,
                                PipMemo *memo, PipBudget *budget, PipSlot *culprit,
                                GError **error) {
  g_autoptr(PipDist) dist = pip_settings_evaluate(settings, knobs, memo, budget, culprit, error);
  if (!dist)
    return NULL;
  Entry *entry = entry_new(g_ptr_array_new());
  entry->settings = pip_settings_ref(settings);
  g_ptr_array_add(entry->outputs.dists, pip_named_dist_new(NULL, dist));
  return entry;
}

static Entry *run_script(const PipScript *script, const PipBindings *knobs, PipBudget *budget,
                         GError **error) {
  g_autoptr(PipScriptResult) result = pip_script_run(script, knobs, budget, error);
  if (!result)
    return NULL;
  Entry *entry = entry_new(g_ptr_array_ref(result->warnings));
  entry->script = pip_script_ref(script);
  for (guint i = 0; i < result->outputs->len; i++) {
    const PipScriptOutput *output = result->outputs->pdata[i];
    g_ptr_array_add(entry->outputs.dists, pip_named_dist_new(output->name, output->dist));
  }
  return entry;
}

PipOutputs *pip_cache_evaluate(PipCache *self, const PipRecipe *recipe, const PipBindings *knobs,
                               PipMemo *memo, PipBudget *budget, PipSlot *culprit, GError **error) {
  g_autoptr(GBytes) key = make_key(recipe, knobs);
  Entry *entry = find(self, key);
  if (entry)
    return &entry->outputs;

  if (culprit)
    *culprit = PIP_NO_SLOT;
  entry = recipe->settings
              ? evaluate_settings(recipe->settings, knobs, memo, budget, culprit, error)
              : run_script(recipe->script, knobs, budget, error);
  if (!entry)
    return NULL;
  entry->key = g_steal_pointer(&key);
  keep(self, entry);
  return &entry->outputs;
}
