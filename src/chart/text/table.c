#include "chart/text/table.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"
#include "chart/text/csv.h"
#include "chart/text/format.h"
#include "chart/text/view.h"

struct _PipTable {
  PipPlot *plot;
  GPtrArray *panel_rows; /* for each panel, a GArray of its X values */
  GPtrArray *headings;
  GArray *series; /* by column */
  int x_column;
  int decimals;
  gsize n_rows;
  double longest_bar; /* 0 without bars */
};

static void add_column(PipTable *self, const char *heading, int series) {
  g_ptr_array_add(self->headings, g_strdup(heading ? heading : ""));
  g_array_append_val(self->series, series);
}

static void add_series_column(PipTable *self, guint series, gboolean with_title) {
  const char *name = pip_plot_get_series(self->plot, series)->name;
  g_autofree char *titled =
      with_title && series + 1 < self->plot->series->len
          /* Translators: a result and one of its values, over a column: "Stress: 2". */
          ? g_strdup_printf(C_("column", "%s: %s"), self->plot->legend_title, name)
          : NULL;
  add_column(self, titled ? titled : name, series);
}

static int choose_decimals(const PipPlot *plot) {
  /* Averages such as 7.825 are worth a third decimal where that makes all of them exact. */
  gboolean is_number = plot->y_kind == PIP_Y_NUMBER || plot->y_kind == PIP_Y_DIFFERENCE;
  return is_number && pip_plot_choose_decimals(plot, 4) == 3 ? 3
                                                             : pip_plot_choose_decimals(plot, 2);
}

static double find_longest_bar(const PipPlot *plot) {
  double longest = 0;
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    for (guint series = 0; series < plot->series->len; series++) {
      const PipTrace *trace = pip_plot_get_trace(plot, panel, series);
      for (gsize i = 0; i < trace->length; i++)
        longest = fmax(longest, trace->value[i]);
    }
  }
  return longest;
}

PipTable *pip_table_new(const PipPlot *plot, const PipLook *look, PipTableFlags flags) {
  PipTable *self = g_new0(PipTable, 1);
  self->plot = pip_plot_ref(plot);
  self->panel_rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  self->headings = g_ptr_array_new_with_free_func(g_free);
  self->series = g_array_new(FALSE, FALSE, sizeof(int));
  self->decimals = choose_decimals(plot);
  self->longest_bar = plot->listed && plot->y_kind == PIP_Y_CHANCE ? find_longest_bar(plot) : 0;

  g_auto(PipView) view = {0};
  pip_view_init(&view, plot, look, flags & PIP_TABLE_TRIMMED);
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    GArray *rows = pip_view_list_x(&view, panel);
    self->n_rows += rows->len;
    g_ptr_array_add(self->panel_rows, rows);
  }

  if (plot->panels->len > 1)
    add_column(self, _("Panel"), -1);
  self->x_column = self->series->len;
  add_column(self, look && look->x_title ? look->x_title : plot->x_title, -1);
  for (guint series = 0; series < plot->series->len; series++)
    if (view.shown[series])
      add_series_column(self, series, plot->two_way && !(flags & PIP_TABLE_SPANNED));
  return self;
}

void pip_table_free(PipTable *self) {
  if (!self)
    return;
  pip_plot_unref(self->plot);
  g_ptr_array_unref(self->panel_rows);
  g_ptr_array_unref(self->headings);
  g_array_unref(self->series);
  g_free(self);
}

gsize pip_table_count_rows(const PipTable *self) {
  return self->n_rows;
}

int pip_table_count_columns(const PipTable *self) {
  return self->series->len;
}

const char *pip_table_get_heading(const PipTable *self, int column) {
  return g_ptr_array_index(self->headings, column);
}

int pip_table_get_series(const PipTable *self, int column) {
  return g_array_index(self->series, int, column);
}

