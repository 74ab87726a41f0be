/* The panels with their axes. Gutters, ticks and panel sizes depend on each other, so they are
 * measured again until the gutters hold their labels. */

#include <math.h>

#include "chart/layout/layout-private.h"
#include "chart/text/format.h"

#define MOST_PASSES 5
/* In ems. */
#define TICK_GAP 0.45
#define TITLE_GAP 0.55

typedef struct {
  int count;
  int columns;
  int rows;
  double y_title_width;
  double y_tick_width;
  double x_tick_width;
  PipBox ends; /* the room for labels at the lines' ends */
  double column_gap;
  double row_gap;
  double title_height; /* of the panels' titles */
  double head;         /* all that stands above a panel */
  double foot;         /* all that stands below the last row */
  gboolean ticks_on_every_row;
  double width; /* of a panel */
  double height;
  PipLabel x_title;
  PipLabel y_title;
} Grid;

static double get_left_gutter(const PipLayout *self, const Grid *grid) {
  return grid->y_title_width + grid->y_tick_width + TICK_GAP * self->sheet.em;
}

static double get_panel_width(const PipLayout *self, const Grid *grid, int columns) {
  double right = fmax(grid->ends.width, 0.1 * self->sheet.em);
  return (self->sheet.room.width - get_left_gutter(self, grid) - right -
          (columns - 1) * grid->column_gap) /
         columns;
}

static int count_rows(const Grid *grid, int columns) {
  return (grid->count + columns - 1) / columns;
}

/* The width at which a panel's data is comfortable to read. */
static double get_wished_width(const PipLayout *self, const Grid *grid) {
  double slots = pip_x_axis_count_slots(&self->x_axis);
  gboolean bars = self->form == PIP_PLOT_FORM_BARS || self->form == PIP_PLOT_FORM_STACKED_BARS;
  double ems = bars ? slots * (0.3 + 0.5 * self->n_lanes) : fmin(slots * 0.6, 11);
  if (self->sheet.plot->categories->len)
    ems = fmax(ems, slots * 4.5);
  return fmax(CLAMP(ems, 6.5, 24) * self->sheet.em, 2.5 * grid->x_tick_width);
}

static int choose_columns_freely(const PipLayout *self, const Grid *grid) {
  int most_rows = grid->count <= 4 ? 4 : grid->count <= 9 ? 5 : grid->count;
  int columns = MIN(grid->count, grid->count <= 5 ? 5 : grid->count <= 9 ? 4 : 6);
  while (columns > 1) {
    double width = get_panel_width(self, grid, columns);
    gboolean bearable = width >= fmax(6 * self->sheet.em, 1.3 * grid->x_tick_width);
    /* Three panels stand in a row or in a column, never around an empty cell. */
    gboolean suits = width >= get_wished_width(self, grid) && (grid->count != 3 || columns != 2);
    if (suits || (bearable && count_rows(grid, columns - 1) > most_rows))
      break;
    columns--;
  }
  /* Four in two rows of two, not three and one. */
  return count_rows(grid, count_rows(grid, columns));
}

static int choose_columns_to_fill(const PipLayout *self, const Grid *grid) {
  double em = self->sheet.em;
  int best = 1;
  double best_score = -INFINITY;
  for (int columns = 1; columns <= grid->count; columns++) {
    int rows = count_rows(grid, columns);
    double height = (self->sheet.room.height - 3 * em) / rows -
                    (self->sheet.fit == PIP_FIT_BARE ? 0 : 2.5 * em);
    double score = fmin(
        get_panel_width(self, grid, columns) / sqrt(get_wished_width(self, grid) / em), height / 3);
    /* An empty cell looks like a mistake. */
    score *= score > 0 && grid->count < rows * columns ? 0.65 : 1;
    if (score > best_score) {
      best_score = score;
      best = columns;
    }
  }
  return best;
}

