#include <glib/gi18n.h>

#include "notation/parser.h"

typedef struct {
  const char *spelling;
  PipOp op;
} Operator;

struct PipOpenLet {
  PipNode *node;
  const char *folded;
  const struct PipOpenLet *outer;
};

/* Of a formula that stands alone, where every free name is a knob. */
typedef struct {
  PipParser parser;
  GHashTable *knobs; /* folded name → its first node */
} LoneParser;

static const char *const keywords[] = {"let", "in", "if", "then", "else", "and", "or", "not"};

gboolean pip_scanner_at_keyword(const PipScanner *self) {
  for (gsize i = 0; i < G_N_ELEMENTS(keywords); i++) {
    PipScanner ahead = *self;
    if (pip_scanner_take_word(&ahead, keywords[i]))
      return TRUE;
  }
  return FALSE;
}

/* Every level of nesting looks past the same space for its operators. */
PipScanner pip_parser_look_ahead(PipParser *self) {
  if (self->space.start != self->scanner.at || !self->space.end) {
    PipScanner ahead = self->scanner;
    pip_scanner_skip_space(&ahead);
    self->space = (PipPlace){self->scanner.at, ahead.at};
  }
  return (PipScanner){self->scanner.text, self->space.end};
}

gboolean pip_parser_accept(PipParser *self, const char *characters) {
  PipScanner ahead = pip_parser_look_ahead(self);
  if (characters[0] == '.' && characters[1] == '.' ? !pip_scanner_take_range_mark(&ahead)
      : g_ascii_isalpha(characters[0])             ? !pip_scanner_take_word(&ahead, characters)
                                                   : !pip_scanner_take(&ahead, characters))
    return FALSE;
  self->scanner = ahead;
  return TRUE;
}

static int start_of_next(PipParser *self) {
  pip_scanner_skip_space(&self->scanner);
  return self->scanner.at;
}

gboolean pip_fail_expected(PipParser *self, const char *message) {
  pip_scanner_skip_space(&self->scanner);
  if (pip_scanner_peek(&self->scanner) == '[')
    message = _("This label is never closed: “]” is missing");
  return pip_error_set(self->error, PIP_ERROR_SYNTAX, pip_scanner_next_place(&self->scanner), "%s",
                       message);
}

gboolean pip_fail_unexpected(PipParser *self) {
  PipScanner ahead = pip_parser_look_ahead(self);
  gunichar c = pip_scanner_peek(&ahead);
  if (c == ')' || c == '}' || c == ']')
    return pip_fail_expected(self, _("This closing bracket has no opening one to match"));
  g_autofree char *written = pip_scanner_slice(&ahead, pip_scanner_next_place(&ahead));
  g_autofree char *message = g_strdup_printf(
      _("“%s” cannot stand here. Is an operator such as + or * missing before it?"), written);
  return pip_fail_expected(self, message);
}

gboolean pip_parser_expect(PipParser *self, const char *word) {
  if (pip_parser_accept(self, word))
    return TRUE;
  /* Translators: %s is a word of the notation, such as “then”. */
  g_autofree char *message = g_strdup_printf(_("“%s” is missing here"), word);
  return pip_fail_expected(self, message);
}

gboolean pip_parser_close(PipParser *self, int opened_at) {
  const char *closer = self->scanner.text[opened_at] == '(' ? ")" : "}";
  if (pip_parser_accept(self, closer))
    return TRUE;
  PipScanner ahead = pip_parser_look_ahead(self);
  if (pip_scanner_peek(&ahead))
    return pip_fail_unexpected(self);
  return pip_error_set(self->error, PIP_ERROR_SYNTAX, (PipPlace){opened_at, opened_at + 1},
                       _("This bracket is never closed: “%s” is missing"), closer);
}

gboolean pip_parser_descend(PipParser *self) {
  if (++self->depth <= PIP_MAX_NESTING)
    return TRUE;
  return pip_error_set(self->error, PIP_ERROR_SIZE_LIMIT, pip_scanner_next_place(&self->scanner),
                       _("The formula is nested deeper than the limit of %d"), PIP_MAX_NESTING);
}

PipNode *pip_parser_new_node(PipParser *self, PipNodeKind kind, int start) {
  return pip_node_new(self->formula, kind, (PipPlace){start, self->scanner.at});
}

