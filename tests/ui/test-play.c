#include "driver.h"
#include "study/edit.h"
#include "ui/play/step-watch.h"

#define MAX_LINES 8

/* The widgets of a watch in a window of their own, with an aside for each line. */
typedef struct {
  PipWorkspace *workspace;
  PipStudy *study;
  PipRoll *roll;
  PipStepWatch *watch;
  GtkWidget *window, *box, *asides[MAX_LINES];
} Bench;

static void note_cb(gboolean *flag) {
  *flag = TRUE;
}

/* Runs until the watch has heard of the edits, and no further. */
static void deliver_edits(Bench *self) {
  gboolean heard = FALSE;
  gulong handler =
      g_signal_connect_swapped(self->workspace, "changed", G_CALLBACK(note_cb), &heard);

  pip_workspace_queue_refresh(self->workspace);
  while (!heard)
    g_main_context_iteration(NULL, TRUE);
  g_signal_handler_disconnect(self->workspace, handler);
}

static void settle(Bench *self) {
  deliver_edits(self);
  while (pip_step_watch_is_busy(self->watch))
    g_main_context_iteration(NULL, TRUE);
}

static Bench open_bench(const char *text) {
  g_autoptr(PipStudy) study = pip_study_new_for_program(&pip_mechanic_steps, text, NULL);
  g_autoptr(PipDocument) document = pip_document_new(study);
  Bench self = {pip_workspace_new(document), study, pip_study_get_roll(study, 0)};

  pip_knob_set_value(pip_study_add_knob(study, "n", "0..3", NULL), 2);
  self.watch = pip_step_watch_new(self.workspace, self.roll);
  self.box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(self.box), pip_step_watch_make_button(self.watch));
  gtk_box_append(GTK_BOX(self.box), pip_step_watch_make_summary(self.watch));
  for (int i = 0; i < MAX_LINES; i++) {
    self.asides[i] = pip_step_aside_new(self.watch);
    pip_step_aside_set_line(PIP_STEP_ASIDE(self.asides[i]), i);
    gtk_box_append(GTK_BOX(self.box), self.asides[i]);
  }
  self.window = g_object_new(GTK_TYPE_WINDOW, "child", self.box, "default-width", 340, NULL);
  gtk_window_present(GTK_WINDOW(self.window));
  while (!gtk_widget_get_mapped(self.box))
    g_main_context_iteration(NULL, TRUE);
  settle(&self);
  return self;
}

static void close_bench(Bench *self) {
  g_object_add_weak_pointer(G_OBJECT(self->workspace), (gpointer *)&self->workspace);
  gtk_window_destroy(GTK_WINDOW(self->window));
  g_object_unref(self->watch);
  g_object_unref(self->workspace);
  for (int i = 0; i < 1000 && self->workspace != NULL; i++) {
    driver_flush();
    g_usleep(10 * G_TIME_SPAN_MILLISECOND);
  }
  g_assert_null(self->workspace);
}

static void press(Bench *self, const char *name) {
  g_signal_emit_by_name(driver_find(self->box, GTK_TYPE_BUTTON, name), "clicked");
  settle(self);
}

static int measure_height(Bench *self) {
  int height;

  gtk_widget_measure(self->box, GTK_ORIENTATION_VERTICAL, 340, &height, NULL, NULL, NULL);
  return height;
}

#define assert_says(bench, line, text)                                                             \
  gtk_test_accessible_assert_property((bench).asides[line], GTK_ACCESSIBLE_PROPERTY_LABEL, text)

static void test_thumbnails_follow_without_moving(void) {
  Bench bench = open_bench("roll 2d6 as pool\nhalf = pool / n\nresult total = pool + n");
  PipKnob *knob = pip_study_find_knob(bench.study, "n");
  int height = measure_height(&bench);

  g_assert_false(gtk_widget_get_visible(bench.asides[0]));
  assert_says(bench, 1, "half: 1 to 6, average 3.25");
  assert_says(bench, 2, "total: 4 to 14, average 9");

  pip_knob_set_value(knob, 1);
  deliver_edits(&bench);
  g_assert_true(pip_step_watch_is_busy(bench.watch));
  g_assert_true(driver_shows(bench.box, "4 to 14, average 9"));
  settle(&bench);
  assert_says(bench, 2, "total: 3 to 13, average 8");

  /* Neither a division by zero nor a half-typed step leaves a picture, or moves anything. */
  pip_knob_set_value(knob, 0);
  settle(&bench);
  assert_says(bench, 1, "");
  g_assert_cmpint(measure_height(&bench), ==, height);
  pip_knob_set_value(knob, 1);
  settle(&bench);
  pip_roll_set_program(bench.roll, "roll 2d6 as pool\nhalf = pool /\nresult total = pool + n");
  settle(&bench);
  assert_says(bench, 2, "");
  g_assert_cmpint(measure_height(&bench), ==, height);

  pip_roll_set_program(bench.roll, "result total = d4");
  settle(&bench);
  assert_says(bench, 0, "total: 1 to 4, average 2.5");
  g_assert_false(gtk_widget_get_visible(bench.asides[2]));
  close_bench(&bench);
}

