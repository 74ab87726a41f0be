#pragma once

#include "evaluate/evaluator.h"
#include "evaluate/hands/reveal.h"

/* Runs code. A position is the values of the live registers at one instruction; equal positions
 * merge. After an error a machine is only fit to be freed. */

/* An operation whose table is being worked out. */
typedef struct {
  const PipOperation *operation;
  gint64 *hands;    /* as far as they have been looked at */
  PipWeight chance; /* of that */
  gint64 *row;      /* of the next outcome; it starts with those hands */
  PipRows outcomes;
  PipJoint *table; /* in place of the outcomes */
  int n_looks;     /* that are in progress */
  gboolean cut;
} PipCall;

struct _PipMachine {
  PipEvaluator evaluator; /* its slots are the registers */
  PipMachine *outer;      /* of a let inside an operation's formula */
  PipCode *code;
  PipBudget *budget;
  gint64 *registers, *initial;
  gint64 *scratch;   /* room for any position */
  gint64 *batch;     /* room for many */
  PipJoint *batched; /* the table whose columns are in it, or NULL */
  PipStock stock;
  PipCall *call;
  gboolean cut;                  /* something endless was followed only so far */
  gint64 listed_passes;          /* whatever was cut off in any run had so many passes of a loop */
  const PipInstruction *culprit; /* of a failure */
  gsize bytes;                   /* of its tables and graphs, roughly */
};

/* machine.c */
/* Takes over the code. */
PipMachine *pip_machine_new(PipCode *code);
void pip_machine_free(PipMachine *self);
/* Before each run. The evaluator gives the budget, the memo and the first values of the slots. */
gboolean pip_machine_start(PipMachine *self, const PipEvaluator *evaluator, GError **error);
/* The distribution of the code's results. */
PipJoint *pip_machine_run(PipMachine *self, GError **error);
/* Runs on to where a position waits, or to a GIVEN that does not hold. NULL on failure. */
PipInstruction *pip_machine_advance(PipMachine *self, PipInstruction *at, GError **error);
/* Notes where a run failed, unless that is known. Returns FALSE. */
gboolean pip_machine_blame(PipMachine *self, const PipInstruction *at);
/* Adds the step at which a run grew too large, and what would help. */
void pip_machine_explain(const PipMachine *self, GError **error);

static inline void pip_machine_load(PipMachine *self, const PipRegisters *registers,
                                    const gint64 *values) {
  for (int i = 0; i < registers->length; i++)
    self->registers[registers->items[i]] = values[i];
}

/* Into the scratch. */
static inline const gint64 *pip_machine_gather(PipMachine *self, const PipRegisters *registers) {
  for (int i = 0; i < registers->length; i++)
    self->scratch[i] = self->registers[registers->items[i]];
  return self->scratch;
}

/* Takes one row of the table of an OPERATE or a LOOP. Returns the instruction that follows. */
static inline PipInstruction *pip_machine_take(PipMachine *self, const PipInstruction *at,
                                               const gint64 *row) {
  const PipOperation *operation = at->operation;
  for (int i = 0; i < operation->hands.length; i++)
    self->registers[operation->hands.items[i].reg] = row[i];
  pip_machine_load(self, &operation->outputs, row + operation->hands.length);
  return at->kind == PIP_DO_LOOP ? at->other->next : at->next;
}

/* call.c */
/* The table for the present registers, which it may change. */
PipJoint *pip_machine_get_table(PipMachine *self, const PipInstruction *at, GError **error);
/* The same for a quiet operation, which keeps the table and leaves the registers alone. */
const PipJoint *pip_machine_peek_table(PipMachine *self, const PipInstruction *at, GError **error);
/* How many different tables the instruction's positions need. It changes the registers. */
gboolean pip_machine_count_tables(PipMachine *self, const PipInstruction *at, gsize *count,
                                  GError **error);
void pip_operation_forget_tables(PipOperation *self);

/* The rest is for the functions of operations. Their hands and columns go by index. */
void pip_machine_get_hand(const PipMachine *self, int index, PipHand *hand);
gboolean pip_machine_put_hand(PipMachine *self, int column, PipHand *hand, GError **error);
/* Adds the call's row as an outcome. */
gboolean pip_machine_emit(PipMachine *self, PipWeight chance, GError **error);
/* For an operation with one output. */
gboolean pip_machine_emit_dist(PipMachine *self, const PipDist *dist, GError **error);
/* The same for all its outputs, each with an offset. Takes over a joint that is not shared. */
gboolean pip_machine_emit_joint(PipMachine *self, PipJoint *taken, const gint64 *offsets,
                                GError **error);
/* These two call the function again for each way in which a hand may turn out. The second lets
 * some dropped pieces leave or, if there are none, shows every piece. */
gboolean pip_machine_glance(PipMachine *self, int hand, const PipGlance *glance, GError **error);
gboolean pip_machine_look_closer(PipMachine *self, int hand, GError **error);

/* ../steps.c */
/* Started, and with its best play found. The memo must last as long as it runs. */
PipMachine *pip_machine_new_for_steps(const PipSteps *steps, const PipBindings *knobs,
                                      PipMemo *memo, PipShortcuts shortcuts, PipBudget *budget,
                                      GError **error);

/* flow.c */
/* For code without choices. */
PipJoint *pip_machine_flow(PipMachine *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipMachine, pip_machine_free)
