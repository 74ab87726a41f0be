#include "../steps/writer.h"
#include "base/number-text.h"
#include "mechanics/outputs.h"
#include "watch/replay.h"

static PipReplay *play_seeded(const char *text, guint32 seed) {
  g_autoptr(PipSettings) settings = pip_settings_new_program(&pip_mechanic_steps, text);
  g_autoptr(PipBindings) knobs = pip_bindings_new();
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  return pip_replay_new(settings, knobs, seed, budget);
}

static PipReplay *play(const char *text) {
  return play_seeded(text, 1);
}

static void assert_line(const PipReplay *replay, int line, const char *expected) {
  g_autofree char *text = pip_replay_describe(replay, line);
  g_assert_cmpstr(text, ==, expected);
}

static const PipShownHand *get_hand(const PipReplay *replay, int line, guint index) {
  return pip_replay_get_moment(replay, line)->hands->pdata[index];
}

static const PipShownPiece *get_piece(const PipShownHand *hand, guint index) {
  return &g_array_index(hand->pieces, PipShownPiece, index);
}

/* Dice with one face leave nothing to chance. */
static void test_dice(void) {
  g_autoptr(PipReplay) replay = play("die red: 2 hit + surge\n"
                                     "die five: 5\n"
                                     "roll five, 2d1, red as pool\n"
                                     "reroll lowest 1 of pool where face == 1\n"
                                     "change pool where five to face - 7\n"
                                     "move pool where hit to hits\n"
                                     "roll d1 into hits\n"
                                     "cancel pool with hits\n"
                                     "keep pool where face > 9\n"
                                     "discard pool\n"
                                     "result hits\n"
                                     "result damage = hits.hit + 2d1");
  assert_line(replay, 0, NULL);
  assert_line(replay, 2, "pool: [five] 5, [d1] 1, 1, [red] 2 hit + surge");
  assert_line(replay, 3, "pool: [five] 5, [d1] 1 (rerolled from 1), 1, [red] 2 hit + surge");
  assert_line(replay, 4, "pool: [five] −2 (changed from 5), [d1] 1, 1, [red] 2 hit + surge");
  assert_line(replay, 5,
              "pool: [five] −2, [d1] 1, 1, [red] 2 hit + surge (taken out). "
              "hits: [red] 2 hit + surge (added)");
  assert_line(replay, 6, "hits: [red] 2 hit + surge, [d1] 1 (added)");
  assert_line(replay, 7,
              "pool: [five] −2, [d1] 1 (taken out), 1. "
              "hits: [red] 2 hit + surge, [d1] 1 (taken out)");
  assert_line(replay, 8, "pool: [five] −2 (taken out), [d1] 1 (taken out)");
  assert_line(replay, 9, "pool: empty");
  assert_line(replay, 10, "hits = 0");
  assert_line(replay, 11, "Thrown: [d1] 1, 1. damage = 4");
  g_assert_cmpstr(pip_replay_get_summary(replay), ==, "hits = 0 · damage = 4");
}

static void test_cards(void) {
  g_autoptr(PipReplay) replay = play("deck bag: 3 x blank\n"
                                     "draw 2 from bag as hand\n"
                                     "return lowest of hand\n"
                                     "shuffle bag\n"
                                     "roll 70d1 as many\n"
                                     "result n = count(hand)");
  assert_line(replay, 1, "hand: [bag] blank, blank");
  g_assert_true(get_piece(get_hand(replay, 1, 0), 0)->is_card);
  assert_line(replay, 2, "hand: [bag] blank (taken out), blank");
  assert_line(replay, 3, "hand: [bag] blank (taken out). The deck has 3 cards");
  g_assert_cmpint(get_hand(replay, 4, 0)->n_more, ==, 70 - PIP_MAX_SHOWN_PIECES);
}

static void test_dropped_dice_show(void) {
  g_autoptr(PipReplay) replay = play("roll 3d1kh2 as pool\nresult pool");
  assert_line(replay, 0, "Thrown: [d1] 1, 1, 1. pool: [d1] 1, 1");
}

static void test_conditions(void) {
  g_autoptr(PipReplay) replay = play("a = 2\n"
                                     "if a == 1\n"
                                     "  a = 5\n"
                                     "else if a == 2d1\n"
                                     "  a = 6\n"
                                     "else\n"
                                     "end\n"
                                     "given a > 0\n"
                                     "outcome \"Five\" if a == 5\n"
                                     "outcome \"Six\" if a == 6\n"
                                     "outcome \"Other\"\n"
                                     "result a");
  const char *expected[] = {
      "a = 2", "Does not hold", "Skipped",       "Thrown: [d1] 1, 1. Holds", "a = 6",   "Skipped",
      NULL,    "Holds",         "Does not hold", "This is the outcome",      "Skipped", "a = 6",
      NULL};
  for (int i = 0; i < (int)G_N_ELEMENTS(expected); i++)
    assert_line(replay, i, expected[i]);
  g_assert_cmpstr(pip_replay_get_summary(replay), ==, "Six · a = 6");
}

static void test_passes(void) {
  g_autoptr(PipReplay) replay = play("repeat 3 times counting i\n"
                                     "  repeat i - 1 times counting j\n"
                                     "    x = 10 * i + j\n"
                                     "  end\n"
                                     "end\n"
                                     "result i");
  assert_line(replay, 0, "Pass 1 of 3. After the loop, i = 3");
  assert_line(replay, 1, "No passes");
  assert_line(replay, 2, "Skipped");
  pip_replay_set_pass(replay, 0, 2);
  assert_line(replay, 2, "x = 31");
  pip_replay_set_pass(replay, 1, 1);
  assert_line(replay, 2, "x = 32");
  pip_replay_set_pass(replay, 0, 1);
  assert_line(replay, 2, "x = 21");
}

