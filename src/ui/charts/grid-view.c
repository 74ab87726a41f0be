#include "ui/charts/grid-view.h"

#include <glib/gi18n.h>

#include "ui/charts/table-view.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

struct _PipGridView {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  PipChartUpdater *updater;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkLabel *readout;
  GtkWidget *show_hidden;
  GtkLabel *notes;
};

G_DEFINE_FINAL_TYPE(PipGridView, pip_grid_view, GTK_TYPE_BOX)

static void refresh(PipGridView *self) {
  PipChartResult *result = pip_chart_updater_get_result(self->updater);
  const PipPlot *plot = result != NULL ? pip_chart_result_get_plot(result) : NULL;
  gboolean shown =
      plot != NULL && pip_plot_is_table(plot) && pip_chart_result_get_obstacle(result) == NULL;

  gtk_widget_set_visible(GTK_WIDGET(self), shown);
}

static void append_notes(GString *text, const GPtrArray *notes) {
  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", (const char *)notes->pdata[i]);
}

/* There is no legend to bring a series back. */
static gboolean has_hidden_rows(const PipPlot *plot, const PipLook *look) {
  g_auto(PipView) view = {0};

  pip_view_init(&view, plot, look, FALSE);
  for (guint series = 0; series < plot->series->len; series++)
    if (!view.shown[series])
      return TRUE;
  return FALSE;
}

static void made_cb(PipGridView *self, const PipTable *table) {
  PipChartResult *result = pip_chart_updater_get_result(self->updater);
  const PipPlot *plot = pip_chart_result_get_plot(result);
  const PipLook *look = pip_chart_updater_get_look(self->updater);
  g_autofree char *description = pip_chart_result_describe(result);
  g_autofree char *subtitle = pip_table_compose_subtitle(table);
  g_autoptr(GPtrArray) own_notes = pip_table_list_notes(table);
  g_autoptr(GString) notes = g_string_new(NULL);

  append_notes(notes, plot->notes);
  append_notes(notes, own_notes);
  pip_label_show(self->title, look->title != NULL ? look->title : plot->title);
  pip_label_show(self->subtitle, subtitle);
  pip_label_show(self->notes, notes->str);
  gtk_widget_set_visible(GTK_WIDGET(self->readout), plot->style == PIP_PLOT_GRID);
  gtk_widget_set_visible(self->show_hidden, has_hidden_rows(plot, look));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
}

/* The line keeps its place while it is empty, so that the cells hold still under the pointer. */
static void read_cb(PipGridView *self, const char *text) {
  gtk_label_set_text(self->readout, text != NULL ? PIP_SHOWN(text) : "");
}

static void show_hidden_cb(PipGridView *self) {
  PipChart *chart = pip_workspace_get_chart(self->workspace);
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));

  pip_look_set(look, "hidden-series", NULL, NULL);
  gtk_widget_child_focus(GTK_WIDGET(self), GTK_DIR_TAB_BACKWARD);
  pip_chart_set_look(chart, look);
}

static GtkLabel *add_label(PipGridView *self, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "lines", 2, "ellipsize",
                                  PANGO_ELLIPSIZE_END, "margin-start", 12, "margin-end", 12, NULL);

  gtk_widget_add_css_class(label, style);
  gtk_box_append(GTK_BOX(self), label);
  return GTK_LABEL(label);
}

static void pip_grid_view_class_init(PipGridViewClass *klass) {
}

static void pip_grid_view_init(PipGridView *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "margin-top", 9,
               "margin-bottom", 6, NULL);
}

GtkWidget *pip_grid_view_new(PipWorkspace *workspace) {
  PipGridView *self = g_object_new(PIP_TYPE_GRID_VIEW, NULL);
  GtkWidget *table =
      pip_table_view_new(workspace, PIP_TABLE_TRIMMED | PIP_TABLE_SPANNED | PIP_TABLE_SUBTITLED);

  self->workspace = pip_workspace_attach(workspace, self, NULL);
  self->updater = pip_workspace_get_updater(workspace);
  self->title = add_label(self, "title-4");
  self->subtitle = add_label(self, "dim-label");
  gtk_widget_set_vexpand(table, TRUE);
  gtk_box_append(GTK_BOX(self), table);
  self->readout = add_label(self, "numeric");
  self->notes = add_label(self, "caption");
  self->show_hidden = g_object_new(GTK_TYPE_BUTTON, "label", _("Show Hidden Rows"), "halign",
                                   GTK_ALIGN_START, "margin-start", 12, "visible", FALSE, NULL);
  gtk_widget_add_css_class(self->show_hidden, "chip");
  gtk_box_append(GTK_BOX(self), self->show_hidden);
  g_signal_connect_swapped(self->show_hidden, "clicked", G_CALLBACK(show_hidden_cb), self);
  g_signal_connect_object(table, "made", G_CALLBACK(made_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(table, "read", G_CALLBACK(read_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->updater, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  refresh(self);
  return GTK_WIDGET(self);
}
