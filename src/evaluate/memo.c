#include "evaluate/memo.h"

/* When it is full it starts afresh: what a sweep shares is back after one point. */
#define MAX_BYTES ((gsize)24 << 20)
#define BYTES_PER_ENTRY 200

typedef struct {
  guint hash;
  const char *text;
  gsize text_length;
  const gint64 *values;
  gsize n_values;
} Key;

struct _PipMemo {
  GHashTable *dists; /* Key → PipDist */
  GArray *values;    /* of the key being looked up */
  gsize bytes;
};

static guint key_hash(gconstpointer key) {
  return ((const Key *)key)->hash;
}

static gboolean key_equal(gconstpointer first, gconstpointer second) {
  const Key *a = first, *b = second;
  return a->text_length == b->text_length && a->n_values == b->n_values &&
         memcmp(a->values, b->values, a->n_values * sizeof *a->values) == 0 &&
         memcmp(a->text, b->text, a->text_length) == 0;
}

PipMemo *pip_memo_new(void) {
  PipMemo *self = g_new0(PipMemo, 1);
  self->dists = g_hash_table_new_full(key_hash, key_equal, g_free, (GDestroyNotify)pip_dist_unref);
  self->values = g_array_sized_new(FALSE, FALSE, sizeof(gint64), 8);
  return self;
}

void pip_memo_free(PipMemo *self) {
  g_hash_table_unref(self->dists);
  g_array_unref(self->values);
  g_free(self);
}

static Key borrow_key(PipMemo *self, const char *text, const PipNode *node, const gint64 *slots) {
  g_array_set_size(self->values, node->n_inputs);
  gint64 *values = &g_array_index(self->values, gint64, 0);
  guint64 hash = node->text_hash;
  for (gsize i = 0; i < node->n_inputs; i++) {
    values[i] = slots[node->inputs[i]];
    hash = hash * 1000003 + (guint64)values[i];
  }
  return (Key){(guint)(hash ^ (hash >> 32)), text + node->place.start,
               node->place.end - node->place.start, values, node->n_inputs};
}

const PipDist *pip_memo_lookup(PipMemo *self, const char *text, const PipNode *node,
                               const gint64 *slots) {
  Key key = borrow_key(self, text, node, slots);
  return g_hash_table_lookup(self->dists, &key);
}

void pip_memo_store(PipMemo *self, const char *text, const PipNode *node, const gint64 *slots,
                    const PipDist *dist) {
  Key key = borrow_key(self, text, node, slots);
  gsize value_bytes = key.n_values * sizeof *key.values;
  gsize bytes = BYTES_PER_ENTRY + value_bytes + key.text_length +
                dist->length * (sizeof *dist->values + sizeof *dist->weights);
  if (bytes > MAX_BYTES)
    return;
  if (self->bytes + bytes > MAX_BYTES) {
    g_hash_table_remove_all(self->dists);
    self->bytes = 0;
  }
  Key *owned = g_malloc(sizeof key + value_bytes + key.text_length);
  *owned = key;
  owned->values = memcpy(owned + 1, key.values, value_bytes);
  owned->text = memcpy((char *)(owned + 1) + value_bytes, key.text, key.text_length);
  g_hash_table_insert(self->dists, owned, pip_dist_ref(dist));
  self->bytes += bytes;
}
