/* The published figures, through the shipped files. */

#include "chart/export/export.h"
#include "results/examples.h"
#include "results/export-charts.h"
#include "study/file.h"
#include "support.h"

static const char *const weapons[] = {"Two weapons", "Greatsword", "Greataxe"};

static PipChartResult *evaluate_nth(PipStudy *study, guint chart) {
  return evaluate(pip_study_get_chart(study, chart));
}

static PipChartResult *open_chart(const char *name, guint chart) {
  g_autoptr(PipStudy) study = pip_example_open(name);
  return evaluate_nth(study, chart);
}

static void set_knob(PipStudy *study, const char *name, gint64 value) {
  pip_knob_set_value(pip_study_find_knob(study, name), value);
  g_assert_cmpint(pip_knob_get_value(pip_study_find_knob(study, name)), ==, value);
}

static void test_every_file_is_listed(void) {
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "..", "data", "examples", NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  guint n_files = 0;
  for (const char *file; (file = g_dir_read_name(dir));) {
    if (!g_str_has_suffix(file, PIP_STUDY_SUFFIX))
      continue;
    g_autofree char *name = g_strndup(file, strlen(file) - strlen(PIP_STUDY_SUFFIX));
    g_autoptr(GFile) location = g_file_new_build_filename(folder, file, NULL);
    g_autoptr(PipStudy) on_disk = pip_study_load(location, NULL, NULL);
    g_autoptr(PipStudy) built_in = pip_example_open(name);
    g_assert_true(pip_study_equal(on_disk, built_in));
    g_assert_cmpstr(pip_study_get_description(built_in), !=, "");
    n_files++;
  }
  g_assert_cmpuint(g_strv_length((char **)pip_examples_list()), ==, n_files);
  g_assert_null(pip_example_open("../rerolls"));
}

static void test_every_chart_fits_its_page(void) {
  for (const char *const *name = pip_examples_list(); *name; name++) {
    g_autoptr(PipStudy) study = pip_example_open(*name);
    for (guint i = 0; i < pip_study_get_n_charts(study); i++) {
      PipChart *chart = pip_study_get_chart(study, i);
      g_autoptr(PipChartResult) result = evaluate(chart);
      g_assert_true(pip_chart_result_check(result, study, NULL));
      g_assert_cmpuint(pip_chart_result_get_problems(result)->len, ==, 0);

      g_autoptr(GError) error = NULL;
      const PipExport export = {plot_of(result), pip_chart_get_look(chart),
                                pip_chart_get_page(chart)};
      g_autoptr(GBytes) pdf = pip_export_to_bytes(&export, PIP_FORMAT_PDF, NULL, &error);
      g_assert_no_error(error);
    }
  }
}

static void check_advantage(PipStudy *study, int sides, int dice) {
  set_knob(study, "sides", sides);
  set_knob(study, "dice", dice);
  g_autoptr(PipChartResult) at_least = evaluate_nth(study, 0);
  g_autoptr(PipChartResult) exactly = evaluate_nth(study, 1);
  g_autoptr(PipChartResult) at_most = evaluate_nth(study, 2);
  g_autoptr(PipChartResult) difference = evaluate_nth(study, 3);
  g_autoptr(PipChartResult) by_dice = evaluate_nth(study, 4);
  const char name[] = {'0' + dice, '\0'};

  for (int target = 1; target <= sides; target++) {
    double under = (target - 1.0) / sides;
    double up_to = (double)target / sides;
    assert_close(value_at(at_least, 0, "Plain roll", target), 1 - under);
    assert_close(value_at(at_least, 0, "Advantage", target), 1 - pow(under, dice));
    assert_close(value_at(at_least, 0, "Disadvantage", target), pow(1 - under, dice));
    assert_close(value_at(exactly, 0, "Advantage", target), pow(up_to, dice) - pow(under, dice));
    assert_close(value_at(at_most, 0, "Disadvantage", target), 1 - pow(1 - up_to, dice));
    assert_close(value_at(difference, 0, "Advantage", target), under - pow(under, dice));
    assert_close(value_at(by_dice, 0, name, target), 1 - pow(under, dice));
  }
}

