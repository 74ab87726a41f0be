#pragma once

#include "engine/pool.h"

/* An endless roll is only listed so far. A result that is computed from it case by case is taken to
 * have no bound if it still grows in each of the last two quarters of the list. */

typedef struct {
  gint64 low[3], high[3];
} PipTrend;

void pip_trend_init(PipTrend *self);
/* How far along its listed range, from 0 to 1, a value lies towards the open side. */
double pip_trend_position(gint64 value, gint64 lowest, gint64 highest, PipOpenSides open);
void pip_trend_add(PipTrend *self, double position, gint64 low, gint64 high);
PipOpenSides pip_trend_get_open_sides(const PipTrend *self);
gint64 pip_trend_get_low(const PipTrend *self);
gint64 pip_trend_get_high(const PipTrend *self);
