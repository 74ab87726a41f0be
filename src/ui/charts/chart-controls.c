#include "ui/charts/chart-controls.h"

#include <glib/gi18n.h>

#include "study/edit.h"
#include "ui/charts/bands-popover.h"
#include "ui/charts/compare-popover.h"
#include "ui/charts/condition-button.h"
#include "ui/charts/extras-popover.h"
#include "ui/charts/result-picker.h"
#include "ui/charts/spread-chooser.h"
#include "ui/charts/threshold-field.h"
#include "ui/widgets/util.h"
#include "ui/widgets/wrap-box.h"

struct _PipChartControls {
  AdwBin parent_instance;
  PipWorkspace *workspace;
  PipChooser *measure;
  AdwBin *results;
  AdwBin *threshold;
  AdwBin *given;
  GtkWidget *styles;
  GtkWidget *x_group;
  PipChooser *x_knob;
  GtkMenuButton *bands_button;
  GtkToggleButton *lines;
  GtkToggleButton *bars;
  GtkToggleButton *grid;
  GtkWidget *rows_group;
  PipChooser *row_knob;
  GtkWidget *swap;
  GtkMenuButton *compare_button;
  GtkMenuButton *extras_button;
};

G_DEFINE_FINAL_TYPE(PipChartControls, pip_chart_controls, ADW_TYPE_BIN)

static void measure_chosen_cb(PipChartControls *self, guint index) {
  pip_chart_choose_measure(pip_workspace_get_chart(self->workspace), index);
}

static void x_chosen_cb(PipChartControls *self, guint index) {
  pip_spread_chooser_apply(self->workspace, PIP_SPREAD_X, index);
}

static void rows_chosen_cb(PipChartControls *self, guint index) {
  pip_spread_chooser_apply(self->workspace, PIP_SPREAD_SERIES, index);
}

static void swap_cb(PipChartControls *self) {
  pip_chart_swap_spreads(pip_workspace_get_chart(self->workspace));
}

static GtkToggleButton *get_style_button(PipChartControls *self, PipChartStyle style) {
  return style == PIP_CHART_LINES ? self->lines : style == PIP_CHART_BARS ? self->bars : self->grid;
}

static void style_toggled_cb(PipChartControls *self, GtkToggleButton *button) {
  for (PipChartStyle style = 0; pip_chart_style_choices[style].key != NULL; style++)
    if (get_style_button(self, style) == button && gtk_toggle_button_get_active(button))
      g_object_set(pip_workspace_get_chart(self->workspace), "style", style, NULL);
}

/* The rows of bands are the bands. */
static void refresh_rows(PipChartControls *self, PipChart *chart, PipChartUses uses) {
  gboolean shown =
      pip_chart_get_spec(chart)->style == PIP_CHART_GRID &&
      !(pip_chart_get_measure(chart)->uses & (PIP_CHART_USES_AGAINST | PIP_CHART_USES_BANDS)) &&
      pip_study_get_n_knobs(pip_part_get_study(chart)) > 0;

  gtk_widget_set_visible(self->rows_group, shown);
  gtk_widget_set_visible(self->swap, (uses & PIP_CHART_USES_X_KNOB) != 0);
  if (shown)
    pip_spread_chooser_refresh(self->row_knob, self->workspace, PIP_SPREAD_SERIES, _("Roll"));
}

/* Made on demand, for a quick start. */
static void create_popover_cb(GtkMenuButton *button, gpointer data) {
  PipChartControls *self = data;

  if (gtk_menu_button_get_popover(button) != NULL)
    return;
  if (button == self->bands_button)
    gtk_menu_button_set_popover(button, pip_bands_popover_new(self->workspace));
  else if (button == self->compare_button)
    gtk_menu_button_set_popover(button, pip_compare_popover_new(self->workspace));
  else
    gtk_menu_button_set_popover(button, pip_extras_popover_new(self->workspace));
}

