/* A look's fields as text, for study files and the command line. */

#include "chart/data/look.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"
#include "chart/data/annotation.h"
#include "chart/data/look-traits.h"
#include "chart/data/setting.h"

static const char *const theme_nicks[] = {"colour",    "greyscale",   "dark",
                                          "parchment", "black-white", NULL};
static const char *const legend_nicks[] = {"auto",      "top",  "bottom", "right",
                                           "line-ends", "none", NULL};
static const char *const chance_nicks[] = {"percent", "one-in", "fraction", NULL};
static const char *const decimal_nicks[] = {"auto", "0", "1", "2", "3", "4", "5", "6", NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(decimal_nicks) == PIP_MAX_DECIMALS + 3);
static const char *const switch_nicks[] = {"false", "true", NULL};

typedef enum {
  FIELD_THEME,
  FIELD_LEGEND,
  FIELD_CHANCES,
  FIELD_SWITCH,
  FIELD_OFF_SWITCH, /* on by default: the member is set where it is off */
  FIELD_DECIMALS,
  FIELD_TEXT,
  FIELD_TEXT_SIZE,
  FIELD_X_BOUND,
  FIELD_Y_BOUND,
  FIELD_MARGIN,
  FIELD_COLOURS,
  FIELD_TRAITS,
  FIELD_HIDDEN,
  FIELD_ANNOTATIONS,
} FieldKind;

typedef struct {
  const char *key;
  FieldKind kind;
  gsize offset;
  gsize switch_offset; /* of a bound's has_… */
  const char *plain;   /* the default of a key that a house style can hold, spelt out */
  const char *const *nicks;
} Field;

#define AT(member) offsetof(PipLook, member)

static const Field fields[] = {
    {"theme", FIELD_THEME, .plain = "colour", .nicks = theme_nicks},
    {"font", FIELD_TEXT, AT(font), .plain = ""},
    {"text-size", FIELD_TEXT_SIZE, .plain = "auto"},
    {"transparent", FIELD_SWITCH, AT(transparent), .plain = "false"},
    {"colours", FIELD_COLOURS, .plain = ""},
    {"lines", FIELD_TRAITS, AT(traits[PIP_TRAIT_LINE]), .plain = "auto"},
    {"markers", FIELD_TRAITS, AT(traits[PIP_TRAIT_MARKER]), .plain = "auto"},
    {"fills", FIELD_TRAITS, AT(traits[PIP_TRAIT_FILL]), .plain = "auto"},
    {"gridlines", FIELD_OFF_SWITCH, AT(no_gridlines), .plain = "true"},
    {"stripes", FIELD_OFF_SWITCH, AT(no_stripes), .plain = "true"},
    {"margin", FIELD_MARGIN, .plain = "auto"},
    {"live-text", FIELD_SWITCH, AT(live_text), .plain = "false"},
    {"title", FIELD_TEXT, AT(title)},
    {"subtitle", FIELD_TEXT, AT(subtitle)},
    {"caption", FIELD_TEXT, AT(caption)},
    {"x-title", FIELD_TEXT, AT(x_title)},
    {"y-title", FIELD_TEXT, AT(y_title)},
    {"x-min", FIELD_X_BOUND, AT(x_min), AT(has_x_min)},
    {"x-max", FIELD_X_BOUND, AT(x_max), AT(has_x_max)},
    {"y-min", FIELD_Y_BOUND, AT(y_min), AT(has_y_min)},
    {"y-max", FIELD_Y_BOUND, AT(y_max), AT(has_y_max)},
    {"log-scale", FIELD_SWITCH, AT(log_scale)},
    {"value-labels", FIELD_SWITCH, AT(value_labels), .plain = "false"},
    {"legend", FIELD_LEGEND, .plain = "auto", .nicks = legend_nicks},
    {"hidden-series", FIELD_HIDDEN},
    {"decimals", FIELD_DECIMALS, .plain = "auto", .nicks = decimal_nicks},
    {"percent-sign", FIELD_OFF_SWITCH, AT(no_percent_sign), .plain = "true"},
    {"chances", FIELD_CHANCES, .plain = "percent", .nicks = chance_nicks},
    {"shading", FIELD_SWITCH, AT(shading), .plain = "false"},
    {"annotations", FIELD_ANNOTATIONS, AT(annotations)},
};

