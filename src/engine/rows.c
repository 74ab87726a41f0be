#include "engine/rows.h"

#include "engine/dist-private.h"

#define FIRST_CAPACITY 16

void pip_rows_clear(PipRows *self) {
  pip_budget_free(self->words);
  pip_budget_free(self->slots);
  *self = (PipRows){self->width, self->stride};
}

void pip_rows_remove_all(PipRows *self) {
  if (self->length)
    memset(self->slots, 0, 2 * self->capacity * sizeof *self->slots);
  self->length = 0;
}

gboolean pip_rows_grow(PipRows *self, PipBudget *budget, GError **error) {
  if (!pip_check_outcomes((double)self->length, error))
    return FALSE;
  gsize capacity = MAX(FIRST_CAPACITY, 2 * self->capacity), mask = 2 * capacity - 1;
  gint64 *words =
      pip_budget_resize(budget, self->words, capacity * self->stride, sizeof *words, error);
  if (!words)
    return FALSE;
  self->words = words;
  pip_autofree PipRowSlot *slots = pip_budget_alloc(budget, 2 * capacity, sizeof *slots, error);
  if (!slots)
    return FALSE;
  for (gsize i = 0; i < 2 * self->capacity; i++) {
    if (!pip_budget_step(budget, i, error))
      return FALSE;
    if (!self->slots[i].index_plus_one)
      continue;
    gsize at = self->slots[i].hash & mask;
    while (slots[at].index_plus_one)
      at = (at + 1) & mask;
    slots[at] = self->slots[i];
  }
  pip_budget_free(self->slots);
  self->slots = g_steal_pointer(&slots);
  self->capacity = capacity;
  return TRUE;
}
