#include <math.h>

#include "chart/layout/layout-private.h"

/* In ems. */
#define SWATCH_GAP 0.4
#define COLUMN_GAP 1.1
#define ROW_GAP 0.2

/* A grid of entries, filled row by row. */
typedef struct {
  GArray *labels; /* measured, not yet placed */
  int columns;
  double width;
  double height;
} Grid;

static void grid_clear(Grid *self) {
  g_clear_pointer(&self->labels, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, grid_clear)

GArray *pip_layout_list_entries(const PipLayout *self) {
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(int));
  for (int i = 0; i < (int)self->sheet.plot->series->len; i++)
    if (self->view.shown[i] || self->sheet.canvas.medium == PIP_MEDIUM_SCREEN)
      g_array_append_val(entries, i);
  return entries;
}

double pip_layout_get_swatch_width(const PipLayout *self) {
  const PipSheet *sheet = &self->sheet;
  if (self->form != PIP_PLOT_FORM_LINES &&
      (self->form != PIP_PLOT_FORM_STEPS || self->n_lanes == 1))
    return sheet->em * (pip_theme_is_grey(sheet->theme) ? 1.3 : 0.9);
  for (guint i = 0; i < sheet->plot->series->len; i++)
    if (self->pens[i].dashes)
      return sheet->em * (sheet->fit >= PIP_FIT_SHORTENED ? 2.2 : 2.9);
  return sheet->em * 1.6;
}

PipLabel pip_layout_measure_entry(PipLayout *self, PipTextRole role, int series, double width,
                                  int lines) {
  PipSheet *sheet = &self->sheet;
  PipLabel label = pip_sheet_measure(
      sheet, role, pip_plot_get_series(sheet->plot, series)->name,
      (PipLabelStyle){sheet->em, fmax(width, 2.5 * sheet->em), lines, PIP_LABEL_KEEP_END});
  label.info.series = series;
  if (!self->view.shown[series])
    label.colour = pip_colour_fade(label.colour, 0.45);
  return label;
}

void pip_layout_add_entry(PipLayout *self, PipLabel label, double x, double y,
                          double swatch_width) {
  double em = self->sheet.em;
  double indent = swatch_width > 0 ? swatch_width + SWATCH_GAP * em : 0;
  PipKey key = {
      .series = label.info.series,
      .swatch = {x, y + label.baseline - 0.8 * em, swatch_width, 0.9 * em},
      .target = {x, y - ROW_GAP * em / 2, indent + label.info.box.width,
                 label.info.box.height + ROW_GAP * em},
  };
  g_array_append_val(self->keys, key);
  pip_sheet_add(&self->sheet, label, x + indent, y);
}

static double get_indent(const PipLayout *self) {
  return pip_layout_get_swatch_width(self) + SWATCH_GAP * self->sheet.em;
}

static const PipLabel *get_label(const Grid *grid, guint index) {
  return &g_array_index(grid->labels, PipLabel, index);
}

static double get_column_width(const PipLayout *self, const Grid *grid, int column) {
  double width = 0;
  for (guint i = column; i < grid->labels->len; i += grid->columns)
    width = fmax(width, get_label(grid, i)->info.box.width);
  return get_indent(self) + width;
}

/* How far a row reaches above and below the baseline that its entries share. */
static void measure_row(const Grid *grid, guint first, double *above, double *below) {
  *above = *below = 0;
  for (guint i = first; i < MIN(first + grid->columns, grid->labels->len); i++) {
    *above = fmax(*above, get_label(grid, i)->baseline);
    *below = fmax(*below, get_label(grid, i)->info.box.height - get_label(grid, i)->baseline);
  }
}

static void set_columns(const PipLayout *self, Grid *grid, int columns) {
  double em = self->sheet.em;
  grid->columns = columns;
  grid->width = -COLUMN_GAP * em;
  grid->height = -ROW_GAP * em;
  for (int column = 0; column < columns; column++)
    grid->width += get_column_width(self, grid, column) + COLUMN_GAP * em;
  for (guint i = 0; i < grid->labels->len; i += columns) {
    double above, below;
    measure_row(grid, i, &above, &below);
    grid->height += above + below + ROW_GAP * em;
  }
}

