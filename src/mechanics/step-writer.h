#pragma once

#include "mechanics/writer.h"

/* What a mechanic writes its steps with. The same steps serve Convert to Steps, where fields become
 * inputs, and rolls that have no formula, where they are numbers. A designer goes on with them, so
 * they keep to plain conditions and sums, and have only the rules that are switched on. */

/* A number field. It becomes an input of about that name, unless it is empty, holds dice, or is a
 * rare one that was left alone. */
PipTerm pip_writer_input(PipWriter *self, int field, const char *wish);
/* The same, but a field that holds 1 stays a number: one die to keep is no rule. */
PipTerm pip_writer_input_unless_one(PipWriter *self, int field, const char *wish);
const char *pip_writer_name_result(PipWriter *self, const char *wish);

void pip_writer_step(PipWriter *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A step that opens a block. */
void pip_writer_open(PipWriter *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The condition may be NULL. */
void pip_writer_else(PipWriter *self, const char *condition);
void pip_writer_end(PipWriter *self);
/* A comment with the name of the current attack or stage, where there are several. */
void pip_writer_head_entry(PipWriter *self);
/* Counts a kill, and starts on the next foe, where the damage has reached the hit points. */
void pip_writer_tally_kill(PipWriter *self, const char *damage, PipTerm hit_points,
                           const char *tally);
