/* Sets one block of a table: its headings, its rows and its rules. */

#include <glib/gi18n.h>
#include <math.h>

#include "chart/render/typeset-private.h"

/* In ems. */
#define BAR_GAP 0.3

/* The place of a column without its padding. */
static PipBox get_cell_box(const PipSetter *self, int column) {
  PipBox place = self->places[column];
  return (PipBox){place.x + self->padding, 0, place.width - 2 * self->padding, 0};
}

static int next_column(const PipSetter *self, const PipSetBlock *block, int column) {
  return column == self->stub ? block->first_column : column + 1;
}

static void add_rule(const PipSetter *self, double x, double width, double y, double weight) {
  PipBox rule = {x, y, width, weight * self->sheet->hairline};
  g_array_append_val(self->typeset->rules, rule);
}

/* A grid centres each column of figures, and within that their last digits line up. */
static void add_cell(const PipSetter *self, PipLabel label, int column, double y) {
  PipBox cell = get_cell_box(self, column);
  double spare = cell.width - label.info.box.width;
  self->sheet->overflows |= spare < -self->padding;
  double x = cell.x + (column == self->stub ? 0 : spare);
  if (self->is_grid && (column != self->stub || self->stub_is_figures)) {
    double figures =
        label.info.role == PIP_TEXT_VALUE ? self->figure_widths[column] * self->sheet->em : 0;
    x = cell.x + spare - (cell.width - fmax(figures, label.info.box.width)) / 2;
  }
  pip_sheet_add(self->sheet, label, x, y);
}

static char *compose_spanner(const PipSetter *self, const PipSetBlock *block) {
  const char *spanner = pip_table_get_spanner(self->table);
  if (block->first_column == self->stub + 1)
    return g_strdup(spanner);
  /* Translators: over the further columns of a table that is too wide: "Defence (continued)". */
  return spanner ? g_strdup_printf(_("%s (continued)"), spanner) : g_strdup(_("Continued"));
}

/* Names what the columns are values of. Returns where that ends. */
static double add_spanner(const PipSetter *self, const PipSetBlock *block, double y) {
  PipSheet *sheet = self->sheet;
  g_autofree char *text = compose_spanner(self, block);
  if (!text)
    return y;
  int last = block->end_column - 1;
  last -= last > block->first_column && pip_table_is_total_column(self->table, last);
  PipBox end = get_cell_box(self, last);
  double x = get_cell_box(self, block->first_column).x;
  double width = end.x + end.width - x;
  PipLabel label =
      pip_sheet_measure(sheet, PIP_TEXT_LEGEND_TITLE, text,
                        (PipLabelStyle){sheet->em, width, 3, PIP_LABEL_BOLD | PIP_LABEL_CENTRED});
  label.colour = sheet->inks.ink;
  sheet->overflows |= label.info.box.width > width + 2 * self->padding;
  y += 1.6 * self->row_padding;
  pip_sheet_add(sheet, label, x + (width - label.info.box.width) / 2, y);
  y += label.info.box.height + self->row_padding;
  add_rule(self, x, width, y, 1);
  return y;
}

static double add_headings(const PipSetter *self, const PipSetBlock *block, double y) {
  double padding = 1.6 * self->row_padding;
  double height = 0;
  add_rule(self, block->x, block->width, y, 2);
  y = add_spanner(self, block, y);
  PipLabelFlags alignment = self->is_grid ? PIP_LABEL_CENTRED : PIP_LABEL_RIGHT;
  for (int pass = 0; pass < 2; pass++) {
    for (int column = self->stub; column < block->end_column;
         column = next_column(self, block, column)) {
      PipLabel label = pip_setter_measure_heading(self, column, get_cell_box(self, column).width,
                                                  column == self->stub ? 0 : alignment);
      height = fmax(height, label.info.box.height);
      if (pass == 1 && pip_has_text(label.info.text))
        add_cell(self, label, column, y + padding + height - label.info.box.height);
    }
  }
  y += height + 2 * padding;
  add_rule(self, block->x, block->width, y, 1);
  return y;
}

/* Beside the rows, reading upwards. */
static void add_turned_heading(const PipSetter *self, const PipSetBlock *block, double top,
                               double bottom) {
  PipSheet *sheet = self->sheet;
  PipLabel label =
      pip_sheet_measure(sheet, PIP_TEXT_Y_TITLE, pip_table_get_heading(self->table, self->stub),
                        (PipLabelStyle){sheet->em, .flags = PIP_LABEL_BOLD});
  pip_label_turn(&label);
  sheet->overflows |= label.info.box.height > bottom - top || label.info.box.width > self->gutter;
  pip_sheet_add(sheet, label, block->x, (top + bottom - label.info.box.height) / 2);
}

static double add_section_title(const PipSetter *self, const PipSetBlock *block, const char *title,
                                double y) {
  PipSheet *sheet = self->sheet;
  double width = block->width - self->gutter - 2 * self->padding;
  PipLabel label = pip_sheet_measure(sheet, PIP_TEXT_PANEL_TITLE, title,
                                     (PipLabelStyle){sheet->em, width, 2, PIP_LABEL_BOLD});
  y += (self->is_grid ? 4 : 2.25) * self->row_padding;
  pip_sheet_add(sheet, label, get_cell_box(self, self->stub).x, y);
  return y + label.info.box.height + self->row_padding;
}

