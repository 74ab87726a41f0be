#include "support.h"

static const char *name_at(PipStudy *study, guint index) {
  return pip_roll_get_display_name(pip_study_get_roll(study, index));
}

static void test_names_follow_fields_until_typed(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  PipRoll *first = pip_study_get_roll(study, 0);
  int n_renamings = 0;

  count_signal(first, "notify::display-name", &n_renamings);
  PipRoll *second = pip_study_duplicate_roll(study, NULL, first);
  g_assert_cmpstr(name_at(study, 0), ==, "Plain roll");
  g_assert_cmpstr(name_at(study, 1), ==, "Plain roll #2");
  set_field(NULL, second, "reroll", "misses");
  g_assert_cmpstr(name_at(study, 0), ==, "No reroll");
  g_assert_cmpstr(name_at(study, 1), ==, "Reroll misses");
  g_object_set(second, "name", "Blessed", NULL);
  set_field(NULL, second, "reroll", "ones");
  g_assert_cmpstr(name_at(study, 1), ==, "Blessed");
  g_object_set(second, "name", "", NULL);
  g_assert_cmpstr(name_at(study, 1), ==, "Reroll 1s");
  g_assert_cmpint(n_renamings, ==, 2);
}

static void test_colours_stay_with_their_rolls(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  PipRoll *second = pip_study_add_roll(study, NULL, &pip_mechanic_total);
  PipRoll *third = pip_study_add_roll(study, NULL, &pip_mechanic_check);

  pip_study_move(study, third, 0);
  pip_study_remove_roll(study, second);
  g_assert_true(pip_study_get_roll(study, 0) == third);
  g_assert_cmpuint(pip_roll_get_colour(third), ==, 2);
  g_assert_cmpuint(pip_roll_get_colour(pip_study_add_script(study, NULL)), ==, 1);
}

static void test_only_real_changes_are_announced(void) {
  PipStudy *study = load_fixture();
  g_autoptr(PipKnob) level = g_object_ref(pip_study_find_knob(study, "level"));
  gpointer chart = pip_study_get_chart(study, 0);
  int n_changes = 0;
  int n_notes = 0;

  count_signal(study, "changed", &n_changes);
  count_signal(level, "notify", &n_notes);
  g_object_set(level, "value", (gint64)9, "label", "Level", NULL);
  set_field(NULL, pip_study_find_roll(study, 1), "dice", "2");
  g_assert_cmpint(n_changes + n_notes, ==, 0);
  pip_knob_set_value(level, 99);
  g_assert_cmpint(pip_knob_get_value(level), ==, 20);
  g_assert_true(pip_study_rename_knob(study, level, "LEVEL", NULL));
  g_assert_cmpint(n_changes, ==, 2);
  g_assert_cmpint(n_notes, ==, 2);

  g_object_add_weak_pointer(chart, &chart);
  g_object_unref(study);
  g_assert_null(chart);
  g_assert_null(pip_part_get_study(level));
}

static void test_copies_are_apart(void) {
  g_autoptr(PipStudy) study = load_fixture();
  g_autoptr(PipStudy) copy = pip_study_copy(study);
  g_autoptr(PipStudy) fresh = load_fixture();

  g_assert_true(pip_settings_get_parsed(pip_roll_get_settings(pip_study_find_roll(copy, 8))) ==
                pip_settings_get_parsed(pip_roll_get_settings(pip_study_find_roll(study, 8))));
  g_assert_true(pip_knob_set_values(pip_study_find_knob(study, "foe"), "2..9", NULL));
  pip_study_remove_knob(study, pip_study_find_knob(study, "level"));
  pip_study_remove_roll(study, pip_study_get_roll(study, 0));
  g_assert_true(pip_study_equal(copy, fresh));
  g_assert_false(pip_study_equal(copy, study));
  g_assert_cmpuint(pip_knob_get_n_values(pip_study_find_knob(copy, "foe")), ==, 3);
}

