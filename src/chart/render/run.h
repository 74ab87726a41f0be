#pragma once

#include "chart/render/paint.h"

/* One trace in view. */
typedef struct {
  const PipLayout *layout;
  cairo_t *cr;
  int panel;
  int series;
  PipBox box;
  const PipPen *pen;
  const PipTrace *trace;
  gsize begin;
  gsize end;
} PipRun;

static inline double pip_run_map_x(const PipRun *run, gsize index) {
  return run->box.x + pip_x_axis_map(&run->layout->x_axis, run->trace->x[index]);
}

/* The usual case is spelt out, since it may be asked a million times a frame. */
static inline double pip_run_map_y(const PipRun *run, double value) {
  const PipYAxis *axis = &run->layout->y_axis;
  if (axis->logarithmic || value < axis->low || value > axis->high)
    return pip_layout_map_y(run->layout, run->panel, value);
  return run->box.y + (axis->high - value) * (run->box.height / (axis->high - axis->low));
}

static inline gboolean pip_run_is_drawn(const PipRun *run, gsize index) {
  double value = run->trace->value[index];
  return run->layout->y_axis.logarithmic ? value > 0 : !isnan(value);
}

/* Zigzags cover whole areas, so those of several series must show through each other. */
static inline PipColour pip_run_get_zigzag_colour(const PipRun *run) {
  return pip_colour_fade(run->pen->line, run->layout->view.n_exact > 1 ? 0.6 : 1);
}

/* render-lines.c */
void pip_run_draw_band(const PipRun *run);
void pip_run_draw_line(const PipRun *run);
void pip_run_draw_markers(const PipRun *run);

/* render-bars.c */
void pip_run_draw_bars(const PipRun *run);
void pip_run_draw_steps(const PipRun *run);
void pip_run_draw_area(const PipRun *run);
void pip_run_draw_whiskers(const PipRun *run);
void pip_run_draw_whisker(const PipRun *run, gsize index, PipColour colour);
