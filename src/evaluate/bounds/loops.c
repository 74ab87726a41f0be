#include "evaluate/bounds/walker.h"

/* A loop is walked pass by pass at first, which finds how soon it can end. Then its head is widened
 * until no pass leads out of it. */

#define MAX_SINGLE_PASSES 1000
/* Passes after which loaded dice are first, and last, tried for keeping a loop going for ever. */
#define FIRST_TRIAL 1
#define LAST_TRIAL 64

typedef struct {
  PipWalker *walker;
  const PipStep *step;
  PipInterval count; /* of a loop that has one */
  PipScene *ended;
} Loop;

/* Takes the scene. */
static PipScene *walk_pass(Loop *self, PipScene *scene) {
  const PipStep *step = self->step;
  self->walker->bounder.effort--;
  if (scene && step->target >= 0) {
    scene->numbers[step->target] =
        pip_interval_add(scene->numbers[step->target], pip_interval_of(1));
    pip_walker_note_change(self->walker, step->target, pip_interval_of(1));
  }
  return pip_walk(self->walker, scene, g_array_index(step->blocks, PipBlock, 0).steps);
}

/* Returns the situations that leave the head after so many passes. */
static PipScene *leave(Loop *self, PipScene **head, PipInterval n_passes) {
  if (self->step->kind == PIP_STEP_REPEAT_UNTIL)
    return pip_walker_split(self->walker, head, self->step->formula);
  if (n_passes.low >= self->count.high)
    return g_steal_pointer(head);
  return n_passes.high >= self->count.low ? pip_scene_copy(self->walker, *head) : NULL;
}

/* What is ever larger stays so through any fixed number of passes, but not through all of them. */
static gboolean forget_endless_values(PipWalker *walker, PipScene *head, guint64 since) {
  gboolean forgot = FALSE;
  for (int slot = 0; walker->seeks_witness && slot < walker->steps->store->n_slots; slot++) {
    PipInterval *number = &head->numbers[slot];
    const PipDrift *drifts = walker->drifts[slot];
    PipPiles *hand = walker->steps->slot_kinds[slot] == PIP_SLOT_HAND && drifts[0].maybe > since
                         ? pip_scene_get_hand(walker, head, slot)
                         : NULL;
    for (int i = 0; hand && i < hand->length; i++) {
      PipHeap *heap = &hand->items[i].heap;
      if (heap->count.low == PIP_EVER_LARGER || heap->faces.low == PIP_EVER_LARGER ||
          heap->faces.high == PIP_EVER_SMALLER) {
        *heap = (PipHeap){PIP_INTERVAL_COUNTS, PIP_INTERVAL_ANY};
        forgot = TRUE;
      }
    }
    if ((number->low == PIP_EVER_LARGER && drifts[0].maybe > since) ||
        (number->high == PIP_EVER_SMALLER && drifts[1].maybe > since)) {
      *number = PIP_INTERVAL_ANY;
      forgot = TRUE;
    }
  }
  return forgot;
}

/* A scene that holds the head after any number of further passes. Changes after the time
 * `since` are those of one pass from there. */
static PipScene *find_lasting_head(Loop *self, const PipScene *head, guint64 *since) {
  PipWalker *walker = self->walker;
  PipScene *wide = pip_scene_copy(walker, head), *closer = NULL;
  for (gboolean grew = TRUE; grew && walker->bounder.effort > 0;) {
    PipScene *going_on = pip_scene_copy(walker, wide);
    if (self->step->kind == PIP_STEP_REPEAT_UNTIL)
      g_free(pip_walker_split(walker, &going_on, self->step->formula));
    *since = walker->clock;
    g_free(closer);
    closer = walk_pass(self, going_on);
    grew = pip_scene_join(walker, &wide, pip_scene_copy(walker, closer), TRUE);
    grew |= forget_endless_values(walker, wide, *since);
  }
  g_free(wide);
  pip_scene_join(walker, &closer, pip_scene_copy(walker, head), FALSE);
  return closer;
}

