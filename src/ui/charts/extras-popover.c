#include "ui/charts/extras-popover.h"

#include <glib/gi18n.h>

#include "ui/charts/annotation-list.h"
#include "ui/charts/number-bindings.h"
#include "ui/widgets/form-row.h"
#include "ui/widgets/util.h"

#define USUAL_PLAYTEST_ROLLS 30

struct _PipExtrasPopover {
  GtkPopover parent_instance;
  PipWorkspace *workspace;
  GtkBox *groups;
  GtkWidget *annotations;
  GtkWidget *form; /* of one annotation, in place of the groups; or NULL */
  GtkWidget *design_group;
  GtkWidget *design_range;
  GtkWidget *design_low;
  GtkWidget *design_high;
  GtkWidget *interval_group;
  GtkWidget *has_interval;
  GtkWidget *interval;
  GtkWidget *crossover_group;
  GtkWidget *crossovers;
  GtkWidget *playtest_group;
  GtkWidget *playtest;
  GtkWidget *playtest_rolls;
  GtkWidget *playtest_seed;
};

G_DEFINE_FINAL_TYPE(PipExtrasPopover, pip_extras_popover, GTK_TYPE_POPOVER)

static void roll_again_cb(PipExtrasPopover *self) {
  PipChart *chart = pip_workspace_get_chart(self->workspace);

  g_object_set(chart, "playtest-seed", pip_chart_get_spec(chart)->playtest_seed + 1, NULL);
}

/* A group is its controls, and then the reason that shows while they do not apply. */
static void enable_group(GtkWidget *group, gboolean applies, const char *reason) {
  gtk_widget_set_sensitive(group, applies);
  pip_label_show(GTK_LABEL(gtk_widget_get_last_child(group)), applies ? NULL : reason);
}

static void show_groups(PipExtrasPopover *self, gboolean shown) {
  PIP_FOR_EACH_CHILD (group, self->groups)
    gtk_widget_set_visible(group, shown);
}

static void close_form(PipExtrasPopover *self) {
  if (self->form == NULL)
    return;
  show_groups(self, TRUE);
  if (pip_has_focus_within(self->form))
    gtk_widget_grab_focus(gtk_widget_get_last_child(self->annotations));
  gtk_box_remove(self->groups, g_steal_pointer(&self->form));
}

static void open_form(PipExtrasPopover *self, GtkWidget *form) {
  show_groups(self, FALSE);
  self->form = form;
  gtk_box_append(self->groups, form);
  g_signal_connect_object(form, "done", G_CALLBACK(close_form), self, G_CONNECT_SWAPPED);
  gtk_widget_grab_focus(form);
}

static void refresh(PipExtrasPopover *self) {
  PipChart *chart = pip_workspace_get_chart(self->workspace);
  PipChartUses uses = pip_chart_get_uses(chart);
  gboolean is_grid = pip_chart_get_spec(chart)->style == PIP_CHART_GRID;
  const char *not_for_grid = _("Not for a grid. Choose Lines or Bars.");
  PipChartUses lost = is_grid ? pip_chart_get_measure(chart)->uses : 0;

  close_form(self);
  enable_group(self->design_group, (uses & PIP_CHART_USES_DESIGN_RANGE) != 0,
               lost & PIP_CHART_USES_DESIGN_RANGE ? not_for_grid : _("For charts of a chance."));
  enable_group(self->interval_group, (uses & PIP_CHART_USES_INTERVAL) != 0,
               _("For charts of the average."));
  enable_group(
      self->crossover_group, (uses & PIP_CHART_USES_CROSSOVERS) != 0,
      lost & PIP_CHART_USES_CROSSOVERS
          ? not_for_grid
          : _("For At least and At most, and for a chance, average or median along a knob."));
  enable_group(self->playtest_group, (uses & PIP_CHART_USES_PLAYTEST) != 0,
               _("Not for this kind of chart, nor for scripts."));
}

static void pip_extras_popover_class_init(PipExtrasPopoverClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  g_type_ensure(PIP_TYPE_FORM_ROW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/extras-popover.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, groups);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, design_group);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, design_range);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, design_low);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, design_high);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, interval_group);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, has_interval);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, interval);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, crossover_group);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, crossovers);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, playtest_group);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, playtest);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, playtest_rolls);
  gtk_widget_class_bind_template_child(widget_class, PipExtrasPopover, playtest_seed);
  gtk_widget_class_bind_template_callback(widget_class, roll_again_cb);
}

static void pip_extras_popover_init(PipExtrasPopover *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_form_rows_name_controls(GTK_WIDGET(self));
}

GtkWidget *pip_extras_popover_new(PipWorkspace *workspace) {
  PipExtrasPopover *self = g_object_new(PIP_TYPE_EXTRAS_POPOVER, NULL);
  GBindingGroup *bindings = pip_workspace_get_bindings(workspace);
  double usual_interval = PIP_REPORT_OPTIONS_DEFAULT.interval;

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  g_binding_group_bind(bindings, "design-range", self->design_range, "active",
                       G_BINDING_BIDIRECTIONAL);
  pip_bind_spin(workspace, "design-low", self->design_low, 100, 0);
  pip_bind_spin(workspace, "design-high", self->design_high, 100, 0);
  pip_bind_switch(workspace, "interval", self->has_interval, usual_interval);
  pip_bind_spin(workspace, "interval", self->interval, 100, usual_interval);
  g_binding_group_bind(bindings, "crossovers", self->crossovers, "active", G_BINDING_BIDIRECTIONAL);
  pip_bind_switch(workspace, "playtest-rolls", self->playtest, USUAL_PLAYTEST_ROLLS);
  pip_bind_spin(workspace, "playtest-rolls", self->playtest_rolls, 1, USUAL_PLAYTEST_ROLLS);
  pip_bind_spin(workspace, "playtest-seed", self->playtest_seed, 1, 0);
  self->annotations = pip_annotation_list_new(workspace);
  gtk_box_append(self->groups, self->annotations);
  g_signal_connect_swapped(self->annotations, "form-wanted", G_CALLBACK(open_form), self);
  g_signal_connect(self, "closed", G_CALLBACK(close_form), NULL);
  refresh(self);
  return GTK_WIDGET(self);
}
