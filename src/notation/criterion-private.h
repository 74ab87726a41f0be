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
