/* Lines, with their markers and interval bands. */

#include "chart/render/run.h"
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
  if (layout->form != PIP_FORM_LINES || layout->view.has_samples || sheet->fit == PIP_FIT_BARE)
    return 0;
  if (sheet->theme == PIP_THEME_GREYSCALE)
    return 0.25 * sheet->em;
  return pitch < 0.75 ? 0 : sheet->em * (pitch < 1.5 ? 0.19 : 0.24);
}

static void trace_values(const PipRun *run, const double *values) {
  PipTracer tracer = pip_tracer_start(&run->layout->sheet, run->cr);
  for (gsize i = run->begin; i < run->end; i++) {
    if (pip_run_is_drawn(run, i) && !isnan(values[i])) {
      pip_tracer_add(&tracer, pip_run_map_x(run, i), pip_run_map_y(run, values[i]));
    } else {
      pip_tracer_flush(&tracer);
      cairo_new_sub_path(run->cr);
    }
  }
  pip_tracer_flush(&tracer);
}

static gboolean is_alone(const PipRun *run, gsize index) {
  return (index == run->begin || !pip_run_is_drawn(run, index - 1)) &&
         (index + 1 == run->end || !pip_run_is_drawn(run, index + 1));
}

void pip_run_draw_band(const PipRun *run) {
  const PipTrace *trace = run->trace;
  const PipLayout *layout = run->layout;
  gboolean grey = layout->sheet.theme == PIP_THEME_GREYSCALE;
  PipTracer tracer = pip_tracer_start(&layout->sheet, run->cr);
  for (gsize first = run->begin, end = first; first < run->end; first = ++end) {
    for (; end < run->end && pip_run_is_drawn(run, end) && !isnan(trace->low[end]); end++)
      pip_tracer_add(&tracer, pip_run_map_x(run, end), pip_run_map_y(run, trace->high[end]));
    pip_tracer_flush(&tracer);
    for (gsize i = end; i-- > first;)
      pip_tracer_add(&tracer, pip_run_map_x(run, i), pip_run_map_y(run, trace->low[i]));
    pip_tracer_flush(&tracer);
    cairo_close_path(run->cr);
    cairo_new_sub_path(run->cr);
  }
  double opacity = (grey ? 0.12 : 0.18) / layout->view.n_exact;
  pip_set_colour(run->cr, pip_colour_fade(run->pen->line, opacity));
  cairo_fill(run->cr);

  /* Where bands overlap, only their edges say whose they are. */
  PipPen edge = *run->pen;
  edge.line = pip_colour_mix(edge.line, layout->sheet.inks.paper, 0.42);
  for (int side = 0; side < 2 && layout->view.n_exact > 1; side++) {
    trace_values(run, side ? trace->high : trace->low);
    pip_paint_line(layout, run->cr, &edge, fmax(0.75, 0.4 * layout->line_width));
  }
}

/* Whether an earlier series runs exactly under this one, as equivalent rules do. */
static gboolean covers_another(const PipRun *run) {
  const PipYAxis *axis = &run->layout->y_axis;
  double tolerance = axis->logarithmic ? 0 : 1e-9 * (axis->high - axis->low);
  for (int series = 0; series < run->series; series++) {
    gsize i, end;
    const PipTrace *other = pip_view_get_points(&run->layout->view, run->panel, series, &i, &end);
    gsize own = run->begin;
    while (i < end && own < run->end && other->x[i] == run->trace->x[own] &&
           fabs(other->value[i] - run->trace->value[own]) <= tolerance) {
      i++;
      own++;
    }
    if (own == run->end && !pip_layout_is_sample(run->layout, series))
      return TRUE;
  }
  return FALSE;
}

void pip_run_draw_markers(const PipRun *run) {
  const PipLayout *layout = run->layout;
  double em = layout->sheet.em;
  double radius = pip_render_get_marker_radius(layout, run->series);
  /* Dashes need some length between markers to be read, so on a crowded line the series take turns.
   */
  gboolean sparing = layout->sheet.theme == PIP_THEME_GREYSCALE &&
                     get_pitch(layout) < em * (run->end - run->begin > 6 ? 1.4 : 0.7);
  gsize stride = sparing ? (gsize)ceil(fmax(3.2 * em, run->box.width / 12) / get_pitch(layout)) : 1;
  gsize turn = stride * layout->lanes[run->series] / layout->n_lanes;
  if (stride == 1 && covers_another(run)) {
    stride = 2;
    turn = 1;
  }
  double last_x = -INFINITY;
  for (gsize i = run->begin; i < run->end; i++) {
    if (!pip_run_is_drawn(run, i))
      continue;
    gboolean alone = is_alone(run, i);
    if (!alone && (radius == 0 || (i - run->begin) % stride != turn))
      continue;
    if (pip_run_map_x(run, i) - last_x < 0.1 * em)
      continue;
    last_x = pip_run_map_x(run, i);
    if (alone && run->trace->low && !isnan(run->trace->low[i]))
      pip_run_draw_whisker(run, i, run->pen->line);
    pip_paint_marker(layout, run->cr, run->pen, last_x, pip_run_map_y(run, run->trace->value[i]),
                     radius > 0 ? radius : 1.4 * layout->line_width);
  }
}

void pip_run_draw_line(const PipRun *run) {
  PipPen pen = *run->pen;
  if (pen.dashes == 0 && covers_another(run))
    pen.dashes = PIP_DASHES_SEE_THROUGH;
  trace_values(run, run->trace->value);
  double width = run->layout->line_width * (run->pen->outlined ? 0.85 : 1);
  if (!pip_fill_zigzag(&run->layout->sheet, run->cr, pip_run_get_zigzag_colour(run), width, NAN))
    pip_paint_line(run->layout, run->cr, &pen, width);
}
