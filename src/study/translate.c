#include "notation/scanner.h"
#include "study/private.h"

static gboolean has_quote(const char *text) {
  while (*text && !pip_quote_length(text))
    text++;
  return *text != '\0';
}

/* What stands between straight quotes is a label, or the name of a roll. */
static char *translate_quoted(const char *text) {
  g_auto(GStrv) parts = g_strsplit(text, "\"", -1);

  for (guint i = 1; i + 1 < g_strv_length(parts); i += 2) {
    const char *translated = *parts[i] ? _(parts[i]) : parts[i];
    if (translated != parts[i] && !has_quote(translated)) {
      g_free(parts[i]);
      parts[i] = g_strdup(translated);
    }
  }
  return g_strjoinv("\"", parts);
}

static void translate_steps(PipRoll *roll) {
  if (!pip_roll_get_kind(roll)->reads_shared)
    return;
  g_autofree char *text = translate_quoted(pip_settings_get_program(pip_roll_get_settings(roll)));
  pip_roll_set_program(roll, text);
}

static void translate_conditions(PipChart *chart) {
  g_autofree char *given = translate_quoted(pip_chart_get_spec(chart)->given);
  g_autofree char *success = translate_quoted(pip_chart_get_spec(chart)->success);

  g_object_set(chart, "given", given, "success", success, NULL);
}

static void translate_entry_names(PipRoll *roll) {
  for (int i = 0; i < pip_settings_get_n_entries(pip_roll_get_settings(roll)); i++) {
    const PipSettings *settings = pip_roll_get_settings(roll);
    PipSlot slot = pip_settings_find_slot(settings, "name", i);
    const char *name = pip_settings_get_text(settings, slot);
    g_autoptr(PipSettings) translated = pip_settings_with(settings, slot, *name ? _(name) : name);
    pip_roll_set_settings(roll, translated);
  }
}

static void translate_look(PipChart *chart) {
  static const char *const keys[] = {"title", "subtitle", "caption", "x-title", "y-title"};
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));

  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    g_autofree char *text = pip_look_get(look, keys[i]);
    if (text && *text)
      pip_look_set(look, keys[i], _(text), NULL);
  }
  pip_chart_set_look(chart, look);
}

void pip_study_translate(PipStudy *self) {
  pip_study_begin_edit(self);
  pip_part_translate(self);
  for (guint i = 0; i < pip_study_get_n_knobs(self); i++)
    pip_part_translate(pip_study_get_knob(self, i));
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++) {
    pip_part_translate(pip_study_get_roll(self, i));
    translate_entry_names(pip_study_get_roll(self, i));
    translate_steps(pip_study_get_roll(self, i));
  }
  for (guint i = 0; i < pip_study_get_n_charts(self); i++) {
    pip_part_translate(pip_study_get_chart(self, i));
    translate_look(pip_study_get_chart(self, i));
    translate_conditions(pip_study_get_chart(self, i));
  }
  pip_study_end_edit(self);
}
