#pragma once

#include <gtk/gtk.h>

#include "engine/error.h"
#include "ui/workspace.h"

/* The steps of a roll, or without one the shared dice and decks, under a title that folds them
 * away: as sentences with blanks, or as text. */
#define PIP_TYPE_STEPS_PANEL (pip_steps_panel_get_type())
G_DECLARE_FINAL_TYPE(PipStepsPanel, pip_steps_panel, PIP, STEPS_PANEL, GtkBox)

/* Both must outlive it. */
GtkWidget *pip_steps_panel_new(PipWorkspace *workspace, PipRoll *roll);
gboolean pip_steps_panel_is_unfolded(PipStepsPanel *self);
/* The error is what the chart ran into. Either may be NULL. */
void pip_steps_panel_refresh(PipStepsPanel *self, const PipBindings *knobs, const PipRemark *error);
