#pragma once

#include "sentences/revision.h"

/* Steps as sentences of words and blanks. A blank knows what could stand in it, and each such offer
 * is a revision of the text, so widgets only show these and need not know the language. Everything
 * here borrows the outline. */

typedef enum {
  PIP_TOKEN_WORD,
  PIP_TOKEN_BLANK,
  PIP_TOKEN_CODE,  /* a blank with a formula, or a line, that cannot be put into words */
  PIP_TOKEN_MORE,  /* adds to the sentence, and is not read out with it */
  PIP_TOKEN_NOTE,  /* a comment */
  PIP_TOKEN_FACES, /* of a die or deck, as text */
} PipTokenKind;

typedef enum {
  PIP_TYPING_NONE,
  PIP_TYPING_NUMBER,   /* a whole number, though any formula will do */
  PIP_TYPING_FORMULA,  /* which is what the blank holds */
  PIP_TYPING_FALLBACK, /* a formula, where no offer will do */
  PIP_TYPING_WORDS,
} PipTyping;

typedef struct _PipTokenSource PipTokenSource;

typedef struct {
  PipTokenKind kind;
  char *text;
  gboolean is_joined;  /* no space comes before it */
  gboolean is_grammar; /* a blank that joins or qualifies, and holds no value or name */
  gboolean is_setting; /* a blank that holds an input or a knob */
  gboolean is_deck;    /* of faces */
  const char *role;    /* what the blank is for, in words */
  PipPlace place;
  PipTyping typing;
  char *typed;      /* what its field starts with */
  const char *hint; /* about typing, or NULL */
  PipTokenSource *source;
} PipToken;

typedef enum {
  PIP_SENTENCE_STEP,
  PIP_SENTENCE_BRANCH, /* starts a further block of a step */
  PIP_SENTENCE_GAP,    /* where steps are added, before its line */
} PipSentenceKind;

typedef struct {
  PipSentenceKind kind;
  int line;
  int depth;
  gboolean is_input;
  GPtrArray *tokens;
  PipToken *handle; /* its offers move, copy and remove the step; NULL for a gap */
} PipSentence;

typedef struct {
  char *section; /* NULL for none. Those of a section follow each other. */
  char *label;
  const char *hint; /* or NULL */
  gboolean is_current;
  PipRevision *revision;
  PipToken *question; /* if set, picking the offer only leads on to those of this token */
} PipOffer;

/* Of PipSentence, in order. The last is the gap at the end. */
GPtrArray *pip_outline_say(const PipOutline *self);
char *pip_sentence_read(const PipSentence *self);
/* The first blank at or after an offset, or -1. */
int pip_sentence_find_blank(const PipSentence *self, int offset);
/* What steps do, on one short line. */
char *pip_steps_summarize(const char *text, const char *shared);

/* Of PipOffer. */
GPtrArray *pip_token_list_offers(const PipToken *self);
PipRevision *pip_token_type(const PipToken *self, const char *text, GError **error);
/* The names that start with the last word of a text, each as the text would then be. */
GStrv pip_token_complete(const PipToken *self, const char *text);
/* Of PipOffer: the ways to mend a fault. */
GPtrArray *pip_outline_offer_mends(const PipOutline *self, const PipRemark *fault);

/* These return NULL where the step at the line cannot go there. A step that is moved by one place
 * goes into the blocks that it meets, and out of them. A further block swaps with its neighbour. */
PipRevision *pip_outline_move(const PipOutline *self, int line, int before);
PipRevision *pip_outline_nudge(const PipOutline *self, int line, gboolean down);
PipRevision *pip_outline_duplicate(const PipOutline *self, int line);
PipRevision *pip_outline_remove(const PipOutline *self, int line);
