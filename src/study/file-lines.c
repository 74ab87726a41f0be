/* A text of many lines is written below its key, each line after a bar:
 *
 *   steps=
 *   | roll 3d6 as pool
 *   | result pool
 */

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

/* Whether the line is a key without a value. */
static gboolean opens_text(const char *start, const char *end) {
  while (end > start && g_ascii_isspace(end[-1]))
    end--;
  return end > start && *start != '#' && memchr(start, '=', end - start) == end - 1;
}

GString *pip_key_file_fold_lines(const char *text, gsize length) {
  GString *out = g_string_sized_new(length);
  const char *joint = NULL; /* what goes before a further line of the text, if one may follow */

  for (const char *line = text, *next = NULL; line < text + length; line = next + 1) {
    next = memchr(line, '\n', text + length - line);
    next = next ? next : text + length;
    const char *end = next - (next > line && next[-1] == '\r');
    const char *start = line;
    while (start < end && g_ascii_isspace(*start))
      start++;

    if (joint && start < end && *start == '|') {
      g_string_append(out, joint);
      append_escaped(out, start + (start + 1 < end && start[1] == ' ' ? 2 : 1), end);
      joint = "\\n";
    } else if (start < end) {
      g_string_append_len(g_string_append_c(out, '\n'), start, end - start);
      joint = opens_text(start, end) ? "" : NULL;
    }
  }
  return g_string_append_c(out, '\n');
}
