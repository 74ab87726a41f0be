#include <glib/gi18n.h>

#include "notation/parser.h"

#define ANY G_MAXINT

typedef struct {
  const char *name;
  PipNodeKind kind;
  int fewest, most; /* arguments */
  const char *example;
  PipOp op;
  PipReadingKind reading;
} Function;

static const Function functions[] = {
    {"min", PIP_NODE_CHAIN, 1, ANY, "min(2d6, 7)", PIP_OP_MIN},
    {"max", PIP_NODE_CHAIN, 1, ANY, "max(d6, d8)", PIP_OP_MAX},
    {"mod", PIP_NODE_CHAIN, 2, 2, "mod(d20, 3)", PIP_OP_MODULO},
    {"floor", PIP_NODE_CHAIN, 1, 1, "floor(d6 / 2)", PIP_OP_DIVIDE_DOWN},
    {"ceil", PIP_NODE_CHAIN, 1, 1, "ceil(d6 / 2)", PIP_OP_DIVIDE_UP},
    {"round", PIP_NODE_CHAIN, 1, 1, "round(d6 / 2)", PIP_OP_DIVIDE_NEAREST},
    {"abs", PIP_NODE_ABS, 1, 1, "abs(d6 - d6)"},
    {"repeat", PIP_NODE_REPEAT, 2, 2, "repeat(3, d20 >= 11)"},
    {"kills", PIP_NODE_KILLS, 3, ANY, "kills(7, 10, 2d6)"},
    {"rounds_to_kill", PIP_NODE_ROUNDS, 2, ANY, "rounds_to_kill(27, 2d6)"},
    {"count", PIP_NODE_READ, 2, 2, "count(4d6 >= 5)", .reading = PIP_READ_SCORE},
    {"highest", PIP_NODE_READ, 1, 2, "highest(4d6, 2)", .reading = PIP_READ_HIGHEST},
    {"lowest", PIP_NODE_READ, 1, 2, "lowest(4d6, 2)", .reading = PIP_READ_LOWEST},
    {"matches", PIP_NODE_READ, 1, 1, "matches(5d6)", .reading = PIP_READ_MATCHES},
    {"run", PIP_NODE_READ, 1, 1, "run(5d6)", .reading = PIP_READ_RUN},
    {"roll", PIP_NODE_ROLL, 0, 0, "roll(\"Sword attack\")"},
};

static const Function *find_function(PipParser *self, PipPlace name) {
  for (gsize i = 0; i < G_N_ELEMENTS(functions); i++) {
    PipScanner scanner = {self->scanner.text, name.start};
    if (pip_scanner_take_word(&scanner, functions[i].name))
      return &functions[i];
  }
  g_autoptr(GString) known = g_string_new(functions[0].name);
  for (gsize i = 1; i < G_N_ELEMENTS(functions); i++)
    g_string_append_printf(known, ", %s", functions[i].name);
  g_autofree char *written = pip_scanner_slice(&self->scanner, name);
  pip_error_set(self->error, PIP_ERROR_SYNTAX, name,
                _("There is no function “%s”. The functions are: %s"), written, known->str);
  return NULL;
}

static gboolean fail_usage(PipParser *self, const Function *function, PipPlace place) {
  /* Translators: the name of a function, then an example of its use. */
  return pip_error_set(self->error, PIP_ERROR_SYNTAX, place, _("“%s” is used like this: %s"),
                       function->name, function->example);
}

static gboolean parse_arguments(PipParser *self, PipNode *call) {
  do {
    PipNode *argument = pip_parse_expression(self);
    if (!argument)
      return FALSE;
    pip_node_add(call, argument);
  } while (pip_parser_accept(self, ","));
  return TRUE;
}

static gboolean parse_count(PipParser *self, PipNode *call, const Function *function) {
  PipNode *pool = pip_parse_sum(self);
  if (!pool)
    return FALSE;
  pip_scanner_skip_space(&self->scanner);
  if (!pip_scanner_take_comparison(&self->scanner, &call->comparison))
    return fail_usage(self, function, pip_parser_finish(self, call)->place);
  PipNode *value = pip_parse_sum(self);
  if (!value)
    return FALSE;
  pip_node_add(call, pool);
  pip_node_add(call, value);
  return TRUE;
}

static gboolean parse_inside(PipParser *self, PipNode *call, const Function *function) {
  if (function->kind == PIP_NODE_ROLL)
    return pip_parse_use(self, call) ||
           fail_usage(self, function, pip_parser_finish(self, call)->place);
  return function->reading == PIP_READ_SCORE ? parse_count(self, call, function)
                                             : parse_arguments(self, call);
}

static gboolean check_pool(PipParser *self, const Function *function, const PipNode *pool) {
  const PipNode *term = pool->kind == PIP_NODE_VARIABLE ? pool->binder->children[0] : pool;
  if (term->kind == PIP_NODE_TERM && !pip_term_is_count(term->term))
    return TRUE;
  return pip_error_set(self->error, PIP_ERROR_SYNTAX, pool->place,
                       _("“%s” looks at separate dice, so it needs dice or a group without cs, or "
                         "a name for them, as in %s"),
                       function->name, function->example);
}

static gboolean check_fight(PipParser *self, const PipNode *call) {
  for (gsize i = 0; i < (call->kind == PIP_NODE_KILLS ? 2U : 1U); i++)
    if (pip_node_mentions_dice(call->children[i]))
      return pip_error_set(self->error, PIP_ERROR_SYNTAX, call->children[i]->place,
                           _("Dice cannot stand here. Roll them first, as in “let n = d6 in …”"));
  return TRUE;
}

/* The division itself takes the rounding, and the place of the whole call. */
static PipNode *round_division(PipParser *self, const Function *function, PipNode *call) {
  PipNode *division = call->children[0];
  if (division->kind != PIP_NODE_CHAIN || division->is_rounded ||
      division->children[division->n_children - 1]->joined_by != PIP_OP_DIVIDE_DOWN) {
    pip_error_set(self->error, PIP_ERROR_SYNTAX, division->place,
                  _("“%s” says how to round a division, as in %s"), function->name,
                  function->example);
    return NULL;
  }
  division->children[division->n_children - 1]->joined_by = function->op;
  division->is_rounded = TRUE;
  division->place = call->place;
  return division;
}

PipNode *pip_parse_call(PipParser *self, PipPlace name) {
  int bracket = self->scanner.at;
  const Function *function = find_function(self, name);
  if (!function || !pip_parser_descend(self))
    return NULL;
  pip_scanner_advance(&self->scanner);
  PipNode *call = pip_parser_new_node(self, function->kind, name.start);
  call->reading = function->reading;
  gboolean ok = parse_inside(self, call, function);
  self->depth--;
  if (!ok || !pip_parser_close(self, bracket))
    return NULL;
  pip_parser_finish(self, call);
  if ((int)call->n_children < function->fewest || (int)call->n_children > function->most) {
    fail_usage(self, function, call->place);
    return NULL;
  }

  if (call->kind == PIP_NODE_READ)
    return check_pool(self, function, call->children[0]) ? call : NULL;
  if (call->kind == PIP_NODE_KILLS || call->kind == PIP_NODE_ROUNDS)
    return check_fight(self, call) ? call : NULL;
  if (call->kind == PIP_NODE_CHAIN && function->most == 1)
    return round_division(self, function, call);
  for (gsize i = 1; i < call->n_children; i++)
    call->children[i]->joined_by = function->op;
  return call;
}
