#include "mechanics/spelling.h"
#include "study/bands.h"
#include "study/chart-query.h"
#include "study/edit.h"
#include "study/roster-private.h"
#include "study/vary.h"

/* The threshold as settings, which know how to rename and fix knobs. */
static PipSettings *wrap_threshold(PipChart *chart) {
  return pip_settings_new_formula(pip_chart_get_spec(chart)->threshold);
}

static gboolean conditions_use(PipChart *chart, const char *name) {
  const PipChartSpec *spec = pip_chart_get_spec(chart);

  return pip_chart_condition_uses_knob(chart, spec->given, name) ||
         pip_chart_condition_uses_knob(chart, spec->success, name);
}

gboolean pip_study_mentions_knob(PipStudy *self, const char *name) {
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++)
    if (pip_settings_mention_knob(pip_roll_get_settings(pip_study_get_roll(self, i)), name))
      return TRUE;
  for (guint i = 0; i < pip_study_get_n_charts(self); i++) {
    g_autoptr(PipSettings) threshold = wrap_threshold(pip_study_get_chart(self, i));
    g_autoptr(GArray) bands = pip_chart_list_bands(pip_study_get_chart(self, i));
    if (pip_settings_mention_knob(threshold, name) || pip_bands_use_knob(bands, name) ||
        conditions_use(pip_study_get_chart(self, i), name))
      return TRUE;
  }
  return FALSE;
}

char *pip_study_find_free_name(PipStudy *self, const char *wish, guint *number) {
  for (*number = 1;; (*number)++) {
    g_autofree char *name = *number == 1 ? g_strdup(wish) : g_strdup_printf("%s%u", wish, *number);
    if (!pip_study_find_giver(self, name) && !pip_study_mentions_knob(self, name))
      return g_steal_pointer(&name);
  }
}

gboolean pip_study_has_room_for_knob(PipStudy *self, GError **error) {
  return pip_study_get_n_knobs(self) < PIP_MAX_STUDY_PARTS ||
         pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                       _("A study can have at most %d knobs."), PIP_MAX_STUDY_PARTS);
}

gboolean pip_study_check_new_name(PipStudy *self, PipKnob *owner, const char *name,
                                  GError **error) {
  PipKnob *holder = pip_study_find_knob(self, name);

  if (holder && holder != owner)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("There is already a knob named “%s”."), name);
  if (pip_study_find_roster_of(self, name))
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("A roster already has a column named “%s”."), name);
  return pip_formula_check_name(name, error);
}

PipKnob *pip_study_add_knob(PipStudy *self, const char *name, const char *values, GError **error) {
  guint number = 0;
  g_autofree char *chosen =
      name ? g_strstrip(g_strdup(name)) : pip_study_find_free_name(self, "knob", &number);
  if (!pip_study_has_room_for_knob(self, error) ||
      !pip_study_check_new_name(self, NULL, chosen, error))
    return NULL;

  g_autoptr(PipKnob) knob = pip_knob_new(chosen);
  if (values && !pip_knob_set_values(knob, values, error))
    return NULL;
  return pip_study_append(self, g_steal_pointer(&knob));
}

static gboolean check_renaming(PipRoll *roll, const char *name, const char *new_name,
                               GError **error) {
  const PipSettings *settings = pip_roll_get_settings(roll);
  gint64 constant = 0;

  if (pip_settings_get_default(settings, name, &constant) && !pip_name_equal(name, new_name))
    return pip_error_set(
        error, PIP_ERROR_INVALID, PIP_NOWHERE,
        _("This knob sets a constant in “%s”, so it must keep that name. You can change its label."),
        pip_roll_get_display_name(roll));
  if (pip_settings_can_rename_knob(settings, name, new_name))
    return TRUE;
  if (!pip_settings_check_program(settings, NULL))
    return pip_error_set(
        error, PIP_ERROR_INVALID, PIP_NOWHERE,
        _("The steps of “%s” have an error, and may use “%s” or “%s” for something else. Correct them first."),
        pip_roll_get_display_name(roll), name, new_name);
  return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("“%s” already uses the name “%s” for something else."),
                       pip_roll_get_display_name(roll), new_name);
}

static PipSettings *replace_in(const PipSettings *settings, PipKnob *knob, const char *new_name) {
  const char *name = pip_knob_get_name(knob);

  return new_name ? pip_settings_with_knob_renamed(settings, name, new_name)
                  : pip_settings_with_knob_fixed(settings, name, pip_knob_get_value(knob));
}

static gboolean check_conditions(PipChart *chart, const char *name, const char *new_name,
                                 GError **error) {
  return !conditions_use(chart, name) || !pip_chart_names_result(chart, new_name) ||
         pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("“%s” already uses the name “%s” for something else."),
                       pip_chart_get_display_name(chart), new_name);
}

