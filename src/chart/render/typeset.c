#include "chart/render/typeset.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/text/table.h"
#include "chart/text/view.h"

/* In ems. */
#define BLOCK_GAP 1.2
#define LEAST_BAR 2.5
#define BAR_GAP 0.3
/* Shorter tables are not folded unless their height is set. */
#define LONG_TABLE 24

typedef struct {
  PipTypeset *typeset;
  PipSheet *sheet;
  const PipTable *table;
  gsize n_rows;
  int x_column; /* panels are headings within the table, not a column */
  int n_columns;
  double padding; /* either side of a cell */
  double row_padding;
  double *number_widths; /* in ems, of each column of numbers; 0 until it is measured */
  double *widths;        /* the least that each column needs, with its padding */
} Setter;

/* Some rows, of the X column and a run of the others. */
typedef struct {
  gsize first_row;
  gsize end_row;
  int first_column;
  int end_column;
  double x;
  double width;
} Block;

static gboolean holds_names(const Setter *self, int column) {
  return column == self->x_column && self->sheet->plot->categories->len;
}

static PipLabel measure_cell(const Setter *self, gsize row, int column, double width) {
  g_autofree char *text = pip_table_get_cell(self->table, row, column);
  gboolean is_name = holds_names(self, column);
  return pip_sheet_measure(self->sheet, PIP_TEXT_VALUE, text,
                           is_name ? (PipLabelStyle){self->sheet->em, width, 3}
                                   : (PipLabelStyle){self->sheet->em, .flags = PIP_LABEL_FIGURES});
}

static PipLabel measure_heading(const Setter *self, int column, double width, PipLabelFlags flags) {
  PipLabel label =
      pip_sheet_measure(self->sheet, PIP_TEXT_X_TICK, pip_table_get_heading(self->table, column),
                        (PipLabelStyle){self->sheet->em, width, 4, PIP_LABEL_BOLD | flags});
  label.colour = self->sheet->inks.ink;
  return label;
}

/* A heading may wrap between words, but asks for no more than a fair share. */
static double measure_least_heading(const Setter *self, int column, double cells, double most) {
  double em = self->sheet->em;
  for (int i = 0; cells + i * em < most; i++) {
    PipLabel label = measure_heading(self, column, fmax(cells + i * em, em), PIP_LABEL_WHOLE_WORDS);
    if (!label.info.shortened && label.n_lines <= 3 && label.info.box.width <= most)
      return label.info.box.width + 0.15 * em;
  }
  return most;
}

static gboolean has_bars(const Setter *self, int column) {
  return self->n_rows > 0 && pip_table_get_bar(self->table, 0, column) >= 0;
}

static void measure_columns(Setter *self) {
  double em = self->sheet->em;
  double share = self->sheet->plot->listed && self->n_columns <= 3 ? 0.6 : 0.4;
  double most = fmax(3 * em, share * self->sheet->room.width - 2 * self->padding);
  for (int column = self->x_column; column < self->n_columns; column++) {
    double cells = self->number_widths[column] * em;
    for (gsize row = 0; row < self->n_rows && self->number_widths[column] == 0; row++)
      cells = fmax(cells, measure_cell(self, row, column, most).info.box.width + 0.15 * em);
    if (!holds_names(self, column))
      self->number_widths[column] = cells / em;
    cells += has_bars(self, column) ? LEAST_BAR * em : 0;
    self->widths[column] =
        fmax(cells, measure_least_heading(self, column, cells, most)) + 2 * self->padding;
  }
}

static double get_least_width(const Setter *self, int first_column, int end_column) {
  double width = self->widths[self->x_column];
  for (int column = first_column; column < end_column; column++)
    width += self->widths[column];
  return width;
}

/* The place of a column within a block, without its padding. The spare width is shared out. */
static PipBox get_cell_box(const Setter *self, const Block *block, int column) {
  double spare = block->width - get_least_width(self, block->first_column, block->end_column);
  double share = spare / (block->end_column - block->first_column + 1);
  double x = block->x;
  if (column != self->x_column)
    x += get_least_width(self, block->first_column, column) +
         (column - block->first_column + 1) * share;
  double padding = self->padding;
  return (PipBox){x + padding, 0, self->widths[column] + share - 2 * padding, 0};
}

static int next_column(const Setter *self, const Block *block, int column) {
  return column == self->x_column ? block->first_column : column + 1;
}

static void add_rule(const Setter *self, const Block *block, double y, double weight) {
  PipBox rule = {block->x, y, block->width, weight * self->sheet->hairline};
  g_array_append_val(self->typeset->rules, rule);
}

static void add_cell(const Setter *self, PipBox cell, PipLabel label, int column, double y) {
  double spare = cell.width - label.info.box.width;
  self->sheet->overflows |= spare < -self->padding;
  pip_sheet_add(self->sheet, label, cell.x + (column == self->x_column ? 0 : spare), y);
}

