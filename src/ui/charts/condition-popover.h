#pragma once

#include "notation/criterion.h"
#include "ui/charts/condition-button.h"

/* Edits one of the chart's conditions: as rows of pickers, or else as a formula. */
#define PIP_TYPE_CONDITION_POPOVER (pip_condition_popover_get_type())
G_DECLARE_FINAL_TYPE(PipConditionPopover, pip_condition_popover, PIP, CONDITION_POPOVER, GtkPopover)

GtkWidget *pip_condition_popover_new(PipWorkspace *workspace, const PipConditionRole *role);
