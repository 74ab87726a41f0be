#include <glib/gstdio.h>

#include "runner.h"

static void assert_file_has(const char *name, const char *part) {
  g_autofree char *text = read_file(name);
  assert_contains(text, part);
}

static void assert_png_size(const char *name, guint width, guint height) {
  g_autofree char *png = read_file(name);
  guint32 size[2];
  memcpy(size, png + 16, sizeof size);
  g_assert_cmpmem(png + 1, 3, "PNG", 3);
  g_assert_cmpuint(GUINT32_FROM_BE(size[0]), ==, width);
  g_assert_cmpuint(GUINT32_FROM_BE(size[1]), ==, height);
}

static void test_sizes_and_formats(void) {
  succeed("export 2d6 -o pixels.PNG --width 1200px --height 700px");
  assert_png_size("pixels.PNG", 1200, 700);
  succeed("export 2d6 -o inches.png --width 3.5in --height 50.8mm --dpi 100");
  assert_png_size("inches.png", 350, 200);
  succeed("export 2d6 -o slide --format png --size slide");
  assert_png_size("slide", 1920, 1080);
  succeed("export examples/moves.pipsmith -o moves.svg --width 100mm");
  assert_file_has("moves.svg", "width=\"100mm\"");
  succeed("export examples/moves.pipsmith -o moves.pdf --table");
  assert_file_has("moves.pdf", "%PDF");
}

static void test_every_option_changes_the_picture(void) {
  const char *options[] = {
      "",        "--theme greyscale", "--theme dark",       "--theme parchment", "--style bars",
      "--table", "--title Odds",      "--look legend=none", "--measure at-most", "--rolls 30"};
  g_autoptr(GHashTable) pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
    g_autofree char *command = g_strconcat("export 2d6 d12 -o look.svg ", options[i], NULL);
    succeed(command);
    g_assert_true(g_hash_table_add(pictures, read_file("look.svg")));
  }
}

static void test_house_style(void) {
  write_file("book.pipsmith", "[Study]\nversion=2\n[Style]\ntheme=parchment\nlive-text=true\n");
  succeed("export 2d6 -o styled.svg --house-style book.pipsmith");
  assert_file_has("styled.svg", "#f5ecd7");
  succeed("export 2d6 -o styled.svg --house-style book.pipsmith --theme colour");
  assert_file_has("styled.svg", "#ffffff");
  assert_file_has("styled.svg", ">12</tspan>");

  write_file("plain.pipsmith", "[Study]\nversion=1\n");
  fail_with(1, "export 2d6 -o styled.svg --house-style plain.pipsmith", "no house style");
  fail_with(1, "export 2d6 -o styled.svg --house-style lost.pipsmith", "lost.pipsmith");
}

static void test_csv(void) {
  const Run *run = run_in("de_DE.UTF-8", "export 'd2 + n' --set n=1 --measure at-least -o d2.csv");
  g_assert_cmpint(run->status, ==, 0);
  g_autofree char *csv = read_file("d2.csv");
  g_assert_cmpstr(csv, ==, "panel,series,x,value,low,high\r\n,d2 + n,2,1,,\r\n,d2 + n,3,0.5,,\r\n");

  write_file("unnamed.pipsmith", "[Study]\nversion=1\n[Roll 1]\nmechanic=opposed");
  g_assert_cmpint(run_in("de_DE.UTF-8", "export unnamed.pipsmith -o unnamed.csv")->status, ==, 0);
  assert_file_has("unnamed.csv", ",d6 against d6,Loss,");

  succeed("export examples/weapons.pipsmith --chart 2 -o armour.csv");
  assert_file_has("armour.csv", ",Greatsword,16,6.4,0,18\r\n");
  write_file("armour.anydice", "AC: 15 output d20 >= AC named \"hit\"");
  succeed("export armour.anydice --set AC=17 -o script.csv");
  assert_file_has("script.csv", ",hit,1,0.2,,\r\n");
}

static void test_set_beats_a_pin(void) {
  succeed("export examples/reroll-totals.pipsmith --chart 2 --set dice=1 -o one.csv");
  assert_file_has("one.csv", ",Plain roll,4,0.5,,\r\n");
  assert_contains(
      run_in(NULL, "export examples/reroll-totals.pipsmith --set dice=1 -o swept.csv")->err,
      "every value");
}

