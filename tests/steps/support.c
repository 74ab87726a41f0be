#include "support.h"

static void case_free(gpointer data) {
  StepsCase *self = data;
  g_free(self->name);
  g_free(self->text);
  pip_bindings_free(self->knobs);
  g_strfreev(self->expectations);
  g_free(self);
}

static StepsCase *read_case(const char *entry) {
  const char *text = strchr(entry, '\n') + 1, *end = strstr(entry, "\n--\n");
  StepsCase *self = g_new(StepsCase, 1);
  *self = (StepsCase){g_strndup(entry, text - 1 - entry), g_strndup(text, end + 1 - text),
                      pip_bindings_new(), g_strsplit(end + 4, "\n", -1)};
  for (char **line = self->expectations; *line; line++) {
    g_auto(GStrv) words = g_strsplit(*line, " ", 3);
    if (g_str_has_prefix(*line, "set "))
      pip_bindings_set(self->knobs, words[1], g_ascii_strtoll(words[2], NULL, 10));
  }
  return self;
}

void add_case_tests(const char *path, void (*test)(const StepsCase *self)) {
  g_autofree char *file = g_test_build_filename(G_TEST_DIST, "steps", "cases.txt", NULL);
  g_autofree char *contents = NULL;
  g_assert_true(g_file_get_contents(file, &contents, NULL, NULL));
  g_auto(GStrv) entries = g_strsplit(contents, "\n== ", -1);
  g_assert_cmpuint(g_strv_length(entries), >, 62);
  for (char **entry = entries + 1; *entry; entry++) {
    StepsCase *self = read_case(*entry);
    g_autofree char *name = g_strconcat(path, "/", self->name, NULL);
    g_test_add_data_func_full(name, self, (GTestDataFunc)test, case_free);
  }
}

const char *case_find(const StepsCase *self, const char *word) {
  gsize length = strlen(word);
  for (char **line = self->expectations; *line; line++)
    if (g_str_has_prefix(*line, word))
      return *line + length + ((*line)[length] == ' ');
  return NULL;
}

char *describe_error(const GError *error, const char *text) {
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);
  if (remark->place.start < 0)
    return g_strdup(error->message);
  g_assert_cmpint(remark->place.end, <=, strlen(text));
  int line = 0, column = 0;
  pip_place_get_position(remark->place, text, &line, &column);
  return g_strdup_printf(":%d:%d: %s", line, column, error->message);
}

PipSteps *parse_steps(const char *text, const char *shared) {
  g_autoptr(GError) error = NULL;
  PipSteps *steps = pip_steps_parse(text, shared, &error);
  if (!steps)
    g_error("%.2000s\nis refused: %s", text, describe_error(error, text));
  return steps;
}

void assert_error_has(const GError *error, const char *text, const char *wanted) {
  g_autofree char *found = error ? describe_error(error, text) : g_strdup("no error");
  if (!error || !strstr(found, wanted))
    g_error("%.2000s\ngives “%s”, not “%s”", text, found, wanted);
}
