#include "notation/node.h"

typedef struct {
  PipFormula *formula;
  GPtrArray *owners; /* for each slot, the let that binds it, or NULL for a knob */
  GArray *stamps;    /* for each slot, the last node that listed it as an input */
  GArray *of_piece;  /* for each slot, whether a `where` binds it */
} Linker;

static gboolean contains(const PipNode *outer, const PipNode *inner) {
  return inner->place.start >= outer->place.start && inner->place.end <= outer->place.end;
}

static gboolean have_same_text(const PipFormula *formula, const PipNode *a, const PipNode *b) {
  int length = a->place.end - a->place.start;
  return length == b->place.end - b->place.start &&
         memcmp(formula->text + a->place.start, formula->text + b->place.start, length) == 0;
}

static gboolean is_of_piece(const Linker *self, int slot) {
  return (guint)slot < self->of_piece->len && g_array_index(self->of_piece, gboolean, slot);
}

/* A reading can be taken with the roll itself if its argument is known by then. */
static gboolean is_known_at(const Linker *self, const PipNode *argument, const PipNode *let) {
  for (gsize i = 0; i < argument->n_inputs; i++) {
    const PipNode *owner = self->owners->pdata[argument->inputs[i]];
    if ((owner && contains(let, owner)) || is_of_piece(self, argument->inputs[i]))
      return FALSE;
  }
  return !argument->has_dice && !argument->reads_variable;
}

static void register_read(Linker *self, PipNode *read) {
  PipNode *let = read->children[0]->binder;
  if (!let->reads)
    let->reads = g_ptr_array_new();
  read->reads_variable = TRUE;
  if (read->n_children > 1 && !is_known_at(self, read->children[1], let))
    return;
  for (guint i = 0; i < let->reads->len && read->slot < 0; i++) {
    const PipNode *earlier = let->reads->pdata[i];
    if (have_same_text(self->formula, earlier, read))
      read->slot = earlier->slot;
  }
  if (read->slot < 0) {
    read->slot = self->formula->n_slots++;
    g_ptr_array_add(self->owners, let);
    g_array_set_size(self->stamps, self->formula->n_slots);
    g_ptr_array_add(let->reads, read);
  }
}

static void add_input(Linker *self, PipNode *node, int slot) {
  PipNode **stamp = &g_array_index(self->stamps, PipNode *, slot);
  if (*stamp != node && self->owners->pdata[slot] != node)
    node->inputs[node->n_inputs++] = slot;
  *stamp = node;
}

static void gather_inputs(Linker *self, PipNode *node) {
  const PipAsk *ask = node->ask;
  gsize most = 2;
  for (gsize i = 0; i < node->n_children; i++)
    most += node->children[i]->n_inputs;
  node->inputs = g_new0(int, most);
  if (node->slot >= 0)
    add_input(self, node, node->slot);
  if (node->kind == PIP_NODE_READ && node->children[0]->kind == PIP_NODE_VARIABLE)
    add_input(self, node, node->children[0]->slot);
  if (ask)
    add_input(self, node, ask->hand);
  if (ask && ask->kind == PIP_ASK_PAIRS)
    add_input(self, node, ask->other_hand);
  for (gsize i = 0; i < node->n_children; i++) {
    const PipNode *child = node->children[i];
    for (gsize j = 0; j < child->n_inputs; j++)
      if (!ask || child != ask->where || !is_of_piece(self, child->inputs[j]))
        add_input(self, node, child->inputs[j]);
  }
}

static void link_node(Linker *self, PipNode *node) {
  if (node->kind == PIP_NODE_LET)
    self->owners->pdata[node->slot] = node;
  if (node->of_piece)
    g_array_index(self->of_piece, gboolean, node->slot) = TRUE;
  node->reads_variable = node->kind == PIP_NODE_ASK;
  if (node->kind == PIP_NODE_ROLL)
    g_ptr_array_add(self->formula->roll_nodes, node);
  node->has_dice = node->kind == PIP_NODE_TERM || node->kind == PIP_NODE_KILLS ||
                   node->kind == PIP_NODE_ROUNDS || node->kind == PIP_NODE_ROLL;

  gboolean reads = node->kind == PIP_NODE_READ && node->children[0]->kind == PIP_NODE_VARIABLE;
  for (gsize i = reads; i < node->n_children; i++) {
    link_node(self, node->children[i]);
    node->has_dice |= node->children[i]->has_dice;
    node->reads_variable |= node->children[i]->reads_variable;
  }
  if (reads)
    register_read(self, node);
  gather_inputs(self, node);
  for (int i = node->place.start; node->has_dice && i < node->place.end; i++)
    node->text_hash = node->text_hash * 33 + (guchar)self->formula->text[i];
}

void pip_nodes_link(PipNode *const *roots, gsize n_roots, PipFormula *formula) {
  g_autoptr(GPtrArray) owners = g_ptr_array_new();
  g_autoptr(GArray) stamps = g_array_new(FALSE, TRUE, sizeof(PipNode *));
  g_autoptr(GArray) of_piece = g_array_new(FALSE, TRUE, sizeof(gboolean));
  g_array_set_size(of_piece, formula->n_slots);
  g_ptr_array_set_size(owners, formula->n_slots);
  g_array_set_size(stamps, formula->n_slots);
  for (gsize i = 0; i < n_roots; i++)
    link_node(&(Linker){formula, owners, stamps, of_piece}, roots[i]);
}
