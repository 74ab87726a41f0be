/* Bars with their whiskers, and the outlines and areas that stand in for them. */

#include "chart/render/run.h"
#include "chart/render/tracer.h"

void pip_run_draw_whisker(const PipRun *run, gsize index, PipColour colour) {
  const PipLayout *layout = run->layout;
  double em = layout->sheet.em;
  double x = pip_layout_map_lane(layout, run->panel, run->series, run->trace->x[index]);
  double cap = layout->form == PIP_FORM_BARS
                   ? fmin(0.3 * em, 0.3 * pip_layout_get_bar_width(layout))
                   : 0.3 * em;
  double ends[] = {pip_run_map_y(run, run->trace->low[index]),
                   pip_run_map_y(run, run->trace->high[index])};
  cairo_move_to(run->cr, x, ends[0]);
  cairo_line_to(run->cr, x, ends[1]);
  for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
    cairo_move_to(run->cr, x - cap, ends[i]);
    cairo_line_to(run->cr, x + cap, ends[i]);
  }
  pip_set_colour(run->cr, colour);
  cairo_set_line_width(run->cr, fmax(0.75, 0.55 * layout->line_width));
  cairo_stroke(run->cr);
}

void pip_run_draw_bars(const PipRun *run) {
  const PipLayout *layout = run->layout;
  const PipSheet *sheet = &layout->sheet;
  gboolean stacked = sheet->plot->stacked;
  double width = pip_layout_get_bar_width(layout);
  /* A sliver of paper between neighbours, where they are wide enough to spare it. */
  double gap = !run->pen->outlined && !stacked && layout->n_lanes > 1 && width > 0.5 * sheet->em
                   ? sheet->hairline
                   : 0;
  gboolean snaps = width > 6 * sheet->pixel;
  for (gsize i = run->begin; i < run->end; i++) {
    PipPoint point = pip_trace_get(run->trace, i);
    PipBox bar = pip_run_is_drawn(run, i)
                     ? pip_layout_get_bar(layout, run->panel, run->series, &point)
                     : (PipBox){0};
    if (bar.height <= 0)
      continue;
    double left = snaps ? pip_sheet_snap(sheet, bar.x + gap / 2) : bar.x + gap / 2;
    double right = snaps ? pip_sheet_snap(sheet, bar.x + width - gap / 2) : bar.x + width - gap / 2;
    cairo_rectangle(run->cr, left, bar.y, right - left, bar.height);
    /* Hatching one bar at a time draws far fewer lines than hatching the panel. */
    pip_paint_area(layout, run->cr, run->pen, bar);
    if (stacked && !run->pen->outlined && bar.y > run->box.y + sheet->hairline &&
        bar.height > 2 * sheet->hairline)
      pip_sheet_draw_rule(sheet, run->cr, (PipBox){left, bar.y, right - left, 0}, sheet->hairline,
                          sheet->inks.paper);
  }
}

void pip_run_draw_whiskers(const PipRun *run) {
  const PipLayout *layout = run->layout;
  /* Black would be lost on a dark grey bar, so there the whisker turns white. */
  gboolean reversed = run->pen->outlined && pip_colour_get_contrast(run->pen->fill).red > 0;
  for (gsize i = run->begin; i < run->end; i++) {
    PipPoint point = pip_trace_get(run->trace, i);
    if (!pip_run_is_drawn(run, i) || !point.has_interval)
      continue;
    pip_run_draw_whisker(run, i, layout->sheet.inks.ink);
    if (!reversed)
      continue;
    PipBox bar = pip_layout_get_bar(layout, run->panel, run->series, &point);
    cairo_save(run->cr);
    cairo_rectangle(run->cr, bar.x, bar.y, bar.width, bar.height);
    cairo_clip(run->cr);
    pip_run_draw_whisker(run, i, layout->sheet.inks.paper);
    cairo_restore(run->cr);
  }
}

void pip_run_draw_steps(const PipRun *run) {
  const PipLayout *layout = run->layout;
  const PipYAxis *axis = &layout->y_axis;
  double base = pip_run_map_y(run, CLAMP(axis->base, axis->low, axis->high));
  double half = pip_layout_get_bar_width(layout) / 2;
  PipTracer tracer = pip_tracer_start(&layout->sheet, run->cr);
  gboolean raised = FALSE;
  for (gsize i = run->begin; i < run->end; i++) {
    if (!pip_run_is_drawn(run, i))
      continue;
    double x = pip_run_map_x(run, i);
    double y = pip_run_map_y(run, run->trace->value[i]);
    if (!raised)
      pip_tracer_add(&tracer, x - half, base);
    pip_tracer_add(&tracer, x - half, y);
    pip_tracer_add(&tracer, x + half, y);
    raised = i + 1 < run->end && pip_run_is_drawn(run, i + 1) &&
             pip_x_distance(run->trace->x[i], run->trace->x[i + 1]) == layout->x_axis.step;
    if (!raised)
      pip_tracer_add(&tracer, x + half, base);
  }
  pip_tracer_flush(&tracer);

  PipPen pen = *run->pen;
  gboolean alone = layout->n_lanes == 1;
  double width = fmax(0.75, (alone ? 0.5 : 0.75) * layout->line_width);
  if (pip_fill_zigzag(&layout->sheet, run->cr, pip_run_get_zigzag_colour(run), width, base))
    return;
  /* More than a few tints on top of each other turn to mud. */
  if (layout->n_lanes <= 3) {
    pip_set_colour(run->cr,
                   alone ? pen.fill : pip_colour_fade(pen.line, pen.outlined ? 0.04 : 0.1));
    cairo_fill_preserve(run->cr);
  }
  pen.dashes = alone ? 0 : pen.dashes;
  pip_paint_line(layout, run->cr, &pen, width);
}

static void trace_stack_edge(const PipRun *run, PipTracer *tracer, const GArray *places,
                             gboolean upper) {
  for (guint k = 0; k < places->len; k++) {
    gint64 x = g_array_index(places, gint64, upper ? k : places->len - 1 - k);
    double from, to;
    pip_stack_span(&run->layout->view, run->panel, run->series, x, &from, &to);
    pip_tracer_add(tracer, pip_layout_map_x(run->layout, run->panel, x),
                   pip_run_map_y(run, upper ? to : from));
  }
  pip_tracer_flush(tracer);
}

void pip_run_draw_area(const PipRun *run) {
  const PipLayout *layout = run->layout;
  g_autoptr(GArray) places = pip_view_list_x(&layout->view, run->panel);
  PipTracer tracer = pip_tracer_start(&layout->sheet, run->cr);
  trace_stack_edge(run, &tracer, places, TRUE);
  trace_stack_edge(run, &tracer, places, FALSE);
  cairo_close_path(run->cr);
  pip_paint_area(layout, run->cr, run->pen, run->box);
  if (run->pen->outlined)
    return;
  trace_stack_edge(run, &tracer, places, FALSE);
  pip_paint_line(layout, run->cr, &(PipPen){layout->sheet.inks.paper},
                 1.5 * layout->sheet.hairline);
}
