#include "chart/export/folio-export.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/export/folio-layout.h"
#include "chart/export/pdf.h"
#include "chart/export/surface.h"
#include "chart/export/write.h"

static void figure_clear(gpointer data) {
  PipFolioFigure *self = data;
  g_free(self->name);
  pip_plot_unref(self->plot);
  pip_look_free(self->look);
}

PipFolioExport *pip_folio_export_new(const PipFolio *folio, const char *title) {
  PipFolioExport *self = g_new(PipFolioExport, 1);
  *self = (PipFolioExport){*folio, g_strstrip(g_strdup(title)),
                           g_array_new(FALSE, FALSE, sizeof(PipFolioFigure))};
  g_array_set_clear_func(self->figures, figure_clear);
  return self;
}

void pip_folio_export_free(PipFolioExport *self) {
  if (!self)
    return;
  g_free(self->title);
  g_array_unref(self->figures);
  g_free(self);
}

void pip_folio_export_add(PipFolioExport *self, const char *name, const PipPlot *plot,
                          const PipLook *look, gboolean as_table, int span) {
  PipFolioFigure figure = {g_strdup(name), pip_plot_ref(plot), pip_look_copy(look), as_table, span};
  g_array_append_val(self->figures, figure);
}

char *pip_folio_name_message(const char *name, const char *message) {
  /* Translators: the name of a chart, and a sentence about it. */
  return g_strdup_printf(C_("figure", "“%s”: %s"), name, message);
}

static void draw(cairo_t *cr, gconstpointer data) {
  const PipFolioLayout *layout = data;
  const PipSheet *page = &layout->page;
  pip_sheet_draw_paper(page, cr);
  for (guint i = 0; i < layout->n_cells; i++) {
    const PipFolioCell *cell = &layout->cells[i];
    PipBox bounds = cell->figure.sheet->bounds;
    cairo_save(cr);
    cairo_translate(cr, cell->box.x, cell->box.y);
    pip_figure_draw(&cell->figure, cr, bounds.width, bounds.height, FALSE);
    cairo_restore(cr);
  }
  pip_sheet_draw_labels(page, cr, FALSE);
  if (layout->rule.width > 0)
    pip_sheet_draw_rule(page, cr, layout->rule, 2 * page->hairline, page->inks.ink);
}

static void fill_report(PipExportReport *report, const PipFolioLayout *layout) {
  if (!report)
    return;
  g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
  if (layout->page.warnings & PIP_WARN_SHORTENED)
    g_strv_builder_add(warnings, _("The heading was shortened to fit."));
  for (guint i = 0; i < layout->n_cells; i++) {
    g_auto(GStrv) own = pip_sheet_list_warnings(layout->cells[i].figure.sheet);
    for (char **warning = own; *warning; warning++) {
      g_autofree char *named = pip_folio_name_message(layout->cells[i].source->name, *warning);
      g_strv_builder_add(warnings, named);
    }
  }
  pip_export_report_clear(report);
  *report =
      (PipExportReport){g_strv_builder_end(warnings), layout->page.bounds.width / PIP_POINTS_PER_MM,
                        layout->page.bounds.height / PIP_POINTS_PER_MM};
}

GBytes *pip_folio_export_to_pdf(const PipFolioExport *self, PipExportReport *report,
                                GError **error) {
  g_autoptr(PipFolioLayout) layout = pip_folio_layout_new(self, error);
  if (!layout)
    return NULL;
  gboolean grey = TRUE;
  for (guint i = 0; i < layout->n_cells; i++)
    grey &= pip_theme_is_grey(layout->cells[i].look->theme);
  fill_report(report, layout);
  return pip_pdf_make(layout->page.bounds.width, layout->page.bounds.height, self->title, grey,
                      draw, layout, error);
}

cairo_surface_t *pip_folio_export_to_image(const PipFolioExport *self, int longest_side,
                                           PipExportReport *report, GError **error) {
  g_autoptr(PipFolioLayout) layout = pip_folio_layout_new(self, error);
  if (!layout)
    return NULL;
  PipBox page = layout->page.bounds;
  double scale = longest_side / fmax(page.width, page.height);
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)fmax(1, round(page.width * scale)),
                                 (int)fmax(1, round(page.height * scale)));
  cairo_t *cr = cairo_create(image);
  cairo_scale(cr, scale, scale);
  draw(cr, layout);
  gboolean drawn = pip_check_drawing(cairo_status(cr), error);
  cairo_destroy(cr);
  if (!drawn)
    g_clear_pointer(&image, cairo_surface_destroy);
  fill_report(report, layout);
  return image;
}

gboolean pip_folio_export_to_file(const PipFolioExport *self, GFile *file, PipExportReport *report,
                                  GError **error) {
  g_autoptr(GBytes) contents = pip_folio_export_to_pdf(self, report, error);
  return contents && pip_write_file(file, contents, error);
}
