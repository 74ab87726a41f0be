/* A text of many lines is written below its key, each line after a bar:
 *
 *   steps=
 *   | roll 3d6 as pool
 *   | result pool
 */

#include "study/file-lines.h"

#include "study/private.h"

void pip_key_file_set_lines(GKeyFile *file, const char *group, const char *key, const char *text) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  g_autoptr(GString) value = g_string_new(NULL);

  /* The reader takes one carriage return for a part of the line end. */
  for (char **line = lines; *line; line++)
    g_string_append_printf(value, "\n|%s%s%s", **line ? " " : "", *line,
                           g_str_has_suffix(*line, "\r") ? "\r" : "");
  g_key_file_set_value(file, group, key, value->str);
}

static void append_escaped(GString *out, const char *start, const char *end) {
  static const char special[] = " \t\r\\";

  for (const char *at = start; at < end; at++) {
    const char *found = strchr(special, *at);
    if (found)
      g_string_append_c(out, '\\');
    g_string_append_c(out, found ? "str\\"[found - special] : *at);
  }
}

char pip_find_line_end(const char *text) {
  const char *first = text + strcspn(text, "\r\n");
  return *first == '\r' && first[strspn(first, "\r")] != '\n' ? '\r' : '\n';
}

/* " roll1  ATTACK 2" is "Roll 1 Attack 2". What follows another first word may be a name. */
static char *spell_group(const char *start, const char *end) {
  g_autofree char *written = g_strstrip(g_strndup(start, end - start));
  GString *name = g_string_new(NULL);
  const char *at = written;

  do {
    gsize length = 0;
    while (g_ascii_isalpha(*at) ? g_ascii_isalpha(at[length]) : g_ascii_isdigit(at[length]))
      length++;
    if (length == 0)
      break;
    g_string_append_c(name, g_ascii_toupper(*at));
    for (gsize i = 1; i < length; i++)
      g_string_append_c(name, g_ascii_tolower(at[i]));
    at += length + strspn(at + length, " \t");
    g_string_append(name, *at ? " " : "");
  } while (g_str_has_prefix(name->str, "Roll "));
  return g_string_free(g_string_append(name, at), FALSE);
}

/* In lower case, but for a name that the user gave. */
static char *spell_key(const char *start, const char *end) {
  static const char *const before_names[] = {PIP_INPUT_KEY_PREFIX, PIP_COLUMN_KEY_PREFIX};
  char *key = g_strchomp(g_strndup(start, end - start));
  gsize length = strlen(key);

  for (gsize i = 0; i < G_N_ELEMENTS(before_names); i++)
    if (g_ascii_strncasecmp(key, before_names[i], strlen(before_names[i])) == 0)
      length = strlen(before_names[i]);
  for (gsize i = 0; i < length; i++)
    key[i] = g_ascii_tolower(key[i]);
  return key;
}

static const char *skip_spaces(const char *start, const char *end) {
  while (start < end && g_ascii_isspace(*start))
    start++;
  return start;
}

static void classify(PipFileLine *line) {
  const char *start = line->start;
  const char *end = line->end;
  const char *mark = memchr(start, *start == '[' ? ']' : '=', end - start);
  const char *rest = mark ? skip_spaces(mark + 1, end) : end;

  line->kind = PIP_LINE_UNREADABLE;
  line->rest = end;
  if (start == end) {
    line->kind = PIP_LINE_BLANK;
  } else if (*start == '#' || *start == '|') {
    line->kind = *start == '#' ? PIP_LINE_COMMENT : PIP_LINE_TEXT;
  } else if (*start == '[' && mark && (rest == end || *rest == '#')) {
    line->kind = PIP_LINE_GROUP;
    line->name = spell_group(start + 1, mark);
    line->rest = rest;
  } else if (g_ascii_isalnum(*start) && mark) {
    line->kind = PIP_LINE_KEY;
    line->name = spell_key(start, mark);
    line->rest = rest;
  }
}

static void clear_line(gpointer line) {
  g_free(((PipFileLine *)line)->name);
}

GArray *pip_file_lines_split(const char *text) {
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(PipFileLine));
  const char *line_end = pip_find_line_end(text) == '\r' ? "\r\n" : "\n";
  const char *group = "";

  g_array_set_clear_func(lines, clear_line);
  for (const char *at = text, *next = NULL; *at; at = next + (*next != '\0')) {
    next = at + strcspn(at, line_end);
    const char *end = next - (next > at && next[-1] == '\r');
    PipFileLine line = {.start = skip_spaces(at, end), .end = end};
    classify(&line);
    line.group = group = line.kind == PIP_LINE_GROUP ? line.name : group;
    g_array_append_val(lines, line);
  }
  return lines;
}

GString *pip_file_lines_fold(const GArray *lines) {
  GString *out = g_string_new(NULL);
  const char *joint = NULL; /* what goes before a further line of the text, if one may follow */

  for (guint i = 0; i < lines->len; i++) {
    const PipFileLine *line = &g_array_index(lines, PipFileLine, i);
    if (line->kind == PIP_LINE_BLANK || line->kind == PIP_LINE_COMMENT)
      continue;
    if (line->kind == PIP_LINE_TEXT && joint) {
      const char *start = line->start + 1;
      g_string_append(out, joint);
      append_escaped(out, start + (start < line->end && *start == ' '), line->end);
      joint = "\\n";
      continue;
    }

    joint = line->kind == PIP_LINE_KEY && line->rest == line->end ? "" : NULL;
    if (line->kind == PIP_LINE_GROUP) {
      g_string_append_printf(out, "\n[%s]", line->name);
    } else if (line->kind == PIP_LINE_KEY) {
      g_string_append_printf(out, "\n%s=", line->name);
      g_string_append_len(out, line->rest, line->end - line->rest);
    } else {
      g_string_append_len(g_string_append_c(out, '\n'), line->start, line->end - line->start);
    }
  }
  return g_string_append_c(out, '\n');
}
