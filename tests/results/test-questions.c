/* Charts of several results: which are shown, conditions on them, outcomes and two-way tables. */

#include "chart/text/csv.h"
#include "chart/text/table.h"
#include "results/export-charts.h"
#include "results/solver.h"
#include "study/file.h"
#include "study/history.h"
#include "support.h"

/* Of two d6: high is k in 2k − 1 of 36 ways, and a pair of different faces comes in two. */
static const char two_dice[] = "roll 2d6 as pair\n"
                               "result high = highest(pair)\n"
                               "result low = lowest(pair)\n"
                               "outcome \"Strong hit\" if high + low >= 10\n"
                               "outcome \"Weak hit\" if high + low >= 7\n"
                               "outcome \"Miss\"\n";

static PipRoll *add_steps(PipStudy *study, const char *name, const char *text) {
  PipRoll *roll = pip_study_append(study, pip_roll_new_program(&pip_mechanic_steps, text));
  g_object_set(roll, "name", name, NULL);
  return roll;
}

static PipStudy *two_dice_new(PipMeasure measure) {
  PipStudy *study = study_new(measure);
  add_steps(study, "Move", two_dice);
  return study;
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static PipChartResult *ask(PipStudy *study, const char *property, gconstpointer value) {
  g_object_set(first_chart(study), property, value, NULL);
  return evaluate(first_chart(study));
}

static double only_value(const PipChartResult *result) {
  const PipTrace *trace = pip_plot_get_trace(plot_of(result), 0, 0);
  g_assert_cmpuint(trace->length, ==, 1);
  return trace->value[0];
}

static void test_first_result_unless_chosen(void) {
  g_autoptr(PipStudy) study = two_dice_new(PIP_MEASURE_EXACTLY);
  g_autoptr(PipChartResult) first = evaluate(first_chart(study));
  g_assert_cmpuint(plot_of(first)->series->len, ==, 1);
  g_assert_cmpstr(plot_of(first)->x_title, ==, "High");
  assert_close(value_at(first, 0, "Move", 6), 11 / 36.0);
  g_assert_cmpuint(pip_chart_result_get_offers(first)->len, ==, 3);

  g_autoptr(PipChartResult) both = ask(study, "results", KEYS("LOW", "high"));
  g_assert_cmpstr(plot_of(both)->x_title, ==, "Result");
  assert_close(value_at(both, 0, "High", 2), 3 / 36.0);
  assert_close(value_at(both, 0, "Low", 2), 9 / 36.0);

  g_autoptr(PipChartResult) misspelt = ask(study, "results", KEYS("hihg"));
  g_assert_true(has_note(misspelt, "“high”"));
  g_assert_false(pip_chart_result_check(misspelt, study, NULL));
  g_assert_cmpuint(pip_chart_result_get_offers(misspelt)->len, ==, 3);
}

static void test_outputs_of_a_script(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  add_script(study, "loop N over {1..40} { output Nd2 named \"n[N]\" }");
  g_autoptr(PipChartResult) picked = ask(study, "results", KEYS("n38", "2"));
  const PipTrace *trace = pip_plot_get_trace(plot_of(picked), 0, 0);
  g_assert_cmpuint(trace->length, ==, 2);
  assert_close(trace->value[0], 3);
  assert_close(trace->value[1], 57);
  g_assert_null(pip_chart_result_get_omission(picked));

  g_autoptr(PipChartResult) apart = ask(study, "given", "n3 > 4");
  assert_contains(pip_chart_result_get_obstacle(apart), "rolled apart");
  g_object_set(first_chart(study), "given", "", "measure", PIP_MEASURE_CHANCE, NULL);
  g_autoptr(PipChartResult) named = ask(study, "success", "n3 == 3 or n3 == 6");
  assert_close(only_value(named), 2 / 8.0);
}

static void test_chance_of_a_condition(void) {
  static const struct {
    const char *condition;
    int ways;
    const char *words;
  } cases[] = {
      {"high >= 5 and low = 1", 4, "high is at least 5 and low is 1"},
      {"high == low or low > 4", 8, "high is low or low is above 4"},
      {"HIGH − low ≥ 4", 6, "HIGH − low is at least 4"},
      {"\"Weak hit\"", 15, "the outcome is “Weak hit”"},
      {"not “miss”", 21, "the outcome is not “miss”"},
      {"outcome >= \"Weak hit\" and low != 1", 19,
       "the outcome is at least “Weak hit” and low is not 1"},
      {"result < 3", 4, "the result is below 3"},
      {"high > 6", 0, "high is above 6"},
  };
  g_autoptr(PipStudy) study = two_dice_new(PIP_MEASURE_CHANCE);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipChartResult) result = ask(study, "success", cases[i].condition);
    g_autofree char *title = g_strconcat("Chance that ", cases[i].words, NULL);
    g_autofree char *description = pip_chart_result_describe(result);
    assert_close(only_value(result), cases[i].ways / 36.0);
    g_assert_cmpstr(plot_of(result)->title, ==, title);
    assert_contains(description, title);
  }
}

