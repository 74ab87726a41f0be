#pragma once

#include "evaluate/run/graph.h"

/* Solves positions that can come round again. Every one of them must be able to leave its
 * component. */

/* Carries the masses on until they rest at positions without moves. */
gboolean pip_chain_carry(PipGraph *graph, const PipComponents *components, PipMachine *machine,
                         GError **error);
/* Sets the value of each member of one component to the average of those that it will leave to.
 * It reorders the members. */
gboolean pip_chain_value(PipGraph *graph, guint32 *members, gsize n_members, double *values,
                         PipBudget *budget, GError **error);
