#pragma once

#include "engine/dist.h"

/* Builds a distribution from weighted values and weighted distributions. The weights are relative
 * to one another, so cases that are left out simply rescale the rest. */
typedef struct _PipMix PipMix;

/* Pass exact only if every weight will be a whole number that is known exactly. The result is then
 * exact for as long as it fits. */
PipMix *pip_mix_new(gboolean exact, PipBudget *budget);
/* For weights that are those of the cases. Nothing is known of what unlisted cases would give. */
PipMix *pip_mix_new_over(const PipDist *cases, PipBudget *budget);
void pip_mix_free(PipMix *self);

/* A weight that underflowed to 0 still makes its outcomes possible. */
gboolean pip_mix_add_value(PipMix *self, gint64 value, double weight, GError **error);
/* An empty distribution adds nothing. */
gboolean pip_mix_add(PipMix *self, const PipDist *dist, double weight, GError **error);
/* Records that the weights come from an endless roll, and what its unlisted cases can give. */
void pip_mix_mark_cut(PipMix *self, PipInterval unlisted);
/* Records that the weights also rest on this roll, as pip_mix_new_over() does. */
void pip_mix_rest_on(PipMix *self, const PipDist *cases);
/* Call once. Empty if nothing was added. */
PipDist *pip_mix_finish(PipMix *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipMix, pip_mix_free)
