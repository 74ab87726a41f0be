#include "chart/data/look.h"

#include <glib/gi18n.h>

PipLook *pip_look_new(void) {
  return g_new0(PipLook, 1);
}

PipLook *pip_look_copy(const PipLook *self) {
  if (!self)
    return pip_look_new();
  PipLook *copy = g_memdup2(self, sizeof *self);
  copy->font = g_strdup(self->font);
  copy->title = g_strdup(self->title);
  copy->subtitle = g_strdup(self->subtitle);
  copy->caption = g_strdup(self->caption);
  copy->x_title = g_strdup(self->x_title);
  copy->y_title = g_strdup(self->y_title);
  copy->annotations = g_strdup(self->annotations);
  copy->hidden = g_strdupv(self->hidden);
  for (PipTrait trait = 0; trait < PIP_N_TRAITS; trait++)
    copy->traits[trait] = g_strdupv(self->traits[trait]);
  return copy;
}

void pip_look_free(PipLook *self) {
  if (!self)
    return;
  g_free(self->font);
  g_free(self->title);
  g_free(self->subtitle);
  g_free(self->caption);
  g_free(self->x_title);
  g_free(self->y_title);
  g_free(self->annotations);
  g_strfreev(self->hidden);
  for (PipTrait trait = 0; trait < PIP_N_TRAITS; trait++)
    g_strfreev(self->traits[trait]);
  g_free(self);
}

gboolean pip_look_same_at(const PipLook *a, const PipLook *b, const char *key) {
  g_autofree char *ours = pip_look_get(a, key);
  g_autofree char *theirs = pip_look_get(b, key);
  return g_strcmp0(ours, theirs) == 0;
}

void pip_look_take(PipLook *self, const PipLook *other, const char *key) {
  g_autofree char *text = pip_look_get(other, key);
  pip_look_set(self, key, text, NULL);
}

gboolean pip_look_equal(const PipLook *a, const PipLook *b) {
  for (const char *const *key = pip_look_keys(); *key; key++)
    if (!pip_look_same_at(a, b, *key))
      return FALSE;
  return TRUE;
}

gboolean pip_look_is_hidden(const PipLook *self, const char *series_name) {
  return self && self->hidden && g_strv_contains((const char *const *)self->hidden, series_name);
}

void pip_look_set_hidden(PipLook *self, const char *series_name, gboolean hidden) {
  if (pip_look_is_hidden(self, series_name) == !!hidden)
    return;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (char **name = self->hidden; name && *name; name++)
    if (!g_str_equal(*name, series_name))
      g_strv_builder_add(names, *name);
  if (hidden)
    g_strv_builder_add(names, series_name);
  g_strfreev(self->hidden);
  self->hidden = g_strv_builder_end(names);
}

const char *pip_theme_get_label(PipTheme theme) {
  static const char *const labels[] = {N_("Colour"), N_("Greyscale"), N_("Dark"), N_("Parchment"),
                                       N_("Black and White")};
  return _(labels[theme]);
}

const char *pip_legend_place_get_label(PipLegendPlace place) {
  static const char *const labels[] = {
      NC_("legend", "Automatic"), NC_("legend", "Above"),        NC_("legend", "Below"),
      NC_("legend", "Right"),     NC_("legend", "At Line Ends"), NC_("legend", "None"),
  };
  return g_dpgettext2(NULL, "legend", labels[place]);
}
