#pragma once

#include <cairo.h>

#include "chart/layout/layout.h"

/* The one renderer, for the screen and every export. It draws from (0, 0) in the canvas's units. */

typedef enum {
  PIP_RENDER_DEFAULT = 0,
  PIP_RENDER_STALE = 1 << 0,    /* faded: the chart no longer matches its inputs */
  PIP_RENDER_OUTLINES = 1 << 1, /* text as plain paths */
} PipRenderFlags;

void pip_render(const PipLayout *layout, cairo_t *cr, PipRenderFlags flags);
/* Marks a spot, over a chart that is already drawn. */
void pip_render_highlight(const PipLayout *layout, cairo_t *cr, PipSpot spot);
/* The colour in which a series is drawn, for swatches beside a read-out. */
PipColour pip_render_get_colour(const PipLayout *layout, int series);
