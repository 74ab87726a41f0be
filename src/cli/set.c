#include "cli/set.h"

#include <glib/gi18n.h>

#include "cli/studies.h"
#include "mechanics/spelling.h"
#include "notation/nearest.h"
#include "study/edit-roster.h"
#include "study/edit.h"

#define MOST_LISTED_NAMES 20

typedef struct {
  const char *name;
  const char *text;
  gint64 value;
  gboolean has_value;
  gboolean used;
} Setting;

static gboolean find_value(PipKnob *knob, const char *text, gint64 *value) {
  gboolean takes_dice = pip_knob_get_spelling(knob) == PIP_SPELLING_DICE;
  if ((pip_whole_parse(text, value) || (takes_dice && pip_whole_parse_die(text, value))) &&
      pip_knob_get_nth_value(knob, pip_knob_find_value(knob, *value)) == *value)
    return TRUE;
  for (guint i = 0; i < pip_knob_get_n_values(knob); i++) {
    *value = pip_knob_get_nth_value(knob, i);
    const char *name = pip_knob_get_value_name(knob, *value);
    if (name && pip_name_equal(name, text))
      return TRUE;
  }
  return FALSE;
}

static char *list_values(PipKnob *knob) {
  if (!pip_knob_has_value_names(knob) || pip_knob_get_n_values(knob) > MOST_LISTED_NAMES)
    return g_strdup(pip_knob_get_values_text(knob));
  GString *list = g_string_new(NULL);
  for (guint i = 0; i < pip_knob_get_n_values(knob); i++) {
    g_autofree char *name = pip_knob_format_value(knob, pip_knob_get_nth_value(knob, i));
    g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", name);
  }
  return g_string_free(list, FALSE);
}

/* Takes one of the knob's values, or its name. No chart keeps the knob pinned after this. */
static gboolean move_knob(PipKnob *knob, const char *text, GError **error) {
  gint64 value = 0;
  if (!find_value(knob, text, &value)) {
    g_autofree char *values = list_values(knob);
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("The knob “%s” has no value “%s”. Its values are %s."),
                         pip_knob_get_name(knob), text, values);
  }

  PipStudy *study = pip_part_get_study(knob);
  pip_knob_set_value(knob, value);
  for (guint i = 0; i < pip_study_get_n_charts(study); i++)
    pip_chart_unpin(pip_study_get_chart(study, i), pip_knob_get_name(knob));
  return TRUE;
}

static gboolean read_switch(const char *text, gint64 *value) {
  static const char *const spellings[] = {"no", "yes", "false", "true", "0", "1"};
  for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
    *value = (gint64)i % 2;
    if (g_ascii_strcasecmp(spellings[i], text) == 0)
      return TRUE;
  }
  return FALSE;
}

/* An input that holds the knob of its own name follows that knob instead. */
static gboolean set_input(PipRoll *roll, Setting *setting, GError **error) {
  const PipSettings *before = pip_roll_get_settings(roll);
  PipSlot slot = pip_settings_find_slot(before, setting->name, 0);
  if (!slot.field || slot.field->role != PIP_ROLE_INPUT)
    return TRUE;

  const PipNumber *number = pip_settings_get_number(before, slot);
  gint64 on = 0;
  setting->used = TRUE;
  if (!number && !read_switch(setting->text, &on))
    return pip_fail_usage(error, _("%s takes yes or no, not “%s”."), setting->name, setting->text);
  if (number &&
      (!setting->has_value || pip_names_contain(pip_number_get_knobs(number), setting->name)))
    return TRUE;
  if (!number) {
    setting->value = on;
    setting->has_value = TRUE;
  }

  /* Not settled: the places of errors must be those of the file. */
  g_autoptr(PipSettings) after = number ? pip_settings_with_constant(before, slot, setting->value)
                                        : pip_settings_with(before, slot, on ? "true" : "false");
  g_object_set(roll, "settings", after, NULL);
  return TRUE;
}

static gboolean set_in_roll(PipRoll *roll, Setting *setting, GError **error) {
  setting->used |= pip_roll_uses_knob(roll, setting->name);
  if (!setting->has_value && pip_settings_use_as_sides(pip_roll_get_settings(roll), setting->name))
    setting->has_value = pip_whole_parse_die(setting->text, &setting->value);
  return set_input(roll, setting, error);
}

/* A column takes the number in every row. */
static void set_column(PipStudy *study, Setting *setting) {
  PipKnob *knob = pip_study_find_roster_of(study, setting->name);
  if (!knob)
    return;

  int column = pip_roster_find_column(pip_knob_get_roster(knob), setting->name);
  setting->used = TRUE;
  for (guint row = 0; setting->has_value && row < pip_knob_get_n_values(knob); row++)
    pip_roster_set_number(knob, row, (guint)column, setting->value);
}

