/* What is painted where, read back from the pixels. */

#include <math.h>

#include "chart/layout/theme.h"
#include "chart/render/render.h"
#include "samples.h"

#define BLUE 0xff0072b2
#define ORANGE 0xffd55e00
#define WHITE 0xffffffff

typedef struct {
  PipLayout *layout;
  cairo_surface_t *image;
  double scale;
} Picture;

static void picture_clear(Picture *self) {
  pip_layout_free(self->layout);
  cairo_surface_destroy(self->image);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picture, picture_clear)

static Picture paint(PipLayout *layout, double scale, PipRenderFlags flags) {
  PipBox bounds = pip_layout_get_bounds(layout);
  cairo_surface_t *image = cairo_image_surface_create(
      CAIRO_FORMAT_ARGB32, (int)(bounds.width * scale), (int)(bounds.height * scale));
  cairo_t *cr = cairo_create(image);
  cairo_scale(cr, scale, scale);
  pip_render(layout, cr, flags);
  cairo_destroy(cr);
  cairo_surface_flush(image);
  return (Picture){layout, image, scale};
}

static Picture print(const PipPlot *plot, const PipLook *look) {
  return paint(lay_out_print(plot, look, 85, 0), 4, PIP_RENDER_DEFAULT);
}

static guint32 get_pixel(const Picture *self, double x, double y) {
  guint32 pixel = 0;
  gsize offset = (gsize)(y * self->scale) * cairo_image_surface_get_stride(self->image) +
                 (gsize)(x * self->scale) * 4;
  memcpy(&pixel, cairo_image_surface_get_data(self->image) + offset, sizeof pixel);
  return pixel;
}

/* At a place in the first panel's data, which may lie between two X values. */
static guint32 probe(const Picture *self, double x, double value) {
  double left = pip_layout_map_x(self->layout, 0, (gint64)floor(x));
  double right = pip_layout_map_x(self->layout, 0, (gint64)floor(x) + 1);
  return get_pixel(self, left + (right - left) * (x - floor(x)),
                   pip_layout_map_y(self->layout, 0, value));
}

static void test_lines_pass_through_their_values(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  g_auto(Picture) picture = print(plot, NULL);
  g_assert_cmphex(probe(&picture, 11, 0.5), ==, BLUE);
  g_assert_cmphex(probe(&picture, 11.5, 0.475), ==, BLUE);
  g_assert_cmphex(probe(&picture, 11, 0.75), ==, ORANGE);
  g_assert_cmphex(probe(&picture, 11, 0.65), ==, WHITE);
}

static void test_bars_stand_side_by_side_and_end_at_their_values(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_BARS);
  g_auto(Picture) picture = print(plot, NULL);
  g_assert_cmphex(probe(&picture, 10.73, 0.49), ==, BLUE);
  g_assert_cmphex(probe(&picture, 10.73, 0.51), ==, WHITE);
  g_assert_cmphex(probe(&picture, 11, 0.74), ==, ORANGE);
  g_assert_cmphex(probe(&picture, 11, 0.76), ==, WHITE);
}

static void test_ratio_bars_start_at_one(void) {
  g_autoptr(PipPlot) plot = sample_values(PIP_Y_RATIO, PIP_PLOT_BARS, (double[]){0.5, 2}, 2);
  g_auto(Picture) picture = print(plot, NULL);
  g_assert_cmphex(probe(&picture, 1, 0.7), ==, BLUE);
  g_assert_cmphex(probe(&picture, 2, 0.7), ==, WHITE);
  g_assert_cmphex(probe(&picture, 2, 1.7), ==, BLUE);
}

static void test_bands_stack(void) {
  g_autoptr(PipLook) look = make_look("colours", "#ff0000;#00ff00;#0000ff", NULL);
  for (PipPlotStyle style = PIP_PLOT_LINES; style <= PIP_PLOT_BARS; style++) {
    g_autoptr(PipPlot) plot = sample_bands(style);
    g_auto(Picture) picture = print(plot, look);
    g_assert_cmphex(probe(&picture, 0, 15 / 36.0 - 0.015), ==, 0xffff0000);
    g_assert_cmphex(probe(&picture, 0, 15 / 36.0 + 0.015), ==, 0xff00ff00);
    g_assert_cmphex(probe(&picture, 0, 30 / 36.0 + 0.015), ==, 0xff0000ff);
  }
}

