#include "study/roll.h"

#include "study/chart-names.h"
#include "study/follow-results.h"
#include "study/private.h"

struct _PipRoll {
  PipPart parent_instance;

  char *name;
  char *display_name;
  char *csv_name;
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
  CSV_NAME,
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
    [CSV_NAME] = {"csv-name", PIP_PROPERTY_TEXT, AT(csv_name),
                  PIP_PROPERTY_DERIVED | PIP_PROPERTY_FILED_APART},
};

static void refresh_names(PipRoll *const *rolls, guint n_rolls) {
  PipStudy *study = n_rolls > 0 ? pip_part_get_study(rolls[0]) : NULL;
  g_autoptr(GHashTable) labels = study ? pip_study_list_knob_labels(study) : NULL;
  g_auto(PipRollNames) shown = pip_rolls_make_names(rolls, n_rolls, &(PipWording){labels});
  g_auto(PipRollNames) in_csv = pip_rolls_make_names(rolls, n_rolls, NULL);

  for (guint i = 0; i < n_rolls; i++) {
    pip_part_store(rolls[i], &properties[CSV_NAME], (PipMember){.pointer = in_csv.names[i]});
    pip_part_store(rolls[i], &properties[DISPLAY_NAME], (PipMember){.pointer = shown.names[i]});
  }
}

void pip_rolls_refresh_names(GListModel *rolls) {
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items(rolls); i++)
    g_ptr_array_add(all, g_list_model_get_item(rolls, i));
  refresh_names((PipRoll *const *)all->pdata, all->len);
}

char *pip_roll_make_series_key(PipRoll *self) {
  return g_strdup_printf("roll-%u", pip_part_get_id(self));
}

/* A study may hide its series by the name that it had until now. */
static void hide_by_key(PipRoll *self, PipStudy *study) {
  for (guint i = 0; i < pip_study_get_n_charts(study); i++) {
    PipChart *chart = pip_study_get_chart(study, i);
    if (!pip_look_is_hidden(pip_chart_get_look(chart), self->csv_name) ||
        !pip_chart_includes_roll(chart, self) ||
        pip_chart_get_measure(chart)->uses & PIP_CHART_USES_BANDS)
      continue;
    g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));
    g_autofree char *key = pip_roll_make_series_key(self);
    pip_look_set_hidden(look, self->csv_name, FALSE);
    pip_look_set_hidden(look, key, TRUE);
    pip_chart_set_look(chart, look);
  }
}

static void refresh(PipPart *part, const PipProperty *property, PipPart *source) {
  PipRoll *self = PIP_ROLL(part);

  if (!(property->flags & PIP_PROPERTY_DERIVED) && !source && !pip_part_get_study(self))
    refresh_names(&self, 1);
  if (property == &properties[NAME] && !source && pip_part_get_study(self))
    hide_by_key(self, pip_part_get_study(self));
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

const char *pip_roll_get_csv_name(PipRoll *self) {
  return self->csv_name;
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
