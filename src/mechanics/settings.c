#include "mechanics/settings.h"

#include "evaluate/pasted.h"
#include "mechanics/settings-private.h"

G_DEFINE_BOXED_TYPE(PipSettings, pip_settings, pip_settings_ref, pip_settings_unref)

static PipFieldValue value_new(const PipField *field, const char *text) {
  if (field->type == PIP_FIELD_NUMBER || field->type == PIP_FIELD_FORMULA)
    return (PipFieldValue){.number = pip_number_new(text)};
  return (PipFieldValue){.text = g_ref_string_new(text)};
}

static PipFieldValue value_ref(PipFieldValue value) {
  if (value.number)
    return (PipFieldValue){.number = pip_number_ref(value.number)};
  return (PipFieldValue){.text = g_ref_string_acquire(value.text)};
}

static void value_clear(PipFieldValue *value) {
  g_clear_pointer(&value->number, pip_number_unref);
  g_clear_pointer(&value->text, g_ref_string_release);
}

static const char *value_get_text(PipFieldValue value) {
  return value.number ? pip_number_get_text(value.number) : value.text;
}

int pip_settings_get_n_slots(const PipSettings *self) {
  return self->mechanic->n_fields + (self->n_entries - 1) * self->n_listed;
}

PipSlot pip_settings_get_slot(const PipSettings *self, int index) {
  const PipField *fields = self->mechanic->fields;
  int in_list = index - self->first_listed;

  if (self->n_listed == 0 || in_list < 0)
    return (PipSlot){&fields[index], 0};
  if (in_list >= self->n_entries * self->n_listed)
    return (PipSlot){&fields[index - (self->n_entries - 1) * self->n_listed], 0};
  return (PipSlot){&fields[self->first_listed + in_list % self->n_listed],
                   in_list / self->n_listed};
}

static int field_index(const PipSettings *self, PipSlot slot) {
  return (int)(slot.field - self->mechanic->fields);
}

static PipFieldValue *value_at(const PipSettings *self, PipSlot slot) {
  int index = field_index(self, slot);
  gboolean after_list = index >= self->first_listed + self->n_listed;
  int entries_before = after_list ? self->n_entries - 1 : slot.entry;
  return &self->values[index + entries_before * self->n_listed];
}

/* The values are left for the caller to fill. */
static PipSettings *allocate(const PipMechanic *mechanic, int n_entries) {
  PipSettings *self = g_atomic_rc_box_new0(PipSettings);

  self->mechanic = mechanic;
  self->n_entries = mechanic->list ? n_entries : 0;
  for (int i = mechanic->n_fields - 1; i >= 0; i--) {
    if (mechanic->fields[i].flags & PIP_FIELD_LISTED) {
      self->first_listed = i;
      self->n_listed++;
    }
  }
  self->values = g_new0(PipFieldValue, pip_settings_get_n_slots(self));
  return self;
}

PipSettings *pip_settings_copy(const PipSettings *self) {
  PipSettings *result = allocate(self->mechanic, self->n_entries);

  for (int i = 0; i < pip_settings_get_n_slots(self); i++)
    result->values[i] = value_ref(self->values[i]);
  result->program = self->program ? g_atomic_rc_box_acquire(self->program) : NULL;
  result->links = self->links ? g_array_ref(self->links) : NULL;
  return result;
}

void pip_settings_put(PipSettings *self, PipSlot slot, const char *text) {
  PipFieldValue value = value_new(slot.field, text);

  value_clear(value_at(self, slot));
  *value_at(self, slot) = value;
}

PipSettings *pip_settings_new_blank(const PipMechanic *mechanic, int n_entries) {
  PipSettings *self = allocate(mechanic, MAX(n_entries, 1));

  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    const PipField *field = pip_settings_get_slot(self, i).field;
    self->values[i] = value_new(field, field->initial);
  }
  return self;
}

