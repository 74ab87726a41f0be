#include "chart/render/render.h"

#include "chart/layout/markup.h"
#include "chart/render/paint.h"

#define STALE_OPACITY 0.45
#define HIDDEN_OPACITY 0.3

#define X_ROLES (PIP_ROLE_BIT(PIP_TEXT_X_TICK) | PIP_ROLE_BIT(PIP_TEXT_X_TITLE))
#define Y_ROLES (PIP_ROLE_BIT(PIP_TEXT_Y_TICK) | PIP_ROLE_BIT(PIP_TEXT_Y_TITLE))
#define LEGEND_ROLES                                                                               \
  (PIP_ROLE_BIT(PIP_TEXT_LEGEND_TITLE) | PIP_ROLE_BIT(PIP_TEXT_LEGEND) |                           \
   PIP_ROLE_BIT(PIP_TEXT_LINE_END))

static void shade(const PipLayout *layout, cairo_t *cr, int panel, double from, double to) {
  const PipSheet *sheet = &layout->sheet;
  PipBox box = pip_layout_get_panel_box(layout, panel);
  if (from >= to)
    return;
  double top = pip_sheet_snap(sheet, pip_layout_map_y(layout, panel, to));
  double bottom = pip_sheet_snap(sheet, pip_layout_map_y(layout, panel, from));
  pip_paint_shade(
      layout, cr,
      (PipBox){pip_sheet_snap(sheet, box.x), top, pip_sheet_snap(sheet, box.width), bottom - top});
}

static void draw_level(const PipLayout *layout, cairo_t *cr, int panel, double value,
                       double thickness, PipColour colour) {
  PipBox box = pip_layout_get_panel_box(layout, panel);
  pip_sheet_draw_rule(&layout->sheet, cr,
                      (PipBox){box.x, pip_layout_map_y(layout, panel, value), box.width, 0},
                      thickness, colour);
}

static void draw_design_range(const PipLayout *layout, cairo_t *cr, int panel) {
  const PipPlot *plot = layout->sheet.plot;
  const PipYAxis *axis = &layout->y_axis;
  if (!plot->has_design_range)
    return;
  shade(layout, cr, panel, axis->low, fmin(plot->design_low, axis->high));
  shade(layout, cr, panel, fmax(plot->design_high, axis->low), axis->high);
}

/* Stands in for a pale line where there are no tints. */
static void draw_dotted_level(const PipLayout *layout, cairo_t *cr, int panel, double value) {
  const PipSheet *sheet = &layout->sheet;
  PipBox box = pip_layout_get_panel_box(layout, panel);
  cairo_save(cr);
  cairo_move_to(cr, box.x, pip_layout_map_y(layout, panel, value));
  cairo_rel_line_to(cr, box.width, 0);
  cairo_set_dash(cr, (double[]){0.01, 0.3 * sheet->em}, 2, 0);
  cairo_set_line_width(cr, fmax(sheet->pixel, 1.1 * sheet->hairline));
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  pip_set_colour(cr, sheet->inks.grid);
  cairo_stroke(cr);
  cairo_restore(cr);
}

static void draw_gridlines(const PipLayout *layout, cairo_t *cr, int panel) {
  const PipSheet *sheet = &layout->sheet;
  const PipYAxis *axis = &layout->y_axis;
  for (int i = 0; i < axis->n_ticks && sheet->fit != PIP_FIT_BARE; i++) {
    if (pip_theme_has_tints(sheet->theme))
      draw_level(layout, cr, panel, axis->ticks[i], sheet->hairline, sheet->inks.grid);
    else
      draw_dotted_level(layout, cr, panel, axis->ticks[i]);
  }
}

/* Without gridlines, the labels need a line with ticks to say which levels they name. */
static void draw_y_line(const PipLayout *layout, cairo_t *cr, int panel) {
  const PipSheet *sheet = &layout->sheet;
  const PipYAxis *axis = &layout->y_axis;
  PipBox box = pip_layout_get_panel_box(layout, panel);
  double thickness = sheet->hairline * 1.4;
  double reach = 0.25 * sheet->em;
  pip_sheet_draw_rule(sheet, cr, (PipBox){box.x, box.y - thickness / 2, 0, box.height + thickness},
                      thickness, sheet->inks.axis);
  for (int i = 0; i < axis->n_ticks; i++)
    pip_sheet_draw_rule(
        sheet, cr,
        (PipBox){box.x - reach, pip_layout_map_y(layout, panel, axis->ticks[i]), reach, 0},
        thickness, sheet->inks.axis);
}