static void test_intervals(void) {
  for (PipPlotStyle style = PIP_PLOT_LINES; style <= PIP_PLOT_BARS; style++) {
    g_autoptr(PipPlot) plot = sample_values(PIP_Y_NUMBER, style, NULL, 0);
    for (int x = 1; x <= 3; x++)
      pip_trace_add(pip_plot_get_trace(plot, 0, 0), (PipPoint){x, 4, 1, 8.7, TRUE});
    g_auto(Picture) picture = print(plot, NULL);
    g_assert_cmphex(probe(&picture, 2, 8.5), !=, WHITE);
    g_assert_cmphex(probe(&picture, 2, 8.9), ==, WHITE);
    g_assert_cmpint(probe(&picture, 1.5, 7) == WHITE, ==, style == PIP_PLOT_BARS);
  }
}

static void test_gaps_design_range_and_samples(void) {
  g_autoptr(PipPlot) plot =
      sample_values(PIP_Y_CHANCE, PIP_PLOT_LINES, (double[]){0.5, 0.5, NAN, 0.5, 1}, 5);
  plot->has_design_range = TRUE;
  plot->design_low = 0.1;
  plot->design_high = 0.9;
  pip_trace_add(pip_plot_get_trace(plot, 0, pip_plot_add_sample(plot, "30 rolls", 0)),
                (PipPoint){2, 0.05});
  g_auto(Picture) picture = print(plot, NULL);
  g_assert_cmphex(probe(&picture, 1.5, 0.5), ==, BLUE);
  g_assert_cmphex(probe(&picture, 3, 0.5), ==, WHITE);
  g_assert_cmphex(probe(&picture, 3, 0.09), ==, 0xfff0f0f0);
  g_assert_cmphex(probe(&picture, 3, 0.11), ==, WHITE);
  g_assert_cmphex(probe(&picture, 3, 0.91), ==, 0xfff0f0f0);
  /* The sample's marker is hollow, so it shows as paper on the shading. */
  g_assert_cmphex(probe(&picture, 2, 0.05), ==, WHITE);
}

static void test_one_peak_in_a_million_is_drawn(void) {
  const int count = 1000000;
  g_autofree double *values = g_new(double, count);
  for (int i = 0; i < count; i++)
    values[i] = i == 654321 ? 9 : 1;
  for (PipPlotStyle style = PIP_PLOT_LINES; style <= PIP_PLOT_BARS; style++) {
    g_autoptr(PipPlot) plot = sample_values(PIP_Y_NUMBER, style, values, count);
    g_auto(Picture) picture = paint(lay_out_screen(plot, NULL, 1000, 600), 1, PIP_RENDER_DEFAULT);
    g_assert_cmphex(probe(&picture, 654322, 8.9) >> 24, >, 0x60);
    g_assert_cmphex(probe(&picture, 654322, 9.2), ==, 0);
    g_assert_cmphex(probe(&picture, 640000, 8.9), ==, 0);
  }
}

static void test_jagged_series_keeps_its_envelope(void) {
  double values[5000];
  for (int i = 0; i < 5000; i++)
    values[i] = i == 1234 ? 9 : 1.3 + 4 * (i % 2);
  for (PipPlotStyle style = PIP_PLOT_LINES; style <= PIP_PLOT_BARS; style++) {
    g_autoptr(PipPlot) plot = sample_values(PIP_Y_NUMBER, style, values, 5000);
    g_auto(Picture) picture = paint(lay_out_screen(plot, NULL, 1000, 600), 1, PIP_RENDER_DEFAULT);
    g_assert_cmphex(probe(&picture, 1235, 8.9), ==, BLUE);
    g_assert_cmphex(probe(&picture, 3000, 5.2), ==, BLUE);
    g_assert_cmphex(probe(&picture, 3000, 5.5), ==, 0);
    g_assert_cmphex(probe(&picture, 3000, 0.5), ==, style == PIP_PLOT_BARS ? BLUE : 0);
  }
}

static void test_equal_lines_both_show(void) {
  g_autoptr(PipPlot) plot = sample_values(PIP_Y_NUMBER, PIP_PLOT_LINES, (double[]){3, 3}, 2);
  PipTrace *twin = pip_plot_get_trace(plot, 0, pip_plot_add_series(plot, "B", 1));
  pip_trace_add(twin, (PipPoint){1, 3});
  pip_trace_add(twin, (PipPoint){2, 3});
  g_auto(Picture) picture = print(plot, NULL);
  int blue = 0;
  int orange = 0;
  for (int i = 0; i < 100; i++) {
    blue += probe(&picture, 1 + i / 100.0, 3) == BLUE;
    orange += probe(&picture, 1 + i / 100.0, 3) == ORANGE;
  }
  g_assert_cmpint(MIN(blue, orange), >, 30);
}

