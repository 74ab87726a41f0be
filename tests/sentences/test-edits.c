#include "steps/outcome-order.h"
#include "support.h"

typedef struct {
  const char *before;
  const char *sentence, *blank;
  const char *choice; /* an offer, or after “=” what is typed */
  const char *after;
} Edit;

static const Edit edits[] = {
    {"", "", "Add Step", "Draw Until…",
     "deck cards: 4 x key, 36 x blank\nrepeat until hand.key >= 1 counting cards_drawn\n"
     "  draw 1 from cards into hand\nend\nresult cards_drawn\n"},
    {"deck bag: 1..3 + white\nresult t = 1", "", "Add Step", "Draw Until…",
     "deck bag: 1..3 + white\nrepeat until hand >= 3 counting cards_drawn\n"
     "  draw 1 from bag into hand\nend\nresult t = 1"},
    {"deck bag: 1..3 + white\ndraw 2 from bag as h\nx = 1", "Set", "1", "the total of h where …",
     "deck bag: 1..3 + white\ndraw 2 from bag as h\nx = sum(h where white)"},
    {"roll 3d6 as p\nKeep highest 2 of p # why", "Keep", "Step Options", "Change it to: Discard",
     "roll 3d6 as p\ndiscard highest 2 of p # why"},
    {"x = 0\nrepeat(2)times counting n\nend", "Repeat", "Step Options",
     "Change it to: Repeat Until…", "x = 0\nrepeat until x >= 1 counting n\nend"},
    {"x = 0\nrepeat until (x > 1) counting n\nend", "Repeat", "Step Options",
     "Change it to: Repeat…", "x = 0\nrepeat 2 times counting n\nend"},
    {"roll d6 as p\nreroll p\nresult t = p", "Reroll", "Step Options", "Put it inside: Either, Or",
     "roll d6 as p\nchoose\n  reroll p\nor\nend\nresult t = p\naim for highest t\n"},
    {"hits = d6\nresult hits", "", "Add Step", "Repeat Until…",
     "hits = d6\nhealth = 20\nrepeat until health <= 0 counting rounds\n  health = health - d6\nend\nresult hits"},
    {"", "", "Add Step", "Repeat as Long as You Choose",
     "stop = 0\npoints = 0\nrepeat until stop == 1\n  choose\n    stop = 1\n  or\n    throw = d6\n"
     "    if throw >= 2\n      points = points + throw\n    else\n      points = 0\n      stop = 1\n"
     "    end\n  end\nend\nresult points\naim for highest points\n"},
    {"roll d6 as p\nroll d8 as q", "Roll 1d8", "q", "Or add to: p", "roll d6 as p\nroll d8 into p"},
    {"roll d6 as p\nroll d8 as q", "Roll 1d8", "q", "Or replace: p", "roll d6 as p\nroll d8 as p"},
    {"roll d6, d8 as p\nresult t = p", "", "Add Step", "Explode",
     "roll d6, d8 as p\nexplode p where face == sides\nresult t = p"},
    {"roll d6 as p\nroll d6 as q\nx = 2 * count(p == 6)", "Set", "how many", "plus the same in q",
     "roll d6 as p\nroll d6 as q\nx = 2 * (count(p == 6) + count(q == 6))"},
    {"", "", "Add Step", "Roll Dice", "roll 3d6 as pool\nresult total = pool\n"},
    {"", "", "Add Step", "Deck or Bag",
     "deck cards: 4 x key, 36 x blank\ndraw 5 from cards as hand\nresult key_count = hand.key\n"},
    {"roll 3d6 as p\nresult t = p", "", "Add Step", "Reroll as You Choose",
     "roll 3d6 as p\nreroll any of p\nresult t = p\naim for highest t\n"},
    {"result t = d6\noutcome \"A\" if t > 3\noutcome \"B\"", "", "Add Step", "Outcome",
     "result t = d6\noutcome \"A\" if t > 3\noutcome \"Outcome 3\" if t >= 1\noutcome \"B\""},
    {"roll  3D6 as p  # why\r\nresult t = p\r\n", "Roll", "3", "=4",
     "roll  4D6 as p  # why\r\nresult t = p\r\n"},
    {"roll d6 as p\nresult t = p", "Roll", "1", "Make It an Input",
     "input dice \"Dice\" = 1\nroll (dice)d6 as p\nresult t = p"},
    {"input dice \"Dice\" = 1\nroll (dice)d6 as p", "Input", "Dice", "=My “big” dice",
     "input my_big_dice \"My ″big″ dice\" = 1\nroll (my_big_dice)d6 as p"},
    {"input n = 2\nroll (n)d6 as p", "Roll", "n", "=3", "input n = 2\nroll 3d6 as p"},
    {"input n = 2 from 1..6", "Input", "2", "=9", "input n = 9 from 1..9"},
    {"hp = 20 # start\nresult hp", "Set", "20", "Make It an Input",
     "input hp = 20 # start\nresult hp"},
    {"roll 3d6kh2 as p", "Roll", "d6", "=7", "roll 3d7kh2 as p"},
    {"roll 3d6kh2 as p", "Roll", "d6", "exploding only once", "roll 3d6!okh2 as p"},
    {"roll 3d6ro2 as p", "Roll", "is", "is from", "roll 3d6ro2..2 as p"},
    {"roll 3d6ro2..4 as p", "Roll", "4", "=5", "roll 3d6ro2..5 as p"},
    {"roll 3d6ro2..4 as p", "Roll", "is from", "is at most", "roll 3d6ro<=2 as p"},
    {"roll 3d6ro2..4 as p", "Roll", "rerolled once", "rerolled again and again",
     "roll 3d6rr2..4 as p"},
    {"roll 3d6ro1kh2 as p", "Roll", "d6", "exploding onto the same die", "roll 3d6ro1!!kh2 as p"},
    {"x = 3d6cs5df1", "Set", "counting those", "Leave This Out", "x = 3d6"},
    {"roll 3d6 as p\nresult total = p", "Result", "the total", "how many in p where …",
     "roll 3d6 as p\nresult count = count(p where face >= 5)"},
    {"roll 3d6 as p\nresult mine = p", "Result", "the total", "the highest of p",
     "roll 3d6 as p\nresult mine = highest(p)"},
    {"roll 3d6 as p\nx = count(p>=5)", "Set", "Add a Condition", "Or else: the face is…",
     "roll 3d6 as p\nx = count(p where face>=5 or face == 6)"},
    {"roll 3d6 as p\nx = p + count(p where face > 1)", "Roll", "p", "=Hero dice",
     "roll 3d6 as Hero_dice\nx = Hero_dice + count(Hero_dice where face > 1)"},
    {"roll d6 as p\nroll d8 as p\nx = p", "Roll 1d8", "p", "=q",
     "roll d6 as p\nroll d8 as q\nx = p"},
    {"a = 1\nb = 2\na = a - d6", "Subtract", "a", "b", "a = 1\nb = 2\nb = b - d6"},
    {"a = 1\na = a - 2", "Subtract", "2", "=d8+3", "a = 1\na = a - (d8+3)"},
    {"x = 9 - 2 * 3", "Set", "×", "plus", "x = 9 - (2 + 3)"},
    {"x = 1 + 2", "Set", "Calculate Further", "halved, rounded up", "x = ceil((1 + 2) / 2)"},
    {"x = (if 1 then 2 else 3)", "Set", "Calculate Further", "plus…",
     "x = (if 1 then 2 else 3) + 1"},
    {"a = 1\nb = 1\nif b<=0 or a > 9\nend", "If", "Add a Condition", "And also: b is…",
     "a = 1\nb = 1\nif (b<=0 or a > 9) and b > 9\nend"},
    {"roll d6 as p\nreroll p where(face<3), smaller dice first", "Reroll", "is below",
     "Remove This Condition", "roll d6 as p\nreroll p, smaller dice first"},
    {"roll d6 as p\nopponent keep any of p", "Keep", "any", "the lowest…",
     "roll d6 as p\nkeep lowest 1 of p"},
    {"x = 1\nif x\n  y = 2\nend", "Set x", "Step Options", "Move Down",
     "if x\n  x = 1\n  y = 2\nend"},
    {"if 1\n  y = 2 # note\nend", "Set y", "Step Options", "Move Down",
     "if 1\nend\ny = 2 # note\n"},
    {"if 1\n  y = 2\nend\nresult y", "Result", "Step Options", "Move Up",
     "result y\nif 1\n  y = 2\nend\n"},
    {"if 1\n  y = 2\nend", "If", "Step Options", "Put it inside: Repeat…",
     "repeat 2 times\n  if 1\n    y = 2\n  end\nend\n"},
    {"if 1\n  y = 2\nend", "If", "Step Options", "Remove, but Keep Its Steps", "y = 2\n"},
    {"if 1\n  y = 2\nelse\n  y = 3\nend", "Otherwise", "Step Options", "Remove",
     "if 1\n  y = 2\nend"},
    {"result y = 2", "Result", "Step Options", "Duplicate", "result y = 2\nresult y_2 = 2\n"},
    {"if d6>=4\nend", "If", "d6", "exploding into more dice", "if d6! >=4\nend"},
    {"if 2d6!kh1>=4\nend", "If", "keeping the highest", "Leave This Out", "if 2d6! >=4\nend"},
    {"roll 3d6 as p", "Roll", "d6", "=dF", "roll 3dF as p"},
    {"x = 3d6", "Set", "d6", "=d{1,3}", "x = 3d{1,3}"},
    {"die a_b: 1\nroll 3d6 as p", "Roll", "d6", "=a b", "die a_b: 1\nroll 3 a_b as p"},
    {"die red: 1\nroll 3d6 as p", "Roll", "d6", "=2 red", "die red: 1\nroll 2 red as p"},
    {"roll 5d6 as p\nx = highest(p, 3)", "Set", "from the top", "from the bottom, number 3 of p",
     "roll 5d6 as p\nx = lowest(p, 3)"},
    {"if 1 # why\n  y = 2\nend # so", "If", "Step Options", "Remove, but Keep Its Steps",
     "# why\ny = 2\n# so\n"},
    {"input n \"Dice\" = 1", "Input", "Step Options", "Duplicate",
     "input n \"Dice\" = 1\ninput n_2 \"Dice 2\" = 1\n"},
    {"if 1\nelse if d6 > 2\n  y = 2\nend", "Otherwise", "is above", "Remove This Condition",
     "if 1\nelse\n  y = 2\nend"},
    {"outcome \"A\" if d6 > 2", "Outcome", "is above", "Remove This Condition", "outcome \"A\""},
    {"outcome \"A\" if d6 > 2", "", "Add Step", "Outcome",
     "outcome \"A\" if d6 > 2\noutcome \"Outcome 2\" if d6 >= 4\noutcome \"Other\"\n"},
    {"x = 1\nresult x # last\nx = d6", "Result", "x", "plus…",
     "x = 1\nx = d6\nresult total = x + 1 # last\n"},
    {"input x = 1\nresult x\nx = d6\n", "Result", "x", "=y", "input x = 1\nx = d6\nresult y = x\n"},
    {"if(1)\n  y = 1\nelse if d6 > 2 # b\n  y = 2\nelse\nend", "Otherwise, if", "Step Options",
     "Move Up", "if d6 > 2 # b\n  y = 2\nelse if (1)\n  y = 1\nelse\nend"},
    {"opponent choose\nor # b\n  if 1\n  end\nor\n  y = 2\nend", "Or b", "Step Options",
     "Move Down", "opponent choose\nor\n  y = 2\nor # b\n  if 1\n  end\nend"},
    {"choose\nor\n  y = 2\nend", "Or", "Step Options", "Duplicate",
     "choose\nor\n  y = 2\nor\n  y = 2\nend"},
    {"roll 3d6 as", "roll", "Formula", "=roll 3d6 as p", "roll 3d6 as p"},
};

