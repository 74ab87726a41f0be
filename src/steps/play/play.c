#include <glib/gi18n.h>

#include "engine/sum.h"
#include "steps/play/game.h"

static gboolean play_steps(PipGame *self, const GPtrArray *steps, GError **error);

static const PipBlock *block_at(const PipStep *step, gint64 index) {
  return &g_array_index(step->blocks, PipBlock, index);
}

static gboolean play_block(PipGame *self, const PipStep *step, guint index, GError **error) {
  pip_game_tell(self, PIP_PLAY_ENTERS, step, index);
  return play_steps(self, block_at(step, index)->steps, error);
}

static gboolean play_if(PipGame *self, const PipStep *step, GError **error) {
  for (guint i = 0; i < step->blocks->len; i++) {
    const PipBlock *block = block_at(step, i);
    gint64 holds = TRUE;
    pip_game_tell(self, PIP_PLAY_TESTS, step, i);
    if (block->condition && !pip_sample_node(&self->sampler, block->condition, &holds, error))
      return FALSE;
    if (holds)
      return play_block(self, step, i, error);
  }
  return TRUE;
}

static gboolean play_pass(PipGame *self, const PipStep *step, GError **error) {
  gint64 *counter = step->target >= 0 ? &self->sampler.slots[step->target] : NULL;
  return (!counter || pip_op_apply(PIP_OP_ADD, *counter, 1, counter, error)) &&
         pip_budget_spend(self->sampler.budget, 10, error) && play_block(self, step, 0, error);
}

static gboolean play_times(PipGame *self, const PipStep *step, GError **error) {
  gint64 count = 0;
  if (!pip_sample_node(&self->sampler, step->formula, &count, error) ||
      !pip_check_dice_count(count, error))
    return FALSE;
  if (step->target >= 0)
    self->sampler.slots[step->target] = 0;
  guint depth = self->passes_left->len;
  g_array_append_val(self->passes_left, count);
  while (count > 0) {
    g_array_index(self->passes_left, gint64, depth) = --count;
    if (!play_pass(self, step, error))
      return FALSE;
  }
  g_array_set_size(self->passes_left, depth);
  return TRUE;
}

static gboolean play_until(PipGame *self, const PipStep *step, GError **error) {
  if (step->target >= 0)
    self->sampler.slots[step->target] = 0;
  for (int passes = 0;; passes++) {
    gint64 is_over = FALSE;
    if (!pip_sample_node(&self->sampler, step->formula, &is_over, error))
      return FALSE;
    if (is_over)
      return TRUE;
    if (passes == PIP_MAX_PLAYED_PASSES)
      return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, step->place,
                           _("This loop has not ended after the limit of %d million passes"),
                           PIP_MAX_PLAYED_PASSES / 1000000);
    if (!play_pass(self, step, error))
      return FALSE;
  }
}

static gboolean play_choice(PipGame *self, const PipStep *step, GError **error) {
  gint64 first = 0, last = step->blocks ? step->blocks->len - 1 : 0, choice = 0;
  if (!step->blocks && (!pip_sample_node(&self->sampler, step->formula, &first, error) ||
                        !pip_sample_node(&self->sampler, step->upper, &last, error)))
    return FALSE;
  if (last < first)
    return pip_error_set(error, PIP_ERROR_INVALID, step->place,
                         _("There is nothing to choose: the range ends below its start"));
  PipSituation situation = pip_game_get_situation(self);
  if (!self->player->choose(self->player, step, &situation, &choice, error))
    return FALSE;
  g_return_val_if_fail(choice >= first && choice <= last, FALSE);
  if (step->blocks)
    return play_block(self, step, (guint)choice, error);
  self->sampler.slots[step->target] = choice;
  return TRUE;
}

static gboolean play_formula(PipGame *self, const PipStep *step, GError **error) {
  gint64 value = 0;
  if (!pip_sample_node(&self->sampler, step->formula, &value, error))
    return FALSE;
  if (step->kind != PIP_STEP_GIVEN)
    self->sampler.slots[step->target] = value;
  else if (!value)
    self->ruled_out_by = step;
  return TRUE;
}

typedef gboolean (*PlayFunc)(PipGame *self, const PipStep *step, GError **error);

