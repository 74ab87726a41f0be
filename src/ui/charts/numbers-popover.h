#pragma once

#include <gtk/gtk.h>

#include "ui/workspace.h"

/* How the chart on view writes its numbers. */
#define PIP_TYPE_NUMBERS_POPOVER (pip_numbers_popover_get_type())
G_DECLARE_FINAL_TYPE(PipNumbersPopover, pip_numbers_popover, PIP, NUMBERS_POPOVER, GtkPopover)

/* The popover is made when the button first needs it. */
void pip_numbers_popover_attach(GtkMenuButton *button, PipWorkspace *workspace);
