#pragma once

#include <gtk/gtk.h>

/* A window for editing a long program beside the chart. It passes saving and undo on to the window
 * that the owner is in. */
GtkWindow *pip_program_window_new(GtkWidget *owner, GtkWidget *editor, const char *title);
