#include "anydice/script.h"
#include "mechanics/compute.h"
#include "mechanics/under.h"
#include "study/edit.h"
#include "study/house-style.h"
#include "study/private.h"

static PipStudy *new_study_of(PipRoll *roll, PipChartStyle style) {
  PipStudy *self = pip_study_new();

  pip_study_append(self, roll);
  g_object_set(pip_study_append(self, pip_chart_new()), "style", style, NULL);
  return self;
}

PipStudy *pip_study_new_starter(void) {
  g_autoptr(PipSettings) settings = pip_settings_new(&pip_mechanic_pool);
  return new_study_of(pip_roll_new(settings), PIP_CHART_BARS);
}

gboolean pip_study_is_starter(PipStudy *self) {
  g_autoptr(PipStudy) starter = pip_study_new_starter();

  pip_study_set_house_style(starter, pip_study_get_house_style(self));
  return pip_study_equal(self, starter);
}

PipStudy *pip_study_new_for_program(const PipMechanic *mechanic, const char *text,
                                    const char *title) {
  /* A script's outputs are usually rivals, which lines compare best. */
  PipStudy *self =
      new_study_of(pip_roll_new_program(mechanic, text),
                   mechanic == &pip_mechanic_script ? PIP_CHART_LINES : PIP_CHART_BARS);

  g_object_set(self, "title", title, NULL);
  return self;
}

static gboolean is_full(PipStudy *self) {
  return pip_study_get_n_rolls(self) >= PIP_MAX_STUDY_PARTS;
}

/* The formula of knobs that every roll with this slot has there, or NULL. */
static const char *find_common_binding(PipStudy *self, PipSlot slot) {
  const char *common = NULL;

  for (guint i = 0; i < pip_study_get_n_rolls(self); i++) {
    const PipSettings *other = pip_roll_get_settings(pip_study_get_roll(self, i));
    if (!pip_settings_has_slot(other, slot))
      continue;
    const PipNumber *number = pip_settings_get_number(other, slot);
    if (!pip_number_get_knobs(number)[0] ||
        (common && !g_str_equal(common, pip_number_get_text(number))))
      return NULL;
    common = pip_number_get_text(number);
  }
  return common;
}

static PipSettings *new_settings_like_others(PipStudy *self, const PipMechanic *mechanic) {
  PipSettings *settings = pip_settings_new(mechanic);

  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    PipSlot slot = pip_settings_get_slot(settings, i);
    const char *text =
        slot.field->type == PIP_FIELD_NUMBER ? find_common_binding(self, slot) : NULL;
    if (text) {
      g_autoptr(PipSettings) before = settings;
      settings = pip_settings_with(before, slot, text);
    }
  }
  return settings;
}

static void keep_from_other_charts(PipStudy *self, PipChart *chart, PipRoll *roll) {
  for (guint i = 0; chart && i < pip_study_get_n_charts(self); i++)
    if (pip_study_get_chart(self, i) != chart)
      pip_chart_keep_out_roll(pip_study_get_chart(self, i), roll);
}

PipRoll *pip_study_add_roll_to(PipStudy *self, PipChart *chart, const PipSettings *settings) {
  if (is_full(self))
    return NULL;

  g_autoptr(PipSettings) settled = pip_settings_settle(settings);
  g_autoptr(GPtrArray) drawn = chart ? pip_chart_list_rolls(chart) : NULL;
  pip_study_begin_edit(self);
  PipRoll *roll = pip_study_append(self, pip_roll_new(settled));
  keep_from_other_charts(self, chart, roll);
  if (drawn && drawn->len == 0)
    pip_chart_follow_roll(chart, roll, PIP_RESULT_NUMBER);
  pip_study_end_edit(self);
  return roll;
}

PipRoll *pip_study_add_roll_with(PipStudy *self, const PipSettings *settings) {
  return pip_study_add_roll_to(self, NULL, settings);
}