static void test_charts_keep_up_with_rolls(void) {
  g_autoptr(PipStudy) study = load_fixture();
  PipChart *chart = pip_study_get_chart(study, 0);
  PipRoll *omitted = pip_study_find_roll(study, 1);

  PipRoll *copy = pip_study_duplicate_roll(study, pip_study_get_chart(study, 1), omitted);
  g_assert_false(pip_chart_includes_roll(chart, copy));
  g_assert_true(pip_chart_includes_roll(chart, pip_study_add_script(study, NULL)));
  pip_study_remove_roll(study, pip_study_find_roll(study, 3));
  pip_study_remove_roll(study, omitted);
  g_assert_true(pip_chart_get_baseline(chart) == pip_study_find_roll(study, 4));
  assert_survives_saving(study);
}

static void test_entries(void) {
  g_autoptr(PipStudy) study = load_fixture();
  PipRoll *volley = pip_study_find_roll(study, 6);
  PipRoll *attack = pip_study_find_roll(study, 4);

  pip_roll_move_entry(volley, 2, 0);
  pip_roll_duplicate_entry(volley, 1);
  pip_roll_remove_entry(volley, 3);
  pip_roll_add_entry(volley);
  const char *const names[] = {"Save", "Hit", "Hit", ""};
  for (int i = 0; i < 4; i++)
    g_assert_cmpstr(field_of(volley, "name", i), ==, names[i]);

  for (int i = 0; i < 20; i++)
    pip_roll_add_entry(attack);
  g_assert_cmpint(pip_settings_get_n_entries(pip_roll_get_settings(attack)), ==, 10);
  g_assert_cmpstr(field_of(attack, "sides", 9), ==, "4");
  for (int i = 0; i < 20; i++)
    pip_roll_remove_entry(attack, 0);
  g_assert_cmpint(pip_settings_get_n_entries(pip_roll_get_settings(attack)), ==, 1);
}

static void test_chart_follows_the_result(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  PipRoll *roll = pip_study_get_roll(study, 0);
  PipChart *chart = pip_study_get_chart(study, 0);
  const PipChartSpec *spec = pip_chart_get_spec(chart);

  pip_study_set_mechanic(study, chart, roll, &pip_mechanic_check);
  g_assert_cmpint(spec->measure, ==, PIP_MEASURE_EXACTLY);
  set_field(chart, roll, "target", "15");
  g_assert_cmpint(spec->measure, ==, PIP_MEASURE_CHANCE);
  g_assert_cmpint(spec->style, ==, PIP_CHART_BARS);
  set_field(chart, roll, "target", "");
  g_assert_cmpint(spec->measure, ==, PIP_MEASURE_EXACTLY);

  pip_study_set_mechanic(study, chart, roll, &pip_mechanic_opposed);
  g_autoptr(GArray) bands = pip_chart_list_bands(chart);
  g_assert_cmpint(spec->measure, ==, PIP_MEASURE_BANDS);
  g_assert_cmpstr(g_array_index(bands, PipBand, 1).label, ==, "Tie");
  pip_study_set_mechanic(study, chart, roll, &pip_mechanic_total);
  g_assert_cmpint(spec->measure, ==, PIP_MEASURE_EXACTLY);
}

static void assert_bands(PipChart *chart, const char *expected) {
  g_autoptr(GArray) bands = pip_chart_list_bands(chart);
  g_autoptr(GString) labels = g_string_new(NULL);

  for (guint i = 0; i < bands->len; i++)
    g_string_append_printf(labels, "%s|", g_array_index(bands, PipBand, i).label);
  g_assert_cmpstr(labels->str, ==, expected);
}

static void test_bands(void) {
  g_autoptr(PipStudy) study = parse_groups("[Roll 1]\nmechanic=total\ndice=2");
  PipChart *chart = pip_study_get_chart(study, 0);

  pip_chart_switch_measure(chart, PIP_MEASURE_BANDS);
  assert_bands(chart, "5 or less|6 to 8|9 or more|");
  pip_chart_add_band(chart);
  assert_bands(chart, "5 or less|6 to 8|9 to 11|12 or more|");
  pip_chart_set_band_start(chart, 2, -1);
  assert_bands(chart, "−3 or less|−2|−1 to 11|12 or more|");
  pip_chart_rename_band(chart, 3, "Critical");
  pip_chart_remove_band(chart, 0);
  assert_bands(chart, "−2 or less|−1 to 11|Critical|");
  pip_chart_remove_band(chart, 1);
  pip_chart_remove_band(chart, 1);
  assert_bands(chart, "11 or less|Critical|");
}

