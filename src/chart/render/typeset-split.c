/* Divides a table into blocks of even size. */

#include <math.h>

#include "chart/render/typeset-private.h"

/* Shorter tables are not folded unless their height is set. */
#define LONG_TABLE 24
#define LONG_GRID 40
/* A narrow table across a wide page would leave its numbers far from their rows' labels. */
#define LONG_NARROW_TABLE 10

/* Where a part starts. The first parts take one more each, where the items do not divide. */
static gsize find_start(gsize n_items, gsize n_parts, gsize part) {
  return part * (n_items / n_parts) + MIN(part, n_items % n_parts);
}

static gboolean has_equal_sections(const PipSetter *self) {
  int n_sections = pip_table_count_sections(self->table);
  if (n_sections < 2 || self->n_rows == 0 || self->n_rows % n_sections != 0)
    return FALSE;
  for (gsize row = 0; row < self->n_rows; row++)
    if (pip_table_find_section(self->table, row) != (int)(row / (self->n_rows / n_sections)))
      return FALSE;
  return TRUE;
}

static double count_rows_that_fit(const PipSetter *self) {
  const PipSheet *sheet = self->sheet;
  if (sheet->canvas.height == 0)
    return self->is_grid ? LONG_GRID : LONG_TABLE;
  return sheet->room.height / pip_setter_get_row_height(self) - 3 -
         1.5 * pip_table_count_sections(self->table);
}

static int choose_folds(const PipSetter *self) {
  double gap = PIP_BLOCK_GAP * self->sheet->em;
  int most = (int)((self->sheet->room.width + gap) /
                   (pip_setter_get_least_width(self, self->stub + 1, self->n_columns) + gap));
  int n_sections = pip_table_count_sections(self->table);
  if (most >= n_sections && has_equal_sections(self))
    return n_sections;
  if (most < 2 || self->sheet->plot->has_totals)
    return 1;
  double rows = count_rows_that_fit(self);
  if (self->sheet->canvas.height > 0 && (double)self->n_rows > rows)
    self->sheet->warnings |= PIP_WARN_FOLDED;
  if (n_sections == 1 && !self->is_grid)
    rows = fmin(rows, LONG_NARROW_TABLE);
  return CLAMP((int)ceil((double)self->n_rows / fmax(1, rows)), 1, most);
}

double pip_setter_add_whole(const PipSetter *self, double y) {
  const PipBox *room = &self->sheet->room;
  double gap = PIP_BLOCK_GAP * self->sheet->em;
  int folds = choose_folds(self);
  double width = (room->width + gap) / folds - gap;
  double bottom = y;
  for (int fold = 0; fold < folds; fold++) {
    PipSetBlock block = {find_start(self->n_rows, folds, fold),
                         find_start(self->n_rows, folds, fold + 1),
                         self->stub + 1,
                         self->n_columns,
                         room->x + fold * (width + gap),
                         width};
    bottom = fmax(bottom, pip_setter_add_block(self, &block, y));
  }
  return bottom;
}

static PipSetBlock make_part(const PipSetter *self, int n_parts, int part) {
  int first = self->stub + 1;
  int count = self->n_columns - first;
  return (PipSetBlock){0,
                       self->n_rows,
                       first + (int)find_start(count, n_parts, part),
                       first + (int)find_start(count, n_parts, part + 1),
                       self->sheet->room.x,
                       self->sheet->room.width};
}

static gboolean parts_fit(const PipSetter *self, int n_parts) {
  for (int part = 0; part < n_parts; part++) {
    PipSetBlock block = make_part(self, n_parts, part);
    if (pip_setter_get_least_width(self, block.first_column, block.end_column) > block.width)
      return FALSE;
  }
  return TRUE;
}

double pip_setter_add_continued(const PipSetter *self, double y) {
  double gap = PIP_BLOCK_GAP * self->sheet->em;
  int n_parts = 1;
  while (n_parts < self->n_columns - self->stub - 1 && !parts_fit(self, n_parts))
    n_parts++;
  self->sheet->overflows |= !parts_fit(self, n_parts);
  self->sheet->warnings |= PIP_WARN_CONTINUED;
  for (int part = 0; part < n_parts && !self->sheet->overflows; part++) {
    PipSetBlock block = make_part(self, n_parts, part);
    y = pip_setter_add_block(self, &block, y) + gap;
  }
  return y - gap;
}
