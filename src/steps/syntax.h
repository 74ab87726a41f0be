#pragma once

#include "notation/node.h"
#include "steps/steps.h"

/* Parsed steps. Every name has a slot, which it shares with no other name and no let. In formulas
 * a number, and anything that a piece shows, is a PIP_NODE_KNOB with that slot; a hand only
 * appears in a PIP_NODE_ASK. */

typedef struct _PipForm PipForm;
typedef struct _PipStepLine PipStepLine;

typedef enum {
  PIP_SLOT_NUMBER,
  PIP_SLOT_HAND,
  PIP_SLOT_PIECE, /* face, sides, copies, a symbol or a kind */
  PIP_SLOT_LET,   /* also a reading that its let takes in advance */
} PipSlotKind;

typedef enum {
  PIP_STEP_REMARK, /* a blank line, or one with only a comment */
  PIP_STEP_INPUT,
  PIP_STEP_DIE,
  PIP_STEP_DECK,
  PIP_STEP_ROLL,
  PIP_STEP_DRAW,
  PIP_STEP_SET,
  PIP_STEP_REROLL,
  PIP_STEP_KEEP,
  PIP_STEP_DISCARD,
  PIP_STEP_MOVE,
  PIP_STEP_CHANGE,
  PIP_STEP_TURN,
  PIP_STEP_EXPLODE,
  PIP_STEP_CANCEL,
  PIP_STEP_RETURN,
  PIP_STEP_SHUFFLE,
  PIP_STEP_IF,
  PIP_STEP_REPEAT_TIMES,
  PIP_STEP_REPEAT_UNTIL,
  PIP_STEP_CHOOSE_NUMBER,
  PIP_STEP_CHOOSE_BLOCK,
  PIP_STEP_AIM,
  PIP_STEP_RESULT,
  PIP_STEP_OUTCOME,
  PIP_STEP_GIVEN,
} PipStepKind;

/* What one face shows. */
typedef struct {
  gboolean has_number;
  gint64 number; /* 0 without one */
  int symbols;   /* an index into the steps' symbol sets; 0 for none */
} PipFace;

typedef struct {
  int slot;
  gint64 count;
} PipSymbolCount;

/* Faces up to a comma: one for each number from face.number to last, each so many times. */
typedef struct {
  PipFace face;
  gint64 last;
  PipNode *count; /* NULL for one; of inputs and knobs as they are before the first step */
} PipFaceRun;

/* A declared die or deck. */
typedef struct {
  char *name;
  int slot; /* which is 1 for its pieces */
  gboolean is_deck;
  GArray *faces;        /* of PipFaceRun; NULL for a die with a formula */
  PipNode *formula;     /* of inputs and knobs as they are before the first step */
  PipPlace place;       /* of its line; for a shared one, of its first use in the roll's own text */
  PipPlace declaration; /* in the store's text */
} PipPieceKind;

/* One part of a roll step. */
typedef struct {
  PipNode *term;  /* dice in the notation, or NULL for declared dice */
  int kind;       /* an index into the steps' kinds */
  PipNode *count; /* of declared dice; NULL for one */
  PipPlace name;  /* of declared dice */
} PipRollPart;

typedef enum {
  PIP_PICK_ALL,
  PIP_PICK_HIGHEST,
  PIP_PICK_LOWEST,
  PIP_PICK_ANY,
  PIP_PICK_ANY_N,
  PIP_PICK_UP_TO,
} PipPickKind;

typedef struct {
  int hand;
  PipPickKind pick;
  PipNode *count; /* NULL for 1, or where the pick has none */
  PipNode *where; /* or NULL */
  gboolean smaller_first;
} PipPieces;

typedef struct {
  PipNode *condition; /* of an if or else if; otherwise NULL */
  GPtrArray *steps;   /* of PipStep */
  PipStepLine *line;  /* that opens it, or NULL where that is the step's own */
} PipBlock;

typedef struct {
  PipStepKind kind;
  PipPlace place; /* of its first line, without indentation or comment */
  gboolean by_opponent;
  /* The slot that it writes: the hand of roll, draw and move, the second hand of cancel, the number
   * of set, choose and result, or a loop's counter. Otherwise -1. */
  int target;
  gboolean adds;    /* "into" rather than "as" */
  PipPieces pieces; /* also the first hand of cancel */
  /* The value of set, change and result, the N of draw, a loop's count or condition, the lower end
   * of choose, or the formula of aim, outcome and given. NULL for the last outcome. */
  PipNode *formula;
  PipNode *upper;        /* of choose */
  int piece_kind;        /* of die, deck, draw and shuffle: an index into the steps' kinds */
  PipFace face;          /* of turn */
  GArray *parts;         /* of a roll: PipRollPart */
  GArray *blocks;        /* of if, repeat and choose: PipBlock */
  gboolean highest;      /* of an aim */
  gboolean is_bare;      /* a result without “=”, whose formula is read after the last step */
  char *label;           /* of an input or outcome, or NULL */
  int outcome;           /* its number, which lines with the same label share */
  PipStepLine *line;     /* its first */
  PipStepLine *end_line; /* of a step with blocks */
} PipStep;

struct _PipSteps {
  /* Every node, the knobs and the number of slots. Its text goes on with the shared text. */
  PipFormula *store;
  GPtrArray *body; /* of PipStep */
  GArray *kinds;   /* of PipPieceKind, in the order of declaration */
  /* Each distinct set of symbols once, the empty one first: a GArray of PipSymbolCount. */
  GPtrArray *symbol_sets;
  int face_slot, sides_slot, copies_slot; /* -1 where nothing reads it */
  guint8 *slot_kinds;                     /* by slot: a PipSlotKind */
  GPtrArray *slot_names;                  /* by slot: as first written; NULL for a let */
  int length;                             /* of the roll's own text */
  GPtrArray *all;                         /* every PipStep, in the order of the text */
  GArray *inputs;                         /* of PipStepsInput */
  GArray *input_slots;                    /* of int, one for each input */
  GPtrArray *results, *outcomes;          /* names and labels, NULL-terminated */
  const PipStep *aim;                     /* or NULL */
  gboolean has_choice;
  GPtrArray *guarded;       /* the reads of knobs that a step above may have set */
  GPtrArray *beside_pieces; /* the other names that stand where a piece's could */
};

/* Whether somebody chooses at this step. */
gboolean pip_step_has_choice(const PipStep *self);
/* Whether any step gives the number a value. */
gboolean pip_steps_sets_number(const PipSteps *self, int slot);
/* Call on every error that leaves a run of the steps. One that lies in a shared die or deck moves
 * to where the roll first uses that, and one for a number without a value gets its words. */
void pip_steps_place_error(const PipSteps *self, GError **error);
