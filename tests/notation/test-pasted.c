#include <locale.h>

#include "evaluate/steps.h"
#include "random-formula.h"
#include "steps/mend.h"
#include "support.h"

#define KNOBS                                                                                      \
  "n=3 x=3 level=3 dex=3 dex_mod=3 prof=3 bonus=3 dice=3 strength_modifier=3 target=3 dc=3 a=3"

static PipDist *run(const char *text, GError **error) {
  if (!pip_offer_is_steps(text)) {
    /* An offer is in the notation itself. */
    g_autoptr(PipFormula) formula = pip_formula_parse(text, error);
    return formula ? try_formula(text, KNOBS, error) : NULL;
  }
  g_autoptr(PipBindings) knobs = bindings_from(KNOBS);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipSteps) steps = pip_steps_parse(text, NULL, error);
  g_autoptr(PipJoint) joint = steps ? pip_steps_evaluate(steps, knobs, NULL, budget, error) : NULL;
  return joint ? pip_joint_marginal(joint, 0, budget, error) : NULL;
}

static gboolean means(const PipDist *dist, const char *formula) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipDist) expected = run(formula, &error);
  g_assert_no_error(error);
  for (gsize i = 0; dist && i < expected->length; i++)
    if (!G_APPROX_VALUE(chance_of(dist, expected->values[i]), pip_dist_probability(expected, i),
                        1e-11))
      return FALSE;
  return dist != NULL;
}

typedef struct {
  PipFormula *formula;
  const char *verdict;
  GPtrArray *offers; /* whole texts */
} Answer;

static void answer_clear(Answer *self) {
  g_clear_pointer(&self->formula, pip_formula_unref);
  g_ptr_array_unref(self->offers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

static Answer paste(const char *text) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipBindings) knobs = bindings_from(KNOBS);
  Answer answer = {pip_formula_read(text, &error), "offer", g_ptr_array_new_with_free_func(g_free)};
  PipRemark *fault =
      error ? pip_remark_new_from_error(error) : pip_formula_doubt_names(answer.formula, knobs);
  g_autoptr(GPtrArray) remarks =
      fault ? g_ptr_array_new_with_free_func((GDestroyNotify)pip_remark_free)
            : pip_formula_list_notes(answer.formula);
  if (fault)
    g_ptr_array_add(remarks, fault);
  else
    answer.verdict = remarks->len ? "note" : "read";
  for (guint i = 0; i < remarks->len; i++) {
    const PipRemark *remark = remarks->pdata[i];
    g_assert_cmpint(remark->place.end, <=, (int)strlen(text));
    for (guint j = 0; j < remark->fixes->len; j++)
      g_ptr_array_add(answer.offers, pip_fix_apply(remark->fixes->pdata[j], text));
  }
  return answer;
}

static gboolean is_as_expected(char **columns, const Answer *answer) {
  if (!g_str_equal(columns[0], answer->verdict))
    return FALSE;
  if (g_str_equal(answer->verdict, "read")) {
    g_autoptr(PipDist) dist = try_formula(columns[1], KNOBS, NULL);
    return means(dist, columns[2] ? columns[2] : columns[1]);
  }
  gboolean ok = g_strv_length(columns) - 2 == answer->offers->len;
  for (guint i = 0; ok && i < answer->offers->len; i++) {
    g_autoptr(PipDist) dist = run(answer->offers->pdata[i], NULL);
    ok = means(dist, columns[2 + i]);
  }
  return ok;
}

static GStrv load_cases(void) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "notation", "pasted.tsv", NULL);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_autoptr(GStrvBuilder) cases = g_strv_builder_new();
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++)
    if (**line && **line != '#')
      g_strv_builder_add(cases, *line);
  return g_strv_builder_end(cases);
}

static void test_cases(void) {
  g_auto(GStrv) cases = load_cases();
  for (char **line = cases; *line; line++) {
    g_auto(GStrv) columns = g_strsplit(*line, "\t", -1);
    g_auto(Answer) answer = paste(columns[1]);
    if (is_as_expected(columns, &answer))
      continue;
    g_ptr_array_add(answer.offers, NULL);
    g_autofree char *offers = g_strjoinv(" | ", (char **)answer.offers->pdata);
    g_test_fail();
    g_test_message("%s came to: %s %s %s", *line, answer.verdict,
                   answer.formula ? pip_formula_get_notation(answer.formula) : "", offers);
  }
  g_assert_cmpuint(g_strv_length(cases), >, 300);
}

