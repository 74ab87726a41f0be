#include "study/roll.h"

#include "study/follow-results.h"
#include "study/private.h"

struct _PipRoll {
  PipPart parent_instance;

  char *name;
  char *display_name;
  gboolean hidden;
  guint colour;
  PipSettings *settings;
};

G_DEFINE_FINAL_TYPE(PipRoll, pip_roll, PIP_TYPE_PART)

#define AT(member) G_STRUCT_OFFSET(PipRoll, member)

enum {
  NAME,
  HIDDEN,
  COLOUR,
  SETTINGS,
  DISPLAY_NAME,
  N_PROPERTIES
};

static const PipProperty properties[N_PROPERTIES] = {
    [NAME] = {"name", PIP_PROPERTY_TEXT, AT(name), PIP_PROPERTY_DISPLAYED},
    [HIDDEN] = {"hidden", PIP_PROPERTY_SWITCH, AT(hidden)},
    [COLOUR] = {"colour", PIP_PROPERTY_COUNT, AT(colour),
                PIP_PROPERTY_ALWAYS_FILED | PIP_PROPERTY_ONE_CLICK, .max = 999},
    [SETTINGS] = {"settings", PIP_PROPERTY_BOXED, AT(settings),
                  PIP_PROPERTY_FILED_APART | PIP_PROPERTY_ONE_CLICK,
                  .get_boxed_type = pip_settings_get_type,
                  .boxed_equal = (GEqualFunc)pip_settings_equal},
    [DISPLAY_NAME] = {"display-name", PIP_PROPERTY_TEXT, AT(display_name),
                      PIP_PROPERTY_DERIVED | PIP_PROPERTY_FILED_APART},
};

GStrv pip_rolls_make_names(PipRoll *const *rolls, guint n_rolls) {
  g_autofree const PipSettings **settings = g_new(const PipSettings *, n_rolls);
  for (guint i = 0; i < n_rolls; i++)
    settings[i] = rolls[i]->settings;

  g_auto(GStrv) automatic = pip_settings_name_all(settings, n_rolls);
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  GStrv names = g_new0(char *, n_rolls + 1);

  for (guint i = 0; i < n_rolls; i++)
    g_hash_table_add(taken, rolls[i]->name);
  for (guint i = 0; i < n_rolls; i++) {
    gboolean typed = rolls[i]->name[strspn(rolls[i]->name, " \t")] != '\0';
    char *name = g_strdup(typed ? rolls[i]->name : automatic[i]);
    for (guint number = 2; !typed && g_hash_table_contains(taken, name); number++) {
      g_free(name);
      name = g_strdup_printf("%s (%u)", automatic[i], number);
    }
    names[i] = name;
    g_hash_table_add(taken, name);
  }
  return names;
}

static void refresh_names(PipRoll *const *rolls, guint n_rolls) {
  g_auto(GStrv) names = pip_rolls_make_names(rolls, n_rolls);
  for (guint i = 0; i < n_rolls; i++)
    pip_part_store(rolls[i], &properties[DISPLAY_NAME], (PipMember){.pointer = names[i]});
}

void pip_rolls_refresh_names(GListModel *rolls) {
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items(rolls); i++)
    g_ptr_array_add(all, g_list_model_get_item(rolls, i));
  refresh_names((PipRoll *const *)all->pdata, all->len);
}

static void refresh(PipPart *part, const PipProperty *property, PipPart *source) {
  PipRoll *self = PIP_ROLL(part);

  if (property != &properties[DISPLAY_NAME] && !source && !pip_part_get_study(self))
    refresh_names(&self, 1);
}

static void pip_roll_class_init(PipRollClass *klass) {
  PIP_PART_CLASS(klass)->refresh = refresh;
  pip_part_class_install(PIP_PART_CLASS(klass), properties, N_PROPERTIES);
}

static void pip_roll_init(PipRoll *self) {
  pip_part_init_members(self, properties, N_PROPERTIES);
}

PipRoll *pip_roll_new(const PipSettings *settings) {
  return g_object_new(PIP_TYPE_ROLL, "settings", settings, NULL);
}

PipRoll *pip_roll_new_program(const PipMechanic *mechanic, const char *text) {
  g_autoptr(PipSettings) settings = pip_settings_new_program(mechanic, text);
  return pip_roll_new(settings);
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

const PipSettings *pip_roll_get_settings(PipRoll *self) {
  return self->settings;
}

static void store_settings(PipRoll *self, PipSettings *settings, const char *topic) {
  g_autoptr(PipSettings) before = pip_settings_ref(self->settings);

  pip_part_begin_edit(self, topic);
  pip_part_store(self, &properties[SETTINGS], (PipMember){.pointer = settings});
  pip_roll_follow_results(self, before);
  pip_part_end_edit(self);
}

void pip_roll_set_settings(PipRoll *self, const PipSettings *settings) {
  g_autoptr(PipSettings) settled = pip_settings_settle(settings);
  store_settings(self, settled, NULL);
}

void pip_roll_take_linked(PipRoll *self, PipSettings *settings) {
  g_autoptr(PipSettings) before = self->settings;

  self->settings = settings;
  if (pip_settings_get_mechanic(settings) != pip_settings_get_mechanic(before))
    g_object_notify(G_OBJECT(self), "settings");
}

void pip_roll_set_program(PipRoll *self, const char *text) {
  g_autoptr(PipSettings) settings = pip_settings_with_program(self->settings, text);

  /* Not settled, which would change the text under the user's hands. */
  store_settings(self, settings, "program");
}

const PipRollKind *pip_roll_get_kind(PipRoll *self) {
  return pip_settings_get_kind(self->settings);
}

PipResultKind pip_roll_get_result_kind(PipRoll *self) {
  return pip_settings_get_result_kind(self->settings);
}

gboolean pip_roll_uses_knob(PipRoll *self, const char *name) {
  return pip_settings_use_knob(self->settings, name);
}
