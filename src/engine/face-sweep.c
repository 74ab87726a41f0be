#include "engine/face-sweep.h"

#include "engine/binomial.h"
#include "engine/dist-private.h"

/* A group while it is swept. */
typedef struct {
  PipDiceGroup group;
  gsize n_faces;  /* not yet passed: the lowest ones */
  double *below;  /* below[i] is the weight of the faces under index i */
  double *row;    /* from pip_binomial_row() */
  gint64 row_for; /* the number of dice that the row is for, or -1 */
  gsize heir;     /* the lane that takes over its dice after this face; mostly itself */
} Lane;

/* A key is the number of dice in the pool so far, the dice left in each lane, and the memory. */
struct _PipFaceSweep {
  const PipSortedDice *sorted;
  PipFaceReader *reader;
  PipBudget *budget;
  gboolean whole;
  Lane *lanes;
  gsize n_lanes;
  double *scratch;
  gsize *active; /* the lanes that have the current face */
  gsize n_active;
  PipLayer layers[2], finished;
  PipLayer *current, *next;

  PipFaceState state;
  gint64 position; /* of the state */
  gint64 *left;    /* in each lane, on the branch being followed */
  gint64 *key;
  gsize key_capacity;
  gint64 reached; /* the position that the branch leads to */
  double factor;
  /* With one lane and no memory, the position alone finds a state: its row in `next`, plus 1. */
  guint32 *shortcuts;
};

static void sweep_clear(PipFaceSweep *self) {
  pip_layer_clear(&self->layers[0]);
  pip_layer_clear(&self->layers[1]);
  pip_layer_clear(&self->finished);
  pip_budget_free(self->scratch);
  pip_budget_free(self->key);
  g_free(self->shortcuts);
  g_free(self->lanes);
  g_free(self->active);
  g_free(self->left);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipFaceSweep, sweep_clear)

static gssize find_next_row(PipFaceSweep *self, const gint64 *memory, gsize memory_length,
                            GError **error) {
  gsize head = 1 + self->n_lanes;
  if (!pip_budget_grow(self->budget, &self->key, &self->key_capacity, head + memory_length,
                       sizeof *self->key, error))
    return -1;
  self->key[0] = self->reached;
  for (gsize i = 0; i < self->n_lanes; i++)
    self->key[1 + i] = 0;
  for (gsize i = 0; i < self->n_lanes; i++)
    self->key[1 + self->lanes[i].heir] += self->left[i];
  for (gsize i = 0; i < memory_length; i++)
    self->key[head + i] = memory[i];
  return pip_layer_find(self->next, self->key, head + memory_length, error);
}

gboolean pip_face_sweep_emit(PipFaceSweep *self, const gint64 *memory, gsize memory_length,
                             PipSpan span, GError **error) {
  gboolean finished = self->reached >= self->sorted->end;
  gssize row = 0;
  if (finished) {
    row = pip_layer_find(&self->finished, memory, memory_length, error);
  } else if (self->shortcuts && self->shortcuts[self->reached]) {
    row = self->shortcuts[self->reached] - 1;
  } else {
    row = find_next_row(self, memory, memory_length, error);
    if (self->shortcuts)
      self->shortcuts[self->reached] = row + 1;
  }
  return row >= 0 &&
         pip_layer_add(finished ? &self->finished : self->next, row, span, self->factor, error);
}

static gboolean is_plain(const Lane *lane) {
  return lane->group.first == 0 && lane->group.end >= lane->group.count;
}

static gboolean have_same_faces_left(const Lane *a, const Lane *b) {
  if (a->n_faces != b->n_faces || a->n_faces == 0 || !is_plain(a) || !is_plain(b))
    return FALSE;
  for (gsize i = a->n_faces; i-- > 0;)
    if (a->group.die->values[i] != b->group.die->values[i] ||
        a->group.die->weights[i] != b->group.die->weights[i])
      return FALSE;
  return TRUE;
}

/* A d8 that shows neither 8 nor 7 is a d6. Joining such lanes keeps mixed pools polynomial. */
static void choose_heirs(PipFaceSweep *self) {
  for (gsize i = 0; i < self->n_active; i++) {
    Lane *lane = &self->lanes[self->active[i]];
    for (gsize other = 0; other < self->n_lanes && lane->heir == self->active[i]; other++)
      if (other != self->active[i] && self->lanes[other].heir == other &&
          have_same_faces_left(lane, &self->lanes[other]))
        lane->heir = other;
  }
  for (gsize i = 0; i < self->n_active; i++) {
    Lane *lane = &self->lanes[self->active[i]];
    while (self->lanes[lane->heir].heir != lane->heir)
      lane->heir = self->lanes[lane->heir].heir;
  }
}

