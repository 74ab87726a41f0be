#include "ui/charts/chart-annotator.h"

#include "ui/charts/annotation-form.h"

struct _PipChartAnnotator {
  GtkPopover parent_instance;
  PipWorkspace *workspace;
  PipChartView *view;
  guint waiting; /* for a second click */
  double x;
  double y;
};

G_DEFINE_FINAL_TYPE(PipChartAnnotator, pip_chart_annotator, GTK_TYPE_POPOVER)

static void show_form(PipChartAnnotator *self, GtkWidget *form) {
  GtkPopover *popover = GTK_POPOVER(self);

  g_signal_connect_object(form, "done", G_CALLBACK(gtk_popover_popdown), self, G_CONNECT_SWAPPED);
  gtk_widget_add_css_class(form, "popover-form");
  gtk_popover_set_child(popover, form);
  gtk_popover_set_pointing_to(popover, &(GdkRectangle){(int)self->x - 4, (int)self->y - 4, 8, 8});
  /* Beside the point there is room for the form at any height. */
  gtk_popover_set_position(popover, self->x > gtk_widget_get_width(GTK_WIDGET(self->view)) / 2.0
                                        ? GTK_POS_LEFT
                                        : GTK_POS_RIGHT);
  gtk_popover_popup(popover);
  gtk_widget_grab_focus(form);
}

gboolean pip_chart_annotator_hits(const PipLayout *layout, double x, double y) {
  PipSpot spot;

  return pip_layout_hit_annotation(layout, x, y) >= 0 ||
         pip_layout_hit_point(layout, x, y, &spot) >= 0;
}

static void open_at_click(gpointer data) {
  PipChartAnnotator *self = data;
  const PipLayout *layout = pip_chart_view_get_layout(self->view);
  PipSpot spot;

  self->waiting = 0;
  if (pip_workspace_get_annotatable(self->workspace) == NULL)
    return;
  int index = pip_layout_hit_annotation(layout, self->x, self->y);
  int series = pip_layout_hit_point(layout, self->x, self->y, &spot);
  if (index >= 0)
    show_form(self, pip_annotation_form_new_for(self->workspace, index));
  else if (series >= 0)
    show_form(self, pip_annotation_form_new(self->workspace,
                                            &(PipAnchor){series, spot.panel, TRUE, {spot.x}}));
}

static void pressed_cb(PipChartAnnotator *self, int n_presses, double x, double y) {
  g_clear_handle_id(&self->waiting, g_source_remove);
  self->x = x;
  self->y = y;
}

/* A double click resets the zoom, so a zoomed chart waits to see whether one is coming. */
static void released_cb(PipChartAnnotator *self, int n_presses, double x, double y) {
  const PipLook *look = pip_chart_get_look(pip_workspace_get_chart(self->workspace));
  int delay = 0;

  if (n_presses != 1 ||
      gtk_drag_check_threshold(GTK_WIDGET(self->view), (int)self->x, (int)self->y, (int)x, (int)y))
    return;
  if (look->has_x_min || look->has_x_max)
    g_object_get(gtk_settings_get_default(), "gtk-double-click-time", &delay, NULL);
  g_clear_handle_id(&self->waiting, g_source_remove);
  self->waiting = g_timeout_add_once(delay, open_at_click, self);
}

void pip_chart_annotator_open(PipChartAnnotator *self, PipSpot spot) {
  if (pip_workspace_get_annotatable(self->workspace) == NULL)
    return;
  const PipLayout *layout = pip_chart_view_get_layout(self->view);
  PipBox box = pip_layout_get_panel_box(layout, MAX(spot.panel, 0));

  self->x = spot.panel >= 0 ? pip_layout_map_x(layout, spot.panel, spot.x) : box.x + box.width / 2;
  self->y = box.y + box.height / 2;
  show_form(self, pip_annotation_form_new(self->workspace,
                                          &(PipAnchor){-1, spot.panel, spot.panel >= 0, {spot.x}}));
}

static void pip_chart_annotator_closed(GtkPopover *popover) {
  gtk_widget_grab_focus(GTK_WIDGET(PIP_CHART_ANNOTATOR(popover)->view));
}

static void pip_chart_annotator_dispose(GObject *object) {
  g_clear_handle_id(&PIP_CHART_ANNOTATOR(object)->waiting, g_source_remove);
  G_OBJECT_CLASS(pip_chart_annotator_parent_class)->dispose(object);
}

static void pip_chart_annotator_class_init(PipChartAnnotatorClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = pip_chart_annotator_dispose;
  GTK_POPOVER_CLASS(klass)->closed = pip_chart_annotator_closed;
}

static void pip_chart_annotator_init(PipChartAnnotator *self) {
}

GtkWidget *pip_chart_annotator_new(PipChartView *view, PipWorkspace *workspace) {
  PipChartAnnotator *self = g_object_new(PIP_TYPE_CHART_ANNOTATOR, NULL);
  GtkGesture *click = gtk_gesture_click_new();

  self->view = view;
  /* The form is of the study as it was, which an undo would leave behind. */
  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(gtk_popover_popdown));
  g_signal_connect_object(click, "pressed", G_CALLBACK(pressed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(click, "released", G_CALLBACK(released_cb), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller(GTK_WIDGET(view), GTK_EVENT_CONTROLLER(click));
  gtk_widget_set_parent(GTK_WIDGET(self), GTK_WIDGET(view));
  return GTK_WIDGET(self);
}
