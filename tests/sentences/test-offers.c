/* What must hold for every offer, in random steps and in steps that are built by random picks. */

#include "../steps/support.h"
#include "../steps/writer.h"
#include "evaluate/steps.h"
#include "support.h"

#define N_TEXTS 40
#define N_WALKS 30
#define N_PICKS 25

static void assert_readable(const Desk *desk, const PipToken *token, const char *label,
                            const char *text) {
  g_autoptr(PipOutline) outline = pip_outline_new(text, &desk->around);
  for (guint i = 0; i < outline->lines->len; i++)
    if (!pip_outline_get_line(outline, (int)i)->step)
      g_error("“%s” at “%s” turns\n%s\ninto this, with a fault in line %u:\n%s", label, token->text,
              desk->text, i + 1, text);
}

static char *read_all(const char *text) {
  g_auto(Desk) desk = {0};
  GString *out = g_string_new(NULL);
  desk_show(&desk, text);
  for (guint i = 0; i < desk.sentences->len; i++) {
    g_autofree char *words = pip_sentence_read(desk.sentences->pdata[i]);
    g_string_append_printf(out, "%s\n", words);
  }
  return g_string_free(out, FALSE);
}

static void assert_reads_alike(const Desk *desk, const char *text) {
  g_autofree char *before = read_all(desk->text);
  g_autofree char *after = read_all(text);
  g_assert_cmpstr(after, ==, before);
}

/* Every line stays readable. Neither picking the present choice nor typing what a field starts with
 * changes a word. */
static void check_blank(const Desk *desk, const PipToken *token) {
  g_autoptr(GPtrArray) offers = pip_token_list_offers(token);
  for (guint i = 0; i < offers->len; i++) {
    const PipOffer *offer = offers->pdata[i];
    g_auto(PipRevised) revised = pip_revision_apply(offer->revision);
    assert_readable(desk, token, offer->label, revised.text);
    if (offer->is_current && !offer->revision->completes)
      assert_reads_alike(desk, revised.text);
  }
  if (token->typing == PIP_TYPING_NONE || !*token->typed)
    return;
  g_autoptr(GError) error = NULL;
  g_autoptr(PipRevision) revision = pip_token_type(token, token->typed, &error);
  if (!revision)
    g_error("“%s” is refused in\n%s\n%s", token->typed, desk->text, error->message);
  g_auto(PipRevised) revised = pip_revision_apply(revision);
  assert_reads_alike(desk, revised.text);
}

static const PipToken *pick_blank(const Desk *desk, GRand *random) {
  const PipSentence *sentence =
      desk->sentences->pdata[g_rand_int_range(random, 0, (int)desk->sentences->len)];
  for (;;) {
    guint index = g_rand_int_range(random, 0, (int)sentence->tokens->len + 1);
    const PipToken *token =
        index < sentence->tokens->len ? sentence->tokens->pdata[index] : sentence->handle;
    if (token && token->source)
      return token;
  }
}

static void test_random_steps(void) {
  for (guint32 seed = 0; seed < (g_test_thorough() ? 25 : 1) * N_TEXTS; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *text = write_random_steps(seed);
    g_auto(Desk) desk = {0};
    desk_show(&desk, text);
    for (int i = 0; i < 10; i++)
      check_blank(&desk, pick_blank(&desk, random));
  }
}

static void test_every_blank_of_readings(void) {
  g_auto(Desk) desk = {0};
  desk_show(&desk, "roll 5d6 as p\na = sets(p, 3) + lowest(p where face > 1, 3)\n"
                   "b = count(p >= d6) + count(p >= 5)\nresult p\nresult a\nreroll p");
  for (guint i = 0; i < desk.sentences->len; i++) {
    const GPtrArray *tokens = ((PipSentence *)desk.sentences->pdata[i])->tokens;
    for (guint j = 0; j < tokens->len; j++)
      if (((PipToken *)tokens->pdata[j])->source)
        check_blank(&desk, tokens->pdata[j]);
  }
}

static void test_random_picks(void) {
  for (guint32 seed = 0; seed < (g_test_thorough() ? 25 : 1) * N_WALKS; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_auto(Desk) desk = {0};
    desk_show(&desk, "");
    for (int i = 0; i < N_PICKS; i++) {
      const PipToken *token = pick_blank(&desk, random);
      g_autoptr(GPtrArray) offers = pip_token_list_offers(token);
      if (i % 3 == 0)
        check_blank(&desk, token);
      if (!offers->len)
        continue;
      const PipOffer *offer = offers->pdata[g_rand_int_range(random, 0, (int)offers->len)];
      g_auto(PipRevised) revised = pip_revision_apply(offer->revision);
      assert_readable(&desk, token, offer->label, revised.text);
      desk_show(&desk, revised.text);
    }
  }
}

static void assert_computes(const char *text, const char *label) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipSteps) steps = pip_steps_parse(text, NULL, &error);
  g_autoptr(PipJoint) joint = steps ? pip_steps_evaluate(steps, NULL, NULL, budget, &error) : NULL;
  if (!joint)
    g_error("“%s” gives\n%s\n%s", label, text, error->message);
}

static void test_new_steps_keep_the_chart_alive(void) {
  static const char *const starts[] = {
      "",
      "roll 2d4 as pool\nresult total = pool",
      "die red: hit, crit, blank\nroll 2 red as pool\nresult hits = pool.hit",
      "deck bag: 1..3, 3 x key\ndraw 2 from bag as hand\nresult total = hand",
      "hp = 6\nrepeat until hp <= 0 counting rounds\n  hp = hp - d4\nend\nresult rounds",
      "x = d4\nif x > 2\n  y = 1\nelse\n  x = 1\nend\noutcome \"A\" if x > 1\noutcome \"B\"",
  };
  gboolean is_offered[PIP_STEP_GIVEN + 1] = {0};
  for (gsize i = 0; i < G_N_ELEMENTS(starts); i++) {
    g_auto(Desk) desk = {0};
    desk_show(&desk, starts[i]);
    for (guint j = 0; j < desk.sentences->len; j++) {
      const PipSentence *gap = desk.sentences->pdata[j];
      g_autoptr(GPtrArray) offers = gap->kind == PIP_SENTENCE_GAP
                                        ? pip_token_list_offers(gap->tokens->pdata[0])
                                        : g_ptr_array_new();
      for (guint k = 0; k < offers->len; k++) {
        const PipOffer *offer = offers->pdata[k];
        g_auto(PipRevised) revised = pip_revision_apply(offer->revision);
        g_autoptr(PipOutline) outline = pip_outline_new(revised.text, NULL);
        for (PipStepKind kind = PIP_STEP_REMARK; !i && kind <= PIP_STEP_GIVEN; kind++)
          is_offered[kind] |= pip_outline_find_step(outline, kind) != NULL;
        /* A note or an input alone leaves nothing to chart. */
        if (i || offer->revision->completes)
          assert_computes(revised.text, offer->label);
      }
    }
  }
  for (PipStepKind kind = PIP_STEP_REMARK; kind <= PIP_STEP_GIVEN; kind++)
    g_assert_true(is_offered[kind]);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/offers/new-steps-keep-the-chart-alive", test_new_steps_keep_the_chart_alive);
  g_test_add_func("/offers/every-blank-of-readings", test_every_blank_of_readings);
  g_test_add_func("/offers/random-steps", test_random_steps);
  g_test_add_func("/offers/random-picks", test_random_picks);
  return g_test_run();
}
