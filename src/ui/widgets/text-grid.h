#pragma once

#include <adwaita.h>

/* A grid of text with a heading. It has widgets only for the cells in view,
 * and asks for their text only when it is shown, so a million rows cost no more than ten. */
#define PIP_TYPE_TEXT_GRID (pip_text_grid_get_type())
G_DECLARE_FINAL_TYPE(PipTextGrid, pip_text_grid, PIP, TEXT_GRID, GtkWidget)

/* Row 0 is the heading. The note, which starts as NULL, becomes the cell's tooltip. */
typedef char *(*PipCellFunc)(gpointer data, gsize row, int column, char **note);

typedef struct {
  gsize n_rows; /* with the heading */
  int n_columns;
  int n_label_columns; /* the first ones, which name the rows and do not scroll sideways */
  PipCellFunc get_cell;
  gpointer data; /* must last until other content is set */
  /* Optional, for rows from 1: the length of a bar before the text, from 0 to 1; or -1. */
  double (*get_bar)(gpointer data, gsize row, int column);

  /* The rest is for a lookup grid, which is read cell by cell and not row by row. */
  /* Hears of the cell that the pointer or the keyboard is on; row 0 for none. */
  void (*point_at)(gpointer data, gsize row, int column);
  /* Optional, for rows from 1: from 0 to 1, or to -1 in another colour. */
  double (*get_shade)(gpointer data, gsize row, int column);
  const char *spanner; /* stands over the headings of the values; or NULL */
} PipTextGridContent;

/* Puts a new, empty sheet into the bin, in a scrolled window. The name is for screen readers. */
PipTextGrid *pip_text_grid_add_to(AdwBin *bin, const char *name);
void pip_text_grid_set_content(PipTextGrid *self, PipTextGridContent content);
