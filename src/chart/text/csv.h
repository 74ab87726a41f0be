#pragma once

#include "chart/data/look.h"
#include "chart/data/plot.h"

/* RFC 4180, the same in every locale. */

/* TRUE for text that a spreadsheet would run. A plain signed number is safe. */
gboolean pip_csv_looks_like_formula(const char *text);
/* Quotes as needed, and puts an apostrophe before text that a spreadsheet would run as a formula.
 */
void pip_csv_append_text(GString *csv, const char *text);

/* panel,series,x,value,low,high for every point, trimmed tails included, but for the series and
 * the X values that the look, which may be NULL, leaves out. */
GBytes *pip_plot_to_csv(const PipPlot *plot, const PipLook *look);
/* Whether that fits into memory. */
gboolean pip_plot_check_csv_size(const PipPlot *plot, const PipLook *look, GError **error);
