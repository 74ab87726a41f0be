#include "ui/app/default-style.h"

#include "ui/app/settings.h"

PipLook *pip_default_style_load(void) {
  g_autoptr(GVariant) kept = g_settings_get_value(pip_settings_get(), "house-style");
  PipLook *style = pip_look_new();
  const char *text = NULL;

  /* A value that only a later version knows stays at its default. */
  for (const char *const *key = pip_look_style_keys(); *key != NULL; key++) {
    if (g_variant_lookup(kept, *key, "&s", &text))
      pip_look_set(style, *key, text, NULL);
  }
  return style;
}

void pip_default_style_save(const PipLook *style) {
  g_auto(GVariantBuilder) kept = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));

  for (const char *const *key = pip_look_style_keys(); *key != NULL; key++) {
    g_autofree char *text = pip_look_get(style, *key);

    if (text != NULL)
      g_variant_builder_add(&kept, "{ss}", *key, text);
  }
  g_settings_set_value(pip_settings_get(), "house-style", g_variant_builder_end(&kept));
}
