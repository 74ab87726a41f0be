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
  g_free(self);
}

gboolean pip_look_equal(const PipLook *a, const PipLook *b) {
  for (const char *const *key = pip_look_keys(); *key; key++) {
    g_autofree char *ours = pip_look_get(a, *key);
    g_autofree char *theirs = pip_look_get(b, *key);
    if (g_strcmp0(ours, theirs) != 0)
      return FALSE;
  }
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
  static const char *const labels[] = {N_("Colour"), N_("Greyscale"), N_("Dark"), N_("Parchment")};
  return _(labels[theme]);
}

const char *pip_legend_place_get_label(PipLegendPlace place) {
  static const char *const labels[] = {
      NC_("legend", "Automatic"), NC_("legend", "Above"),        NC_("legend", "Below"),
      NC_("legend", "Right"),     NC_("legend", "At Line Ends"), NC_("legend", "None"),
  };
  return g_dpgettext2(NULL, "legend", labels[place]);
}
