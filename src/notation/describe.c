#include <glib/gi18n.h>

#include "base/number-text.h"
#include "engine/numeric.h"
#include "notation/describer.h"
#include "notation/reckon.h"

static gboolean bind_known(const PipDescriber *self, const PipNode *node, gint64 *slots) {
  if (node->kind == PIP_NODE_KNOB)
    return pip_bindings_lookup(self->knobs, node->name, &slots[node->slot]);
  for (gsize i = 0; i < node->n_children; i++)
    if (!bind_known(self, node->children[i], slots))
      return FALSE;
  return node->kind != PIP_NODE_VARIABLE;
}

gboolean pip_describer_knows(const PipDescriber *self, const PipNode *node, gint64 *value) {
  if (node->has_dice)
    return FALSE;
  g_autofree gint64 *slots = g_new0(gint64, self->formula->n_slots + 1);
  PipReckoner reckoner = {slots};
  return bind_known(self, node, slots) && pip_reckon(&reckoner, node, value, NULL);
}

gulong pip_describer_plural(const PipDescriber *self, const PipNode *count) {
  gint64 value = 1;
  return !count || pip_describer_knows(self, count, &value) ? pip_magnitude(value) : 2;
}

static gboolean is_single_phrase(const PipDescriber *self, const PipNode *node) {
  gint64 value = 0;
  if (node->kind == PIP_NODE_TERM)
    return node->term->modifiers->len == 0 && !node->term->n_members;
  if (node->kind == PIP_NODE_READ)
    return node->n_children == 1 && is_single_phrase(self, node->children[0]);
  return node->kind <= PIP_NODE_VARIABLE || pip_describer_knows(self, node, &value);
}

char *pip_describe_operand(const PipDescriber *self, const PipNode *node) {
  g_autofree char *words = pip_describe_node(self, node);
  return is_single_phrase(self, node) ? g_steal_pointer(&words) : g_strdup_printf("(%s)", words);
}

char *pip_describe_list(const PipDescriber *self, const PipNode *node, gsize first, gsize end) {
  g_autoptr(GString) head = g_string_new(NULL);
  for (gsize i = first; i < end - 1; i++) {
    g_autofree char *item = pip_describe_operand(self, node->children[i]);
    g_string_append_printf(head, "%s%s", i > first ? ", " : "", item);
  }
  g_autofree char *last = pip_describe_operand(self, node->children[end - 1]);
  return head->len ? g_strdup_printf(_("%s and %s"), head->str, last) : g_steal_pointer(&last);
}

static char *join(PipOp op, const char *a, const char *b) {
  switch (op) {
  case PIP_OP_ADD:
    return g_strdup_printf(_("%s plus %s"), a, b);
  case PIP_OP_SUBTRACT:
    return g_strdup_printf(_("%s minus %s"), a, b);
  case PIP_OP_MULTIPLY:
    return g_strdup_printf(_("%s times %s"), a, b);
  case PIP_OP_DIVIDE_DOWN:
    return g_strdup_printf(_("%s divided by %s rounding down"), a, b);
  case PIP_OP_DIVIDE_UP:
    return g_strdup_printf(_("%s divided by %s rounding up"), a, b);
  case PIP_OP_DIVIDE_NEAREST:
    return g_strdup_printf(_("%s divided by %s rounding to the nearest"), a, b);
  case PIP_OP_MODULO:
    return g_strdup_printf(_("the remainder of %s divided by %s"), a, b);
  case PIP_OP_OR:
    return g_strdup_printf(_("%s or %s"), a, b);
  case PIP_OP_EQUAL:
    return g_strdup_printf(_("%s equals %s"), a, b);
  case PIP_OP_NOT_EQUAL:
    return g_strdup_printf(_("%s is not %s"), a, b);
  case PIP_OP_LESS:
    return g_strdup_printf(_("%s is less than %s"), a, b);
  case PIP_OP_LESS_EQUAL:
    return g_strdup_printf(_("%s is at most %s"), a, b);
  case PIP_OP_GREATER:
    return g_strdup_printf(_("%s is more than %s"), a, b);
  case PIP_OP_GREATER_EQUAL:
    return g_strdup_printf(_("%s is at least %s"), a, b);
  case PIP_OP_AND:
    return g_strdup_printf(_("%s and %s"), a, b);
  case PIP_OP_MIN:
  case PIP_OP_MAX:
    break;
  }
  g_assert_not_reached();
}

