#pragma once

#include "results/result-private.h"

/* What a chart calls its bands. Private to this folder. */

/* "Weak hit (7–9)", or for a list "7–9: Weak hit". A limit that changes across the chart reads as
 * its formula. The plot learns the bare name, for CSV. */
char *pip_name_band(PipPlot *plot, const PipPlotInput *input, guint index);
