/* Near the cut of an endless roll, a comparison is right to nine digits or left out. */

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
  g_test_add_func("/results/tails/along-a-knob", test_along_a_knob);
  g_test_add_func("/results/tails/a-gap-has-a-note", test_gap_has_a_note);
  g_test_add_func("/results/tails/a-roll-that-ends", test_roll_that_ends_keeps_its_tail);
  return g_test_run();
}
