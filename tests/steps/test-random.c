/* Random steps against brute force, and the exact evaluator's shortcuts against one another. */

#include <math.h>

#include "enumerate.h"
#include "evaluate/steps.h"
#include "steps/sample.h"
#include "support.h"
#include "writer.h"

#define MAX_WAYS 10000
#define N_ROLLS 2000
#define TOLERANCE 1e-12
#define FIRST_SEED 151
#define N_PROGRAMS 150

/* The usual programs all finish. Among others, a few with explosions are too large. */
static PipBudget *new_budget(void) {
  return pip_budget_new(NULL, g_getenv("PIPSMITH_SEEDS") ? 1 : 0);
}

/* What became of each program. */
typedef enum {
  REFUSED,    /* a step that its hand cannot follow */
  FAILED,     /* for the evaluator and the sampler alike */
  ENUMERATED, /* in every way */
  BOUNDED,    /* in every way but the rarest of endlessly many */
  SAMPLED,    /* it has too many ways */
  UNCHECKED,  /* too large for the evaluator, or its error was too rare to find */
  N_FATES,
} Fate;

typedef struct {
  const char *text;
  const PipSteps *steps;
  const PipJoint *exact;
  int *n_unfinished; /* evaluations that ran out without some shortcut */
} Program;

G_GNUC_PRINTF(2, 3) static void report(const Program *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_test_message("WRONG: %s\n%s", message, self->text);
  g_test_fail();
}

static double chance_at(const PipJoint *joint, gsize row) {
  return joint->weights[row] / joint->total;
}

typedef struct {
  double first, second;
} Pair;

static Pair *pair_for(PipRows *pairs, const gint64 *row) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  return pip_rows_intern(pairs, row, budget, NULL);
}

static PipRows start_pairs(const PipJoint *exact) {
  PipRows pairs = PIP_ROWS_WITH(exact->n_columns, Pair);
  for (gsize i = 0; i < exact->length; i++)
    pair_for(&pairs, pip_joint_row(exact, i))->first += chance_at(exact, i);
  return pairs;
}

static gboolean is_limit(const GError *error) {
  return pip_error_is_interruption(error) ||
         g_error_matches(error, PIP_ERROR, PIP_ERROR_SIZE_LIMIT);
}

static void check_shortcuts(const Program *self, PipShortcuts shortcuts) {
  g_autoptr(PipBudget) budget = new_budget();
  g_autoptr(GError) error = NULL;
  g_autoptr(PipJoint) other = pip_steps_evaluate_with(self->steps, NULL, shortcuts, budget, &error);
  if (is_limit(error)) {
    g_test_message("Unfinished with shortcuts %#x: %s", shortcuts, error->message);
    ++*self->n_unfinished;
    return;
  }
  if (!other != !self->exact) {
    report(self, "with shortcuts %#x: %s", shortcuts, other ? "no error" : error->message);
    return;
  }
  if (!other)
    return;
  g_auto(PipRows) pairs = start_pairs(self->exact);
  for (gsize i = 0; i < other->length; i++)
    pair_for(&pairs, pip_joint_row(other, i))->second += chance_at(other, i);
  for (gsize i = 0; i < pairs.length; i++) {
    const Pair *pair = pip_rows_get_note(&pairs, i);
    if (fabs(pair->first - pair->second) > TOLERANCE) {
      report(self, "with shortcuts %#x: %.15g, not %.15g", shortcuts, pair->second, pair->first);
      return;
    }
  }
}

static void compare_with_ways(const Program *self, const Enumeration *ways) {
  g_auto(PipRows) pairs = start_pairs(self->exact);
  for (gsize i = 0; i < ways->rows.length; i++)
    pair_for(&pairs, pip_rows_get(&ways->rows, i))->second =
        *(const double *)pip_rows_get_note(&ways->rows, i);
  double most = ways->counted + ways->uncounted;
  for (gsize i = 0; i < pairs.length; i++) {
    const Pair *pair = pip_rows_get_note(&pairs, i);
    gboolean is_whole = !ways->uncounted;
    if (pair->first < pair->second / most - TOLERANCE ||
        pair->first > (pair->second + ways->uncounted) / most + TOLERANCE ||
        (is_whole && !pair->first != !pair->second)) {
      report(self, "the row of %" G_GINT64_FORMAT " has %.15g, but the ways give %.15g",
             *pip_rows_get(&pairs, i), pair->first, pair->second / most);
      return;
    }
  }
}

static void compare_with_sample(const Program *self, PipPlayer *player) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(GError) error = NULL;
  gint64 n_counted = 0;
  g_autoptr(PipJoint) sample =
      pip_steps_sample(self->steps, NULL, player, N_ROLLS, 1, &n_counted, budget, &error);
  if (!sample) {
    if (!strstr(error->message, "none of the playtest"))
      report(self, "the playtest fails: %s", error->message);
    return;
  }
  g_auto(PipRows) pairs = start_pairs(self->exact);
  for (gsize i = 0; i < sample->length; i++)
    pair_for(&pairs, pip_joint_row(sample, i))->second = chance_at(sample, i);
  for (gsize i = 0; i < pairs.length; i++) {
    const Pair *pair = pip_rows_get_note(&pairs, i);
    if (!is_plausible(pair->second, pair->first, n_counted)) {
      report(self, "the row of %" G_GINT64_FORMAT " has %g, but a playtest gives %g",
             *pip_rows_get(&pairs, i), pair->first, pair->second);
      return;
    }
  }
}

