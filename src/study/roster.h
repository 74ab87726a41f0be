#pragma once

#include "study/knob.h"
#include "study/roll.h"

/* A roster is a knob whose values 1, 2, 3… are named rows, with a number in each of its columns.
 * Formulas read a column by its name, as they do a knob. Change one through edit-roster.h. */

#define PIP_MAX_ROSTER_ROWS 200
#define PIP_MAX_ROSTER_COLUMNS 30

typedef struct {
  gint64 numbers[PIP_MAX_ROSTER_COLUMNS]; /* 0 past the last column */
} PipRosterRow;

/* The columns and their numbers. Once a knob has it, it never changes, so copies share it. */
typedef struct {
  GPtrArray *columns; /* names */
  GArray *rows;       /* of PipRosterRow */
} PipRoster;

#define PIP_TYPE_ROSTER (pip_roster_get_type())
GType pip_roster_get_type(void);

/* Without columns. */
PipRoster *pip_roster_new(guint n_rows);
PipRoster *pip_roster_copy(const PipRoster *self);
PipRoster *pip_roster_ref(const PipRoster *self);
void pip_roster_unref(PipRoster *self);
gboolean pip_roster_equal(gconstpointer a, gconstpointer b);
/* -1 where there is none. NULL has no columns. */
int pip_roster_find_column(const PipRoster *self, const char *name);

static inline gint64 *pip_roster_get_numbers(const PipRoster *self, guint row) {
  return g_array_index(self->rows, PipRosterRow, row).numbers;
}

/* NULL for a plain knob. */
const PipRoster *pip_knob_get_roster(PipKnob *self);
/* The names that it gives values to: its own, then any columns. NULL past the last. */
const char *pip_knob_get_given_name(PipKnob *self, guint index);
/* Whether one of those is in the list, which ends with NULL. */
gboolean pip_knob_is_among(PipKnob *self, const char *const *names);
gboolean pip_roll_follows(PipRoll *self, PipKnob *knob);
/* Sets them all, for one of the knob's values. */
void pip_knob_bind(PipKnob *self, gint64 value, PipBindings *bindings);
/* The same for a knob that is known only by its name and roster, which may be NULL. */
void pip_roster_bind(const PipRoster *self, const char *knob, gint64 value, PipBindings *bindings);

/* The knob of that name, or the roster with a column of it; or NULL. */
PipKnob *pip_study_find_giver(PipStudy *self, const char *name);
/* Only the latter. */
PipKnob *pip_study_find_roster_of(PipStudy *self, const char *column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipRoster, pip_roster_unref)
