#include "chart/export/folio-layout.h"
#include "chart/layout/obstacles.h"
#include "samples.h"

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 0.05)

static void add(PipFolioExport *export, PipPlot *taken, gboolean as_table, int span) {
  g_autoptr(PipPlot) plot = taken;
  pip_folio_export_add(export, "Figure", plot, NULL, as_table, span);
}

static PipFolioExport *make_aid(const char *paper) {
  PipFolio folio = PIP_FOLIO_DEFAULT;
  g_assert_true(pip_folio_set(&folio, "paper", paper, NULL));
  PipFolioExport *export = pip_folio_export_new(&folio, "Aid");
  add(export, sample_bands(PIP_PLOT_BARS), TRUE, 2);
  add(export, sample_advantage(PIP_PLOT_LINES), FALSE, 1);
  add(export, sample_bands(PIP_PLOT_BARS), FALSE, 1);
  add(export, sample_foes(PIP_PLOT_BARS), FALSE, 5);
  return export;
}

static void test_settings(void) {
  static const char *const papers[][2] = {
      {"A5", "a5"},   {"6 × 9 in", "6in x 9in"}, {"12cm x 7,5in", "120mm x 7.5in"},
      {"100x", NULL}, {"100px x 100px", NULL},   {"6000x10mm", NULL},
      {"", NULL}};
  for (gsize i = 0; i < G_N_ELEMENTS(papers); i++) {
    PipFolio folio = PIP_FOLIO_DEFAULT;
    g_assert_cmpint(pip_folio_set(&folio, "paper", papers[i][0], NULL), ==, papers[i][1] != NULL);
    assert_taken(pip_folio_get(&folio, "paper"), papers[i][1]);
  }
  PipFolio folio = {PIP_PAPER_LETTER, .landscape = TRUE};
  PipLength width, height;
  pip_folio_get_size(&folio, &width, &height);
  g_assert_true(width.value == 11 && height.value == 8.5 && width.unit == PIP_UNIT_INCH);
}

static void test_lines_up_and_fills_the_page(void) {
  static const char *const papers[] = {"a5", "a4", "letter"};
  for (gsize i = 0; i < G_N_ELEMENTS(papers); i++) {
    g_autoptr(PipFolioExport) export = make_aid(papers[i]);
    g_autoptr(PipFolioLayout) layout = pip_folio_layout_new(export, NULL);
    const PipFolioCell *cells = layout->cells;
    PipBox page = layout->page.bounds;
    PipBox left = pip_layout_get_panel_box(cells[1].figure.layout, 0);
    PipBox right = pip_layout_get_panel_box(cells[2].figure.layout, 0);
    g_assert_cmpuint(layout->n_rows, ==, 3);
    assert_near(cells[1].box.y + left.y, cells[2].box.y + right.y);
    assert_near(left.height, right.height);
    assert_near(cells[2].box.x - cells[1].box.x - cells[1].box.width, 6 * MM);
    assert_near(cells[3].box.width, page.width - 24 * MM);
    assert_near(cells[3].box.y + cells[3].box.height, page.height - 12 * MM);
    for (guint cell = 1; cell < layout->n_cells; cell++) {
      g_assert_cmpfloat(cells[cell].figure.sheet->em, ==, cells[0].figure.sheet->em);
      g_assert_false(pip_box_overlaps(cells[cell - 1].box, cells[cell].box));
    }
  }
}

static void test_short_row_is_widened(void) {
  g_autoptr(PipFolioExport) export = make_aid("a4");
  g_array_remove_index(export->figures, 2);
  g_autoptr(PipFolioLayout) layout = pip_folio_layout_new(export, NULL);
  assert_near(layout->cells[1].box.x, 12 * MM);
  assert_near(layout->cells[1].box.width, (210 - 24) * MM);
}

static void test_heading_stands_once(void) {
  g_autoptr(PipFolioExport) export = make_aid("a4");
  g_free(export->title);
  export->title = g_strdup(g_array_index(export->figures, PipFolioFigure, 1).plot->title);
  for (int heading = 0; heading < 2; heading++) {
    export->folio.heading = heading;
    g_autoptr(PipFolioLayout) layout = pip_folio_layout_new(export, NULL);
    g_assert_cmpuint(layout->page.labels->len, ==, heading);
    assert_texts(layout->cells[1].figure.layout, PIP_TEXT_TITLE, heading ? "" : export->title);
  }
}

static void assert_refused(const PipFolioExport *export, const char *part) {
  g_autoptr(GError) error = NULL;
  g_assert_null(pip_folio_export_to_pdf(export, NULL, &error));
  g_assert_error(error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_SMALL);
  g_assert_nonnull(strstr(error->message, part));
}

static void test_says_what_does_not_fit(void) {
  g_autoptr(PipFolioExport) export = make_aid("148x90mm");
  assert_refused(export, "do not fit on one sheet");
  export->folio.width.value = 60;
  assert_refused(export, "“Figure”: This does not fit at that size. The smallest width");
  export->folio.margin.value = 80;
  assert_refused(export, "leave no room");
  g_array_set_size(export->figures, 0);
  assert_refused(export, "No figure");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/folio/settings", test_settings);
  g_test_add_func("/folio/lines-up-and-fills-the-page", test_lines_up_and_fills_the_page);
  g_test_add_func("/folio/short-row-is-widened", test_short_row_is_widened);
  g_test_add_func("/folio/heading-stands-once", test_heading_stands_once);
  g_test_add_func("/folio/says-what-does-not-fit", test_says_what_does_not_fit);
  return g_test_run();
}