static void test_advantage(void) {
  g_autoptr(PipStudy) study = pip_example_open("advantage");
  g_autoptr(PipChartResult) d20 = evaluate_nth(study, 0);
  const char *rolls[] = {"Plain roll", "Advantage", "Disadvantage"};
  const double at_10[] = {0.55, 0.7975, 0.3025};
  const double at_20[] = {0.05, 0.0975, 0.0025};
  const double d6_at_5[] = {1 / 3.0, 5 / 9.0, 1 / 9.0};
  set_knob(study, "sides", 6);
  g_autoptr(PipChartResult) d6 = evaluate_nth(study, 0);
  for (int i = 0; i < 3; i++) {
    assert_close(value_at(d20, 0, rolls[i], 10), at_10[i]);
    assert_close(value_at(d20, 0, rolls[i], 20), at_20[i]);
    assert_close(value_at(d6, 0, rolls[i], 5), d6_at_5[i]);
  }

  const int sides[] = {2, 3, 4, 5, 6, 7, 8, 10, 12, 13, 20, 30, 100};
  for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
    for (int dice = 1; dice <= 5; dice++)
      check_advantage(study, sides[i], dice);
}

static void test_rerolls(void) {
  const char *rules[] = {"Plain roll", "Reroll 1s", "Reroll 6s", "Reroll misses", "Reroll hits"};
  const double in_36[3][5] = {{18, 21, 15, 27, 9}, {12, 14, 8, 20, 4}, {6, 7, 1, 11, 1}};
  g_autoptr(PipChartResult) lines = open_chart("rerolls", 0);
  g_autoptr(PipChartResult) bars = open_chart("rerolls", 1);
  g_autoptr(PipChartResult) difference = open_chart("rerolls", 2);
  g_autoptr(PipChartResult) average = open_chart("rerolls", 3);
  g_assert_true(plot_of(lines)->has_design_range);
  g_assert_cmpint(plot_of(bars)->style, ==, PIP_PLOT_BARS);

  for (int panel = 0; panel < 3; panel++) {
    for (int rule = 0; rule < 5; rule++) {
      for (int dice = 1; dice <= 5; dice++) {
        double one = in_36[panel][rule] / 36;
        double none = pow(1 - one, dice);
        assert_close(value_at(lines, panel, rules[rule], dice), 1 - none);
        assert_close(value_at(bars, panel, rules[rule], dice), 1 - none);
        assert_close(value_at(average, panel, rules[rule], dice), one * dice);
        if (rule > 0)
          assert_close(value_at(difference, panel, rules[rule], dice),
                       pow(1 - in_36[panel][0] / 36, dice) - none);
      }
    }
  }
  g_autoptr(PipReadout) readout = pip_chart_result_read(lines, NULL, 1, 4);
  g_assert_cmpstr(((PipSeriesReading *)readout->readings->pdata[1])->value, ==, "86.053%");
}

static void test_both_rerolls_cancel(void) {
  g_autoptr(PipStudy) study = pip_example_open("rerolls");
  PipRoll *roll = pip_study_get_roll(study, 3);
  pip_study_set_field(study, NULL, roll,
                      pip_settings_find_slot(pip_roll_get_settings(roll), "reroll", 0),
                      "misses-and-hits");
  g_autoptr(PipChartResult) difference = evaluate_nth(study, 2);
  for (int panel = 0; panel < 3; panel++)
    for (int dice = 1; dice <= 5; dice++)
      g_assert_cmpfloat(value_at(difference, panel, "Reroll misses", dice), ==, 0);
}

static void test_reroll_totals(void) {
  const char *rules[] = {"Plain roll", "Reroll 1s", "Reroll 6s", "Reroll lows (1–3)",
                         "Reroll highs (4–6)"};
  const double of_three[] = {10.5, 11.75, 9.25, 12.75, 8.25};
  const double six_in_36[] = {6, 7, 1, 9, 3};
  g_autoptr(PipChartResult) average = open_chart("reroll-totals", 0);
  g_autoptr(PipChartResult) at_least = open_chart("reroll-totals", 1);
  for (int rule = 0; rule < 5; rule++) {
    for (int dice = 1; dice <= 5; dice++)
      assert_close(value_at(average, 0, rules[rule], dice), of_three[rule] * dice / 3);
    assert_close(value_at(at_least, 0, rules[rule], 18), pow(six_in_36[rule] / 36, 3));
  }
}