/* The firm line is where bars start; where that is out of view, it is the panel's foot. */
static void draw_axis(const PipLayout *layout, cairo_t *cr, int panel) {
  const PipSheet *sheet = &layout->sheet;
  const PipYAxis *axis = &layout->y_axis;
  PipBox box = pip_layout_get_panel_box(layout, panel);
  double thickness = sheet->hairline * 1.4;
  gboolean base_in_view = axis->base >= axis->low && axis->base <= axis->high;
  draw_level(layout, cr, panel, base_in_view ? axis->base : axis->low, thickness, sheet->inks.axis);

  const PipXAxis *x_axis = &layout->x_axis;
  gboolean self_evident =
      (layout->form == PIP_PLOT_FORM_BARS || layout->form == PIP_PLOT_FORM_STACKED_BARS) &&
      x_axis->ticks->len >= pip_x_axis_count_slots(x_axis) && !x_axis->cramped;
  for (guint i = 0; i < x_axis->ticks->len && !self_evident; i++) {
    double x = pip_layout_map_x(layout, panel, g_array_index(x_axis->ticks, PipXTick, i).x);
    pip_sheet_draw_rule(sheet, cr, (PipBox){x, box.y + box.height, 0, 0.32 * sheet->em}, thickness,
                        sheet->inks.axis);
  }
}

static void draw_leader(const PipLayout *layout, cairo_t *cr, const PipLeader *leader) {
  const PipSheet *sheet = &layout->sheet;
  double dashes[] = {0.22 * sheet->em, 0.18 * sheet->em};
  double shift =
      leader->dashed ? pip_sheet_snap(sheet, leader->x1) + sheet->pixel / 2 - leader->x1 : 0;
  cairo_move_to(cr, leader->x1 + shift, leader->y1);
  cairo_line_to(cr, leader->x2 + shift, leader->y2);
  cairo_set_dash(cr, dashes, leader->dashed ? 2 : 0, 0);
  cairo_set_line_width(cr, fmax(sheet->hairline, 0.06 * sheet->em));
  pip_set_colour(cr, leader->colour);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
}

static void draw_swatch(const PipLayout *layout, cairo_t *cr, const PipKey *key) {
  PipBox box = key->swatch;
  gboolean is_sample = pip_layout_is_sample(layout, key->series);
  PipPen pen =
      is_sample ? pip_render_get_sample_pen(layout, key->series) : layout->pens[key->series];
  if (!layout->view.shown[key->series]) {
    pen.line = pip_colour_fade(pen.line, HIDDEN_OPACITY);
    pen.fill = pip_colour_fade(pen.fill, HIDDEN_OPACITY);
    pen.edge = pip_colour_fade(pen.edge, HIDDEN_OPACITY);
  }
  double middle = box.y + box.height / 2;
  double radius = pip_render_get_marker_radius(layout, key->series);
  if (is_sample) {
    radius = 0.23 * layout->sheet.em;
  } else if (layout->form == PIP_PLOT_FORM_LINES ||
             (layout->form == PIP_PLOT_FORM_STEPS && layout->n_lanes > 1)) {
    cairo_move_to(cr, box.x + layout->line_width / 2, middle);
    cairo_line_to(cr, box.x + box.width - layout->line_width / 2, middle);
    pip_paint_line(layout, cr, &pen, layout->line_width * (pen.outlined ? 0.85 : 1));
  } else {
    const PipSheet *sheet = &layout->sheet;
    /* The edge stays within the swatch, which may stand at the very edge of the page. */
    double inset = pen.edge.alpha > 0 ? sheet->hairline : 0;
    box = (PipBox){box.x + inset, box.y, box.width - inset, box.height};
    cairo_rectangle(cr, pip_sheet_snap(sheet, box.x), pip_sheet_snap(sheet, box.y),
                    pip_sheet_snap(sheet, box.width), pip_sheet_snap(sheet, box.height));
    pip_paint_area(layout, cr, &pen, box);
  }
  if (radius > 0)
    pip_paint_marker(layout, cr, &pen, box.x + box.width / 2, middle, radius);
}

static void draw_in_panels(const PipLayout *layout, cairo_t *cr,
                           void (*paint)(const PipLayout *layout, cairo_t *cr, int panel)) {
  for (guint panel = 0; panel < layout->panels->len; panel++)
    paint(layout, cr, panel);
}

static void draw_backdrop(const PipLayout *layout, cairo_t *cr) {
  pip_markup_begin_group(cr, "design-range", NULL);
  draw_in_panels(layout, cr, draw_design_range);
  pip_markup_end_group(cr);
  pip_markup_begin_group(cr, "gridlines", NULL);
  if (!layout->sheet.look->no_gridlines)
    draw_in_panels(layout, cr, draw_gridlines);
  pip_markup_end_group(cr);
  pip_markup_begin_group(cr, "leaders", NULL);
  for (guint i = 0; i < layout->leaders->len; i++)
    draw_leader(layout, cr, &g_array_index(layout->leaders, PipLeader, i));
  pip_markup_end_group(cr);
}