static PipLabel measure_panel_title(PipLayout *self, const Grid *grid, int panel) {
  PipSheet *sheet = &self->sheet;
  const char *title = pip_plot_get_panel(sheet->plot, panel)->title;
  if (!pip_has_text(title))
    return (PipLabel){0};
  return pip_sheet_measure(
      sheet, PIP_TEXT_PANEL_TITLE, title,
      (PipLabelStyle){sheet->em, grid->width, sheet->fit >= PIP_FIT_SHORTENED ? 1 : 3,
                      PIP_LABEL_BOLD | PIP_LABEL_CENTRED | PIP_LABEL_KEEP_END});
}

static PipLabel measure_axis_title(PipSheet *sheet, PipTextRole role, const char *text,
                                   double length) {
  if (!pip_has_text(text))
    return (PipLabel){0};
  PipLabel label =
      pip_sheet_measure(sheet, role, text,
                        (PipLabelStyle){sheet->em, fmax(length, 1),
                                        sheet->fit >= PIP_FIT_TIGHT ? 1 : 2, PIP_LABEL_CENTRED});
  if (role == PIP_TEXT_Y_TITLE)
    pip_label_turn(&label);
  return label;
}

static PipLabel measure_y_tick(PipLayout *self, int index) {
  const PipSheet *sheet = &self->sheet;
  double value = self->y_axis.ticks[index];
  gboolean unit_in_title = self->y_axis.kind == PIP_Y_CHANCE_DIFFERENCE && !sheet->look->y_title &&
                           pip_has_text(sheet->plot->y_title);
  g_autofree char *text = unit_in_title ? pip_format_tick(PIP_Y_DIFFERENCE, 100 * value)
                                        : pip_format_tick(self->y_axis.kind, value);
  return pip_sheet_measure(&self->sheet, PIP_TEXT_Y_TICK, text,
                           (PipLabelStyle){self->sheet.small, .flags = PIP_LABEL_FIGURES});
}

static double divide_y(PipLayout *self, double height) {
  double ems = height / self->sheet.em;
  gboolean labelled = self->labels_values && !self->sheet.plot->stacked;
  pip_y_axis_divide(&self->y_axis, (int)fmin(ems / 1.6, 4 + ems / 4.5),
                    labelled ? fmin(1.5 / ems, 0.3) : 0);
  double width = 0;
  for (int i = 0; i < self->y_axis.n_ticks; i++)
    width = fmax(width, measure_y_tick(self, i).info.box.width);
  return width;
}

static double get_grid_width(const Grid *grid) {
  return grid->columns * (grid->width + grid->column_gap) - grid->column_gap;
}

static double get_grid_height(const Grid *grid) {
  return grid->rows * (grid->head + grid->height + grid->row_gap) - grid->row_gap + grid->foot;
}

static void measure_head_and_foot(PipLayout *self, Grid *grid) {
  PipSheet *sheet = &self->sheet;
  double em = sheet->em;
  grid->title_height = 0;
  for (guint i = 0; i < sheet->plot->panels->len; i++)
    grid->title_height =
        fmax(grid->title_height, measure_panel_title(self, grid, i).info.box.height);
  /* Half of the top tick's label stands above the panel, and so may a value's label. */
  gboolean crowned = self->labels_values && !sheet->plot->stacked &&
                     pip_y_kind_is_percent(self->y_axis.kind) && self->y_axis.most > 0.85;
  double clearance = em * (crowned ? 1.5 : 0.6);
  grid->head =
      grid->title_height + fmax(clearance, pip_layout_measure_marks(self, grid->width) + 0.15 * em);

  grid->ticks_on_every_row = sheet->fit == PIP_FIT_ROOMY && self->x_axis.height < 3 * em;
  grid->row_gap = grid->ticks_on_every_row ? self->x_axis.height + 0.7 * em : 0.7 * em;
  grid->x_title = measure_axis_title(sheet, PIP_TEXT_X_TITLE, PIP_SHEET_TEXT(sheet, x_title),
                                     get_grid_width(grid));
  grid->foot =
      self->x_axis.height + (grid->x_title.shape ? 0.3 * em + grid->x_title.info.box.height : 0);
}

