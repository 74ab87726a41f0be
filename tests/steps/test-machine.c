#include <math.h>

#include "engine/chance.h"
#include "engine/statistics.h"
#include "evaluate/steps.h"

/* What is too large to enumerate, against closed forms. */

static PipDist *evaluate_first(const char *text, const PipBindings *knobs, PipMemo *memo,
                               GError **error) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipSteps) steps = pip_steps_parse(text, NULL, error);
  g_autoptr(PipJoint) joint = steps ? pip_steps_evaluate(steps, knobs, memo, budget, error) : NULL;
  return joint ? pip_joint_marginal(joint, 0, budget, error) : NULL;
}

static PipDist *first_result(const char *text) {
  g_autoptr(GError) error = NULL;
  PipDist *dist = evaluate_first(text, NULL, NULL, &error);
  g_assert_no_error(error);
  return dist;
}

static void assert_mean(const char *text, double expected) {
  g_autoptr(PipDist) dist = first_result(text);
  g_assert_cmpfloat_with_epsilon(pip_dist_mean(dist), expected, 1e-12 * MAX(1, fabs(expected)));
}

static void assert_fraction(const char *text, gint64 outcome, guint64 numerator,
                            guint64 denominator) {
  g_autoptr(PipDist) dist = first_result(text);
  PipChance chance = pip_dist_chance(dist, outcome, outcome);
  g_assert_cmpuint(chance.numerator, ==, numerator);
  g_assert_cmpuint(chance.denominator, ==, denominator);
}

static void assert_refusal(const char *text, PipErrorCode code, int line, const char *words) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipDist) dist = evaluate_first(text, NULL, NULL, &error);
  g_assert_error(error, PIP_ERROR, (int)code);
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);
  int found = 0, column = 0;
  pip_place_get_position(remark->place, text, &found, &column);
  g_assert_cmpint(found, ==, line);
  g_assert_nonnull(strstr(error->message, words));
}

static void test_a_chain_keeps_its_fractions(void) {
  assert_fraction("point = 2d6\n"
                  "wins = point == 7 or point == 11\n"
                  "over = wins or point < 4 or point == 12\n"
                  "repeat until over\n"
                  "  thrown = 2d6\n"
                  "  wins = thrown == point\n"
                  "  over = wins or thrown == 7\n"
                  "end\n"
                  "result wins",
                  1, 244, 495);
  assert_fraction("x = 0\nrepeat until x == 1 or x == 2 or x == 3\n x = d100000\nend\nresult x", 2,
                  1, 3);
}

static void test_ruin(void) {
  assert_mean("coins = 300\n"
              "repeat until coins == 0 or coins == 1000\n coins = coins + d{-1, 1}\nend\n"
              "result rich = coins > 0",
              0.3);
  /* It seems endless for thousands of passes. */
  assert_fraction("coins = 1\n"
                  "repeat until coins == 0 or coins == 50000\n coins = coins + d{-1, 1}\nend\n"
                  "result rich = coins > 0",
                  1, 1, 50000);
  g_autoptr(PipDist) unfair =
      first_result("coins = 1\n"
                   "repeat until coins == 0 or coins == 200\n coins = coins + d{-1, -1, 1}\nend\n"
                   "result rich = coins > 0");
  g_assert_cmpfloat_with_epsilon(pip_dist_chance(unfair, 1, 1).value * (pow(2, 200) - 1), 1, 1e-9);
}

/* Too tangled to eliminate. The walk is symmetric, so x leaves at either side as often. */
static void test_a_large_cycle_is_gone_round(void) {
  assert_mean("x = 20\ny = 20\nz = 5\nover = 0\n"
              "repeat until over or x <= 0 or x >= 40\n"
              "  x = x + d{-1, 1}\n  y = mod(y * 7 + d3, 41)\n  z = mod(z * 3 + y, 11)\n"
              "  over = d3 == 1 and y + z >= 0\n"
              "end\n"
              "result x",
              20);
}

