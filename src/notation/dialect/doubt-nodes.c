/* Dice, comparisons and calls that their author may have meant otherwise. */

#include "notation/dialect/rule.h"
#include "notation/scanner.h"

#define D20 20
#define NEARLY_NEVER 1e-4

/* d66 */
gboolean pip_doubt_digit_dice(PipDoubt *self) {
  static const struct {
    gint64 sides;
    const char *digits;
  } dice[] = {
      {66, "d6*10 + d6"}, {666, "d6*100 + d6*10 + d6"}, {6666, "d6*1000 + d6*100 + d6*10 + d6"},
      {44, "d4*10 + d4"}, {88, "d8*10 + d8"},           {888, "d8*100 + d8*10 + d8"},
  };
  const PipNode *node = self->node;
  const PipDiceTerm *term = node->term;
  for (gsize i = 0; term && term->sides && i < G_N_ELEMENTS(dice); i++) {
    PipPlace sides = term->sides->place;
    if (term->sides->kind != PIP_NODE_NUMBER || term->sides->number != dice[i].sides ||
        self->formula->text[sides.start - 1] == '(')
      continue;
    self->note->place.end = sides.end;
    PipPlace count = {node->place.start, sides.start - 1};
    if (term->modifiers->len) {
      if (dice[i].sides == 66)
        pip_doubt_offer(self, sides, "{11..16, 21..26, 31..36, 41..46, 51..56, 61..66}");
    } else if (term->count && (term->count->kind != PIP_NODE_NUMBER || term->count->number != 1))
      pip_doubt_offer(self, node->place, "repeat(%.*s, %s)",
                      PIP_DOUBTED(self, count.start, count.end), dice[i].digits);
    else
      pip_doubt_offer(self, node->place, node == self->formula->root ? "%s" : "(%s)",
                      dice[i].digits);
    pip_doubt_offer(self, sides, "(%" G_GINT64_FORMAT ")", dice[i].sides);
    return TRUE;
  }
  return FALSE;
}

static gboolean is_lopsided(PipDoubt *self, double margin) {
  double chance = pip_doubt_get_chance(self);
  return chance >= 0 && MIN(chance, 1 - chance) < margin;
}

/* How seldom a total must be at or below one of its faces for a count to be the likelier meaning.
 * Roll20 counts with < and = and without spaces, and some games count the d20 under a number. */
static double find_margin(const PipDiceTerm *term, PipOp op, gboolean touches, gboolean is_roll20) {
  if (!touches)
    return 0.001;
  if (op != PIP_OP_EQUAL && term->sides && term->sides->number == D20)
    return 1;
  return !is_roll20 ? 0.01 : op == PIP_OP_EQUAL ? 0.05 : 0.15;
}

/* Then its author may well mean what Roll20 does. */
static gboolean is_from_chat(const PipFormula *formula) {
  return formula->written &&
         g_regex_match(pip_dialect_compile("^\\s*/|\\[\\["), formula->written, 0, NULL);
}