PipSettings *pip_settings_new(const PipMechanic *mechanic) {
  return mechanic->rules->make_new ? mechanic->rules->make_new()
                                   : pip_settings_new_blank(mechanic, 1);
}

PipSettings *pip_settings_new_formula(const char *text) {
  PipSettings *self = allocate(&pip_mechanic_formula, 0);

  pip_settings_put(self, pip_settings_get_slot(self, 0), text);
  return self;
}

PipSettings *pip_settings_ref(const PipSettings *self) {
  return g_atomic_rc_box_acquire((PipSettings *)self);
}

static void clear(gpointer data) {
  PipSettings *self = data;

  for (int i = 0; i < pip_settings_get_n_slots(self); i++)
    value_clear(&self->values[i]);
  g_free(self->values);
  g_clear_pointer(&self->program, pip_program_unref);
  g_clear_pointer(&self->links, g_array_unref);
  g_clear_pointer(&self->serials, g_hash_table_unref);
  g_clear_pointer(&self->knobs, g_ptr_array_unref);
  g_clear_pointer(&self->general, pip_formula_unref);
}

void pip_settings_unref(PipSettings *self) {
  g_atomic_rc_box_release_full(self, clear);
}

gboolean pip_settings_equal(const PipSettings *a, const PipSettings *b) {
  if (a == b)
    return TRUE;
  if (a->program && b->program)
    return pip_programs_equal(a, b);
  if (a->mechanic != b->mechanic || a->n_entries != b->n_entries)
    return FALSE;
  for (int i = 0; i < pip_settings_get_n_slots(a); i++)
    if (!g_str_equal(value_get_text(a->values[i]), value_get_text(b->values[i])))
      return FALSE;
  return TRUE;
}

const PipMechanic *pip_settings_get_mechanic(const PipSettings *self) {
  return self->mechanic;
}

const PipRollKind *pip_settings_get_kind(const PipSettings *self) {
  return self->mechanic->rules->kind ? self->mechanic->rules->kind : &pip_kind_fields;
}

int pip_settings_get_n_entries(const PipSettings *self) {
  return self->n_entries;
}

char *pip_settings_name_entry(const PipSettings *self, int entry) {
  const char *name = pip_settings_get_text(self, pip_settings_find_slot(self, "name", entry));
  if (*name)
    return g_strdup(name);
  /* Translators: A kind of thing and its number, as in "Attack 2". */
  return g_strdup_printf(C_("numbered", "%s %d"), _(self->mechanic->list->entry_label), entry + 1);
}

gboolean pip_settings_has_slot(const PipSettings *self, PipSlot slot) {
  int index = 0;
  while (index < self->mechanic->n_fields && &self->mechanic->fields[index] != slot.field)
    index++;
  if (index == self->mechanic->n_fields)
    return FALSE;
  int n_places = slot.field->flags & PIP_FIELD_LISTED ? self->n_entries : 1;
  return slot.entry >= 0 && slot.entry < n_places;
}

PipSlot pip_settings_find_slot(const PipSettings *self, const char *key, int entry) {
  PipSlot slot = {pip_mechanic_find_field(self->mechanic, key), entry};
  return pip_settings_has_slot(self, slot) ? slot : PIP_NO_SLOT;
}

PipSlot pip_settings_find_role(const PipSettings *self, PipFieldRole role, PipSlot beside) {
  const char *section = beside.field ? beside.field->section : NULL;

  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    PipSlot slot = pip_settings_get_slot(self, i);
    if (slot.field->role == role && slot.entry == beside.entry &&
        g_strcmp0(slot.field->section, section) == 0)
      return slot;
  }
  return PIP_NO_SLOT;
}

const char *pip_settings_get_text(const PipSettings *self, PipSlot slot) {
  return value_get_text(*value_at(self, slot));
}

const PipNumber *pip_settings_get_number(const PipSettings *self, PipSlot slot) {
  return value_at(self, slot)->number;
}

