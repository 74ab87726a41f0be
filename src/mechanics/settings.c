#include "mechanics/settings.h"

#include "mechanics/rules.h"

typedef struct {
  PipNumber *number; /* for numbers and formulas */
  char *text;        /* a GRefString, for the other types */
} Value;

/* Shared by settings that differ only in their fields. */
typedef struct {
  char *text;
  gpointer parsed; /* or else the error */
  GDestroyNotify free;
  GError *error;
} Program;

struct _PipSettings {
  const PipMechanic *mechanic;
  int n_entries;
  int first_listed; /* the index of the first listed field */
  int n_listed;
  Value *values; /* in the order of the slots */
  Program *program;

  GPtrArray *knobs; /* these are made when first asked for */
  gsize general_tried;
  PipFormula *general;
};

G_DEFINE_BOXED_TYPE(PipSettings, pip_settings, pip_settings_ref, pip_settings_unref)

static Value value_new(const PipField *field, const char *text) {
  if (field->type == PIP_FIELD_NUMBER || field->type == PIP_FIELD_FORMULA)
    return (Value){.number = pip_number_new(text)};
  return (Value){.text = g_ref_string_new(text)};
}

static Value value_ref(Value value) {
  if (value.number)
    return (Value){.number = pip_number_ref(value.number)};
  return (Value){.text = g_ref_string_acquire(value.text)};
}

static void value_clear(Value *value) {
  g_clear_pointer(&value->number, pip_number_unref);
  g_clear_pointer(&value->text, g_ref_string_release);
}

static const char *value_get_text(Value value) {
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

static Value *value_at(const PipSettings *self, PipSlot slot) {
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
  self->values = g_new0(Value, pip_settings_get_n_slots(self));
  return self;
}

static PipSettings *copy(const PipSettings *self) {
  PipSettings *result = allocate(self->mechanic, self->n_entries);

  for (int i = 0; i < pip_settings_get_n_slots(self); i++)
    result->values[i] = value_ref(self->values[i]);
  result->program = self->program ? g_atomic_rc_box_acquire(self->program) : NULL;
  return result;
}

/* Only for settings that are not shared yet. */
static void put(PipSettings *self, PipSlot slot, const char *text) {
  Value value = value_new(slot.field, text);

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

  put(self, pip_settings_get_slot(self, 0), text);
  return self;
}

PipSettings *pip_settings_new_program(const PipMechanic *mechanic, const char *text) {
  PipSettings *self = pip_settings_new_blank(mechanic, 1);
  Program *program = self->program = g_atomic_rc_box_new0(Program);

  program->text = g_strdup(text);
  program->parsed = mechanic->rules->kind->parse(text, &program->error);
  program->free = mechanic->rules->kind->free;
  return self;
}

static void program_clear(gpointer data) {
  Program *program = data;

  g_free(program->text);
  g_clear_pointer(&program->parsed, program->free);
  g_clear_error(&program->error);
}

PipSettings *pip_settings_ref(const PipSettings *self) {
  return g_atomic_rc_box_acquire((PipSettings *)self);
}

static void clear(gpointer data) {
  PipSettings *self = data;

  for (int i = 0; i < pip_settings_get_n_slots(self); i++)
    value_clear(&self->values[i]);
  g_free(self->values);
  if (self->program)
    g_atomic_rc_box_release_full(self->program, program_clear);
  g_clear_pointer(&self->knobs, g_ptr_array_unref);
  g_clear_pointer(&self->general, pip_formula_unref);
}

void pip_settings_unref(PipSettings *self) {
  g_atomic_rc_box_release_full(self, clear);
}

gboolean pip_settings_equal(const PipSettings *a, const PipSettings *b) {
  if (a == b)
    return TRUE;
  if (a->mechanic != b->mechanic || a->n_entries != b->n_entries ||
      g_strcmp0(pip_settings_get_program(a), pip_settings_get_program(b)) != 0)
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
  if (culprit.field)
    return pip_settings_get_text(self, culprit);
  return self->mechanic == &pip_mechanic_formula ? value_get_text(self->values[0])
                                                 : pip_settings_get_program(self);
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
  if (!slot.field || pip_mechanic_find_field(self->mechanic, slot.field->key) != slot.field)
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
  return g_str_equal(text + strspn(text, " \t\r\n"), slot.field->initial);
}

static gboolean can_hold(const PipField *field, const char *text) {
  if (field->type == PIP_FIELD_SWITCH)
    return g_str_equal(text, "true") || g_str_equal(text, "false");
  return field->type != PIP_FIELD_CHOICE || pip_choices_find(field->choices, text) >= 0;
}

PipSettings *pip_settings_with(const PipSettings *self, PipSlot slot, const char *text) {
  g_return_val_if_fail(pip_settings_has_slot(self, slot), pip_settings_ref(self));
  g_return_val_if_fail(can_hold(slot.field, text), pip_settings_ref(self));

  PipSettings *result = copy(self);
  put(result, slot, text);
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
        can_hold(to.field, pip_settings_get_text(self, from)))
      put(result, to, pip_settings_get_text(self, from));
  }
  return result;
}

