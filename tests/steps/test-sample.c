#include "enumerate.h"
#include "steps/play/game.h"
#include "steps/sample.h"
#include "support.h"

/* The sampler alone, led through every way, must give the worked results. */
static void test_every_way(const StepsCase *self) {
  g_autoptr(PipSteps) steps = pip_steps_parse(self->text, NULL, NULL);
  if (!steps) {
    g_assert_nonnull(case_find(self, "refused"));
    return;
  }
  g_auto(Enumeration) ways = {0};
  enumerate(steps, self->knobs, NULL, 8000, &ways);
  if (case_find(self, "fails")) {
    g_assert_true(ways.error || !ways.counted);
    return;
  }
  g_assert_no_error(ways.error);
  gboolean is_whole = !ways.is_too_large && !ways.uncounted;
  if (steps->has_choice) {
    if (is_whole && case_find(self, "mean"))
      g_assert_cmpfloat_with_epsilon(ways.best, g_ascii_strtod(case_find(self, "mean"), NULL),
                                     1e-10);
    else
      g_test_skip("Its best play is checked with the exact evaluator’s player");
    return;
  }
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_auto(PipRows) rows = PIP_WEIGHED_ROWS(ways.rows.width);
  for (gsize i = 0; i < ways.rows.length; i++)
    pip_rows_add(&rows, pip_rows_get(&ways.rows, i),
                 (PipWeight){*(const double *)pip_rows_get_note(&ways.rows, i)}, budget, NULL);
  gint64 n_counted = 0;
  g_autoptr(PipJoint) joint =
      is_whole ? pip_joint_new_from_rows(&rows, FALSE, budget, NULL)
               : pip_steps_sample(steps, self->knobs, NULL, 2000, 1, &n_counted, budget, NULL);
  assert_case_results(self, steps, joint, n_counted);
}

static PipJoint *play(const char *text, const char *shared, guint32 seed, gint64 *n_counted,
                      GError **error) {
  g_autoptr(PipSteps) steps = parse_steps(text, shared);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  return pip_steps_sample(steps, NULL, NULL, 1000, seed, n_counted, budget, error);
}

static void test_seed_decides(void) {
  const char *text = "roll 3d6 as pool\nresult pool";
  g_autoptr(PipJoint) first = play(text, NULL, 1, NULL, NULL);
  g_autoptr(PipJoint) again = play(text, NULL, 1, NULL, NULL);
  g_autoptr(PipJoint) other = play(text, NULL, 2, NULL, NULL);
  gsize size = 10 * sizeof(double);
  g_assert_cmpmem(first->weights, size, again->weights, size);
  g_assert_cmpint(memcmp(first->weights, other->weights, size), !=, 0);
}

static void test_given_discards(void) {
  gint64 n_counted = 0;
  g_autoptr(PipJoint) tally = play("x = d4\ngiven x == 4\nresult x", NULL, 1, &n_counted, NULL);
  g_assert_cmpuint(tally->length, ==, 1);
  g_assert_true(is_plausible((double)n_counted / 1000, 0.25, 1000));
}

static void test_shared_errors_lie_in_own_text(void) {
  static const char *const shared[] = {"die red = 6 / (d2 - 1)", "\n\ndie red: (-1) x hit",
                                       "die red: (missing) x hit", "die red: 0 x hit"};
  const char *text = "x = 1\nroll 2 red as pool\nresult pool";
  for (gsize i = 0; i < G_N_ELEMENTS(shared); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(play(text, shared[i], 1, NULL, &error));
    assert_error_has(error, text, ":2:8: ");
    assert_error_has(error, text, "“red”");
  }
}

static guint64 always_last(gpointer data, guint64 bound) {
  return bound - 1;
}

static void test_turned_formulas(void) {
  static const struct {
    const char *start;
    int has, lacks;
  } dice[] = {
      {"die score = 4d6dl1\nroll 2 score as p", 18, 19},
      {"die even = 2 * d6\nroll even as p", 8, 7},
      {"roll {2d6, d4} as p", 2, 7},
      {"n = 3\nroll {d2 + n, d2 + n} as p\nn = 5", 4, 6},
      {"n = d2\nroll {d2 + n, d2 + n} as p", 3, 4},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(dice); i++) {
    for (int fits = 0; fits <= 1; fits++) {
      g_autofree char *text = g_strdup_printf("%s\nturn p to %d\nresult x = lowest(p)",
                                              dice[i].start, fits ? dice[i].has : dice[i].lacks);
      g_autoptr(GError) error = NULL;
      g_autoptr(PipJoint) tally = play(text, NULL, 1, NULL, &error);
      if (!fits) {
        assert_error_has(error, text, "no such face");
        continue;
      }
      g_assert_no_error(error);
      g_assert_cmpuint(tally->length, ==, 1);
    }
  }
}

static void test_turned_endless_formula(void) {
  g_autoptr(PipJoint) tally =
      play("die wild = d6!\nroll wild as p\nturn p to 601\nresult p", NULL, 1, NULL, NULL);
  g_assert_cmpuint(tally->length, ==, 1);
}

static void note_step(gpointer log, const PipGame *game, PipPlayEvent event, const PipStep *step,
                      guint index) {
  PipSituation situation = pip_game_get_situation(game);
  int slot = step->target >= 0 ? step->target : step->pieces.hand;
  const GArray *hand = situation.hands[slot];
  if (event == PIP_PLAY_ENDS)
    g_string_append_printf(log, "%d/%zu ", hand ? (int)hand->len : (int)situation.numbers[slot],
                           situation.n_repeats);
}

static void test_observer(void) {
  g_autoptr(PipSteps) steps = parse_steps(
      "roll 4d6 as pool\n# twice\nrepeat 2 times counting n\ndiscard lowest of pool\nend\n"
      "result total = pool",
      NULL);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipGame) game = pip_game_new(steps, NULL, always_last, NULL, budget, NULL);
  g_autoptr(GString) log = g_string_new(NULL);
  game->observe = note_step;
  game->observer = log;
  g_assert_true(pip_game_play(game, &(gint64){0}, NULL));
  g_assert_cmpstr(log->str, ==, "4/0 3/1 2/1 2/0 12/0 ");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_case_tests("/steps/sample/case", test_every_way);
  g_test_add_func("/steps/sample/seed-decides", test_seed_decides);
  g_test_add_func("/steps/sample/given-discards", test_given_discards);
  g_test_add_func("/steps/sample/shared-errors", test_shared_errors_lie_in_own_text);
  g_test_add_func("/steps/sample/turned-formulas", test_turned_formulas);
  g_test_add_func("/steps/sample/turned-endless-formula", test_turned_endless_formula);
  g_test_add_func("/steps/sample/observer", test_observer);
  return g_test_run();
}