static void test_faulty_conditions(void) {
  static const char *const cases[][2] = {
      {"hihg > 2", "“high”"},
      {"\"Weak hot\"", "“Weak hit”"},
      {"low == \"Miss\"", "compared only"},
      {"high > d6", "cannot roll dice"},
      {"outcome == \"Miss", "two quotes"},
      {"outcome \"Miss\"", "“Miss” cannot stand here"},
      {"6 / (high - low) > 1", "0"},
  };
  g_autoptr(PipStudy) study = two_dice_new(PIP_MEASURE_CHANCE);
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
    g_object_set(first_chart(study), "given", "", "success", "", NULL);
    g_autoptr(PipChartResult) result = ask(study, i % 2 ? "given" : "success", cases[i / 2][0]);
    g_autoptr(GError) error = NULL;
    g_assert_false(pip_chart_result_check(result, study, &error));
    assert_contains(error->message, cases[i / 2][1]);
    assert_contains(error->message, i % 2 ? "“given”" : "for success");
    /* The first two only lack a name, so the rest of the chart is drawn. */
    g_assert_true(i / 2 < 2 ? has_note(result, error->message)
                            : g_str_equal(pip_chart_result_get_obstacle(result), error->message));
  }

  /* A condition that the measure has no use for does not stand in its way. */
  g_object_set(first_chart(study), "given", "", "measure", PIP_MEASURE_AVERAGE, NULL);
  g_autoptr(PipChartResult) average = ask(study, "success", "hihg >");
  assert_close(only_value(average), 161 / 36.0);
}

static void test_knob_in_a_condition(void) {
  g_autoptr(PipStudy) study = two_dice_new(PIP_MEASURE_CHANCE);
  add_knob(study, "gap", "0..5", PIP_SPREAD_X);
  add_knob(study, "floor_", "1..2", PIP_SPREAD_SERIES);
  g_autoptr(PipChartResult) result = ask(study, "success", "high - low == gap and low >= floor_");
  for (int lowest = 1; lowest <= 2; lowest++)
    for (int gap = 0; gap <= 5; gap++)
      assert_close(value_at(result, 0, lowest == 1 ? "1" : "2", gap),
                   (gap ? 2 : 1) * (7 - lowest - gap) / 36.0);
}

