/* The knobs that settings use, in their fields and in their program. */

#include "mechanics/settings-private.h"

static gboolean value_mentions(PipFieldValue value, const char *name) {
  return value.number && pip_number_mentions_knob(value.number, name);
}

static void add_names(GPtrArray *names, const char *const *more) {
  for (; *more; more++)
    if (!pip_names_contain((const char *const *)names->pdata, *more))
      g_ptr_array_add(names, (char *)*more);
}

static GPtrArray *list_knobs(const PipSettings *self) {
  GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  if (pip_settings_get_parsed(self))
    self->program->kind->list_names(self->program->parsed, names);
  for (int i = 0; i < pip_settings_get_n_slots(self); i++)
    if (self->values[i].number && !pip_settings_why_disabled(self, pip_settings_get_slot(self, i)))
      add_names(names, pip_number_get_knobs(self->values[i].number));
  for (guint i = 0; self->links && i < self->links->len; i++)
    if (g_array_index(self->links, PipLink, i).target)
      add_names(names, pip_settings_get_knobs(g_array_index(self->links, PipLink, i).target));
  return names;
}

const char *const *pip_settings_get_knobs(const PipSettings *self) {
  GPtrArray **knobs = &((PipSettings *)self)->knobs;

  if (g_once_init_enter(knobs))
    g_once_init_leave(knobs, list_knobs(self));
  return (const char *const *)self->knobs->pdata;
}

gboolean pip_settings_use_knob(const PipSettings *self, const char *name) {
  return pip_names_contain(pip_settings_get_knobs(self), name);
}

GBytes *pip_settings_make_key(const PipSettings *self, const PipBindings *knobs) {
  const char *const *names = pip_settings_get_knobs(self);
  gsize length = 1 + 2 * (gsize)g_strv_length((char **)names);
  gint64 *words = g_new0(gint64, length);

  words[0] = (gintptr)self;
  for (gsize i = 0; names[i]; i++)
    words[1 + 2 * i] = pip_bindings_lookup(knobs, names[i], &words[2 + 2 * i]);
  return g_bytes_new_take(words, length * sizeof *words);
}

gboolean pip_settings_get_default(const PipSettings *self, const char *name, gint64 *value) {
  const PipRollKind *kind = pip_settings_get_kind(self);

  for (guint i = 0; self->links && i < self->links->len; i++) {
    const PipSettings *used = g_array_index(self->links, PipLink, i).target;
    if (used && pip_settings_use_knob(used, name))
      return pip_settings_get_default(used, name, value);
  }
  return kind->get_default && self->program->parsed &&
         kind->get_default(self->program->parsed, name, value);
}

gboolean pip_settings_mention_knob(const PipSettings *self, const char *name) {
  for (int i = 0; i < pip_settings_get_n_slots(self); i++)
    if (value_mentions(self->values[i], name))
      return TRUE;
  return pip_settings_use_knob(self, name);
}

/* Without a new name, the knob is fixed at the value. */
static PipSettings *replace_in_fields(const PipSettings *self, const char *name,
                                      const char *new_name, gint64 value) {
  PipSettings *result = pip_settings_copy(self);

  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    const PipNumber *number = self->values[i].number;
    if (!value_mentions(self->values[i], name))
      continue;
    g_autofree char *text = new_name ? pip_number_rename_knob(number, name, new_name)
                                     : pip_number_fix_knob(number, name, value);
    pip_settings_put(result, pip_settings_get_slot(self, i), text);
  }
  return result;
}

/* NULL where the replacement would mean something else. */
static char *rewrite_program(const PipSettings *self, const char *name, const char *replacement) {
  const PipProgram *program = self->program;

  if (!program || !program->kind->replace_knob)
    return g_strdup(program ? program->text : "");
  return program->parsed ? program->kind->replace_knob(program->parsed, name, replacement)
                         : program->kind->replace_knob_in_faulty(program->text, name, replacement);
}

static PipSettings *replace_in_program(const PipSettings *self, const char *name,
                                       const char *replacement) {
  g_autofree char *text = self->program ? rewrite_program(self, name, replacement) : NULL;
  return text && !g_str_equal(text, self->program->text) ? pip_settings_with_program(self, text)
                                                         : pip_settings_ref(self);
}

PipSettings *pip_settings_with_knob_renamed(const PipSettings *self, const char *name,
                                            const char *new_name) {
  g_autoptr(PipSettings) fields = replace_in_fields(self, name, new_name, 0);
  return replace_in_program(fields, name, new_name);
}

PipSettings *pip_settings_with_knob_fixed(const PipSettings *self, const char *name, gint64 value) {
  g_autoptr(PipSettings) fields = replace_in_fields(self, name, NULL, value);
  g_autofree char *number = pip_number_write_operand(value);
  return replace_in_program(fields, name, number);
}

gboolean pip_settings_can_rename_knob(const PipSettings *self, const char *name,
                                      const char *new_name) {
  g_autofree char *text = rewrite_program(self, name, new_name);
  if (!text || !pip_settings_mention_knob(self, name))
    return text != NULL;

  g_autoptr(PipSettings) renamed = replace_in_fields(self, name, new_name, 0);
  g_autoptr(PipSettings) by_new_name = replace_in_fields(renamed, new_name, "_", 0);
  g_autoptr(PipSettings) by_old_name = replace_in_fields(self, name, "_", 0);
  return pip_settings_equal(by_new_name, by_old_name);
}
