#include "chart/data/look-traits.h"
#include "chart/layout/layout.h"
#include "chart/text/anchor.h"
#include "study/annotate.h"
#include "study/bands.h"
#include "study/edit-roster.h"
#include "study/file.h"
#include "study/history.h"
#include "support.h"

static PipStudy *parse(const char *groups) {
  g_autofree char *text = g_strconcat("[Study]\nversion=2\n", groups, NULL);
  g_autoptr(GError) error = NULL;
  PipStudy *study = pip_study_parse(text, strlen(text), &error);
  g_assert_no_error(error);
  return study;
}

static void assert_described(PipStudy *study, const char *expected) {
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autofree char *text =
      pip_plot_describe_annotations(plot_of(result), pip_chart_get_look(first_chart(study)), -1, 0);
  g_assert_cmpstr(text, ==, expected);
}

#define SIXES                                                                                      \
  "[Knob dice]\nvalues=1..5\n"                                                                     \
  "[Roll 1]\nname=Other\nmechanic=formula\nformula=d2 - 1\n"                                       \
  "[Roll 2]\nname=Sixes\nmechanic=formula\nformula=count((dice)d6 >= 6)\n"                         \
  "[Chart 1]\nmeasure=chance\nx-knob=dice\nannotations=\n"

/* 1 − (5/6)⁴ is 52%, and 1 − (4/6)⁴ is 80%. */
static void test_follows_edits_and_renames(void) {
  g_autoptr(PipStudy) study = parse(SIXES "| callout roll-2 at dice=4: {x} give {value}\n");
  PipRoll *roll = pip_study_find_roll(study, 2);
  assert_described(study, "Callout on Sixes at 4: 4 give 52%.");

  g_autoptr(PipSettings) easier = pip_settings_new_formula("count((dice)d6 >= 5)");
  pip_roll_set_settings(roll, easier);
  g_object_set(roll, "name", "Fives", NULL);
  pip_study_move(study, roll, 0);
  g_assert_true(pip_study_rename_knob(study, pip_study_get_knob(study, 0), "pool", NULL));
  assert_described(study, "Callout on Fives at 4: 4 give 80%.");
}

static void test_outlasts_its_point(void) {
  g_autoptr(PipStudy) study = parse(SIXES "| callout roll-2 at dice=4: Here\n");
  PipChart *chart = first_chart(study);
  g_assert_true(pip_knob_set_values(pip_study_get_knob(study, 0), "1..3", NULL));
  assert_described(study, "“Here” has no place in the chart now.");

  g_autoptr(PipChartResult) result = evaluate(chart);
  g_autoptr(PipLayout) layout = pip_layout_new(plot_of(result), pip_chart_get_look(chart),
                                               &(PipCanvas){PIP_MEDIUM_PRINT, 300}, NULL);
  assert_contains(pip_layout_get_warnings(layout)[0], "“Here” is left out");
  g_assert_true(pip_knob_set_values(pip_study_get_knob(study, 0), "2..6", NULL));
  assert_described(study, "Callout on Sixes at 4: Here.");

  /* A result of 4 is not four dice. */
  pip_chart_switch_measure(chart, PIP_MEASURE_EXACTLY);
  assert_described(study, "“Here” has no place in the chart now.");
}

