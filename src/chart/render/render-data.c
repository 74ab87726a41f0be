/* The data, series by series, so that each is one group in an SVG. */

#include "chart/layout/markup.h"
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

static void draw_interval(const PipTraceView *view) {
  PipPlotForm form = view->layout->form;
  if (view->trace->low && (form == PIP_PLOT_FORM_LINES || form == PIP_PLOT_FORM_STEPS))
    pip_trace_view_draw_band(view);
}

static void draw_exact(const PipTraceView *view) {
  static void (*const painters[])(const PipTraceView *) = {
      [PIP_PLOT_FORM_LINES] = pip_trace_view_draw_line,
      [PIP_PLOT_FORM_BARS] = pip_trace_view_draw_bars,
      [PIP_PLOT_FORM_STEPS] = pip_trace_view_draw_steps,
      [PIP_PLOT_FORM_STACKED_BARS] = pip_trace_view_draw_bars,
      [PIP_PLOT_FORM_AREAS] = pip_trace_view_draw_area,
  };
  PipPlotForm form = view->layout->form;
  painters[form](view);
  if (form == PIP_PLOT_FORM_BARS && view->trace->low)
    pip_trace_view_draw_whiskers(view);
}

static void draw_markers(const PipTraceView *view) {
  if (view->layout->form == PIP_PLOT_FORM_LINES)
    pip_trace_view_draw_markers(view);
}

static void draw_exact_with_markers(const PipTraceView *view) {
  draw_exact(view);
  draw_markers(view);
}

typedef void (*Painter)(const PipTraceView *view);

static void draw_trace(const PipLayout *layout, cairo_t *cr, int panel, int series, Painter paint) {
  const PipYAxis *axis = &layout->y_axis;
  PipTraceView view = {
      layout, cr, panel, series, pip_layout_get_panel_box(layout, panel), &layout->pens[series]};
  view.trace = pip_view_get_points(&layout->view, panel, series, &view.begin, &view.end);
  if (view.begin >= view.end)
    return;
  cairo_save(cr);
  /* Data leaves the panel only where the user set the range, or off the foot of a log scale. */
  if (axis->fixed_low || axis->fixed_high || axis->logarithmic) {
    double spill = 0.4 * layout->sheet.em;
    cairo_rectangle(cr, view.box.x - spill, view.box.y - spill, view.box.width + 2 * spill,
                    view.box.height + 2 * spill);
    cairo_clip(cr);
  }
  paint(&view);
  cairo_restore(cr);
}

/* Either the samples or the others, each as a group with the word and its number as the ID. */
static void draw_each(const PipLayout *layout, cairo_t *cr, gboolean samples, const char *word,
                      Painter paint) {
  const PipPlot *plot = layout->sheet.plot;
  int number = 0;
  for (int series = 0; series < (int)plot->series->len; series++) {
    if (pip_layout_is_sample(layout, series) != samples)
      continue;
    g_autofree char *id = g_strdup_printf("%s-%d", word, ++number);
    pip_markup_begin_group(cr, id, pip_plot_get_series(plot, series)->name);
    for (guint panel = 0; panel < MIN(layout->panels->len, plot->panels->len); panel++)
      draw_trace(layout, cr, panel, series, paint);
    pip_markup_end_group(cr);
  }
}

void pip_render_intervals(const PipLayout *layout, cairo_t *cr) {
  draw_each(layout, cr, FALSE, "interval", draw_interval);
}

void pip_render_data(const PipLayout *layout, cairo_t *cr) {
  /* Markers lie above all lines, but in an SVG they belong in the group of their own. */
  if (pip_markup_is_collected(cr)) {
    draw_each(layout, cr, FALSE, "series", draw_exact_with_markers);
  } else {
    draw_each(layout, cr, FALSE, "series", draw_exact);
    draw_each(layout, cr, FALSE, "series", draw_markers);
  }
  draw_each(layout, cr, TRUE, "playtest", draw_sample);
}
