#include <glib/gi18n.h>

#include "notation/nearest.h"
#include "steps/reader.h"

#define HAND_USES (PIP_USE_FILLS_HAND | PIP_USE_NEEDS_HAND)

static PipUse uses_of(const PipReader *self, int slot) {
  return slot >= 0 && slot < self->n_uses ? self->uses[slot] : 0;
}

static const char *name_of(const PipReader *self, int slot) {
  return self->steps->slot_names->pdata[slot];
}

static gboolean gather_uses(PipReader *self) {
  self->n_uses = self->steps->store->n_slots;
  self->uses = g_new0(PipUse, self->n_uses + 1);
  for (guint i = 0; i < self->mentions->len; i++) {
    const PipMention *mention = &g_array_index(self->mentions, PipMention, i);
    PipUse uses = self->uses[mention->slot] |= mention->use;
    if (uses & PIP_USE_SETS_NUMBER && uses & HAND_USES)
      return pip_reader_fail(self, mention->place,
                             mention->use == PIP_USE_SETS_NUMBER
                                 ? _("“%s” is a hand, so it cannot be a number too")
                                 : _("“%s” is a number, so it cannot be a hand too"),
                             name_of(self, mention->slot));
  }
  return TRUE;
}

static gboolean fail_unknown(PipReader *self, const PipMention *mention, PipUse wanted) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (int slot = 0; slot < self->n_uses; slot++)
    if (self->uses[slot] & wanted)
      g_ptr_array_add(names, (char *)name_of(self, slot));
  const char *written = name_of(self, mention->slot);
  pip_reader_fail(self, mention->place,
                  wanted == PIP_USE_FILLS_HAND ? _("No step puts anything into a hand named “%s”")
                                               : _("No die or deck has a symbol named “%s”"),
                  written);
  return pip_error_suggest(self->parser.error, mention->place, written, names);
}

/* A hand may be asked for a symbol that only shared dice have which it never gets. */
static gboolean check_mentions(PipReader *self, const PipSteps *shared) {
  g_autoptr(GHashTable) others = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; shared && i < shared->symbol_sets->len; i++) {
    const GArray *set = shared->symbol_sets->pdata[i];
    for (guint j = 0; j < set->len; j++)
      g_hash_table_insert(
          others,
          pip_name_fold(shared->slot_names->pdata[g_array_index(set, PipSymbolCount, j).slot]),
          NULL);
  }
  for (guint i = 0; i < self->mentions->len; i++) {
    const PipMention *mention = &g_array_index(self->mentions, PipMention, i);
    PipUse wanted = mention->use & HAND_USES ? PIP_USE_FILLS_HAND : PIP_USE_SHOWS_SYMBOL;
    if (mention->use == PIP_USE_SETS_NUMBER || self->uses[mention->slot] & wanted ||
        (mention->use == PIP_USE_READS_SYMBOL &&
         pip_reader_look_up(self, others, mention->place) >= 0))
      continue;
    return fail_unknown(self, mention, wanted);
  }
  return TRUE;
}

static int *find_property(PipSteps *steps, const char *name) {
  return pip_name_equal(name, "face")     ? &steps->face_slot
         : pip_name_equal(name, "sides")  ? &steps->sides_slot
         : pip_name_equal(name, "copies") ? &steps->copies_slot
                                          : NULL;
}

/* Leaves the node alone unless a piece has something of its name. */
static gboolean resolve_for_piece(PipReader *self, PipNode *node) {
  int *property = find_property(self->steps, node->name);
  int symbol = pip_reader_look_up(self, self->symbols, node->place);
  int kind = pip_reader_look_up(self, self->kinds, node->place);
  gboolean is_symbol = (uses_of(self, symbol) & PIP_USE_SHOWS_SYMBOL) != 0;
  int n_meanings = (property != NULL) + is_symbol + (kind >= 0);
  if (!n_meanings)
    return TRUE;
  if (node->kind == PIP_NODE_VARIABLE ||
      uses_of(self, pip_reader_look_up(self, self->variables, node->place)))
    return pip_reader_fail(self, node->place,
                           _("“%s” could mean something about each piece, or the number or hand "
                             "of that name. Rename the number or hand"),
                           node->name);
  if (n_meanings > 1)
    return pip_reader_fail(self, node->place,
                           _("“%s” could mean two things about each piece. Rename the symbol, die "
                             "or deck"),
                           node->name);
  if (property && *property < 0)
    *property = pip_reader_add_slot(self, node->name);
  node->of_piece = TRUE;
  node->slot = property    ? *property
               : is_symbol ? symbol
                           : g_array_index(self->steps->kinds, PipPieceKind, kind).slot;
  return TRUE;
}

