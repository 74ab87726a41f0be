#pragma once

#include <adwaita.h>

#include "ui/charts/chart-view.h"

/* All that is beside the sidebar: tabs, controls, the chart, and the numbers under it. */
#define PIP_TYPE_CHART_PAGE (pip_chart_page_get_type())
G_DECLARE_FINAL_TYPE(PipChartPage, pip_chart_page, PIP, CHART_PAGE, GtkBox)

GtkWidget *pip_chart_page_new(PipWorkspace *workspace);

/* The picture, or the grid in its place. */
void pip_chart_page_focus_chart(PipChartPage *self);
PipChartView *pip_chart_page_get_view(PipChartPage *self);
/* Folds the table or the statistics away, or brings them back. */
void pip_chart_page_toggle_numbers(PipChartPage *self);