static void draw_axes(const PipLayout *layout, cairo_t *cr, gboolean outlines) {
  pip_markup_begin_group(cr, "axes", NULL);
  pip_markup_begin_group(cr, "x-axis", NULL);
  draw_in_panels(layout, cr, draw_axis);
  pip_sheet_draw_roles(&layout->sheet, cr, X_ROLES, outlines);
  pip_markup_end_group(cr);
  pip_markup_begin_group(cr, "y-axis", NULL);
  if (layout->sheet.look->no_gridlines && layout->sheet.fit != PIP_FIT_BARE)
    draw_in_panels(layout, cr, draw_y_line);
  pip_sheet_draw_roles(&layout->sheet, cr, Y_ROLES, outlines);
  pip_markup_end_group(cr);
  pip_markup_end_group(cr);
}

static void draw_legend(const PipLayout *layout, cairo_t *cr, gboolean outlines) {
  pip_markup_begin_group(cr, "legend", NULL);
  for (guint i = 0; i < layout->keys->len; i++)
    if (g_array_index(layout->keys, PipKey, i).swatch.width > 0)
      draw_swatch(layout, cr, &g_array_index(layout->keys, PipKey, i));
  pip_sheet_draw_roles(&layout->sheet, cr, LEGEND_ROLES, outlines);
  pip_markup_end_group(cr);
}

static void draw(const PipLayout *layout, cairo_t *cr, gboolean outlines) {
  /* Lines run over the axis; bars stand behind it. */
  gboolean axes_first = layout->form == PIP_PLOT_FORM_LINES || layout->view.has_samples;
  draw_backdrop(layout, cr);
  pip_render_intervals(layout, cr);
  if (axes_first)
    draw_axes(layout, cr, outlines);
  pip_render_data(layout, cr);
  if (!axes_first)
    draw_axes(layout, cr, outlines);
  draw_legend(layout, cr, outlines);
  pip_render_annotations(layout, cr);
  pip_sheet_draw_other_labels(&layout->sheet, cr, X_ROLES | Y_ROLES | LEGEND_ROLES, outlines);
}

void pip_render(const PipLayout *layout, cairo_t *cr, PipRenderFlags flags) {
  cairo_save(cr);
  cairo_new_path(cr);
  pip_sheet_draw_paper(&layout->sheet, cr);
  if (flags & PIP_RENDER_STALE)
    cairo_push_group(cr);
  draw(layout, cr, flags & PIP_RENDER_OUTLINES);
  if (flags & PIP_RENDER_STALE) {
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, STALE_OPACITY);
  }
  cairo_restore(cr);
}

static void ring_points(const PipLayout *layout, cairo_t *cr, PipSpot spot) {
  const PipSheet *sheet = &layout->sheet;
  double x = pip_layout_map_x(layout, spot.panel, spot.x);
  for (int series = 0; series < (int)sheet->plot->series->len; series++) {
    PipPoint point;
    if (!layout->view.shown[series] ||
        !pip_trace_find(pip_plot_get_trace(sheet->plot, spot.panel, series), spot.x, &point))
      continue;
    double y = pip_layout_map_point(layout, spot.panel, series, &point);
    PipBox box = pip_layout_get_panel_box(layout, spot.panel);
    if (y < box.y - 1 || y > box.y + box.height + 1)
      continue;
    pip_paint_marker(layout, cr,
                     &(PipPen){sheet->inks.paper, .marker = layout->pens[series].marker}, x, y,
                     0.48 * sheet->em);
    pip_paint_marker(layout, cr, &layout->pens[series], x, y, 0.35 * sheet->em);
  }
}

void pip_render_highlight(const PipLayout *layout, cairo_t *cr, PipSpot spot) {
  const PipSheet *sheet = &layout->sheet;
  if (spot.panel < 0 || spot.panel >= (int)sheet->plot->panels->len ||
      spot.x < layout->view.first || spot.x > layout->view.last)
    return;
  PipBox box = pip_layout_get_panel_box(layout, spot.panel);
  double x = pip_layout_map_x(layout, spot.panel, spot.x);
  cairo_save(cr);
  cairo_new_path(cr);
  if (layout->form == PIP_PLOT_FORM_BARS || layout->form == PIP_PLOT_FORM_STACKED_BARS) {
    double width = pip_layout_get_bar_width(layout) * layout->n_lanes / 0.8;
    pip_sheet_draw_rule(sheet, cr, (PipBox){x, box.y, 0, box.height}, width,
                        pip_colour_fade(sheet->inks.ink, 0.09));
  } else {
    pip_sheet_draw_rule(sheet, cr, (PipBox){x, box.y, 0, box.height}, sheet->hairline,
                        pip_colour_fade(sheet->inks.ink, 0.5));
    if (layout->form != PIP_PLOT_FORM_AREAS)
      ring_points(layout, cr, spot);
  }
  cairo_restore(cr);
}

PipColour pip_render_get_colour(const PipLayout *layout, int series) {
  const PipPen *pen = &layout->pens[series];
  return pen->edge.alpha > 0 && !pen->outlined ? pen->edge : pen->fill;
}
