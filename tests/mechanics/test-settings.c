#include <math.h>

#include "engine/statistics.h"
#include "mechanics/whole.h"
#include "support.h"

static double mean_of(const PipSettings *settings, const char *knob_line) {
  g_autoptr(PipBindings) knobs = make_knobs(knob_line);
  g_autoptr(GError) error = NULL;
  g_autoptr(PipDist) dist = evaluate(settings, knobs, NULL, &error);

  g_assert_no_error(error);
  return pip_dist_mean(dist);
}

static void test_tables_are_sound(void) {
  for (const PipMechanic *const *mechanic = pip_mechanic_get_all(); *mechanic; mechanic++) {
    g_autoptr(PipSettings) settings = pip_settings_new(*mechanic);
    g_autoptr(PipDist) dist = evaluate(settings, NULL, NULL, NULL);

    g_assert_true(pip_mechanic_find((*mechanic)->key) == *mechanic);
    g_assert_cmpuint(dist->length, >, 1);
    for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
      PipSlot slot = pip_settings_get_slot(settings, i);
      const PipField *field = slot.field;
      g_assert_true(pip_settings_find_slot(settings, field->key, slot.entry).field == field);
      g_assert_true(field->label && g_str_has_suffix(field->hint, "."));
      g_assert_true((field->type == PIP_FIELD_CHOICE) == (field->choices != NULL));
      if (field->flags & PIP_FIELD_OPTIONAL)
        g_assert_true(field->empty_label && pip_field_check_range(field, field->usual, NULL));
    }
  }
}

static void test_lists_of_whole_numbers(void) {
  static const char *const good[][2] = {
      {"1..5", "1..5"},
      {" 1 - 5 ", "1..5"},
      {"1–5", "1..5"},
      {"1 to 5", "1..5"},
      {"1 -5", "1, -5"},
      {"−2..+2", "-2..2"},
      {"-3--1", "-3..-1"},
      {"0 0 1;1, 2,", "0, 0, 1, 1, 2"},
      {"4,6,8", "4, 6, 8"},
      {"0..52 step 10", "0..50 step 10"},
      {"", ""},
  };
  static const char *const bad[] = {"a",
                                    "1..",
                                    "5..1",
                                    "1,,2",
                                    "1.5",
                                    "1..5 step 0",
                                    "1..21",
                                    "99999999999999999999",
                                    "-9223372036854775807..9223372036854775807"};

  for (gsize i = 0; i < G_N_ELEMENTS(good); i++) {
    g_autoptr(GArray) list = pip_whole_list_parse(good[i][0], 20, NULL);
    g_autofree char *text = pip_whole_list_format((const gint64 *)list->data, list->len);
    g_assert_cmpstr(text, ==, good[i][1]);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(pip_whole_list_parse(bad[i], 20, &error));
    g_assert_nonnull(error);
  }
}

static void test_numbers_follow_knobs(void) {
  g_autoptr(PipSettings) formula = make_settings("total;dice=2 + (level-1)/4;sides=1");
  g_autoptr(PipSettings) table = make_settings("total;dice=0;modifier=by Level: 1=2, 9=-3, 16=4");

  g_assert_cmpfloat(mean_of(formula, "level=4"), ==, 2);
  g_assert_cmpfloat(mean_of(formula, "level=5"), ==, 3);
  g_assert_cmpfloat(mean_of(table, "level=0"), ==, 2);
  g_assert_cmpfloat(mean_of(table, "level=8"), ==, 2);
  g_assert_cmpfloat(mean_of(table, "level=9"), ==, -3);
  g_assert_cmpfloat(mean_of(table, "level=99"), ==, 4);
}

