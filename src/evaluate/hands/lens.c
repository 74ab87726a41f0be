#include "evaluate/hands/lens.h"

#include "evaluate/code/compile.h"

/* Each test is made on every face, so past this many the faces themselves are cheaper. */
#define MAX_TESTS 64

gboolean pip_slot_is_of_piece(const PipSteps *steps, int slot) {
  return steps && steps->slot_kinds[slot] == PIP_SLOT_PIECE;
}

gboolean pip_node_reads_copies(const PipSteps *steps, const PipNode *node) {
  return steps && pip_node_reads_slot(node, steps->copies_slot);
}

PipLens *pip_lens_new(PipCode *code) {
  PipLens *self = pip_code_alloc(code, sizeof *self);
  self->code = code;
  self->most_copies = code->has_choice ? G_MAXINT64 : 1;
  self->everything = !(code->shortcuts & PIP_SHORTCUT_MERGE_FACES);
  /* Dice that are shown before they join the hand would be given faces apart from it. */
  self->is_symmetric = code->shortcuts & PIP_SHORTCUT_SYMMETRY &&
                       code->shortcuts & PIP_SHORTCUT_HIDDEN_DICE && !code->has_choice;
  return self;
}

void pip_lens_see_everything(PipLens *self) {
  self->everything = TRUE;
  self->is_symmetric = FALSE;
}

static void see_symbol(PipLens *self, int slot) {
  for (int i = 0; i < self->symbols.length; i++)
    if (self->symbols.items[i] == slot)
      return;
  pip_list_append(self->code, self->symbols, slot);
}

static gboolean is_kind(const PipSteps *steps, int slot) {
  for (guint i = 0; i < steps->kinds->len; i++)
    if (g_array_index(steps->kinds, PipPieceKind, i).slot == slot)
      return TRUE;
  return FALSE;
}

/* Sees in full whatever the formula reads of a piece. */
static void see_attributes(PipLens *self, const PipNode *node) {
  const PipSteps *steps = self->code->steps;
  for (gsize i = 0; node && i < node->n_inputs; i++) {
    int slot = node->inputs[i];
    if (!pip_slot_is_of_piece(steps, slot))
      continue;
    self->is_symmetric &= slot == steps->copies_slot;
    if (slot == steps->face_slot)
      self->number = TRUE;
    else if (slot == steps->copies_slot)
      self->number = self->likeness = TRUE;
    else if (slot == steps->sides_slot || is_kind(steps, slot))
      self->die = TRUE;
    else
      see_symbol(self, slot);
  }
}

static void see_in_full(PipLens *self, const PipTest *test) {
  if (test->compares)
    self->number = TRUE;
  else
    see_attributes(self, test->node);
}

static void see_test(PipLens *self, PipTest test) {
  const PipNode *node = test.node;
  if (!node)
    return;
  gboolean is_fixed = pip_node_has_fixed_inputs(node, self->code) && !node->has_dice &&
                      !node->reads_variable && !pip_node_reads_copies(self->code->steps, node);
  self->is_symmetric &= !test.compares && !is_fixed;
  if (self->tests.length < MAX_TESTS && is_fixed)
    pip_list_append(self->code, self->tests, test);
  else
    see_in_full(self, &test);
}

static gboolean have_same_sides(const PipNode *a, const PipNode *b) {
  return a->kind == b->kind &&
         (a->kind == PIP_NODE_NUMBER ? a->number == b->number : a->slot == b->slot);
}

void pip_lens_see_term(PipLens *self, const PipNode *term) {
  const PipNode *sides = term->term->sides;
  self->term = self->term ? self->term : term;
  self->mixes_dice =
      self->mixes_dice || !sides ||
      !(sides->kind == PIP_NODE_NUMBER ||
        (sides->kind == PIP_NODE_KNOB && !self->code->registers.items[sides->slot].varies)) ||
      !have_same_sides(sides, self->term->term->sides);
  self->is_symmetric &= !self->mixes_dice && !term->term->modifiers->len;
  for (guint i = 0; i < term->term->modifiers->len; i++) {
    PipModifierKind kind = pip_term_modifier(term->term, i)->kind;
    self->orders |= kind == PIP_MODIFIER_REROLL_LIMITED || kind == PIP_MODIFIER_KEEP_HIGHEST ||
                    kind == PIP_MODIFIER_KEEP_LOWEST || kind == PIP_MODIFIER_DROP_HIGHEST ||
                    kind == PIP_MODIFIER_DROP_LOWEST;
  }
}

