#pragma once

#include "study/chart.h"

/* Within the edit that changed a roll's settings: rewrites what the charts ask about a result or an
 * outcome that has another name now. That is one whose place in the list has a new name, while its
 * old name is gone. */
void pip_roll_follow_results(PipRoll *self, const PipSettings *before);

/* Takes out the picked results and the conditions that name what the chart's rolls do not have.
 * FALSE where there were none. */
gboolean pip_chart_drop_lost_results(PipChart *self);
