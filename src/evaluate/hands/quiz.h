#pragma once

#include "evaluate/hands/hand.h"

/* Some hands, and the readings that are taken of them together. */

typedef struct {
  PipAsk ask; /* its hands are indices into the quiz's */
  gint64 argument;
  int column;
  int sign;
} PipQuery;

typedef struct {
  PipMachine *machine;
  PipReckoner *reckoner;
  PipHand *hands;
  int n_hands;
  gboolean cancels; /* the first two hands; neither may have different pieces that are alike */
  PipQuery *queries;
  int n_queries;
  gint64 *offsets; /* what each column has from readings that are already answered */
  int n_columns;
} PipQuiz;

/* Adds sign × worth × count to a total. */
static inline gboolean pip_add_worth(gint64 *total, int sign, gint64 worth, gint64 count,
                                     GError **error) {
  return !(__builtin_mul_overflow(worth, sign * count, &worth) ||
           __builtin_add_overflow(*total, worth, total)) ||
         pip_fail_overflow(error);
}

/* quiz.c */
/* What one piece adds to an additive reading; for the others, whether it takes part. */
gboolean pip_quiz_get_worth(const PipQuiz *self, const PipQuery *query, int hand, int piece,
                            gint64 *worth, GError **error);
/* Answers each reading to which every piece of a group is worth the same, and turns the lowest into
 * the highest from the other end. Sets the index of one that needs a closer look first, or -1. */
gboolean pip_quiz_simplify(PipQuiz *self, int *obstacle, GError **error);
/* The columns, without the offsets, of a simplified quiz. */
PipJoint *pip_quiz_answer(const PipQuiz *self, GError **error);
/* One reading of the known hands with these ids. */
gboolean pip_read_known_hands(PipMachine *machine, PipReckoner *reckoner, const PipAsk *ask,
                              gint64 hand, gint64 other_hand, gint64 argument, gint64 *value,
                              GError **error);

/* add-up.c */
/* Answers a simplified quiz of additive readings, whose hands drop nothing. */
PipJoint *pip_quiz_add_up(const PipQuiz *self, GError **error);

/* sweep.c */
/* Answers any simplified quiz, in one pass over the faces. */
PipJoint *pip_quiz_sweep(const PipQuiz *self, GError **error);
