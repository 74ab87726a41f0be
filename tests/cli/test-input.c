/* Usage, sources, messages and limits. */

#include "engine/limit.h"
#include "runner.h"

static void test_help_and_version(void) {
  assert_contains(succeed("--help"), "simulate");
  assert_contains(run_in("C", "export --help")->out, "SOURCE…");
  g_assert_true(g_str_has_prefix(succeed("--version"), "pipsmith-cli "));
}

static void test_wrong_usage(void) {
  fail_with(2, "", "command");
  fail_with(2, "2d6", "not a command");
  fail_with(2, "table", "formula");
  fail_with(2, "table d6 --frob", "--frob");
  fail_with(2, "table d6 --format xml", "text, csv");
  fail_with(2, "table d6 --time-limit soon", "--time-limit");
  fail_with(2, "table n --set n", "NAME=VALUE");
  fail_with(2, "table n --set n=1.5", "whole number");
  fail_with(2, "table -d6", "Put --");
}

static void test_errors_are_marked(void) {
  fail_with(1, "table d6 4d6r1", "\n  4d6r1\n     ^^\n  Try: 4d6ro1\n  Try: 4d6rr1\n");
  fail_with(1, "stats 'd6 + Stärke'", "\n       ^^^^^^\n");
  fail_with(1, "export 'd6 / (d2 - 1)' -o never.png", "^");
  fail_with(1, "table 'output 3d6'", ".anydice");
  write_file("bare.anydice", "d6\nd8\n");
  fail_with(1, "table bare.anydice", "\n  Try: output d6\n       output d8\n");
  fail_with(1, "table 'd6\xff'", "UTF-8");
  g_assert_false(g_file_test("never.png", G_FILE_TEST_EXISTS));
}

static void test_notes(void) {
  g_assert_null(strstr(succeed("stats '/r 2d6 # axe' d8"), "axe"));
  write_file("noted.pipsmith", "[Study]\nversion=1\n[Roll 1]\nmechanic=formula\nformula=5d10>7\n");
  const char *commands[] = {"table '5d10>7'", "table noted.pipsmith"};
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    const Run *run = run_in(NULL, commands[i]);
    g_assert_cmpint(run->status, ==, 0);
    assert_contains(run->err, "Try: 5d10cs>=7");
  }
}

static void test_c_locale(void) {
  const char *locales[] = {"C", "xx_XX.UTF-8"};
  for (gsize i = 0; i < G_N_ELEMENTS(locales); i++) {
    const Run *run = run_in(locales[i], "stats --format csv 'd6 − Stärke' --set STÄRKE=−2");
    g_assert_cmpstr(field(run->out, 1, "name"), ==, "d6 − Stärke");
    g_assert_cmpfloat(number(run->out, 1, "mean"), ==, 5.5);
  }
}

static void test_scripts(void) {
  write_file("two.ANYDICE", "\xef\xbb\xbf"
                            "AC: 15\r\noutput d{}\r\noutput d20 >= AC named \"AC [AC]\"\r\n");
  const char *csv = succeed("table --format csv two.ANYDICE --set AC=17");
  g_assert_cmpstr(field(csv, 2, "series"), ==, "2");
  g_assert_cmpstr(field(csv, 2, "name"), ==, "AC 17");
  g_assert_cmpstr(field(csv, 2, "fraction"), ==, "1/5");
  g_assert_cmpstr(field(succeed("stats --format csv two.ANYDICE"), 1, "mean"), ==, "");
  fail_with(1, "table two.ANYDICE --set DC=17", "“DC”");

  write_file("bad.anydice", "output d6\noutput X + 1\n");
  fail_with(1, "table bad.anydice", "bad.anydice:2:8: error");
  fail_with(1, "export bad.anydice -o never.svg", "bad.anydice:2:8: error");
  fail_with(1, "table missing.anydice", "missing.anydice");

  write_file("deep.anydice", "function: f { result: 1 + [f] } output [f]");
  assert_contains(run_in(NULL, "table deep.anydice")->err, "warning");
}

static void test_control_characters_stay_off_the_terminal(void) {
  write_file("escape.anydice", "output 1 named \"\x1b[2Jclear\"");
  g_assert_null(strchr(succeed("table escape.anydice"), '\x1b'));
}

static void test_studies(void) {
  const char *csv =
      succeed("stats --format csv examples/barbarian.pipsmith 'd6 + level' --set level=9");
  g_assert_cmpfloat_with_epsilon(number(csv, 2, "mean"), 20.65, 1e-12);
  g_assert_cmpfloat(number(csv, 4, "mean"), ==, 12.5);
  g_autofree char *by_number = g_strdup(succeed("stats examples/encounter.pipsmith --set foe=3"));
  g_assert_cmpstr(succeed("stats examples/encounter.pipsmith --set foe=bugbear"), ==, by_number);
  fail_with(1, "stats examples/encounter.pipsmith --set foe=4", "Goblin, Drow, Bugbear");

  write_file("faulty.pipsmith", "[Study]\nversion=1\n[Roll 1]\nmechanic=pool\nsides=2 + size\n");
  fail_with(1, "table faulty.pipsmith", "faulty.pipsmith: [Roll 1] sides");
  fail_with(1, "export faulty.pipsmith -o never.pdf", "faulty.pipsmith: [Roll 1] sides");
  succeed("table faulty.pipsmith --set size=4");
  write_file("newer.pipsmith", "[Study]\nversion=99\n");
  fail_with(1, "table newer.pipsmith", "version");
}