/* All of them share the scale that the narrowest column has room for. */
static void add_bar(const PipSetter *self, const PipSetBlock *block, gsize row, int column,
                    double y) {
  double em = self->sheet->em;
  double room = INFINITY;
  for (int other = block->first_column; other < block->end_column; other++)
    room =
        fmin(room, get_cell_box(self, other).width - (self->figure_widths[other] + BAR_GAP) * em);
  if (block->end_column - block->first_column < self->n_columns - self->stub - 1)
    room = (PIP_LEAST_BAR - BAR_GAP) * em;
  PipTypesetBar bar = {{get_cell_box(self, column).x, y + 0.2 * em,
                        room * pip_table_get_bar(self->table, row, column), 0.75 * em},
                       pip_table_locate(self->table, row, column).series};
  g_array_append_val(self->typeset->bars, bar);
}

/* FALSE beyond the block and the section of the row that asks. */
static gboolean is_outlined(const PipSetter *self, const PipSetBlock *block, gsize asking,
                            gsize row, int column) {
  if (row < block->first_row || row >= block->end_row || column < block->first_column ||
      column >= block->end_column ||
      pip_table_find_section(self->table, row) != pip_table_find_section(self->table, asking))
    return FALSE;
  double value = pip_table_get_shaded_value(self->table, row, column);
  return !isnan(value) && pip_shading_outlines(pip_table_get_shading(self->table), value);
}

static void add_edges(const PipSetter *self, const PipSetBlock *block, gsize row, int column,
                      PipBox box) {
  const struct {
    gsize row;
    int column;
    PipBox edge;
  } neighbours[] = {
      {row - 1, column, {box.x, box.y, box.width, 0}},
      {row + 1, column, {box.x, box.y + box.height, box.width, 0}},
      {row, column - 1, {box.x, box.y, 0, box.height}},
      {row, column + 1, {box.x + box.width, box.y, 0, box.height}},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(neighbours); i++)
    if (!is_outlined(self, block, row, neighbours[i].row, neighbours[i].column))
      g_array_append_val(self->typeset->edges, neighbours[i].edge);
}

static void shade_row(const PipSetter *self, const PipSetBlock *block, gsize row, double y,
                      double height) {
  for (int column = block->first_column; column < block->end_column; column++) {
    PipTypesetShade shade = {
        {self->places[column].x, y, self->places[column].width, height},
        pip_shading_get_strength(pip_table_get_shading(self->table),
                                 pip_table_get_shaded_value(self->table, row, column))};
    if (!pip_setter_outlines(self) && shade.strength != 0)
      g_array_append_val(self->typeset->shades, shade);
    else if (pip_setter_outlines(self) && is_outlined(self, block, row, row, column))
      add_edges(self, block, row, column, shade.box);
  }
}

static double add_row(const PipSetter *self, const PipSetBlock *block, gsize row, double y,
                      gboolean striped) {
  double padding = self->row_padding;
  double height = 0;
  for (int column = self->stub; column < block->end_column;
       column = next_column(self, block, column)) {
    PipLabel label = pip_setter_measure_cell(self, row, column, get_cell_box(self, column).width);
    height = fmax(height, label.info.box.height + 2 * padding);
    /* A grid's values stand in the middle of a row whose name takes several lines. */
    add_cell(self, label, column,
             y + (self->is_grid ? (height - label.info.box.height) / 2 : padding));
    if (pip_setter_has_bars(self, column))
      add_bar(self, block, row, column, y + padding);
  }
  PipBox stripe = {block->x + self->gutter, y, block->width - self->gutter, height};
  if (pip_table_get_shading(self->table))
    shade_row(self, block, row, y, height);
  else if (striped && !self->sheet->look->no_stripes && pip_theme_has_tints(self->sheet->theme))
    g_array_append_val(self->typeset->stripes, stripe);
  return y + height;
}

double pip_setter_add_block(const PipSetter *self, const PipSetBlock *block, double y) {
  pip_setter_place_columns(self, block);
  double top = y = add_headings(self, block, y);
  int last_section = -1;
  int rows_in_section = 0;
  for (gsize row = block->first_row; row < block->end_row; row++) {
    int section = pip_table_find_section(self->table, row);
    const char *title = pip_table_get_section_title(self->table, section);
    gboolean titled = self->stub > 0 || pip_has_text(title);
    if (section != last_section && titled)
      y = add_section_title(self, block, title, y);
    rows_in_section = section == last_section ? rows_in_section + 1 : 0;
    last_section = section;
    if (pip_table_is_total_row(self->table, row))
      add_rule(self, block->x + self->gutter, block->width - self->gutter, y, 1);
    y = add_row(self, block, row, y, rows_in_section % 2 != titled);
  }
  add_rule(self, block->x, block->width, y, 2);
  if (self->gutter > 0)
    add_turned_heading(self, block, top, y);
  return y;
}