static void test_long_table_converts(void) {
  g_autoptr(GString) line = g_string_new("total;dice=0;modifier=by n: 0=0");
  g_autoptr(PipBindings) knobs = make_knobs("n=1");

  for (int n = 1; n < 300; n++)
    g_string_append_printf(line, ", %d=%d", n, n * n - 50);
  g_autoptr(PipSettings) settings = make_settings(line->str);
  g_autofree char *text = pip_settings_convert(settings, knobs, NULL, NULL);
  g_autoptr(PipSettings) formula = pip_settings_new_formula(text);
  for (int n = 1; n < 300; n += 7) {
    g_autofree char *at = g_strdup_printf("n=%d", n);
    g_assert_cmpfloat(mean_of(formula, at), ==, n * n - 50);
  }
}

static void test_conversion_names_fixed_knobs(void) {
  g_autoptr(PipBindings) knobs = make_knobs("level=2;ac=15");
  g_autoptr(PipSettings) loose = make_settings("attack;count=level;bonus=level;armour-class=ac");
  g_autoptr(PipSettings) shaped =
      make_settings("attack;count=level;bonus=level;armour-class=ac;result=kills");
  g_auto(GStrv) none = NULL;
  g_auto(GStrv) fixed = NULL;
  g_autofree char *loose_text = pip_settings_convert(loose, knobs, &none, NULL);
  g_autofree char *shaped_text = pip_settings_convert(shaped, knobs, &fixed, NULL);
  g_autoptr(PipSettings) loose_formula = pip_settings_new_formula(loose_text);
  g_autoptr(PipSettings) shaped_formula = pip_settings_new_formula(shaped_text);

  g_assert_null(none[0]);
  g_assert_cmpfloat_with_epsilon(mean_of(loose_formula, "level=3;ac=9"),
                                 mean_of(loose, "level=3;ac=9"), 1e-12);
  g_assert_cmpstrv(fixed, ((const char *[]){"level", NULL}));
  g_assert_cmpfloat_with_epsilon(mean_of(shaped_formula, "ac=9"), mean_of(shaped, "level=2;ac=9"),
                                 1e-12);
}

static void test_faults_name_their_field(void) {
  static const struct {
    const char *line;
    const char *key;
    int entry;
    int start;
  } cases[] = {
      {"pool;dice=", "dice", 0, -1},
      {"pool;dice=-1", "dice", 0, -1},
      {"pool;dice=100001", "dice", 0, -1},
      {"pool;dice=d4", "dice", 0, -1},
      {"pool;sides=0", "sides", 0, -1},
      {"pool;target=1 + nobody", "target", 0, 4},
      {"pool;target=by nobody: 1=2", "target", 0, -1},
      {"pool;target=by x: 2=2, 1=3", "target", 0, -1},
      {"pool;sides=1;explode=true", "explode", 0, -1},
      {"pool;sides=one;explode=true", "explode", 0, -1},
      {"pool;dice=-one", "dice", 0, -1},
      {"check;modifier=d4 + nobody", "modifier", 0, 5},
      {"check;modifier=1 + d0", "modifier", 0, 5},
      {"total;faces=1, two", "faces", 0, 3},
      {"total;faces=2,2;explode=add", "explode", 0, -1},
      {"attack;entries=2;bonus#1=4 4", "bonus", 1, 2},
      {"attack;entries=2;once-dice=1;result=kills;to-hit#1=1 + d0", "to-hit", 1, 5},
      {"attack;once-dice=1;result=kills;rounds=-1", "rounds", 0, -1},
      {"pool;sides=one;explode=true;reroll=ones;reroll-limit=1", "explode", 0, -1},
      {"formula;formula=d6 + nobody", "formula", 0, 5},
  };
  g_autoptr(PipBindings) knobs = make_knobs("one=1");

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipSettings) settings = make_settings(cases[i].line);
    g_autoptr(GError) error = NULL;
    PipSlot culprit = PIP_NO_SLOT;
    g_assert_null(evaluate(settings, knobs, &culprit, &error));

    g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);
    g_autofree char *actual = g_strdup_printf("%s: %s %d %d", cases[i].line,
                                              culprit.field ? culprit.field->key : "nothing",
                                              culprit.entry, remark->place.start);
    g_autofree char *expected = g_strdup_printf("%s: %s %d %d", cases[i].line, cases[i].key,
                                                cases[i].entry, cases[i].start);
    g_assert_cmpstr(actual, ==, expected);
  }
}