static void test_counted_passes(void) {
  assert_mean("total = 0\nrepeat until total >= 1 counting n\n total = d1000 == 1\nend\nresult n",
              1000);
  assert_mean("a = 0\nb = 0\nrepeat 60 times\n a = a + d3\n b = b + d2\nend\nresult x = a * b",
              120 * 90);
  assert_mean("x = 0\nrepeat 2d6 times counting n\n x = x + d4\nend\nresult y = x + n",
              7 * 2.5 + 7);
  assert_mean("total = 0\nrepeat until d6 == 6\n total = total + d8\nend\nresult total", 5 * 4.5);
  /* With a choice, a counter that only the aim reads, and one that nothing reads. */
  assert_mean("aim for lowest n\nhp = 3\nrepeat until hp <= 0 counting n\n choose\n  hp = hp - 1\n"
              " or\n  hp = hp - 5\n end\nend\nresult hp",
              -2);
  assert_mean("aim for highest x\nx = 0\nrepeat until x >= 19 counting n\n choose\n  x = d20\n"
              " or\n  x = 19\n end\nend\nresult x",
              19.5);
}

/* The overflow lies far past where the loop is followed. */
static void test_what_is_never_reached_does_not_fail(void) {
  assert_mean("x = 1\nrepeat until d6 > 1\n x = x * 2\nend\nresult x", (5.0 / 6) / (1 - 2.0 / 6));
}

static void test_waiting_is_no_way_to_end(void) {
  assert_mean("aim for highest x\nx = 0\nover = 0\n"
              "repeat until over\n choose\n  x = d6\n or\n  over = 1\n end\nend\nresult x",
              6);
  assert_mean(
      "aim for highest x\nx = d6\nover = 0\n"
      "repeat until over\n opponent choose\n  over = 0\n or\n  over = 1\n end\nend\nresult x",
      3.5);
  assert_refusal("aim for highest x\nx = 0\nrepeat until x > 5\n choose x from 0..1\nend\nresult x",
                 PIP_ERROR_INVALID, 3, "for ever");
  /* Its positions are endless, but nothing that it tests changes. */
  assert_refusal("x = d2\ny = 0\nrepeat until x == 1 counting n\n y = y - d6\nend\nresult y",
                 PIP_ERROR_INVALID, 3, "must change what it tests");
}

static void test_best_play_keeps_out_of_a_stuck_loop(void) {
  assert_mean("aim for highest x\nchoose x from 0..1\n"
              "repeat until x == 1 counting n\n choose y from 0..1\nend\nresult x",
              1);
}

/* Each ends by a step that is no assignment to what it tests. */
static void test_loops_that_end_are_not_stuck(void) {
  static const struct {
    const char *test, *step;
    double n_passes;
  } loops[] = {
      {"count(h) == 0", "shuffle c", 1},
      {"count(h) == 0", "return lowest of h", 2},
      {"count(b) == 0", "cancel a with b", 1},
      {"count(b) == 4", "move lowest of a to b", 2},
      {"pairs(a == b) == 0", "discard lowest of b", 2},
      {"count(a where face < k) == 2", "k = k + 1", 2},
      {"k == 3", "repeat n times counting k\nend", 3},
      {"k == 1", "if n == 2\nk = 1\nend", 2},
      {"n == 4", "k = 1", 4},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(loops); i++) {
    g_autofree char *text =
        g_strdup_printf("deck c: 1..4\ndraw 2 from c as h\nroll 2d1 as a\nroll 2d1 as b\nk = 0\n"
                        "repeat until %s counting n\n%s\nend\nresult n",
                        loops[i].test, loops[i].step);
    assert_mean(text, loops[i].n_passes);
  }
}

/* Going on pays below 20, and so the value at each total follows from those above it. */
static void test_best_play_without_a_limit(void) {
  double values[26] = {0};
  for (int total = 25; total >= 0; total--)
    for (int face = 2; face <= 6; face++)
      values[total] += total >= 20 ? total / 5.0 : values[total + face] / 6;
  assert_mean("aim for highest banked\nbanked = 0\nover = 0\n"
              "repeat until over\n choose\n  over = 1\n or\n  rolled = d6\n"
              "  banked = if rolled == 1 then 0 else banked + rolled\n  over = rolled == 1\n"
              " end\nend\nresult banked",
              values[0]);
}