static void choose_height(PipLayout *self, Grid *grid) {
  const PipSheet *sheet = &self->sheet;
  grid->height = 0;
  double fixed = get_grid_height(grid);
  if (!pip_layout_is_tall(self)) {
    grid->height = (sheet->room.height - fixed) / grid->rows;
    return;
  }
  double wished = grid->width * (grid->rows > 1                 ? 0.38
                                 : grid->width > 35 * sheet->em ? 0.45
                                                                : 0.58);
  double least = grid->rows > 1
                     ? 7.2 * sheet->em
                     : CLAMP(0.42 * sheet->bounds.width, 8.5 * sheet->em, 13 * sheet->em);
  grid->height = fmax(fmax(wished, least),
                      fmax(grid->ends.height, (self->least_body_height - fixed) / grid->rows));
}

static gboolean measure_grid(PipLayout *self, Grid *grid) {
  static const double least_widths[] = {6, 4.5, 3.5, 3, 3};
  static const double least_heights[] = {7, 4.5, 3.5, 2.8, 2.8};
  PipSheet *sheet = &self->sheet;
  double em = sheet->em;
  grid->x_tick_width = pip_x_axis_measure_numbers(&self->x_axis, sheet);
  grid->y_tick_width = divide_y(self, 12 * em);
  grid->y_title_width = pip_has_text(PIP_SHEET_TEXT(sheet, y_title)) ? (1.12 + TITLE_GAP) * em : 0;
  grid->columns = self->columns              ? self->columns
                  : pip_layout_is_tall(self) ? choose_columns_freely(self, grid)
                                             : choose_columns_to_fill(self, grid);
  grid->rows = count_rows(grid, grid->columns);

  for (int pass = 0; pass < MOST_PASSES; pass++) {
    grid->width = get_panel_width(self, grid, grid->columns);
    if (grid->width < least_widths[sheet->fit] * em ||
        !pip_x_axis_divide(&self->x_axis, sheet, grid->width))
      return FALSE;
    measure_head_and_foot(self, grid);
    choose_height(self, grid);
    if (grid->height < least_heights[sheet->fit] * em)
      return FALSE;

    double tick_width = divide_y(self, grid->height);
    double length = get_grid_height(grid) - grid->foot - grid->head;
    grid->y_title = measure_axis_title(sheet, PIP_TEXT_Y_TITLE, PIP_SHEET_TEXT(sheet, y_title),
                                       fmin(get_grid_height(grid), length + 2 * em));
    double title_width = grid->y_title.shape ? grid->y_title.info.box.width + TITLE_GAP * em : 0;
    if (tick_width <= grid->y_tick_width + 1e-6 && title_width <= grid->y_title_width + 1e-6)
      return TRUE;
    grid->y_tick_width = fmax(grid->y_tick_width, tick_width);
    grid->y_title_width = fmax(grid->y_title_width, title_width);
  }
  return FALSE;
}

static void add_panel_labels(PipLayout *self, const Grid *grid, int panel) {
  PipSheet *sheet = &self->sheet;
  PipBox box = pip_layout_get_panel_box(self, panel);
  for (int i = 0; i < self->y_axis.n_ticks && panel % grid->columns == 0; i++) {
    PipLabel label = measure_y_tick(self, i);
    /* Digits stand about 0.7 em high, and it is their middle that meets the line. */
    pip_sheet_add(sheet, label, box.x - TICK_GAP * sheet->em - label.info.box.width,
                  pip_layout_map_y(self, panel, self->y_axis.ticks[i]) + 0.35 * sheet->small -
                      label.baseline);
  }
  gboolean has_ticks = grid->ticks_on_every_row || panel + grid->columns >= grid->count;
  for (guint i = 0; i < self->x_axis.ticks->len && has_ticks; i++) {
    PipLabel label = g_array_index(self->x_axis.ticks, PipXTick, i).label;
    pip_sheet_add(sheet, label, box.x + label.info.box.x, box.y + box.height + label.info.box.y);
  }
  if ((guint)panel >= sheet->plot->panels->len)
    return;
  PipLabel title = measure_panel_title(self, grid, panel);
  sheet->overflows |= title.info.box.width > box.width;
  if (title.shape)
    pip_sheet_add(sheet, title, box.x + (box.width - title.info.box.width) / 2,
                  box.y - grid->head + grid->title_height - title.info.box.height);
  pip_layout_place_marks(self, panel);
}

