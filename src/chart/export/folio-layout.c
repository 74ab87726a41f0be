/* The columns of a sheet, its heading, and the one text size of its figures. */

#include "chart/export/folio-layout.h"

#include <glib/gi18n.h>
#include <math.h>

#define HEADING_SIZE 2.0 /* ems */
#define SIZE_STEP 0.5
/* Charts give up this much of their height before the text gets smaller. */
#define BEARABLE_STRETCH 0.8

static double to_points(PipLength length) {
  return pip_length_convert(length, PIP_UNIT_MM, 1).value * PIP_POINTS_PER_MM;
}

static gboolean has_heading(const PipFolioExport *export) {
  return export->folio.heading && pip_has_text(export->title);
}

static gboolean refuse(GError **error, const char *message) {
  g_set_error_literal(error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_SMALL, message);
  return FALSE;
}

static PipLook *suit_look(const PipFolioExport *export, const PipFolioFigure *figure,
                          const PipSheet *page) {
  PipLook *look = pip_look_copy(figure->look);
  PipColour paper = pip_theme_get_inks(look->theme, FALSE).paper;
  /* A figure on paper of another colour is a box, and keeps its padding. */
  if (look->transparent ||
      (paper.red == page->inks.paper.red && paper.green == page->inks.paper.green &&
       paper.blue == page->inks.paper.blue)) {
    look->has_margin = TRUE;
    look->margin = 0;
  }
  if (has_heading(export) && !look->title && g_strcmp0(figure->plot->title, export->title) == 0)
    look->title = g_strdup("");
  return look;
}

/* The figures of a row with columns to spare share those too. */
static void widen_row(PipFolioLayout *self, guint row, double left, double width) {
  double used = 0;
  for (guint i = 0; i < self->n_cells; i++)
    used += self->cells[i].row == row ? self->cells[i].box.width + self->gap : 0;
  for (guint i = 0; i < self->n_cells; i++) {
    PipBox *box = &self->cells[i].box;
    if (self->cells[i].row != row)
      continue;
    box->x = left;
    box->width = (box->width + self->gap) * (width + self->gap) / used - self->gap;
    left += box->width + self->gap;
  }
}

static gboolean deal_cells(PipFolioLayout *self, const PipFolioExport *export, GError **error) {
  int columns = export->folio.columns;
  double margin = to_points(export->folio.margin);
  double pitch = (self->page.canvas.width - 2 * margin + self->gap) / columns;
  if (pitch - self->gap < 1 || self->page.canvas.height - 2 * margin < 1)
    return refuse(error, _("The margins and gaps leave no room on the sheet."));

  self->cells = g_new0(PipFolioCell, export->figures->len);
  for (int column = columns; self->n_cells < export->figures->len; self->n_cells++) {
    const PipFolioFigure *figure = &g_array_index(export->figures, PipFolioFigure, self->n_cells);
    int span = CLAMP(figure->span, 1, columns);
    if (column + span > columns) {
      column = 0;
      self->n_rows++;
    }
    self->cells[self->n_cells] = (PipFolioCell){figure,
                                                suit_look(export, figure, &self->page),
                                                self->n_rows - 1,
                                                {.width = span * pitch - self->gap}};
    column += span;
  }
  for (guint row = 0; row < self->n_rows; row++)
    widen_row(self, row, margin, self->page.canvas.width - 2 * margin);
  return TRUE;
}

static void begin_page(PipFolioLayout *self, const PipFolioExport *export, double text_size) {
  PipSheet *page = &self->page;
  pip_sheet_begin(page, page->canvas.height, text_size, PIP_FIT_ROOMY);
  if (!has_heading(export))
    return;
  PipLabel label = pip_sheet_measure(
      page, PIP_TEXT_TITLE, export->title,
      (PipLabelStyle){HEADING_SIZE * page->em, page->room.width, 2, PIP_LABEL_BOLD});
  PipBox box = label.info.box;
  pip_sheet_add(page, label,
                page->room.x + (label.right_to_left ? page->room.width - box.width : 0),
                page->room.y);
  self->rule = (PipBox){page->room.x, page->room.y + box.height + 0.3 * page->em, page->room.width};
  pip_sheet_take_top(page, box.height + 1.8 * page->em);
}

