#pragma once

#include "chart/data/error.h"
#include "chart/data/plot.h"

/* The user's choices about how one chart is drawn. */

typedef enum {
  PIP_THEME_COLOUR,
  PIP_THEME_GREYSCALE,
  PIP_THEME_DARK,
  PIP_THEME_PARCHMENT,
  PIP_THEME_BLACK_WHITE,
  PIP_N_THEMES,
} PipTheme;

/* Printed in black ink alone. */
static inline gboolean pip_theme_is_grey(PipTheme theme) {
  return theme == PIP_THEME_GREYSCALE || theme == PIP_THEME_BLACK_WHITE;
}

/* Without tints, nothing may be drawn but in the ink or the paper, and nothing faded. */
static inline gboolean pip_theme_has_tints(PipTheme theme) {
  return theme != PIP_THEME_BLACK_WHITE;
}

/* What tells series apart besides colour. */
typedef enum {
  PIP_TRAIT_LINE,
  PIP_TRAIT_MARKER,
  PIP_TRAIT_FILL,
  PIP_N_TRAITS,
} PipTrait;

typedef enum {
  PIP_LEGEND_AUTO,
  PIP_LEGEND_TOP,
  PIP_LEGEND_BOTTOM,
  PIP_LEGEND_RIGHT,
  PIP_LEGEND_LINE_ENDS,
  PIP_LEGEND_NONE,
  PIP_N_LEGEND_PLACES,
} PipLegendPlace;

typedef enum {
  PIP_CHANCES_PERCENT,
  PIP_CHANCES_ONE_IN,
  PIP_CHANCES_FRACTION,
  PIP_N_CHANCE_FORMS,
} PipChanceForm;

#define PIP_MAX_DECIMALS 6

#define PIP_MIN_TEXT_SIZE 7.0
#define PIP_MAX_TEXT_SIZE 200.0
#define PIP_MAX_MARGIN_MM 100.0

typedef struct {
  double red; /* each from 0 to 1 */
  double green;
  double blue;
  double alpha;
} PipColour;

static inline PipColour pip_colour_from_rgb(guint32 rgb) {
  return (PipColour){(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0, 1};
}

/* "#0072b2" */
char *pip_colour_to_string(PipColour colour);

/* All zero is the default look. Strings are owned. */
typedef struct {
  /* Exports alone follow these; the screen follows the desktop. */
  PipTheme theme;
  char *font;       /* a family; NULL for the theme's */
  double text_size; /* of labels, in points; 0 to suit the size */
  gboolean transparent;
  gboolean has_margin;
  double margin;      /* in millimetres */
  gboolean live_text; /* in SVG */

  PipColour
      colours[PIP_MAX_SERIES]; /* by slot; alpha 0 for the theme's. Grey themes ignore them. */
  GStrv traits[PIP_N_TRAITS];  /* see look-traits.h */
  gboolean no_gridlines;
  gboolean no_stripes; /* behind the rows of tables */

  /* NULL for the plot's own, empty for none. */
  char *title;
  char *subtitle;
  char *caption;
  char *x_title;
  char *y_title;

  /* The X range is also the zoom. Y is in the plot's units, so chances run from 0 to 1. */
  gboolean has_x_min, has_x_max, has_y_min, has_y_max;
  gint64 x_min, x_max;
  double y_min, y_max;

  gboolean log_scale; /* for chances that are not stacked */
  gboolean value_labels;
  char *annotations; /* as pip_annotations_to_text() writes them */
  PipLegendPlace legend;
  GStrv hidden; /* names of series: dimmed in the screen's legend, left out of exports */

  /* How values are written in tables, grids, value labels and the readout. */
  gboolean has_decimals;
  int decimals;
  gboolean no_percent_sign;
  PipChanceForm chances;
  gboolean shading; /* of a grid's cells, by their values */
} PipLook;

PipLook *pip_look_new(void);
PipLook *pip_look_copy(const PipLook *self);
void pip_look_free(PipLook *self);
gboolean pip_look_equal(const PipLook *a, const PipLook *b);

gboolean pip_look_is_hidden(const PipLook *self, const char *series_name);
void pip_look_set_hidden(PipLook *self, const char *series_name, gboolean hidden);

/* Every field as text, for files and the command line, the same in every locale. */
const char *const *pip_look_keys(void);
/* NULL where the field has its default. */
char *pip_look_get(const PipLook *self, const char *key);
/* NULL restores the default. On failure nothing changes. */
gboolean pip_look_set(PipLook *self, const char *key, const char *text, GError **error);

/* The keys that a house style can hold. The others, such as titles, belong to one chart. */
const char *const *pip_look_style_keys(void);
/* As pip_look_get(), but the default of such a key is spelt out. */
char *pip_look_spell(const PipLook *self, const char *key);
/* What a key that takes one of a few words can be, in the order of its enum; else NULL. */
const char *const *pip_look_list_nicks(const char *key);
gboolean pip_look_same_at(const PipLook *a, const PipLook *b, const char *key);
void pip_look_take(PipLook *self, const PipLook *other, const char *key);

/* Nicks are stable; labels are translated. A failure to parse lists the nicks. */
const char *pip_theme_get_label(PipTheme theme);
gboolean pip_theme_parse(const char *nick, PipTheme *theme, GError **error);
const char *pip_legend_place_get_label(PipLegendPlace place);

/* The colour of a slot in a theme, unless the look, which may be NULL, has its own. The screen
 * uses PIP_THEME_COLOUR or PIP_THEME_DARK. */
PipColour pip_look_get_colour(const PipLook *self, PipTheme theme, int slot);
/* The same for a series of a plot. Stacked bands take theirs from a ramp, not from their slots. */
PipColour pip_look_get_series_colour(const PipLook *self, PipTheme theme, const PipPlot *plot,
                                     int series);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipLook, pip_look_free)
