#include "support.h"

#include <math.h>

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

gboolean is_plausible(double share, double chance, gint64 n_rolls) {
  double n = (double)n_rolls;
  return chance ? fabs(share - chance) <= 6 * sqrt(fabs(chance * (1 - chance)) / n) + 5 / n
                : !share;
}

/* Numbers are written like 3:0.25, or 3:1/4. */
static void assert_column(const PipJoint *joint, gsize column, char **entries, gint64 n_rolls) {
  double listed = 0, wanted_total = 0;
  for (; *entries; entries++) {
    char *rest = NULL;
    gint64 value = g_ascii_strtoll(*entries, &rest, 10);
    double wanted = g_ascii_strtod(rest + 1, &rest), found = 0;
    wanted /= *rest == '/' ? g_ascii_strtod(rest + 1, NULL) : 1;
    for (gsize i = 0; i < joint->length; i++)
      found += pip_joint_row(joint, i)[column] == value ? joint->weights[i] / joint->total : 0;
    if (n_rolls ? !is_plausible(found, wanted, n_rolls) : fabs(found - wanted) > 2e-12)
      g_error("Result %zu has %.15g for %s", column, found, *entries);
    listed += found;
    wanted_total += wanted;
  }
  g_assert_cmpfloat_with_epsilon(wanted_total, 1, 1e-10);
  g_assert_cmpfloat_with_epsilon(listed, 1, 1e-10);
}

void assert_case_results(const StepsCase *self, const PipSteps *steps, const PipJoint *joint,
                         gint64 n_rolls) {
  const char *const *names = pip_steps_get_results(steps);
  g_assert_cmpuint(g_strv_length((char **)names), ==, joint->n_columns);
  gsize column = 0;
  for (char **line = self->expectations; *line; line++) {
    if (!g_str_has_prefix(*line, "result "))
      continue;
    g_auto(GStrv) words = g_strsplit(*line, " ", -1);
    g_assert_cmpstr(names[column], ==, words[1]);
    assert_column(joint, column++, words + 2, n_rolls);
  }
  if (!case_find(self, "mean")) {
    g_assert_cmpuint(column, ==, joint->n_columns);
    return;
  }
  double mean = 0, square = 0;
  for (gsize i = 0; i < joint->length; i++) {
    double value = (double)*pip_joint_row(joint, i);
    mean += value * joint->weights[i] / joint->total;
    square += value * value * joint->weights[i] / joint->total;
  }
  double luck = n_rolls ? 6 * sqrt(fabs(square - mean * mean) / (double)n_rolls) : 0;
  g_assert_cmpfloat_with_epsilon(mean, g_ascii_strtod(case_find(self, "mean"), NULL), 1e-10 + luck);
}