/* That of the sheet, or else the smallest that a figure asks for, or 0. */
static double find_set_size(const PipFolioLayout *self, const PipFolio *folio) {
  double size = INFINITY;
  for (guint i = 0; i < self->n_cells; i++)
    if (self->cells[i].look && self->cells[i].look->text_size > 0)
      size = fmin(size, self->cells[i].look->text_size);
  return folio->text_size > 0 ? folio->text_size : isfinite(size) ? size : 0;
}

/* 9 pt, and more in the columns of a poster. */
static double find_largest_size(const PipFolioLayout *self) {
  double width = INFINITY;
  for (guint i = 0; i < self->n_cells; i++)
    width = fmin(width, self->cells[i].box.width / PIP_POINTS_PER_MM);
  return round(CLAMP(width / 15, width < 75 ? 8 : 9, PIP_MAX_TEXT_SIZE));
}

static gboolean gives_nothing_up(const PipFolioLayout *self) {
  for (guint i = 0; i < self->n_cells; i++)
    if (self->cells[i].figure.sheet->warnings & ~self->cells[i].unavoidable)
      return FALSE;
  return TRUE;
}

static gboolean try_size(PipFolioLayout *self, const PipFolioExport *export, double size) {
  begin_page(self, export, size);
  return pip_folio_rows_measure(self, size, NULL) &&
         pip_folio_rows_get_height(self, BEARABLE_STRETCH) <= self->page.room.height &&
         pip_folio_rows_place(self, NULL) && gives_nothing_up(self);
}

static gboolean check_height(const PipFolioLayout *self, GError **error) {
  double needed = pip_folio_rows_get_height(self, 0);
  double room = self->page.room.height;
  if (needed <= room)
    return TRUE;
  g_autofree char *message = g_strdup_printf(
      self->page.em > PIP_MIN_TEXT_SIZE
          ? _("The figures do not fit on one sheet: they need %.0f mm of height, and it has %.0f mm. Use smaller text, larger paper or more columns, or leave a figure out.")
          : _("The figures do not fit on one sheet: they need %.0f mm of height, and it has %.0f mm. Use larger paper, smaller margins or more columns, or leave a figure out."),
      ceil(needed / PIP_POINTS_PER_MM), floor(fmax(room, 0) / PIP_POINTS_PER_MM));
  return refuse(error, message);
}

static gboolean arrange(PipFolioLayout *self, const PipFolioExport *export, GError **error) {
  double set_size = find_set_size(self, &export->folio);
  double least = set_size > 0 ? set_size : PIP_MIN_TEXT_SIZE;
  begin_page(self, export, least);
  if (!pip_folio_rows_measure(self, least, error) || !check_height(self, error))
    return FALSE;
  for (guint i = 0; i < self->n_cells; i++)
    self->cells[i].unavoidable = self->cells[i].figure.sheet->warnings | PIP_WARN_WRAPPED;

  double size = set_size > 0 ? least : find_largest_size(self);
  while (size > least) {
    if (try_size(self, export, size))
      return TRUE;
    size = fmin(size - SIZE_STEP, ceil(size * 0.9));
  }
  begin_page(self, export, least);
  return pip_folio_rows_measure(self, least, error) && pip_folio_rows_place(self, error);
}

PipFolioLayout *pip_folio_layout_new(const PipFolioExport *export, GError **error) {
  if (export->figures->len == 0) {
    refuse(error, _("No figure is chosen for the sheet."));
    return NULL;
  }
  const PipFolioFigure *first = &g_array_index(export->figures, PipFolioFigure, 0);
  PipLength width, height;
  pip_folio_get_size(&export->folio, &width, &height);
  g_autoptr(PipFolioLayout) self = g_new0(PipFolioLayout, 1);
  pip_sheet_init(&self->page, first->plot, first->look,
                 &(PipCanvas){PIP_MEDIUM_PRINT, to_points(width), to_points(height)});
  self->page.look->has_margin = TRUE;
  self->page.look->margin = to_points(export->folio.margin) / PIP_POINTS_PER_MM;
  self->gap = to_points(export->folio.gap);
  return deal_cells(self, export, error) && arrange(self, export, error) ? g_steal_pointer(&self)
                                                                         : NULL;
}

void pip_folio_layout_free(PipFolioLayout *self) {
  if (!self)
    return;
  for (guint i = 0; i < self->n_cells; i++) {
    pip_figure_clear(&self->cells[i].figure);
    pip_look_free(self->cells[i].look);
  }
  g_free(self->cells);
  pip_sheet_clear(&self->page);
  g_free(self);
}
