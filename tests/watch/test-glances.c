#include <math.h>

#include "../steps/writer.h"
#include "engine/statistics.h"
#include "mechanics/kind.h"
#include "steps/play/game.h"
#include "watch/glance.h"

#define assert_close(value, expected) g_assert_cmpfloat_with_epsilon(value, expected, 1e-12)

static GArray *glance_with(const char *text, const char *shared, const PipBindings *knobs) {
  g_autoptr(PipSettings) own = pip_settings_new_program(&pip_mechanic_steps, text);
  g_autoptr(PipSettings) settings = pip_settings_with_shared(own, shared);
  g_autoptr(PipBindings) none = pip_bindings_new();
  g_autoptr(GError) error = NULL;
  pip_settings_check_program(settings, &error);
  g_assert_no_error(error);
  return pip_glances_compute(settings, knobs ? knobs : none, NULL, 0);
}

static GArray *glance(const char *text) {
  return glance_with(text, "", NULL);
}

static const PipGlance *at(const GArray *glances, int line) {
  return &g_array_index(glances, PipGlance, line);
}

static double chance_of(const GArray *glances, int line, gint64 value) {
  g_assert_nonnull(at(glances, line)->dist);
  return pip_dist_chance(at(glances, line)->dist, value, value).value;
}

static void assert_caption(const GArray *glances, int line, const char *expected) {
  g_autofree char *caption = pip_glance_make_caption(at(glances, line));
  g_assert_cmpstr(caption, ==, expected);
}

static void test_number_at_its_step(void) {
  g_autoptr(GArray) glances = glance("x = 2d6 # first\r\n"
                                     "\r\n"
                                     "bonus = -3\r\n"
                                     "result X = x - 8\r\n"
                                     "x = max(x, 0)\r\n"
                                     "roll 3d6 as pool\r\n"
                                     "result pool\r\n"
                                     "discard lowest of pool\r\n"
                                     "value_ = bonus * 2");
  assert_caption(glances, 0, "2 to 12, average 7");
  assert_close(chance_of(glances, 0, 7), 1.0 / 6);
  g_assert_cmpint(at(glances, 1)->kind, ==, PIP_GLANCE_NONE);
  g_assert_cmpint(at(glances, 2)->kind, ==, PIP_GLANCE_NONE);
  assert_caption(glances, 3, "−6 to 4, average −1");
  assert_close(chance_of(glances, 4, 0), 26.0 / 36);
  /* A bare result is read after the last step. */
  assert_close(chance_of(glances, 6, 12), 16.0 / 216);
  assert_caption(glances, 8, "Always −6");
}

static void test_blocks(void) {
  g_autoptr(GArray) glances = glance("a = d6\n"
                                     "b = 0\n"
                                     "if a >= 5\n"
                                     "  b = a + 10\n"
                                     "else if a == 7\n"
                                     "  b = a\n"
                                     "else\n"
                                     "  if a == 1\n"
                                     "  end\n"
                                     "end\n"
                                     "result b");
  assert_caption(glances, 2, "Chance 33.3%");
  assert_caption(glances, 3, "b: 15 to 16, average 15.5 · if reached");
  g_assert_false(at(glances, 4)->chance.possible);
  assert_caption(glances, 5, "Never reached");
  assert_close(at(glances, 6)->chance.value, 2.0 / 3);
  assert_close(at(glances, 7)->chance.value, 1.0 / 4);
  g_assert_cmpint(at(glances, 9)->kind, ==, PIP_GLANCE_NONE);
}

static void test_loops(void) {
  g_autoptr(GArray) glances = glance("total = 0\n"
                                     "repeat 3 times\n"
                                     "  total = total + d6\n"
                                     "end\n"
                                     "last = 0\n"
                                     "repeat until last == 6 counting tries\n"
                                     "  last = d6\n"
                                     "  if tries > 2\n"
                                     "    late = tries\n"
                                     "  end\n"
                                     "end\n"
                                     "result total");
  assert_caption(glances, 2, "total: 3 to 18, average 10.5 · last time");
  assert_caption(glances, 5, "At least 1, average 6");
  assert_close(chance_of(glances, 5, 3), 25.0 / 216);
  assert_caption(glances, 6, "last: 1 to 6, average 3.5 · first time");
  assert_close(chance_of(glances, 8, 3), 1);
}

