#pragma once

#include "notation/formula.h"

/* How knobs read in words that are to be printed. */
typedef struct {
  GHashTable *labels;       /* by the folded name of each knob; empty for one without a label */
  const PipBindings *fixed; /* in a chart, what has one value all over it; otherwise NULL */
} PipWording;

/* TRUE for what a new roster is called, which says nothing. */
gboolean pip_label_is_placeholder(const char *label);

gboolean pip_wording_has_knob(const PipWording *self, const char *name);
/* A knob's label; without one, and for a roster's column, its name as a heading. */
char *pip_wording_title(const PipWording *self, const char *name);
/* "3d6 ≤ Skill" for 3d6 <= skill, and "Nd6" for (n)d6. */
char *pip_wording_print_formula(const PipWording *self, const PipFormula *formula);
