#include "runner.h"

#define assert_close(value, expected) g_assert_cmpfloat_with_epsilon(value, expected, 1e-12)

static void write_move(void) {
  write_file("move.steps", "input bonus \"Bonus\" = 0 from -1..3\n"
                           "input lucky = no\n"
                           "result total = 2d6 + bonus + 10 * lucky\n"
                           "outcome \"Hit\" if total >= 7\n"
                           "outcome \"Miss\"\n");
}

static void test_each_result_is_a_series(void) {
  write_move();
  const char *csv = succeed("stats move.steps --format csv");
  g_assert_cmpstr(field(csv, 1, "name"), ==, "total");
  g_assert_cmpstr(field(csv, 2, "name"), ==, "outcome");
  assert_close(number(csv, 2, "mean"), 21.0 / 36);
  assert_contains(succeed("table move.steps"), "Hit (1)");
  assert_contains(succeed("stats move.steps"), "Miss (0), Hit (1)");
  assert_contains(succeed("simulate move.steps"), "Miss (0)");
  succeed("export move.steps -o move.svg");
}

static void test_set_sets_inputs_and_knobs(void) {
  write_move();
  write_file("knob.steps", "result x = d(n)");
  assert_close(
      number(succeed("stats move.steps --set BONUS=2 --set lucky=Yes --format csv"), 1, "mean"),
      19);
  assert_close(number(succeed("stats knob.steps --set n=8 --format csv"), 1, "mean"), 4.5);
  fail_with(1, "table move.steps --set bonus=4", "move.steps: bonus: error: 4 is too large");
  fail_with(2, "table move.steps --set lucky=perhaps", "yes or no");
  fail_with(2, "table move.steps --set bonus=yes", "whole number");
  fail_with(1, "table move.steps --set total=1", "no knob");
  fail_with(1, "table move.steps --set bonsu=1", "The names are: bonus, lucky");
  fail_with(1, "table move.steps --set bonsu=1", "“bonus”");
}

static void test_errors_have_line_and_column(void) {
  write_file("faulty.steps", "# A comment\r\nresult x = 1 / (d2 - 1)\r\n");
  fail_with(1, "table faulty.steps", "faulty.steps:2:");
  write_file("faulty.steps", "\n  result x = size");
  fail_with(1, "table faulty.steps", "faulty.steps:2:14: error: ");
  fail_with(1, "export faulty.steps -o faulty.svg", "faulty.steps:2:14: error: ");
}

static void test_solving_varies_inputs(void) {
  write_move();
  const char *csv = succeed("solve move.steps --series 2 --chance 72 --format csv");
  g_assert_cmpstr(field(csv, 1, "bonus"), ==, "1");
  assert_close(number(csv, 1, "value"), 26.0 / 36);
  csv = succeed("solve move.steps --average 19 --vary lucky --vary bonus=0..3 --format csv");
  g_assert_cmpstr(field(csv, 1, "lucky"), ==, "true");
  g_assert_cmpstr(field(csv, 1, "bonus"), ==, "2");
}

static void test_a_playtest_chooses_well_and_counts_what_is_given(void) {
  write_file("choice.steps", "choose x from 1..3\nresult x\naim for highest x");
  const char *csv = succeed("simulate choice.steps --rolls 50 --format csv");
  g_assert_cmpstr(field(csv, 1, "outcome"), ==, "3");
  g_assert_cmpstr(field(csv, 1, "count"), ==, "50");

  write_file("given.steps", "result x = d2\ngiven x == 2");
  csv = succeed("simulate given.steps --rolls 1000 --format csv");
  g_assert_cmpfloat_with_epsilon(number(csv, 1, "count"), 500, 80);
}

static void test_set_takes_a_die_only_for_its_size(void) {
  write_file("die.pipsmith", "[Study]\nversion=2\n[Knob die]\nvalues=d4, d6, d8\n"
                             "[Roll 1]\nmechanic=total\ndice=1\nsides=die\n");
  assert_close(number(succeed("stats die.pipsmith --set die=d8 --format csv"), 1, "mean"), 4.5);
  assert_close(number(succeed("stats die.pipsmith --set die=6 --format csv"), 1, "mean"), 3.5);
  assert_close(number(succeed("stats '2d(die)' --set die=D8 --format csv"), 1, "mean"), 9);
  fail_with(1, "stats die.pipsmith --set die=d10", "d4, d6, d8");
  fail_with(2, "stats 'd20 + bonus' --set bonus=d4", "whole number");
}

static void test_export_draws_the_chart_of_the_heading(void) {
  write_file("sixes.steps", "#: [Chart 1]\n#: measure=average\n#: x-knob=dice\n"
                            "#: [Knob dice]\n#: values=1..2\n\n"
                            "input dice = 1 from 1..9\ninput double = no\ninput split = 1\n"
                            "result sixes = count((dice)d6 == 6) * (1 + double) / split\n");
  const struct {
    const char *options;
    guint line;
    double value;
  } cases[] = {{"", 2, 2 / 6.0},
               {"--set double=yes", 2, 4 / 6.0},
               {"--set dice=9", 1, 9 / 6.0},
               {"--measure exactly", 1, 5 / 6.0}};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *command =
        g_strconcat("export sixes.steps -o out.csv ", cases[i].options, NULL);
    succeed(command);
    g_autofree char *csv = read_file("out.csv");
    assert_close(number(csv, cases[i].line, "value"), cases[i].value);
  }
  fail_with(1, "export sixes.steps -o out.csv --set split=0", "sixes.steps:10:");
  write_file("bad.steps", "#: [Chart 1]\n#: measure=most\nresult x = d6");
  fail_with(1, "export bad.steps -o out.csv", "“#:”");
}

int main(int argc, char **argv) {
  runner_init(&argc, &argv);
  g_test_add_func("/steps/each-result-is-a-series", test_each_result_is_a_series);
  g_test_add_func("/steps/set-sets-inputs-and-knobs", test_set_sets_inputs_and_knobs);
  g_test_add_func("/steps/errors-have-line-and-column", test_errors_have_line_and_column);
  g_test_add_func("/steps/solving-varies-inputs", test_solving_varies_inputs);
  g_test_add_func("/steps/a-playtest-chooses-well-and-counts-what-is-given",
                  test_a_playtest_chooses_well_and_counts_what_is_given);
  g_test_add_func("/steps/set-takes-a-die-only-for-its-size",
                  test_set_takes_a_die_only_for_its_size);
  g_test_add_func("/steps/export-draws-the-chart-of-the-heading",
                  test_export_draws_the_chart_of_the_heading);
  return runner_main();
}
