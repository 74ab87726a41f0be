#include "evaluate/hands/quiz.h"
#include "evaluate/hands/stages.h"
#include "evaluate/run/machine.h"

/* Goes through the faces of all the hands together, from the highest down, deciding how many of
 * each group's pieces show each. A state holds the columns so far, the pieces not yet placed, and a
 * few cells for each reading, so rolls that the readings cannot tell apart share it. */

/* What the pieces of one hand at one level do to a state. */
typedef struct {
  int cell; /* gets their number times the worth */
  int rank; /* or, unless this is -1, the worth once they have used up the count in this cell */
  gint64 worth;
} Effect;

/* What happens once a stage's pieces are placed. */
typedef struct {
  int side;     /* which of the waiting counts they join */
  int counter;  /* the cell of the group's remaining pieces, or -1 where they are known */
  gint64 known; /* and then how many they are */
  gboolean ends_level, ends_likeness, ends_number;
  gboolean follows;   /* its number is one below the last that a piece had */
  gboolean is_shared; /* its level has other stages, so the pieces wait */
  int hands[2];       /* of the waiting pieces; -1 for none */
  const Effect *effects[2], *effects_ends[2];
  gint64 number;
  gboolean has_number;
} Turn;

typedef struct {
  const PipQuiz *quiz;
  const PipStock *stock;
  PipHand all;
  int *owners;   /* the hand of each group */
  int *counters; /* as in a Turn, by group */
  PipStages stages;
  Turn *turns;
  Effect *effects;
  gsize *last_stages; /* for each query: one past the last that adds to it */
  gsize open_until;   /* no state is decided before this stage */
  int *cells;         /* for each query and then each hand: where its cells start */
  int waiting;        /* two cells, the last, where a level has several stages */
  int width;
  gboolean drops;
  gboolean reads_sets; /* some reading is neither additive nor of a rank */
} Sweeper;

static gboolean sort_piece(int group, int piece, gpointer data, gint64 *sort, GError **error) {
  const Sweeper *self = data;
  const PipQuiz *quiz = self->quiz;
  int hand = self->owners[group];
  gint64 matters = quiz->n_queries && (quiz->cancels || pip_hand_drops(&quiz->hands[hand]));
  for (int i = 0; !matters && i < quiz->n_queries; i++)
    if (!pip_quiz_get_worth(quiz, &quiz->queries[i], hand, piece, &matters, error))
      return FALSE;
  *sort = matters ? piece : 0;
  return TRUE;
}

static const PipFace *face_of(const Sweeper *self, const PipStageEntry *entry) {
  return &self->stock->pieces[entry->piece].face;
}

static int order_entries(const PipStageEntry *a, const PipStageEntry *b, gpointer data) {
  const Sweeper *self = data;
  const PipFace *one = face_of(self, a), *other = face_of(self, b);
  if (one->number != other->number)
    return one->number > other->number ? -1 : 1;
  if (!pip_faces_are_alike(one, other))
    return one->has_number != other->has_number ? other->has_number - one->has_number
                                                : one->symbols - other->symbols;
  if (self->owners[a->group] != self->owners[b->group])
    return self->owners[a->group] - self->owners[b->group];
  return a->piece != b->piece ? a->piece - b->piece : a->group - b->group;
}

static gboolean plan_effects(Sweeper *self, gsize index, int hand, GError **error) {
  const PipQuiz *quiz = self->quiz;
  Turn *turn = &self->turns[index];
  Effect *effect = self->effects + 2 * index * quiz->n_queries;
  turn->effects[turn->side] = effect;
  for (int i = 0; i < quiz->n_queries; i++) {
    const PipQuery *query = &quiz->queries[i];
    gboolean is_rank = query->ask.kind == PIP_ASK_HIGHEST;
    gint64 worth = 0;
    if (!pip_quiz_get_worth(quiz, query, hand, self->stages.entries[index].piece, &worth, error))
      return FALSE;
    if (!worth)
      continue;
    self->last_stages[i] = G_MAXSIZE; /* until the level ends */
    if (is_rank || pip_ask_is_additive(&query->ask)) {
      *effect = (Effect){query->column, is_rank ? self->cells[i] : -1};
      if (!pip_add_worth(&effect++->worth, query->sign, is_rank ? turn->number : worth, 1, error))
        return FALSE;
      continue;
    }
    if (hand == query->ask.hand)
      *effect++ = (Effect){self->cells[i], -1, 1};
    if (query->ask.kind == PIP_ASK_PAIRS && hand == query->ask.other_hand)
      *effect++ = (Effect){self->cells[i] + 1, -1, 1};
  }
  turn->effects_ends[turn->side] = effect;
  return TRUE;
}

