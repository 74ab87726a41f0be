/* What a press makes of the grey themes, and how series are told apart in one ink. */

#include <cairo.h>
#include <glib/gstdio.h>
#include <locale.h>

#include "chart/export/export.h"
#include "chart/export/pdf.h"
#include "chart/layout/theme.h"
#include "chart/render/render.h"
#include "samples.h"

/* A title that reads like a colour must stay as it is. */
#define TITLE "(0 0 1 rg \\) /DeviceRGB"

static const char *const grey_themes[] = {"greyscale", "black-white"};
static PipPlot *(*const samples[])(PipPlotStyle) = {sample_rerolls, sample_bands, sample_foes,
                                                    sample_exploding};

static GBytes *make(const PipExport *export, PipFormat format) {
  g_autoptr(GError) error = NULL;
  GBytes *bytes = pip_export_to_bytes(export, format, NULL, &error);
  g_assert_no_error(error);
  return bytes;
}

/* What a program prints for the PDF, whose path takes the place of FILE. It must not complain. */
static char *inspect(GBytes *pdf, const char *command) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("pipsmith-XXXXXX.pdf", &path, NULL), NULL);
  g_assert_true(
      g_file_set_contents(path, g_bytes_get_data(pdf, NULL), (gssize)g_bytes_get_size(pdf), NULL));
  g_autofree char *quoted = g_shell_quote(path);
  g_autoptr(GString) line = g_string_new(command);
  g_string_replace(line, "FILE", quoted, 1);

  char *output = NULL;
  g_autofree char *complaints = NULL;
  g_autoptr(GError) error = NULL;
  int status = 0;
  g_spawn_command_line_sync(line->str, &output, &complaints, &status, &error);
  g_unlink(path);
  g_assert_no_error(error);
  g_assert_cmpstr(complaints, ==, "");
  g_assert_cmpint(status, ==, 0);
  return output;
}

typedef struct {
  double coloured; /* the shares of the page that cyan, magenta and yellow touch, added up */
  double black;
} Coverage;

static Coverage measure_inks(GBytes *pdf) {
  g_autofree char *report = inspect(pdf, "gs -q -dPDFSTOPONERROR -o - -sDEVICE=inkcov FILE");
  Coverage coverage = {0};
  char *at = report;
  for (int ink = 0; ink < 3; ink++)
    coverage.coloured += g_ascii_strtod(at, &at);
  coverage.black = g_ascii_strtod(at, &at);
  g_assert_cmpstr(at, ==, " CMYK OK\n");
  return coverage;
}

static void assert_black_ink(GBytes *pdf) {
  Coverage coverage = measure_inks(pdf);
  g_assert_cmpfloat(coverage.coloured, ==, 0);
  g_assert_cmpfloat(coverage.black, >, 0.01);
}

static void test_grey_pdf_is_black_ink(void) {
  g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
  for (gsize i = 0; i < G_N_ELEMENTS(samples) * 2; i++) {
    g_autoptr(PipPlot) plot = samples[i / 2](i % 4 < 2 ? PIP_PLOT_BARS : PIP_PLOT_LINES);
    g_autoptr(PipLook) look = make_look("theme", grey_themes[i % 2], "colours", "#ff0000",
                                        "value-labels", "true", "subtitle", "🎲 and 🔥", NULL);
    g_autoptr(GBytes) pdf =
        make(&(PipExport){plot, look, PIP_PAGE_DEFAULT, i == 2}, PIP_FORMAT_PDF);
    assert_black_ink(pdf);
    g_assert_null(memmem(g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), "DeviceRGB", 9));
  }
  g_assert_nonnull(setlocale(LC_NUMERIC, "C"));
}

static void test_grey_pdf_keeps_its_text(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  g_autoptr(PipLook) look = make_look("theme", "greyscale", "title", TITLE, NULL);
  g_autoptr(GBytes) pdf = make(&(PipExport){plot, look, PIP_PAGE_DEFAULT}, PIP_FORMAT_PDF);
  g_autofree char *text = inspect(pdf, "pdftotext FILE -");
  g_autofree char *information = inspect(pdf, "pdfinfo FILE");
  assert_black_ink(pdf);
  g_assert_nonnull(strstr(text, TITLE));
  g_assert_nonnull(strstr(information, TITLE));
}

