#pragma once

#include <adwaita.h>

#include "ui/workspace.h"

/* Shows one of the chart's conditions in words, and opens its editor. */
#define PIP_TYPE_CONDITION_BUTTON (pip_condition_button_get_type())
G_DECLARE_FINAL_TYPE(PipConditionButton, pip_condition_button, PIP, CONDITION_BUTTON, AdwBin)

/* Texts are untranslated. */
typedef struct {
  const char *property;    /* of the chart */
  const char *empty_label; /* of the button while there is no condition */
  const char *title;       /* over the editor, and before the condition on the button */
  const char *hint;
} PipConditionRole;

extern const PipConditionRole pip_success_role;
extern const PipConditionRole pip_given_role;

GtkWidget *pip_condition_button_new(PipWorkspace *workspace, const PipConditionRole *role);
