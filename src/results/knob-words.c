#include "results/knob-words.h"

#include <glib/gi18n.h>

#include "mechanics/under.h"

char *pip_state_value(const char *label, const char *value) {
  /* Translators: a setting and its value, as in "Armour class: 15". */
  return g_strdup_printf(C_("setting", "%s: %s"), label, value);
}

char *pip_knob_state_value(PipKnob *knob, gint64 value) {
  g_autofree char *text = pip_knob_format_value(knob, value);
  return pip_state_value(pip_knob_get_title(knob), text);
}

char *pip_knob_state_bound_value(PipKnob *knob, const PipBindings *knobs) {
  gint64 value = 0;
  pip_bindings_lookup(knobs, pip_knob_get_name(knob), &value);
  return pip_knob_state_value(knob, value);
}

static gboolean has_letter(const char *text) {
  for (const char *c = text; *c; c = g_utf8_next_char(c))
    if (g_unichar_isalpha(g_utf8_get_char(c)))
      return TRUE;
  return FALSE;
}

char *pip_knob_mention_value(PipKnob *knob, gint64 value) {
  const char *name = pip_knob_get_value_name(knob, value);
  return name && has_letter(name) ? g_strdup(name) : pip_knob_state_value(knob, value);
}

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

GPtrArray *pip_parts_new(void) {
  return g_ptr_array_new_null_terminated(4, g_free, TRUE);
}

char *pip_parts_join(const GPtrArray *parts) {
  return parts->len ? g_strjoinv(" · ", (char **)parts->pdata) : NULL;
}