static void refresh(PipChartControls *self) {
  PipChart *chart = pip_workspace_get_chart(self->workspace);
  PipChartUses uses = pip_chart_get_uses(chart);
  const char *lines =
      pip_chart_get_measure(chart)->uses & PIP_CHART_USES_BANDS ? _("Areas") : _("Lines");
  GtkToggleButton *style = get_style_button(self, pip_chart_get_spec(chart)->style);

  PIP_UNHEARD (style, self)
    gtk_toggle_button_set_active(style, TRUE);
  refresh_rows(self, chart, uses);
  /* Translators: the X axis has a place for each roll: "Show Average by Roll". */
  pip_spread_chooser_refresh(self->x_knob, self->workspace, PIP_SPREAD_X, _("Roll"));
  gtk_widget_set_visible(self->styles, pip_chart_has_styles(chart));
  gtk_widget_set_visible(self->x_group, (uses & PIP_CHART_USES_X_KNOB) != 0);
  gtk_widget_set_visible(GTK_WIDGET(self->threshold), (uses & PIP_CHART_USES_THRESHOLD) != 0);
  gtk_widget_set_visible(GTK_WIDGET(self->bands_button), (uses & PIP_CHART_USES_BANDS) != 0);

  if (!g_str_equal(gtk_button_get_label(GTK_BUTTON(self->lines)), lines))
    gtk_button_set_label(GTK_BUTTON(self->lines), lines);
}

static void pip_chart_controls_class_init(PipChartControlsClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  g_type_ensure(PIP_TYPE_CHOOSER);
  g_type_ensure(PIP_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/chart-controls.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, measure);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, results);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, threshold);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, given);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, styles);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, x_group);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, x_knob);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, bands_button);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, lines);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, bars);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, grid);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, rows_group);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, row_knob);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, swap);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, compare_button);
  gtk_widget_class_bind_template_child(widget_class, PipChartControls, extras_button);
  gtk_widget_class_bind_template_callback(widget_class, measure_chosen_cb);
  gtk_widget_class_bind_template_callback(widget_class, x_chosen_cb);
  gtk_widget_class_bind_template_callback(widget_class, rows_chosen_cb);
  gtk_widget_class_bind_template_callback(widget_class, swap_cb);
}

static void pip_chart_controls_init(PipChartControls *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_name_after_tooltips(GTK_WIDGET(self));
  for (PipMeasure measure = 0; measure < PIP_N_MEASURES; measure++)
    pip_chooser_add(self->measure, _(pip_measures[measure].choice.label), NULL);
  pip_chooser_commit(self->measure, 0);
  pip_chooser_set_name(self->measure, _("Measure"));
  pip_chooser_set_name(self->x_knob, _("X axis"));
  pip_chooser_set_name(self->row_knob, _("Rows of the grid"));
  for (PipChartStyle style = 0; pip_chart_style_choices[style].key != NULL; style++)
    g_signal_connect_swapped(get_style_button(self, style), "toggled", G_CALLBACK(style_toggled_cb),
                             self);
  gtk_menu_button_set_create_popup_func(self->bands_button, create_popover_cb, self, NULL);
  gtk_menu_button_set_create_popup_func(self->compare_button, create_popover_cb, self, NULL);
  gtk_menu_button_set_create_popup_func(self->extras_button, create_popover_cb, self, NULL);
}

GtkWidget *pip_chart_controls_new(PipWorkspace *workspace) {
  PipChartControls *self = g_object_new(PIP_TYPE_CHART_CONTROLS, NULL);

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  adw_bin_set_child(self->results, pip_result_picker_new(workspace));
  g_object_bind_property(adw_bin_get_child(self->results), "visible", self->results, "visible",
                         G_BINDING_SYNC_CREATE);
  adw_bin_set_child(self->given, pip_condition_button_new(workspace, &pip_given_role));
  adw_bin_set_child(self->threshold, pip_threshold_field_new(workspace));
  g_binding_group_bind(pip_workspace_get_bindings(workspace), "measure", self->measure, "selected",
                       G_BINDING_DEFAULT);
  refresh(self);
  return GTK_WIDGET(self);
}
