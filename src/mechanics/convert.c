#include "mechanics/convert.h"

#include "mechanics/compute.h"
#include "mechanics/rules.h"
#include "mechanics/slot-label.h"

/* A number is needed for each input. A formula may still lack its knobs. */
static gboolean check_fields(const PipSettings *self, const PipBindings *knobs, GError **error) {
  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    PipSlot slot = pip_settings_get_slot(self, i);
    if (slot.field->type != PIP_FIELD_FORMULA && !pip_settings_check_slot(self, slot, knobs, error))
      return FALSE;
  }
  return TRUE;
}

/* A field with dice is written into the steps, which thus read its knobs themselves. */
static GPtrArray *list_knobs_among_dice(const PipSettings *self) {
  GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    const PipNumber *number = pip_settings_get_number(self, pip_settings_get_slot(self, i));
    if (number && pip_number_has_dice(number))
      for (const char *const *name = pip_number_get_knobs(number); *name; name++)
        g_ptr_array_add(names, (char *)*name);
  }
  return names;
}

static char *write_text(const PipWriter *writer, const PipBindings *knobs) {
  GString *text = g_string_new(NULL);

  for (int i = 0; i < pip_settings_get_n_slots(writer->settings); i++) {
    if (!writer->inputs[i])
      continue;
    PipSlot slot = pip_settings_get_slot(writer->settings, i);
    g_autofree char *label = pip_label_slot(writer->settings, slot);
    g_autofree char *quotable = pip_roll_name_tidy(label);
    gint64 value = 0;
    pip_number_evaluate(pip_settings_get_number(writer->settings, slot), knobs, &value, NULL);
    g_string_append_printf(text, "input %s \"%s\" = %lld\n", writer->inputs[i], quotable,
                           (long long)value);
  }
  g_string_append(text, writer->steps->str);
  return g_string_free(text, FALSE);
}

static PipSettings *hand_over_fields(const PipWriter *writer, const PipSettings *steps) {
  PipSettings *result = pip_settings_ref(steps);

  for (int i = 0; i < pip_settings_get_n_slots(writer->settings); i++) {
    const PipNumber *number =
        pip_settings_get_number(writer->settings, pip_settings_get_slot(writer->settings, i));
    if (!writer->inputs[i] || pip_number_get_kind(number) == PIP_NUMBER_CONSTANT)
      continue;
    g_autoptr(PipSettings) before = result;
    result = pip_settings_with_input(before, writer->inputs[i], pip_number_get_text(number));
  }
  return result;
}

PipSettings *pip_settings_convert_to_steps(const PipSettings *self, const PipBindings *knobs,
                                           const char *const *watched, GError **error) {
  g_return_val_if_fail(pip_settings_get_kind(self) == &pip_kind_fields, NULL);
  if (!check_fields(self, knobs, error))
    return NULL;

  g_autofree const char **inputs = g_new0(const char *, pip_settings_get_n_slots(self));
  g_autoptr(GPtrArray) taken = list_knobs_among_dice(self);
  g_auto(PipWriter) writer;
  pip_writer_init(&writer, self, NULL);
  writer.inputs = inputs;
  writer.taken = taken;
  writer.watched = watched;
  pip_settings_get_mechanic(self)->rules->write_steps(&writer);
  if (writer.error) {
    g_propagate_error(error, g_steal_pointer(&writer.error));
    return NULL;
  }

  g_autofree char *text = write_text(&writer, knobs);
  g_autoptr(PipSettings) steps = pip_settings_new_program(&pip_mechanic_steps, text);
  return pip_settings_check_program(steps, error) ? hand_over_fields(&writer, steps) : NULL;
}

gboolean pip_settings_have_plain_result(const PipSettings *self) {
  const char *const *names = pip_settings_get_results(self);
  PipResultKind kind = pip_settings_get_result_kind(self);

  return names[0] && !names[1] && kind != PIP_RESULT_OUTCOME &&
         (kind != PIP_RESULT_NUMBER || pip_name_equal(names[0], PIP_FORMULA_RESULT) ||
          pip_name_equal(names[0], PIP_SHOWN_RESULT));
}