static gboolean plan_turn(Sweeper *self, gsize index, const Turn **numbered, GError **error) {
  const PipQuiz *quiz = self->quiz;
  const PipStageEntry *entry = &self->stages.entries[index];
  const PipStageEntry *next = index + 1 < self->stages.length ? entry + 1 : NULL;
  const PipFace *face = face_of(self, entry);
  int hand = self->owners[entry->group];
  Turn *turn = &self->turns[index];
  *turn = index && !turn[-1].ends_level ? turn[-1] : (Turn){.hands = {-1, -1}};
  turn->side = quiz->cancels && hand == 1;
  turn->counter = self->counters[entry->group];
  turn->known = self->all.groups[entry->group].count;
  turn->hands[turn->side] = hand;
  turn->number = face->number;
  turn->has_number = face->has_number;
  turn->ends_number = !next || face_of(self, next)->number != face->number;
  turn->ends_likeness = !next || !pip_faces_are_alike(face_of(self, next), face);
  turn->ends_level =
      turn->ends_likeness ||
      (!quiz->cancels && (next->piece != entry->piece || self->owners[next->group] != hand));
  turn->follows = *numbered && (*numbered)->number - 1 == face->number;
  if (turn->ends_likeness && face->has_number)
    *numbered = turn;
  turn->is_shared = !turn->ends_level || (index && !turn[-1].ends_level);
  if (turn->is_shared)
    self->width = self->waiting + 2;
  if (!plan_effects(self, index, hand, error))
    return FALSE;
  for (int i = 0; turn->ends_level && i < quiz->n_queries; i++)
    self->last_stages[i] = MIN(self->last_stages[i], index + 1);
  return TRUE;
}

static int count_cells(const PipAsk *ask) {
  if (pip_ask_is_additive(ask))
    return 0;
  return ask->kind == PIP_ASK_RUN || ask->kind == PIP_ASK_PAIRS ? 3
         : ask->kind == PIP_ASK_MATCHES                         ? 2
                                                                : 1;
}

static gsize find_first_decidable_stage(const Sweeper *self) {
  gsize stage = self->reads_sets ? self->stages.length : 0;
  for (int i = 0; i < self->quiz->n_queries; i++) {
    const PipAsk *ask = &self->quiz->queries[i].ask;
    if (!pip_ask_is_of_rank(ask) && !pip_hand_drops(&self->quiz->hands[ask->hand]))
      stage = MAX(stage, self->last_stages[i]);
  }
  return stage;
}

static gboolean plan(Sweeper *self, GError **error) {
  const PipQuiz *quiz = self->quiz;
  gsize n_groups = 0, n_queries = quiz->n_queries;
  for (int hand = 0; hand < quiz->n_hands; hand++)
    n_groups += quiz->hands[hand].length;
  self->owners = g_new(int, 2 * n_groups + n_queries + quiz->n_hands);
  self->counters = self->owners + n_groups;
  self->cells = self->counters + n_groups;
  self->width = quiz->n_columns;
  for (int hand = 0; hand < quiz->n_hands; hand++) {
    const PipHand *pieces = &quiz->hands[hand];
    for (gsize i = 0; i < pieces->length; i++) {
      gboolean is_known = pip_hand_source(pieces, self->stock, i)->length == 1;
      self->owners[self->all.length] = hand;
      self->counters[self->all.length] = is_known ? -1 : self->width++;
      pip_hand_add(&self->all, pieces->groups[i].source, pieces->groups[i].count);
    }
    self->cells[n_queries + hand] = pip_hand_drops(pieces) ? self->width++ : -1;
    self->drops |= pip_hand_drops(pieces);
  }
  for (gsize i = 0; i < n_queries; i++) {
    const PipAsk *ask = &quiz->queries[i].ask;
    self->cells[i] = self->width;
    self->reads_sets |= !pip_ask_is_additive(ask) && !pip_ask_is_of_rank(ask);
    self->width += count_cells(ask);
  }
  self->waiting = self->width;
  if (!pip_stages_init(&self->stages, quiz->machine, &self->all, sort_piece, order_entries, self,
                       error))
    return FALSE;
  gsize n = self->stages.length;
  self->turns = pip_budget_alloc(
      quiz->machine->budget, 1,
      n * (sizeof(Turn) + 2 * n_queries * sizeof(Effect)) + n_queries * sizeof(gsize), error);
  if (!self->turns)
    return FALSE;
  self->effects = (Effect *)(self->turns + n);
  self->last_stages = (gsize *)(self->effects + 2 * n * n_queries);
  const Turn *numbered = NULL;
  for (gsize i = 0; i < n; i++)
    if (!pip_budget_step(quiz->machine->budget, i, error) || !plan_turn(self, i, &numbered, error))
      return FALSE;
  self->open_until = find_first_decidable_stage(self);
  return TRUE;
}

