#pragma once

#include <glib/gi18n.h>

#include "engine/limit.h"
#include "mechanics/kind.h"
#include "mechanics/step-writer.h"
#include "mechanics/under.h"

/* What the file of each mechanic provides. Fields are passed by their index in the table. */

/* Far past any game, and small enough that the mechanics' own arithmetic cannot overflow. */
#define PIP_MAX_FIELD_VALUE 1000000000

struct _PipMechanicRules {
  const PipRollKind *kind; /* NULL for pip_kind_fields */
  /* For that kind: the formula, in the writer's memory. */
  const char *(*write)(PipWriter *writer);
  /* For that kind too: the same roll as steps with one result. See step-writer.h. */
  void (*write_steps)(PipWriter *writer);
  /* The phrases from which the roll's name and summary are made. */
  void (*describe)(PipWriter *writer);

  /* The rest are optional. */

  PipResultKind (*get_result_kind)(const PipSettings *settings);
  /* Why a field has no bearing on the roll as it is set. */
  const char *(*why_idle)(const PipSettings *settings, int field);
  /* In place of those of its kind of result. */
  int (*get_ready_bands)(const PipSettings *settings, PipReadyBand *bands);
  /* For a new roll that needs more than the initial values. */
  PipSettings *(*make_new)(void);
  /* The notation's reading of the formula makes a better summary than the phrases. */
  gboolean formula_reads_well;
};

static inline PipSlot pip_slot_at(const PipSettings *settings, int field, int entry) {
  const PipField *found = &pip_settings_get_mechanic(settings)->fields[field];
  return (PipSlot){found, found->flags & PIP_FIELD_LISTED ? entry : 0};
}

/* These two are for fields outside the list. */

static inline int pip_choice_at(const PipSettings *settings, int field) {
  return pip_settings_get_choice(settings, pip_slot_at(settings, field, 0));
}

static inline gboolean pip_is_set_at(const PipSettings *settings, int field) {
  return !pip_settings_is_initial(settings, pip_slot_at(settings, field, 0));
}

/* The formula with its knobs by name, parsed once for all points of a sweep. NULL where its shape
 * depends on a knob, or it cannot be written. */
const PipFormula *pip_settings_get_general_formula(const PipSettings *self);
char *pip_summarize_fields(const PipSettings *self, const PipBindings *knobs);
void pip_write_formula_steps(PipWriter *writer);
/* Custom faces, with or without their braces, as an array of gint64. */
GArray *pip_faces_parse(const char *text, GError **error);
