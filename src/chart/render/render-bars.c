/* Bars with their whiskers, and the outlines and areas that stand in for them. */

#include "chart/render/trace-view.h"
#include "chart/render/tracer.h"

void pip_trace_view_draw_whisker(const PipTraceView *view, gsize index, PipColour colour) {
  const PipLayout *layout = view->layout;
  double em = layout->sheet.em;
  double x = pip_layout_map_lane(layout, view->panel, view->series, view->trace->x[index]);
  double cap = layout->form == PIP_PLOT_FORM_BARS
                   ? fmin(0.3 * em, 0.3 * pip_layout_get_bar_width(layout))
                   : 0.3 * em;
  double ends[] = {pip_trace_view_map_y(view, view->trace->low[index]),
                   pip_trace_view_map_y(view, view->trace->high[index])};
  cairo_move_to(view->cr, x, ends[0]);
  cairo_line_to(view->cr, x, ends[1]);
  for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
    cairo_move_to(view->cr, x - cap, ends[i]);
    cairo_line_to(view->cr, x + cap, ends[i]);
  }
  pip_set_colour(view->cr, colour);
  cairo_set_line_width(view->cr, fmax(0.75, 0.55 * layout->line_width));
  cairo_stroke(view->cr);
}

void pip_trace_view_draw_bars(const PipTraceView *view) {
  const PipLayout *layout = view->layout;
  const PipSheet *sheet = &layout->sheet;
  gboolean stacked = sheet->plot->stacked;
  double width = pip_layout_get_bar_width(layout);
  /* A sliver of paper between neighbours, where they are wide enough to spare it. */
  double gap = !view->pen->outlined && !stacked && layout->n_lanes > 1 && width > 0.5 * sheet->em
                   ? sheet->hairline
                   : 0;
  gboolean snaps = width > 6 * sheet->pixel;
  for (gsize i = view->begin; i < view->end; i++) {
    PipPoint point = pip_trace_get(view->trace, i);
    PipBox bar = pip_trace_view_is_drawn(view, i)
                     ? pip_layout_get_bar(layout, view->panel, view->series, &point)
                     : (PipBox){0};
    if (bar.height <= 0)
      continue;
    double left = snaps ? pip_sheet_snap(sheet, bar.x + gap / 2) : bar.x + gap / 2;
    double right = snaps ? pip_sheet_snap(sheet, bar.x + width - gap / 2) : bar.x + width - gap / 2;
    cairo_rectangle(view->cr, left, bar.y, right - left, bar.height);
    /* Hatching one bar at a time draws far fewer lines than hatching the panel. */
    pip_paint_area(layout, view->cr, view->pen, bar);
    if (stacked && !view->pen->outlined && bar.y > view->box.y + sheet->hairline &&
        bar.height > 2 * sheet->hairline)
      pip_sheet_draw_rule(sheet, view->cr, (PipBox){left, bar.y, right - left, 0}, sheet->hairline,
                          sheet->inks.paper);
  }
}

void pip_trace_view_draw_whiskers(const PipTraceView *view) {
  const PipLayout *layout = view->layout;
  /* Black would be lost on a dark grey bar, so there the whisker turns white. */
  gboolean reversed = view->pen->outlined && pip_colour_get_contrast(view->pen->fill).red > 0;
  for (gsize i = view->begin; i < view->end; i++) {
    PipPoint point = pip_trace_get(view->trace, i);
    if (!pip_trace_view_is_drawn(view, i) || !point.has_interval)
      continue;
    pip_trace_view_draw_whisker(view, i, layout->sheet.inks.ink);
    if (!reversed)
      continue;
    PipBox bar = pip_layout_get_bar(layout, view->panel, view->series, &point);
    cairo_save(view->cr);
    cairo_rectangle(view->cr, bar.x, bar.y, bar.width, bar.height);
    cairo_clip(view->cr);
    pip_trace_view_draw_whisker(view, i, layout->sheet.inks.paper);
    cairo_restore(view->cr);
  }
}

void pip_trace_view_draw_steps(const PipTraceView *view) {
  const PipLayout *layout = view->layout;
  const PipYAxis *axis = &layout->y_axis;
  double base = pip_trace_view_map_y(view, CLAMP(axis->base, axis->low, axis->high));
  double half = pip_layout_get_bar_width(layout) / 2;
  PipTracer tracer = pip_tracer_start(&layout->sheet, view->cr);
  gboolean raised = FALSE;
  for (gsize i = view->begin; i < view->end; i++) {
    if (!pip_trace_view_is_drawn(view, i))
      continue;
    double x = pip_trace_view_map_x(view, i);
    double y = pip_trace_view_map_y(view, view->trace->value[i]);
    if (!raised)
      pip_tracer_add(&tracer, x - half, base);
    pip_tracer_add(&tracer, x - half, y);
    pip_tracer_add(&tracer, x + half, y);
    raised = i + 1 < view->end && pip_trace_view_is_drawn(view, i + 1) &&
             pip_x_distance(view->trace->x[i], view->trace->x[i + 1]) == layout->x_axis.step;
    if (!raised)
      pip_tracer_add(&tracer, x + half, base);
  }
  pip_tracer_flush(&tracer);

  PipPen pen = *view->pen;
  gboolean alone = layout->n_lanes == 1;
  double width = fmax(0.75, (alone ? 0.5 : 0.75) * layout->line_width);
  if (pip_fill_zigzag(&layout->sheet, view->cr, pip_trace_view_get_zigzag_colour(view), width,
                      base))
    return;
  /* More than a few tints on top of each other turn to mud. */
  if (layout->n_lanes <= (pip_theme_has_tints(layout->sheet.theme) ? 3 : 1)) {
    pip_set_colour(view->cr,
                   alone ? pen.fill : pip_colour_fade(pen.line, pen.outlined ? 0.04 : 0.1));
    cairo_fill_preserve(view->cr);
  }
  pen.dashes = alone ? 0 : pen.dashes;
  pip_paint_line(layout, view->cr, &pen, width);
}

static void trace_stack_edge(const PipTraceView *view, PipTracer *tracer, const GArray *places,
                             gboolean upper) {
  for (guint k = 0; k < places->len; k++) {
    gint64 x = g_array_index(places, gint64, upper ? k : places->len - 1 - k);
    double from, to;
    pip_stack_span(&view->layout->view, view->panel, view->series, x, &from, &to);
    pip_tracer_add(tracer, pip_layout_map_x(view->layout, view->panel, x),
                   pip_trace_view_map_y(view, upper ? to : from));
  }
  pip_tracer_flush(tracer);
}

void pip_trace_view_draw_area(const PipTraceView *view) {
  const PipLayout *layout = view->layout;
  g_autoptr(GArray) places = pip_view_list_x(&layout->view, view->panel);
  PipTracer tracer = pip_tracer_start(&layout->sheet, view->cr);
  trace_stack_edge(view, &tracer, places, TRUE);
  trace_stack_edge(view, &tracer, places, FALSE);
  cairo_close_path(view->cr);
  pip_paint_area(layout, view->cr, view->pen, view->box);
  if (view->pen->outlined)
    return;
  trace_stack_edge(view, &tracer, places, FALSE);
  pip_paint_line(layout, view->cr, &(PipPen){layout->sheet.inks.paper},
                 1.5 * layout->sheet.hairline);
}
