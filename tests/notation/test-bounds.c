/* What is claimed about endless rolls beyond their cut. */

#include "engine/bounds.h"
#include "engine/chance.h"
#include "engine/statistics.h"
#include "notation/sampler.h"
#include "random-formula.h"
#include "support.h"

#define NONE G_MAXINT64
#define UNKNOWN G_MININT64
#define N_LOADED_ROLLS 200
#define DEEPER 150
#define WORK_FOR_DEEPER 30000000

static void test_bounds_stay_true(void) {
  static const struct {
    const char *formula;
    gint64 min, max;
  } cases[] = {
      {"1000d6", 1000, 6000},
      {"1000d6 >= 5999", 0, 1},
      {"1000d20kh10", 10, 200},
      {"matches(400d10)", 40, 400},
      {"kills(7, 1000, d6)", 142, 500},
      {"rounds_to_kill(2000, d6)", 334, 2000},
      {"rounds_to_kill(500, d6 - 1)", 100, NONE},
      {"d6!", 1, NONE},
      {"-d6!", NONE, -1},
      {"d6! * dF", NONE, NONE},
      {"d6! >= 500", 0, 1},
      {"d6!!cs>=500", 0, 1},
      {"min(d6!, 500)", 1, 500},
      {"d6!!max500", 1, 500},
      {"{d6!!, 500}kl1", 1, 500},
      {"{d6!!, d8!!}kl1", 1, NONE},
      {"mod(d6!, 1000)", 0, 999},
      {"1000 / d6!", 0, 1000},
      {"d6!kh40", 1, 240},
      {"3d6!dl1", 2, NONE},
      {"3d6!dh1", 2, NONE},
      {"matches(3d6!)", 1, NONE},
      {"run(2d6!)", 1, 3},
      {"(d6!)d6kh3", 1, 18},
      {"d(d6!)", 1, NONE},
      {"let x = d6! in x - x", 0, 0},
      {"let x = d6! in x == 1000", 0, 1},
      {"let x = -d6! in x < -1000 and x > -1002", 0, 1},
      {"let x = d6! in x / 50", 0, NONE},
      {"let x = d6! in min(x, 500)", 1, 500},
      {"let x = d4! in (x)d2", 1, NONE},
      {"let a = d6! in let b = d6! in if a > b then a - b else 0", 0, NONE},
      {"let a = d6! in let b = d6! in if a > b then b else 0", 0, NONE},
      {"let p = 2d6!! in highest(p) - lowest(p)", 0, NONE},
      {"let p = 2d6! in (p >= 100) + highest(p)", 1, 7},
      {"d6! + 1", 2, NONE},
      {"let x = d6! in x + 1", 2, NONE},
      {"min(d6!, 1000)", 1, 1000},
      {"d6! == 6", 0, 0},
      {"let x = d6! in x == 6", 0, 0},
      {"let x = d6! in x == 150", 0, 0},
      {"{d6!!, d8!!}kh1 == 24", 0, 0},
      {"let x = d6! in x - 600 == 400", 0, 1},
      {"let p = 2d6! in min(count(p >= 5), 1000)", 0, 1000},
      {"let r = d20 in if r == 10 then d6! else 0", 0, NONE},
      {"kills(500, 3, d6!)", 0, 3},
      {"rounds_to_kill(500, d6!)", 1, 500},
      /* These have bounds, but intervals do not show them. */
      {"d6! == 6000000", 0, UNKNOWN},
      {"let x = d6! in x * x - x * x", UNKNOWN, UNKNOWN},
      {"mod(d6!, 6)", UNKNOWN, 5},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i].formula);
    g_autoptr(PipDist) dist = result_of(cases[i].formula);
    g_assert_cmpint(dist->unbounded_below    ? NONE
                    : pip_dist_has_min(dist) ? pip_dist_min(dist)
                                             : UNKNOWN,
                    ==, cases[i].min);
    g_assert_cmpint(dist->unbounded_above    ? NONE
                    : pip_dist_has_max(dist) ? pip_dist_max(dist)
                                             : UNKNOWN,
                    ==, cases[i].max);
  }
}

