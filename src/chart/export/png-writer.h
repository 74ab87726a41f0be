#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct {
  int dpi;
  gboolean grey;
  gboolean has_alpha; /* prepress tools dislike a channel that is not needed */
  gboolean line_art;  /* of a grey picture: each pixel is all ink or none */
} PipPngForm;

/* Of an ARGB32 image. */
GBytes *pip_png_make(cairo_surface_t *image, PipPngForm form, GError **error);
