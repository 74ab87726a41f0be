/* What an editor needs of the steps. */

#include "support.h"

static void assert_takes(char *found, const char *wanted) {
  g_assert_cmpstr(found, ==, wanted);
  g_free(found);
}

static void test_inputs(void) {
  g_autoptr(PipSteps) steps = parse_steps(
      "input a “A” = -2 FROM -3 .. 6 # a\r\ninput b = no\ninput c=1\nresult a", "die red: 1");
  gsize n_inputs = 0;
  const PipStepsInput *inputs = pip_steps_get_inputs(steps, &n_inputs);
  g_assert_cmpuint(n_inputs, ==, 3);
  g_assert_cmpstr(inputs[0].label, ==, "A");
  g_assert_true(inputs[0].value == -2 && inputs[0].first == -3 && inputs[0].last == 6);
  g_assert_true(inputs[1].is_switch && !inputs[1].label && !inputs[2].has_range);
  assert_takes(pip_steps_set_input_value(steps, 0, 5),
               "input a “A” = 5 FROM -3 .. 6 # a\r\ninput b = no\ninput c=1\nresult a");
  assert_takes(pip_steps_set_input_value(steps, 0, 9),
               "input a “A” = 9 from -3..9 # a\r\ninput b = no\ninput c=1\nresult a");
  assert_takes(pip_steps_set_input_value(steps, 1, 1),
               "input a “A” = -2 FROM -3 .. 6 # a\r\ninput b = yes\ninput c=1\nresult a");
  assert_takes(pip_steps_set_input_range(steps, 2, 2, 4),
               "input a “A” = -2 FROM -3 .. 6 # a\r\ninput b = no\ninput c=2 from 2..4\nresult a");
}

static void test_replace_knob(void) {
  g_autoptr(PipSteps) steps = parse_steps(
      "die a: (hp) x k\nroll (K) a as p # k\nhp = hp - p.k\nresult r = let x = 1 in k", NULL);
  assert_takes(
      pip_steps_replace_knob(steps, "k", "(-3)", NULL),
      "die a: (hp) x k\nroll ((-3)) a as p # k\nhp = hp - p.k\nresult r = let x = 1 in (-3)");
  assert_takes(pip_steps_replace_knob(steps, "HP", "life", NULL),
               "hp = life\ndie a: (life) x k\nroll (K) a as p # k\nhp = hp - p.k\n"
               "result r = let x = 1 in k");
  static const char *const taken[] = {"p", "hp", "x", "face", "(1 + r)"};
  for (gsize i = 0; i < G_N_ELEMENTS(taken); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(pip_steps_replace_knob(steps, "k", taken[i], &error));
    g_assert_error(error, PIP_ERROR, PIP_ERROR_INVALID);
  }
  g_autoptr(PipSteps) shared = pip_steps_parse_shared("deck a: (n) x 1\ndie b = d(n)", NULL);
  assert_takes(pip_steps_replace_knob(shared, "n", "4", NULL), "deck a: (4) x 1\ndie b = d(4)");
}

static void test_folds(void) {
  g_autoptr(PipSteps) steps = parse_steps("input n = 1\nREPEAT  n times # why\nif 1\n\nelse\nx=d6\n"
                                          "end\nend\nresult x",
                                          NULL);
  g_autoptr(GArray) folds = pip_steps_list_folds(steps);
  const PipStepsFold wanted[] = {{1, 7}, {2, 6}};
  g_assert_cmpmem(folds->data, folds->len * sizeof *wanted, wanted, sizeof wanted);
}

static void test_highlight(void) {
  const char *text =
      "roll 2d6ro<2, d8ro1..3!o, 3 red as roll # as\nkeep = count(roll where not 1) [x]\n"
      "keep highest 2 of ?\noutcome \"a # b";
  g_autoptr(GArray) spans = pip_steps_highlight(text);
  g_autoptr(GString) found = g_string_new(NULL);
  for (guint i = 0; i < spans->len; i++) {
    const PipTextSpan *span = &g_array_index(spans, PipTextSpan, i);
    g_string_append_printf(found, "%c:%.*s|", "KFNDLC"[span->kind],
                           span -> place.end - span->place.start, text + span->place.start);
  }
  g_assert_cmpstr(found->str, ==,
                  "K:roll|D:2d6ro<2|D:d8ro1..3!o|N:3|K:as|C:# as|F:count|K:where|K:not|N:1|L:[x]|"
                  "K:keep|K:highest|N:2|K:of|K:outcome|L:\"a # b|");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/steps/edit/inputs", test_inputs);
  g_test_add_func("/steps/edit/replace-knob", test_replace_knob);
  g_test_add_func("/steps/edit/folds", test_folds);
  g_test_add_func("/steps/edit/highlight", test_highlight);
  return g_test_run();
}
