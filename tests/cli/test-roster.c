#include "runner.h"

static void write_foes(void) {
  write_file("foes.pipsmith",
             "[Study]\nversion=2\n"
             "[Knob foe]\nvalues=1..2\nvalue-names=Rat;Big ogre;\nroster=true\n"
             "column-toughness=2, 5\ncolumn-save=7, 4\n"
             "[Roll 1]\nname=Sum\nmechanic=formula\nformula=10 * toughness + save\n"
             "[Chart 1]\nmeasure=average\nx-knob=foe\nstyle=bars\n");
}

static void assert_mean(const char *arguments, double expected) {
  g_autofree char *command = g_strconcat("stats foes.pipsmith --format csv ", arguments, NULL);
  g_assert_cmpfloat(number(succeed(command), 1, "mean"), ==, expected);
}

static void test_set(void) {
  write_foes();
  assert_mean("", 27);
  assert_mean("--set 'foe=big OGRE'", 54);
  assert_mean("--set foe=2 --set Save=1", 51);
  fail_with(1, "stats foes.pipsmith --set foe=Imp", "Rat, Big ogre");
  fail_with(2, "stats foes.pipsmith --set save=good", "whole number");
}

static void test_csv_has_the_names(void) {
  write_foes();
  succeed("export foes.pipsmith -o foes.csv");
  g_autofree char *csv = read_file("foes.csv");
  assert_contains(csv, "Big ogre,54");
}

static void test_solve(void) {
  write_foes();
  assert_contains(succeed("solve foes.pipsmith --average 54"), "Big ogre");
  fail_with(2, "solve foes.pipsmith --average 54 --vary save=1..3", "--vary foe");
}

int main(int argc, char **argv) {
  runner_init(&argc, &argv);
  g_test_add_func("/roster/set", test_set);
  g_test_add_func("/roster/csv-has-the-names", test_csv_has_the_names);
  g_test_add_func("/roster/solve", test_solve);
  return runner_main();
}
