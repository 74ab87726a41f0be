/* Near the cut of an endless roll, a comparison is right to nine digits or left out. */

#include "chart/text/view.h"
#include "support.h"

/* Of at least n, from the rule: every six before the last throw, and then enough on that. */
static double exploding_d6_reaches(gint64 n) {
  gint64 sixes = (n - 1) / 6;
  return n < 1 ? 1 : pow(6, -(double)sixes) * (double)(7 - (n - 6 * sixes)) / 6;
}

static PipStudy *compare(PipMeasure measure, PipCompare how, const char *baseline,
                         const char *roll) {
  PipStudy *study = study_new(measure);
  guint id = pip_part_get_id(add_formula(study, baseline));
  add_formula(study, roll);
  g_object_set(first_chart(study), "compare", how, "baseline", id, NULL);
  return study;
}

/* Returns the last X that has a value. */
static gint64 check_points(PipStudy *study, double (*expect)(gint64 x)) {
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  const PipTrace *trace = pip_plot_get_trace(plot_of(result), 0, 0);
  gint64 last = G_MININT64;
  for (gsize i = 0; i < trace->length; i++) {
    if (isnan(trace->value[i]))
      continue;
    last = trace->x[i];
    g_assert_cmpfloat(fabs(trace->value[i] - expect(last)), <=, 1e-9 * fabs(expect(last)));
  }
  return last;
}

static double one(gint64 x) {
  return 1;
}

static double zero(gint64 x) {
  return 0;
}

static double shifted_ratio(gint64 x) {
  return exploding_d6_reaches(x - 6) / exploding_d6_reaches(x);
}

static double shifted_difference(gint64 x) {
  return exploding_d6_reaches(x - 6) - exploding_d6_reaches(x);
}

static void test_distributions(void) {
  const struct {
    PipMeasure measure;
    PipCompare how;
    const char *baseline;
    const char *roll;
    double (*expect)(gint64 x);
  } cases[] = {
      {PIP_MEASURE_AT_LEAST, PIP_COMPARE_RATIO, "d6!+d6!", "2d6!", one},
      {PIP_MEASURE_EXACTLY, PIP_COMPARE_RATIO, "d6!+d6!", "2d6!", one},
      {PIP_MEASURE_AT_LEAST, PIP_COMPARE_RATIO, "repeat(9, d6!)", "9d6!", one},
      {PIP_MEASURE_AT_LEAST, PIP_COMPARE_DIFFERENCE, "d6!+d6!", "2d6!", zero},
      {PIP_MEASURE_AT_MOST, PIP_COMPARE_DIFFERENCE, "d6!+d6!", "2d6!", zero},
      {PIP_MEASURE_AT_LEAST, PIP_COMPARE_RATIO, "d6!", "d6!+6", shifted_ratio},
      {PIP_MEASURE_AT_LEAST, PIP_COMPARE_DIFFERENCE, "d6!", "d6!+6", shifted_difference},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipStudy) study =
        compare(cases[i].measure, cases[i].how, cases[i].baseline, cases[i].roll);
    g_assert_cmpint(check_points(study, cases[i].expect), >=, 60);
  }
}

/* A rare condition enlarges what the cut has lost. */
static void test_given(void) {
  g_autoptr(PipStudy) study = compare(PIP_MEASURE_AT_LEAST, PIP_COMPARE_RATIO, "d6!+d6!", "2d6!");
  g_object_set(first_chart(study), "given", "result > 60", NULL);
  g_assert_cmpint(check_points(study, one), >=, 70);
  g_object_set(first_chart(study), "given", "result > 60 and mod(result, 2) == 0", NULL);
  g_assert_cmpint(check_points(study, one), >=, 70);
}

static void test_given_in_steps(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AT_LEAST);
  pip_study_append(study,
                   pip_roll_new_program(&pip_mechanic_steps, "x = 2d6!\ngiven x > 60\nresult x"));
  pip_study_append(
      study, pip_roll_new_program(&pip_mechanic_steps, "x = d6! + d6!\ngiven x > 60\nresult x"));
  g_object_set(first_chart(study), "compare", PIP_COMPARE_RATIO, "baseline", 1, NULL);
  g_assert_cmpint(check_points(study, one), >=, 70);
}

/* Past 54, an exploding d6 is 54 more than a fresh one. */
static PipStudy *use_rare_roll(PipMeasure measure, const PipMechanic *mechanic, const char *text) {
  PipStudy *study = study_new(measure);
  PipRoll *rare = pip_roll_new_program(&pip_mechanic_steps, "x = d6!\ngiven x > 54\nresult x");
  g_object_set(rare, "name", "Rare", "hidden", TRUE, NULL);
  guint baseline = pip_part_get_id(add_formula(study, "d6! + 54"));
  pip_study_append(study, rare);
  if (mechanic == &pip_mechanic_formula)
    add_formula(study, text);
  else
    pip_study_append(study, pip_roll_new_program(mechanic, text));
  g_object_set(first_chart(study), "compare", PIP_COMPARE_RATIO, "baseline", baseline, NULL);
  return study;
}