static void test_given(void) {
  g_autoptr(PipStudy) study = two_dice_new(PIP_MEASURE_AVERAGE);
  g_autoptr(PipChartResult) average = ask(study, "given", "low == 4");
  assert_close(only_value(average), (4 + 2 * 5 + 2 * 6) / 5.0);
  g_assert_cmpstr(plot_of(average)->title, ==, "Average high");
  assert_contains(plot_of(average)->subtitle, "Given that low is 4");
  g_autoptr(PipReadout) readout = pip_chart_result_read(average, NULL, 0, 0);
  assert_contains(readout->heading, "Given that low is 4");
  g_assert_cmpstr(((PipSeriesReading *)readout->readings->pdata[0])->fraction, ==, "26/5");

  g_object_set(first_chart(study), "measure", PIP_MEASURE_CHANCE, NULL);
  g_autoptr(PipChartResult) chance = ask(study, "success", "\"Strong hit\"");
  assert_close(only_value(chance), 2 / 5.0);
  PipReportOptions options = pip_chart_result_get_report_options(chance);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipReport) report =
      pip_report_new(pip_chart_result_get_dists(chance), &options, budget, NULL);
  assert_close(report->columns[0].cells[PIP_STATISTIC_MEAN].value, 26 / 5.0);
  assert_close(report->columns[0].cells[PIP_STATISTIC_CHANCE_OF_SUCCESS].value, 2 / 5.0);
  assert_contains(report->labels[PIP_STATISTIC_CHANCE_OF_SUCCESS], "“Strong hit”");

  g_autoptr(PipChartResult) never = ask(study, "given", "low > high");
  assert_contains(pip_chart_result_get_obstacle(never), "never holds");
}

/* Beyond the last listed outcome of an endless roll, nothing is called impossible. */
static void test_endless_roll(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_CHANCE);
  add_steps(study, "Wait",
            "repeat until d2 == 1 counting tries\nend\nresult tries\nresult odd = mod(tries, 2)");
  g_autoptr(PipChartResult) odd = ask(study, "success", "odd");
  assert_close(only_value(odd), 1 / 3.0);
  g_autoptr(PipChartResult) far = ask(study, "success", "odd and tries > 5000");
  g_assert_true(pip_plot_get_trace(plot_of(far), 0, 0)->flags[0] & PIP_POINT_POSSIBLE);
  g_autoptr(PipChartResult) never = ask(study, "success", "odd == 2 or tries < 0");
  g_assert_false(pip_plot_get_trace(plot_of(never), 0, 0)->flags[0] & PIP_POINT_POSSIBLE);
  g_autoptr(PipChartResult) always = ask(study, "success", "odd or tries >= 0");
  g_assert_false(pip_plot_get_trace(plot_of(always), 0, 0)->flags[0] & PIP_POINT_UNCERTAIN);

  g_object_set(first_chart(study), "measure", PIP_MEASURE_AVERAGE, NULL);
  g_autoptr(PipChartResult) average = ask(study, "given", "odd");
  assert_close(only_value(average), 5 / 3.0);
  const PipNamedDist *tries = pip_chart_result_get_dists(average)->pdata[0];
  g_assert_false(pip_dist_has_max(tries->dist));
}

static gboolean is_possible(const PipChartResult *result, int series, int index) {
  return (pip_plot_get_trace(plot_of(result), 0, series)->flags[index] & PIP_POINT_POSSIBLE) != 0;
}

static void test_endless_table(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_TWO_WAY);
  add_steps(
      study, "Burst",
      "repeat until d2 == 1 counting x\nend\nresult x\nresult late = x > 5000\nresult big = x > 6");
  g_autoptr(PipChartResult) big = ask(study, "against", "big");
  for (int row = 0; row < 5; row++) {
    g_assert_true(is_possible(big, row, 0));
    g_assert_false(is_possible(big, row, 1));
  }
  /* The last row and column are open, and hold all that lies beyond the cut. */
  g_autoptr(PipChartResult) late = ask(study, "against", "late");
  int last_row = (int)plot_of(late)->series->len - 2;
  g_assert_true(is_possible(late, last_row, (int)plot_of(late)->categories->len - 2));

  g_autoptr(PipChartResult) never = ask(study, "given", "x < 0 or big == 2");
  g_object_set(first_chart(study), "measure", PIP_MEASURE_AVERAGE, NULL);
  g_autoptr(PipChartResult) gone = evaluate(first_chart(study));
  const PipNamedDist *answer = pip_chart_result_get_dists(gone)->pdata[0];
  g_assert_cmpstr(answer->obstacle, ==, "The “given” condition never holds.");
  g_autoptr(PipChartResult) rare = ask(study, "given", "late or big == 2");
  answer = pip_chart_result_get_dists(rare)->pdata[0];
  assert_contains(answer->obstacle, "too rare");
}

