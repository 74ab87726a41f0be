#include <glib/gi18n.h>

#include "base/number-text.h"
#include "sentences/phrase.h"

static const struct {
  PipOp op;
  const char *spelling, *sign, *label;
} operators[] = {
    {PIP_OP_ADD, "+", "+", N_("plus")},
    {PIP_OP_SUBTRACT, "-", "−", N_("minus")},
    {PIP_OP_MULTIPLY, "*", "×", N_("times")},
    {PIP_OP_DIVIDE_DOWN, "/", "÷", N_("divided by, rounded down")},
};

static const struct {
  PipOp op;
  const char *function, *pattern;
} roundings[] = {
    {PIP_OP_DIVIDE_DOWN, "floor", N_("{number} ÷ {divisor}, [rounded down]")},
    {PIP_OP_DIVIDE_UP, "ceil", N_("{number} ÷ {divisor}, [rounded up]")},
    {PIP_OP_DIVIDE_NEAREST, "round", N_("{number} ÷ {divisor}, [rounded to the nearest]")},
};

static const char *const limits[] = {N_("{number}, [at most] {limit}"),
                                     N_("{number}, [at least] {limit}")};

static GPtrArray *say_value(const PipSpot *spot, char *typed, char *text) {
  PipToken *token = pip_blank_new(spot, spot->role, pip_offer_numbers);
  const PipKnownName *known =
      spot->node && spot->node->kind == PIP_NODE_KNOB
          ? pip_outline_find_name(spot->outline, PIP_NAMES_NUMBER, spot->node->name)
          : NULL;
  token->is_setting = known && known->first_line < 0;
  return pip_phrase_of(pip_token_allow_typing(token, PIP_TYPING_NUMBER, pip_type_formula, typed),
                       text);
}

static char *show_name(const PipSpot *spot, const char *name) {
  if (spot->is_for_piece && pip_name_equal(name, "face"))
    return g_strdup(_("the face"));
  if (spot->is_for_piece && pip_name_equal(name, "sides"))
    return g_strdup(_("its number of sides"));
  if (spot->is_for_piece && pip_name_equal(name, "copies"))
    return g_strdup(_("how many are like it"));
  return pip_outline_show_name(spot->outline, name);
}

static PipPlace find_arguments(const PipSpot *spot) {
  const char *text = spot->outline->text;
  return (PipPlace){(int)(strchr(text + spot->node->place.start, '(') - text) + 1,
                    spot->node->place.end - 1};
}

static GPtrArray *say_argument(const PipSpot *spot, gsize index, PipBinding binding,
                               const char *role) {
  PipSpot inner = pip_spot_enter(spot, spot->node->children[index], find_arguments(spot), binding);
  inner.role = role;
  return pip_say_number(&inner);
}

static void offer_roundings(PipOffering *offering, const PipSpot *spot) {
  g_autofree char *number = pip_spot_quote(spot, spot->node->children[0], PIP_BINDS_AS_PRODUCT);
  g_autofree char *divisor = pip_spot_quote(spot, spot->node->children[1], PIP_BINDS_AS_NAME);
  for (gsize i = 0; i < G_N_ELEMENTS(roundings); i++) {
    g_autofree char *label = pip_pattern_read(_(roundings[i].pattern), NULL);
    g_autofree char *formula =
        i ? g_strdup_printf("%s(%s / %s)", roundings[i].function, number, divisor)
          : g_strdup_printf("%s / %s", number, divisor);
    pip_offer_formula(offering, label, "%s", formula);
  }
}

static void offer_operators(PipOffering *offering, const PipSpot *spot) {
  PipOp present = spot->node->children[spot->index]->joined_by;
  for (gsize i = 0; i < G_N_ELEMENTS(operators); i++) {
    g_autofree char *formula = pip_spot_rejoin(spot, spot->index, operators[i].spelling);
    pip_offer_formula(offering, _(operators[i].label), "%s", formula)->is_current =
        operators[i].op == present;
  }
  if (present == PIP_OP_DIVIDE_DOWN && spot->node->n_children == 2) {
    pip_offering_start_section(offering, _("Rounding"));
    offer_roundings(offering, spot);
  }
}

static GPtrArray *say_operator(const PipSpot *spot, gsize index) {
  PipSpot own = *spot;
  own.index = (int)index;
  gsize row = 0;
  while (operators[row].op != spot->node->children[index]->joined_by)
    row++;
  PipToken *token = pip_blank_new(&own, _("Calculation"), offer_operators);
  token->place.start = spot->node->children[index - 1]->place.end;
  return pip_phrase_of(token, g_strdup(operators[row].sign));
}