/* Doubling with a chance of a third does not pay, except to get from 1 to a prize at 4. */
static void test_best_play_ignores_a_remote_overflow(void) {
  assert_fraction("aim for highest x >= 4\nx = 1\nover = 0\n"
                  "repeat until over\n choose\n  over = 1\n or\n  x = x * 2 * (d3 == 1)\n"
                  "  over = x == 0\n end\nend\nresult x",
                  4, 1, 9);
}

/* The d2 stays in the 3 of 8 rolls in which it is not below the d4. */
static void test_the_earlier_of_equal_members_stays(void) {
  assert_mean("roll {d2, d4}kh1 as p\nreroll p\nresult p", (3 * 1.5 + 5 * 2.5) / 8);
  assert_mean("roll {d2, d4, 9}dl1 as p\nreroll p\nresult p", 9 + (3 * 1.5 + 5 * 2.5) / 8);
  assert_mean("roll {d4, d2, 9}kh2 as p\nreroll p\nresult p", 9 + (1 * 1.5 + 7 * 2.5) / 8);
  /* The d6 stays where it is below the first d2 or not above the second: in 6 of 24 rolls. */
  assert_mean("roll {d2, d6, d2}kl2 as p\nreroll p\nresult p", 3 + 2 * 6.0 / 24);
  assert_mean("roll {d4, d2}kh1 as p\nroll {d2, d4}kh1 into p\nreroll p\nresult p",
              (4 * 1.5 + 12 * 2.5) / 8);
  /* The d{1, 1} comes after the d2, which is thus always the one to be thrown again on a 1. */
  assert_mean("roll d{1, 1}, d2 as p\nreroll lowest 1 of p\nresult p", 1 + (1.5 + 2) / 2);
}

/* The aim is the same whatever is taken, so it is the lowest piece. */
static void test_a_forced_choice_takes_the_lower_pieces(void) {
  /* The d8 is thrown again in the 10 of 32 rolls in which it is not above the d4. */
  assert_fraction("aim for highest x\nx = 0\nroll d4, d8 as p\nreroll any 1 of p\n"
                  "result y = count(p >= 8)",
                  1, 21, 128);
  /* The higher of two shows 2 in 3 of 9 rolls. */
  assert_fraction("aim for highest x\nx = 0\ndie a: 1 + hit, 2, 3 + hit\nroll 2 a as p\n"
                  "discard any 1 of p\nresult y = p.hit",
                  1, 2, 3);
  /* The die with more faces goes. */
  assert_fraction("aim for highest x\nx = 0\ndie a: hit, blank\ndie b: 2 x blank, hit\n"
                  "roll a, b as p\ndiscard any 1 of p\nresult y = p.hit",
                  1, 1, 2);
}

/* A reroll wins with a chance of a half whichever die it is, but only the large one can show 8. */
static void test_equal_options_take_the_lower_pieces(void) {
  /* With no 3 or more, the large die is thrown again unless it shows 2 and the other 1. */
  const char *rolls[] = {"small, large", "large, small"};
  for (gsize i = 0; i < G_N_ELEMENTS(rolls); i++) {
    g_autofree char *text = g_strdup_printf(
        "aim for highest count(p >= 3) > 0\ndie small: 1..4\ndie large: 2 x 1..2, 3 x 3, 8\n"
        "roll %s as p\nreroll up to 1 of p\nresult y = count(p >= 8)",
        rolls[i]);
    assert_mean(text, 1.0 / 8 + 1.0 / 4 * 3 / 4 / 8);
  }
}

/* With a factor f the mean is finite below 6, and the deviation below the root of 6. The nearer it
 * is to those, the more lies past the cut. */
