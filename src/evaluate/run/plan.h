#pragma once

#include "evaluate/code/code.h"

/* The arithmetic between an operation and the one place where all its outcomes wait next, as a list
 * of terms without jumps. Both ways of a branch are worked out, and each outcome selects its own.
 */

#define PIP_MAX_PLAN_TERMS 96
#define PIP_MAX_PLAN_COLUMNS 16

typedef enum {
  PIP_TERM_ONE,
  PIP_TERM_REGISTER, /* a */
  PIP_TERM_COLUMN,   /* a, of the table */
  PIP_TERM_APPLY,    /* to the terms a and b */
  PIP_TERM_SELECT,   /* a where the condition is 1, else b */
} PipPlanTermKind;

typedef struct {
  PipPlanTermKind kind;
  int a, b, condition;
  PipOp op;
  gboolean varies; /* between outcomes */
} PipPlanTerm;

struct _PipBatchPlan {
  PipInstruction *station; /* NULL where there is no such place, or too much lies between */
  PIP_LIST(PipPlanTerm) terms;
  int columns[PIP_MAX_PLAN_COLUMNS]; /* the term of each of the station's */
  gboolean branches;
};

/* In the memory of the code. */
PipBatchPlan *pip_batch_plan_new(PipCode *code, const PipInstruction *from);
