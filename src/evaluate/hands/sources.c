#include "engine/dist-private.h"
#include "evaluate/run/machine.h"
#include "steps/faces.h"

gboolean pip_shares_add(PipShares *self, int piece, double weight, PipBudget *budget,
                        GError **error) {
  if (self->length && self->items[self->length - 1].piece == piece) {
    self->items[self->length - 1].weight += weight;
    return TRUE;
  }
  if (!pip_budget_step(budget, self->length, error) ||
      !pip_budget_grow(budget, &self->items, &self->capacity, self->length + 1, sizeof *self->items,
                       error))
    return FALSE;
  self->items[self->length++] = (PipShare){piece, weight};
  return TRUE;
}

void pip_shares_clear(PipShares *self) {
  pip_budget_free(self->items);
  *self = (PipShares){0};
}

static int compare_shares(const void *a, const void *b) {
  return ((const PipShare *)a)->piece - ((const PipShare *)b)->piece;
}

static void merge_equal_pieces(PipShares *self) {
  gsize in_order = 1, length = 0;
  while (in_order < self->length && self->items[in_order - 1].piece < self->items[in_order].piece)
    in_order++;
  if (in_order >= self->length)
    return;
  qsort(self->items, self->length, sizeof *self->items, compare_shares);
  for (gsize i = 0; i < self->length; i++) {
    if (length && self->items[length - 1].piece == self->items[i].piece)
      self->items[length - 1].weight += self->items[i].weight;
    else
      self->items[length++] = self->items[i];
  }
  self->length = length;
}

/* So that equal chances make equal sources. */
static void reduce(PipShares *shares, PipSupply *traits) {
  PipAccumulator sum = {0};
  for (gsize i = 0; i < shares->length; i++)
    pip_accumulate(&sum, shares->items[i].weight);
  double divisor = traits->total = pip_accumulated(&sum);
  traits->is_urn &= shares->length > 1;
  traits->exact = shares->length == 1 || (traits->exact && traits->total < PIP_EXACT_LIMIT);
  if (traits->is_urn)
    return;
  for (gsize i = 0; traits->exact && shares->length > 1 && divisor > 1 && i < shares->length; i++)
    divisor = (double)pip_gcd((guint64)divisor, (guint64)shares->items[i].weight);
  for (gsize i = 0; i < shares->length; i++)
    shares->items[i].weight = MAX(shares->items[i].weight / divisor, PIP_TINY);
  traits->total /= divisor;
  if (shares->length == 1)
    shares->items[0].weight = traits->total = 1;
}

int pip_source_intern(PipMachine *machine, PipShares *shares, gboolean is_urn, gboolean exact,
                      GError **error) {
  PipStock *stock = &machine->stock;
  PipSupply traits = {is_urn, exact};
  merge_equal_pieces(shares);
  reduce(shares, &traits);
  gsize length = traits.length = shares->length;
  shares->length = 0;
  if (!pip_budget_spend(machine->budget, 50 + 20 * length, error) ||
      !pip_budget_grow(machine->budget, &stock->key, &stock->key_capacity, 2 * length + 1,
                       sizeof(gint64), error) ||
      !pip_budget_grow(machine->budget, &stock->sources, &stock->sources_capacity,
                       stock->n_sources + 1, sizeof(PipSupply *), error))
    return -1;
  stock->key[2 * length] = traits.is_urn + 2 * traits.exact;
  for (gsize i = 0; i < length; i++) {
    stock->key[2 * i] = shares->items[i].piece;
    memcpy(&stock->key[2 * i + 1], &shares->items[i].weight, sizeof(double));
  }
  gssize id = pip_tuples_intern(stock->source_keys, stock->key, 2 * length + 1, error);
  if (id < (gssize)stock->n_sources)
    return (int)id;

  gsize bytes = sizeof traits + length * sizeof(PipShare);
  PipSupply *source = pip_budget_resize(machine->budget, NULL, 1, bytes, error);
  if (!source)
    return -1;
  *source = traits;
  for (gsize i = 0; i < length; i++)
    source->shares[i] = shares->items[i];
  stock->sources[stock->n_sources++] = source;
  stock->bytes += 2 * bytes;
  return (int)id;
}

int pip_source_of_piece(PipMachine *machine, int piece, GError **error) {
  PipShares shares = {&(PipShare){piece, 1}, 1, 1};
  int *known = &machine->stock.pieces[piece].source_plus_one;
  if (!*known)
    *known = pip_source_intern(machine, &shares, FALSE, TRUE, error) + 1;
  return *known - 1;
}

int pip_source_of_numbers(PipMachine *machine, PipLens *lens, int die, const PipDist *numbers,
                          GError **error) {
  g_auto(PipShares) shares = {0};
  for (gsize i = 0; i < numbers->length; i++) {
    int piece =
        pip_piece_intern(machine, lens, (PipPieceType){{TRUE, numbers->values[i]}, die}, error);
    if (piece < 0 || !pip_shares_add(&shares, piece, numbers->weights[i], machine->budget, error))
      return -1;
  }
  return pip_source_intern(machine, &shares, FALSE, numbers->exact, error);
}

static int source_of_faces(PipMachine *machine, PipLens *lens, int die, GError **error) {
  const GArray *faces = machine->stock.dice[die].faces;
  g_auto(PipShares) shares = {0};
  for (guint rank = 0; rank < faces->len; rank++) {
    const PipFaceCount *face = &g_array_index(faces, PipFaceCount, rank);
    int piece = pip_piece_intern(machine, lens, (PipPieceType){face->face, die, (int)rank}, error);
    if (piece < 0 || !pip_shares_add(&shares, piece, (double)face->count, machine->budget, error))
      return -1;
  }
  return pip_source_intern(machine, &shares, pip_die_is_deck(machine, die), TRUE, error);
}

int pip_source_of_die(PipMachine *machine, PipLens *lens, int die, GError **error) {
  const PipDist *numbers = machine->stock.dice[die].numbers;
  const gint64 key[] = {(gintptr)lens, die};
  machine->call->cut |= numbers && numbers->cut;
  const int *known = pip_rows_find(&machine->stock.throws, key);
  if (known)
    return *known;
  int source = numbers ? pip_source_of_numbers(machine, lens, die, numbers, error)
                       : source_of_faces(machine, lens, die, error);
  int *note =
      source < 0 ? NULL : pip_rows_intern(&machine->stock.throws, key, machine->budget, error);
  return note ? (*note = source) : -1;
}
