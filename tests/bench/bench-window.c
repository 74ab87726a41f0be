/* Runs the real application. With "start" it prints the monotonic time in ms at which the first
 * chart is painted. With "frames" it prints, for each example, the median time from a knob change
 * to the frame of its slowest chart, less the wait for the display. */

#include <stdio.h>

#include "median.h"
#include "results/examples.h"
#include "ui/app/application.h"
#include "ui/chart-updater.h"

#define CHANGES_PER_KNOB 12

typedef struct {
  gboolean only_start;
  PipWindow *window;
  gint64 frame_started;
  double frame_time;
} Bench;

static void before_paint_cb(Bench *self) {
  self->frame_started = g_get_monotonic_time();
}

static void after_paint_cb(Bench *self) {
  self->frame_time = milliseconds_since(self->frame_started);
}

static void await_result(Bench *self) {
  PipChartUpdater *updater = pip_window_get_updater(self->window);
  while (pip_chart_updater_get_state(updater) != PIP_CHART_UPDATER_DONE ||
         !pip_chart_updater_get_result(updater))
    g_main_context_iteration(NULL, TRUE);
}

static double await_frame(Bench *self) {
  gdk_frame_clock_request_phase(gtk_widget_get_frame_clock(GTK_WIDGET(self->window)),
                                GDK_FRAME_CLOCK_PHASE_PAINT);
  for (self->frame_time = -1; self->frame_time < 0;)
    g_main_context_iteration(NULL, TRUE);
  return self->frame_time;
}

static double time_change(Bench *self, PipKnob *knob, gint64 value) {
  gint64 start = g_get_monotonic_time();
  pip_knob_set_value(knob, value);
  await_result(self);
  double evaluation = milliseconds_since(start);
  return evaluation + await_frame(self);
}

/* Each value is visited once, so that no result comes from an earlier visit. */
static double time_knob(Bench *self, PipKnob *knob) {
  double times[CHANGES_PER_KNOB];
  gsize n_times = 0;
  gint64 first = pip_knob_get_value(knob);
  for (guint i = 0; i < pip_knob_get_n_values(knob) && n_times < CHANGES_PER_KNOB; i++)
    if (pip_knob_get_nth_value(knob, i) != first)
      times[n_times++] = time_change(self, knob, pip_knob_get_nth_value(knob, i));
  time_change(self, knob, first);
  return n_times ? median(times, n_times) : 0;
}

/* The time of the slowest knob, or -1 past the last chart. */
static double time_chart(Bench *self, const char *example, guint index) {
  g_autoptr(PipStudy) study = pip_example_open(example);
  if (index >= pip_study_get_n_charts(study))
    return -1;
  g_autoptr(PipDocument) document = pip_document_new(study);
  pip_window_set_document(self->window, document);
  pip_window_set_chart(self->window, pip_study_get_chart(study, index));
  await_result(self);
  for (int i = 0; i < 20; i++)
    await_frame(self);
  double slowest = 0;
  for (guint i = 0; i < pip_study_get_n_knobs(study); i++) {
    double taken = time_knob(self, pip_study_get_knob(study, i));
    slowest = MAX(slowest, taken);
  }
  return slowest;
}

static void time_examples(Bench *self) {
  for (const char *const *name = pip_examples_list(); *name; name++) {
    double slowest = 0, taken = 0;
    for (guint chart = 0; (taken = time_chart(self, *name, chart)) >= 0; chart++)
      slowest = MAX(slowest, taken);
    if (slowest > 0)
      printf("%s %.2f\n", *name, slowest);
  }
}

static void measure_cb(GtkApplication *application, Bench *self) {
  self->window = PIP_WINDOW(gtk_application_get_windows(application)->data);
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(self->window));
  g_signal_connect_swapped(clock, "before-paint", G_CALLBACK(before_paint_cb), self);
  g_signal_connect_data(clock, "after-paint", G_CALLBACK(after_paint_cb), self, NULL,
                        G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  await_result(self);
  await_frame(self);
  if (self->only_start) {
    printf("%.2f\n", milliseconds_since(0));
  } else {
    gtk_window_set_default_size(GTK_WINDOW(self->window), 1280, 800);
    time_examples(self);
  }
  g_signal_handlers_disconnect_by_data(clock, self);
  g_application_quit(G_APPLICATION(application));
}

int main(int argc, char **argv) {
  Bench bench = {.only_start = g_strcmp0(argv[1], "start") == 0};
  g_autoptr(PipApplication) application = pip_application_new();
  g_application_set_flags(G_APPLICATION(application), G_APPLICATION_NON_UNIQUE);
  g_signal_connect_after(application, "activate", G_CALLBACK(measure_cb), &bench);
  return g_application_run(G_APPLICATION(application), 1, argv);
}