static void test_longest_rounds_fit(void) {
  g_autoptr(GString) line = g_string_new("attack;entries=5;once-dice=1;advantage=advantage");

  for (int i = 0; i < 5; i++)
    g_string_append_printf(line, ";count#%d=6;bonus#%d=-1;minimum#%d=2;sides#%d=3", i, i, i, i);
  g_autoptr(PipSettings) once = make_settings(line->str);
  g_autoptr(PipSettings) long_run = make_settings("attack;count=30;once-dice=1");
  g_autoptr(PipSettings) kills =
      make_settings("attack;count=30;result=kills;hit-points=1;rounds=1");

  g_assert_cmpfloat(mean_of(once, ""), >, 30);
  /* 30 attacks of 0.5 × 7.5 + 0.05 × 12, and a d6 that one hit in eleven doubles. */
  g_assert_cmpfloat_with_epsilon(mean_of(long_run, ""), 130.5 + 3.5 * 12 / 11, 1e-6);
  g_assert_cmpfloat_with_epsilon(mean_of(kills, ""), 30 * 0.55, 1e-12);
}

static void test_rolls_without_a_formula_are_played(void) {
  static const char *const lines[][2] = {
      {"pool;reroll=misses;reroll-limit=1;explode=true", "reroll misses (at most 1), exploding"},
      {"attack;count=2;once-dice=3;result=kills;rounds=4", "+3d6 once per turn"},
      {"attack;count=31;once-dice=1;result=rounds;hit-points=140", "rounds to kill one"},
  };
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);

  for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_autoptr(PipSettings) settings = make_settings(lines[i][0]);
    g_autofree char *summary = pip_settings_summarize(settings, NULL);
    g_autoptr(PipOutputs) played = pip_outputs_sample(settings, NULL, 1000, 1, budget, NULL, NULL);
    const PipDist *tally = pip_outputs_get(played, 0)->dist;
    g_assert_nonnull(strstr(summary, lines[i][1]));
    g_assert_cmpfloat_with_epsilon(pip_dist_mean(tally), mean_of(settings, ""),
                                   4 * pip_dist_standard_deviation(tally) / sqrt(1000));
  }
}

static gboolean is_disabled(const char *line, const char *key) {
  g_autoptr(PipSettings) settings = make_settings(line);
  return pip_settings_why_disabled(settings, pip_settings_find_slot(settings, key, 0)) != NULL;
}

static void test_disabled_fields(void) {
  g_assert_true(is_disabled("pool;explode=true", "reroll-limit"));
  g_assert_false(is_disabled("pool;reroll=ones;explode=true", "reroll-limit"));
  g_assert_true(is_disabled("check", "naturals"));
  g_assert_false(is_disabled("check;target=5", "naturals"));
  g_assert_true(is_disabled("total;faces=1,2", "sides"));
  g_assert_false(is_disabled("attack;result=kills", "once-dice"));
  g_assert_true(is_disabled("opposed;our-reroll=losing", "answer"));
}

static void test_idle_fields_neither_fail_nor_use_knobs(void) {
  g_autoptr(PipSettings) settings = make_settings("total;dice=n;kept=other +;modifier=N + m");
  const char *const *names = pip_settings_get_knobs(settings);

  g_assert_cmpstrv(names, ((const char *[]){"n", "m", NULL}));
  g_assert_cmpfloat(mean_of(settings, "n=2;m=1"), ==, 10);
}