/* Names are cut to what so many columns of equal width leave them. */
static Grid measure_grid(PipLayout *self, const GArray *entries, double width, int columns,
                         int lines) {
  double gap = COLUMN_GAP * self->sheet.em;
  double name_width = (width + gap) / columns - gap - get_indent(self);
  Grid grid = {g_array_new(FALSE, FALSE, sizeof(PipLabel))};
  for (guint i = 0; i < entries->len; i++) {
    PipLabel label = pip_layout_measure_entry(self, PIP_TEXT_LEGEND, g_array_index(entries, int, i),
                                              name_width, lines);
    g_array_append_val(grid.labels, label);
  }
  set_columns(self, &grid, MIN(columns, (int)entries->len));
  return grid;
}

/* The fewest rows that fit, and the fewest columns for those rows. */
static void spread(const PipLayout *self, Grid *grid, double width) {
  int count = grid->labels->len;
  for (int rows = 1; rows <= count; rows++) {
    set_columns(self, grid, (count + rows - 1) / rows);
    if (grid->width <= width + 1e-6)
      return;
  }
}

static void add_grid(PipLayout *self, const Grid *grid, double left, double top) {
  double em = self->sheet.em;
  for (guint first = 0; first < grid->labels->len; first += grid->columns) {
    double above, below;
    measure_row(grid, first, &above, &below);
    double x = left;
    for (guint i = first; i < MIN(first + grid->columns, grid->labels->len); i++) {
      const PipLabel *label = get_label(grid, i);
      pip_layout_add_entry(self, *label, x, top + above - label->baseline,
                           pip_layout_get_swatch_width(self));
      x += get_column_width(self, grid, i - first) + COLUMN_GAP * em;
    }
    top += above + below + ROW_GAP * em;
  }
}

/* Its box is empty where there is no title. */
static PipLabel measure_title(PipLayout *self, double width) {
  PipSheet *sheet = &self->sheet;
  if (!pip_has_text(sheet->plot->legend_title))
    return (PipLabel){0};
  return pip_sheet_measure(sheet, PIP_TEXT_LEGEND_TITLE, sheet->plot->legend_title,
                           (PipLabelStyle){sheet->em, fmax(width, 1)});
}

static void place_across(PipLayout *self, const GArray *entries) {
  PipSheet *sheet = &self->sheet;
  double em = sheet->em;
  double width = sheet->room.width;
  double narrowest = get_indent(self) + (COLUMN_GAP + (sheet->fit >= PIP_FIT_TIGHT ? 3.5 : 8)) * em;
  int columns = sheet->fit >= PIP_FIT_SHORTENED ? (int)((width + COLUMN_GAP * em) / narrowest) : 1;
  g_auto(Grid) grid = measure_grid(self, entries, width, CLAMP(columns, 1, (int)entries->len),
                                   sheet->fit >= PIP_FIT_SHORTENED ? 1 : 3);
  spread(self, &grid, width);
  sheet->overflows |= grid.width > width + 1e-6;

  PipLabel title = measure_title(self, width);
  double indent = title.shape ? title.info.box.width + 0.8 * em : 0;
  gboolean in_line = indent + grid.width <= width;
  double above, below;
  measure_row(&grid, 0, &above, &below);
  double drop = in_line ? fmax(0, title.baseline - above) : title.info.box.height + ROW_GAP * em;
  double title_drop = in_line ? fmax(0, above - title.baseline) : 0;
  double height = fmax(drop + grid.height, title_drop + title.info.box.height);

  gboolean on_top = self->legend == PIP_LEGEND_TOP;
  double top = on_top ? sheet->room.y : sheet->room.y + sheet->room.height - height;
  double spare = width - (in_line ? indent + grid.width : fmax(grid.width, title.info.box.width));
  double left = sheet->room.x + (on_top ? 0 : spare / 2);
  if (title.shape)
    pip_sheet_add(sheet, title, left, top + title_drop);
  add_grid(self, &grid, left + (in_line ? indent : 0), top + drop);

  double taken = height + em * (sheet->fit == PIP_FIT_ROOMY ? 0.7 : 0.35);
  sheet->room.y += on_top ? taken : 0;
  sheet->room.height -= taken;
}

static void reverse(GArray *entries) {
  for (guint i = 0, j = entries->len - 1; i < j; i++, j--) {
    int series = g_array_index(entries, int, i);
    g_array_index(entries, int, i) = g_array_index(entries, int, j);
    g_array_index(entries, int, j) = series;
  }
}

