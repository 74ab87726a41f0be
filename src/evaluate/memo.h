#pragma once

#include "evaluate/formula.h"
#include "steps/syntax.h"

typedef struct _PipMachine PipMachine;

/* A node's result depends only on its text and on the values of its inputs. */

/* Borrowed until the next store; NULL if unknown. */
const PipDist *pip_memo_lookup(PipMemo *self, const char *text, const PipNode *node,
                               const gint64 *slots);
void pip_memo_store(PipMemo *self, const char *text, const PipNode *node, const gint64 *slots,
                    const PipDist *dist);

/* The last few machines that ran steps are kept too. Both functions pass the ownership. */
PipMachine *pip_memo_take_machine(PipMemo *self, const PipSteps *steps);
void pip_memo_keep_machine(PipMemo *self, PipMachine *machine);