/* Names the result whose values head the columns of a two-way table. Returns where that ends. */
static double add_spanner(const Setter *self, const Block *block, double y) {
  PipSheet *sheet = self->sheet;
  int last = MIN(block->end_column, self->n_columns - 1) - 1;
  if (last < block->first_column)
    return y;
  PipBox end = get_cell_box(self, block, last);
  Block span = {.x = get_cell_box(self, block, block->first_column).x};
  span.width = end.x + end.width - span.x;
  PipLabel label = pip_sheet_measure(sheet, PIP_TEXT_LEGEND_TITLE, sheet->plot->legend_title,
                                     (PipLabelStyle){sheet->em, span.width, 2, PIP_LABEL_BOLD});
  y += 1.6 * self->row_padding;
  pip_sheet_add(sheet, label, span.x + (span.width - label.info.box.width) / 2, y);
  y += label.info.box.height + self->row_padding;
  add_rule(self, &span, y, 1);
  return y;
}

static double add_headings(const Setter *self, const Block *block, double y) {
  double padding = 1.6 * self->row_padding;
  double height = 0;
  add_rule(self, block, y, 2);
  if (self->sheet->plot->two_way)
    y = add_spanner(self, block, y);
  for (int pass = 0; pass < 2; pass++) {
    for (int column = self->x_column; column < block->end_column;
         column = next_column(self, block, column)) {
      PipBox cell = get_cell_box(self, block, column);
      PipLabel label =
          measure_heading(self, column, cell.width, column == self->x_column ? 0 : PIP_LABEL_RIGHT);
      height = fmax(height, label.info.box.height);
      if (pass == 1)
        add_cell(self, cell, label, column, y + padding + height - label.info.box.height);
    }
  }
  y += height + 2 * padding;
  add_rule(self, block, y, 1);
  return y;
}

static double add_panel_title(const Setter *self, const Block *block, const char *title, double y) {
  PipSheet *sheet = self->sheet;
  double padding = self->padding;
  PipLabel label =
      pip_sheet_measure(sheet, PIP_TEXT_PANEL_TITLE, title,
                        (PipLabelStyle){sheet->em, block->width - 2 * padding, 2, PIP_LABEL_BOLD});
  pip_sheet_add(sheet, label, block->x + padding, y + padding);
  return y + padding + label.info.box.height + self->row_padding;
}

/* All of them share the scale that the narrowest column has room for. */
static void add_bar(const Setter *self, const Block *block, gsize row, int column, double y) {
  double em = self->sheet->em;
  double room = INFINITY;
  for (int other = block->first_column; other < block->end_column; other++)
    room = fmin(room, get_cell_box(self, block, other).width -
                          (self->number_widths[other] + BAR_GAP) * em);
  if (block->end_column - block->first_column < self->n_columns - self->x_column - 1)
    room = (LEAST_BAR - BAR_GAP) * em;
  PipTypesetBar bar = {{get_cell_box(self, block, column).x, y + 0.2 * em,
                        room * pip_table_get_bar(self->table, row, column), 0.75 * em},
                       pip_table_get_series(self->table, column)};
  g_array_append_val(self->typeset->bars, bar);
}

static double add_row(const Setter *self, const Block *block, gsize row, double y,
                      gboolean striped) {
  double padding = self->row_padding;
  double height = 0;
  for (int column = self->x_column; column < block->end_column;
       column = next_column(self, block, column)) {
    PipBox cell = get_cell_box(self, block, column);
    PipLabel label = measure_cell(self, row, column, cell.width);
    height = fmax(height, label.info.box.height + 2 * padding);
    add_cell(self, cell, label, column, y + padding);
    if (has_bars(self, column))
      add_bar(self, block, row, column, y + padding);
  }
  PipBox stripe = {block->x, y, block->width, height};
  if (striped)
    g_array_append_val(self->typeset->stripes, stripe);
  return y + height;
}

/* Returns where the block ends. */
static double add_block(const Setter *self, const Block *block, double y) {
  y = add_headings(self, block, y);
  int last_panel = -1;
  int rows_in_panel = 0;
  for (gsize row = block->first_row; row < block->end_row; row++) {
    int panel = 0;
    gint64 x = 0;
    pip_table_locate_row(self->table, row, &panel, &x);
    const char *title = pip_plot_get_panel(self->sheet->plot, panel)->title;
    gboolean titled = self->x_column > 0 || pip_has_text(title);
    if (panel != last_panel && titled)
      y = add_panel_title(self, block, title, y);
    rows_in_panel = panel == last_panel ? rows_in_panel + 1 : 0;
    last_panel = panel;
    if (self->sheet->plot->two_way && x + 1 == self->sheet->plot->categories->len)
      add_rule(self, block, y, 1);
    y = add_row(self, block, row, y, rows_in_panel % 2 != titled);
  }
  add_rule(self, block, y, 2);
  return y;
}

