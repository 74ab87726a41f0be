#pragma once

#include "engine/mix.h"
#include "evaluate/memo.h"
#include "notation/reckon.h"

/* What the parts of the evaluator share. */

typedef struct {
  PipReckoner reckoner;
  const PipFormula *formula;
  int n_doubts; /* times that an unlisted divisor of 0 could not be ruled out */
  PipMemo *memo;
  PipBudget *budget;
  PipMachine *host;         /* whose hands the node that is being evaluated may read, or NULL */
  const PipBindings *knobs; /* for the other rolls that the formula uses */
} PipEvaluator;

/* formula.c */
PipEvaluator pip_evaluator_make(const PipFormula *formula, const PipBindings *knobs, gint64 *slots,
                                PipMemo *memo, PipBudget *budget);

static inline gboolean pip_evaluate_number(PipEvaluator *self, const PipNode *node, gint64 *value,
                                           GError **error) {
  return pip_reckon(&self->reckoner, node, value, error);
}

PipDist *pip_evaluate(PipEvaluator *self, const PipNode *node, GError **error);
/* The whole formula, with the knobs in its slots. */
PipDist *pip_evaluate_afresh(const PipEvaluator *self, PipBudget *budget, int *n_doubts,
                             GError **error);

/* let.c */
PipDist *pip_evaluate_let(PipEvaluator *self, const PipNode *let, GError **error);

/* bounds/prove.c */
/* Takes the listed outcomes of a node, or NULL, and adds what its syntax proves about the others.
 * The list must have every case in which the explosions of each term have a chance of 1e-12. */
PipDist *pip_prove_bounds(PipEvaluator *self, const PipNode *node, PipDist *taken, GError **error);
/* The same for the whole formula, with more effort where a bound or a divisor is still in doubt. */
PipDist *pip_settle_doubts(PipEvaluator *self, PipDist *taken, GError **error);

/* term.c */
/* The term's own total or count, or else the reading. */
PipDist *pip_evaluate_term(PipEvaluator *self, const PipNode *term, const PipReading *reading,
                           GError **error);
/* As pip_pool_list(). */
PipDist *pip_evaluate_term_dice(PipEvaluator *self, const PipNode *term, PipDiceFunc func,
                                gpointer data, GError **error);

/* run/call.c: what the host knows about a node that reads its hands. */
gboolean pip_machine_find_settled(const PipMachine *self, const PipNode *node, gint64 *value);
gboolean pip_machine_read_hand(PipMachine *self, PipReckoner *reckoner, const PipNode *node,
                               gint64 argument, gint64 *value, GError **error);
