#pragma once

#include "steps/forms.h"

/* The text of steps as an editor sees it: line by line, whatever faults it has, with its blocks and
 * the names that it gives. Immutable. */
typedef struct _PipOutline PipOutline;

/* Longer steps are edited as text. */
#define PIP_MAX_OUTLINE_LINES 200
#define PIP_MAX_OUTLINE_BYTES 32768

/* What the study has around the steps. Any member may be NULL. */
typedef struct {
  const char *shared;
  const char *const *knobs;
  const char *const *rolls; /* the others, by name */
  const char *const *held;  /* the inputs whose fields follow knobs, and so must keep their names */
  gboolean is_shared;       /* the text is that of the shared dice and decks */
} PipSurroundings;

typedef struct {
  int index;
  PipStepLine cut;
  PipStep *step; /* NULL where the line cannot be read. Its names are not resolved. */
  PipPieceKind kind;
  PipStepsInput input;
  int depth;
  int opener; /* the line that starts the step which this one is inside, continues or ends; or -1 */
  int last;   /* of the step that starts here, or of the further block that does */
} PipOutlineLine;

typedef enum {
  PIP_NAMES_NUMBER,
  PIP_NAMES_HAND,
  PIP_NAMES_SYMBOL,
  PIP_NAMES_DIE,
  PIP_NAMES_DECK,
} PipNameSort;

typedef struct {
  PipNameSort sort;
  char *name;
  const PipOutlineLine *line; /* the first that gives it, or its input; NULL for a knob */
  int first_line;             /* -1 where it is there from the start */
  /* Of a hand, what may get into it; of a die or deck, what it has. */
  GPtrArray *kinds, *symbols; /* of PipKnownName */
  gboolean has_dice, has_cards, has_numbers;
  gint64 lowest, highest;
} PipKnownName;

struct _PipOutline {
  PipSteps *steps; /* only its store, symbol sets and slots' names are filled in */
  const char *text;
  int length;
  GPtrArray *lines;        /* of PipOutlineLine */
  GPtrArray *shared_lines; /* their places lie past the length */
  GArray *mentions;        /* of PipMention */
  GPtrArray *names;        /* of PipKnownName, in the order of the text */
  PipSurroundings around;
};

/* NULL past the limits. The surroundings may be NULL, and are copied. */
PipOutline *pip_outline_new(const char *text, const PipSurroundings *around);
void pip_outline_free(PipOutline *self);

static inline const PipOutlineLine *pip_outline_get_line(const PipOutline *self, int index) {
  return self->lines->pdata[index];
}

/* The line that holds an offset, or the last. -1 without lines. */
int pip_outline_find_line(const PipOutline *self, int offset);
char *pip_outline_slice(const PipOutline *self, PipPlace place);
/* The place of a formula with the round brackets that it has within the bounds. */
PipPlace pip_outline_widen(const PipOutline *self, PipPlace place, PipPlace bounds);
/* The line's own words, with its comment. */
PipPlace pip_outline_get_words(const PipOutline *self, const PipOutlineLine *line);
/* How deep a step lies that is put before a line, which may be one past the last. */
int pip_outline_get_depth_before(const PipOutline *self, int index);
/* The first line with a step of this kind, or NULL. */
const PipOutlineLine *pip_outline_find_step(const PipOutline *self, PipStepKind kind);
const PipOutlineLine *pip_outline_find_last_step(const PipOutline *self, PipStepKind kind);

gboolean pip_outline_line_is(const PipOutlineLine *self, PipStepKind kind);
/* PIP_FORM_ANYWHERE for a remark or a faulty line. */
PipFormRole pip_outline_line_get_role(const PipOutlineLine *self);
PipPlace pip_outline_line_find_blank(const PipOutlineLine *self, PipBlank blank);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipOutline, pip_outline_free)