/* Blocks side by side. Returns where the longest ends. */
static double add_folded(const Setter *self, int folds, double y) {
  const PipBox *room = &self->sheet->room;
  double gap = BLOCK_GAP * self->sheet->em;
  gsize rows = (self->n_rows + folds - 1) / folds;
  Block block = {.first_column = self->x_column + 1,
                 .end_column = self->n_columns,
                 .x = room->x,
                 .width = (room->width + gap) / folds - gap};
  double bottom = y;
  do {
    block.end_row = MIN(block.first_row + rows, self->n_rows);
    bottom = fmax(bottom, add_block(self, &block, y));
    block.x += block.width + gap;
    block.first_row = block.end_row;
  } while (block.first_row < self->n_rows);
  return bottom;
}

/* Blocks one below another, each with as many columns as fit. */
static double add_continued(const Setter *self, double y) {
  const PipBox *room = &self->sheet->room;
  double gap = BLOCK_GAP * self->sheet->em;
  Block block = {0, self->n_rows, .end_column = self->x_column + 1, .x = room->x,
                 .width = room->width};
  double parts = ceil(
      (get_least_width(self, block.end_column, self->n_columns) - self->widths[self->x_column]) /
      fmax(1, room->width - self->widths[self->x_column]));
  int share = (int)ceil((self->n_columns - block.end_column) / fmax(1, parts));
  do {
    block.first_column = block.end_column;
    block.end_column = MIN(block.first_column + 1, self->n_columns);
    while (block.end_column < MIN(self->n_columns, block.first_column + share) &&
           get_least_width(self, block.first_column, block.end_column + 1) <= room->width)
      block.end_column++;
    self->sheet->overflows |=
        get_least_width(self, block.first_column, block.end_column) > room->width;
    y = add_block(self, &block, y) + gap;
  } while (block.end_column < self->n_columns);
  return y - gap;
}

/* The least, for one line of text. */
static double get_row_height(const Setter *self) {
  return 1.12 * self->sheet->em + 2 * self->row_padding;
}

static int choose_folds(const Setter *self) {
  const PipSheet *sheet = self->sheet;
  double gap = BLOCK_GAP * sheet->em;
  int most = (int)((sheet->room.width + gap) /
                   (get_least_width(self, self->x_column + 1, self->n_columns) + gap));
  int panels = sheet->plot->panels->len;
  if (most >= panels && panels > 1 && self->n_rows % panels == 0)
    return panels;
  if (sheet->plot->two_way)
    return MIN(most, 1);
  /* A narrow table across a wide page would leave its numbers far from their rows' labels. */
  double rows_that_fit = sheet->canvas.height > 0
                             ? sheet->room.height / get_row_height(self) - 3 - 1.5 * panels
                             : LONG_TABLE;
  int wanted =
      (int)ceil((double)self->n_rows /
                fmax(1, most >= 2 && panels == 1 ? fmin(rows_that_fit, 10) : rows_that_fit));
  return MIN(most, MAX(wanted, 1));
}

static gboolean may_fit(const Setter *self) {
  const PipBox *room = &self->sheet->room;
  double width = get_least_width(self, self->x_column + 1, self->n_columns);
  double gap = BLOCK_GAP * self->sheet->em;
  double folds =
      width <= room->width ? floor((room->width + gap) / (width + gap)) : room->width / width;
  return get_least_width(self, self->x_column + 1, MIN(self->x_column + 2, self->n_columns)) <=
             room->width &&
         (double)self->n_rows * get_row_height(self) <= folds * room->height;
}

/* Says what the numbers are, as the Y axis does in a chart. */
static char *compose_subtitle(const PipSheet *sheet) {
  const char *subtitle = PIP_SHEET_TEXT(sheet, subtitle);
  const char *title = PIP_SHEET_TEXT(sheet, title);
  const char *measure = PIP_SHEET_TEXT(sheet, y_title);
  if (sheet->look->subtitle || !pip_has_text(measure) || (title && strstr(title, measure)))
    return g_strdup(subtitle);
  return g_strjoin(" · ", measure, pip_has_text(subtitle) ? subtitle : NULL, NULL);
}

