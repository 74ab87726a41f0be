#pragma once

#include <gtk/gtk.h>

#include "ui/workspace.h"

/* Stands in for the picture while the chart is a grid or a list of bands: its titles, its cells,
 * the readout of one cell, and its notes. */
#define PIP_TYPE_GRID_VIEW (pip_grid_view_get_type())
G_DECLARE_FINAL_TYPE(PipGridView, pip_grid_view, PIP, GRID_VIEW, GtkBox)

GtkWidget *pip_grid_view_new(PipWorkspace *workspace);
