#include "anydice/cache.h"

/* Small enough to be freed within the time that a cancelled run may take to end. */
#define GENERATION_ENTRIES 25000
#define GENERATION_BYTES ((gsize)16 << 20)
#define MAX_ENTRY_BYTES (GENERATION_BYTES / 4)

typedef struct {
  PipAdKey key;
  PipAdMemory memory;
  PipAdValue values[];
} Entry;

static guint hash_key(gconstpointer data) {
  const PipAdKey *key = data;
  guint hash = GPOINTER_TO_UINT(key->owner) + (guint)key->variant;
  for (guint i = 0; i < key->n_values; i++)
    hash = hash * 1000003U + pip_ad_value_hash(key->values[i]);
  return hash;
}

static gboolean keys_equal(gconstpointer first, gconstpointer second) {
  const PipAdKey *a = first;
  const PipAdKey *b = second;
  if (a->owner != b->owner || a->variant != b->variant || a->n_values != b->n_values)
    return FALSE;
  for (guint i = 0; i < a->n_values; i++)
    if (!pip_ad_value_equal(a->values[i], b->values[i]))
      return FALSE;
  return TRUE;
}

gsize pip_ad_key_size(const PipAdKey *key) {
  gsize size = 0;
  for (guint i = 0; i < key->n_values; i++)
    size += pip_ad_value_size(key->values[i]);
  return size;
}

static void entry_free(gpointer data) {
  Entry *entry = data;
  for (guint i = 0; i < entry->key.n_values; i++)
    pip_ad_value_unref(entry->values[i]);
  pip_ad_value_unref(entry->memory.value);
  g_free(entry);
}

PipAdCache *pip_ad_cache_new(void) {
  return pip_store_new(hash_key, keys_equal, entry_free, GENERATION_BYTES, GENERATION_ENTRIES);
}

const PipAdMemory *pip_ad_cache_lookup(PipAdCache *self, const PipAdKey *key) {
  const Entry *found = pip_store_lookup(self, key);
  return found != NULL ? &found->memory : NULL;
}

/* A large die that is in many keys takes its memory only once. */
static gsize share_of(PipAdValue value) {
  return pip_ad_value_size(value) / (value.kind == PIP_AD_POOL ? value.pool->references : 1);
}

void pip_ad_cache_store(PipAdCache *self, const PipAdKey *key, PipAdMemory memory) {
  gsize own_size = sizeof(Entry) + key->n_values * sizeof(PipAdValue);
  if (own_size + pip_ad_value_size(memory.value) + pip_ad_key_size(key) > MAX_ENTRY_BYTES)
    return;

  Entry *entry = g_malloc(own_size);
  entry->key = *key;
  entry->key.values = entry->values;
  entry->memory = (PipAdMemory){pip_ad_value_ref(memory.value), memory.levels};
  gsize size = own_size + pip_ad_value_size(memory.value);
  for (guint i = 0; i < key->n_values; i++) {
    size += share_of(key->values[i]);
    entry->values[i] = pip_ad_value_ref(key->values[i]);
  }
  pip_store_add(self, entry, size);
}
