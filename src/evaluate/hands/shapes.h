#pragma once

#include "evaluate/hands/hand.h"

/* Through a symmetric lens only a hand's shape matters: the sizes of its sets. Each shape is shown
 * as the hand that has the largest set on the first face, and so on. Nine d6 have 26 shapes, and
 * 2,002 hands. */

/* Whether each of its pieces is known or else a fresh die. */
gboolean pip_hand_has_shapes(const PipHand *self, const PipMachine *machine, const PipLens *lens);
/* Adds the id of each shape that such a hand can have, with its chance, to weighed rows. */
gboolean pip_hand_list_shapes(const PipHand *self, PipMachine *machine, const PipLens *lens,
                              PipRows *shapes, GError **error);