static void test_given_and_outcomes(void) {
  g_autoptr(GArray) glances = glance("a = d6\n"
                                     "outcome \"Edge\" if a == 6\n"
                                     "given a - 1\n"
                                     "b = a\n"
                                     "outcome \"High\" if a >= 4\n"
                                     "outcome \"Edge\" if a == 2\n"
                                     "outcome \"Low\"\n");
  assert_close(chance_of(glances, 0, 1), 1.0 / 6);
  g_assert_true(at(glances, 0)->before_given);
  assert_close(at(glances, 1)->chance.value, 1.0 / 5);
  g_assert_false(at(glances, 1)->before_given);
  assert_close(at(glances, 2)->chance.value, 5.0 / 6);
  assert_caption(glances, 3, "2 to 6, average 4");
  assert_close(at(glances, 4)->chance.value, 2.0 / 5);
  assert_close(at(glances, 5)->chance.value, 1.0 / 5);
  assert_close(at(glances, 6)->chance.value, 1.0 / 5);
}

/* Best play rerolls a 1, 2 or 3, and bids what the die shows. */
static void test_best_play(void) {
  g_autoptr(GArray) glances = glance("a = d6\n"
                                     "choose\n"
                                     "or\n"
                                     "  a = d6\n"
                                     "end\n"
                                     "choose bid from 1..6\n"
                                     "result score = bid * (bid <= a)\n"
                                     "outcome \"Six\" if score == 6\n"
                                     "outcome \"Less\"\n"
                                     "aim for highest score");
  assert_close(at(glances, 1)->chance.value, 0.5);
  assert_close(at(glances, 2)->chance.value, 0.5);
  assert_caption(glances, 3, "a: 1 to 6, average 3.5 · if reached");
  assert_caption(glances, 5, "1 to 6, average 4.25");
  assert_close(at(glances, 7)->chance.value, 1.0 / 4);
}

static void test_inputs_knobs_and_shared_dice(void) {
  g_autoptr(PipBindings) knobs = pip_bindings_new();
  pip_bindings_set(knobs, "bonus", 10);
  /* These two must not stand in for the hand and the symbol that only later lines bring. */
  pip_bindings_set(knobs, "spare", 100);
  pip_bindings_set(knobs, "eye", 1);
  g_autoptr(GArray) glances = glance_with("roll (n) red as pool\n"
                                          "a = pool.hit + bonus + spare\n"
                                          "b = count(pool where eye)\n"
                                          "input n = 3\n"
                                          "roll green as spare\n"
                                          "result a",
                                          "die red: hit, blank\ndie green: eye, blank", knobs);
  assert_caption(glances, 1, "10 to 13, average 11.5");
  assert_caption(glances, 2, "Always 0");
}

static void test_fault_spoils_only_what_follows(void) {
  g_autoptr(GArray) glances = glance("a = d6\nb = 6 / (a - 1)\nresult c = b");
  assert_caption(glances, 0, "1 to 6, average 3.5");
  g_assert_null(at(glances, 1)->dist);
  assert_caption(glances, 2, "");
}

static void test_cancelled(void) {
  g_autoptr(PipSettings) settings = pip_settings_new_program(&pip_mechanic_steps, "result a = d6");
  g_autoptr(PipBindings) knobs = pip_bindings_new();
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  g_autoptr(GArray) glances = pip_glances_compute(settings, knobs, cancellable, 0);
  g_assert_null(at(glances, 0)->dist);
}

static void test_bars(void) {
  g_autoptr(GArray) glances = glance("a = 2d6 * 1000\nb = d100\nresult c = d6!");
  double bars[PIP_MAX_GLANCE_BARS];
  g_assert_cmpint(pip_glance_make_bars(at(glances, 0), bars), ==, 11);
  for (int i = 0; i < 11; i++)
    assert_close(bars[i], (6 - ABS(i - 5)) / 6.0);
  g_assert_cmpint(pip_glance_make_bars(at(glances, 1), bars), ==, 20);
  for (int i = 0; i < 20; i++)
    assert_close(bars[i], 1);
  g_assert_cmpint(pip_glance_make_bars(at(glances, 2), bars), ==, 23);
  assert_close(bars[5], 0);
  assert_close(bars[6], 1.0 / 6);
}

