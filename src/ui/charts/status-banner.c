#include "ui/charts/status-banner.h"

#include <glib/gi18n.h>

#include "ui/widgets/util.h"

#define PROGRESS_INTERVAL_MS 100

struct _PipStatusBanner {
  AdwBin parent_instance;
  PipChartUpdater *updater;
  GtkLabel *message;
  GtkProgressBar *progress;
  GtkWidget *cancel_button;
  GtkWidget *keep_going_button;
  guint timer;
};

G_DEFINE_FINAL_TYPE(PipStatusBanner, pip_status_banner, ADW_TYPE_BIN)

static void cancel_cb(PipStatusBanner *self) {
  pip_chart_updater_cancel(self->updater);
}

static void keep_going_cb(PipStatusBanner *self) {
  pip_chart_updater_keep_going(self->updater);
}

static gboolean progress_cb(gpointer data) {
  PipStatusBanner *self = data;
  double progress = pip_chart_updater_get_progress(self->updater);

  if (progress < 0)
    gtk_progress_bar_pulse(self->progress);
  else
    gtk_progress_bar_set_fraction(self->progress, progress);
  return G_SOURCE_CONTINUE;
}

static void refresh(PipStatusBanner *self) {
  PipChartUpdaterState state = pip_chart_updater_get_state(self->updater);
  gboolean running = state == PIP_CHART_UPDATER_SLOW;

  gtk_widget_set_visible(GTK_WIDGET(self), pip_chart_updater_is_stale(self->updater));
  gtk_widget_set_visible(GTK_WIDGET(self->progress), running);
  gtk_widget_set_visible(self->cancel_button, running);
  gtk_widget_set_visible(self->keep_going_button, state == PIP_CHART_UPDATER_CANCELLED ||
                                                      state == PIP_CHART_UPDATER_TIMED_OUT);
  if (running)
    pip_label_show(self->message, _("Computing…"));
  else if (state == PIP_CHART_UPDATER_CANCELLED)
    pip_label_show(self->message, _("Cancelled. The chart is out of date."));
  else
    pip_label_show(self->message, pip_chart_updater_get_message(self->updater));

  if (!running)
    g_clear_handle_id(&self->timer, g_source_remove);
  else if (self->timer == 0)
    self->timer = g_timeout_add(PROGRESS_INTERVAL_MS, progress_cb, self);
}

static void pip_status_banner_dispose(GObject *object) {
  g_clear_handle_id(&PIP_STATUS_BANNER(object)->timer, g_source_remove);
  G_OBJECT_CLASS(pip_status_banner_parent_class)->dispose(object);
}

static void pip_status_banner_class_init(PipStatusBannerClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = pip_status_banner_dispose;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/status-banner.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipStatusBanner, message);
  gtk_widget_class_bind_template_child(widget_class, PipStatusBanner, progress);
  gtk_widget_class_bind_template_child(widget_class, PipStatusBanner, cancel_button);
  gtk_widget_class_bind_template_child(widget_class, PipStatusBanner, keep_going_button);
  gtk_widget_class_bind_template_callback(widget_class, cancel_cb);
  gtk_widget_class_bind_template_callback(widget_class, keep_going_cb);
}

static void pip_status_banner_init(PipStatusBanner *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pip_status_banner_new(PipWorkspace *workspace) {
  PipStatusBanner *self = g_object_new(PIP_TYPE_STATUS_BANNER, NULL);

  self->updater = pip_workspace_get_updater(pip_workspace_attach(workspace, self, NULL));
  g_signal_connect_object(self->updater, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  refresh(self);
  return GTK_WIDGET(self);
}
