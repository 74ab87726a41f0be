#include "evaluate/hands/quiz.h"
#include "evaluate/hands/reveal.h"
#include "evaluate/operations.h"
#include "evaluate/run/machine.h"

/* Reads hands. One that is needed again is looked at just closely enough to settle the answer, and
 * stays so. One that is not is never listed. */

/* With more faces than this, counting first spares a sweep that would have to go through them all.
 */
#define MANY_FACES 48

typedef struct {
  PipQuiz *quiz;
  const PipQuery *query;
  PipWeight chance;
} Reader;

static gboolean sort_by_worth(int piece, gpointer data, gint64 *sort, GError **error) {
  const Reader *self = data;
  return pip_quiz_get_worth(self->quiz, self->query, self->query->ask.hand, piece, sort, error);
}

static gboolean look_for_answer(Reader *self, PipHand *hand, GError **error);

static gboolean note_answer(const PipFinding *finding, gpointer data, GError **error) {
  const Reader *self = data;
  const PipQuery *query = self->query;
  const PipStock *stock = &self->quiz->machine->stock;
  const PipHand *seen = &finding->seen;
  gint64 *total = &self->quiz->offsets[query->column], before = *total;
  for (gsize i = 0; pip_ask_is_additive(&query->ask) && i < seen->length; i++)
    if (!pip_add_worth(total, query->sign, finding->sorts[i], seen->groups[i].count, error))
      return FALSE;
  if (pip_ask_is_of_rank(&query->ask) && seen->length && pip_hand_count(seen) == query->argument &&
      !pip_add_worth(total, query->sign,
                     stock->pieces[pip_hand_piece(seen, stock, seen->length - 1)].face.number, 1,
                     error))
    return FALSE;
  g_auto(PipHand) hand = {0};
  pip_hand_add_all(&hand, seen);
  pip_hand_add_all(&hand, &finding->rest);
  Reader next = {self->quiz, query + 1, pip_weight_times(self->chance, finding->chance)};
  gboolean ok = look_for_answer(&next, &hand, error);
  *total = before;
  return ok;
}

static gboolean look_for_answer(Reader *self, PipHand *hand, GError **error) {
  const PipQuiz *quiz = self->quiz;
  PipMachine *machine = quiz->machine;
  if (self->query == quiz->queries + quiz->n_queries) {
    memcpy(machine->call->row + quiz->n_hands, quiz->offsets, quiz->n_columns * sizeof(gint64));
    return pip_machine_put_hand(machine, quiz->queries->ask.hand, hand, error) &&
           pip_machine_emit(machine, self->chance, error);
  }
  PipAskKind kind = self->query->ask.kind;
  PipGlance glance = {sort_by_worth, self, .enough = self->query->argument};
  glance.order.direction = kind == PIP_ASK_HIGHEST  ? PIP_HIGHEST_FIRST
                           : kind == PIP_ASK_LOWEST ? PIP_LOWEST_FIRST
                                                    : PIP_IN_NO_ORDER;
  return pip_hand_reveal(hand, machine, &glance, note_answer, self, error);
}

/* Each reading takes a level of recursion. */
#define MAX_GLANCES 16

static gboolean is_answered_by_glances(const PipQuiz *quiz, int hand) {
  for (int i = 0; i < quiz->n_queries; i++) {
    const PipAsk *ask = &quiz->queries[i].ask;
    if (ask->hand != hand || !(pip_ask_is_additive(ask) || pip_ask_is_of_rank(ask)))
      return FALSE;
  }
  return quiz->n_queries <= MAX_GLANCES && !pip_hand_drops(&quiz->hands[hand]);
}

