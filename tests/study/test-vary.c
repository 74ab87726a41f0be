#include "support.h"

static PipKnob *vary(PipChart *chart, PipRoll *roll, const char *key, PipSpread spread) {
  PipStudy *study = pip_part_get_study(roll);
  g_autofree char *values = pip_study_suggest_values(study, roll, slot_of(roll, key, 0), spread);
  g_autoptr(GError) error = NULL;
  PipKnob *knob =
      pip_study_vary_field(study, chart, roll, slot_of(roll, key, 0), spread, values, TRUE, &error);

  g_assert_no_error(error);
  return knob;
}

static void test_first_chart_needs_no_typing(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  g_autoptr(PipStudy) expected = parse_groups(
      "[Knob dice]\nlabel=Dice\nvalues=1..5\nvalue=3\n[Knob target]\nlabel=Target\nvalues=4..6\n"
      "value=5\n[Roll 1]\nmechanic=pool\ndice=dice\ntarget=target\n[Roll 2]\nmechanic=pool\n"
      "dice=dice\ntarget=target\nreroll=misses\n[Chart 1]\nmeasure=chance\nstyle=lines\n"
      "x-knob=dice\npanel-knob=target");
  PipChart *chart = pip_study_get_chart(study, 0);
  PipRoll *plain = pip_study_get_roll(study, 0);

  PipKnob *dice = vary(chart, plain, "dice", PIP_SPREAD_X);
  set_field(chart, pip_study_add_roll(study, chart, &pip_mechanic_pool), "reroll", "misses");
  vary(chart, plain, "target", PIP_SPREAD_PANELS);
  g_assert_true(pip_study_equal(study, expected));
  g_assert_true(pip_chart_overrides_knob(chart, dice));
  g_assert_cmpstr(pip_roll_get_display_name(plain), ==, "No reroll");
}

static void test_totals_go_to_the_average(void) {
  g_autoptr(PipStudy) study = parse_groups("[Roll 1]\nmechanic=total");
  PipChart *chart = pip_study_get_chart(study, 0);

  vary(chart, pip_study_get_roll(study, 0), "dice", PIP_SPREAD_SERIES);
  g_assert_cmpint(pip_chart_get_spec(chart)->measure, ==, PIP_MEASURE_EXACTLY);
  vary(chart, pip_study_get_roll(study, 0), "dice", PIP_SPREAD_X);
  g_assert_cmpint(pip_chart_get_spec(chart)->measure, ==, PIP_MEASURE_AVERAGE);
  g_assert_null(pip_chart_get_spread(chart, PIP_SPREAD_SERIES));
  g_assert_cmpuint(pip_study_get_n_knobs(study), ==, 1);
}

static void test_outcomes_go_to_bands(void) {
  g_autoptr(PipStudy) study = parse_groups(
      "[Roll 1]\nsteps=\n| input n = 2\n| result t = (n)d6\n| outcome \"Hit\" if t > 6\n"
      "| outcome \"Miss\"\n[Chart 1]\nresults=outcome");
  PipChart *chart = pip_study_get_chart(study, 0);

  vary(chart, pip_study_get_roll(study, 0), "n", PIP_SPREAD_X);
  g_assert_cmpint(pip_chart_get_spec(chart)->measure, ==, PIP_MEASURE_BANDS);
  const PipChartSpec *next = pip_chart_get_spec(pip_study_add_chart(study, chart));
  g_assert_cmpint(next->measure, ==, PIP_MEASURE_AVERAGE);
  g_assert_null(next->results[0]);
}

static void test_slider_for_a_new_target_stays_a_slider(void) {
  g_autoptr(PipStudy) study = parse_groups("[Roll 1]\nmechanic=check");
  PipChart *chart = pip_study_get_chart(study, 0);
  PipKnob *target = vary(chart, pip_study_get_roll(study, 0), "target", PIP_SPREAD_NONE);

  g_assert_cmpint(pip_chart_get_spec(chart)->measure, ==, PIP_MEASURE_CHANCE);
  g_assert_cmpint(pip_chart_get_spec(chart)->style, ==, PIP_CHART_BARS);
  g_assert_false(pip_chart_overrides_knob(chart, target));
}

