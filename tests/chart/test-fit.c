/* Seeded random charts at every size: no text overlaps, is clipped or is too small to print. */

#include <math.h>

#include "chart/export/export.h"
#include "chart/render/render.h"
#include "chart/render/typeset.h"
#include "samples.h"

#define SLACK 1e-6

static gboolean overlap(PipBox a, PipBox b) {
  return a.x + SLACK < b.x + b.width && b.x + SLACK < a.x + a.width &&
         a.y + SLACK < b.y + b.height && b.y + SLACK < a.y + a.height;
}

static gboolean holds(PipBox outer, PipBox box) {
  return box.x >= -SLACK && box.y >= -SLACK && box.x + box.width <= outer.width + SLACK &&
         box.y + box.height <= outer.height + SLACK;
}

static void check_texts(const GPtrArray *texts, PipBox bounds, guint32 seed) {
  for (guint i = 0; i < texts->len; i++) {
    const PipTextBox *text = g_ptr_array_index(texts, i);
    g_assert_cmpfloat(text->size, >=, 7);
    if (!holds(bounds, text->box))
      g_test_fail_printf("Seed %u: “%s” is clipped", seed, text->text);
    for (guint j = 0; j < i; j++) {
      const PipTextBox *other = g_ptr_array_index(texts, j);
      if (overlap(text->box, other->box))
        g_test_fail_printf("Seed %u: “%s” (%d) overlaps “%s” (%d)", seed, text->text, text->role,
                           other->text, other->role);
    }
  }
}

static void check_layout(const PipLayout *layout, guint32 seed) {
  g_autoptr(GPtrArray) texts = g_ptr_array_new();
  gboolean shortened = FALSE;
  for (int i = 0; i < pip_layout_count_texts(layout); i++) {
    g_ptr_array_add(texts, (gpointer)pip_layout_get_text(layout, i));
    shortened |= pip_layout_get_text(layout, i)->shortened;
  }
  check_texts(texts, pip_layout_get_bounds(layout), seed);
  g_assert_cmpint(
      shortened, ==,
      g_strv_contains(pip_layout_get_warnings(layout), "Some text was shortened to fit."));

  for (guint panel = 0; panel < pip_layout_get_plot(layout)->panels->len; panel++) {
    PipBox box = pip_layout_get_panel_box(layout, panel);
    g_assert_true(holds(pip_layout_get_bounds(layout), box));
    for (guint other = 0; other < panel; other++)
      g_assert_false(overlap(box, pip_layout_get_panel_box(layout, other)));
    for (guint i = 0; i < texts->len; i++) {
      const PipTextBox *text = g_ptr_array_index(texts, i);
      if (text->role != PIP_TEXT_VALUE && overlap(box, text->box))
        g_test_fail_printf("Seed %u: “%s” (%d) lies on a panel", seed, text->text, text->role);
    }
  }
}

static void check_drawing(const PipLayout *layout) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 40, 40);
  cairo_t *cr = cairo_create(image);
  pip_render(layout, cr, PIP_RENDER_DEFAULT);
  PipSpot spot = {-1};
  if (pip_layout_step_spot(layout, 2, &spot))
    pip_render_highlight(layout, cr, spot);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(cr);
  cairo_surface_destroy(image);
}

static guint32 count_seeds(guint32 usual) {
  return g_test_thorough() ? 15 * usual : usual;
}

static void test_print(void) {
  static const double sizes[][2] = {{50, 0},  {50, 50}, {63.5, 88.9}, {85, 0},
                                    {85, 60}, {170, 0}, {163, 91},    {594, 841}};
  guint32 seeds = count_seeds(200);
  guint32 fitted = 0;
  for (guint32 seed = 0; seed < seeds; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(PipPlot) plot = sample_random_plot(rand);
    g_autoptr(PipLook) look = sample_random_look(rand);
    const double *size = sizes[seed % G_N_ELEMENTS(sizes)];
    g_autoptr(GError) error = NULL;
    g_autoptr(PipLayout) layout = pip_layout_new(
        plot, look, &(PipCanvas){PIP_MEDIUM_PRINT, size[0] * MM, size[1] * MM}, &error);
    if (!layout) {
      g_assert_error(error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_SMALL);
      /* With a free height a column holds anything, unless the user asks for large type. */
      if (size[0] > 500 || (size[0] >= 85 && size[1] == 0 && look->text_size == 0))
        g_test_fail_printf("Seed %u does not fit", seed);
      continue;
    }
    fitted++;
    check_layout(layout, seed);
    if (seed % 5 == 0)
      check_drawing(layout);
  }
  g_test_message("%u of %u fitted", fitted, seeds);
  g_assert_cmpuint(fitted, >, seeds * 3 / 4);
}

