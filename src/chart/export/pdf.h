#pragma once

#include <cairo.h>
#include <glib.h>

/* Draws on a page in points, from its top left corner. */
typedef void (*PipDrawPage)(cairo_t *cr, gconstpointer data);

/* One page of width × height points. A grey one holds only DeviceGray, so that a press prints it in
 * black ink alone; ask for it where pip_theme_is_grey() holds for all that is drawn. The title may
 * be NULL. */
GBytes *pip_pdf_make(double width, double height, const char *title, gboolean grey,
                     PipDrawPage draw, gconstpointer data, GError **error);