static void test_edits(void) {
  for (const Edit *edit = edits; edit < edits + G_N_ELEMENTS(edits); edit++) {
    g_auto(Desk) desk = {0};
    desk_show(&desk, edit->before);
    if (*edit->choice == '=')
      desk_type(&desk, edit->sentence, edit->blank, edit->choice + 1);
    else
      desk_pick(&desk, edit->sentence, edit->blank, edit->choice);
    g_assert_cmpstr(desk.text, ==, edit->after);
  }
}

static void test_refusals(void) {
  static const char *const refused[][3] = {
      {"3", "3 +", "should come here"},    {"3", "1 # more", "“#”"},
      {"3", "", "should come here"},       {"p", "x", "already means"},
      {"p", "d6", "starts like a die"},    {"p", "Face", "already means"},
      {"p", "", "Start it with a letter"}, {"d6", "2d6cs>3", "not a count"},
  };
  g_auto(Desk) desk = {0};
  desk_show(&desk, "x = 1\nroll 3d6 as p");
  for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(
        pip_token_type(desk_find_blank(&desk, "Roll", refused[i][0]), refused[i][1], &error));
    if (!strstr(error->message, refused[i][2]))
      g_error("“%s” gives: %s", refused[i][1], error->message);
  }
}

static void test_names_stay_apart(void) {
  static const char *const refused[][3] = {{"Set x", "x", "r"}, {"Input B", "B", "A"}};
  g_auto(Desk) desk = {0};
  desk_show(&desk, "input a \"A\" = 1\ninput b \"B\" = 1\nx = 1\ny = let r = d6 in r + x");
  for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(pip_token_type(desk_find_blank(&desk, refused[i][0], refused[i][1]),
                                 refused[i][2], &error));
    g_assert_nonnull(strstr(error->message, "already means"));
  }
}

