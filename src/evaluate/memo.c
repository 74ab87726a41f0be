#include "evaluate/memo.h"

#include "engine/store.h"
#include "evaluate/run/machine.h"

#define GENERATION_BYTES ((gsize)16 << 20)
#define BYTES_PER_ENTRY 200
#define MAX_MACHINES 4

typedef struct {
  guint hash;
  const char *text;
  gsize text_length;
  const gint64 *values;
  gsize n_values;
} Key;

typedef struct {
  Key key; /* whose values and text follow the entry */
  PipDist *dist;
} Entry;

struct _PipMemo {
  PipStore *entries;
  GArray *values; /* of the key being looked up */
  GPtrArray *machines;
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

static void entry_free(gpointer entry) {
  pip_dist_unref(((Entry *)entry)->dist);
  g_free(entry);
}

PipMemo *pip_memo_new(void) {
  PipMemo *self = g_new0(PipMemo, 1);
  self->entries = pip_store_new(key_hash, key_equal, entry_free, GENERATION_BYTES, G_MAXUINT);
  self->values = g_array_sized_new(FALSE, FALSE, sizeof(gint64), 8);
  self->machines = g_ptr_array_new_with_free_func((GDestroyNotify)pip_machine_free);
  return self;
}

void pip_memo_free(PipMemo *self) {
  pip_store_free(self->entries);
  g_array_unref(self->values);
  g_ptr_array_unref(self->machines);
  g_free(self);
}

PipMachine *pip_memo_take_machine(PipMemo *self, const PipSteps *steps) {
  for (guint i = 0; i < self->machines->len; i++)
    if (((const PipMachine *)self->machines->pdata[i])->code->steps == steps)
      return g_ptr_array_steal_index(self->machines, i);
  return NULL;
}

void pip_memo_keep_machine(PipMemo *self, PipMachine *machine) {
  if (self->machines->len == MAX_MACHINES)
    g_ptr_array_remove_index(self->machines, 0);
  g_ptr_array_add(self->machines, machine);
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
  const Entry *entry = pip_store_lookup(self->entries, &key);
  return entry ? entry->dist : NULL;
}

void pip_memo_store(PipMemo *self, const char *text, const PipNode *node, const gint64 *slots,
                    const PipDist *dist) {
  Key key = borrow_key(self, text, node, slots);
  gsize value_bytes = key.n_values * sizeof *key.values;
  gsize bytes = BYTES_PER_ENTRY + value_bytes + key.text_length +
                dist->length * (sizeof *dist->values + sizeof *dist->weights);
  if (bytes > 2 * GENERATION_BYTES)
    return;
  Entry *entry = g_malloc(sizeof *entry + value_bytes + key.text_length);
  *entry = (Entry){key, pip_dist_ref(dist)};
  entry->key.values = memcpy(entry + 1, key.values, value_bytes);
  entry->key.text = memcpy((char *)(entry + 1) + value_bytes, key.text, key.text_length);
  pip_store_add(self->entries, entry, bytes);
}
