#include "evaluate/hands/quiz.h"

#include "engine/mix.h"
#include "evaluate/run/machine.h"
#include "steps/faces.h"

gboolean pip_quiz_get_worth(const PipQuiz *self, const PipQuery *query, int hand, int piece,
                            gint64 *worth, GError **error) {
  const PipAsk *ask = &query->ask;
  const PipFace *face = &self->machine->stock.pieces[piece].face;
  *worth = piece != PIP_GONE && (hand == ask->hand || hand == ask->other_hand);
  if (*worth && ask->where &&
      !pip_hand_reckon(&self->hands[hand], self->machine, self->reckoner, ask->where, piece, FALSE,
                       worth, error))
    return FALSE;
  if (!*worth)
    return TRUE;
  if (ask->kind == PIP_ASK_TOTAL)
    *worth = face->number;
  else if (ask->kind == PIP_ASK_SYMBOL)
    *worth = pip_face_count_symbol(self->machine->code->steps, face, ask->symbol);
  else if (ask->kind == PIP_ASK_COUNT && ask->argument)
    *worth = pip_op_holds(ask->comparison, face->number, query->argument);
  else
    *worth = ask->kind != PIP_ASK_RUN || face->has_number;
  return TRUE;
}

/* Finds the sum of the worths, if no chance is left in it. */
static gboolean sum_worths(const PipQuiz *self, const PipQuery *query, gboolean *is_certain,
                           gint64 *sum, GError **error) {
  const PipHand *hand = &self->hands[query->ask.hand];
  *is_certain = !self->cancels &&
                (!pip_hand_drops(hand) || (query->ask.kind == PIP_ASK_LOWEST && !query->ask.where));
  for (gsize group = 0; *is_certain && group < hand->length; group++) {
    const PipSupply *source = pip_hand_source(hand, &self->machine->stock, group);
    gint64 first = 0, worth = 0;
    for (gsize i = 0; *is_certain && i < source->length; i++) {
      if (!pip_quiz_get_worth(self, query, query->ask.hand, source->shares[i].piece, &worth, error))
        return FALSE;
      first = i ? first : worth;
      *is_certain = worth == first;
    }
    if (*is_certain && !pip_add_worth(sum, 1, worth, hand->groups[group].count, error))
      return FALSE;
  }
  *sum -= hand->n_dropped_high + hand->n_dropped_low;
  return TRUE;
}

gboolean pip_quiz_simplify(PipQuiz *self, int *obstacle, GError **error) {
  int n_left = 0;
  *obstacle = -1;
  for (int i = 0; i < self->n_queries; i++) {
    PipQuery query = self->queries[i];
    gboolean is_additive = pip_ask_is_additive(&query.ask), is_certain = FALSE;
    gboolean is_lowest = query.ask.kind == PIP_ASK_LOWEST;
    gint64 sum = 0;
    if ((is_additive || is_lowest) && !sum_worths(self, &query, &is_certain, &sum, error))
      return FALSE;
    if (is_additive && is_certain) {
      if (!pip_add_worth(&self->offsets[query.column], query.sign, sum, 1, error))
        return FALSE;
      continue;
    }
    if (is_lowest && is_certain) {
      query.ask.kind = PIP_ASK_HIGHEST;
      query.argument = query.argument < 1 ? 0 : sum + 1 - query.argument;
    } else if (is_lowest) {
      *obstacle = n_left;
    }
    if (query.ask.kind != PIP_ASK_HIGHEST || query.argument >= 1)
      self->queries[n_left++] = query;
  }
  self->n_queries = n_left;
  return TRUE;
}

static gboolean is_additive(const PipQuiz *self) {
  for (int i = 0; i < self->n_queries; i++)
    if (!pip_ask_is_additive(&self->queries[i].ask) ||
        pip_hand_drops(&self->hands[self->queries[i].ask.hand]))
      return FALSE;
  return !self->cancels;
}

static gboolean are_plain_dice(const PipHand *hand, const PipStock *stock) {
  for (gsize group = 0; group < hand->length; group++) {
    const PipSupply *source = pip_hand_source(hand, stock, group);
    for (gsize i = 0; i < source->length; i++)
      if (source->is_urn || !stock->pieces[source->shares[i].piece].face.has_number)
        return FALSE;
  }
  return TRUE;
}

/* Whether the quiz is one reading that the engine has a reader for. Neighbouring ranks that are
 * added up are the total of the dice between two drops. */
static gboolean find_pool_reading(const PipQuiz *self, PipReading *reading, PipCondition *condition,
                                  PipSelection *ranks) {
  const PipQuery *first = self->queries;
  gint64 top = first->argument, bottom = first->argument;
  for (const PipQuery *query = first; query < first + self->n_queries; query++) {
    if (query->ask.where || query->ask.hand != first->ask.hand || query->column != first->column ||
        query->sign != first->sign || (self->n_queries > 1 && query->ask.kind != PIP_ASK_HIGHEST))
      return FALSE;
    if (query > first && query->argument != top - 1 && query->argument - 1 != bottom)
      return FALSE;
    top = MIN(top, query->argument);
    bottom = MAX(bottom, query->argument);
  }
  PipAskKind kind = first->ask.kind;
  *condition = (PipCondition){first->ask.comparison, first->argument, 1};
  *reading = (PipReading){kind == PIP_ASK_MATCHES ? PIP_READ_MATCHES
                          : kind == PIP_ASK_RUN   ? PIP_READ_RUN
                          : kind == PIP_ASK_COUNT ? PIP_READ_SCORE
                                                  : PIP_READ_SUM,
                          {condition, kind == PIP_ASK_COUNT}};
  if (kind == PIP_ASK_HIGHEST) {
    ranks[0] = (PipSelection){PIP_KEEP_HIGHEST, bottom};
    ranks[1].count = top - 1;
  }
  return kind != PIP_ASK_SYMBOL && kind != PIP_ASK_SETS && kind != PIP_ASK_PAIRS &&
         (kind != PIP_ASK_COUNT || first->ask.argument);
}

