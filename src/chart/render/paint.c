#include "chart/render/paint.h"

/* In line widths, drawn with round caps, which add one width to each dash. */
static const struct {
  int count;
  double lengths[6];
} dashes[] = {
    {0},
    {2, {2.6, 2.8}},
    {2, {0.01, 2.1}},
    {4, {4, 2.4, 0.01, 2.4}},
    {2, {6.5, 3}},
    {2, {1, 2.2}},
    {6, {3.5, 2.2, 0.01, 2.2, 0.01, 2.2}},
    {4, {0.01, 1.9, 0.01, 4.2}},
    [PIP_DASHES_SEE_THROUGH] = {2, {1.4, 3.8}},
};

void pip_paint_line(const PipLayout *layout, cairo_t *cr, const PipPen *pen, double width) {
  double lengths[G_N_ELEMENTS(dashes[0].lengths)];
  for (int i = 0; i < dashes[pen->dashes].count; i++)
    lengths[i] = dashes[pen->dashes].lengths[i] * layout->line_width * 0.85;
  cairo_save(cr);
  cairo_set_dash(cr, lengths, dashes[pen->dashes].count, 0);
  cairo_set_line_width(cr, width);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  pip_set_colour(cr, pen->line);
  cairo_stroke(cr);
  cairo_restore(cr);
}

/* Lines, not a tiled pattern, which some programs turn into pixels. They lie on a lattice of the
 * whole sheet, so that neighbouring bars continue each other. */
static void hatch(cairo_t *cr, PipHatch kind, PipBox box, double pitch, double width) {
  double right = box.x + box.width;
  double bottom = box.y + box.height;
  double slant = pitch * G_SQRT2;
  for (int i = (int)floor((box.x + box.y) / slant);
       (kind & PIP_HATCH_RISING) && i * slant <= right + bottom; i++) {
    cairo_move_to(cr, box.x, i * slant - box.x);
    cairo_line_to(cr, right, i * slant - right);
  }
  for (int i = (int)floor((box.y - right) / slant);
       (kind & PIP_HATCH_FALLING) && i * slant <= bottom - box.x; i++) {
    cairo_move_to(cr, box.x, i * slant + box.x);
    cairo_line_to(cr, right, i * slant + right);
  }
  for (int i = (int)ceil(box.y / pitch); (kind & PIP_HATCH_LEVEL) && i * pitch <= bottom; i++) {
    cairo_move_to(cr, box.x, i * pitch);
    cairo_line_to(cr, right, i * pitch);
  }
  for (int i = (int)ceil(box.x / pitch); (kind & PIP_HATCH_UPRIGHT) && i * pitch <= right; i++) {
    cairo_move_to(cr, i * pitch, box.y);
    cairo_line_to(cr, i * pitch, bottom);
  }
  cairo_set_line_width(cr, width);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
  cairo_stroke(cr);
  if (!(kind & PIP_HATCH_DOTS))
    return;

  double spacing[] = {0.01, 1.2 * pitch - 0.01};
  for (int i = (int)floor(box.y / (0.6 * pitch)); i * 0.6 * pitch <= bottom + width; i++) {
    cairo_move_to(cr, (floor(box.x / (1.2 * pitch)) - 0.5 * (i & 1)) * 1.2 * pitch,
                  i * 0.6 * pitch);
    cairo_line_to(cr, right + width, i * 0.6 * pitch);
  }
  cairo_set_dash(cr, spacing, 2, 0);
  cairo_set_line_width(cr, 1.8 * width);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke(cr);
}

void pip_paint_shade(const PipLayout *layout, cairo_t *cr, PipBox box) {
  const PipSheet *sheet = &layout->sheet;
  cairo_save(cr);
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  if (pip_theme_has_tints(sheet->theme)) {
    pip_set_colour(cr, sheet->inks.shade);
    cairo_fill(cr);
  } else {
    cairo_clip(cr);
    pip_set_colour(cr, sheet->inks.ink);
    hatch(cr, PIP_HATCH_FALLING, box, 0.55 * sheet->em, 0.65 * sheet->hairline);
  }
  cairo_restore(cr);
}

