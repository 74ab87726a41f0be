#include <glib/gi18n.h>

#include "notation/nearest.h"
#include "notation/reckon.h"
#include "steps/reader.h"

gboolean pip_steps_sets_number(const PipSteps *self, int slot) {
  for (guint i = 0; i < self->all->len; i++) {
    const PipStep *step = self->all->pdata[i];
    if (step->target == slot && !step->is_bare)
      return TRUE;
  }
  return FALSE;
}

static gboolean fail_unbound(const PipSteps *self, const PipNode *knob, GError **error) {
  if (pip_steps_sets_number(self, knob->slot))
    return pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, knob->place,
                         _("“%s” can be read here before a step has set it, and there is no knob "
                           "of that name. Give it a value on an earlier line"),
                         knob->name);
  gboolean sees_piece = g_ptr_array_find(self->beside_pieces, knob, NULL);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < self->slot_names->len; i++) {
    char *name = self->slot_names->pdata[i];
    if (name && (sees_piece || self->slot_kinds[i] != PIP_SLOT_PIECE))
      g_ptr_array_add(names, name);
    else if (name && pip_name_equal(name, knob->name))
      return pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, knob->place,
                           /* Translators: each %s is the same name. */
                           _("There is no knob named “%s”. To ask about the pieces of a hand, "
                             "write something like “count(pool where %s)”"),
                           knob->name, knob->name);
  }
  static const char *const properties[] = {"face", "sides", "copies"};
  for (gsize i = 0; sees_piece && i < G_N_ELEMENTS(properties); i++)
    g_ptr_array_add(names, (char *)properties[i]);
  pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, knob->place, _("There is no knob named “%s”"),
                knob->name);
  return pip_error_suggest(error, knob->place, knob->name, names);
}

gboolean pip_steps_bind(const PipSteps *self, const PipBindings *knobs, gint64 *slots,
                        GError **error) {
  for (guint i = 0; i < self->inputs->len; i++) {
    const PipStepsInput *input = &g_array_index(self->inputs, PipStepsInput, i);
    gint64 *value = &slots[g_array_index(self->input_slots, int, i)];
    if (!pip_bindings_lookup(knobs, input->name, value))
      *value = input->value;
  }
  for (guint i = 0; i < self->store->knob_nodes->len; i++)
    slots[((const PipNode *)self->store->knob_nodes->pdata[i])->slot] = 0;
  for (guint i = 0; i < self->guarded->len; i++)
    slots[((const PipNode *)self->guarded->pdata[i])->slot] = PIP_UNSET;
  for (guint i = 0; i < self->store->knob_nodes->len; i++) {
    const PipNode *knob = self->store->knob_nodes->pdata[i];
    if (!pip_bindings_lookup(knobs, knob->name, &slots[knob->slot]) &&
        slots[knob->slot] != PIP_UNSET) {
      fail_unbound(self, knob, error);
      pip_steps_place_error(self, error);
      return FALSE;
    }
  }
  if (pip_formula_bind_uses(self->store, knobs, slots, error))
    return TRUE;
  pip_steps_place_error(self, error);
  return FALSE;
}

void pip_steps_place_error(const PipSteps *self, GError **error) {
  if (!error || !*error)
    return;
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(*error);
  for (guint i = 0; remark->place.start == remark->place.end && i < self->guarded->len; i++) {
    const PipNode *knob = self->guarded->pdata[i];
    if (knob->place.start == remark->place.start && (*error)->code == PIP_ERROR_INVALID) {
      g_clear_error(error);
      fail_unbound(self, knob, error);
      return;
    }
  }
  for (guint i = 0; remark->place.start > self->length && i < self->kinds->len; i++) {
    const PipPieceKind *kind = &g_array_index(self->kinds, PipPieceKind, i);
    if (remark->place.start < kind->declaration.start ||
        remark->place.start > kind->declaration.end)
      continue;
    g_autoptr(GError) cause = g_steal_pointer(error);
    pip_error_set(error, cause->code, kind->place,
                  kind->is_deck ? _("In the shared deck “%s”: %s")
                                : _("In the shared die “%s”: %s"),
                  kind->name, cause->message);
    return;
  }
}
