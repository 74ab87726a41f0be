#include "driver.h"
#include "ui/charts/chart-view.h"

static const char *get_annotations(PipWindow *window) {
  return pip_chart_get_look(pip_window_get_chart(window))->annotations;
}

static GtkWidget *find_view(PipWindow *window) {
  return driver_find(window, PIP_TYPE_CHART_VIEW, "Chart");
}

static void click_at(PipWindow *window, double x, double y) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(find_view(window));

  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) click = g_list_model_get_item(controllers, i);

    if (GTK_IS_GESTURE_CLICK(click) && gtk_gesture_single_get_button(GTK_GESTURE_SINGLE(click))) {
      g_signal_emit_by_name(click, "pressed", 1, x, y);
      g_signal_emit_by_name(click, "released", 1, x, y);
    }
  }
  driver_settle(window);
}

static void assert_heard(GtkWidget *view, const char *expected) {
  g_autofree char *heard = gtk_test_accessible_check_property(
      GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, "");

  g_assert_nonnull(strstr(heard, expected));
}

/* 6 of 36 throws make 7. */
static void test_click_write_and_remove(void) {
  PipWindow *window = driver_open_formula("2d6");
  const PipLayout *layout = pip_chart_view_get_layout(PIP_CHART_VIEW(find_view(window)));

  click_at(window, pip_layout_map_x(layout, 0, 7), pip_layout_map_y(layout, 0, 1.0 / 6) + 2);
  driver_type(window, "Text", "<b>Top: {value}");
  driver_click(window, "Add");
  g_assert_cmpstr(get_annotations(window), ==, "callout roll-1 at result=7: <b>Top: {value}");

  layout = pip_chart_view_get_layout(PIP_CHART_VIEW(find_view(window)));
  const PipTextBox *text = pip_layout_get_text(layout, pip_layout_count_texts(layout) - 1);
  g_assert_cmpstr(text->text, ==, "<b>Top: 17%");
  click_at(window, text->box.x + 2, text->box.y + 2);
  driver_click(window, "Remove");
  g_assert_null(get_annotations(window));
  driver_activate(window, "win.undo");
  g_assert_nonnull(get_annotations(window));
  driver_close(window);
}

static void test_keyboard(void) {
  PipWindow *window = driver_open_formula("2d6");
  GtkWidget *view = find_view(window);

  gtk_widget_activate_action(view, "chart.step", "i", 2);
  gtk_widget_activate_action(view, "chart.annotate", NULL);
  driver_settle(window);
  driver_choose(window, "Annotation", "Value label");
  driver_click(window, "Add");
  g_assert_cmpstr(get_annotations(window), ==, "value roll-1 at result=3");
  gtk_widget_activate_action(view, "chart.step", "i", 2);
  assert_heard(view, "Value label on 2d6 at 3: 6%.");
  driver_close(window);
}

static void test_list_in_extras(void) {
  PipWindow *window = driver_open_formula("2d6");

  driver_pop_up(window, "Extras");
  driver_click(window, "Add Annotation");
  driver_type(window, "At", "13");
  driver_click(window, "Add");
  g_assert_true(driver_shows(window, "The series has no point there."));
  driver_choose(window, "Annotation", "Line across");
  driver_type(window, "At the level (%)", "12,5");
  driver_click(window, "Add");
  g_assert_cmpstr(get_annotations(window), ==, "across 12.5%");

  driver_click(window, "Line across at 12.5%");
  driver_type(window, "Text", "Often");
  driver_click(window, "Change");
  g_assert_cmpstr(get_annotations(window), ==, "across 12.5%: Often");
  driver_click(window, "Remove “Line across at 12.5%: Often”");
  g_assert_null(get_annotations(window));
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/annotations/click-write-and-remove", test_click_write_and_remove);
  g_test_add_func("/annotations/keyboard", test_keyboard);
  g_test_add_func("/annotations/list-in-extras", test_list_in_extras);
  return g_test_run();
}
