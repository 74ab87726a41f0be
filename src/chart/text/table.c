#include <math.h>

#include "chart/text/format.h"
#include "chart/text/table-private.h"

static void section_clear(gpointer data) {
  PipTableSection *section = data;
  g_free(section->title);
  g_array_unref(section->rows);
}

static PipTableSection *get_section(const PipTable *self, int index) {
  return &g_array_index(self->sections, PipTableSection, index);
}

/* Takes the rows. */
static void add_section(PipTable *self, int panel, const char *group, GArray *rows) {
  const char *title = pip_plot_get_panel(self->plot, panel)->title;
  gboolean titled = title && *title;
  PipTableSection section = {
      g_strconcat(titled ? title : "", titled && group ? " · " : "", group, NULL), panel,
      self->n_rows, rows};
  g_array_append_val(self->sections, section);
  self->n_rows += rows->len;
}

static GArray *indexes_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(gint64));
}

/* In a grid, a playtest's row follows the one that it samples. */
static GArray *list_series(const PipTable *self) {
  GArray *listed = indexes_new();
  for (gint64 series = 0; series < self->plot->series->len; series++) {
    int sampled = pip_plot_get_series(self->plot, series)->sample_of;
    guint place = listed->len;
    while (self->view.shown[series] && self->is_grid && sampled >= 0 &&
           g_array_index(listed, gint64, place - 1) != sampled)
      place--;
    if (self->view.shown[series])
      g_array_insert_val(listed, place, series);
  }
  return listed;
}

static const char *get_group(const PipTable *self, const GArray *series, guint index) {
  return pip_plot_get_series(self->plot, g_array_index(series, gint64, index))->group;
}

static void arrange_grid(PipTable *self) {
  g_autoptr(GArray) series = list_series(self);
  for (guint panel = 0; panel < self->plot->panels->len; panel++) {
    for (guint first = 0, end = 0; first < series->len; first = end) {
      const char *group = get_group(self, series, first);
      while (end < series->len && g_strcmp0(get_group(self, series, end), group) == 0)
        end++;
      add_section(
          self, panel, group,
          g_array_append_vals(indexes_new(), &g_array_index(series, gint64, first), end - first));
    }
  }
  self->columns = pip_view_list_x(&self->view, PIP_ALL_PANELS);
  self->shading = pip_shading_measure(&self->view);
}

static void arrange_list(PipTable *self) {
  for (guint panel = 0; panel < self->plot->panels->len; panel++)
    add_section(self, panel, NULL, pip_view_list_x(&self->view, panel));
  self->columns = list_series(self);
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
  self->look = pip_look_copy(look);
  if (flags & PIP_TABLE_IN_PERCENT)
    self->look->chances = PIP_CHANCES_PERCENT;
  self->flags = flags;
  self->is_grid = plot->style == PIP_PLOT_GRID;
  /* A sum of 100% leaves little for each pair of results. */
  self->numerals = self->is_grid && !plot->has_totals ? pip_numerals_at_a_glance(plot, self->look)
                                                      : pip_numerals_in_detail(plot, self->look);
  self->longest_bar = plot->listed && plot->y_kind == PIP_Y_CHANCE ? find_longest_bar(plot) : 0;
  self->sections = g_array_new(FALSE, FALSE, sizeof(PipTableSection));
  g_array_set_clear_func(self->sections, section_clear);
  pip_view_init(&self->view, plot, look, flags & PIP_TABLE_TRIMMED);
  (self->is_grid ? arrange_grid : arrange_list)(self);

  gboolean grouped = plot->series->len > 0 && pip_plot_get_series(plot, 0)->group;
  self->n_labels = 1 + (plot->panels->len > 1 || grouped);
  self->headings = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_set_size(self->headings, pip_table_count_columns(self));
  return self;
}

