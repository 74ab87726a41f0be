#pragma once

#include "chart/text/view.h"

#define PIP_MOST_Y_INTERVALS 10

/* The range and round ticks of the values, common to all panels. */
typedef struct {
  PipYKind kind;
  gboolean logarithmic;
  double base; /* where bars start */

  /* What has to be in view. The ends that the user set are fixed. */
  double least;
  double most;
  gboolean fixed_low;
  gboolean fixed_high;
  gboolean range_refused;

  /* Set by pip_y_axis_divide(). */
  double low;
  double high;
  int n_ticks;
  double ticks[PIP_MOST_Y_INTERVALS + 1];
} PipYAxis;

void pip_y_axis_init(PipYAxis *self, const PipView *view, const PipLook *look);
/* Picks the finest round ticks that make no more intervals than that, which must be 2 or more.
 * Headroom is the share of the range to keep free beyond the data. */
void pip_y_axis_divide(PipYAxis *self, int most_intervals, double headroom);
/* 0 at the low end and 1 at the high; -INFINITY for 0 on a log scale. */
double pip_y_axis_map(const PipYAxis *self, double value);

/* Where a band's point at X starts and ends in its stack. Samples stack among themselves. */
void pip_stack_span(const PipView *view, int panel, int series, gint64 x, double *from, double *to);
