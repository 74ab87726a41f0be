#pragma once

#include "chart/export/export.h"
#include "chart/layout/layout.h"
#include "chart/render/typeset.h"

/* A chart or a table laid out on the page of an export. */
typedef struct {
  PipLayout *layout; /* one of these two */
  PipTypeset *typeset;
  const PipSheet *sheet;
  double width; /* of the page, in inches */
  double height;
  double width_pixels; /* whole, but perhaps past an int */
  double height_pixels;
} PipFigure;

/* A figure for pixels has its rules and baselines on them. Where the page is too small, the error
 * names a size that works. */
gboolean pip_figure_init(PipFigure *self, const PipExport *export, gboolean for_pixels,
                         GError **error);
void pip_figure_clear(PipFigure *self);
/* Fills width × height of the context's units. */
void pip_figure_draw(const PipFigure *self, cairo_t *cr, double width, double height,
                     gboolean outlines);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipFigure, pip_figure_clear)
