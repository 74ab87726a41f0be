#pragma once

#include <gtk/gtk.h>

#include "study/chart.h"

/* A small live picture of a chart's data, computed off the main thread. */
#define PIP_TYPE_THUMBNAIL (pip_thumbnail_get_type())
G_DECLARE_FINAL_TYPE(PipThumbnail, pip_thumbnail, PIP, THUMBNAIL, GtkWidget)

/* Of the chart as it is now. */
GtkWidget *pip_thumbnail_new(PipChart *chart);
/* Stays empty until pip_thumbnail_compute(), which may be called any number of times. The chart
 * must stay in its study until then. */
GtkWidget *pip_thumbnail_new_waiting(PipChart *chart);
void pip_thumbnail_compute(PipThumbnail *self);
/* NULL until it is computed. */
const PipPlot *pip_thumbnail_get_plot(PipThumbnail *self);