static void test_removal_turns_no_sign(void) {
  g_auto(Desk) desk = {0};
  desk_show(&desk, "x = 1 - 2 + 3");
  g_autoptr(GPtrArray) offers = pip_token_list_offers(desk_find_blank(&desk, "Set", "1"));
  for (guint i = 0; i < offers->len; i++)
    g_assert_cmpstr(((PipOffer *)offers->pdata[i])->label, !=, "Remove");
  desk_pick(&desk, "Set", "2", "Remove");
  g_assert_cmpstr(desk.text, ==, "x = 1 + 3");
}

static void test_new_operand_opens(void) {
  g_auto(Desk) desk = {0};
  desk_show(&desk, "roll 2d6 as pool\nresult total = pool\naim for highest total");
  desk_pick(&desk, "Result", "Calculate Further", "minus…");
  const PipSentence *sentence = desk_find_sentence(&desk, "Result");
  const PipToken *token =
      sentence->tokens->pdata[pip_sentence_find_blank(sentence, desk.last.focus)];
  g_assert_true(desk.last.opens);
  g_assert_cmpstr(token->text, ==, "1");
}

static void test_held_input_keeps_its_name(void) {
  g_auto(Desk) desk = {.around.held = (const char *[]){"dice", NULL}};
  desk_show(&desk, "input dice \"Dice\" = 1");
  desk_type(&desk, "Input", "Dice", "Shots");
  g_assert_cmpstr(desk.text, ==, "input dice \"Shots\" = 1");
}