static gint64 count_telling_copies(const PipAsk *ask) {
  if (ask->where || (ask->kind != PIP_ASK_SETS && ask->kind != PIP_ASK_RUN))
    return G_MAXINT64;
  return !ask->argument                           ? 1
         : ask->argument->kind == PIP_NODE_NUMBER ? ask->argument->number
                                                  : G_MAXINT64;
}

void pip_lens_see_ask(PipLens *self, const PipAsk *ask) {
  self->most_copies = MAX(self->most_copies, count_telling_copies(ask));
  self->is_symmetric &=
      ask->kind == PIP_ASK_COUNT || ask->kind == PIP_ASK_MATCHES || ask->kind == PIP_ASK_SETS;
  see_test(self, (PipTest){ask->where});
  if (ask->kind == PIP_ASK_COUNT)
    see_test(self, (PipTest){ask->argument, TRUE, ask->comparison});
  else if (ask->kind == PIP_ASK_SYMBOL)
    see_symbol(self, ask->symbol);
  else
    self->number = TRUE;
  self->likeness |=
      ask->kind == PIP_ASK_MATCHES || ask->kind == PIP_ASK_SETS || ask->kind == PIP_ASK_RUN;
}

void pip_lens_see_step(PipLens *self, const PipStep *step) {
  PipStepKind kind = step->kind;
  self->most_copies = G_MAXINT64;
  see_test(self, (PipTest){step->pieces.where});
  see_attributes(self, step->formula);
  self->is_symmetric &=
      step->pieces.pick == PIP_PICK_ALL &&
      (kind == PIP_STEP_REROLL || kind == PIP_STEP_KEEP || kind == PIP_STEP_DISCARD);
  self->die |= kind == PIP_STEP_REROLL || kind == PIP_STEP_TURN || kind == PIP_STEP_EXPLODE ||
               kind == PIP_STEP_RETURN || kind == PIP_STEP_SHUFFLE;
  self->likeness |= kind == PIP_STEP_CANCEL;
  self->orders |= kind == PIP_STEP_CANCEL || step->pieces.pick == PIP_PICK_HIGHEST ||
                  step->pieces.pick == PIP_PICK_LOWEST;
  self->changes |= kind == PIP_STEP_CHANGE;
  self->returns |= kind == PIP_STEP_RETURN;
  self->is_chosen_from |= pip_step_has_choice(step);
}

void pip_lens_finish(PipLens *self) {
  if (self->is_finished)
    return;
  const PipSteps *steps = self->code->steps;
  gboolean has_own_faces = steps && steps->kinds->len > 0;
  /* Of equally good options the lower pieces are taken, and the results can show which. */
  gboolean is_jumbled = self->is_chosen_from && (has_own_faces || (self->die && self->mixes_dice));
  self->orders |= is_jumbled && !(self->code->shortcuts & PIP_SHORTCUT_NO_TIES);
  int n_tests = 0;
  for (int i = 0; i < self->tests.length; i++) {
    const PipTest *test = &self->tests.items[i];
    /* Pieces that pass the same tests may no longer do so with new numbers. And where they are put
     * in order, those that are taken for one must be neighbours. */
    if (self->changes || self->orders || (self->is_chosen_from && !test->compares))
      see_in_full(self, test);
    else
      self->tests.items[n_tests++] = *test;
  }
  self->tests.length = n_tests;
  self->number |= self->orders;
  gboolean ties_matter = self->die || self->symbols.length ||
                         ((self->likeness || self->is_chosen_from) && has_own_faces);
  self->everything |= (self->orders && ties_matter) || (self->changes && self->returns);
  self->hides_order = is_jumbled && !self->everything;
  self->is_finished = TRUE;
}