static GPtrArray *say_chain(const PipSpot *spot, PipBinding binding) {
  GPtrArray *phrase = pip_phrase_new();
  for (gsize i = 0; i < spot->node->n_children; i++) {
    gboolean may_flow = !i || spot->node->children[i]->joined_by == PIP_OP_ADD;
    PipSpot operand = pip_spot_enter_operand(spot, i, may_flow ? binding : binding + 1);
    /* Without its first operand, “a - b + c” would turn the b round. */
    PipOp second = spot->node->children[1]->joined_by;
    if (!i && spot->node->n_children > 2 && second != PIP_OP_ADD && second != PIP_OP_MULTIPLY)
      operand.removal = PIP_NOWHERE;
    if (i) {
      operand.role = binding == PIP_BINDS_AS_SUM ? _("Modifier") : _("Factor");
      pip_phrase_join(phrase, say_operator(spot, i));
    }
    pip_phrase_join(phrase, pip_say_number(&operand));
  }
  return phrase;
}

static gsize find_limited(const PipNode *node) {
  gint64 value = 0;
  return pip_node_get_literal(node->children[0], &value) &&
         !pip_node_get_literal(node->children[1], &value);
}

static void offer_limits(PipOffering *offering, const PipSpot *spot) {
  g_autofree char *arguments = pip_outline_slice(spot->outline, find_arguments(spot));
  g_autofree char *limited =
      pip_spot_quote(spot, spot->node->children[find_limited(spot->node)], PIP_BINDS_NOT_AT_ALL);
  for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
    g_autofree char *label = pip_pattern_read(_(limits[i]), NULL);
    pip_offer_formula(offering, label, "%s(%s)", i ? "max" : "min", arguments);
  }
  pip_offer_formula(offering, _("Remove the Limit"), "%s", limited);
}

static GPtrArray *say_limit(const PipSpot *spot) {
  gsize limited = find_limited(spot->node);
  PipToken *head = pip_grammar_new(spot, _("Limit"), offer_limits);
  head->place.start = spot->node->place.end;
  return pip_phrase_fill(_(limits[spot->node->children[1]->joined_by == PIP_OP_MAX]), head,
                         "number", say_argument(spot, limited, PIP_BINDS_NOT_AT_ALL, spot->role),
                         "limit", say_argument(spot, 1 - limited, PIP_BINDS_NOT_AT_ALL, _("Limit")),
                         NULL);
}

static GPtrArray *say_rounded(const PipSpot *spot) {
  gsize row = 0;
  while (roundings[row].op != spot->node->children[1]->joined_by)
    row++;
  return pip_phrase_fill(_(roundings[row].pattern),
                         pip_grammar_new(spot, _("Rounding"), offer_roundings), "number",
                         say_argument(spot, 0, PIP_BINDS_AS_PRODUCT, spot->role), "divisor",
                         say_argument(spot, 1, PIP_BINDS_AS_NAME, _("Factor")), NULL);
}

/* The spot's index is the child that stays. */
static void offer_unwrapping(PipOffering *offering, const PipSpot *spot) {
  g_autofree char *inner =
      pip_spot_quote(spot, spot->node->children[spot->index], PIP_BINDS_NOT_AT_ALL);
  pip_offer_formula(offering, _("Leave This Out"), "%s", inner);
}

static PipToken *new_wrapper(const PipSpot *spot, int kept) {
  PipSpot own = *spot;
  own.index = kept;
  PipToken *token = pip_grammar_new(&own, _("Calculation"), offer_unwrapping);
  token->place.start = spot->node->place.end;
  return token;
}

static GPtrArray *say_alternatives(const PipSpot *spot) {
  PipSpot parts[3];
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    parts[i] =
        pip_spot_enter(spot, spot->node->children[i], spot->node->place, PIP_BINDS_NOT_AT_ALL);
  parts[0].is_inner = FALSE;
  parts[2].is_inner = parts[2].node->kind != PIP_NODE_IF;
  return pip_phrase_fill(_("{number} [if] {condition}, otherwise {other}"), new_wrapper(spot, 1),
                         "number", pip_say_number(&parts[1]), "condition",
                         pip_say_condition(&parts[0]), "other", pip_say_number(&parts[2]), NULL);
}

static GPtrArray *say_whether(const PipSpot *spot) {
  PipSpot condition = pip_spot_enter(spot, spot->node, spot->node->place, PIP_BINDS_NOT_AT_ALL);
  PipToken *head = pip_token_allow_typing(pip_blank_new(spot, spot->role, pip_offer_numbers),
                                          PIP_TYPING_FALLBACK, pip_type_formula, NULL);
  condition.is_inner = FALSE;
  head->place.start = spot->node->place.end;
  /* Translators: a number that is 1 if the condition holds, and otherwise 0. */
  return pip_phrase_fill(_("[1 if] {condition}"), head, "condition", pip_say_condition(&condition),
                         NULL);
}

