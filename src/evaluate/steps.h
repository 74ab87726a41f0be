#pragma once

#include "engine/joint.h"
#include "evaluate/formula.h"
#include "steps/situation.h"

/* A column for each of pip_steps_get_results(). The knobs and the memo may be NULL. Errors carry
 * their place. */
PipJoint *pip_steps_evaluate(const PipSteps *self, const PipBindings *knobs, PipMemo *memo,
                             PipBudget *budget, GError **error);

/* Best play, for a playtest. It borrows the steps, the knobs and the budget. */
PipPlayer *pip_best_player_new(const PipSteps *steps, const PipBindings *knobs, PipBudget *budget,
                               GError **error);
void pip_best_player_free(PipPlayer *self);

/* The ways in which the work is kept small. None of them changes a result. */
typedef enum {
  PIP_SHORTCUT_FORGET = 1 << 0,       /* a position holds only the names that are read later */
  PIP_SHORTCUT_MERGE_FACES = 1 << 1,  /* faces that no step tells apart are one face */
  PIP_SHORTCUT_HIDDEN_DICE = 1 << 2,  /* pieces are looked at only as far as a step needs */
  PIP_SHORTCUT_LAST_READING = 1 << 3, /* a hand's last readings are taken together */
  PIP_SHORTCUT_TALLIES = 1 << 4,      /* a growing hand that is only added up is kept as sums */
  PIP_SHORTCUT_ROLL_LATE = 1 << 5,    /* a number is rolled just before its first use */
  PIP_SHORTCUT_REMEMBER = 1 << 6,     /* a step is worked out once for each value that it reads */
  PIP_SHORTCUT_POOL_READERS = 1 << 7, /* a lone reading of dice goes to the engine's readers */
  PIP_SHORTCUT_CHAINS = 1 << 8,       /* a loop is solved as a chain, not pass by pass */
  PIP_SHORTCUT_BATCHES = 1 << 9,      /* arithmetic is done for many outcomes at a time */
  PIP_SHORTCUT_SYMMETRY = 1 << 10,    /* where only likeness is read, faces are interchangeable */
  PIP_SHORTCUT_NO_TIES = 1 << 11,     /* pieces to choose from have no order until options tie */
  PIP_SHORTCUTS_ALL = (1 << 12) - 1,
} PipShortcuts;

/* For tests: the same with only some of the shortcuts. */
PipJoint *pip_steps_evaluate_with(const PipSteps *self, const PipBindings *knobs,
                                  PipShortcuts shortcuts, PipBudget *budget, GError **error);
