#include "runner.h"

#define STUDY                                                                                      \
  "[Study]\nversion=2\ntitle=Aid\n[Roll 1]\nmechanic=formula\nformula=2d6\n"                       \
  "[Chart 1]\nname=Odds\nas-table=true\n"                                                          \
  "[Chart 2]\nname=Reach\nmeasure=at-least\nannotations=callout roll-7 at 3: Lost\n"               \
  "[Chart 3]\nname=Broken\ngiven=result > 12\non-sheet=false\n"                                    \
  "[Sheet]\npaper=a5\n"

static void assert_pdf_has(const char *name, const char *part) {
  g_autofree char *pdf = NULL;
  gsize length = 0;
  g_assert_true(g_file_get_contents(name, &pdf, &length, NULL));
  g_assert_nonnull(memmem(pdf, length, part, strlen(part)));
}

/* A5 is 419.5 × 595.3 points, and Letter 612 × 792. */
static void test_one_command_makes_the_sheet(void) {
  write_file("aid.pipsmith", STUDY);
  const Run *run = run_in(NULL, "export aid.pipsmith --sheet --theme greyscale -o aid.pdf");
  g_assert_cmpint(run->status, ==, 0);
  assert_contains(run->err, "“Reach”: The annotation “Lost” is left out");
  assert_pdf_has("aid.pdf", "/MediaBox [ 0 0 419.5");
  assert_pdf_has("aid.pdf", "/DeviceGray");

  succeed("export aid.pipsmith --sheet --figures 1:2,1 --paper letter --columns 3 "
          "--layout landscape=true --theme greyscale -o wide.pdf");
  assert_pdf_has("wide.pdf", "/MediaBox [ 0 0 792 612 ]");
}

static void test_refusals(void) {
  write_file("aid.pipsmith", STUDY);
  fail_with(1, "export aid.pipsmith --sheet --paper 148x40mm -o no.pdf", "do not fit on one sheet");
  fail_with(1, "export aid.pipsmith --sheet --figures 1,3 -o no.pdf", "Broken");
  fail_with(1, "export aid.pipsmith --sheet --figures 4 -o no.pdf", "only 3 charts");
  fail_with(2, "export aid.pipsmith --sheet -o no.png", "A sheet is a PDF");
  fail_with(2, "export aid.pipsmith --paper a5 -o no.pdf", "--paper goes with --sheet");
  fail_with(2, "export aid.pipsmith --sheet --width 5cm -o no.pdf", "not both");
  fail_with(2, "export aid.pipsmith --sheet --paper folio -o no.pdf", "--paper: “folio”");
  fail_with(2, "export aid.pipsmith --sheet --layout rows=2 -o no.pdf", "“rows” is not one of");
  fail_with(2, "export d6 --annotate 'across half' -o no.pdf", "--annotate: “across half”");
  g_assert_false(g_file_test("no.pdf", G_FILE_TEST_EXISTS));
}

static void test_chart_or_table_is_remembered(void) {
  write_file("one.pipsmith", "[Study]\nversion=2\n[Roll 1]\nmechanic=formula\nformula=2d6\n"
                             "[Chart 1]\nname=Odds\nas-table=true\n");
  succeed("export one.pipsmith --all --format svg -o .");
  succeed("export one.pipsmith --table -o table.svg");
  succeed("export one.pipsmith --no-table -o chart.svg");
  g_autofree char *remembered = read_file("01-odds.svg");
  g_autofree char *table = read_file("table.svg");
  g_autofree char *chart = read_file("chart.svg");
  g_assert_true(g_str_equal(remembered, table));
  g_assert_false(g_str_equal(remembered, chart));
}

/* 21 of 36 throws reach 7. */
static void test_annotate(void) {
  succeed("export 2d6 --measure at-least --annotate 'callout at 7: {value} reach {x}' "
          "--annotate 'across 50%: Even' --look live-text=true -o noted.svg");
  g_autofree char *svg = read_file("noted.svg");
  assert_contains(svg, "58% reach 7");
  assert_contains(svg, "Even");
}

int main(int argc, char **argv) {
  runner_init(&argc, &argv);
  g_test_add_func("/sheet/one-command-makes-the-sheet", test_one_command_makes_the_sheet);
  g_test_add_func("/sheet/refusals", test_refusals);
  g_test_add_func("/sheet/chart-or-table-is-remembered", test_chart_or_table_is_remembered);
  g_test_add_func("/sheet/annotate", test_annotate);
  return runner_main();
}
