#include "engine/tuples.h"

/* The memory limit keeps both the ids and the offsets within 32 bits. */
typedef struct {
  guint32 start;
  guint32 n_items;
} Entry;

typedef struct {
  guint32 hash;
  guint32 id_plus_one;
} Slot;

struct _PipTuples {
  PipBudget *budget;
  gint64 *items;
  gsize n_items, items_capacity;
  Entry *entries;
  gsize n_entries, entries_capacity;
  Slot *slots;
  gsize n_slots;
};

PipTuples *pip_tuples_new(PipBudget *budget) {
  PipTuples *self = g_new0(PipTuples, 1);
  self->budget = budget;
  return self;
}

void pip_tuples_free(PipTuples *self) {
  pip_budget_free(self->items);
  pip_budget_free(self->entries);
  pip_budget_free(self->slots);
  g_free(self);
}

void pip_tuples_set_budget(PipTuples *self, PipBudget *budget) {
  self->budget = budget;
}

void pip_tuples_remove_all(PipTuples *self) {
  if (self->n_entries)
    memset(self->slots, 0, self->n_slots * sizeof *self->slots);
  self->n_items = self->n_entries = 0;
}

static gboolean grow_slots(PipTuples *self, GError **error) {
  gsize n_slots = MAX(64, 2 * self->n_slots);
  pip_autofree Slot *slots = pip_budget_alloc(self->budget, n_slots, sizeof *slots, error);
  if (!slots)
    return FALSE;
  for (gsize i = 0; i < self->n_slots; i++) {
    if (!pip_budget_step(self->budget, i, error))
      return FALSE;
    if (!self->slots[i].id_plus_one)
      continue;
    gsize at = self->slots[i].hash & (n_slots - 1);
    while (slots[at].id_plus_one)
      at = (at + 1) & (n_slots - 1);
    slots[at] = self->slots[i];
  }
  pip_budget_free(self->slots);
  self->slots = g_steal_pointer(&slots);
  self->n_slots = n_slots;
  return TRUE;
}

static gboolean holds(const PipTuples *self, gsize id, const gint64 *items, gsize n_items) {
  const Entry *entry = &self->entries[id];
  if (entry->n_items != n_items)
    return FALSE;
  for (gsize i = 0; i < n_items; i++)
    if (self->items[entry->start + i] != items[i])
      return FALSE;
  return TRUE;
}

gssize pip_tuples_intern(PipTuples *self, const gint64 *items, gsize n_items, GError **error) {
  if (2 * self->n_entries >= self->n_slots && !grow_slots(self, error))
    return -1;
  guint64 mixed = n_items;
  for (gsize i = 0; i < n_items; i++)
    mixed = (mixed ^ (mixed >> 29) ^ (guint64)items[i]) * 0x9e3779b97f4a7c15U;
  guint32 hash = mixed >> 32;

  gsize at = hash & (self->n_slots - 1);
  for (; self->slots[at].id_plus_one; at = (at + 1) & (self->n_slots - 1))
    if (self->slots[at].hash == hash &&
        holds(self, self->slots[at].id_plus_one - 1, items, n_items))
      return self->slots[at].id_plus_one - 1;

  if (!pip_budget_grow(self->budget, &self->items, &self->items_capacity,
                       self->n_items + n_items + 1, sizeof *self->items, error) ||
      !pip_budget_grow(self->budget, &self->entries, &self->entries_capacity, self->n_entries + 1,
                       sizeof *self->entries, error))
    return -1;
  self->entries[self->n_entries] = (Entry){self->n_items, n_items};
  for (gsize i = 0; i < n_items; i++)
    self->items[self->n_items++] = items[i];
  self->slots[at] = (Slot){hash, ++self->n_entries};
  return (gssize)self->n_entries - 1;
}

gsize pip_tuples_count(const PipTuples *self) {
  return self->n_entries;
}

const gint64 *pip_tuples_get(const PipTuples *self, gsize id, gsize *n_items) {
  if (n_items)
    *n_items = self->entries[id].n_items;
  return self->items + self->entries[id].start;
}
