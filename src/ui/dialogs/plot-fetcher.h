#pragma once

#include "ui/chart-updater.h"

/* Computes the plots of a study's charts as they are asked for, one at a time, and keeps them. It
 * is for a dialog, during which their numbers cannot change. Dropping it cancels the work.
 *
 * Signal: "fetched": ask again. */
#define PIP_TYPE_PLOT_FETCHER (pip_plot_fetcher_get_type())
G_DECLARE_FINAL_TYPE(PipPlotFetcher, pip_plot_fetcher, PIP, PLOT_FETCHER, GObject)

typedef struct {
  PipPlot *plot; /* fit for export, or else NULL */
  GError *error;
} PipFetchedPlot;

PipPlotFetcher *pip_plot_fetcher_new(PipChartUpdater *updater);
/* NULL while it is still to come. */
const PipFetchedPlot *pip_plot_fetcher_get(PipPlotFetcher *self, PipChart *chart);