static void test_omitted_series_are_noted(void) {
  write_file("many.anydice", "loop N over {1..31} { output dN }");
  const Run *run = run_in(NULL, "export many.anydice -o many.csv");
  g_assert_cmpint(run->status, ==, 0);
  assert_contains(run->err, "first 30 series");
}

static void test_empty_chart_is_noted(void) {
  const Run *run = run_in(NULL, "export 2d6 --look hidden-series=2d6 -o empty.svg");
  g_assert_cmpint(run->status, ==, 0);
  assert_contains(run->err, "every series is hidden");
}

static void test_all(void) {
  fail_with(1, "export --all examples/opposed.pipsmith -o figures", "no folder");
  g_assert_cmpint(g_mkdir("figures", 0700), ==, 0);
  succeed("export --all examples/opposed.pipsmith -o figures --format svg");
  assert_file_has("figures/01-win-tie-and-loss.svg", "<svg");
  assert_file_has("figures/02-our-best-die-against-one-d6.svg", "<svg");

  succeed("export --all examples/opposed.pipsmith examples/moves.pipsmith -o figures --format csv");
  assert_file_has("figures/moves-01-outcomes-of-a-move.csv", "Strong hit");
  fail_with(2, "export --all examples/moves.pipsmith examples/moves.pipsmith -o figures",
            "overwrite");
}

static void test_wrong_usage(void) {
  fail_with(2, "export d6", "-o FILE");
  fail_with(2, "export d6 -o chart.jpg", ".png");
  fail_with(2, "export d6 -o chart.png --theme sepia", "parchment");
  fail_with(2, "export d6 -o chart.png --width wide", "--width");
  fail_with(2, "export d6 -o chart.png --measure mean", "at-least");
  fail_with(2, "export d6 -o chart.png --look colour=red", "colours");
  fail_with(2, "export d6 -o chart.png --chart 0", "--chart");
  fail_with(2, "export d6 -o . --all --chart 1", "--all");
  fail_with(2, "export examples/moves.pipsmith examples/volley.pipsmith -o chart.png", "one study");
}

static void test_failure_keeps_the_old_file(void) {
  write_file("old.png", "old");
  fail_with(1, "export examples/moves.pipsmith --chart 2 -o old.png", "only 1 chart");
  fail_with(1, "export d6 d0 -o old.png", "d0");
  fail_with(1, "export d6 -o old.png --width 16385px --height 500px", "16384 pixels");
  fail_with(1, "export d6 -o old.png --width 10001px --height 10000px", "100 megapixels");
  fail_with(1, "export d6 -o old.png --width 5mm --height 5mm", "smallest size");
  fail_with(1, "export d6 -o nowhere/new.png", "folder");
  g_autofree char *text = read_file("old.png");
  g_assert_cmpstr(text, ==, "old");

  write_file("kept.anydice", "output d6");
  fail_with(2, "export kept.anydice --format csv -o kept.anydice", "kept.anydice");
  assert_file_has("kept.anydice", "output d6");

  for (int i = 0; i < 2; i++)
    succeed("export kept.anydice --format csv -o kept.anydice.txt");
  assert_file_has("kept.anydice.txt", "panel,series");
  write_file("script.txt", "output d6");
  fail_with(2, "export script.txt --format csv -o ./script.txt", "script.txt");
  assert_file_has("script.txt", "output d6");
  write_file("study.txt", "[Study]\nversion=2\n");
  fail_with(2, "export d6 --format csv -o study.txt", "study.txt");
  assert_file_has("study.txt", "[Study]");
}

int main(int argc, char **argv) {
  runner_init(&argc, &argv);
  g_test_add_func("/export/sizes-and-formats", test_sizes_and_formats);
  g_test_add_func("/export/every-option-changes-the-picture",
                  test_every_option_changes_the_picture);
  g_test_add_func("/export/house-style", test_house_style);
  g_test_add_func("/export/csv", test_csv);
  g_test_add_func("/export/set-beats-a-pin", test_set_beats_a_pin);
  g_test_add_func("/export/an-empty-chart-is-noted", test_empty_chart_is_noted);
  g_test_add_func("/export/omitted-series-are-noted", test_omitted_series_are_noted);
  g_test_add_func("/export/all", test_all);
  g_test_add_func("/export/wrong-usage", test_wrong_usage);
  g_test_add_func("/export/failure-keeps-the-old-file", test_failure_keeps_the_old_file);
  return runner_main();
}
