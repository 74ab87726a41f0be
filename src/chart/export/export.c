#include "chart/export/export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n.h>
#include <math.h>

#include "chart/data/setting.h"
#include "chart/export/figure.h"
#include "chart/export/write.h"
#include "chart/text/csv.h"

#define MOST_NAME_CHARACTERS 48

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

static gboolean check_status(cairo_status_t status, GError **error) {
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error(error, PIP_CHART_ERROR, PIP_CHART_ERROR_FAILED, _("Drawing failed: %s."),
                cairo_status_to_string(status));
  return status == CAIRO_STATUS_SUCCESS;
}

static gboolean draw(const PipFigure *figure, cairo_surface_t *surface, double width, double height,
                     GError **error) {
  cairo_t *cr = cairo_create(surface);

  pip_figure_draw(figure, cr, width, height,
                  cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_SVG);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  return check_status(status, error);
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

/* Rewrites cairo's premultiplied words in place as the bytes that GdkPixbuf reads, which saves a
 * second copy of a poster. An opaque image loses its alpha channel, which prepress tools dislike.
 */
static GdkPixbuf *convert_in_place(cairo_surface_t *image, gboolean has_alpha) {
  guchar *data = cairo_image_surface_get_data(image);
  int stride = cairo_image_surface_get_stride(image);
  int width = cairo_image_surface_get_width(image);
  int height = cairo_image_surface_get_height(image);
  for (gsize y = 0; y < (gsize)height; y++) {
    guchar *out = data + y * stride;
    for (gsize x = 0; x < (gsize)width; x++) {
      guint32 pixel = 0;
      memcpy(&pixel, data + y * stride + x * 4, sizeof pixel);
      guint32 alpha = pixel >> 24;
      for (int shift = 16; shift >= 0; shift -= 8) {
        guint32 level = pixel >> shift & 0xff;
        *out++ = alpha == 0 || alpha == 255 ? level : (level * 255 + alpha / 2) / alpha;
      }
      if (has_alpha)
        *out++ = alpha;
    }
  }
  return gdk_pixbuf_new_from_data(data, GDK_COLORSPACE_RGB, has_alpha, 8, width, height, stride,
                                  NULL, NULL);
}

static GBytes *make_png(const PipExport *self, PipExportReport *report, GError **error) {
  cairo_surface_t *image = pip_export_to_image(self, 0, report, error);
  if (!image)
    return NULL;
  GdkPixbuf *pixbuf = convert_in_place(image, self->look && self->look->transparent);
  g_autofree char *dpi = g_strdup_printf("%d", self->page.dpi);
  char *data = NULL;
  gsize length = 0;
  gboolean saved = gdk_pixbuf_save_to_buffer(pixbuf, &data, &length, "png", error, "x-dpi", dpi,
                                             "y-dpi", dpi, NULL);
  g_object_unref(pixbuf);
  cairo_surface_destroy(image);
  return saved ? g_bytes_new_take(data, length) : NULL;
}

static cairo_status_t append_cb(void *text, const unsigned char *data, unsigned int length) {
  g_string_append_len(text, (const char *)data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* Without what XML and PDF metadata cannot hold. */
static char *get_plain_title(const PipFigure *figure) {
  const char *given = PIP_SHEET_TEXT(figure->sheet, title);
  g_autofree char *valid = g_utf8_make_valid(given ? given : "", -1);
  GString *title = g_string_new(NULL);
  for (const char *c = valid; *c; c = g_utf8_next_char(c)) {
    gunichar letter = g_utf8_get_char(c);
    g_string_append_unichar(
        title, g_unichar_iscntrl(letter) || letter == 0xfffe || letter == 0xffff ? ' ' : letter);
  }
  return g_string_free(title, FALSE);
}

static gboolean renumber_cb(const GMatchInfo *match, GString *result, gpointer seen) {
  g_autofree char *prefix = g_match_info_fetch(match, 1);
  char *number = g_match_info_fetch(match, 2);
  guint index = 0;
  if (g_ptr_array_find_with_equal_func(seen, number, g_str_equal, &index)) {
    g_free(number);
  } else {
    index = ((GPtrArray *)seen)->len;
    g_ptr_array_add(seen, number);
  }
  g_string_append_printf(result, "%s%u", prefix, index);
  return FALSE;
}

/* cairo numbers surfaces by how many the process has made before. */
static void renumber_ids(GString *svg) {
  g_autoptr(GRegex) id =
      g_regex_new("((?:id=\"|#)(?:surface|image|source-))([0-9]+)", G_REGEX_RAW, 0, NULL);
  g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *renumbered =
      g_regex_replace_eval(id, svg->str, -1, 0, 0, renumber_cb, seen, NULL);
  g_string_assign(svg, renumbered);
}

/* Gives the root its size in the page's unit, and a title. */
static void finish_svg(GString *svg, const PipFigure *figure, const PipPage *page) {
  renumber_ids(svg);
  PipUnit unit = page->width.unit;
  g_autofree char *width = pip_length_to_string(page->width);
  g_autofree char *height = pip_length_to_string(
      pip_length_convert((PipLength){figure->height, PIP_UNIT_INCH}, unit, page->dpi));
  char across[G_ASCII_DTOSTR_BUF_SIZE];
  char down[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(across, sizeof across, "%.4f", figure->sheet->bounds.width);
  g_ascii_formatd(down, sizeof down, "%.4f", figure->sheet->bounds.height);
  g_autofree char *title = get_plain_title(figure);
  g_autofree char *root = g_markup_printf_escaped(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
      "version=\"1.1\" width=\"%s\" height=\"%s\" viewBox=\"0 0 %s %s\">\n<title>%s</title>",
      width, height, across, down, title);
  const char *start = strstr(svg->str, "<svg");
  gssize position = start - svg->str;
  g_string_erase(svg, position, strchr(start, '>') + 1 - start);
  g_string_insert(svg, position, root);
}

static GBytes *make_vector(const PipExport *self, PipFormat format, PipExportReport *report,
                           GError **error) {
  g_auto(PipFigure) figure = {0};
  if (!pip_figure_init(&figure, self, FALSE, error))
    return NULL;
  g_autoptr(GString) text = g_string_new(NULL);
  gboolean is_svg = format == PIP_FORMAT_SVG;
  double width = is_svg ? figure.sheet->bounds.width : figure.width * 72;
  double height = is_svg ? figure.sheet->bounds.height : figure.height * 72;
  cairo_surface_t *surface =
      is_svg ? cairo_svg_surface_create_for_stream(append_cb, text, width, height)
             : cairo_pdf_surface_create_for_stream(append_cb, text, width, height);
  if (!is_svg) {
    g_autofree char *title = get_plain_title(&figure);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Pipsmith");
  }
  gboolean drawn = draw(&figure, surface, width, height, error);
  cairo_surface_finish(surface);
  drawn = drawn && check_status(cairo_surface_status(surface), error);
  cairo_surface_destroy(surface);
  if (!drawn)
    return NULL;

  if (is_svg)
    finish_svg(text, &figure, &self->page);
  fill_report(report, &figure);
  return g_string_free_to_bytes(g_steal_pointer(&text));
}

GBytes *pip_export_to_bytes(const PipExport *self, PipFormat format, PipExportReport *report,
                            GError **error) {
  if (format == PIP_FORMAT_PNG)
    return make_png(self, report, error);
  if (format != PIP_FORMAT_CSV)
    return make_vector(self, format, report, error);
  fill_report(report, NULL);
  return pip_plot_to_csv(self->plot, self->look);
}

gboolean pip_export_to_file(const PipExport *self, PipFormat format, GFile *file,
                            PipExportReport *report, GError **error) {
  g_autoptr(GBytes) contents = pip_export_to_bytes(self, format, report, error);
  return contents && pip_write_file(file, contents, error);
}
