#include "mechanics/under.h"

gboolean pip_settings_roll_under(const PipSettings *self) {
  PipSlot slot = pip_settings_find_role(self, PIP_ROLE_UNDER, PIP_NO_SLOT);
  return slot.field && pip_settings_get_choice(self, slot) &&
         !pip_settings_why_disabled(self, slot);
}

const PipField *pip_settings_word_field(const PipSettings *self, PipSlot slot) {
  return slot.field->under && pip_settings_roll_under(self) ? slot.field->under : slot.field;
}

PipSettings *pip_settings_with_edit(const PipSettings *self, PipSlot slot, const char *text) {
  PipSettings *result = pip_settings_with(self, slot, text);
  if (slot.field->role != PIP_ROLE_UNDER ||
      pip_settings_roll_under(result) == pip_settings_roll_under(self))
    return result;

  /* A choice whose words turn round has two options, which change places. */
  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    PipSlot other = pip_settings_get_slot(self, i);
    if (!other.field->under || !other.field->under->choices)
      continue;
    g_autoptr(PipSettings) before = result;
    result = pip_settings_with(before, other,
                               other.field->choices[!pip_settings_get_choice(self, other)].key);
  }
  return result;
}