/* Returns the height that is left over, which is negative where the table does not fit. */
static double arrange(Setter *self, double height, double text_size, PipFit fit) {
  PipSheet *sheet = self->sheet;
  pip_sheet_begin(sheet, height, text_size, fit);
  self->padding = sheet->em * (fit == PIP_FIT_ROOMY ? 0.45 : 0.22);
  self->row_padding = sheet->em * (fit == PIP_FIT_ROOMY ? 0.2 : 0.06);
  g_array_set_size(self->typeset->rules, 0);
  g_array_set_size(self->typeset->stripes, 0);
  g_array_set_size(self->typeset->bars, 0);
  g_autofree char *subtitle = compose_subtitle(sheet);
  pip_sheet_add_headings(sheet, subtitle);
  g_auto(PipView) view = {0};
  pip_view_init(&view, sheet->plot, sheet->look, TRUE);
  g_autofree char *trimming = pip_view_describe_trimming(&view);
  pip_sheet_add_notes(sheet, (const char *const[]){trimming, NULL});

  measure_columns(self);
  /* Setting the cells is the slow part, so hopeless attempts end here. */
  if (!may_fit(self))
    return -1;
  int folds = choose_folds(self);
  double top = sheet->room.y + sheet->hairline;
  double bottom = folds > 0 ? add_folded(self, folds, top) : add_continued(self, top);
  return pip_sheet_holds_text(sheet) ? sheet->room.y + sheet->room.height - bottom - sheet->hairline
                                     : -1;
}

static gboolean find_arrangement(Setter *self) {
  const PipSheet *sheet = self->sheet;
  double height = sheet->canvas.height > 0 ? sheet->canvas.height : PIP_TALL;
  for (PipFit fit = PIP_FIT_ROOMY; fit <= PIP_FIT_TIGHT; fit++) {
    double size = pip_sheet_get_first_size(sheet);
    while (size > 0) {
      double spare = arrange(self, height, size, fit);
      if (spare >= 0)
        return height != PIP_TALL ||
               arrange(self, pip_sheet_round_height(height - spare), size, fit) >= 0;
      size = pip_sheet_get_next_size(sheet, size);
    }
  }
  return FALSE;
}

PipTypeset *pip_typeset_new(const PipPlot *plot, const PipLook *look, const PipCanvas *canvas,
                            GError **error) {
  g_autoptr(PipTable) table = pip_table_new(plot, look, PIP_TABLE_TRIMMED | PIP_TABLE_SPANNED);
  int n_columns = pip_table_count_columns(table);
  if (pip_table_count_rows(table) * n_columns > PIP_MAX_TYPESET_CELLS) {
    g_set_error(
        error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_LARGE,
        _("The table has more cells than the limit of %d. Narrow the X range, or export it as CSV."),
        PIP_MAX_TYPESET_CELLS);
    return NULL;
  }

  g_autoptr(PipTypeset) self = g_new0(PipTypeset, 1);
  pip_sheet_init(&self->sheet, plot, look, canvas);
  self->rules = g_array_new(FALSE, FALSE, sizeof(PipBox));
  self->stripes = g_array_new(FALSE, FALSE, sizeof(PipBox));
  self->bars = g_array_new(FALSE, FALSE, sizeof(PipTypesetBar));
  g_autofree double *number_widths = g_new0(double, n_columns);
  g_autofree double *widths = g_new0(double, n_columns);
  Setter setter = {self,
                   &self->sheet,
                   table,
                   pip_table_count_rows(table),
                   plot->panels->len > 1,
                   n_columns,
                   .number_widths = number_widths,
                   .widths = widths};
  if (!find_arrangement(&setter)) {
    g_set_error_literal(error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_SMALL,
                        _("This does not fit at that size."));
    return NULL;
  }
  return g_steal_pointer(&self);
}

void pip_typeset_free(PipTypeset *self) {
  if (!self)
    return;
  pip_sheet_clear(&self->sheet);
  g_array_unref(self->rules);
  g_array_unref(self->stripes);
  g_array_unref(self->bars);
  g_free(self);
}

void pip_typeset_draw(const PipTypeset *self, cairo_t *cr, gboolean outlines) {
  const PipSheet *sheet = &self->sheet;
  pip_sheet_draw_paper(sheet, cr);
  pip_set_colour(cr, sheet->inks.shade);
  for (guint i = 0; i < self->stripes->len; i++) {
    PipBox box = g_array_index(self->stripes, PipBox, i);
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  }
  cairo_fill(cr);
  for (guint i = 0; i < self->bars->len; i++) {
    const PipTypesetBar *bar = &g_array_index(self->bars, PipTypesetBar, i);
    pip_set_colour(
        cr, pip_theme_get_pen(sheet->theme, sheet->look, sheet->plot, bar->series, FALSE).line);
    cairo_rectangle(cr, bar->box.x, bar->box.y, bar->box.width, bar->box.height);
    cairo_fill(cr);
  }
  for (guint i = 0; i < self->rules->len; i++) {
    PipBox box = g_array_index(self->rules, PipBox, i);
    pip_sheet_draw_rule(sheet, cr, (PipBox){box.x, box.y, box.width, 0}, box.height,
                        sheet->inks.ink);
  }
  pip_sheet_draw_labels(sheet, cr, outlines);
}