static void test_completion(void) {
  g_auto(Desk) desk = {.around = {"die red: hit, harm", (const char *[]){"Bonus", NULL}}};
  desk_show(&desk, "roll red as body\nx = 1\nbox = 2");
  const PipToken *token = desk_find_blank(&desk, "Set x", "1");
  g_auto(GStrv) names = pip_token_complete(token, "2 + bo");
  g_auto(GStrv) symbols = pip_token_complete(token, "body.");
  const char *const wanted_names[] = {"2 + body", "2 + Bonus", NULL};
  const char *const wanted_symbols[] = {"body.hit", "body.harm", NULL};
  g_assert_cmpstrv(names, wanted_names);
  g_assert_cmpstrv(symbols, wanted_symbols);
}

static void test_mends(void) {
  g_auto(Desk) desk = {0};
  desk_show(&desk, "result t = d6 + bonus");
  g_autoptr(PipRemark) fault = pip_remark_new((PipPlace){16, 21}, "no value");
  g_autoptr(GPtrArray) mends = pip_outline_offer_mends(desk.outline, fault);
  g_assert_cmpuint(mends->len, ==, 1);
  desk_apply(&desk, ((PipOffer *)mends->pdata[0])->revision);
  g_assert_cmpstr(desk.text, ==, "input bonus = 1\nresult t = d6 + bonus");
}