static void test_opposed(void) {
  const char *bands[] = {"Win", "Tie", "Loss"};
  const double in_648[4][3] = {{270, 108, 270}, {330, 153, 165}, {225, 198, 225}, {215, 218, 215}};
  g_autoptr(PipChartResult) outcomes = open_chart("opposed", 0);
  for (int rule = 0; rule < 4; rule++)
    for (int band = 0; band < 3; band++)
      assert_close(value_at(outcomes, 0, bands[band], rule), in_648[rule][band] / 648);

  g_autoptr(PipChartResult) wins = open_chart("opposed", 1);
  for (int dice = 1; dice <= 5; dice++) {
    double chance = 0;
    for (int theirs = 1; theirs <= 6; theirs++)
      chance += (1 - pow(theirs / 6.0, dice)) / 6;
    assert_close(value_at(wins, 0, "No rerolls", dice), chance);
  }
}

static PipReport *report_on(const PipChartResult *result) {
  PipReportOptions options = pip_chart_result_get_report_options(result);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  return pip_report_new(pip_chart_result_get_dists(result), &options, budget, NULL);
}

static void assert_texts(const PipReport *report, int column, const PipStatistic *statistics,
                         const char *expected) {
  g_auto(GStrv) texts = g_strsplit(expected, " ", -1);
  for (int i = 0; texts[i]; i++)
    g_assert_cmpstr(report->columns[column].cells[statistics[i]].text, ==, texts[i]);
}

static void test_weapons(void) {
  const PipStatistic of_all[] = {PIP_STATISTIC_MEAN,          PIP_STATISTIC_CHANCE_OF_ZERO,
                                 PIP_STATISTIC_INTERVAL_LOW,  PIP_STATISTIC_LOWER_QUARTILE,
                                 PIP_STATISTIC_MEDIAN,        PIP_STATISTIC_UPPER_QUARTILE,
                                 PIP_STATISTIC_INTERVAL_HIGH, PIP_STATISTIC_MAXIMUM};
  const char *all[] = {"6.4 20.250% 0 2 6 10 16 28", "6.4 45.000% 0 0 8 12 18 28",
                       "6.1 45.000% 0 0 6 12 17 28"};
  const PipStatistic of_hits[] = {PIP_STATISTIC_MEAN,           PIP_STATISTIC_MINIMUM,
                                  PIP_STATISTIC_LOWER_QUARTILE, PIP_STATISTIC_MEDIAN,
                                  PIP_STATISTIC_UPPER_QUARTILE, PIP_STATISTIC_GEOMETRIC_MEAN,
                                  PIP_STATISTIC_HARMONIC_MEAN,  PIP_STATISTIC_POWER_MEAN};
  const char *hits[] = {"8.025078 1 5 8 11", "11.636364 6 9 11 13 11.219291 10.820328 12.07552",
                        "11.090909 5 8 11 14"};

  g_autoptr(PipChartResult) histogram = open_chart("weapons", 0);
  g_autoptr(PipChartResult) by_armour = open_chart("weapons", 1);
  g_autoptr(PipChartResult) given_damage = open_chart("weapons", 2);
  g_autoptr(PipReport) whole = report_on(histogram);
  g_autoptr(PipReport) given = report_on(given_damage);
  for (int i = 0; i < 3; i++) {
    assert_texts(whole, i, of_all, all[i]);
    assert_texts(given, i, of_hits, hits[i]);

    const PipReportCell *cells = whole->columns[i].cells;
    PipPoint point = point_at(by_armour, 0, weapons[i], 16);
    assert_close(point.value, cells[PIP_STATISTIC_MEAN].value);
    assert_close(point.high, cells[PIP_STATISTIC_INTERVAL_HIGH].value);
    assert_close(value_at(histogram, 0, weapons[i], 0), cells[PIP_STATISTIC_CHANCE_OF_ZERO].value);
  }
}

static void test_barbarian(void) {
  const struct {
    int level;
    double means[3];
  } rows[] = {
      {1, {9.35, 8.15, 7.825}},  {2, {9.35, 8.15, 7.825}},  {5, {16.45, 17.6, 16.9}},
      {9, {20.3, 20.65, 20.2}},  {13, {22.2, 22.4, 22.2}},  {16, {24.45, 23.9, 23.7}},
      {17, {26.5, 25.75, 25.8}}, {20, {26.5, 25.75, 25.8}},
  };
  g_autoptr(PipChartResult) result = open_chart("barbarian", 1);
  g_assert_cmpstr(pip_plot_get_panel(plot_of(result), 1)->title, ==, "Armour class: 15");
  g_assert_true(has_note(result, "50%"));
  for (gsize row = 0; row < G_N_ELEMENTS(rows); row++)
    for (int i = 0; i < 3; i++)
      assert_close(value_at(result, 1, weapons[i], rows[row].level), rows[row].means[i]);

  g_autoptr(PipChartResult) race = open_chart("barbarian", 0);
  const GArray *marks = pip_plot_get_panel(plot_of(race), 1)->marks;
  g_assert_cmpuint(marks->len, ==, 2);
  g_assert_cmpint(g_array_index(marks, PipMark, 0).x, ==, 5);
  g_assert_cmpint(g_array_index(marks, PipMark, 1).x, ==, 16);
}

