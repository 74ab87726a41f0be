#pragma once

#include <gio/gio.h>

#include "chart/layout/layout.h"
#include "ui/workspace.h"

/* The zoom and the hidden series, which a chart keeps in its look. */

/* Binds a boolean property to whether the chart on view is zoomed. */
void pip_bind_zoomed(PipWorkspace *workspace, gpointer target, const char *property);
/* The ends may come in either order. */
void pip_chart_zoom_to(PipChart *chart, gint64 from, gint64 to);
/* As pip_layout_zoom(). */
void pip_chart_zoom_by(PipChart *chart, const PipLayout *layout, gint64 centre, double factor);
void pip_chart_reset_zoom(PipChart *chart);
/* A playtest's sample goes with its series. */
void pip_chart_toggle_series(PipChart *chart, const PipPlot *plot, int series);

/* The same by menu, for the keyboard. Its actions are those of the chart view and the window. */
GMenuModel *pip_chart_menu_new(const PipLayout *layout);
