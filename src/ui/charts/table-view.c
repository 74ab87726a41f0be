#include "ui/charts/table-view.h"

#include <glib/gi18n.h>

#include "ui/widgets/text-grid.h"
#include "ui/widgets/util.h"

struct _PipTableView {
  AdwBin parent_instance;
  PipWorkspace *workspace;
  PipTextGrid *sheet;
  PipTable *table;
  PipTableFlags flags;
  guint serial; /* of what the table was made from */
};

G_DEFINE_FINAL_TYPE(PipTableView, pip_table_view, ADW_TYPE_BIN)

static guint made_signal;
static guint read_signal;

static char *get_cell(gpointer data, gsize row, int column, char **note) {
  const PipTable *table = PIP_TABLE_VIEW(data)->table;

  return row == 0 ? g_strdup(pip_table_get_heading(table, column))
                  : pip_table_get_cell(table, row - 1, column);
}

static double get_bar(gpointer data, gsize row, int column) {
  return pip_table_get_bar(PIP_TABLE_VIEW(data)->table, row - 1, column);
}

static double get_shade(gpointer data, gsize row, int column) {
  const PipTable *table = PIP_TABLE_VIEW(data)->table;

  return pip_shading_get_strength(pip_table_get_shading(table),
                                  pip_table_get_shaded_value(table, row - 1, column));
}

static void point_at(gpointer data, gsize row, int column) {
  PipTableView *self = data;
  PipChartUpdater *updater = pip_workspace_get_updater(self->workspace);
  g_autofree char *text = NULL;

  /* While it is out of view, the table falls behind the result. */
  if (row > 0 && self->serial == pip_chart_updater_get_serial(updater)) {
    PipTableOrigin origin = pip_table_locate(self->table, row - 1, column);

    text = pip_chart_result_read_cell(pip_chart_updater_get_result(updater),
                                      pip_chart_updater_get_look(updater), origin.panel,
                                      origin.series, origin.x);
  }
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->sheet), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 text != NULL ? text : "", -1);
  g_signal_emit(self, read_signal, 0, text);
}

static void refresh(PipTableView *self) {
  PipChartUpdater *updater = pip_workspace_get_updater(self->workspace);
  PipTextGridContent content = {.get_cell = get_cell, .data = self, .get_bar = get_bar};
  const PipPlot *plot;

  pip_set_style_class(GTK_WIDGET(self), "stale", pip_chart_updater_is_stale(updater));
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) ||
      self->serial == pip_chart_updater_get_serial(updater))
    return;
  self->serial = pip_chart_updater_get_serial(updater);
  g_clear_pointer(&self->table, pip_table_free);
  plot = pip_chart_result_get_plot(pip_chart_updater_get_result(updater));
  self->table = pip_table_new(plot, pip_chart_updater_get_look(updater), self->flags);
  content.n_rows = pip_table_count_rows(self->table) + 1;
  content.n_columns = pip_table_count_columns(self->table);
  content.n_label_columns = pip_table_count_label_columns(self->table);
  if (plot->style == PIP_PLOT_GRID) {
    content.point_at = point_at;
    content.get_shade = pip_table_get_shading(self->table) != NULL ? get_shade : NULL;
    content.spanner = pip_table_get_spanner(self->table);
  }
  pip_text_grid_set_content(self->sheet, content);
  g_signal_emit(self, made_signal, 0, self->table);
}

static void pip_table_view_finalize(GObject *object) {
  g_clear_pointer(&PIP_TABLE_VIEW(object)->table, pip_table_free);
  G_OBJECT_CLASS(pip_table_view_parent_class)->finalize(object);
}

static void pip_table_view_class_init(PipTableViewClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_table_view_finalize;
  made_signal = g_signal_new("made", PIP_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 1, G_TYPE_POINTER);
  read_signal = g_signal_new("read", PIP_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void pip_table_view_init(PipTableView *self) {
  self->sheet = pip_text_grid_add_to(ADW_BIN(self), _("The chart’s numbers"));
}

GtkWidget *pip_table_view_new(PipWorkspace *workspace, PipTableFlags flags) {
  PipTableView *self = g_object_new(PIP_TYPE_TABLE_VIEW, NULL);

  self->flags = flags;
  self->workspace = pip_workspace_attach(workspace, self, NULL);
  g_signal_connect_object(pip_workspace_get_updater(workspace), "changed", G_CALLBACK(refresh),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
  return GTK_WIDGET(self);
}
