#include "evaluate/hands/shapes.h"

#include "evaluate/run/machine.h"

/* Shapes are as wide as the hand or the die, and beyond this neither is likely to be listed. */
#define MAX_SETS 64

static const PipSupply *get_die(const PipMachine *machine, const PipLens *lens) {
  return machine->stock.sources[lens->die_source - 1];
}

static gsize count_possible_sets(const PipHand *hand, const PipSupply *die) {
  return MIN(die->length, (gsize)pip_hand_count(hand));
}

gboolean pip_hand_has_shapes(const PipHand *self, const PipMachine *machine, const PipLens *lens) {
  for (gsize i = 0; i < self->length; i++)
    if (self->groups[i].source != lens->die_source - 1 &&
        pip_hand_source(self, &machine->stock, i)->length > 1)
      return FALSE;
  return lens->likeness && count_possible_sets(self, get_die(machine, lens)) <= MAX_SETS;
}

/* Each shape gets one more die, which joins one of its sets or starts another. */
static gboolean add_die(const PipRows *before, gint64 n_faces, PipRows *after, PipBudget *budget,
                        GError **error) {
  gint64 sizes[MAX_SETS];
  for (gsize row = 0; row < before->length; row++) {
    PipWeight share = pip_weight_share(pip_rows_get_weight(before, row), (double)n_faces, TRUE);
    memcpy(sizes, pip_rows_get(before, row), before->width * sizeof *sizes);
    for (gsize first = 0, end = 0; first < before->width; first = end) {
      while (end < before->width && sizes[end] == sizes[first])
        end++;
      gint64 n_ways = sizes[first] ? (gint64)(end - first) : n_faces - (gint64)first;
      sizes[first]++;
      if (!pip_budget_spend(budget, 30 + 4 * before->width, error) ||
          !pip_rows_add(after, sizes, pip_weight_of_shares(share, (double)n_ways), budget, error))
        return FALSE;
      sizes[first]--;
    }
  }
  return TRUE;
}

static gboolean add_hands(const PipRows *shapes, PipMachine *machine, const PipSupply *die,
                          PipRows *hands, GError **error) {
  for (gsize row = 0; row < shapes->length; row++) {
    g_auto(PipHand) hand = {0};
    gint64 id = 0;
    for (gsize i = 0; i < shapes->width; i++) {
      int source = pip_source_of_piece(machine, die->shares[i].piece, error);
      if (source < 0)
        return FALSE;
      pip_hand_add(&hand, source, pip_rows_get(shapes, row)[i]);
    }
    if (!pip_hand_intern(&hand, machine, &id, error) ||
        !pip_rows_add(hands, &id, pip_rows_get_weight(shapes, row), machine->budget, error))
      return FALSE;
  }
  return TRUE;
}

gboolean pip_hand_list_shapes(const PipHand *self, PipMachine *machine, const PipLens *lens,
                              PipRows *shapes, GError **error) {
  const PipSupply *die = get_die(machine, lens);
  gint64 sizes[MAX_SETS] = {0}, n_fresh = 0;
  for (gsize i = 0, n_sets = 0; i < self->length; i++) {
    gint64 count = self->groups[i].count;
    if (self->groups[i].source == lens->die_source - 1) {
      n_fresh = count;
      continue;
    }
    gsize at = n_sets++;
    for (; at && sizes[at - 1] < count; at--)
      sizes[at] = sizes[at - 1];
    sizes[at] = count;
  }
  g_auto(PipRows) current = PIP_WEIGHED_ROWS(count_possible_sets(self, die));
  g_auto(PipRows) next = current;
  if (!pip_rows_add(&current, sizes, PIP_WEIGHT_ONE, machine->budget, error))
    return FALSE;
  for (gint64 i = 0; i < n_fresh; i++) {
    if (!add_die(&current, (gint64)die->length, &next, machine->budget, error))
      return FALSE;
    PipRows spare = current;
    current = next;
    next = spare;
    pip_rows_remove_all(&next);
  }
  return add_hands(&current, machine, die, shapes, error);
}
