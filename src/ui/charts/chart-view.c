#include "ui/charts/chart-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/render/render.h"
#include "chart/text/anchor.h"
#include "ui/charts/chart-annotator.h"
#include "ui/charts/chart-picture.h"
#include "ui/charts/look-edits.h"
#include "ui/charts/readout-card.h"
#include "ui/widgets/screen-scale.h"
#include "ui/widgets/util.h"

#define NO_SPOT ((PipSpot){-1, 0})
#define CARD_GAP 14
#define MIN_DRAG 8
#define WHEEL_ZOOM 1.25

struct _PipChartView {
  GtkWidget parent_instance;
  PipWorkspace *workspace;
  PipChartUpdater *updater;
  GtkWidget *card;
  GtkWidget *menu;
  GtkWidget *annotator;

  /* Each is made when it is needed, and dropped when what it was made from changes. */
  PipLayout *layout;
  GskRenderNode *picture;
  guint serial;
  gboolean stale;
  guint describing;

  PipSpot spot;
  PipSpot menu_spot; /* where the spot was as the menu opened */
  int drag_panel;    /* -1 unless a zoom is being dragged out */
  double drag_from;
  double drag_to;
};

G_DEFINE_FINAL_TYPE(PipChartView, pip_chart_view, GTK_TYPE_WIDGET)

static PipChart *get_chart(PipChartView *self) {
  return pip_workspace_get_chart(self->workspace);
}

const PipLayout *pip_chart_view_get_layout(PipChartView *self) {
  PipChartResult *result = pip_chart_updater_get_result(self->updater);

  if (self->layout == NULL && result != NULL)
    self->layout = pip_chart_picture_lay_out(GTK_WIDGET(self), pip_chart_result_get_plot(result),
                                             pip_chart_updater_get_look(self->updater));
  return self->layout;
}

/* With the annotations at the spot, or without a spot all of them. */
static void set_description(PipChartView *self, const char *words) {
  g_autofree char *annotations = pip_plot_describe_annotations(
      pip_chart_result_get_plot(pip_chart_updater_get_result(self->updater)),
      pip_chart_updater_get_look(self->updater), self->spot.panel, self->spot.x);
  g_autofree char *text = g_strjoin("\n", words, *annotations ? annotations : NULL, NULL);

  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                 -1);
}

static void describe_cb(gpointer data) {
  PipChartView *self = data;
  g_autofree char *text = pip_chart_result_describe(pip_chart_updater_get_result(self->updater));

  self->describing = 0;
  if (self->spot.panel < 0)
    set_description(self, text);
}

/* Nobody listens to a description for every frame of a drag. */
static void describe_soon(PipChartView *self) {
  g_clear_handle_id(&self->describing, g_source_remove);
  if (pip_chart_updater_get_result(self->updater) != NULL)
    self->describing = g_timeout_add_once(PIP_NOTICEABLE_MS, describe_cb, self);
}

