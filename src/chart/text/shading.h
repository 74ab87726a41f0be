#pragma once

#include "chart/text/view.h"

/* The scale by which the cells of a grid are shaded: one for all its panels, without its totals. */
typedef struct {
  PipYKind kind;
  double low; /* a comparison is shaded by its distance from the baseline, up to high */
  double high;
} PipShading;

PipShading pip_shading_measure(const PipView *view);
/* From 0 to 1, or to -1 for what falls short of a baseline. */
double pip_shading_get_strength(const PipShading *self, double value);

/* Where there are no tints, an outline holds the upper part of the scale. */
gboolean pip_shading_outlines(const PipShading *self, double value);
char *pip_shading_describe_outline(const PipShading *self);
