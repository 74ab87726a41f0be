#pragma once

#include <gtk/gtk.h>

/* Lays its children out in a line, and goes on to more lines where they do not fit. The last child
 * keeps to the end of its line. No gap comes before a child with the style class "joined". */
#define PIP_TYPE_WRAP_BOX (pip_wrap_box_get_type())
G_DECLARE_FINAL_TYPE(PipWrapBox, pip_wrap_box, PIP, WRAP_BOX, GtkWidget)

/* One whose last child follows the others. Add children with gtk_widget_set_parent(). */
GtkWidget *pip_wrap_box_new_packed(int gap);
/* The same, for a parent that takes its width from it. */
GtkWidget *pip_wrap_box_new_narrow(int gap, int natural_width);
