#pragma once

#include "engine/joint.h"
#include "evaluate/formula.h"
#include "mechanics/named-dist.h"
#include "notation/criterion.h"

/* What a roll of any kind comes to. Immutable, so threads may share it. */
typedef struct {
  GPtrArray *dists; /* of PipNamedDist */
  PipJoint
      *joint; /* a column for each of those; NULL for a script, and for a mechanic's one result */
  GPtrArray *warnings; /* of PipRemark */
  gint64 n_counted;    /* of a playtest: the rolls that no “given” ruled out */
} PipOutputs;

/* Empty, for its maker to fill. */
PipOutputs *pip_outputs_new(void);
/* After a failure the culprit is the field at fault, or PIP_NO_SLOT. The error's place is in
 * pip_settings_get_faulty_text(). The memo and the culprit may be NULL. */
PipOutputs *pip_outputs_evaluate(const PipSettings *settings, const PipBindings *knobs,
                                 PipMemo *memo, PipBudget *budget, PipSlot *culprit,
                                 GError **error);
/* Really plays the roll so often, and tallies the results. Only for a kind that can sample. */
PipOutputs *pip_outputs_sample(const PipSettings *settings, const PipBindings *knobs,
                               gint64 n_rolls, guint32 seed, PipBudget *budget, PipSlot *culprit,
                               GError **error);
PipOutputs *pip_outputs_ref(const PipOutputs *self);
void pip_outputs_unref(PipOutputs *self);

/* A PipColumn for each result. They borrow their texts. */
GArray *pip_outputs_list_columns(const PipOutputs *self);
/* The same before any evaluation; none for a kind whose results have no names until then. */
GArray *pip_settings_list_columns(const PipSettings *self);

/* NULL past the last. */
static inline const PipNamedDist *pip_outputs_get(const PipOutputs *self, guint index) {
  return index < self->dists->len ? self->dists->pdata[index] : NULL;
}

/* FALSE for the outputs of a script, which are rolled apart. */
static inline gboolean pip_outputs_are_joint(const PipOutputs *self) {
  return self->joint || (self->dists->len == 1 && !pip_outputs_get(self, 0)->name);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipOutputs, pip_outputs_unref)
