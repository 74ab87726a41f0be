/* The words of particular charts, and what they start with. */

#include "chart/text/csv.h"
#include "chart/text/view.h"
#include "results/examples.h"
#include "study/file.h"
#include "study/steps-file.h"
#include "support.h"

#define DICE "[Knob dice]\nlabel=Dice\nvalues=1..4\nvalue=3\n"
#define SIXES "mechanic=pool\ndice=dice\ntarget=6\n"

static PipStudy *parse(const char *body) {
  g_autofree char *text = g_strconcat("[Study]\nversion=2\n", body, NULL);
  g_autoptr(GError) error = NULL;
  PipStudy *study = pip_study_parse(text, -1, &error);
  g_assert_no_error(error);
  return study;
}

/* The title, the subtitle and the X title, and then the series where there are several. */
static void assert_study_reads(PipStudy *study, const char *expected) {
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  const PipPlot *plot = plot_of(result);
  g_autoptr(GString) words = g_string_new(NULL);
  g_string_printf(words, "%s|%s|%s", plot->title, plot->subtitle ? plot->subtitle : "",
                  plot->x_title ? plot->x_title : "");
  for (guint i = 0; plot->series->len > 1 && i < plot->series->len; i++)
    g_string_append_printf(words, "|%s", pip_plot_get_series(plot, i)->name);
  g_assert_cmpstr(words->str, ==, expected);
}

static void assert_reads(const char *body, const char *expected) {
  g_autoptr(PipStudy) study = parse(body);
  assert_study_reads(study, expected);
}

static char *write_csv(PipStudy *study) {
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autoptr(GBytes) csv = pip_plot_to_csv(plot_of(result), NULL);
  return g_strndup(g_bytes_get_data(csv, NULL), g_bytes_get_size(csv));
}

static void test_apart_and_shared(void) {
  assert_reads(DICE "[Roll 1]\n" SIXES "[Roll 2]\n" SIXES "reroll=misses\n"
                    "[Chart 1]\nmeasure=chance\nx-knob=dice\n",
               "Chance of at least 1 success|d6, success on 6|Dice|No reroll|Reroll misses");
  assert_reads(DICE "[Roll 1]\n" SIXES
                    "explode=true\n[Roll 2]\nmechanic=pool\ndice=dice\nexplode=true\n"
                    "[Chart 1]\nmeasure=average\n",
               "Average successes|d6, exploding · Dice: 3|");
  assert_reads(DICE "[Roll 1]\nname=Novice\n" SIXES "[Chart 1]\n",
               "Chance of each result|Novice · Dice: 3|Successes");
}

static void test_numbers_that_change(void) {
#define ALONG "[Chart 1]\nmeasure=average\nx-knob=dice\n"
#define LEVEL "[Knob level]\nvalues=1..3\n[Chart 1]\nmeasure=average\nx-knob=level\n"
  assert_reads(DICE "[Roll 1]\nmechanic=pool\ndice=dice\n[Roll 2]\nmechanic=pool\ndice=dice+1\n"
                    "[Roll 3]\nmechanic=pool\ndice=2 * dice\n" ALONG,
               "Average successes|d6, success on 5+|Dice|Plain roll|Dice + 1|2 × Dice");
  assert_reads(DICE "[Roll 1]\nmechanic=total\ndice=dice\n[Roll 2]\nmechanic=total\n" ALONG,
               "Average total||Dice|d6, variable Dice|3d6");
  assert_reads(
      "[Roll 1]\nmechanic=pool\ntarget=level+1\n[Roll 2]\nmechanic=pool\ntarget=level+2\n" LEVEL,
      "Average successes|3d6|Level|Target: Level + 1|Target: Level + 2");
  assert_reads("[Roll 1]\nmechanic=total\nmodifier=by level: 1=2, 3=5\n" LEVEL,
               "Average total|3d6, Modifier depending on Level|Level");
  assert_reads("[Roll 1]\nmechanic=total\nmodifier=-level+2\n" LEVEL,
               "Average total|3d6 − Level + 2|Level");
}

