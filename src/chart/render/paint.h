#pragma once

#include <math.h>

#include "chart/layout/layout-private.h"

/* Strokes, markers and fills in a series' pen, the same in the chart and in its legend. */

/* Strokes the current path. */
void pip_paint_line(const PipLayout *layout, cairo_t *cr, const PipPen *pen, double width);
/* Fills the current path, which lies within the box, then hatches and outlines it. */
void pip_paint_area(const PipLayout *layout, cairo_t *cr, const PipPen *pen, PipBox box);
/* A light backdrop: a tint, or thin hatching in a theme without tints. */
void pip_paint_shade(const PipLayout *layout, cairo_t *cr, PipBox box);
void pip_paint_marker(const PipLayout *layout, cairo_t *cr, const PipPen *pen, double x, double y,
                      double radius);

/* render-data.c */
void pip_render_intervals(const PipLayout *layout, cairo_t *cr);
void pip_render_data(const PipLayout *layout, cairo_t *cr);
PipPen pip_render_get_sample_pen(const PipLayout *layout, int series);

/* render-lines.c. 0 where a line has no markers. */
double pip_render_get_marker_radius(const PipLayout *layout, int series);

void pip_render_annotations(const PipLayout *layout, cairo_t *cr);
