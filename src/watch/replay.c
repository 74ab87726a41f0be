#include "watch/replay.h"

#include <glib/gi18n.h>

#include "base/number-text.h"
#include "evaluate/steps.h"
#include "mechanics/bound-steps.h"
#include "sentences/names.h"
#include "watch/recorder.h"

struct _PipReplay {
  PipSteps *steps; /* these three are NULL unless the play began */
  GArray *lines;
  guint *chosen; /* by line: the index of a pass */
  GHashTable *moments;
  PipMoment *skipped;
  PipReplayEnd end;
  char *summary;
};

typedef struct {
  PipReplay *replay;
  guint32 seed;
  PipBudget *budget;
} Request;

/* A line that is no line, so that the moments own this one too. */
#define SKIPPED_LINE (-1)

static void report_results(PipReplay *self, const gint64 *results) {
  const PipSteps *steps = self->steps;
  GString *summary = g_string_new(
      steps->outcomes->len ? steps->outcomes->pdata[results[steps->results->len - 1]] : NULL);
  for (int line = 0, i = 0; line < (int)self->lines->len; line++) {
    const PipStep *step = pip_line_map_get(self->lines, line)->step;
    if (step->kind != PIP_STEP_RESULT)
      continue;
    g_autofree char *value = pip_format_whole(results[i]);
    g_autofree char *name = pip_name_show(steps->results->pdata[i++]);
    g_autofree char *text = g_strconcat(name, " = ", value, NULL);
    g_string_append_printf(summary, "%s%s", summary->len ? " · " : "", text);
    if (step->is_bare)
      pip_moments_add(self->moments, line)->text = g_steal_pointer(&text);
  }
  self->summary = g_string_free(summary, FALSE);
}

static gboolean play(const PipSteps *steps, const PipBindings *knobs, gpointer data,
                     GError **error) {
  const Request *request = data;
  PipReplay *self = request->replay;
  g_autoptr(GRand) random = g_rand_new_with_seed(request->seed);
  g_autoptr(PipGame) game =
      pip_game_new(steps, knobs, pip_random_below, random, request->budget, error);
  if (!game || !(game->player = pip_best_player_new(steps, knobs, request->budget, error)))
    return FALSE;

  self->steps = pip_steps_ref(steps);
  self->lines = pip_line_map_new(steps);
  self->chosen = g_new0(guint, self->lines->len);
  g_autofree gint64 *results = g_new0(gint64, steps->results->len);
  gboolean played = pip_record_play(game, self->lines, self->moments, results, error);
  pip_best_player_free(game->player);
  if (played && game->ruled_out_by) {
    self->end = PIP_REPLAY_RULED_OUT;
    self->summary = g_strdup(_("This roll does not count: a condition rules it out."));
  } else if (played) {
    report_results(self, results);
  }
  return played;
}

PipReplay *pip_replay_new(const PipSettings *settings, const PipBindings *knobs, guint32 seed,
                          PipBudget *budget) {
  PipReplay *self = g_new0(PipReplay, 1);
  g_autoptr(GError) error = NULL;
  self->moments = pip_moments_new();
  self->skipped = pip_moments_add(self->moments, SKIPPED_LINE);
  self->skipped->text = g_strdup(C_("roll once", "Skipped"));
  self->skipped->is_idle = TRUE;
  if (!pip_settings_bind_steps(settings, knobs, budget, play, &(Request){self, seed, budget},
                               &error)) {
    self->end = PIP_REPLAY_FAILED;
    self->summary = g_strdup(error->message);
  }
  return self;
}

void pip_replay_free(PipReplay *self) {
  g_clear_pointer(&self->steps, pip_steps_unref);
  g_clear_pointer(&self->lines, g_array_unref);
  g_free(self->chosen);
  g_hash_table_unref(self->moments);
  g_free(self->summary);
  g_free(self);
}

PipReplayEnd pip_replay_get_end(const PipReplay *self) {
  return self->end;
}

const char *pip_replay_get_summary(const PipReplay *self) {
  return self->summary;
}

static const PipPass *get_chosen(const PipReplay *self, const PipMoment *loop, int line) {
  return loop->passes->pdata[MIN(self->chosen[line], loop->passes->len - 1)];
}

static const PipMoment *find_moment(const PipReplay *self, int line) {
  int loop_line = pip_line_map_find_loop(self->lines, line);
  if (loop_line < 0)
    return g_hash_table_lookup(self->moments, GINT_TO_POINTER(line));
  const PipMoment *loop = find_moment(self, loop_line);
  if (!loop || !loop->passes->len)
    return NULL;
  return g_hash_table_lookup(get_chosen(self, loop, loop_line)->moments, GINT_TO_POINTER(line));
}

static gboolean is_played(const PipMappedLine *line) {
  PipStepKind kind = line->step->kind;
  return line->block >= 0 && kind != PIP_STEP_REMARK && kind != PIP_STEP_INPUT &&
         kind != PIP_STEP_DIE && kind != PIP_STEP_DECK && kind != PIP_STEP_AIM;
}

const PipMoment *pip_replay_get_moment(const PipReplay *self, int line) {
  if (!self->lines || line < 0 || line >= (int)self->lines->len ||
      !is_played(pip_line_map_get(self->lines, line)))
    return NULL;
  const PipMoment *moment = find_moment(self, line);
  return moment ? moment : self->skipped;
}

guint pip_replay_get_pass(const PipReplay *self, int line) {
  return MIN(self->chosen[line], find_moment(self, line)->passes->len - 1);
}

void pip_replay_set_pass(PipReplay *self, int line, guint index) {
  int last = pip_line_map_get(self->lines, line)->last;
  memset(&self->chosen[line], 0, (last - line) * sizeof *self->chosen);
  self->chosen[line] = index;
}

char *pip_replay_describe_pass(const PipReplay *self, int line) {
  const PipMoment *loop = find_moment(self, line);
  g_autofree char *number = pip_format_whole(get_chosen(self, loop, line)->number);
  g_autofree char *count = pip_format_whole(loop->n_passes);
  /* Translators: one time through a loop, as in "Pass 2 of 5". */
  return g_strdup_printf(_("Pass %s of %s"), number, count);
}

char *pip_replay_describe(const PipReplay *self, int line) {
  const PipMoment *moment = pip_replay_get_moment(self, line);
  if (!moment)
    return NULL;
  g_autoptr(GPtrArray) parts = g_ptr_array_new_null_terminated(4, g_free, TRUE);
  if (moment->n_passes)
    g_ptr_array_add(parts, pip_replay_describe_pass(self, line));
  for (guint i = 0; i < moment->hands->len; i++)
    g_ptr_array_add(parts, pip_shown_hand_describe(moment->hands->pdata[i]));
  if (moment->text)
    g_ptr_array_add(parts, g_strdup(moment->text));
  return g_strjoinv(". ", (char **)parts->pdata);
}