/* Notes what real plays leave at each step, at the visit that its thumbnail is about. */
typedef struct {
  const GArray *lines, *glances;
  gboolean *seen;
  gint64 *values;
} Onlooker;

static void look_on(gpointer data, const PipGame *game, PipPlayEvent event, const PipStep *step,
                    guint index) {
  Onlooker *self = data;
  for (int i = 0; event == PIP_PLAY_ENDS && i < (int)self->lines->len; i++)
    if (pip_line_map_get(self->lines, i)->step == step &&
        at(self->glances, i)->kind == PIP_GLANCE_NUMBER &&
        !(self->seen[i] && at(self->glances, i)->visit == PIP_VISIT_FIRST)) {
      self->seen[i] = TRUE;
      self->values[i] = game->sampler.slots[step->target];
    }
}

/* Returns how many thumbnails were compared. */
static int compare_with_plays(const char *text) {
  enum {
    N_PLAYS = 400
  };
  g_autoptr(PipSteps) steps = pip_steps_parse(text, NULL, NULL);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(PipGame) game = steps && !steps->has_choice
                                ? pip_game_new(steps, NULL, pip_random_below, random, budget, NULL)
                                : NULL;
  if (!game)
    return 0;
  g_autoptr(GArray) lines = pip_line_map_new(steps);
  g_autoptr(GArray) glances = glance(text);
  g_autofree gboolean *seen = g_new0(gboolean, lines->len);
  g_autofree gint64 *values = g_new0(gint64, lines->len), *results = g_new0(gint64, lines->len);
  g_autofree double *sums = g_new0(double, lines->len), *counts = g_new0(double, lines->len);
  Onlooker onlooker = {lines, glances, seen, values};
  game->observe = look_on;
  game->observer = &onlooker;
  for (int play = 0; play < N_PLAYS; play++) {
    memset(seen, 0, lines->len * sizeof *seen);
    if (!pip_game_play(game, results, NULL))
      return 0;
    for (int i = 0; i < (int)lines->len; i++)
      if (seen[i] && at(glances, i)->dist) {
        g_assert_cmpfloat(chance_of(glances, i, values[i]), >, 0);
        sums[i] += (double)values[i];
        counts[i]++;
      }
  }
  int n_compared = 0;
  for (int i = 0; i < (int)lines->len; i++)
    if (counts[i] >= 100) {
      const PipDist *dist = at(glances, i)->dist;
      g_assert_cmpfloat_with_epsilon(sums[i] / counts[i], pip_dist_mean(dist),
                                     1e-9 +
                                         6 * pip_dist_standard_deviation(dist) / sqrt(counts[i]));
      n_compared++;
    }
  return n_compared;
}

static void test_random_steps(void) {
  int n_compared = 0;
  for (guint32 seed = 1; seed <= 150; seed++) {
    g_autofree char *text = write_random_steps(seed);
    g_test_message("%s", text);
    n_compared += compare_with_plays(text);
  }
  g_assert_cmpint(n_compared, >, 100);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/glances/number-at-its-step", test_number_at_its_step);
  g_test_add_func("/glances/blocks", test_blocks);
  g_test_add_func("/glances/loops", test_loops);
  g_test_add_func("/glances/given-and-outcomes", test_given_and_outcomes);
  g_test_add_func("/glances/best-play", test_best_play);
  g_test_add_func("/glances/inputs-knobs-and-shared-dice", test_inputs_knobs_and_shared_dice);
  g_test_add_func("/glances/fault-spoils-only-what-follows", test_fault_spoils_only_what_follows);
  g_test_add_func("/glances/cancelled", test_cancelled);
  g_test_add_func("/glances/bars", test_bars);
  g_test_add_func("/glances/random-steps", test_random_steps);
  return g_test_run();
}
