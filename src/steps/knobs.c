#include "steps/reader.h"

typedef enum {
  MARK_MAY_BE_SET = 1 << 0, /* by a step above */
  MARK_KNOB = 1 << 1,
  MARK_OPTIONAL = 1 << 2,
} Mark;

/* Follows every path through the steps, to find the numbers that are read before they are set. */
typedef struct {
  PipSteps *steps;
  gboolean *is_set; /* by slot: on every path to here */
  guint8 *marks;    /* by slot: of Mark */
  guint *n_blocks;  /* by slot: in how many blocks of one step it is set */
  GArray *trail;    /* the slots that is_set marks, in the order of their setting */
} Flow;

static void set(Flow *self, int slot) {
  if (slot >= 0 && !self->is_set[slot]) {
    self->is_set[slot] = TRUE;
    self->marks[slot] |= MARK_MAY_BE_SET;
    g_array_append_val(self->trail, slot);
  }
}

static PipNode *add_child(Flow *self, PipNode *parent, PipOp op, PipNodeKind kind) {
  PipPlace before = {parent->place.start, parent->place.start};
  PipNode *child = pip_node_new(self->steps->store, kind, before);
  child->joined_by = op;
  pip_node_add(parent, child);
  return child;
}

static PipNode *add_copy(Flow *self, PipNode *parent, const PipNode *name) {
  PipNode *copy = add_child(self, parent, PIP_OP_ADD, PIP_NODE_KNOB);
  copy->name = g_strdup(name->name);
  copy->slot = name->slot;
  copy->place = name->place;
  return copy;
}

/* Whether a loop runs at all, say, is known only as the steps are played. So x becomes
 * x / (x != PIP_UNSET), which fails just where x has no value. The empty place of that error tells
 * pip_steps_place_error() what it means. */
static PipNode *guard(Flow *self, PipNode *node) {
  PipNode *quotient = add_child(self, node, PIP_OP_ADD, PIP_NODE_CHAIN);
  PipNode *name = add_copy(self, quotient, node);
  PipNode *is_set = add_child(self, quotient, PIP_OP_DIVIDE_DOWN, PIP_NODE_CHAIN);
  add_copy(self, is_set, node);
  add_child(self, is_set, PIP_OP_NOT_EQUAL, PIP_NODE_NUMBER)->number = PIP_UNSET;
  node->kind = PIP_NODE_CHAIN;
  node->slot = -1;
  g_ptr_array_add(self->steps->guarded, name);
  return name;
}

static void read_node(Flow *self, PipNode *node) {
  for (gsize i = 0; node && i < node->n_children; i++)
    read_node(self, node->children[i]);
  if (!node || node->kind != PIP_NODE_KNOB || node->of_piece || self->is_set[node->slot])
    return;
  guint8 *marks = &self->marks[node->slot];
  gboolean is_new = !(*marks & MARK_KNOB);
  if (is_new)
    *marks |= *marks & MARK_MAY_BE_SET ? MARK_KNOB | MARK_OPTIONAL : MARK_KNOB;
  if (*marks & MARK_OPTIONAL)
    node = guard(self, node);
  if (is_new) {
    g_ptr_array_add(self->steps->store->knobs, node->name);
    g_ptr_array_add(self->steps->store->knob_nodes, node);
  }
}

static gboolean is_read_last(const PipStep *step) {
  return step->is_bare || step->kind == PIP_STEP_AIM || step->kind == PIP_STEP_OUTCOME;
}

static gboolean always_enters_a_block(const PipStep *step) {
  if (step->kind == PIP_STEP_IF)
    return !g_array_index(step->blocks, PipBlock, step->blocks->len - 1).condition;
  return step->kind == PIP_STEP_CHOOSE_BLOCK ||
         (step->kind == PIP_STEP_REPEAT_TIMES && step->formula->kind == PIP_NODE_NUMBER &&
          step->formula->number > 0);
}

static void follow(Flow *self, const GPtrArray *steps);

static void follow_blocks(Flow *self, const PipStep *step) {
  g_autoptr(GArray) set_inside = g_array_new(FALSE, FALSE, sizeof(int));
  guint before = self->trail->len;
  for (guint i = 0; i < step->blocks->len; i++) {
    const PipBlock *block = &g_array_index(step->blocks, PipBlock, i);
    read_node(self, block->condition);
    follow(self, block->steps);
    for (guint j = before; j < self->trail->len; j++) {
      int slot = g_array_index(self->trail, int, j);
      self->is_set[slot] = FALSE;
      g_array_append_val(set_inside, slot);
    }
    g_array_set_size(self->trail, before);
  }
  for (guint i = 0; i < set_inside->len; i++) {
    int slot = g_array_index(set_inside, int, i);
    if (++self->n_blocks[slot] == step->blocks->len && always_enters_a_block(step))
      set(self, slot);
  }
  for (guint i = 0; i < set_inside->len; i++)
    self->n_blocks[g_array_index(set_inside, int, i)] = 0;
}

static void follow(Flow *self, const GPtrArray *steps) {
  for (guint i = 0; i < steps->len; i++) {
    const PipStep *step = steps->pdata[i];
    if (is_read_last(step))
      continue;
    if (step->kind == PIP_STEP_REPEAT_UNTIL)
      set(self, step->target);
    for (guint j = 0; step->parts && j < step->parts->len; j++) {
      read_node(self, g_array_index(step->parts, PipRollPart, j).term);
      read_node(self, g_array_index(step->parts, PipRollPart, j).count);
    }
    read_node(self, step->pieces.count);
    read_node(self, step->pieces.where);
    read_node(self, step->formula);
    read_node(self, step->upper);
    set(self, step->target);
    if (step->blocks)
      follow_blocks(self, step);
  }
}

void pip_steps_find_knobs(PipSteps *self) {
  g_autofree gboolean *is_set = g_new0(gboolean, self->store->n_slots + 1);
  g_autofree guint8 *marks = g_new0(guint8, self->store->n_slots + 1);
  g_autofree guint *n_blocks = g_new0(guint, self->store->n_slots + 1);
  g_autoptr(GArray) trail = g_array_new(FALSE, FALSE, sizeof(int));
  Flow flow = {self, is_set, marks, n_blocks, trail};
  for (guint i = 0; i < self->input_slots->len; i++)
    set(&flow, g_array_index(self->input_slots, int, i));
  for (guint i = 0; i < self->kinds->len; i++) {
    const PipPieceKind *kind = &g_array_index(self->kinds, PipPieceKind, i);
    read_node(&flow, kind->formula);
    for (guint j = 0; kind->faces && j < kind->faces->len; j++)
      read_node(&flow, g_array_index(kind->faces, PipFaceRun, j).count);
  }
  follow(&flow, self->body);
  for (guint i = 0; i < self->body->len; i++)
    if (is_read_last(self->body->pdata[i]))
      read_node(&flow, ((PipStep *)self->body->pdata[i])->formula);
}