/* It is offered within the loop alone, and a second one shares the first one's number. */
static void test_stop_repeating(void) {
  g_auto(Desk) desk = {0};
  desk_show(&desk, "x = 9\nrepeat until x <= 0\n  x = x - d6\nend\nresult x");
  for (int round = 0; round < 2; round++) {
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const PipOffer *stop = NULL;
    for (guint i = 0; i < desk.sentences->len; i++) {
      const PipSentence *sentence = desk.sentences->pdata[i];
      if (sentence->kind != PIP_SENTENCE_GAP)
        continue;
      GPtrArray *offers = pip_token_list_offers(sentence->tokens->pdata[0]);
      g_ptr_array_add(kept, offers);
      for (guint j = 0; j < offers->len; j++) {
        if (g_str_equal(((PipOffer *)offers->pdata[j])->label, "Stop Repeating")) {
          g_assert_null(stop);
          stop = offers->pdata[j];
        }
      }
    }
    g_assert_nonnull(stop);
    desk_apply(&desk, stop->revision);
  }
  g_assert_cmpstr(desk.text, ==,
                  "x = 9\nstop = 0\nrepeat until x <= 0 or stop == 1\n  x = x - d6\n  stop = 1\n"
                  "  stop = 1\nend\nresult x");
}

static void assert_only_mend(const char *before, const char *label, const char *after) {
  g_auto(Desk) desk = {0};
  g_autoptr(GError) error = NULL;
  g_autoptr(PipSteps) steps = pip_steps_parse(before, NULL, &error);
  g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func((GDestroyNotify)pip_remark_free);
  if (steps)
    pip_steps_note_hidden_outcomes(steps, remarks);
  else
    g_ptr_array_add(remarks, pip_remark_new_from_error(error));
  g_assert_cmpuint(remarks->len, ==, label != NULL);
  if (!label)
    return;
  desk_show(&desk, before);
  g_autoptr(GPtrArray) mends = pip_outline_offer_mends(desk.outline, remarks->pdata[0]);
  g_assert_cmpuint(mends->len, ==, 1);
  g_assert_cmpstr(((PipOffer *)mends->pdata[0])->label, ==, label);
  desk_apply(&desk, ((PipOffer *)mends->pdata[0])->revision);
  g_assert_cmpstr(desk.text, ==, after);
}

static void test_order_of_outcomes(void) {
  static const struct {
    const char *first, *second;
    gboolean hides;
  } cases[] = {
      {"x >= 4", "x >= 8", TRUE},
      {"x >= 8", "x >= 4", FALSE},
      {"x > 3", "x == 4", TRUE},
      {"x > 4", "x == 4", FALSE},
      {"x >= dc", "x >= dc + 10", TRUE},
      {"x < dc", "x <= dc - 10", TRUE},
      {"x >= dc", "x >= 10", FALSE},
      {"x >= 1", "x >= 1 and dc > 2", TRUE},
      {"x >= 1 and dc > 2", "x >= 1", FALSE},
      {"x == 1 or x > 5", "x > 6", TRUE},
      {"d6 >= 4", "d6 >= 5", FALSE},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *a = g_strdup_printf("outcome \"A\" if %s\n", cases[i].first);
    g_autofree char *b = g_strdup_printf("outcome \"B\" if %s # why\n", cases[i].second);
    g_autofree char *before = g_strconcat("x = d20\n", a, b, "outcome \"C\"", NULL);
    g_autofree char *after = g_strconcat("x = d20\n", b, a, "outcome \"C\"", NULL);
    assert_only_mend(before, cases[i].hides ? "Move It Up" : NULL, after);
  }
  assert_only_mend("x = d6\noutcome \"Miss\" # rest\noutcome \"Fumble\" if x == 1",
                   "Keep This Order and the Rule",
                   "x = d6\noutcome \"Miss\" if not (x == 1) # rest\noutcome \"Fumble\"");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/edits/table", test_edits);
  g_test_add_func("/edits/refusals", test_refusals);
  g_test_add_func("/edits/names-stay-apart", test_names_stay_apart);
  g_test_add_func("/edits/removal-turns-no-sign", test_removal_turns_no_sign);
  g_test_add_func("/edits/new-operand-opens", test_new_operand_opens);
  g_test_add_func("/edits/held-input-keeps-its-name", test_held_input_keeps_its_name);
  g_test_add_func("/edits/completion", test_completion);
  g_test_add_func("/edits/order-of-outcomes", test_order_of_outcomes);
  g_test_add_func("/edits/stop-repeating", test_stop_repeating);
  g_test_add_func("/edits/mends", test_mends);
  return g_test_run();
}
