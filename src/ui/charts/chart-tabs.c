#include "ui/charts/chart-tabs.h"

#include <glib/gi18n.h>

#include "study/edit.h"
#include "ui/widgets/prompt.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

#define MIN_TAB_CHARS 11

struct _PipChartTabs {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  GtkBox *tabs; /* of bins, which can anchor a prompt, each with a button */
  guint shown_id;
};

G_DEFINE_FINAL_TYPE(PipChartTabs, pip_chart_tabs, GTK_TYPE_BOX)

static void rename_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipChartTabs *self = PIP_CHART_TABS(widget);
  PipChart *chart = pip_workspace_get_chart(self->workspace);

  pip_prompt_rename(pip_box_find_child(self->tabs, chart), _("Name of the Chart"), chart);
}

static void duplicate_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipWorkspace *workspace = PIP_CHART_TABS(widget)->workspace;

  pip_workspace_check_added(workspace,
                            pip_study_duplicate_chart(pip_workspace_get_study(workspace),
                                                      pip_workspace_get_chart(workspace)));
}

static void add_blank_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipWorkspace *workspace = PIP_CHART_TABS(widget)->workspace;

  pip_workspace_check_added(workspace,
                            pip_study_add_blank_chart(pip_workspace_get_study(workspace)));
}

static void move_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipWorkspace *workspace = PIP_CHART_TABS(widget)->workspace;

  pip_workspace_move(workspace, pip_workspace_get_chart(workspace),
                     g_str_equal(name, "tabs.move-earlier") ? -1 : 1);
}

static void remove_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipWorkspace *workspace = PIP_CHART_TABS(widget)->workspace;

  pip_workspace_remove(workspace, pip_workspace_get_chart(workspace));
}

static void tab_clicked_cb(GtkWidget *button, PipChartTabs *self) {
  pip_workspace_set_chart(self->workspace, pip_box_get_item(gtk_widget_get_parent(button)));
}

static void renamed_cb(GtkWidget *button, GParamSpec *spec, PipChart *chart) {
  GtkLabel *label = GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button)));
  const char *name = pip_chart_get_display_name(chart);

  gtk_label_set_text(label, PIP_SHOWN_NAME(name));
  gtk_label_set_width_chars(label, MIN(g_utf8_strlen(name, -1), MIN_TAB_CHARS));
  pip_set_accessible_name(button, name);
  pip_set_tooltip(button, name);
}

static GtkWidget *make_tab(gpointer chart, gpointer self) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 30, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_TAB, NULL);

  g_signal_connect(button, "clicked", G_CALLBACK(tab_clicked_cb), self);
  g_signal_connect_object(chart, "notify::display-name", G_CALLBACK(renamed_cb), button,
                          G_CONNECT_SWAPPED);
  renamed_cb(button, NULL, chart);
  return g_object_new(ADW_TYPE_BIN, "child", button, NULL);
}

static void refresh_tab(GtkWidget *tab, gboolean shown) {
  GtkWidget *button = adw_bin_get_child(ADW_BIN(tab));

  pip_set_style_class(tab, "shown", shown);
  gtk_accessible_update_state(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_STATE_SELECTED, shown, -1);
}

static void refresh(PipChartTabs *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  PipStudy *study = pip_workspace_get_study(self->workspace);
  PipChart *chart = pip_workspace_get_chart(self->workspace);
  guint index = pip_study_get_index(study, chart);

  pip_box_sync(self->tabs, pip_study_get_charts(study), make_tab, self);
  PIP_FOR_EACH_CHILD (tab, self->tabs)
    refresh_tab(tab, pip_box_get_item(tab) == chart);
  if (self->shown_id != pip_part_get_id(chart))
    pip_scroll_into_view(pip_box_find_child(self->tabs, chart));
  self->shown_id = pip_part_get_id(chart);

  gtk_widget_action_set_enabled(widget, "tabs.move-earlier", index > 0);
  gtk_widget_action_set_enabled(widget, "tabs.move-later",
                                index + 1 < pip_study_get_n_charts(study));
  gtk_widget_action_set_enabled(widget, "tabs.remove", pip_study_get_n_charts(study) > 1);
}

static void pip_chart_tabs_class_init(PipChartTabsClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/chart-tabs.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipChartTabs, tabs);
  gtk_widget_class_install_action(widget_class, "tabs.add-blank", NULL, add_blank_action);
  gtk_widget_class_install_action(widget_class, "tabs.rename", NULL, rename_action);
  gtk_widget_class_install_action(widget_class, "tabs.duplicate", NULL, duplicate_action);
  gtk_widget_class_install_action(widget_class, "tabs.move-earlier", NULL, move_action);
  gtk_widget_class_install_action(widget_class, "tabs.move-later", NULL, move_action);
  gtk_widget_class_install_action(widget_class, "tabs.remove", NULL, remove_action);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F2, 0, "tabs.rename", NULL);
}

static void pip_chart_tabs_init(PipChartTabs *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_name_after_tooltips(GTK_WIDGET(self));
}

GtkWidget *pip_chart_tabs_new(PipWorkspace *workspace) {
  PipChartTabs *self = g_object_new(PIP_TYPE_CHART_TABS, NULL);

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  refresh(self);
  return GTK_WIDGET(self);
}
