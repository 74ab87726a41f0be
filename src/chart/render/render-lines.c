/* Lines, with their markers and interval bands. */

#include "chart/render/trace-view.h"
#include "chart/render/tracer.h"

static double get_pitch(const PipLayout *layout) {
  const PipXAxis *axis = &layout->x_axis;
  double slots = pip_x_axis_count_slots(axis);
  return (double)axis->step * axis->scale *
         (axis->places && axis->places->len ? slots / axis->places->len : 1);
}

double pip_render_get_marker_radius(const PipLayout *layout, int series) {
  const PipSheet *sheet = &layout->sheet;
  double pitch = get_pitch(layout) / sheet->em;
  if (pip_layout_is_sample(layout, series))
    return sheet->em * CLAMP(pitch * 0.3, 0.14, 0.23);
  /* Beside a playtest, markers are the sample's. */
  if (layout->form != PIP_PLOT_FORM_LINES || layout->view.has_samples || sheet->fit == PIP_FIT_BARE)
    return 0;
  if (layout->pens[series].unmarked)
    return 0;
  if (pip_theme_is_grey(sheet->theme) || layout->pens[series].keeps_marker)
    return 0.25 * sheet->em;
  return pitch < 0.75 ? 0 : sheet->em * (pitch < 1.5 ? 0.19 : 0.24);
}

static void trace_values(const PipTraceView *view, const double *values) {
  PipTracer tracer = pip_tracer_start(&view->layout->sheet, view->cr);
  for (gsize i = view->begin; i < view->end; i++) {
    if (pip_trace_view_is_drawn(view, i) && !isnan(values[i])) {
      pip_tracer_add(&tracer, pip_trace_view_map_x(view, i), pip_trace_view_map_y(view, values[i]));
    } else {
      pip_tracer_flush(&tracer);
      cairo_new_sub_path(view->cr);
    }
  }
  pip_tracer_flush(&tracer);
}

static gboolean is_alone(const PipTraceView *view, gsize index) {
  return (index == view->begin || !pip_trace_view_is_drawn(view, index - 1)) &&
         (index + 1 == view->end || !pip_trace_view_is_drawn(view, index + 1));
}

void pip_trace_view_draw_band(const PipTraceView *view) {
  const PipTrace *trace = view->trace;
  const PipLayout *layout = view->layout;
  gboolean grey = pip_theme_is_grey(layout->sheet.theme);
  PipTracer tracer = pip_tracer_start(&layout->sheet, view->cr);
  for (gsize first = view->begin, end = first; first < view->end; first = ++end) {
    for (; end < view->end && pip_trace_view_is_drawn(view, end) && !isnan(trace->low[end]); end++)
      pip_tracer_add(&tracer, pip_trace_view_map_x(view, end),
                     pip_trace_view_map_y(view, trace->high[end]));
    pip_tracer_flush(&tracer);
    for (gsize i = end; i-- > first;)
      pip_tracer_add(&tracer, pip_trace_view_map_x(view, i),
                     pip_trace_view_map_y(view, trace->low[i]));
    pip_tracer_flush(&tracer);
    cairo_close_path(view->cr);
    cairo_new_sub_path(view->cr);
  }
  double opacity = (grey ? 0.12 : 0.18) / layout->view.n_exact;
  gboolean tinted = pip_theme_has_tints(layout->sheet.theme);
  pip_set_colour(view->cr, pip_colour_fade(view->pen->line, opacity));
  (tinted ? cairo_fill : cairo_new_path)(view->cr);

  /* Where bands overlap, only their edges say whose they are. */
  PipPen edge = *view->pen;
  edge.line = pip_colour_mix(edge.line, layout->sheet.inks.paper, tinted ? 0.42 : 0);
  for (int side = 0; side < 2 && (layout->view.n_exact > 1 || !tinted); side++) {
    trace_values(view, side ? trace->high : trace->low);
    pip_paint_line(layout, view->cr, &edge,
                   tinted ? fmax(0.75, 0.4 * layout->line_width) : layout->sheet.hairline);
  }
}

/* Whether an earlier series runs exactly under this one, as equivalent rules do. */
static gboolean covers_another(const PipTraceView *view) {
  const PipYAxis *axis = &view->layout->y_axis;
  double tolerance = axis->logarithmic ? 0 : 1e-9 * (axis->high - axis->low);
  for (int series = 0; series < view->series; series++) {
    gsize i, end;
    const PipTrace *other = pip_view_get_points(&view->layout->view, view->panel, series, &i, &end);
    gsize own = view->begin;
    while (i < end && own < view->end && other->x[i] == view->trace->x[own] &&
           fabs(other->value[i] - view->trace->value[own]) <= tolerance) {
      i++;
      own++;
    }
    if (own == view->end && !pip_layout_is_sample(view->layout, series))
      return TRUE;
  }
  return FALSE;
}

void pip_trace_view_draw_markers(const PipTraceView *view) {
  const PipLayout *layout = view->layout;
  double em = layout->sheet.em;
  double radius = pip_render_get_marker_radius(layout, view->series);
  /* Dashes need some length between markers to be read, so on a crowded line the series take turns.
   */
  gboolean sparing = (pip_theme_is_grey(layout->sheet.theme) || view->pen->keeps_marker) &&
                     get_pitch(layout) < em * (view->end - view->begin > 6 ? 1.4 : 0.7);
  gsize stride =
      sparing ? (gsize)ceil(fmax(3.2 * em, view->box.width / 12) / get_pitch(layout)) : 1;
  gsize turn = stride * layout->lanes[view->series] / layout->n_lanes;
  if (stride == 1 && covers_another(view)) {
    stride = 2;
    turn = 1;
  }
  double last_x = -INFINITY;
  for (gsize i = view->begin; i < view->end; i++) {
    if (!pip_trace_view_is_drawn(view, i))
      continue;
    gboolean alone = is_alone(view, i);
    if (!alone && (radius == 0 || (i - view->begin) % stride != turn))
      continue;
    if (pip_trace_view_map_x(view, i) - last_x < 0.1 * em)
      continue;
    last_x = pip_trace_view_map_x(view, i);
    if (alone && view->trace->low && !isnan(view->trace->low[i]))
      pip_trace_view_draw_whisker(view, i, view->pen->line);
    pip_paint_marker(layout, view->cr, view->pen, last_x,
                     pip_trace_view_map_y(view, view->trace->value[i]),
                     radius > 0 ? radius : 1.4 * layout->line_width);
  }
}

void pip_trace_view_draw_line(const PipTraceView *view) {
  PipPen pen = *view->pen;
  if (pen.dashes == 0 && !pen.keeps_dashes && covers_another(view))
    pen.dashes = PIP_DASHES_SEE_THROUGH;
  trace_values(view, view->trace->value);
  double width = view->layout->line_width * (view->pen->outlined ? 0.85 : 1);
  if (!pip_fill_zigzag(&view->layout->sheet, view->cr, pip_trace_view_get_zigzag_colour(view),
                       width, NAN))
    pip_paint_line(view->layout, view->cr, &pen, width);
}
