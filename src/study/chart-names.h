#pragma once

#include "study/chart.h"

/* What the chart calls each of pip_chart_list_measured_rolls(). That is its display name, but an
 * automatic one takes no notice of rolls that were added to other charts. */
GStrv pip_chart_name_rolls(PipChart *self);