static void set_spot(PipChartView *self, PipSpot spot) {
  g_autofree char *words = NULL;

  if (self->stale)
    spot = NO_SPOT;
  if (spot.panel == self->spot.panel && spot.x == self->spot.x)
    return;
  self->spot = spot;
  gtk_widget_set_visible(self->card, spot.panel >= 0);
  gtk_widget_queue_allocate(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (spot.panel < 0) {
    describe_soon(self);
    return;
  }
  words = pip_readout_card_fill(PIP_READOUT_CARD(self->card),
                                pip_chart_updater_get_result(self->updater),
                                pip_chart_updater_get_look(self->updater), self->layout, spot);
  set_description(self, words);
}

static void clear_spot(PipChartView *self) {
  set_spot(self, NO_SPOT);
}

static void drop_layout(PipChartView *self) {
  g_clear_pointer(&self->layout, pip_layout_free);
  g_clear_pointer(&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void evaluated_cb(PipChartView *self) {
  if (self->serial == pip_chart_updater_get_serial(self->updater) &&
      self->stale == pip_chart_updater_is_stale(self->updater))
    return;
  self->serial = pip_chart_updater_get_serial(self->updater);
  self->stale = pip_chart_updater_is_stale(self->updater);
  self->drag_panel = -1;
  self->menu_spot = NO_SPOT;
  clear_spot(self);
  drop_layout(self);
  describe_soon(self);
}

void pip_chart_view_zoom(PipChartView *self, double factor) {
  const PipLayout *layout = pip_chart_view_get_layout(self);
  gint64 first, last;

  if (layout == NULL || self->stale)
    return;
  pip_layout_get_x_range(layout, &first, &last);
  pip_chart_zoom_by(get_chart(self), layout,
                    self->spot.panel >= 0 ? self->spot.x : first / 2 + last / 2, factor);
}

static void motion_cb(PipChartView *self, double x, double y) {
  const PipLayout *layout = pip_chart_view_get_layout(self);
  PipSpot spot;

  if (layout == NULL)
    return;
  set_spot(self, self->drag_panel < 0 && pip_layout_hit_spot(layout, x, y, &spot) ? spot : NO_SPOT);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), pip_layout_hit_legend(layout, x, y) >= 0 ||
                                                            pip_chart_annotator_hits(layout, x, y)
                                                        ? "pointer"
                                                        : NULL);
}

static void toggle_series_action(GtkWidget *widget, const char *name, GVariant *series) {
  PipChartView *self = PIP_CHART_VIEW(widget);
  const PipLayout *layout = pip_chart_view_get_layout(self);

  if (layout != NULL && g_variant_get_uint32(series) < pip_layout_get_plot(layout)->series->len)
    pip_chart_toggle_series(get_chart(self), pip_layout_get_plot(layout),
                            (int)g_variant_get_uint32(series));
}

static void show_menu(PipChartView *self, double x, double y) {
  g_autoptr(GMenuModel) menu = NULL;

  if (pip_chart_view_get_layout(self) == NULL)
    return;
  self->menu_spot = self->spot;
  clear_spot(self);
  menu = pip_chart_menu_new(self->layout);
  g_clear_pointer(&self->menu, gtk_widget_unparent);
  self->menu = gtk_popover_menu_new_from_model(menu);
  gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
  gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
  gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &(GdkRectangle){(int)x, (int)y, 1, 1});
  gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void menu_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  show_menu(PIP_CHART_VIEW(widget), gtk_widget_get_width(widget) / 2.0,
            gtk_widget_get_height(widget) / 3.0);
}

static void annotate_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipChartView *self = PIP_CHART_VIEW(widget);
  PipSpot spot = g_str_equal(name, "chart.annotate") ? self->spot : self->menu_spot;

  clear_spot(self);
  pip_chart_annotator_open(PIP_CHART_ANNOTATOR(self->annotator), spot);
}

static void pressed_cb(PipChartView *self, int n_presses, double x, double y, GtkGesture *click) {
  const PipLayout *layout = pip_chart_view_get_layout(self);
  int series = layout != NULL ? pip_layout_hit_legend(layout, x, y) : -1;

  gtk_widget_grab_focus(GTK_WIDGET(self));
  if (gdk_event_triggers_context_menu(gtk_gesture_get_last_event(
          click, gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(click)))))
    show_menu(self, x, y);
  else if (series >= 0)
    gtk_widget_activate_action(GTK_WIDGET(self), "chart.toggle-series", "u", series);
  else if (n_presses == 2)
    pip_chart_reset_zoom(get_chart(self));
  else
    motion_cb(self, x, y);
}

static void drag_update_cb(PipChartView *self, double dx, double dy, GtkGestureDrag *drag) {
  const PipLayout *layout = pip_chart_view_get_layout(self);
  PipSpot start;
  PipBox box;
  double y;

  gtk_gesture_drag_get_start_point(drag, &self->drag_from, &y);
  self->drag_panel = -1;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (layout == NULL || self->stale || fabs(dx) < MIN_DRAG ||
      !pip_layout_hit_spot(layout, self->drag_from, y, &start))
    return;
  box = pip_layout_get_panel_box(layout, start.panel);
  self->drag_panel = start.panel;
  self->drag_to = CLAMP(self->drag_from + dx, box.x, box.x + box.width);
  clear_spot(self);
}