/* Returns NULL for a step that does nothing at its place. */
static PlayFunc find_play(const PipStep *step) {
  switch (step->kind) {
  case PIP_STEP_REMARK:
  case PIP_STEP_INPUT:
  case PIP_STEP_DIE:
  case PIP_STEP_DECK:
  case PIP_STEP_AIM:
  case PIP_STEP_OUTCOME:
    break;
  case PIP_STEP_SET:
  case PIP_STEP_RESULT:
  case PIP_STEP_GIVEN:
    return step->is_bare ? NULL : play_formula;
  case PIP_STEP_ROLL:
  case PIP_STEP_DRAW:
    return pip_game_deal;
  case PIP_STEP_REROLL:
  case PIP_STEP_KEEP:
  case PIP_STEP_DISCARD:
  case PIP_STEP_MOVE:
  case PIP_STEP_CHANGE:
  case PIP_STEP_TURN:
  case PIP_STEP_RETURN:
    return pip_game_handle_pieces;
  case PIP_STEP_EXPLODE:
    return pip_game_explode;
  case PIP_STEP_CANCEL:
    return pip_game_cancel;
  case PIP_STEP_SHUFFLE:
    return pip_game_shuffle;
  case PIP_STEP_IF:
    return play_if;
  case PIP_STEP_REPEAT_TIMES:
    return play_times;
  case PIP_STEP_REPEAT_UNTIL:
    return play_until;
  case PIP_STEP_CHOOSE_NUMBER:
  case PIP_STEP_CHOOSE_BLOCK:
    return play_choice;
  }
  return NULL;
}

static gboolean reserve_hand(PipGame *self, int slot, GError **error) {
  const GArray *hand = slot >= 0 ? self->hands[slot] : NULL;
  if (!hand || hand->len <= self->largest[slot])
    return TRUE;
  guint growth = hand->len - self->largest[slot];
  self->largest[slot] = hand->len;
  return pip_game_reserve(self, growth, error);
}

static gboolean play_steps(PipGame *self, const GPtrArray *steps, GError **error) {
  for (guint i = 0; i < steps->len && !self->ruled_out_by; i++) {
    const PipStep *step = steps->pdata[i];
    PlayFunc play = find_play(step);
    if (play)
      pip_game_tell(self, PIP_PLAY_BEGINS, step, 0);
    /* An observer takes time that is not counted as work. */
    if (!pip_budget_spend(self->sampler.budget, 10, error) ||
        (self->observe && !pip_budget_check(self->sampler.budget, error)) ||
        (play && (!play(self, step, error) || !reserve_hand(self, step->target, error) ||
                  !reserve_hand(self, step->pieces.hand, error)))) {
      pip_error_locate(error, step->place);
      return FALSE;
    }
    if (play)
      pip_game_tell(self, PIP_PLAY_ENDS, step, 0);
  }
  return TRUE;
}

static gboolean read_results(PipGame *self, gint64 *results, GError **error) {
  const GPtrArray *body = self->steps->body;
  for (guint i = 0; i < body->len; i++) {
    const PipStep *step = body->pdata[i];
    if (step->kind != PIP_STEP_RESULT)
      continue;
    *results = self->sampler.slots[step->target];
    if (step->is_bare && !pip_sample_node(&self->sampler, step->formula, results, error))
      return FALSE;
    results++;
  }
  gint64 holds = FALSE;
  for (guint i = 0; i < body->len && !holds; i++) {
    const PipStep *step = body->pdata[i];
    if (step->kind != PIP_STEP_OUTCOME)
      continue;
    *results = step->outcome;
    pip_game_tell(self, PIP_PLAY_BEGINS, step, 0);
    if (step->formula && !pip_sample_node(&self->sampler, step->formula, &holds, error))
      return FALSE;
    pip_game_tell(self, PIP_PLAY_ENDS, step, 0);
  }
  return TRUE;
}

gboolean pip_game_play(PipGame *self, gint64 *results, GError **error) {
  if (pip_game_set_table(self, error) && play_steps(self, self->steps->body, error) &&
      (self->ruled_out_by || read_results(self, results, error)))
    return TRUE;
  pip_steps_place_error(self->steps, error);
  return FALSE;
}
