#pragma once

#include "ui/grids/edit-grid-private.h"

/* The widgets of one row, or of the heading. Lines and cells keep their places, and the values move
 * through them, so the focus survives every edit. */
typedef struct _PipGridLine PipGridLine;

PipGridLine *pip_grid_line_new(PipEditGrid *grid, int row);
/* Also takes it out of the grid. */
void pip_grid_line_free(PipGridLine *self);
/* NULL where it has none. */
PipGridCell *pip_grid_line_get_cell(PipGridLine *self, int column);
/* The width of each column, and of the notes after them, is in pixels. */
void pip_grid_line_refresh(PipGridLine *self, const char *const *headings, const int *widths);