void pip_table_free(PipTable *self) {
  if (!self)
    return;
  pip_view_clear(&self->view);
  pip_plot_unref(self->plot);
  pip_look_free(self->look);
  g_array_unref(self->sections);
  g_array_unref(self->columns);
  g_ptr_array_unref(self->headings);
  g_free(self);
}

gsize pip_table_count_rows(const PipTable *self) {
  return self->n_rows;
}

int pip_table_count_columns(const PipTable *self) {
  return self->n_labels + self->columns->len;
}

int pip_table_count_label_columns(const PipTable *self) {
  return self->n_labels;
}

gboolean pip_table_holds_names(const PipTable *self, int column) {
  return column < self->n_labels - !(self->is_grid || self->plot->categories->len);
}

int pip_table_count_sections(const PipTable *self) {
  return self->sections->len;
}

int pip_table_find_section(const PipTable *self, gsize row) {
  g_assert(row < self->n_rows);
  int index = 0;
  while (row >= get_section(self, index)->first_row + get_section(self, index)->rows->len)
    index++;
  return index;
}

const char *pip_table_get_section_title(const PipTable *self, int section) {
  return get_section(self, section)->title;
}

/* Its series or its X. */
static gint64 get_row(const PipTable *self, gsize row, int *panel) {
  const PipTableSection *section = get_section(self, pip_table_find_section(self, row));
  if (panel)
    *panel = section->panel;
  return g_array_index(section->rows, gint64, row - section->first_row);
}

gboolean pip_table_is_total_row(const PipTable *self, gsize row) {
  return self->plot->has_totals && get_row(self, row, NULL) + 1 == self->plot->series->len;
}

gboolean pip_table_is_total_column(const PipTable *self, int column) {
  return self->plot->has_totals && column + 1 == pip_table_count_columns(self);
}

PipTableOrigin pip_table_locate(const PipTable *self, gsize row, int column) {
  g_assert(column >= self->n_labels);
  int panel = 0;
  gint64 down = get_row(self, row, &panel);
  gint64 across = g_array_index(self->columns, gint64, column - self->n_labels);
  return self->is_grid ? (PipTableOrigin){panel, (int)down, across}
                       : (PipTableOrigin){panel, (int)across, down};
}

PipPoint pip_table_get_point(const PipTable *self, gsize row, int column) {
  PipTableOrigin origin = pip_table_locate(self, row, column);
  PipPoint point = {origin.x, NAN};
  pip_trace_find(pip_plot_get_trace(self->plot, origin.panel, origin.series), origin.x, &point);
  return point;
}

char *pip_table_get_cell(const PipTable *self, gsize row, int column) {
  if (column >= self->n_labels) {
    PipPoint point = pip_table_get_point(self, row, column);
    return point.has_interval
               ? pip_format_point(self->plot->y_kind, &point, self->numerals.decimals)
               : pip_numerals_format(&self->numerals, &point);
  }
  if (column + 1 < self->n_labels)
    return g_strdup(pip_table_get_section_title(self, pip_table_find_section(self, row)));
  if (!self->is_grid)
    return pip_plot_format_x(self->plot, get_row(self, row, NULL));
  const PipSeries *series = pip_plot_get_series(self->plot, (int)get_row(self, row, NULL));
  return g_strdup(series->member ? series->member : series->name);
}

double pip_table_get_bar(const PipTable *self, gsize row, int column) {
  if (self->longest_bar == 0 || column < self->n_labels)
    return -1;
  return fmax(pip_table_get_point(self, row, column).value / self->longest_bar, 0);
}

const PipShading *pip_table_get_shading(const PipTable *self) {
  return self->is_grid && self->look->shading ? &self->shading : NULL;
}

double pip_table_get_shaded_value(const PipTable *self, gsize row, int column) {
  if (column < self->n_labels || pip_table_is_total_row(self, row) ||
      pip_table_is_total_column(self, column))
    return NAN;
  return pip_table_get_point(self, row, column).value;
}
