#pragma once

#include <adwaita.h>

#include "chart/layout/layout.h"
#include "ui/workspace.h"

/* The chart on view, with its read-out, its clickable legend and its zoom. */
#define PIP_TYPE_CHART_VIEW (pip_chart_view_get_type())
G_DECLARE_FINAL_TYPE(PipChartView, pip_chart_view, PIP, CHART_VIEW, GtkWidget)

GtkWidget *pip_chart_view_new(PipWorkspace *workspace);

/* What is drawn, or NULL before the first result. Valid until the main loop runs. */
const PipLayout *pip_chart_view_get_layout(PipChartView *self);
/* About the read-out's place, or else the middle. A factor under 1 zooms in. */
void pip_chart_view_zoom(PipChartView *self, double factor);
