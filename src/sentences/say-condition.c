#include <glib/gi18n.h>

#include "notation/comparisons.h"
#include "notation/parser.h"
#include "sentences/phrase.h"

const char *pip_comparison_get_spelling(PipOp op) {
  return pip_comparison_find(op)->spelling;
}

static void offer_other_clauses(PipOffering *offering, const PipSpot *spot) {
  g_autofree char *whole = pip_spot_quote(spot, spot->node, PIP_BINDS_AS_NAME);
  pip_offering_start_section(offering, _("Instead"));
  pip_offer_clauses(offering, NULL);
  if (spot->node->kind == PIP_NODE_CHAIN &&
      !pip_node_is_chain_of(spot->node, PIP_BINDS_AS_COMPARISON))
    pip_offer_formula(offering, _("the opposite"), "not %s", whole);
}

static void offer_comparisons(PipOffering *offering, const PipSpot *spot) {
  gboolean compares = pip_node_is_chain_of(spot->node, PIP_BINDS_AS_COMPARISON);
  g_autofree char *number = pip_spot_quote(spot, spot->node, PIP_BINDS_AS_SUM);
  for (const PipComparison *row = pip_comparisons; row->label; row++) {
    g_autofree char *formula = compares ? pip_spot_rejoin(spot, 1, row->spelling)
                                        : g_strdup_printf("%s %s 0", number, row->spelling);
    pip_offer_formula(offering, _(row->label), "%s", formula)->is_current =
        row->op == (compares ? spot->node->children[1]->joined_by : PIP_OP_NOT_EQUAL);
  }
  pip_offer_removal(offering, _("Remove This Condition"));
  offer_other_clauses(offering, spot);
}

static void offer_flags(PipOffering *offering, const PipSpot *spot) {
  pip_offer_clauses(offering, NULL);
  pip_offer_removal(offering, _("Remove This Condition"));
}

static void offer_joints(PipOffering *offering, const PipSpot *spot) {
  gboolean is_and = pip_node_is_chain_of(spot->node, PIP_BINDS_AS_AND);
  g_autofree char *both = pip_spot_rejoin(spot, spot->index, "and");
  g_autofree char *either = pip_spot_rejoin(spot, spot->index, "or");
  pip_offer_formula(offering, C_("between conditions", "and"), "%s", both)->is_current = is_and;
  pip_offer_formula(offering, C_("between conditions", "or"), "%s", either)->is_current = !is_and;
  pip_offer_removal(offering, _("Remove All These Conditions"));
  offer_other_clauses(offering, spot);
}

static void offer_affirming(PipOffering *offering, const PipSpot *spot) {
  g_autofree char *inner = pip_spot_quote(spot, spot->node->children[0], PIP_BINDS_NOT_AT_ALL);
  pip_offer_formula(offering, _("Leave This Out"), "%s", inner);
  pip_offer_removal(offering, _("Remove This Condition"));
  offer_other_clauses(offering, spot);
}

static GPtrArray *say_clauses(const PipSpot *spot);

static GPtrArray *say_list(const PipSpot *spot, PipBinding binding) {
  GPtrArray *phrase = pip_phrase_new();
  for (gsize i = 0; i < spot->node->n_children; i++) {
    PipSpot joint = *spot, clause = pip_spot_enter_operand(spot, i, binding);
    joint.index = (int)i;
    if (i)
      pip_phrase_join(
          phrase,
          pip_phrase_of(pip_grammar_new(&joint, _("How the conditions are joined"), offer_joints),
                        g_strdup(binding == PIP_BINDS_AS_AND ? C_("between conditions", "and")
                                                             : C_("between conditions", "or"))));
    pip_phrase_join(phrase, say_clauses(&clause));
  }
  return spot->is_inner ? pip_phrase_bracket(phrase) : phrase;
}

static GPtrArray *say_compared(const PipSpot *spot) {
  PipSpot left = pip_spot_enter(spot, spot->node->children[0], spot->node->place, PIP_BINDS_AS_SUM);
  PipSpot right =
      pip_spot_enter(spot, spot->node->children[1], spot->node->place, PIP_BINDS_AS_SUM);
  left.role = _("Number");
  right.role = _("Target");
  PipToken *head = pip_grammar_new(spot, _("Comparison"), offer_comparisons);
  head->place.start = left.place.end;
  /* Translators: such as “hits is at least 2”. */
  return pip_phrase_fill(
      _("{number} {comparison} {target}"), NULL, "number", pip_say_number(&left), "comparison",
      pip_phrase_of(head, g_strdup(_(pip_comparison_find(right.node->joined_by)->label))), "target",
      pip_say_number(&right), NULL);
}

