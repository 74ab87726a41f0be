#pragma once

#include "chart/data/plot.h"

/* A plot's numbers for people, with the locale's decimal mark and a true minus sign. */

/* The category's name, or the number. */
char *pip_plot_format_x(const PipPlot *self, gint64 x);
/* "38.9%", "<0.1%", "+4.2", "1.50×"; a dash for NAN. */
char *pip_format_value(PipYKind kind, double value, PipPointFlags flags, int decimals);
/* The same without its unit. */
char *pip_format_bare_value(PipYKind kind, double value, PipPointFlags flags, int decimals);
/* A round number on an axis: no trailing zeros, and powers of ten for the very small. */
char *pip_format_tick(PipYKind kind, double value);
/* The decimals that the plot's values need to be exact, but no more than most, unless even its
 * largest value would be lost. */
int pip_plot_choose_decimals(const PipPlot *self, int most);
/* The value, then any interval in brackets. */
char *pip_format_point(PipYKind kind, const PipPoint *point, int decimals);
/* A description for those who cannot see the chart: its kind, axes, series and their extremes. */
char *pip_plot_describe(const PipPlot *self);
