#pragma once

#include "mechanics/mechanic.h"
#include "steps/steps.h"

/* Field tables that are made at run time. Like the built-in ones they are never freed, so a PipSlot
 * stays valid, and equal tables are one table. */

/* Each different table is kept, so none may be huge. */
#define PIP_MAX_INPUTS 1000

/* The mechanic with these fields in place of its own. Their values are no part of the table, and
 * are returned as a field would hold them. */
const PipMechanic *pip_mechanic_with_inputs(const PipMechanic *self, const PipStepsInput *inputs,
                                            gsize n_inputs, GStrv *values);
/* The mechanic with one more input, of which only the name is known. */
const PipMechanic *pip_mechanic_with_number(const PipMechanic *self, const char *name);

/* A name in steps as a heading: "Hits left" for hits_left. */
char *pip_title_name(const char *name);