static void place_beside(PipLayout *self, GArray *entries) {
  PipSheet *sheet = &self->sheet;
  PipBox *room = &sheet->room;
  /* Bands are listed as they lie. */
  if (sheet->plot->stacked)
    reverse(entries);
  PipLabel title = measure_title(self, 0.36 * room->width);
  double drop = title.shape ? title.info.box.height + ROW_GAP * sheet->em : 0;
  g_auto(Grid) grid = measure_grid(self, entries, 0.36 * room->width, 1, 3);
  if (drop + grid.height > room->height) {
    grid_clear(&grid);
    grid = measure_grid(self, entries, 0.42 * room->width, 2, 1);
  }
  double width = fmax(grid.width, title.info.box.width);
  self->least_body_height = drop + grid.height;
  sheet->overflows |= self->least_body_height > room->height || width > 0.5 * room->width;

  double left = room->x + room->width - width;
  if (title.shape)
    pip_sheet_add(sheet, title, left, room->y);
  add_grid(self, &grid, left, room->y + drop);
  room->width -= width + sheet->em;
}

static gboolean mentions(const char *text, const char *name) {
  return text && strstr(text, name);
}

/* The chart may already name every series: in its headings, or along its X axis. */
static gboolean is_needed(const PipLayout *self, const GArray *entries) {
  const PipSheet *sheet = &self->sheet;
  const PipPlot *plot = sheet->plot;
  for (guint i = 0; i < entries->len; i++) {
    int series = g_array_index(entries, int, i);
    const char *name = pip_plot_get_series(plot, series)->name;
    gboolean in_heading =
        plot->series->len == 1 && (!*name || mentions(PIP_SHEET_TEXT(sheet, title), name) ||
                                   mentions(PIP_SHEET_TEXT(sheet, subtitle), name) ||
                                   mentions(PIP_SHEET_TEXT(sheet, y_title), name));
    gboolean on_axis = !self->x_axis.shared &&
                       g_ptr_array_find_with_equal_func(plot->categories, name, g_str_equal, NULL);
    if (!self->view.shown[series] || (!in_heading && !on_axis))
      return TRUE;
  }
  return FALSE;
}

static PipLegendPlace choose_place(const PipLayout *self, PipLegendPlace asked,
                                   const GArray *entries) {
  const PipSheet *sheet = &self->sheet;
  /* A hidden series has no line, and the legend is the way to get it back. */
  gboolean any_hidden = FALSE;
  for (guint i = 0; i < entries->len; i++)
    any_hidden |= !self->view.shown[g_array_index(entries, int, i)];

  if (entries->len == 0 || sheet->fit >= PIP_FIT_NO_LEGEND)
    return PIP_LEGEND_NONE;
  if (asked == PIP_LEGEND_NONE)
    return any_hidden ? PIP_LEGEND_TOP : PIP_LEGEND_NONE;
  if (asked == PIP_LEGEND_LINE_ENDS &&
      (any_hidden || self->view.empty || self->view.has_samples ||
       self->form == PIP_PLOT_FORM_BARS || self->form == PIP_PLOT_FORM_STEPS))
    return PIP_LEGEND_TOP;
  if (asked != PIP_LEGEND_AUTO)
    return asked;
  if (!is_needed(self, entries))
    return PIP_LEGEND_NONE;
  return entries->len > 8 && sheet->room.width > 45 * sheet->em && !pip_layout_is_tall(self)
             ? PIP_LEGEND_RIGHT
             : PIP_LEGEND_TOP;
}

void pip_layout_place_legend(PipLayout *self, PipLegendPlace place) {
  g_autoptr(GArray) entries = pip_layout_list_entries(self);
  self->legend = choose_place(self, place, entries);
  if (self->legend == PIP_LEGEND_RIGHT)
    place_beside(self, entries);
  else if (self->legend == PIP_LEGEND_TOP || self->legend == PIP_LEGEND_BOTTOM)
    place_across(self, entries);
  else if (self->sheet.fit >= PIP_FIT_NO_LEGEND && entries->len > 1 && place != PIP_LEGEND_NONE)
    self->sheet.warnings |= PIP_WARN_LEGEND_LEFT_OUT;
}