PipRoll *pip_study_add_roll(PipStudy *self, PipChart *chart, const PipMechanic *mechanic) {
  g_autoptr(PipSettings) settings = new_settings_like_others(self, mechanic);
  pip_study_begin_edit(self);
  if (mechanic == &pip_mechanic_steps && pip_study_is_starter(self))
    pip_study_remove_roll(self, pip_study_get_roll(self, 0));
  PipRoll *roll = pip_study_add_roll_to(self, chart, settings);
  pip_study_end_edit(self);
  return roll;
}

PipRoll *pip_study_add_script(PipStudy *self, const char *script) {
  g_autoptr(PipSettings) settings = script ? pip_settings_new_program(&pip_mechanic_script, script)
                                           : pip_settings_new(&pip_mechanic_script);
  return pip_study_add_roll_with(self, settings);
}

PipRoll *pip_study_duplicate_roll(PipStudy *self, PipChart *chart, PipRoll *roll) {
  if (is_full(self))
    return NULL;

  /* The typed name is not copied: an automatic one will say how the copy comes to differ. */
  PipRoll *copy = pip_part_copy(roll);
  g_object_set(copy, "name", "", "hidden", FALSE, "colour", pip_study_find_free_colour(self), NULL);
  pip_part_set_id(copy, 0);

  pip_study_begin_edit(self);
  pip_study_insert(self, copy, pip_study_get_index(self, roll) + 1);
  keep_from_other_charts(self, chart, copy);
  pip_study_end_edit(self);
  return copy;
}

void pip_study_remove_roll(PipStudy *self, PipRoll *roll) {
  g_return_if_fail(pip_part_get_study(roll) == self);

  pip_study_begin_edit(self);
  for (guint i = 0; i < pip_study_get_n_charts(self); i++)
    pip_chart_forget_roll(pip_study_get_chart(self, i), roll);
  pip_study_remove(self, roll);
  pip_study_end_edit(self);
}

static void change_settings(PipChart *chart, PipRoll *roll, const PipSettings *settings,
                            const char *topic) {
  PipResultKind before = pip_roll_get_result_kind(roll);

  pip_part_begin_edit(roll, topic);
  pip_roll_set_settings(roll, settings);
  pip_chart_follow_roll(chart, roll, before);
  pip_part_end_edit(roll);
}

void pip_study_set_field(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                         const char *text) {
  g_autoptr(PipSettings) settings = pip_settings_with_edit(pip_roll_get_settings(roll), slot, text);
  gboolean clicked = slot.field->type == PIP_FIELD_SWITCH || slot.field->type == PIP_FIELD_CHOICE;
  g_autofree char *topic = clicked ? NULL : g_strdup_printf("%s %d", slot.field->key, slot.entry);
  change_settings(chart, roll, settings, topic);
}

void pip_study_set_field_constant(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                                  gint64 value) {
  g_autofree char *text = g_strdup_printf("%lld", (long long)value);
  pip_study_set_field(self, chart, roll, slot, text);
}

void pip_study_set_field_choice(PipStudy *self, PipChart *chart, PipRoll *roll, PipSlot slot,
                                int choice) {
  const PipChoice *choices = slot.field->choices;
  g_return_if_fail(choice >= 0 && choice < (choices ? pip_choices_count(choices) : 2));

  const char *as_switch = choice ? "true" : "false";
  pip_study_set_field(self, chart, roll, slot, choices ? choices[choice].key : as_switch);
}

void pip_study_set_mechanic(PipStudy *self, PipChart *chart, PipRoll *roll,
                            const PipMechanic *mechanic) {
  if (mechanic == &pip_mechanic_formula && pip_study_convert_to_formula(self, roll, NULL, NULL))
    return;

  g_autoptr(PipSettings) settings =
      pip_settings_with_mechanic(pip_roll_get_settings(roll), mechanic);
  change_settings(chart, roll, settings, NULL);
}

