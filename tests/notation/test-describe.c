#include "support.h"

static void test_readings(void) {
  static const char *const cases[][2] = {
      {"5d6ro1cs>=5", "five d6, reroll 1s once, count 5 or more"},
      {"(n)d6ro<=(n+1)cs>=(target)", "three d6, reroll 4 or less once, count target or more"},
      {"d6ro1ro6cs>=5", "one d6, reroll 1s and 6s once, count 5 or more"},
      {"4d6dl + 2", "(four d6, drop the lowest) plus 2"},
      {"dF - 12dF", "one Fate die minus 12 Fate dice"},
      {"5d6ro2<=4", "five d6, reroll 4 or less once on at most 2 dice"},
      {"2d{-1..2,5}!",
       "two dice with the faces {−1 to 2, 5}, explode the highest face into extra dice"},
      {"3d8ro2..5!o",
       "three d8, reroll 2 to 5 once, explode the highest face once into extra dice"},
      {"d{1:3, 2..4:2, 7}", "one die with the faces {1 on 3 sides, 2 to 4 on 2 sides each, 7}"},
      {"{d8, d6}kh1", "a group of one d8 and one d6, keep the highest"},
      {"d20 + 5 >= 15", "1 if one d20 plus 5 is at least 15, otherwise 0"},
      {"(d6 + 1) * 2", "(one d6 plus 1) times 2"},
      {"d6 + 1 * d4", "one d6 plus (1 times one d4)"},
      {"ceil(d6 / 2)", "one d6 divided by 2 rounding up"},
      {"let r = d20 in if r == 1 or r > 18 then r else 0",
       "take one d20 as r: if r equals 1 or r is more than 18, then r; otherwise 0"},
      {"count(4d6 != 1)", "among four d6, count anything but 1"},
      {"kills(1, 10, d6, d8)", "foes with 1 hit point killed in 10 rounds of one d6 and one d8"},
  };
  g_autoptr(PipBindings) knobs = bindings_from("n=3");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipFormula) formula = pip_formula_parse(cases[i][0], NULL);
    g_autofree char *words = pip_formula_describe(formula, knobs);
    g_assert_cmpstr(words, ==, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/describe/readings", test_readings);
  return g_test_run();
}
