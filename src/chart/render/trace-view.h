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
} PipTraceView;

static inline double pip_trace_view_map_x(const PipTraceView *view, gsize index) {
  return view->box.x + pip_x_axis_map(&view->layout->x_axis, view->trace->x[index]);
}

/* The usual case is spelt out, since it may be asked a million times a frame. */
static inline double pip_trace_view_map_y(const PipTraceView *view, double value) {
  const PipYAxis *axis = &view->layout->y_axis;
  if (axis->logarithmic || value < axis->low || value > axis->high)
    return pip_layout_map_y(view->layout, view->panel, value);
  return view->box.y + (axis->high - value) * (view->box.height / (axis->high - axis->low));
}

static inline gboolean pip_trace_view_is_drawn(const PipTraceView *view, gsize index) {
  double value = view->trace->value[index];
  return view->layout->y_axis.logarithmic ? value > 0 : !isnan(value);
}

/* Zigzags cover whole areas, so those of several series must show through each other. */
static inline PipColour pip_trace_view_get_zigzag_colour(const PipTraceView *view) {
  gboolean fades = view->layout->view.n_exact > 1 && pip_theme_has_tints(view->layout->sheet.theme);
  return pip_colour_fade(view->pen->line, fades ? 0.6 : 1);
}

/* render-lines.c */
void pip_trace_view_draw_band(const PipTraceView *view);
void pip_trace_view_draw_line(const PipTraceView *view);
void pip_trace_view_draw_markers(const PipTraceView *view);

/* render-bars.c */
void pip_trace_view_draw_bars(const PipTraceView *view);
void pip_trace_view_draw_steps(const PipTraceView *view);
void pip_trace_view_draw_area(const PipTraceView *view);
void pip_trace_view_draw_whiskers(const PipTraceView *view);
void pip_trace_view_draw_whisker(const PipTraceView *view, gsize index, PipColour colour);
