#pragma once

#include "mechanics/settings.h"

/* What a mechanic writes its formula and its phrases with. Every string that it returns lives as
 * long as the writer. After a failure it carries on with harmless values, so that a mechanic need
 * not check each step. */

typedef enum {
  PIP_PHRASE_HEADLINE, /* "3d6": names a lone roll, or one that differs in it from others */
  PIP_PHRASE_DETAIL,   /* in a name only where rolls differ in it */
  PIP_PHRASE_RULE,     /* "reroll misses": what makes a roll not plain, so always in its name */
} PipPhraseKind;

typedef struct {
  PipPhraseKind kind;
  const char *text;
} PipPhrase;

typedef struct {
  const PipSettings *settings;
  const PipBindings *known;    /* numbers that use only these knobs are written as their value */
  const PipBindings *fallback; /* for numbers that cannot stay by name */
  gboolean for_people;
  gboolean for_playtest;
  int entry; /* whose listed fields are read */

  GPtrArray *fixed_knobs; /* taken from the fallback; may repeat */
  GArray *phrases;
  GString *steps; /* NULL until one is written */
  int depth;      /* of the blocks that are open in them */
  /* These are NULL unless the steps are for the designer to go on with. */
  const char **inputs;        /* by slot: the name of its input, or NULL */
  GPtrArray *taken;           /* names that the steps cannot give; NULL-terminated */
  const char *const *watched; /* names that their result cannot have either */
  /* Above 0 where the steps give a round's damage, and the result is the rounds to deal this. */
  gint64 hit_points;
  /* NULL, or a formula with the same possible results as the steps, and so the same bounds. */
  const char *same_outcomes;
  GError *error;
  PipSlot culprit;

  /* Private. */
  GPtrArray *texts;
} PipWriter;

/* A number within a formula. */
typedef struct {
  const char *text; /* needs no further brackets as an operand; NULL for an empty field */
  gboolean constant;
  gint64 value;
} PipTerm;

void pip_writer_init(PipWriter *self, const PipSettings *settings, const PipBindings *known);
void pip_writer_clear(PipWriter *self);

PipTerm pip_writer_number(PipWriter *self, int field);
/* For a number that decides the formula's shape. */
gint64 pip_writer_fix(PipWriter *self, int field);
int pip_writer_choice(PipWriter *self, int field);
const char *pip_writer_field_text(PipWriter *self, int field);
/* Takes over the error. Only the first failure counts. */
void pip_writer_fail(PipWriter *self, int field, GError *error);
/* For a field that makes dice explode which have only one number on them. */
void pip_writer_fail_endless(PipWriter *self, int field);
/* For a field whose value has no formula. The reason is a translated sentence. */
void pip_writer_fail_formula(PipWriter *self, int field, const char *reason);

const char *pip_writer_print(PipWriter *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The second alone where the first is NULL. */
const char *pip_writer_join(PipWriter *self, const char *first, const char *separator,
                            const char *second);
/* A name for a let, or in steps, that hides none of the roll's knobs. */
const char *pip_writer_name(PipWriter *self, const char *wish);

PipTerm pip_writer_constant(PipWriter *self, gint64 value);
PipTerm pip_writer_add(PipWriter *self, PipTerm a, PipTerm b);
PipTerm pip_writer_double(PipWriter *self, PipTerm term);
/* As a count, sides or a modifier's value within a dice term. */
const char *pip_writer_value(PipWriter *self, PipTerm term);
/* "3d6", "d20" */
const char *pip_writer_dice(PipWriter *self, PipTerm count, PipTerm sides);
/* The same, where what follows the "d" is already written. */
const char *pip_writer_dice_of(PipWriter *self, PipTerm count, const char *sides);
/* "a + 2", "a - 2", or the text alone for 0. */
const char *pip_writer_plus(PipWriter *self, const char *text, PipTerm term);
const char *pip_writer_repeat(PipWriter *self, PipTerm count, const char *text);

void pip_writer_say(PipWriter *self, PipPhraseKind kind, const char *text);

static inline gboolean pip_term_is(PipTerm term, gint64 value) {
  return term.constant && term.value == value;
}

/* The count that picks a plural form. A knob's name reads as many. */
static inline gulong pip_term_get_plural(PipTerm term) {
  return term.constant ? (gulong)ABS(term.value) : 100;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipWriter, pip_writer_clear)