/* These run on to their end, so among others they need brackets to be read rightly. */
static GPtrArray *say_open_ended(const PipSpot *spot) {
  const PipNode *node = spot->node;
  PipOp op = node->n_children == 2 ? node->children[1]->joined_by : PIP_OP_ADD;
  if (node->kind == PIP_NODE_IF)
    return say_alternatives(spot);
  if (node->kind == PIP_NODE_ABS)
    return pip_phrase_fill(_("{number}, [without its sign]"), new_wrapper(spot, 0), "number",
                           say_argument(spot, 0, PIP_BINDS_NOT_AT_ALL, spot->role), NULL);
  if (node->kind == PIP_NODE_NOT || pip_node_is_chain_of(node, PIP_BINDS_AS_OR) ||
      pip_node_is_chain_of(node, PIP_BINDS_AS_AND) ||
      pip_node_is_chain_of(node, PIP_BINDS_AS_COMPARISON))
    return say_whether(spot);
  if (node->kind == PIP_NODE_CHAIN && node->is_rounded && node->n_children == 2)
    return say_rounded(spot);
  return node->kind == PIP_NODE_CHAIN && (op == PIP_OP_MIN || op == PIP_OP_MAX) ? say_limit(spot)
                                                                                : NULL;
}

/* NULL where it has no words. */
static GPtrArray *say_formula(const PipSpot *spot, gboolean *needs_brackets) {
  const PipNode *node = spot->node;
  gboolean is_name = node->kind == PIP_NODE_KNOB;
  if (node->ask || (is_name && pip_outline_find_name(spot->outline, PIP_NAMES_HAND, node->name))) {
    *needs_brackets = node->ask && (node->ask->where ||
                                    (node->ask->kind == PIP_ASK_COUNT && node->ask->argument) ||
                                    node->ask->kind == PIP_ASK_PAIRS);
    return pip_say_reading(spot);
  }
  if (is_name)
    return say_value(spot, NULL, show_name(spot, node->name));
  if (node->kind == PIP_NODE_TERM) {
    *needs_brackets = spot->binding == PIP_BINDS_AS_DIGITS && !node->term->modifiers->len;
    return pip_say_term(spot);
  }
  if (node->kind == PIP_NODE_ROLL && !node->use->result)
    return say_value(spot, NULL, g_strdup_printf(_("a roll of “%s”"), node->use->roll));
  if (node->kind == PIP_NODE_NEGATE) {
    PipSpot inner = pip_spot_enter(spot, node->children[0], node->place, PIP_BINDS_AS_NAME);
    return pip_phrase_fill("[−] {number}", new_wrapper(spot, 0), "number", pip_say_number(&inner),
                           NULL);
  }
  for (PipBinding binding = PIP_BINDS_AS_SUM; binding <= PIP_BINDS_AS_PRODUCT; binding++)
    if (pip_node_is_chain_of(node, binding)) {
      *needs_brackets = binding < spot->binding;
      return say_chain(spot, binding);
    }
  *needs_brackets = TRUE;
  return say_open_ended(spot);
}

GPtrArray *pip_say_number(const PipSpot *spot) {
  gint64 value = 1;
  if (!spot->node || pip_node_get_literal(spot->node, &value))
    return say_value(spot, g_strdup_printf("%" G_GINT64_FORMAT, value), pip_format_whole(value));
  /* Labels in square brackets would be lost among the blanks. */
  gboolean has_label = memchr(spot->outline->text + spot->place.start, '[',
                              spot->place.end - spot->place.start) != NULL;
  gboolean needs_brackets = FALSE;
  GPtrArray *phrase = has_label ? NULL : say_formula(spot, &needs_brackets);
  if (!phrase)
    return pip_say_code(spot, pip_offer_numbers);
  return needs_brackets && spot->is_inner ? pip_phrase_bracket(phrase) : phrase;
}

GPtrArray *pip_say_calculation(const PipSpot *spot) {
  GPtrArray *phrase = pip_say_number(spot);
  /* A condition at the end has a blank of its own for going on. */
  if (((const PipToken *)phrase->pdata[phrase->len - 1])->kind == PIP_TOKEN_MORE &&
      !spot->node->ask && pip_node_get_binding(spot->node) < PIP_BINDS_AS_SUM)
    return phrase;
  return pip_phrase_join(phrase,
                         pip_say_more(spot, "", _("Calculate Further"), pip_offer_calculations));
}