static void test_given_in_a_used_roll(void) {
  g_autoptr(PipStudy) formula =
      use_rare_roll(PIP_MEASURE_AT_LEAST, &pip_mechanic_formula, "max(roll(\"Rare\"), d4)");
  g_assert_cmpint(check_points(formula, one), >=, 70);
  g_autoptr(PipStudy) steps =
      use_rare_roll(PIP_MEASURE_AT_LEAST, &pip_mechanic_steps, "result y = roll(\"Rare\")");
  g_assert_cmpint(check_points(steps, one), >=, 70);
}

static void assert_refused(PipStudy *study) {
  g_autoptr(PipChartResult) result = pip_chart_evaluate(first_chart(study), NULL, NULL, NULL);
  g_assert_cmpuint(pip_chart_result_get_problems(result)->len, >, 0);
}

/* Each of these conditions would pass alone. */
static void test_conditions_add_up(void) {
  g_autoptr(PipStudy) in_steps = use_rare_roll(PIP_MEASURE_AVERAGE, &pip_mechanic_steps,
                                               "y = roll(\"Rare\")\ngiven y > 110\nresult y");
  assert_refused(in_steps);

  g_autoptr(PipStudy) in_chart = study_new(PIP_MEASURE_AVERAGE);
  pip_study_append(in_chart,
                   pip_roll_new_program(&pip_mechanic_steps, "x = d6!\ngiven x > 54\nresult x"));
  add_knob(in_chart, "n", "60, 114", PIP_SPREAD_X);
  g_object_set(first_chart(in_chart), "given", "x > n", NULL);
  g_autoptr(PipChartResult) result = pip_chart_evaluate(first_chart(in_chart), NULL, NULL, NULL);
  const PipTrace *trace = pip_plot_get_trace(plot_of(result), 0, 0);
  g_assert_cmpfloat_with_epsilon(trace->value[0], 64.2, 1e-9);
  g_assert_true(isnan(trace->value[1]));
}

static void test_rare_condition_shortens_the_tail(void) {
  g_autoptr(PipStudy) study = study_new(PIP_MEASURE_AT_LEAST);
  add_formula(study, "d6!");
  g_object_set(first_chart(study), "given", "result > 30", NULL);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  const PipTrace *trace = pip_plot_get_trace(plot_of(result), 0, 0);

  g_assert_cmpint(trace->x[trace->length - 1], >, 120);
  for (gsize i = 0; i < trace->length; i++)
    g_assert_cmpfloat_with_epsilon(trace->value[i] / exploding_d6_reaches(trace->x[i] - 30), 1,
                                   1e-3);
}

static void assert_view(const char *baseline, const char *roll, gint64 first, const char *note) {
  g_autoptr(PipStudy) study = compare(PIP_MEASURE_AT_LEAST, PIP_COMPARE_RATIO, baseline, roll);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_auto(PipView) view = {0};
  pip_view_init(&view, plot_of(result), NULL, TRUE);
  g_autofree char *words = pip_view_describe_trimming(&view);
  g_assert_cmpstr(words, ==, note);
  g_assert_cmpint(view.first, ==, first);
}

static void test_only_a_ratio_near_zero_is_flat(void) {
  assert_view("d6!", "d6!+6", 1, NULL);
  assert_view("d6", "d20", 1, NULL);
  assert_view("d6!", "d20!", 1, NULL);
  assert_view("d20", "d6", 1, "The flat tail above 7 is not shown.");
}

static void test_along_a_knob(void) {
  for (PipMeasure measure = PIP_MEASURE_CHANCE; measure <= PIP_MEASURE_DEVIATION; measure++) {
    if (measure == PIP_MEASURE_MEDIAN)
      continue;
    g_autoptr(PipStudy) study = compare(measure, PIP_COMPARE_RATIO, "d6!+d6! >= n", "2d6! >= n");
    add_knob(study, "n", "10..170", PIP_SPREAD_X);
    g_assert_cmpint(check_points(study, one), >=, 60);
  }
}

static void test_gap_has_a_note(void) {
  g_autoptr(PipStudy) study =
      compare(PIP_MEASURE_CHANCE, PIP_COMPARE_DIFFERENCE, "d6! >= n", "d6! + 6 >= n");
  add_knob(study, "n", "10, 130", PIP_SPREAD_X);
  g_assert_cmpint(check_points(study, shifted_difference), ==, 10);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  g_assert_true(has_note(result, "rarest results"));
}

static void test_roll_that_ends_keeps_its_tail(void) {
  g_autoptr(PipStudy) study = compare(PIP_MEASURE_AT_LEAST, PIP_COMPARE_RATIO, "25d6+25d6", "50d6");
  g_assert_cmpint(check_points(study, one), ==, 300);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/results/tails/distributions", test_distributions);
  g_test_add_func("/results/tails/given", test_given);
  g_test_add_func("/results/tails/given-in-steps", test_given_in_steps);
  g_test_add_func("/results/tails/given-in-a-used-roll", test_given_in_a_used_roll);
  g_test_add_func("/results/tails/conditions-add-up", test_conditions_add_up);
  g_test_add_func("/results/tails/a-rare-condition", test_rare_condition_shortens_the_tail);
  g_test_add_func("/results/tails/flat-ratios", test_only_a_ratio_near_zero_is_flat);
  g_test_add_func("/results/tails/along-a-knob", test_along_a_knob);
  g_test_add_func("/results/tails/a-gap-has-a-note", test_gap_has_a_note);
  g_test_add_func("/results/tails/a-roll-that-ends", test_roll_that_ends_keeps_its_tail);
  return g_test_run();
}
