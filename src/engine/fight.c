#include "engine/fight.h"

#include <glib/gi18n.h>

#include "engine/bounds.h"
#include "engine/die.h"
#include "engine/dist-private.h"
#include "engine/kernels.h"
#include "engine/mix.h"
#include "engine/sum.h"

/* Weights by foes killed and by damage on the current foe. The longer of the two runs along memory,
 * so that the inner loop is a long one. */
typedef struct {
  gint64 hit_points;
  gsize kill_step, damage_step;
  gint64 fewest, most; /* kills that are possible so far */
  gint64 worst;        /* the most damage that the current foe can have */
  double *cells, *next;
} Grid;

static void grid_clear(Grid *self) {
  pip_budget_free(self->cells);
  pip_budget_free(self->next);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, grid_clear)

static GPtrArray *clamp_attacks(const PipFight *self, PipBudget *budget, GError **error) {
  if (self->hit_points < 1) {
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("A foe needs at least 1 hit point"));
    return NULL;
  }
  g_autoptr(GPtrArray) attacks = g_ptr_array_new_with_free_func((GDestroyNotify)pip_dist_unref);
  for (gsize i = 0; i < self->n_attacks; i++) {
    PipDist *attack = pip_die_clamp(self->attacks[i], 0, self->hit_points, budget, error);
    if (!attack)
      return NULL;
    g_ptr_array_add(attacks, attack);
  }
  return g_steal_pointer(&attacks);
}

static double *cell(const Grid *grid, double *cells, gint64 kills, gint64 damage) {
  return cells + kills * grid->kill_step + damage * grid->damage_step;
}

static void strike_by_kills(Grid *grid, const PipDist *attack, double scale, gint64 kills) {
  const PipKernels *kernels = pip_kernels_get();
  const double *from = cell(grid, grid->cells, kills, 0);
  gint64 fatal_from = grid->worst + 1;
  double fatal = 0;
  for (gsize i = 0; i < attack->length; i++) {
    gint64 damage = attack->values[i];
    for (; fatal_from > grid->hit_points - damage; fatal_from--)
      fatal += from[fatal_from - 1];
    double weight = attack->weights[i] * scale;
    if (fatal_from > 0)
      kernels->add_scaled(from, fatal_from, weight, cell(grid, grid->next, kills, damage));
    if (fatal > 0)
      *cell(grid, grid->next, kills + 1, 0) += MAX(fatal * weight, PIP_TINY);
  }
}

static void strike_by_damage(Grid *grid, const PipDist *attack, double scale, gint64 before) {
  const PipKernels *kernels = pip_kernels_get();
  const double *from = cell(grid, grid->cells, grid->fewest, before);
  gsize length = grid->most - grid->fewest + 1;
  double fatal = 0;
  for (gsize i = 0; i < attack->length; i++) {
    if (attack->values[i] >= grid->hit_points - before)
      fatal += attack->weights[i];
    else
      kernels->add_scaled(from, length, attack->weights[i] * scale,
                          cell(grid, grid->next, grid->fewest, before + attack->values[i]));
  }
  if (fatal > 0)
    kernels->add_scaled(from, length, fatal * scale, cell(grid, grid->next, grid->fewest + 1, 0));
}

static double weight_of_kills(const Grid *grid, gint64 kills) {
  double weight = 0;
  for (gint64 damage = 0; damage <= grid->worst; damage++)
    weight += *cell(grid, grid->cells, kills, damage);
  return weight;
}

static gboolean strike(Grid *grid, const PipDist *attack, gboolean whole, PipBudget *budget,
                       GError **error) {
  double scale = whole ? 1 : 1 / attack->total;
  gboolean by_kills = grid->damage_step == 1;
  gint64 n_kills = grid->most - grid->fewest + 1, n_damages = grid->worst + 1;
  gsize length = by_kills ? n_damages : n_kills;
  for (gint64 line = 0; line < (by_kills ? n_kills : n_damages); line++) {
    double *spent = by_kills ? cell(grid, grid->cells, grid->fewest + line, 0)
                             : cell(grid, grid->cells, grid->fewest, line);
    if (by_kills)
      strike_by_kills(grid, attack, scale, grid->fewest + line);
    else
      strike_by_damage(grid, attack, scale, line);
    memset(spent, 0, length * sizeof *spent);
    if (!pip_budget_spend(budget, attack->length * (10 + length / 2), error))
      return FALSE;
  }
  double *spent = grid->cells;
  grid->cells = grid->next;
  grid->next = spent;
  grid->worst += MIN(pip_dist_max(attack), grid->hit_points - 1 - grid->worst);
  grid->most += weight_of_kills(grid, grid->most + 1) > 0;
  grid->fewest += weight_of_kills(grid, grid->fewest) == 0;
  return TRUE;
}