static void replace_in_condition(PipChart *chart, const char *property, PipKnob *knob,
                                 const char *new_name) {
  g_autofree char *text = NULL;

  g_object_get(chart, property, &text, NULL);
  if (!pip_chart_condition_uses_knob(chart, text, pip_knob_get_name(knob)))
    return;
  g_autoptr(PipCriterion) condition = pip_criterion_parse(text, NULL);
  g_autofree char *number = pip_number_write_operand(pip_knob_get_value(knob));
  g_autofree char *changed =
      pip_criterion_replace_name(condition, pip_knob_get_name(knob), new_name ? new_name : number);
  g_object_set(chart, property, changed, NULL);
}

void pip_study_replace_uses(PipStudy *self, PipKnob *knob, const char *new_name) {
  g_autofree char *value = pip_number_write_operand(pip_knob_get_value(knob));

  pip_study_replace_shared_knob(self, knob, new_name ? new_name : value);
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++) {
    PipRoll *roll = pip_study_get_roll(self, i);
    g_autoptr(PipSettings) settings = replace_in(pip_roll_get_settings(roll), knob, new_name);
    pip_roll_set_settings(roll, settings);
  }
  for (guint i = 0; i < pip_study_get_n_charts(self); i++) {
    PipChart *chart = pip_study_get_chart(self, i);
    g_autoptr(PipSettings) before = wrap_threshold(chart);
    g_autoptr(PipSettings) after = replace_in(before, knob, new_name);
    g_object_set(chart, "threshold", pip_settings_get_text(after, pip_settings_get_slot(after, 0)),
                 NULL);
    replace_in_condition(chart, "given", knob, new_name);
    replace_in_condition(chart, "success", knob, new_name);
    pip_chart_replace_band_knob(chart, knob, new_name);
    if (!new_name)
      pip_chart_set_spread(chart, PIP_SPREAD_NONE, knob);
    else
      pip_chart_rename_knob(chart, pip_knob_get_name(knob), new_name);
  }
}

gboolean pip_study_check_renaming(PipStudy *self, PipKnob *knob, const char *new_name,
                                  GError **error) {
  if (!pip_study_check_shared_renaming(self, pip_knob_get_name(knob), new_name, error))
    return FALSE;
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++)
    if (!check_renaming(pip_study_get_roll(self, i), pip_knob_get_name(knob), new_name, error))
      return FALSE;
  for (guint i = 0; i < pip_study_get_n_charts(self); i++)
    if (!check_conditions(pip_study_get_chart(self, i), pip_knob_get_name(knob), new_name, error))
      return FALSE;
  return TRUE;
}

gboolean pip_study_rename_knob(PipStudy *self, PipKnob *knob, const char *name, GError **error) {
  g_autofree char *new_name = g_strstrip(g_strdup(name));

  if (!pip_study_check_new_name(self, knob, new_name, error) ||
      !pip_study_check_renaming(self, knob, new_name, error))
    return FALSE;
  pip_part_begin_edit(knob, "name");
  pip_study_replace_uses(self, knob, new_name);
  pip_part_store_pointer(knob, "name", new_name);
  pip_part_end_edit(knob);
  return TRUE;
}

void pip_study_remove_knob(PipStudy *self, PipKnob *knob) {
  g_return_if_fail(pip_part_get_study(knob) == self);

  pip_study_begin_edit(self);
  pip_roster_fix_columns(knob, NULL);
  pip_study_replace_uses(self, knob, NULL);
  pip_study_remove(self, knob);
  pip_study_end_edit(self);
}

GStrv pip_study_list_knob_offers(PipStudy *self, PipRoll *roll) {
  const char *const *names = pip_settings_get_knobs(pip_roll_get_settings(roll));
  g_autoptr(GStrvBuilder) offers = g_strv_builder_new();

  for (guint i = 0; names[i]; i++)
    if (pip_study_check_new_name(self, NULL, names[i], NULL))
      g_strv_builder_add(offers, names[i]);
  return g_strv_builder_end(offers);
}

/* The number field that is only this name, if there is one. */
static PipSlot find_bound_slot(const PipSettings *settings, const char *name) {
  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    PipSlot slot = pip_settings_get_slot(settings, i);
    if (slot.field->type == PIP_FIELD_NUMBER &&
        pip_name_equal(pip_settings_get_text(settings, slot), name))
      return slot;
  }
  return PIP_NO_SLOT;
}

PipKnob *pip_study_accept_knob_offer(PipStudy *self, PipRoll *roll, const char *name) {
  PipSlot slot = find_bound_slot(pip_roll_get_settings(roll), name);
  /* In a formula the name may be a count or a bonus; 3 suits both. */
  gboolean is_die = pip_settings_use_as_sides(pip_roll_get_settings(roll), name);
  gint64 value = is_die ? 6 : 3;

  if (!pip_settings_get_default(pip_roll_get_settings(roll), name, &value) && slot.field)
    value = pip_study_get_field_value(self, roll, slot);
  g_autofree char *values = slot.field ? pip_study_suggest_values(self, roll, slot, PIP_SPREAD_NONE)
                            : is_die   ? g_strdup("d4..d12")
                                       : pip_suggest_values_around(value);

  pip_study_begin_edit(self);
  PipKnob *knob = pip_study_add_knob(self, name, values, NULL);
  if (knob)
    pip_knob_set_value(knob, value);
  pip_study_end_edit(self);
  return knob;
}