static void assert_settings_are(PipSettings *actual, const char *line) {
  g_autoptr(PipSettings) expected = make_settings(line);

  g_assert_true(pip_settings_equal(actual, expected));
  pip_settings_unref(actual);
}

static void test_changes_make_new_settings(void) {
  g_autoptr(PipSettings) pool = make_settings("pool;dice=n - m;sides=by n: 1=4, 3=8;reroll=misses");
  g_autoptr(PipSettings) attack = make_settings("attack;entries=2;sides=4;sides#1=6;rounds=2");

  assert_settings_are(pip_settings_with_knob_renamed(pool, "N", "size"),
                      "pool;dice=size - m;sides=by size: 1=4, 3=8;reroll=misses");
  assert_settings_are(pip_settings_with_knob_fixed(pool, "n", 3),
                      "pool;dice=3 - m;sides=8;reroll=misses");
  assert_settings_are(pip_settings_with_mechanic(pool, &pip_mechanic_total),
                      "total;dice=n - m;sides=by n: 1=4, 3=8");
  assert_settings_are(pip_settings_with_entries(attack, (int[]){1, -1, 0}, 3),
                      "attack;entries=3;sides=6;sides#2=4;rounds=2");
}

static void test_lists_of_dice_and_modifiers(void) {
  static const char *const good[][2] = {
      {"d4,d6 D8; 1d10, W12, d%", "d4, d6, d8, d10, d12, d100"},
      {"d4, 6, 8", "d4, d6, d8"},
      {"d4..d20", "d4, d6, d8, d10, d12, d20"},
      {"d6 – d10", "d6, d8, d10"},
      {"d2 to d5", "d2..d5 step 1"},
      {"d4..d8 step 1", "d4..d8 step 1"},
      {"−1,\u00A0+0, +1", "-1..+1"},
      {"-2..+3", "-2..+3"},
      {"0, +2, 5", "+0, +2, +5"},
      {"-2..3", "-2..3"},
  };
  static const char *const bad[] = {"2d6", "d4, 2d6", "d0", "d6+1", "+d4", "d", "d-4", "d8..d4"};
  PipSpelling spelling = PIP_SPELLING_PLAIN;

  for (gsize i = 0; i < 2 * G_N_ELEMENTS(good); i++) {
    g_autoptr(GArray) list = pip_spelled_list_parse(good[i / 2][i % 2], 30, &spelling, NULL);
    g_autofree char *text =
        pip_spelled_list_format((const gint64 *)list->data, list->len, spelling);
    g_assert_cmpstr(text, ==, good[i / 2][1]);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(pip_spelled_list_parse(bad[i], 30, &spelling, &error));
    g_assert_nonnull(error);
  }
  g_assert_null(pip_whole_list_parse("d4, d6", 30, NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/settings/tables-are-sound", test_tables_are_sound);
  g_test_add_func("/settings/lists-of-whole-numbers", test_lists_of_whole_numbers);
  g_test_add_func("/settings/numbers-follow-knobs", test_numbers_follow_knobs);
  g_test_add_func("/settings/long-table-converts", test_long_table_converts);
  g_test_add_func("/settings/conversion-names-fixed-knobs", test_conversion_names_fixed_knobs);
  g_test_add_func("/settings/longest-rounds-fit", test_longest_rounds_fit);
  g_test_add_func("/settings/rolls-without-a-formula-are-played",
                  test_rolls_without_a_formula_are_played);
  g_test_add_func("/settings/disabled-fields", test_disabled_fields);
  g_test_add_func("/settings/idle-fields-neither-fail-nor-use-knobs",
                  test_idle_fields_neither_fail_nor_use_knobs);
  g_test_add_func("/settings/changes-make-new-settings", test_changes_make_new_settings);
  g_test_add_func("/settings/faults-name-their-field", test_faults_name_their_field);
  g_test_add_func("/settings/lists-of-dice-and-modifiers", test_lists_of_dice_and_modifiers);
  return g_test_run();
}
