#pragma once

#include "notation/node.h"

/* Works out the parts of a formula that roll no dice. */

typedef struct _PipReckoner PipReckoner;

struct _PipReckoner {
  gint64 *slots;
  /* Answers a node that reads pieces which were rolled earlier. NULL where there can be none. */
  gboolean (*read)(PipReckoner *self, const PipNode *node, gint64 *value, GError **error);
};

/* NULL where the bindings have none for this PIP_NODE_ROLL. */
PipUsedRoll *pip_node_find_supply(const PipNode *self, const PipBindings *knobs);
/* Fills the slots of the other rolls that it uses. */
gboolean pip_formula_bind_uses(const PipFormula *self, const PipBindings *knobs, gint64 *slots,
                               GError **error);
/* Fills those and the knobs' slots. */
gboolean pip_formula_bind_knobs(const PipFormula *self, const PipBindings *knobs, gint64 *slots,
                                GError **error);
gboolean pip_reckon(PipReckoner *self, const PipNode *node, gint64 *value, GError **error);
