#include "evaluate/hands/pieces.h"

#include "evaluate/run/machine.h"
#include "steps/faces.h"

#define FEW_INPUTS 8

gboolean pip_stock_init(PipStock *self, PipBudget *budget, GError **error) {
  static const gint64 no_cut[] = {0, 0};
  self->piece_keys = pip_tuples_new(budget);
  self->source_keys = pip_tuples_new(budget);
  self->hands = pip_tuples_new(budget);
  self->throws = PIP_ROWS_WITH(2, int);
  if (!pip_budget_grow(budget, &self->pieces, &self->pieces_capacity, 1, sizeof *self->pieces,
                       error))
    return FALSE;
  /* PIP_GONE and the empty hand both have the id 0. */
  self->pieces[PIP_GONE] = (PipPieceType){0};
  return pip_tuples_intern(self->piece_keys, no_cut, 0, error) == PIP_GONE &&
         pip_tuples_intern(self->hands, no_cut, G_N_ELEMENTS(no_cut), error) == 0;
}

void pip_stock_set_budget(PipStock *self, PipBudget *budget) {
  if (!self->hands)
    return;
  pip_tuples_set_budget(self->piece_keys, budget);
  pip_tuples_set_budget(self->source_keys, budget);
  pip_tuples_set_budget(self->hands, budget);
}

void pip_stock_clear(PipStock *self) {
  for (gsize i = 0; i < self->n_dice; i++) {
    g_clear_pointer(&self->dice[i].faces, g_array_unref);
    g_clear_pointer(&self->dice[i].numbers, pip_dist_unref);
  }
  for (gsize i = 0; i < self->n_sources; i++) {
    g_clear_pointer(&self->sources[i]->numbers, pip_dist_unref);
    pip_budget_free(self->sources[i]);
  }
  pip_budget_free(self->dice);
  pip_budget_free(self->pieces);
  pip_budget_free(self->sources);
  pip_budget_free(self->key);
  g_clear_pointer(&self->piece_keys, pip_tuples_free);
  g_clear_pointer(&self->source_keys, pip_tuples_free);
  g_clear_pointer(&self->hands, pip_tuples_free);
  pip_rows_clear(&self->throws);
}

static gboolean make_room_for_die(PipMachine *machine, GError **error) {
  PipStock *stock = &machine->stock;
  return pip_budget_spend(machine->budget, 4 * stock->n_dice, error) &&
         pip_budget_grow(machine->budget, &stock->dice, &stock->dice_capacity, stock->n_dice + 1,
                         sizeof *stock->dice, error);
}

int pip_die_of_kind(PipMachine *machine, int kind, GError **error) {
  PipStock *stock = &machine->stock;
  for (gsize i = 0; i < stock->n_dice; i++)
    if (stock->dice[i].kind == kind)
      return (int)i;
  if (!make_room_for_die(machine, error))
    return -1;
  const PipSteps *steps = machine->code->steps;
  const PipPieceKind *declared = &g_array_index(steps->kinds, PipPieceKind, kind);
  PipDieType die = {kind};
  if (declared->formula) {
    g_autofree gint64 *slots =
        g_memdup2(machine->initial, (steps->store->n_slots + 1) * sizeof *slots);
    PipEvaluator at_start = machine->evaluator;
    at_start.reckoner.slots = slots;
    die.numbers = pip_evaluate(&at_start, declared->formula, error);
  } else {
    die.faces = pip_steps_list_faces(steps, kind, machine->initial, error);
  }
  if (!die.numbers && !die.faces)
    return -1;
  for (guint i = 0; die.faces && !declared->is_deck && i < die.faces->len; i++)
    die.sides += g_array_index(die.faces, PipFaceCount, i).count;
  stock->dice[stock->n_dice] = die;
  return (int)stock->n_dice++;
}

gboolean pip_die_is_rolled_by(const PipDieType *self, const PipNode *term) {
  for (int i = 0; i < self->terms.length; i++)
    if (self->terms.items[i] == term)
      return TRUE;
  return FALSE;
}

int pip_die_of_numbers(PipMachine *machine, const PipDist *numbers, gint64 sides, int place,
                       const PipNode *term, GError **error) {
  PipStock *stock = &machine->stock;
  if (!make_room_for_die(machine, error))
    return -1;
  PipDieType *die = stock->dice, *end = die + stock->n_dice;
  while (die < end && (die->kind >= 0 || die->sides != sides || die->place != place ||
                       !pip_dist_equal(die->numbers, numbers)))
    die++;
  if (die == end)
    stock->dice[stock->n_dice++] = (PipDieType){-1, sides, NULL, pip_dist_ref(numbers), place};
  if (!pip_die_is_rolled_by(die, term))
    pip_list_append(machine->code, die->terms, term);
  return (int)(die - stock->dice);
}

gboolean pip_die_is_deck(const PipMachine *machine, int die) {
  int kind = machine->stock.dice[die].kind;
  return kind >= 0 && g_array_index(machine->code->steps->kinds, PipPieceKind, kind).is_deck;
}

int pip_die_show_face(PipMachine *machine, PipLens *lens, int die, const PipFace *face,
                      GError **error) {
  const PipDieType *type = &machine->stock.dice[die];
  if (type->numbers) {
    gsize at = pip_dist_search(type->numbers, face->number);
    gboolean has_it = at < type->numbers->length && type->numbers->values[at] == face->number;
    return has_it && face->has_number && !face->symbols
               ? pip_piece_intern(machine, lens, (PipPieceType){*face, die}, error)
               : PIP_GONE;
  }
  for (guint rank = 0; rank < type->faces->len; rank++) {
    const PipFace *printed = &g_array_index(type->faces, PipFaceCount, rank).face;
    if (printed->symbols == face->symbols && pip_faces_are_alike(printed, face))
      return pip_piece_intern(machine, lens, (PipPieceType){*face, die, (int)rank}, error);
  }
  return PIP_GONE;
}