static const char *const *list_keys(gboolean of_style) {
  static const char *keys[2][G_N_ELEMENTS(fields) + 1];
  static gsize filled;
  if (g_once_init_enter(&filled)) {
    for (gsize i = 0, n_style = 0; i < G_N_ELEMENTS(fields); i++) {
      keys[FALSE][i] = fields[i].key;
      if (fields[i].plain)
        keys[TRUE][n_style++] = fields[i].key;
    }
    g_once_init_leave(&filled, 1);
  }
  return keys[of_style];
}

const char *const *pip_look_keys(void) {
  return list_keys(FALSE);
}

const char *const *pip_look_style_keys(void) {
  return list_keys(TRUE);
}

static const Field *find_field(const char *key) {
  for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
    if (g_str_equal(fields[i].key, key))
      return &fields[i];
  return NULL;
}

const char *const *pip_look_list_nicks(const char *key) {
  return find_field(key)->nicks;
}

gboolean pip_theme_parse(const char *nick, PipTheme *theme, GError **error) {
  static const char *const american_nicks[] = {"color", "grayscale", NULL};
  int index = 0;
  if (!pip_setting_parse_choice(nick, american_nicks, &index, NULL) &&
      !pip_setting_parse_choice(nick, theme_nicks, &index, error))
    return FALSE;
  *theme = index;
  return TRUE;
}

char *pip_colour_to_string(PipColour colour) {
  return g_strdup_printf("#%02lx%02lx%02lx", lround(colour.red * 255), lround(colour.green * 255),
                         lround(colour.blue * 255));
}

/* "#0072b2;;#009e73": by slot, empty for the theme's. */
static char *format_colours(const PipLook *self) {
  int length = PIP_MAX_SERIES;
  while (length > 0 && self->colours[length - 1].alpha == 0)
    length--;
  GString *text = g_string_new(NULL);
  for (int i = 0; i < length; i++) {
    g_autofree char *colour = pip_colour_to_string(self->colours[i]);
    g_string_append_printf(text, "%s%s", i > 0 ? ";" : "",
                           self->colours[i].alpha > 0 ? colour : "");
  }
  return g_string_free(text, length == 0);
}

static gboolean parse_colours(PipLook *self, const char *text, GError **error) {
  PipColour colours[PIP_MAX_SERIES] = {0};
  g_auto(GStrv) words = g_strsplit_set(text ? text : "", ";,", -1);
  for (int i = 0; words[i]; i++) {
    const char *word = g_strstrip(words[i]);
    guint64 rgb = 0;
    if (!*word)
      continue;
    if (i >= PIP_MAX_SERIES)
      return pip_setting_refuse(error, _("There are more colours than the limit of %d."),
                                PIP_MAX_SERIES);
    if (word[0] != '#' || strlen(word) != 7 ||
        !g_ascii_string_to_unsigned(word + 1, 16, 0, 0xffffff, &rgb, NULL))
      return pip_setting_refuse(error, _("“%s” is not a colour such as #0072b2."), word);
    colours[i] = pip_colour_from_rgb(rgb);
  }
  memcpy(self->colours, colours, sizeof colours);
  return TRUE;
}

/* Each name ends in a semicolon; one within a name, and a backslash, follow a backslash. */
static char *format_list(GStrv names) {
  GString *text = g_string_new(NULL);
  for (char **name = names; name && *name; name++) {
    for (const char *c = *name; *c; c++) {
      if (*c == ';' || *c == '\\')
        g_string_append_c(text, '\\');
      g_string_append_c(text, *c);
    }
    g_string_append_c(text, ';');
  }
  return g_string_free(text, text->len == 0);
}

