#include "ui/charts/numbers-popover.h"

#include <glib/gi18n.h>

#include "chart/text/numerals.h"
#include "ui/widgets/chooser.h"
#include "ui/widgets/form-row.h"
#include "ui/widgets/util.h"

struct _PipNumbersPopover {
  GtkPopover parent_instance;
  PipWorkspace *workspace;
  PipChooser *chances;
  PipChooser *decimals;
  GtkSwitch *percent_sign;
  GtkSwitch *shading;
};

G_DEFINE_FINAL_TYPE(PipNumbersPopover, pip_numbers_popover, GTK_TYPE_POPOVER)

static PipChart *get_chart(PipNumbersPopover *self) {
  return pip_workspace_get_chart(self->workspace);
}

static void chosen_cb(PipNumbersPopover *self, guint index, PipChooser *chooser) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(get_chart(self)));
  const char *key = chooser == self->chances ? "chances" : "decimals";

  pip_look_set(look, key, pip_look_list_nicks(key)[index], NULL);
  pip_chart_set_look(get_chart(self), look);
}

static void switched_cb(PipNumbersPopover *self, GParamSpec *spec, GtkSwitch *control) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(get_chart(self)));

  if (control == self->shading)
    look->shading = gtk_switch_get_active(control);
  else
    look->no_percent_sign = !gtk_switch_get_active(control);
  pip_chart_set_look(get_chart(self), look);
}

static void enable_row(gpointer control, gboolean applies) {
  gtk_widget_set_sensitive(gtk_widget_get_parent(control), applies);
}

static void refresh(PipNumbersPopover *self) {
  const PipLook *look = pip_chart_get_look(get_chart(self));
  PipChartResult *result = pip_chart_updater_get_result(pip_workspace_get_updater(self->workspace));
  const PipPlot *plot = result != NULL ? pip_chart_result_get_plot(result) : NULL;

  g_object_set(self->chances, "selected", look->chances, NULL);
  g_object_set(self->decimals, "selected", look->has_decimals ? look->decimals + 1 : 0, NULL);
  PIP_UNHEARD (self->percent_sign, self)
    gtk_switch_set_active(self->percent_sign, !look->no_percent_sign);
  PIP_UNHEARD (self->shading, self)
    gtk_switch_set_active(self->shading, look->shading);
  if (plot == NULL)
    return;
  enable_row(self->chances, plot->y_kind == PIP_Y_CHANCE);
  enable_row(self->percent_sign, pip_numerals_have_percent(plot, look));
  enable_row(self->shading, plot->style == PIP_PLOT_GRID);
}

static PipChooser *add_chooser(PipNumbersPopover *self, const char *title, GStrv labels) {
  GtkWidget *chooser = pip_chooser_new();

  for (char **label = labels; *label != NULL; label++)
    pip_chooser_add(PIP_CHOOSER(chooser), *label, NULL);
  pip_chooser_commit(PIP_CHOOSER(chooser), 0);
  g_signal_connect_swapped(chooser, "chosen", G_CALLBACK(chosen_cb), self);
  gtk_box_append(GTK_BOX(gtk_popover_get_child(GTK_POPOVER(self))),
                 pip_form_row_new(title, chooser));
  return PIP_CHOOSER(chooser);
}

static GtkSwitch *add_switch(PipNumbersPopover *self, const char *title) {
  GtkWidget *control = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);

  g_signal_connect_swapped(control, "notify::active", G_CALLBACK(switched_cb), self);
  gtk_box_append(GTK_BOX(gtk_popover_get_child(GTK_POPOVER(self))),
                 pip_form_row_new(title, control));
  return GTK_SWITCH(control);
}

static void pip_numbers_popover_class_init(PipNumbersPopoverClass *klass) {
}

static void pip_numbers_popover_init(PipNumbersPopover *self) {
  GtkWidget *form = gtk_box_new(GTK_ORIENTATION_VERTICAL, 9);
  g_auto(GStrv) forms = pip_list_chance_forms();
  g_auto(GStrv) decimals = pip_list_decimals_choices();

  gtk_widget_add_css_class(form, "popover-form");
  gtk_popover_set_child(GTK_POPOVER(self), form);
  self->chances = add_chooser(self, _("Chances as"), forms);
  self->decimals = add_chooser(self, _("Decimals"), decimals);
  self->percent_sign = add_switch(self, _("Percent sign"));
  self->shading = add_switch(self, _("Shading in grids"));
}

static void create_cb(GtkMenuButton *button, gpointer workspace) {
  PipNumbersPopover *self;

  if (gtk_menu_button_get_popover(button) != NULL)
    return;
  self = g_object_new(PIP_TYPE_NUMBERS_POPOVER, NULL);
  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  g_signal_connect_object(pip_workspace_get_updater(workspace), "changed", G_CALLBACK(refresh),
                          self, G_CONNECT_SWAPPED);
  refresh(self);
  gtk_menu_button_set_popover(button, GTK_WIDGET(self));
}

void pip_numbers_popover_attach(GtkMenuButton *button, PipWorkspace *workspace) {
  gtk_menu_button_set_create_popup_func(button, create_cb, workspace, NULL);
}
