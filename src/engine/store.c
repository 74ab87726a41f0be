#include "engine/store.h"

/* Entries that are used move to the young table. When that is full it replaces the old one, so
 * nothing needs to be ordered by age. */
struct _PipStore {
  GHashTable *young; /* entry → its bytes */
  GHashTable *old;
  gsize young_bytes;
  gsize most_bytes;
  guint most_entries;
};

PipStore *pip_store_new(GHashFunc hash, GEqualFunc equal, GDestroyNotify free_entry, gsize bytes,
                        guint n_entries) {
  PipStore *self = g_new(PipStore, 1);
  *self = (PipStore){g_hash_table_new_full(hash, equal, free_entry, NULL),
                     g_hash_table_new_full(hash, equal, free_entry, NULL), 0, bytes, n_entries};
  return self;
}

void pip_store_free(PipStore *self) {
  g_hash_table_unref(self->young);
  g_hash_table_unref(self->old);
  g_free(self);
}

static void age(PipStore *self) {
  GHashTable *dropped = self->old;
  g_hash_table_remove_all(dropped);
  self->old = self->young;
  self->young = dropped;
  self->young_bytes = 0;
}

void pip_store_clear(PipStore *self) {
  age(self);
  age(self);
}

void pip_store_add(PipStore *self, gpointer entry, gsize bytes) {
  if (self->young_bytes + bytes > self->most_bytes ||
      g_hash_table_size(self->young) == self->most_entries)
    age(self);
  self->young_bytes += bytes;
  g_hash_table_replace(self->young, entry, GSIZE_TO_POINTER(bytes));
}

gpointer pip_store_lookup(PipStore *self, gconstpointer key) {
  gpointer entry = NULL;
  gpointer bytes = NULL;
  if (!g_hash_table_lookup_extended(self->young, key, &entry, NULL) &&
      g_hash_table_size(self->old) > 0 &&
      g_hash_table_steal_extended(self->old, key, &entry, &bytes))
    pip_store_add(self, entry, GPOINTER_TO_SIZE(bytes));
  return entry;
}
