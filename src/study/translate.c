#include "notation/name-from-words.h"
#include "notation/scanner.h"
#include "sentences/revision.h"
#include "study/annotate.h"
#include "study/private.h"
#include "study/roster.h"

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

static const PipKnownName *find_name(const PipOutline *outline, const char *name) {
  for (guint i = 0; i < outline->names->len; i++)
    if (pip_name_equal(((const PipKnownName *)outline->names->pdata[i])->name, name))
      return outline->names->pdata[i];
  return NULL;
}

/* Charts show its name. They follow, as they do any renaming. */
static void translate_result(PipRoll *roll, guint index) {
  const PipSettings *settings = pip_roll_get_settings(roll);
  const char *name = pip_settings_get_results(settings)[index];
  const char *words = g_dpgettext2(NULL, "result name", name);
  g_autofree char *new_name = g_str_equal(words, name) ? NULL : pip_name_from_words(words, NULL);
  if (!new_name || pip_settings_find_slot(settings, name, 0).field ||
      pip_study_find_giver(pip_part_get_study(roll), new_name))
    return;

  g_autoptr(PipOutline) outline = pip_outline_new(pip_settings_get_program(settings), NULL);
  const PipKnownName *known = outline ? find_name(outline, name) : NULL;
  if (!known || find_name(outline, new_name))
    return;
  g_autoptr(PipRevision) revision = pip_revision_new(outline);
  pip_revision_rename(revision, known->sort, name, new_name);
  g_auto(PipRevised) revised = pip_revision_splice_all(revision);
  pip_roll_set_program(roll, revised.text);
}

/* Charts have words of their own for results such as "damage", and know them by those names. */
static void translate_results(PipRoll *roll) {
  for (guint i = 0; i < g_strv_length((GStrv)pip_settings_get_results(pip_roll_get_settings(roll)));
       i++)
    if (pip_settings_get_nth_result_kind(pip_roll_get_settings(roll), i) == PIP_RESULT_NUMBER)
      translate_result(roll, i);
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
    translate_results(pip_study_get_roll(self, i));
  }
  for (guint i = 0; i < pip_study_get_n_charts(self); i++) {
    pip_part_translate(pip_study_get_chart(self, i));
    translate_look(pip_study_get_chart(self, i));
    pip_annotations_translate(pip_study_get_chart(self, i));
    translate_conditions(pip_study_get_chart(self, i));
  }
  pip_study_end_edit(self);
}
