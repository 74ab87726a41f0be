#pragma once

#include "chart/data/error.h"

/* The size and resolution of an export. Plain values: copy them by assignment. */

#define PIP_MAX_IMAGE_SIDE 16384
#define PIP_MAX_IMAGE_PIXELS 100000000
#define PIP_MAX_PAGE_MM 5080 /* the largest page that PDF readers take */
#define PIP_MIN_DPI 10
#define PIP_MAX_DPI 4800

typedef enum {
  PIP_UNIT_MM,
  PIP_UNIT_INCH,
  PIP_UNIT_PIXEL,
  PIP_N_UNITS,
} PipUnit;

typedef struct {
  double value;
  PipUnit unit;
} PipLength;

typedef struct {
  PipLength width;
  PipLength height; /* a value of 0 suits the height to the chart */
  int dpi;
} PipPage;

#define PIP_PAGE_DEFAULT ((PipPage){{85, PIP_UNIT_MM}, {0, PIP_UNIT_MM}, 300})

typedef enum {
  PIP_PRESET_COLUMN,
  PIP_PRESET_PAGE,
  PIP_PRESET_CARD,
  PIP_PRESET_SLIDE,
  PIP_N_PRESETS,
} PipPreset;

/* "85mm", "8,5 cm", "3.5in", "1200px". */
gboolean pip_length_parse(const char *text, PipLength *length, GError **error);
/* "85mm", the same in every locale. */
char *pip_length_to_string(PipLength length);
PipLength pip_length_convert(PipLength length, PipUnit unit, int dpi);
const char *pip_unit_get_nick(PipUnit unit);
const char *pip_unit_get_label(PipUnit unit);

const char *pip_preset_get_label(PipPreset preset);
gboolean pip_preset_parse(const char *nick, PipPreset *preset, GError **error);
/* Leaves the resolution alone. */
void pip_page_apply_preset(PipPage *self, PipPreset preset);
/* PIP_N_PRESETS where the size is no preset's. */
PipPreset pip_page_find_preset(const PipPage *self);
gboolean pip_page_equal(const PipPage *a, const PipPage *b);

/* As for a look. The keys are width, height (which may be "auto") and dpi. */
const char *const *pip_page_keys(void);
char *pip_page_get(const PipPage *self, const char *key);
gboolean pip_page_set(PipPage *self, const char *key, const char *text, GError **error);
