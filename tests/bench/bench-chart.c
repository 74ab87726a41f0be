/* Prints the median times in ms to evaluate a study's first chart, with nothing remembered from
 * earlier runs, and to lay it out and paint it at 1280×800. */

#include <stdio.h>

#include "chart/render/render.h"
#include "median.h"
#include "results/chart-result.h"
#include "study/file.h"

#define RUNS 7
#define WIDTH 1280
#define HEIGHT 800

static void draw(PipChart *chart, const PipChartResult *result, cairo_surface_t *surface) {
  PipCanvas canvas = {PIP_MEDIUM_SCREEN, WIDTH, HEIGHT};
  g_autoptr(PipLayout) layout =
      pip_layout_new(pip_chart_result_get_plot(result), pip_chart_get_look(chart), &canvas, NULL);
  cairo_t *cr = cairo_create(surface);
  pip_render(layout, cr, PIP_RENDER_DEFAULT);
  cairo_destroy(cr);
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipStudy) study = pip_study_parse(argv[1], -1, &error);
  if (!study)
    g_error("%s", error->message);
  PipChart *chart = pip_study_get_chart(study, 0);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  double evaluating[RUNS], drawing[RUNS];
  for (int run = 0; run < RUNS; run++) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(PipChartResult) result = pip_chart_evaluate(chart, NULL, NULL, NULL);
    if (!result || pip_chart_result_get_problems(result)->len)
      g_error("The chart was not computed");
    evaluating[run] = milliseconds_since(start);
    start = g_get_monotonic_time();
    draw(chart, result, surface);
    drawing[run] = milliseconds_since(start);
  }
  cairo_surface_destroy(surface);
  printf("%.2f %.2f\n", median(evaluating, RUNS), median(drawing, RUNS));
  return 0;
}