static void test_hidden_and_stale(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  g_autoptr(PipLook) look = make_look("hidden-series", "Advantage", "theme", "parchment", NULL);
  g_auto(Picture) fresh = paint(lay_out_screen(plot, look, 800, 500), 1, PIP_RENDER_DEFAULT);
  g_auto(Picture) stale = paint(lay_out_screen(plot, look, 800, 500), 1, PIP_RENDER_STALE);
  g_assert_cmphex(probe(&fresh, 11, 0.75), ==, 0);
  g_assert_cmphex(probe(&fresh, 11, 0.5), ==, BLUE);
  g_assert_cmphex(probe(&stale, 11, 0.5) >> 24, <, 0x80);
}

static gboolean is_near_text(const PipLayout *layout, double x, double y) {
  for (int i = 0; i < pip_layout_count_texts(layout); i++) {
    PipBox box = pip_layout_get_text(layout, i)->box;
    if (x > box.x - 0.5 && x < box.x + box.width + 0.5 && y > box.y - 0.5 &&
        y < box.y + box.height + 0.5)
      return TRUE;
  }
  return FALSE;
}

/* The other tests trust the boxes; this one holds them against the ink. */
static void test_ink_stays_in_its_boxes(void) {
  g_autoptr(PipPlot) plot = sample_values(PIP_Y_NUMBER, PIP_PLOT_LINES, NULL, 0);
  g_autoptr(PipLook) look =
      make_look("title", "Ångström jiffy: a title that runs on and on over two lines", "subtitle",
                "رمية النرد مع الأفضلية", "x-title", "有利な状態", "y-title",
                "Ỡ gjp up the side, and long enough to wrap", "legend", "none", NULL);
  g_auto(Picture) picture = print(plot, look);
  PipBox bounds = pip_layout_get_bounds(picture.layout);
  PipBox panel = pip_layout_get_panel_box(picture.layout, 0);
  int inked = 0;
  for (int row = 0; row < 2 * bounds.height - 1; row++) {
    for (int column = 0; column < 2 * bounds.width - 1; column++) {
      double x = column / 2.0;
      double y = row / 2.0;
      if ((x > panel.x - 1 && y > panel.y - 1 && y < panel.y + panel.height + 3) ||
          get_pixel(&picture, x, y) == WHITE)
        continue;
      inked++;
      g_assert_true(is_near_text(picture.layout, x, y));
    }
  }
  g_assert_cmpint(inked, >, 1000);
}

static void test_greyscale_tells_eight_series_apart(void) {
  g_autoptr(PipPlot) plot = pip_plot_new(PIP_Y_CHANCE, PIP_PLOT_LINES);
  PipPen pens[8];
  for (int i = 0; i < 8; i++)
    pip_plot_add_series(plot, "", i);
  for (int i = 0; i < 8; i++) {
    pens[i] = pip_theme_get_pen(PIP_THEME_GREYSCALE, NULL, plot, i, FALSE);
    for (int j = 0; j < i; j++) {
      g_assert_cmpint(pens[i].dashes, !=, pens[j].dashes);
      g_assert_true(pens[i].marker != pens[j].marker || pens[i].open != pens[j].open);
      g_assert_true(pens[i].hatch != pens[j].hatch ||
                    fabs(pens[i].fill.red - pens[j].fill.red) > 0.3);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/render/lines-pass-through-their-values",
                  test_lines_pass_through_their_values);
  g_test_add_func("/chart/render/bars-stand-side-by-side-and-end-at-their-values",
                  test_bars_stand_side_by_side_and_end_at_their_values);
  g_test_add_func("/chart/render/ratio-bars-start-at-one", test_ratio_bars_start_at_one);
  g_test_add_func("/chart/render/bands-stack", test_bands_stack);
  g_test_add_func("/chart/render/intervals", test_intervals);
  g_test_add_func("/chart/render/gaps-design-range-and-samples",
                  test_gaps_design_range_and_samples);
  g_test_add_func("/chart/render/one-peak-in-a-million-is-drawn",
                  test_one_peak_in_a_million_is_drawn);
  g_test_add_func("/chart/render/jagged-series-keeps-its-envelope",
                  test_jagged_series_keeps_its_envelope);
  g_test_add_func("/chart/render/equal-lines-both-show", test_equal_lines_both_show);
  g_test_add_func("/chart/render/hidden-and-stale", test_hidden_and_stale);
  g_test_add_func("/chart/render/ink-stays-in-its-boxes", test_ink_stays_in_its_boxes);
  g_test_add_func("/chart/render/greyscale-tells-eight-series-apart",
                  test_greyscale_tells_eight_series_apart);
  return g_test_run();
}
