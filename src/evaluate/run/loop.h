#pragma once

#include "evaluate/run/graph.h"

/* Loops without choices. Each keeps the graph of its positions, which hold only what it touches,
 * for as long as the machine lasts. */

typedef struct {
  guint32 position;
  gint64 n_passes; /* of a loop with a count */
  PipWeight chance;
} PipLoopEntry;

/* Called with the registers that the loop touches as they are at its end. */
typedef gboolean (*PipLoopEndFunc)(PipWeight chance, gint64 n_passes, gpointer data,
                                   GError **error);

/* Lets the code around the loop treat it as an operation. */
void pip_loop_make_operation(PipInstruction *loop, PipCode *code);
/* The entry for the present registers. */
gboolean pip_loop_enter(PipMachine *machine, PipInstruction *loop, PipWeight chance,
                        PipLoopEntry *entry, GError **error);
/* It reorders the entries. */
gboolean pip_loop_run(PipMachine *machine, PipInstruction *loop, PipLoopEntry *entries,
                      gsize n_entries, PipLoopEndFunc func, gpointer data, GError **error);
/* These set the errors for a loop that can fail to end, and for one that may. They return FALSE. */
gboolean pip_fail_endless_loop(const PipInstruction *loop, GError **error);
gboolean pip_fail_long_loop(GError **error);