/* The aim is the first result. Returns whether every option could be tried. */
static gboolean check_best_play(const Program *self) {
  g_auto(Enumeration) options = {0};
  enumerate(self->steps, NULL, NULL, MAX_WAYS, &options);
  if (options.error)
    report(self, "an option fails: %s", options.error->message);
  if (options.error || options.is_too_large || options.uncounted)
    return FALSE;
  double mean = 0;
  for (gsize i = 0; i < self->exact->length; i++)
    mean += (double)*pip_joint_row(self->exact, i) * chance_at(self->exact, i);
  if (fabs(mean - options.best) > 10 * TOLERANCE * MAX(1, fabs(mean)))
    report(self, "best play gives %.15g, but trying every option gives %.15g", mean, options.best);
  return TRUE;
}

static Fate check_result(const Program *self, int *n_best_plays) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(GError) error = NULL;
  PipPlayer *player = NULL;
  if (self->steps->has_choice) {
    *n_best_plays += check_best_play(self);
    player = pip_best_player_new(self->steps, NULL, budget, &error);
    g_assert_no_error(error);
  }
  g_auto(Enumeration) ways = {0};
  enumerate(self->steps, NULL, player, MAX_WAYS, &ways);
  if (ways.error)
    report(self, "a way fails: %s", ways.error->message);
  else if (ways.is_too_large)
    compare_with_sample(self, player);
  else
    compare_with_ways(self, &ways);
  g_clear_pointer(&player, pip_best_player_free);
  return ways.is_too_large ? SAMPLED : ways.uncounted ? BOUNDED : ENUMERATED;
}

static Fate check_error(const Program *self, const GError *error) {
  g_free(describe_error(error, self->text));
  g_auto(Enumeration) ways = {0};
  enumerate(self->steps, NULL, NULL, MAX_WAYS, &ways);
  if (ways.error || (!ways.is_too_large && !ways.counted))
    return FAILED;
  if (!ways.is_too_large && !ways.uncounted)
    report(self, "every way works, but the evaluator says: %s", error->message);
  return UNCHECKED;
}

static Fate check_program(const char *text, int *n_best_plays, int *n_unfinished) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipSteps) steps = pip_steps_parse(text, NULL, &error);
  if (!steps) {
    assert_error_has(error, text, "has this face");
    return REFUSED;
  }
  g_autofree char *printed = pip_steps_print(steps);
  g_assert_cmpstr(printed, ==, text);
  g_autoptr(PipBudget) budget = new_budget();
  g_autoptr(PipJoint) exact = pip_steps_evaluate(steps, NULL, NULL, budget, &error);
  if (is_limit(error)) {
    g_test_message("Too large: %s\n%s", error->message, text);
    return UNCHECKED;
  }
  Program program = {text, steps, exact, n_unfinished};
  Fate fate = exact ? check_result(&program, n_best_plays) : check_error(&program, error);
  /* Without its shortcuts, the evaluator would list the ways too. */
  gboolean is_small = fate == ENUMERATED || fate == FAILED;
  for (guint flag = 1; flag < PIP_SHORTCUTS_ALL; flag <<= 1)
    if (is_small || flag != PIP_SHORTCUT_FORGET)
      check_shortcuts(&program, PIP_SHORTCUTS_ALL & ~flag);
  if (is_small)
    check_shortcuts(&program, 0);
  return fate;
}

/* PIPSMITH_SEEDS=FIRST..LAST tries other programs. */
static void test_random_steps(void) {
  const char *seeds = g_getenv("PIPSMITH_SEEDS");
  char *rest = NULL;
  guint32 first = seeds ? g_ascii_strtoull(seeds, &rest, 10) : FIRST_SEED;
  guint32 last =
      seeds ? g_ascii_strtoull(rest + strspn(rest, "."), NULL, 10) : FIRST_SEED + N_PROGRAMS - 1;
  int fates[N_FATES] = {0}, n_best_plays = 0, n_unfinished = 0;
  for (guint32 seed = first; seed <= last; seed++) {
    g_autofree char *text = write_random_steps(seed);
    g_test_message("Seed %u%s%s", seed, first == last ? "\n" : "", first == last ? text : "");
    fates[check_program(text, &n_best_plays, &n_unfinished)]++;
  }
  g_test_message(
      "%d enumerated, %d bounded, %d sampled, %d failed alike, %d refused, %d unchecked; "
      "%d with every option tried; %d runs without a shortcut unfinished",
      fates[ENUMERATED], fates[BOUNDED], fates[SAMPLED], fates[FAILED], fates[REFUSED],
      fates[UNCHECKED], n_best_plays, n_unfinished);
  if (seeds)
    return;
  g_assert_cmpint(fates[ENUMERATED], >, N_PROGRAMS / 2);
  g_assert_cmpint(n_best_plays, >, N_PROGRAMS / 8);
  g_assert_cmpint(fates[UNCHECKED], <=, N_PROGRAMS / 50);
  g_assert_cmpint(n_unfinished, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/steps/random", test_random_steps);
  return g_test_run();
}
