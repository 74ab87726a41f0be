#include "ui/charts/two-way-view.h"

#include "ui/charts/table-view.h"
#include "ui/widgets/util.h"

struct _PipTwoWayView {
  GtkBox parent_instance;
  PipChartUpdater *updater;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkLabel *columns;
  GtkLabel *notes;
};

G_DEFINE_FINAL_TYPE(PipTwoWayView, pip_two_way_view, GTK_TYPE_BOX)

static void refresh(PipTwoWayView *self) {
  PipChartResult *result = pip_chart_updater_get_result(self->updater);
  const PipPlot *plot = result != NULL ? pip_chart_result_get_plot(result) : NULL;
  gboolean shown =
      plot != NULL && pip_plot_is_table(plot) && pip_chart_result_get_obstacle(result) == NULL;

  gtk_widget_set_visible(GTK_WIDGET(self), shown);
  if (!shown)
    return;

  const PipLook *look = pip_chart_updater_get_look(self->updater);
  g_autofree char *description = pip_chart_result_describe(result);
  g_autoptr(GString) notes = g_string_new(NULL);

  for (guint i = 0; i < plot->notes->len; i++)
    g_string_append_printf(notes, "%s%s", i > 0 ? " " : "", (const char *)plot->notes->pdata[i]);
  pip_label_show(self->title, look->title != NULL ? look->title : plot->title);
  pip_label_show(self->subtitle, look->subtitle != NULL ? look->subtitle : plot->subtitle);
  pip_label_show(self->columns, plot->legend_title);
  pip_label_show(self->notes, notes->str);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
}

static GtkLabel *add_label(PipTwoWayView *self, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "lines", 2, "ellipsize",
                                  PANGO_ELLIPSIZE_END, "margin-start", 12, "margin-end", 12, NULL);

  gtk_widget_add_css_class(label, style);
  gtk_box_append(GTK_BOX(self), label);
  return GTK_LABEL(label);
}

static void pip_two_way_view_class_init(PipTwoWayViewClass *klass) {
}

static void pip_two_way_view_init(PipTwoWayView *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "margin-top", 9,
               "margin-bottom", 6, NULL);
}

GtkWidget *pip_two_way_view_new(PipWorkspace *workspace) {
  PipTwoWayView *self = g_object_new(PIP_TYPE_TWO_WAY_VIEW, NULL);
  GtkWidget *table = pip_table_view_new(workspace);

  self->updater = pip_workspace_get_updater(pip_workspace_attach(workspace, self, NULL));
  self->title = add_label(self, "title-4");
  self->subtitle = add_label(self, "dim-label");
  self->columns = add_label(self, "heading");
  gtk_label_set_xalign(self->columns, 0.6F);
  gtk_widget_set_vexpand(table, TRUE);
  gtk_box_append(GTK_BOX(self), table);
  self->notes = add_label(self, "caption");
  g_signal_connect_object(self->updater, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  refresh(self);
  return GTK_WIDGET(self);
}
