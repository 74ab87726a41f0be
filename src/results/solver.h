#pragma once

#include "results/effort.h"
#include "study/roster.h"
#include "study/study.h"

/* Find Settings: tries every combination of some fields and knobs of one roll, and lists those that
 * come closest to a goal. */

#define PIP_MAX_COMBINATIONS PIP_MAX_CHART_POINTS

typedef enum {
  PIP_GOAL_CHANCE,
  PIP_GOAL_AVERAGE,
} PipGoalKind;

typedef struct {
  PipGoalKind kind;
  double value;    /* a chance is from 0 to 1 */
  gint64 at_least; /* for a chance: the result that counts as a success */
} PipGoal;

/* One thing that may vary: a field, or else a knob. */
typedef struct {
  PipSlot slot;     /* a number, choice or switch field; or PIP_NO_SLOT */
  const char *knob; /* its name, where there is no slot */
  /* A number field takes each of first…last, and a knob those of its values that lie in there. A
   * choice or a switch takes all that it has. */
  gint64 first;
  gint64 last;
} PipFreedom;

/* A freedom that a dialog can offer, with a range to start from. */
typedef struct {
  PipFreedom freedom;
  char *label; /* "Dice", "Main hand: To hit", a knob's title */
  gboolean has_range;
  gint64 min; /* how far the range may go */
  gint64 max;
  gboolean suggested; /* worth ticking at first */
} PipFreedomOffer;

/* PipFreedomOffer for the roll's fields that can vary, then for the knobs that it uses. The array
 * owns all their texts. */
GArray *pip_roll_offer_freedoms(PipRoll *roll);
/* How many combinations they make; G_MAXUINT64 where that does not fit. */
guint64 pip_roll_count_combinations(PipRoll *roll, const PipFreedom *freedoms, guint n_freedoms);

typedef struct {
  PipGoal goal;
  const PipFreedom *freedoms;
  guint n_freedoms;
  guint max_solutions;
  /* As in a PipResultQuery; any may be NULL. A condition for success replaces the goal's at_least.
   */
  const char *result;
  const char *given;
  const char *success;
} PipSearch;

typedef struct {
  char *knob;        /* NULL for a field */
  PipRoster *roster; /* the knob's, or NULL */
  char *label;
  gint64 value; /* the index, for a choice or a switch */
  char *text;   /* the value for people */
} PipSolutionPart;

typedef struct {
  double value;      /* the chance or the average */
  char *value_text;  /* "64.80%" */
  char *miss_text;   /* how far it is from the goal: "−0.20 pp", "exact" */
  char *description; /* "Dice: 3 · Reroll: Misses" */
  guint n_parts;     /* one for each freedom, in their order */
  PipSolutionPart *parts;
  PipSettings *settings;
} PipSolution;

/* PipSolution, closest first, and among equals the one with fewer special rules, then with smaller
 * numbers. Never empty: combinations that cannot be computed are passed over, and where all are,
 * that is the error. Other knobs stay at their sliders, or at the pins of the chart, which may be
 * NULL, as may the culprit. The study must not change meanwhile. */
GPtrArray *pip_roll_solve(PipRoll *roll, PipChart *chart, const PipSearch *search,
                          const PipEffort *effort, GCancellable *cancellable, PipSlot *culprit,
                          GError **error);
/* Copies the study and the search now, and solves on a worker thread. */
void pip_roll_solve_async(PipRoll *roll, PipChart *chart, const PipSearch *search,
                          const PipEffort *effort, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *pip_roll_solve_finish(GAsyncResult *result, GError **error);

/* Each is one undo step. */

/* Sets the roll's fields, and moves the sliders, and the chart's pins, of the knobs that varied.
 * The chart may be NULL. */
void pip_solution_apply(const PipSolution *self, PipRoll *roll, PipChart *chart);
/* FALSE where a knob that varied cannot be fixed, as in a script or in a roll that this one uses.
 */
gboolean pip_solution_can_add_roll(const PipSolution *self);
/* A new roll, in which the knobs that varied are fixed. NULL where that cannot be, and for a full
 * study. */
PipRoll *pip_solution_add_roll(const PipSolution *self, PipChart *chart);
