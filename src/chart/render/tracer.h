#pragma once

#include <math.h>

#include "chart/layout/sheet.h"

/* Builds a path of any number of points in order of X. Of those in one column of pixels it keeps
 * the first, the lowest, the highest and the last, which draws the same picture. */
typedef struct {
  cairo_t *cr;
  double column_width;
  double column_start;
  double first_x, last_x;
  double first, low, high, last;
  gsize count;
} PipTracer;

PipTracer pip_tracer_start(const PipSheet *sheet, cairo_t *cr);
/* Hands the pending points to cairo. */
void pip_tracer_flush(PipTracer *self);

static inline void pip_tracer_add(PipTracer *self, double x, double y) {
  if (self->count > 0 && x >= self->column_start && x < self->column_start + self->column_width) {
    self->low = y < self->low ? y : self->low;
    self->high = y > self->high ? y : self->high;
    self->count++;
  } else {
    pip_tracer_flush(self);
    self->column_start = floor(x / self->column_width) * self->column_width;
    self->first_x = x;
    self->first = self->low = self->high = y;
    self->count = 1;
  }
  self->last = y;
  self->last_x = x;
}

/* A path that zigzags from pixel to pixel is slow to stroke, and looks like a row of upright
 * strips anyway. Where the current path is one, this fills those strips, reaching to the base
 * unless that is NAN, and returns TRUE. Otherwise it leaves the path alone. */
gboolean pip_fill_zigzag(const PipSheet *sheet, cairo_t *cr, PipColour colour, double line_width,
                         double base);
