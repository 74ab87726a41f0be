#pragma once

#include <gtk/gtk.h>

#include "ui/workspace.h"

/* The shelf's mechanics, with a search. A click adds one to the study. The list is filled when it
 * is shown, and a small chart is computed when it scrolls into view.
 *
 * Signal: "done", when a mechanic was chosen or the search was given up. */
#define PIP_TYPE_SHELF_LIST (pip_shelf_list_get_type())
G_DECLARE_FINAL_TYPE(PipShelfList, pip_shelf_list, PIP, SHELF_LIST, GtkBox)

/* Call once, before it is shown. */
void pip_shelf_list_attach(PipShelfList *self, PipWorkspace *workspace);
void pip_shelf_list_search(PipShelfList *self, const char *text);
/* FALSE where nothing matches the search. */
gboolean pip_shelf_list_focus_first(PipShelfList *self);
