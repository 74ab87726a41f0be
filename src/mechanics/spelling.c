#include "mechanics/spelling.h"

#include "mechanics/kind.h"

static gboolean has_die_of(const char *text, const char *name) {
  g_autofree char *pattern = g_strdup_printf("(?<![\\p{L}_])d\\(\\s*\\Q%s\\E\\s*\\)", name);
  return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static gboolean steps_have_die_of(const PipSettings *self, const char *name) {
  return pip_settings_get_kind(self)->get_inputs &&
         has_die_of(pip_settings_get_program(self), name);
}

PipSpelling pip_settings_get_spelling(const PipSettings *self, PipSlot slot) {
  PipFieldRole role = slot.field->role;

  if (role == PIP_ROLE_SIDES ||
      (role == PIP_ROLE_INPUT && steps_have_die_of(self, slot.field->key)))
    return PIP_SPELLING_DICE;
  return role == PIP_ROLE_MODIFIER ? PIP_SPELLING_SIGNED : PIP_SPELLING_PLAIN;
}

gboolean pip_settings_use_as_sides(const PipSettings *self, const char *name) {
  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    PipSlot slot = pip_settings_get_slot(self, i);
    const char *text = pip_settings_get_text(self, slot);
    if (pip_settings_get_number(self, slot) &&
        (has_die_of(text, name) || (pip_name_equal(text, name) &&
                                    pip_settings_get_spelling(self, slot) == PIP_SPELLING_DICE)))
      return TRUE;
  }
  return steps_have_die_of(self, name);
}

gboolean pip_settings_use_in_place_of_dice(const PipSettings *self, const char *name) {
  gboolean found = pip_settings_get_kind(self)->get_inputs && pip_settings_get_parsed(self) &&
                   pip_names_contain(pip_steps_get_knobs(pip_settings_get_parsed(self)), name);

  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    PipSlot slot = pip_settings_get_slot(self, i);
    const PipNumber *number = pip_settings_get_number(self, slot);
    found |= (slot.field->flags & PIP_FIELD_ROLLED || slot.field->type == PIP_FIELD_FORMULA) &&
             pip_number_get_formula(number) &&
             pip_names_contain(pip_number_get_knobs(number), name);
  }
  return found && !pip_settings_use_as_sides(self, name);
}
