/* The lines and plates of annotations, which lie over the data and under all text. */

#include <math.h>

#include "chart/layout/markup.h"
#include "chart/render/paint.h"

static void draw_stroke(const PipLayout *layout, cairo_t *cr, const PipLeader *line) {
  const PipSheet *sheet = &layout->sheet;
  double width = fmax(sheet->pixel, fmax(sheet->hairline, 0.07 * sheet->em));
  double dashes[] = {0.45 * sheet->em, 0.25 * sheet->em};
  double half = fmod(round(width / fmax(sheet->pixel, 1e-9)), 2) * sheet->pixel / 2;
  double dx = line->x1 == line->x2 ? pip_sheet_snap(sheet, line->x1) + half - line->x1 : 0;
  double dy = line->y1 == line->y2 ? pip_sheet_snap(sheet, line->y1) + half - line->y1 : 0;
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
  cairo_move_to(cr, line->x1 + dx, line->y1 + dy);
  cairo_line_to(cr, line->x2 + dx, line->y2 + dy);
  /* A casing of paper keeps it visible on dark fills. */
  if (layout->form != PIP_PLOT_FORM_LINES) {
    pip_set_colour(cr, sheet->inks.paper);
    cairo_set_line_width(cr, 2 * width);
    cairo_stroke_preserve(cr);
  }
  pip_set_colour(cr, line->colour);
  cairo_set_line_width(cr, width);
  cairo_set_dash(cr, dashes, line->dashed ? 2 : 0, 0);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
  /* Within a band nothing else shows where the pointer ends. */
  if (!line->dashed && sheet->plot->stacked) {
    cairo_arc(cr, line->x1, line->y1, 0.2 * sheet->em, 0, 2 * G_PI);
    cairo_fill_preserve(cr);
    pip_set_colour(cr, sheet->inks.paper);
    cairo_stroke(cr);
  }
}

void pip_render_annotations(const PipLayout *layout, cairo_t *cr) {
  const PipSheet *sheet = &layout->sheet;
  pip_markup_begin_group(cr, "annotations", NULL);
  cairo_save(cr);
  for (guint i = 0; i < layout->strokes->len; i++)
    draw_stroke(layout, cr, &g_array_index(layout->strokes, PipLeader, i));
  for (guint i = 0; i < layout->targets->len; i++) {
    const PipCaptionTarget *target = &g_array_index(layout->targets, PipCaptionTarget, i);
    if (!target->filled)
      continue;
    cairo_rectangle(cr, target->box.x, target->box.y, target->box.width, target->box.height);
    pip_set_colour(cr, sheet->inks.paper);
    cairo_fill_preserve(cr);
    pip_set_colour(cr, sheet->inks.ink);
    cairo_set_line_width(cr, sheet->hairline);
    if (target->framed || sheet->plot->has_design_range)
      cairo_stroke(cr);
    cairo_new_path(cr);
  }
  cairo_restore(cr);
  pip_markup_end_group(cr);
}
