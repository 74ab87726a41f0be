#pragma once

#include "engine/mix.h"
#include "evaluate/memo.h"
#include "notation/reckon.h"

/* What the parts of the evaluator share. */

/* The separate dice that a let is bound to, where they had to be listed. */
typedef struct {
  gboolean listed;
  const gint64 *pairs;
  gsize n_pairs;
} PipBoundDice;

typedef struct {
  PipReckoner reckoner;
  const PipFormula *formula;
  PipBoundDice *dice; /* by slot */
  int n_listed;       /* lets whose dice are listed at present */
  int n_doubts;       /* times that an unlisted divisor of 0 could not be ruled out */
  PipMemo *memo;
  PipBudget *budget;
  GPtrArray *joints; /* by slot: the latest PipLetRows of a let, or NULL */
} PipEvaluator;

/* formula.c */
static inline gboolean pip_evaluate_number(PipEvaluator *self, const PipNode *node, gint64 *value,
                                           GError **error) {
  return pip_reckon(&self->reckoner, node, value, error);
}

/* The reading that a node takes with this argument. The condition is storage for it. */
PipReading pip_node_get_reading(const PipNode *self, gint64 argument, PipCondition *condition);
PipDist *pip_evaluate(PipEvaluator *self, const PipNode *node, GError **error);
/* The whole formula, with the knobs in its slots. */
PipDist *pip_evaluate_afresh(const PipEvaluator *self, PipBudget *budget, int *n_doubts,
                             GError **error);

/* let.c */
PipDist *pip_evaluate_let(PipEvaluator *self, const PipNode *let, GError **error);

/* prove.c */
/* Takes the listed outcomes of a node, or NULL, and adds what its syntax proves about the others.
 * The list must have every case in which the explosions of each term have a chance of 1e-12. */
PipDist *pip_prove_bounds(PipEvaluator *self, const PipNode *node, PipDist *taken, GError **error);
/* The same for the whole formula, with more effort where a bound or a divisor is still in doubt. */
PipDist *pip_settle_doubts(PipEvaluator *self, PipDist *taken, GError **error);

/* term.c */
/* The term's own total or count, or else the reading. */
PipDist *pip_evaluate_term(PipEvaluator *self, const PipNode *term, const PipReading *reading,
                           GError **error);
/* As pip_pool_read_jointly(). */
PipDist *pip_evaluate_term_jointly(PipEvaluator *self, const PipNode *term,
                                   const PipReading *readings, gsize n_readings, PipTuples *tuples,
                                   GError **error);