static const PipDist *get_numbers(PipMachine *machine, PipSupply *source, GError **error) {
  if (source->numbers)
    return source->numbers;
  g_autoptr(PipMix) mix = pip_mix_new(source->exact, machine->budget);
  for (gsize i = 0; i < source->length; i++)
    if (!pip_mix_add_value(mix, machine->stock.pieces[source->shares[i].piece].face.number,
                           source->shares[i].weight, error))
      return NULL;
  return source->numbers = pip_mix_finish(mix, error);
}

static gboolean place_in_column(const gint64 *row, gpointer data, gint64 *result, GError **error) {
  const PipQuery *query = data;
  result[query->column] = 0;
  return pip_add_worth(&result[query->column], query->sign, row[0], 1, error);
}

static PipJoint *ask_engine(const PipQuiz *self, const PipReading *reading,
                            const PipSelection *selections, gsize n_selections, GError **error) {
  PipMachine *machine = self->machine;
  const PipHand *hand = &self->hands[self->queries->ask.hand];
  g_autoptr(GPtrArray) dice = g_ptr_array_new();
  for (gsize group = 0; group < hand->length; group++) {
    const PipDist *die =
        get_numbers(machine, machine->stock.sources[hand->groups[group].source], error);
    if (!die)
      return NULL;
    for (gint64 i = 0; i < (hand->length > 1 ? hand->groups[group].count : 1); i++)
      g_ptr_array_add(dice, (gpointer)die);
  }
  g_autoptr(PipDist) count = pip_dist_new_constant(hand->length > 1 ? 1 : hand->groups[0].count);
  PipPool pool = {(const PipDist *const *)dice->pdata,
                  dice->len,
                  count,
                  .at_least = G_MININT64,
                  .at_most = G_MAXINT64,
                  .selections = selections,
                  .n_selections = n_selections};
  g_autoptr(PipDist) dist = pip_pool_read(&pool, reading, machine->budget, error);
  g_autoptr(PipJoint) answer = dist ? pip_joint_new_from_dist(dist, machine->budget, error) : NULL;
  if (!answer || (self->n_columns == 1 && self->queries->sign > 0))
    return g_steal_pointer(&answer);
  return pip_joint_map(answer, self->n_columns, place_in_column, self->queries, machine->budget,
                       error);
}

PipJoint *pip_quiz_answer(const PipQuiz *self, GError **error) {
  const PipStock *stock = &self->machine->stock;
  if (!self->n_queries) {
    g_autofree gint64 *zeros = g_new0(gint64, self->n_columns + 1);
    return pip_joint_new_constant(zeros, self->n_columns, self->machine->budget, error);
  }
  if (is_additive(self))
    return pip_quiz_add_up(self, error);
  const PipHand *hand = &self->hands[self->queries->ask.hand];
  PipReading reading = {0};
  PipCondition condition = {0};
  PipSelection selections[] = {{PIP_DROP_HIGHEST, hand->n_dropped_high},
                               {PIP_DROP_LOWEST, hand->n_dropped_low},
                               {PIP_DROP_LOWEST},
                               {PIP_DROP_HIGHEST}};
  if (self->machine->code->shortcuts & PIP_SHORTCUT_POOL_READERS && !self->cancels &&
      !pip_hand_is_known(hand, stock) && are_plain_dice(hand, stock) &&
      find_pool_reading(self, &reading, &condition, selections + 2))
    return ask_engine(self, &reading, selections, G_N_ELEMENTS(selections), error);
  return pip_quiz_sweep(self, error);
}

gboolean pip_read_known_hands(PipMachine *machine, PipReckoner *reckoner, const PipAsk *ask,
                              gint64 hand, gint64 other_hand, gint64 argument, gint64 *value,
                              GError **error) {
  PipHand hands[2] = {0};
  PipQuery query = {*ask, argument, 0, 1};
  query.ask.hand = 0;
  query.ask.other_hand = ask->kind == PIP_ASK_PAIRS;
  PipQuiz quiz = {machine, reckoner, hands, 1 + query.ask.other_hand, FALSE, &query, 1, value, 1};
  for (int i = 0; i < quiz.n_hands; i++)
    pip_hand_load(&hands[i], &machine->stock, i ? other_hand : hand);
  int obstacle = -1;
  *value = 0;
  g_autoptr(PipJoint) answer =
      pip_quiz_simplify(&quiz, &obstacle, error) ? pip_quiz_sweep(&quiz, error) : NULL;
  *value += answer ? answer->values[0] : 0;
  pip_hand_clear(&hands[0]);
  pip_hand_clear(&hands[1]);
  return answer != NULL;
}