static void assert_outcomes(const char *body, const char *expected, const char *in_csv) {
  g_autoptr(PipStudy) study = parse(body);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  const GPtrArray *categories = plot_of(result)->categories;
  g_autoptr(GString) names = g_string_new(NULL);
  g_autofree char *csv = write_csv(study);

  for (guint i = 0; i < categories->len; i++)
    g_string_append_printf(names, "|%s", (char *)categories->pdata[i]);
  g_assert_cmpstr(names->str + 1, ==, expected);
  assert_contains(csv, in_csv);
}

static void test_outcomes_that_count_others(void) {
#define OUTCOMES                                                                                   \
  "[Roll 1]\nsteps=\n| x = d4\n| outcome \"Crit\" if x == 4\n| outcome \"Hit\" if x == 3\n| outcome \"Miss\"\n"
#define AT_LEAST "[Chart 1]\nmeasure=at-least\n"
  assert_outcomes(OUTCOMES "[Chart 1]\n", "Miss|Hit|Crit", ",Hit,0.25,");
  assert_outcomes(OUTCOMES AT_LEAST, "Miss or above|Hit or above|Crit", ",Hit,0.5,");
  assert_outcomes(OUTCOMES "[Chart 1]\nmeasure=at-most\n", "Miss|Hit or below|Crit or below",
                  ",Hit,0.75,");
  assert_outcomes("[Roll 1]\nmechanic=opposed\n" AT_LEAST, "Loss or above|Tie or above|Win",
                  ",Loss,1,");
  assert_outcomes("[Roll 1]\nmechanic=formula\nformula=d4 > 1\n" AT_LEAST, "Fail or above|Succeed",
                  ",d4 > 1,0,1,");
}

static void test_tables_and_rosters(void) {
#define VOLLEY                                                                                     \
  "[Knob case]\nlabel=Case\nvalues=1..2\nvalue=2\nvalue-names=Orc;Elf;\nroster=true\n"             \
  "column-save=5, 3\n[Roll 1]\nmechanic=volley\n[Roll 1 Stage 1]\nname=Hit\ntarget=3\n"            \
  "[Roll 1 Stage 2]\nname=Wound\ntarget=by case: 1=4, 2=2\n"                                       \
  "[Roll 1 Stage 3]\nname=Save\ntarget=save\ngo-on=failures\n[Chart 1]\n"
  assert_reads(VOLLEY "measure=average\nx-knob=case\n",
               "Average damage|10 shots, Hit 3+, variable Wound, variable Save, damage 1|");
  assert_reads(
      VOLLEY,
      "Chance of each result|10 shots, Hit 3+, Wound 2+, unless Save 3+, damage 1 · Elf|Damage");
}

static void test_formulas(void) {
#define SKILL "[Knob skill]\nvalues=8..14\nvalue=12\n[Roll 1]\nmechanic=formula\nformula="
  assert_reads(SKILL "3d6 <= skill\n[Chart 1]\nmeasure=chance\nx-knob=skill\n",
               "Chance of success|3d6 ≤ Skill|Skill");
  assert_reads(SKILL
               "let x = d20 in x == 1 or x < skill\n[Chart 1]\nmeasure=chance\nx-knob=skill\n",
               "Chance of success||Skill");
  assert_reads("[Roll 1]\nname=Axe\nhidden=true\nmechanic=total\n"
               "[Roll 2]\nmechanic=formula\nformula=2 * roll(\"Axe\") - 1\n[Chart 1]\n",
               "Chance of each result|2 × Axe − 1|Result");
  assert_reads("[Knob dc]\nlabel=Task’s DC\nvalues=9\n[Roll 1]\nmechanic=formula\nformula=d20\n"
               "[Chart 1]\nsuccess=result >= dc\nmeasure=chance\n",
               "Chance that the result is at least Task’s DC|Task’s DC: 9|");

  assert_reads(SKILL "d20\n[Chart 1]\nmeasure=chance\nsuccess=result - skill >= 2\nx-knob=skill\n",
               "Chance that Result − Skill is at least 2|d20|Skill");
  assert_reads(SKILL "d{-1..1}\n[Chart 1]\n", "Chance of each result|d{−1…1}|Result");

  g_autoptr(PipStudy) study = parse(SKILL "3d6 <= skill\n[Chart 1]\n");
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autofree char *csv = write_csv(study);
  g_assert_cmpstr(plot_of(result)->categories->pdata[1], ==, "Succeed");
  assert_contains(csv, "\n,3d6 <= skill,1,0.74074");
}

