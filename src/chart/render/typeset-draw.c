#include <math.h>

#include "chart/layout/markup.h"
#include "chart/render/typeset.h"

/* The deepest tint, as a share of the full colour. Text stays readable on it. */
#define DEEPEST_TINT 0.5
#define DEEPEST_GREY 0.3
/* A press loses a lighter one, or prints it as specks. */
#define LIGHTEST_TINT 0.03

static void fill_box(cairo_t *cr, PipBox box, PipColour colour) {
  pip_set_colour(cr, colour);
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  cairo_fill(cr);
}

/* A line of paper parts the cells, which leads the eye along rows and columns. */
static void draw_shade(const PipSheet *sheet, cairo_t *cr, const PipTypesetShade *shade) {
  gboolean grey = pip_theme_is_grey(sheet->theme);
  double tint = fabs(shade->strength) * (grey ? DEEPEST_GREY : DEEPEST_TINT);
  if (tint < LIGHTEST_TINT)
    return;
  PipColour full =
      grey ? sheet->inks.ink : pip_look_get_colour(sheet->look, sheet->theme, shade->strength < 0);
  double gap = fmax(sheet->pixel, pip_sheet_snap(sheet, sheet->hairline));
  double left = pip_sheet_snap(sheet, shade->box.x + gap / 2);
  double top = pip_sheet_snap(sheet, shade->box.y + gap / 2);
  double right = pip_sheet_snap(sheet, shade->box.x + shade->box.width + gap / 2) - gap;
  double bottom = pip_sheet_snap(sheet, shade->box.y + shade->box.height + gap / 2) - gap;
  fill_box(cr, (PipBox){left, top, right - left, bottom - top},
           pip_colour_mix(sheet->inks.paper, full, tint));
}

/* Each reaches past its ends, to close the corners. */
static void draw_edge(const PipSheet *sheet, cairo_t *cr, PipBox edge) {
  double thickness = 2 * sheet->hairline;
  PipBox line = edge.height == 0
                    ? (PipBox){edge.x - thickness / 2, edge.y, edge.width + thickness}
                    : (PipBox){edge.x, edge.y - thickness / 2, 0, edge.height + thickness};
  pip_sheet_draw_rule(sheet, cr, line, thickness, sheet->inks.ink);
}

void pip_typeset_draw(const PipTypeset *self, cairo_t *cr, gboolean outlines) {
  const PipSheet *sheet = &self->sheet;
  pip_sheet_draw_paper(sheet, cr);
  pip_markup_begin_group(cr, "stripes", NULL);
  for (guint i = 0; i < self->stripes->len; i++)
    fill_box(cr, g_array_index(self->stripes, PipBox, i), sheet->inks.shade);
  pip_markup_end_group(cr);
  pip_markup_begin_group(cr, "shading", NULL);
  for (guint i = 0; i < self->shades->len; i++)
    draw_shade(sheet, cr, &g_array_index(self->shades, PipTypesetShade, i));
  pip_markup_end_group(cr);
  pip_markup_begin_group(cr, "bars", NULL);
  for (guint i = 0; i < self->bars->len; i++) {
    const PipTypesetBar *bar = &g_array_index(self->bars, PipTypesetBar, i);
    fill_box(cr, bar->box,
             pip_theme_get_pen(sheet->theme, sheet->look, sheet->plot, bar->series, FALSE).line);
  }
  pip_markup_end_group(cr);
  pip_markup_begin_group(cr, "rules", NULL);
  for (guint i = 0; i < self->edges->len; i++)
    draw_edge(sheet, cr, g_array_index(self->edges, PipBox, i));
  for (guint i = 0; i < self->rules->len; i++) {
    PipBox box = g_array_index(self->rules, PipBox, i);
    pip_sheet_draw_rule(sheet, cr, (PipBox){box.x, box.y, box.width, 0}, box.height,
                        sheet->inks.ink);
  }
  pip_markup_end_group(cr);
  pip_sheet_draw_labels(sheet, cr, outlines);
}