void pip_table_locate_row(const PipTable *self, gsize row, int *panel, gint64 *x) {
  g_assert(row < self->n_rows);
  for (*panel = 0;; (*panel)++) {
    const GArray *rows = g_ptr_array_index(self->panel_rows, *panel);
    if (row < rows->len) {
      *x = g_array_index(rows, gint64, row);
      return;
    }
    row -= rows->len;
  }
}

char *pip_table_get_cell(const PipTable *self, gsize row, int column) {
  int panel = 0;
  gint64 x = 0;
  pip_table_locate_row(self, row, &panel, &x);
  if (column < self->x_column) {
    const char *title = pip_plot_get_panel(self->plot, panel)->title;
    return g_strdup(title ? title : "");
  }
  if (column == self->x_column)
    return pip_plot_format_x(self->plot, x);
  PipPoint point = {.value = NAN};
  pip_trace_find(pip_plot_get_trace(self->plot, panel, pip_table_get_series(self, column)), x,
                 &point);
  return pip_format_point(self->plot->y_kind, &point, self->decimals);
}

double pip_table_get_bar(const PipTable *self, gsize row, int column) {
  if (self->longest_bar == 0 || column <= self->x_column)
    return -1;
  int panel = 0;
  gint64 x = 0;
  pip_table_locate_row(self, row, &panel, &x);
  PipPoint point = {0};
  const PipTrace *trace = pip_plot_get_trace(self->plot, panel, pip_table_get_series(self, column));
  return pip_trace_find(trace, x, &point) ? point.value / self->longest_bar : 0;
}

static gboolean holds_names(const PipTable *self, int column) {
  return column < self->x_column || (column == self->x_column && self->plot->categories->len);
}

static void append_markdown(GString *out, const char *text, gboolean is_name) {
  g_string_append_c(out, ' ');
  for (const char *c = text; *c; c++) {
    if (is_name && strchr("\\`*_[]<>|&~$", *c))
      g_string_append_c(out, '\\');
    g_string_append_c(out, g_ascii_iscntrl(*c) ? ' ' : *c);
  }
  g_string_append(out, " |");
}

char *pip_table_to_markdown(const PipTable *self) {
  int columns = pip_table_count_columns(self);
  GString *out = g_string_new("|");
  for (int column = 0; column < columns; column++)
    append_markdown(out, pip_table_get_heading(self, column), TRUE);
  g_string_append(out, "\n|");
  for (int column = 0; column < columns; column++)
    g_string_append(out, holds_names(self, column) ? " :-- |" : " --: |");
  for (gsize row = 0; row < self->n_rows; row++) {
    g_string_append(out, "\n|");
    for (int column = 0; column < columns; column++) {
      g_autofree char *cell = pip_table_get_cell(self, row, column);
      append_markdown(out, cell, holds_names(self, column));
    }
  }
  g_string_append_c(out, '\n');
  return g_string_free(out, FALSE);
}

static void append_tsv(GString *out, const char *text, gboolean is_name, gboolean ends_row) {
  /* A spreadsheet reads only the hyphen as a minus. */
  g_autofree char *cell = is_name ? g_strdup(text) : pip_plain_minus(text);
  g_strdelimit(cell, "\t\r\n", ' ');
  /* It would also strip leading quotes, and then run what is within them. */
  gboolean risky = is_name && (pip_csv_looks_like_formula(cell) || cell[0] == '"');
  g_string_append_printf(out, "%s%s%c", risky ? "'" : "", cell, ends_row ? '\n' : '\t');
}

char *pip_table_to_tsv(const PipTable *self) {
  int columns = pip_table_count_columns(self);
  GString *out = g_string_new(NULL);
  for (int column = 0; column < columns; column++)
    append_tsv(out, pip_table_get_heading(self, column), TRUE, column == columns - 1);
  for (gsize row = 0; row < self->n_rows; row++) {
    for (int column = 0; column < columns; column++) {
      g_autofree char *cell = pip_table_get_cell(self, row, column);
      append_tsv(out, cell, holds_names(self, column), column == columns - 1);
    }
  }
  return g_string_free(out, FALSE);
}
