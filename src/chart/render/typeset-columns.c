/* How wide the columns of a typeset table must be, and where they stand. */

#include <math.h>

#include "chart/render/typeset-private.h"

/* In ems: what a measured text is given beyond its width, so that it does not wrap when it is set.
 */
#define SLACK 0.15
/* In ems: between the labels of a grid's rows and its cells, where there is room. */
#define STUB_GAP 0.6

static gboolean holds_words(const PipSetter *self, int column) {
  return column == self->stub && !self->stub_is_figures;
}

PipLabel pip_setter_measure_cell(const PipSetter *self, gsize row, int column, double width) {
  g_autofree char *text = pip_table_get_cell(self->table, row, column);
  /* In a grid of numbers, the weight tells the labels from the values. Names would look like
   * the titles of their sections. */
  PipLabelFlags weight = self->is_grid && column == self->stub && self->stub_is_figures &&
                                 pip_has_text(self->sheet->plot->legend_title)
                             ? PIP_LABEL_BOLD
                             : 0;
  return pip_sheet_measure(
      self->sheet, PIP_TEXT_VALUE, text,
      holds_words(self, column)
          ? (PipLabelStyle){self->sheet->em, width, 3, weight}
          : (PipLabelStyle){self->sheet->em, 0, 0, PIP_LABEL_FIGURES | weight});
}

PipLabel pip_setter_measure_heading(const PipSetter *self, int column, double width,
                                    PipLabelFlags flags) {
  gboolean turned = column == self->stub && self->gutter > 0;
  PipLabel label = pip_sheet_measure(
      self->sheet, PIP_TEXT_X_TICK, turned ? "" : pip_table_get_heading(self->table, column),
      (PipLabelStyle){self->sheet->em, width, 4, PIP_LABEL_BOLD | flags});
  label.colour = self->sheet->inks.ink;
  return label;
}

/* A heading may wrap between words, but asks for no more than a fair share. */
static double measure_least_heading(const PipSetter *self, int column, double cells, double most) {
  double em = self->sheet->em;
  for (int i = 0; cells + i * em < most; i++) {
    PipLabel label =
        pip_setter_measure_heading(self, column, fmax(cells + i * em, em), PIP_LABEL_WHOLE_WORDS);
    if (!label.info.shortened && label.n_lines <= 3 && label.info.box.width <= most)
      return label.info.box.width + SLACK * em;
  }
  return most;
}

gboolean pip_setter_has_bars(const PipSetter *self, int column) {
  return self->n_rows > 0 && pip_table_get_bar(self->table, 0, column) >= 0;
}

static double measure_cells(PipSetter *self, int column, double most) {
  double em = self->sheet->em;
  if (self->figure_widths[column] > 0)
    return self->figure_widths[column] * em;
  double cells = 0;
  for (gsize row = 0; row < self->n_rows; row++)
    cells = fmax(cells, pip_setter_measure_cell(self, row, column, most).info.box.width);
  if (holds_words(self, column))
    return cells + SLACK * em;
  self->figure_widths[column] = cells / em;
  return cells;
}

void pip_setter_measure_columns(PipSetter *self) {
  double em = self->sheet->em;
  double share = self->sheet->plot->listed && self->n_columns <= 3 ? 0.6 : 0.4;
  double most = fmax(3 * em, share * self->sheet->room.width - 2 * self->padding);
  double widest = 0;
  for (int column = self->stub + 1; self->even && column < self->n_columns; column++)
    widest = fmax(widest, measure_cells(self, column, most));
  for (int column = self->stub; column < self->n_columns; column++) {
    double cells = fmax(measure_cells(self, column, most), column == self->stub ? 0 : widest);
    cells += pip_setter_has_bars(self, column) ? PIP_LEAST_BAR * em : 0;
    self->widths[column] =
        fmax(cells, measure_least_heading(self, column, cells, most)) + 2 * self->padding;
  }
}

double pip_setter_get_least_width(const PipSetter *self, int first_column, int end_column) {
  double width = self->gutter + self->widths[self->stub];
  for (int column = first_column; column < end_column; column++)
    width += self->widths[column];
  return width;
}

/* The width that the narrower columns are brought up to, so that all together fill the room. */
static double find_level(const PipSetter *self, const PipSetBlock *block, double room) {
  double level = INFINITY;
  for (int round = block->first_column; round <= block->end_column; round++) {
    double rest = room;
    int n_narrow = block->end_column - block->first_column;
    for (int column = block->first_column; column < block->end_column; column++) {
      rest -= self->widths[column] > level ? self->widths[column] : 0;
      n_narrow -= self->widths[column] > level;
    }
    if (n_narrow == 0 || rest / n_narrow >= level)
      break;
    level = rest / n_narrow;
  }
  return level;
}

void pip_setter_place_columns(const PipSetter *self, const PipSetBlock *block) {
  double spare =
      block->width - pip_setter_get_least_width(self, block->first_column, block->end_column);
  double share = spare / (block->end_column - block->first_column + 1);
  double stub = self->widths[self->stub];
  stub += self->is_grid ? fmin(share, STUB_GAP * self->sheet->em) : share;
  double x = block->x + self->gutter;
  self->places[self->stub] = (PipBox){x, 0, stub, 0};
  x += stub;

  /* A grid's cells are as alike as they can be. */
  double level = self->is_grid ? find_level(self, block, block->x + block->width - x) : 0;
  for (int column = block->first_column; column < block->end_column; column++) {
    double width = self->is_grid ? fmax(self->widths[column], level) : self->widths[column] + share;
    self->places[column] = (PipBox){x, 0, width, 0};
    x += width;
  }
}