static void test_follows_a_rosters_rows(void) {
  static const char *const spreads[][2] = {
      {"x-knob=foe\nannotations=value roll-1 at foe=2", "Value label on Hit at Orc: 22."},
      {"series-knob=foe\nannotations=value rolls@2 at roll=roll-1",
       "Value label on Orc at Hit: 22."},
      {"panel-knob=foe\nannotations=value at roll-1 in 2", "Orc): 22."},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(spreads); i++) {
    g_autofree char *groups = g_strconcat(
        "[Knob foe]\nvalues=1..3\nvalue-names=Rat;Orc;Troll\nroster=true\ncolumn-hp=10, 20, 30\n"
        "[Roll 1]\nname=Hit\nmechanic=formula\nformula=hp + d3\n[Chart 1]\nmeasure=average\n",
        spreads[i][0], NULL);
    g_autoptr(PipStudy) study = parse(groups);
    PipKnob *foe = pip_study_get_knob(study, 0);
    for (int step = 0; step < 3; step++) {
      if (step == 1)
        pip_roster_swap_rows(foe, 0);
      if (step == 2)
        g_assert_true(pip_roster_remove_row(foe, 0, NULL));
      g_autoptr(PipChartResult) result = evaluate(first_chart(study));
      g_autofree char *text = pip_plot_describe_annotations(
          plot_of(result), pip_chart_get_look(first_chart(study)), -1, 0);
      assert_contains(text, step < 2 ? spreads[i][1] : "has no place");
    }
  }
}

static void test_follows_results_and_bands(void) {
  g_autoptr(PipStudy) study =
      parse("[Roll 1]\nsteps=result low = d2\\nresult high = d4\n"
            "[Chart 1]\nresults=low;high\nannotations=value roll-1/high at result=3\n");
  pip_roll_set_program(pip_study_get_roll(study, 0), "result low = d2\nresult top = d4");
  g_assert_cmpstr(pip_chart_get_look(first_chart(study))->annotations, ==,
                  "value roll-1/top at result=3");

  g_autoptr(PipStudy) bands =
      parse("[Roll 1]\nmechanic=formula\nformula=d10\n[Chart 1]\nmeasure=bands\n"
            "band-starts=3, 6, 9\nannotations=value band-1\\nvalue band-2\\nvalue band-4\n");
  pip_chart_remove_band(first_chart(bands), 1);
  g_assert_cmpstr(pip_chart_get_look(first_chart(bands))->annotations, ==,
                  "value band-1\nvalue band-0\nvalue band-3");
}

#define TWO_RESULTS "[Roll 1]\nsteps=result low = d2\\nresult high = d4 + 10\n[Chart 1]\n"

/* The averages are 1.5 and 12.5. */
static void test_stays_when_other_results_are_shown(void) {
  static const char *const charts[] = {"measure=average", "measure=average\nx-knob=n",
                                       "measure=average\nx-knob=n\nseries-knob=m"};
  static const char *const picks[][3] = {{"low"}, {"high"}, {"low", "high"}};
  for (gsize i = 0; i < G_N_ELEMENTS(charts) * 4; i++) {
    g_autofree char *groups = g_strconcat("[Knob n]\nvalues=1..2\n[Knob m]\nvalues=1..2\n"
                                          "[Roll 1]\nsteps=result low = d2 + 0 * n * m\\n"
                                          "result high = d4 + 10\n[Chart 1]\n",
                                          charts[i / 4], NULL);
    g_autoptr(PipStudy) study = parse(groups);
    PipChart *chart = first_chart(study);
    guint which = i % 2;
    gboolean starts_alone = i % 4 < 2;
    g_object_set(chart, "results", picks[starts_alone ? which : 2], NULL);
    g_autoptr(PipChartResult) before = evaluate(chart);
    const PipPlot *plot = plot_of(before);
    PipAnchor anchor = {which ? (int)plot->series->len - 1 : 0, 0, TRUE, {1}};
    if (plot->categories->len > 0)
      anchor.point.x = which ? plot->categories->len - 1 : 0;
    g_auto(PipAnnotation) callout = {0};
    pip_annotation_aim(&callout, plot, &anchor);

    g_object_set(chart, "results", picks[starts_alone ? 2 : which], NULL);
    g_autoptr(PipChartResult) after = evaluate(chart);
    g_assert_true(pip_anchor_find(&anchor, &callout, plot_of(after)));
    g_assert_cmpfloat_with_epsilon(anchor.point.value, which ? 12.5 : 1.5, 1e-12);
  }
}

