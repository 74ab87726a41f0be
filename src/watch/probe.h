#pragma once

#include "engine/joint.h"
#include "evaluate/formula.h"
#include "watch/line-map.h"

/* Finds what happens at one line, by writing other steps that have it as their result. */

/* Which of the times that a step is done. */
typedef enum {
  PIP_VISIT_ONLY,    /* it stands outside every block */
  PIP_VISIT_IF_DONE, /* in a block, but in no loop */
  /* In a “repeat until”, whose last pass is not a fair one: it is the one that ended the loop. */
  PIP_VISIT_FIRST,
  PIP_VISIT_LAST, /* in a “repeat … times” */
} PipVisit;

PipVisit pip_probe_choose_visit(const GArray *lines, int line);

/* The distribution at that visit, given that there is one; it is empty where there never is. It is
 * of the number that the step sets, the index of the block that it takes (-1 for none), 1 where a
 * “given” holds and else 0, or how many outcome lines follow the one that applies. */
PipDist *pip_probe(const PipSteps *steps, const GArray *lines, int line, const PipBindings *knobs,
                   PipMemo *memo, PipBudget *budget, GError **error);