/* After ever more passes, what surely moves in each and never moves back is beyond every number. */
static void run_away(PipWalker *walker, PipScene *head, guint64 since) {
  for (int slot = 0; slot < walker->steps->store->n_slots; slot++) {
    PipInterval *number = &head->numbers[slot];
    for (int up = 0; up < 2; up++) {
      const PipDrift *drift = &walker->drifts[slot][up];
      if (drift->surely > since && drift->vagueness == walker->vagueness &&
          walker->drifts[slot][!up].maybe <= since &&
          (up ? number->low != PIP_EVER_SMALLER : number->high != PIP_EVER_LARGER))
        *number = up ? PIP_INTERVAL_RISING : PIP_INTERVAL_FALLING;
    }
  }
}

/* Moves the head on by ever more passes, if the loaded dice never let the loop end. */
static gboolean try_for_ever(Loop *self, PipScene **head) {
  guint64 since = 0;
  PipScene *lasting = find_lasting_head(self, *head, &since);
  g_autofree PipScene *leaving = pip_walker_split(self->walker, &lasting, self->step->formula);
  if (leaving || !lasting) {
    g_free(lasting);
    return FALSE;
  }
  run_away(self->walker, lasting, since);
  g_free(*head);
  *head = lasting;
  return TRUE;
}

/* Loaded dice are used only while it is sure whether the loop goes on, since they may never end it.
 */
static PipScene *walk_while_loaded(Loop *self, PipScene *head) {
  for (int pass = 0; head && pass <= LAST_TRIAL; pass++) {
    PipScene *going_on = pip_scene_copy(self->walker, head);
    PipScene *leaving = pip_walker_split(self->walker, &going_on, self->step->formula);
    if (leaving && going_on) {
      g_free(leaving);
      g_free(going_on);
      break;
    }
    g_free(head);
    self->ended = leaving;
    head = walk_pass(self, going_on);
    if (head && (pass == FIRST_TRIAL || pass == LAST_TRIAL) && try_for_ever(self, &head))
      break;
  }
  return head;
}

static void walk_to_the_end(Loop *self, PipScene *head) {
  PipWalker *walker = self->walker;
  int pass = 0, last = self->count.low == PIP_EVER_LARGER ? 0 : MAX_SINGLE_PASSES;
  int vagueness = walker->vagueness;
  for (; head && pass < last && walker->bounder.effort > 0; pass++) {
    PipScene *leaving = leave(self, &head, pip_interval_of(pass));
    if (leaving && !pip_interval_is_number(self->count)) {
      last = MIN(last, pass + walker->patience);
      walker->vagueness = vagueness + 1;
    }
    pip_scene_join(walker, &self->ended, leaving, FALSE);
    head = walk_pass(self, head);
  }
  if (head) {
    guint64 since = 0;
    walker->vagueness = vagueness + 1;
    PipScene *lasting = find_lasting_head(self, head, &since);
    if (self->count.low == PIP_EVER_LARGER)
      run_away(walker, lasting, since);
    pip_scene_join(walker, &self->ended,
                   leave(self, &lasting, (PipInterval){pass, PIP_EVER_LARGER}), FALSE);
    g_free(lasting);
    g_free(head);
  }
  walker->vagueness = vagueness;
}

PipScene *pip_walk_loop(PipWalker *self, PipScene *scene, const PipStep *step) {
  Loop loop = {self, step, PIP_INTERVAL_COUNTS};
  PipBounder *bounder = &self->bounder;
  if (step->kind == PIP_STEP_REPEAT_TIMES)
    loop.count = pip_walker_reckon(self, scene, step->formula);
  if (step->target >= 0) {
    scene->numbers[step->target] = pip_interval_of(0);
    pip_walker_note_change(self, step->target, PIP_INTERVAL_ANY);
  }
  guint32 loading = bounder->loading;
  guint64 start = self->clock;
  if (step->kind == PIP_STEP_REPEAT_UNTIL && loading) {
    scene = walk_while_loaded(&loop, scene);
    bounder->loading = 0;
  }
  walk_to_the_end(&loop, scene);
  bounder->loading = loading;
  if (loop.ended && self->fewest_passes && step->kind == PIP_STEP_REPEAT_UNTIL &&
      step->target >= 0 && self->drifts[step->target][0].maybe <= start) {
    PipInterval *counter = &loop.ended->numbers[step->target];
    *counter = pip_interval_apply(PIP_OP_MAX, *counter, pip_interval_of(self->fewest_passes));
  }
  return loop.ended;
}
