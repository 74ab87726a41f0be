#pragma once

#include "evaluate/bounds/handful.h"
#include "notation/node.h"

/* Works out the bounds of a formula from its syntax, where each name stands for a range. What it
 * says holds for every number in those ranges. */

typedef struct _PipBounder PipBounder;

struct _PipBounder {
  PipInterval *slots;
  const PipHandful **pools; /* by slot: the dice of a let that is being bounded, or NULL */
  GArray *facts;            /* that hold in the present branch */
  gssize effort;            /* nodes left to visit, after which only the quickest way is taken */
  gboolean may_divide_by_zero;
  const PipBindings *knobs; /* for the other rolls that the formula uses */
  gboolean only_all;        /* nothing else of the bounds is read, so the rest need not be right */
  /* Unless this is 0, the dice of each term are loaded to fall in one way that is really possible.
   * 1 is low, 2 is high, and each further number some mixture. */
  guint32 loading;
  /* Answers a PIP_NODE_ASK. */
  PipInterval (*read)(PipBounder *self, const PipNode *node);
  /* Lists the value of a let, so that it is gone through case by case. May be or give NULL. */
  PipDist *(*list)(PipBounder *self, const PipNode *node);
};

/* The part that some ranges play in the bounds of a roll. */
typedef enum {
  PIP_CASES_ALL,
  PIP_CASES_UNLISTED,
  PIP_CASES_WITNESS,
} PipCases;

/* formula.c */
/* Nothing is known of the slots at first. */
void pip_bounder_init(PipBounder *self, int n_slots, gssize effort);
void pip_bounder_clear(PipBounder *self);
PipBounds pip_bound(PipBounder *self, const PipNode *node);

/* dice.c */
typedef void (*PipThrowFunc)(const PipHandful *dice, PipInterval total, PipCases cases,
                             gpointer data);
/* Calls the function for all throws of a term first, then for the unlisted ones and witnesses. */
void pip_bounder_throw(PipBounder *bounder, const PipNode *node, PipThrowFunc func, gpointer data);

/* One of 0…n_ways - 1, as the dice at that place in the text are loaded. */
gint64 pip_bounder_load(const PipBounder *self, int place, gint64 n_ways);
/* Of a term with faces. */
PipInterval pip_term_span_faces(const PipDiceTerm *self);

/* facts.c */
GArray *pip_facts_new(void);
/* Adds what follows from a condition. Shorten the facts to take it back. */
void pip_bounder_assume(PipBounder *self, const PipNode *condition, gboolean holds);
void pip_bounder_assume_order(PipBounder *self, const PipNode *left, PipOp op,
                              const PipNode *right);
/* What the facts leave of the range of left - right, where right may be NULL. Sets nonzero, if that
 * is not NULL, to whether 0 is ruled out. */
PipInterval pip_bounder_narrow(const PipBounder *self, const PipNode *left, const PipNode *right,
                               PipInterval range, gboolean *nonzero);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipBounder, pip_bounder_clear)