static void test_encounter(void) {
  const double goblins[] = {6.581550, 5.850399, 5.184528};
  g_autoptr(PipChartResult) result = open_chart("encounter", 0);
  g_assert_cmpstr(plot_of(result)->categories->pdata[0], ==, "Goblin");
  for (int i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon(value_at(result, 0, weapons[i], 0), goblins[i], 5e-7);
}

static void assert_first_mean(const char *example, int column, const char *fraction) {
  g_autoptr(PipChartResult) result = open_chart(example, 0);
  g_autoptr(PipReport) report = report_on(result);
  g_assert_cmpstr(report->columns[column].cells[PIP_STATISTIC_MEAN].detail, ==, fraction);
}

static void test_ability_scores(void) {
  assert_first_mean("ability-scores", 1, "15869/1296");
}

static void test_volley(void) {
  g_autoptr(PipChartResult) result = open_chart("volley", 0);
  g_autoptr(PipReport) report = report_on(result);
  assert_close(report->columns[0].cells[PIP_STATISTIC_MEAN].value, 40 / 9.0);
}

static void assert_bands(const char *example, gint64 x, const double *ways, int n_bands,
                         double total) {
  g_autoptr(PipChartResult) result = open_chart(example, 0);
  g_assert_cmpint(plot_of(result)->series->len, ==, n_bands);
  for (int i = 0; i < n_bands; i++)
    assert_close(value_at(result, 0, pip_plot_get_series(plot_of(result), i)->name, x),
                 ways[i] / total);
}

static void test_moves(void) {
  assert_bands("moves", 0, (double[]){15, 15, 6}, 3, 36);
}

static void test_highest_die(void) {
  assert_bands("highest-die", 4, (double[]){81, 544, 500, 171}, 4, 1296);
}

static void test_wild_die(void) {
  g_autoptr(PipChartResult) result = open_chart("wild-die", 0);
  assert_close(value_at(result, 0, "d4", 6), 1 - 13 / 16.0 * 5 / 6);
  assert_close(value_at(result, 0, "d6", 6), 11 / 36.0);
  g_autoptr(PipReadout) readout = pip_chart_result_read(result, NULL, 0, 6);
  g_assert_cmpstr(((PipSeriesReading *)readout->readings->pdata[0])->value, ==, "32.292%");
  g_assert_cmpstr(((PipSeriesReading *)readout->readings->pdata[1])->value, ==, "30.556%");
}

static void test_second_chance(void) {
  g_autoptr(PipChartResult) result = open_chart("second-chance", 1);
  assert_close(value_at(result, 0, "Reroll 1s", 3), 3 * (20 + 3.5) / 6);
  assert_close(value_at(result, 0, "Must reroll the lowest", 2), 161 / 36.0 + 3.5);
  assert_close(value_at(result, 0, "May reroll up to two", 2), 2 * 4.25);
}

static void test_duel(void) {
  g_autoptr(PipChartResult) result = open_chart("duel", 0);
  /* The sword's chance by both sides' hit points: before its own blow, and before the axe's. */
  double ours[13][13] = {0}, theirs[13][13] = {0};
  for (int a = 1; a <= 12; a++) {
    for (int b = 1; b <= 12; b++) {
      double by_sword = 0, by_axe = 0;
      for (int damage = 1; damage <= 8; damage++)
        by_sword += 0.65 / 8 * (damage >= b ? 1 : theirs[a][b - damage]);
      for (int damage = 1; damage < a; damage++)
        by_axe += 0.5 / 12 * ours[a - damage][b];
      ours[a][b] = (by_sword + 0.35 * by_axe) / (1 - 0.35 * 0.5);
      theirs[a][b] = by_axe + 0.5 * ours[a][b];
    }
    assert_close(value_at(result, 0, "Sword strikes first", a), ours[a][a]);
    assert_close(value_at(result, 0, "Axe strikes first", a), theirs[a][a]);
  }
}

static void test_conquest(void) {
  g_autoptr(PipStudy) study = pip_example_open("conquest");
  set_knob(study, "defenders", 1);
  g_autoptr(PipChartResult) result = evaluate_nth(study, 0);
  /* Two dice against one, and after a loss one against one. */
  assert_close(value_at(result, 0, "Defender wins ties", 2), (125 + 91 * 15 / 36.0) / 216);
  assert_close(value_at(result, 0, "Attacker wins ties", 1), 21 / 36.0);
  assert_close(value_at(result, 0, "Defender’s best die gains 1", 1), 10 / 36.0);
}

static void test_player_aid(void) {
  g_autoptr(PipChartResult) battle = open_chart("player-aid", 0);
  g_autoptr(PipChartResult) sixes = open_chart("player-aid", 1);
  g_autoptr(PipChartResult) damage = open_chart("player-aid", 3);
  assert_close(value_at(battle, 0, "2", 1), (125 + 91 * 15 / 36.0) / 216);
  assert_close(value_at(sixes, 0, "No reroll", 4), 1 - pow(5 / 6.0, 4));
  assert_close(value_at(sixes, 0, "Reroll misses", 4), 1 - pow(5 / 6.0, 8));
  /* Against the golem only a natural 20 hits, for 4d6 + 5. */
  assert_close(value_at(damage, 0, "Maul", 3), 19 / 20.0);
}

static double choose(int n, int k) {
  return k < 0 ? 0 : k == 0 ? 1 : choose(n - 1, k - 1) * n / k;
}

static double draw_lands(int size, int lands, int drawn, int wanted) {
  return choose(lands, wanted) * choose(size - lands, drawn - wanted) / choose(size, drawn);
}

static void test_mulligan(void) {
  g_autoptr(PipChartResult) result = open_chart("mulligan", 0);
  double any_hand = 0, kept_hand = 0, redrawn = 0;
  for (int first = 0; first <= 7; first++) {
    double chance = draw_lands(60, 24, 7, first), good = 0;
    for (int total = 3; total <= 5; total++)
      good += draw_lands(53, 24 - first, 3, total - first);
    any_hand += chance * good;
    kept_hand += first >= 2 && first <= 4 ? chance * good : 0;
    redrawn += first >= 2 && first <= 4 ? 0 : chance;
  }
  assert_close(value_at(result, 0, "Keep every hand", 24), any_hand);
  assert_close(value_at(result, 0, "Redraw a poor hand", 24), kept_hand + redrawn * any_hand);
}

static void test_script(void) {
  g_autoptr(PipChartResult) result = open_chart("script", 0);
  for (int difficulty = 3; difficulty <= 13; difficulty++) {
    int ways = 0;
    for (int a = 1; a <= 6; a++)
      for (int b = 1; b <= 6; b++)
        ways += a == b ? a > 1 : a + b >= difficulty;
    assert_close(value_at(result, 0, "2d6, doubles succeed", difficulty), ways / 36.0);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/examples/every-file-is-listed", test_every_file_is_listed);
  g_test_add_func("/examples/every-chart-fits-its-page", test_every_chart_fits_its_page);
  g_test_add_func("/examples/advantage", test_advantage);
  g_test_add_func("/examples/rerolls", test_rerolls);
  g_test_add_func("/examples/both-rerolls-cancel", test_both_rerolls_cancel);
  g_test_add_func("/examples/reroll-totals", test_reroll_totals);
  g_test_add_func("/examples/opposed", test_opposed);
  g_test_add_func("/examples/weapons", test_weapons);
  g_test_add_func("/examples/barbarian", test_barbarian);
  g_test_add_func("/examples/encounter", test_encounter);
  g_test_add_func("/examples/ability-scores", test_ability_scores);
  g_test_add_func("/examples/volley", test_volley);
  g_test_add_func("/examples/moves", test_moves);
  g_test_add_func("/examples/highest-die", test_highest_die);
  g_test_add_func("/examples/wild-die", test_wild_die);
  g_test_add_func("/examples/second-chance", test_second_chance);
  g_test_add_func("/examples/duel", test_duel);
  g_test_add_func("/examples/conquest", test_conquest);
  g_test_add_func("/examples/player-aid", test_player_aid);
  g_test_add_func("/examples/mulligan", test_mulligan);
  g_test_add_func("/examples/script", test_script);
  return g_test_run();
}