/* Each of these holds for some roll, and fails for another, mostly far beyond the cut. */
static void test_nothing_is_falsely_proved(void) {
  static const char *const conditions[] = {
      "x > 9000 and y == 1",      "x == 9001 and y == 2", "x - y > 9000 or x < 0",
      "mod(x, 9001) == 0",        "x * y == 18002",       "not (x < 9000) and y < 2",
      "x != 9001 or y != 1",      "abs(x - 9001) < y",    "x / 9000 == y",
      "min(x, 9001) == 9000 + y", "-x < -9000 and y",
  };
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_CHANCE);
  add_steps(study, "Burst", "result x = d6!\nresult y = d2");
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(conditions); i++) {
    g_object_set(first_chart(study), "given", i % 2 ? "x > 2 or y == 2" : "", NULL);
    g_autoptr(PipChartResult) result = ask(study, "success", conditions[i / 2]);
    g_assert_cmpint(pip_plot_get_trace(plot_of(result), 0, 0)->flags[0], ==,
                    PIP_POINT_POSSIBLE | PIP_POINT_UNCERTAIN);
  }
}

static void test_a_removed_result_leaves_the_chart_alive(void) {
  g_autoptr(PipStudy) study = two_dice_new(PIP_MEASURE_AVERAGE);
  PipRoll *roll = pip_study_get_roll(study, 0);
  g_object_set(first_chart(study), "results", KEYS("low"), "given", "low == 6", NULL);
  pip_roll_set_program(roll, "roll 2d6 as pair\nresult high = highest(pair)");
  g_autoptr(PipChartResult) without = evaluate(first_chart(study));
  assert_close(only_value(without), 161 / 36.0);
  g_assert_true(has_note(without, "“low”"));
  g_assert_false(pip_chart_result_check(without, study, NULL));

  pip_roll_set_program(roll, two_dice);
  g_autoptr(PipChartResult) again = evaluate(first_chart(study));
  assert_close(only_value(again), 6);
}

static void test_unknown_averages_are_noted(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  add_steps(study, "Stake", "x = 1\nrepeat until d6 > 1\n x = x * f\nend\nresult x");
  add_knob(study, "f", "2, 4", PIP_SPREAD_X);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_true(has_value_at(result, "Stake", 2));
  g_assert_false(has_value_at(result, "Stake", 4));
  g_assert_true(has_note(result, "rarest"));
}

static void test_lone_steps_state_their_inputs(void) {
  g_autoptr(PipStudy) study =
      pip_study_new_for_program(&pip_mechanic_steps,
                                "input dice_count = 3\ninput keen = yes\ninput dull = no\n"
                                "result big_hits = (dice_count)d6 + keen - dull\nresult stress = 1",
                                "Push");
  g_assert_cmpstr(pip_roll_get_display_name(pip_study_get_roll(study, 0)), ==, "Big hits, stress");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_contains(plot_of(result)->subtitle, "Dice count: 3");
  g_assert_true(g_str_has_prefix(plot_of(result)->subtitle, "Dice"));
  g_assert_true(g_str_has_suffix(plot_of(result)->subtitle, "Keen"));
  g_assert_cmpstr(pip_roll_get_display_name(
                      add_steps(study, "", "outcome \"Hit\" if d2 > 1\noutcome \"Miss\"")),
                  ==, "Hit / Miss");
}

static void assert_series(const PipChartResult *result, const char *const *names) {
  g_assert_cmpuint(plot_of(result)->series->len, ==, g_strv_length((GStrv)names));
  for (int i = 0; names[i]; i++)
    g_assert_cmpstr(pip_plot_get_series(plot_of(result), i)->name, ==, names[i]);
}