int pip_settings_get_choice(const PipSettings *self, PipSlot slot) {
  const char *key = pip_settings_get_text(self, slot);
  return slot.field->choices ? pip_choices_find(slot.field->choices, key)
                             : g_str_equal(key, "true");
}

gboolean pip_settings_is_initial(const PipSettings *self, PipSlot slot) {
  const char *text = pip_settings_get_text(self, slot);
  return g_str_equal(text + strspn(text, " \t\r\n"),
                     self->program ? self->program->declared[field_index(self, slot)]
                                   : slot.field->initial);
}

gboolean pip_field_can_hold(const PipField *field, const char *text) {
  if (field->type == PIP_FIELD_SWITCH)
    return g_str_equal(text, "true") || g_str_equal(text, "false");
  return field->type != PIP_FIELD_CHOICE || pip_choices_find(field->choices, text) >= 0;
}

PipSettings *pip_settings_with(const PipSettings *self, PipSlot slot, const char *text) {
  g_return_val_if_fail(pip_settings_has_slot(self, slot), pip_settings_ref(self));
  g_return_val_if_fail(pip_field_can_hold(slot.field, text), pip_settings_ref(self));

  PipSettings *result = pip_settings_copy(self);
  pip_settings_put(result, slot, text);
  return result;
}

PipSettings *pip_settings_with_constant(const PipSettings *self, PipSlot slot, gint64 value) {
  g_autofree char *text = g_strdup_printf("%lld", (long long)value);
  return pip_settings_with(self, slot, text);
}

PipSettings *pip_settings_with_entries(const PipSettings *self, const int *sources, int n_entries) {
  g_return_val_if_fail(self->mechanic->list && n_entries > 0, pip_settings_ref(self));

  PipSettings *result = allocate(self->mechanic, n_entries);
  for (int i = 0; i < pip_settings_get_n_slots(result); i++) {
    PipSlot slot = pip_settings_get_slot(result, i);
    if (slot.field->flags & PIP_FIELD_LISTED)
      slot.entry = sources[slot.entry];
    result->values[i] = slot.entry < 0 ? value_new(slot.field, slot.field->initial)
                                       : value_ref(*value_at(self, slot));
  }
  return result;
}

PipSettings *pip_settings_with_mechanic(const PipSettings *self, const PipMechanic *mechanic) {
  static const PipFieldRole kept[] = {PIP_ROLE_COUNT, PIP_ROLE_SIDES, PIP_ROLE_MODIFIER,
                                      PIP_ROLE_REROLL};

  if (mechanic == self->mechanic)
    return pip_settings_ref(self);

  PipSettings *result = pip_settings_new(mechanic);
  if (mechanic->list || self->mechanic->list)
    return result;
  for (gsize i = 0; i < G_N_ELEMENTS(kept); i++) {
    PipSlot from = pip_settings_find_role(self, kept[i], PIP_NO_SLOT);
    PipSlot to = pip_settings_find_role(result, kept[i], PIP_NO_SLOT);
    if (from.field && to.field && !pip_settings_is_initial(self, from) &&
        pip_field_can_hold(to.field, pip_settings_get_text(self, from)))
      pip_settings_put(result, to, pip_settings_get_text(self, from));
  }
  return result;
}

const PipFormula *pip_settings_get_general_formula(const PipSettings *self) {
  PipSettings *cache = (PipSettings *)self;

  if (g_once_init_enter(&cache->general_tried)) {
    g_auto(PipWriter) writer;
    pip_writer_init(&writer, self, NULL);
    const char *text = self->mechanic->rules->write(&writer);
    cache->general = writer.error ? NULL : pip_formula_read(text, NULL);
    g_once_init_leave(&cache->general_tried, TRUE);
  }
  return self->general;
}

const char *pip_settings_why_disabled(const PipSettings *self, PipSlot slot) {
  const PipMechanicRules *rules = self->mechanic->rules;
  return rules->why_idle ? rules->why_idle(self, field_index(self, slot)) : NULL;
}
