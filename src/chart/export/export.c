#include "chart/export/export.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/data/setting.h"
#include "chart/export/figure.h"
#include "chart/export/pdf.h"
#include "chart/export/png-writer.h"
#include "chart/export/surface.h"
#include "chart/export/svg.h"
#include "chart/export/write.h"
#include "chart/text/csv.h"

#define MOST_NAME_CHARACTERS 48
#define LEAST_LINE_ART_DPI 300

static const char *const nicks[] = {"png", "svg", "pdf", "csv", NULL};

const char *pip_format_get_nick(PipFormat format) {
  return nicks[format];
}

gboolean pip_format_parse(const char *nick, PipFormat *format, GError **error) {
  int index = 0;
  if (!pip_setting_parse_choice(nick, nicks, &index, error))
    return FALSE;
  *format = index;
  return TRUE;
}

gboolean pip_format_from_file_name(const char *name, PipFormat *format, GError **error) {
  const char *dot = strrchr(name, '.');
  if (dot && pip_format_parse(dot + 1, format, NULL))
    return TRUE;
  g_autofree char *shown = g_filename_display_name(name);
  return pip_setting_refuse(error, _("“%s” does not end in .png, .svg, .pdf or .csv."), shown);
}

char *pip_export_suggest_name(int number, const char *title, PipFormat format) {
  g_autofree char *valid = g_utf8_make_valid(title ? title : "", -1);
  GString *name = g_string_new(NULL);
  g_string_printf(name, "%02d", number);
  gboolean between_words = TRUE;
  int count = 0;
  for (const char *c = valid; *c && count < MOST_NAME_CHARACTERS; c = g_utf8_next_char(c)) {
    gunichar letter = g_utf8_get_char(c);
    gboolean kept = g_unichar_isalnum(letter) || g_unichar_ismark(letter);
    if (kept && between_words)
      g_string_append_c(name, '-');
    if (kept)
      g_string_append_unichar(name, g_unichar_tolower(letter));
    between_words = !kept;
    count += kept;
  }
  g_string_append_printf(name, ".%s", nicks[format]);
  return g_string_free(name, FALSE);
}

void pip_export_report_clear(PipExportReport *self) {
  g_strfreev(self->warnings);
  *self = (PipExportReport){0};
}

static void fill_report(PipExportReport *report, const PipFigure *figure) {
  if (!report)
    return;
  pip_export_report_clear(report);
  if (figure)
    *report = (PipExportReport){pip_sheet_list_warnings(figure->sheet), figure->width * 25.4,
                                figure->height * 25.4, (int)figure->width_pixels,
                                (int)figure->height_pixels};
  else
    report->warnings = g_new0(char *, 1);
}

static gboolean draw(const PipFigure *figure, cairo_surface_t *image, double width, double height,
                     GError **error) {
  cairo_t *cr = cairo_create(image);

  pip_figure_draw(figure, cr, width, height, FALSE);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  return pip_check_drawing(status, error);
}

static gboolean check_pixels(double width, double height, GError **error) {
  if (fmax(width, height) <= PIP_MAX_IMAGE_SIDE && width * height <= PIP_MAX_IMAGE_PIXELS)
    return TRUE;
  g_set_error(
      error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_LARGE,
      _("The image would be larger than the limit of %d pixels a side or %d megapixels. Lower the size or the resolution, or export SVG or PDF."),
      PIP_MAX_IMAGE_SIDE, PIP_MAX_IMAGE_PIXELS / 1000000);
  return FALSE;
}

cairo_surface_t *pip_export_to_image(const PipExport *self, int longest_side,
                                     PipExportReport *report, GError **error) {
  const PipPage *page = &self->page;
  if (longest_side <= 0 &&
      !check_pixels(pip_length_convert(page->width, PIP_UNIT_PIXEL, page->dpi).value,
                    pip_length_convert(page->height, PIP_UNIT_PIXEL, page->dpi).value, error))
    return NULL;
  g_auto(PipFigure) figure = {0};
  if (!pip_figure_init(&figure, self, TRUE, error))
    return NULL;
  double shrink = longest_side > 0
                      ? fmin(1, longest_side / fmax(figure.width_pixels, figure.height_pixels))
                      : 1;
  double width = fmax(1, round(figure.width_pixels * shrink));
  double height = fmax(1, round(figure.height_pixels * shrink));
  if (!check_pixels(width, height, error))
    return NULL;

  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width, (int)height);
  if (!draw(&figure, image, width, height, error)) {
    cairo_surface_destroy(image);
    return NULL;
  }
  cairo_surface_flush(image);
  fill_report(report, &figure);
  return image;
}

/* A press would screen the greys of smoothed edges into dots. On a screen, text needs them. */
static gboolean is_line_art(const PipExport *self) {
  return self->look && !pip_theme_has_tints(self->look->theme) &&
         self->page.width.unit != PIP_UNIT_PIXEL && self->page.dpi >= LEAST_LINE_ART_DPI;
}

static GBytes *make_png(const PipExport *self, PipExportReport *report, GError **error) {
  cairo_surface_t *image = pip_export_to_image(self, 0, report, error);
  if (!image)
    return NULL;
  const PipLook *look = self->look;
  GBytes *png = pip_png_make(image,
                             (PipPngForm){self->page.dpi, look && pip_theme_is_grey(look->theme),
                                          look && look->transparent, is_line_art(self)},
                             error);
  cairo_surface_destroy(image);
  return png;
}

static void draw_page_cb(cairo_t *cr, gconstpointer data) {
  const PipFigure *figure = data;
  pip_figure_draw(figure, cr, figure->width * 72, figure->height * 72, FALSE);
}

static GBytes *make_vector(const PipExport *self, PipFormat format, PipExportReport *report,
                           GError **error) {
  g_auto(PipFigure) figure = {0};
  if (!pip_figure_init(&figure, self, FALSE, error))
    return NULL;
  const PipSheet *sheet = figure.sheet;
  GBytes *bytes =
      format == PIP_FORMAT_SVG
          ? pip_svg_make(&figure, &self->page, error)
          : pip_pdf_make(figure.width * 72, figure.height * 72, PIP_SHEET_TEXT(sheet, title),
                         pip_theme_is_grey(sheet->theme), draw_page_cb, &figure, error);
  if (bytes)
    fill_report(report, &figure);
  return bytes;
}

GBytes *pip_export_to_bytes(const PipExport *self, PipFormat format, PipExportReport *report,
                            GError **error) {
  if (format == PIP_FORMAT_PNG)
    return make_png(self, report, error);
  if (format != PIP_FORMAT_CSV)
    return make_vector(self, format, report, error);
  fill_report(report, NULL);
  return pip_plot_check_csv_size(self->plot, self->look, error)
             ? pip_plot_to_csv(self->plot, self->look)
             : NULL;
}

gboolean pip_export_to_file(const PipExport *self, PipFormat format, GFile *file,
                            PipExportReport *report, GError **error) {
  g_autoptr(GBytes) contents = pip_export_to_bytes(self, format, report, error);
  if (contents && format == PIP_FORMAT_CSV && self->marks_csv)
    contents = g_byte_array_free_to_bytes(
        g_byte_array_prepend(g_bytes_unref_to_array(contents), (const guint8 *)"\xEF\xBB\xBF", 3));
  return contents && pip_write_file(file, contents, error);
}
