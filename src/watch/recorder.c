#include "watch/recorder.h"

#include <glib/gi18n.h>

#include "base/number-text.h"
#include "sentences/names.h"

/* In moments and pieces. Past this, loops keep no further passes but their last. */
#define MAX_SIZE 100000

/* A step that has begun and not ended. */
typedef struct {
  int line;
  GHashTable *moments; /* that it is noted in */
  GHashTable *inner;   /* that the steps inside it are noted in */
  PipMoment *moment;   /* of the line that is being worked out */
  gsize size_before_pass;
} OpenStep;

typedef struct {
  const PipSteps *steps;
  const GArray *lines;
  GHashTable *first_lines; /* by PipStep */
  GHashTable *outside;
  GArray *open;       /* of OpenStep, outermost first */
  GPtrArray *before;  /* by slot: a hand that the current step touches, as it was; or NULL */
  GHashTable *picked; /* serials */
  PipMoment *last_outcome;
  gsize size;
} Recorder;

static void pass_free(gpointer data) {
  g_hash_table_unref(((PipPass *)data)->moments);
  g_free(data);
}

static void moment_free(gpointer data) {
  PipMoment *self = data;
  g_free(self->text);
  g_ptr_array_unref(self->hands);
  g_clear_pointer(&self->passes, g_ptr_array_unref);
  g_free(self);
}

GHashTable *pip_moments_new(void) {
  return g_hash_table_new_full(NULL, NULL, NULL, moment_free);
}

PipMoment *pip_moments_add(GHashTable *self, int line) {
  PipMoment *moment = g_new0(PipMoment, 1);
  moment->hands = g_ptr_array_new_with_free_func((GDestroyNotify)pip_shown_hand_free);
  g_hash_table_insert(self, GINT_TO_POINTER(line), moment);
  return moment;
}

static void say(PipMoment *moment, const char *text, gboolean is_idle) {
  g_free(moment->text);
  moment->text = g_strdup(text);
  moment->is_idle = is_idle;
}

static void say_whether(PipMoment *moment, gboolean holds) {
  say(moment, holds ? C_("roll once", "Holds") : C_("roll once", "Does not hold"), !holds);
}

static OpenStep *get_innermost(const Recorder *self) {
  return self->open->len ? &g_array_index(self->open, OpenStep, self->open->len - 1) : NULL;
}

static const PipStep *get_step(const Recorder *self, const OpenStep *open) {
  return pip_line_map_get(self->lines, open->line)->step;
}

static gboolean is_loop(const PipStep *step) {
  return step->kind == PIP_STEP_REPEAT_TIMES || step->kind == PIP_STEP_REPEAT_UNTIL;
}

static gboolean touches(const PipGame *game, const PipStep *step, int slot) {
  const GArray *hand = game->hands[slot];
  for (guint i = 0; hand && step->kind == PIP_STEP_SHUFFLE && i < hand->len; i++)
    if (pip_piece_at(hand, i)->kind == step->piece_kind)
      return TRUE;
  return hand && (slot == step->target || slot == step->pieces.hand);
}

static void begin(Recorder *self, const PipGame *game, const PipStep *step) {
  const OpenStep *around = get_innermost(self);
  GHashTable *moments = around ? around->inner : self->outside;
  int line = GPOINTER_TO_INT(g_hash_table_lookup(self->first_lines, step));
  OpenStep open = {line, moments, moments, pip_moments_add(moments, line)};
  g_array_append_val(self->open, open);
  self->size++;
  if (is_loop(step))
    open.moment->passes = g_ptr_array_new_with_free_func(pass_free);
  for (int slot = 0; slot < (int)self->before->len; slot++)
    if (touches(game, step, slot))
      self->before->pdata[slot] = g_array_copy(game->hands[slot]);
}

