/* Bands whose limits follow knobs, the ranges in their names, and long lists of them. */

#include "chart/text/csv.h"
#include "chart/text/table.h"
#include "study/bands.h"
#include "study/edit-roster.h"
#include "study/file.h"
#include "support.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The keys are those of the chart. */
static PipStudy *parse(const char *formula, const char *keys) {
  g_autofree char *text = g_strdup_printf("[Study]\nversion=2\n"
                                          "[Knob dc]\nlabel=DC\nvalues=5..22\nvalue=10\n"
                                          "[Roll 1]\nmechanic=formula\nformula=%s\n"
                                          "[Chart 1]\nmeasure=bands\n%s",
                                          formula, keys);
  return pip_study_parse(text, -1, NULL);
}

static void assert_names(PipStudy *study, const char *const *names) {
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_cmpuint(plot_of(result)->series->len, ==, g_strv_length((GStrv)names));
  for (int i = 0; names[i]; i++)
    g_assert_cmpstr(pip_plot_get_series(plot_of(result), i)->name, ==, names[i]);
}

static char *write_csv(PipStudy *study) {
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autoptr(GBytes) csv = pip_plot_to_csv(plot_of(result), NULL);
  return g_strndup(g_bytes_get_data(csv, NULL), g_bytes_get_size(csv));
}

static void assert_reopens(PipStudy *study) {
  g_autofree char *text = pip_study_serialize(study);
  g_autoptr(PipStudy) again = pip_study_parse(text, -1, NULL);
  g_assert_true(again && pip_study_equal(study, again));
}

static void test_names_show_ranges(void) {
  const char *keys = "band-starts=7, 10\nband-names=Miss;Weak hit;Strong hit\nplaytest-rolls=0";
  g_autoptr(PipStudy) fixed = parse("2d6", keys);
  assert_names(fixed, KEYS("Miss (2–6)", "Weak hit (7–9)", "Strong hit (10–12)"));
  g_autoptr(PipStudy) endless = parse("2d6!", keys);
  assert_names(endless, KEYS("Miss (2–6)", "Weak hit (7–9)", "Strong hit (10+)"));
  g_autoptr(PipStudy) moving = parse("2d6 + dc", keys);
  assert_names(moving, KEYS("Miss (6 or less)", "Weak hit (7–9)", "Strong hit (10+)"));
  g_autoptr(PipStudy) typed =
      parse("2d6", "band-starts=3, 4, 7, 10\nband-names=Miss (2−);3 wolves;4-6;;Hit 10+");
  assert_names(typed, KEYS("Miss (2−)", "3 wolves (3)", "4-6", "7 to 9", "Hit 10+"));
  g_autoptr(PipStudy) worded = parse(
      "2d6",
      "band-starts=4, 7, 10\nband-names=Fallo (3 o menos);Den (4 dire wolves);Hit (7 to 9);Crit (10 and up)");
  assert_names(worded, KEYS("Fallo (3 o menos)", "Den (4 dire wolves) (4–6)", "Hit (7 to 9)",
                            "Crit (10 and up)"));

  g_object_set(first_chart(fixed), "playtest-rolls", 10, NULL);
  g_autofree char *csv = write_csv(fixed);
  assert_contains(csv, "\n,Weak hit,2d6,");
  assert_contains(csv, "\n,\"Weak hit, playtest\",2d6,");
}

static void test_a_band_is_hidden_by_its_bare_name(void) {
  g_autoptr(PipStudy) study =
      parse("2d6", "band-starts=7\nband-names=Miss;Hit\nhidden-series=Miss");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autoptr(PipTable) table =
      pip_table_new(plot_of(result), pip_chart_get_look(first_chart(study)), PIP_TABLE_DEFAULT);
  g_assert_cmpint(pip_table_count_columns(table), ==, 2);
  g_assert_cmpstr(pip_table_get_heading(table, 1), ==, "Hit (7–12)");
}

static void test_limits_follow_a_knob(void) {
  g_autoptr(PipStudy) study = parse("d20", "band-starts=dc, dc + 5\nband-names=Miss;Hit;Crit");
  assert_names(study, KEYS("Miss (1–9)", "Hit (10–14)", "Crit (15–20)"));
  g_autoptr(PipChartResult) slid = evaluate(first_chart(study));
  g_assert_cmpstr(plot_of(slid)->subtitle, ==, "DC: 10");

  PipKnob *knob = pip_study_get_knob(study, 0);
  pip_chart_set_spread(first_chart(study), PIP_SPREAD_X, knob);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  for (int dc = 5; dc <= 22; dc++) {
    assert_close(value_at(result, 0, "Miss (below DC)", dc), MIN(dc - 1, 20) / 20.0);
    assert_close(value_at(result, 0, "Hit (DC to DC + 4)", dc), CLAMP(21 - dc, 0, 5) / 20.0);
    assert_close(value_at(result, 0, "Crit (DC + 5 or more)", dc), MAX(16 - dc, 0) / 20.0);
  }
  g_assert_false(has_note(result, "cross"));

  pip_chart_set_spread(first_chart(study), PIP_SPREAD_SERIES, knob);
  g_autoptr(PipChartResult) bars = evaluate(first_chart(study));
  assert_close(value_at(bars, 0, "Miss (below DC)", 2), 6 / 20.0);
}

