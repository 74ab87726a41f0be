#include "evaluate/trend.h"

#include <math.h>

void pip_trend_init(PipTrend *self) {
  *self = (PipTrend){{G_MAXINT64, G_MAXINT64, G_MAXINT64}, {G_MININT64, G_MININT64, G_MININT64}};
}

double pip_trend_position(gint64 value, gint64 lowest, gint64 highest, PipOpenSides open) {
  if (lowest == highest || (!open.above && !open.below))
    return 0;
  double share = ((double)value - (double)lowest) / MAX((double)highest - (double)lowest, 1);
  if (open.above && open.below)
    return fabs(2 * share - 1);
  return open.above ? share : 1 - share;
}

/* Each entry holds the bounds up to the end of its part: half, three quarters, all. */
void pip_trend_add(PipTrend *self, double position, gint64 low, gint64 high) {
  for (int part = (position >= 0.5) + (position >= 0.75); part < 3; part++) {
    self->low[part] = MIN(self->low[part], low);
    self->high[part] = MAX(self->high[part], high);
  }
}

PipOpenSides pip_trend_get_open_sides(const PipTrend *self) {
  return (PipOpenSides){self->low[2] < self->low[1] &&
                        self->low[1]<self->low[0], self->high[2]> self->high[1] &&
                        self->high[1] > self->high[0]};
}

gint64 pip_trend_get_low(const PipTrend *self) {
  return self->low[2];
}

gint64 pip_trend_get_high(const PipTrend *self) {
  return self->high[2];
}
