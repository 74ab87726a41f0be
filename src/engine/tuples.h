#pragma once

#include "engine/budget.h"

/* Gives each distinct list of numbers an id, counted from 0 in order of arrival. */
typedef struct _PipTuples PipTuples;

PipTuples *pip_tuples_new(PipBudget *budget);
void pip_tuples_free(PipTuples *self);
/* For a table that outlives one evaluation. */
void pip_tuples_set_budget(PipTuples *self, PipBudget *budget);
void pip_tuples_remove_all(PipTuples *self);

/* The id of the list, or -1 on failure. The items must not point into self. */
gssize pip_tuples_intern(PipTuples *self, const gint64 *items, gsize n_items, GError **error);
gsize pip_tuples_count(const PipTuples *self);
/* Valid until the next change. n_items may be NULL. */
const gint64 *pip_tuples_get(const PipTuples *self, gsize id, gsize *n_items);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipTuples, pip_tuples_free)
