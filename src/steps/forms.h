#pragma once

#include "steps/syntax.h"

/* How each kind of step is written: a sentence of fixed words and blanks. The parser, the printer
 * and an editor all follow this table. */

/* What fills a blank, and the member of the PipStep that takes it. */
typedef enum {
  PIP_BLANK_END, /* after a form's last part */
  PIP_BLANK_WORD,
  PIP_BLANK_NUMBER,       /* the name of a number that is set: target */
  PIP_BLANK_RESULT,       /* the same, or any name where no formula follows: target */
  PIP_BLANK_LABEL,        /* text in quotes: label */
  PIP_BLANK_VALUE,        /* of an input: a whole number, yes or no */
  PIP_BLANK_RANGE,        /* of an input */
  PIP_BLANK_NEW_KIND,     /* the name of a die or deck that is declared: piece_kind */
  PIP_BLANK_FACES,        /* of that kind */
  PIP_BLANK_KIND_FORMULA, /* of that kind */
  PIP_BLANK_DECK,         /* piece_kind */
  PIP_BLANK_DICE,         /* parts */
  PIP_BLANK_FACE,         /* face */
  PIP_BLANK_PLACING,      /* as or into: adds */
  PIP_BLANK_DIRECTION,    /* highest or lowest: highest */
  PIP_BLANK_FILLED_HAND,  /* a hand that gets pieces: target */
  PIP_BLANK_OTHER_HAND,   /* target */
  PIP_BLANK_HAND,         /* pieces.hand */
  PIP_BLANK_WHERE,        /* pieces.where */
  PIP_BLANK_PIECES,       /* pieces */
  PIP_BLANK_FORMULA,      /* formula */
  PIP_BLANK_CONDITION,    /* formula, or the condition of the block that the line opens */
  PIP_BLANK_NEW_FACE,     /* worked out for each piece: formula */
  PIP_BLANK_LOWER,        /* without dice: formula */
  PIP_BLANK_UPPER,        /* without dice: upper */
} PipBlank;

typedef struct {
  PipBlank blank;
  const char *word;
  int n_optional; /* so many parts, from this one on, may be left out together */
} PipFormPart;

typedef enum {
  PIP_FORM_ANYWHERE,
  PIP_FORM_OUTSIDE,   /* stands outside every block */
  PIP_FORM_OPENS,     /* a step's first block */
  PIP_FORM_CONTINUES, /* a further block of an open step of its kind */
  PIP_FORM_CLOSES,    /* an open step of any kind */
} PipFormRole;

#define PIP_MAX_FORM_PARTS 7

struct _PipForm {
  PipStepKind kind;
  PipFormRole role;
  const char *example;
  PipFormPart parts[PIP_MAX_FORM_PARTS + 1];
  const char *sentence;      /* to be translated, with its blanks in braces */
  const char *bare_sentence; /* where the last blank is left out; NULL for the same */
};

/* What stands for a blank in a sentence, without the braces. */
const char *pip_blank_get_name(PipBlank blank);
/* Forms that start with the same word are tried in this order. */
const PipForm *pip_forms_get(gsize *n_forms);

/* One line of the text, as its form divides it. */
struct _PipStepLine {
  const PipForm *form; /* NULL for a remark */
  PipPlace whole;      /* with its indentation and its line break */
  PipPlace opponent;   /* this and the following are PIP_NOWHERE where they are left out */
  PipPlace parts[PIP_MAX_FORM_PARTS];
  PipPlace comment;
};

/* Where the line has that blank, or PIP_NOWHERE. */
PipPlace pip_step_line_find_blank(const PipStepLine *self, PipBlank blank);
