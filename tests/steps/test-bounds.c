/* What is claimed about steps beyond their cut. */

#include "engine/chance.h"
#include "engine/rows.h"
#include "enumerate.h"
#include "evaluate/bounds/results.h"
#include "evaluate/steps.h"
#include "steps/play/game.h"
#include "support.h"
#include "writer.h"

#define NONE G_MAXINT64
#define UNKNOWN G_MININT64
#define MAX_WAYS 1500
#define N_LOADED_PLAYS 60

/* Takes the first block or the number 0, and as many pieces as it may. */
static gboolean choose_first(PipPlayer *self, const PipStep *step, const PipSituation *situation,
                             gint64 *choice, GError **error) {
  *choice = 0;
  return TRUE;
}

static gboolean pick_most(PipPlayer *self, const PipStep *step, const PipSituation *situation,
                          gint64 count, const gboolean *eligible, gboolean *picked,
                          GError **error) {
  for (guint i = 0; i < situation->hands[step->pieces.hand]->len; i++)
    picked[i] = eligible[i] && (step->pieces.pick == PIP_PICK_ANY || count-- > 0);
  return TRUE;
}

static PipPlayer greedy = {choose_first, pick_most};

/* Dice that show one face for a long streak, and so go far past any cut. */
typedef struct {
  GRand *random;
  int streak;
  gboolean high;
} Loaded;

static guint64 choose_loaded(gpointer data, guint64 bound) {
  Loaded *self = data;
  if (self->streak == 0 && g_rand_int_range(self->random, 0, 8) == 0) {
    self->streak = g_rand_int_range(self->random, 1, 100);
    self->high = g_rand_boolean(self->random);
  }
  if (self->streak == 0)
    return g_rand_int_range(self->random, 0, (gint32)bound);
  self->streak--;
  return self->high ? bound - 1 : 0;
}

/* What is proved where only one row is listed, so that all else rests on the proof. */
static PipJoint *bound_from_one_row(const PipSteps *steps, const PipRows *rows, PipBudget *budget) {
  g_auto(PipRows) first = PIP_WEIGHED_ROWS(rows->width);
  g_autofree gint64 *slots = g_new0(gint64, steps->store->n_slots + 1);
  g_assert_true(pip_rows_add(&first, pip_rows_get(rows, 0), PIP_WEIGHT_ONE, budget, NULL));
  PipJoint *joint = pip_joint_new_from_rows(&first, TRUE, budget, NULL);
  g_assert_true(pip_steps_bind(steps, NULL, slots, NULL));
  g_assert_true(pip_steps_bound_results(steps, NULL, slots, 0, joint, budget, NULL));
  return joint;
}

static gboolean some_row_has(const PipRows *rows, gsize column, PipInterval interval) {
  for (gsize i = 0; i < rows->length; i++)
    if (pip_interval_has(interval, pip_rows_get(rows, i)[column]))
      return TRUE;
  return FALSE;
}

static void add_loaded_plays(const PipSteps *steps, PipRows *rows, PipBudget *budget) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autofree gint64 *row = g_new0(gint64, rows->width);
  for (int i = 0; i < N_LOADED_PLAYS; i++) {
    /* The limit on work stops a play that never ends. */
    g_autoptr(PipBudget) limited = pip_budget_new_deeper(budget, 1, 2000000);
    Loaded dice = {random};
    g_autoptr(PipGame) game = pip_game_new(steps, NULL, choose_loaded, &dice, limited, NULL);
    game->player = &greedy;
    if (pip_game_play(game, row, NULL) && !game->ruled_out_by)
      pip_rows_intern(rows, row, budget, NULL);
  }
}

#define DUEL                                                                                       \
  "hero = 24\nogre = 30\nrepeat until hero <= 0 or ogre <= 0 counting rounds\n"                    \
  "if d20 + 5 >= 11\nogre = ogre - (d8 + 3)\nend\n"                                                \
  "if ogre > 0 and d20 + 6 >= 16\nhero = hero - (2d8 + 4)\nend\nend\n"
#define UNTIL_SIX "repeat until d6 == 6 counting n\n"

static PipJoint *results_of(const char *text, PipBudget *budget) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipSteps) steps = parse_steps(text, NULL);
  PipJoint *joint = pip_steps_evaluate(steps, NULL, NULL, budget, &error);
  g_assert_no_error(error);
  return joint;
}

