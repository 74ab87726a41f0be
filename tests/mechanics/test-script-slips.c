#include "evaluate/formula.h"
#include "mechanics/script-slips.h"

static PipRemark *read_fault(const char *text) {
  g_autoptr(GError) error = NULL;
  g_assert_null(pip_script_read(text, &error));
  return pip_remark_new_from_error(error);
}

static char *take_offer(const char *text) {
  g_autoptr(PipRemark) fault = read_fault(text);
  return fault->fixes->len ? pip_fix_apply(fault->fixes->pdata[0], text) : NULL;
}

static void test_slips_get_the_right_lines(void) {
  static const char *const cases[][3] = {
      {"2d6", "output 2d6", "“output”"},
      {"d6\nd8\r\n\n  2d4 named \"x\"\noutput 1",
       "output d6\noutput d8\r\n\n  output 2d4 named \"x\"\noutput 1", "“output”"},
      {"X: 3\nX + d6", "X: 3\noutput X + d6", "“output”"},
      {"[highest 1 of 2d20]", "output [highest 1 of 2d20]", "“output”"},
      {"Output 2d6", "output 2d6", "small letters"},
      {"x: 3\noutput x + d6", "X: 3\noutput X + d6", "capitals"},
      {"str: 3\nd20 + str", "STR: 3\noutput d20 + STR", "capitals"},
      {"X: 3\noutput x + d6", "X: 3\noutput X + d6", "capitals"},
      {"x = 3\nx + d6", "X : 3\noutput X + d6", "capitals"},
      {"n: 3\nsides: 6\noutput ndsides + 2dsides", "N: 3\nSIDES: 6\noutput NdSIDES + 2dSIDES",
       "capitals"},
      {"Bonus: 2 \\ a bonus \\\noutput d20 + Bonus named \"bonus [Bonus] as bonus\"",
       "BONUS: 2 \\ a bonus \\\noutput d20 + BONUS named \"bonus [BONUS] as bonus\"", "capitals"},
      {"loop n over {1..3} {\n output nd6\n}", "loop N over {1..3} {\n output Nd6\n}", "capitals"},
      {"function: hit n:n {\n n > 3\n}\noutput [hit d6]",
       "function: hit N:n {\n result: N > 3\n}\noutput [hit d6]", "capitals"},
      {"output 4d6kh3", "output [highest 3 of 4d6]", "Formula"},
      {"4d6dl1 + 2d20kl", "output [highest 3 of 4d6] + [lowest 1 of 2d20]", "Formula"},
      {"output 2d20kh + str", "output [highest 1 of 2d20] + str", "other words"},
      {"N: 4\noutput Nd6dh1 named \"a\"", "N: 4\noutput [lowest N - 1 of Nd6] named \"a\"",
       "Formula"},
      {"output 3d6! + d%", "output 3d[explode d6] + d100", "Formula"},
      {"output 5d10cs>=8", "output [count {8..10} in 5d10]", "Formula"},
      {"output 3D6", "output 3d6", "small “d”"},
      {"output 5d10!cs>=8", NULL, "Formula roll instead"},
      {"output (1+1)d6kh1", NULL, ""},
      {"hello world", NULL, "cannot start"},
      {"output 2d6 +", NULL, ""},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipRemark) fault = read_fault(cases[i][0]);
    g_autofree char *offer = take_offer(cases[i][0]);
    g_test_message("%s", fault->message);
    g_assert_cmpstr(offer, ==, cases[i][1]);
    g_assert_nonnull(strstr(fault->message, cases[i][2]));
  }
}

static void test_spelled_dice_keep_their_odds(void) {
  static const char *const terms[] = {
      "4d6kh3",  "4d6kl",      "5d4dh2",   "3d6dl9",       "2d6ro<=2", "4d6rr1kh3", "3d8ro2..5",
      "4d6min2", "3d6max4kh2", "6d6cs>=5", "6d6ro1cs2..4", "4dFkh2",   "d%ro>90",
  };
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(terms); i++) {
    g_autofree char *slip = g_strconcat("output ", terms[i], NULL);
    g_autofree char *offer = take_offer(slip);
    g_test_message("%s: %s", terms[i], offer);
    g_autoptr(PipScript) script = pip_script_parse(offer, -1, NULL);
    g_autoptr(PipScriptResult) result = pip_script_run(script, NULL, budget, NULL);
    g_autoptr(PipFormula) formula = pip_formula_parse(terms[i], NULL);
    g_autoptr(PipDist) expected = pip_formula_evaluate(formula, NULL, NULL, budget, NULL);
    const PipDist *found = ((const PipScriptOutput *)result->outputs->pdata[0])->dist;
    g_assert_cmpmem(found->values, found->length * 8, expected->values, expected->length * 8);
    for (gsize j = 0; j < found->length; j++)
      g_assert_cmpfloat_with_epsilon(pip_dist_probability(found, j),
                                     pip_dist_probability(expected, j), 1e-13);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/script-slips/right-lines", test_slips_get_the_right_lines);
  g_test_add_func("/script-slips/same-odds", test_spelled_dice_keep_their_odds);
  return g_test_run();
}
