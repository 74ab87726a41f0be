#pragma once

#include "evaluate/code/code.h"

/* What the parts of the compiler share. */

/* compile-formula.c */
/* The register that then holds the formula's value. */
int pip_compile_formula(PipCode *code, const PipNode *node);
/* The same for a let that is to be taken apart, and not left whole to the formula evaluator. */
int pip_compile_let(PipCode *code, const PipNode *let);
void pip_compile_assignment(PipCode *code, int target, const PipNode *node);
/* Rolls a dice term into a hand. */
void pip_compile_dice(PipCode *code, const PipNode *term, int hand, PipLens *lens);

/* compile-reading.c */
/* FALSE unless the node reads a hand of this code. The hands of the ask become registers. */
gboolean pip_code_get_ask(const PipCode *code, const PipNode *node, PipAsk *ask);
/* The register of a tally that answers the node, or PIP_NO_REGISTER. */
int pip_code_find_tally(const PipCode *code, const PipNode *node);
/* An operation that reads hands into its one output. It is added once its questions are. */
PipOperation *pip_new_reading(PipCode *code);
void pip_add_question(PipCode *code, PipOperation *reading, const PipAsk *ask, int sign);
/* Lets an operation evaluate a formula, which may be NULL, by itself. */
void pip_operation_prepare(PipOperation *self, PipCode *code, const PipNode *node);
/* The same for a node that it evaluates exactly once, whose parts can thus be rolled before. */
void pip_operation_prepare_parts(PipOperation *self, PipCode *code, const PipNode *node);
/* The same for a formula that is worked out for each piece of the hand in that register. */
void pip_operation_prepare_for_pieces(PipOperation *self, PipCode *code, const PipNode *node,
                                      int hand);
/* Whether it could divide by 0. */
gboolean pip_node_may_fail(const PipNode *self);
/* The node may be NULL. */
gboolean pip_node_reads_slot(const PipNode *self, int slot);
/* Whether all the names that it reads keep their first values throughout the code. */
gboolean pip_node_has_fixed_inputs(const PipNode *self, const PipCode *code);

/* compile-hands.c */
/* Finds the hands, decks and tallies, and fills the decks. */
void pip_compile_table_setting(PipCode *code);
void pip_compile_hand_step(PipCode *code, const PipStep *step);
/* Whoever chooses knows every piece. */
void pip_compile_showing_hands(PipCode *code);

/* compile-steps.c */
typedef void (*PipStepVisitor)(const PipStep *step, gboolean in_loop, gpointer data);
/* Visits the steps, nested ones too, in the order of the text. */
void pip_steps_walk(const GPtrArray *steps, gboolean in_loop, PipStepVisitor visit, gpointer data);
gboolean pip_compile_steps(PipCode *code, PipBudget *budget, GError **error);

/* rearrange.c */
/* Ends the code, applies the shortcuts, and finds what each position consists of. */
gboolean pip_code_finish(PipCode *self, PipBudget *budget, GError **error);

/* liveness.c */
/* Sets what is wanted of each operation, and drops optional ones of which nothing is. */
gboolean pip_code_find_live_registers(PipCode *self, PipBudget *budget, GError **error);
