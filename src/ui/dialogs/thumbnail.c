#include "ui/dialogs/thumbnail.h"

#include <adwaita.h>

#include "chart/render/render.h"
#include "results/chart-result.h"
#include "ui/widgets/screen-scale.h"

struct _PipThumbnail {
  GtkWidget parent_instance;

  PipStudy *study; /* these two only until it is being computed */
  PipChart *chart;
  PipLook *look;
  PipPlot *plot;
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE(PipThumbnail, pip_thumbnail, GTK_TYPE_WIDGET)

static void evaluated_cb(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(PipThumbnail) self = data;
  g_autoptr(PipChartResult) numbers = pip_chart_evaluate_finish(result, NULL);

  if (numbers == NULL)
    return;
  self->plot = pip_plot_ref(pip_chart_result_get_plot(numbers));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void pip_thumbnail_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  PipThumbnail *self = PIP_THUMBNAIL(widget);
  AdwStyleManager *style = adw_style_manager_get_default();
  PipCanvas canvas = {
      .medium = PIP_MEDIUM_THUMBNAIL,
      .width = gtk_widget_get_width(widget),
      .height = gtk_widget_get_height(widget),
      .scale = pip_widget_get_scale(widget),
      .dark = adw_style_manager_get_dark(style),
      .high_contrast = adw_style_manager_get_high_contrast(style),
  };

  if (self->plot == NULL)
    return;
  g_autoptr(PipLayout) layout = pip_layout_new(self->plot, self->look, &canvas, NULL);
  graphene_point_t origin = pip_widget_get_pixel_origin(widget);
  gtk_snapshot_translate(snapshot, &origin);
  cairo_t *cr =
      gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, canvas.width, canvas.height));
  pip_render(layout, cr, PIP_RENDER_DEFAULT);
  cairo_destroy(cr);
}

static void pip_thumbnail_unroot(GtkWidget *widget) {
  g_cancellable_cancel(PIP_THUMBNAIL(widget)->cancellable);
  GTK_WIDGET_CLASS(pip_thumbnail_parent_class)->unroot(widget);
}

static void pip_thumbnail_finalize(GObject *object) {
  PipThumbnail *self = PIP_THUMBNAIL(object);

  g_clear_object(&self->study);
  g_clear_pointer(&self->look, pip_look_free);
  g_clear_pointer(&self->plot, pip_plot_unref);
  g_object_unref(self->cancellable);
  G_OBJECT_CLASS(pip_thumbnail_parent_class)->finalize(object);
}

static void pip_thumbnail_class_init(PipThumbnailClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_thumbnail_finalize;
  widget_class->snapshot = pip_thumbnail_snapshot;
  widget_class->unroot = pip_thumbnail_unroot;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void pip_thumbnail_init(PipThumbnail *self) {
  self->cancellable = g_cancellable_new();
  gtk_widget_set_size_request(GTK_WIDGET(self), 200, 116);
  pip_widget_follow_scale(GTK_WIDGET(self), G_CALLBACK(gtk_widget_queue_draw));
  g_signal_connect_object(adw_style_manager_get_default(), "notify",
                          G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

GtkWidget *pip_thumbnail_new_waiting(PipChart *chart) {
  PipThumbnail *self = g_object_new(PIP_TYPE_THUMBNAIL, NULL);

  self->study = g_object_ref(pip_part_get_study(chart));
  self->chart = chart;
  return GTK_WIDGET(self);
}

void pip_thumbnail_compute(PipThumbnail *self) {
  g_autoptr(PipStudy) study = g_steal_pointer(&self->study);
  PipChart *chart = g_steal_pointer(&self->chart);

  if (study == NULL)
    return;
  self->look = pip_look_copy(pip_chart_get_look(chart));
  pip_chart_evaluate_async(chart, NULL, self->cancellable, evaluated_cb, g_object_ref(self));
}

GtkWidget *pip_thumbnail_new(PipChart *chart) {
  GtkWidget *self = pip_thumbnail_new_waiting(chart);

  pip_thumbnail_compute(PIP_THUMBNAIL(self));
  return self;
}

const PipPlot *pip_thumbnail_get_plot(PipThumbnail *self) {
  return self->plot;
}
