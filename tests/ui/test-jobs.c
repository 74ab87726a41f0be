/* What a newcomer builds from an empty Steps roll, typing only names and numbers. */

#include <math.h>

#include "step-driver.h"
#include "study/edit.h"

static PipWindow *start(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_pop_up(window, "Add a Roll");
  driver_click(window, "Steps");
  return window;
}

static void pick(PipWindow *window, const char *step, const char *blank, const char *offer) {
  driver_open_blank(window, step, blank);
  driver_take_offer(window, offer);
}

static void type(PipWindow *window, const char *step, const char *blank, const char *text) {
  driver_open_blank(window, step, blank);
  driver_fill_in(window, text);
}

static double count_choices(int n, int k) {
  double ways = 1;

  for (int i = 0; i < k; i++)
    ways = ways * (n - i) / (i + 1);
  return ways;
}

static void test_reroll_and_count(void) {
  const double hit = 2.0 / 6 + 2.0 / 6 * 2.0 / 6;
  PipWindow *window = start();

  driver_add_step(window, "Roll Dice");
  type(window, "Roll", "3", "5");
  driver_add_step(window, "Reroll");
  type(window, "Reroll", "2", "3");
  pick(window, "Result", "the total", "how many in pool where …");
  assert_plotted(window, 0, 2, count_choices(5, 2) * pow(hit, 2) * pow(1 - hit, 3));

  pick(window, "Roll", "5", "Make It an Input");
  driver_pick(window, "Vary “Dice”", "Vary Along the X Axis");
  driver_answer(window, "1..8");
  driver_choose(window, "Measure", "Average");
  for (int dice = 1; dice <= 8; dice++)
    assert_plotted(window, 0, dice, dice * hit);
  driver_close(window);
}

static void test_swords_and_shields(void) {
  PipWindow *window = start();

  driver_add_step(window, "Custom Die");
  driver_type(window, "How many, row 1", "2");
  driver_enter(window, "Heading of column 3", "sword");
  driver_enter(window, "New symbol", "shield");
  driver_close_popovers(window);
  driver_add_step(window, "Roll Dice");
  pick(window, "Result", "Calculate Further", "minus…");
  driver_take_offer(window, "shield in pool 2");

  for (int margin = -3; margin <= 3; margin++) {
    double chance = 0;

    for (int swords = MAX(0, margin); swords <= MIN(3, 3 + margin); swords++)
      chance += count_choices(3, swords) * pow(2, swords) * pow(4, 3 - swords) / 216 *
                count_choices(3, swords - margin) * pow(5, 3 - swords + margin) / 216;
    assert_plotted(window, 0, margin, chance);
  }
  driver_close(window);
}

static void test_key_card(void) {
  PipWindow *window = start();

  driver_add_step(window, "Deck or Bag");
  driver_click(window, "Make It an Input");
  driver_close_popovers(window);
  driver_pick(window, "Vary “key cards”", "Vary Along the X Axis");
  driver_answer(window, "1..12");
  driver_choose(window, "Measure", "Chance of success");
  for (int copies = 1; copies <= 12; copies++)
    assert_plotted(window, 0, copies, 1 - count_choices(40 - copies, 5) / count_choices(40, 5));
  driver_close(window);
}

/* The chance that d6s have not yet come to a total after so many. */
static double stands_after(int total, int blows) {
  double chance = 0;

  if (total <= 0 || blows == 0)
    return total > 0;
  for (int face = 1; face <= 6; face++)
    chance += stands_after(total - face, blows - 1) / 6;
  return chance;
}

static void test_duel(void) {
  PipWindow *window = start();
  double wins = 0;

  driver_add_step(window, "Set a Number");
  driver_fill_in(window, "hero");
  driver_add_step(window, "Set a Number");
  driver_fill_in(window, "ogre");
  type(window, "Set ogre", "10", "12");
  driver_add_step(window, "Repeat Until…");
  pick(window, "Repeat", "Add a Condition", "hero is…");
  pick(window, "Subtract", "Step Options", "Duplicate");
  pick(window, "Subtract", "ogre", "hero");
  /* Nobody falls to the first blow. */
  for (int round = 2; round <= 10; round++) {
    double ends = stands_after(10, round - 1) * stands_after(12, round - 1) -
                  stands_after(10, round) * stands_after(12, round);

    assert_plotted(window, 0, round, ends);
    wins += (stands_after(12, round - 1) - stands_after(12, round)) * stands_after(10, round - 1);
  }

  driver_add_step(window, "Outcome");
  driver_fill_in(window, "Ogre falls");
  assert_plotted(window, 0, 1, wins);
  driver_close(window);
}

static void test_best_reroll(void) {
  PipWindow *window = start();

  driver_add_step(window, "Roll Dice");
  driver_add_step(window, "Reroll as You Choose");
  /* Each die keeps a 4, 5 or 6. */
  assert_plotted(window, 0, 18, pow(1.0 / 6 + 1.0 / 12, 3));
  assert_plotted(window, 0, 3, pow(1.0 / 12, 3));
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/jobs/reroll-and-count", test_reroll_and_count);
  g_test_add_func("/jobs/swords-and-shields", test_swords_and_shields);
  g_test_add_func("/jobs/key-card", test_key_card);
  g_test_add_func("/jobs/duel", test_duel);
  g_test_add_func("/jobs/best-reroll", test_best_reroll);
  return g_test_run();
}
