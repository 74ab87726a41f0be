#pragma once

#include "notation/node.h"

/* Rolls a formula the way people would at a table. It shares only the syntax tree and whole-number
 * arithmetic with the exact evaluator, so each is a check on the other. */

typedef struct _PipSampler PipSampler;

struct _PipSampler {
  guint64 (*choose)(gpointer data, guint64 bound); /* one of 0…bound - 1, each as likely */
  gpointer data;
  gint64 *slots;
  GArray **bound_dice; /* by slot: the dice of a let that is bound to a term */
  PipBudget *budget;
  /* Answers a PIP_NODE_ASK. NULL where there can be none. */
  gboolean (*ask)(PipSampler *self, const PipNode *node, gint64 *value, GError **error);
  gint64 n_faces;           /* of the dice of the term that was sampled last */
  const PipBindings *knobs; /* for the other rolls that it uses */
  /* If set, it is told of every plain throw, also of those that are dropped or thrown again. */
  void (*saw_toss)(gpointer witness, gint64 n_faces, gint64 number);
  gpointer witness;
};

/* A `choose` whose data is a GRand. */
guint64 pip_random_below(gpointer random, guint64 bound);
gboolean pip_check_roll_count(gint64 n_rolls, GError **error);
/* One plain throw of a die with these faces. */
gint64 pip_sample_toss(PipSampler *self, const PipFaceRange *faces, gint64 n_faces);
/* The longest stretch of rising dice in which each is `step` above the last. Repeats do not break a
 * run. */
gint64 pip_longest_stretch(const gint64 *dice, gint64 n_dice, guint64 step);

gboolean pip_sample_node(PipSampler *self, const PipNode *node, gint64 *value, GError **error);
/* Leaves the kept dice in the array, in rising order if `sorted`, and their total or count in the
 * value. */
gboolean pip_sample_term(PipSampler *self, const PipNode *node, gboolean sorted, GArray *dice,
                         gint64 *value, GError **error);
