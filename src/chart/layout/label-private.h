#pragma once

#include <pango/pangocairo.h>

#include "chart/layout/label.h"

/* The size at which text is shaped. */
#define PIP_SHAPING_SIZE 16

/* These draw a label's layout from the origin, in the units that it was shaped in. */

/* label-live.c. As text in an SVG. */
void pip_label_put_live(const PipLabel *self, PangoLayout *layout, cairo_t *cr);
/* label-grey.c. With its colour emoji as grey pictures, and the rest in the context's source. */
void pip_label_show_grey(PangoLayout *layout, cairo_t *cr, gboolean outlines);
