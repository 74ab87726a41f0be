#include <gdk-pixbuf/gdk-pixbuf.h>
#include <locale.h>

#include "chart/export/export.h"
#include "chart/render/typeset.h"
#include "samples.h"

static GBytes *make(const PipExport *export, PipFormat format) {
  g_autoptr(GError) error = NULL;
  GBytes *bytes = pip_export_to_bytes(export, format, NULL, &error);
  g_assert_no_error(error);
  return bytes;
}

static char *make_svg(const PipExport *export) {
  g_autoptr(GBytes) bytes = make(export, PIP_FORMAT_SVG);
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static GdkPixbuf *make_png(const PipExport *export) {
  g_autoptr(GBytes) bytes = make(export, PIP_FORMAT_PNG);
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
  return gdk_pixbuf_new_from_stream(stream, NULL, NULL);
}

static void assert_failure(const PipExport *export, PipFormat format, PipChartError code) {
  g_autoptr(GError) error = NULL;
  g_assert_null(pip_export_to_bytes(export, format, NULL, &error));
  g_assert_error(error, PIP_CHART_ERROR, (int)code);
}

static void test_png_has_its_size_and_resolution(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  g_autoptr(PipLook) look = make_look("theme", "parchment", NULL);
  PipExport export = {plot, look, {{85, PIP_UNIT_MM}, {2, PIP_UNIT_INCH}, 300}};
  g_autoptr(GdkPixbuf) png = make_png(&export);
  g_assert_cmpint(gdk_pixbuf_get_width(png), ==, 1004);
  g_assert_cmpint(gdk_pixbuf_get_height(png), ==, 600);
  g_assert_cmpstr(gdk_pixbuf_get_option(png, "x-dpi"), ==, "300");
  g_assert_false(gdk_pixbuf_get_has_alpha(png));
  g_assert_cmpmem(gdk_pixbuf_read_pixels(png) + gdk_pixbuf_get_byte_length(png) - 3, 3,
                  "\xf5\xec\xd7", 3);

  look->transparent = TRUE;
  g_autoptr(GdkPixbuf) clear = make_png(&export);
  g_assert_true(gdk_pixbuf_get_has_alpha(clear));
  g_assert_cmpint(gdk_pixbuf_read_pixels(clear)[3], ==, 0);
}

static void test_small_pictures_for_screens_fit(void) {
  g_autoptr(PipPlot) plot = sample_rerolls(PIP_PLOT_LINES);
  PipExport export = {plot, NULL, {{400, PIP_UNIT_PIXEL}, {300, PIP_UNIT_PIXEL}, 300}};
  g_autoptr(GdkPixbuf) png = make_png(&export);
  g_assert_true(gdk_pixbuf_get_width(png) == 400 && gdk_pixbuf_get_height(png) == 300);
}

static void test_preview_reports_the_real_size(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  g_auto(PipExportReport) report = {0};
  cairo_surface_t *image =
      pip_export_to_image(&(PipExport){plot, NULL, PIP_PAGE_DEFAULT}, 200, &report, NULL);
  g_assert_cmpint(cairo_image_surface_get_width(image), ==, 200);
  g_assert_cmpint(report.width_pixels, ==, 1004);
  g_assert_cmpfloat_with_epsilon(report.width_mm, 85, 1e-9);
  g_assert_null(report.warnings[0]);
  cairo_surface_destroy(image);
}

static void test_greyscale_has_no_colour(void) {
  g_autoptr(PipPlot) plot = sample_rerolls(PIP_PLOT_BARS);
  g_autoptr(PipLook) look = make_look("theme", "greyscale", "colours", "#ff0000", NULL);
  g_autoptr(GdkPixbuf) png = make_png(&(PipExport){plot, look, {{85, PIP_UNIT_MM}, {0}, 100}});
  for (gsize y = 0; y < (gsize)gdk_pixbuf_get_height(png); y++) {
    const guint8 *pixel = gdk_pixbuf_read_pixels(png) + y * gdk_pixbuf_get_rowstride(png);
    for (int x = 0; x < gdk_pixbuf_get_width(png); x++, pixel += 3)
      g_assert_true(pixel[0] == pixel[1] && pixel[1] == pixel[2]);
  }
}

static void test_svg_is_plain_paths_at_its_size(void) {
  static const char *const unwanted[] = {"<text", "<use", "<symbol", "<image", "<pattern", "<mask"};
  g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
  g_autoptr(PipPlot) plot = sample_rerolls(PIP_PLOT_BARS);
  g_autoptr(PipLook) look = make_look("theme", "greyscale", "title", "<b>&\"\x01", NULL);
  for (int as_table = 0; as_table < 2; as_table++) {
    g_autofree char *svg = make_svg(
        &(PipExport){plot, look, {{127, PIP_UNIT_MM}, {4.25, PIP_UNIT_INCH}, 300}, as_table});
    g_assert_nonnull(
        strstr(svg, "width=\"127mm\" height=\"107.95mm\" viewBox=\"0 0 360.0000 306.0000\""));
    g_assert_nonnull(strstr(svg, "<title>&lt;b&gt;&amp;&quot; </title>"));
    g_assert_false(g_regex_match_simple(" d=\"[^\"]*,", svg, 0, 0));
    for (gsize i = 0; i < G_N_ELEMENTS(unwanted); i++)
      g_assert_null(strstr(svg, unwanted[i]));
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    g_assert_true(g_markup_parse_context_parse(parser, svg, -1, NULL) &&
                  g_markup_parse_context_end_parse(parser, NULL));
  }
  g_assert_nonnull(setlocale(LC_NUMERIC, "C"));
}

/* Data lines are the strokes with round caps. */
static void test_data_lines_are_thick_enough_to_print(void) {
  g_autoptr(PipPlot) plot = sample_foes(PIP_PLOT_LINES);
  g_autoptr(PipLook) look = make_look("theme", "greyscale", NULL);
  g_autofree char *svg = make_svg(&(PipExport){plot, look, {{50, PIP_UNIT_MM}, {0}, 300}});
  g_autoptr(GRegex) stroke =
      g_regex_new("stroke-width[:=\"]+([0-9.]+)[;\" ]+stroke-linecap[:=\"]+round", 0, 0, NULL);
  g_auto(GStrv) parts = g_regex_split(stroke, svg, 0);
  g_assert_cmpuint(g_strv_length(parts), >, 6);
  for (guint i = 1; i < g_strv_length(parts); i += 2)
    g_assert_cmpfloat(g_ascii_strtod(parts[i], NULL), >=, 0.75);
}

/* Also looks inside compressed streams, where newer cairo keeps its dictionaries. */
static gboolean contains(GBytes *pdf, const char *text) {
  gsize length = 0;
  const char *data = g_bytes_get_data(pdf, &length);
  const char *end = data + length;
  gboolean found = memmem(data, length, text, strlen(text)) != NULL;
  while (!found && (data = memmem(data, end - data, "\nstream\n", 8))) {
    data += 8;
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    char plain[1 << 16];
    gsize read = 0;
    gsize written = 0;
    g_converter_convert(G_CONVERTER(zlib), data, end - data, plain, sizeof plain,
                        G_CONVERTER_NO_FLAGS, &read, &written, NULL);
    found = memmem(plain, written, text, strlen(text)) != NULL;
  }
  return found;
}

static void test_pdf_embeds_searchable_fonts(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  g_autoptr(GBytes) pdf =
      make(&(PipExport){plot, NULL, {{3, PIP_UNIT_INCH}, {2, PIP_UNIT_INCH}, 300}}, PIP_FORMAT_PDF);
  g_assert_true(contains(pdf, "/MediaBox [ 0 0 216 144 ]"));
  g_assert_true(contains(pdf, "/FontFile") && contains(pdf, "/ToUnicode"));
  g_assert_false(contains(pdf, "/Subtype /Image"));
}

static gpointer make_svg_cb(gpointer export) {
  return make_svg(export);
}

static void test_same_bytes_every_time(void) {
  g_autoptr(PipPlot) plot = sample_rerolls(PIP_PLOT_BARS);
  g_autoptr(PipLook) look = make_look("theme", "greyscale", NULL);
  PipExport export = {plot, look, {{85, PIP_UNIT_MM}, {0}, 100}};
  g_autofree char *svg = make_svg(&export);
  g_autoptr(GBytes) png = make(&export, PIP_FORMAT_PNG);
  g_bytes_unref(make(&(PipExport){plot, NULL, PIP_PAGE_DEFAULT}, PIP_FORMAT_PDF));
  g_autoptr(GBytes) png_again = make(&export, PIP_FORMAT_PNG);
  g_assert_true(g_bytes_equal(png, png_again));
  assert_taken(g_thread_join(g_thread_new("export", make_svg_cb, &export)), svg);
}

static void test_size_limits(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  PipExport export = {
      plot, NULL, {{PIP_MAX_IMAGE_SIDE, PIP_UNIT_PIXEL}, {200, PIP_UNIT_PIXEL}, 100}};
  cairo_surface_t *image = pip_export_to_image(&export, 0, NULL, NULL);
  g_assert_cmpint(cairo_image_surface_get_width(image), ==, PIP_MAX_IMAGE_SIDE);
  cairo_surface_destroy(image);
  export.page.width.value++;
  assert_failure(&export, PIP_FORMAT_PNG, PIP_CHART_ERROR_TOO_LARGE);

  export.page = (PipPage){{10000, PIP_UNIT_PIXEL}, {10001, PIP_UNIT_PIXEL}, 300};
  assert_failure(&export, PIP_FORMAT_PNG, PIP_CHART_ERROR_TOO_LARGE);
  export.page = (PipPage){{16000, PIP_UNIT_PIXEL}, {0}, 300};
  assert_failure(&export, PIP_FORMAT_PNG, PIP_CHART_ERROR_TOO_LARGE);

  export.page.width = (PipLength){PIP_MAX_PAGE_MM, PIP_UNIT_MM};
  g_bytes_unref(make(&export, PIP_FORMAT_SVG));
  export.page.width.value++;
  assert_failure(&export, PIP_FORMAT_PDF, PIP_CHART_ERROR_TOO_LARGE);
}

static void test_table_limit(void) {
  g_autofree double *values = g_new0(double, PIP_MAX_TYPESET_CELLS / 2);
  g_autoptr(PipPlot) plot =
      sample_values(PIP_Y_NUMBER, PIP_PLOT_BARS, values, PIP_MAX_TYPESET_CELLS / 2);
  PipCanvas canvas = {PIP_MEDIUM_PRINT, 170 * MM};
  g_autoptr(PipTypeset) table = pip_typeset_new(plot, NULL, &canvas, NULL);
  g_assert_cmpuint(table->sheet.labels->len, >, PIP_MAX_TYPESET_CELLS);
  pip_trace_add(pip_plot_get_trace(plot, 0, 0), (PipPoint){G_MAXINT64});
  assert_failure(&(PipExport){plot, NULL, PIP_PAGE_DEFAULT, TRUE}, PIP_FORMAT_SVG,
                 PIP_CHART_ERROR_TOO_LARGE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/export/png-has-its-size-and-resolution",
                  test_png_has_its_size_and_resolution);
  g_test_add_func("/chart/export/small-pictures-for-screens-fit",
                  test_small_pictures_for_screens_fit);
  g_test_add_func("/chart/export/preview-reports-the-real-size",
                  test_preview_reports_the_real_size);
  g_test_add_func("/chart/export/greyscale-has-no-colour", test_greyscale_has_no_colour);
  g_test_add_func("/chart/export/svg-is-plain-paths-at-its-size",
                  test_svg_is_plain_paths_at_its_size);
  g_test_add_func("/chart/export/data-lines-are-thick-enough-to-print",
                  test_data_lines_are_thick_enough_to_print);
  g_test_add_func("/chart/export/pdf-embeds-searchable-fonts", test_pdf_embeds_searchable_fonts);
  g_test_add_func("/chart/export/same-bytes-every-time", test_same_bytes_every_time);
  g_test_add_func("/chart/export/size-limits", test_size_limits);
  g_test_add_func("/chart/export/table-limit", test_table_limit);
  return g_test_run();
}
