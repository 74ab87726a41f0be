#pragma once

#include <glib.h>

/* A set of entries that keeps to a fixed size by forgetting those that have not been used lately.
 * An entry is its own key. For one thread at a time. */
typedef struct _PipStore PipStore;

/* It holds about twice the bytes and twice the entries given here. */
PipStore *pip_store_new(GHashFunc hash, GEqualFunc equal, GDestroyNotify free_entry, gsize bytes,
                        guint n_entries);
void pip_store_free(PipStore *self);
void pip_store_clear(PipStore *self);

/* NULL on a miss. The entry is valid until the store is next used. */
gpointer pip_store_lookup(PipStore *self, gconstpointer key);
/* Takes over the entry. */
void pip_store_add(PipStore *self, gpointer entry, gsize bytes);
