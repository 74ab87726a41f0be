#pragma once

#include "evaluate/code/code.h"

/* The functions of the operations. */

/* run/numbers.c */
gboolean pip_operate_formula(PipMachine *machine, const PipOperation *self, GError **error);
gboolean pip_operate_choose(PipMachine *machine, const PipOperation *self, GError **error);
gboolean pip_operate_count_passes(PipMachine *machine, const PipOperation *self, GError **error);
/* For its hands' needs alone. */
gboolean pip_operate_nothing(PipMachine *machine, const PipOperation *self, GError **error);

/* hands/deal.c */
gboolean pip_operate_roll_term(PipMachine *machine, const PipOperation *self, GError **error);
gboolean pip_operate_roll_kind(PipMachine *machine, const PipOperation *self, GError **error);
gboolean pip_operate_fill_deck(PipMachine *machine, const PipOperation *self, GError **error);
gboolean pip_operate_draw(PipMachine *machine, const PipOperation *self, GError **error);
/* Adds the second hand to the first. */
gboolean pip_operate_join(PipMachine *machine, const PipOperation *self, GError **error);

/* hands/handle.c */
gboolean pip_operate_pieces(PipMachine *machine, const PipOperation *self, GError **error);
/* Takes a deck's cards out of a hand. */
gboolean pip_operate_recall(PipMachine *machine, const PipOperation *self, GError **error);
/* TRUE for keeping or discarding the highest or lowest, whatever else they show. */
gboolean pip_step_only_drops(const PipStep *self);

/* hands/explode.c */
gboolean pip_operate_explode(PipMachine *machine, const PipOperation *self, GError **error);

/* hands/read.c */
gboolean pip_operate_read(PipMachine *machine, const PipOperation *self, GError **error);