static void test_outcomes(void) {
  g_autoptr(PipStudy) study = two_dice_new(PIP_MEASURE_EXACTLY);
  g_autoptr(PipChartResult) axis = ask(study, "results", KEYS("outcome"));
  g_assert_cmpstr(plot_of(axis)->categories->pdata[2], ==, "Strong hit");
  assert_close(value_at(axis, 0, "Move", 2), 6 / 36.0);

  g_object_set(first_chart(study), "results", NULL, NULL);
  pip_chart_switch_measure(first_chart(study), PIP_MEASURE_BANDS);
  g_autoptr(PipChartResult) bands = evaluate(first_chart(study));
  assert_series(bands, KEYS("Miss", "Weak hit", "Strong hit"));
  assert_close(value_at(bands, 0, "Weak hit", 0), 15 / 36.0);
  g_assert_false(pip_chart_get_uses(first_chart(study)) & PIP_CHART_USES_BANDS);

  add_steps(
      study, "Gamble",
      "n = d4\noutcome \"Strong hit\" if n == 4\noutcome \"Graze\" if n == 3\noutcome \"Miss\"");
  g_autoptr(PipChartResult) both = evaluate(first_chart(study));
  assert_series(both, KEYS("Miss", "Graze", "Weak hit", "Strong hit"));
  assert_close(value_at(both, 0, "Graze", 0), 0);
  assert_close(value_at(both, 0, "Graze", 1), 1 / 4.0);
  assert_close(value_at(both, 0, "Weak hit", 1), 0);
  assert_close(value_at(both, 0, "Strong hit", 1), 1 / 4.0);
}

static void test_like_is_compared_with_like(void) {
  g_autoptr(PipStudy) study = two_dice_new(PIP_MEASURE_AVERAGE);
  add_steps(study, "Fixed", "result low = 2\nresult high = 5");
  g_object_set(first_chart(study), "compare", PIP_COMPARE_DIFFERENCE, NULL);
  g_autoptr(PipChartResult) result = ask(study, "results", KEYS("high", "low"));
  const PipTrace *trace = pip_plot_get_trace(plot_of(result), 0, 0);
  g_assert_cmpuint(trace->length, ==, 2);
  assert_close(trace->value[0], 2 - 91 / 36.0);
  assert_close(trace->value[1], 5 - 161 / 36.0);
}

static void test_two_way(void) {
  g_autoptr(PipStudy) study = two_dice_new(PIP_MEASURE_TWO_WAY);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  for (int high = 1; high <= 6; high++) {
    g_autofree char *row = g_strdup_printf("%d", high);
    for (int low = 1; low <= 6; low++)
      assert_close(value_at(result, 0, row, low - 1), (high > low ? 2 : high == low) / 36.0);
    assert_close(value_at(result, 0, row, 6), (2 * high - 1) / 36.0);
    assert_close(value_at(result, 0, "Total", high - 1), (13 - 2 * high) / 36.0);
  }
  assert_close(value_at(result, 0, "Total", 6), 1);

  g_object_set(first_chart(study), "results", KEYS("outcome"), "against", "low", NULL);
  g_autoptr(PipChartResult) given = ask(study, "given", "high == 6 and low >= 3");
  g_autoptr(PipTable) table = pip_table_new(plot_of(given), NULL, PIP_TABLE_DEFAULT);
  g_autofree char *text = pip_table_to_tsv(table);
  assert_contains(text, "Outcome ↓ Low →\t3\t4\t5\t6\tTotal\nMiss\t0.00%");
  assert_close(value_at(given, 0, "Weak hit", 0), 2 / 7.0);
  g_autoptr(GBytes) csv = pip_plot_to_csv(plot_of(given), NULL);
  assert_contains(g_bytes_get_data(csv, NULL), "panel,Outcome,Low,value\r\n,Miss,3,0\r\n");

  g_autoptr(PipStudy) lone = study_new(PIP_MEASURE_TWO_WAY);
  add_formula(lone, "d6");
  g_autoptr(PipChartResult) none = evaluate(first_chart(lone));
  assert_contains(pip_chart_result_get_obstacle(none), "two different results");
}

