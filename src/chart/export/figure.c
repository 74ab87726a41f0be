#include "chart/export/figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/layout/layout-private.h"
#include "chart/render/render.h"

#define POINTS_PER_INCH 72
/* A picture sized in pixels is for screens. It is laid out as if it were at least this many inches
 * wide, as long as that leaves its text enough pixels. */
#define SCREEN_FIGURE_WIDTH 4.0
#define LEAST_SCREEN_DPI 110.0

static double to_inches(PipLength length, int dpi) {
  return pip_length_convert(length, PIP_UNIT_INCH, dpi).value;
}

/* How much larger than the page the layout is. */
static double get_enlargement(const PipPage *page) {
  if (page->width.unit != PIP_UNIT_PIXEL)
    return 1;
  double dpi = fmax(page->width.value / SCREEN_FIGURE_WIDTH, LEAST_SCREEN_DPI);
  return fmax(1, page->dpi / dpi);
}

static gboolean lay_out(PipFigure *self, const PipExport *export, gboolean for_pixels,
                        GError **error) {
  const PipPage *page = &export->page;
  double points = POINTS_PER_INCH * get_enlargement(page);
  *self = (PipFigure){.width = to_inches(page->width, page->dpi),
                      .height = to_inches(page->height, page->dpi)};
  PipCanvas canvas = {PIP_MEDIUM_PRINT, self->width * points, self->height * points,
                      for_pixels ? page->dpi / points : 0, .line_up = export->line_up};
  if (export->as_table || pip_plot_is_table(export->plot))
    self->typeset = pip_typeset_new(export->plot, export->look, &canvas, error);
  else
    self->layout = pip_layout_new(export->plot, export->look, &canvas, error);
  self->sheet = self->layout ? &self->layout->sheet : self->typeset ? &self->typeset->sheet : NULL;
  if (!self->sheet)
    return FALSE;
  if (self->height == 0)
    self->height = self->sheet->bounds.height / points;
  self->width_pixels = fmax(1, round(self->width * page->dpi));
  self->height_pixels = fmax(1, round(self->height * page->dpi));
  return TRUE;
}

static gboolean fits(const PipExport *export) {
  g_auto(PipFigure) figure = {0};
  return lay_out(&figure, export, FALSE, NULL);
}

/* A page with a shape, its height over its width, keeps that shape. */
static gboolean fits_at(PipExport *export, PipLength *length, double value, double shape) {
  length->value = value;
  if (shape > 0)
    export->page.height.value = value * shape;
  return fits(export);
}

/* Grows a length of the export's page, in whole millimetres or pixels or in tenths of an inch, to
 * the least at which it fits. FALSE where no page is large enough. */
static gboolean grow(PipExport *export, PipLength *length, double shape) {
  double per_unit = length->unit == PIP_UNIT_INCH ? 10 : 1;
  PipLength most =
      pip_length_convert((PipLength){PIP_MAX_PAGE_MM, PIP_UNIT_MM}, length->unit, export->page.dpi);
  double too_small = 0;
  double enough = floor(length->value * per_unit);
  do {
    too_small = enough;
    enough = fmin(floor(most.value * per_unit), ceil(enough * 1.4) + 4);
    if (enough <= too_small)
      return FALSE;
  } while (!fits_at(export, length, enough / per_unit, shape));

  while (enough - too_small > 1) {
    double middle = floor((too_small + enough) / 2);
    *(fits_at(export, length, middle / per_unit, shape) ? &enough : &too_small) = middle;
  }
  return fits_at(export, length, enough / per_unit, shape);
}

/* The width is kept where it can be, since a book's column is what it is. */
static gboolean find_smallest(PipExport *export) {
  PipPage *page = &export->page;
  const PipLength height = page->height;
  if (height.value == 0)
    return grow(export, &page->width, 0);
  if (grow(export, &page->height, 0))
    return TRUE;
  /* A very flat or very narrow page is not a shape worth keeping. */
  double shape = to_inches(height, page->dpi) / to_inches(page->width, page->dpi);
  page->height.unit = page->width.unit;
  if (!grow(export, &page->width, CLAMP(shape, 0.5, 2)))
    return FALSE;
  page->height = height;
  return fits(export) || grow(export, &page->height, 0);
}

static void name_smallest(const PipExport *export, GError **error) {
  PipExport larger = *export;
  gboolean found = find_smallest(&larger);
  g_autofree char *width = pip_length_to_string(larger.page.width);
  g_autofree char *height = pip_length_to_string(larger.page.height);
  g_autofree char *message =
      !found
          ? g_strdup(_("This does not fit on a page of any size. Show less, or use smaller text."))
      : larger.page.height.value == 0
          ? g_strdup_printf(
                _("This does not fit at that size. The smallest width that works is %s."), width)
          : g_strdup_printf(
                _("This does not fit at that size. The smallest size that works is %s × %s."),
                width, height);
  g_set_error_literal(error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_SMALL, message);
}

static gboolean check_page(double width, double height, GError **error) {
  if (fmax(width, height) * 25.4 <= PIP_MAX_PAGE_MM + 1e-6)
    return TRUE;
  g_set_error(error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_LARGE,
              _("The page is larger than the limit of %d mm a side."), PIP_MAX_PAGE_MM);
  return FALSE;
}

gboolean pip_figure_init(PipFigure *self, const PipExport *export, gboolean for_pixels,
                         GError **error) {
  const PipPage *page = &export->page;
  g_return_val_if_fail(page->dpi > 0 && page->width.value >= 0 && page->height.value >= 0, FALSE);
  if (!check_page(to_inches(page->width, page->dpi), to_inches(page->height, page->dpi), error))
    return FALSE;
  g_autoptr(GError) failure = NULL;
  if (lay_out(self, export, for_pixels, &failure))
    return check_page(self->width, self->height, error);
  if (error && g_error_matches(failure, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_SMALL))
    name_smallest(export, error);
  else
    g_propagate_error(error, g_steal_pointer(&failure));
  return FALSE;
}

void pip_figure_clear(PipFigure *self) {
  g_clear_pointer(&self->layout, pip_layout_free);
  g_clear_pointer(&self->typeset, pip_typeset_free);
}

void pip_figure_draw(const PipFigure *self, cairo_t *cr, double width, double height,
                     gboolean outlines) {
  /* At the resolution that the figure was made for, the pixels must stay where it expects them,
   * though the page is not a whole number of them. */
  const PipSheet *sheet = self->sheet;
  gboolean native =
      sheet->pixel > 0 && width == self->width_pixels && height == self->height_pixels;
  double scale =
      native ? 1 / sheet->pixel : fmax(width / sheet->bounds.width, height / sheet->bounds.height);
  cairo_scale(cr, scale, scale);
  if (self->layout)
    pip_render(self->layout, cr, outlines ? PIP_RENDER_OUTLINES : PIP_RENDER_DEFAULT);
  else
    pip_typeset_draw(self->typeset, cr, outlines);
}
