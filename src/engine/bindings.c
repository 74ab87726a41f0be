#include "engine/bindings.h"

struct _PipBindings {
  GHashTable *values;   /* folded name → gint64 */
  GHashTable *supplies; /* NULL without any */
};

char *pip_name_fold(const char *name) {
  if (g_str_is_ascii(name))
    return g_ascii_strdown(name, -1);
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  g_autofree char *folded = g_utf8_casefold(valid, -1);
  return g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
}

gboolean pip_name_equal(const char *a, const char *b) {
  g_autofree char *folded_a = pip_name_fold(a);
  g_autofree char *folded_b = pip_name_fold(b);
  return g_str_equal(folded_a, folded_b);
}

gboolean pip_names_contain(const char *const *names, const char *name) {
  while (*names && !pip_name_equal(*names, name))
    names++;
  return *names != NULL;
}

PipBindings *pip_bindings_new(void) {
  PipBindings *self = g_new0(PipBindings, 1);
  self->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

static void add_supply(PipBindings *self, char *key, PipUsedRoll *supply) {
  if (!self->supplies)
    self->supplies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_insert(self->supplies, key, supply);
}

static void copy_supply(gpointer key, gpointer supply, gpointer copy) {
  add_supply(copy, g_strdup(key), supply);
}

PipBindings *pip_bindings_copy(const PipBindings *self) {
  PipBindings *copy = pip_bindings_new();
  if (!self)
    return copy;
  GHashTableIter iter;
  gpointer name = NULL, value = NULL;
  g_hash_table_iter_init(&iter, self->values);
  while (g_hash_table_iter_next(&iter, &name, &value))
    g_hash_table_insert(copy->values, g_strdup(name), g_memdup2(value, sizeof(gint64)));
  if (self->supplies)
    g_hash_table_foreach(self->supplies, copy_supply, copy);
  return copy;
}

void pip_bindings_free(PipBindings *self) {
  g_hash_table_unref(self->values);
  g_clear_pointer(&self->supplies, g_hash_table_unref);
  g_free(self);
}

void pip_bindings_set(PipBindings *self, const char *name, gint64 value) {
  g_hash_table_insert(self->values, pip_name_fold(name), g_memdup2(&value, sizeof value));
}

gboolean pip_bindings_lookup(const PipBindings *self, const char *name, gint64 *value) {
  if (!self)
    return FALSE;
  g_autofree char *folded = pip_name_fold(name);
  const gint64 *found = g_hash_table_lookup(self->values, folded);
  if (found && value)
    *value = *found;
  return found != NULL;
}

static char *name_supply(const char *roll, const char *result) {
  g_autofree char *both = g_strconcat(roll, "\n", result, NULL);
  return pip_name_fold(both);
}

void pip_bindings_supply(PipBindings *self, const char *roll, const char *result,
                         PipUsedRoll *supply) {
  add_supply(self, name_supply(roll, result), supply);
}

PipUsedRoll *pip_bindings_find_supply(const PipBindings *self, const char *roll,
                                      const char *result) {
  g_autofree char *key = name_supply(roll, result);
  return self && self->supplies ? g_hash_table_lookup(self->supplies, key) : NULL;
}
