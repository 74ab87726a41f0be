#pragma once

#include "notation/formula.h"

/* A parsed list of steps. Immutable, so threads may share it. */
typedef struct _PipSteps PipSteps;

typedef struct {
  char *name;
  char *label; /* NULL without one */
  gint64 value;
  gboolean is_switch;
  gboolean has_range;
  gint64 first, last;
  PipPlace value_place;
  PipPlace range_place; /* from the end of the value to the end of any range */
} PipStepsInput;

/* The domain of the error for a fault in the shared text. pip_steps_parse_shared() has its place.
 */
#define PIP_SHARED_ERROR (pip_shared_error_quark())
GQuark pip_shared_error_quark(void);

/* The shared text, which may be NULL, declares the dice and decks of the study. Errors carry their
 * place in the text. */
PipSteps *pip_steps_parse(const char *text, const char *shared, GError **error);
/* The shared text alone: to check it, and for its knobs, notes and edits. It has no results. */
PipSteps *pip_steps_parse_shared(const char *shared, GError **error);
PipSteps *pip_steps_ref(const PipSteps *self);
void pip_steps_unref(PipSteps *self);

/* The text, written from the parsed steps. */
char *pip_steps_print(const PipSteps *self);
const PipStepsInput *pip_steps_get_inputs(const PipSteps *self, gsize *n_inputs);
/* The numbers that may be read where nothing has set them. NULL-terminated. One that a step above
 * may have set needs a value only if it is really read without one. */
const char *const *pip_steps_get_knobs(const PipSteps *self);
/* The results' names in order, with "outcome" last where there are outcomes. NULL-terminated. */
const char *const *pip_steps_get_results(const PipSteps *self);
/* The outcomes' labels by their number, so the last one listed first. NULL-terminated. */
const char *const *pip_steps_get_outcomes(const PipSteps *self);
gboolean pip_steps_has_choice(const PipSteps *self);
/* Fills the slots of the inputs and knobs. A binding with an input's name sets that input. */
gboolean pip_steps_bind(const PipSteps *self, const PipBindings *knobs, gint64 *slots,
                        GError **error);

/* A step with blocks, from its first line to its “end”. Lines count from 0. */
typedef struct {
  int first_line, last_line;
} PipStepsFold;

/* Of PipStepsFold, in the order of their first lines. */
GArray *pip_steps_list_folds(const PipSteps *self);

/* Each edit returns the whole new text, and changes nothing else in it. An input is named by its
 * index. A range grows to hold the value, and a value moves into a new range. */
char *pip_steps_set_input_value(const PipSteps *self, gsize input, gint64 value);
char *pip_steps_set_input_range(const PipSteps *self, gsize input, gint64 first, gint64 last);
/* Puts another name, a number or a bracketed formula for a knob. It fails where the replacement has
 * a name that would mean something else in these steps. */
char *pip_steps_replace_knob(const PipSteps *self, const char *name, const char *replacement,
                             GError **error);

/* The other rolls that it uses, as pip_formula_get_use(). Those of shared dice have their place
 * past the end of the text. */
const PipRollUse *pip_steps_get_use(const PipSteps *self, guint index);

typedef enum {
  PIP_SPAN_KEYWORD,
  PIP_SPAN_FUNCTION,
  PIP_SPAN_NUMBER,
  PIP_SPAN_DICE,
  PIP_SPAN_LABEL, /* in quotes or square brackets */
  PIP_SPAN_COMMENT,
} PipSpanKind;

typedef struct {
  PipSpanKind kind;
  PipPlace place;
} PipTextSpan;

/* Of PipTextSpan, in order and without overlap. The text may have faults. */
GArray *pip_steps_highlight(const char *text);
/* Whether a text is meant as steps, even if it has faults. */
gboolean pip_steps_recognize(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipSteps, pip_steps_unref)
