#include <glib/gi18n.h>

#include "steps/reader.h"

typedef enum {
  ARGUMENT_NONE,
  ARGUMENT_OPTIONAL,
  ARGUMENT_NEEDED,
} Argument;

typedef struct {
  const char *name;
  PipAskKind kind;
  gboolean in_notation; /* where it also reads dice */
  Argument argument;
  const char *example;
} Reading;

static const Reading readings[] = {
    {"sum", PIP_ASK_TOTAL, FALSE, ARGUMENT_NONE, "sum(pool where face > 1)"},
    {"count", PIP_ASK_COUNT, TRUE, ARGUMENT_NONE, "count(pool >= 5), count(pool where face > 1)"},
    {"highest", PIP_ASK_HIGHEST, TRUE, ARGUMENT_OPTIONAL, "highest(pool, 2)"},
    {"lowest", PIP_ASK_LOWEST, TRUE, ARGUMENT_OPTIONAL, "lowest(pool, 2)"},
    {"matches", PIP_ASK_MATCHES, TRUE, ARGUMENT_NONE, "matches(pool)"},
    {"run", PIP_ASK_RUN, TRUE, ARGUMENT_NONE, "run(pool)"},
    {"sets", PIP_ASK_SETS, FALSE, ARGUMENT_NEEDED, "sets(pool, 2)"},
    {"pairs", PIP_ASK_PAIRS, FALSE, ARGUMENT_NONE, "pairs(attack > defence)"},
};

PipNode *pip_parse_for_piece(PipParser *parser) {
  PipNode *node = pip_parse_expression(parser);
  return node && pip_reader_refuse_dice((PipReader *)parser, node) ? node : NULL;
}

void pip_node_make_ask(PipNode *self, PipAskKind kind, int hand) {
  self->kind = PIP_NODE_ASK;
  self->slot = -1;
  self->ask = g_new(PipAsk, 1);
  *self->ask = (PipAsk){.kind = kind, .hand = hand, .other_hand = -1, .symbol = -1};
}

/* Any other name stays as it is until all lines are read. */
static PipNode *resolve(PipParser *parser, PipNode *node) {
  PipReader *self = (PipReader *)parser;
  PipScanner ahead = parser->scanner;
  if (!pip_scanner_take(&ahead, ".") || !pip_scanner_at_name(&ahead))
    return node;
  PipPlace symbol = pip_scanner_next_place(&ahead);
  pip_node_make_ask(node, PIP_ASK_SYMBOL,
                    pip_reader_mention(self, PIP_USE_NEEDS_HAND, node->place));
  node->ask->symbol = pip_reader_mention(self, PIP_USE_READS_SYMBOL, symbol);
  parser->scanner.at = symbol.end;
  return pip_parser_finish(parser, node);
}

/* Whether a name that could be a hand's stands alone here. */
static gboolean at_hand(const PipParser *parser, PipScanner ahead) {
  pip_scanner_skip_space(&ahead);
  if (!pip_scanner_at_name(&ahead) || pip_scanner_at_die(&ahead) ||
      pip_scanner_at_keyword(&ahead) || pip_parser_find_let(parser, pip_scanner_next_place(&ahead)))
    return FALSE;
  pip_scanner_skip_name(&ahead);
  pip_scanner_skip_space(&ahead);
  gunichar next = pip_scanner_peek(&ahead);
  return !next || next >= 0x80 || !strchr("(.+-*/", (int)next);
}

static gboolean fail_usage(PipParser *parser, const Reading *reading) {
  g_autofree char *message =
      /* Translators: the name of a function, then an example of its use. */
      g_strdup_printf(_("“%s” is used like this: %s"), reading->name, reading->example);
  return pip_fail_expected(parser, message);
}

static gboolean add_child(PipParser *parser, PipNode *node, PipParseFunc parse, PipNode **child) {
  *child = parse(parser);
  if (*child)
    pip_node_add(node, *child);
  return *child != NULL;
}

static gboolean parse_hand(PipParser *parser, const Reading *reading, int *slot) {
  return at_hand(parser, parser->scanner)
             ? pip_reader_take_hand((PipReader *)parser, PIP_USE_NEEDS_HAND, slot)
             : fail_usage(parser, reading);
}

static gboolean parse_arguments(PipParser *parser, const Reading *reading, PipNode *node) {
  PipReader *self = (PipReader *)parser;
  PipAsk *ask = node->ask;
  if (!parse_hand(parser, reading, &ask->hand))
    return FALSE;
  pip_reader_peek(self);
  if (ask->kind == PIP_ASK_PAIRS)
    return pip_scanner_take_comparison(&parser->scanner, &ask->comparison)
               ? parse_hand(parser, reading, &ask->other_hand)
               : fail_usage(parser, reading);
  if (ask->kind == PIP_ASK_COUNT && pip_scanner_take_comparison(&parser->scanner, &ask->comparison))
    return add_child(parser, node, pip_parse_sum, &ask->argument);
  if (pip_reader_accept(self, "where") &&
      !add_child(parser, node, pip_parse_for_piece, &ask->where))
    return FALSE;
  if (reading->argument != ARGUMENT_NONE && pip_parser_accept(parser, ","))
    return add_child(parser, node, pip_parse_expression, &ask->argument);
  PipScanner ahead = pip_parser_look_ahead(parser);
  gunichar next = pip_scanner_peek(&ahead);
  gboolean goes_on = next == ',' || (!ask->where && next && next != ')');
  return (reading->argument != ARGUMENT_NEEDED && !goes_on) || fail_usage(parser, reading);
}

static PipNode *parse_call(PipParser *parser, PipPlace name) {
  const Reading *reading = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(readings); i++)
    if (pip_scanner_take_word(&(PipScanner){parser->scanner.text, name.start}, readings[i].name))
      reading = &readings[i];
  int bracket = parser->scanner.at;
  PipScanner inside = {parser->scanner.text, bracket + 1};
  if (!reading || (reading->in_notation && !at_hand(parser, inside)))
    return pip_parse_call(parser, name);
  if (!pip_parser_descend(parser))
    return NULL;
  parser->scanner = inside;
  PipNode *node = pip_parser_new_node(parser, PIP_NODE_ASK, name.start);
  pip_node_make_ask(node, reading->kind, -1);
  gboolean ok = parse_arguments(parser, reading, node);
  parser->depth--;
  return ok && pip_parser_close(parser, bracket) ? pip_parser_finish(parser, node) : NULL;
}

const PipScope pip_steps_scope = {resolve, parse_call};
