#pragma once

#include "ui/workspace.h"

/* The field that a control edits. It holds no references: the roll's card has those. */
typedef struct {
  PipWorkspace *workspace;
  PipRoll *roll;
  PipSlot slot;
} PipFieldPlace;

/* FALSE between an edit that did away with the field and the removal of its control. */
static inline gboolean pip_field_place_exists(const PipFieldPlace *self) {
  return pip_part_get_study(self->roll) != NULL &&
         pip_settings_has_slot(pip_roll_get_settings(self->roll), self->slot);
}

static inline PipStudy *pip_field_place_get_study(const PipFieldPlace *self) {
  return pip_workspace_get_study(self->workspace);
}

static inline PipChart *pip_field_place_get_chart(const PipFieldPlace *self) {
  return pip_workspace_get_chart(self->workspace);
}

static inline const PipNumber *pip_field_place_get_number(const PipFieldPlace *self) {
  return pip_settings_get_number(pip_roll_get_settings(self->roll), self->slot);
}

/* The knob that the field is, or that it is a table over; or NULL. */
static inline PipKnob *pip_field_place_get_knob(const PipFieldPlace *self) {
  const char *name = pip_number_get_knob(pip_field_place_get_number(self));

  return name != NULL ? pip_study_find_knob(pip_field_place_get_study(self), name) : NULL;
}
