#include "notation/reckon.h"

#include <glib/gi18n.h>

gboolean pip_formula_bind_knobs(const PipFormula *self, const PipBindings *knobs, gint64 *slots,
                                GError **error) {
  for (guint i = 0; i < self->knob_nodes->len; i++) {
    const PipNode *knob = self->knob_nodes->pdata[i];
    if (!pip_bindings_lookup(knobs, knob->name, &slots[knob->slot]))
      return pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, pip_formula_trace(self, knob->place),
                           _("There is no knob named “%s”"), knob->name);
  }
  return pip_formula_bind_uses(self, knobs, slots, error);
}

/* Most operands are leaves, and this spares them a call. */
static inline gboolean operand(PipReckoner *self, const PipNode *node, gint64 *value,
                               GError **error) {
  if (node->kind == PIP_NODE_NUMBER)
    *value = node->number;
  else if (node->kind <= PIP_NODE_VARIABLE)
    *value = self->slots[node->slot];
  else
    return pip_reckon(self, node, value, error);
  return TRUE;
}

static gboolean chain(PipReckoner *self, const PipNode *node, gint64 *value, GError **error) {
  if (!operand(self, node->children[0], value, error))
    return FALSE;
  for (gsize i = 1; i < node->n_children; i++) {
    const PipNode *child = node->children[i];
    gint64 next = 0;
    if (!operand(self, child, &next, error))
      return FALSE;
    if (!pip_op_apply(child->joined_by, *value, next, value, error)) {
      pip_error_locate(error, child->place);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean apply_to_first(PipReckoner *self, const PipNode *node, gint64 first, gint64 *value,
                               GError **error) {
  switch (node->kind) {
  case PIP_NODE_NEGATE:
    return pip_op_apply(PIP_OP_SUBTRACT, 0, first, value, error);
  case PIP_NODE_ABS:
    return pip_op_apply(first < 0 ? PIP_OP_SUBTRACT : PIP_OP_ADD, 0, first, value, error);
  case PIP_NODE_NOT:
    *value = !first;
    return TRUE;
  case PIP_NODE_IF:
    return operand(self, node->children[first ? 1 : 2], value, error);
  case PIP_NODE_LET:
    self->slots[node->slot] = first;
    return operand(self, node->children[1], value, error);
  case PIP_NODE_REPEAT:
    *value = 0;
    return first <= 0 || (operand(self, node->children[1], value, error) &&
                          pip_op_apply(PIP_OP_MULTIPLY, first, *value, value, error));
  case PIP_NODE_NUMBER:
  case PIP_NODE_KNOB:
  case PIP_NODE_VARIABLE:
  case PIP_NODE_CHAIN:
  case PIP_NODE_KILLS:
  case PIP_NODE_ROUNDS:
  case PIP_NODE_TERM:
  case PIP_NODE_READ:
  case PIP_NODE_ASK:
  case PIP_NODE_ROLL:
    break;
  }
  g_return_val_if_reached(FALSE);
}

gboolean pip_reckon(PipReckoner *self, const PipNode *node, gint64 *value, GError **error) {
  if (node->kind == PIP_NODE_CHAIN)
    return chain(self, node, value, error);
  if (node->kind <= PIP_NODE_VARIABLE)
    return operand(self, node, value, error);
  if (node->kind == PIP_NODE_READ || node->kind == PIP_NODE_ASK) {
    g_assert(self->read);
    return self->read(self, node, value, error);
  }
  gint64 first = 0;
  if (operand(self, node->children[0], &first, error) &&
      apply_to_first(self, node, first, value, error))
    return TRUE;
  pip_error_locate(error, node->place);
  return FALSE;
}

gboolean pip_formula_evaluate_number(const PipFormula *self, const PipBindings *knobs,
                                     gint64 *value, GError **error) {
  if (self->root->has_dice)
    return pip_error_set(error, PIP_ERROR_INVALID, pip_formula_trace(self, self->root->place),
                         _("This must be a number or a formula of knobs, without dice"));
  g_autofree gint64 *slots = g_new0(gint64, self->n_slots + 1);
  PipReckoner reckoner = {slots};
  if (!pip_formula_bind_knobs(self, knobs, slots, error))
    return FALSE;
  gboolean ok = pip_reckon(&reckoner, self->root, value, error);
  pip_formula_trace_error(self, error);
  return ok;
}
