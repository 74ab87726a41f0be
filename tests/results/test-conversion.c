/* After Convert to Steps, a study's charts show what they showed. */

#include "results/examples.h"
#include "study/convert.h"
#include "study/file.h"
#include "study/history.h"
#include "support.h"

static void assert_same_traces(const PipTrace *now, const PipTrace *before) {
  for (gsize i = 0; i < before->length; i++) {
    PipPoint point = {0};
    /* An endless roll may be cut off elsewhere. */
    if (pip_trace_find(now, before->x[i], &point) || fabs(before->value[i]) > 1e-12)
      g_assert_cmpfloat_with_epsilon(point.value, before->value[i], 1e-10);
  }
}

static void assert_same_plots(const PipPlot *now, const PipPlot *before) {
  g_assert_cmpstr(now->title, ==, before->title);
  g_assert_cmpstr(now->subtitle, ==, before->subtitle);
  g_assert_cmpstr(now->x_title, ==, before->x_title);
  g_assert_cmpstr(now->y_title, ==, before->y_title);
  g_assert_cmpstr(now->legend_title, ==, before->legend_title);
  g_assert_cmpuint(now->categories->len, ==, before->categories->len);
  g_assert_cmpuint(now->series->len, ==, before->series->len);
  g_assert_cmpuint(now->panels->len, ==, before->panels->len);
  for (guint i = 0; i < now->categories->len; i++)
    g_assert_cmpstr(now->categories->pdata[i], ==, before->categories->pdata[i]);
  for (int i = 0; i < (int)now->series->len; i++) {
    g_assert_cmpstr(pip_plot_get_series(now, i)->name, ==, pip_plot_get_series(before, i)->name);
    for (int panel = 0; panel < (int)now->panels->len; panel++)
      assert_same_traces(pip_plot_get_trace(now, panel, i), pip_plot_get_trace(before, panel, i));
  }
}

static void assert_same_charts(PipStudy *study, const GPtrArray *before) {
  for (guint i = 0; i < before->len; i++) {
    g_autoptr(PipChartResult) now = evaluate(pip_study_get_chart(study, i));
    assert_same_plots(plot_of(now), plot_of(before->pdata[i]));
  }
}

/* The charts are compared after the first roll, and after all. */
static void convert_all(PipStudy *study) {
  g_autoptr(GPtrArray) before =
      g_ptr_array_new_with_free_func((GDestroyNotify)pip_chart_result_unref);
  g_autofree char *saved = pip_study_serialize(study);
  g_autoptr(PipHistory) history = pip_history_new(study);
  guint n_converted = 0;

  for (guint i = 0; i < pip_study_get_n_charts(study); i++)
    g_ptr_array_add(before, evaluate(pip_study_get_chart(study, i)));
  for (guint i = 0; i < pip_study_get_n_rolls(study); i++) {
    PipRoll *roll = pip_study_get_roll(study, i);
    if (pip_settings_get_program(pip_roll_get_settings(roll)))
      continue;
    g_assert_true(pip_study_convert_to_steps(study, roll, NULL));
    if (n_converted++ == 0)
      assert_same_charts(study, before);
  }

  g_autofree char *converted = pip_study_serialize(study);
  g_test_message("%s", converted);
  g_autoptr(PipStudy) reopened = pip_study_parse(converted, -1, NULL);
  if (n_converted > 0)
    assert_same_charts(reopened, before);
  while (n_converted-- > 0)
    pip_history_undo(history);
  g_autofree char *undone = pip_study_serialize(study);
  g_assert_cmpstr(undone, ==, saved);
}

static void test_example(gconstpointer name) {
  g_autoptr(PipStudy) study = pip_example_open(name);

  /* Automatic names change with the kinds of the rolls, and have a test of their own. */
  for (guint i = 0; i < pip_study_get_n_rolls(study); i++) {
    PipRoll *roll = pip_study_get_roll(study, i);
    g_autofree char *shown = g_strdup(pip_roll_get_display_name(roll));
    g_object_set(roll, "name", shown, NULL);
  }
  convert_all(study);
}

static void convert_groups(const char *groups) {
  g_autofree char *text = g_strconcat("[Study]\nversion=2\n", groups, NULL);
  g_autoptr(PipStudy) study = pip_study_parse(text, -1, NULL);
  convert_all(study);
}

