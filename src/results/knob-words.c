#include "results/knob-words.h"

#include <glib/gi18n.h>

#include "base/letters.h"
#include "mechanics/inputs.h"
#include "mechanics/wording.h"
#include "study/roster.h"

char *pip_knob_make_heading(PipKnob *knob) {
  g_autofree char *label = NULL;
  g_object_get(knob, "label", &label, NULL);
  if (pip_knob_get_roster(knob) && pip_label_is_placeholder(label))
    return NULL;
  return *label ? g_steal_pointer(&label) : pip_title_name(pip_knob_get_name(knob));
}

char *pip_state_value(const char *label, const char *value) {
  /* Translators: a setting and its value, as in "Armour class: 15". */
  return g_strdup_printf(C_("setting", "%s: %s"), label, value);
}

char *pip_knob_state_value(PipKnob *knob, gint64 value) {
  g_autofree char *text = pip_knob_format_value(knob, value);
  g_autofree char *heading = pip_knob_make_heading(knob);
  return heading ? pip_state_value(heading, text) : g_steal_pointer(&text);
}

char *pip_knob_state_bound_value(PipKnob *knob, const PipBindings *knobs) {
  gint64 value = 0;
  pip_bindings_lookup(knobs, pip_knob_get_name(knob), &value);
  return pip_knob_state_value(knob, value);
}

char *pip_knob_mention_value(PipKnob *knob, gint64 value) {
  const char *name = pip_knob_get_value_name(knob, value);
  return name && pip_text_has_letter(name) ? g_strdup(name) : pip_knob_state_value(knob, value);
}

char *pip_knob_mention_value_in_csv(PipKnob *knob, gint64 value) {
  const char *name = pip_knob_get_value_name(knob, value);
  g_autofree char *text = pip_knob_format_value(knob, value);
  return name && pip_text_has_letter(name) ? g_strdup(name)
                                           : pip_state_value(pip_knob_get_title(knob), text);
}

GPtrArray *pip_parts_new(void) {
  return g_ptr_array_new_null_terminated(4, g_free, TRUE);
}

char *pip_parts_join(const GPtrArray *parts) {
  return parts->len ? g_strjoinv(" · ", (char **)parts->pdata) : NULL;
}
