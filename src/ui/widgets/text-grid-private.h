#pragma once

#include "ui/widgets/text-grid.h"

#define PIP_BAR_CHARS 10
#define PIP_MAX_HEADING_CHARS 26

struct _PipTextGrid {
  GtkWidget parent_instance;
  PipTextGridContent content;
  GtkAdjustment *adjustments[2]; /* by orientation; they count columns and rows, times a unit */
  GtkScrollablePolicy policies[2];
  GArray *widths; /* of int, by column: the most that it has needed so far */
  guint headings; /* a hash of those that the widths were measured under */
  int width;
  int height;
  int row_height;
  GtkWidget *spanner; /* the first child; the others are the lines */
  int span_start;
  int span_width;
  int char_width;
  int stretch;  /* what each column of a lookup grid takes of the spare width */
  gsize cursor; /* the row that the keyboard is on, from 1 */
  int cursor_column;
  gboolean focused;
  gboolean pointed; /* the pointer is on the cursor's cell */
  struct {
    double x;
    double y;
  } pointer;
  gboolean fill_queued;
};

/* What a widget of a cell shows just now. */
typedef struct {
  gsize row;
  int column;
  int bar; /* in pixels */
  double shade;
} PipShownCell;

/* NULL for any other widget. */
PipShownCell *pip_text_grid_get_shown(GtkWidget *cell);
void pip_text_grid_queue_fill(PipTextGrid *self);

char *pip_text_grid_read_cell(PipTextGrid *self, gsize row, int column, char **note);
double pip_text_grid_read_bar(PipTextGrid *self, gsize row, int column);
/* Sets the range of a scrollbar, in rows or columns. */
void pip_text_grid_configure(PipTextGrid *self, GtkOrientation orientation, double total,
                             double page, double unit);
gsize pip_text_grid_count_scrolled(PipTextGrid *self, GtkOrientation orientation);
GArray *pip_text_grid_choose_columns(PipTextGrid *self, int width, gsize first_row, gsize end_row);
int pip_text_grid_get_column_width(PipTextGrid *self, int column);

void pip_text_grid_add_cursor(PipTextGrid *self);
/* After a change of content. */
void pip_text_grid_settle_cursor(PipTextGrid *self);
/* TRUE while a lookup grid shows the cell that its cursor is on. */
gboolean pip_text_grid_has_spot(PipTextGrid *self);

static inline gboolean pip_text_grid_is_lookup(const PipTextGrid *self) {
  return self->content.point_at != NULL;
}
