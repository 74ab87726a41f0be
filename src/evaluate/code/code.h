#pragma once

#include "engine/rows.h"
#include "evaluate/memo.h"
#include "evaluate/steps.h"

/* Steps and lets are compiled to one list of instructions over numbered registers. The first
 * registers are the text's slots. A register holds a number, or the id of a hand.
 *
 * Plain instructions compute one thing. An operation gives a table of outcomes or of options, and
 * depends on nothing but its hands and inputs, so that its tables can be remembered. Control only
 * ever jumps forwards, or back to the head of a loop. */

typedef struct _PipLens PipLens;
typedef struct _PipGraph PipGraph;
typedef struct _PipBatchPlan PipBatchPlan;
typedef struct _PipInstruction PipInstruction;
typedef struct _PipOperation PipOperation;

#define PIP_NO_REGISTER (-1)

/* A growing array in the memory of the code. */
#define PIP_LIST(Item)                                                                             \
  struct {                                                                                         \
    Item *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                            \
    int length;                                                                                    \
  }

#define pip_list_append(code, list, item)                                                          \
  ((list).items = pip_code_grow((code), (list).items, (list).length, sizeof *(list).items),        \
   (list).items[(list).length++] = (item))

typedef PIP_LIST(int) PipRegisters;

/* How much of a hand an operation needs to have been looked at. */
typedef enum {
  PIP_NEED_NOTHING,
  PIP_NEED_MEMBERS, /* dropped dice have left */
  PIP_NEED_FACES,   /* every piece is known */
} PipNeed;

/* An operation reads such a hand, and writes it back changed or better known. */
typedef struct {
  int reg;
  PipNeed need;
} PipHandUse;

/* A part of an operation's formulas that earlier instructions have worked out. */
typedef struct {
  const PipNode *node;
  int reg;
} PipSettled;

/* A reading that is added to one of an operation's outputs. */
typedef struct {
  PipAsk ask;   /* its hands are indices into the operation's */
  int argument; /* the register that holds it, where it rolls dice */
  int column;
  int sign;
} PipPlannedAsk;

/* Passes each outcome to pip_machine_emit(). */
typedef gboolean (*PipOperationFunc)(PipMachine *machine, const PipOperation *self, GError **error);

struct _PipOperation {
  PipOperationFunc func;
  PIP_LIST(PipHandUse) hands;
  PipRegisters inputs, outputs;
  PIP_LIST(PipSettled) settled;
  gboolean is_choice;   /* its rows are options, the preferred first */
  gboolean is_optional; /* it cannot fail, and is left out where nothing needs what it writes */
  gboolean is_quiet;    /* it nearly always has one outcome, so positions do not wait at it */

  /* What it is about, as far as its function needs these. */
  const PipStep *step;
  const PipNode *node;
  PipLens *lens;
  PipInstruction *loop;
  int count; /* a register */
  int piece_kind;
  PIP_LIST(PipPlannedAsk) questions;
  gboolean cancels; /* its two hands cancel before they are read */

  /* For each of the hands and then the outputs: whether anything reads it afterwards. */
  gboolean *wanted;
  PipRows tables; /* PipJoint by the values of the hands and inputs */
};

typedef enum {
  PIP_DO_COPY,        /* target = a */
  PIP_DO_APPLY,       /* target = a op b */
  PIP_DO_JUMP,        /* to the other */
  PIP_DO_JUMP_UNLESS, /* a */
  PIP_DO_LABEL,
  PIP_DO_GIVEN, /* goes on only if a */
  PIP_DO_OPERATE,
  /* A loop without choices is a region of its own: LOOP, HEAD, its body, a jump back and EXIT. To
   * the code around it, it is an operation. One with choices is only a HEAD and a jump back. */
  PIP_DO_LOOP, /* a passes, or without a until it jumps to its other, the EXIT */
  PIP_DO_HEAD, /* its other is the EXIT of a region */
  PIP_DO_EXIT, /* target, if any, becomes the number of passes */
  PIP_DO_END,
} PipInstructionKind;

struct _PipInstruction {
  PipInstructionKind kind;
  PipOp op;
  int target, a, b;
  PipInstruction *next, *previous, *other;
  PipOperation *operation;
  PipPlace place;       /* to blame */
  const PipStep *step;  /* that it comes from, or NULL in a let */
  gboolean is_optional; /* it can be left out where nothing else reads its target */
  int depth;            /* of the branches and loops around it */

