#include "enumerate.h"

#include "steps/play/game.h"

#define MAX_FORKS 60
#define LEAST_CHANCE 1e-9
#define MAX_ELIGIBLE 10

typedef enum {
  FORK_CHANCE,
  FORK_HIGHEST,
  FORK_LOWEST,
} ForkKind;

typedef struct {
  ForkKind kind;
  guint64 taken, n_ways;
  double value; /* of the ways taken so far: their sum, or the best */
} Fork;

/* Counts through the sequences of tosses and choices like an odometer. */
typedef struct {
  const PipSteps *steps;
  Fork forks[MAX_FORKS];
  int length, at;
  double chance;
  gboolean is_cut, has_too_many_options;
  GRand *random; /* finishes a way that is too long to count */
} Path;

static guint64 take_fork(Path *self, ForkKind kind, guint64 n_ways) {
  if (n_ways == 1)
    return 0;
  self->is_cut |= self->at == MAX_FORKS || self->chance < LEAST_CHANCE;
  if (self->is_cut)
    return g_rand_int_range(self->random, 0, (gint32)n_ways);
  if (self->at == self->length)
    self->forks[self->length++] = (Fork){kind, 0, n_ways};
  g_assert_cmpuint(self->forks[self->at].n_ways, ==, n_ways);
  if (kind == FORK_CHANCE)
    self->chance /= (double)n_ways;
  return self->forks[self->at++].taken;
}

/* Takes the value of the way just played, and leaves that of the whole tree after the last. */
static gboolean next_way(Path *self, double *value) {
  for (; self->length; self->length--) {
    Fork *fork = &self->forks[self->length - 1];
    if (fork->kind == FORK_CHANCE)
      fork->value += *value;
    else if (!fork->taken || (*value > fork->value) == (fork->kind == FORK_HIGHEST))
      fork->value = *value;
    if (++fork->taken < fork->n_ways)
      return TRUE;
    *value = fork->kind == FORK_CHANCE ? fork->value / (double)fork->n_ways : fork->value;
  }
  return FALSE;
}

static guint64 toss(gpointer path, guint64 bound) {
  return take_fork(path, FORK_CHANCE, bound);
}

static guint64 take_option(Path *self, const PipStep *step, guint64 n_options) {
  gboolean wants_high = self->steps->aim->highest != step->by_opponent;
  return take_fork(self, wants_high ? FORK_HIGHEST : FORK_LOWEST, n_options);
}

typedef struct {
  PipPlayer player;
  Path *path;
  PipGame *game;
} Trier;

static gboolean try_choices(PipPlayer *player, const PipStep *step, const PipSituation *situation,
                            gint64 *choice, GError **error) {
  Trier *self = (Trier *)player;
  gint64 first = 0, last = step->blocks ? step->blocks->len - 1 : 0;
  if (!step->blocks && (!pip_sample_node(&self->game->sampler, step->formula, &first, error) ||
                        !pip_sample_node(&self->game->sampler, step->upper, &last, error)))
    return FALSE;
  *choice = first + (gint64)take_option(self->path, step, last - first + 1);
  return TRUE;
}

static gboolean try_picks(PipPlayer *player, const PipStep *step, const PipSituation *situation,
                          gint64 count, const gboolean *eligible, gboolean *picked,
                          GError **error) {
  Trier *self = (Trier *)player;
  const GArray *hand = situation->hands[step->pieces.hand];
  int n_eligible = 0;
  for (guint i = 0; i < hand->len; i++)
    n_eligible += eligible[i];
  self->path->has_too_many_options |= n_eligible > MAX_ELIGIBLE;
  n_eligible = MIN(n_eligible, MAX_ELIGIBLE);
  gint64 most = step->pieces.pick == PIP_PICK_ANY ? n_eligible : CLAMP(count, 0, n_eligible);
  gint64 fewest = step->pieces.pick == PIP_PICK_ANY_N ? most : 0;
  guint subsets[1 << MAX_ELIGIBLE] = {0}, n_subsets = 0;
  for (guint subset = 0; subset < 1U << n_eligible; subset++)
    if (__builtin_popcount(subset) >= fewest && __builtin_popcount(subset) <= most)
      subsets[n_subsets++] = subset;
  guint subset = subsets[take_option(self->path, step, n_subsets)];
  for (guint i = 0; i < hand->len; i++) {
    picked[i] = eligible[i] && subset & 1;
    subset >>= eligible[i];
  }
  return TRUE;
}

static void count_way(Enumeration *found, const Path *path, const PipGame *game,
                      const gint64 *results) {
  if (path->is_cut) {
    found->uncounted += path->chance;
  } else if (!game->ruled_out_by) {
    *(double *)pip_rows_intern(&found->rows, results, game->sampler.budget, NULL) += path->chance;
    found->counted += path->chance;
  }
}

void enumerate(const PipSteps *steps, const PipBindings *knobs, PipPlayer *player, int max_ways,
               Enumeration *found) {
  *found = (Enumeration){PIP_ROWS_WITH(steps->results->len, double)};
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  Path path = {.steps = steps, .random = random};
  g_autoptr(PipGame) game = pip_game_new(steps, knobs, toss, &path, budget, &found->error);
  if (!game)
    return;
  Trier trier = {{try_choices, try_picks}, &path, game};
  game->player = player ? player : &trier.player;
  g_autofree gint64 *results = g_new0(gint64, steps->results->len);
  do {
    path.at = path.is_cut = 0;
    path.chance = 1;
    gint64 aim = 0;
    found->is_too_large = --max_ways < 0 || path.has_too_many_options;
    if (found->is_too_large || !pip_game_play(game, results, &found->error) ||
        (steps->has_choice && !player &&
         !pip_sample_node(&game->sampler, steps->aim->formula, &aim, &found->error)))
      return;
    count_way(found, &path, game, results);
    found->best = (double)aim;
  } while (next_way(&path, &found->best));
  found->is_too_large = path.has_too_many_options;
}

void enumeration_clear(Enumeration *self) {
  pip_rows_clear(&self->rows);
  g_clear_error(&self->error);
}
