#include "engine/kept-total.h"
#include "engine/mix.h"
#include "engine/ranks.h"
#include "engine/readers.h"
#include "engine/rolls.h"
#include "engine/statistics.h"
#include "support.h"

static void assert_walk(gboolean lowest_first, const char *expected) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipDist) die = die_of(1, 2, 2, 3);
  g_autoptr(PipRolls) rolls = pip_rolls_new(die, 2, lowest_first, budget, NULL);
  for (int pass = 0; pass < 2; pass++) {
    g_autoptr(GString) seen = g_string_new(NULL);
    do
      g_string_append_printf(seen, "%d%d:%g ", (int)rolls->dice[0], (int)rolls->dice[1],
                             rolls->weight);
    while (pip_rolls_next(rolls));
    g_assert_cmpstr(seen->str, ==, expected);
  }
  g_assert_cmpfloat(pip_rolls_count(die, 2), ==, 6);
}

static void test_rolls_come_in_order(void) {
  assert_walk(FALSE, "33:1 32:4 31:2 22:4 21:4 11:1 ");
  assert_walk(TRUE, "11:1 12:4 13:2 22:4 23:4 33:1 ");
}

static PipDist *sum_by_listing(const PipDist *die, int count, const int *times, PipBudget *budget) {
  g_autoptr(PipRolls) rolls = pip_rolls_new(die, count, FALSE, budget, NULL);
  g_autoptr(PipMix) mix = pip_mix_new(rolls->exact, budget);
  do {
    gint64 total = 0;
    for (int i = 0; i < count; i++)
      total += times[i] * rolls->dice[i];
    g_assert_true(pip_mix_add_value(mix, total, rolls->weight, NULL));
  } while (pip_rolls_next(rolls));
  return pip_mix_finish(mix, NULL);
}

/* Up to 40 dice, so that both whole weights and probabilities are swept. */
static void test_sums_match_listed_rolls(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  for (int round = 0; round < 120; round++) {
    gint64 far = round % 5 ? 4 : 1000003;
    g_autoptr(PipDist) die = die_of(g_rand_int_range(random, -3, 3), 1, 1, far, 3);
    int times[40] = {0}, count = g_rand_int_range(random, 1, 41);
    int first = g_rand_int_range(random, 0, count);
    for (int i = first, end = g_rand_int_range(random, first, count) + 1; i < end; i++)
      times[i] = round % 2 ? 1 : g_rand_int_range(random, 0, 3);
    g_autoptr(PipDist) swept = pip_dist_sum_ranks(die, count, times, budget, NULL);
    g_autoptr(PipDist) listed = sum_by_listing(die, count, times, budget);
    g_assert_cmpmem(swept->values, swept->length * 8, listed->values, listed->length * 8);
    for (gsize i = 0; i < swept->length; i++)
      assert_relative(pip_dist_probability(swept, i), pip_dist_probability(listed, i), 1e-11);
  }
}

static void test_highest_and_lowest_keep_their_tails(void) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipDist) die = dice(1, 20);
  g_autoptr(PipDist) highest = pip_dist_sum_rank_range(die, 220, 0, 1, budget, NULL);
  g_autoptr(PipDist) lowest = pip_dist_sum_rank_range(die, 220, 219, 5, budget, NULL);
  for (int face = 1; face <= 20; face++) {
    double expected = pow(face / 20.0, 220) - pow((face - 1) / 20.0, 220);
    assert_relative(chance_of(highest, face), expected, 1e-11);
    assert_relative(chance_of(lowest, 21 - face), expected, 1e-11);
  }
}

static void assert_same_chances(const PipDist *found, const PipDist *swept) {
  g_assert_cmpmem(found->values, found->length * 8, swept->values, swept->length * 8);
  for (gsize i = 0; i < found->length; i++) {
    double expected = pip_dist_probability(swept, i);
    g_assert_cmpfloat_with_epsilon(pip_dist_probability(found, i), expected,
                                   1e-11 * expected + 1e-299);
  }
}

static void assert_kept_total_matches_sweep(const PipDist *die, gint64 count, gint64 n_high,
                                            gint64 n_low, const PipReading *reading) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  PipDiceGroup group = {die, count, 0, count};
  PipSortedDice sorted = {&group, 1, n_high, count - n_low};
  g_autoptr(PipDist) kept = pip_kept_total(&sorted, reading, budget, NULL);
  g_autoptr(PipDist) swept = pip_read_total(&sorted, reading, budget, NULL);
  assert_same_chances(kept, swept);
}

