#include "support.h"
#include "ui/dialogs/copying.h"

#define ENDLESS_PLAYTEST 100000000

static void wait_for_state(PipWindow *window, PipChartUpdaterState state) {
  pip_chart_updater_request(pip_window_get_updater(window), pip_window_get_chart(window));
  WAIT_UNTIL(pip_chart_updater_get_state(pip_window_get_updater(window)) == state);
}

static void keep_result_cb(GObject *source, GAsyncResult *result, gpointer location) {
  *(GAsyncResult **)location = g_object_ref(result);
}

static char *read_copy(PipWindow *window) {
  g_auto(GValue) value = G_VALUE_INIT;
  GdkContentProvider *content;

  WAIT_UNTIL((content = gdk_clipboard_get_content(gtk_widget_get_clipboard(GTK_WIDGET(window)))) !=
             NULL);
  g_value_init(&value, G_TYPE_STRING);
  g_assert_true(gdk_content_provider_get_value(content, &value, NULL));
  return g_value_dup_string(&value);
}

static PipWindow *open_with_empty_clipboard(const char *formula) {
  PipWindow *window = open_formula(formula);

  gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(window)), NULL);
  wait_for_state(window, PIP_CHART_UPDATER_DONE);
  return window;
}

static void test_after_keep_going(void) {
  PipWindow *window = open_with_empty_clipboard("d4");
  PipChartUpdater *updater = pip_window_get_updater(window);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GAsyncResult) outcome = NULL;

  pip_chart_updater_set_time_limit(updater, 1e-9);
  g_object_set(pip_window_get_chart(window), "playtest-rolls", 200000, NULL);
  wait_for_state(window, PIP_CHART_UPDATER_TIMED_OUT);
  pip_window_copy_chart(window, PIP_COPY_TEXT);
  answer("Could Not Copy", "cancel");

  click(window, "Keep Going");
  wait_for_state(window, PIP_CHART_UPDATER_DONE);
  pip_window_copy_chart(window, PIP_COPY_TEXT);
  g_autofree char *text = read_copy(window);
  g_assert_nonnull(strstr(text, "\n4\t25"));

  /* Export gets the very same numbers. */
  pip_chart_updater_fetch_async(updater, pip_window_get_chart(window), cancellable, keep_result_cb,
                                &outcome);
  while (outcome == NULL)
    g_main_context_iteration(NULL, TRUE);
  g_autoptr(PipChartResult) fetched = pip_chart_evaluate_finish(outcome, NULL);
  g_assert_true(fetched == pip_chart_updater_get_result(updater));
  close_everything();
}

static void test_waits_for_the_last_edit(void) {
  PipWindow *window = open_with_empty_clipboard("d4");
  g_autoptr(PipSettings) settings = pip_settings_new_formula("d5");

  pip_roll_set_settings(pip_window_get_roll(window), settings);
  pip_window_copy_chart(window, PIP_COPY_IMAGE);
  pip_window_copy_chart(window, PIP_COPY_TEXT);
  g_autofree char *text = read_copy(window);
  g_assert_nonnull(strstr(text, "\n5\t20"));
  close_everything();
}

static void test_cancel_stops_it(void) {
  PipWindow *window = open_with_empty_clipboard("30d6");

  g_object_set(pip_window_get_chart(window), "playtest-rolls", ENDLESS_PLAYTEST, NULL);
  pip_window_copy_chart(window, PIP_COPY_IMAGE);
  click(window, "Cancel");
  WAIT_UNTIL(find_label(window, "Nothing was copied") != NULL);
  g_assert_null(gdk_clipboard_get_content(gtk_widget_get_clipboard(GTK_WIDGET(window))));

  click(window, "Keep Going");
  pip_window_copy_chart(window, PIP_COPY_IMAGE);
  WAIT_UNTIL(find_label(window, "It will be copied") != NULL);
  click(window, "Cancel");
  WAIT_UNTIL(find_label(window, "It will be copied") == NULL);

  /* So does closing the window. */
  click(window, "Keep Going");
  pip_window_copy_chart(window, PIP_COPY_IMAGE);
  g_assert_nonnull(find_label(window, "Computing"));
  close_everything();
}

int main(int argc, char **argv) {
  start_tests(&argc, &argv);
  g_test_add_func("/copying/after-keep-going", test_after_keep_going);
  g_test_add_func("/copying/waits-for-the-last-edit", test_waits_for_the_last_edit);
  g_test_add_func("/copying/cancel-stops-it", test_cancel_stops_it);
  return run_tests();
}
