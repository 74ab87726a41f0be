#include "study/roll.h"

#include "study/private.h"

struct _PipRoll {
  PipPart parent_instance;

  char *name;
  char *display_name;
  gboolean hidden;
  guint colour;
  PipSettings *settings;
  char *script;

  /* A script has one of these. */
  PipScript *program;
  GError *program_error;
};

G_DEFINE_FINAL_TYPE(PipRoll, pip_roll, PIP_TYPE_PART)

#define AT(member) G_STRUCT_OFFSET(PipRoll, member)

enum {
  NAME,
  HIDDEN,
  COLOUR,
  SCRIPT,
  SETTINGS,
  DISPLAY_NAME,
  N_PROPERTIES
};

static const PipProperty properties[N_PROPERTIES] = {
    [NAME] = {"name", PIP_PROPERTY_TEXT, AT(name), PIP_PROPERTY_DISPLAYED},
    [HIDDEN] = {"hidden", PIP_PROPERTY_SWITCH, AT(hidden)},
    [COLOUR] = {"colour", PIP_PROPERTY_COUNT, AT(colour),
                PIP_PROPERTY_ALWAYS_FILED | PIP_PROPERTY_ONE_CLICK, .max = 999},
    [SCRIPT] = {"script", PIP_PROPERTY_TEXT, AT(script), PIP_PROPERTY_FILED_APART},
    [SETTINGS] = {"settings", PIP_PROPERTY_BOXED, AT(settings),
                  PIP_PROPERTY_FILED_APART | PIP_PROPERTY_ONE_CLICK,
                  .get_boxed_type = pip_settings_get_type,
                  .boxed_equal = (GEqualFunc)pip_settings_equal},
    [DISPLAY_NAME] = {"display-name", PIP_PROPERTY_TEXT, AT(display_name),
                      PIP_PROPERTY_DERIVED | PIP_PROPERTY_FILED_APART},
};

/* A name for each roll, as if the user had typed none. */
static GStrv make_automatic_names(PipRoll *const *rolls, guint n_rolls) {
  g_autofree const PipSettings **settings = g_new(const PipSettings *, n_rolls);
  guint n_settings = 0;

  for (guint i = 0; i < n_rolls; i++)
    if (rolls[i]->settings)
      settings[n_settings++] = rolls[i]->settings;

  g_auto(GStrv) described = pip_settings_name_all(settings, n_settings);
  GStrv names = g_new0(char *, n_rolls + 1);
  for (guint i = 0, next = 0; i < n_rolls; i++)
    names[i] = g_strdup(rolls[i]->settings ? described[next++] : _("Script"));
  return names;
}

static void refresh_names(PipRoll *const *rolls, guint n_rolls) {
  g_auto(GStrv) automatic = make_automatic_names(rolls, n_rolls);
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < n_rolls; i++)
    g_hash_table_add(taken, g_strdup(rolls[i]->name));
  for (guint i = 0; i < n_rolls; i++) {
    gboolean typed = rolls[i]->name[strspn(rolls[i]->name, " \t")] != '\0';
    char *name = g_strdup(typed ? rolls[i]->name : automatic[i]);
    for (guint number = 2; !typed && g_hash_table_contains(taken, name); number++) {
      g_free(name);
      name = g_strdup_printf("%s (%u)", automatic[i], number);
    }
    pip_part_store(rolls[i], &properties[DISPLAY_NAME], (PipMember){.pointer = name});
    g_hash_table_add(taken, name);
  }
}

void pip_rolls_refresh_names(GListModel *rolls) {
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items(rolls); i++)
    g_ptr_array_add(all, g_list_model_get_item(rolls, i));
  refresh_names((PipRoll *const *)all->pdata, all->len);
}

static void refresh_program(PipRoll *self, const PipRoll *source) {
  g_clear_pointer(&self->program, pip_script_unref);
  g_clear_error(&self->program_error);
  if (source && source->program)
    self->program = pip_script_ref(source->program);
  else if (source && source->program_error)
    self->program_error = g_error_copy(source->program_error);
  else if (!self->settings)
    self->program = pip_script_parse(self->script, -1, &self->program_error);
}

static void refresh(PipPart *part, const PipProperty *property, PipPart *source) {
  PipRoll *self = PIP_ROLL(part);

  if (property == &properties[DISPLAY_NAME]) {
    /* A copy of an empty script changes in nothing else. */
    if (!self->settings && !self->program && !self->program_error)
      refresh_program(self, (PipRoll *)source);
    return;
  }
  if (property == &properties[SCRIPT] || property == &properties[SETTINGS])
    refresh_program(self, (PipRoll *)source);
  if (!source && !pip_part_get_study(self))
    refresh_names(&self, 1);
}

static void finalize(GObject *object) {
  PipRoll *self = PIP_ROLL(object);

  g_clear_pointer(&self->program, pip_script_unref);
  g_clear_error(&self->program_error);
  G_OBJECT_CLASS(pip_roll_parent_class)->finalize(object);
}

static void pip_roll_class_init(PipRollClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  PIP_PART_CLASS(klass)->refresh = refresh;
  pip_part_class_install(PIP_PART_CLASS(klass), properties, N_PROPERTIES);
}

static void pip_roll_init(PipRoll *self) {
  pip_part_init_members(self, properties, N_PROPERTIES);
}

PipRoll *pip_roll_new(const PipSettings *settings) {
  return g_object_new(PIP_TYPE_ROLL, "settings", settings, NULL);
}

PipRoll *pip_roll_new_script(const char *script) {
  PipRoll *self = g_object_new(PIP_TYPE_ROLL, "script", script, NULL);

  refresh_names(&self, 1);
  return self;
}

const char *pip_roll_get_name(PipRoll *self) {
  return self->name;
}

const char *pip_roll_get_display_name(PipRoll *self) {
  return self->display_name;
}

gboolean pip_roll_get_hidden(PipRoll *self) {
  return self->hidden;
}

guint pip_roll_get_colour(PipRoll *self) {
  return self->colour;
}

gboolean pip_roll_is_script(PipRoll *self) {
  return self->settings == NULL;
}

const PipSettings *pip_roll_get_settings(PipRoll *self) {
  return self->settings;
}

void pip_roll_set_settings(PipRoll *self, const PipSettings *settings) {
  pip_part_store(self, &properties[SETTINGS], (PipMember){.pointer = settings});
}

const char *pip_roll_get_script(PipRoll *self) {
  return self->script;
}

const PipScript *pip_roll_get_program(PipRoll *self, GError **error) {
  if (self->program_error)
    g_propagate_error(error, g_error_copy(self->program_error));
  return self->program;
}

PipResultKind pip_roll_get_result_kind(PipRoll *self) {
  return self->settings ? pip_settings_get_result_kind(self->settings) : PIP_RESULT_NUMBER;
}

GStrv pip_roll_list_names(PipRoll *self) {
  if (self->settings)
    return pip_settings_list_knobs(self->settings);

  gsize n_constants = 0;
  const PipScriptConstant *constants =
      self->program ? pip_script_get_constants(self->program, &n_constants) : NULL;
  GStrv names = g_new0(char *, n_constants + 1);
  for (gsize i = 0; i < n_constants; i++)
    names[i] = g_strdup(constants[i].name);
  return names;
}

gboolean pip_roll_uses_knob(PipRoll *self, const char *name) {
  g_auto(GStrv) names = pip_roll_list_names(self);

  for (guint i = 0; names[i]; i++)
    if (pip_name_equal(names[i], name))
      return TRUE;
  return FALSE;
}
