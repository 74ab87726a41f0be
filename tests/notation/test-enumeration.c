/* Random formulas against brute force: the sampler is led through every way the dice can fall.
 * Where there are too many, it rolls at random. test-bounds.c goes past the cut of endless rolls.
 */

#include <math.h>

#include "notation/sampler.h"
#include "random-formula.h"
#include "support.h"

#define MAX_TOSSES 15
#define MAX_PATHS 20000
#define N_SAMPLES 10000

/* Counts through the sequences of tosses like an odometer. */
typedef struct {
  guint64 choices[MAX_TOSSES], bounds[MAX_TOSSES];
  int length, at;
  gboolean too_long;
  GRand *random; /* finishes a sequence that is too long to count */
} Path;

static guint64 choose(gpointer data, guint64 bound) {
  Path *path = data;
  if (path->at == MAX_TOSSES) {
    path->too_long = TRUE;
    return g_rand_int_range(path->random, 0, (gint32)bound);
  }
  if (path->at == path->length) {
    path->choices[path->length] = 0;
    path->bounds[path->length++] = bound;
  }
  return path->choices[path->at++];
}

static gboolean next_path(Path *path) {
  while (path->length && ++path->choices[path->length - 1] == path->bounds[path->length - 1])
    path->length--;
  path->at = path->too_long = 0;
  return path->length > 0;
}

typedef struct {
  const PipFormula *formula;
  PipSampler sampler;
  Path path;
} Player;

static void player_init(Player *self, const PipFormula *formula, PipBudget *budget) {
  *self = (Player){formula,
                   {choose, &self->path, g_new0(gint64, formula->n_slots + 1),
                    g_new0(GArray *, formula->n_slots + 1), budget},
                   {.random = g_rand_new_with_seed(1)}};
}

static void player_clear(Player *self) {
  g_free(self->sampler.slots);
  g_free(self->sampler.bound_dice);
  g_rand_free(self->path.random);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Player, player_clear)

/* The index of the outcome that comes up. */
static gsize play(Player *self, const PipDist *exact) {
  gint64 value = 0;
  g_assert_true(pip_sample_node(&self->sampler, self->formula->root, &value, NULL));
  g_assert_cmpfloat(chance_of(exact, value), >, 0);
  return pip_dist_search(exact, value);
}

/* Returns FALSE if the formula has too many ways to fall, or too much beyond the longest path. */
static gboolean check_by_enumeration(Player *self, const PipDist *exact) {
  g_autofree double *counted = g_new0(double, exact->length);
  double uncounted = 0;
  int n_paths = 0;
  do {
    gsize index = play(self, exact);
    double chance = 1;
    for (int i = 0; i < self->path.length; i++)
      chance /= (double)self->path.bounds[i];
    *(self->path.too_long ? &uncounted : &counted[index]) += chance;
    if (++n_paths == MAX_PATHS)
      return FALSE;
  } while (next_path(&self->path));

  for (gsize i = 0; i < exact->length; i++) {
    g_assert_cmpfloat(pip_dist_probability(exact, i), >, counted[i] - 1e-12);
    g_assert_cmpfloat(pip_dist_probability(exact, i), <, counted[i] + uncounted + 1e-12);
    g_assert_true(counted[i] > 0 || uncounted > 0);
  }
  g_assert_true(uncounted > 0 || (pip_dist_has_min(exact) && pip_dist_has_max(exact)));
  return uncounted < 0.01;
}

/* By the Dvoretzky-Kiefer-Wolfowitz inequality, a right answer strays this far once in 10^8. */
static void check_by_sampling(Player *self, const PipDist *exact) {
  g_autofree double *counted = g_new0(double, exact->length);
  for (int i = 0; i < N_SAMPLES; i++) {
    self->path.at = MAX_TOSSES;
    counted[play(self, exact)] += 1.0 / N_SAMPLES;
  }
  double gap = 0;
  for (gsize i = 0; i < exact->length; i++) {
    gap += counted[i] - pip_dist_probability(exact, i);
    g_assert_cmpfloat(fabs(gap), <, sqrt(log(2e8) / (2 * N_SAMPLES)));
  }
}

/* A formula may be refused only if playing it goes wrong too. */
static void check_refusal(Player *self, const GError *refusal) {
  g_assert_error(refusal, PIP_ERROR, PIP_ERROR_INVALID);
  for (int i = 0; i < N_SAMPLES; i++) {
    g_autoptr(GError) error = NULL;
    gint64 value = 0;
    self->path.at = MAX_TOSSES;
    if (!pip_sample_node(&self->sampler, self->formula->root, &value, &error))
      return;
  }
  g_error("Refused, but it can be played: %s", refusal->message);
}

static void test_random_formulas(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  /* One memo for all, so that a wrongly shared result shows. */
  g_autoptr(PipMemo) memo = pip_memo_new();
  int n_formulas = g_test_thorough() ? 20000 : 600, n_sampled = 0, n_refused = 0;
  for (int i = 0; i < n_formulas; i++) {
    g_autofree char *text = random_formula(random, NULL, 1 + i % 3 / 2);
    g_test_message("%s", text);
    g_autoptr(GError) error = NULL;
    g_autoptr(PipFormula) formula = pip_formula_parse(text, &error);
    g_assert_no_error(error);
    g_autoptr(PipDist) exact = pip_formula_evaluate(formula, NULL, memo, budget, &error);
    g_auto(Player) player = {0};
    player_init(&player, formula, budget);
    if (!exact) {
      check_refusal(&player, error);
      n_refused++;
    } else if (!check_by_enumeration(&player, exact)) {
      check_by_sampling(&player, exact);
      n_sampled++;
    }
  }
  g_test_message("%d sampled, %d refused", n_sampled, n_refused);
  g_assert_cmpint(n_sampled + n_refused, <, n_formulas / 10);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/enumeration/random-formulas", test_random_formulas);
  return g_test_run();
}