/* Half the page in black, and a quarter in a faded group, which cairo writes as a form. */
static void draw_patches_cb(cairo_t *cr, gconstpointer data) {
  cairo_rectangle(cr, 0, 0, 36, 72);
  cairo_fill(cr);
  cairo_push_group(cr);
  cairo_set_source_rgb(cr, 0.3, 0.3, 0.3);
  cairo_set_line_width(cr, 18);
  cairo_move_to(cr, 63, 0);
  cairo_line_to(cr, 63, 72);
  cairo_stroke(cr);
  cairo_pop_group_to_source(cr);
  cairo_paint_with_alpha(cr, 0.5);
}

static void test_any_page_can_be_grey(void) {
  g_autoptr(GBytes) grey = pip_pdf_make(72, 72, NULL, TRUE, draw_patches_cb, NULL, NULL);
  g_autoptr(GBytes) rgb = pip_pdf_make(72, 72, NULL, FALSE, draw_patches_cb, NULL, NULL);
  assert_black_ink(grey);
  g_assert_cmpfloat_with_epsilon(measure_inks(grey).black, 0.75, 0.03);
  g_assert_cmpfloat(measure_inks(rgb).coloured, >, 1);
}

static void test_png_header(void) {
  static const struct {
    const char *theme;
    const char *transparent;
    guint8 colour_type;
  } cases[] = {{"greyscale", "false", 0},
               {"black-white", "false", 0},
               {"greyscale", "true", 4},
               {"colour", "false", 2},
               {"dark", "true", 6}};
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipLook) look =
        make_look("theme", cases[i].theme, "transparent", cases[i].transparent, NULL);
    g_autoptr(GBytes) png =
        make(&(PipExport){plot, look, {{85, PIP_UNIT_MM}, {0}, 127}}, PIP_FORMAT_PNG);
    const guint8 *data = g_bytes_get_data(png, NULL);
    g_assert_cmpuint(data[25], ==, cases[i].colour_type);
    /* 127 to the inch are 5000 to the metre. */
    g_assert_nonnull(memmem(data, 100, "pHYs\0\0\x13\x88\0\0\x13\x88\1", 13));
  }
}

static cairo_status_t read_cb(void *at, unsigned char *data, unsigned int length) {
  memcpy(data, *(const guint8 **)at, length);
  *(const guint8 **)at += length;
  return CAIRO_STATUS_SUCCESS;
}

typedef struct {
  int depth;
  gsize n_black;
  gsize n_tinted; /* or faded */
  gsize n_pixels;
} Pixels;

static Pixels count_pixels(const PipExport *export) {
  g_autoptr(GBytes) png = make(export, PIP_FORMAT_PNG);
  const guint8 *at = g_bytes_get_data(png, NULL);
  Pixels pixels = {at[24]};
  cairo_surface_t *image = cairo_image_surface_create_from_png_stream(read_cb, &at);
  const guint32 *words = (gconstpointer)cairo_image_surface_get_data(image);
  pixels.n_pixels =
      (gsize)cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image);
  for (gsize i = 0; i < pixels.n_pixels; i++) {
    pixels.n_black += words[i] == 0xff000000;
    pixels.n_tinted += words[i] != 0xff000000 && words[i] != 0xffffffff && words[i] != 0;
  }
  cairo_surface_destroy(image);
  return pixels;
}

static void test_black_and_white_png_is_line_art(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  g_autoptr(PipLook) look = make_look("theme", "black-white", NULL);
  for (look->transparent = FALSE; look->transparent <= TRUE; look->transparent++) {
    Pixels pixels = count_pixels(&(PipExport){plot, look, PIP_PAGE_DEFAULT});
    g_assert_cmpint(pixels.depth, ==, look->transparent ? 8 : 1);
    g_assert_cmpuint(pixels.n_tinted, ==, 0);
    g_assert_cmpfloat_with_epsilon((double)pixels.n_black / pixels.n_pixels, 0.06, 0.05);
  }
  look->transparent = FALSE;
  static const PipPage for_screens[] = {{{85, PIP_UNIT_MM}, {0}, 150},
                                        {{600, PIP_UNIT_PIXEL}, {0}, 300}};
  for (gsize i = 0; i < G_N_ELEMENTS(for_screens); i++)
    g_assert_cmpuint(count_pixels(&(PipExport){plot, look, for_screens[i]}).n_tinted, >, 0);
}

