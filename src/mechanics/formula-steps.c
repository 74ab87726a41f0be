/* A typed formula as steps. Dice that are always rolled go into hands, with a step for each
 * modifier, and a let or an if around all the rest becomes a step too. */

#include "evaluate/pasted.h"
#include "mechanics/convert.h"
#include "mechanics/rules.h"
#include "notation/modifier-steps.h"
#include "notation/node.h"

/* More would only bury the formula. */
#define MAX_HANDS 6

typedef struct {
  PipWriter *w;
  const PipFormula *formula;
  const char *result;
  int n_terms;
  int n_hands;
  gboolean avoids_where;
} Splitter;

static const char *slice(const Splitter *self, int start, int end) {
  return pip_writer_print(self->w, "%.*s", end - start, self->formula->text + start);
}

static const char *write_where(const Splitter *self, const PipDiceTerm *term,
                               const PipModifier *modifier) {
  g_autofree char *where = pip_modifier_write_where(modifier, term, self->formula->text);
  return pip_writer_print(self->w, "%s", where);
}

/* How many modifiers stay with the dice, because no step rerolls until, explodes once, joins dice,
 * or rerolls the dice that an explosion adds. */
static guint count_staying(const PipDiceTerm *term) {
  guint n_early = 0;
  gboolean stay = FALSE;

  for (; n_early < term->modifiers->len; n_early++) {
    PipModifierKind kind = pip_term_modifier(term, n_early)->kind;
    if (kind > PIP_MODIFIER_COMPOUND)
      break;
    stay |= kind == PIP_MODIFIER_REROLL_UNTIL || kind >= PIP_MODIFIER_EXPLODE_ONCE ||
            (kind == PIP_MODIFIER_EXPLODE && n_early > 0);
  }
  return term->n_members ? term->modifiers->len : stay ? n_early : 0;
}

/* Rolls the dice as this hand, and returns what they are worth. */
static const char *write_hand(const Splitter *self, const PipNode *node, const char *hand) {
  const PipDiceTerm *term = node->term;
  guint n_modifiers = term->modifiers->len,
        i = self->avoids_where ? n_modifiers : count_staying(term);
  int end = i < n_modifiers ? pip_term_modifier(term, i)->place.start : node->place.end;
  const char *rerolled = NULL, *count = NULL;

  pip_writer_step(self->w, "roll %s as %s", slice(self, node->place.start, end), hand);
  for (; i < n_modifiers && pip_term_modifier(term, i)->kind == PIP_MODIFIER_REROLL_ONCE; i++)
    rerolled = pip_writer_join(self->w, rerolled, " or ",
                               write_where(self, term, pip_term_modifier(term, i)));
  if (rerolled)
    pip_writer_step(self->w, "reroll %s where %s", hand, rerolled);
  for (; i < n_modifiers; i++) {
    const PipModifier *modifier = pip_term_modifier(term, i);
    g_autofree char *step = pip_modifier_write_step(modifier, term, self->formula->text, hand);
    if (step)
      pip_writer_step(self->w, "%s", step);
    if (modifier->kind >= PIP_MODIFIER_SUCCESS)
      count = pip_writer_join(
          self->w, count, modifier->kind == PIP_MODIFIER_SUCCESS ? " + " : " - ",
          pip_writer_print(self->w, "count(%s where %s)", hand, write_where(self, term, modifier)));
  }
  return count ? count : hand;
}

/* Several plain sums are combined far faster as a formula than as hands. */
static gboolean is_worth_a_hand(const Splitter *self, const PipNode *node) {
  return node->kind == PIP_NODE_TERM && !node->term->n_members && self->n_hands < MAX_HANDS &&
         !self->avoids_where &&
         ((node->term->count && self->n_terms == 1) || node->term->modifiers->len > 0);
}

static const char *name_hand(Splitter *self) {
  self->n_hands++;
  return pip_writer_name(
      self->w, self->n_hands == 1 ? "pool" : pip_writer_print(self->w, "pool_%d", self->n_hands));
}

