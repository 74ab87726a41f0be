#include "ui/charts/compare-popover.h"

#include <glib/gi18n.h>

#include "ui/charts/spread-chooser.h"
#include "ui/sidebar/knob-words.h"
#include "ui/widgets/form-row.h"
#include "ui/widgets/util.h"

struct _PipComparePopover {
  GtkPopover parent_instance;
  PipWorkspace *workspace;
  PipChooser *compare;
  GtkWidget *baseline_row;
  PipChooser *baseline;
  GtkBox *rolls;
  GtkWidget *knob_section;
  PipChooser *series;
  PipChooser *panels;
  GtkBox *pins;
};

G_DEFINE_FINAL_TYPE(PipComparePopover, pip_compare_popover, GTK_TYPE_POPOVER)

static PipChart *get_chart(PipComparePopover *self) {
  return pip_workspace_get_chart(self->workspace);
}

static void compare_chosen_cb(PipComparePopover *self, guint index) {
  g_object_set(get_chart(self), "compare", index, NULL);
}

static void baseline_chosen_cb(PipComparePopover *self, guint index) {
  PipRoll *roll = pip_study_get_roll(pip_workspace_get_study(self->workspace), index);

  g_object_set(get_chart(self), "baseline", pip_part_get_id(roll), NULL);
}

static void spread_chosen_cb(PipComparePopover *self, guint index, PipChooser *chooser) {
  pip_spread_chooser_apply(self->workspace,
                           chooser == self->series ? PIP_SPREAD_SERIES : PIP_SPREAD_PANELS, index);
}

static void roll_toggled_cb(GtkCheckButton *check, PipComparePopover *self) {
  pip_chart_set_includes_roll(get_chart(self), pip_box_get_item(GTK_WIDGET(check)),
                              gtk_check_button_get_active(check));
}

static GtkWidget *make_roll_check(gpointer roll, gpointer self) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", 36, NULL);
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, NULL);

  g_signal_connect(check, "toggled", G_CALLBACK(roll_toggled_cb), self);
  return check;
}

/* The values on offer as a pin. Of a very long range, those that the knob has just now. */
static GArray *list_pin_values(PipChart *chart, PipKnob *knob) {
  GArray *values = g_array_new(FALSE, FALSE, sizeof(gint64));
  gint64 pin;
  gboolean pin_missing = pip_chart_get_pin(chart, pip_knob_get_name(knob), &pin);
  gboolean all = pip_knob_get_n_values(knob) <= PIP_MAX_VALUE_ROWS;

  for (guint i = 0; i < (all ? pip_knob_get_n_values(knob) : 1); i++) {
    gint64 value = all ? pip_knob_get_nth_value(knob, i) : pip_knob_get_value(knob);

    g_array_append_val(values, value);
    pin_missing = pin_missing && value != pin;
  }
  if (pin_missing)
    g_array_append_val(values, pin);
  return values;
}

static void pin_chosen_cb(GtkWidget *chooser, guint index, PipComparePopover *self) {
  PipKnob *knob = pip_box_get_item(gtk_widget_get_parent(chooser));
  g_autoptr(GArray) values = list_pin_values(get_chart(self), knob);

  if (index == 0)
    pip_chart_unpin(get_chart(self), pip_knob_get_name(knob));
  else
    pip_chart_pin(get_chart(self), pip_knob_get_name(knob),
                  g_array_index(values, gint64, index - 1));
}

static GtkWidget *make_pin_row(gpointer knob, gpointer self) {
  GtkWidget *chooser = pip_chooser_new();

  g_signal_connect(chooser, "chosen", G_CALLBACK(pin_chosen_cb), self);
  return pip_form_row_new("", chooser);
}

static void refresh_pin(GtkWidget *row, PipChart *chart) {
  PipKnob *knob = pip_box_get_item(row);
  PipChooser *chooser = PIP_CHOOSER(gtk_widget_get_last_child(row));
  g_autoptr(GArray) values = list_pin_values(chart, knob);
  gboolean swept = pip_chart_find_spread(chart, knob) != PIP_SPREAD_NONE;
  g_autofree char *role = pip_knob_describe_role(knob, chart);
  gint64 pin;
  gboolean pinned = !swept && pip_chart_get_pin(chart, pip_knob_get_name(knob), &pin);
  guint selected = 0;

  pip_form_row_set_title(PIP_FORM_ROW(row), pip_knob_get_title(knob));
  gtk_widget_set_sensitive(row, !swept);
  pip_chooser_add(chooser, swept ? role : _("Follow the Slider"), NULL);
  for (guint i = 0; i < values->len; i++) {
    g_autofree char *label = pip_knob_format_value(knob, g_array_index(values, gint64, i));

    pip_chooser_add(chooser, label, NULL);
    if (pinned && pin == g_array_index(values, gint64, i))
      selected = i + 1;
  }
  pip_chooser_commit(chooser, selected);
}