/* The second line runs through the middle of the first one's open marker. */
static void test_no_line_crosses_a_marker(void) {
  g_autoptr(PipPlot) plot = sample_values(PIP_Y_NUMBER, PIP_PLOT_LINES, (double[]){1, 2, 3}, 3);
  PipTrace *falling = pip_plot_get_trace(plot, 0, pip_plot_add_series(plot, "Falling", 1));
  for (int x = 1; x <= 3; x++)
    pip_trace_add(falling, (PipPoint){x, 4 - x});
  g_autoptr(PipLook) look =
      make_look("theme", "greyscale", "markers", "open-square;none", "lines", "solid;solid", NULL);
  g_autoptr(PipLayout) layout = lay_out_print(plot, look, 85, 0);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
  cairo_t *cr = cairo_create(image);
  cairo_scale(cr, 4, 4);
  cairo_translate(cr, -pip_layout_map_x(layout, 0, 2), -pip_layout_map_y(layout, 0, 2));
  pip_render(layout, cr, PIP_RENDER_DEFAULT);
  cairo_destroy(cr);
  cairo_surface_flush(image);
  g_assert_cmpuint(cairo_image_surface_get_data(image)[1], ==, 255);
  cairo_surface_destroy(image);
}

static gboolean svg_matches(const PipExport *export, const char *pattern) {
  g_autoptr(GBytes) bytes = make(export, PIP_FORMAT_SVG);
  g_autofree char *svg = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  return g_regex_match_simple(pattern, svg, G_REGEX_RAW, 0);
}

static void test_black_and_white_has_no_tints(void) {
  const char *tint = "rgb\\((?!0%|100%)|opacity(:|=\")0\\.";
  g_autoptr(PipLook) look = make_look("theme", "black-white", "value-labels", "true", NULL);
  g_autoptr(PipLook) grey = make_look("theme", "greyscale", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(samples) * 3; i++) {
    g_autoptr(PipPlot) plot = samples[i / 3](i % 3 ? PIP_PLOT_BARS : PIP_PLOT_LINES);
    g_assert_false(svg_matches(&(PipExport){plot, look, PIP_PAGE_DEFAULT, i % 3 == 2}, tint));
    if (i % 3 < 2)
      g_assert_true(svg_matches(&(PipExport){plot, grey, PIP_PAGE_DEFAULT}, tint));
  }
}

static PipPlot *make_trio(void) {
  PipPlot *plot = pip_plot_new(PIP_Y_CHANCE, PIP_PLOT_BARS);
  pip_plot_add_series(plot, "Axe", 12);
  pip_plot_add_series(plot, "Bow", 3);
  pip_plot_add_series(plot, "Club, heavy", 6);
  return plot;
}

static PipPen get_pen(const PipLook *look, const PipPlot *plot, int series) {
  return pip_theme_get_pen(look->theme, look, plot, series, FALSE);
}

static void test_pens_go_by_place(void) {
  g_autoptr(PipPlot) plot = make_trio();
  g_autoptr(PipLook) look = make_look("theme", "greyscale", NULL);
  g_assert_cmpint(get_pen(look, plot, 0).dashes, ==, 0);
  g_assert_cmpfloat(get_pen(look, plot, 0).fill.red, ==, 0);
  g_assert_cmpfloat(get_pen(look, plot, 1).fill.red, ==, 1);
  g_assert_cmpfloat_with_epsilon(get_pen(look, plot, 2).fill.red, 0.55, 0.15);
  for (int series = 0; series < 3; series++)
    g_assert_cmpint(get_pen(look, plot, series).hatch, ==, PIP_HATCH_NONE);

  pip_look_set_hidden(look, "Axe", TRUE);
  g_assert_cmpint(get_pen(look, plot, 1).dashes, ==, 0);
  g_assert_cmpfloat(get_pen(look, plot, 1).fill.red, ==, 0);

  g_autoptr(PipLook) colour = pip_look_new();
  g_assert_cmpint(get_pen(colour, plot, 0).dashes, ==, 0);
  g_assert_cmpint(get_pen(colour, plot, 0).hatch, ==, PIP_HATCH_NONE);
  g_assert_cmpint(get_pen(colour, plot, 0).marker, ==, PIP_MARKER_CIRCLE);
}

