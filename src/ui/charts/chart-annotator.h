#pragma once

#include "ui/charts/chart-view.h"

/* Opens the form of an annotation over a chart, for a click on a point or on an annotation's text.
 * It is the view's child, to be presented and unparented like any popover. */
#define PIP_TYPE_CHART_ANNOTATOR (pip_chart_annotator_get_type())
G_DECLARE_FINAL_TYPE(PipChartAnnotator, pip_chart_annotator, PIP, CHART_ANNOTATOR, GtkPopover)

GtkWidget *pip_chart_annotator_new(PipChartView *view, PipWorkspace *workspace);
/* Whether a click there would open it. */
gboolean pip_chart_annotator_hits(const PipLayout *layout, double x, double y);
/* For the keyboard. The spot's panel may be -1. */
void pip_chart_annotator_open(PipChartAnnotator *self, PipSpot spot);