PipNode *pip_parser_finish(PipParser *self, PipNode *node) {
  node->place.end = self->scanner.at;
  return node;
}

gboolean pip_node_mentions_dice(const PipNode *self) {
  for (gsize i = 0; i < self->n_children; i++)
    if (pip_node_mentions_dice(self->children[i]))
      return TRUE;
  return self->kind == PIP_NODE_TERM || self->kind == PIP_NODE_KILLS ||
         self->kind == PIP_NODE_ROUNDS || self->kind == PIP_NODE_ROLL;
}

static gboolean add_nested(PipParser *self, PipNode *parent, PipParseFunc parse) {
  PipNode *child = pip_parser_descend(self) ? parse(self) : NULL;
  self->depth--;
  if (child)
    pip_node_add(parent, child);
  return child != NULL;
}

PipNode *pip_parse_bracketed(PipParser *self) {
  int start = self->scanner.at;
  if (!pip_parser_descend(self))
    return NULL;
  pip_scanner_advance(&self->scanner);
  PipNode *inner = pip_parse_expression(self);
  self->depth--;
  return inner && pip_parser_close(self, start) ? inner : NULL;
}

static PipNode *parse_if(PipParser *self, int start) {
  PipNode *node = pip_parser_new_node(self, PIP_NODE_IF, start);
  gboolean ok = add_nested(self, node, pip_parse_expression) && pip_parser_expect(self, "then") &&
                add_nested(self, node, pip_parse_expression) && pip_parser_expect(self, "else") &&
                add_nested(self, node, pip_parse_expression);
  return ok ? pip_parser_finish(self, node) : NULL;
}

static PipNode *parse_let(PipParser *self, int start) {
  PipNode *node = pip_parser_new_node(self, PIP_NODE_LET, start);
  pip_scanner_skip_space(&self->scanner);
  if (!pip_scanner_at_name(&self->scanner)) {
    pip_fail_expected(self, _("A name is missing here, as in “let r = d20 in r + r”"));
    return NULL;
  }
  PipPlace name = pip_scanner_next_place(&self->scanner);
  node->name = pip_scanner_slice(&self->scanner, name);
  node->slot = self->formula->n_slots++;
  if (!pip_formula_check_name(node->name, self->error)) {
    pip_error_locate(self->error, name);
    return NULL;
  }
  self->scanner.at = name.end;
  if (!pip_parser_expect(self, "=") || !add_nested(self, node, pip_parse_expression) ||
      !pip_parser_expect(self, "in"))
    return NULL;
  g_autofree char *folded = pip_name_fold(node->name);
  struct PipOpenLet let = {node, folded, self->lets};
  self->lets = &let;
  gboolean ok = add_nested(self, node, pip_parse_expression);
  self->lets = let.outer;
  return ok ? pip_parser_finish(self, node) : NULL;
}

PipNode *pip_parser_find_let(const PipParser *self, PipPlace name) {
  if (!self->lets)
    return NULL;
  g_autofree char *written = pip_scanner_slice(&self->scanner, name);
  g_autofree char *folded = pip_name_fold(written);
  for (const struct PipOpenLet *let = self->lets; let; let = let->outer)
    if (g_str_equal(let->folded, folded))
      return let->node;
  return NULL;
}

static PipNode *parse_name(PipParser *self) {
  PipPlace name = pip_scanner_next_place(&self->scanner);
  PipScanner ahead = {self->scanner.text, name.end};
  pip_scanner_skip_space(&ahead);
  if (pip_scanner_peek(&ahead) == '(') {
    self->scanner = ahead;
    return self->scope->parse_call(self, name);
  }
  self->scanner.at = name.end;
  PipNode *node = pip_parser_new_node(self, PIP_NODE_KNOB, name.start);
  node->name = pip_scanner_slice(&self->scanner, name);
  node->binder = pip_parser_find_let(self, name);
  if (!node->binder)
    return self->scope->resolve(self, node);
  node->kind = PIP_NODE_VARIABLE;
  node->slot = node->binder->slot;
  return node;
}

static PipNode *parse_number(PipParser *self) {
  PipNode *node = pip_parser_new_node(self, PIP_NODE_NUMBER, self->scanner.at);
  return pip_scanner_take_number(&self->scanner, &node->number, self->error)
             ? pip_parser_finish(self, node)
             : NULL;
}

