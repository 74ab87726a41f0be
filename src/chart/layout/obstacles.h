#pragma once

#include "chart/layout/layout-private.h"

/* What text within a panel keeps clear of, as a GArray of PipBox: the legend's swatches, the data
 * unless it is stacked, and the annotations so far. */
GArray *pip_obstacles_new(const PipLayout *layout, int panel);
void pip_obstacles_add_line(GArray *obstacles, const PipLayout *layout, double x1, double y1,
                            double x2, double y2);
/* Stops counting at the most. */
int pip_obstacles_count(const GArray *obstacles, PipBox box, int most);

gboolean pip_layout_touches_text(const PipLayout *self, PipBox box);
/* The panel, and what text may take of the air around it. */
PipBox pip_layout_get_text_area(const PipLayout *self, int panel);
gboolean pip_box_holds(PipBox outer, PipBox inner);
