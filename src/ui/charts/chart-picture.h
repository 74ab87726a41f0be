#pragma once

#include <gtk/gtk.h>

#include "chart/layout/layout.h"

/* Lays a plot out in a widget's size, font and style. */
PipLayout *pip_chart_picture_lay_out(GtkWidget *widget, const PipPlot *plot, const PipLook *look);
/* Draws it once, so that moving the read-out over it costs next to nothing. */
GskRenderNode *pip_chart_picture_draw(GtkWidget *widget, const PipLayout *layout, gboolean stale);
