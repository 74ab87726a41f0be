#include "engine/limit.h"
#include "steps/faces.h"
#include "steps/forms.h"
#include "support.h"

static void assert_prints_back(const char *text, const char *shared) {
  g_autoptr(PipSteps) steps = parse_steps(text, shared);
  g_autofree char *printed = pip_steps_print(steps);
  g_assert_cmpstr(printed, ==, text);
}

static void assert_refused(const char *text, const char *shared, const char *wanted) {
  g_autoptr(GError) error = NULL;
  g_assert_null(pip_steps_parse(text, shared, &error));
  assert_error_has(error, text, wanted);
}

static void test_case(const StepsCase *self) {
  if (case_find(self, "refused"))
    assert_refused(self->text, NULL, case_find(self, "refused"));
  else
    assert_prints_back(self->text, NULL);
}

static void test_every_form(void) {
  gsize n_forms = 0;
  const PipForm *forms = pip_forms_get(&n_forms);
  g_autoptr(GString) text = g_string_new(NULL);
  int depth = 0;
  for (const PipForm *form = forms; form < forms + n_forms; form++) {
    if (form->kind != PIP_STEP_GIVEN)
      g_string_append_printf(text, "%s\n", form->example);
    depth += (form->role == PIP_FORM_OPENS) - (form->role == PIP_FORM_CLOSES);
    for (; form->role == PIP_FORM_CLOSES && depth; depth--)
      g_string_append(text, "end\n");
  }
  g_string_append(text, "outcome \"Failure\"");
  g_autoptr(PipSteps) steps = parse_steps(text->str, NULL);
  guint kinds = 0;
  for (guint i = 0; i < steps->all->len; i++)
    kinds |= 1U << ((const PipStep *)steps->all->pdata[i])->kind;
  g_assert_cmphex(kinds, ==, (1U << PIP_STEP_GIVEN) - 2);
  assert_prints_back(text->str, NULL);
}

