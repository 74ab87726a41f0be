#include "chart/data/folio.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/number-text.h"
#include "chart/data/look.h"
#include "chart/data/setting.h"

static const char *const keys[] = {"paper",   "landscape", "margin",    "gap",
                                   "columns", "heading",   "text-size", NULL};
static const char *const paper_nicks[] = {"a3", "a4", "a5", "a6", "letter", "half-letter", NULL};
static const char *const switch_nicks[] = {"false", "true", NULL};

typedef enum {
  KEY_PAPER,
  KEY_LANDSCAPE,
  KEY_MARGIN,
  KEY_GAP,
  KEY_COLUMNS,
  KEY_HEADING,
  KEY_TEXT_SIZE,
} Key;

static const struct {
  const char *label;
  PipUnit unit;
  double width;
  double height;
} papers[] = {
    {NC_("paper", "A3"), PIP_UNIT_MM, 297, 420},
    {NC_("paper", "A4"), PIP_UNIT_MM, 210, 297},
    {NC_("paper", "A5"), PIP_UNIT_MM, 148, 210},
    {NC_("paper", "A6"), PIP_UNIT_MM, 105, 148},
    {NC_("paper", "US Letter"), PIP_UNIT_INCH, 8.5, 11},
    {NC_("paper", "Half Letter"), PIP_UNIT_INCH, 5.5, 8.5},
    {NC_("paper", "Other")},
};

static double to_mm(PipLength length) {
  return pip_length_convert(length, PIP_UNIT_MM, 1).value;
}

const char *pip_paper_get_label(PipPaper paper) {
  return g_dpgettext2(NULL, "paper", papers[paper].label);
}

void pip_folio_get_size(const PipFolio *self, PipLength *width, PipLength *height) {
  gboolean own = self->paper == PIP_PAPER_OTHER;
  PipUnit unit = papers[self->paper].unit;
  PipLength across = own ? self->width : (PipLength){papers[self->paper].width, unit};
  PipLength down = own ? self->height : (PipLength){papers[self->paper].height, unit};
  gboolean turned = self->landscape && to_mm(across) < to_mm(down);
  *width = turned ? down : across;
  *height = turned ? across : down;
}

const char *const *pip_folio_keys(void) {
  return keys;
}

static char *format_key(const PipFolio *self, Key key) {
  switch (key) {
  case KEY_PAPER: {
    if (self->paper != PIP_PAPER_OTHER)
      return g_strdup(paper_nicks[self->paper]);
    g_autofree char *width = pip_length_to_string(self->width);
    g_autofree char *height = pip_length_to_string(self->height);
    return g_strconcat(width, " x ", height, NULL);
  }
  case KEY_LANDSCAPE:
    return g_strdup(switch_nicks[self->landscape != FALSE]);
  case KEY_MARGIN:
    return pip_length_to_string(self->margin);
  case KEY_GAP:
    return pip_length_to_string(self->gap);
  case KEY_COLUMNS:
    return g_strdup_printf("%d", self->columns);
  case KEY_HEADING:
    return g_strdup(switch_nicks[self->heading != FALSE]);
  case KEY_TEXT_SIZE:
    return self->text_size > 0 ? pip_format_exact(self->text_size) : g_strdup("auto");
  }
  g_return_val_if_reached(NULL);
}

static gboolean agree(const PipFolio *a, const PipFolio *b, Key key) {
  g_autofree char *ours = format_key(a, key);
  g_autofree char *theirs = format_key(b, key);
  return g_str_equal(ours, theirs);
}

gboolean pip_folio_equal(const PipFolio *a, const PipFolio *b) {
  for (int key = 0; keys[key]; key++)
    if (!agree(a, b, key))
      return FALSE;
  return TRUE;
}

char *pip_folio_get(const PipFolio *self, const char *key) {
  int index = 0;
  if (!pip_setting_parse_choice(key, keys, &index, NULL))
    g_return_val_if_reached(NULL);
  return agree(self, &PIP_FOLIO_DEFAULT, index) ? NULL : format_key(self, index);
}

static gboolean parse_on_paper(const char *text, PipLength *length) {
  return pip_length_parse(text, length, NULL) && length->unit != PIP_UNIT_PIXEL &&
         to_mm(*length) <= PIP_MAX_PAGE_MM;
}

/* "120mm x 180mm", or with the unit once: "6×9in". */
static gboolean parse_paper(PipFolio *self, const char *text, GError **error) {
  int paper = 0;
  if (pip_setting_parse_choice(text, paper_nicks, &paper, NULL)) {
    self->paper = paper;
    return TRUE;
  }
  g_auto(GStrv) sides = g_regex_split_simple("[xX*]|×", text, G_REGEX_RAW, 0);
  if (g_strv_length(sides) == 2) {
    double number = 0;
    g_autofree char *first_unit = pip_setting_split_number(sides[0], &number);
    g_autofree char *unit = pip_setting_split_number(sides[1], &number);
    g_autofree char *first = g_strconcat(sides[0], first_unit && !*first_unit ? unit : "", NULL);
    self->paper = PIP_PAPER_OTHER;
    if (parse_on_paper(first, &self->width) && parse_on_paper(sides[1], &self->height))
      return TRUE;
  }
  g_autofree char *names = g_strjoinv(", ", (char **)paper_nicks);
  return pip_setting_refuse(
      error, _("“%s” is not one of %s, nor a size such as 120mm x 180mm, up to %d mm a side."),
      text, names, PIP_MAX_PAGE_MM);
}

static gboolean parse_space(const char *text, PipLength *length, GError **error) {
  double number = 0;
  g_autofree char *unit = pip_setting_split_number(text, &number);
  *length = (PipLength){0, PIP_UNIT_MM};
  return (unit && number == 0) || parse_on_paper(text, length) ||
         pip_setting_refuse(error, _("“%s” is not a length such as 10mm or 0.5in."), text);
}

static gboolean parse_key(PipFolio *self, Key key, const char *text, GError **error) {
  switch (key) {
  case KEY_PAPER:
    return parse_paper(self, text, error);
  case KEY_LANDSCAPE:
    return pip_setting_parse_choice(text, switch_nicks, &self->landscape, error);
  case KEY_MARGIN:
    return parse_space(text, &self->margin, error);
  case KEY_GAP:
    return parse_space(text, &self->gap, error);
  case KEY_COLUMNS: {
    gint64 columns = 0;
    gboolean read = pip_setting_parse_integer(text, 1, PIP_MAX_FOLIO_COLUMNS, &columns, error);
    self->columns = (int)columns;
    return read;
  }
  case KEY_HEADING:
    return pip_setting_parse_choice(text, switch_nicks, &self->heading, error);
  case KEY_TEXT_SIZE: {
    g_autoptr(PipLook) look = pip_look_new();
    gboolean read = pip_look_set(look, keys[key], text, error);
    self->text_size = look->text_size;
    return read;
  }
  }
  g_return_val_if_reached(FALSE);
}

gboolean pip_folio_set(PipFolio *self, const char *key, const char *text, GError **error) {
  int index = 0;
  if (!pip_setting_parse_choice(key, keys, &index, error))
    return FALSE;
  g_autofree char *usual = format_key(&PIP_FOLIO_DEFAULT, index);
  PipFolio changed = *self;
  if (!parse_key(&changed, index, text ? text : usual, error))
    return FALSE;
  *self = changed;
  return TRUE;
}