static inline gboolean take_branch(PipFaceSweep *self, gint64 position, double factor,
                                   GError **error) {
  const PipSortedDice *sorted = self->sorted;
  self->reached = position;
  self->factor = factor;
  gint64 n_kept = MIN(position, sorted->end) - MAX(self->position, sorted->first);
  return self->reader->advance(self->reader, &self->state, MAX(n_kept, 0), self, error);
}

/* The whole weight of every way to place the dice that are left, once nothing more is kept. The
 * active lanes from `undecided` on may still show the current face. */
static double weight_of_rest(const PipFaceSweep *self, gsize undecided) {
  double weight = 1;
  for (gsize i = 0; i < self->n_lanes; i++) {
    gboolean pending = undecided < self->n_active && i == self->active[undecided];
    undecided += pending;
    const Lane *lane = &self->lanes[i];
    weight *= pip_power(lane->below[lane->n_faces + pending], self->left[i]);
  }
  return weight;
}

static gint64 joined_by(const Lane *lane, gint64 left, gint64 placing) {
  if (is_plain(lane))
    return placing;
  gint64 placed = lane->group.count - left;
  return MAX(MIN(placed + placing, lane->group.end) - MAX(placed, lane->group.first), 0);
}

/* Follows every number of dice that the active lanes, from this one on, can put on the face. */
static gboolean branch(PipFaceSweep *self, gsize turn, gint64 position, double factor,
                       GError **error) {
  while (turn < self->n_active && self->left[self->active[turn]] == 0)
    turn++;
  if (turn == self->n_active)
    return take_branch(self, position, factor, error);

  Lane *lane = &self->lanes[self->active[turn]];
  gint64 *left = &self->left[self->active[turn]], available = *left;
  double miss = lane->below[lane->n_faces];
  if (lane->row_for != available) {
    pip_binomial_row(available, lane->group.die->weights[lane->n_faces], miss, self->whole,
                     lane->row);
    lane->row_for = available;
  }
  gsize each = 30 + self->n_lanes + self->state.memory_length + self->state.span.length / 2;
  gsize n_branches = MIN(available, self->sorted->end - position) + 1;
  gboolean ok = pip_budget_spend(self->budget, 4 * available + n_branches * each, error);
  gboolean is_last = turn + 1 == self->n_active;
  for (gint64 k = miss == 0 ? available : 0; ok && k <= available; k++) {
    gint64 reached = position + joined_by(lane, available, k);
    *left = available - k;
    if (reached < self->sorted->end) {
      ok = is_last ? take_branch(self, reached, factor * lane->row[k], error)
                   : branch(self, turn + 1, reached, factor * lane->row[k], error);
      continue;
    }
    /* More dice than this change nothing, so they all make one branch. */
    double tail = 0;
    for (gint64 more = k; more <= available; more++)
      tail = (self->whole ? tail * miss : tail) + lane->row[more];
    *left = 0;
    double rest = self->whole ? weight_of_rest(self, turn + 1) : 1;
    ok = take_branch(self, reached, factor * tail * rest, error);
    break;
  }
  *left = available;
  return ok;
}

static gboolean pass_face(PipFaceSweep *self, GError **error) {
  gsize head = 1 + self->n_lanes, last = self->current->n_rows - 1;
  /* States with more dice are wider. If they go first, the next rows start near their full size. */
  gboolean backwards = *pip_tuples_get(self->current->keys, 0, NULL) <
                       *pip_tuples_get(self->current->keys, last, NULL);
  for (gsize step = 0; step <= last; step++) {
    gsize row = backwards ? last - step : step;
    gsize key_length = 0;
    const gint64 *key = pip_tuples_get(self->current->keys, row, &key_length);
    self->position = key[0];
    memcpy(self->left, key + 1, self->n_lanes * sizeof *key);
    self->state.n_seen = MAX(self->position - self->sorted->first, 0);
    self->state.memory = key + head;
    self->state.memory_length = key_length - head;
    self->state.span = pip_layer_get(self->current, row);
    if (!pip_budget_spend(self->budget, 50 + key_length + self->state.span.length, error) ||
        (self->reader->enter && !self->reader->enter(self->reader, &self->state, error)) ||
        !branch(self, 0, self->position, 1, error))
      return FALSE;
  }
  return TRUE;
}

/* Makes the states that were emitted the current ones. */
static void turn_over(PipFaceSweep *self) {
  PipLayer *passed = self->current;
  self->current = self->next;
  self->next = passed;
  pip_layer_remove_all(passed);
  if (self->shortcuts)
    memset(self->shortcuts, 0, self->sorted->end * sizeof *self->shortcuts);
  for (gsize i = 0; i < self->n_lanes; i++)
    if (self->lanes[i].heir != i)
      self->lanes[i].n_faces = 0;
}

