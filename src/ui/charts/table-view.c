#include "ui/charts/table-view.h"

#include <glib/gi18n.h>

#include "chart/text/table.h"
#include "ui/widgets/text-grid.h"
#include "ui/widgets/util.h"

struct _PipTableView {
  AdwBin parent_instance;
  PipWorkspace *workspace;
  PipTextGrid *sheet;
  PipTable *table;
  guint serial; /* of what the table was made from */
};

G_DEFINE_FINAL_TYPE(PipTableView, pip_table_view, ADW_TYPE_BIN)

static char *get_cell(gpointer table, gsize row, int column, char **note) {
  return row == 0 ? g_strdup(pip_table_get_heading(table, column))
                  : pip_table_get_cell(table, row - 1, column);
}

static double get_bar(gpointer table, gsize row, int column) {
  return pip_table_get_bar(table, row - 1, column);
}

static void refresh(PipTableView *self) {
  PipChartUpdater *updater = pip_workspace_get_updater(self->workspace);
  PipTextGridContent content = {.get_cell = get_cell, .get_bar = get_bar};

  pip_set_style_class(GTK_WIDGET(self), "stale", pip_chart_updater_is_stale(updater));
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) ||
      self->serial == pip_chart_updater_get_serial(updater))
    return;
  self->serial = pip_chart_updater_get_serial(updater);
  g_clear_pointer(&self->table, pip_table_free);
  self->table = pip_table_new(pip_chart_result_get_plot(pip_chart_updater_get_result(updater)),
                              pip_chart_updater_get_look(updater), PIP_TABLE_SPANNED);
  content.data = self->table;
  content.n_rows = pip_table_count_rows(self->table) + 1;
  content.n_columns = pip_table_count_columns(self->table);
  while (content.n_label_columns < content.n_columns &&
         pip_table_get_series(self->table, content.n_label_columns) < 0)
    content.n_label_columns++;
  pip_text_grid_set_content(self->sheet, content);
}

static void pip_table_view_finalize(GObject *object) {
  g_clear_pointer(&PIP_TABLE_VIEW(object)->table, pip_table_free);
  G_OBJECT_CLASS(pip_table_view_parent_class)->finalize(object);
}

static void pip_table_view_class_init(PipTableViewClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_table_view_finalize;
}

static void pip_table_view_init(PipTableView *self) {
  self->sheet = pip_text_grid_add_to(ADW_BIN(self), _("The chart’s numbers"));
}

GtkWidget *pip_table_view_new(PipWorkspace *workspace) {
  PipTableView *self = g_object_new(PIP_TYPE_TABLE_VIEW, NULL);

  self->workspace = pip_workspace_attach(workspace, self, NULL);
  g_signal_connect_object(pip_workspace_get_updater(workspace), "changed", G_CALLBACK(refresh),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
  return GTK_WIDGET(self);
}
