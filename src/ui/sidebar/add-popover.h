#pragma once

#include <gtk/gtk.h>

#include "ui/workspace.h"

/* Add Roll: a box for a formula, the kinds of roll, and the shelf.
 *
 * Signal: "sample-chosen", just before a roll is added whose text is a sample to be typed over. */
#define PIP_TYPE_ADD_POPOVER (pip_add_popover_get_type())
G_DECLARE_FINAL_TYPE(PipAddPopover, pip_add_popover, PIP, ADD_POPOVER, GtkPopover)

GtkWidget *pip_add_popover_new(PipWorkspace *workspace);