static void test_only_what_is_proved_is_impossible(void) {
  static const struct {
    const char *formula;
    gint64 outcome;
    gboolean ruled_out;
  } cases[] = {
      {"d6!", 6, TRUE},
      {"d6!", 6001, FALSE},
      {"let x = d6! in x - 6", 0, TRUE},
      {"let p = 2d6!! in highest(p)", 12, TRUE},
      {"d6! - 1001", 0, FALSE},
      {"let x = d6! in x - 600 == 400", 1, FALSE},
      {"let x = d6! in x - 600000 == 400", 1, FALSE},
      {"let p = 2d6! in count(p >= 5) == 200", 1, FALSE},
      {"let x = d6! in if x == 1000001 then 3 else x * 2", 3, FALSE},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipDist) dist = result_of(cases[i].formula);
    PipChance chance = pip_dist_chance(dist, cases[i].outcome, cases[i].outcome);
    g_assert_cmpint(chance.possible, !=, cases[i].ruled_out);
    g_assert_cmpuint(chance.denominator, ==, cases[i].ruled_out);
  }
}

static void test_division_is_refused_on_proof(void) {
  const char *refused[] = {"let x = d6! in 1/(x - 600 - 401)", "1 / (d6! - 1001)",
                           "0 * mod(5, d6! - 10001)", "if d6! == 1001 then 1 / 0 else 2",
                           "let p = d6! in 1 / (count(p == 6) - 100)"};
  const char *working[] = {"let x = d6! in let y = d6! in if x == y then 0 else 10/(x-y)",
                           "1 / (d6! - 1002)", "10 / (2 * d6! - 1001)",
                           "let x = d6! in x * x * x * x * x * x * x / (x - 1002)"};
  g_autoptr(PipMemo) memo = pip_memo_new();
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  /* Twice, because a remembered part must not hide the doubt. */
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(refused); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PipFormula) formula = pip_formula_parse(refused[i / 2], NULL);
    g_test_message("%s", refused[i / 2]);
    g_assert_null(pip_formula_evaluate(formula, NULL, memo, budget, &error));
    g_assert_cmpstr(error->message, ==, "This can divide by 0");
  }
  for (gsize i = 0; i < G_N_ELEMENTS(working); i++)
    pip_dist_unref(result_of(working[i]));
}

/* Dice that show one face for a long streak, and so go far past any cut. */
typedef struct {
  GRand *random;
  int streak;
  gboolean high;
} Loaded;

static guint64 choose_loaded(gpointer data, guint64 bound) {
  Loaded *self = data;
  if (self->streak == 0 && g_rand_int_range(self->random, 0, 4) == 0) {
    self->streak = g_rand_int_range(self->random, 1, 200);
    self->high = g_rand_int_range(self->random, 0, 3) > 0;
  }
  if (self->streak == 0)
    return g_rand_int_range(self->random, 0, (gint32)MIN(bound, G_MAXINT32));
  self->streak--;
  return self->high ? bound - 1 : 0;
}

/* Returns how many of the rolls were not listed. */
static int check_loaded_rolls(const PipFormula *formula, const PipDist *dist, GRand *random) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autofree gint64 *slots = g_new0(gint64, formula->n_slots + 1);
  g_autofree GArray **bound_dice = g_new0(GArray *, formula->n_slots + 1);
  int n_unlisted = 0;
  for (int i = 0; i < N_LOADED_ROLLS; i++) {
    PipSampler sampler = {choose_loaded, &(Loaded){random}, slots, bound_dice, budget};
    gint64 value = 0;
    g_assert_true(pip_sample_node(&sampler, formula->root, &value, NULL));
    if (!pip_dist_chance(dist, value, value).possible)
      g_error("%" G_GINT64_FORMAT " was rolled, but is called impossible", value);
    gsize index = pip_dist_search(dist, value);
    n_unlisted += index == dist->length || dist->values[index] != value;
  }
  return n_unlisted;
}

/* Returns how many ends still rest on their proof alone. */
static int check_deeper_list(const PipDist *dist, const PipDist *deeper) {
  int n_unconfirmed = 0;
  for (gsize i = 0; i < deeper->length; i++)
    g_assert_true(pip_dist_chance(dist, deeper->values[i], deeper->values[i]).possible);
  gint64 median = pip_dist_quantile(dist, 0.5);
  /* A side without a bound must grow, unless a doubt has already taken it this far out. */
  if (dist->unbounded_above && dist->weights[dist->length - 1] > 1e-100)
    g_assert_cmpuint(deeper->length - pip_dist_search(deeper, median), >,
                     dist->length - pip_dist_search(dist, median));
  if (dist->unbounded_below && dist->weights[0] > 1e-100)
    g_assert_cmpuint(pip_dist_search(deeper, median), >, pip_dist_search(dist, median));
  /* An outcome that only a witness showed has a token weight. Now it must have a real one. */
  for (int side = 0; side < 2; side++) {
    gsize last = side ? dist->length - 1 : 0, index = pip_dist_search(deeper, dist->values[last]);
    if (dist->weights[last] < 1e-300)
      n_unconfirmed += index == deeper->length || deeper->values[index] != dist->values[last] ||
                       deeper->weights[index] < 1e-300;
  }
  return n_unconfirmed;
}

