/* The data of one panel, layer by layer. */

#include "chart/render/run.h"

PipPen pip_render_get_sample_pen(const PipLayout *layout, int series) {
  PipPen pen = layout->pens[series];
  if (layout->form != PIP_FORM_LINES)
    pen.line = pip_colour_mix(pen.line, layout->sheet.inks.ink, 0.5);
  return pen;
}

static void draw_sample(const PipRun *run) {
  const PipLayout *layout = run->layout;
  PipPen pen = pip_render_get_sample_pen(layout, run->series);
  double radius = pip_render_get_marker_radius(layout, run->series);
  /* Markers that would lie on one another are drawn once: each row remembers its last. */
  gsize rows = (gsize)(run->box.height / radius) + 1;
  g_autofree double *taken = g_new0(double, rows);
  for (gsize i = run->begin; i < run->end; i++) {
    PipPoint point = pip_trace_get(run->trace, i);
    if (!pip_run_is_drawn(run, i))
      continue;
    double x = pip_layout_map_lane(layout, run->panel, run->series, point.x);
    double y = pip_layout_map_point(layout, run->panel, run->series, &point);
    gsize row = (gsize)CLAMP((y - run->box.y) / radius, 0, rows - 1);
    if (x < taken[row])
      continue;
    taken[row] = x + radius;
    pip_paint_marker(layout, run->cr, &pen, x, y, radius);
  }
}

typedef enum {
  LAYER_BEHIND,
  LAYER_DATA,
  LAYER_FRONT,
  LAYER_SAMPLES,
  N_LAYERS,
} Layer;

static void draw_layer(const PipRun *run, Layer layer) {
  static void (*const painters[])(const PipRun *) = {
      [PIP_FORM_LINES] = pip_run_draw_line,  [PIP_FORM_BARS] = pip_run_draw_bars,
      [PIP_FORM_STEPS] = pip_run_draw_steps, [PIP_FORM_STACKED_BARS] = pip_run_draw_bars,
      [PIP_FORM_AREAS] = pip_run_draw_area,
  };
  PipForm form = run->layout->form;
  gboolean has_intervals = run->trace->low != NULL;
  if (pip_layout_is_sample(run->layout, run->series) != (layer == LAYER_SAMPLES))
    return;
  if (layer == LAYER_SAMPLES)
    draw_sample(run);
  else if (layer == LAYER_DATA)
    painters[form](run);
  else if (layer == LAYER_BEHIND && has_intervals &&
           (form == PIP_FORM_LINES || form == PIP_FORM_STEPS))
    pip_run_draw_band(run);
  else if (layer == LAYER_FRONT && form == PIP_FORM_LINES)
    pip_run_draw_markers(run);
  else if (layer == LAYER_FRONT && has_intervals && form == PIP_FORM_BARS)
    pip_run_draw_whiskers(run);
}

void pip_render_data(const PipLayout *layout, cairo_t *cr, int panel) {
  const PipYAxis *axis = &layout->y_axis;
  PipRun run = {layout, cr, panel, .box = pip_layout_get_panel_box(layout, panel)};
  cairo_save(cr);
  /* Data leaves the panel only where the user set the range, or off the foot of a log scale. */
  if (axis->fixed_low || axis->fixed_high || axis->logarithmic) {
    double spill = 0.4 * layout->sheet.em;
    cairo_rectangle(cr, run.box.x - spill, run.box.y - spill, run.box.width + 2 * spill,
                    run.box.height + 2 * spill);
    cairo_clip(cr);
  }
  for (Layer layer = 0; layer < N_LAYERS; layer++) {
    for (run.series = 0; run.series < (int)layout->sheet.plot->series->len; run.series++) {
      run.pen = &layout->pens[run.series];
      run.trace = pip_view_get_points(&layout->view, panel, run.series, &run.begin, &run.end);
      if (run.begin < run.end)
        draw_layer(&run, layer);
    }
  }
  cairo_restore(cr);
}