static void test_only_fields_alike_are_bound(void) {
  g_autoptr(PipStudy) study = parse_groups(
      "[Roll 1]\nmechanic=attack\n[Roll 1 Attack 1]\n[Roll 1 Attack 2]\n[Roll 2]\nmechanic=attack\n"
      "[Roll 3]\nmechanic=attack\n[Roll 3 Attack 1]\nto-hit=7");
  PipRoll *pair = pip_study_get_roll(study, 0);
  PipRoll *single = pip_study_get_roll(study, 1);

  g_assert_cmpuint(pip_study_count_alike(study, single, slot_of(single, "to-hit", 0)), ==, 1);
  vary(NULL, single, "to-hit", PIP_SPREAD_NONE);
  g_assert_cmpstr(field_of(pair, "to-hit", 1), ==, "to_hit");
  g_assert_cmpstr(field_of(pip_study_get_roll(study, 2), "to-hit", 0), ==, "7");
  vary(NULL, single, "count", PIP_SPREAD_NONE);
  g_assert_cmpstr(field_of(pair, "count", 0), ==, field_of(single, "count", 0));
  g_assert_cmpstr(field_of(pair, "count", 1), ==, "1");

  pip_study_vary_field(study, NULL, pair, slot_of(pair, "bonus", 0), PIP_SPREAD_NONE, "1..4", FALSE,
                       NULL);
  g_assert_cmpstr(field_of(single, "bonus", 0), ==, "3");
  g_assert_cmpstr(pip_knob_get_name(vary(NULL, single, "bonus", PIP_SPREAD_NONE)), ==, "bonus2");
}

static void test_bad_values_change_nothing(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  PipRoll *roll = pip_study_get_roll(study, 0);
  const char *const bad[] = {"", "0..4", "5..1", "many", "4, 99999999999"};
  int n_changes = 0;

  count_signal(study, "changed", &n_changes);
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(pip_study_vary_field(study, NULL, roll, slot_of(roll, "sides", 0), PIP_SPREAD_X,
                                       bad[i], TRUE, &error));
    g_assert_nonnull(error);
  }
  g_assert_cmpint(n_changes, ==, 0);
}

static void test_every_suggestion_works(void) {
  for (const PipMechanic *const *mechanic = pip_mechanic_get_all(); *mechanic; mechanic++) {
    for (int i = 0; i < (*mechanic)->n_fields * 4; i++) {
      const PipField *field = &(*mechanic)->fields[i / 4];
      if (field->type != PIP_FIELD_NUMBER)
        continue;
      g_autoptr(PipStudy) study = pip_study_new_starter();
      PipRoll *roll = pip_study_add_roll(study, NULL, *mechanic);
      const char *text = field_of(roll, field->key, 0);
      gint64 value = *text ? g_ascii_strtoll(text, NULL, 10) : field->usual;

      PipKnob *knob = vary(pip_study_get_chart(study, 0), roll, field->key, i % 4);
      g_test_message("%s %d: %s", pip_knob_get_name(knob), i % 4, pip_knob_get_values_text(knob));
      g_assert_cmpint(pip_knob_get_value(knob), ==, value);
      g_assert_cmpuint(pip_knob_get_n_values(knob), >=, 3);
      g_assert_cmpuint(pip_knob_get_n_values(knob), <=, i % 4 == PIP_SPREAD_PANELS ? 3 : 21);
      g_assert_true(pip_study_check(study, NULL));
      assert_survives_saving(study);
    }
  }
}

static void test_tables(void) {
  g_autoptr(PipStudy) study =
      parse_groups("[Knob level]\nvalues=1..12\n[Roll 1]\nmechanic=pool\ndice=2 + level/5");
  PipRoll *roll = pip_study_get_roll(study, 0);
  PipSlot dice = slot_of(roll, "dice", 0);

  pip_study_make_table(study, NULL, roll, dice, pip_study_get_knob(study, 0));
  g_assert_cmpstr(field_of(roll, "dice", 0), ==, "by level: 1=2, 5=3, 10=4");
  pip_study_set_table_entry(study, roll, dice, 7, 9);
  pip_study_set_table_entry(study, roll, dice, 1, 0);
  g_assert_cmpstr(field_of(roll, "dice", 0), ==, "by level: 1=0, 2=2, 5=3, 7=9, 8=3, 10=4");
}

