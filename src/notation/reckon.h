#pragma once

#include "notation/node.h"

/* Works out the parts of a formula that roll no dice. */

typedef struct _PipReckoner PipReckoner;

struct _PipReckoner {
  gint64 *slots;
  /* Answers a node that reads pieces which were rolled earlier. NULL where there can be none. */
  gboolean (*read)(PipReckoner *self, const PipNode *node, gint64 *value, GError **error);
};

/* Fills the knobs' slots. */
gboolean pip_formula_bind_knobs(const PipFormula *self, const PipBindings *knobs, gint64 *slots,
                                GError **error);
gboolean pip_reckon(PipReckoner *self, const PipNode *node, gint64 *value, GError **error);
