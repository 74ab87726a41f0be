#include "notation/node.h"

PipNode *pip_node_new(PipFormula *formula, PipNodeKind kind, PipPlace place) {
  PipNode *self = g_new(PipNode, 1);
  *self = (PipNode){.kind = kind, .place = place, .slot = -1};
  if (kind == PIP_NODE_TERM) {
    self->term = g_new0(PipDiceTerm, 1);
    self->term->modifiers = g_array_new(FALSE, FALSE, sizeof(PipModifier));
  }
  g_ptr_array_add(formula->nodes, self);
  return self;
}

static void node_free(gpointer data) {
  PipNode *self = data;
  if (self->term) {
    g_clear_pointer(&self->term->faces, g_array_unref);
    g_array_unref(self->term->modifiers);
    g_free(self->term);
  }
  g_clear_pointer(&self->reads, g_ptr_array_unref);
  if (self->use) {
    g_free(self->use->roll);
    g_free(self->use->result);
    g_free(self->use);
  }
  g_free(self->ask);
  g_free(self->children);
  g_free(self->name);
  g_free(self->inputs);
  g_free(self);
}

void pip_node_add(PipNode *self, PipNode *child) {
  if (self->n_children % 4 == 0)
    self->children = g_renew(PipNode *, self->children, self->n_children + 4);
  self->children[self->n_children++] = child;
}

const PipModifier *pip_term_modifier(const PipDiceTerm *self, gsize index) {
  return &g_array_index(self->modifiers, PipModifier, index);
}

gint64 pip_term_count_sides(const PipDiceTerm *self) {
  gint64 sides = 0;
  for (guint i = 0; i < self->faces->len; i++) {
    PipFaceRange range = g_array_index(self->faces, PipFaceRange, i);
    sides += (range.last - range.first + 1) * range.times;
  }
  return sides;
}

gboolean pip_term_is_count(const PipDiceTerm *self) {
  return self->modifiers->len &&
         pip_term_modifier(self, self->modifiers->len - 1)->kind >= PIP_MODIFIER_SUCCESS;
}

PipFormula *pip_formula_new_empty(const char *text) {
  PipFormula *self = g_atomic_rc_box_new0(PipFormula);
  self->text = g_strdup(text);
  self->nodes = g_ptr_array_new_with_free_func(node_free);
  self->knobs = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  self->knob_nodes = g_ptr_array_new();
  self->roll_nodes = g_ptr_array_new();
  return self;
}

PipFormula *pip_formula_ref(const PipFormula *self) {
  return g_atomic_rc_box_acquire((PipFormula *)self);
}

static void formula_clear(gpointer data) {
  PipFormula *self = data;
  g_free(self->text);
  g_ptr_array_unref(self->nodes);
  g_free(self->written);
  g_clear_pointer(&self->origins, g_array_unref);
  g_ptr_array_unref(self->knobs);
  g_ptr_array_unref(self->knob_nodes);
  g_ptr_array_unref(self->roll_nodes);
}

void pip_formula_unref(PipFormula *self) {
  g_atomic_rc_box_release_full(self, formula_clear);
}

const char *pip_formula_get_text(const PipFormula *self) {
  return self->written ? self->written : self->text;
}

const char *pip_formula_get_notation(const PipFormula *self) {
  return self->text;
}

PipPlace pip_formula_trace(const PipFormula *self, PipPlace place) {
  if (!self->origins || !self->origins->len || place.start < 0)
    return place;
  const PipPlace *origins = &g_array_index(self->origins, PipPlace, 0);
  int length = (int)self->origins->len;
  int start = place.start < length ? origins[place.start].start : origins[length - 1].end;
  PipPlace traced = {start, start};
  for (int i = place.start; i < MIN(place.end, length); i++)
    traced = (PipPlace){MIN(traced.start, origins[i].start), MAX(traced.end, origins[i].end)};
  return traced;
}

void pip_formula_trace_error(const PipFormula *self, GError **error) {
  if (!self->origins || !error || !*error || (*error)->domain != PIP_ERROR)
    return;
  g_autoptr(GError) cause = g_steal_pointer(error);
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(cause);
  pip_error_set(error, cause->code, pip_formula_trace(self, remark->place), "%s", cause->message);
}

const char *const *pip_formula_get_knobs(const PipFormula *self) {
  static const char *const none[] = {NULL};
  return self->knobs->len ? (const char *const *)self->knobs->pdata : none;
}

gboolean pip_formula_has_dice(const PipFormula *self) {
  return self->root->has_dice;
}

char *pip_formula_replace_knob(const PipFormula *self, const char *name, const char *replacement) {
  const char *written = pip_formula_get_text(self);
  GString *text = g_string_new(NULL);
  int copied = 0;
  /* Names are made in the order of the text. */
  for (guint i = 0; i < self->nodes->len; i++) {
    const PipNode *node = self->nodes->pdata[i];
    if (node->kind == PIP_NODE_KNOB && pip_name_equal(node->name, name)) {
      PipPlace place = pip_formula_trace(self, node->place);
      g_string_append_len(text, written + copied, MAX(place.start - copied, 0));
      g_string_append(text, replacement);
      copied = place.end;
    }
  }
  return g_string_free(g_string_append(text, written + copied), FALSE);
}
