/* The heights of a sheet's rows. Tables keep theirs, and charts stretch or shrink together. */

#include <math.h>

#include "chart/export/folio-layout.h"
#include "chart/layout/layout-private.h"

#define LEAST_PANEL 5.5 /* ems */
#define USUAL_PANEL                                                                                \
  12.0 /* the most before any stretch, so that a wide chart is no taller than the rest */
#define MOST_STRETCH 2.2
#define MOST_STRETCH_BESIDE_TABLE 2.4

static gboolean lay_out(PipFolioCell *cell, double height, PipLineUp line_up, GError **error) {
  PipPage page = PIP_PAGE_DEFAULT;
  page.width.value = cell->box.width / PIP_POINTS_PER_MM;
  page.height.value = height / PIP_POINTS_PER_MM;
  line_up.among_others = TRUE;
  const PipExport export = {cell->source->plot, cell->look, page, cell->source->as_table, line_up};
  PipFigure figure = {0};
  if (!pip_figure_init(&figure, &export, FALSE, error)) {
    pip_figure_clear(&figure);
    if (error) {
      g_autofree char *reason = (*error)->message;
      (*error)->message = pip_folio_name_message(cell->source->name, reason);
    }
    return FALSE;
  }
  pip_figure_clear(&cell->figure);
  cell->figure = figure;
  cell->box.height = figure.sheet->bounds.height;
  return TRUE;
}

static double get_head(const PipFolioCell *cell) {
  return pip_layout_get_panel_box(cell->figure.layout, 0).y;
}

static double get_foot(const PipFolioCell *cell) {
  int last = MAX(cell->source->plot->panels->len, 1) - 1;
  PipBox panel = pip_layout_get_panel_box(cell->figure.layout, last);
  return cell->box.height - panel.y - panel.height;
}

gboolean pip_folio_rows_measure(PipFolioLayout *self, double text_size, GError **error) {
  for (guint i = 0; i < self->n_cells; i++) {
    PipFolioCell *cell = &self->cells[i];
    cell->look->text_size = text_size;
    if (!lay_out(cell, 0, (PipLineUp){0}, error))
      return FALSE;
    cell->head = cell->box.height;
    if (!cell->figure.layout)
      continue;
    cell->head = get_head(cell);
    cell->foot = get_foot(cell);
    cell->body = cell->box.height - cell->head - cell->foot;
    PipBox panel = pip_layout_get_panel_box(cell->figure.layout, 0);
    int n_rows = (int)floor(cell->body / panel.height + 1e-6);
    cell->least_body = cell->body - n_rows * fmax(0, panel.height - LEAST_PANEL * text_size);
    cell->body -= n_rows * fmax(0, panel.height - USUAL_PANEL * text_size);
    /* A legend at the side needs its height too. */
    double needed = cell->figure.layout->least_body_height;
    cell->least_body =
        fmax(cell->least_body, fmin(needed, cell->box.height - cell->head - cell->foot));
  }
  return TRUE;
}

/* The height that the row's charts share, or with the tables that of the whole row. */
static double get_row_height(const PipFolioLayout *self, guint row, double stretch,
                             gboolean with_tables) {
  double table = 0, head = 0, body = 0, foot = 0;
  for (guint i = 0; i < self->n_cells; i++) {
    const PipFolioCell *cell = &self->cells[i];
    if (cell->row != row)
      continue;
    if (!cell->figure.layout) {
      table = fmax(table, cell->head);
      continue;
    }
    head = fmax(head, cell->head);
    body = fmax(body, fmax(cell->body * stretch, cell->least_body));
    foot = fmax(foot, cell->foot);
  }
  return fmax(with_tables ? table : 0, head + body + foot);
}

double pip_folio_rows_get_height(const PipFolioLayout *self, double stretch) {
  double height = -self->gap;
  for (guint row = 0; row < self->n_rows; row++)
    height += get_row_height(self, row, stretch, TRUE) + self->gap;
  return height;
}

static double find_stretch(const PipFolioLayout *self) {
  double fits = 0;
  double too_much = MOST_STRETCH;
  while (too_much - fits > 1e-6) {
    double middle = (fits + too_much) / 2;
    *(pip_folio_rows_get_height(self, middle) <= self->page.room.height ? &fits : &too_much) =
        middle;
  }
  return fits;
}

static gboolean place_charts(PipFolioLayout *self, guint row, double height, GError **error) {
  double head = 0, foot = 0;
  for (guint i = 0; i < self->n_cells; i++) {
    PipFolioCell *cell = &self->cells[i];
    if (cell->row != row || !cell->figure.layout)
      continue;
    if (!lay_out(cell, height, (PipLineUp){0}, error))
      return FALSE;
    head = fmax(head, get_head(cell));
    foot = fmax(foot, get_foot(cell));
  }
  /* One that cannot spare the air stays as it is. */
  for (guint i = 0; i < self->n_cells; i++) {
    PipFolioCell *cell = &self->cells[i];
    if (cell->row != row || !cell->figure.layout)
      continue;
    PipLineUp line_up = {.above = head - get_head(cell), .below = foot - get_foot(cell)};
    /* Less room can change the air around the legend, so it may take a second go. */
    for (int pass = 0;
         pass < 3 && fabs(head - get_head(cell)) + fabs(foot - get_foot(cell)) > 0.01 &&
         lay_out(cell, height, line_up, NULL);
         pass++) {
      line_up.above += head - get_head(cell);
      line_up.below += foot - get_foot(cell);
    }
  }
  return TRUE;
}

gboolean pip_folio_rows_place(PipFolioLayout *self, GError **error) {
  double stretch = find_stretch(self);
  double spare = self->page.room.height - pip_folio_rows_get_height(self, stretch);
  double gap = self->gap + fmin(self->gap, spare / MAX(self->n_rows - 1, 1));
  double y = self->page.room.y;
  for (guint row = 0; row < self->n_rows; row++) {
    double height = get_row_height(self, row, stretch, TRUE);
    double tallest_chart = get_row_height(self, row, MOST_STRETCH_BESIDE_TABLE, FALSE);
    if (!place_charts(self, row, fmin(height, tallest_chart), error))
      return FALSE;
    for (guint i = 0; i < self->n_cells; i++)
      if (self->cells[i].row == row)
        self->cells[i].box.y = y;
    y += height + gap;
  }
  return TRUE;
}