static PipOp op_of(const PipNode *chain) {
  return chain->n_children > 1 ? chain->children[1]->joined_by : PIP_OP_MIN;
}

static gboolean is_logic(const PipNode *node) {
  return node->kind == PIP_NODE_CHAIN && (op_of(node) == PIP_OP_AND || op_of(node) == PIP_OP_OR);
}

static gboolean is_statement(const PipNode *node) {
  return node->kind == PIP_NODE_NOT || is_logic(node) ||
         (node->kind == PIP_NODE_CHAIN && pip_op_is_comparison(op_of(node)));
}

static char *describe_chain(const PipDescriber *self, const PipNode *node);

/* The node as something that is true or false. */
static char *describe_statement(const PipDescriber *self, const PipNode *node, gboolean nested) {
  if (!is_statement(node)) {
    g_autofree char *operand = pip_describe_operand(self, node);
    return join(PIP_OP_NOT_EQUAL, operand, "0");
  }
  if (node->kind == PIP_NODE_NOT) {
    g_autofree char *denied = describe_statement(self, node->children[0], FALSE);
    return g_strdup_printf(_("not (%s)"), denied);
  }
  g_autofree char *words = describe_chain(self, node);
  return nested && is_logic(node) ? g_strdup_printf("(%s)", words) : g_steal_pointer(&words);
}

static char *describe_link(const PipDescriber *self, const PipNode *chain, const PipNode *child) {
  if (is_logic(chain))
    return describe_statement(self, child, TRUE);
  gboolean is_sum = child->kind == PIP_NODE_CHAIN && op_of(child) <= PIP_OP_SUBTRACT;
  return is_sum && pip_op_is_comparison(op_of(chain)) ? pip_describe_node(self, child)
                                                      : pip_describe_operand(self, child);
}

static char *describe_chain(const PipDescriber *self, const PipNode *node) {
  PipOp op = op_of(node);
  if (op == PIP_OP_MIN || op == PIP_OP_MAX) {
    g_autofree char *list = pip_describe_list(self, node, 0, node->n_children);
    if (node->n_children == 1)
      return g_steal_pointer(&list);
    return g_strdup_printf(op == PIP_OP_MIN ? _("the lowest of %s") : _("the highest of %s"), list);
  }
  char *words = describe_link(self, node, node->children[0]);
  for (gsize i = 1; i < node->n_children; i++) {
    g_autofree char *left = words;
    g_autofree char *right = describe_link(self, node, node->children[i]);
    words = join(node->children[i]->joined_by, left, right);
  }
  return words;
}

static char *describe_if(const PipDescriber *self, const PipNode *node) {
  g_autofree char *condition = describe_statement(self, node->children[0], FALSE);
  const PipNode *taken = node->children[1];
  gboolean nests = taken->kind == PIP_NODE_IF || taken->kind == PIP_NODE_LET || is_statement(taken);
  g_autofree char *then = (nests ? pip_describe_operand : pip_describe_node)(self, taken);
  g_autofree char *otherwise = pip_describe_node(self, node->children[2]);
  return g_strdup_printf(_("if %s, then %s; otherwise %s"), condition, then, otherwise);
}

static char *describe_let(const PipDescriber *self, const PipNode *node) {
  g_autofree char *value = pip_describe_operand(self, node->children[0]);
  g_autofree char *body = pip_describe_node(self, node->children[1]);
  /* Translators: dice, the name given to their result, and what is done with it. */
  return g_strdup_printf(_("take %s as %s: %s"), value, node->name, body);
}

static char *describe_repeat(const PipDescriber *self, const PipNode *node) {
  g_autofree char *count = pip_describe_operand(self, node->children[0]);
  g_autofree char *body = pip_describe_operand(self, node->children[1]);
  return g_strdup_printf(ngettext("the total of %s roll of %s", "the total of %s rolls of %s",
                                  pip_describer_plural(self, node->children[0])),
                         count, body);
}

