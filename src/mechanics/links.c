#include "mechanics/settings-private.h"
#include "steps/mend.h"

static void link_clear(gpointer data) {
  PipLink *link = data;

  g_free(link->name);
  g_clear_pointer(&link->target, pip_settings_unref);
  g_free(link->fault);
}

GArray *pip_links_new(void) {
  GArray *links = g_array_new(FALSE, FALSE, sizeof(PipLink));

  g_array_set_clear_func(links, link_clear);
  return links;
}

const PipLink *pip_settings_find_link(const PipSettings *self, const char *name) {
  for (guint i = 0; self->links && i < self->links->len; i++)
    if (pip_name_equal(g_array_index(self->links, PipLink, i).name, name))
      return &g_array_index(self->links, PipLink, i);
  return NULL;
}

static gboolean has_links(const PipSettings *self, const GArray *links) {
  for (guint i = 0; i < links->len; i++) {
    const PipLink *link = &g_array_index(links, PipLink, i);
    const PipLink *own = pip_settings_find_link(self, link->name);
    if (!own || own->id != link->id || own->target != link->target ||
        g_strcmp0(own->fault, link->fault) != 0)
      return FALSE;
  }
  return links->len == (self->links ? self->links->len : 0);
}

PipSettings *pip_settings_with_links(const PipSettings *self, GArray *links) {
  if (has_links(self, links))
    return pip_settings_ref(self);

  PipSettings *result = pip_settings_copy(self);
  g_clear_pointer(&result->links, g_array_unref);
  result->links = links->len > 0 ? g_array_ref(links) : NULL;
  return result;
}

static const PipFormula *formula_at(const PipSettings *self, int index) {
  return self->values[index].number ? pip_number_get_formula(self->values[index].number) : NULL;
}

GArray *pip_settings_list_uses(const PipSettings *self) {
  GArray *uses = g_array_new(FALSE, FALSE, sizeof(PipPlacedUse));
  gconstpointer parsed = pip_settings_get_kind(self)->get_use ? self->program->parsed : NULL;
  PipPlacedUse found = {0};

  for (guint n = 0; parsed && (found.use = self->program->kind->get_use(parsed, n)); n++)
    g_array_append_val(uses, found);
  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    const PipFormula *formula = formula_at(self, i);
    for (guint n = 0; formula && (found.use = pip_formula_get_use(formula, n)); n++) {
      found.slot = pip_settings_get_slot(self, i);
      if (!pip_settings_why_disabled(self, found.slot))
        g_array_append_val(uses, found);
    }
  }
  return uses;
}

PipSettings *pip_settings_with_use_renamed(const PipSettings *self, const char *roll,
                                           const char *result, const char *new_name) {
  g_autoptr(PipSettings) renamed = pip_settings_ref(self);

  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    if (!self->values[i].number)
      continue;
    const char *old = pip_number_get_text(self->values[i].number);
    g_autofree char *text = pip_text_rename_use(old, roll, result, new_name);
    g_autoptr(PipSettings) before = renamed;
    renamed = g_str_equal(text, old)
                  ? pip_settings_ref(before)
                  : pip_settings_with(before, pip_settings_get_slot(before, i), text);
  }
  const PipRollKind *kind = pip_settings_get_kind(self);
  g_autofree char *text =
      kind->rename_use ? kind->rename_use(self->program->text, roll, result, new_name) : NULL;
  return text && !g_str_equal(text, self->program->text) ? pip_settings_with_program(renamed, text)
                                                         : g_steal_pointer(&renamed);
}