static void test_bounds_of_the_last_result(void) {
  static const struct {
    const char *text;
    gint64 min, max;
  } cases[] = {
      {DUEL "result rounds\nresult wins = ogre <= 0", 0, 1},
      {DUEL "result rounds", 2, NONE},
      {DUEL "result rounds\nresult left = max(hero, 0)", 0, 24},
      {DUEL "outcome \"Long\" if rounds > 500\noutcome \"Won\" if ogre <= 0\noutcome \"Lost\"", 0,
       2},
      {DUEL "result capped = min(rounds, 1000)", 2, 1000},
      {DUEL "result rounds\nresult quick = rounds < 2", 0, 0},
      {"filled = 0\nrepeat until filled >= 6 counting rolls\nroll 2d6 as pool\n"
       "filled = filled + (if count(pool == 6) >= 2 then 5 else if highest(pool) >= 4 then 2 else 0)\n"
       "end\nresult rolls",
       2, NONE},
      {"size = 8\nrepeat until size < 4 counting uses\nif d(size) <= 2\nsize = size - 2\nend\nend\n"
       "result uses",
       3, NONE},
      {"roll 3d4 as pool\nkeep highest 1 of pool\nexplode pool where face == 4\nresult pool", 1,
       NONE},
      {"roll 3d6! as pool\nkeep highest 2 of pool\nresult pool", 2, 12},
      {"die red: hit, 2 hit + surge, blank\nroll 2 red as pool\nexplode pool where surge\n"
       "result hits = pool.hit",
       0, NONE},
      {"point = 2d6\nnext = 2d6\nrepeat until next == 7 or next == point counting n\nnext = 2d6\nend\n"
       "result n",
       0, NONE},
      {"gold = 5\n" UNTIL_SIX "gold = gold - d4\nend\nresult gold", NONE, 5},
      {UNTIL_SIX "roll d6 as pool\nend\ngiven n <= 900\nresult n", 0, UNKNOWN},
      /* It is always 0, so it must not pass for unbounded. Intervals cannot rule out the 7. */
      {"x = d6!\nrepeat until x <= 0 or d6 * d6 == 7\nx = x - 1\nend\nresult x", 0, UNKNOWN},
  };
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i].text);
    g_autoptr(PipJoint) joint = results_of(cases[i].text, budget);
    g_autoptr(PipDist) dist = pip_joint_marginal(joint, joint->n_columns - 1, budget, NULL);
    gint64 min = pip_dist_has_min(dist) ? pip_dist_min(dist) : UNKNOWN;
    gint64 max = pip_dist_has_max(dist) ? pip_dist_max(dist) : UNKNOWN;
    g_assert_cmpint(dist->unbounded_below ? NONE : min, ==, cases[i].min);
    g_assert_cmpint(dist->unbounded_above ? NONE : max, ==, cases[i].max);
  }
}

/* The machine's list with its bounds must hold every play, and be endless where it says so. */
static void check_exact_results(const PipSteps *steps, const PipRows *plays, const char *text) {
  g_autoptr(PipBudget) outer = pip_budget_new(NULL, 0);
  g_autoptr(PipBudget) budget = pip_budget_new_deeper(outer, 1, 10000000);
  g_autoptr(PipJoint) exact = pip_steps_evaluate(steps, NULL, NULL, budget, NULL);
  for (gsize c = 0; exact && c < exact->n_columns; c++) {
    g_autoptr(PipDist) dist = pip_joint_marginal(exact, c, outer, NULL);
    for (gsize i = 0; i < plays->length; i++) {
      gint64 value = pip_rows_get(plays, i)[c];
      if (!pip_dist_chance(dist, value, value).possible)
        g_error("Result %zu is said never to be %" G_GINT64_FORMAT ":\n%s", c, value, text);
    }
    if ((dist->unbounded_above || dist->unbounded_below) && dist->length < 10)
      g_error("Result %zu is called unbounded, but hardly moves:\n%s", c, text);
  }
}

static void test_random_steps(void) {
  int n_programs = g_test_thorough() ? 6000 : 400, n_whole = 0, n_endless = 0, n_unbounded = 0;
  for (int seed = 0; seed < n_programs; seed++) {
    g_autofree char *text = write_random_steps(seed);
    g_autoptr(PipSteps) steps = pip_steps_parse(text, NULL, NULL);
    g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
    g_auto(Enumeration) ways = {0};
    if (steps)
      enumerate(steps, NULL, &greedy, MAX_WAYS, &ways);
    if (ways.error || !ways.rows.length)
      continue;
    gboolean is_whole = !ways.is_too_large && !ways.uncounted;
    if (!is_whole)
      add_loaded_plays(steps, &ways.rows, budget);
    if (!is_whole && !steps->has_choice)
      check_exact_results(steps, &ways.rows, text);
    n_whole += is_whole;
    n_endless += !is_whole;
    g_autoptr(PipJoint) joint = bound_from_one_row(steps, &ways.rows, budget);
    for (gsize c = 0; c < joint->n_columns; c++) {
      PipBounds bounds = pip_joint_get_bounds(joint, c);
      for (gsize i = 0; i < ways.rows.length; i++)
        if (!pip_interval_has(bounds.all, pip_rows_get(&ways.rows, i)[c]))
          g_error("Result %zu can be %" G_GINT64_FORMAT ":\n%s", c, pip_rows_get(&ways.rows, i)[c],
                  text);
      if (is_whole && (!some_row_has(&ways.rows, c, bounds.lowest) ||
                       !some_row_has(&ways.rows, c, bounds.highest)))
        g_error("Result %zu has a false witness:\n%s", c, text);
      n_unbounded += pip_interval_equal(bounds.highest, PIP_INTERVAL_RISING);
    }
  }
  g_test_message("%d whole, %d not, %d unbounded", n_whole, n_endless, n_unbounded);
  g_assert_cmpint(n_whole, >, n_programs / 2);
  g_assert_cmpint(n_endless, >, n_programs / 10);
  g_assert_cmpint(n_unbounded, >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bounds/of-the-last-result", test_bounds_of_the_last_result);
  g_test_add_func("/bounds/random-steps", test_random_steps);
  return g_test_run();
}
