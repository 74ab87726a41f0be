/* The [Style] group, and the keys of a chart's look. */

#include "study/look-file.h"

#include "study/house-style.h"
#include "study/private.h"

/* Returns the style keys that the group has. */
static GStrv take_look(const PipGroup *group, const char *const *keys, PipLook *look) {
  g_autoptr(GStrvBuilder) found = g_strv_builder_new();

  for (const char *const *key = keys; *key; key++) {
    g_autofree char *text = pip_group_take_text(group, *key);
    g_autoptr(GError) cause = NULL;
    if (text && !pip_look_set(look, *key, text, &cause))
      pip_group_fail(group, *key, "%s", cause->message);
    if (text && g_strv_contains(pip_look_style_keys(), *key))
      g_strv_builder_add(found, *key);
  }
  return g_strv_builder_end(found);
}

void pip_house_style_read(const PipGroup *group, PipStudy *study) {
  g_autoptr(PipLook) style = pip_look_new();

  g_strfreev(take_look(group, pip_look_style_keys(), style));
  for (const char *const *key = pip_look_keys(); *key; key++)
    if (g_key_file_has_key(group->file, group->name, *key, NULL))
      pip_group_fail(group, *key, _("This key belongs to one chart, not to the house style."));
  pip_study_set_house_style(study, style);
  pip_group_finish(group);
}

void pip_chart_read_look(const PipGroup *group, PipChart *chart) {
  g_autoptr(PipLook) look = pip_look_new();
  g_auto(GStrv) own = take_look(group, pip_look_keys(), look);

  pip_chart_store_look(chart, look, (const char *const *)own);
}

char *pip_chart_file_look_key(PipChart *self, const char *key) {
  if (!g_strv_contains(pip_look_style_keys(), key))
    return pip_look_get(pip_chart_get_look(self), key);
  return pip_chart_has_own_key(self, key) ? pip_look_spell(pip_chart_get_look(self), key) : NULL;
}
