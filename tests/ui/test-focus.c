#include "driver.h"
#include "results/examples.h"
#include "study/edit.h"
#include "ui/charts/status-banner.h"
#include "ui/sidebar/roll-card.h"
#include "ui/widgets/prompt.h"
#include "ui/widgets/util.h"

static GtkWidget *get_focus(PipWindow *window) {
  return gtk_root_get_focus(GTK_ROOT(window));
}

/* As its shortcut would. */
static void act_at_focus(PipWindow *window, const char *action) {
  g_assert_true(gtk_widget_activate_action(get_focus(window), action, NULL));
  driver_settle(window);
}

static GtkWidget *focus_button(PipWindow *window, const char *name) {
  GtkWidget *button = driver_find(window, GTK_TYPE_BUTTON, name);

  g_assert_true(gtk_widget_grab_focus(button));
  return button;
}

static void test_roll_keeps_focus_after_undo(void) {
  PipWindow *window = driver_open(pip_example_open("barbarian"));
  PipStudy *study = pip_window_get_study(window);
  GtkWidget *greataxe = focus_button(window, "Greataxe");

  act_at_focus(window, "roll.duplicate");
  driver_activate(window, "win.undo");
  g_assert_true(get_focus(window) == greataxe);
  act_at_focus(window, "roll.duplicate");
  g_assert_true(pip_settings_equal(pip_roll_get_settings(pip_study_get_roll(study, 2)),
                                   pip_roll_get_settings(pip_study_get_roll(study, 3))));

  focus_button(window, "Two weapons");
  act_at_focus(window, "roll.remove");
  g_assert_true(get_focus(window) == driver_find(window, GTK_TYPE_BUTTON, "Greatsword"));
  driver_close(window);
}

static void test_prompt_gives_focus_back(void) {
  static const char *const cases[][2] = {{"Greataxe", "roll.rename"},
                                         {"Which weapon leads", "tabs.rename"}};
  PipWindow *window = driver_open(pip_example_open("barbarian"));

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    GtkWidget *button = focus_button(window, cases[i][0]);

    act_at_focus(window, cases[i][1]);
    g_assert_true(get_focus(window) != button);
    driver_close_popovers(window);
    driver_settle(window);
    g_assert_true(get_focus(window) == button);
    act_at_focus(window, cases[i][1]);
    driver_answer(window, "Renamed");
    g_assert_true(get_focus(window) == button);
  }
  driver_close(window);
}

static void assert_goes(PipWindow *window, const char *action, PipChart *from, PipChart *to) {
  pip_window_set_chart(window, from);
  driver_settle(window);
  driver_activate(window, action);
  g_assert_true(pip_window_get_chart(window) == to);
}

static void test_undo_goes_to_its_chart(void) {
  PipWindow *window = driver_open(pip_example_open("barbarian"));
  PipStudy *study = pip_window_get_study(window);
  PipChart *first = pip_study_get_chart(study, 0);
  PipChart *second = pip_study_get_chart(study, 1);

  g_object_set(second, "name", "Other", NULL);
  assert_goes(window, "win.undo", first, second);
  assert_goes(window, "win.redo", first, second);

  /* What shows in the chart on view is no reason to leave it. */
  g_object_set(pip_study_get_roll(study, 0), "name", "In both", NULL);
  assert_goes(window, "win.undo", second, second);
  g_object_set(study, "title", "In neither", NULL);
  assert_goes(window, "win.undo", second, second);

  PipRoll *roll = pip_study_add_roll(study, second, &pip_mechanic_formula);
  g_object_set(roll, "name", "Only in the second", NULL);
  assert_goes(window, "win.undo", first, second);
  assert_goes(window, "win.undo", first, second);
  driver_close(window);
}

static void assert_banner_has_one_line(PipWindow *window) {
  g_autoptr(GPtrArray) labels =
      driver_list(driver_find(window, PIP_TYPE_STATUS_BANNER, NULL), GTK_TYPE_LABEL);

  driver_wait_for_frame(window);
  g_assert_cmpint(pango_layout_get_line_count(gtk_label_get_layout(labels->pdata[0])), ==, 1);
}

static void test_banners_use_their_room(void) {
  PipWindow *window = driver_open_formula("30d6");
  PipChartUpdater *updater = pip_window_get_updater(window);

  g_action_group_activate_action(G_ACTION_GROUP(window), "toggle-sidebar", NULL);
  pip_chart_updater_set_time_limit(updater, 1e-9);
  g_object_set(pip_window_get_chart(window), "playtest-rolls", 100000000, NULL);
  driver_wait_for_state(window, PIP_CHART_UPDATER_TIMED_OUT);
  assert_banner_has_one_line(window);
  pip_chart_updater_keep_going(updater);
  pip_chart_updater_cancel(updater);
  assert_banner_has_one_line(window);
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/focus/roll-keeps-it-after-undo", test_roll_keeps_focus_after_undo);
  g_test_add_func("/focus/prompt-gives-it-back", test_prompt_gives_focus_back);
  g_test_add_func("/focus/undo-goes-to-its-chart", test_undo_goes_to_its_chart);
  g_test_add_func("/focus/banners-use-their-room", test_banners_use_their_room);
  return g_test_run();
}