/* How many of the next pieces of a hand are not dropped. */
static gint64 count_kept(const Sweeper *self, int hand, gint64 *state, gint64 count) {
  int cell = self->cells[self->quiz->n_queries + hand];
  if (cell < 0)
    return count;
  const PipHand *pieces = &self->quiz->hands[hand];
  gint64 end = pip_hand_count(pieces) - pieces->n_dropped_low, before = state[cell];
  state[cell] = MIN(before + count, end);
  return MAX(state[cell] - MAX(before, pieces->n_dropped_high), 0);
}

G_ALWAYS_INLINE static inline gboolean take_pieces(const Sweeper *self, const Turn *turn, int side,
                                                   gint64 count, gint64 *state, GError **error) {
  if (self->drops)
    count = count_kept(self, turn->hands[side], state, count);
  for (const Effect *effect = turn->effects[side], *end = turn->effects_ends[side]; effect < end;
       effect++) {
    gint64 n_added = count;
    if (effect->rank >= 0) {
      gint64 before = state[effect->rank];
      state[effect->rank] = MAX(before - count, 0);
      n_added = before > 0 && count >= before;
    }
    if (!pip_add_worth(&state[effect->cell], 1, effect->worth, n_added, error))
      return FALSE;
  }
  return TRUE;
}

/* The cells are the pieces of each hand with this number, and by how many the first is ahead. */
static gint64 pair_off(PipOp comparison, gint64 *cells) {
  gint64 higher = CLAMP(cells[2], 0, cells[1]), lower = CLAMP(-cells[2], 0, cells[0]);
  gint64 equal = MIN(cells[0] - lower, cells[1] - higher);
  cells[2] += cells[0] - cells[1];
  cells[0] = cells[1] = 0;
  return (higher && pip_op_holds(comparison, 1, 0) ? higher : 0) +
         (lower && pip_op_holds(comparison, 0, 1) ? lower : 0) +
         (equal && pip_op_holds(comparison, 0, 0) ? equal : 0);
}

/* What a reading gains from a complete set of alike pieces. The cells are their number, the best so
 * far, and the run in progress. */
static gint64 close_set(const PipQuery *query, const Turn *turn, gint64 *cells) {
  gint64 size = cells[0];
  cells[0] = 0;
  if (query->ask.kind == PIP_ASK_SETS)
    return size > 0 && size >= query->argument;
  if (query->ask.kind == PIP_ASK_RUN && turn->has_number)
    size = cells[2] = !size ? 0 : turn->follows ? cells[2] + 1 : 1;
  gint64 best = cells[1];
  cells[1] = MAX(best, size);
  return cells[1] - best;
}

G_ALWAYS_INLINE static inline gboolean play_turn(const Sweeper *self, const Turn *turn,
                                                 gint64 count, gint64 *state, GError **error) {
  const PipQuiz *quiz = self->quiz;
  int side = turn->side;
  if (turn->is_shared) {
    gint64 *waiting = state + self->waiting;
    waiting[side] += count;
    if (!turn->ends_level)
      return TRUE;
    side = waiting[1] > waiting[0];
    count = ABS(waiting[0] - waiting[1]);
    waiting[0] = waiting[1] = 0;
  }
  if (count && !take_pieces(self, turn, side, count, state, error))
    return FALSE;
  for (int i = 0; self->reads_sets && turn->ends_likeness && i < quiz->n_queries; i++) {
    const PipQuery *query = &quiz->queries[i];
    gint64 *cells = state + self->cells[i];
    if (query->ask.kind == PIP_ASK_PAIRS)
      state[query->column] +=
          turn->ends_number ? query->sign * pair_off(query->ask.comparison, cells) : 0;
    else if (!pip_ask_is_additive(&query->ask) && !pip_ask_is_of_rank(&query->ask))
      state[query->column] += query->sign * close_set(query, turn, cells);
  }
  return TRUE;
}