  /* Positions wait, and merge, at operations, loops, heads, exits and the end. */
  PipRegisters columns; /* what makes up a position here */
  PipRows positions;
  int station;        /* its number in its graph */
  PipGraph *graph;    /* of a loop */
  PipBatchPlan *plan; /* for the outcomes of an operation */
  gboolean counts;    /* of an EXIT: something reads the number of passes */
  guint64 *live;      /* used while the columns are found */
  int mark, serial;   /* used by the passes over the code */
};

/* A hand that is only added up is kept as the sums that are read from it. */
typedef struct {
  const PipNode *ask;
  int reg;
} PipTallied;

typedef struct {
  gint64 initial;
  gboolean varies;
  int hand;      /* for the slot of a hand or of a let's dice: the register that holds it */
  PipLens *lens; /* of a hand */
} PipRegister;

typedef struct {
  const PipFormula *formula;
  PipSteps *steps; /* NULL for a let */
  PipShortcuts shortcuts;
  PIP_LIST(PipRegister) registers;
  PipInstruction *first, *last;
  PipRegisters results; /* and then the aim, if there is a choice */
  PipRegisters hands;   /* the named ones, and the decks */
  PipRegisters decks;   /* by kind of piece */
  PIP_LIST(PipTallied) tallies;
  PipRegisters repeats; /* the passes left of each loop that has a choice */
  gboolean has_choice, aims_high;

  /* For the instructions that are added next. */
  const PipStep *step;
  int depth;

  GPtrArray *blocks;
  char *room;
  gsize room_left, bytes;
} PipCode;

PipCode *pip_code_new(const PipFormula *formula, const PipSteps *steps, PipShortcuts shortcuts);
void pip_code_free(PipCode *self);

/* Zeroed memory that lasts as long as the code. */
gpointer pip_code_alloc(PipCode *self, gsize size);
gpointer pip_code_grow(PipCode *self, gpointer items, int length, gsize size);

int pip_code_add_register(PipCode *self);
int pip_code_add_constant(PipCode *self, gint64 value);

/* An instruction that is not yet in the list. */
PipInstruction *pip_code_new_instruction(PipCode *self, PipInstructionKind kind, PipPlace place);
/* Before another, or at the end for NULL. */
void pip_code_insert(PipCode *self, PipInstruction *instruction, PipInstruction *before);
void pip_code_remove(PipCode *self, PipInstruction *instruction);
/* At the end, and at the present depth. */
PipInstruction *pip_code_append(PipCode *self, PipInstruction *instruction);
PipInstruction *pip_code_add(PipCode *self, PipInstructionKind kind, PipPlace place);
void pip_code_copy(PipCode *self, int target, int source);
/* Returns the register of the result. */
int pip_code_apply(PipCode *self, PipOp op, int a, int b, PipPlace place);
/* A condition of PIP_NO_REGISTER always jumps. */
void pip_code_jump_unless(PipCode *self, int condition, PipInstruction *to);

PipOperation *pip_operation_new(PipCode *code, PipOperationFunc func);
/* Returns the hand's index in the operation. */
int pip_operation_use_hand(PipOperation *self, PipCode *code, int reg, PipNeed need);
/* -1 where it does not use that hand. */
int pip_operation_find_hand(const PipOperation *self, int reg);
void pip_operation_read(PipOperation *self, PipCode *code, int reg);
/* Gives it one more output, in a new register. */
int pip_operation_add_output(PipOperation *self, PipCode *code);
void pip_code_operate(PipCode *self, PipOperation *operation, PipPlace place);

static inline int pip_operation_get_width(const PipOperation *self) {
  return self->hands.length + self->outputs.length;
}

/* The register of one column of its tables. */
static inline int pip_operation_get_written(const PipOperation *self, int column) {
  return column < self->hands.length ? self->hands.items[column].reg
                                     : self->outputs.items[column - self->hands.length];
}

/* The registers that an instruction reads, or writes, by index. Some may be PIP_NO_REGISTER. */
int pip_instruction_count_read(const PipInstruction *self);
int pip_instruction_get_read(const PipInstruction *self, int index);
int pip_instruction_count_written(const PipInstruction *self);
int pip_instruction_get_written(const PipInstruction *self, int index);
gboolean pip_instruction_reads(const PipInstruction *self, int reg);
gboolean pip_instruction_writes(const PipInstruction *self, int reg);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipCode, pip_code_free)
