#pragma once

#include "engine/error.h"
#include "study/study.h"

/* What went wrong with one roll, or what its script warns of. */
typedef struct {
  guint roll; /* its id */
  gboolean is_warning;
  PipSlot culprit;   /* the field at fault, or PIP_NO_SLOT */
  PipRemark *remark; /* its place is in that field's text, or in the script */
  char *where;       /* NULL, or the first swept values at which it happens: "Sides: 0" */
} PipProblem;

void pip_problem_free(PipProblem *self);
/* The message, with the swept values where there are any. */
char *pip_problem_describe(const PipProblem *self);
/* The same with its place and its fixes. */
PipRemark *pip_problem_to_remark(const PipProblem *self);
/* The message after the names of the roll and the field, for a reader who does not see them marked.
 */
char *pip_problem_describe_in_study(const PipProblem *self, PipStudy *study);