static void test_two_way_says_what_is_not_proved(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_TWO_WAY);
  PipRoll *roll = add_steps(study, "Wild", "result total = d6!\nresult big = total > 6");
  g_autoptr(PipChartResult) endless = evaluate(first_chart(study));
  g_assert_true(has_note(endless, "may be impossible"));

  pip_roll_set_program(roll, "result total = d12\nresult big = total > 6");
  g_autoptr(PipChartResult) bounded = evaluate(first_chart(study));
  g_assert_false(has_note(bounded, "may be impossible"));
}

static void test_two_way_takes_values_together(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_TWO_WAY);
  add_steps(study, "Wide",
            "repeat until d2 == 1 counting tries\nend\nresult tries\nresult shift = d100 - 13");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  const GPtrArray *columns = plot_of(result)->categories;
  g_assert_cmpint(find_series(result, "10 or more"), ==, plot_of(result)->series->len - 2);
  assert_close(value_at(result, 0, "10 or more", columns->len - 1), 1 / 1024.0);
  g_assert_cmpstr(columns->pdata[0], ==, "−12 to −11");
  assert_close(value_at(result, 0, "0", 0), 0.5 * 0.02);
  g_assert_cmpstr(columns->pdata[1], ==, "−10 to −1");
  assert_close(value_at(result, 0, "1", 1), 0.25 * 0.1);
  g_assert_cmpstr(columns->pdata[columns->len - 2], ==, "80 to 87");
  assert_close(value_at(result, 0, "Total", columns->len - 2), 0.08);
}

static void test_playtest(void) {
  g_autoptr(PipStudy) study = two_dice_new(PIP_MEASURE_EXACTLY);
  g_object_set(first_chart(study), "playtest-rolls", 20000, NULL);
  g_autoptr(PipChartResult) result = ask(study, "given", "low == 5");
  assert_close(value_at(result, 0, "Move", 6), 2 / 3.0);
  double sampled = value_at(result, 0, "Move, playtest", 6);
  g_assert_cmpfloat_with_epsilon(sampled, 2 / 3.0, 0.05);
  assert_close(value_at(result, 0, "Move, playtest", 5), 1 - sampled);

  g_object_set(first_chart(study), "measure", PIP_MEASURE_TWO_WAY, NULL);
  g_autoptr(PipChartResult) table = evaluate(first_chart(study));
  assert_close(value_at(table, 0, "6", 0), 2 / 3.0);
  assert_close(value_at(table, 1, "6", 0), sampled);
}

static void test_find_settings(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_CHANCE);
  PipRoll *roll = add_steps(study, "Pair",
                            "a = d(n)\nb = d(n)\nresult high = max(a, b)\nresult low = min(a, b)");
  add_knob(study, "n", "2..12", PIP_SPREAD_NONE);
  PipFreedom freedom = {PIP_NO_SLOT, "n", G_MININT64, G_MAXINT64};
  PipSearch search = {{PIP_GOAL_CHANCE, 0.125}, &freedom, 1, 1, .success = "high == low"};
  g_autoptr(GPtrArray) doubles = pip_roll_solve(roll, NULL, &search, NULL, NULL, NULL, NULL);
  g_assert_cmpint(((PipSolution *)doubles->pdata[0])->parts[0].value, ==, 8);

  search = (PipSearch){{PIP_GOAL_AVERAGE, 5.5}, &freedom, 1, 1, "low", .given = "high == low"};
  g_autoptr(GPtrArray) averages = pip_roll_solve(roll, NULL, &search, NULL, NULL, NULL, NULL);
  g_assert_cmpint(((PipSolution *)averages->pdata[0])->parts[0].value, ==, 10);
  assert_close(((PipSolution *)averages->pdata[0])->value, 5.5);
}