static void test_as_typed(void) {
  static const char *const texts[] = {
      "\ufeffROLL\u00a02D6  As pool\r\n\r\n\t# note \"\r\nResult pool # end",
      "x = 1\rresult x\r",
      "outcome “No. #1 [a” if d6 [a \"# b] ≥ 2 # c\noutcome „Rest“\n\n",
      "die red: 3 × hit, 2x blank, 4x1..2, 2 x, 2 x + y, 2 x −1, 2 x 2 x\nroll red as p\nresult p",
      "roll = 1\nend = 2\nopponent = 3\nchoose = 4\nrepeat = 5\nresult = 6\nresult result",
      "until = 2\ntimes = 1\nrepeat until - 1 times\nend\nrepeat times times\nend\nresult until",
      ("roll d6 as up\nmove up to highest\nkeep highest where face > 1\nkeep highest of highest\n"
       "move highest to any\ndiscard any\nresult any"),
      "of = 1\nroll d6 as where\nmove where where face > of to p\nkeep lowest of of p\nresult where",
      "die as: 1\ndeck from: 2\nroll as as as\ndraw 1 from from into into\nresult as",
      "die dragon: 1\nroll 2 dragon, (d4) dragon, dragon as p\nresult sum = sum(p)",
      "aim for highest (x + 1)\nchoose x from -1..n\nresult x",
      "aim for lowest(x)\nchoose x from a..b\nresult x",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    assert_prints_back(texts[i], NULL);
}

static void test_errors(void) {
  static const char *const cases[][2] = {
      {"", ":1:1: There are no steps yet"},
      {"x = 1", ":1:1: The steps have no result"},
      {"x = \xff", ":1:5: The steps are not UTF-8"},
      {"3d6", ":1:1: A step should come here"},
      {"end", ":1:1: This “end” has no block"},
      {"repeat 2 times\nelse\nend", ":2:1: “else” belongs"},
      {"if 1\nor\nend", ":2:1: “or” belongs"},
      {"if 1\nelse\nelse if 2\nend", ":3:1: Only “end”"},
      {"if x > 1 then\nend", ":1:10: “then” cannot stand here"},
      {"repeat 3\nend", ":1:9: “times” is missing"},
      {"repeat until\nend", ":1:13: A number"},
      {"if = 3", ":1:1: “if” is a word of the notation"},
      {"x = (1 +\n2)", ":1:9: A number"},
      {"x = 1 [a\n]", ":1:7: This label is never closed"},
      {"opponent x = 1", ":1:1: “opponent” goes before"},
      {"if 1\ninput x = 1\nend", ":2:1: “input” cannot stand inside"},
      {"input x = 1\ninput X = 2\nresult x", ":2:7: There is already an input"},
      {"input x = 9 from 1..6", ":1:11: This value lies outside"},
      {"input x = 1 from 6..1", ":1:18: A range goes"},
      {"input x = yes from 0..1", ":1:20: A switch"},
      {"input x = d6", ":1:11: An input starts"},
      {"input x \"Open = 1", ":1:9: This label is never closed"},
      {"die a: 1\ndeck A: 2", ":2:6: There is already a die or deck"},
      {"die a: 1 + 2", ":1:12: A face shows only one number"},
      {"die a: 3..1", ":1:8: A range of faces"},
      {"die a: -1 hit", ":1:8: A face cannot show fewer"},
      {"die a: 1,", ":1:10: A face should come"},
      {"die a: (d2) x 1", ":1:9: Dice cannot stand here"},
      {"die a = p\nroll a as p\nresult p", ":1:9: A die or deck can use"},
      {"deck a: 1\nroll a as p\nresult p", ":2:6: “a” is a deck"},
      {"die a: 1\nshuffle a\nresult x", ":2:9: “a” is a die"},
      {"roll 3d6cs>=5 as p", ":1:9: A hand holds dice"},
      {"roll 2d6 + 3 as p", ":1:10: A hand holds only dice"},
      {"roll 3 as p", ":1:8: Dice should come here"},
      {"roll 3d6", ":1:9: “as” or “into”"},
      {"x = 1\nresult y = count(x >= 1)", ":2:18: “x” is a number"},
      {"roll d6 as p\nresult p = 1", ":2:8: “p” is a hand"},
      {"roll d6 as p\nexplode p", ":2:10: “where” is missing"},
      {"roll d6 as p\ncancel p with p\nresult p", ":2:1: “cancel” needs two"},
      {"roll d6 as p\nchange p to d6", ":2:13: Dice cannot stand here"},
      {"roll d6 as p\nturn p to 1..2", ":2:11: A die is turned to one face"},
      {"roll d6 as p\nmove p to q\nturn q to 7\nresult q", ":3:11: No die in “q”"},
      {"deck c: 1\ndraw 1 from c as h\nmove h to g\nexplode g where 1\nresult g",
       ":4:1: “explode”"},
      {"roll d6 as p\nresult x = sets(p)", ":2:18: “sets” is used like this"},
      {"roll d6 as p\nresult x = pairs(p > 3)", ":2:22: “pairs” is used like this"},
      {"roll d6 as p\nface = 1\nkeep p where face\nresult p", ":3:14: “face” could mean"},
      {"roll d6 as p\nresult x = let sides = 1 in sum(p where sides)", ":2:41: “sides” could"},
      {"die hit: hit\nroll hit as p\nkeep p where hit\nresult p", ":3:14: “hit” could mean two"},
      {"aim for highest x\nchoose x from 1..d6", ":2:18: Dice cannot stand here"},
      {"aim for highest x\naim for lowest x\nresult x", ":2:1: The steps can have only one aim"},
      {"result x = 1\nresult X", ":2:8: There is already a result"},
      {"result outcome = 1\noutcome \"A\"", ":1:8: There is already a result"},
      {"outcome \"A\"\noutcome \"B\"", ":1:1: This outcome needs an “if”"},
      {"outcome \"\"", ":1:9: This label is empty"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_refused(cases[i][0], NULL, cases[i][1]);
}

static void test_offers(void) {
  /* The faulty line, then what each offer makes of it. */
  static const char *const cases[][3] = {
      {"rerol pool", "reroll pool"},
      {"reroll pol", "reroll pool"},
      {"x = pool.surges", "x = pool.surge"},
      {"x = count(pool where sruge)", "x = count(pool where surge)"},
      {"x = count(pool where fase > 1)", "x = count(pool where face > 1)"},
      {"x = attak", "x = attack"},
      {"roll 2 rde as pool", "roll 2 red as pool"},
      {"roll attack red as pool", "roll (attack) red as pool"},
      {"roll attack d6 as pool", "roll (attack)d6 as pool"},
      {"roll 3 d6 as pool", "roll 3d6 as pool"},
      {"x = 4d6r1", "x = 4d6ro1", "x = 4d6rr1"},
      {"die b: 2 blank", "die b: 2 x blank"},
      {"change pool to surge", "turn pool to surge"},
      {"change pool to blank", "turn pool to blank"},
      {"outcome \"A\" if pool # why", "outcome \"A\" # why"},
      {"aim for highest(pool) + 1", "aim for highest pool + 1",
       "aim for highest highest(pool) + 1"},
      {"aim for lowest(pool, 2)", "aim for highest lowest(pool, 2)",
       "aim for lowest lowest(pool, 2)"},
  };
  const char *head = "input attack = 2\ndie red: surge, blank\nroll red as pool\nresult pool\n";
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat(head, cases[i][0], NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(PipSteps) steps = pip_steps_parse(text, NULL, &error);
    g_assert_true(!steps || !pip_steps_bind(steps, NULL, (gint64[20]){0}, &error));
    g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);
    g_test_message("%s: %s", cases[i][0], error->message);
    g_assert_cmpuint(remark->fixes->len, ==, cases[i][2] ? 2 : 1);
    for (guint j = 0; j < remark->fixes->len; j++) {
      g_autofree char *fixed = pip_fix_apply(remark->fixes->pdata[j], text);
      g_assert_cmpstr(fixed + strlen(head), ==, cases[i][j + 1]);
      assert_prints_back(fixed, NULL);
    }
  }
}

static void assert_knobs(const char *text, const char *shared, const char *wanted) {
  g_autoptr(PipSteps) steps = parse_steps(text, shared);
  g_autofree char *knobs = g_strjoinv(" ", (char **)pip_steps_get_knobs(steps));
  g_assert_cmpstr(knobs, ==, wanted);
}

static void test_knobs(void) {
  assert_knobs("hp = HP - Bonus\nresult x = hp + late\ninput late = 1", NULL, "HP Bonus");
  assert_knobs("if c\nx = 1\ny = 1\nelse\nx = 2\nend\nresult r = x + y", NULL, "c y");
  assert_knobs("repeat 2 times\nx = 1\nend\nrepeat n times\ny = 1\nend\nresult r = x + y", NULL,
               "n y");
  assert_knobs("repeat until i > x counting i\nx = 1\nend\nresult i", NULL, "x");
  assert_knobs("result x\naim for highest x\nchoose\nx = 1\nor\nx = 2\nend", NULL, "");
  assert_knobs("n = 1\ndeck c: (n) x 1\nresult x = let y = 1 in y", NULL, "n");
  assert_knobs("roll d(sides) as p\nkeep p where face < sides + k\nresult p", NULL, "sides k");
}

static void test_shared(void) {
  const char *shared = "# ours\ndie red: (reds) x hit\ndie blue: (blues) x bonus\ndeck cards: 1..2";
  const char *text = "die own: 1\nbonus = 1\ndraw 1 from cards as p\nroll own, red into p\n"
                     "result r = count(p where hit > bonus) + p.bonus";
  assert_prints_back(text, shared);
  assert_knobs(text, shared, "reds");
  g_autoptr(PipSteps) steps = parse_steps(text, shared);
  g_assert_cmpuint(steps->kinds->len, ==, 3);
  static const char *const order[] = {"red", "cards", "own"};
  for (guint i = 0; i < 3; i++)
    g_assert_cmpstr(g_array_index(steps->kinds, PipPieceKind, i).name, ==, order[i]);
  assert_knobs("die RED: (mine) x 1\nroll red as p\nresult p", shared, "mine");
  assert_refused("roll bleu as p\nresult p", shared, "Did you mean “blue”?");
  assert_refused("roll red as reds\nresult reds", shared, ":1:6: In the shared die “red”");

  g_autoptr(GError) error = NULL;
  g_assert_null(pip_steps_parse("result x = 1", "die a: 1\nx = 2", &error));
  g_assert_error(error, PIP_SHARED_ERROR, PIP_ERROR_SYNTAX);
  g_assert_nonnull(strstr(error->message, "line 2"));
  g_clear_error(&error);
  g_assert_null(pip_steps_parse_shared("die a: 1\nx = 2", &error));
  assert_error_has(error, "die a: 1\nx = 2", ":2:1: Only dice and decks");
}

static void test_inputs_of_a_reading(void) {
  g_autoptr(PipSteps) steps = parse_steps(
      "roll d6 as p\nroll d6 as q\nresult r = count(p where count(q == face) > k)", NULL);
  const PipNode *outer = ((const PipStep *)steps->body->pdata[2])->formula;
  g_autoptr(GString) names = g_string_new(NULL);
  const PipNode *nodes[] = {outer, outer->ask->where};
  for (gsize n = 0; n < 2; n++, g_string_append_c(names, ';'))
    for (gsize i = 0; i < nodes[n]->n_inputs; i++)
      g_string_append_printf(names, " %s", (char *)steps->slot_names->pdata[nodes[n]->inputs[i]]);
  g_assert_cmpstr(names->str, ==, " p q k; q face k;");
  g_assert_true(outer->reads_variable && !outer->has_dice);
}

static void test_faces(void) {
  g_autoptr(PipSteps) steps = parse_steps(
      "die a: 2 x 2..3, hit + 2 eye, 0 x 9, (1 + 1) x eye + hit + eye, 1..2, 0 hit\n"
      "deck b: 100001 x 1..100\ndeck c: 1..100001\ndeck e: 100 x 1..100000\nresult x = 1",
      NULL);
  gint64 slots[20] = {0};
  g_autoptr(GArray) faces = pip_steps_list_faces(steps, 0, slots, NULL);
  g_autoptr(GString) listed = g_string_new(NULL);
  guint eye = 0;
  g_assert_true(g_ptr_array_find_with_equal_func(steps->slot_names, "eye", g_str_equal, &eye));
  for (guint i = 0; i < faces->len; i++) {
    const PipFaceCount *entry = &g_array_index(faces, PipFaceCount, i);
    g_string_append_printf(listed, "%dx%d+%d ", (int)entry->count, (int)entry->face.number,
                           (int)pip_face_count_symbol(steps, &entry->face, (int)eye));
  }
  g_assert_cmpstr(listed->str, ==, "3x2+0 2x3+0 3x0+2 1x1+0 1x0+0 ");
  for (int kind = 1; kind <= 3; kind++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) many = pip_steps_list_faces(steps, kind, slots, &error);
    g_assert_cmpint(g_error_matches(error, PIP_ERROR, PIP_ERROR_SIZE_LIMIT), ==, kind < 3);
  }
}

/* Each # becomes the number of the repetition. */
static char *repeat_text(const char *head, const char *middle, gsize count, const char *tail) {
  GString *text = g_string_new(head);
  for (gsize i = 0; i < count && text->len < PIP_MAX_FILE_BYTES - 200; i++)
    for (const char *c = middle; *c; c++)
      if (*c == '#')
        g_string_append_printf(text, "%zu", i);
      else
        g_string_append_c(text, *c);
  return g_string_free(g_string_append(text, tail), FALSE);
}

static void test_limits(void) {
  for (int over = 0; over <= 1; over++) {
    g_autofree char *ends = repeat_text("", "end\n", PIP_MAX_NESTING + over, "result x = 1");
    g_autofree char *nested = repeat_text("", "if 1\n", PIP_MAX_NESTING + over, ends);
    g_autofree char *formula = repeat_text("y = 1\nresult x = 1", "+1",
                                           PIP_MAX_FORMULA_CHARACTERS / 2 - 1, over ? "00" : "0");
    g_autofree char *padding = g_strnfill(PIP_MAX_FILE_BYTES - 12 + over, ' ');
    g_autofree char *padded = g_strconcat("result x = 1", padding, NULL);
    const char *texts[] = {nested, formula, padded};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
      g_autoptr(GError) error = NULL;
      g_autoptr(PipSteps) steps = pip_steps_parse(texts[i], NULL, &error);
      g_assert_cmpint(!steps, ==, over);
      g_assert_cmpint(g_error_matches(error, PIP_ERROR, PIP_ERROR_SIZE_LIMIT), ==, over);
    }
  }
}