static void test_words_fit_every_roll(void) {
  g_autoptr(PipStudy) study =
      parse_groups("[Roll 1]\nmechanic=opposed\n[Roll 2]\nmechanic=opposed\nour-dice=2\n"
                   "[Roll 3]\nmechanic=check\ntarget=11\n[Chart 1]\nrolls=1, 2\n[Chart 2]\n"
                   "[Chart 3]\nrolls=1\ncompare=difference\nbaseline=3");

  assert_bands(pip_study_get_chart(study, 0), "Loss|Tie|Win|");
  g_assert_cmpint(pip_chart_get_result_kind(pip_study_get_chart(study, 0)), ==, PIP_RESULT_CONTEST);
  for (guint i = 1; i <= 2; i++) {
    PipChart *mixed = pip_study_get_chart(study, i);
    assert_bands(mixed, "−1 or less|0|1 or more|");
    g_assert_cmpint(pip_chart_get_result_kind(mixed), ==, PIP_RESULT_NUMBER);
  }
}

static void test_charts(void) {
  g_autoptr(PipStudy) study =
      parse_groups("[Knob idle]\nvalues=1..3\n[Knob n]\nvalues=1..3\n"
                   "[Roll 1]\nmechanic=pool\ndice=n\n[Chart 1]\nx-max=2\ntitle=Kept");
  PipChart *chart = pip_study_get_chart(study, 0);

  pip_chart_switch_measure(chart, PIP_MEASURE_CHANCE);
  g_assert_cmpstr(pip_chart_get_spec(chart)->x_knob, ==, "n");
  g_assert_false(pip_chart_get_look(chart)->has_x_max);
  g_assert_cmpstr(pip_chart_get_look(chart)->title, ==, "Kept");

  PipChart *added = pip_study_add_chart(study, chart);
  g_assert_cmpstr(pip_chart_get_display_name(added), ==, "Average");
  g_assert_cmpstr(pip_chart_get_spec(added)->x_knob, ==, "n");
  g_assert_cmpuint(pip_study_get_index(study, pip_study_duplicate_chart(study, chart)), ==, 1);
  for (int i = 0; i < 4; i++)
    pip_study_remove_chart(study, pip_study_get_chart(study, 0));
  g_assert_true(pip_study_get_chart(study, 0) == added);
}

static void test_renaming_and_removing_knobs(void) {
  g_autoptr(PipStudy) study = load_fixture();
  PipRoll *attack = pip_study_find_roll(study, 4);
  const PipChartSpec *spec = pip_chart_get_spec(pip_study_get_chart(study, 0));

  g_assert_true(pip_study_rename_knob(study, pip_study_find_knob(study, "foe"), " enemy ", NULL));
  g_assert_cmpstr(field_of(attack, "hit-points", 0), ==, "by enemy: 1=7, 2=13, 3=27");
  g_assert_cmpstr(spec->panel_knob, ==, "enemy");
  g_assert_true(pip_chart_get_pin(pip_study_get_chart(study, 1), "enemy", NULL));

  for (guint i = 0; i < 3; i++)
    pip_study_remove_knob(study, pip_study_get_knob(study, 0));
  g_assert_cmpstr(field_of(attack, "hit-points", 0), ==, "13");
  g_assert_cmpstr(field_of(pip_study_find_roll(study, 3), "dice", 0), ==, "4");
  g_assert_cmpstr(spec->threshold, ==, "1");
  g_assert_cmpstr(spec->x_knob, ==, "");
  g_assert_true(pip_study_check(study, NULL));
  assert_survives_saving(study);
}

static void test_renamings_that_are_refused(void) {
  g_autoptr(PipStudy) study =
      parse_groups("[Knob a]\nvalues=1\n[Knob ac]\nvalues=1\n[Roll 1]\nmechanic=formula\n"
                   "formula=a + (let r = d6 in r + a)\n[Roll 2]\nscript=AC: 2 output AC");
  g_autoptr(PipStudy) before = pip_study_copy(study);
  const char *const names[] = {"r", "AC", "d6", "if", "", "two words"};

  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    g_assert_false(pip_study_rename_knob(study, pip_study_get_knob(study, 0), names[i], NULL));
  g_assert_false(pip_study_rename_knob(study, pip_study_get_knob(study, 1), "armour", NULL));
  g_assert_true(pip_study_equal(study, before));
}