static gboolean value_mentions(Value value, const char *name) {
  return value.number && pip_names_contain(pip_number_get_knobs(value.number), name);
}

static GPtrArray *list_knobs(const PipSettings *self) {
  GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  if (pip_settings_get_parsed(self))
    pip_settings_get_kind(self)->list_names(self->program->parsed, names);
  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    const PipNumber *number = self->values[i].number;
    if (!number || pip_settings_why_idle(self, pip_settings_get_slot(self, i)))
      continue;
    for (const char *const *knob = pip_number_get_knobs(number); *knob; knob++)
      if (!pip_names_contain((const char *const *)names->pdata, *knob))
        g_ptr_array_add(names, (char *)*knob);
  }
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

gboolean pip_settings_get_default(const PipSettings *self, const char *name, gint64 *value) {
  const PipRollKind *kind = pip_settings_get_kind(self);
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
static PipSettings *replace_knob(const PipSettings *self, const char *name, const char *new_name,
                                 gint64 value) {
  PipSettings *result = copy(self);

  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    const PipNumber *number = self->values[i].number;
    if (!value_mentions(self->values[i], name))
      continue;
    g_autofree char *text = new_name ? pip_number_rename_knob(number, name, new_name)
                                     : pip_number_fix_knob(number, name, value);
    put(result, pip_settings_get_slot(self, i), text);
  }
  return result;
}

PipSettings *pip_settings_with_knob_renamed(const PipSettings *self, const char *name,
                                            const char *new_name) {
  return replace_knob(self, name, new_name, 0);
}

PipSettings *pip_settings_with_knob_fixed(const PipSettings *self, const char *name, gint64 value) {
  return replace_knob(self, name, NULL, value);
}

const PipFormula *pip_settings_get_general_formula(const PipSettings *self) {
  PipSettings *cache = (PipSettings *)self;

  if (g_once_init_enter(&cache->general_tried)) {
    g_auto(PipWriter) writer;
    pip_writer_init(&writer, self, NULL);
    const char *text = self->mechanic->rules->write(&writer);
    cache->general = writer.error ? NULL : pip_formula_parse(text, NULL);
    g_once_init_leave(&cache->general_tried, TRUE);
  }
  return self->general;
}

const char *pip_settings_why_idle(const PipSettings *self, PipSlot slot) {
  const PipMechanicRules *rules = self->mechanic->rules;
  return rules->why_idle ? rules->why_idle(self, field_index(self, slot)) : NULL;
}

static const char *ask_clash(const PipSettings *self, PipSlot slot, int choice) {
  const PipMechanicRules *rules = self->mechanic->rules;
  return rules->why_clash ? rules->why_clash(self, field_index(self, slot), choice) : NULL;
}

const char *pip_settings_why_clash(const PipSettings *self, PipSlot slot) {
  if (!self->mechanic->rules->why_clash || pip_settings_is_initial(self, slot))
    return NULL;
  return ask_clash(self, slot, pip_settings_get_choice(self, slot));
}

const char *pip_settings_why_disabled(const PipSettings *self, PipSlot slot) {
  const char *idle = pip_settings_why_idle(self, slot);
  if (idle || slot.field->type == PIP_FIELD_CHOICE || !pip_settings_is_initial(self, slot))
    return idle;
  return ask_clash(self, slot, 0);
}

const char *pip_settings_why_choice_disabled(const PipSettings *self, PipSlot slot, int choice) {
  return choice == pip_settings_get_choice(self, slot) ? NULL : ask_clash(self, slot, choice);
}