static void test_words_stay(void) {
  static const char *const rolls[] = {"check\ntarget=12",       "opposed",
                                      "opposed\nresult=margin", "attack\nresult=rounds",
                                      "volley\nwounds=2",       "formula"};

  for (gsize i = 0; i < G_N_ELEMENTS(rolls); i++) {
    g_autofree char *groups =
        g_strdup_printf("[Roll 1]\nname=A\nmechanic=%s\n[Roll 2]\nname=B\nmechanic=%s\n"
                        "[Chart 1]\n[Chart 2]\nmeasure=chance\n"
                        "[Chart 3]\nmeasure=bands\n[Chart 4]\nmeasure=average\ngiven=result > 0\n"
                        "[Chart 5]\nmeasure=standard-deviation\ncompare=ratio",
                        rolls[i], rolls[i]);
    convert_groups(groups);
  }
}

/* Steps do not say what dice they roll, so the other roll's name takes those from the subtitle. */
static void test_the_dice_stay_in_sight(void) {
  g_autoptr(PipStudy) study = pip_study_parse(
      "[Study]\nversion=2\n[Roll 1]\nmechanic=pool\n[Roll 2]\nmechanic=pool\nreroll=ones\n[Chart 1]",
      -1, NULL);

  for (guint i = 0; i < 2; i++) {
    g_assert_true(pip_study_convert_to_steps(study, pip_study_get_roll(study, i), NULL));
    g_autoptr(PipChartResult) result = evaluate(first_chart(study));
    g_assert_cmpstr(pip_plot_get_series(plot_of(result), 0)->name, ==, "No reroll");
    g_assert_cmpstr(pip_plot_get_series(plot_of(result), 1)->name, ==,
                    i == 0 ? "3d6, success on 5+, reroll 1s" : "3d6, 5+, reroll 1s");
    g_assert_null(plot_of(result)->subtitle);
  }
}

static void test_uses_and_conditions_stay(void) {
  convert_groups(
      "[Knob damage]\nvalues=1..3\nvalue=2\n"
      "[Roll 1]\nname=Shots\nmechanic=volley\ndamage=damage\n"
      "[Roll 2]\nname=Duel\nmechanic=opposed\nour-modifier=roll(\"Shots\") - damage\n"
      "[Roll 3]\nname=Both\nmechanic=formula\nformula=10 * roll(\"Duel\") + roll(\"Shots\")\n"
      "[Chart 1]\nmeasure=chance\nsuccess=result > damage\nx-knob=damage");
}

static void test_picked_results_keep_the_roll(void) {
  g_autoptr(PipStudy) study =
      pip_study_parse("[Study]\nversion=2\n[Roll 1]\nname=Sum\nmechanic=total\n[Roll 2]\nsteps=\n"
                      "| result luck = d4\n| result stress = d2\n[Chart 1]\nresults=stress",
                      -1, NULL);

  g_assert_true(pip_study_convert_to_steps(study, pip_study_get_roll(study, 0), NULL));
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));
  assert_close(value_at(result, 0, "Sum", 3), 1.0 / 216);
  g_assert_cmpuint(plot_of(result)->series->len, ==, 2);
}

static void test_a_changed_contest_shows_its_numbers(void) {
  g_autoptr(PipStudy) study =
      pip_study_new_for_program(&pip_mechanic_steps, "result win_or_loss = d4 - 2", NULL);
  g_autoptr(PipChartResult) result = evaluate(first_chart(study));

  g_assert_cmpuint(plot_of(result)->categories->len, ==, 0);
  assert_close(value_at(result, 0, "Win or loss", 2), 0.25);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (const char *const *name = pip_examples_list(); *name; name++) {
    g_autofree char *path = g_strconcat("/conversion/examples/", *name, NULL);
    g_test_add_data_func(path, *name, test_example);
  }
  g_test_add_func("/conversion/words-stay", test_words_stay);
  g_test_add_func("/conversion/uses-and-conditions-stay", test_uses_and_conditions_stay);
  g_test_add_func("/conversion/picked-results-keep-the-roll", test_picked_results_keep_the_roll);
  g_test_add_func("/conversion/a-changed-contest-shows-its-numbers",
                  test_a_changed_contest_shows_its_numbers);
  g_test_add_func("/conversion/the-dice-stay-in-sight", test_the_dice_stay_in_sight);
  return g_test_run();
}
