#pragma once

#include <adwaita.h>

#include "ui/workspace.h"

/* Opens the editor of one of the chart's conditions, and says what that is. */
#define PIP_TYPE_CONDITION_BUTTON (pip_condition_button_get_type())
G_DECLARE_FINAL_TYPE(PipConditionButton, pip_condition_button, PIP, CONDITION_BUTTON, AdwBin)

/* Texts are untranslated. */
typedef struct {
  const char *property;    /* of the chart */
  const char *empty_label; /* of the button while there is no condition */
  const char *title;       /* over the editor, and before the condition on the button */
  const char *hint;
  gboolean is_brief; /* the button keeps its label, and leaves the words to the subtitle */
} PipConditionRole;

extern const PipConditionRole pip_success_role;
extern const PipConditionRole pip_given_role;

GtkWidget *pip_condition_button_new(PipWorkspace *workspace, const PipConditionRole *role);
