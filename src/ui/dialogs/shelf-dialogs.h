#pragma once

#include <gtk/gtk.h>

#include "results/shelf.h"
#include "ui/workspace.h"

/* Asks for a name and a sentence, and saves a Steps roll with the chart on view. */
void pip_shelf_ask_to_save(GtkWindow *parent, PipWorkspace *workspace, PipRoll *roll);
/* For one of the user's own. */
void pip_shelf_ask_to_remove(GtkWindow *parent, const PipShelfItem *item);
