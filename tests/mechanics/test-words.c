#include "mechanics/names.h"
#include "support.h"

/* The lines and the names have "|" between their entries. */
static char *name_all(const char *lines, const PipWording *wording) {
  g_auto(GStrv) each = g_strsplit(lines, "|", -1);
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)pip_settings_unref);
  g_autofree PipRollToName *rolls = g_new0(PipRollToName, g_strv_length(each));

  for (guint i = 0; each[i]; i++) {
    g_ptr_array_add(all, make_settings(each[i]));
    rolls[i].settings = all->pdata[i];
  }
  g_auto(PipRollNames) names = pip_name_rolls(rolls, all->len, wording);
  return g_strjoinv("|", names.names);
}

static void assert_names(const char *lines, const char *expected) {
  g_autofree char *actual = name_all(lines, NULL);
  g_assert_cmpstr(actual, ==, expected);
}

static void assert_printed(const char *lines, const char *expected) {
  g_autofree char *actual = name_all(lines, &(PipWording){NULL});
  g_assert_cmpstr(actual, ==, expected);
}

static void test_names_for_print(void) {
  assert_printed("pool", "3d6, 5+");
  assert_printed("total;dice=2;modifier=stat", "2d6 + Stat");
  assert_printed("check;modifier=2 + d4|check;modifier=-d4", "d20 + 2 + d4|d20 − d4");
  assert_printed("pool;dice=n|pool;dice=n;reroll=misses", "No reroll|Reroll misses");
  assert_printed("pool|pool;reroll=ones|pool;explode=true", "Plain roll|Reroll 1s|Exploding");
  assert_printed("pool;explode=true|pool;explode=true", "Exploding|Exploding #2");
  assert_printed("pool;dice=level|pool", "d6, Dice depending on Level|3d6");
  assert_printed("pool;target=by level: 1=5, 4=4|pool", "Target depending on Level|5+");
  assert_printed("pool;reroll=misses;reroll-limit=2", "3d6, 5+, reroll misses on at most 2 dice");
  assert_printed("total;sides=sides;modifier=1", "3 dice + 1");
  assert_printed("total;faces=-1, 0, 1..2", "3 dice, faces −1/0/1/2");
  assert_printed("volley;name=Hit|volley;name=Hit;reroll=ones", "No reroll|Hit: reroll 1s");
  assert_printed("opposed;our-dice=our_dice;their-scoring=successes;their-modifier=1",
                 "Best of several d6 against d6 at 5+ with +1");
}

static void test_names_tell_rolls_apart(void) {
  assert_names("pool", "3d6, 5+");
  assert_names("total;dice=2;modifier=stat", "2d6+stat");
  assert_names("pool;dice=n|pool;dice=n;reroll=misses", "Plain roll|Reroll misses");
  assert_names("pool;reroll=ones|pool;dice=4", "3d6, reroll 1s|4d6");
  assert_names("pool;explode=true|pool;explode=true", "Exploding|Exploding (2)");
  assert_names("check|check;dice=2|check;dice=2;keep=lowest", "Plain roll|Advantage|Disadvantage");
  assert_names("check;target=9;under=true;dice=2;keep=lowest|check;target=9;under=true;dice=3",
               "Advantage|Worst of 3");
  assert_names("check;target=9;under=true|check;target=9", "Target 9 or less|Target 9");
  assert_names("pool;under=true;target=2;top-twice=true;ones-cancel=true",
               "3d6, 2 or less, 1s count twice, top faces cancel");
  assert_names("check;modifier=-1|check;sides=12", "d20−1|d12");
  assert_names("total|total;dice=4;keep=highest;kept=3", "3d6|4d6, keep highest 3");
  assert_names("attack;entries=2;sides=6;sides#1=6;bonus#1=0|attack;dice=2;sides=6",
               "d6+3 and d6|2d6+3");
  assert_names("opposed|opposed;our-reroll=losing", "Plain roll|We reroll when losing");
  assert_names("formula;formula= max(d6,\nd8)|pool;dice=2 +", "max(d6, d8)|Pool");
}

static void assert_summary(const char *line, const char *knob_line, const char *expected) {
  g_autoptr(PipSettings) settings = make_settings(line);
  g_autoptr(PipBindings) knobs = make_knobs(knob_line);
  g_autofree char *summary = pip_settings_summarize(settings, knobs);

  g_assert_cmpstr(summary, ==, expected);
}

static void test_summaries(void) {
  assert_summary("check;dice=2;modifier=stat;target=dc", "stat=3", "d20+3, advantage, target dc");
  assert_summary("attack;count=2;once-dice=3;critical=19", "",
                 "2 × d8+3, +5 to hit, against AC 15, critical on 19+, +3d6 once per turn");
  assert_summary("attack;bonus=by level: 1=2;result=kills;rounds=1", "",
                 "d8+(by level), +5 to hit, against AC 15, foes of 20 HP, kills in 1 round");
  assert_summary("attack;entries=2;minimum#1=2", "",
                 "d8+3 and d8+3, +5 to hit, at least 2 per die (Attack 2), against AC 15");
  assert_summary("opposed;our-dice=2;their-scoring=successes;ties=them", "",
                 "best of 2d6 against d6 at 5+, they win ties");
  assert_summary("volley;name=Save;go-on=failures;reroll=ones;wounds=2", "",
                 "10 shots, unless Save 4+ (reroll 1s), damage 1, 2 wounds per model");
  assert_summary("pool;dice=2 +", "", "");
  assert_summary(
      "attack;result=kills;once-dice=1", "",
      "d8+3, +5 to hit, against AC 15, +d6 once per turn, foes of 20 HP, kills in 10 rounds");
}

static void test_pool_reads_as_its_formula(void) {
  g_autoptr(PipFormula) formula = pip_formula_parse("3d6ro<=4cs>=5", NULL);
  g_autofree char *reading = pip_formula_describe(formula, NULL);

  assert_summary("pool;dice=n;reroll=misses", "n=3", reading);
}

static void test_results_and_bands(void) {
  g_autoptr(PipSettings) check = make_settings("check;target=10");
  g_autoptr(PipSettings) opposed = make_settings("opposed");
  g_autoptr(PipSettings) pool = make_settings("pool");
  PipReadyBand bands[PIP_MAX_READY_BANDS];

  g_assert_cmpstr(pip_result_kind_label_outcome(pip_settings_get_result_kind(check), 1), ==,
                  "Succeed");
  g_assert_cmpstr(pip_result_kind_label_outcome(pip_settings_get_result_kind(opposed), -1), ==,
                  "Loss");
  g_assert_null(pip_result_kind_label_outcome(pip_settings_get_result_kind(pool), 1));
  g_assert_cmpstr(pip_result_kind_get_words(pip_settings_get_result_kind(pool)).needed, ==,
                  "Successes needed");
  g_assert_cmpint(pip_settings_get_ready_bands(pool, bands), ==, 0);
  g_assert_cmpint(pip_settings_get_ready_bands(opposed, bands), ==, 3);
  g_assert_cmpstr(bands[2].name, ==, "Win");
  g_assert_cmpint(bands[2].first, ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/words/names-in-csv-tell-rolls-apart", test_names_tell_rolls_apart);
  g_test_add_func("/words/names-for-print", test_names_for_print);
  g_test_add_func("/words/summaries", test_summaries);
  g_test_add_func("/words/pool-reads-as-its-formula", test_pool_reads_as_its_formula);
  g_test_add_func("/words/results-and-bands", test_results_and_bands);
  return g_test_run();
}