/* The condition is the innermost formula around the node that is worked out for each piece. */
static gboolean resolve_node(PipReader *self, PipNode *node, PipWhen when,
                             const PipNode *condition) {
  gboolean is_free =
      node->kind == PIP_NODE_KNOB || (node->kind == PIP_NODE_VARIABLE && condition &&
                                      node->binder->place.start < condition->place.start);
  if (is_free && condition && !resolve_for_piece(self, node))
    return FALSE;
  if (node->kind == PIP_NODE_KNOB && !node->of_piece) {
    node->slot = pip_reader_intern(self, self->variables, node->place);
    if (condition)
      g_ptr_array_add(self->steps->beside_pieces, node);
    if (uses_of(self, node->slot) & HAND_USES)
      pip_node_make_ask(node, PIP_ASK_TOTAL, node->slot);
  }
  if (node->ask && when == PIP_WHEN_START)
    return pip_reader_fail(self, node->place,
                           _("A die or deck can use inputs and knobs, but not a hand"));
  for (gsize i = 0; i < node->n_children; i++) {
    PipNode *child = node->children[i];
    if (!resolve_node(self, child, when,
                      node->ask && child == node->ask->where ? child : condition))
      return FALSE;
  }
  return TRUE;
}

static gboolean check_change(PipReader *self, const PipStep *step) {
  const PipNode *node = step->formula;
  if (node->kind != PIP_NODE_KNOB ||
      node->place.start != pip_step_line_find_blank(step->line, PIP_BLANK_NEW_FACE).start)
    return TRUE;
  PipUse uses = uses_of(self, node->slot);
  if (!(uses & PIP_USE_SHOWS_SYMBOL) && (uses || !pip_name_equal(node->name, "blank")))
    return TRUE;
  pip_reader_fail(self, node->place,
                  _("“change” gives pieces a new number. To make dice show “%s”, write “turn”"),
                  node->name);
  pip_error_add_fix(self->parser.error, step->line->parts[0], "turn");
  return FALSE;
}

static void link_roots(PipReader *self) {
  PipSteps *steps = self->steps;
  g_autofree PipNode **roots = g_new(PipNode *, self->roots->len + 1);
  for (guint i = 0; i < self->roots->len; i++)
    roots[i] = g_array_index(self->roots, PipRoot, i).node;
  pip_nodes_link(roots, self->roots->len, steps->store);

  g_ptr_array_set_size(steps->slot_names, steps->store->n_slots);
  steps->slot_kinds = g_new(guint8, steps->store->n_slots + 1);
  for (int slot = 0; slot < steps->store->n_slots; slot++)
    steps->slot_kinds[slot] = name_of(self, slot) ? PIP_SLOT_PIECE : PIP_SLOT_LET;
  GHashTableIter iter;
  gpointer value = NULL;
  for (g_hash_table_iter_init(&iter, self->variables);
       g_hash_table_iter_next(&iter, NULL, &value);) {
    int slot = GPOINTER_TO_INT(value);
    steps->slot_kinds[slot] = uses_of(self, slot) & HAND_USES ? PIP_SLOT_HAND : PIP_SLOT_NUMBER;
  }
  for (guint i = 0; i < steps->body->len; i++) {
    const PipStep *step = steps->body->pdata[i];
    if (step->is_bare)
      steps->slot_kinds[step->target] = PIP_SLOT_NUMBER;
  }
}

gboolean pip_resolve_names(PipReader *self, const PipSteps *shared) {
  if (!gather_uses(self) || !check_mentions(self, shared))
    return FALSE;
  for (guint i = 0; i < self->roots->len; i++) {
    const PipRoot *root = &g_array_index(self->roots, PipRoot, i);
    if (!resolve_node(self, root->node, root->when,
                      root->when == PIP_WHEN_PIECE ? root->node : NULL))
      return FALSE;
  }
  for (guint i = 0; i < self->steps->all->len; i++) {
    PipStep *step = self->steps->all->pdata[i];
    if (step->kind == PIP_STEP_CHANGE && !check_change(self, step))
      return FALSE;
    if (step->is_bare)
      step->target =
          step->formula->ask ? pip_reader_add_slot(self, step->formula->name) : step->formula->slot;
  }
  pip_steps_find_knobs(self->steps);
  link_roots(self);
  return TRUE;
}