static void test_pens_can_be_given(void) {
  g_autoptr(PipPlot) plot = make_trio();
  g_autoptr(PipLook) look =
      make_look("theme", "greyscale", "lines", "Club, heavy = Solid", "markers",
                "none, open-diamond", "fills", "white;;dots;Axe=grey", NULL);
  assert_taken(pip_look_get(look, "fills"), "hollow;auto;dots;Axe=medium;");
  g_assert_cmpint(get_pen(look, plot, 2).dashes, ==, 0);
  /* The first gives way, and the second stays as it was. */
  g_assert_cmpint(get_pen(look, plot, 0).dashes, ==, 3);
  g_assert_cmpint(get_pen(look, plot, 1).dashes, ==, 1);
  g_assert_true(get_pen(look, plot, 0).unmarked);
  g_assert_true(get_pen(look, plot, 1).open && get_pen(look, plot, 1).marker == PIP_MARKER_DIAMOND);
  g_assert_cmpfloat_with_epsilon(get_pen(look, plot, 0).fill.red, 0.55, 0.15);
  g_assert_cmpint(get_pen(look, plot, 2).hatch, ==, PIP_HATCH_DOTS);

  pip_look_set_hidden(look, "Axe", TRUE);
  g_assert_true(get_pen(look, plot, 1).unmarked);
  g_assert_cmpint(get_pen(look, plot, 2).dashes, ==, 0);
  pip_look_set_trait_of(look, PIP_TRAIT_LINE, plot, 2, PIP_TRAIT_AUTO);
  assert_taken(pip_look_get(look, "lines"), NULL);
}

static void test_black_and_white_tells_eight_apart(void) {
  g_autoptr(PipLook) look = make_look("theme", "black-white", NULL);
  for (int stacked = 0; stacked < 2; stacked++) {
    g_autoptr(PipPlot) plot = pip_plot_new(PIP_Y_CHANCE, PIP_PLOT_BARS);
    plot->stacked = stacked;
    for (int last = 0; last < 8; last++) {
      pip_plot_add_series(plot, "", last);
      for (int i = 0; i <= last; i++)
        for (int j = 0; j < i; j++)
          g_assert_true(get_pen(look, plot, i).hatch != get_pen(look, plot, j).hatch ||
                        get_pen(look, plot, i).fill.red != get_pen(look, plot, j).fill.red);
    }
  }
}

static void test_margin(void) {
  static const struct {
    const char *text;
    double points;
  } cases[] = {{"0", 0}, {"6 pt", 6}, {"0,25in", 18}, {"1cm", 10 * MM}};
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipLook) look = make_look("margin", cases[i].text, "title", "Odds", NULL);
    g_autoptr(PipLayout) layout = lay_out_print(plot, look, 85, 0);
    PipBox bounds = pip_layout_get_bounds(layout);
    PipBox panel = pip_layout_get_panel_box(layout, 0);
    double left = panel.x, top = panel.y, right = panel.x + panel.width, bottom = 0;
    for (int text = 0; text < pip_layout_count_texts(layout); text++) {
      PipBox box = pip_layout_get_text(layout, text)->box;
      left = MIN(left, box.x);
      top = MIN(top, box.y);
      right = MAX(right, box.x + box.width);
      bottom = MAX(bottom, box.y + box.height);
    }
    g_assert_cmpfloat_with_epsilon(left, cases[i].points, 0.01);
    g_assert_cmpfloat_with_epsilon(top, cases[i].points, 0.01);
    /* A panel keeps a tenth of the 8 pt text clear, for the edges of its strokes. */
    g_assert_cmpfloat_with_epsilon(bounds.width - right, cases[i].points + 0.8, 0.01);
    g_assert_cmpfloat_with_epsilon(bounds.height - bottom, cases[i].points, 0.01);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/ink/grey-pdf-is-black-ink", test_grey_pdf_is_black_ink);
  g_test_add_func("/chart/ink/grey-pdf-keeps-its-text", test_grey_pdf_keeps_its_text);
  g_test_add_func("/chart/ink/any-page-can-be-grey", test_any_page_can_be_grey);
  g_test_add_func("/chart/ink/png-header", test_png_header);
  g_test_add_func("/chart/ink/black-and-white-has-no-tints", test_black_and_white_has_no_tints);
  g_test_add_func("/chart/ink/black-and-white-png-is-line-art",
                  test_black_and_white_png_is_line_art);
  g_test_add_func("/chart/ink/no-line-crosses-a-marker", test_no_line_crosses_a_marker);
  g_test_add_func("/chart/ink/pens-go-by-place", test_pens_go_by_place);
  g_test_add_func("/chart/ink/pens-can-be-given", test_pens_can_be_given);
  g_test_add_func("/chart/ink/black-and-white-tells-eight-apart",
                  test_black_and_white_tells_eight_apart);
  g_test_add_func("/chart/ink/margin", test_margin);
  return g_test_run();
}
