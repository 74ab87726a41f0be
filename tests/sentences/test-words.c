#include "sentences/phrase.h"
#include "support.h"

#define SETTING                                                                                    \
  "input n \"Attack dice\" = 3\ninput aimed = no\ndie red: hit, crit, blank\ndeck bag: 1..4\n"     \
  "roll 2d6 as pool\nroll 2d6 as other\nx = 1\n"

static const char *const lines[][2] = {
    {"input k \"Shots\" = 10 from 1..60", "Input Shots, now 10 between 1 and 60"},
    {"die score = 2d6 + 1", "Die score shows 2d6 + 1"},
    {"roll (n) red, 2d8, d(n), {d4,d6}kh into pool",
     "Roll Attack dice red and 2d8 and 1 die with Attack dice sides and {d4,d6}kh adding to pool"},
    {"draw n + 1 from bag as my_hand", "Draw Attack dice + 1 from bag as my hand"},
    {"reroll lowest of pool where red and not (hit or crit)",
     "Reroll once the lowest 1 of pool where it is red and it is not so that (it shows hit or it shows crit)"},
    {"opponent discard up to 2 of pool", "Discard up to 2 of pool, as the opponent chooses"},
    {"keep highest 2 of pool, smaller dice first",
     "Keep the highest 2 of pool, smaller dice first"},
    {"change pool where face < 3 to face + 1",
     "Change all of pool where the face is below 3 to count as the face + 1"},
    {"turn pool where not hit to crit", "Turn all of pool where it shows no hit to crit"},
    {"x = x - (d8 + 3) # ouch", "Subtract (1d8 + 3) from x ouch"},
    {"x = x - d8 + 3", "Set x to x − 1d8 + 3"},
    {"x = 2 * (x + 1) - (x - 1)", "Set x to 2 × (x + 1) − (x − 1)"},
    {"x = max(0, pool.hit - other.crit)", "Set x to hit in pool − crit in other, at least 0"},
    {"x = max(-1, x)", "Set x to x, at least −1"},
    {"x = min(x, 3) + ceil(pool / 2)",
     "Set x to (x, at most 3) + (the total of pool ÷ 2, rounded up)"},
    {"x = count(pool >= 5) + highest(pool, 2)",
     "Set x to (how many in pool where the face is at least 5) + from the top, number 2 of pool"},
    {"x = pairs(pool > other)",
     "Set x to how many pairs, highest with highest, where pool is above other"},
    {"x = if aimed then 2 else -1", "Set x to 2 if “aimed” is on, otherwise −1"},
    {"x = (n)d6ro1!!khcs>=5",
     "Set x to Attack dice d6, rerolled once where the face is 1, exploding onto the same die, keeping the highest 1, counting those where the face is at least 5"},
    {"x = 2d6[fire] + 1", "Set x to 2d6[fire] + 1"},
    {"x = let r = d6 in r * r", "Set x to let r = d6 in r * r"},
    {"result wins = x <= 0 or n", "Result wins is 1 if x is at most 0 or Attack dice is not 0"},
    {"choose bid from 0..n", "Let bid be from 0 to Attack dice, as you choose"},
    {"outcome \"<b>{label}</b> [x] %s\"", "Otherwise, outcome <b>{label}</b> [x] %s"},
    {"roll 3d6 as", "roll 3d6 as"},
    {"end", "end"},
};

static void test_lines(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_autofree char *text = g_strconcat(SETTING, lines[i][0], NULL);
    g_auto(Desk) desk = {0};
    desk_show(&desk, text);
    g_autofree char *words = pip_sentence_read(desk.sentences->pdata[desk.sentences->len - 2]);
    g_assert_cmpstr(words, ==, lines[i][1]);
  }
}

static void test_every_form_has_a_sentence(void) {
  gsize n_forms = 0;
  const PipForm *forms = pip_forms_get(&n_forms);
  for (const PipForm *form = forms; form < forms + n_forms; form++) {
    g_assert_true((form->sentence == NULL) == (form->role == PIP_FORM_CLOSES));
    for (const PipFormPart *part = form->parts; form->sentence && part->blank; part++) {
      g_autofree char *blank =
          part->word ? NULL : g_strdup_printf("{%s}", pip_blank_get_name(part->blank));
      g_assert_true(!blank || strstr(form->sentence, blank) ||
                    (form->kind == PIP_STEP_INPUT && part->blank == PIP_BLANK_LABEL));
    }
  }
}

static void test_word_order_is_the_translators(void) {
  g_autoptr(GPtrArray) phrase =
      pip_phrase_fill("{b}を{a}から [引く]", pip_token_new(PIP_TOKEN_BLANK, NULL, "", NULL), "a",
                      pip_phrase_of(NULL, g_strdup("A")), "b", pip_phrase_of(NULL, g_strdup("B")),
                      "c", pip_phrase_of(NULL, g_strdup("C")), NULL);
  g_autofree char *words = pip_phrase_read(phrase);
  g_assert_cmpstr(words, ==, "BをAから 引く C");
  g_assert_cmpint(((PipToken *)phrase->pdata[4])->kind, ==, PIP_TOKEN_BLANK);
}

static void test_blocks(void) {
  g_auto(Desk) desk = {0};
  desk_show(&desk, "repeat 2 times\r\n\r\nif 1\r\nx = 1\r\nelse\r\nend\r\nend");
  const int wanted[][3] = {{PIP_SENTENCE_STEP, 0, 0},   {PIP_SENTENCE_STEP, 2, 1},
                           {PIP_SENTENCE_STEP, 3, 2},   {PIP_SENTENCE_GAP, 4, 2},
                           {PIP_SENTENCE_BRANCH, 4, 1}, {PIP_SENTENCE_GAP, 5, 2},
                           {PIP_SENTENCE_GAP, 6, 1},    {PIP_SENTENCE_GAP, 7, 0}};
  g_assert_cmpuint(desk.sentences->len, ==, G_N_ELEMENTS(wanted));
  for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++) {
    const PipSentence *sentence = desk.sentences->pdata[i];
    const int found[] = {(int)sentence->kind, sentence->line, sentence->depth};
    g_assert_cmpmem(found, sizeof found, wanted[i], sizeof wanted[i]);
  }
}

static void test_summary(void) {
  g_autofree char *summary =
      pip_steps_summarize("input n = 1\n# why\nREPEAT  n times # why\nx=d6\nend\nresult x", NULL);
  g_assert_cmpstr(summary, ==, "Repeat n times: Set x to 1d6. Result x.");
}

static void test_limits(void) {
  g_autofree char *most = g_strnfill(PIP_MAX_OUTLINE_LINES, '\n');
  g_autofree char *more = g_strnfill(PIP_MAX_OUTLINE_LINES + 1, '\n');
  g_autofree char *wide = g_strnfill(PIP_MAX_OUTLINE_BYTES + 1, ' ');
  g_autoptr(PipOutline) outline = pip_outline_new(most, NULL);
  g_assert_nonnull(outline);
  g_assert_null(pip_outline_new(more, NULL));
  g_assert_null(pip_outline_new(wide, NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/words/lines", test_lines);
  g_test_add_func("/words/every-form-has-a-sentence", test_every_form_has_a_sentence);
  g_test_add_func("/words/word-order-is-the-translators", test_word_order_is_the_translators);
  g_test_add_func("/words/blocks", test_blocks);
  g_test_add_func("/words/summary", test_summary);
  g_test_add_func("/words/limits", test_limits);
  return g_test_run();
}
