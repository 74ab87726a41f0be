#pragma once

#include "steps/table/face-table.h"
#include "ui/grids/edit-grid.h"
#include "ui/grids/faces-button.h"

struct _PipFacesButton {
  AdwBin parent_instance;

  gboolean is_deck;
  char *text;
  GStrv names;
  PipFaceTable *table;           /* NULL where the grid cannot hold the text */
  gboolean is_edited;            /* the table, since the text was written */
  char *old_symbol, *new_symbol; /* of a renaming that is yet to be announced */

  GtkMenuButton *button;
  GtkLabel *label;
  /* NULL until the grid is first opened. */
  PipEditGrid *grid;
  GtkWidget *total;
  GtkLabel *count_label;
  GtkWidget *input_button;
  GtkLabel *warning;
  int row; /* whose count the button makes an input */
};

/* faces-button.c. Turns the edits of the table into text. */
void pip_faces_button_publish(PipFacesButton *self);

/* faces-source.c */
extern const PipGridSource pip_die_source, pip_deck_source;

/* faces-popover.c */
void pip_faces_popover_install_actions(GtkWidgetClass *widget_class);
GtkWidget *pip_faces_popover_new(PipFacesButton *self);
void pip_faces_popover_refresh(PipFacesButton *self);
void pip_faces_popover_fill_menu(gpointer data, int index, GMenu *menu);
