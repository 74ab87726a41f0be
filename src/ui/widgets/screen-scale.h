#pragma once

#include <gtk/gtk.h>

/* The screen's pixels for each unit of a widget: 1.25 at 125%, where the scale factor says 2. */
double pip_widget_get_scale(GtkWidget *widget);
/* Calls back, with the widget, whenever that may have changed. */
void pip_widget_follow_scale(GtkWidget *widget, GCallback changed);
/* The corner of the screen's pixel in which the widget begins, in the widget's units. A picture
 * that starts there has its pixels on those of the screen. */
graphene_point_t pip_widget_get_pixel_origin(GtkWidget *widget);
