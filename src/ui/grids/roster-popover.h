#pragma once

#include <gtk/gtk.h>

#include "ui/workspace.h"

/* The grid of a roster, and how the chart on view shows its rows. */
#define PIP_TYPE_ROSTER_POPOVER (pip_roster_popover_get_type())
G_DECLARE_FINAL_TYPE(PipRosterPopover, pip_roster_popover, PIP, ROSTER_POPOVER, GtkPopover)

/* The anchor must have a layout manager. It keeps the popover as a child. The focus goes to the
 * column, which counts from 1 after the names. */
void pip_roster_popover_open(GtkWidget *anchor, PipWorkspace *workspace, PipKnob *knob, int column);
