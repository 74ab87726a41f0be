#include "evaluate/hands/quiz.h"
#include "evaluate/run/machine.h"

/* A hand that is only counted or added up is never listed: each piece is a row of what it adds to
 * the columns, and the hand is the sum of those rows. */

static gboolean fill_worths(const PipQuiz *self, int hand, const PipSupply *source, PipJoint *joint,
                            GError **error) {
  memset(joint->values, 0, joint->length * joint->n_columns * sizeof(gint64));
  for (gsize i = 0; i < source->length; i++) {
    joint->weights[i] = source->shares[i].weight;
    for (const PipQuery *query = self->queries; query < self->queries + self->n_queries; query++) {
      gint64 worth = 0;
      if (!pip_quiz_get_worth(self, query, hand, source->shares[i].piece, &worth, error) ||
          !pip_add_worth(&joint->values[i * joint->n_columns + query->column], query->sign, worth,
                         1, error))
        return FALSE;
    }
    if (!pip_budget_step(self->machine->budget, i, error))
      return FALSE;
  }
  return TRUE;
}

/* Cards are not independent, so they go through the sweep. */
static PipJoint *add_up_cards(const PipQuiz *self, int hand, const PipBunch *cards,
                              GError **error) {
  g_autofree PipHand *hands = g_new0(PipHand, self->n_hands);
  PipQuiz alone = *self;
  alone.hands = hands;
  pip_hand_add(&hands[hand], cards->source, cards->count);
  return pip_quiz_sweep(&alone, error);
}

PipJoint *pip_quiz_add_up(const PipQuiz *self, GError **error) {
  const PipStock *stock = &self->machine->stock;
  gsize n_terms = 0, n_rows = 0, n_columns = self->n_columns;
  for (const PipHand *hand = self->hands; hand < self->hands + self->n_hands;
       n_terms += hand++->length)
    for (gsize group = 0; group < hand->length; group++)
      n_rows += pip_hand_source(hand, stock, group)->length;
  pip_autofree PipJointTerm *terms =
      pip_budget_resize(self->machine->budget, NULL, 1,
                        n_terms * (sizeof(PipJointTerm) + sizeof(PipJoint)) +
                            n_rows * (n_columns + 1) * sizeof(gint64),
                        error);
  if (!terms)
    return NULL;
  PipJointTerm *term = terms;
  PipJoint *joint = (PipJoint *)(terms + n_terms);
  gint64 *words = (gint64 *)(joint + n_terms);
  g_autoptr(GPtrArray) drawn = NULL;
  for (int hand = 0; hand < self->n_hands; hand++) {
    for (gsize group = 0; group < self->hands[hand].length; group++, term++, joint++) {
      const PipBunch *pieces = &self->hands[hand].groups[group];
      const PipSupply *source = stock->sources[pieces->source];
      if (source->is_urn) {
        *term = (PipJointTerm){add_up_cards(self, hand, pieces, error), 1};
        if (!term->joint)
          return NULL;
        drawn = drawn ? drawn : g_ptr_array_new_with_free_func((GDestroyNotify)pip_joint_unref);
        g_ptr_array_add(drawn, (gpointer)term->joint);
        continue;
      }
      *joint = (PipJoint){n_columns,     source->length,
                          words,         (double *)(words + source->length * n_columns),
                          source->total, source->exact};
      *term = (PipJointTerm){joint, pieces->count};
      words += source->length * (n_columns + 1);
      if (!fill_worths(self, hand, source, joint, error))
        return NULL;
    }
  }
  return pip_joint_sum(terms, n_terms, self->machine->budget, error);
}