static void test_stop_varying(void) {
  g_autoptr(PipStudy) study = parse_groups(
      "[Knob n]\nvalues=1..5\nvalue=4\n[Roll 1]\nmechanic=total\ndice=n\nmodifier=d4 + n\n"
      "[Roll 2]\nmechanic=total\ndice=n\n[Chart 1]\nmeasure=average\nx-knob=n");
  PipRoll *roll = pip_study_get_roll(study, 0);
  const PipChartSpec *spec = pip_chart_get_spec(pip_study_get_chart(study, 0));

  pip_study_stop_varying(study, roll, slot_of(roll, "dice", 0), TRUE);
  g_assert_cmpstr(field_of(pip_study_get_roll(study, 1), "dice", 0), ==, "4");
  g_assert_false(pip_roll_field_varies(roll, slot_of(roll, "dice", 0)));
  g_assert_cmpstr(spec->x_knob, ==, "n");
  pip_study_stop_varying(study, roll, slot_of(roll, "modifier", 0), FALSE);
  g_assert_cmpstr(field_of(roll, "modifier", 0), ==, "d4 + 4");
  g_assert_cmpuint(pip_study_get_n_knobs(study), ==, 0);
  g_assert_cmpint(spec->style, ==, PIP_CHART_BARS);
}

static void test_dice_and_modifiers_keep_their_spelling(void) {
  g_autoptr(PipStudy) study = parse_groups(
      "[Knob old]\nvalues=-1, +0, +1\n[Roll 1]\nmechanic=total\n[Roll 2]\nmechanic=formula\n"
      "formula=2d(skill)");
  PipRoll *roll = pip_study_get_roll(study, 0);
  PipKnob *sides = vary(NULL, roll, "sides", PIP_SPREAD_X);
  g_autoptr(GError) error = NULL;

  g_assert_cmpstr(pip_knob_get_values_text(pip_study_get_knob(study, 0)), ==, "-1..1");
  g_assert_cmpstr(pip_knob_get_values_text(sides), ==, "d4, d6, d8, d10, d12");
  assert_mean(roll, 0, 10.5);
  g_assert_null(pip_study_vary_field(study, NULL, roll, slot_of(roll, "modifier", 0), PIP_SPREAD_X,
                                     "d4, d6", TRUE, &error));
  g_assert_nonnull(strstr(error->message, "not the size of a die"));

  PipKnob *modifier = pip_study_vary_field(study, NULL, roll, slot_of(roll, "modifier", 0),
                                           PIP_SPREAD_X, "-1..2", TRUE, NULL);
  g_autofree char *shown = pip_knob_format_value(modifier, 1);
  g_assert_cmpstr(shown, ==, "+1");
  PipKnob *skill = pip_study_accept_knob_offer(study, pip_study_get_roll(study, 1), "skill");
  g_assert_cmpstr(pip_knob_get_values_text(skill), ==, "d4, d6, d8, d10, d12");
  pip_study_use_knob(study, NULL, roll, slot_of(roll, "modifier", 0), skill);
  assert_mean(roll, 0, 14);
  assert_survives_saving(study);
}

static void test_targets_to_roll_under(void) {
  g_autoptr(PipStudy) study = parse_groups("[Roll 1]\nmechanic=pool\nunder=true\ntarget=2\n"
                                           "[Roll 2]\nmechanic=check\ndice=2\ntarget=10");
  PipRoll *check = pip_study_get_roll(study, 1);
  PipKnob *target = vary(NULL, pip_study_get_roll(study, 0), "target", PIP_SPREAD_X);

  g_assert_cmpstr(pip_knob_get_values_text(target), ==, "1..5");
  /* Advantage stays advantage: only two dice above 10 fail. */
  set_field(NULL, check, "under", "true");
  set_field(NULL, check, "under", "true");
  assert_mean(check, 0, 0.75);
  set_field(NULL, check, "under", "false");
  assert_mean(check, 0, 1 - 0.45 * 0.45);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/vary/first-chart-needs-no-typing", test_first_chart_needs_no_typing);
  g_test_add_func("/vary/totals-go-to-the-average", test_totals_go_to_the_average);
  g_test_add_func("/vary/outcomes-go-to-bands", test_outcomes_go_to_bands);
  g_test_add_func("/vary/slider-for-a-new-target-stays-a-slider",
                  test_slider_for_a_new_target_stays_a_slider);
  g_test_add_func("/vary/only-fields-alike-are-bound", test_only_fields_alike_are_bound);
  g_test_add_func("/vary/bad-values-change-nothing", test_bad_values_change_nothing);
  g_test_add_func("/vary/every-suggestion-works", test_every_suggestion_works);
  g_test_add_func("/vary/tables", test_tables);
  g_test_add_func("/vary/stop-varying", test_stop_varying);
  g_test_add_func("/vary/dice-and-modifiers-keep-their-spelling",
                  test_dice_and_modifiers_keep_their_spelling);
  g_test_add_func("/vary/targets-to-roll-under", test_targets_to_roll_under);
  return g_test_run();
}
