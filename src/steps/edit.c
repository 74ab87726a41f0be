#include <glib/gi18n.h>

#include "steps/forms.h"

static char *write_input(const PipSteps *self, const PipStepsInput *old, const PipStepsInput *new) {
  const char *text = self->store->text;
  GString *out = g_string_new_len(text, old->value_place.start);
  if (old->is_switch && !new->has_range && (new->value == 0 || new->value == 1))
    g_string_append(out, new->value ? "yes" : "no");
  else
    g_string_append_printf(out, "%" G_GINT64_FORMAT, new->value);
  int rest = old->value_place.end;
  if (new->has_range && (!old->has_range || new->first != old->first || new->last != old->last)) {
    g_string_append_printf(out, " from %" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, new->first,
                           new->last);
    rest = old->range_place.end;
  }
  return g_string_free(g_string_append_len(out, text + rest, self->length - rest), FALSE);
}

char *pip_steps_set_input_value(const PipSteps *self, gsize input, gint64 value) {
  g_return_val_if_fail(input < self->inputs->len, NULL);
  const PipStepsInput *old = &g_array_index(self->inputs, PipStepsInput, input);
  PipStepsInput new = *old;
  new.value = value;
  new.first = MIN(old->first, value);
  new.last = MAX(old->last, value);
  return write_input(self, old, &new);
}

char *pip_steps_set_input_range(const PipSteps *self, gsize input, gint64 first, gint64 last) {
  g_return_val_if_fail(input < self->inputs->len && first <= last, NULL);
  const PipStepsInput *old = &g_array_index(self->inputs, PipStepsInput, input);
  PipStepsInput new = {
      .value = CLAMP(old->value, first, last), .has_range = TRUE, .first = first, .last = last};
  return write_input(self, old, &new);
}

static int find_knob(const PipSteps *self, const char *name) {
  for (guint i = 0; i < self->store->knob_nodes->len; i++) {
    const PipNode *knob = self->store->knob_nodes->pdata[i];
    if (pip_name_equal(knob->name, name))
      return knob->slot;
  }
  return -1;
}

static gboolean is_taken(const PipSteps *self, const char *name) {
  int knob = find_knob(self, name);
  for (guint slot = 0; slot < self->slot_names->len; slot++)
    if (self->slot_names->pdata[slot] && pip_name_equal(self->slot_names->pdata[slot], name) &&
        ((int)slot != knob || pip_steps_sets_number(self, knob)))
      return TRUE;
  for (guint i = 0; i < self->store->nodes->len; i++) {
    const PipNode *node = self->store->nodes->pdata[i];
    if (node->kind == PIP_NODE_LET && pip_name_equal(node->name, name))
      return TRUE;
  }
  gboolean has_hands = memchr(self->slot_kinds, PIP_SLOT_HAND, self->store->n_slots) != NULL;
  return has_hands && (pip_name_equal(name, "face") || pip_name_equal(name, "sides") ||
                       pip_name_equal(name, "copies"));
}

static gboolean check_replacement(const PipSteps *self, const char *name, const char *replacement,
                                  GError **error) {
  g_autoptr(PipFormula) formula = pip_formula_parse(replacement, error);
  if (!formula)
    return FALSE;
  for (const char *const *knob = pip_formula_get_knobs(formula); *knob; knob++)
    if (!pip_name_equal(*knob, name) && is_taken(self, *knob))
      return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                           _("“%s” already means something else in these steps"), *knob);
  return TRUE;
}

/* Asked in the order of the text, with the first kind that does not end before the last place. */
static gboolean is_in_declaration(const PipSteps *self, PipPlace place, guint *kind) {
  for (; *kind < self->kinds->len; ++*kind) {
    PipPlace line = g_array_index(self->kinds, PipPieceKind, *kind).declaration;
    if (line.start < self->length && place.start < line.end)
      return place.start >= line.start;
  }
  return FALSE;
}

char *pip_steps_replace_knob(const PipSteps *self, const char *name, const char *replacement,
                             GError **error) {
  const char *text = self->store->text;
  int slot = find_knob(self, name);
  if (slot < 0)
    return g_strndup(text, self->length);
  if (!check_replacement(self, name, replacement, error))
    return NULL;
  /* A number that steps set or report keeps its name, and starts from the replacement. */
  gboolean keeps_name = FALSE;
  for (guint i = 0; i < self->all->len; i++)
    keeps_name |= ((const PipStep *)self->all->pdata[i])->target == slot;
  GString *out = g_string_new(NULL);
  if (keeps_name)
    g_string_printf(out, "%s = %s\n", (const char *)self->slot_names->pdata[slot], replacement);
  int copied = 0;
  /* Names are made in the order of the text. */
  for (guint i = 0, kind = 0; i < self->store->nodes->len; i++) {
    const PipNode *node = self->store->nodes->pdata[i];
    if (node->kind != PIP_NODE_KNOB || node->slot != slot || node->place.start > self->length ||
        (keeps_name && !is_in_declaration(self, node->place, &kind)))
      continue;
    g_string_append_len(out, text + copied, node->place.start - copied);
    g_string_append(out, replacement);
    copied = node->place.end;
  }
  return g_string_free(g_string_append_len(out, text + copied, self->length - copied), FALSE);
}