static void test_kept_totals_match_the_sweep(void) {
  static const PipCondition scores[] = {{PIP_OP_GREATER_EQUAL, 3, 1}, {PIP_OP_EQUAL, 1, -1}};
  static const PipReading readings[] = {{PIP_READ_SUM}, {PIP_READ_SCORE, {scores, 2}}};
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int round = 0; round < 150; round++) {
    gint64 faces[7];
    for (gsize i = 0; i < G_N_ELEMENTS(faces); i++)
      faces[i] = g_rand_int_range(random, -2, 7);
    g_autoptr(PipDist) die = custom_die(faces, 1 + round % 7);
    int count = g_rand_int_range(random, 3, 60), most = round % 2 ? count : 3;
    int n_high = round % 3 ? g_rand_int_range(random, 1, most) : 0;
    int n_low = g_rand_int_range(random, !n_high, MIN(most, count - n_high));
    assert_kept_total_matches_sweep(die, count, n_high, n_low, &readings[round % 5 == 0]);
  }
  /* Here the tails underflow. */
  g_autoptr(PipDist) lopsided = die_of(1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 4);
  assert_kept_total_matches_sweep(lopsided, 300, 0, 2, readings);
  assert_kept_total_matches_sweep(lopsided, 300, 3, 0, readings);
  assert_kept_total_matches_sweep(lopsided, 300, 1, 2, readings);
}

/* Among so many dice there is all but certainly a 1 and a 6 to drop. */
static void test_few_dropped_of_very_many(void) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipDist) die = dice(1, 6);
  g_autoptr(PipDist) all = dice(4000, 6);
  for (int n_high = 0; n_high <= 1; n_high++) {
    int n_kept = 3999 - n_high, dropped = 1 + 6 * n_high;
    g_autoptr(PipDist) kept = pip_dist_sum_rank_range(die, 4000, n_high, n_kept, budget, NULL);
    g_assert_cmpuint(kept->length, ==, 5 * n_kept + 1);
    assert_relative(pip_dist_mean(kept), 14000.0 - dropped, 1e-13);
    for (int total = 11000; total <= 17000; total += 500)
      assert_relative(chance_of(kept, total - dropped), chance_of(all, total), 1e-10);
  }
}

/* The same dice in two groups go through the sweep. */
static void test_even_dice_match_the_sweep(gconstpointer matches) {
  PipDist *(*read)(const PipSortedDice *, PipBudget *, GError **) =
      matches ? pip_read_matches : pip_read_run;
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  const struct {
    PipDist *die;
    gint64 count;
  } cases[] = {{dice(1, 20), 40},  {dice(1, 30), 12}, {dice(1, 3), 700},
               {dice(1, 2), 1500}, {dice(1, 40), 70}, {die_of(-2, -1, 0, 2, 3, 4, 5, 9), 25}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipDist) die = cases[i].die;
    gint64 count = cases[i].count;
    PipDiceGroup groups[] = {
        {die, count, 0, count}, {die, count - 1, 0, count - 1}, {die, 1, 0, 1}};
    g_autoptr(PipDist) even = read(&(PipSortedDice){groups, 1, 0, count}, budget, NULL);
    g_autoptr(PipDist) swept = read(&(PipSortedDice){groups + 1, 2, 0, count}, budget, NULL);
    assert_same_chances(even, swept);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/ranks/rolls-come-in-order", test_rolls_come_in_order);
  g_test_add_func("/ranks/sums-match-listed-rolls", test_sums_match_listed_rolls);
  g_test_add_func("/ranks/extremes-keep-their-tails", test_highest_and_lowest_keep_their_tails);
  g_test_add_func("/ranks/kept-totals-match-the-sweep", test_kept_totals_match_the_sweep);
  g_test_add_func("/ranks/few-dropped-of-very-many", test_few_dropped_of_very_many);
  g_test_add_data_func("/ranks/runs-of-even-dice", NULL, test_even_dice_match_the_sweep);
  g_test_add_data_func("/ranks/matches-of-even-dice", "", test_even_dice_match_the_sweep);
  return g_test_run();
}
