#pragma once

#include "notation/criterion.h"
#include "notation/node.h"

/* In the formula's text each quoted label is a name of its own, padded to the same length, so that
 * places hold for both texts. */
struct _PipCriterion {
  char *text;
  PipFormula *formula;
  GArray *labels; /* of PipQuote */
};

typedef struct {
  PipPlace place;
  char *text;
} PipQuote;

/* NULL unless the node stands for a label. */
const PipQuote *pip_criterion_find_quote(const PipCriterion *self, const PipNode *node);

static inline gboolean pip_node_is_joined_by(const PipNode *node, PipOp first, PipOp last) {
  return node->kind == PIP_NODE_CHAIN && node->n_children > 1 &&
         node->children[1]->joined_by >= first && node->children[1]->joined_by <= last;
}

static inline gboolean pip_node_is_comparison(const PipNode *node) {
  return pip_node_is_joined_by(node, PIP_OP_EQUAL, PIP_OP_GREATER_EQUAL);
}