static void test_value_names_stay_with_their_values(void) {
  g_autoptr(PipStudy) study = load_fixture();
  PipKnob *foe = pip_study_find_knob(study, "foe");

  g_assert_true(pip_knob_set_values(foe, "-1, 3, 4", NULL));
  g_autofree char *unnamed = pip_knob_format_value(foe, -1);
  g_assert_cmpstr(unnamed, ==, "−1");
  g_assert_cmpstr(pip_knob_get_value_name(foe, 3), ==, "Bugbear");
  g_assert_null(pip_knob_get_value_name(foe, 4));
  g_assert_cmpint(pip_knob_get_value(foe), ==, 3);
}

static void test_offers(void) {
  g_autoptr(PipStudy) study = parse_groups(
      "[Roll 1]\nmechanic=formula\nformula=d6 + bonus\n[Roll 2]\nscript=AC: 15 output d20 >= AC\n"
      "[Roll 3]\nmechanic=pool\nsides=size");
  const char *const names[] = {"bonus", "AC", "size"};
  const gint64 values[] = {3, 15, 6};

  for (guint i = 0; i < 3; i++) {
    PipRoll *roll = pip_study_get_roll(study, i);
    g_auto(GStrv) offers = pip_study_list_knob_offers(study, roll);
    g_assert_cmpstrv(offers, ((const char *[]){names[i], NULL}));
    PipKnob *knob = pip_study_accept_knob_offer(study, roll, offers[0]);
    g_assert_cmpint(pip_knob_get_value(knob), ==, values[i]);
    g_assert_cmpuint(pip_knob_get_n_values(knob), >, 3);
    g_auto(GStrv) left = pip_study_list_knob_offers(study, roll);
    g_assert_null(left[0]);
  }
  g_assert_true(pip_study_check(study, NULL));
}

static void test_conversions(void) {
  g_autoptr(PipStudy) study = load_fixture();
  PipRoll *roll = pip_study_find_roll(study, 4);
  g_autofree char *notice = NULL;

  g_assert_true(pip_study_convert_to_formula(study, roll, &notice, NULL));
  g_assert_true(g_str_has_suffix(notice, "level = 9."));
  g_assert_true(pip_roll_uses_knob(roll, "foe"));

  set_field(NULL, roll, "formula", "output [highest 3 of 4d6]");
  pip_study_convert_to_program(study, roll, &pip_mechanic_script, "output [highest 3 of 4d6]");
  g_assert_cmpstr(pip_settings_get_program(pip_roll_get_settings(roll)), ==,
                  "output [highest 3 of 4d6]");
  g_assert_nonnull(pip_settings_get_parsed(pip_roll_get_settings(roll)));
  assert_survives_saving(study);
  pip_study_set_mechanic(study, NULL, roll, &pip_mechanic_pool);
  g_assert_null(pip_settings_get_parsed(pip_roll_get_settings(roll)));
  assert_survives_saving(study);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/edit/names-follow-fields-until-typed", test_names_follow_fields_until_typed);
  g_test_add_func("/edit/colours-stay-with-their-rolls", test_colours_stay_with_their_rolls);
  g_test_add_func("/edit/only-real-changes-are-announced", test_only_real_changes_are_announced);
  g_test_add_func("/edit/copies-are-apart", test_copies_are_apart);
  g_test_add_func("/edit/charts-keep-up-with-rolls", test_charts_keep_up_with_rolls);
  g_test_add_func("/edit/entries", test_entries);
  g_test_add_func("/edit/chart-follows-the-result", test_chart_follows_the_result);
  g_test_add_func("/edit/bands", test_bands);
  g_test_add_func("/edit/words-fit-every-roll", test_words_fit_every_roll);
  g_test_add_func("/edit/charts", test_charts);
  g_test_add_func("/edit/renaming-and-removing-knobs", test_renaming_and_removing_knobs);
  g_test_add_func("/edit/renamings-that-are-refused", test_renamings_that_are_refused);
  g_test_add_func("/edit/value-names-stay-with-their-values",
                  test_value_names_stay_with_their_values);
  g_test_add_func("/edit/offers", test_offers);
  g_test_add_func("/edit/conversions", test_conversions);
  return g_test_run();
}