static void test_limits_follow_a_roster(void) {
  g_autoptr(PipStudy) study = parse("d20", "band-starts=5, 19\nband-names=Miss;Hit;Crit");
  PipKnob *foes = pip_study_add_roster(study, NULL);
  g_autofree char *notice = NULL;
  g_assert_true(pip_roster_paste(foes, "Foe\tarmour\nRat\t8\nOgre\t15", FALSE, &notice, NULL));
  g_assert_true(pip_chart_type_band_start(first_chart(study), 1, "armour", NULL));
  pip_chart_set_spread(first_chart(study), PIP_SPREAD_X, foes);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_close(value_at(result, 0, "Hit (Armour to 18)", 0), 11 / 20.0);
  assert_close(value_at(result, 0, "Hit (Armour to 18)", 1), 4 / 20.0);
  assert_reopens(study);
}

static void test_limits_may_cross(void) {
  g_autoptr(PipStudy) study =
      parse("d20", "band-starts=dc, 20\nband-names=Miss;Hit;Crit\nx-knob=dc");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_close(value_at(result, 0, "Miss (below DC)", 22), 19 / 20.0);
  g_assert_false(point_at(result, 0, "Hit (DC to 19)", 22).flags & PIP_POINT_POSSIBLE);
  assert_close(value_at(result, 0, "Crit (20)", 22), 1 / 20.0);
  g_assert_true(has_note(result, "cross"));

  pip_knob_set_value(pip_study_get_knob(study, 0), 22);
  pip_study_remove_knob(study, pip_study_get_knob(study, 0));
  assert_names(study, KEYS("Miss (1–19)", "Hit (no results)", "Crit (20)"));
  assert_reopens(study);
}

static void test_edits(void) {
  g_autoptr(PipStudy) study = parse("d20", "band-starts=5");
  PipChart *chart = first_chart(study);
  const PipChartSpec *spec = pip_chart_get_spec(chart);
  static const char *const faulty[] = {"", "dc +", "d6", "cd", "by dc: 1=2", "1 / 0"};

  for (gsize i = 0; i < G_N_ELEMENTS(faulty); i++)
    g_assert_false(pip_chart_type_band_start(chart, 1, faulty[i], NULL));
  g_assert_true(pip_chart_type_band_start(chart, 1, " DC − 1", NULL));
  pip_chart_add_band(chart);
  pip_chart_add_band(chart);
  g_assert_true(pip_chart_type_band_start(chart, 3, "max(dc, 12) * 2", NULL));
  g_assert_true(pip_study_rename_knob(study, pip_study_get_knob(study, 0), "aim", NULL));
  g_assert_cmpstrv(spec->band_starts, KEYS("aim − 1", "aim", "max(aim, 12) * 2"));
  assert_reopens(study);

  pip_chart_set_spread(chart, PIP_SPREAD_X, pip_study_get_knob(study, 0));
  assert_names(study, KEYS("below DC − 1", "DC − 1", "from DC, below max(DC, 12) × 2",
                           "max(DC, 12) × 2 or more"));
  pip_study_remove_knob(study, pip_study_get_knob(study, 0));
  g_assert_cmpstrv(spec->band_starts, KEYS("9", "10", "24"));
  g_assert_null(parse("d20", "band-starts=dc, cd"));
  g_assert_null(parse("d20", "band-starts=dc,"));
}

static void test_a_start_without_a_value_leaves_a_gap(void) {
  g_autoptr(PipStudy) study = parse("d20", "band-starts=20 / (dc - 6)\nband-names=A;B\nx-knob=dc");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_false(has_value_at(result, "A (below 20 / (DC − 6))", 6));
  assert_close(value_at(result, 0, "A (below 20 / (DC − 6))", 8), 9 / 20.0);
  g_assert_true(has_note(result, "start has no value"));
}

static void test_many_bands_are_listed(void) {
  g_autoptr(GString) keys = g_string_new("band-starts=2..100\nband-names=");
  for (int i = 1; i <= 100; i++)
    g_string_append_printf(keys, "Room %d;", i);
  g_autoptr(PipStudy) study = parse("2d100kh1", keys->str);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autoptr(PipTable) table = pip_table_new(plot_of(result), NULL, PIP_TABLE_DEFAULT);

  g_assert_true(pip_plot_is_table(plot_of(result)));
  g_assert_cmpstr(plot_of(result)->categories->pdata[41], ==, "42: Room 42");
  for (int i = 1; i <= 100; i++) {
    assert_close(value_at(result, 0, "2d100kh1", i - 1), (2 * i - 1) / 10000.0);
    assert_close(pip_table_get_bar(table, i - 1, 1), (2 * i - 1) / 199.0);
  }
  g_autofree char *csv = write_csv(study);
  assert_contains(csv, ",2d100kh1,Room 42,0.0083,");

  g_autoptr(PipStudy) swept = parse("d20 + dc", "band-starts=10..30\nx-knob=dc");
  g_autoptr(PipChartResult) columns = evaluate(first_chart(swept));
  assert_close(value_at(columns, 0, "DC: 5", 0), 4 / 20.0);
  assert_close(value_at(columns, 0, "DC: 22", 21), 13 / 20.0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bands/names-show-ranges", test_names_show_ranges);
  g_test_add_func("/bands/a-band-is-hidden-by-its-bare-name",
                  test_a_band_is_hidden_by_its_bare_name);
  g_test_add_func("/bands/limits-follow-a-knob", test_limits_follow_a_knob);
  g_test_add_func("/bands/limits-follow-a-roster", test_limits_follow_a_roster);
  g_test_add_func("/bands/limits-may-cross", test_limits_may_cross);
  g_test_add_func("/bands/edits", test_edits);
  g_test_add_func("/bands/a-start-without-a-value-leaves-a-gap",
                  test_a_start_without_a_value_leaves_a_gap);
  g_test_add_func("/bands/many-bands-are-listed", test_many_bands_are_listed);
  return g_test_run();
}