static GStrv parse_list(const char *text) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autoptr(GString) name = g_string_new(NULL);
  for (const char *c = text; c && *c; c++) {
    if (*c == ';') {
      g_strv_builder_add(names, name->str);
      g_string_truncate(name, 0);
      continue;
    }
    if (*c == '\\' && c[1])
      c++;
    g_string_append_c(name, *c);
  }
  if (name->len > 0)
    g_strv_builder_add(names, name->str);
  return g_strv_builder_end(names);
}

static char *format_margin(const PipLook *self) {
  g_autofree char *number = pip_format_exact(self->margin);
  return self->has_margin ? g_strconcat(number, "mm", NULL) : NULL;
}

static gboolean parse_margin(PipLook *self, const char *text, GError **error) {
  static const char *const units[] = {"mm", "cm", "in", "pt", NULL};
  static const double unit_mm[] = {1, 10, 25.4, 25.4 / 72};
  gboolean given = text && g_ascii_strcasecmp(text, "auto") != 0;
  double number = 0;
  int index = 0;
  g_autofree char *unit = given ? pip_setting_split_number(text, &number) : NULL;
  gboolean known =
      unit && ((number == 0 && !*unit) || pip_setting_parse_choice(unit, units, &index, NULL));
  double mm = round(number * unit_mm[index] * 1000) / 1000;
  if (given && (!known || mm < 0 || mm > PIP_MAX_MARGIN_MM))
    return pip_setting_refuse(error, _("“%s” is not a margin from 0 to %d mm, such as 2mm or 6pt."),
                              text, (int)PIP_MAX_MARGIN_MM);
  self->has_margin = given;
  self->margin = fabs(mm);
  return TRUE;
}

char *pip_look_get(const PipLook *self, const char *key) {
  const Field *field = find_field(key);
  g_return_val_if_fail(field, NULL);
  const void *member = G_STRUCT_MEMBER_P(self, field->offset);
  if (field->switch_offset && !G_STRUCT_MEMBER(gboolean, self, field->switch_offset))
    return NULL;

  switch (field->kind) {
  case FIELD_THEME:
    return self->theme ? g_strdup(theme_nicks[self->theme]) : NULL;
  case FIELD_LEGEND:
    return self->legend ? g_strdup(legend_nicks[self->legend]) : NULL;
  case FIELD_SWITCH:
    return *(const gboolean *)member ? g_strdup("true") : NULL;
  case FIELD_OFF_SWITCH:
    return *(const gboolean *)member ? g_strdup("false") : NULL;
  case FIELD_CHANCES:
    return self->chances ? g_strdup(chance_nicks[self->chances]) : NULL;
  case FIELD_DECIMALS:
    return self->has_decimals ? g_strdup_printf("%d", self->decimals) : NULL;
  case FIELD_TEXT:
  case FIELD_ANNOTATIONS:
    return g_strdup(*(char *const *)member);
  case FIELD_TEXT_SIZE:
    return self->text_size > 0 ? pip_format_exact(self->text_size) : NULL;
  case FIELD_X_BOUND:
    return g_strdup_printf("%" G_GINT64_FORMAT, *(const gint64 *)member);
  case FIELD_Y_BOUND:
    return pip_format_exact(*(const double *)member);
  case FIELD_COLOURS:
    return format_colours(self);
  case FIELD_MARGIN:
    return format_margin(self);
  case FIELD_TRAITS:
    return format_list(*(const GStrv *)member);
  case FIELD_HIDDEN:
    return format_list(self->hidden);
  }
  g_return_val_if_reached(NULL);
}

char *pip_look_spell(const PipLook *self, const char *key) {
  char *text = pip_look_get(self, key);
  return text ? text : g_strdup(find_field(key)->plain);
}

static gboolean parse_text_size(const char *text, double *size, GError **error) {
  double points = 0;
  if (text && !g_str_equal(text, "auto")) {
    g_autofree char *unit = pip_setting_split_number(text, &points);
    if (!unit || (*unit && !g_str_equal(unit, "pt")) || points < PIP_MIN_TEXT_SIZE ||
        points > PIP_MAX_TEXT_SIZE)
      return pip_setting_refuse(error, _("“%s” is not a text size from %d to %d points."), text,
                                (int)PIP_MIN_TEXT_SIZE, (int)PIP_MAX_TEXT_SIZE);
  }
  *size = points;
  return TRUE;
}

