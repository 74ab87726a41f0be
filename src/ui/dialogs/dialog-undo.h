#pragma once

#include <adwaita.h>

#include "study/document.h"

/* Gives a dialog Undo and Redo: buttons at the end of its bar, their keys, and the actions
 * "history.undo" and "history.redo". They reach only the edits made from now on, since a dialog
 * computes its plots once. */
void pip_dialog_add_undo(GtkWindow *dialog, AdwHeaderBar *bar, PipDocument *document);
