#include "ui/charts/statistics-controls.h"

#include "ui/charts/number-bindings.h"
#include "ui/charts/threshold-field.h"
#include "ui/widgets/form-row.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

struct _PipStatisticsControls {
  GtkBox parent_instance;
  PipChartUpdater *updater;
  GtkLabel *caption;
  GtkWidget *above_zero;
  GtkWidget *interval;
  GtkWidget *mean_order;
  GtkWidget *trim_share;
  GtkWidget *game_rolls;
  AdwBin *threshold;
};

G_DEFINE_FINAL_TYPE(PipStatisticsControls, pip_statistics_controls, GTK_TYPE_BOX)

static void refresh(PipStatisticsControls *self) {
  PipChartResult *result = pip_chart_updater_get_result(self->updater);

  if (result != NULL && gtk_widget_get_mapped(GTK_WIDGET(self)))
    gtk_label_set_text(self->caption, PIP_SHOWN(pip_chart_result_get_dists_caption(result)));
}

/* The check button is a short way to the commonest condition, and never replaces another. */
static gboolean is_above_zero_cb(GBinding *binding, const GValue *from, GValue *to, gpointer data) {
  g_value_set_boolean(to, g_str_equal(g_value_get_string(from), PIP_ABOVE_ZERO));
  return TRUE;
}

static gboolean to_condition_cb(GBinding *binding, const GValue *from, GValue *to, gpointer data) {
  g_value_set_static_string(to, g_value_get_boolean(from) ? PIP_ABOVE_ZERO : "");
  return TRUE;
}

static gboolean is_no_other_cb(GBinding *binding, const GValue *from, GValue *to, gpointer data) {
  const char *given = g_value_get_string(from);

  g_value_set_boolean(to, pip_criterion_is_blank(given) || g_str_equal(given, PIP_ABOVE_ZERO));
  return TRUE;
}

static void pip_statistics_controls_class_init(PipStatisticsControlsClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  g_type_ensure(PIP_TYPE_FORM_ROW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/statistics-controls.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipStatisticsControls, caption);
  gtk_widget_class_bind_template_child(widget_class, PipStatisticsControls, above_zero);
  gtk_widget_class_bind_template_child(widget_class, PipStatisticsControls, interval);
  gtk_widget_class_bind_template_child(widget_class, PipStatisticsControls, mean_order);
  gtk_widget_class_bind_template_child(widget_class, PipStatisticsControls, trim_share);
  gtk_widget_class_bind_template_child(widget_class, PipStatisticsControls, game_rolls);
  gtk_widget_class_bind_template_child(widget_class, PipStatisticsControls, threshold);
}

static void pip_statistics_controls_init(PipStatisticsControls *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_form_rows_name_controls(GTK_WIDGET(self));
  pip_name_after_tooltips(GTK_WIDGET(self));
}

GtkWidget *pip_statistics_controls_new(PipWorkspace *workspace) {
  PipStatisticsControls *self = g_object_new(PIP_TYPE_STATISTICS_CONTROLS, NULL);
  GBindingGroup *bindings = pip_workspace_get_bindings(workspace);

  self->updater = pip_workspace_get_updater(pip_workspace_attach(workspace, self, NULL));
  g_binding_group_bind_full(bindings, "given", self->above_zero, "active", G_BINDING_BIDIRECTIONAL,
                            is_above_zero_cb, to_condition_cb, NULL, NULL);
  g_binding_group_bind_full(bindings, "given", self->above_zero, "visible", G_BINDING_DEFAULT,
                            is_no_other_cb, NULL, NULL, NULL);
  pip_bind_spin(workspace, "interval", self->interval, 100, PIP_REPORT_OPTIONS_DEFAULT.interval);
  pip_bind_spin(workspace, "mean-order", self->mean_order, 1, 0);
  pip_bind_spin(workspace, "trim-share", self->trim_share, 100, 0);
  pip_bind_spin(workspace, "game-rolls", self->game_rolls, 1, 0);
  adw_bin_set_child(self->threshold, pip_threshold_field_new(workspace));
  g_signal_connect_object(self->updater, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
  return GTK_WIDGET(self);
}
