#include "study/file-kind.h"

#include "study/file-lines.h"
#include "study/file.h"

#define TEXT_SUFFIX ".txt"

static gboolean has_suffix(const char *name, const char *suffix) {
  gsize length = strlen(name);
  return length >= strlen(suffix) &&
         g_ascii_strcasecmp(name + length - strlen(suffix), suffix) == 0;
}

gboolean pip_is_text_file_name(const char *name) {
  return has_suffix(name, TEXT_SUFFIX);
}

static char *drop_text_suffix(const char *name) {
  return g_strndup(name, strlen(name) - (pip_is_text_file_name(name) ? strlen(TEXT_SUFFIX) : 0));
}

gboolean pip_is_source_file_name(const char *name) {
  g_autofree char *own = drop_text_suffix(name);
  return pip_mechanic_find_for_file(own) || has_suffix(own, PIP_STUDY_SUFFIX);
}

/* No script begins with a bracket. */
gboolean pip_file_begins_as_study(GFile *file) {
  g_autofree char *text = pip_read_program(file, NULL);
  g_autoptr(GArray) lines = pip_file_lines_split(text ? text : "");

  for (guint i = 0; i < lines->len; i++) {
    const PipFileLine *line = &g_array_index(lines, PipFileLine, i);
    if (line->kind != PIP_LINE_BLANK && line->kind != PIP_LINE_COMMENT)
      return line->kind == PIP_LINE_GROUP;
  }
  return FALSE;
}

const PipMechanic *pip_file_query_language(GFile *file) {
  g_autofree char *name = g_file_get_basename(file);
  g_autofree char *own = drop_text_suffix(name ? name : "");

  if (name && pip_is_text_file_name(name) && !pip_is_source_file_name(name))
    return pip_file_begins_as_study(file) ? NULL : &pip_mechanic_script;
  return pip_mechanic_find_for_file(own);
}

char *pip_file_name_get_stem(const char *name) {
  g_autofree char *base = g_path_get_basename(name);
  char *stem = pip_is_source_file_name(base) ? drop_text_suffix(base) : g_strdup(base);
  char *dot = strrchr(stem, '.');

  if (dot && dot != stem)
    *dot = '\0';
  return stem;
}
