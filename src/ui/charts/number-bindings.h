#pragma once

#include <gtk/gtk.h>

#include "ui/workspace.h"

/* Two-way bindings to a number of the chart on view. */

/* The switch is off at 0, and switches on to the usual value. */
void pip_bind_switch(PipWorkspace *workspace, const char *property, GtkWidget *widget,
                     double usual);
/* The spin button shows the property times the scale. In place of 0 it shows the usual value. */
void pip_bind_spin(PipWorkspace *workspace, const char *property, GtkWidget *widget, double scale,
                   double usual);
