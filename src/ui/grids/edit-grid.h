#pragma once

#include <gtk/gtk.h>

/* A small spreadsheet. An empty row at the bottom and an empty heading at the end add to it. Arrow
 * keys and Enter move between the cells, and rows can be pasted into any of them.
 *
 * Signal: "row-entered" (int row). */
#define PIP_TYPE_EDIT_GRID (pip_edit_grid_get_type())
G_DECLARE_FINAL_TYPE(PipEditGrid, pip_edit_grid, PIP, EDIT_GRID, GtkBox)

#define PIP_GRID_HEADING (-1)

/* What the grid shows and edits. A function that fails has changed nothing. */
typedef struct {
  int n_fixed_columns; /* the first ones, which cannot be removed */
  gboolean can_rename_fixed;
  /* Untranslated: what the empty row and the empty heading say. */
  const char *new_row, *new_column;

  void (*get_size)(gpointer data, int *n_rows, int *n_columns);
  /* The column after the last is a note on the row. */
  char *(*get_cell)(gpointer data, int row, int column);
  /* The row or the heading after the last adds one. A body cell is offered after every key, and
   * may be refused without an error until it is final. */
  gboolean (*set_cell)(gpointer data, int row, int column, const char *text, gboolean is_final,
                       GError **error);
  gboolean (*paste)(gpointer data, const char *text, gboolean append, GError **error);
  gboolean (*remove_row)(gpointer data, int row, GError **error);
  void (*remove_column)(gpointer data, int column);
  void (*swap_rows)(gpointer data, int upper);
  /* These may be NULL. This one adds to the start of a row's menu. */
  void (*fill_menu)(gpointer data, int row, GMenu *menu);
  /* Before and after the cells of a pasted block. */
  void (*bundle)(gpointer data, gboolean begins);
  /* After each edit, which may be many of the calls above. */
  void (*end)(gpointer data);
} PipGridSource;

/* The data is an object, which detaches the grid when it is disposed. */
GtkWidget *pip_edit_grid_new(const PipGridSource *source, gpointer data);
void pip_edit_grid_detach(PipEditGrid *self);
/* A cell that is being typed in stays as it is, unless its value has changed. */
void pip_edit_grid_refresh(PipEditGrid *self);
void pip_edit_grid_focus(PipEditGrid *self, int row, int column);
/* Takes what is being typed as final, and forgets what was refused. Call it on closing. */
void pip_edit_grid_settle(PipEditGrid *self);
/* Under the cells, until the next edit. NULL for none. */
void pip_edit_grid_say(PipEditGrid *self, const char *message);
/* As from the clipboard into a cell. A block of bare numbers fills the cells from there on. */
void pip_edit_grid_paste(PipEditGrid *self, int row, int column, const char *text);
GtkWidget *pip_edit_grid_new_paste_button(PipEditGrid *self);
/* Gives a popover a child with a grid in it. */
void pip_edit_grid_fill_popover(GtkPopover *popover, GtkWidget *child);