static void test_moments_that_rest_on_the_cut_are_unknown(void) {
  g_autoptr(PipDist) adds = first_result("x = 1\nrepeat until d6 > 1\n x = x + 9\nend\nresult x");
  g_assert_true(pip_dist_knows_mean(adds));
  g_assert_true(pip_dist_knows_standard_deviation(adds));
  g_autoptr(PipDist) twice = first_result("x = 1\nrepeat until d6 > 1\n x = x * 2\nend\nresult x");
  g_assert_true(pip_dist_knows_mean(twice));
  g_assert_false(pip_dist_knows_standard_deviation(twice));
  g_autoptr(PipDist) fast = first_result("x = -1\nrepeat until d6 > 1\n x = x * 4\nend\nresult x");
  g_assert_false(pip_dist_knows_mean(fast));
  g_autoptr(PipDist) rare = first_result("result x = d6! > 144");
  g_assert_true(pip_dist_knows_mean(rare));
}

static void test_large_hands_are_not_listed(void) {
  assert_mean("roll 300d10 as p\nreroll p where face < 3\nresult x = count(p >= 8) - count(p == 1)",
              300 * (0.36 - 0.02));
  assert_mean("roll 60d20 as p\nkeep highest 45 of p\ndiscard highest 15 of p\nresult p", 315);
  assert_mean("deck d: 4 x 1..13\ndraw 26 from d as p\nresult x = p + count(p >= 11)", 26 * 7 + 6);
  assert_mean("roll 12d10 as a\nroll 12d10 as b\nresult x = pairs(a > b) - pairs(a < b)", 0);
  assert_mean("roll 12d10 as p\nexplode p where face == 10\nresult x = count(p >= 8)", 4);
  assert_mean("repeat 40 times\n roll d6 into p\nend\nresult x = p + count(p == 6)",
              140 + 40.0 / 6);
}

static void test_shapes(void) {
  double all_differ = 1;
  for (int i = 0; i < 23; i++)
    all_differ *= (365.0 - i) / 365;
  assert_mean("roll 23d365 as p\nkeep p where copies > 1\nresult x = count(p) == 0", all_differ);
  /* A second throw of four dice beside a kept one is five fresh dice again. */
  assert_fraction("roll 1d6 as p\nif matches(p) == 1\n roll 4d6 into p\nend\n"
                  "discard p where copies < 5\nresult x = count(p)",
                  5, 1, 1296);
}

static void test_collecting(void) {
  assert_mean("repeat until sets(p, 1) == 6 counting n\n roll d6 into p\nend\nresult n", 14.7);
  assert_mean("repeat until run(p) == 4 counting n\n roll d4 into p\nend\nresult n", 25.0 / 3);
  assert_mean("repeat until sets(p, 2) == 2 counting n\n roll d2 into p\nend\nresult n", 5.5);
  assert_mean("repeat until sets(p, 1) == 2\n roll d2 into p\nend\nresult n = count(p)", 3);
}

/* So many outcomes that their arithmetic is done together, both ways of each branch included. */
static void test_batches(void) {
  assert_mean(
      "x = d100\ny = 7\nif x > 90\n y = x\nelse if x <= 10\n if x == 1 or x == 2\n  y = -x\n end\n"
      " y = min(y, 5)\nend\nresult y",
      (955 - 3 + 8 * 5 + 80 * 7) / 100.0);
  assert_mean("x = d50 - 1\nresult y = if x != 0 and x < 4 then 6 / x else max(x, 49)",
              (11 + 47 * 49) / 50.0);
  assert_mean("x = d50\nresult y = if x < 8 then 9223372036854775800 + x > 0 else 0", 7.0 / 50);
  assert_refusal("x = d50\nresult y = 9223372036854775758 + x", PIP_ERROR_INVALID, 2, "overflows");
  assert_refusal("x = d50\nresult y = -9223372036854775759 - x", PIP_ERROR_INVALID, 2, "overflows");
}

