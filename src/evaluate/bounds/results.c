#include "evaluate/bounds/results.h"

#include "evaluate/bounds/walker.h"

/* For each walk: nodes and steps to visit, and what one costs in rough nanoseconds. */
#define EFFORT 30000
#define WORK_PER_EFFORT 100
#define LITTLE_PATIENCE 1
#define MUCH_PATIENCE 200
#define PATIENT_WALK 5
#define N_LOADINGS 24

static void walker_clear(PipWalker *self) {
  for (guint i = 0; self->kinds && i < self->steps->kinds->len; i++)
    g_clear_pointer(&self->kinds[i].faces, g_array_unref);
  self->bounder.slots = NULL; /* they are a scene's */
  pip_bounder_clear(&self->bounder);
  g_free(self->kinds);
  g_free(self->hand_of);
  g_free(self->drifts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipWalker, walker_clear)

static void walker_init(PipWalker *self, const PipSteps *steps) {
  int n_slots = steps->store->n_slots;
  *self = (PipWalker){.steps = steps,
                      .kinds = g_new0(PipKindBounds, steps->kinds->len),
                      .hand_of = g_new0(int, n_slots + 1),
                      .n_numbers = n_slots + (int)steps->kinds->len,
                      .patience = LITTLE_PATIENCE,
                      .drifts = g_malloc0_n(n_slots + 1, sizeof *self->drifts)};
  pip_bounder_init(&self->bounder, n_slots, EFFORT);
  g_clear_pointer(&self->bounder.slots, g_free);
  self->bounder.read = pip_walker_ask;
  for (int slot = 0; slot < n_slots; slot++)
    if (steps->slot_kinds[slot] == PIP_SLOT_HAND)
      self->hand_of[slot] = self->n_hands++;
}

/* The scene before the first step. */
static PipScene *set_table(PipWalker *self, const gint64 *slots) {
  int n_slots = self->steps->store->n_slots;
  PipScene *scene = self->scene = pip_scene_new(self);
  self->bounder.slots = scene->numbers;
  for (int slot = 0; slot < n_slots; slot++)
    scene->numbers[slot] = pip_interval_of(slots[slot]);
  for (int i = 0; i < (int)self->steps->kinds->len; i++) {
    PipKindBounds *own = &self->kinds[i];
    own->kind = &g_array_index(self->steps->kinds, PipPieceKind, i);
    if (own->kind->formula) {
      own->bounds = pip_bound(&self->bounder, own->kind->formula);
      continue;
    }
    /* Faces that cannot be listed are never thrown, or the steps would have no results. */
    own->faces = pip_steps_list_faces(self->steps, i, slots, NULL);
    own->bounds.all = PIP_INTERVAL_EMPTY;
    for (guint f = 0; own->faces && f < own->faces->len; f++) {
      const PipFaceCount *face = &g_array_index(own->faces, PipFaceCount, f);
      own->bounds.all = pip_interval_join(own->bounds.all, pip_interval_of(face->face.number));
      own->size += face->count;
    }
    scene->numbers[n_slots + i] = pip_interval_of(own->size);
  }
  self->bounder.only_all = TRUE;
  return scene;
}

/* Takes the scene. Outcomes are numbered from the last. */
static PipInterval read_outcome(PipWalker *self, PipScene *rest) {
  const GPtrArray *body = self->steps->body;
  PipInterval outcome = PIP_INTERVAL_EMPTY;
  for (guint i = 0; rest && i < body->len; i++) {
    const PipStep *step = body->pdata[i];
    if (step->kind != PIP_STEP_OUTCOME)
      continue;
    g_autofree PipScene *meeting = pip_walker_split(self, &rest, step->formula);
    outcome = meeting ? pip_interval_join(outcome, pip_interval_of(step->outcome)) : outcome;
  }
  g_free(rest);
  return outcome;
}

/* Writes an interval for each result. FALSE where the walk does not come to an end. */
static gboolean walk_through(PipWalker *self, const PipScene *start, PipInterval *results) {
  const GPtrArray *body = self->steps->body;
  self->bounder.effort = EFFORT;
  PipScene *end = pip_walk(self, pip_scene_copy(self, start), body);
  if (!end)
    return FALSE;
  for (guint i = 0; i < body->len; i++) {
    const PipStep *step = body->pdata[i];
    if (step->kind == PIP_STEP_RESULT)
      *results++ =
          step->is_bare ? pip_walker_reckon(self, end, step->formula) : end->numbers[step->target];
  }
  *results = read_outcome(self, end);
  return self->bounder.effort > 0;
}

/* The listed ends, with what the walks have shown. */
static gboolean is_settled(const PipBounds *bounds, gsize n_columns) {
  for (const PipBounds *own = bounds; own < bounds + n_columns; own++)
    if (own->lowest.high > own->all.low || own->highest.low < own->all.high)
      return FALSE;
  return TRUE;
}

/* Fair dice; low, high and two mixed loadings; fair dice with more patience; further loadings. */
static gboolean find_bounds(PipWalker *self, const PipScene *start, PipBounds *bounds,
                            gsize n_columns, PipBudget *budget, GError **error) {
  g_autofree PipInterval *found = g_new0(PipInterval, n_columns + 1);
  for (guint32 walk = 0; walk <= N_LOADINGS && !is_settled(bounds, n_columns); walk++) {
    self->bounder.loading = walk == PATIENT_WALK ? 0 : walk;
    self->seeks_witness = self->bounder.loading != 0;
    self->patience = walk == PATIENT_WALK ? MUCH_PATIENCE : LITTLE_PATIENCE;
    gboolean ended = walk_through(self, start, found);
    for (gsize c = 0; ended && c < n_columns; c++) {
      if (self->seeks_witness)
        pip_bounds_witness(&bounds[c], found[c]);
      else
        bounds[c].all = pip_interval_meet(bounds[c].all, found[c]);
    }
    if (!pip_budget_spend(budget, (EFFORT - self->bounder.effort) * WORK_PER_EFFORT, error))
      return FALSE;
    if (self->bounder.effort <= 0 && walk != PATIENT_WALK)
      break;
  }
  return TRUE;
}

/* How often a play can meet a “repeat until”, where 2 stands for more. */
static int count_open_loops(const GPtrArray *steps) {
  int count = 0;
  for (guint i = 0; i < steps->len; i++) {
    const PipStep *step = steps->pdata[i];
    count += step->kind == PIP_STEP_REPEAT_UNTIL;
    for (guint b = 0; step->blocks && b < step->blocks->len; b++)
      count += count_open_loops(g_array_index(step->blocks, PipBlock, b).steps) *
               (step->kind == PIP_STEP_IF ? 1 : 2);
  }
  return MIN(count, 2);
}

gboolean pip_steps_bound_results(const PipSteps *self, const PipBindings *knobs,
                                 const gint64 *slots, gint64 listed_passes, PipJoint *results,
                                 PipBudget *budget, GError **error) {
  if (!results->cut || !results->length)
    return TRUE;
  gsize n_columns = results->n_columns;
  gint64 n_labels = g_strv_length((char **)pip_steps_get_outcomes(self));
  g_auto(PipWalker) walker = {0};
  walker_init(&walker, self);
  walker.bounder.knobs = knobs;
  g_autofree PipScene *start = set_table(&walker, slots);
  g_autofree PipBounds *bounds = g_new(PipBounds, n_columns);
  for (gsize c = 0; c < n_columns; c++)
    bounds[c] = pip_joint_get_bounds(results, c);
  if (n_labels)
    bounds[n_columns - 1].all = (PipInterval){0, n_labels - 1};

  g_autofree PipInterval *unlisted = g_new0(PipInterval, n_columns + 1);
  walker.fewest_passes = listed_passes;
  if (listed_passes && count_open_loops(self->body) == 1 &&
      walk_through(&walker, start, unlisted)) {
    for (gsize c = 0; c < n_columns; c++) {
      pip_joint_narrow(results, c,
                       (PipBounds){bounds[c].all, unlisted[c], bounds[c].all, bounds[c].all});
      bounds[c] = pip_joint_get_bounds(results, c);
    }
  }
  walker.fewest_passes = 0;
  if (!find_bounds(&walker, start, bounds, n_columns, budget, error))
    return FALSE;
  for (gsize c = 0; c < n_columns; c++)
    pip_joint_narrow(results, c, bounds[c]);
  return TRUE;
}