static void begin_pass(Recorder *self, OpenStep *loop) {
  GPtrArray *passes = loop->moment->passes;
  if (passes->len && (passes->len == PIP_MAX_KEPT_PASSES || self->size > MAX_SIZE)) {
    g_ptr_array_remove_index(passes, passes->len - 1);
    self->size = loop->size_before_pass;
  }
  PipPass *pass = g_new(PipPass, 1);
  *pass = (PipPass){++loop->moment->n_passes, pip_moments_new()};
  g_ptr_array_add(passes, pass);
  loop->inner = pass->moments;
  loop->size_before_pass = self->size++;
}

static void test_block(Recorder *self, OpenStep *open, int block) {
  if (block > 0)
    open->moment =
        pip_moments_add(open->moments, pip_line_map_find_block(self->lines, open->line, block));
  say_whether(open->moment, FALSE);
}

static void enter_block(Recorder *self, OpenStep *open, const PipStep *step, guint block) {
  if (step->kind == PIP_STEP_IF) {
    say_whether(open->moment, TRUE);
    if (!g_array_index(step->blocks, PipBlock, block).condition)
      say(open->moment, C_("roll once", "Applies"), FALSE);
    return;
  }
  const char *chosen = step->by_opponent ? _("The opponent chose this") : _("Best play chose this");
  for (guint i = 0; i < step->blocks->len; i++) {
    open->moment =
        pip_moments_add(open->moments, pip_line_map_find_block(self->lines, open->line, (int)i));
    say(open->moment, i == block ? chosen : C_("roll once", "Not chosen"), i != block);
  }
}

static void show_hand(Recorder *self, const PipGame *game, const OpenStep *open, int slot) {
  const PipStep *step = get_step(self, open);
  if (slot < 0 || !self->before->pdata[slot])
    return;
  g_autoptr(GArray) before = g_steal_pointer(&self->before->pdata[slot]);
  gboolean is_fresh = (step->kind == PIP_STEP_ROLL || step->kind == PIP_STEP_DRAW) && !step->adds;
  PipShownHand *hand = pip_shown_hand_new(self->steps, step, slot, is_fresh ? NULL : before,
                                          game->hands[slot], self->picked);
  g_ptr_array_add(open->moment->hands, hand);
  self->size += hand->pieces->len;
}

static char *describe_picking(const PipStep *step, guint n_picked) {
  if (!n_picked)
    return g_strdup(step->by_opponent ? _("The opponent chose none") : _("Best play chose none"));
  /* Translators: so many dice or cards. */
  return step->by_opponent ? g_strdup_printf(_("The opponent chose %u of these"), n_picked)
                           : g_strdup_printf(_("Best play chose %u of these"), n_picked);
}

static char *describe_effect(const Recorder *self, const PipGame *game, const PipStep *step) {
  if (step->kind == PIP_STEP_SHUFFLE) {
    guint n_cards = game->decks[step->piece_kind]->len;
    return g_strdup_printf(ngettext("The deck has %u card", "The deck has %u cards", n_cards),
                           n_cards);
  }
  if (step->pieces.hand >= 0 && pip_step_has_choice(step))
    return describe_picking(step, g_hash_table_size(self->picked));
  if (step->target < 0 || game->hands[step->target])
    return NULL;
  g_autofree char *value = pip_format_whole(game->sampler.slots[step->target]);
  g_autofree char *name = pip_name_show(self->steps->slot_names->pdata[step->target]);
  g_autofree char *setting = g_strconcat(name, " = ", value, NULL);
  if (is_loop(step))
    /* Translators: %s is like "rounds = 2". */
    return g_strdup_printf(_("After the loop, %s"), setting);
  if (step->kind != PIP_STEP_CHOOSE_NUMBER)
    return g_steal_pointer(&setting);
  /* Translators: %s is like "bid = 2". */
  return step->by_opponent ? g_strdup_printf(_("The opponent chose %s"), setting)
                           : g_strdup_printf(_("Best play chose %s"), setting);
}

