#include "driver.h"
#include "study/edit.h"
#include "study/file.h"
#include "ui/play/step-watch.h"
#include "ui/widgets/util.h"

static void test_finished_chart_stays(void) {
  PipWindow *window = driver_open_formula("2d6");
  PipStudy *study = pip_window_get_study(window);

  driver_pick(window, "Ways to Add a Chart", "Blank Chart");
  g_assert_true(
      driver_shows(window, "This chart shows no roll. Add one, or pick some under Compare."));
  driver_pick(window, "Roll Menu", "Add to This Chart");
  assert_plotted(window, 0, 7, 1.0 / 6);
  driver_click(window, "Duplicate to Compare");
  g_assert_cmpuint(driver_get_plot(window)->series->len, ==, 2);
  g_assert_false(
      pip_chart_includes_roll(pip_study_get_chart(study, 0), pip_study_get_roll(study, 1)));
  driver_pick(window, "Roll Menu", "Leave Out of This Chart");
  g_assert_cmpuint(driver_get_plot(window)->series->len, ==, 1);
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/play/finished-chart-stays", test_finished_chart_stays);
  return g_test_run();
}