static void drag_end_cb(PipChartView *self) {
  const PipLayout *layout = pip_chart_view_get_layout(self);

  if (self->drag_panel >= 0) {
    gint64 from = pip_layout_unmap_x(layout, self->drag_panel, self->drag_from);
    gint64 to = pip_layout_unmap_x(layout, self->drag_panel, self->drag_to);

    if (from != to)
      pip_chart_zoom_to(get_chart(self), from, to);
  }
  self->drag_panel = -1;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean scroll_cb(PipChartView *self, double dx, double dy, GtkEventController *scroll) {
  if (!(gtk_event_controller_get_current_event_state(scroll) & GDK_CONTROL_MASK))
    return GDK_EVENT_PROPAGATE;
  pip_chart_view_zoom(self, dy > 0 ? WHEEL_ZOOM : 1 / WHEEL_ZOOM);
  return GDK_EVENT_STOP;
}

/* No steps clear the read-out. The farthest ones go to an end. */
static void step_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipChartView *self = PIP_CHART_VIEW(widget);
  const PipLayout *layout = pip_chart_view_get_layout(self);
  int steps = g_variant_get_int32(parameter);
  PipSpot spot = self->spot;

  if (ABS(steps) == G_MAXINT) {
    spot = NO_SPOT;
    steps = steps > 0 ? -1 : 1;
  }
  if (steps == 0)
    clear_spot(self);
  else if (layout != NULL && pip_layout_step_spot(layout, steps, &spot))
    set_spot(self, spot);
}

static void place_card(PipChartView *self, int width, int height) {
  const PipLayout *layout = pip_chart_view_get_layout(self);
  double x = pip_layout_map_x(layout, self->spot.panel, self->spot.x);
  GtkAllocation place;
  int minimum;

  gtk_widget_measure(self->card, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, &place.width, NULL,
                     NULL);
  place.width = MAX(MIN(place.width, width), minimum);
  gtk_widget_measure(self->card, GTK_ORIENTATION_VERTICAL, place.width, NULL, &place.height, NULL,
                     NULL);
  place.x = (int)(x > width / 2.0 ? x - CARD_GAP - place.width : x + CARD_GAP);
  place.x = MAX(MIN(place.x, width - place.width), 0);
  place.y = (int)pip_layout_get_panel_box(layout, self->spot.panel).y;
  place.y = MAX(MIN(place.y, height - place.height), 0);
  gtk_widget_size_allocate(self->card, &place, -1);
}

static void pip_chart_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  PipChartView *self = PIP_CHART_VIEW(widget);

  if (self->layout != NULL && (pip_layout_get_bounds(self->layout).width != width ||
                               pip_layout_get_bounds(self->layout).height != height))
    drop_layout(self);
  if (self->spot.panel >= 0)
    place_card(self, width, height);
  if (self->menu != NULL)
    gtk_popover_present(GTK_POPOVER(self->menu));
  gtk_popover_present(GTK_POPOVER(self->annotator));
}

static void snapshot_marks(PipChartView *self, GtkSnapshot *snapshot) {
  static const GdkRGBA selection = {0.21F, 0.52F, 0.89F, 0.2F};
  PipBox box;
  cairo_t *cr;

  if (self->drag_panel >= 0) {
    box = pip_layout_get_panel_box(self->layout, self->drag_panel);
    gtk_snapshot_append_color(snapshot, &selection,
                              &GRAPHENE_RECT_INIT(MIN(self->drag_from, self->drag_to), box.y,
                                                  fabs(self->drag_to - self->drag_from),
                                                  box.height));
  }
  if (self->spot.panel < 0)
    return;
  box = pip_layout_get_bounds(self->layout);
  cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, box.width, box.height));
  pip_render_highlight(self->layout, cr, self->spot);
  cairo_destroy(cr);
  gtk_widget_snapshot_child(GTK_WIDGET(self), self->card, snapshot);
}

static void pip_chart_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  PipChartView *self = PIP_CHART_VIEW(widget);

  if (pip_chart_view_get_layout(self) == NULL ||
      pip_chart_result_get_obstacle(pip_chart_updater_get_result(self->updater)) != NULL)
    return;
  if (self->picture == NULL)
    self->picture = pip_chart_picture_draw(widget, self->layout, self->stale);
  gtk_snapshot_append_node(snapshot, self->picture);
  snapshot_marks(self, snapshot);
}

