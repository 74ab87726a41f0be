#include "steps/sample.h"

#include <glib/gi18n.h>

#include "engine/rows.h"
#include "steps/play/game.h"

PipJoint *pip_steps_sample(const PipSteps *self, const PipBindings *knobs, PipPlayer *player,
                           gint64 n_rolls, guint32 seed, gint64 *n_counted, PipBudget *budget,
                           GError **error) {
  g_return_val_if_fail(player || !self->has_choice, NULL);
  if (!pip_check_roll_count(n_rolls, error))
    return NULL;
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(PipGame) game = pip_game_new(self, knobs, pip_random_below, random, budget, error);
  if (!game)
    return NULL;
  game->player = player;
  g_auto(PipRows) tally = PIP_WEIGHED_ROWS(self->results->len);
  g_autofree gint64 *results = g_new0(gint64, self->results->len);
  gint64 counted = 0;
  for (gint64 i = 0; i < n_rolls; i++) {
    if (!pip_game_play(game, results, error) ||
        (!game->ruled_out_by && !pip_rows_add(&tally, results, PIP_WEIGHT_ONE, budget, error)))
      return NULL;
    counted += !game->ruled_out_by;
  }
  if (!counted) {
    pip_error_set(error, PIP_ERROR_INVALID, game->ruled_out_by->place,
                  _("This held for none of the playtest’s rolls, so there is nothing to count"));
    return NULL;
  }
  if (n_counted)
    *n_counted = counted;
  return pip_joint_new_from_rows(&tally, FALSE, budget, error);
}
