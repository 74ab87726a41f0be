#pragma once

#include "notation/node.h"
#include "notation/scanner.h"

/* What the parts of the parser share. Each parse function returns NULL after setting the error, and
 * leaves the scanner just after what it read. */

typedef struct _PipParser PipParser;
typedef PipNode *(*PipParseFunc)(PipParser *self);

/* What names mean. Whoever reads a longer text with formulas in it supplies this. */
typedef struct {
  /* Just after a name that no let binds, with its PIP_NODE_KNOB. It may read on. */
  PipNode *(*resolve)(PipParser *parser, PipNode *name);
  /* Takes the place of pip_parse_call(), to which it leaves the notation's own functions. */
  PipNode *(*parse_call)(PipParser *parser, PipPlace name);
} PipScope;

struct _PipParser {
  /* Over the formula's text, or over a copy with a NUL wherever a formula must end. */
  PipScanner scanner;
  PipFormula *formula; /* takes the nodes */
  const PipScope *scope;
  GError **error;

  const struct PipOpenLet *lets; /* the innermost let whose body is being read */
  int depth;
  int start;                /* of the formula that is being read */
  PipPlace space;           /* the last that was skipped */
  gboolean takes_any_order; /* of modifiers */
};

/* parse.c */
/* Reads one formula of the text, within the limit on its length, and stops at whatever cannot
 * continue it. The caller links the nodes. */
PipNode *pip_parse_formula(PipParser *self, PipParseFunc parse);
/* Fails once the formula is far beyond that limit. */
gboolean pip_parser_check_length(PipParser *self);
/* These two return FALSE. */
gboolean pip_fail_expected(PipParser *self, const char *message);
/* After a whole operand that something other than an operator follows. */
gboolean pip_fail_unexpected(PipParser *self);
/* With modifiers in whatever order, for those who put them right. It cannot be evaluated. */
PipFormula *pip_formula_parse_in_any_order(const char *text);
/* The let that binds a name here, or NULL. */
PipNode *pip_parser_find_let(const PipParser *self, PipPlace name);
/* The scanner as it would be after skipping space. */
PipScanner pip_parser_look_ahead(PipParser *self);
gboolean pip_parser_expect(PipParser *self, const char *word);
gboolean pip_scanner_at_keyword(const PipScanner *self);
PipNode *pip_parse_expression(PipParser *self);
PipNode *pip_parse_sum(PipParser *self);
PipNode *pip_parse_primary(PipParser *self);
/* At an opening round bracket. */
PipNode *pip_parse_bracketed(PipParser *self);
/* Skips space and takes the characters, if they come next. Otherwise it moves nowhere. */
gboolean pip_parser_accept(PipParser *self, const char *characters);
/* Takes the closing bracket that belongs to the one at an offset. */
gboolean pip_parser_close(PipParser *self, int opened_at);
/* Goes one level deeper; the caller lowers the depth again. */
gboolean pip_parser_descend(PipParser *self);
PipNode *pip_parser_new_node(PipParser *self, PipNodeKind kind, int start);
/* Ends the node at the scanner. Returns it. */
PipNode *pip_parser_finish(PipParser *self, PipNode *node);
gboolean pip_node_mentions_dice(const PipNode *self);

/* parse-call.c. At the opening bracket after the name. */
PipNode *pip_parse_call(PipParser *self, PipPlace name);

/* uses.c. Inside the brackets of roll(). It sets no error. */
gboolean pip_parse_use(PipParser *self, PipNode *call);

/* parse-term.c */
gboolean pip_scanner_at_die(const PipScanner *self);
/* At the d. The count may be NULL. */
PipNode *pip_parse_dice(PipParser *self, PipNode *count, int start);
PipNode *pip_parse_group(PipParser *self);

/* parse-modifiers.c */
gboolean pip_parse_modifiers(PipParser *self, PipNode *term);
/* Modifiers are written in the order of their stages. */
int pip_modifier_get_stage(PipModifierKind kind);
/* Takes the letters of a modifier, without its value. */
gboolean pip_scanner_take_modifier(PipScanner *self, PipModifierKind *kind);