static void test_rests_while_hidden(void) {
  Bench bench = open_bench("result total = d4 + n");

  gtk_widget_set_visible(bench.box, FALSE);
  pip_knob_set_value(pip_study_find_knob(bench.study, "n"), 0);
  deliver_edits(&bench);
  g_assert_false(pip_step_watch_is_busy(bench.watch));
  gtk_widget_set_visible(bench.box, TRUE);
  settle(&bench);
  assert_says(bench, 0, "total: 1 to 4, average 2.5");
  close_bench(&bench);
}

static void test_roll_once(void) {
  Bench bench = open_bench("roll d1 as pool\n"
                           "repeat n + 1 times\n"
                           "  change pool to face * 2\n"
                           "end\n"
                           "outcome \"<b>Big\" if pool > 4\n"
                           "outcome \"Small\"");

  g_assert_null(driver_find(bench.box, GTK_TYPE_BUTTON, "Clear the Roll"));
  press(&bench, "Roll Once");
  g_assert_true(driver_shows(bench.box, "<b>Big"));
  assert_says(bench, 0, "pool: [d1] 1");
  assert_says(bench, 2, "pool: [d1] 2 (changed from 1)");
  press(&bench, "Next Pass");
  assert_says(bench, 2, "pool: [d1] 4 (changed from 2)");
  press(&bench, "Last Pass");
  press(&bench, "Next Pass");
  g_assert_true(driver_shows(bench.asides[1], "Pass 3 of 3"));
  g_assert_true(driver_shows(bench.asides[2], "8"));

  pip_knob_set_value(pip_study_find_knob(bench.study, "n"), 0);
  settle(&bench);
  g_assert_true(driver_shows(bench.box, "Small"));
  assert_says(bench, 4, "Does not hold");

  press(&bench, "Clear the Roll");
  g_assert_false(driver_shows(bench.box, "Small"));
  g_assert_false(gtk_widget_get_visible(bench.asides[0]));
  close_bench(&bench);
}

static void test_closes_while_it_works(void) {
  Bench bench = open_bench("result total = d4");

  pip_roll_set_program(bench.roll, "x = 0\nrepeat until x > d1\nend\nresult x");
  deliver_edits(&bench);
  g_signal_emit_by_name(driver_find(bench.box, GTK_TYPE_BUTTON, "Roll Once"), "clicked");
  g_assert_true(pip_step_watch_is_busy(bench.watch));
  close_bench(&bench);
}

static void wait_until_shown(PipWindow *window, const char *text) {
  while (!driver_shows(window, text))
    g_main_context_iteration(NULL, TRUE);
}

static void test_in_the_editor(void) {
  PipWindow *window = driver_open(pip_study_new_for_program(
      &pip_mechanic_steps,
      "input n \"Dice\" = 2\n\nroll (n)d1 as pool\ndiscard any 1 of pool\nresult total = pool\n"
      "aim for highest total",
      NULL));

  wait_until_shown(window, "Always 1");
  driver_click(window, "Roll Once");
  wait_until_shown(window, "total = 1");
  g_assert_true(driver_shows(window, "Best play chose 1 of these"));
  driver_type(window, "Dice", "4");
  wait_until_shown(window, "Always 3");
  wait_until_shown(window, "total = 3");
  g_assert_nonnull(driver_find(window, PIP_TYPE_STEP_ASIDE, "pool: [d1] 1, 1, 1, 1"));
  driver_close(window);
}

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
  g_test_add_func("/play/thumbnails-follow-without-moving", test_thumbnails_follow_without_moving);
  g_test_add_func("/play/rests-while-hidden", test_rests_while_hidden);
  g_test_add_func("/play/roll-once", test_roll_once);
  g_test_add_func("/play/closes-while-it-works", test_closes_while_it_works);
  g_test_add_func("/play/in-the-editor", test_in_the_editor);
  g_test_add_func("/play/finished-chart-stays", test_finished_chart_stays);
  return g_test_run();
}
