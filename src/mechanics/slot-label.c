#include "mechanics/slot-label.h"

#include <glib/gi18n.h>

#include "mechanics/under.h"

static gboolean shares_label(const PipMechanic *mechanic, const PipField *field) {
  for (int i = 0; i < mechanic->n_fields; i++)
    if (&mechanic->fields[i] != field && g_str_equal(mechanic->fields[i].label, field->label))
      return TRUE;
  return FALSE;
}

char *pip_label_slot(const PipSettings *settings, PipSlot slot) {
  const PipField *field = slot.field;
  const char *label = pip_field_get_label(pip_settings_word_field(settings, slot));
  g_autofree char *owner = NULL;
  if (field->flags & PIP_FIELD_LISTED && pip_settings_get_n_entries(settings) > 1)
    owner = pip_settings_name_entry(settings, slot.entry);
  else if (field->section && shares_label(pip_settings_get_mechanic(settings), field))
    owner = g_strdup(_(field->section));
  /* Translators: a field and the attack, stage or side that it belongs to: "Dice (Main hand)". */
  return owner ? g_strdup_printf(C_("field", "%s (%s)"), label, owner) : g_strdup(label);
}
