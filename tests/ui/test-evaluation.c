#include "driver.h"
#include "study/edit.h"

#define ENDLESS "X: 0\nloop A over {1..99999} { loop B over {1..99999} { X: X + 1 } }\noutput X"

static void set_script(PipWindow *window, const char *script) {
  pip_roll_set_program(pip_study_get_roll(pip_window_get_study(window), 0), script);
}

static void press(PipWindow *window, const char *label) {
  g_signal_emit_by_name(driver_find(window, GTK_TYPE_BUTTON, label), "clicked");
}

static void test_slow_chart_is_cancelled(void) {
  PipWindow *window =
      driver_open(pip_study_new_for_program(&pip_mechanic_script, "output d4", NULL));
  PipChartUpdater *updater = pip_window_get_updater(window);

  set_script(window, ENDLESS);
  driver_wait_for_state(window, PIP_CHART_UPDATER_SLOW);
  g_assert_nonnull(driver_find(window, GTK_TYPE_PROGRESS_BAR, NULL));
  press(window, "Cancel");
  g_assert_cmpint(pip_chart_updater_get_state(updater), ==, PIP_CHART_UPDATER_CANCELLED);
  g_assert_true(pip_chart_updater_is_stale(updater));
  assert_plotted(window, 0, 1, 0.25);

  press(window, "Keep Going");
  g_assert_cmpint(pip_chart_updater_get_state(updater), ==, PIP_CHART_UPDATER_SLOW);
  set_script(window, "output d5");
  driver_settle(window);
  assert_plotted(window, 0, 1, 0.2);
  g_assert_null(driver_find(window, GTK_TYPE_PROGRESS_BAR, NULL));
  driver_close(window);
}

static void test_keep_going_lifts_the_time_limit(void) {
  PipWindow *window =
      driver_open(pip_study_new_for_program(&pip_mechanic_script, "output d4", NULL));

  pip_chart_updater_set_time_limit(pip_window_get_updater(window), 1e-9);
  set_script(window, "X: 0\nloop A over {1..100000} { X: X + 1 }\noutput X");
  driver_wait_for_state(window, PIP_CHART_UPDATER_TIMED_OUT);
  press(window, "Keep Going");
  driver_settle(window);
  assert_plotted(window, 0, 100000, 1);
  driver_close(window);
}

static int n_studies; /* alive, of those made while they were counted */
static void (*construct_study)(GObject *object);

static void study_freed_cb(gpointer data, GObject *study) {
  g_atomic_int_add(&n_studies, -1);
}

static void construct_counted_study(GObject *study) {
  construct_study(study);
  g_atomic_int_inc(&n_studies);
  g_object_weak_ref(study, study_freed_cb, NULL);
}

/* A worker keeps its copy of the study until it ends, and no time limit ends this one. */
static void test_closing_ends_the_work(void) {
  PipWindow *window =
      driver_open(pip_study_new_for_program(&pip_mechanic_script, "output d4", NULL));
  GObjectClass *study_class = g_type_class_peek(PIP_TYPE_STUDY);

  pip_chart_updater_set_time_limit(pip_window_get_updater(window), 0);
  construct_study = study_class->constructed;
  study_class->constructed = construct_counted_study;
  set_script(window, ENDLESS);
  driver_wait_for_state(window, PIP_CHART_UPDATER_SLOW);
  study_class->constructed = construct_study;
  g_assert_cmpint(g_atomic_int_get(&n_studies), >, 0);

  driver_close(window);
  for (int i = 0; i < 1000 && g_atomic_int_get(&n_studies) > 0; i++) {
    driver_flush();
    g_usleep(10 * G_TIME_SPAN_MILLISECOND);
  }
  g_assert_cmpint(g_atomic_int_get(&n_studies), ==, 0);
}

/* The knob moves between any two turns of the main loop, so no result is ever current. */
static void test_endless_drag_gets_results(void) {
  PipWindow *window = driver_open_formula("d6 + bonus");
  PipChartUpdater *updater = pip_window_get_updater(window);
  PipKnob *knob = pip_study_add_knob(pip_window_get_study(window), "bonus", "0..999", NULL);
  guint serial;

  driver_settle(window);
  serial = pip_chart_updater_get_serial(updater);
  for (int step = 1; pip_chart_updater_get_serial(updater) < serial + 5; step++) {
    pip_knob_set_value(knob, step % 1000);
    pip_chart_updater_request(updater, pip_window_get_chart(window));
    g_main_context_iteration(NULL, FALSE);
    g_main_context_iteration(NULL, FALSE);
  }
  pip_knob_set_value(knob, 500);
  driver_settle(window);
  assert_plotted(window, 0, 506, 1.0 / 6);
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/evaluation/slow-chart-is-cancelled", test_slow_chart_is_cancelled);
  g_test_add_func("/evaluation/keep-going-lifts-the-time-limit",
                  test_keep_going_lifts_the_time_limit);
  g_test_add_func("/evaluation/closing-ends-the-work", test_closing_ends_the_work);
  g_test_add_func("/evaluation/endless-drag-gets-results", test_endless_drag_gets_results);
  return g_test_run();
}