PipNode *pip_parse_primary(PipParser *self) {
  int start = start_of_next(self);
  if (!pip_parser_check_length(self))
    return NULL;
  gunichar next = pip_scanner_peek(&self->scanner);
  if (next == '(' || pip_scanner_at_digit(&self->scanner)) {
    PipNode *node = next == '(' ? pip_parse_bracketed(self) : parse_number(self);
    gboolean is_count = node && pip_scanner_peek(&self->scanner) == 'd';
    return is_count ? pip_parse_dice(self, node, start) : node;
  }
  if (next == '{')
    return pip_parse_group(self);
  if (pip_scanner_at_die(&self->scanner))
    return pip_parse_dice(self, NULL, start);
  if (pip_parser_accept(self, "if"))
    return parse_if(self, start);
  if (pip_parser_accept(self, "let"))
    return parse_let(self, start);
  if (pip_scanner_at_name(&self->scanner) && !pip_scanner_at_keyword(&self->scanner))
    return parse_name(self);
  pip_fail_expected(self, _("A number, a name or dice such as 2d6 should come here"));
  return NULL;
}

static PipNode *parse_unary(PipParser *self) {
  int start = start_of_next(self);
  while (pip_parser_accept(self, "+"))
    continue;
  if (!pip_parser_accept(self, "-"))
    return pip_parse_primary(self);
  PipNode *node = pip_parser_new_node(self, PIP_NODE_NEGATE, start);
  return add_nested(self, node, parse_unary) ? pip_parser_finish(self, node) : NULL;
}

/* A flat list, so that a long sum makes no deep tree. */
static PipNode *parse_chain(PipParser *self, PipParseFunc parse_operand,
                            const Operator *operators) {
  int start = start_of_next(self);
  PipNode *first = parse_operand(self), *chain = NULL;
  while (first) {
    const Operator *found = operators;
    while (found->spelling && !pip_parser_accept(self, found->spelling))
      found++;
    if (!found->spelling)
      return chain ? pip_parser_finish(self, chain) : first;
    if (!chain) {
      chain = pip_parser_new_node(self, PIP_NODE_CHAIN, start);
      pip_node_add(chain, first);
    }
    PipNode *operand = parse_operand(self);
    if (!operand)
      return NULL;
    operand->joined_by = found->op;
    pip_node_add(chain, operand);
  }
  return NULL;
}

static PipNode *parse_product(PipParser *self) {
  static const Operator operators[] = {{"*", PIP_OP_MULTIPLY}, {"/", PIP_OP_DIVIDE_DOWN}, {NULL}};
  return parse_chain(self, parse_unary, operators);
}

PipNode *pip_parse_sum(PipParser *self) {
  static const Operator operators[] = {{"+", PIP_OP_ADD}, {"-", PIP_OP_SUBTRACT}, {NULL}};
  return parse_chain(self, parse_product, operators);
}

static gboolean accept_comparison(PipParser *self, PipOp *op, PipPlace *place) {
  PipScanner ahead = pip_parser_look_ahead(self);
  place->start = ahead.at;
  if (!pip_scanner_take_comparison(&ahead, op))
    return FALSE;
  self->scanner = ahead;
  place->end = ahead.at;
  return TRUE;
}

static PipNode *parse_comparison(PipParser *self) {
  int start = start_of_next(self);
  PipOp op = PIP_OP_EQUAL;
  PipPlace place = PIP_NOWHERE;
  PipNode *left = pip_parse_sum(self);
  if (!left || !accept_comparison(self, &op, &place))
    return left;
  PipNode *right = pip_parse_sum(self);
  if (!right)
    return NULL;
  right->joined_by = op;
  PipNode *chain = pip_parser_new_node(self, PIP_NODE_CHAIN, start);
  pip_node_add(chain, left);
  pip_node_add(chain, right);
  if (!accept_comparison(self, &op, &place))
    return chain;
  pip_error_set(self->error, PIP_ERROR_SYNTAX, place,
                _("Comparisons do not chain. To test one roll twice, write "
                  "“let r = d6 in r > 1 and r < 5”"));
  return NULL;
}

static PipNode *parse_not(PipParser *self) {
  int start = start_of_next(self);
  if (!pip_parser_accept(self, "not"))
    return parse_comparison(self);
  PipNode *node = pip_parser_new_node(self, PIP_NODE_NOT, start);
  return add_nested(self, node, parse_not) ? pip_parser_finish(self, node) : NULL;
}