static void move_to_next_face(PipFaceSweep *self) {
  gint64 face = G_MININT64;
  for (gsize i = 0; i < self->n_lanes; i++)
    if (self->lanes[i].n_faces)
      face = MAX(face, self->lanes[i].group.die->values[self->lanes[i].n_faces - 1]);
  self->n_active = 0;
  for (gsize i = 0; i < self->n_lanes; i++) {
    Lane *lane = &self->lanes[i];
    if (lane->n_faces && lane->group.die->values[lane->n_faces - 1] == face) {
      lane->n_faces--;
      lane->row_for = -1;
      self->active[self->n_active++] = i;
    }
  }
  self->state.adjacent = pip_distance(face, self->state.face) == 1;
  self->state.face = face;
  choose_heirs(self);
}

static gboolean lay_out_lanes(PipFaceSweep *self, GError **error) {
  const PipSortedDice *sorted = self->sorted;
  gsize n_faces = 0, n_dice = 0;
  double total = 1;
  for (gsize i = 0; i < sorted->n_groups; i++) {
    const PipDiceGroup *group = &sorted->groups[i];
    n_faces += group->die->length + 1;
    n_dice += group->count;
    total *= group->die->exact ? pip_power(group->die->total, group->count) : PIP_EXACT_LIMIT;
  }
  self->whole = total < PIP_EXACT_LIMIT;
  self->n_lanes = sorted->n_groups;
  self->lanes = g_new0(Lane, self->n_lanes);
  self->active = g_new0(gsize, self->n_lanes);
  self->left = g_new0(gint64, self->n_lanes);
  double *scratch = self->scratch = pip_budget_alloc(
      self->budget, n_faces + self->n_lanes * (n_dice + 1), sizeof *scratch, error);
  if (!scratch)
    return FALSE;

  for (gsize i = 0; i < self->n_lanes; i++) {
    const PipDist *die = sorted->groups[i].die;
    Lane *lane = &self->lanes[i];
    *lane = (Lane){sorted->groups[i], die->length, scratch, scratch + die->length + 1, -1, i};
    scratch = lane->row + n_dice + 1;
    PipAccumulator below = {0};
    for (gsize face = 0; face < die->length; face++) {
      pip_accumulate(&below, die->weights[face]);
      lane->below[face + 1] = pip_accumulated(&below);
    }
    self->left[i] = lane->group.count;
    self->active[self->n_active++] = i;
  }
  return TRUE;
}

static gboolean emit_first_state(PipFaceSweep *self, GError **error) {
  static const double one = 1;
  if (self->n_lanes == 1 && is_plain(self->lanes) && self->reader->memory_length == 0)
    self->shortcuts = g_new0(guint32, self->sorted->end);
  choose_heirs(self);
  self->reached = self->sorted->first < self->sorted->end ? 0 : self->sorted->end;
  self->factor = 1;
  g_autofree gint64 *memory = g_new0(gint64, self->reader->memory_length + 1);
  return pip_face_sweep_emit(self, memory, self->reader->memory_length, (PipSpan){0, 1, &one},
                             error);
}

static PipDist *conclude(PipFaceSweep *self, GError **error) {
  g_autoptr(PipMix) mix = pip_mix_new(self->whole, self->budget);
  for (gsize i = 0; i < self->n_lanes; i++)
    if (self->lanes[i].group.die->cut)
      pip_mix_rest_on(mix, self->lanes[i].group.die);
  for (gsize row = 0; row < self->finished.n_rows; row++) {
    gsize length = 0;
    const gint64 *memory = pip_tuples_get(self->finished.keys, row, &length);
    PipSpan span = pip_layer_get(&self->finished, row);
    for (gsize i = 0; i < span.length; i++) {
      gint64 outcome = 0;
      if (span.weights[i] > 0 &&
          (!self->reader->conclude(self->reader, memory, length, span.first + (gint64)i, &outcome,
                                   error) ||
           !pip_mix_add_value(mix, outcome, span.weights[i], error)))
        return NULL;
    }
  }
  return pip_mix_finish(mix, error);
}

PipDist *pip_face_sweep(const PipSortedDice *sorted, PipFaceReader *reader, PipBudget *budget,
                        GError **error) {
  g_auto(PipFaceSweep) sweep = {.sorted = sorted, .reader = reader, .budget = budget};
  pip_layer_init(sweep.current = &sweep.layers[0], budget);
  pip_layer_init(sweep.next = &sweep.layers[1], budget);
  pip_layer_init(&sweep.finished, budget);
  if (!lay_out_lanes(&sweep, error) || !emit_first_state(&sweep, error))
    return NULL;
  for (turn_over(&sweep); sweep.current->n_rows; turn_over(&sweep)) {
    move_to_next_face(&sweep);
    if (!pass_face(&sweep, error))
      return NULL;
  }
  return conclude(&sweep, error);
}