void pip_paint_area(const PipLayout *layout, cairo_t *cr, const PipPen *pen, PipBox box) {
  const PipSheet *sheet = &layout->sheet;
  pip_set_colour(cr, pen->fill);
  cairo_fill_preserve(cr);
  if (pen->hatch) {
    cairo_path_t *outline = cairo_copy_path(cr);
    cairo_save(cr);
    cairo_clip(cr);
    pip_set_colour(cr, pen->hatching);
    hatch(cr, pen->hatch, box, 0.3 * sheet->em, 0.06 * sheet->em);
    cairo_restore(cr);
    cairo_append_path(cr, outline);
    cairo_path_destroy(outline);
  }
  if (pen->edge.alpha > 0) {
    pip_set_colour(cr, pen->edge);
    cairo_set_line_width(cr, sheet->hairline * (pen->outlined ? 1 : 2));
    cairo_stroke(cr);
  }
  cairo_new_path(cr);
}

/* A regular polygon or star, whose corners alternate between two distances from the middle. */
static void trace_star(cairo_t *cr, double x, double y, int corners, double turn, double outer,
                       double inner) {
  for (int i = 0; i < corners; i++) {
    double angle = 2 * G_PI * (turn + (double)i / corners);
    double reach = i % 2 ? inner : outer;
    cairo_line_to(cr, x + reach * sin(angle), y - reach * cos(angle));
  }
  cairo_close_path(cr);
}

static void trace_cross(cairo_t *cr, double x, double y, double turn, double radius) {
  for (int arm = 0; arm < 4; arm++) {
    double across = sin(2 * G_PI * (turn + arm / 4.0)) * radius;
    double down = -cos(2 * G_PI * (turn + arm / 4.0)) * radius;
    cairo_line_to(cr, x + 1.25 * across + 0.42 * down, y + 1.25 * down - 0.42 * across);
    cairo_line_to(cr, x + 1.25 * across - 0.42 * down, y + 1.25 * down + 0.42 * across);
    cairo_line_to(cr, x + 0.42 * (across - down), y + 0.42 * (down + across));
  }
  cairo_close_path(cr);
}

/* The shapes are scaled to look equally heavy. */
static void trace_marker(cairo_t *cr, PipMarker marker, double x, double y, double radius) {
  cairo_new_path(cr);
  switch (marker) {
  case PIP_MARKER_SQUARE:
    cairo_rectangle(cr, x - 0.88 * radius, y - 0.88 * radius, 1.76 * radius, 1.76 * radius);
    break;
  case PIP_MARKER_TRIANGLE:
  case PIP_MARKER_WEDGE:
    trace_star(cr, x, y, 3, marker == PIP_MARKER_WEDGE ? 0.5 : 0, 1.4 * radius, 1.4 * radius);
    break;
  case PIP_MARKER_DIAMOND:
    trace_star(cr, x, y, 4, 0, 1.3 * radius, 1.15 * radius);
    break;
  case PIP_MARKER_STAR:
    trace_star(cr, x, y, 10, 0, 1.55 * radius, 0.7 * radius);
    break;
  case PIP_MARKER_CROSS:
  case PIP_MARKER_PLUS:
    trace_cross(cr, x, y, marker == PIP_MARKER_CROSS ? 0.125 : 0, radius);
    break;
  case PIP_MARKER_CIRCLE:
  case PIP_N_MARKERS:
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
    cairo_close_path(cr);
  }
}

void pip_paint_marker(const PipLayout *layout, cairo_t *cr, const PipPen *pen, double x, double y,
                      double radius) {
  trace_marker(cr, pen->marker, x, y, radius);
  if (pen->open) {
    pip_set_colour(cr, layout->sheet.inks.paper);
    cairo_fill_preserve(cr);
    pip_set_colour(cr, pen->line);
    cairo_set_line_width(cr, fmax(0.75, 0.6 * layout->line_width));
    cairo_stroke(cr);
  } else {
    pip_set_colour(cr, pen->line);
    cairo_fill(cr);
  }
}
