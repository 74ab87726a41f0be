#include "mechanics/step-writer.h"

#include "mechanics/rules.h"

static int find_index(const PipSettings *settings, PipSlot slot) {
  for (int i = 0;; i++) {
    PipSlot other = pip_settings_get_slot(settings, i);
    if (other.field == slot.field && other.entry == slot.entry)
      return i;
  }
}

PipTerm pip_writer_input(PipWriter *self, int field, const char *wish) {
  PipSlot slot = pip_slot_at(self->settings, field, self->entry);
  PipFieldFlags flags = slot.field->flags;

  if (!self->inputs || pip_number_has_dice(pip_settings_get_number(self->settings, slot)) ||
      (flags & (PIP_FIELD_RARE | PIP_FIELD_OPTIONAL) &&
       pip_settings_is_initial(self->settings, slot)))
    return pip_writer_number(self, field);
  if (flags & PIP_FIELD_LISTED && pip_settings_get_n_entries(self->settings) > 1)
    wish = pip_writer_print(self, "%s_%d", wish, slot.entry + 1);
  return (PipTerm){self->inputs[find_index(self->settings, slot)] = pip_writer_name(self, wish)};
}

PipTerm pip_writer_input_unless_one(PipWriter *self, int field, const char *wish) {
  PipTerm number = pip_writer_number(self, field);
  return pip_term_is(number, 1) ? number : pip_writer_input(self, field, wish);
}

const char *pip_writer_name_result(PipWriter *self, const char *wish) {
  wish = pip_writer_name(self, wish);
  while (self->watched && pip_names_contain(self->watched, wish))
    wish = pip_writer_name(self, pip_writer_print(self, "%s_", wish));
  return wish;
}

G_GNUC_PRINTF(2, 0)
static void add_line(PipWriter *self, const char *format, va_list arguments) {
  g_autofree char *line = g_strdup_vprintf(format, arguments);

  if (!self->steps)
    self->steps = g_string_new(NULL);
  /* A field's formula may run over several lines, but a step may not. */
  g_string_append_printf(self->steps, "%*s%s\n", 2 * self->depth, "",
                         g_strdelimit(line, "\r\n", ' '));
}

void pip_writer_step(PipWriter *self, const char *format, ...) {
  va_list arguments;

  va_start(arguments, format);
  add_line(self, format, arguments);
  va_end(arguments);
}

void pip_writer_open(PipWriter *self, const char *format, ...) {
  va_list arguments;

  va_start(arguments, format);
  add_line(self, format, arguments);
  va_end(arguments);
  self->depth++;
}

void pip_writer_else(PipWriter *self, const char *condition) {
  self->depth--;
  pip_writer_open(self, "else%s%s", condition ? " if " : "", condition ? condition : "");
}

void pip_writer_end(PipWriter *self) {
  self->depth--;
  pip_writer_step(self, "end");
}

void pip_writer_head_entry(PipWriter *self) {
  g_autofree char *name = pip_settings_name_entry(self->settings, self->entry);

  if (pip_settings_get_n_entries(self->settings) > 1)
    pip_writer_step(self, "# %s", name);
}

void pip_writer_tally_kill(PipWriter *self, const char *damage, PipTerm hit_points,
                           const char *tally) {
  pip_writer_open(self, "if %s >= %s", damage, hit_points.text);
  pip_writer_step(self, "%s = %s + 1", tally, tally);
  pip_writer_step(self, "%s = 0", damage);
  pip_writer_end(self);
}
