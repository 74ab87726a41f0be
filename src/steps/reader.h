#pragma once

#include "notation/parser.h"
#include "steps/forms.h"

/* What the parts of the steps' parser share. Lines are read first, each on its own. What a name
 * means is settled afterwards, since a hand may be read above the line that fills it. A function
 * that returns FALSE or NULL has set the error. */

/* In the slot of a knob that has no value and may need none. */
#define PIP_UNSET G_MININT64

typedef enum {
  PIP_USE_SETS_NUMBER = 1 << 0,
  PIP_USE_FILLS_HAND = 1 << 1,
  PIP_USE_NEEDS_HAND = 1 << 2,
  PIP_USE_SHOWS_SYMBOL = 1 << 3, /* on a declared face */
  PIP_USE_READS_SYMBOL = 1 << 4, /* after a hand and a dot */
  PIP_USE_TURNS_TO_SYMBOL = 1 << 5,
} PipUse;

typedef struct {
  PipUse use;
  int slot;
  PipPlace place;
} PipMention;

/* When a formula is worked out, which decides the names that it may use. */
typedef enum {
  PIP_WHEN_STEP,
  PIP_WHEN_PIECE,
  PIP_WHEN_START,
} PipWhen;

typedef struct {
  PipNode *node;
  PipWhen when;
} PipRoot;

typedef struct {
  PipParser parser; /* first, so that the scope's functions find the reader */
  PipSteps *steps;
  char *text; /* the store's, with a NUL for each line break and at the start of each comment */
  /* Folded name → slot. A symbol, a kind and a number may have the same name. */
  GHashTable *variables, *symbols;
  GHashTable *kinds;       /* folded name → index */
  GHashTable *symbol_sets; /* a set written out → index */
  GArray *mentions;        /* of PipMention, in the order of the text */
  GArray *roots;           /* of PipRoot */
  GArray *keywords;        /* of PipPlace: those of the last line, as far as it could be read */
  PipUse *uses;            /* by slot, once all lines are read */
  int n_uses;
  int n_advised; /* faulty lines that were taken to the dialect rules */

  /* What the line that is being read has said so far. */
  PipStep *step;
  PipPieceKind kind;
  PipStepsInput input;
} PipReader;

/* How far the reader's lists went, so that another reading of the same words can be tried. */
typedef struct {
  int at;
  guint n_nodes, n_mentions, n_roots, n_keywords;
} PipReaderMark;

/* steps.c */
PipSteps *pip_steps_new_empty(const char *text, const char *shared);
PipStep *pip_step_new(void);
void pip_step_free(PipStep *self);
void pip_piece_kind_clear(PipPieceKind *self);

/* reader.c. The reader borrows the steps. */
void pip_reader_init(PipReader *self, PipSteps *steps, GError **error);
void pip_reader_clear(PipReader *self);
PipReaderMark pip_reader_mark(const PipReader *self);
void pip_reader_go_back(PipReader *self, PipReaderMark mark);
gboolean pip_reader_fail(PipReader *self, PipPlace place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Skips space, and returns the character that comes next. */
gunichar pip_reader_peek(PipReader *self);
/* Like pip_parser_accept() and pip_parser_expect(), and a word counts as a keyword. */
gboolean pip_reader_accept(PipReader *self, const char *word);
gboolean pip_reader_expect(PipReader *self, const char *word);
/* The message is for where no name comes. */
gboolean pip_reader_take_name(PipReader *self, const char *message, PipPlace *name);
/* With any sign. */
gboolean pip_reader_take_integer(PipReader *self, gint64 *number);
char *pip_reader_slice(const PipReader *self, PipPlace place);
/* What one of the reader's tables has for the name at a place, or -1. */
int pip_reader_look_up(const PipReader *self, GHashTable *table, PipPlace name);
int pip_reader_add_slot(PipReader *self, const char *name);
/* The slot that the table has for a name, which is made at the first call. */
int pip_reader_intern(PipReader *self, GHashTable *table, PipPlace name);
/* The same for a number, hand or symbol, and the use is recorded. */
int pip_reader_mention(PipReader *self, PipUse use, PipPlace name);
gboolean pip_reader_take_hand(PipReader *self, PipUse use, int *slot);
PipNode *pip_reader_take_formula(PipReader *self, PipParseFunc parse, PipWhen when);
/* Fails at the first dice in a formula. */
gboolean pip_reader_refuse_dice(PipReader *self, const PipNode *node);

/* read-line.c */
/* Finds the line that starts at an offset, and ends the reader's text after its words. */
PipStepLine pip_reader_cut_line(PipReader *self, int start, int limit);
/* A new step with a copy of the line. What it declares is left in the reader. */
PipStep *pip_read_line(PipReader *self, const PipStepLine *line);

/* read-blanks.c */
gboolean pip_read_blank(PipReader *self, const PipFormPart *part);

/* read-pieces.c. The word is the one that follows in the form, or NULL. */
gboolean pip_read_pieces(PipReader *self, const char *next_word);
gboolean pip_read_dice(PipReader *self);

/* read-faces.c */
gboolean pip_read_faces(PipReader *self);
gboolean pip_read_face(PipReader *self);

/* read-hands.c: formulas that read hands. */
extern const PipScope pip_steps_scope;
/* The condition after “where”, or the formula of “change”. */
PipNode *pip_parse_for_piece(PipParser *parser);
void pip_node_make_ask(PipNode *self, PipAskKind kind, int hand);

/* Once all lines are read, in this order. The shared steps may be NULL. */
gboolean pip_resolve_kinds(PipReader *self, const PipSteps *shared); /* resolve-kinds.c */
gboolean pip_resolve_names(PipReader *self, const PipSteps *shared); /* resolve-names.c */
gboolean pip_check_hands(PipReader *reader);                         /* check-hands.c */
gboolean pip_check_results(PipReader *self);                         /* check-results.c */

/* knobs.c. Before the nodes are linked. */
void pip_steps_find_knobs(PipSteps *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipStep, pip_step_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipReader, pip_reader_clear)
