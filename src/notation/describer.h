#pragma once

#include "notation/node.h"

/* What the parts of the plain-words reading share. */

typedef struct {
  const PipFormula *formula;
  const PipBindings *knobs;
} PipDescriber;

char *pip_describe_node(const PipDescriber *self, const PipNode *node);
/* The same, in brackets unless it is a single phrase. */
char *pip_describe_operand(const PipDescriber *self, const PipNode *node);
char *pip_describe_term(const PipDescriber *self, const PipNode *node);
/* The dice that meet a comparison, as in "count 5 or more". */
char *pip_describe_condition(const PipDescriber *self, PipOp op, const PipNode *value);
/* Joins the operands first…end - 1 as "a, b and c". */
char *pip_describe_list(const PipDescriber *self, const PipNode *node, gsize first, gsize end);
/* TRUE where the node is made of numbers and of knobs that have a value. */
gboolean pip_describer_knows(const PipDescriber *self, const PipNode *node, gint64 *value);
/* A number with a true minus sign. */
/* The form for ngettext() that goes with a count, known or not. */
gulong pip_describer_plural(const PipDescriber *self, const PipNode *count);
