#include "evaluate/code/compile.h"
#include "evaluate/hands/quiz.h"
#include "evaluate/hands/shapes.h"
#include "evaluate/run/machine.h"

#define BYTES_PER_TABLE 64

void pip_machine_get_hand(const PipMachine *self, int index, PipHand *hand) {
  pip_hand_load(hand, &self->stock, self->call->hands[index]);
}

static gint64 get_hand_id(const PipMachine *self, int reg) {
  return self->call->hands[pip_operation_find_hand(self->call->operation, reg)];
}

/* A playtest finds the pieces of an option in its row. */
static gboolean is_kept(const PipOperation *operation, int column) {
  return operation->wanted[column] || (operation->is_choice && column >= operation->hands.length);
}

gboolean pip_machine_put_hand(PipMachine *self, int column, PipHand *hand, GError **error) {
  return !is_kept(self->call->operation, column) ||
         pip_hand_intern(hand, self, &self->call->row[column], error);
}

gboolean pip_machine_emit(PipMachine *self, PipWeight chance, GError **error) {
  PipCall *call = self->call;
  for (gsize column = 0; column < call->outcomes.width; column++)
    if (!is_kept(call->operation, (int)column))
      call->row[column] = 0;
  return pip_budget_spend(self->budget, 30, error) &&
         pip_rows_add(&call->outcomes, call->row, pip_weight_times(call->chance, chance),
                      self->budget, error);
}

gboolean pip_machine_emit_dist(PipMachine *self, const PipDist *dist, GError **error) {
  PipCall *call = self->call;
  int column = call->operation->hands.length;
  if (!call->operation->wanted[column])
    return pip_machine_emit(self, PIP_WEIGHT_ONE, error);
  call->cut |= dist->cut;
  if (!column) {
    call->table = pip_joint_new_from_dist(dist, self->budget, error);
    if (call->table && call->cut)
      call->table->cut = !(call->table->exact = FALSE);
    return call->table != NULL;
  }
  for (gsize i = 0; i < dist->length; i++) {
    call->row[column] = dist->values[i];
    if (!pip_machine_emit(self, pip_weight_new(dist->weights[i], dist->total, dist->exact), error))
      return FALSE;
  }
  return TRUE;
}

static gboolean shift_outputs(PipJoint *table, const gint64 *offsets, GError **error) {
  for (gsize column = 0; column < table->n_columns; column++) {
    gint64 offset = offsets[column];
    for (gsize i = 0; offset && i < table->length; i++) {
      gint64 *cell = &table->values[i * table->n_columns + column];
      if (__builtin_add_overflow(*cell, offset, cell))
        return pip_fail_overflow(error);
    }
  }
  return TRUE;
}

gboolean pip_machine_emit_joint(PipMachine *self, PipJoint *taken, const gint64 *offsets,
                                GError **error) {
  g_autoptr(PipJoint) joint = taken;
  PipCall *call = self->call;
  const PipOperation *operation = call->operation;
  gsize n_hands = operation->hands.length;
  if (!shift_outputs(joint, offsets, error))
    return FALSE;
  /* Unless there is something to merge, it is the table as it stands. */
  gboolean is_table = !call->n_looks;
  for (gsize column = 0; column < call->outcomes.width; column++) {
    is_table &= column < n_hands || operation->wanted[column];
    call->row[column] *= operation->wanted[column];
  }
  if (is_table)
    return (call->table = pip_joint_prepend(g_steal_pointer(&joint), call->row, n_hands,
                                            self->budget, error)) != NULL;
  for (gsize i = 0; i < joint->length; i++) {
    memcpy(call->row + n_hands, pip_joint_row(joint, i), joint->n_columns * sizeof(gint64));
    if (!pip_machine_emit(self, pip_weight_new(joint->weights[i], joint->total, joint->exact),
                          error))
      return FALSE;
  }
  return TRUE;
}

static gboolean call_function(PipMachine *self, GError **error) {
  PipCall *call = self->call;
  const PipOperation *operation = call->operation;
  for (int i = 0; i < operation->hands.length; i++) {
    g_auto(PipHand) hand = {0};
    PipNeed need = operation->hands.items[i].need;
    if (need == PIP_NEED_NOTHING)
      continue;
    pip_machine_get_hand(self, i, &hand);
    if (need == PIP_NEED_FACES ? !pip_hand_is_known(&hand, &self->stock) : pip_hand_drops(&hand))
      return pip_machine_look_closer(self, i, error);
  }
  memcpy(call->row, call->hands, operation->hands.length * sizeof(gint64));
  return operation->func(self, operation, error);
}