static void write_padded(const char *name, const char *start, gsize size) {
  g_autofree char *padding = g_strnfill(size - strlen(start), '\n');
  g_autofree char *text = g_strconcat(start, padding, NULL);
  write_file(name, text);
}

static void test_file_size_limit(void) {
  const char *study = "[Study]\nversion=1\n[Roll 1]\nmechanic=pool\n";
  write_padded("full.anydice", "output 1", PIP_MAX_FILE_BYTES);
  write_padded("full.pipsmith", study, PIP_MAX_FILE_BYTES);
  succeed("table full.anydice full.pipsmith");
  write_padded("over.anydice", "output 1", PIP_MAX_FILE_BYTES + 1);
  write_padded("over.pipsmith", study, PIP_MAX_FILE_BYTES + 1);
  fail_with(1, "table over.anydice", "MiB");
  fail_with(1, "table over.pipsmith", "MiB");
}

static void test_other_limits(void) {
  succeed("stats 100000d1");
  fail_with(1, "stats 100001d1", "limit of 100000");
  fail_with(1, "stats d10000001", "limit of 10 million");
  fail_with(1, "stats --time-limit 0.05 50000d100kh25000", "--time-limit");
  succeed("stats --time-limit 0 3d6");
}

static void test_files_as_they_arrive(void) {
  write_file("mail.pipsmith.txt", "[study]\rversion=2\r[roll 1]\rmechanic=formula\rformula=d9\r");
  g_assert_cmpfloat(number(succeed("stats mail.pipsmith.txt --format csv"), 1, "mean"), ==, 5);
  write_file("mail.steps.txt", "# Two dice\rroll 2d6 as pool\rresult pool\r");
  g_assert_cmpfloat(number(succeed("stats mail.steps.txt --format csv"), 1, "mean"), ==, 7);
  write_file("mail.txt", "output d3");
  g_assert_cmpfloat(number(succeed("stats mail.txt --format csv"), 1, "mean"), ==, 2);

  write_file("slip.pipsmith", "[Study]\nversion=2\n[Roll 1]\nmechanic=pool\nname=Sword # old\n");
  assert_contains(run_in(NULL, "stats slip.pipsmith")->err,
                  "slip.pipsmith: note: [Roll 1] name: “# old”");
  succeed("export d6 -o plain.csv");
  g_autofree char *csv = read_file("plain.csv");
  g_assert_true(g_str_has_prefix(csv, "panel,"));
}

static void test_long_names_are_not_multiplied(void) {
  g_autofree char *name = g_strnfill(100000, 'x');
  g_autofree char *study = g_strconcat(
      "[Study]\nversion=2\n[Roll 1]\nmechanic=formula\nformula=d90000\nname=", name, NULL);
  g_autofree char *script =
      g_strdup_printf("loop N over {1..9000} { output N named \"%s\" }", name);

  write_file("long.pipsmith", study);
  fail_with(1, "export long.pipsmith -o long.csv", "limit of 1 GiB");
  write_file("long.anydice", script);
  fail_with(1, "stats long.anydice", "names of the outputs");
}

static void test_long_names_are_cut_in_messages(void) {
  g_autofree char *name = g_strnfill(10000, 'x');
  g_autofree char *study = g_strdup_printf(
      "[Study]\nversion=2\n[Roll 1]\nmechanic=formula\nformula=d6+%s\nname=%s", name, name);

  write_file("cut.pipsmith", study);
  const char *said = run_in(NULL, "stats cut.pipsmith")->err;
  assert_contains(said, "There is no knob named “xxx");
  assert_contains(said, "x…x");
  g_assert_cmpuint(strlen(said), <, 2000);
}

/* Too long to be kept, so it is measured first and then printed row by row. */
static void test_long_table_stays_aligned(void) {
  const char *text = succeed("table 'd400000 * 1000000000000'");

  const char *heading = strstr(text, "\n            Result");
  g_assert_nonnull(heading);
  g_assert_cmpuint(count_lines(heading + 1), ==, 1 + 400000);
  g_assert_nonnull(strstr(text, "\n     1000000000000  <0.001%"));
  g_assert_nonnull(strstr(text, "\n400000000000000000  <0.001%"));
}

int main(int argc, char **argv) {
  runner_init(&argc, &argv);
  g_test_add_func("/usage/help-and-version", test_help_and_version);
  g_test_add_func("/usage/wrong", test_wrong_usage);
  g_test_add_func("/formulas/errors-are-marked", test_errors_are_marked);
  g_test_add_func("/formulas/notes", test_notes);
  g_test_add_func("/formulas/c-locale", test_c_locale);
  g_test_add_func("/files/scripts", test_scripts);
  g_test_add_func("/files/control-characters", test_control_characters_stay_off_the_terminal);
  g_test_add_func("/files/studies", test_studies);
  g_test_add_func("/limits/file-size", test_file_size_limit);
  g_test_add_func("/limits/dice-outcomes-and-time", test_other_limits);
  g_test_add_func("/files/as-they-arrive", test_files_as_they_arrive);
  g_test_add_func("/limits/long-names", test_long_names_are_not_multiplied);
  g_test_add_func("/limits/long-names-in-messages", test_long_names_are_cut_in_messages);
  g_test_add_func("/limits/long-table", test_long_table_stays_aligned);
  return runner_main();
}
