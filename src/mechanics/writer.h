#pragma once

#include "mechanics/settings.h"
#include "mechanics/wording.h"

/* What a mechanic writes its formula and its phrases with. Every string that it returns lives as
 * long as the writer. After a failure it carries on with harmless values, so that a mechanic need
 * not check each step. */

typedef enum {
  PIP_PHRASE_HEADLINE, /* "3d6": names a lone roll, or one that differs in it from others */
  PIP_PHRASE_DETAIL,   /* in a name only where rolls differ in it */
  PIP_PHRASE_RESULT,   /* "margin": a detail that the axes state, and so no subtitle does */
  PIP_PHRASE_RULE,     /* "reroll misses": what makes a roll not plain, so always in its name */
  PIP_PHRASE_REROLL,   /* a rule, beside which a plain roll is "No reroll" */
  PIP_PHRASE_LABEL,    /* "Script": like a rule, but it says nothing that is worth a subtitle */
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
  const PipWording *wording; /* for people who read it in print; otherwise NULL */
  gboolean for_playtest;
  int entry; /* whose listed fields are read */

  GPtrArray *fixed_knobs; /* taken from the fallback; may repeat */
  GArray *phrases;
  GPtrArray *dependences; /* with a wording: "Target depending on Level" for each open term */
  GPtrArray *implied;     /* the like, where a phrase or an entry’s dependence says more */
  GString *steps;         /* NULL until one is written */
  int depth;              /* of the blocks that are open in them */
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
  gboolean open; /* in print: it follows a knob, and a phrase that holds its text is not said */
} PipTerm;

void pip_writer_init(PipWriter *self, const PipSettings *settings, const PipBindings *known);
/* The same, and has the roll say its phrases. The wording may be NULL. */
void pip_writer_describe(PipWriter *self, const PipSettings *settings, const PipBindings *known,
                         const PipWording *wording);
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

static inline const PipPhrase *pip_writer_get_phrase(const PipWriter *self, guint index) {
  return &g_array_index(self->phrases, PipPhrase, index);
}

/* What the writer does with a wording. The first is FALSE where the number is simply its value. */
gboolean pip_writer_word_number(PipWriter *self, PipSlot slot, gboolean is_known, PipTerm *term);
const char *pip_writer_word_dice(PipWriter *self, PipTerm count, PipTerm sides);
const char *pip_writer_word_sum(PipWriter *self, const char *text, PipTerm term);
/* The text of an open term. */
#define PIP_OPEN_NUMBER "\xEF\xBF\xBC"

static inline gboolean pip_term_is(PipTerm term, gint64 value) {
  return term.constant && term.value == value;
}

/* The count that picks a plural form. A knob's name reads as many. */
static inline gulong pip_term_get_plural(PipTerm term) {
  return term.constant ? (gulong)ABS(term.value) : 100;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipWriter, pip_writer_clear)
