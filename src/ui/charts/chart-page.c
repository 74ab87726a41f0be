#include "ui/charts/chart-page.h"

#include <glib/gi18n.h>

#include "ui/charts/chart-controls.h"
#include "ui/charts/chart-tabs.h"
#include "ui/charts/grid-view.h"
#include "ui/charts/look-edits.h"
#include "ui/charts/numbers-popover.h"
#include "ui/charts/statistics-controls.h"
#include "ui/charts/statistics-view.h"
#include "ui/charts/status-banner.h"
#include "ui/charts/table-view.h"
#include "ui/widgets/util.h"

/* A lower window folds the table away, and leaves its room to the chart. */
#define ROOMY_HEIGHT 680

struct _PipChartPage {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  GtkOverlay *overlay;
  GtkBox *figure;
  PipChartView *view;
  GtkWidget *grid;
  GtkLabel *obstacle;
  GtkWidget *reset_zoom;
  GtkStack *numbers;
  GtkToggleButton *table_button;
  GtkToggleButton *statistics_button;
  GtkMenuButton *numbers_button;
  GtkStack *number_controls;
  gboolean roomy;
};

G_DEFINE_FINAL_TYPE(PipChartPage, pip_chart_page, GTK_TYPE_BOX)

/* A grid is not shown twice. */
static void show_numbers(PipChartPage *self) {
  gboolean table = gtk_toggle_button_get_active(self->table_button);
  gboolean statistics = gtk_toggle_button_get_active(self->statistics_button);
  gboolean grid = gtk_widget_get_visible(self->grid);

  gtk_stack_set_visible_child_name(self->number_controls, statistics ? "statistics" : "table");
  gtk_widget_set_visible(GTK_WIDGET(self->table_button), !grid);
  gtk_widget_set_visible(GTK_WIDGET(self->numbers_button), !statistics);
  gtk_widget_set_visible(GTK_WIDGET(self->numbers), statistics || (table && !grid));
  gtk_widget_set_visible(GTK_WIDGET(self->number_controls), statistics || table || grid);
}

/* Unlike radio buttons, both can be off. */
static void numbers_toggled_cb(PipChartPage *self, GtkToggleButton *button) {
  gboolean is_table = button == self->table_button;
  GtkToggleButton *other = is_table ? self->statistics_button : self->table_button;
  gboolean shown = gtk_toggle_button_get_active(button);

  if (shown) {
    gtk_stack_set_visible_child_name(self->numbers, is_table ? "table" : "statistics");
    gtk_toggle_button_set_active(other, FALSE);
  }
  show_numbers(self);
}

void pip_chart_page_toggle_numbers(PipChartPage *self) {
  GtkToggleButton *button = g_strcmp0(gtk_stack_get_visible_child_name(self->numbers), "table") == 0
                                ? self->table_button
                                : self->statistics_button;

  gtk_toggle_button_set_active(button, !gtk_toggle_button_get_active(button));
}

static void refresh(PipChartPage *self) {
  PipChartResult *result = pip_chart_updater_get_result(pip_workspace_get_updater(self->workspace));

  pip_label_show(self->obstacle, result != NULL ? pip_chart_result_get_obstacle(result) : NULL);
}

static void follow_height(PipChartPage *self) {
  gboolean was_roomy = self->roomy;
  int width, height;

  gtk_window_get_default_size(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), &width, &height);
  self->roomy = height >= ROOMY_HEIGHT;
  pip_set_style_class(GTK_WIDGET(self), "compact", !self->roomy);
  if (self->roomy != was_roomy && self->roomy != gtk_widget_get_visible(GTK_WIDGET(self->numbers)))
    pip_chart_page_toggle_numbers(self);
}

static gboolean tick_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  follow_height(PIP_CHART_PAGE(widget));
  return G_SOURCE_REMOVE;
}

/* This comes during the layout, when no widget may show or hide. */
static void resized_cb(PipChartPage *self) {
  gtk_widget_add_tick_callback(GTK_WIDGET(self), tick_cb, NULL, NULL);
}

static void realize_cb(PipChartPage *self) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));

  g_signal_connect_object(window, "notify::default-height", G_CALLBACK(resized_cb), self,
                          G_CONNECT_SWAPPED);
  follow_height(self);
}

static void pip_chart_page_class_init(PipChartPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/chart-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipChartPage, overlay);
  gtk_widget_class_bind_template_child(widget_class, PipChartPage, figure);
  gtk_widget_class_bind_template_child(widget_class, PipChartPage, obstacle);
  gtk_widget_class_bind_template_child(widget_class, PipChartPage, reset_zoom);
  gtk_widget_class_bind_template_child(widget_class, PipChartPage, numbers);
  gtk_widget_class_bind_template_child(widget_class, PipChartPage, table_button);
  gtk_widget_class_bind_template_child(widget_class, PipChartPage, statistics_button);
  gtk_widget_class_bind_template_child(widget_class, PipChartPage, number_controls);
  gtk_widget_class_bind_template_child(widget_class, PipChartPage, numbers_button);
  gtk_widget_class_bind_template_callback(widget_class, numbers_toggled_cb);
  gtk_widget_class_bind_template_callback(widget_class, realize_cb);
}

static void pip_chart_page_init(PipChartPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_name_after_tooltips(GTK_WIDGET(self));
}

GtkWidget *pip_chart_page_new(PipWorkspace *workspace) {
  PipChartPage *self = g_object_new(PIP_TYPE_CHART_PAGE, NULL);

  self->workspace = pip_workspace_attach(workspace, self, NULL);
  pip_bind_zoomed(workspace, self->reset_zoom, "visible");
  self->view = PIP_CHART_VIEW(pip_chart_view_new(workspace));
  gtk_box_prepend(GTK_BOX(self), pip_chart_controls_new(workspace));
  gtk_box_prepend(GTK_BOX(self), pip_chart_tabs_new(workspace));
  self->grid = pip_grid_view_new(workspace);
  g_object_bind_property(self->grid, "visible", self->view, "visible",
                         G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
  g_signal_connect_object(self->grid, "notify::visible", G_CALLBACK(show_numbers), self,
                          G_CONNECT_SWAPPED);
  gtk_widget_set_vexpand(GTK_WIDGET(self->view), TRUE);
  gtk_box_append(self->figure, GTK_WIDGET(self->view));
  gtk_box_append(self->figure, self->grid);
  pip_numbers_popover_attach(self->numbers_button, workspace);
  gtk_overlay_add_overlay(self->overlay, pip_status_banner_new(workspace));
  gtk_stack_add_named(self->numbers, pip_table_view_new(workspace, PIP_TABLE_SPANNED), "table");
  gtk_stack_add_named(self->numbers, pip_statistics_view_new(workspace), "statistics");
  gtk_stack_add_named(self->number_controls, pip_statistics_controls_new(workspace), "statistics");
  g_signal_connect_object(pip_workspace_get_updater(workspace), "changed", G_CALLBACK(refresh),
                          self, G_CONNECT_SWAPPED);
  refresh(self);
  return GTK_WIDGET(self);
}

void pip_chart_page_focus_chart(PipChartPage *self) {
  if (gtk_widget_get_visible(self->grid))
    gtk_widget_child_focus(self->grid, GTK_DIR_TAB_FORWARD);
  else
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

PipChartView *pip_chart_page_get_view(PipChartPage *self) {
  return self->view;
}
