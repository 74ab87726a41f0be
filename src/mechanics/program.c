/* The settings of a kind with a language: its text, and the fields that the text declares. */

#include "mechanics/inputs.h"
#include "mechanics/settings-private.h"

static void clear(gpointer data) {
  PipProgram *self = data;

  g_free(self->text);
  g_free(self->shared);
  g_clear_pointer(&self->parsed, self->kind->free);
  g_clear_error(&self->error);
  g_strfreev(self->declared);
  g_hash_table_unref(self->former);
}

void pip_program_unref(PipProgram *self) {
  g_atomic_rc_box_release_full(self, clear);
}

static GHashTable *new_values(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* What the fields hold in place of the text's own values. */
static void add_held_values(const PipSettings *self, GHashTable *values) {
  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    PipSlot slot = pip_settings_get_slot(self, i);
    if (!pip_settings_is_initial(self, slot))
      g_hash_table_insert(values, pip_name_fold(slot.field->key),
                          g_strdup(pip_settings_get_text(self, slot)));
  }
}

static void add_value(gpointer name, gpointer text, gpointer values) {
  g_hash_table_insert(values, g_strdup(name), g_strdup(text));
}

static gboolean lacks_value(gpointer name, gpointer text, gpointer values) {
  return g_strcmp0(g_hash_table_lookup(values, name), text) != 0;
}

gboolean pip_programs_equal(const PipSettings *a, const PipSettings *b) {
  if (a->program->kind != b->program->kind || !g_str_equal(a->program->text, b->program->text))
    return FALSE;

  g_autoptr(GHashTable) ours = new_values();
  g_autoptr(GHashTable) theirs = new_values();
  add_held_values(a, ours);
  add_held_values(b, theirs);
  return g_hash_table_size(ours) == g_hash_table_size(theirs) &&
         !g_hash_table_find(ours, lacks_value, theirs);
}

/* A text that cannot be read keeps the fields of the one before it. */
static const PipMechanic *declare_fields(PipProgram *program, const PipSettings *before) {
  if (!program->parsed || !program->kind->get_inputs) {
    program->declared = before->program ? g_strdupv(before->program->declared) : g_new0(char *, 1);
    return before->mechanic;
  }
  gsize n_inputs = 0;
  const PipStepsInput *inputs = program->kind->get_inputs(program->parsed, &n_inputs);
  return pip_mechanic_with_inputs(before->mechanic, inputs, n_inputs, &program->declared);
}

static void fill_field(PipSettings *self, int index) {
  PipSlot slot = pip_settings_get_slot(self, index);
  g_autofree char *name = pip_name_fold(slot.field->key);
  const char *held = g_hash_table_lookup(self->program->former, name);
  gboolean fits = held && pip_field_can_hold(slot.field, held);

  pip_settings_put(self, slot, fits ? held : self->program->declared[index]);
  if (fits)
    g_hash_table_remove(self->program->former, name);
}

static PipSettings *rewrite(const PipSettings *before, const char *text, const char *shared) {
  PipProgram *program = g_atomic_rc_box_new(PipProgram);
  *program = (PipProgram){pip_settings_get_kind(before), g_strdup(text), g_strdup(shared),
                          .former = new_values()};
  program->parsed = program->kind->parse(text, shared, &program->error);
  if (before->program)
    g_hash_table_foreach(before->program->former, add_value, program->former);
  add_held_values(before, program->former);

  PipSettings *self = pip_settings_new_blank(declare_fields(program, before), 1);
  self->program = program;
  self->links = before->links ? g_array_ref(before->links) : NULL;
  for (int i = 0; i < pip_settings_get_n_slots(self); i++)
    fill_field(self, i);
  return self;
}

PipSettings *pip_settings_new_program(const PipMechanic *mechanic, const char *text) {
  g_autoptr(PipSettings) blank = pip_settings_new_blank(mechanic, 1);
  return rewrite(blank, text, "");
}

PipSettings *pip_settings_with_program(const PipSettings *self, const char *text) {
  return rewrite(self, text, self->program->shared);
}

PipSettings *pip_settings_with_shared(const PipSettings *self, const char *shared) {
  if (!pip_settings_get_kind(self)->reads_shared || g_str_equal(self->program->shared, shared))
    return pip_settings_ref(self);
  return rewrite(self, self->program->text, shared);
}

PipSettings *pip_settings_with_input(const PipSettings *self, const char *name, const char *text) {
  PipSlot slot = pip_settings_find_slot(self, name, 0);
  if (slot.field)
    return pip_field_can_hold(slot.field, text) ? pip_settings_with(self, slot, text) : NULL;
  if (self->program->parsed || self->mechanic->n_fields == PIP_MAX_INPUTS)
    return NULL;

  /* The text cannot say what its inputs are, so this one is taken on trust. */
  PipSettings *result = pip_settings_new_blank(pip_mechanic_with_number(self->mechanic, name), 1);
  g_autoptr(PipSettings) own = pip_settings_with_program(self, self->program->text);
  PipProgram *program = result->program = g_steal_pointer(&own->program);
  int last = self->mechanic->n_fields;
  program->declared = g_renew(char *, program->declared, last + 2);
  program->declared[last] = g_strdup("?");
  program->declared[last + 1] = NULL;
  for (int i = 0; i <= last; i++)
    pip_settings_put(result, pip_settings_get_slot(result, i),
                     i < last ? pip_settings_get_text(self, pip_settings_get_slot(self, i)) : text);
  return result;
}

/* Whether the field holds a value that the text could declare. */
static gboolean get_plain_value(const PipSettings *self, PipSlot slot, gint64 *value) {
  const PipNumber *number = pip_settings_get_number(self, slot);

  *value = number ? pip_number_get_constant(number) : pip_settings_get_choice(self, slot);
  return !number || (pip_number_get_kind(number) == PIP_NUMBER_CONSTANT &&
                     pip_field_check_range(slot.field, *value, NULL));
}

PipSettings *pip_settings_settle(const PipSettings *self) {
  PipSettings *result = pip_settings_ref(self);

  for (int i = 0; pip_settings_get_parsed(result) && i < pip_settings_get_n_slots(result); i++) {
    PipSlot slot = pip_settings_get_slot(result, i);
    gint64 value = 0;
    if (pip_settings_is_initial(result, slot) || !get_plain_value(result, slot, &value))
      continue;
    g_autoptr(PipSettings) before = result;
    const PipProgram *program = before->program;
    g_autofree char *text = program->kind->set_input(program->parsed, i, value);
    g_autoptr(PipSettings) released = pip_settings_with(before, slot, program->declared[i]);
    result = pip_settings_with_program(released, text);
  }
  return result;
}

const char *pip_settings_get_program(const PipSettings *self) {
  return self->program ? self->program->text : NULL;
}

gconstpointer pip_settings_get_parsed(const PipSettings *self) {
  return self->program ? self->program->parsed : NULL;
}

gboolean pip_settings_check_program(const PipSettings *self, GError **error) {
  if (!self->program || self->program->parsed)
    return TRUE;
  g_propagate_error(error, g_error_copy(self->program->error));
  return FALSE;
}

const char *pip_settings_get_faulty_text(const PipSettings *self, PipSlot culprit) {
  if (!culprit.field && self->mechanic == &pip_mechanic_formula)
    culprit = pip_settings_get_slot(self, 0);
  return culprit.field ? pip_settings_get_text(self, culprit) : pip_settings_get_program(self);
}
