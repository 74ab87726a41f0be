#pragma once

#include "evaluate/formula.h"
#include "notation/node.h"

/* A node's result depends only on its text and on the values of its inputs. */

/* Borrowed until the next store; NULL if unknown. */
const PipDist *pip_memo_lookup(PipMemo *self, const char *text, const PipNode *node,
                               const gint64 *slots);
void pip_memo_store(PipMemo *self, const char *text, const PipNode *node, const gint64 *slots,
                    const PipDist *dist);