static void pip_chart_view_dispose(GObject *object) {
  PipChartView *self = PIP_CHART_VIEW(object);

  g_clear_handle_id(&self->describing, g_source_remove);
  g_clear_pointer(&self->annotator, gtk_widget_unparent);
  g_clear_pointer(&self->card, gtk_widget_unparent);
  g_clear_pointer(&self->menu, gtk_widget_unparent);
  g_clear_pointer(&self->layout, pip_layout_free);
  g_clear_pointer(&self->picture, gsk_render_node_unref);
  G_OBJECT_CLASS(pip_chart_view_parent_class)->dispose(object);
}

static void add_bindings(GtkWidgetClass *widget_class) {
  static const struct {
    guint key;
    int steps;
  } steps[] = {
      {GDK_KEY_Left, -1},      {GDK_KEY_Right, 1},      {GDK_KEY_Page_Up, -10},
      {GDK_KEY_Page_Down, 10}, {GDK_KEY_End, G_MAXINT}, {GDK_KEY_Home, -G_MAXINT},
      {GDK_KEY_Escape, 0},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
    gtk_widget_class_add_binding_action(widget_class, steps[i].key, 0, "chart.step", "i",
                                        steps[i].steps);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_plus, 0, "win.zoom-in", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_minus, 0, "win.zoom-out", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_0, 0, "win.zoom-reset", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Return, 0, "chart.annotate", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_KP_Enter, 0, "chart.annotate", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Menu, 0, "chart.menu", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, "chart.menu",
                                      NULL);
}

static void pip_chart_view_class_init(PipChartViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = pip_chart_view_dispose;
  widget_class->size_allocate = pip_chart_view_size_allocate;
  widget_class->snapshot = pip_chart_view_snapshot;
  g_type_ensure(PIP_TYPE_READOUT_CARD);
  gtk_widget_class_set_css_name(widget_class, "chart");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/chart-view.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipChartView, card);
  gtk_widget_class_bind_template_callback(widget_class, motion_cb);
  gtk_widget_class_bind_template_callback(widget_class, clear_spot);
  gtk_widget_class_bind_template_callback(widget_class, pressed_cb);
  gtk_widget_class_bind_template_callback(widget_class, drag_update_cb);
  gtk_widget_class_bind_template_callback(widget_class, drag_end_cb);
  gtk_widget_class_bind_template_callback(widget_class, scroll_cb);
  gtk_widget_class_install_action(widget_class, "chart.step", "i", step_action);
  gtk_widget_class_install_action(widget_class, "chart.toggle-series", "u", toggle_series_action);
  gtk_widget_class_install_action(widget_class, "chart.menu", NULL, menu_action);
  gtk_widget_class_install_action(widget_class, "chart.annotate", NULL, annotate_action);
  gtk_widget_class_install_action(widget_class, "chart.annotate-from-menu", NULL, annotate_action);
  add_bindings(widget_class);
}

static void pip_chart_view_init(PipChartView *self) {
  self->spot = self->menu_spot = NO_SPOT;
  self->drag_panel = -1;
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_widget_follow_scale(GTK_WIDGET(self), G_CALLBACK(drop_layout));
}

static void redraw_on(PipChartView *self, gpointer object, const char *signal) {
  g_signal_connect_object(object, signal, G_CALLBACK(drop_layout), self, G_CONNECT_SWAPPED);
}

GtkWidget *pip_chart_view_new(PipWorkspace *workspace) {
  PipChartView *self = g_object_new(PIP_TYPE_CHART_VIEW, NULL);

  self->workspace = pip_workspace_attach(workspace, self, NULL);
  self->updater = pip_workspace_get_updater(workspace);
  self->annotator = pip_chart_annotator_new(self, workspace);
  g_signal_connect_object(self->updater, "changed", G_CALLBACK(evaluated_cb), self,
                          G_CONNECT_SWAPPED);
  redraw_on(self, adw_style_manager_get_default(), "notify::dark");
  redraw_on(self, adw_style_manager_get_default(), "notify::high-contrast");
  redraw_on(self, gtk_settings_get_default(), "notify::gtk-font-name");
  redraw_on(self, gtk_settings_get_default(), "notify::gtk-xft-dpi");
  return GTK_WIDGET(self);
}