static void test_nothing_is_said_twice(void) {
  assert_reads("[Roll 1]\nname=Damage\nmechanic=attack\n" DICE
               "[Chart 1]\nmeasure=average\nx-knob=dice\n",
               "Average damage||Dice");
  assert_reads("[Roll 1]\nsteps=\n| outcome \"Success\" if d6 > 2\n| outcome \"Failure\"\n"
               "[Chart 1]\nmeasure=chance\nsuccess=outcome == \"Success\"\n",
               "Chance of success||");
  assert_reads("title=Game\n[Roll 1]\nmechanic=total\n[Chart 1]\n", "Game|3d6|Total");
  assert_reads("title=Game\n[Roll 1]\nmechanic=total\n[Chart 1]\n[Chart 2]\n",
               "Chance of each result|3d6|Total");
}

static void test_lone_steps(void) {
#define STEPS "input pool_size = 2\ninput hp = 4\nresult damage = (pool_size)d6 + hp\n"
  g_autoptr(PipStudy) plain = pip_study_parse_steps_file(STEPS, "big_hit", NULL);
  assert_study_reads(plain, "Big hit|Pool size: 2 · HP: 4|Damage");
  g_autoptr(PipStudy) swept = pip_study_parse_steps_file(
      "#: [Chart 1]\n#: measure=average\n#: x-knob=pool_size\n\n" STEPS, "big_hit", NULL);
  assert_study_reads(swept, "Big hit|HP: 4|Pool size");
  g_autofree char *csv = write_csv(swept);
  assert_contains(csv, "\n,big_hit,");
}

static void test_csv_keeps_its_names(void) {
  g_autoptr(PipStudy) study =
      parse("[Knob n]\nvalues=1..2\n[Knob size]\nvalues=d6, d8\n[Knob aim]\nvalues=5\n"
            "[Roll 1]\nmechanic=total\ndice=n\nmodifier=aim\n[Roll 2]\nmechanic=total\nsides=size\n"
            "[Chart 1]\nmeasure=average\nx-knob=size\nseries-knob=n\npanel-knob=aim\n");
  g_autofree char *csv = write_csv(study);
  assert_contains(csv, "\naim: 5,(n)d6+aim (n: 2),8,12,");
  assert_contains(csv, "\naim: 5,3d(size),8,13.5,");
}

static void test_copy_of_a_named_roll(void) {
  g_autoptr(PipStudy) study = pip_example_open("barbarian");
  PipRoll *copy = pip_study_duplicate_roll(study, NULL, pip_study_get_roll(study, 1));
  const PipSettings *settings = pip_roll_get_settings(copy);
  PipSlot advantage = pip_settings_find_slot(settings, "advantage", 0);
  PipSlot sides = pip_settings_find_slot(settings, "sides", 0);

  g_assert_cmpstr(pip_roll_get_display_name(copy), ==, "Greatsword #2");
  pip_study_set_field(study, NULL, copy, advantage, "advantage");
  g_assert_cmpstr(pip_roll_get_display_name(copy), ==, "Greatsword, advantage");
  pip_study_set_field(study, NULL, copy, sides, "8");
  g_assert_cmpstr(pip_roll_get_display_name(copy), ==, "2d8, advantage");
}

static void test_name_follows_a_label(void) {
  g_autoptr(PipStudy) study = parse(
      "[Roll 1]\nmechanic=check\nmodifier=str\n[Knob str]\nlabel=Might\nvalues=1\n[Chart 1]\n");
  g_assert_cmpstr(pip_roll_get_display_name(pip_study_get_roll(study, 0)), ==, "d20 + Might");
  g_object_set(pip_study_get_knob(study, 0), "label", "Strength", NULL);
  g_assert_cmpstr(pip_roll_get_display_name(pip_study_get_roll(study, 0)), ==, "d20 + Strength");
}