/* For known hands. */
static gboolean cancel(PipQuiz *quiz, GError **error) {
  const PipStock *stock = &quiz->machine->stock;
  PipHand *ours = &quiz->hands[0], *theirs = &quiz->hands[1];
  pip_hand_sort(ours, stock, (PipOrder){PIP_LOWEST_FIRST});
  pip_hand_sort(theirs, stock, (PipOrder){PIP_LOWEST_FIRST});
  for (gsize i = 0; i < ours->length; i++) {
    for (gsize j = 0; j < theirs->length; j++) {
      if (!pip_faces_are_alike(&stock->pieces[pip_hand_piece(ours, stock, i)].face,
                               &stock->pieces[pip_hand_piece(theirs, stock, j)].face))
        continue;
      gint64 count = MIN(ours->groups[i].count, theirs->groups[j].count);
      ours->groups[i].count -= count;
      theirs->groups[j].count -= count;
    }
  }
  quiz->cancels = FALSE;
  for (int i = 0; i < 2; i++) {
    PipHand *hand = &quiz->hands[i];
    gsize length = 0;
    for (gsize group = 0; group < hand->length; group++)
      if (hand->groups[group].count)
        hand->groups[length++] = hand->groups[group];
    hand->length = length;
    if (!pip_machine_put_hand(quiz->machine, i, hand, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean is_needed_again(const PipQuiz *quiz, int hand) {
  const PipMachine *machine = quiz->machine;
  return machine->call->operation->wanted[hand] ||
         !(machine->code->shortcuts & PIP_SHORTCUT_LAST_READING);
}

static gboolean can_cancel_in_sweep(const PipQuiz *quiz) {
  for (int i = 0; i < quiz->n_queries; i++)
    if (quiz->queries[i].ask.kind == PIP_ASK_LOWEST)
      return FALSE;
  for (int hand = 0; hand < 2; hand++)
    if (is_needed_again(quiz, hand) ||
        pip_hand_may_have_ties(&quiz->hands[hand], &quiz->machine->stock))
      return FALSE;
  return TRUE;
}

/* A count that is worth settling before the ranks beside it are looked for; or -1. */
static int find_early_count(const PipQuiz *quiz) {
  int count = -1;
  gboolean has_rank = FALSE;
  for (int i = 0; i < quiz->n_queries; i++) {
    const PipAsk *ask = &quiz->queries[i].ask;
    const PipHand *hand = &quiz->hands[ask->hand];
    gsize n_faces = 0;
    for (gsize group = 0; group < hand->length; group++)
      n_faces = MAX(n_faces, pip_hand_source(hand, &quiz->machine->stock, group)->length);
    has_rank |= pip_ask_is_of_rank(ask);
    count = ask->kind == PIP_ASK_COUNT && n_faces > MANY_FACES && !pip_hand_drops(hand) ? i : count;
  }
  return has_rank && !quiz->cancels ? count : -1;
}

static gboolean answer_at_last(PipQuiz *quiz, GError **error) {
  PipMachine *machine = quiz->machine;
  int obstacle = -1;
  if (!pip_quiz_simplify(quiz, &obstacle, error))
    return FALSE;
  obstacle = obstacle < 0 ? find_early_count(quiz) : obstacle;
  if (obstacle >= 0) {
    Reader reader = {quiz, &quiz->queries[obstacle]};
    int hand = reader.query->ask.hand;
    return pip_hand_drops(&quiz->hands[hand])
               ? pip_machine_look_closer(machine, hand, error)
               : pip_machine_glance(machine, hand, &(PipGlance){sort_by_worth, &reader}, error);
  }
  PipJoint *answers = pip_quiz_answer(quiz, error);
  return answers && pip_machine_emit_joint(machine, answers, quiz->offsets, error);
}

static gboolean answer(PipQuiz *quiz, GError **error) {
  PipMachine *machine = quiz->machine;
  if (quiz->cancels && !can_cancel_in_sweep(quiz)) {
    for (int hand = 0; hand < 2; hand++)
      if (!pip_hand_is_known(&quiz->hands[hand], &machine->stock))
        return pip_machine_look_closer(machine, hand, error);
    if (!cancel(quiz, error))
      return FALSE;
  }
  for (int hand = 0; hand < quiz->n_hands; hand++) {
    if (!is_needed_again(quiz, hand) || pip_hand_is_known(&quiz->hands[hand], &machine->stock))
      continue;
    return is_answered_by_glances(quiz, hand)
               ? look_for_answer(&(Reader){quiz, quiz->queries, PIP_WEIGHT_ONE}, &quiz->hands[hand],
                                 error)
               : pip_machine_look_closer(machine, hand, error);
  }
  return answer_at_last(quiz, error);
}

static gboolean fill_queries(PipQuiz *quiz, const PipOperation *operation, GError **error) {
  for (int i = 0; i < operation->questions.length; i++) {
    const PipPlannedAsk *question = &operation->questions.items[i];
    PipQuery *query = &quiz->queries[quiz->n_queries++];
    *query = (PipQuery){question->ask, 1, question->column, question->sign};
    if (question->argument != PIP_NO_REGISTER)
      query->argument = quiz->machine->registers[question->argument];
    else if (query->ask.argument &&
             !pip_reckon(quiz->reckoner, query->ask.argument, &query->argument, error))
      return FALSE;
  }
  return TRUE;
}

gboolean pip_operate_read(PipMachine *machine, const PipOperation *self, GError **error) {
  int n_hands = self->hands.length, n_columns = self->outputs.length;
  gsize bytes = n_hands * sizeof(PipHand) + n_columns * sizeof(gint64);
  g_autofree PipHand *hands = g_malloc(bytes + self->questions.length * sizeof(PipQuery));
  memset(hands, 0, bytes);
  gint64 *offsets = (gint64 *)(hands + n_hands);
  PipQuiz quiz = {machine,       &machine->evaluator.reckoner,      hands, n_hands,
                  self->cancels, (PipQuery *)(offsets + n_columns), 0,     offsets,
                  n_columns};
  for (int i = 0; i < n_hands; i++)
    pip_machine_get_hand(machine, i, &hands[i]);
  gboolean ok = fill_queries(&quiz, self, error) && answer(&quiz, error);
  for (int i = 0; i < n_hands; i++)
    pip_hand_clear(&hands[i]);
  return ok;
}
