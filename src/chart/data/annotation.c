#include "chart/data/annotation.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/number-text.h"
#include "chart/data/setting.h"

static const char *const kind_nicks[] = {"callout", "value", "across", "down", NULL};

void pip_annotation_clear(PipAnnotation *self) {
  g_free(self->series);
  g_free(self->axis);
  g_free(self->x);
  g_free(self->panel);
  g_free(self->text);
  *self = (PipAnnotation){0};
}

gboolean pip_annotation_set_level(PipAnnotation *self, const char *text, GError **error) {
  double level = 0;
  g_autofree char *unit = pip_setting_split_number(text, &level);
  if (!unit || (*unit && !g_str_equal(unit, "%")))
    return pip_setting_refuse(error, _("“%s” is not a number."), text);
  self->level = level;
  self->in_percent = *unit != '\0';
  return TRUE;
}

static void append_key(GString *line, const char *before, const char *key) {
  g_autoptr(GString) word = g_string_new(key);
  gboolean plain = *key && !strpbrk(key, " \t\r\n\f:=\"") && g_ascii_strcasecmp(key, "at") != 0 &&
                   g_ascii_strcasecmp(key, "in") != 0;
  g_string_replace(word, "\"", "\"\"", 0);
  g_string_append_printf(line, plain ? "%s%s" : "%s\"%s\"", before, word->str);
}

char *pip_annotation_to_text(const PipAnnotation *self) {
  GString *line = g_string_new(kind_nicks[self->kind]);
  const char *before_x = self->kind == PIP_ANNOTATION_DOWN ? " " : " at ";
  if (self->series)
    append_key(line, " ", self->series);
  if (self->kind == PIP_ANNOTATION_ACROSS) {
    g_autofree char *level = pip_format_exact(self->level);
    g_string_append_printf(line, " %s%s", level, self->in_percent ? "%" : "");
  }
  if (self->x && self->axis)
    append_key(line, before_x, self->axis);
  if (self->x)
    append_key(line, self->axis ? "=" : before_x, self->x);
  if (self->panel)
    append_key(line, " in ", self->panel);
  if (self->text && *self->text)
    g_string_append_printf(line, ": %s", self->text);
  return g_strdelimit(g_string_free(line, FALSE), "\r\n", ' ');
}

static void skip_spaces(const char **at) {
  *at += strspn(*at, " \t");
}

static gboolean take_word(const char **at, const char *word) {
  skip_spaces(at);
  if (g_ascii_strncasecmp(*at, word, strlen(word)) != 0 ||
      (g_ascii_isalpha(*word) && !strchr(" \t", (*at)[2])))
    return FALSE;
  *at += strlen(word);
  return TRUE;
}

/* NULL where none follows, or its quotes are not closed. */
static char *take_key(const char **at) {
  skip_spaces(at);
  if (**at != '"') {
    gsize length = strcspn(*at, " \t:=\"");
    *at += length;
    return length ? g_strndup(*at - length, length) : NULL;
  }
  g_autoptr(GString) key = g_string_new(NULL);
  for (const char *c = *at + 1; *c; c++) {
    if (*c == '"' && *++c != '"') {
      *at = c;
      return g_string_free(g_steal_pointer(&key), FALSE);
    }
    g_string_append_c(key, *c);
  }
  return NULL;
}

static gboolean take_x(PipAnnotation *self, const char **at) {
  self->x = take_key(at);
  if (self->x && take_word(at, "=")) {
    self->axis = self->x;
    self->x = take_key(at);
  }
  return self->x != NULL;
}

static gboolean take_place(PipAnnotation *self, const char **at) {
  gboolean has_x = take_word(at, "at");
  if (self->kind == PIP_ANNOTATION_DOWN)
    return take_x(self, at);
  if (self->kind == PIP_ANNOTATION_ACROSS) {
    g_autofree char *level = take_key(at);
    gboolean read = level && pip_annotation_set_level(self, level, NULL);
    self->in_percent |= take_word(at, "%");
    return read;
  }
  const char *ahead = *at;
  if (!has_x && !take_word(&ahead, "in")) {
    self->series = take_key(at);
    has_x = take_word(at, "at");
  }
  return has_x ? take_x(self, at) : self->kind == PIP_ANNOTATION_VALUE;
}

static gboolean parse_line(PipAnnotation *self, const char *line, GError **error) {
  const char *at = line;
  g_autofree char *nick = take_key(&at);
  int kind = 0;
  if (!pip_setting_parse_choice(nick ? nick : line, kind_nicks, &kind, error))
    return FALSE;
  self->kind = kind;
  gboolean placed = take_place(self, &at);
  if (placed && take_word(&at, "in")) {
    self->panel = take_key(&at);
    placed = self->panel != NULL;
  }
  gboolean has_text = self->kind != PIP_ANNOTATION_VALUE && take_word(&at, ":");
  skip_spaces(&at);
  if (has_text && *at)
    self->text = g_strdup(at);
  static const char *const samples[] = {"callout roll-1 at 4: …", "value roll-1 at 4",
                                        "across 50%: …", "down 4: …"};
  return (placed && (has_text || !*at)) ||
         pip_setting_refuse(error, _("“%s” is not an annotation such as “%s”."), line,
                            samples[kind]);
}

GArray *pip_annotations_parse(const char *text, GError **error) {
  g_autoptr(GArray) annotations = g_array_new(FALSE, TRUE, sizeof(PipAnnotation));
  g_array_set_clear_func(annotations, (GDestroyNotify)pip_annotation_clear);
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
  g_auto(GStrv) lines = g_strsplit_set(valid, "\r\n", -1);
  for (char **line = lines; *line; line++) {
    if (!*g_strstrip(*line))
      continue;
    if (annotations->len == PIP_MAX_ANNOTATIONS) {
      pip_setting_refuse(error, _("A chart can have %d annotations at most."), PIP_MAX_ANNOTATIONS);
      return NULL;
    }
    g_array_set_size(annotations, annotations->len + 1);
    if (!parse_line(&g_array_index(annotations, PipAnnotation, annotations->len - 1), *line, error))
      return NULL;
  }
  return g_steal_pointer(&annotations);
}

char *pip_annotations_to_text(const GArray *annotations) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < annotations->len; i++) {
    g_autofree char *line = pip_annotation_to_text(&g_array_index(annotations, PipAnnotation, i));
    g_string_append_printf(text, "%s%s", i ? "\n" : "", line);
  }
  return g_string_free(text, text->len == 0);
}