static void test_points_that_share_a_machine_agree(void) {
  g_autoptr(PipSteps) steps =
      pip_steps_parse("input ours = 1\ninput size = 6\ninput coins = 1\n"
                      "die coin: (coins) x 1, 0\ncoins = coins + 1\ntheirs = 7\n"
                      "repeat until ours <= 0 or theirs <= 0\n roll coin as toss\n"
                      " theirs = theirs - toss\n ours = ours - (d(size) <= 2)\nend\nresult ours",
                      NULL, NULL);
  g_autoptr(PipMemo) memo = pip_memo_new();
  for (int point = 0; point < 36; point++) {
    g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
    g_autoptr(PipBindings) knobs = pip_bindings_new();
    pip_bindings_set(knobs, "ours", 1 + point * 5 % 9);
    pip_bindings_set(knobs, "coins", 1 + point / 9 % 2);
    pip_bindings_set(knobs, "size", 4 + point / 18);
    g_autoptr(PipJoint) shared = pip_steps_evaluate(steps, knobs, memo, budget, NULL);
    g_autoptr(PipJoint) alone = pip_steps_evaluate(steps, knobs, NULL, budget, NULL);
    g_autoptr(PipDist) a = pip_joint_marginal(shared, 0, budget, NULL);
    g_autoptr(PipDist) b = pip_joint_marginal(alone, 0, budget, NULL);
    g_assert_cmpuint(a->length, ==, b->length);
    for (gsize i = 0; i < a->length; i++)
      g_assert_cmpfloat_with_epsilon(pip_dist_probability(a, i), pip_dist_probability(b, i), 1e-14);
  }
}

static void test_too_large_names_the_step(void) {
  assert_refusal("roll 40d20 as p\nx = 1\nkeep p where copies > 2\nresult p", PIP_ERROR_SIZE_LIMIT,
                 3, "“keep p where copies > 2”. Try fewer dice");
  assert_refusal("aim for highest p\nroll 40d20 as p\nreroll any of p\nresult p",
                 PIP_ERROR_SIZE_LIMIT, 3, "Whoever chooses");
  assert_refusal("x = 0\nrepeat until x < 0\n x = x + 1\nend\nresult x", PIP_ERROR_SIZE_LIMIT, 2,
                 "may never end");
  assert_refusal("roll 30d20 as p\nmove highest 10 of p to q\nresult x = matches(p) + run(q)",
                 PIP_ERROR_SIZE_LIMIT, 2, "“move highest 10 of p to q”. Try fewer dice");
  assert_refusal("x = 0\nrepeat until x == 1\n x = x + 2 * d2 - 3\nend\nresult x",
                 PIP_ERROR_SIZE_LIMIT, 2, "a further condition that ends it");
  assert_refusal("x = 0\nrepeat 100001 times\n x = d2\nend\nresult x", PIP_ERROR_SIZE_LIMIT, 2,
                 "100000");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/machine/chain-fractions", test_a_chain_keeps_its_fractions);
  g_test_add_func("/machine/ruin", test_ruin);
  g_test_add_func("/machine/large-cycle", test_a_large_cycle_is_gone_round);
  g_test_add_func("/machine/counted-passes", test_counted_passes);
  g_test_add_func("/machine/never-reached", test_what_is_never_reached_does_not_fail);
  g_test_add_func("/machine/waiting", test_waiting_is_no_way_to_end);
  g_test_add_func("/machine/best-play-keeps-out-of-a-stuck-loop",
                  test_best_play_keeps_out_of_a_stuck_loop);
  g_test_add_func("/machine/loops-that-end-are-not-stuck", test_loops_that_end_are_not_stuck);
  g_test_add_func("/machine/best-play-without-a-limit", test_best_play_without_a_limit);
  g_test_add_func("/machine/remote-overflow", test_best_play_ignores_a_remote_overflow);
  g_test_add_func("/machine/equal-members", test_the_earlier_of_equal_members_stays);
  g_test_add_func("/machine/forced-choice", test_a_forced_choice_takes_the_lower_pieces);
  g_test_add_func("/machine/equal-options", test_equal_options_take_the_lower_pieces);
  g_test_add_func("/machine/unknown-moments", test_moments_that_rest_on_the_cut_are_unknown);
  g_test_add_func("/machine/large-hands", test_large_hands_are_not_listed);
  g_test_add_func("/machine/shapes", test_shapes);
  g_test_add_func("/machine/collecting", test_collecting);
  g_test_add_func("/machine/batches", test_batches);
  g_test_add_func("/machine/shared-machine", test_points_that_share_a_machine_agree);
  g_test_add_func("/machine/too-large", test_too_large_names_the_step);
  return g_test_run();
}