typedef struct {
  PipMachine *machine;
  int index;
  gboolean keeps_seen, keeps_rest;
  gint64 n_dropped_low;
} Look;

static gboolean call_with(PipMachine *self, int index, gint64 hand, PipWeight chance,
                          GError **error) {
  PipCall *call = self->call;
  gint64 hand_before = call->hands[index];
  PipWeight chance_before = call->chance;
  call->hands[index] = hand;
  call->chance = pip_weight_times(chance_before, chance);
  call->n_looks++;
  gboolean ok = call_function(self, error);
  call->n_looks--;
  call->hands[index] = hand_before;
  call->chance = chance_before;
  return ok;
}

static gboolean call_again(const PipFinding *finding, gpointer data, GError **error) {
  const Look *look = data;
  g_auto(PipHand) hand = {.n_dropped_low = look->n_dropped_low};
  gint64 id = 0;
  if (look->keeps_seen)
    pip_hand_add_all(&hand, &finding->seen);
  if (look->keeps_rest)
    pip_hand_add_all(&hand, &finding->rest);
  return pip_hand_intern(&hand, look->machine, &id, error) &&
         call_with(look->machine, look->index, id, finding->chance, error);
}

static gboolean show_sets(PipMachine *self, int index, const PipHand *hand, PipLens *lens,
                          GError **error) {
  g_auto(PipRows) shapes = PIP_WEIGHED_ROWS(1);
  if (!pip_hand_list_shapes(hand, self, lens, &shapes, error))
    return FALSE;
  for (gsize i = 0; i < shapes.length; i++)
    if (!call_with(self, index, *pip_rows_get(&shapes, i), pip_rows_get_weight(&shapes, i), error))
      return FALSE;
  return TRUE;
}

gboolean pip_machine_glance(PipMachine *self, int hand, const PipGlance *glance, GError **error) {
  g_auto(PipHand) pieces = {0};
  pip_machine_get_hand(self, hand, &pieces);
  return pip_hand_reveal(&pieces, self, glance, call_again, &(Look){self, hand, TRUE, TRUE}, error);
}

gboolean pip_machine_look_closer(PipMachine *self, int hand, GError **error) {
  g_auto(PipHand) pieces = {0};
  pip_machine_get_hand(self, hand, &pieces);
  PipLens *lens = self->code->registers.items[self->call->operation->hands.items[hand].reg].lens;
  if (lens->is_symmetric && pip_hand_has_shapes(&pieces, self, lens))
    return show_sets(self, hand, &pieces, lens, error);
  if (!pip_hand_drops(&pieces))
    return pip_machine_glance(self, hand, &(PipGlance){0}, error);
  /* One end at a time, and from whichever side shows fewer pieces. Of equals, the earlier stays. */
  gboolean drops_high = pieces.n_dropped_high > 0;
  gint64 n_dropped = drops_high ? pieces.n_dropped_high : pieces.n_dropped_low;
  gint64 n_others = pip_hand_count(&pieces) - n_dropped;
  gboolean shows_dropped = n_dropped < n_others;
  PipGlance glance = {.order = {drops_high == shows_dropped ? PIP_HIGHEST_FIRST : PIP_LOWEST_FIRST,
                                .later_first = shows_dropped},
                      .enough = MIN(n_dropped, n_others)};
  Look look = {self, hand, !shows_dropped, shows_dropped, drops_high ? pieces.n_dropped_low : 0};
  return pip_hand_reveal(&pieces, self, &glance, call_again, &look, error);
}

static gboolean wants_anything(const PipOperation *operation) {
  for (int column = 0; column < pip_operation_get_width(operation); column++)
    if (operation->wanted[column])
      return TRUE;
  return FALSE;
}