/* 5d10>7, 8d6<3, {2d8, 3d6}>10 */
gboolean pip_doubt_compared_total(PipDoubt *self) {
  if (!pip_node_is_comparison(self->node))
    return FALSE;
  const PipNode *dice = self->node->children[0], *value = self->node->children[1];
  while (dice->kind == PIP_NODE_CHAIN)
    dice = dice->children[dice->n_children - 1];
  const PipDiceTerm *term = dice->term;
  PipOp op = value->joined_by;
  /* Roll20 adds what follows to the count. */
  gboolean has_bonus = pip_node_is_joined_by(value, PIP_OP_ADD, PIP_OP_SUBTRACT);
  value = has_bonus ? value->children[0] : value;
  if (!term || value->kind != PIP_NODE_NUMBER || op == PIP_OP_NOT_EQUAL ||
      pip_term_is_count(term) || !pip_term_keeps_several(term))
    return FALSE;
  PipScanner scanner = {self->formula->text, dice->place.end};
  pip_scanner_skip_space(&scanner);
  int start = scanner.at;
  if (!pip_scanner_take_comparison(&scanner, &op))
    return FALSE;
  gboolean touches = start == dice->place.end, is_roll20 = scanner.at - start == 1;
  gboolean is_above = op == PIP_OP_GREATER || op == PIP_OP_GREATER_EQUAL;
  gboolean is_face = pip_term_has_face(term, value->number);
  if (has_bonus && (!touches || !is_roll20))
    return FALSE;
  double seldom = touches && is_roll20 && is_from_chat(self->formula)
                      ? 1
                      : find_margin(term, op, touches, is_roll20);
  if (term->n_members
          ? !touches || !is_roll20
          : !is_face || !((touches && (is_above || dice->n_inputs)) || is_lopsided(self, seldom)))
    return FALSE;
  self->note->place = (PipPlace){start, scanner.at};
  pip_doubt_offer(self,
                  (PipPlace){dice->place.end, has_bonus ? value->place.end : self->node->place.end},
                  "cs%s%" G_GINT64_FORMAT,
                  is_above             ? ">="
                  : op == PIP_OP_EQUAL ? ""
                                       : "<=",
                  value->number);
  return TRUE;
}

/* /r 1d20>15 */
gboolean pip_doubt_strict_target(PipDoubt *self) {
  if (!pip_node_is_comparison(self->node) || !is_from_chat(self->formula))
    return FALSE;
  const PipNode *roll = self->node->children[0], *target = self->node->children[1];
  int at = roll->place.end;
  char sign = self->formula->text[at];
  if (!roll->has_dice || target->has_dice || (sign != '<' && sign != '>') ||
      self->formula->text[at + 1] == '=')
    return FALSE;
  self->note->place = (PipPlace){at, at + 1};
  pip_doubt_offer(self, self->note->place, "%c=", sign);
  return TRUE;
}

/* 2d6 and 1d4 */
gboolean pip_doubt_joined_dice(PipDoubt *self) {
  const PipNode *node = self->node;
  if (!pip_node_is_joined_by(node, PIP_OP_AND, PIP_OP_OR))
    return FALSE;
  for (gsize i = 0; i < node->n_children; i++)
    if (pip_node_is_comparison(node->children[i]))
      return FALSE;
  if (pip_doubt_get_chance(self) < 1 - NEARLY_NEVER)
    return FALSE;
  gboolean adds = node->children[1]->joined_by == PIP_OP_AND;
  g_autoptr(GString) sum = g_string_new(NULL);
  for (gsize i = 0; i < node->n_children; i++) {
    PipPlace place = node->children[i]->place;
    g_string_append_printf(sum, "%s%.*s", i ? " + " : "",
                           PIP_DOUBTED(self, place.start, place.end));
    if (!adds && i < PIP_MAX_OFFERS)
      pip_doubt_offer(self, node->place, "%.*s", PIP_DOUBTED(self, place.start, place.end));
  }
  if (adds)
    pip_doubt_offer(self, node->place, "%s", sum->str);
  return TRUE;
}

gboolean pip_doubt_never_true(PipDoubt *self) {
  return pip_node_is_comparison(self->node) && is_lopsided(self, NEARLY_NEVER) &&
         self->chance < 0.5;
}

gboolean pip_doubt_always_true(PipDoubt *self) {
  return pip_node_is_comparison(self->node) && is_lopsided(self, NEARLY_NEVER) &&
         self->chance > 0.5;
}

/* repeat(3d6, 4) */
gboolean pip_doubt_swapped_repeat(PipDoubt *self) {
  const PipNode *node = self->node;
  if (node->kind != PIP_NODE_REPEAT || !node->children[0]->has_dice ||
      node->children[1]->kind > PIP_NODE_KNOB)
    return FALSE;
  PipPlace count = node->children[0]->place, body = node->children[1]->place;
  pip_doubt_offer(self, node->place, "repeat(%.*s, %.*s)", PIP_DOUBTED(self, body.start, body.end),
                  PIP_DOUBTED(self, count.start, count.end));
  return TRUE;
}
