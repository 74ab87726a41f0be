#pragma once

#include "engine/arithmetic.h"
#include "engine/bindings.h"
#include "engine/error.h"
#include "notation/formula.h"

/* A chart's condition: a formula without dice about a roll's results and the knobs. It holds where
 * it is not 0. An outcome's label in quotes stands for its number in a comparison, and elsewhere
 * for its coming up. Immutable, so threads may share it. */
typedef struct _PipCriterion PipCriterion;

/* Stands for the result that is shown, unless a result has this name. */
#define PIP_SHOWN_RESULT "result"
#define PIP_ABOVE_ZERO PIP_SHOWN_RESULT " > 0"

/* Such a text stands for no condition. */
gboolean pip_criterion_is_blank(const char *text);
/* Errors carry their place. */
PipCriterion *pip_criterion_parse(const char *text, GError **error);
void pip_criterion_free(PipCriterion *self);

/* NULL-terminated. Labels are among them, under names that nothing else has. */
const char *const *pip_criterion_get_names(const PipCriterion *self);
gboolean pip_criterion_mentions(const PipCriterion *self, const char *name);
/* The text with every use of a name replaced. */
char *pip_criterion_replace_name(const PipCriterion *self, const char *name,
                                 const char *replacement);
char *pip_criterion_replace_label(const PipCriterion *self, const char *label,
                                  const char *new_label);
/* "successes is at least 1 and stress is 0" */
char *pip_criterion_describe(const PipCriterion *self);

/* A comparison of a name with a label, a number or another name. */
typedef struct {
  char *name;
  PipOp op;
  char *value; /* as written, a label with its quotes */
} PipClause;

/* An empty array that owns the texts of the PipClause put into it. */
GArray *pip_clauses_new(void);
/* NULL unless the condition is only such clauses, joined by “and”. */
GArray *pip_criterion_list_clauses(const PipCriterion *self);
char *pip_clauses_write(const GArray *clauses);
char *pip_label_quote(const char *label);

/* A result, as a condition knows it. */
typedef struct {
  const char *name;          /* or NULL */
  const char *const *labels; /* of its outcomes 0, 1, …, NULL-terminated; or NULL */
} PipColumn;

/* A condition whose names have their meanings. It borrows the condition, and serves one thread. */
typedef struct _PipRowTest PipRowTest;

/* A result's name comes before a knob's. The error for an unknown name offers the nearest. */
PipRowTest *pip_criterion_bind(const PipCriterion *self, const PipColumn *columns, gsize n_columns,
                               gsize shown, const PipBindings *knobs, GError **error);
void pip_row_test_free(PipRowTest *self);

/* How many different columns it reads; the last of them is put in *column. */
guint pip_row_test_count_columns(const PipRowTest *self, gsize *column);
/* TRUE where its wording shows that it holds just while its one column is in first…last. */
gboolean pip_row_test_find_range(const PipRowTest *self, gint64 *first, gint64 *last);
/* A PipRowFunc that writes 1 where the test holds, and 0 elsewhere. */
gboolean pip_row_test_apply(const gint64 *row, gpointer test, gint64 *holds, GError **error);

const PipFormula *pip_row_test_get_formula(const PipRowTest *self);
/* Writes what each slot of that formula can be, where the columns lie within these intervals. */
void pip_row_test_feed_box(const PipRowTest *self, const PipInterval *box, PipInterval *slots);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipCriterion, pip_criterion_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipRowTest, pip_row_test_free)