static gboolean set_in_study(PipStudy *study, Setting *setting, GError **error) {
  PipKnob *knob = pip_study_find_knob(study, setting->name);
  if (knob && !move_knob(knob, setting->text, error))
    return FALSE;
  if (knob && !setting->has_value)
    setting->value = pip_knob_get_value(knob);
  setting->has_value |= knob != NULL;
  setting->used |= knob != NULL;

  for (guint i = 0; i < pip_study_get_n_rolls(study); i++)
    if (!set_in_roll(pip_study_get_roll(study, i), setting, error))
      return FALSE;
  set_column(study, setting);
  return TRUE;
}

static void add_name(GPtrArray *names, const char *name) {
  if (!pip_names_contain((const char *const *)names->pdata, name))
    g_ptr_array_add(names, (char *)name);
}

static void fail_unknown_name(const PipSources *self, const char *name, GError **error) {
  g_autoptr(GPtrArray) rolls = pip_sources_list_rolls(self);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  gboolean any_steps = FALSE;
  for (guint r = 0; r < rolls->len; r++) {
    const PipSettings *settings = pip_roll_get_settings(rolls->pdata[r]);
    gboolean has_inputs = pip_settings_get_kind(settings)->get_inputs != NULL;
    any_steps |= has_inputs;
    for (int i = 0; has_inputs && i < pip_settings_get_n_slots(settings); i++)
      add_name(names, pip_settings_get_slot(settings, i).field->key);
    for (const char *const *knob = pip_settings_get_knobs(settings); *knob; knob++)
      add_name(names, *knob);
  }

  g_autofree char *list = g_strjoinv(", ", (GStrv)names->pdata);
  if (!any_steps)
    pip_error_set(
        error, PIP_ERROR_UNKNOWN_NAME, PIP_NOWHERE,
        _("There is no knob “%s” to set. In a script, a knob is a top-level constant that is assigned once."),
        name);
  else if (names->len == 0)
    pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, PIP_NOWHERE,
                  _("There is no knob or input “%s” to set. These steps have none."), name);
  else {
    pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, PIP_NOWHERE,
                  /* Translators: the second %s is a list of names. */
                  _("There is no knob or input “%s” to set. The names are: %s"), name, list);
    pip_error_suggest(error, PIP_NOWHERE, name, names);
  }
}

PipExit pip_apply_setting(PipSources *self, const char *text) {
  g_auto(GStrv) halves = g_strsplit(text, "=", 2);
  Setting setting = {g_strstrip(halves[0]), g_strstrip(halves[1])};
  setting.used = pip_sources_ask_about(self, setting.name);
  g_autoptr(GError) error = NULL;

  setting.has_value = pip_whole_parse(setting.text, &setting.value);
  for (guint i = 0; i < self->operands->len; i++) {
    const PipOperand *operand = self->operands->pdata[i];
    if (operand->study ? !set_in_study(operand->study, &setting, &error)
                       : !set_in_roll(operand->roll, &setting, &error))
      return pip_say_error(&(PipOrigin){operand->argument}, error);
  }

  if (!setting.used) {
    fail_unknown_name(self, setting.name, &error);
    pip_say(PIP_MESSAGE_ERROR, NULL, "%s", error->message);
    return PIP_EXIT_FAILURE;
  }
  if (!setting.has_value) {
    pip_fail_usage(&error, _("%s takes a whole number, not “%s”."), setting.name, setting.text);
    return pip_say_error(NULL, error);
  }

  pip_bindings_set(self->knobs, setting.name, setting.value);
  for (guint i = 0; i < self->operands->len; i++) {
    const PipOperand *operand = self->operands->pdata[i];
    if (operand->study &&
        !pip_supply_knob(operand->study, self, setting.name, setting.value, &error))
      return pip_say_error(&(PipOrigin){operand->argument}, error);
  }
  return PIP_EXIT_SUCCESS;
}

gboolean pip_repeat_settings(const PipSources *self, PipStudy *study, GError **error) {
  for (char **text = self->options->settings; *text; text++) {
    g_auto(GStrv) halves = g_strsplit(*text, "=", 2);
    Setting setting = {g_strstrip(halves[0]), g_strstrip(halves[1])};
    setting.has_value = pip_bindings_lookup(self->knobs, setting.name, &setting.value);

    PipKnob *knob = pip_study_find_knob(study, setting.name);
    g_autofree char *value = g_strdup_printf("%lld", (long long)setting.value);
    if (knob && pip_knob_set_values(knob, value, NULL))
      pip_study_remove_knob(study, knob);
    if (!set_in_study(study, &setting, error) ||
        !pip_supply_knob(study, self, setting.name, setting.value, error))
      return FALSE;
  }
  return TRUE;
}
