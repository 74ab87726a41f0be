/* Every example of docs/steps.md runs, and has the average that it states. */

#include "evaluate/steps.h"
#include "support.h"

/* What the steps and formulas in the tables take for granted. */
#define PRELUDE                                                                                    \
  "input blades = 1\naim for highest pool\nroll 2d6 as pool\nroll d6 as spare\nresult pool\n"

static char *read_manual(void) {
  g_autofree char *file = g_test_build_filename(G_TEST_DIST, "..", "docs", "steps.md", NULL);
  char *manual = NULL;
  g_assert_true(g_file_get_contents(file, &manual, NULL, NULL));
  return manual;
}

static double compute_mean(const char *text) {
  g_autoptr(PipSteps) steps = parse_steps(text, NULL);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(GError) error = NULL;
  g_test_message("%s", text);
  g_autoptr(PipJoint) joint = pip_steps_evaluate(steps, NULL, NULL, budget, &error);
  g_assert_no_error(error);
  double mean = 0;
  for (gsize i = 0; i < joint->length; i++)
    mean += (double)*pip_joint_row(joint, i) * joint->weights[i] / joint->total;
  return mean;
}

static void test_examples(void) {
  g_autofree char *manual = read_manual();
  g_auto(GStrv) parts = g_strsplit(manual, "```", -1);
  guint n_parts = g_strv_length(parts);
  g_assert_cmpuint(n_parts, >, 20);
  for (guint i = 1; i < n_parts; i += 2) {
    const char *opening = "steps\n# averages ";
    g_assert_true(g_str_has_prefix(parts[i], opening));
    g_assert_cmpfloat_with_epsilon(compute_mean(parts[i] + strlen("steps")),
                                   g_ascii_strtod(parts[i] + strlen(opening), NULL), 5.1e-5);
  }
}

static void test_tables(void) {
  /* A table's first heading, and what its examples need before them to be a line. */
  static const char *const tables[][2] = {
      {"| Step |", ""},
      {"| Written |", ""},
      {"| Formula |", "result x = "},
      {"| Name |", "keep pool where "},
      {"| Face |", "die odd: "},
  };
  g_autofree char *manual = read_manual();
  g_auto(GStrv) lines = g_strsplit(manual, "\n", -1);
  const char *before = NULL;
  int n_examples = 0;
  for (char **line = lines; *line; line++) {
    before = **line == '|' ? before : NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
      before = g_str_has_prefix(*line, tables[i][0]) ? tables[i][1] : before;
    if (!g_str_has_prefix(*line, "| `"))
      continue;
    g_assert_nonnull(before);
    g_autofree char *cell = g_strndup(*line + 1, strcspn(*line + 1, "|"));
    g_auto(GStrv) spans = g_strsplit(cell, "`", -1);
    for (guint i = 1; i < g_strv_length(spans); i += 2, n_examples++) {
      g_autofree char *text = g_strconcat(PRELUDE, before, spans[i], NULL);
      compute_mean(text);
    }
  }
  g_assert_cmpint(n_examples, >, 30);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/steps/manual/examples", test_examples);
  g_test_add_func("/steps/manual/tables", test_tables);
  return g_test_run();
}
