#include "notation/comparisons.h"

#include <glib/gi18n.h>

const PipComparison pip_comparisons[] = {
    /* Translators: this and the next five stand between two numbers. */
    {PIP_OP_EQUAL, "==", N_("is")},
    {PIP_OP_NOT_EQUAL, "!=", N_("is not")},
    {PIP_OP_GREATER_EQUAL, ">=", N_("is at least")},
    {PIP_OP_LESS_EQUAL, "<=", N_("is at most")},
    {PIP_OP_GREATER, ">", N_("is above")},
    {PIP_OP_LESS, "<", N_("is below")},
    {0},
};

const PipComparison *pip_comparison_find(PipOp op) {
  const PipComparison *found = pip_comparisons;
  while (found[1].label && found->op != op)
    found++;
  return found;
}