gboolean pip_faces_are_alike(const PipFace *a, const PipFace *b) {
  return a->has_number == b->has_number &&
         (a->has_number ? a->number == b->number : a->symbols == b->symbols);
}

static gint64 read_attribute(const PipMachine *machine, const PipPieceType *piece, int slot,
                             gint64 copies) {
  const PipSteps *steps = machine->code->steps;
  const PipDieType *die = &machine->stock.dice[piece->die];
  if (slot == steps->face_slot)
    return piece->face.number;
  if (slot == steps->sides_slot)
    return die->sides;
  if (slot == steps->copies_slot)
    return copies;
  if (die->kind >= 0 && slot == g_array_index(steps->kinds, PipPieceKind, die->kind).slot)
    return 1;
  return pip_face_count_symbol(steps, &piece->face, slot);
}

gboolean pip_piece_reckon(const PipMachine *machine, PipReckoner *reckoner, const PipNode *node,
                          const PipPieceType *piece, gint64 copies, gint64 *value, GError **error) {
  /* A reading inside another's condition must leave that piece's names as they were. */
  gint64 few[FEW_INPUTS];
  g_autofree gint64 *many = node->n_inputs > FEW_INPUTS ? g_new(gint64, node->n_inputs) : NULL;
  gint64 *outer = many ? many : few;
  gsize n_inputs = node->n_inputs;
  for (gsize i = 0; i < n_inputs; i++) {
    int slot = node->inputs[i];
    outer[i] = reckoner->slots[slot];
    if (pip_slot_is_of_piece(machine->code->steps, slot))
      reckoner->slots[slot] = read_attribute(machine, piece, slot, copies);
  }
  gboolean ok = pip_reckon(reckoner, node, value, error);
  for (gsize i = 0; i < n_inputs; i++)
    reckoner->slots[node->inputs[i]] = outer[i];
  return ok;
}

static gint64 run_test(PipMachine *machine, const PipLens *lens, const PipTest *test,
                       const PipPieceType *piece) {
  gint64 value = 0, number = piece->face.number;
  /* One that fails is an error only where a step really asks it. */
  if (!pip_piece_reckon(machine, &machine->evaluator.reckoner, test->node, piece, 1, &value, NULL))
    return 2;
  if (!test->compares)
    return value != 0;
  if (lens->is_chosen_from &&
      (test->comparison == PIP_OP_EQUAL || test->comparison == PIP_OP_NOT_EQUAL))
    return (number > value) - (number < value);
  return pip_op_holds(test->comparison, number, value);
}

int pip_piece_intern(PipMachine *machine, PipLens *lens, PipPieceType piece, GError **error) {
  PipStock *stock = &machine->stock;
  const PipFace *face = &piece.face;
  pip_lens_finish(lens);
  gboolean all = lens->everything;
  gboolean by_symbols = all || lens->is_chosen_from || (lens->likeness && !face->has_number);
  const gint64 fixed[] = {
      (gintptr)lens,
      all || lens->number ? face->number : 0,
      all || lens->likeness ? face->has_number : 0,
      by_symbols ? face->symbols : 0,
      all || lens->die ? piece.die : 0,
      all ? piece.rank : 0,
  };
  gsize length = G_N_ELEMENTS(fixed), n_pieces = pip_tuples_count(stock->piece_keys);
  if (!pip_budget_spend(machine->budget, 60, error) ||
      !pip_budget_grow(machine->budget, &stock->key, &stock->key_capacity,
                       length + lens->symbols.length + lens->tests.length, sizeof(gint64), error) ||
      !pip_budget_grow(machine->budget, &stock->pieces, &stock->pieces_capacity, n_pieces + 1,
                       sizeof *stock->pieces, error))
    return -1;
  memcpy(stock->key, fixed, sizeof fixed);
  for (int i = 0; i < lens->symbols.length; i++)
    stock->key[length++] =
        pip_face_count_symbol(machine->code->steps, face, lens->symbols.items[i]);
  for (int i = 0; i < lens->tests.length; i++)
    stock->key[length++] = run_test(machine, lens, &lens->tests.items[i], &piece);
  gssize id = pip_tuples_intern(stock->piece_keys, stock->key, length, error);
  if (id == (gssize)n_pieces) {
    piece.source_plus_one = 0;
    stock->pieces[id] = piece;
    stock->bytes += sizeof piece + length * sizeof(gint64);
  }
  return (int)id;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

int pip_pieces_compare(const PipStock *stock, int a, int b, PipOrder order) {
  const PipPieceType *first = &stock->pieces[a], *second = &stock->pieces[b];
  const PipDieType *one = &stock->dice[first->die], *other = &stock->dice[second->die];
  if (first->face.number != second->face.number)
    return COMPARE(first->face.number, second->face.number) *
           (order.direction == PIP_HIGHEST_FIRST ? -1 : 1);
  if (one->sides != other->sides)
    return COMPARE(one->sides, other->sides) * (order.smaller_first ? 1 : -1);
  /* Plain dice, of kind -1, come last. */
  if (one->kind != other->kind)
    return COMPARE((guint)one->kind, (guint)other->kind);
  if (first->rank != second->rank)
    return COMPARE(first->rank, second->rank);
  if (one->place != other->place)
    return COMPARE(one->place, other->place) * (order.later_first ? -1 : 1);
  return COMPARE(a, b);
}