static void test_choices_are_kept(void) {
  g_autoptr(PipStudy) study = two_dice_new(PIP_MEASURE_TWO_WAY);
  PipChart *chart = first_chart(study);
  const PipChartSpec *spec = pip_chart_get_spec(chart);
  PipKnob *knob = add_knob(study, "need", "3..5", PIP_SPREAD_NONE);
  PipKnob *namesake = add_knob(study, "low", "1..2", PIP_SPREAD_NONE);
  pip_knob_set_value(knob, 4);
  g_object_set(chart, "results", KEYS("low"), "against", "outcome", "given", "high >= Need",
               "success", "\"Weak hit\" or low == need", NULL);

  g_assert_false(pip_study_rename_knob(study, knob, "high", NULL));
  g_assert_true(pip_study_rename_knob(study, namesake, "other", NULL));
  g_assert_true(pip_study_rename_knob(study, knob, "aim", NULL));
  g_assert_cmpstr(spec->given, ==, "high >= aim");
  g_assert_cmpstr(spec->success, ==, "\"Weak hit\" or low == aim");

  g_autofree char *text = pip_study_serialize(study);
  g_autoptr(PipStudy) read = pip_study_parse(text, -1, NULL);
  const PipChartSpec *again = pip_chart_get_spec(first_chart(read));
  g_assert_cmpstrv(again->results, KEYS("low"));
  g_assert_cmpstr(again->against, ==, "outcome");
  g_assert_cmpstr(again->given, ==, spec->given);
  g_assert_cmpstr(again->success, ==, spec->success);

  g_autoptr(PipHistory) history = pip_history_new(study);
  pip_study_remove_knob(study, knob);
  g_assert_cmpstr(spec->given, ==, "high >= 4");
  pip_chart_switch_results(chart, KEYS("high"));
  pip_history_undo(history);
  g_assert_cmpstrv(spec->results, KEYS("low"));
  pip_history_undo(history);
  g_assert_cmpstr(spec->given, ==, "high >= aim");
}

/* A knob called “result” must not change what the old switch means. */
static void test_above_zero_of_format_1(void) {
  g_autoptr(PipStudy) study = pip_study_parse("[Study]\nversion=1\n"
                                              "[Knob result]\nvalues=2..3\nvalue=2\n"
                                              "[Roll 1]\nmechanic=formula\nformula=d6 - result\n"
                                              "[Chart 1]\nmeasure=average\nabove-zero=true\n",
                                              -1, NULL);
  g_assert_true(pip_study_rename_knob(study, pip_study_get_knob(study, 0), "malus", NULL));
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_close(only_value(result), 2.5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/questions/first-result-unless-chosen", test_first_result_unless_chosen);
  g_test_add_func("/questions/outputs-of-a-script", test_outputs_of_a_script);
  g_test_add_func("/questions/chance-of-a-condition", test_chance_of_a_condition);
  g_test_add_func("/questions/faulty-conditions", test_faulty_conditions);
  g_test_add_func("/questions/knob-in-a-condition", test_knob_in_a_condition);
  g_test_add_func("/questions/given", test_given);
  g_test_add_func("/questions/endless-roll", test_endless_roll);
  g_test_add_func("/questions/endless-table", test_endless_table);
  g_test_add_func("/questions/nothing-is-falsely-proved", test_nothing_is_falsely_proved);
  g_test_add_func("/questions/a-removed-result-leaves-the-chart-alive",
                  test_a_removed_result_leaves_the_chart_alive);
  g_test_add_func("/questions/unknown-averages-are-noted", test_unknown_averages_are_noted);
  g_test_add_func("/questions/lone-steps-state-their-inputs", test_lone_steps_state_their_inputs);
  g_test_add_func("/questions/outcomes", test_outcomes);
  g_test_add_func("/questions/like-is-compared-with-like", test_like_is_compared_with_like);
  g_test_add_func("/questions/two-way", test_two_way);
  g_test_add_func("/questions/two-way-says-what-is-not-proved",
                  test_two_way_says_what_is_not_proved);
  g_test_add_func("/questions/two-way-takes-values-together", test_two_way_takes_values_together);
  g_test_add_func("/questions/playtest", test_playtest);
  g_test_add_func("/questions/find-settings", test_find_settings);
  g_test_add_func("/questions/choices-are-kept", test_choices_are_kept);
  g_test_add_func("/questions/above-zero-of-format-1", test_above_zero_of_format_1);
  return g_test_run();
}
