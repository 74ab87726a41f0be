#pragma once

#include <gtk/gtk.h>

#include "ui/workspace.h"

/* Stands in for the picture while the chart is a two-way table: its titles, the table, its notes.
 */
#define PIP_TYPE_TWO_WAY_VIEW (pip_two_way_view_get_type())
G_DECLARE_FINAL_TYPE(PipTwoWayView, pip_two_way_view, PIP, TWO_WAY_VIEW, GtkBox)

GtkWidget *pip_two_way_view_new(PipWorkspace *workspace);