static char *describe_fight(const PipDescriber *self, const PipNode *node) {
  gboolean counts_kills = node->kind == PIP_NODE_KILLS;
  g_autofree char *number = pip_describe_operand(self, node->children[0]);
  g_autofree char *health = g_strdup_printf(
      ngettext("%s hit point", "%s hit points", pip_describer_plural(self, node->children[0])),
      number);
  g_autofree char *attacks = pip_describe_list(self, node, counts_kills ? 2 : 1, node->n_children);
  if (!counts_kills)
    /* Translators: "7 hit points", then the damage rolls. */
    return g_strdup_printf(_("the round in which a foe with %s falls to %s each round"), health,
                           attacks);
  g_autofree char *rounds = pip_describe_operand(self, node->children[1]);
  /* Translators: "7 hit points", a number of rounds, then the damage rolls. */
  return g_strdup_printf(ngettext("foes with %s killed in %s round of %s",
                                  "foes with %s killed in %s rounds of %s",
                                  pip_describer_plural(self, node->children[1])),
                         health, rounds, attacks);
}

static char *describe_read(const PipDescriber *self, const PipNode *node) {
  g_autofree char *pool = pip_describe_operand(self, node->children[0]);
  gboolean highest = node->reading == PIP_READ_HIGHEST;
  if (node->reading == PIP_READ_MATCHES)
    return g_strdup_printf(_("the size of the largest matching set in %s"), pool);
  if (node->reading == PIP_READ_RUN)
    return g_strdup_printf(_("the length of the longest run in %s"), pool);
  if (node->reading == PIP_READ_SCORE) {
    g_autofree char *which = pip_describe_condition(self, node->comparison, node->children[1]);
    /* Translators: dice, then faces such as "6s" or "5 or more". */
    return g_strdup_printf(_("among %s, count %s"), pool, which);
  }
  if (node->n_children == 1)
    return g_strdup_printf(highest ? _("the highest die of %s") : _("the lowest die of %s"), pool);
  g_autofree char *rank = pip_describe_operand(self, node->children[1]);
  return g_strdup_printf(highest ? _("die number %s from the top of %s")
                                 : _("die number %s from the bottom of %s"),
                         rank, pool);
}

char *pip_describe_node(const PipDescriber *self, const PipNode *node) {
  gint64 value = 0;
  if (pip_describer_knows(self, node, &value))
    return pip_format_whole(value);
  if (is_statement(node)) {
    g_autofree char *statement = describe_statement(self, node, FALSE);
    return g_strdup_printf(_("1 if %s, otherwise 0"), statement);
  }
  switch (node->kind) {
  case PIP_NODE_NEGATE:
  case PIP_NODE_ABS: {
    g_autofree char *operand = pip_describe_operand(self, node->children[0]);
    return g_strdup_printf(node->kind == PIP_NODE_ABS ? _("%s without its sign") : _("minus %s"),
                           operand);
  }
  case PIP_NODE_CHAIN:
    return describe_chain(self, node);
  case PIP_NODE_IF:
    return describe_if(self, node);
  case PIP_NODE_LET:
    return describe_let(self, node);
  case PIP_NODE_REPEAT:
    return describe_repeat(self, node);
  case PIP_NODE_KILLS:
  case PIP_NODE_ROUNDS:
    return describe_fight(self, node);
  case PIP_NODE_TERM:
    return pip_describe_term(self, node);
  case PIP_NODE_READ:
    return describe_read(self, node);
  case PIP_NODE_ROLL:
    /* Translators: the name of a result, then that of a roll. */
    return node->use->result ? g_strdup_printf(_("the “%s” of a throw of “%s”"), node->use->result,
                                               node->use->roll)
                             : g_strdup_printf(_("a throw of “%s”"), node->use->roll);
  case PIP_NODE_KNOB:
  case PIP_NODE_VARIABLE:
    return g_strdup(node->name);
  case PIP_NODE_NUMBER:
  case PIP_NODE_NOT:
  case PIP_NODE_ASK:
    break;
  }
  g_assert_not_reached();
}

char *pip_formula_describe(const PipFormula *self, const PipBindings *knobs) {
  return pip_describe_node(&(PipDescriber){self, knobs}, self->root);
}