static char *describe_fixed_knobs(GStrv names, const PipBindings *knobs) {
  g_autoptr(GString) list = g_string_new(NULL);

  for (guint i = 0; names[i]; i++) {
    gint64 value = 0;
    pip_bindings_lookup(knobs, names[i], &value);
    g_string_append_printf(list, "%s%s = %lld", i > 0 ? ", " : "", names[i], (long long)value);
  }
  return g_strdup_printf(ngettext("The formula’s shape depends on a knob, so it is fixed: %s.",
                                  "The formula’s shape depends on knobs, so they are fixed: %s.",
                                  g_strv_length(names)),
                         list->str);
}

gboolean pip_study_convert_to_formula(PipStudy *self, PipRoll *roll, char **notice,
                                      GError **error) {
  g_autoptr(PipBindings) knobs = pip_study_make_bindings(self);
  g_auto(GStrv) fixed = NULL;
  g_autofree char *text = pip_settings_convert(pip_roll_get_settings(roll), knobs, &fixed, error);
  if (!text)
    return FALSE;

  g_autoptr(PipSettings) settings = pip_settings_new_formula(text);
  pip_study_begin_edit(self);
  /* A long formula would make a poor name. */
  if (g_utf8_strlen(text, -1) > 30 &&
      pip_settings_get_mechanic(pip_roll_get_settings(roll)) != &pip_mechanic_formula)
    g_object_set(roll, "name", pip_roll_get_display_name(roll), NULL);
  pip_roll_set_settings(roll, settings);
  pip_study_end_edit(self);
  if (notice)
    *notice = fixed[0] ? describe_fixed_knobs(fixed, knobs) : NULL;
  return TRUE;
}

void pip_study_convert_to_program(PipStudy *self, PipRoll *roll, const PipMechanic *mechanic,
                                  const char *text) {
  g_autoptr(PipSettings) program = pip_settings_new_program(mechanic, text);
  pip_roll_set_settings(roll, program);
}

/* Takes one entry out, or none for -1, and then puts a copy of the source in at the index, or
 * nothing for an index of -1. */
static void rearrange_entries(PipRoll *self, int removed, int source, int index) {
  const PipSettings *old = pip_roll_get_settings(self);
  g_return_if_fail(pip_settings_get_mechanic(old)->list);

  int n_old = pip_settings_get_n_entries(old);
  g_return_if_fail(removed < n_old && source < n_old);

  g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(int));
  for (int i = 0; i < n_old; i++)
    if (i != removed)
      g_array_append_val(sources, i);
  if (index >= 0)
    g_array_insert_val(sources, MIN((guint)index, sources->len), source);
  if (sources->len == 0 || (int)sources->len > pip_settings_get_mechanic(old)->list->max_entries)
    return;

  g_autoptr(PipSettings) settings =
      pip_settings_with_entries(old, &g_array_index(sources, int, 0), (int)sources->len);
  pip_roll_set_settings(self, settings);
}

/* A further attack is most often like the last one, but a further stage is not. */
void pip_roll_add_entry(PipRoll *self) {
  const PipSettings *settings = pip_roll_get_settings(self);
  gboolean like_last = pip_settings_get_mechanic(settings) == &pip_mechanic_attack;
  int n_entries = pip_settings_get_n_entries(settings);

  pip_part_begin_edit(self, NULL);
  rearrange_entries(self, -1, like_last ? n_entries - 1 : -1, n_entries);
  PipSlot name = pip_settings_find_slot(pip_roll_get_settings(self), "name", n_entries);
  if (name.field)
    pip_study_set_field(pip_part_get_study(self), NULL, self, name, "");
  pip_part_end_edit(self);
}

void pip_roll_duplicate_entry(PipRoll *self, int entry) {
  rearrange_entries(self, -1, entry, entry + 1);
}

void pip_roll_move_entry(PipRoll *self, int entry, int index) {
  rearrange_entries(self, entry, entry, MAX(index, 0));
}

void pip_roll_remove_entry(PipRoll *self, int entry) {
  rearrange_entries(self, entry, -1, -1);
}