/* Whether no piece from this stage on can change the columns. */
static inline gboolean is_decided(const Sweeper *self, gsize stage, const gint64 *state) {
  const PipQuiz *quiz = self->quiz;
  if (stage < self->open_until)
    return FALSE;
  for (int i = 0; i < quiz->n_queries; i++) {
    const PipAsk *ask = &quiz->queries[i].ask;
    if (stage >= self->last_stages[i] || (pip_ask_is_of_rank(ask) && !state[self->cells[i]]))
      continue;
    int kept = self->cells[quiz->n_queries + ask->hand];
    const PipHand *hand = &quiz->hands[ask->hand];
    if (kept < 0 || state[kept] < pip_hand_count(hand) - hand->n_dropped_low)
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  PipRows states, next; /* their notes are weights */
  PipRows answers;
  gint64 *state;
  double *row;
} Layers;

G_ALWAYS_INLINE static inline gboolean pass_on(const Sweeper *self, Layers *layers, gsize stage,
                                               double weight, GError **error) {
  PipBudget *budget = self->quiz->machine->budget;
  if (!is_decided(self, stage, layers->state)) {
    double *sum = pip_rows_intern(&layers->next, layers->state, budget, error);
    if (sum)
      *sum += MAX(weight, PIP_TINY);
    return sum != NULL;
  }
  for (gsize group = 0; group < self->all.length; group++)
    if (self->counters[group] >= 0)
      weight *= pip_stages_weigh_rest(
          &self->stages, pip_hand_source(&self->all, self->stock, group)->is_urn,
          self->stages.weights[group], layers->state[self->counters[group]]);
  return pip_rows_add(&layers->answers, layers->state, pip_stages_get_chance(&self->stages, weight),
                      budget, error);
}

static gboolean run_stage(Sweeper *self, Layers *layers, gsize index, GError **error) {
  const PipStage *stage = &self->stages.items[index];
  const Turn *turn = &self->turns[index];
  gint64 weighed = -1;
  self->stages.weights[stage->group] = stage->miss;
  for (gsize i = 0; i < layers->states.length; i++) {
    const gint64 *before = pip_rows_get(&layers->states, i);
    double weight = *(double *)pip_rows_get_note(&layers->states, i);
    gint64 remaining = turn->counter < 0 ? turn->known : before[turn->counter];
    gint64 fewest = pip_stage_get_fewest(stage, remaining),
           most = pip_stage_get_most(stage, remaining);
    if (remaining != weighed)
      pip_stages_weigh(&self->stages, stage, weighed = remaining, layers->row);
    if (!pip_budget_spend(self->quiz->machine->budget, (most - fewest + 1) * (20 + 4 * self->width),
                          error))
      return FALSE;
    for (gint64 k = fewest; k <= most; k++) {
      memcpy(layers->state, before, self->width * sizeof *before);
      if (turn->counter >= 0)
        layers->state[turn->counter] -= k;
      if (!play_turn(self, turn, k, layers->state, error) ||
          !pass_on(self, layers, index + 1, weight * layers->row[k - fewest], error))
        return FALSE;
    }
  }
  return TRUE;
}

static PipJoint *run(Sweeper *self, Layers *layers, GError **error) {
  const PipQuiz *quiz = self->quiz;
  gint64 most = -1;
  layers->state = g_new0(gint64, self->width);
  for (int i = 0; i < quiz->n_queries; i++)
    if (pip_ask_is_of_rank(&quiz->queries[i].ask))
      layers->state[self->cells[i]] = quiz->queries[i].argument;
  for (gsize group = 0; group < self->all.length; group++) {
    if (self->counters[group] < 0)
      continue;
    layers->state[self->counters[group]] = self->all.groups[group].count;
    most = MAX(most, self->all.groups[group].count);
  }
  if (most < 0) {
    for (gsize i = 0; i < self->stages.length; i++)
      if (!play_turn(self, &self->turns[i], self->turns[i].known, layers->state, error))
        return NULL;
    return pip_joint_new_constant(layers->state, quiz->n_columns, quiz->machine->budget, error);
  }
  layers->row = g_new(double, most + 1);
  layers->states = layers->next = PIP_ROWS_WITH(self->width, double);
  if (!pass_on(self, layers, 0, 1, error))
    return NULL;
  for (gsize i = 0; layers->next.length; i++) {
    PipRows spare = layers->states;
    layers->states = layers->next;
    layers->next = spare;
    pip_rows_remove_all(&layers->next);
    if (!run_stage(self, layers, i, error))
      return NULL;
  }
  return pip_joint_new_from_rows(&layers->answers, FALSE, quiz->machine->budget, error);
}

PipJoint *pip_quiz_sweep(const PipQuiz *self, GError **error) {
  Sweeper sweeper = {self, &self->machine->stock};
  Layers layers = {.answers = PIP_WEIGHED_ROWS(self->n_columns)};
  PipJoint *answer = plan(&sweeper, error) ? run(&sweeper, &layers, error) : NULL;
  pip_rows_clear(&layers.states);
  pip_rows_clear(&layers.next);
  pip_rows_clear(&layers.answers);
  g_free(layers.state);
  g_free(layers.row);
  g_free(sweeper.owners);
  pip_budget_free(sweeper.turns);
  pip_stages_clear(&sweeper.stages);
  pip_hand_clear(&sweeper.all);
  return answer;
}