static void add_axis_titles(PipLayout *self, const Grid *grid) {
  PipSheet *sheet = &self->sheet;
  double top = sheet->room.y;
  double bottom = top + get_grid_height(grid);
  PipBox x_box = grid->x_title.info.box;
  PipBox y_box = grid->y_title.info.box;
  sheet->overflows |= x_box.width > get_grid_width(grid) || y_box.height > bottom - top;
  if (grid->x_title.shape)
    pip_sheet_add(sheet, grid->x_title,
                  pip_layout_get_panel_box(self, 0).x + (get_grid_width(grid) - x_box.width) / 2,
                  bottom - x_box.height);
  double y = (top + grid->head + bottom - grid->foot - y_box.height) / 2;
  if (grid->y_title.shape)
    pip_sheet_add(sheet, grid->y_title, sheet->room.x, fmax(top, fmin(y, bottom - y_box.height)));
}

static void add_boxes(PipLayout *self, const Grid *grid, double left) {
  self->columns = grid->columns;
  for (int i = 0; i < grid->count; i++) {
    int row = i / grid->columns;
    PipBox box = {left + (i % grid->columns) * (grid->width + grid->column_gap),
                  self->sheet.room.y + grid->head +
                      row * (grid->head + grid->height + grid->row_gap),
                  grid->width, grid->height};
    g_array_append_val(self->panels, box);
  }
}

static void place_bare(PipLayout *self, Grid *grid) {
  PipSheet *sheet = &self->sheet;
  grid->column_gap = grid->row_gap = 6;
  grid->rows = grid->count <= 3 ? 1 : (int)round(sqrt(grid->count * 0.75));
  grid->columns = count_rows(grid, grid->rows);
  grid->width = fmax(1, (sheet->room.width + grid->column_gap) / grid->columns - grid->column_gap);
  grid->height = fmax(1, (sheet->room.height + grid->row_gap) / grid->rows - grid->row_gap);
  pip_x_axis_divide(&self->x_axis, sheet, grid->width);
  pip_y_axis_divide(&self->y_axis, 5, 0);
  add_boxes(self, grid, sheet->room.x);
}

gboolean pip_layout_place_panels(PipLayout *self) {
  PipSheet *sheet = &self->sheet;
  Grid grid = {
      .count = MAX(1, sheet->plot->panels->len),
      .column_gap = sheet->em * (sheet->fit == PIP_FIT_ROOMY ? 1.1 : 0.9),
  };
  if (sheet->fit == PIP_FIT_BARE) {
    place_bare(self, &grid);
    return TRUE;
  }
  if (self->legend == PIP_LEGEND_LINE_ENDS)
    grid.ends = pip_layout_measure_ends(self);
  if (!measure_grid(self, &grid))
    return FALSE;

  self->spare_height = sheet->room.height - get_grid_height(&grid);
  add_boxes(self, &grid, sheet->room.x + get_left_gutter(self, &grid));
  for (int i = 0; i < grid.count; i++)
    add_panel_labels(self, &grid, i);
  add_axis_titles(self, &grid);
  return self->legend != PIP_LEGEND_LINE_ENDS ||
         pip_layout_place_ends(self, MIN(grid.columns, grid.count) - 1);
}