static gboolean is_highest_face(const PipNode *node) {
  return pip_node_is_joined_by(node, PIP_OP_EQUAL, PIP_OP_EQUAL) &&
         g_strcmp0(node->children[0]->name, "face") == 0 &&
         g_strcmp0(node->children[1]->name, "sides") == 0;
}

static GPtrArray *say_clauses(const PipSpot *spot) {
  const PipNode *node = spot->node;
  const PipNode *name = node->kind == PIP_NODE_NOT ? node->children[0] : node;
  char *flag =
      name->kind == PIP_NODE_KNOB ? pip_spot_describe_flag(spot, name->name, name == node) : NULL;
  if (spot->is_for_piece && is_highest_face(node))
    flag = g_strdup(_("it shows its highest face"));
  if (flag)
    return pip_phrase_of(pip_blank_new(spot, _("Condition"), offer_flags), flag);
  if (memchr(spot->outline->text + spot->place.start, '[', spot->place.end - spot->place.start))
    return pip_say_code(spot, offer_flags);
  for (PipBinding binding = PIP_BINDS_AS_OR; binding <= PIP_BINDS_AS_AND; binding++)
    if (pip_node_is_chain_of(node, binding))
      return say_list(spot, binding);
  if (pip_node_is_chain_of(node, PIP_BINDS_AS_COMPARISON))
    return say_compared(spot);
  if (node->kind == PIP_NODE_NOT) {
    PipSpot inner = pip_spot_enter(spot, node->children[0], node->place, PIP_BINDS_AS_NOT);
    return pip_phrase_fill(_("[it is not so that] {condition}"),
                           pip_grammar_new(spot, _("Condition"), offer_affirming), "condition",
                           say_clauses(&inner), NULL);
  }
  PipSpot number = *spot;
  number.is_inner = TRUE;
  number.role = _("Number");
  PipToken *head = pip_grammar_new(spot, _("Comparison"), offer_comparisons);
  head->place.start = spot->place.end;
  return pip_phrase_fill(_("{number} [is not 0]"), head, "number", pip_say_number(&number), NULL);
}

GPtrArray *pip_say_condition(const PipSpot *spot) {
  return pip_phrase_join(say_clauses(spot), pip_say_more(spot, _("and/or"), _("Add a Condition"),
                                                         pip_offer_further_clauses));
}

static void offer_first_clause(PipOffering *offering, const PipSpot *spot) {
  pip_offer_clauses(offering, NULL);
}

GPtrArray *pip_say_where(const PipSpot *spot) {
  PipSpot where = *spot;
  where.is_for_piece = where.forbids_dice = TRUE;
  where.is_inner = FALSE;
  if (where.node)
    return pip_phrase_fill(_("where {condition}"), NULL, "condition", pip_say_condition(&where),
                           NULL);
  where.before = " where ";
  GPtrArray *more =
      pip_say_more(&where, _("where"), _("Only Some of the Pieces"), offer_first_clause);
  pip_token_allow_typing(more->pdata[0], PIP_TYPING_FALLBACK, pip_type_formula, NULL);
  return more;
}

static void offer_bare_comparisons(PipOffering *offering, const PipSpot *spot) {
  for (const PipComparison *row = pip_comparisons; row->label; row++)
    pip_offer_splice(offering, _(row->label), spot->place, " %s ", row->spelling)->is_current =
        (int)row->op == spot->index;
  pip_offer_removal(offering, _("Remove This Condition"));
}

GPtrArray *pip_say_comparison(const PipSpot *spot, PipOp op) {
  PipSpot own = *spot;
  own.index = (int)op;
  return pip_phrase_of(pip_grammar_new(&own, _("Comparison"), offer_bare_comparisons),
                       g_strdup(_(pip_comparison_find(op)->label)));
}

GPtrArray *pip_say_face_test(const PipSpot *spot, PipOp op, const PipNode *value) {
  PipSpot target = pip_spot_enter(spot, value, spot->place, PIP_BINDS_AS_SUM);
  PipSpot between = *spot, further = *spot;
  target.role = _("Target");
  between.place.end = target.place.start;
  further.is_for_piece = further.forbids_dice = TRUE;
  GPtrArray *test =
      pip_phrase_fill(_("{number} {comparison} {target}"), NULL, "number",
                      pip_phrase_of(NULL, g_strdup(_("the face"))), "comparison",
                      pip_say_comparison(&between, op), "target", pip_say_number(&target), NULL);
  if (!pip_node_mentions_dice(value))
    pip_phrase_join(
        test, pip_say_more(&further, _("and/or"), _("Add a Condition"), pip_offer_further_clauses));
  return pip_phrase_fill(_("where {condition}"), NULL, "condition", test, NULL);
}