/* The node's text with hands for its dice, which are rolled first. */
static const char *write_value(Splitter *self, const PipNode *node) {
  if (is_worth_a_hand(self, node))
    return write_hand(self, node, name_hand(self));

  gboolean rolls_each_once = node->kind == PIP_NODE_CHAIN || node->kind == PIP_NODE_NEGATE ||
                             node->kind == PIP_NODE_NOT || node->kind == PIP_NODE_ABS ||
                             node->kind == PIP_NODE_READ;
  g_autoptr(GString) text = g_string_new(NULL);
  int copied = node->place.start;
  for (gsize i = 0; rolls_each_once && i < node->n_children; i++) {
    const PipNode *child = node->children[i];
    gboolean is_sum = is_worth_a_hand(self, child) && child->term->modifiers->len > 1 &&
                      pip_term_modifier(child->term, child->term->modifiers->len - 2)->kind >=
                          PIP_MODIFIER_SUCCESS;
    g_string_append(text, slice(self, copied, child->place.start));
    g_string_append_printf(text, is_sum ? "(%s)" : "%s", write_value(self, child));
    copied = child->place.end;
  }
  return pip_writer_join(self->w, text->str, "", slice(self, copied, node->place.end));
}

/* In steps a name means one thing throughout. */
static gboolean is_plain_let(const Splitter *self, const PipNode *node) {
  if (node->kind != PIP_NODE_LET || node->children[0]->kind == PIP_NODE_VARIABLE)
    return FALSE;
  for (guint i = 0; i < self->formula->nodes->len; i++) {
    const PipNode *other = self->formula->nodes->pdata[i];
    if (other != node && other->binder != node && other->name &&
        pip_name_equal(other->name, node->name))
      return FALSE;
  }
  return TRUE;
}

/* Writes a step for each let around the node, and returns what is inside them. */
static const PipNode *write_lets(Splitter *self, const PipNode *node) {
  for (; is_plain_let(self, node); node = node->children[1]) {
    const PipNode *value = node->children[0];
    if (value->kind == PIP_NODE_TERM && !pip_term_is_count(value->term) &&
        (node->children[1]->reads_variable || is_worth_a_hand(self, value)))
      write_hand(self, value, node->name);
    else
      pip_writer_step(self->w, "%s = %s", node->name, write_value(self, value));
  }
  return node;
}

static void write_block(Splitter *self, const PipNode *node) {
  PipWriter *w = self->w;

  node = write_lets(self, node);
  if (node->kind != PIP_NODE_IF) {
    pip_writer_step(w, "%s%s = %s", w->depth == 0 ? "result " : "", self->result,
                    write_value(self, node));
    return;
  }
  pip_writer_open(w, "if %s", write_value(self, node->children[0]));
  write_block(self, node->children[1]);
  for (node = node->children[2]; node->kind == PIP_NODE_IF; node = node->children[2]) {
    pip_writer_else(w, slice(self, node->children[0]->place.start, node->children[0]->place.end));
    write_block(self, node->children[1]);
  }
  pip_writer_else(w, NULL);
  write_block(self, node);
  pip_writer_end(w);
  if (w->depth == 0)
    pip_writer_step(w, "result %s", self->result);
}

/* In a “where” these would come to mean something about each die. */
static gboolean has_names_of_pieces(const GPtrArray *taken) {
  const char *const *names = (const char *const *)taken->pdata;
  return pip_names_contain(names, "face") || pip_names_contain(names, "sides") ||
         pip_names_contain(names, "copies");
}

void pip_write_formula_steps(PipWriter *w) {
  GError *error = NULL;
  g_autoptr(PipFormula) formula = pip_formula_read(pip_writer_field_text(w, 0), &error);
  if (!formula) {
    pip_writer_fail(w, 0, error);
    return;
  }

  int n_terms = 0;
  for (guint i = 0; i < formula->nodes->len; i++) {
    const PipNode *node = formula->nodes->pdata[i];
    n_terms += node->kind == PIP_NODE_TERM;
    if (node->name)
      g_ptr_array_add(w->taken, (char *)pip_writer_print(w, "%s", node->name));
  }
  Splitter splitter = {w, formula, pip_writer_name_result(w, PIP_FORMULA_RESULT), n_terms,
                       .avoids_where = has_names_of_pieces(w->taken)};
  write_block(&splitter, formula->root);

  /* Steps read a hand more strictly than a formula reads dice, as in highest((4d6)). */
  g_autoptr(PipSteps) steps = pip_steps_parse(w->steps->str, NULL, NULL);
  if (!steps) {
    g_string_truncate(w->steps, 0);
    pip_writer_step(w, "result %s = %s", splitter.result, formula->text);
  }
}