static char *mangle(GRand *random, const char *text) {
  static const char *const pieces[] = {
      " ",    "r",     "r1",    "r<2",    "x",
      "x6",   "xo",    "!",     "!!",     "!=",
      "!p",   "e6",    " e6",   " t3",    "f1",
      "cf1",  "cs",    "cs>2",  "d1",     " d2",
      "k",    "kh2",   "ro1",   "rr",     "mi2",
      "ma3",  "s",     ">3",    "<2",     "=3",
      "-L",   "-3",    "+2",    "%",      "//",
      "..",   "0",     "66",    "W",      "(",
      ")",    "{",     "}",     "[[",     "]]",
      "[a]",  ",",     "@dex",  "?{n|1}", " # a",
      "/r ",  " fire", " and ", " plus ", " drop lowest",
      " adv", "7 (",   "−",     "é",      "$1",
      "\n",
  };
  GString *mangled = g_string_new(text);
  for (int n = g_rand_int_range(random, 1, 3); n > 0; n--) {
    int length = (int)g_utf8_strlen(mangled->str, -1);
    const char *at = g_utf8_offset_to_pointer(
        mangled->str, g_rand_boolean(random) ? length : g_rand_int_range(random, 0, length + 1));
    if (*at && g_rand_int_range(random, 0, 4) == 0)
      g_string_erase(mangled, at - mangled->str, g_utf8_next_char(at) - at);
    else
      g_string_insert(mangled, at - mangled->str,
                      pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
  }
  return g_string_free(mangled, FALSE);
}

/* Running out of work is no fault, so that slow offers cost the test nothing. */
static void assert_runs(const char *offer) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipBudget) unlimited = pip_budget_new(NULL, 0);
  g_autoptr(PipBudget) budget = pip_budget_new_deeper(unlimited, 1, 20000000);
  g_autoptr(PipBindings) knobs = pip_bindings_new();
  g_autoptr(PipSteps) steps =
      pip_offer_is_steps(offer) ? pip_steps_parse(offer, NULL, &error) : NULL;
  g_autoptr(PipFormula) formula = steps || error ? NULL : pip_formula_parse(offer, &error);
  g_assert_no_error(error);
  for (int value = 3; value <= 20; value += 17) {
    g_clear_error(&error);
    for (const char *const *name = steps ? pip_steps_get_knobs(steps)
                                         : pip_formula_get_knobs(formula);
         *name; name++)
      pip_bindings_set(knobs, *name, value);
    g_autoptr(PipJoint) joint =
        steps ? pip_steps_evaluate(steps, knobs, NULL, budget, &error) : NULL;
    g_autoptr(PipDist) dist =
        steps ? NULL : pip_formula_evaluate(formula, knobs, NULL, budget, &error);
    if (joint || dist || !pip_budget_check(budget, NULL))
      return;
  }
  g_assert_no_error(error);
}

static void test_every_offer_runs(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(15);
  g_auto(GStrv) cases = load_cases();
  int n_texts = g_test_thorough() ? 40000 : 1500, n_offers = 0;
  for (int i = 0; i < n_texts; i++) {
    g_auto(GStrv) columns =
        g_strsplit(cases[g_rand_int_range(random, 0, (int)g_strv_length(cases))], "\t", -1);
    g_autofree char *sound = i % 2 ? g_strdup(columns[1]) : random_formula(random, NULL, 1);
    g_autofree char *text = mangle(random, sound);
    g_test_message("%s", text);
    g_auto(Answer) answer = paste(text);
    for (guint j = 0; j < answer.offers->len; j++, n_offers++)
      assert_runs(answer.offers->pdata[j]);

    /* What the notation itself computes is never read another way. */
    g_autoptr(PipFormula) strict = pip_formula_parse(text, NULL);
    if (strict && !strstr(text, "d0") && !strstr(text, "D0"))
      g_assert_cmpstr(pip_formula_get_notation(answer.formula), ==, text);
  }
  g_assert_cmpint(n_offers, >, n_texts / 5);
}

static void assert_marks(const GError *error, const char *text, const char *part) {
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);
  g_autofree char *marked =
      g_strndup(text + remark->place.start, remark->place.end - remark->place.start);
  g_assert_cmpstr(marked, ==, part);
}

