/* The flags that choose results and put conditions on them. */

#include "runner.h"

#define assert_close(value, expected) g_assert_cmpfloat_with_epsilon(value, expected, 1e-12)

static void write_pair(void) {
  write_file("pair.steps", "roll 2d6 as pair\n"
                           "result high = highest(pair)\n"
                           "result low = lowest(pair)\n"
                           "outcome \"Hit\" if low >= 4\n"
                           "outcome \"Miss\"\n");
}

static void test_table(void) {
  write_pair();
  g_assert_cmpuint(count_lines(succeed("table pair.steps --format csv")), ==, 1 + 6 + 6 + 2);
  const char *csv =
      succeed("table pair.steps --result low --given 'high == n' --set n=2 --format csv");
  g_assert_cmpuint(count_lines(csv), ==, 3);
  g_assert_cmpstr(field(csv, 1, "name"), ==, "low");
  g_assert_cmpstr(field(csv, 1, "fraction"), ==, "2/3");
  assert_contains(succeed("table d6 --given 'result > 6'"), "never holds");
  fail_with(1, "table pair.steps --result lwo", "“low”");
  fail_with(1, "table pair.steps --given 'hihg > 1'", "“high”");
}

static void test_two_way(void) {
  write_pair();
  const char *csv = succeed("table pair.steps --result low --against outcome --format csv");
  g_assert_cmpstr(field(csv, 1, "Outcome"), ==, "Miss");
  g_assert_cmpstr(field(csv, 1, "Low"), ==, "1");
  assert_close(number(csv, 1, "value"), 11 / 36.0);
  assert_contains(succeed("table pair.steps --against low"), "High ↓ Low →");
  succeed("export pair.steps --against low -o pair.svg");
  succeed("export pair.steps --style grid --look chances=fraction -o pair.svg");
  fail_with(2, "export pair.steps --style grid --look decimals=7 -o pair.svg", "auto, 0");
  fail_with(1, "table pair.steps --against lwo", "“low”");
  fail_with(2, "export pair.steps --against low --measure average -o pair.svg", "two-way");
}

static void test_stats(void) {
  write_pair();
  const char *csv =
      succeed("stats pair.steps --given '\"Hit\"' --success 'high == low' --format csv");
  assert_close(number(csv, 1, "mean"), (4 + 3 * 5 + 5 * 6) / 9.0);
  assert_close(number(csv, 2, "chance_of_success"), 1 / 3.0);
  assert_close(number(succeed("stats 'd6 - 4' --given-hit --format csv"), 1, "mean"), 1.5);
  fail_with(1, "stats pair.steps --success hihg", "“high”");
  fail_with(2, "stats d6 --given-hit --given 1", "not both");
}

static void test_simulate(void) {
  write_pair();
  const char *all = succeed("simulate pair.steps --rolls 900 --result outcome --format csv");
  double hits = number(all, 2, "count");
  const char *csv =
      succeed("simulate pair.steps --rolls 900 --result low --given '\"Hit\"' --format csv");
  assert_close(number(csv, 1, "count") + number(csv, 2, "count") + number(csv, 3, "count"), hits);
  assert_close(number(csv, 1, "exactly"), 5 / 9.0);
}

static void test_solve_and_export(void) {
  write_pair();
  const char *csv =
      succeed("solve 'd(n)' --vary n=2..9 --average 6 --given 'result > t' --set t=4 --format csv");
  g_assert_cmpstr(field(csv, 1, "n"), ==, "7");

  succeed("export pair.steps --success 'high - low == gap' --set gap=1 -o gap.csv");
  g_autofree char *chance = read_file("gap.csv");
  assert_close(number(chance, 1, "value"), 10 / 36.0);
  succeed("export pair.steps --measure bands -o bands.csv");
  g_autofree char *bands = read_file("bands.csv");
  g_assert_cmpstr(field(bands, 2, "series"), ==, "Hit");
  assert_close(number(bands, 2, "value"), 1 / 4.0);
}

int main(int argc, char **argv) {
  runner_init(&argc, &argv);
  g_test_add_func("/questions/table", test_table);
  g_test_add_func("/questions/two-way", test_two_way);
  g_test_add_func("/questions/stats", test_stats);
  g_test_add_func("/questions/simulate", test_simulate);
  g_test_add_func("/questions/solve-and-export", test_solve_and_export);
  return runner_main();
}