static void test_random_endless_formulas(void) {
  static const char *const rules[128] = {
      ['T'] = "2dDAMS|dDAMS|dDBM|(d3-1)dDBS|(d6!)d2S|d(d6!)|{d6!!,dD,-d8!}S|(V)d6BS",
      ['D'] = "6|8|{-2,0,1..4}|{-6..-1}|{1:3,2..4,6:2}",
      ['A'] = "B|B|B|B|ro1B|rr2B|ro>=5B",
      ['B'] = "!|!!|!|!!|!1|!!1|!o|!2..3",
      ['V'] = "1|2|3|0|6|(X)|(X)",
      ['Y'] = "V|V|X|(-X)|40|200|(X + 200)|(-3)",
      ['Z'] = "X|X|X|d3|d6!|d6!|(-d8!)|Y",
      ['N'] = "a|a|b|Y|a - b|2 * b - a|a + Y",
      ['K'] = "N > N|N <= N|N == N|N != N|N|not (N < N)|N >= N and N < Y|N < N or N == Y",
      ['J'] = "N|-N|(N) * (N)|min(N, Y)|if K then N else N",
      ['I'] = "(let a = d6! in let b = Z in if K then (J) else (J))",
      ['E'] =
          ("I|I|I|I|I|T|TcsC|TcsCdfC|R|L|L|L|L|Q|Q|(E + E)|(E - E)|(E * Y)|(E / d2)|round(E / (-3))|"
           "(Y / max(E, 1))|mod(E, 3)|mod(Y, abs(E) + 1)|min(E, Y)|max(E, E)|abs(E - Y)|"
           "(E > Y)|(E == Y or E < X)|(not E)|(if X > Y then E else -E)|"
           "(if X != Y and E then X - Y else E)|repeat(min(Z, 3), E)|kills(200, 2, Z, E)|"
           "rounds_to_kill(9, max(Z, d2 - 1))"),
  };
  g_autoptr(GRand) random = g_rand_new_with_seed(11);
  int n_formulas = g_test_thorough() ? 5000 : 250, n_rolled = 0, n_deeper = 0, n_unlisted = 0;
  int n_unconfirmed = 0;
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  while (n_rolled < n_formulas) {
    g_autofree char *text = random_formula(random, rules, 1 + n_rolled % 2);
    g_test_message("%s", text);
    g_autoptr(GError) error = NULL;
    g_autoptr(PipFormula) formula = pip_formula_parse(text, &error);
    g_assert_no_error(error);
    /* A depth of 1 changes nothing, but brings a limit on work that passes over slow formulas. */
    g_autoptr(PipBudget) limited = pip_budget_new_deeper(budget, 1, WORK_FOR_DEEPER / 10);
    g_autoptr(PipDist) dist = pip_formula_evaluate(formula, NULL, NULL, limited, &error);
    if (!dist) {
      g_assert_error(error, PIP_ERROR, PIP_ERROR_SIZE_LIMIT);
      continue;
    }
    if (!strchr(text, '!'))
      continue;
    n_rolled++;
    n_unlisted += check_loaded_rolls(formula, dist, random) > 0;
    g_autoptr(PipBudget) further = pip_budget_new_deeper(budget, DEEPER, WORK_FOR_DEEPER);
    g_autoptr(PipDist) deeper = pip_formula_evaluate(formula, NULL, NULL, further, NULL);
    if (deeper)
      n_unconfirmed += check_deeper_list(dist, deeper);
    n_deeper += deeper != NULL;
  }
  g_test_message("%d went past the cut, %d were listed deeper", n_unlisted, n_deeper);
  /* A long run meets a few witnesses that lie deeper still. The usual one meets none. */
  g_assert_cmpint(n_unconfirmed, <=, n_formulas / 300);
  g_assert_cmpint(n_unlisted, >, n_formulas / 4);
  g_assert_cmpint(n_deeper, >, n_formulas * 3 / 4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bounds/stay-true", test_bounds_stay_true);
  g_test_add_func("/bounds/only-what-is-proved-is-impossible",
                  test_only_what_is_proved_is_impossible);
  g_test_add_func("/bounds/division-is-refused-on-proof", test_division_is_refused_on_proof);
  g_test_add_func("/bounds/random-endless-formulas", test_random_endless_formulas);
  return g_test_run();
}