static PipJoint *compute(PipMachine *self, const PipOperation *operation, const gint64 *key,
                         GError **error) {
  int n_hands = operation->hands.length, width = pip_operation_get_width(operation);
  g_autofree gint64 *words = g_new(gint64, n_hands + width + 1);
  memset(words, 0, (n_hands + width) * sizeof *words);
  PipCall call = {operation, memcpy(words, key, n_hands * sizeof *key), PIP_WEIGHT_ONE,
                  words + n_hands, PIP_WEIGHED_ROWS(width)};
  PipCall *outer_call = self->call;
  PipMachine *outer_host = self->evaluator.host;
  self->call = &call;
  self->evaluator.host = n_hands || operation->settled.length ? self : self->outer;
  if (call_function(self, error) && !call.table)
    call.table = pip_joint_new_from_rows(&call.outcomes, call.cut && wants_anything(operation),
                                         self->budget, error);
  if (call.table && call.table->cut && !operation->loop)
    self->listed_passes = 0;
  self->call = outer_call;
  self->evaluator.host = outer_host;
  pip_rows_clear(&call.outcomes);
  return call.table;
}

static gint64 *gather_key(PipMachine *self, const PipInstruction *at) {
  const PipOperation *operation = at->operation;
  for (int i = 0; i < operation->hands.length; i++)
    self->scratch[i] = self->registers[operation->hands.items[i].reg];
  for (int i = 0; i < operation->inputs.length; i++)
    self->scratch[operation->hands.length + i] = self->registers[operation->inputs.items[i]];
  return self->scratch;
}

const PipJoint *pip_machine_peek_table(PipMachine *self, const PipInstruction *at, GError **error) {
  PipOperation *operation = at->operation;
  if (!operation->tables.stride)
    operation->tables =
        PIP_ROWS_WITH(operation->hands.length + operation->inputs.length, PipJoint *);
  /* Only this operation adds to its tables, and it never runs inside itself. */
  PipJoint **table = pip_rows_intern(&operation->tables, gather_key(self, at), self->budget, error);
  if (table && !*table && (*table = compute(self, operation, self->scratch, error)))
    self->bytes += BYTES_PER_TABLE + pip_joint_count_bytes(*table);
  if (table && *table)
    return *table;
  pip_machine_blame(self, at);
  return NULL;
}

PipJoint *pip_machine_get_table(PipMachine *self, const PipInstruction *at, GError **error) {
  const PipOperation *operation = at->operation;
  /* A table that depends on the whole position is asked for only once. */
  if (self->code->shortcuts & PIP_SHORTCUT_REMEMBER &&
      (operation->is_quiet ||
       operation->hands.length + operation->inputs.length < at->columns.length)) {
    const PipJoint *table = pip_machine_peek_table(self, at, error);
    return table ? pip_joint_ref(table) : NULL;
  }
  PipJoint *table = compute(self, operation, gather_key(self, at), error);
  if (!table)
    pip_machine_blame(self, at);
  return table;
}

gboolean pip_machine_count_tables(PipMachine *self, const PipInstruction *at, gsize *count,
                                  GError **error) {
  g_auto(PipRows) keys = PIP_ROWS_WITH(at->operation->tables.width, char);
  for (gsize i = 0; i < at->positions.length; i++) {
    pip_machine_load(self, &at->columns, pip_rows_get(&at->positions, i));
    if (!pip_budget_step(self->budget, i, error) ||
        !pip_rows_intern(&keys, gather_key(self, at), self->budget, error))
      return FALSE;
  }
  *count = keys.length;
  return TRUE;
}

void pip_operation_forget_tables(PipOperation *self) {
  for (gsize i = 0; i < self->tables.length; i++) {
    PipJoint **table = pip_rows_get_note(&self->tables, i);
    g_clear_pointer(table, pip_joint_unref);
  }
  pip_rows_clear(&self->tables);
}

gboolean pip_machine_find_settled(const PipMachine *self, const PipNode *node, gint64 *value) {
  for (; self; self = self->outer) {
    const PipOperation *operation = self->call->operation;
    for (int i = 0; i < operation->settled.length; i++) {
      if (operation->settled.items[i].node == node) {
        *value = self->registers[operation->settled.items[i].reg];
        return TRUE;
      }
    }
  }
  return FALSE;
}

gboolean pip_machine_read_hand(PipMachine *self, PipReckoner *reckoner, const PipNode *node,
                               gint64 argument, gint64 *value, GError **error) {
  PipAsk ask = {0};
  while (!pip_code_get_ask(self->code, node, &ask))
    self = self->outer;
  return pip_read_known_hands(self, reckoner, &ask, get_hand_id(self, ask.hand),
                              get_hand_id(self, ask.other_hand), argument, value, error);
}