PipDist *pip_fight_kills(const PipFight *self, gint64 rounds, PipBudget *budget, GError **error) {
  g_autoptr(GPtrArray) attacks = clamp_attacks(self, budget, error);
  if (!attacks)
    return NULL;
  if (rounds > PIP_MAX_DICE) {
    pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                  _("This fight has more rounds than the limit of %d"), PIP_MAX_DICE);
    return NULL;
  }
  gboolean cut = FALSE, ends_known = TRUE;
  double total = 1, hardest = 0;
  for (guint i = 0; i < attacks->len; i++) {
    const PipDist *attack = attacks->pdata[i];
    total *= attack->exact ? pip_power(attack->total, rounds) : PIP_EXACT_LIMIT;
    hardest = MAX(hardest, (double)pip_dist_get_bounds(attack).all.high);
    cut |= attack->cut;
    ends_known &= pip_dist_has_min(attack) && pip_dist_has_max(attack);
  }
  double most_damage = hardest * (double)rounds * attacks->len;
  if (most_damage < (double)self->hit_points)
    return pip_dist_new_constant(0);
  if (!pip_check_outcomes((double)self->hit_points, error))
    return NULL;

  gsize n_kills = (gsize)(most_damage / (double)self->hit_points) + 3;
  gsize n_damages = self->hit_points;
  gboolean by_kills = n_damages >= n_kills / 2, whole = total < PIP_EXACT_LIMIT;
  g_auto(Grid) grid = {self->hit_points, by_kills ? n_damages : 1, by_kills ? 1 : n_kills};
  if (!(grid.cells = pip_budget_alloc(budget, n_kills * n_damages, sizeof(double), error)) ||
      !(grid.next = pip_budget_alloc(budget, n_kills * n_damages, sizeof(double), error)))
    return NULL;
  grid.cells[0] = 1;
  for (gint64 i = 0; i < rounds * attacks->len; i++)
    if (!strike(&grid, attacks->pdata[i % attacks->len], whole, budget, error))
      return NULL;

  g_autoptr(PipMix) mix = pip_mix_new(whole, budget);
  /* More damage never kills fewer, so the weakest and the hardest blows give the bounds. */
  if (cut)
    pip_mix_mark_cut(mix, ends_known ? (PipInterval){grid.fewest, grid.most} : PIP_INTERVAL_ANY);
  for (gint64 kills = grid.fewest; kills <= grid.most; kills++) {
    double weight = weight_of_kills(&grid, kills);
    if (weight > 0 && !pip_mix_add_value(mix, kills, weight, error))
      return NULL;
  }
  return pip_mix_finish(mix, error);
}

/* Against a single foe, the order of the attacks makes no difference. */
static PipDist *damage_per_round(const PipFight *self, PipBudget *budget, GError **error) {
  g_autoptr(GPtrArray) attacks = clamp_attacks(self, budget, error);
  if (!attacks)
    return NULL;
  g_autoptr(PipDist) damage = pip_dist_new_constant(0);
  for (guint i = 0; i < attacks->len; i++)
    if (!pip_dist_replace(&damage, pip_dist_add(damage, attacks->pdata[i], budget, error)) ||
        !pip_dist_replace(&damage, pip_die_clamp(damage, 0, self->hit_points, budget, error)))
      return NULL;
  if (pip_dist_max(damage) == 0) {
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, "%s",
                  pip_dist_has_max(damage)
                      ? _("These attacks never deal damage, so the foe can never fall")
                      : _("These attacks deal damage too rarely to say when the foe falls"));
    return NULL;
  }
  return g_steal_pointer(&damage);
}

PipDist *pip_fight_rounds_to_kill(const PipFight *self, PipBudget *budget, GError **error) {
  g_autoptr(PipDist) damage = damage_per_round(self, budget, error);
  if (!damage || !pip_check_outcomes((double)self->hit_points, error))
    return NULL;
  gint64 weakest = pip_dist_min(damage);
  gint64 first_round = (self->hit_points - 1) / pip_dist_max(damage) + 1;
  gint64 last_round = weakest ? (self->hit_points - 1) / weakest + 1 : G_MAXINT64;
  gboolean whole = damage->exact && pip_power(damage->total, last_round) < PIP_EXACT_LIMIT;

  g_auto(Grid) grid = {self->hit_points, self->hit_points, 1};
  if (!(grid.cells = pip_budget_alloc(budget, 2 * grid.kill_step, sizeof(double), error)) ||
      !(grid.next = pip_budget_alloc(budget, 2 * grid.kill_step, sizeof(double), error)))
    return NULL;
  grid.cells[0] = 1;
  g_autoptr(PipMix) mix = pip_mix_new(whole, budget);
  pip_mix_rest_on(mix, damage);
  for (gint64 round = 1; round <= last_round; round++) {
    if (!strike(&grid, damage, whole, budget, error))
      return NULL;
    double fallen = *cell(&grid, grid.cells, 1, 0);
    *cell(&grid, grid.cells, 1, 0) = 0;
    grid.fewest = grid.most = 0;
    double later = whole ? pip_power(damage->total, last_round - round) : 1;
    if ((fallen > 0 && !pip_mix_add_value(mix, round, fallen * later, error)) ||
        !pip_check_outcomes((double)round, error))
      return NULL;
    if (!weakest && round >= MAX(first_round, pip_budget_get_depth(budget)) &&
        weight_of_kills(&grid, 0) < PIP_CUT_RESIDUE) {
      pip_mix_mark_cut(mix, (PipInterval){round + 1, PIP_EVER_LARGER});
      break;
    }
  }
  PipBounds bounds =
      pip_bounds_rounds_to_kill(pip_interval_of(self->hit_points), pip_dist_get_bounds(damage));
  return pip_dist_narrow(pip_mix_finish(mix, error), bounds, budget, error);
}