static void test_keeps_its_panel_and_style_beside_other_results(void) {
  g_autoptr(PipStudy) bands =
      parse("[Knob n]\nvalues=1..2\n" TWO_RESULTS "measure=bands\nband-starts=2\nx-knob=n\n"
            "results=low;high\nannotations=callout band-1 at 1 in roll-1");
  assert_described(bands, "Callout on 1 or less at 1 (Low): 50%.");

  g_autoptr(PipStudy) study = parse(TWO_RESULTS "results=low;high\nlines=roll-1=dashed");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  const PipLook *look = pip_chart_get_look(first_chart(study));
  g_assert_cmpint(pip_look_get_trait_of(look, PIP_TRAIT_LINE, plot_of(result), 0), >, 0);
  g_assert_cmpint(pip_look_get_trait_of(look, PIP_TRAIT_LINE, plot_of(result), 1), ==,
                  PIP_TRAIT_AUTO);
}

static void test_new_roll_inherits_nothing(void) {
  g_autoptr(PipStudy) study = parse(SIXES "| callout roll-2 at dice=4: Here\n"
                                          "lines=dotted;roll-2=dashed;roll-1=dashed\n");
  g_autoptr(PipStudy) before = pip_study_copy(study);
  g_autoptr(PipHistory) history = pip_history_new(study);
  pip_study_remove_roll(study, pip_study_find_roll(study, 2));
  g_autofree char *text = pip_study_serialize(study);
  assert_contains(text, "lines=dotted;roll-1=dashed;\n");

  g_autoptr(PipStudy) reopened = pip_study_parse(text, -1, NULL);
  g_assert_cmpuint(pip_part_get_id(add_formula(reopened, "d6 + dice")), ==, 2);
  assert_described(reopened, "“Here” has no place in the chart now.");
  pip_history_undo(history);
  g_assert_true(pip_study_equal(study, before));
}

static void test_is_saved_readably_and_undone(void) {
  g_autoptr(PipStudy) study = parse(SIXES "| across 50%\n");
  g_autoptr(PipHistory) history = pip_history_new(study);
  PipChart *chart = first_chart(study);
  g_autoptr(PipChartResult) result = evaluate(chart);
  g_auto(PipAnnotation) callout = {.text = g_strdup("a\\b: <i>\"\nc")};
  pip_annotation_aim(&callout, plot_of(result), &(PipAnchor){1, 0, TRUE, {3}});
  g_assert_true(pip_chart_put_annotation(chart, -1, &callout, NULL));

  g_autofree char *text = pip_study_serialize(study);
  assert_contains(text, "annotations=\n| across 50%\n| callout roll-2 at dice=3: a\\b: <i>\" c\n");
  g_autoptr(PipStudy) again = pip_study_parse(text, strlen(text), NULL);
  g_assert_true(pip_study_equal(study, again));

  pip_chart_remove_annotation(chart, 0);
  pip_history_undo(history);
  g_assert_true(pip_study_equal(study, again));
  pip_history_undo(history);
  assert_described(study, "Line across at 50%.");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/annotations/follows-edits-and-renames", test_follows_edits_and_renames);
  g_test_add_func("/annotations/outlasts-its-point", test_outlasts_its_point);
  g_test_add_func("/annotations/follows-a-rosters-rows", test_follows_a_rosters_rows);
  g_test_add_func("/annotations/follows-results-and-bands", test_follows_results_and_bands);
  g_test_add_func("/annotations/stays-beside-other-results",
                  test_stays_when_other_results_are_shown);
  g_test_add_func("/annotations/panel-and-style-beside-other-results",
                  test_keeps_its_panel_and_style_beside_other_results);
  g_test_add_func("/annotations/new-roll-inherits-nothing", test_new_roll_inherits_nothing);
  g_test_add_func("/annotations/is-saved-readably-and-undone", test_is_saved_readably_and_undone);
  return g_test_run();
}
