#include "chart/data/page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/data/setting.h"

#define MM_PER_INCH 25.4

static const char *const unit_nicks[] = {"mm", "in", "px", NULL};
static const char *const preset_nicks[] = {"column", "page", "card", "slide", NULL};
static const char *const keys[] = {"width", "height", "dpi", NULL};

enum {
  KEY_WIDTH,
  KEY_HEIGHT,
  KEY_DPI,
};

static const struct {
  const char *label;
  PipUnit unit;
  double width;
  double height;
} presets[] = {
    {N_("One Column"), PIP_UNIT_MM, 85, 0},
    {N_("Full Page Width"), PIP_UNIT_MM, 170, 0},
    {N_("Poker Card"), PIP_UNIT_MM, 63.5, 88.9},
    {N_("Slide"), PIP_UNIT_PIXEL, 1920, 1080},
};

gboolean pip_length_parse(const char *text, PipLength *length, GError **error) {
  double value = 0;
  int unit = PIP_UNIT_MM;
  g_autofree char *suffix = pip_setting_split_number(text, &value);
  gboolean centimetres = suffix && g_ascii_strcasecmp(suffix, "cm") == 0;
  if (!suffix || value <= 0 ||
      (!centimetres && !pip_setting_parse_choice(suffix, unit_nicks, &unit, NULL)))
    return pip_setting_refuse(error, _("“%s” is not a size such as 85mm, 3.5in or 1200px."), text);
  /* Also catches "1,200px", which would otherwise read as 1.2 pixels. */
  if (unit == PIP_UNIT_PIXEL && value != floor(value))
    return pip_setting_refuse(error, _("“%s” is not a whole number of pixels."), text);
  *length = (PipLength){centimetres ? value * 10 : value, unit};
  return TRUE;
}

char *pip_length_to_string(PipLength length) {
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(number, sizeof number, "%.10g",
                  length.unit == PIP_UNIT_PIXEL ? round(length.value) : length.value);
  return g_strconcat(number, unit_nicks[length.unit], NULL);
}

PipLength pip_length_convert(PipLength length, PipUnit unit, int dpi) {
  if (length.unit == unit)
    return length;
  const double per_inch[] = {MM_PER_INCH, 1, dpi};
  double value = length.value / per_inch[length.unit] * per_inch[unit];
  return (PipLength){unit == PIP_UNIT_PIXEL ? round(value) : value, unit};
}

const char *pip_unit_get_nick(PipUnit unit) {
  return unit_nicks[unit];
}

const char *pip_unit_get_label(PipUnit unit) {
  static const char *const labels[] = {N_("Millimetres"), N_("Inches"), N_("Pixels")};
  return _(labels[unit]);
}

const char *pip_preset_get_label(PipPreset preset) {
  return _(presets[preset].label);
}

gboolean pip_preset_parse(const char *nick, PipPreset *preset, GError **error) {
  int index = 0;
  if (!pip_setting_parse_choice(nick, preset_nicks, &index, error))
    return FALSE;
  *preset = index;
  return TRUE;
}

void pip_page_apply_preset(PipPage *self, PipPreset preset) {
  self->width = (PipLength){presets[preset].width, presets[preset].unit};
  self->height = (PipLength){presets[preset].height, presets[preset].unit};
}

static gboolean length_equal(PipLength a, PipLength b) {
  return a.value == b.value && (a.unit == b.unit || a.value == 0);
}

gboolean pip_page_equal(const PipPage *a, const PipPage *b) {
  return length_equal(a->width, b->width) && length_equal(a->height, b->height) && a->dpi == b->dpi;
}

PipPreset pip_page_find_preset(const PipPage *self) {
  PipPreset preset = 0;
  for (; preset < PIP_N_PRESETS; preset++) {
    PipPage page = *self;
    pip_page_apply_preset(&page, preset);
    if (pip_page_equal(&page, self))
      break;
  }
  return preset;
}

const char *const *pip_page_keys(void) {
  return keys;
}

char *pip_page_get(const PipPage *self, const char *key) {
  const PipPage usual = PIP_PAGE_DEFAULT;
  if (g_str_equal(key, keys[KEY_DPI]))
    return self->dpi == usual.dpi ? NULL : g_strdup_printf("%d", self->dpi);
  if (g_str_equal(key, keys[KEY_WIDTH]))
    return length_equal(self->width, usual.width) ? NULL : pip_length_to_string(self->width);
  g_return_val_if_fail(g_str_equal(key, keys[KEY_HEIGHT]), NULL);
  return self->height.value == 0 ? NULL : pip_length_to_string(self->height);
}

gboolean pip_page_set(PipPage *self, const char *key, const char *text, GError **error) {
  const PipPage usual = PIP_PAGE_DEFAULT;
  int index = 0;
  if (!pip_setting_parse_choice(key, keys, &index, error))
    return FALSE;

  if (index == KEY_DPI) {
    gint64 dpi = usual.dpi;
    if (text && !pip_setting_parse_integer(text, PIP_MIN_DPI, PIP_MAX_DPI, &dpi, error))
      return FALSE;
    self->dpi = (int)dpi;
    return TRUE;
  }
  PipLength *length = index == KEY_WIDTH ? &self->width : &self->height;
  if (text && !(index == KEY_HEIGHT && g_ascii_strcasecmp(text, "auto") == 0))
    return pip_length_parse(text, length, error);
  *length = index == KEY_WIDTH ? usual.width : usual.height;
  return TRUE;
}
