#pragma once

#include "ui/grids/edit-grid.h"

typedef struct {
  PipEditGrid *grid;
  int row, column;
  GtkWidget *entry;     /* which owns the cell */
  char *value;          /* as the source last had it */
  gboolean is_typed_in; /* since it was last final */
  gboolean is_offered;  /* to the source, just now */
  gboolean is_refused;
} PipGridCell;

struct _PipEditGrid {
  GtkBox parent_instance;

  const PipGridSource *source;
  gpointer data;
  gpointer edited;       /* a reference to the data during an edit */
  int n_rows, n_columns; /* without the empty ones */
  GPtrArray *lines;      /* of PipGridLine, the heading first */
  /* Boxes of lines. Those on the side hold the first column, which stays in view. */
  GtkWidget *corner, *heading, *side, *body;
  GtkScrolledWindow *heading_view, *body_view;
  GtkLabel *message;
  PipGridCell *current; /* which last had the focus; or NULL */
};

/* edit-grid.c. NULL outside the grid. */
PipGridCell *pip_edit_grid_get_cell(PipEditGrid *self, int row, int column);
/* Around the source's edits. The error may be NULL. */
void pip_edit_grid_begin(PipEditGrid *self);
void pip_edit_grid_end(PipEditGrid *self, const GError *error);

/* grid-cell.c */
PipGridCell *pip_grid_cell_new(PipEditGrid *grid, int row, int column);
void pip_grid_cell_show(PipGridCell *self, const char *value);
/* Whether the cell is left with nothing that was refused. */
gboolean pip_grid_cell_commit(PipGridCell *self);
void pip_grid_cell_revert(PipGridCell *self);
gboolean pip_edit_grid_take_key(PipEditGrid *self, guint key, guint code, GdkModifierType state);

/* grid-paste.c. For no cell in particular, the column is -1. */
void pip_edit_grid_read_clipboard(PipEditGrid *self, int row, int column);