/* Where the new dice of a hand are just those that were thrown, once is enough. */
static void drop_repeated_throws(PipMoment *moment, const PipStep *step) {
  if (step->kind != PIP_STEP_ROLL || moment->hands->len < 2)
    return;
  for (guint i = 0; i < step->parts->len; i++) {
    const PipRollPart *part = &g_array_index(step->parts, PipRollPart, i);
    if (part->term && (part->term->term->modifiers->len || part->term->term->n_members))
      return;
  }
  g_ptr_array_remove_index(moment->hands, 0);
}

static void end(Recorder *self, const PipGame *game, const OpenStep *open, const PipStep *step) {
  PipMoment *moment = open->moment;
  show_hand(self, game, open, step->pieces.hand);
  for (int slot = 0; slot < (int)self->before->len; slot++)
    show_hand(self, game, open, slot);
  drop_repeated_throws(moment, step);
  if (step->kind == PIP_STEP_GIVEN || step->kind == PIP_STEP_OUTCOME)
    say_whether(moment, step->kind == PIP_STEP_GIVEN && !game->ruled_out_by);
  else if (is_loop(step) && !moment->n_passes)
    say(moment, C_("roll once", "No passes"), TRUE);
  else if (!moment->text)
    moment->text = describe_effect(self, game, step);
  if (step->kind == PIP_STEP_OUTCOME)
    self->last_outcome = moment;
  g_hash_table_remove_all(self->picked);
  g_array_set_size(self->open, self->open->len - 1);
}

static void observe(gpointer data, const PipGame *game, PipPlayEvent event, const PipStep *step,
                    guint index) {
  Recorder *self = data;
  switch (event) {
  case PIP_PLAY_BEGINS:
    begin(self, game, step);
    break;
  case PIP_PLAY_TESTS:
    test_block(self, get_innermost(self), (int)index);
    break;
  case PIP_PLAY_ENTERS:
    if (is_loop(step))
      begin_pass(self, get_innermost(self));
    else
      enter_block(self, get_innermost(self), step, index);
    break;
  case PIP_PLAY_PICKS:
    g_hash_table_add(self->picked, GUINT_TO_POINTER(index));
    break;
  case PIP_PLAY_ENDS:
    end(self, game, get_innermost(self), step);
    break;
  }
}

/* What a step throws for the pieces that it handles shows on those. */
static void saw_toss(gpointer data, gint64 n_faces, gint64 number) {
  Recorder *self = data;
  const OpenStep *open = get_innermost(self);
  if (!open || get_step(self, open)->pieces.hand >= 0)
    return;
  GPtrArray *hands = open->moment->hands;
  if (!hands->len)
    g_ptr_array_add(hands, pip_shown_hand_new_thrown());
  PipShownHand *thrown = hands->pdata[0];
  pip_shown_hand_add_throw(thrown, n_faces, number);
  self->size += !thrown->n_more;
}

static void free_hand(gpointer hand) {
  if (hand)
    g_array_unref(hand);
}

gboolean pip_record_play(PipGame *game, const GArray *lines, GHashTable *moments, gint64 *results,
                         GError **error) {
  g_autoptr(GHashTable) first_lines = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(OpenStep));
  g_autoptr(GPtrArray) before = g_ptr_array_new_with_free_func(free_hand);
  g_autoptr(GHashTable) picked = g_hash_table_new(NULL, NULL);
  Recorder self = {game->steps, lines, first_lines, moments, open, before, picked};
  g_ptr_array_set_size(before, game->steps->store->n_slots);
  for (int i = 0; i < (int)lines->len; i++)
    g_hash_table_insert(first_lines, (gpointer)pip_line_map_get(lines, i)->step,
                        GINT_TO_POINTER(pip_line_map_get(lines, i)->first));

  game->observe = observe;
  game->sampler.saw_toss = saw_toss;
  game->observer = game->sampler.witness = &self;
  gboolean played = pip_game_play(game, results, error);
  game->observe = NULL;
  game->sampler.saw_toss = NULL;
  game->observer = game->sampler.witness = NULL;

  if (played && self.last_outcome)
    say(self.last_outcome, _("This is the outcome"), FALSE);
  if (open->len)
    say(get_innermost(&self)->moment, _("The roll stopped here"), FALSE);
  return played;
}