/* Work that grew with the square of the length would take hours here. */
static void test_longest_texts(void) {
  static const char *const shapes[][3] = {
      {"", "x# = k# + d6\n", "result x0"},
      {"if 1\n", "else if k#\nx# = 1\n", "end\nresult x0"},
      {"roll d6 as h0\n", "move h0 to g#\nmove g# to h0\nturn g# to 6\n", "result h0"},
      {"die a: 1", ", (k#) x s#", "\nresult x = 1"},
      {"", "die a#: s#\nroll a# into p\n", "result p"},
      {"", "repeat until - 1 times\nend\n", "result x = 1"},
      {"", "result r# = 2d6ro<2\n", ""},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
    g_autofree char *text = repeat_text(shapes[i][0], shapes[i][1], G_MAXSIZE, shapes[i][2]);
    assert_prints_back(text, NULL);
  }
  g_autofree char *term = repeat_text("result x = d6", "cs<1", G_MAXSIZE, "");
  assert_refused(term, NULL, "longer than the limit");
  g_autofree char *faulty = repeat_text("", "x = 1 2 [\n", G_MAXSIZE, "");
  g_autoptr(GArray) spans = pip_steps_highlight(faulty);
  g_assert_cmpuint(spans->len, ==, strlen(faulty) / 10 * 3);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_case_tests("/steps/parse/case", test_case);
  g_test_add_func("/steps/parse/every-form", test_every_form);
  g_test_add_func("/steps/parse/as-typed", test_as_typed);
  g_test_add_func("/steps/parse/errors", test_errors);
  g_test_add_func("/steps/parse/offers", test_offers);
  g_test_add_func("/steps/parse/knobs", test_knobs);
  g_test_add_func("/steps/parse/shared", test_shared);
  g_test_add_func("/steps/parse/inputs-of-a-reading", test_inputs_of_a_reading);
  g_test_add_func("/steps/parse/faces", test_faces);
  g_test_add_func("/steps/parse/limits", test_limits);
  g_test_add_func("/steps/parse/longest-texts", test_longest_texts);
  return g_test_run();
}
