#include "study/house-style.h"

#include "chart/data/look-traits.h"
#include "study/file.h"
#include "study/private.h"

G_DEFINE_BOXED_TYPE(PipLook, pip_look, pip_look_copy, pip_look_free)

/* The first field that differs, if it is typed or dragged. Each click is an undo step. */
static const char *find_topic(const PipLook *a, const PipLook *b) {
  static const char *const gradual[] = {"font",     "text-size", "margin",  "colours", "title",
                                        "subtitle", "caption",   "x-title", "y-title", "x-min",
                                        "x-max",    "y-min",     "y-max",   NULL};

  for (const char *const *key = pip_look_keys(); *key; key++)
    if (!pip_look_same_at(a, b, *key))
      return g_strv_contains(gradual, *key) ? *key : NULL;
  return NULL;
}

void pip_study_set_house_style(PipStudy *self, const PipLook *look) {
  g_autoptr(PipLook) style = pip_look_new();

  for (const char *const *key = pip_look_style_keys(); *key; key++)
    pip_look_take(style, look, *key);
  pip_part_begin_edit(self, find_topic(pip_study_get_house_style(self), style));
  pip_part_store_pointer(self, "house-style", style);
  pip_study_refresh_looks(self);
  pip_part_end_edit(self);
}

PipLook *pip_house_style_load(GFile *file, GError **error) {
  g_autoptr(PipStudy) study = pip_study_load(file, NULL, error);
  if (!study)
    return NULL;
  if (!pip_look_equal(pip_study_get_house_style(study), &(PipLook){0}))
    return pip_look_copy(pip_study_get_house_style(study));
  pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("This study has no house style."));
  return NULL;
}

static const PipLook *get_style(PipChart *chart) {
  static const PipLook plain = {0};
  PipStudy *study = pip_part_get_study(chart);
  return study ? pip_study_get_house_style(study) : &plain;
}

gboolean pip_chart_has_own_key(PipChart *self, const char *key) {
  const char *const *own = (const char *const *)pip_chart_get_spec(self)->own_keys;
  return key ? g_strv_contains(own, key) : own[0] != NULL;
}

void pip_chart_store_look(PipChart *self, const PipLook *look, const char *const *own_keys) {
  g_autoptr(PipLook) in_effect = pip_look_copy(look);

  for (const char *const *key = pip_look_style_keys(); *key; key++)
    if (!g_strv_contains(own_keys, *key))
      pip_look_take(in_effect, get_style(self), *key);
  pip_part_begin_edit(self, find_topic(pip_chart_get_look(self), in_effect));
  g_object_freeze_notify(G_OBJECT(self));
  pip_part_store_pointer(self, "own-keys", own_keys);
  pip_part_store_pointer(self, "look", in_effect);
  g_object_thaw_notify(G_OBJECT(self));
  pip_part_end_edit(self);
}

static gboolean is_out_of_step(PipChart *chart) {
  for (const char *const *key = pip_look_style_keys(); *key; key++)
    if (!pip_chart_has_own_key(chart, *key) &&
        !pip_look_same_at(pip_chart_get_look(chart), get_style(chart), *key))
      return TRUE;
  return FALSE;
}

void pip_study_refresh_looks(PipStudy *self) {
  for (guint i = 0; i < pip_study_get_n_charts(self); i++) {
    PipChart *chart = pip_study_get_chart(self, i);
    const PipChartSpec *spec = pip_chart_get_spec(chart);
    if (is_out_of_step(chart))
      pip_chart_store_look(chart, spec->look, (const char *const *)spec->own_keys);
  }
}

void pip_chart_set_look(PipChart *self, const PipLook *look) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  for (const char *const *key = pip_look_style_keys(); *key; key++)
    if (pip_look_same_at(look, pip_chart_get_look(self), *key)
            ? pip_chart_has_own_key(self, *key)
            : !pip_look_same_at(look, get_style(self), *key))
      g_strv_builder_add(builder, *key);
  g_auto(GStrv) own = g_strv_builder_end(builder);
  pip_chart_store_look(self, look, (const char *const *)own);
}

void pip_chart_follow_house_style(PipChart *self, const char *key) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  for (char **each = pip_chart_get_spec(self)->own_keys; key && *each; each++)
    if (!g_str_equal(*each, key))
      g_strv_builder_add(builder, *each);
  g_auto(GStrv) own = g_strv_builder_end(builder);
  pip_part_begin_edit(self, NULL);
  pip_chart_store_look(self, pip_chart_get_look(self), (const char *const *)own);
  pip_part_end_edit(self);
}

void pip_chart_make_house_style(PipChart *self) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(self));
  g_autoptr(PipLook) style = pip_look_copy(look);

  for (PipTrait trait = 0; trait < PIP_N_TRAITS; trait++)
    pip_look_forget_traits_of_series(style, trait);
  pip_part_begin_edit(self, NULL);
  pip_study_set_house_style(pip_part_get_study(self), style);
  pip_chart_follow_house_style(self, NULL);
  pip_chart_set_look(self, look);
  pip_part_end_edit(self);
}

guint pip_study_count_own_styles(PipStudy *self) {
  guint count = 0;

  for (guint i = 0; i < pip_study_get_n_charts(self); i++)
    count += pip_chart_has_own_key(pip_study_get_chart(self, i), NULL);
  return count;
}

void pip_study_impose_theme(PipStudy *self, PipTheme theme) {
  g_autoptr(PipLook) look = pip_look_copy(pip_study_get_house_style(self));

  look->theme = theme;
  pip_study_begin_edit(self);
  pip_study_set_house_style(self, look);
  for (guint i = 0; i < pip_study_get_n_charts(self); i++)
    pip_chart_follow_house_style(pip_study_get_chart(self, i), "theme");
  pip_study_end_edit(self);
}

void pip_study_impose_house_style(PipStudy *self) {
  pip_study_begin_edit(self);
  for (guint i = 0; i < pip_study_get_n_charts(self); i++)
    pip_chart_follow_house_style(pip_study_get_chart(self, i), NULL);
  pip_study_end_edit(self);
}

void pip_chart_mirror_look(PipChart *self, PipChart *original) {
  const PipChartSpec *spec = pip_chart_get_spec(original);

  if (!pip_look_equal(get_style(self), get_style(original)))
    pip_study_set_house_style(pip_part_get_study(self), get_style(original));
  pip_chart_store_look(self, spec->look, (const char *const *)spec->own_keys);
}
