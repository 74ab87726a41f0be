#pragma once

#include "notation/formula.h"

/* What a number field holds. Immutable, so threads may share it. Any text makes one, so that
 * half-typed input is kept; what cannot be read is a formula that fails when it is evaluated. */
typedef struct _PipNumber PipNumber;

typedef enum {
  PIP_NUMBER_EMPTY,
  PIP_NUMBER_CONSTANT, /* 5 */
  PIP_NUMBER_FORMULA,  /* level, 2 + (level-1)/4 */
  PIP_NUMBER_TABLE,    /* by level: 1=2, 9=3, 16=4 */
} PipNumberKind;

/* A row holds from its knob value up to the next row's, and the first also below its own. */
typedef struct {
  gint64 from;
  gint64 value;
} PipNumberRow;

PipNumber *pip_number_new(const char *text);
/* At least one row, in rising order. */
PipNumber *pip_number_new_table(const char *knob, const PipNumberRow *rows, guint n_rows);
PipNumber *pip_number_ref(const PipNumber *self);
void pip_number_unref(PipNumber *self);

PipNumberKind pip_number_get_kind(const PipNumber *self);
/* Exactly as it was given. */
const char *pip_number_get_text(const PipNumber *self);
/* For constants only. */
gint64 pip_number_get_constant(const PipNumber *self);
/* The knob of a table, or of a formula that is only a name. Otherwise NULL. */
const char *pip_number_get_knob(const PipNumber *self);
/* Every name that it uses. NULL-terminated. */
const char *const *pip_number_get_knobs(const PipNumber *self);
gboolean pip_number_has_dice(const PipNumber *self);
/* NULL unless it is a formula that can be read. */
const PipFormula *pip_number_get_formula(const PipNumber *self);
/* Whether the text can be read. Places are in the text. */
gboolean pip_number_check(const PipNumber *self, GError **error);

/* For tables only. */
const PipNumberRow *pip_number_get_rows(const PipNumber *self, guint *n_rows);
gint64 pip_number_look_up(const PipNumber *self, gint64 knob_value);

/* Fails where it is empty or holds dice. */
gboolean pip_number_evaluate(const PipNumber *self, const PipBindings *knobs, gint64 *value,
                             GError **error);

/* A value as it can stand for a name in any formula. */
char *pip_number_write_operand(gint64 value);
/* Also in a text that cannot be read, as the next two. */
gboolean pip_number_mentions_knob(const PipNumber *self, const char *name);
/* Its text after a knob was renamed, or replaced by a value. */
char *pip_number_rename_knob(const PipNumber *self, const char *name, const char *new_name);
char *pip_number_fix_knob(const PipNumber *self, const char *name, gint64 value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipNumber, pip_number_unref)