static void refresh_rolls(PipComparePopover *self, PipStudy *study, PipChart *chart) {
  PipRoll *baseline = pip_chart_get_baseline(chart);

  pip_box_sync(self->rolls, pip_study_get_rolls(study), make_roll_check, self);
  PIP_FOR_EACH_CHILD (check, self->rolls) {
    PipRoll *roll = pip_box_get_item(check);
    const char *name = pip_roll_get_display_name(roll);

    pip_label_show(GTK_LABEL(gtk_check_button_get_child(GTK_CHECK_BUTTON(check))), name);
    pip_set_accessible_name(check, name);
    PIP_UNHEARD (check, self)
      gtk_check_button_set_active(GTK_CHECK_BUTTON(check), pip_chart_includes_roll(chart, roll));
    pip_chooser_add(self->baseline, name, NULL);
  }
  pip_chooser_commit(self->baseline, baseline != NULL ? pip_study_get_index(study, baseline) : 0);
  gtk_widget_set_sensitive(self->baseline_row, baseline != NULL);
}

static void refresh(PipComparePopover *self) {
  PipStudy *study = pip_workspace_get_study(self->workspace);
  PipChart *chart = get_chart(self);
  gboolean compares = !(pip_chart_get_uses(chart) & PIP_CHART_USES_AGAINST);

  refresh_rolls(self, study, chart);
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->compare)), compares);
  gtk_widget_set_visible(self->baseline_row, compares);

  gtk_widget_set_visible(self->knob_section, pip_study_get_n_knobs(study) > 0);
  pip_spread_chooser_refresh(self->series, self->workspace, PIP_SPREAD_SERIES, _("Roll"));
  pip_spread_chooser_refresh(self->panels, self->workspace, PIP_SPREAD_PANELS, _("No panels"));
  pip_box_sync(self->pins, pip_study_get_knobs(study), make_pin_row, self);
  PIP_FOR_EACH_CHILD (row, self->pins)
    refresh_pin(row, chart);
}

static void changed_cb(PipComparePopover *self) {
  if (gtk_widget_get_visible(GTK_WIDGET(self)))
    refresh(self);
}

static void pip_compare_popover_show(GtkWidget *widget) {
  refresh(PIP_COMPARE_POPOVER(widget));
  GTK_WIDGET_CLASS(pip_compare_popover_parent_class)->show(widget);
}

static void pip_compare_popover_class_init(PipComparePopoverClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  widget_class->show = pip_compare_popover_show;
  g_type_ensure(PIP_TYPE_FORM_ROW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/compare-popover.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipComparePopover, compare);
  gtk_widget_class_bind_template_child(widget_class, PipComparePopover, baseline_row);
  gtk_widget_class_bind_template_child(widget_class, PipComparePopover, baseline);
  gtk_widget_class_bind_template_child(widget_class, PipComparePopover, rolls);
  gtk_widget_class_bind_template_child(widget_class, PipComparePopover, knob_section);
  gtk_widget_class_bind_template_child(widget_class, PipComparePopover, series);
  gtk_widget_class_bind_template_child(widget_class, PipComparePopover, panels);
  gtk_widget_class_bind_template_child(widget_class, PipComparePopover, pins);
  gtk_widget_class_bind_template_callback(widget_class, compare_chosen_cb);
  gtk_widget_class_bind_template_callback(widget_class, baseline_chosen_cb);
  gtk_widget_class_bind_template_callback(widget_class, spread_chosen_cb);
}

static void pip_compare_popover_init(PipComparePopover *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_form_rows_name_controls(GTK_WIDGET(self));
  for (const PipChoice *choice = pip_compare_choices; choice->key != NULL; choice++)
    pip_chooser_add(self->compare, _(choice->label), NULL);
  pip_chooser_commit(self->compare, 0);
}

GtkWidget *pip_compare_popover_new(PipWorkspace *workspace) {
  PipComparePopover *self = g_object_new(PIP_TYPE_COMPARE_POPOVER, NULL);

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(changed_cb));
  g_binding_group_bind(pip_workspace_get_bindings(workspace), "compare", self->compare, "selected",
                       G_BINDING_DEFAULT);
  return GTK_WIDGET(self);
}
