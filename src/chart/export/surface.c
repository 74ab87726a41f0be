#include "chart/export/surface.h"

#include <glib/gi18n.h>

#include "chart/data/error.h"

gboolean pip_check_drawing(cairo_status_t status, GError **error) {
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error(error, PIP_CHART_ERROR, PIP_CHART_ERROR_FAILED, _("Drawing failed: %s."),
                cairo_status_to_string(status));
  return status == CAIRO_STATUS_SUCCESS;
}

cairo_status_t pip_surface_append(void *string, const unsigned char *data, unsigned int length) {
  g_string_append_len(string, (const char *)data, length);
  return CAIRO_STATUS_SUCCESS;
}

cairo_t *pip_surface_begin(cairo_surface_t *surface) {
  cairo_t *cr = cairo_create(surface);
  cairo_surface_destroy(surface);
  return cr;
}

gboolean pip_surface_finish(cairo_t *cr, GError **error) {
  cairo_surface_t *surface = cairo_get_target(cr);
  cairo_surface_finish(surface);
  gboolean sound = pip_check_drawing(cairo_status(cr), error) &&
                   pip_check_drawing(cairo_surface_status(surface), error);
  cairo_destroy(cr);
  return sound;
}