static void test_screen(void) {
  for (guint32 seed = 0; seed < count_seeds(60); seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(PipPlot) plot = sample_random_plot(rand);
    g_autoptr(PipLook) look = sample_random_look(rand);
    g_autoptr(PipLayout) layout = lay_out_screen(plot, look, g_rand_int_range(rand, 100, 1200),
                                                 g_rand_int_range(rand, 80, 700));
    check_layout(layout, seed);
    check_drawing(layout);
    g_autoptr(PipLayout) speck = lay_out_screen(plot, look, seed % 3, seed % 2);
    g_assert_cmpint(pip_layout_count_texts(speck), ==, 0);
  }
}

static void test_tables(void) {
  guint32 checked = 0;
  for (guint32 seed = 0; seed < count_seeds(50); seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(PipPlot) plot = sample_random_plot(rand);
    g_autoptr(PipLook) look = sample_random_look(rand);
    if (pip_plot_get_trace(plot, 0, 0)->length * plot->series->len * plot->panels->len > 300)
      continue;
    g_autoptr(PipTypeset) table = pip_typeset_new(
        plot, look, &(PipCanvas){PIP_MEDIUM_PRINT, (seed % 2 ? 85 : 170) * MM}, NULL);
    if (!table)
      continue;
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (guint i = 0; i < table->sheet.labels->len; i++)
      g_ptr_array_add(texts, &g_array_index(table->sheet.labels, PipLabel, i).info);
    check_texts(texts, table->sheet.bounds, seed);
    checked++;
  }
  g_assert_cmpuint(checked, >, 20);
}

static gboolean exports(const PipExport *export, GError **error) {
  cairo_surface_t *image = pip_export_to_image(export, 8, NULL, error);
  cairo_surface_destroy(image);
  return image != NULL;
}

static void test_names_smallest_size(void) {
  static const char *const sizes[][2] = {
      {"50mm", "20mm"}, {"10mm", "10mm"}, {"12mm", "auto"}, {"40px", "30px"}, {"2in", "0.5in"}};
  g_autoptr(PipPlot) plot = sample_rerolls(PIP_PLOT_LINES);
  g_autoptr(GRegex) named = g_regex_new("works is (\\S+)(?: × (\\S+))?\\.$", 0, 0, NULL);
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
    PipExport export = {plot, NULL, PIP_PAGE_DEFAULT, .as_table = i % 2};
    g_assert_true(pip_page_set(&export.page, "width", sizes[i / 2][0], NULL));
    g_assert_true(pip_page_set(&export.page, "height", sizes[i / 2][1], NULL));
    g_autoptr(GError) error = NULL;
    g_assert_false(exports(&export, &error));
    g_assert_error(error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_SMALL);

    g_auto(GStrv) parts = g_regex_split(named, error->message, 0);
    g_assert_nonnull(parts[1]);
    g_assert_true(pip_page_set(&export.page, "width", parts[1], NULL));
    g_assert_true(
        pip_page_set(&export.page, "height", parts[2] && *parts[2] ? parts[2] : NULL, NULL));
    g_assert_true(exports(&export, NULL));
    PipLength *grown = export.page.height.value > 0 ? &export.page.height : &export.page.width;
    grown->value -= grown->unit == PIP_UNIT_INCH ? 0.1 : 1;
    g_assert_false(exports(&export, NULL));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/fit/print", test_print);
  g_test_add_func("/chart/fit/screen", test_screen);
  g_test_add_func("/chart/fit/tables", test_tables);
  g_test_add_func("/chart/fit/names-smallest-size", test_names_smallest_size);
  return g_test_run();
}
