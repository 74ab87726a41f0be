#pragma once

#include "mechanics/outputs.h"
#include "notation/criterion.h"

/* What is asked about a roll's results: which of them, given what, and what counts as a success.
 * Charts, statistics, searches, playtests and the command line all ask through this. */

/* What is shown of results that are known together, where none is chosen. Of a script it is always
 * every output. */
typedef enum {
  PIP_DEFAULT_ALL,
  PIP_DEFAULT_FIRST,
  PIP_DEFAULT_OUTCOME, /* the one with labels, or else the first */
} PipDefaultResults;

/* Any text may be NULL or empty. A result's key is its name, or its place counted from 1. A roll
 * whose one result has no name is shown whatever the keys. */
typedef struct {
  const char *const *results;
  PipDefaultResults otherwise;
  gboolean two_way;    /* the first of those results, against another */
  const char *against; /* that other's key */
  const char *given;
  const char *success;
  gboolean wants_chance; /* only the chance of success matters */
  gboolean lenient;      /* a faulty condition for success is no error, and only gives no chance */
} PipResultQuery;

/* The indexes, as guint, of those among a roll's PipColumn that are asked for. For a two-way table
 * they are two, or none. */
GArray *pip_result_query_pick(const PipResultQuery *self, const GArray *columns, gboolean joint);
/* Fails for a key that is none of the names of every roll's results, nor a place up to the most
 * results that one roll has. */
gboolean pip_result_query_check_keys(const PipResultQuery *self, const GPtrArray *names, guint most,
                                     GError **error);

/* A query with its conditions parsed. It borrows the query's texts. Threads may share it. */
typedef struct {
  PipResultQuery query;
  PipCriterion *given; /* either may be NULL */
  PipCriterion *success;
} PipInquiry;

/* Errors here and below say which condition is at fault, and have no place. */
PipInquiry *pip_inquiry_new(const PipResultQuery *query, GError **error);
void pip_inquiry_free(PipInquiry *self);

/* TRUE for a chance of success that names its results: one number for a roll, whichever is shown.
 */
gboolean pip_inquiry_is_about_rolls(const PipInquiry *self);

/* The results that are asked for, under the condition. Those about which nothing can be said are
 * empty, and have an obstacle. The joint is set for a two-way table alone. */
PipOutputs *pip_inquiry_answer(const PipInquiry *self, const PipOutputs *outputs,
                               const PipBindings *knobs, PipBudget *budget, GError **error);

/* "Given that stress is 0" and "Chance that successes is at least 1"; NULL without the condition.
 */
char *pip_inquiry_describe_given(const PipInquiry *self);
char *pip_inquiry_describe_success(const PipInquiry *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipInquiry, pip_inquiry_free)
