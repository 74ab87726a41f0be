/* Knobs in the dice and decks that the rolls share. */

#include "steps/mend.h"
#include "study/private.h"

/* NULL where the replacement would mean something else there. */
static char *replace(PipStudy *self, const char *name, const char *replacement) {
  const char *text = pip_study_get_shared(self);
  g_autoptr(PipSteps) shared = pip_steps_parse_shared(text, NULL);

  return shared ? pip_steps_replace_knob(shared, name, replacement, NULL)
                : pip_faulty_steps_replace_knob(text, name, replacement);
}

gboolean pip_study_check_shared_renaming(PipStudy *self, const char *name, const char *new_name,
                                         GError **error) {
  g_autofree char *text = replace(self, name, new_name);

  return text ||
         pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("The shared dice use “%s” or “%s” for something else."), name, new_name);
}

static gboolean has_input(PipRoll *roll, const char *name) {
  PipSlot slot = pip_settings_find_slot(pip_roll_get_settings(roll), name, 0);
  return slot.field && slot.field->role == PIP_ROLE_INPUT;
}

/* The rolls to which the name in the shared dice matters, or may once they can be read. */
static GPtrArray *list_readers(PipStudy *self, const char *name) {
  static const char probe[] = "a_name_that_nothing_has";
  g_autofree char *marked = replace(self, name, probe);
  GPtrArray *readers = g_ptr_array_new();

  for (guint i = 0; marked && i < pip_study_get_n_rolls(self); i++) {
    PipRoll *roll = pip_study_get_roll(self, i);
    g_autoptr(PipSettings) settings = pip_settings_with_shared(pip_roll_get_settings(roll), marked);
    if (pip_roll_get_kind(roll)->reads_shared &&
        (!pip_settings_get_parsed(settings) || pip_settings_use_knob(settings, probe)))
      g_ptr_array_add(readers, roll);
  }
  return readers;
}

static void pass_through_input(PipRoll *roll, PipKnob *knob) {
  const char *name = pip_knob_get_name(knob);
  g_autofree char *text =
      g_strdup_printf("input %s = %lld\n%s", name, (long long)pip_knob_get_value(knob),
                      pip_settings_get_program(pip_roll_get_settings(roll)));
  g_autoptr(PipSettings) declared = pip_settings_with_program(pip_roll_get_settings(roll), text);
  g_autoptr(PipSettings) held = pip_settings_with_input(declared, name, name);

  if (held)
    pip_roll_set_settings(roll, held);
}

/* In a roll with an input of that name the shared dice mean the input, so they must keep the name.
 * The other rolls then get such an input too, which holds the knob. */
void pip_study_replace_shared_knob(PipStudy *self, PipKnob *knob, const char *replacement) {
  const char *name = pip_knob_get_name(knob);
  g_autofree char *text = replace(self, name, replacement);
  if (!text || g_str_equal(text, pip_study_get_shared(self)))
    return;

  g_autoptr(GPtrArray) readers = list_readers(self, name);
  gboolean means_input = FALSE;
  for (guint i = 0; i < readers->len; i++)
    means_input |= has_input(readers->pdata[i], name);
  if (!means_input)
    g_object_set(self, "shared", text, NULL);
  for (guint i = 0; means_input && i < readers->len; i++)
    if (!has_input(readers->pdata[i], name))
      pass_through_input(readers->pdata[i], knob);
}
