#pragma once

#include "chart/layout/sheet.h"
#include "chart/text/view.h"

typedef struct {
  gint64 x;
  PipLabel label; /* its box is relative to the bottom left corner of a panel */
} PipXTick;

/* The scale and ticks of X, common to all panels. */
typedef struct {
  const PipView *view;
  gboolean slotted; /* each X has a slot of its own width, as bars and categories need */
  guint64 step;     /* every distance between points in view is a multiple of it */
  GArray *places;   /* of gint64: each X in view with a point; NULL where there are many */
  gboolean shared;  /* some X has points of two series in one panel */

  /* Set by pip_x_axis_divide(). */
  double inset; /* from the panel's left edge to the first X */
  double scale;
  GArray *ticks;
  double height; /* of the labels */
  gboolean thinned;
  gboolean cramped; /* labels had to be turned, staggered or thinned */
} PipXAxis;

void pip_x_axis_init(PipXAxis *self, const PipView *view);
void pip_x_axis_clear(PipXAxis *self);
/* The width of the longest number on the axis; 0 for names, which can be turned. */
double pip_x_axis_measure_numbers(const PipXAxis *self, PipSheet *sheet);
/* FALSE where not even one label fits. */
gboolean pip_x_axis_divide(PipXAxis *self, PipSheet *sheet, double width);

/* From the panel's left edge. */
static inline double pip_x_axis_map(const PipXAxis *self, gint64 x) {
  gint64 first = self->view->first;
  double distance =
      x < first ? -(double)pip_x_distance(x, first) : (double)pip_x_distance(first, x);
  return self->inset + distance * self->scale;
}

/* The number of slots across the view. */
static inline double pip_x_axis_count_slots(const PipXAxis *self) {
  return (double)pip_x_distance(self->view->first, self->view->last) / (double)self->step + 1;
}