static gboolean parse_y_bound(const char *text, double *bound, GError **error) {
  double number = 0;
  g_autofree char *unit = pip_setting_split_number(text, &number);
  if (!unit || (*unit && !g_str_equal(unit, "%")))
    return pip_setting_refuse(error, _("“%s” is not a number."), text);
  *bound = *unit ? number / 100 : number;
  return TRUE;
}

static gboolean parse_decimals(PipLook *self, const char *text, GError **error) {
  int index = 0;
  if (text && !pip_setting_parse_choice(text, decimal_nicks, &index, error))
    return FALSE;
  self->has_decimals = index > 0;
  self->decimals = MAX(index - 1, 0);
  return TRUE;
}

static gboolean parse_annotations(PipLook *self, const char *text, GError **error) {
  g_autoptr(GArray) annotations = pip_annotations_parse(text, error);
  if (!annotations)
    return FALSE;
  g_free(self->annotations);
  self->annotations = pip_annotations_to_text(annotations);
  return TRUE;
}

static gboolean parse_field(PipLook *self, const Field *field, const char *text, GError **error) {
  void *member = G_STRUCT_MEMBER_P(self, field->offset);
  int index = 0;
  switch (field->kind) {
  case FIELD_THEME:
    return pip_theme_parse(text ? text : theme_nicks[0], &self->theme, error);
  case FIELD_LEGEND:
    if (text && !pip_setting_parse_choice(text, legend_nicks, &index, error))
      return FALSE;
    self->legend = index;
    return TRUE;
  case FIELD_SWITCH:
    return pip_setting_parse_choice(text ? text : "false", switch_nicks, member, error);
  case FIELD_OFF_SWITCH:
    if (!pip_setting_parse_choice(text ? text : "true", switch_nicks, &index, error))
      return FALSE;
    *(gboolean *)member = !index;
    return TRUE;
  case FIELD_CHANCES:
    if (text && !pip_setting_parse_choice(text, chance_nicks, &index, error))
      return FALSE;
    self->chances = index;
    return TRUE;
  case FIELD_DECIMALS:
    return parse_decimals(self, text, error);
  case FIELD_TEXT: {
    char *copy = text && g_strcmp0(text, field->plain) != 0 ? g_utf8_make_valid(text, -1) : NULL;
    g_free(*(char **)member);
    *(char **)member = copy;
    return TRUE;
  }
  case FIELD_TEXT_SIZE:
    return parse_text_size(text, &self->text_size, error);
  case FIELD_X_BOUND:
    return !text || pip_setting_parse_integer(text, G_MININT64, G_MAXINT64, member, error);
  case FIELD_Y_BOUND:
    return !text || parse_y_bound(text, member, error);
  case FIELD_ANNOTATIONS:
    return parse_annotations(self, text, error);
  case FIELD_COLOURS:
    return parse_colours(self, text, error);
  case FIELD_MARGIN:
    return parse_margin(self, text, error);
  case FIELD_TRAITS: {
    g_auto(GStrv) entries = parse_list(text);
    return pip_look_set_traits(self, (GStrv *)member - self->traits, (const char *const *)entries,
                               error);
  }
  case FIELD_HIDDEN:
    g_strfreev(self->hidden);
    self->hidden = parse_list(text);
    return TRUE;
  }
  g_return_val_if_reached(FALSE);
}

gboolean pip_look_set(PipLook *self, const char *key, const char *text, GError **error) {
  int index = 0;
  if (!pip_setting_parse_choice(key, pip_look_keys(), &index, error))
    return FALSE;
  const Field *field = &fields[index];
  if (!parse_field(self, field, text, error))
    return FALSE;
  if (field->switch_offset)
    G_STRUCT_MEMBER(gboolean, self, field->switch_offset) = text != NULL;
  return TRUE;
}
