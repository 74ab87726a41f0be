#include "evaluate/hands/hand.h"

#include "evaluate/run/machine.h"

/* Sorting by insertion is quicker up to here. */
#define SHORT_LIST 24

void pip_hand_clear(PipHand *self) {
  if (self->groups != self->few)
    g_free(self->groups);
}

void pip_hand_add(PipHand *self, gint64 source, gint64 count) {
  if (count <= 0)
    return;
  if (!self->capacity) {
    self->groups = self->few;
    self->capacity = PIP_FEW_GROUPS;
  } else if (self->length == self->capacity) {
    self->capacity *= 4;
    PipBunch *groups =
        memcpy(g_new(PipBunch, self->capacity), self->groups, self->length * sizeof *groups);
    pip_hand_clear(self);
    self->groups = groups;
  }
  self->groups[self->length++] = (PipBunch){source, count};
}

void pip_hand_add_all(PipHand *self, const PipHand *other) {
  for (gsize i = 0; i < other->length; i++)
    pip_hand_add(self, other->groups[i].source, other->groups[i].count);
}

void pip_hand_load(PipHand *self, const PipStock *stock, gint64 id) {
  gsize length = 0;
  const gint64 *words = pip_tuples_get(stock->hands, id, &length);
  self->n_dropped_high = words[0];
  self->n_dropped_low = words[1];
  for (gsize i = 2; i < length; i += 2)
    pip_hand_add(self, words[i], words[i + 1]);
}

gint64 pip_hand_count(const PipHand *self) {
  gint64 count = 0;
  for (gsize i = 0; i < self->length; i++)
    count += self->groups[i].count;
  return count;
}

/* Taking all the cards of an urn leaves nothing to chance. */
static gboolean open_emptied_urns(PipHand *self, PipMachine *machine, GError **error) {
  for (gsize i = self->length; i-- > 0;) {
    const PipSupply *urn = pip_hand_source(self, &machine->stock, i);
    if (!urn->is_urn || (double)self->groups[i].count < urn->total)
      continue;
    self->groups[i] = self->groups[--self->length];
    for (gsize j = 0; j < urn->length; j++) {
      int source = pip_source_of_piece(machine, urn->shares[j].piece, error);
      if (source < 0)
        return FALSE;
      pip_hand_add(self, source, (gint64)urn->shares[j].weight);
    }
  }
  return TRUE;
}

static int compare_groups(const void *first, const void *second) {
  const PipBunch *a = first, *b = second;
  return a->source != b->source ? (int)(a->source - b->source)
                                : (a->count > b->count) - (a->count < b->count);
}

static void sort_by_source(PipHand *self) {
  if (self->length > SHORT_LIST) {
    qsort(self->groups, self->length, sizeof *self->groups, compare_groups);
    return;
  }
  for (gsize i = 1; i < self->length; i++) {
    PipBunch group = self->groups[i];
    gsize at = i;
    for (; at && compare_groups(&self->groups[at - 1], &group) > 0; at--)
      self->groups[at] = self->groups[at - 1];
    self->groups[at] = group;
  }
}

gboolean pip_hand_intern(PipHand *self, PipMachine *machine, gint64 *id, GError **error) {
  PipStock *stock = &machine->stock;
  if (pip_hand_drops(self) && self->n_dropped_high + self->n_dropped_low >= pip_hand_count(self))
    self->n_dropped_high = self->n_dropped_low = (gint64)(self->length = 0);
  if (!pip_budget_spend(machine->budget, 50 + 20 * self->length, error) ||
      !open_emptied_urns(self, machine, error) ||
      !pip_budget_grow(machine->budget, &stock->key, &stock->key_capacity, 2 * self->length + 2,
                       sizeof(gint64), error))
    return FALSE;
  sort_by_source(self);
  gint64 *key = stock->key;
  gsize length = 2, n_hands = pip_tuples_count(stock->hands);
  key[0] = self->n_dropped_high;
  key[1] = self->n_dropped_low;
  for (gsize i = 0; i < self->length; i++) {
    const PipSupply *source = pip_hand_source(self, stock, i);
    if (source->length == 1 && source->shares[0].piece == PIP_GONE)
      continue;
    /* Two draws from equal urns are not one draw. */
    if (length > 2 && key[length - 2] == self->groups[i].source && !source->is_urn) {
      key[length - 1] += self->groups[i].count;
    } else {
      key[length++] = self->groups[i].source;
      key[length++] = self->groups[i].count;
    }
  }
  *id = pip_tuples_intern(stock->hands, key, length, error);
  stock->bytes += *id == (gint64)n_hands ? (length + 4) * sizeof *key : 0;
  return *id >= 0;
}

gboolean pip_hand_is_known(const PipHand *self, const PipStock *stock) {
  for (gsize i = 0; i < self->length; i++)
    if (pip_hand_source(self, stock, i)->length > 1)
      return FALSE;
  return !pip_hand_drops(self);
}

gint64 pip_hand_count_alike(const PipHand *self, const PipStock *stock, const PipFace *face) {
  gint64 count = 0;
  for (gsize i = 0; i < self->length; i++)
    if (pip_faces_are_alike(&stock->pieces[pip_hand_piece(self, stock, i)].face, face))
      count += self->groups[i].count;
  return count;
}

typedef struct {
  const PipStock *stock;
  PipOrder order;
} Sorting;

static int compare_in_order(gconstpointer a, gconstpointer b, gpointer data) {
  const Sorting *sorting = data;
  PipSupply *const *sources = sorting->stock->sources;
  return pip_pieces_compare(sorting->stock, sources[((const PipBunch *)a)->source]->shares[0].piece,
                            sources[((const PipBunch *)b)->source]->shares[0].piece,
                            sorting->order);
}

void pip_hand_sort(PipHand *self, const PipStock *stock, PipOrder order) {
  if (self->length > 1)
    qsort_r(self->groups, self->length, sizeof *self->groups, compare_in_order,
            &(Sorting){stock, order});
}

gboolean pip_hand_may_have_gaps(const PipHand *self, const PipStock *stock) {
  for (gsize i = 0; i < self->length; i++)
    if (pip_hand_piece(self, stock, i) == PIP_GONE)
      return TRUE;
  return FALSE;
}

gboolean pip_hand_may_have_ties(const PipHand *self, const PipStock *stock) {
  g_autoptr(GHashTable) by_number = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (gsize i = 0; i < self->length; i++) {
    const PipSupply *source = pip_hand_source(self, stock, i);
    for (gsize j = 0; j < source->length; j++) {
      PipPieceType *piece = &stock->pieces[source->shares[j].piece];
      if (source->shares[j].piece == PIP_GONE)
        continue;
      const PipPieceType *other = g_hash_table_lookup(by_number, &piece->face.number);
      if (other && other != piece)
        return TRUE;
      g_hash_table_insert(by_number, &piece->face.number, piece);
    }
  }
  return FALSE;
}

gboolean pip_hand_reckon(const PipHand *self, const PipMachine *machine, PipReckoner *reckoner,
                         const PipNode *node, int piece, gboolean is_new, gint64 *value,
                         GError **error) {
  *value = 1;
  if (!node)
    return TRUE;
  const PipPieceType *type = &machine->stock.pieces[piece];
  gint64 copies = pip_node_reads_copies(machine->code->steps, node)
                      ? pip_hand_count_alike(self, &machine->stock, &type->face) + is_new
                      : 1;
  return pip_budget_spend(machine->budget, 20 + self->length + node->place.end - node->place.start,
                          error) &&
         pip_piece_reckon(machine, reckoner, node, type, copies, value, error);
}
