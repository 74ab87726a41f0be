#pragma once

#include <cairo.h>
#include <glib.h>

/* What the writers of files share. */

gboolean pip_check_drawing(cairo_status_t status, GError **error);
/* A cairo_write_func_t that appends to a GString. */
cairo_status_t pip_surface_append(void *string, const unsigned char *data, unsigned int length);
/* Finishes and destroys the context and its surface. */
gboolean pip_surface_finish(cairo_t *cr, GError **error);
/* Takes the surface. */
cairo_t *pip_surface_begin(cairo_surface_t *surface);