static void assert_threshold(PipStudy *study, const char *expected) {
  g_assert_cmpstr(pip_chart_get_spec(first_chart(study))->threshold, ==, expected);
}

static void test_first_threshold(void) {
  g_autoptr(PipStudy) pool = parse("[Roll 1]\nmechanic=pool\ndice=20\n[Chart 1]\n");
  pip_chart_choose_measure(first_chart(pool), PIP_MEASURE_CHANCE);
  assert_threshold(pool, "1");

  g_autoptr(PipStudy) study = parse("[Roll 1]\nmechanic=check\nmodifier=-1\n[Chart 1]\n");
  PipRoll *roll = pip_study_get_roll(study, 0);
  pip_chart_choose_measure(first_chart(study), PIP_MEASURE_CHANCE);
  assert_threshold(study, "9");
  pip_study_set_field(study, first_chart(study), roll,
                      pip_settings_find_slot(pip_roll_get_settings(roll), "target", 0), "15");
  assert_threshold(study, "1");

  pip_study_set_mechanic(pool, first_chart(pool), pip_study_get_roll(pool, 0), &pip_mechanic_total);
  assert_threshold(pool, "70");
}

static void test_empty_view_says_so(void) {
  g_autoptr(PipStudy) study = parse("[Roll 1]\nmechanic=total\n[Chart 1]\nhidden-series=roll-1\n"
                                    "[Chart 2]\nx-min=40\nx-max=50\n");
  static const char *const causes[] = {"every series is hidden", "chosen range"};
  for (guint i = 0; i < G_N_ELEMENTS(causes); i++) {
    g_autoptr(PipChartResult) result = evaluate(pip_study_get_chart(study, i));
    g_auto(PipView) view = {0};
    pip_view_init(&view, plot_of(result), pip_chart_get_look(pip_study_get_chart(study, i)), TRUE);
    g_autofree char *note = pip_view_describe_trimming(&view);
    assert_contains(note, causes[i]);
  }
}

static void test_sixty_rolls_along_x(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AVERAGE);
  for (int sides = 1; sides <= 60; sides++) {
    g_autofree char *formula = g_strdup_printf("d%d", sides);
    add_formula(study, formula);
  }
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_autofree char *csv = write_csv(study);
  g_assert_null(pip_chart_result_get_omission(result));
  assert_close(value_at(result, 0, "rolls", 59), 30.5);
  assert_contains(csv, ",d60,30.5,");

  add_script(study, "loop N over {1..200} { output dN }");
  g_autoptr(PipChartResult) more = evaluate(first_chart(study));
  g_assert_cmpuint(plot_of(more)->categories->len, ==, 200);
  g_assert_cmpstr(pip_chart_result_get_omission(more), ==, "Only the first 200 rolls are shown.");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/results/titles/apart-and-shared", test_apart_and_shared);
  g_test_add_func("/results/titles/tables-and-rosters", test_tables_and_rosters);
  g_test_add_func("/results/titles/numbers-that-change", test_numbers_that_change);
  g_test_add_func("/results/titles/outcomes-that-count-others", test_outcomes_that_count_others);
  g_test_add_func("/results/titles/formulas", test_formulas);
  g_test_add_func("/results/titles/nothing-is-said-twice", test_nothing_is_said_twice);
  g_test_add_func("/results/titles/lone-steps", test_lone_steps);
  g_test_add_func("/results/titles/csv-keeps-its-names", test_csv_keeps_its_names);
  g_test_add_func("/results/titles/copy-of-a-named-roll", test_copy_of_a_named_roll);
  g_test_add_func("/results/titles/name-follows-a-label", test_name_follows_a_label);
  g_test_add_func("/results/titles/first-threshold", test_first_threshold);
  g_test_add_func("/results/titles/empty-view-says-so", test_empty_view_says_so);
  g_test_add_func("/results/titles/sixty-rolls-along-x", test_sixty_rolls_along_x);
  return g_test_run();
}
