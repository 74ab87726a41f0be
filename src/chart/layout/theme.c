#include "chart/layout/theme.h"

#include <math.h>

#define N_STOPS 5

typedef struct {
  guint32 paper, ink, muted, axis, grid, shade;
  const char *font;
  guint32 hues[PIP_N_HUES];
  guint32 ramp[N_STOPS]; /* for ordered bands, worst to best */
} Palette;

/* The first six hues follow Okabe and Ito's palette for colour-blind readers. */
// clang-format off
static const Palette palettes[PIP_N_THEMES] = {
    [PIP_THEME_COLOUR] = {
        0xffffff, 0x1a1a1a, 0x505050, 0x5a5a5a, 0xdcdcdc, 0xf0f0f0, "sans-serif",
        {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x3b2a82, 0x7a7a7a},
        {0xc8551b, 0xeda15c, 0xeadfc3, 0x7db8dc, 0x14679f}},
    [PIP_THEME_GREYSCALE] = {
        0xffffff, 0x000000, 0x000000, 0x000000, 0xcccccc, 0xededed, "sans-serif",
        {0},
        {0xffffff, 0xdedede, 0xb5b5b5, 0x7d7d7d, 0x404040}},
    [PIP_THEME_DARK] = {
        0x1e1e1e, 0xf2f2f2, 0xbdbdbd, 0xa0a0a0, 0x414141, 0x2c2c2c, "sans-serif",
        {0x4ba3e3, 0xf5803c, 0x2fc49a, 0xe296c2, 0xf2c53d, 0xaadcf7, 0x9a86f0, 0xb0b0b0},
        {0xd9682c, 0xeda15c, 0xe0d6bd, 0x86bde0, 0x2f83c0}},
    [PIP_THEME_PARCHMENT] = {
        0xf5ecd7, 0x33241a, 0x5c4836, 0x6b5640, 0xdacba9, 0xebdfc3, "serif",
        {0x1f5582, 0xa8381a, 0x2f8467, 0xa8628a, 0xc98a14, 0x5f9cc4, 0x33241a, 0x8a7c68},
        {0x9e3a1e, 0xcf8a4a, 0xdcc48e, 0x7fa5b5, 0x27587d}},
    [PIP_THEME_BLACK_WHITE] = {
        0xffffff, 0x000000, 0x000000, 0x000000, 0x000000, 0xffffff, "sans-serif"},
};
// clang-format on

PipColour pip_colour_mix(PipColour from, PipColour to, double share) {
  return (PipColour){from.red + (to.red - from.red) * share,
                     from.green + (to.green - from.green) * share,
                     from.blue + (to.blue - from.blue) * share, from.alpha};
}

PipColour pip_colour_fade(PipColour colour, double opacity) {
  colour.alpha *= opacity;
  return colour;
}

PipColour pip_colour_get_contrast(PipColour colour) {
  double luminance = 0.2126 * pow(colour.red, 2.2) + 0.7152 * pow(colour.green, 2.2) +
                     0.0722 * pow(colour.blue, 2.2);
  return pip_colour_from_rgb(luminance > 0.22 ? 0x000000 : 0xffffff);
}

PipInks pip_theme_get_inks(PipTheme theme, gboolean high_contrast) {
  const Palette *palette = &palettes[theme];
  PipInks inks = {
      pip_colour_from_rgb(palette->paper),
      pip_colour_from_rgb(palette->ink),
      pip_colour_from_rgb(palette->muted),
      pip_colour_from_rgb(palette->axis),
      pip_colour_from_rgb(palette->grid),
      pip_colour_from_rgb(palette->shade),
      palette->font,
  };
  if (high_contrast) {
    inks.ink = inks.muted = inks.axis = pip_colour_get_contrast(inks.paper);
    inks.grid = pip_colour_mix(inks.paper, inks.ink, 0.4);
    inks.shade = pip_colour_mix(inks.paper, inks.ink, 0.14);
  }
  return inks;
}

static gboolean has_own_colour(const PipLook *look, PipTheme theme, int slot) {
  return look && !pip_theme_is_grey(theme) && slot < PIP_MAX_SERIES &&
         look->colours[slot].alpha > 0;
}

PipColour pip_look_get_colour(const PipLook *self, PipTheme theme, int slot) {
  slot = MAX(slot, 0);
  if (has_own_colour(self, theme, slot))
    return self->colours[slot];
  return pip_colour_from_rgb(palettes[theme].hues[slot % PIP_N_HUES]);
}

static int count_bands(const PipPlot *plot, int before) {
  int count = 0;
  for (int i = 0; i < before; i++)
    count += pip_plot_get_series(plot, i)->sample_of < 0;
  return count;
}

PipColour pip_look_get_series_colour(const PipLook *self, PipTheme theme, const PipPlot *plot,
                                     int series) {
  const PipSeries *info = pip_plot_get_series(plot, series);
  int bands = plot->stacked ? count_bands(plot, plot->series->len) : 0;
  if (bands < 2 || has_own_colour(self, theme, info->slot))
    return pip_look_get_colour(self, theme, info->slot);

  int band = count_bands(plot, info->sample_of >= 0 ? info->sample_of : series);
  double place = (N_STOPS - 1.0) * band / (bands - 1);
  int stop = MIN((int)place, N_STOPS - 2);
  const guint32 *ramp = palettes[theme].ramp;
  return pip_colour_mix(pip_colour_from_rgb(ramp[stop]), pip_colour_from_rgb(ramp[stop + 1]),
                        place - stop);
}