static PipNode *parse_and(PipParser *self) {
  static const Operator operators[] = {{"and", PIP_OP_AND}, {NULL}};
  return parse_chain(self, parse_not, operators);
}

PipNode *pip_parse_expression(PipParser *self) {
  static const Operator operators[] = {{"or", PIP_OP_OR}, {NULL}};
  return parse_chain(self, parse_and, operators);
}

static gboolean fail_length(PipPlace place, GError **error) {
  return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, place,
                       _("The formula is longer than the limit of %d characters"),
                       PIP_MAX_FORMULA_CHARACTERS);
}

gboolean pip_parser_check_length(PipParser *self) {
  /* No character has more than four bytes. */
  return self->scanner.at - self->start <= 4 * PIP_MAX_FORMULA_CHARACTERS ||
         fail_length((PipPlace){self->start, self->scanner.at}, self->error);
}

PipNode *pip_parse_formula(PipParser *self, PipParseFunc parse) {
  self->start = start_of_next(self);
  self->depth = 0;
  PipNode *root = parse(self);
  if (!root || g_utf8_strlen(self->scanner.text + self->start, self->scanner.at - self->start) <=
                   PIP_MAX_FORMULA_CHARACTERS)
    return root;
  fail_length((PipPlace){self->start, self->scanner.at}, self->error);
  return NULL;
}

static PipNode *resolve_knob(PipParser *self, PipNode *node) {
  GHashTable *knobs = ((LoneParser *)self)->knobs;
  g_autofree char *folded = pip_name_fold(node->name);
  const PipNode *first = g_hash_table_lookup(knobs, folded);
  node->slot = first ? first->slot : self->formula->n_slots++;
  if (!first) {
    g_hash_table_insert(knobs, g_steal_pointer(&folded), node);
    g_ptr_array_add(self->formula->knobs, node->name);
    g_ptr_array_add(self->formula->knob_nodes, node);
  }
  return node;
}

static gboolean check_text(const char *text, GError **error) {
  if (!g_utf8_validate(text, -1, NULL))
    return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE, _("The formula is not UTF-8 text"));
  if (g_utf8_strlen(text, -1) > PIP_MAX_FORMULA_CHARACTERS)
    return fail_length(PIP_NOWHERE, error);
  PipScanner scanner = {text, 0};
  pip_scanner_skip_space(&scanner);
  if (!pip_scanner_peek(&scanner))
    return pip_error_set(error, PIP_ERROR_SYNTAX, (PipPlace){0, 0},
                         _("The formula is empty. Try something like 2d6 + 3"));
  return TRUE;
}

static PipFormula *parse_alone(const char *text, gboolean takes_any_order, GError **error) {
  if (!check_text(text, error))
    return NULL;
  g_autoptr(PipFormula) formula = pip_formula_new_empty(text);
  g_autoptr(GHashTable) knobs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  static const PipScope scope = {resolve_knob, pip_parse_call};
  LoneParser lone = {
      {{formula->text, 0}, formula, &scope, error, .takes_any_order = takes_any_order}, knobs};
  formula->root = pip_parse_formula(&lone.parser, pip_parse_expression);
  if (!formula->root)
    return NULL;
  PipScanner rest = pip_parser_look_ahead(&lone.parser);
  if (pip_scanner_peek(&rest)) {
    pip_fail_unexpected(&lone.parser);
    return NULL;
  }
  pip_nodes_link(&formula->root, 1, formula);
  return g_steal_pointer(&formula);
}

PipFormula *pip_formula_parse(const char *text, GError **error) {
  return parse_alone(text, FALSE, error);
}

PipFormula *pip_formula_parse_in_any_order(const char *text) {
  return parse_alone(text, TRUE, NULL);
}

gboolean pip_formula_check_name(const char *name, GError **error) {
  PipScanner scanner = {name, 0};
  if (!g_utf8_validate(name, -1, NULL) || !pip_scanner_at_name(&scanner) ||
      name[pip_scanner_next_place(&scanner).end])
    return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                         _("A name starts with a letter, and has only letters, digits and _"));
  if (pip_scanner_at_keyword(&scanner))
    return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                         _("“%s” is a word of the notation, so it cannot be a name"), name);
  if (pip_scanner_at_die(&scanner))
    return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                         _("“%s” starts like a die, so it cannot be a name"), name);
  return TRUE;
}
