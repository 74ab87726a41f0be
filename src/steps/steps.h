#pragma once

#include "engine/bindings.h"
#include "engine/error.h"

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
} PipStepsInput;

/* The shared text, which may be NULL, declares the dice and decks of the study. Errors carry their
 * place in the text. */
PipSteps *pip_steps_parse(const char *text, const char *shared, GError **error);
PipSteps *pip_steps_ref(const PipSteps *self);
void pip_steps_unref(PipSteps *self);

/* The text, written from the parsed steps. */
char *pip_steps_print(const PipSteps *self);
const PipStepsInput *pip_steps_get_inputs(const PipSteps *self, gsize *n_inputs);
/* The numbers that are read where nothing has set them. NULL-terminated. */
const char *const *pip_steps_get_knobs(const PipSteps *self);
/* The results' names in order, with "outcome" last where there are outcomes. NULL-terminated. */
const char *const *pip_steps_get_results(const PipSteps *self);
/* The outcomes' labels by their number, so the last one listed first. NULL-terminated. */
const char *const *pip_steps_get_outcomes(const PipSteps *self);
gboolean pip_steps_has_choice(const PipSteps *self);
/* Fills the slots of the inputs and knobs. A binding with an input's name sets that input. */
gboolean pip_steps_bind(const PipSteps *self, const PipBindings *knobs, gint64 *slots,
                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipSteps, pip_steps_unref)
