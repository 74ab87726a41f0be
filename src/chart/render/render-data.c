/* The data of one panel, layer by layer. */

#include "chart/render/trace-view.h"

PipPen pip_render_get_sample_pen(const PipLayout *layout, int series) {
  PipPen pen = layout->pens[series];
  if (layout->form != PIP_PLOT_FORM_LINES)
    pen.line = pip_colour_mix(pen.line, layout->sheet.inks.ink, 0.5);
  return pen;
}

static void draw_sample(const PipTraceView *view) {
  const PipLayout *layout = view->layout;
  PipPen pen = pip_render_get_sample_pen(layout, view->series);
  double radius = pip_render_get_marker_radius(layout, view->series);
  /* Markers that would lie on one another are drawn once: each row remembers its last. */
  gsize rows = (gsize)(view->box.height / radius) + 1;
  g_autofree double *taken = g_new0(double, rows);
  for (gsize i = view->begin; i < view->end; i++) {
    PipPoint point = pip_trace_get(view->trace, i);
    if (!pip_trace_view_is_drawn(view, i))
      continue;
    double x = pip_layout_map_lane(layout, view->panel, view->series, point.x);
    double y = pip_layout_map_point(layout, view->panel, view->series, &point);
    gsize row = (gsize)CLAMP((y - view->box.y) / radius, 0, rows - 1);
    if (x < taken[row])
      continue;
    taken[row] = x + radius;
    pip_paint_marker(layout, view->cr, &pen, x, y, radius);
  }
}

typedef enum {
  LAYER_BEHIND,
  LAYER_DATA,
  LAYER_FRONT,
  LAYER_SAMPLES,
  N_LAYERS,
} Layer;

static void draw_layer(const PipTraceView *view, Layer layer) {
  static void (*const painters[])(const PipTraceView *) = {
      [PIP_PLOT_FORM_LINES] = pip_trace_view_draw_line,
      [PIP_PLOT_FORM_BARS] = pip_trace_view_draw_bars,
      [PIP_PLOT_FORM_STEPS] = pip_trace_view_draw_steps,
      [PIP_PLOT_FORM_STACKED_BARS] = pip_trace_view_draw_bars,
      [PIP_PLOT_FORM_AREAS] = pip_trace_view_draw_area,
  };
  PipPlotForm form = view->layout->form;
  gboolean has_intervals = view->trace->low != NULL;
  if (pip_layout_is_sample(view->layout, view->series) != (layer == LAYER_SAMPLES))
    return;
  if (layer == LAYER_SAMPLES)
    draw_sample(view);
  else if (layer == LAYER_DATA)
    painters[form](view);
  else if (layer == LAYER_BEHIND && has_intervals &&
           (form == PIP_PLOT_FORM_LINES || form == PIP_PLOT_FORM_STEPS))
    pip_trace_view_draw_band(view);
  else if (layer == LAYER_FRONT && form == PIP_PLOT_FORM_LINES)
    pip_trace_view_draw_markers(view);
  else if (layer == LAYER_FRONT && has_intervals && form == PIP_PLOT_FORM_BARS)
    pip_trace_view_draw_whiskers(view);
}

void pip_render_data(const PipLayout *layout, cairo_t *cr, int panel) {
  const PipYAxis *axis = &layout->y_axis;
  PipTraceView view = {layout, cr, panel, .box = pip_layout_get_panel_box(layout, panel)};
  cairo_save(cr);
  /* Data leaves the panel only where the user set the range, or off the foot of a log scale. */
  if (axis->fixed_low || axis->fixed_high || axis->logarithmic) {
    double spill = 0.4 * layout->sheet.em;
    cairo_rectangle(cr, view.box.x - spill, view.box.y - spill, view.box.width + 2 * spill,
                    view.box.height + 2 * spill);
    cairo_clip(cr);
  }
  for (Layer layer = 0; layer < N_LAYERS; layer++) {
    for (view.series = 0; view.series < (int)layout->sheet.plot->series->len; view.series++) {
      view.pen = &layout->pens[view.series];
      view.trace = pip_view_get_points(&layout->view, panel, view.series, &view.begin, &view.end);
      if (view.begin < view.end)
        draw_layer(&view, layer);
    }
  }
  cairo_restore(cr);
}