static void test_written_text_is_kept(void) {
  static const char *const faults[][2] = {
      {"/r [[2W6 × 2]] + Stärke # Hieb", "Stärke"},
      {"/roll 1 + 6 / (1W2 − 1) # x", "1W2 − 1"},
      {"/r 2W6 + (3", "("},
      {"/r 3W8r1 + 2", "r1"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(try_formula(faults[i][0], "", &error));
    assert_marks(error, faults[i][0], faults[i][1]);
  }

  const char *text = "/r 1W20 + Stärke + roll(\"2W6 # a\") with advantage # Stärke";
  g_autoptr(PipFormula) formula = pip_formula_read(text, NULL);
  g_assert_cmpstr(pip_formula_get_text(formula), ==, text);
  g_autofree char *renamed = pip_formula_replace_knob(formula, "stärke", "st");
  g_assert_cmpstr(renamed, ==, "/r 1W20 + st + roll(\"2W6 # a\") with advantage # Stärke");
  g_autofree char *redirected = pip_text_rename_use(text, "2W6 # a", NULL, "Axe");
  g_assert_cmpstr(redirected, ==, "/r 1W20 + Stärke + roll(\"Axe\") with advantage # Stärke");
}

static void test_lines_are_offered_apart(void) {
  g_auto(Answer) answer = paste("/r 2d6\r\n/r 1d8 + 1\n");
  g_assert_cmpuint(answer.offers->len, ==, 2);
  g_assert_cmpstr(answer.offers->pdata[0], ==, "2d6");
  g_assert_cmpstr(answer.offers->pdata[1], ==, "1d8 + 1");
}

static void test_chat_is_stripped(void) {
  static const char *const cases[][2] = {
      {"/r 2W6 + 3 # axe", "2W6 + 3"},
      {"[[4d6 drop lowest &{tracker}]]", "4d6 drop lowest"},
      {"2 * [[d6+1]]", "2 * (d6+1)"},
      {"d6[# 1]  ≥ 2", "d6[# 1]  ≥ 2"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipFormula) formula = pip_formula_read(cases[i][0], NULL);
    g_autofree char *bare = pip_formula_strip_chat(formula);
    g_assert_cmpstr(bare, ==, cases[i][1]);
  }
}

static void test_many_dice_must_be_notation(void) {
  g_autoptr(GString) text = g_string_new("/r d6");
  for (int n_dice = 1; n_dice <= 51; n_dice++, g_string_append(text, "+d6")) {
    g_autoptr(PipFormula) pasted = pip_formula_read(text->str, NULL);
    g_autoptr(PipFormula) plain = pip_formula_read(text->str + strlen("/r "), NULL);
    g_assert_cmpint(pasted != NULL, ==, n_dice <= 50);
    g_assert_nonnull(plain);
  }
}

static void test_names_with_values_are_knobs(void) {
  g_autoptr(PipBindings) knobs = bindings_from("L=1 W6=2 Xd6=3");
  static const char *const texts[] = {"4d6-L", "W6 + other", "Xd6"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(PipFormula) formula = pip_formula_read(texts[i], NULL);
    g_autoptr(GPtrArray) notes = pip_formula_list_notes(formula);
    g_assert_cmpstr(pip_formula_get_notation(formula), ==, texts[i]);
    g_assert_null(pip_formula_doubt_names(formula, knobs));
    g_assert_cmpuint(notes->len, ==, 0);
  }
}

static void test_steps(void) {
  static const char *const cases[][2] = {
      {"roll red as p\nresult x = 2d6ro<2", "roll red as p\nresult x = 2d6ro<=2"},
      {"result x = 8d6<3 # few", "result x = 8d6cs<=3 # few"},
      {"x = 1\nroll 4d6r1 as p # a\nresult p", "x = 1\nroll 4d6ro1 as p # a\nresult p"},
      {"roll 4W6 drop lowest as p\nresult p", "roll 4d6dl1 as p\nresult p"},
      {"result x = 4d6 kh3", "result x = 4d6kh3"},
      {"roll 2 d6 as p\nresult p", "roll 2d6 as p\nresult p"},
      {"roll 3d6!!>=8 as p\nresult p", NULL},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PipSteps) steps = pip_steps_parse(cases[i][0], "die red = d6ro<3", &error);
    g_autoptr(GPtrArray) notes = steps ? pip_steps_list_notes(steps) : NULL;
    g_assert_true(!notes || notes->len == 1);
    g_autoptr(PipRemark) remark =
        notes ? pip_remark_copy(notes->pdata[0]) : pip_remark_new_from_error(error);
    g_autofree char *fixed =
        remark->fixes->len ? pip_fix_apply(remark->fixes->pdata[0], cases[i][0]) : NULL;
    g_assert_cmpstr(fixed, ==, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pasted/written-text-is-kept", test_written_text_is_kept);
  g_test_add_func("/pasted/names-with-values-are-knobs", test_names_with_values_are_knobs);
  g_test_add_func("/pasted/lines-are-offered-apart", test_lines_are_offered_apart);
  g_test_add_func("/pasted/chat-is-stripped", test_chat_is_stripped);
  g_test_add_func("/pasted/many-dice-must-be-notation", test_many_dice_must_be_notation);
  g_test_add_func("/pasted/steps", test_steps);
  g_test_add_func("/pasted/cases", test_cases);
  g_test_add_func("/pasted/every-offer-runs", test_every_offer_runs);
  return g_test_run();
}