static void test_long_loop_keeps_its_ends(void) {
  g_autoptr(PipReplay) replay = play("n = 0\nrepeat until n == 5000\nn = n + 1\nend\nresult n");
  g_assert_cmpuint(pip_replay_get_moment(replay, 1)->passes->len, ==, PIP_MAX_KEPT_PASSES);
  pip_replay_set_pass(replay, 1, PIP_MAX_KEPT_PASSES - 2);
  assert_line(replay, 2, "n = 99");
  pip_replay_set_pass(replay, 1, PIP_MAX_KEPT_PASSES - 1);
  assert_line(replay, 1, "Pass 5000 of 5000");
  assert_line(replay, 2, "n = 5000");
}

static void test_choices(void) {
  g_autoptr(PipReplay) replay = play("choose a from 1..3\n"
                                     "opponent choose b from 4..6\n"
                                     "choose\n"
                                     "or\n"
                                     "  a = a + 1\n"
                                     "end\n"
                                     "result sum = a + b\n"
                                     "aim for highest sum");
  assert_line(replay, 0, "Best play chose a = 3");
  assert_line(replay, 1, "The opponent chose b = 4");
  assert_line(replay, 2, "Not chosen");
  assert_line(replay, 3, "Best play chose this");
  g_assert_cmpstr(pip_replay_get_summary(replay), ==, "sum = 8");
}

static void test_best_play_rerolls_low_dice(void) {
  for (guint32 seed = 0; seed < 20; seed++) {
    g_autoptr(PipReplay) replay = play_seeded(
        "roll 3d6 as pool\nreroll any of pool\nresult pool\naim for highest pool", seed);
    int total = 0;
    for (guint i = 0; i < 3; i++) {
      const char *first = get_piece(get_hand(replay, 0, 0), i)->face;
      const PipShownPiece *die = get_piece(get_hand(replay, 1, 0), i);
      g_assert_cmpint(die->fate, ==, *first <= '3' ? PIP_PIECE_REROLLED : PIP_PIECE_PLAIN);
      g_assert_cmpstr(die->was ? die->was : die->face, ==, first);
      total += *die->face - '0';
    }
    g_autofree char *summary = g_strdup_printf("pool = %d", total);
    g_assert_cmpstr(pip_replay_get_summary(replay), ==, summary);
  }
}

static void test_ends_without_results(void) {
  g_autoptr(PipReplay) ruled_out = play("a = 1\ngiven a == 2\nresult b = a");
  g_assert_cmpint(pip_replay_get_end(ruled_out), ==, PIP_REPLAY_RULED_OUT);
  assert_line(ruled_out, 1, "Does not hold");
  assert_line(ruled_out, 2, "Skipped");

  g_autoptr(PipReplay) failed = play("a = d1 - 1\nresult b = 1 / a");
  g_assert_cmpint(pip_replay_get_end(failed), ==, PIP_REPLAY_FAILED);
  assert_line(failed, 1, "The roll stopped here");

  g_autoptr(PipReplay) unread = play("roll as");
  g_assert_cmpint(pip_replay_get_end(unread), ==, PIP_REPLAY_FAILED);
  assert_line(unread, 0, NULL);
}

static void test_random_steps_end_as_in_a_playtest(void) {
  int n_compared = 0;
  for (guint32 seed = 1; seed <= 200; seed++) {
    g_autofree char *text = write_random_steps(seed);
    g_autoptr(PipSettings) settings = pip_settings_new_program(&pip_mechanic_steps, text);
    g_autoptr(PipBindings) knobs = pip_bindings_new();
    g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(PipOutputs) tally =
        pip_outputs_sample(settings, knobs, 1, seed, budget, NULL, &error);
    g_autoptr(PipReplay) replay = play_seeded(text, seed);
    g_assert_cmpint(pip_replay_get_end(replay) == PIP_REPLAY_DONE, ==, tally != NULL);
    for (int line = 0; line < 60; line++)
      g_free(pip_replay_describe(replay, line));
    if (!tally || pip_outputs_get(tally, 0)->labels)
      continue;
    g_autofree char *value = pip_format_whole(pip_outputs_get(tally, 0)->dist->values[0]);
    g_autofree char *result = g_strconcat(pip_outputs_get(tally, 0)->name, " = ", value, NULL);
    g_assert_nonnull(strstr(pip_replay_get_summary(replay), result));
    n_compared++;
  }
  g_assert_cmpint(n_compared, >, 100);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/replay/dice", test_dice);
  g_test_add_func("/replay/cards", test_cards);
  g_test_add_func("/replay/dropped-dice-show", test_dropped_dice_show);
  g_test_add_func("/replay/conditions", test_conditions);
  g_test_add_func("/replay/passes", test_passes);
  g_test_add_func("/replay/long-loop-keeps-its-ends", test_long_loop_keeps_its_ends);
  g_test_add_func("/replay/choices", test_choices);
  g_test_add_func("/replay/best-play-rerolls-low-dice", test_best_play_rerolls_low_dice);
  g_test_add_func("/replay/ends-without-results", test_ends_without_results);
  g_test_add_func("/replay/random-steps-end-as-in-a-playtest",
                  test_random_steps_end_as_in_a_playtest);
  return g_test_run();
}
