#pragma once

#include <adwaita.h>

#include "ui/workspace.h"

/* Picks the results that the chart shows, or the two of a two-way table. It hides itself while
 * there is nothing to pick. */
#define PIP_TYPE_RESULT_PICKER (pip_result_picker_get_type())
G_DECLARE_FINAL_TYPE(PipResultPicker, pip_result_picker, PIP, RESULT_PICKER, GtkBox)

GtkWidget *pip_result_picker_new(PipWorkspace *workspace);
